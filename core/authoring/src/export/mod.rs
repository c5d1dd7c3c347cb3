//! A built world in other programs' formats. Exporters see only what the runtime makes of it.

mod delivery;
mod engine;
mod estimate;
mod glb;
mod glb_materials;
mod ground;
mod obj;
mod plot;
mod scene;
mod shared_meshes;

pub use delivery::Delivered;
pub use engine::Engine;
pub use estimate::{Estimate, estimate};
pub use glb::mesh_glb;
pub use ground::{GroundBudget, ground_glb};

use crate::map::Sheet;
use crate::store::Replace;
use delivery::Delivery;
use plot::{Palette, Plot};
use shared_meshes::{Copies, Pose, SharedMeshes};
use std::path::Path;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::{Grid, Mesh};
use worldloom_runtime::weave::Level;
use worldloom_runtime::world::layout::{Layout, Town};
use worldloom_runtime::world::{Category, Instance, World, picture};

pub const MOST_TILES: usize = 64;
const MAP_SIDE: usize = 4096;
/// A map is laid out as if it were this many pixels wide, and then enlarged.
const MAP_LAYOUT_SIDE: f32 = 1600.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// What `build` writes.
    Config,
    Gltf,
    Obj,
    Engine(Engine),
    Json,
    Map,
}

impl Target {
    pub fn name(self) -> &'static str {
        match self {
            Self::Config => "config",
            Self::Gltf => "gltf",
            Self::Obj => "obj",
            Self::Engine(engine) => engine.name(),
            Self::Json => "json",
            Self::Map => "map",
        }
    }

    pub fn has_meshes(self) -> bool {
        matches!(self, Self::Gltf | Self::Obj | Self::Engine(_))
    }
}

/// What a target has no use for is ignored, unless that would mislead.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Options {
    pub target: Target,
    pub level: u8,
    /// By id or by name.
    pub town: Option<String>,
    /// A side, and the only one that is wanted.
    pub tiles: usize,
    pub tile: Option<[usize; 2]>,
    /// Of an engine's heights, or of the map.
    pub resolution: Option<usize>,
    pub colliders: bool,
    pub instancing: bool,
}

impl Options {
    pub fn to(target: Target) -> Self {
        Self {
            target,
            level: 1,
            town: None,
            tiles: 1,
            tile: None,
            resolution: None,
            colliders: false,
            instancing: false,
        }
    }

    fn check(&self) -> Result<()> {
        match self.tiles {
            0 | 65.. => Err(Error::invalid(
                "--tiles",
                format!("must be from 1 to {MOST_TILES}"),
            )),
            2.. if !self.target.has_meshes() => Err(Error::invalid(
                "--tiles",
                "only meshes and an engine's folder are cut into tiles",
            )),
            _ => Ok(()),
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
pub struct Triangles {
    pub terrain: usize,
    pub buildings: usize,
    pub other: usize,
}

impl Triangles {
    pub fn add(&mut self, category: Category, count: usize) {
        *if category == Category::Buildings {
            &mut self.buildings
        } else {
            &mut self.other
        } += count;
    }

    pub fn total(&self) -> usize {
        self.terrain + self.buildings + self.other
    }
}

/// What the caller lends to an export.
pub struct Host<'a> {
    pub replace: Replace,
    /// Is told the share that is done, and cancels by answering false.
    pub progress: &'a dyn Fn(f32) -> bool,
    pub paint_map: fn(&Sheet) -> Result<Grid<[u8; 3]>>,
}

struct Job<'a> {
    options: &'a Options,
    host: &'a Host<'a>,
    delivery: Delivery,
    stock: SharedMeshes,
    whole_ground: Option<Mesh>,
    /// An engine's are those of level 0.
    triangles: Triangles,
    /// Both in instances, with a building counting for many.
    done: usize,
    total: usize,
}

fn effort(instance: &Instance<'_>) -> usize {
    if instance.category() == Category::Nature {
        1
    } else {
        30
    }
}

impl Job<'_> {
    fn inflate(
        &mut self,
        instance: &Instance<'_>,
        level: Level,
        origin: glam::Vec3,
        mesh: &mut Mesh,
        copies: &mut Copies,
    ) -> Result<()> {
        let (triangles, copied) = (mesh.triangle_count(), copies.len());
        self.stock.inflate(instance, level, origin, mesh, copies)?;
        if level
            == Level::Detail(if matches!(self.options.target, Target::Engine(_)) {
                0
            } else {
                self.options.level
            })
        {
            let shared: usize = copies[copied..]
                .iter()
                .map(|(asset, _)| self.stock.assets[asset].triangle_count())
                .sum();
            self.triangles.add(
                instance.category(),
                mesh.triangle_count() - triangles + shared,
            );
        }
        self.done += effort(instance) * usize::from(level != Level::Physics);
        if (self.host.progress)(self.done as f32 / self.total.max(1) as f32) {
            Ok(())
        } else {
            Err(Error::Cancelled)
        }
    }

    fn ground(&mut self, plot: &Plot<'_>, palette: &Palette) -> Mesh {
        let ground = plot.ground(
            self.whole_ground
                .get_or_insert_with(|| plot.world.ground_mesh(self.options.level)),
            palette,
        );
        self.triangles.terrain += ground.triangle_count();
        ground
    }

    fn waters(&mut self, plot: &Plot<'_>, palette: &Palette) -> [(&'static str, Mesh); 2] {
        let waters = plot.waters(palette);
        self.triangles.other += waters
            .iter()
            .map(|(_, mesh)| mesh.triangle_count())
            .sum::<usize>();
        waters
    }

    fn write_map(&mut self, plot: &Plot<'_>) -> Result<()> {
        let shape = plot
            .town
            .map_or(plot.world.config.size_m, |_| glam::Vec2::ONE);
        let sheet = |side: usize| {
            let size = (shape / shape.max_element() * side as f32)
                .round()
                .max(glam::Vec2::splat(2.0))
                .as_usizevec2();
            Sheet::of(
                plot.world,
                plot.town,
                size.into(),
                (side as f32 / MAP_LAYOUT_SIDE).max(1.0),
            )
        };
        let side = self.options.resolution.unwrap_or(MAP_SIDE);
        self.delivery.add(
            "map.png",
            &picture::encode(&(self.host.paint_map)(&sheet(side))?)?,
        )?;
        self.delivery
            .add("map.svg", sheet(MAP_LAYOUT_SIDE as usize).svg()?.as_bytes())
    }
}

/// Nothing in the folder changes unless all of it succeeds.
pub fn export(
    world: &World,
    options: &Options,
    folder: &Path,
    host: &Host<'_>,
) -> Result<(Delivered, Triangles)> {
    let (target, largest) = (options.target, estimate(world, options)?.largest_glb_bytes);
    if largest > glb::MOST_BYTES {
        return Err(glb::too_large(largest));
    }
    if target == Target::Config {
        return crate::store::save_world(world, folder, host.replace).map(|files| {
            (
                Delivered {
                    files,
                    ..Delivered::default()
                },
                Triangles::default(),
            )
        });
    }
    let (plots, delivery, stock) = (
        Plot::all(world, options)?,
        Delivery::to(folder)?,
        SharedMeshes::new(world),
    );
    let levels = if matches!(target, Target::Engine(_)) {
        world.level_count().into()
    } else {
        1
    };
    let total = levels
        * plots
            .iter()
            .map(|plot| plot.instances().iter().map(effort).sum::<usize>())
            .sum::<usize>();
    let mut job = Job {
        options,
        host,
        delivery,
        stock,
        whole_ground: None,
        triangles: Triangles::default(),
        done: 0,
        total,
    };
    for plot in &plots {
        match target {
            Target::Gltf => job.write_gltf(plot)?,
            Target::Obj => job.write_obj(plot)?,
            Target::Engine(engine) => job.write_engine(engine, plot)?,
            Target::Map => job.write_map(plot)?,
            Target::Json | Target::Config => {}
        }
    }
    if matches!(target, Target::Json | Target::Engine(_)) {
        job.delivery
            .add(Layout::FILE, &layout_json(world, plots[0].town)?)?;
    }
    if !(host.progress)(1.0) {
        return Err(Error::Cancelled);
    }
    // A tile has a ledger of its own, so that exporting it leaves the others alone.
    let ledger = options
        .tile
        .map_or(format!("{}-", target.name()), |[x, z]| {
            format!("{}-{x}-{z}-", target.name())
        });
    Ok((job.delivery.finish(&ledger, host.replace)?, job.triangles))
}

fn layout_json(world: &World, only: Option<&Town>) -> Result<Vec<u8>> {
    let mut layout = Layout::clone(&world.parts.layout);
    if let Some(town) = only {
        layout.towns.retain(|other| other.id == town.id);
        let is_own = |owner: &Option<String>| owner.as_ref() == Some(&town.id);
        layout
            .roads
            .retain(|road| road.from == town.id || road.to == town.id);
        layout.buildings.clear();
        layout.props.retain(|prop| is_own(&prop.town));
        layout.markers.retain(|marker| is_own(&marker.town));
        layout.walls.retain(|wall| is_own(&wall.town));
        layout.fields.retain(|field| field.town == town.id);
        for spans in [&mut layout.gates, &mut layout.bridges, &mut layout.jetties] {
            spans.retain(|span| is_own(&span.town));
        }
    }
    layout.to_json()
}
