//! Builds the colliders of the ground and the buildings around a point, and converts them for the
//! rapier physics engine, so that the designer can walk about in the world.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use rapier3d::prelude::ColliderBuilder;
use worldloom_runtime::Result;
use worldloom_runtime::geometry::{Bounds, OrientedRect, Region};
use worldloom_runtime::weave::{Collider, Level};
use worldloom_runtime::world::layout::{Building, flat};
use worldloom_runtime::world::plants::{self, Grower};
use worldloom_runtime::world::{Inflater, World, with_plants_as_batches};

/// Colliders are gathered within this distance of the point.
pub const GATHER_RADIUS_M: f32 = 70.0;
/// How far an instance's colliders may lie from its position.
const MAX_INSTANCE_EXTENT_M: f32 = 60.0;
/// How far the colliders of a line, such as a wall, may lie from its start.
const MAX_LINE_EXTENT_M: f32 = 5000.0;
/// An interior's colliders are wanted within this distance of its building.
pub const INTERIOR_REACH_M: f32 = 4.0;
/// No part of a building is farther than this from its door.
const MAX_BUILDING_M: f32 = 300.0;

/// Converts one of the runtime's colliders, moved by `offset`. Returns `None` if it is degenerate.
pub fn collider_builder(collider: Collider, offset: Vec3) -> Option<ColliderBuilder> {
    let builder = match collider {
        Collider::Cuboid {
            centre,
            rotation,
            half_size: [x, y, z],
        } => ColliderBuilder::cuboid(x, y, z)
            .translation(Vec3::from(centre) + offset)
            .rotation(Quat::from_array(rotation).to_scaled_axis()),
        Collider::ConvexHull(corners) => {
            ColliderBuilder::convex_hull(&to_vectors(corners))?.translation(offset)
        }
        Collider::Triangles { positions, indices } => {
            let mesh = ColliderBuilder::trimesh(to_vectors(positions), indices).ok()?;
            mesh.translation(offset)
        }
        _ => return None,
    };
    Some(builder)
}

fn to_vectors(points: Vec<[f32; 3]>) -> Vec<Vec3> {
    points.into_iter().map(Vec3::from).collect()
}

/// Builds the colliders of the ground and of every instance near `origin`, relative to `origin`.
pub fn colliders_around(world: &World, origin: Vec3) -> Result<Vec<ColliderBuilder>> {
    let mut builders = Vec::new();
    if let Some(ground) = collider_builder(ground_around(world, origin), Vec3::ZERO) {
        builders.push(ground);
    }

    let world = &with_plants_near(world, origin)?;
    let mut inflater = Inflater::default();
    for (index, batch) in world.parts.batches.iter().enumerate() {
        // A batch holds one generator's instances in one area, relative to the batch's own origin.
        let origin_in_batch = origin - batch.origin;
        let is_near = near_instances(world, index, origin_in_batch)?;

        let mut colliders: Vec<Collider> = Vec::new();
        // Run the generator for the near instances only, at the level that outputs colliders.
        inflater.run_some(world, index, &mut colliders, |_, instance| {
            is_near[instance].then_some(Level::Physics)
        })?;

        let near = colliders
            .into_iter()
            .filter(|collider| is_within_radius(collider, origin_in_batch));
        builders.extend(near.filter_map(|collider| collider_builder(collider, -origin_in_batch)));
    }
    Ok(builders)
}

/// Returns the enterable buildings that a walker could soon be in.
pub fn interiors_near(world: &World, at_m: Vec2) -> impl Iterator<Item = &Building> {
    world.parts.layout.all_buildings().filter(move |building| {
        let is_near = |bounds: OrientedRect| bounds.grown(INTERIOR_REACH_M).contains(at_m);
        building.enterable
            && flat(building.door).distance(at_m) < MAX_BUILDING_M
            && building.bounds().is_some_and(is_near)
    })
}

/// Builds the colliders of a building's interior, relative to `origin`.
pub fn interior_colliders(
    world: &World,
    building: &Building,
    origin: Vec3,
) -> Result<Vec<ColliderBuilder>> {
    let mut colliders = Vec::new();
    if let Some(instance) = world.instance_of(building) {
        Inflater::default().interior_colliders(&instance, .., origin.into(), &mut colliders)?;
    }
    Ok(colliders
        .into_iter()
        .filter_map(|collider| collider_builder(collider, Vec3::ZERO))
        .collect())
}

/// Returns a copy of a world whose plants around a point are batches like any other.
fn with_plants_near(world: &World, centre: Vec3) -> Result<World> {
    let grower = Grower::new(world);
    let mut near = Vec::new();
    for cell in plants::cells(world) {
        let [north_west, south_east] = cell.bounds_m();
        let distance_m = centre
            .xz()
            .clamp(north_west, south_east)
            .distance(centre.xz());
        if distance_m < GATHER_RADIUS_M + MAX_INSTANCE_EXTENT_M {
            near.extend(grower.grow(cell));
        }
    }
    let batches = plants::pack(world, &near).into_iter().map(Into::into);
    with_plants_as_batches(world, batches.collect())
}

/// Returns, for each instance of a batch, whether its colliders might come within the gather radius
/// of `centre`.
fn near_instances(world: &World, batch_index: usize, centre: Vec3) -> Result<Vec<bool>> {
    let batch = &world.parts.batches[batch_index];
    let extent_m = if batch.properties().contains(&"PolyLine") {
        MAX_LINE_EXTENT_M
    } else {
        MAX_INSTANCE_EXTENT_M
    };

    let mut is_near = Vec::new();
    batch.each_instance(&mut Vec::new(), |instance| {
        let distance_m = instance.position.xz().distance(centre.xz());
        is_near.push(distance_m < GATHER_RADIUS_M + extent_m);
        Ok(())
    })?;
    Ok(is_near)
}

/// Returns whether a collider's bounds come within the gather radius of a point, seen from above.
fn is_within_radius(collider: &Collider, point: Vec3) -> bool {
    match collider {
        Collider::Cuboid {
            centre, half_size, ..
        } => {
            let distance_m = Vec3::from(*centre).xz().distance(point.xz());
            distance_m < GATHER_RADIUS_M + Vec3::from(*half_size).length()
        }
        Collider::ConvexHull(positions) | Collider::Triangles { positions, .. } => {
            let flattened = positions.iter().map(|&[x, _, z]| Vec3::new(x, 0.0, z));
            Bounds::around(flattened)
                .is_some_and(|bounds| bounds.distance_to(point.with_y(0.0)) < GATHER_RADIUS_M)
        }
        _ => false,
    }
}

/// Builds a square of the ground at full resolution, around `origin` and relative to it.
fn ground_around(world: &World, origin: Vec3) -> Collider {
    let ground = &world.parts.ground;
    let corners = [origin.xz() - GATHER_RADIUS_M, origin.xz() + GATHER_RADIUS_M];
    let samples = Region::between(
        corners.map(|corner_m| corner_m / ground.size_m),
        ground.heights_m.size(),
    );
    let cells = Region {
        end: samples.end - 1,
        ..samples
    };

    Collider::Triangles {
        positions: samples
            .samples()
            .map(|(x, z)| (ground.sample_point(x, z) - origin).into())
            .collect(),
        indices: cells
            .samples()
            .flat_map(|(x, z)| cell_triangles(samples, x, z))
            .collect(),
    }
}

/// Returns the two triangles of the cell whose north-west corner is (x, z), as indices into
/// `samples`.
fn cell_triangles(samples: Region, x: usize, z: usize) -> [[u32; 3]; 2] {
    let width = samples.size().x as u32;
    let nw = (z - samples.first.y) as u32 * width + (x - samples.first.x) as u32;
    let ne = nw + 1;
    let sw = nw + width;
    let se = sw + 1;

    // The diagonals alternate like a chessboard, as those of the drawn ground do.
    if (x + z).is_multiple_of(2) {
        [[nw, se, ne], [nw, sw, se]]
    } else {
        [[nw, sw, ne], [ne, sw, se]]
    }
}
