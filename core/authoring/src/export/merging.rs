//! Merges instances into one mesh for each square cell, with the atlas's few materials and with no
//! faces that cannot be seen.

use super::hidden_faces::drop_hidden;
use super::job::Job;
use super::names::{TownGroup, file_safe};
use super::shared_meshes::{AssetCopy, Inflated};
use super::triangles::Triangles;
use glam::{IVec2, Vec3};
use rayon::prelude::*;
use std::collections::BTreeMap;
use worldloom_runtime::error::Result;
use worldloom_runtime::weave::Level;
use worldloom_runtime::world::Category;
use worldloom_runtime::world::layout::flat;
use worldloom_runtime::{Atlas, Instance, Mesh, World};

pub const TOWN_CELL_M: f32 = 96.0;
const COUNTRYSIDE_CELL_M: f32 = 384.0;
/// This many cells are held in memory, and merged side by side.
const CELLS_AT_ONCE: usize = 8;

/// The instances of a town or of the countryside, sorted into cells.
pub struct GroupCells<'a> {
    pub name: String,
    /// The prefix of its files' and nodes' names.
    pub id: String,
    pub is_town: bool,
    pub cell_m: f32,
    pub cells: Vec<InstanceCell<'a>>,
}

pub struct InstanceCell<'a> {
    pub name: String,
    /// Its mesh is measured from here.
    pub origin: Vec3,
    pub instances: Vec<&'a Instance<'a>>,
}

impl<'a> GroupCells<'a> {
    pub fn new(group: TownGroup<'a>) -> Self {
        let (id, cell_m) = match group.town_id {
            Some(id) => (format!("town-{}", file_safe(id)), TOWN_CELL_M),
            None => ("countryside".into(), COUNTRYSIDE_CELL_M),
        };
        let mut by_place = BTreeMap::<[i32; 2], Vec<_>>::new();
        for instance in group.instances {
            let cell = (flat(instance.position) / cell_m).as_ivec2();
            by_place.entry(cell.into()).or_default().push(instance);
        }
        let cells = by_place.into_iter().map(|([x, z], instances)| {
            let centre = (IVec2::new(x, z).as_vec2() + 0.5) * cell_m;
            InstanceCell {
                name: format!("{id}_{x}_{z}"),
                origin: Vec3::new(centre.x, 0.0, centre.y),
                instances,
            }
        });
        Self {
            cells: cells.collect(),
            is_town: group.town_id.is_some(),
            name: group.name,
            id,
            cell_m,
        }
    }

    /// Returns one cell with all the instances. At the coarsest level it is the town's proxy.
    pub fn as_one_cell(&self) -> InstanceCell<'a> {
        let origins = self.cells.iter().map(|cell| cell.origin);
        InstanceCell {
            name: format!("{}_proxy", self.id),
            origin: (origins.sum::<Vec3>() / self.cells.len().max(1) as f32).round(),
            instances: self
                .cells
                .iter()
                .flat_map(|cell| cell.instances.clone())
                .collect(),
        }
    }
}

/// What becomes of trees and other repeated meshes.
#[derive(Clone, Copy, PartialEq)]
pub enum Copies {
    /// They go into their cell's mesh.
    Baked,
    /// They are listed, to be instanced.
    Listed,
}

pub struct MergedCell {
    /// It may be empty.
    pub mesh: Mesh,
    /// Measured from the cell's origin.
    pub copies: Vec<AssetCopy>,
}

/// Merges some cells at a level of detail, and gives each to `take` in order.
pub fn merge_cells(
    job: &mut Job<'_>,
    cells: &[InstanceCell<'_>],
    level: u8,
    copies: Copies,
    mut take: impl FnMut(&mut Job<'_>, &InstanceCell<'_>, MergedCell) -> Result<()>,
) -> Result<()> {
    let atlas = job.atlas();
    let world = job.world();
    for some in cells.chunks(CELLS_AT_ONCE) {
        let mut inflated = Vec::new();
        for cell in some {
            inflated.push((cell.origin, inflate(job, cell, level, copies)?));
        }
        let merged: Vec<_> = inflated
            .into_par_iter()
            .map(|(origin, raw)| raw.merged(world, &atlas, origin))
            .collect();
        for (cell, (merged, counts)) in some.iter().zip(merged) {
            job.recount(Level::Detail(level), counts.before, counts.after);
            take(job, cell, merged)?;
        }
    }
    Ok(())
}

/// Returns the colliders of a cell, as one mesh.
pub fn colliders_of(job: &mut Job<'_>, cell: &InstanceCell<'_>) -> Result<Mesh> {
    let mut inflated = Inflated::default();
    for instance in &cell.instances {
        job.inflate(instance, Level::Physics, cell.origin, &mut inflated)?;
    }
    Ok(inflated.mesh)
}

/// A cell before it is merged.
struct RawCell {
    inflated: Inflated,
    /// For each vertex.
    is_of_building: Vec<bool>,
}

/// A cell's triangles, without those of listed copies.
struct Counts {
    before: Triangles,
    after: Triangles,
}

fn inflate(
    job: &mut Job<'_>,
    cell: &InstanceCell<'_>,
    level: u8,
    copies: Copies,
) -> Result<RawCell> {
    let mut inflated = Inflated::default();
    let mut is_of_building = Vec::new();
    for instance in &cell.instances {
        job.inflate(instance, Level::Detail(level), cell.origin, &mut inflated)?;
        if copies == Copies::Baked {
            inflated.bake_copies(&job.shared);
        }
        let is_building = instance.category() == Category::Buildings;
        is_of_building.resize(inflated.mesh.positions.len(), is_building);
    }
    Ok(RawCell {
        inflated,
        is_of_building,
    })
}

impl RawCell {
    fn merged(self, world: &World, atlas: &Atlas, origin: Vec3) -> (MergedCell, Counts) {
        let Inflated {
            mut mesh,
            copies,
            boxes,
        } = self.inflated;
        let before = count(&mesh, |vertex| self.is_of_building[vertex]);
        drop_hidden(
            &mut mesh,
            &boxes,
            world.materials(),
            &world.parts.ground,
            origin,
        );
        let merged = atlas.merge(&mesh);
        let after = count(&merged.mesh, |vertex| {
            self.is_of_building[merged.sources[vertex] as usize]
        });
        let mesh = merged.mesh;
        (MergedCell { mesh, copies }, Counts { before, after })
    }
}

fn count(mesh: &Mesh, is_of_building: impl Fn(usize) -> bool) -> Triangles {
    let first_vertices = mesh.indices.iter().step_by(3);
    let buildings = first_vertices.filter(|&&vertex| is_of_building(vertex as usize));
    let buildings = buildings.count();
    Triangles {
        terrain: 0,
        buildings,
        other: mesh.triangle_count() - buildings,
    }
}
