//! Builds the mesh of a building that is cut away: its outside and its interior up to head height on
//! one storey, with the cut walls capped.

use super::cell::Cell;
use super::interiors::{enterable, instance_at};
use super::lit_mesh::LitMesh;
use super::mesh_cache::MeshCache;
use super::view::Cutaway;
use super::world_stats::{InstanceLod, WorldStats};
use crate::geometry::Prism;
use crate::geometry::polygon::Polygon;
use crate::weave::{FloorDrawing, Level};
use crate::{Inflater, Mesh, Result, World};
use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};

/// The cut is this far above the floor: over the furniture, and under the lamps.
const CUT_HEIGHT_M: f32 = 1.88;
/// Farther than any part of a building is from its middle.
const EVERYTHING_M: f32 = 1000.0;
const CAP_COLOUR: [u8; 4] = [70, 62, 58, 255];
/// An instance is the wanted one if it stands within this of it.
const SAME_PLACE_M: f32 = 0.01;
/// An instance's position is no farther than this from its bounds.
const MAX_OFFSET_M: f32 = 100.0;

/// Finds the instance that a cutaway is of.
pub(super) fn find(world: &World, stats: &WorldStats, cutaway: Cutaway) -> Option<InstanceLod> {
    let around =
        |lod: &InstanceLod| stats.bounds_of(*lod).distance_to(cutaway.position) < MAX_OFFSET_M;
    enterable(world).filter(around).find(|&lod| {
        let position = instance_at(world, lod).map(|instance| Vec3::from(instance.position));
        position.is_some_and(|position| position.distance(cutaway.position) < SAME_PLACE_M)
    })
}

pub fn cut_mesh(
    world: &World,
    stats: &WorldStats,
    lod: InstanceLod,
    storey: u8,
    cache: &MeshCache,
) -> Result<Option<Cell>> {
    let key = stats
        .unmeasured_key(world, lod)
        .label("cutaway")
        .with(storey.into());
    if let Some(cached) = cache.get(key) {
        return Ok(Some(cached.reused_for(&[lod])));
    }
    let Some(instance) = instance_at(world, lod) else {
        return Ok(None);
    };
    let origin = Vec3::from(instance.position);
    let storey = usize::from(storey);
    let mut inflater = Inflater::default();
    let mut floors = inflater
        .plan_interior(&instance, storey..storey + 1, origin)?
        .floors;
    floors.retain(|floor| usize::from(floor.storey) == storey);

    let mut lit = LitMesh::default();
    inflater.run_instance(&instance, Level::Detail(0), origin, &mut lit)?;
    // The storey below is seen down the stairs.
    inflater.run_interior(
        &instance,
        Level::Detail(0),
        storey.saturating_sub(1)..storey + 1,
        origin,
        &mut lit,
    )?;
    cut_above(&floors, &mut lit.mesh);
    // It is open to the sky now.
    lit.indoors.clear();
    Ok(Some(Cell::of_one(lit, origin, key, lod)))
}

/// Removes all of a building's mesh that is over the heads of people on some of its floors.
pub fn cut_above(floors: &[FloorDrawing], mesh: &mut Mesh) {
    let Some(floor_y) = floors.iter().map(|floor| floor.floor_y).reduce(f32::max) else {
        return;
    };
    let cut_y = floor_y + CUT_HEIGHT_M;
    let everywhere = Polygon::rectangle(Vec2::splat(-EVERYTHING_M), Vec2::splat(EVERYTHING_M), ());
    let above = Prism::new(
        Vec3A::ZERO,
        [Vec3A::Z, Vec3A::X, Vec3A::Y],
        everywhere,
        [cut_y, EVERYTHING_M],
    );
    if let Some(cut) = above.cut_from(mesh) {
        *mesh = cut;
    }
    for floor in floors {
        add_caps(floor, cut_y, mesh);
    }
}

fn add_caps(floor: &FloorDrawing, cut_y: f32, mesh: &mut Mesh) {
    let inner_walls = floor
        .walls
        .iter()
        .chain(&floor.hearths)
        .map(|wall| wall.corners());
    for mut corners in floor.outer_walls.iter().copied().chain(inner_walls) {
        // Seen from above, a face runs anticlockwise, and Z is south.
        if (corners[2] - corners[0]).perp_dot(corners[3] - corners[1]) > 0.0 {
            corners.reverse();
        }
        let [a, b, c, d] = corners.map(|at| {
            let position = Vec3::new(at.x, cut_y, at.y);
            let vertex = mesh.push_vertex(position, Vec3::Y, position.xz(), 0);
            mesh.set_vertex_colour(vertex as usize, CAP_COLOUR);
            vertex
        });
        mesh.indices.extend([a, b, c, a, c, d]);
    }
}
