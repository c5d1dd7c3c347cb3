//! The state of an export in progress. A format's writer uses a [`Job`] to build the meshes of the
//! ground, the water and the instances (placed buildings, trees and so on). To build an instance's
//! mesh is to "inflate" it. The job counts triangles, reports progress, and stages the files in a
//! temporary folder until all are written.

use super::glb::PackedAssets;
use super::land::{self, NamedMesh};
use super::layered_ground::with_layers;
use super::options::ExportOptions;
use super::palette::Palette;
use super::pose::Pose;
use super::region::ExportRegion;
use super::shared_meshes::{Inflated, SharedMeshes};
use super::staging::{FolderChanges, Staging};
use super::triangles::Triangles;
use crate::map::MapSheet;
use crate::store::Replace;
use glam::{Quat, Vec3};
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::{Grid, Mesh};
use worldloom_runtime::weave::{Level, Material};
use worldloom_runtime::world::{Category, Instance, World};
use worldloom_runtime::{Atlas, STAMP};

/// How many trees take as long to inflate as one building, street or prop.
const BUILT_INSTANCE_COST: usize = 30;

const CREDITS_FILE: &str = "CREDITS.txt";

/// Draws a map as RGB pixels. The app supplies one, since this crate cannot draw text.
pub type MapPainter = fn(&MapSheet) -> Result<Grid<[u8; 3]>>;

/// What an export needs from the program that runs it.
pub struct ExportContext<'a> {
    /// Which existing files may be overwritten.
    pub replace: Replace,
    /// Receives the fraction that is done, and cancels the export by returning false.
    pub progress: &'a dyn Fn(f32) -> bool,
    pub paint_map: MapPainter,
}

/// What an export wrote.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Exported {
    pub changes: FolderChanges,
    /// If every level was written, these are the triangles of level 0.
    pub triangles: Triangles,
    /// What the format could not keep, or had to change.
    pub warnings: BTreeSet<String>,
}

/// The inputs to a format's `write` function.
pub struct ExportRequest<'a> {
    /// The exporter's name.
    pub format: &'static str,
    pub world: &'a World,
    pub options: &'a ExportOptions,
    /// The tiles to write. There is always at least one.
    pub regions: Vec<ExportRegion<'a>>,
    pub folder: &'a Path,
    pub context: &'a ExportContext<'a>,
}

/// The levels of detail that a format writes.
#[derive(Clone, Copy)]
pub enum Levels {
    /// Only the level that the options name.
    Chosen,
    All,
}

/// The state of one export, from [`Job::start`] to [`Job::finish`].
pub struct Job<'a> {
    request: &'a ExportRequest<'a>,
    pub options: &'a ExportOptions,
    pub staging: Staging,
    pub warnings: BTreeSet<String>,
    /// The meshes that are stored once, and that instances place copies of.
    pub shared: SharedMeshes,
    pub packed_assets: PackedAssets,
    /// The whole world's ground, which is meshed once and then clipped to each region.
    whole_ground: Option<Mesh>,
    /// Its rivers and lakes, likewise.
    whole_water: Option<Mesh>,
    atlas: Option<Arc<Atlas>>,
    /// The level whose triangles are reported.
    counted_level: Level,
    triangles: Triangles,
    /// Progress, in the units of [`cost`].
    cost_done: usize,
    total_cost: usize,
    is_repeating: bool,
}

/// Estimates the time that an instance takes to inflate, relative to a tree.
fn cost(instance: &Instance<'_>) -> usize {
    if instance.category() == Category::Nature {
        1
    } else {
        BUILT_INSTANCE_COST
    }
}

fn left_out_warning(atlas: &Atlas, materials: &[Material]) -> Option<String> {
    let left_out = materials
        .iter()
        .enumerate()
        .filter(|&(index, _)| !atlas.holds(index));
    let names = Vec::from_iter(left_out.map(|(_, material)| material.name.as_str()));
    (!names.is_empty()).then(|| {
        format!(
            "The atlas cannot hold these materials, so each is a draw call of its own: {}",
            names.join(", ")
        )
    })
}

impl<'a> Job<'a> {
    pub fn start(request: &'a ExportRequest<'a>, levels: Levels) -> Result<Self> {
        let mut staging = Staging::new(request.folder)?;
        let credits = &request.world.parts.layout.credits;
        if !credits.is_empty() {
            let text = format!("{STAMP}, with data from:\n{}\n", credits.join("\n"));
            staging.add(CREDITS_FILE, text.as_bytes())?;
        }

        let level_cost: usize = request
            .regions
            .iter()
            .map(|region| region.instances().iter().map(cost).sum::<usize>())
            .sum();
        let total_cost = match levels {
            Levels::Chosen => level_cost,
            Levels::All => level_cost * usize::from(request.world.level_count()),
        };
        let counted_level = match levels {
            Levels::Chosen => Level::Detail(request.options.level),
            Levels::All => Level::Detail(0),
        };

        Ok(Self {
            request,
            options: request.options,
            staging,
            warnings: request
                .regions
                .iter()
                .filter_map(ExportRegion::thinning_warning)
                .chain(
                    request
                        .regions
                        .first()
                        .and_then(ExportRegion::gameplay_warning),
                )
                .collect(),
            shared: SharedMeshes::new(request.world),
            packed_assets: PackedAssets::default(),
            whole_ground: None,
            whole_water: None,
            atlas: None,
            counted_level,
            triangles: Triangles::default(),
            cost_done: 0,
            total_cost,
            is_repeating: false,
        })
    }

    pub fn world(&self) -> &'a World {
        self.request.world
    }

    /// Returns the folder that the files will go to.
    pub fn destination(&self) -> &'a Path {
        self.request.folder
    }

    /// Returns the world's atlas, which is drawn once.
    pub fn atlas(&mut self) -> Arc<Atlas> {
        let materials = self.request.world.materials();
        let atlas = self.atlas.get_or_insert_with(|| {
            let atlas = Atlas::new(materials);
            self.warnings.extend(left_out_warning(&atlas, materials));
            atlas.into()
        });
        atlas.clone()
    }

    /// Corrects the count, for triangles that merging has dropped or cut.
    pub fn recount(&mut self, level: Level, before: Triangles, after: Triangles) {
        if level == self.counted_level {
            self.triangles.buildings =
                self.triangles.buildings + after.buildings - before.buildings;
            self.triangles.other = self.triangles.other + after.other - before.other;
        }
    }

    /// Does the same for the copies of an asset of the counted level.
    pub fn recount_copies(&mut self, asset: &str, merged: &Mesh, copy_count: usize) {
        let cut = merged.triangle_count() - self.shared.asset(asset).triangle_count();
        self.triangles.other += cut * copy_count;
    }

    /// Gives a mesh from [`Self::inflate_interior`] the atlas's materials.
    pub fn merge_interior(&mut self, mesh: &Mesh) -> Mesh {
        let merged = self.atlas().merge(mesh).mesh;
        self.triangles.buildings += merged.triangle_count() - mesh.triangle_count();
        merged
    }

    /// Does work that repeats what has been counted, in the triangles and in the progress.
    pub fn uncounted(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let triangles = self.triangles;
        self.is_repeating = true;
        work(self)?;
        self.is_repeating = false;
        self.triangles = triangles;
        Ok(())
    }

    /// Appends an instance's geometry to `inflated`, relative to `origin`. Fails if the user has
    /// cancelled.
    pub fn inflate(
        &mut self,
        instance: &Instance<'_>,
        level: Level,
        origin: Vec3,
        inflated: &mut Inflated,
    ) -> Result<()> {
        let triangles_before = inflated.mesh.triangle_count();
        let copies_before = inflated.copies.len();
        self.shared.inflate(instance, level, origin, inflated)?;

        if level == self.counted_level {
            let unique = inflated.mesh.triangle_count() - triangles_before;
            let shared: usize = inflated.copies[copies_before..]
                .iter()
                .map(|copy| self.shared.asset(&copy.asset).triangle_count())
                .sum();
            self.triangles.add(instance.category(), unique + shared);
        }

        // `total_cost` does not include the colliders.
        if level != Level::Physics && !self.is_repeating {
            self.cost_done += cost(instance);
        }
        self.report_progress(self.cost_done as f32 / self.total_cost.max(1) as f32)
    }

    /// Returns the mesh of some storeys of an instance's interior, or their colliders.
    pub fn inflate_interior(
        &mut self,
        instance: &Instance<'_>,
        level: Level,
        storeys: Range<usize>,
        origin: Vec3,
    ) -> Result<Mesh> {
        let mut mesh = Mesh::default();
        self.shared
            .inflate_interior(instance, level, storeys, origin, &mut mesh)?;
        if level == self.counted_level {
            self.triangles
                .add(instance.category(), mesh.triangle_count());
        }
        self.report_progress(self.cost_done as f32 / self.total_cost.max(1) as f32)?;
        Ok(mesh)
    }

    /// Replaces `inflated` with an instance's geometry, relative to its own pivot, and returns the
    /// pivot.
    pub fn inflate_about_pivot(
        &mut self,
        instance: &Instance<'_>,
        level: Level,
        inflated: &mut Inflated,
    ) -> Result<Pose> {
        // A mesh that conforms to the ground cannot be rotated afterwards, so its heading is baked
        // into its vertices. So is an enterable building's, whose rooms could otherwise round
        // differently from the game's.
        let heading = if instance.reads_ground() || instance.is_enterable() {
            0.0
        } else {
            instance.heading
        };
        let pivot = Pose {
            rotation: Quat::from_rotation_y(heading),
            ..Pose::at(instance.position.into())
        };

        let mut unrotated = instance.clone();
        unrotated.heading -= heading;
        inflated.clear();
        self.inflate(&unrotated, level, pivot.translation, inflated)?;
        Ok(pivot)
    }

    /// Returns the ground mesh, clipped to a region.
    pub fn ground(&mut self, region: &ExportRegion<'_>, palette: &Palette) -> Mesh {
        let whole = self
            .whole_ground
            .get_or_insert_with(|| region.world.ground_mesh(self.options.level));
        let ground = land::ground(region, whole, palette);
        self.triangles.terrain += ground.triangle_count();
        ground
    }

    /// Returns that mesh with the ground's tiling layers.
    pub fn layered_ground(&mut self, region: &ExportRegion<'_>, palette: &Palette) -> Mesh {
        let plain = self.ground(region, palette);
        let layered = with_layers(&plain, region, palette, self.options.level);
        self.triangles.terrain += layered.triangle_count() - plain.triangle_count();
        layered
    }

    /// Returns two meshes for a region: the sea, and the rivers and lakes.
    pub fn water(&mut self, region: &ExportRegion<'_>, palette: &Palette) -> [NamedMesh; 2] {
        let whole = self
            .whole_water
            .get_or_insert_with(|| region.world.water_mesh());
        let bodies = land::water(region, whole, palette);
        for body in &bodies {
            self.triangles.other += body.mesh.triangle_count();
        }
        bodies
    }

    /// Moves the staged files into the destination.
    pub fn finish(self) -> Result<Exported> {
        self.report_progress(1.0)?;

        // A single tile gets its own ledger (the list of files that it wrote), so that exporting it
        // does not remove the other tiles' files as stale.
        let format = self.request.format;
        let ledger_prefix = match self.options.tile {
            Some([x, z]) => format!("{format}-{x}-{z}-"),
            None => format!("{format}-"),
        };
        Ok(Exported {
            changes: self
                .staging
                .commit(&ledger_prefix, self.request.context.replace)?,
            triangles: self.triangles,
            warnings: self.warnings,
        })
    }

    fn report_progress(&self, fraction: f32) -> Result<()> {
        if (self.request.context.progress)(fraction) {
            Ok(())
        } else {
            Err(Error::Cancelled)
        }
    }
}
