//! Fits frozen towns, whose plan and ground are stored in the project, into terrain that has
//! changed since. The stored ground is grafted in: copied back, with the land around blended to
//! meet it. Water is routed around the town's streets.

use super::footprints::footprints;
use super::ground::{patch_sample_m, samples_around, stamp_ground};
use super::site::reserved_radius_m;
use crate::generate::cache::ByAddress;
use crate::generate::shapes::closed;
use crate::project::{BaseLand, FrozenTown, Project, TownPlan};
use glam::Vec2;
use std::f32::consts::TAU;
use worldloom_runtime::geometry::{
    Buckets, HeightField, Key, OrientedRect, lerp, polyline, smoothstep,
};

/// How far beyond a town's rim (its enclosing circle) a change to the land still counts as a change
/// under the town.
const FINGERPRINT_MARGIN_M: f32 = 20.0;

/// The skirt is the ring of land that is blended. It is made wide enough to be no steeper than
/// this.
const SKIRT_SLOPE: f32 = 0.4;
const MIN_SKIRT_M: f32 = 60.0;
/// A skirt is at most the world's longer side divided by this.
const MIN_SKIRTS_PER_WORLD: f32 = 6.0;
/// The number of heights taken around the edge of a town's ground.
const EDGE_SAMPLES: usize = 96;
/// The squared distance at which an edge sample's weight falls to a quarter.
const WEIGHT_FALLOFF_M2: f32 = 100.0;

/// The spacing of the points that water must avoid.
const BUILT_PLACE_SPACING_M: f32 = 2.0;
/// How far around each footprint the ground is restored.
const RESTORED_MARGIN_M: f32 = 2.0;
const BUCKET_M: f32 = 16.0;

/// Hashes the base terrain and the sculpting under a plan, and the drawn water. A frozen town
/// stores this hash, to detect later changes to the land.
pub fn land_fingerprint(plan: &TownPlan, project: &Project, base: &BaseLand) -> Key {
    let size_m = project.size_m();
    let reach_m = plan.rim_m() + FINGERPRINT_MARGIN_M;
    let samples = |size| samples_around(size, size_m, plan.centre_m, reach_m).samples();

    let mut hash = Key::default();
    for sample in samples(base.heights_m.size()) {
        hash = hash.with(base.heights_m[sample].to_bits().into());
    }

    let sculpt = project.sculpt.layer();
    for (x, z) in samples(sculpt.size()) {
        let lift = sculpt.get(x, z);
        if lift != 0 {
            hash = hash.with(lift as u64);
        }
    }

    // Drawn water may cut a valley of any width, so all of it counts.
    for water in project
        .landforms
        .iter()
        .filter(|landform| landform.kind.is_water())
    {
        let places = water.points.iter().flat_map(Vec2::to_array);
        for number in places
            .chain(water.widths_m.iter().copied())
            .chain(water.height_m)
        {
            hash = hash.with(number.to_bits().into());
        }
        hash = hash.with(water.mouths.into());
    }

    hash.with(size_m.x.to_bits().into())
        .with(size_m.y.to_bits().into())
}

/// Returns the frozen towns to graft onto the land. If the land under any of them has changed, that
/// is all those inside the world; otherwise it is none.
pub fn needing_grafts(project: &Project, base: &BaseLand) -> Vec<ByAddress<FrozenTown>> {
    let towns: Vec<ByAddress<FrozenTown>> = project
        .overrides
        .towns
        .iter()
        .filter_map(|town| town.frozen.clone().map(ByAddress))
        .filter(|town| town.plan.centre_m.cmplt(project.size_m()).all())
        .collect();

    let is_unchanged = towns
        .iter()
        .all(|town| town.was_planned_on(land_fingerprint(&town.plan, project, base)));
    if is_unchanged { Vec::new() } else { towns }
}

/// A position on the edge of a town's ground, and the height that the town has there.
struct EdgeSample {
    at_m: Vec2,
    height_m: f32,
}

/// Copies a town's stored ground into the land, and blends the surrounding land to meet it.
pub fn graft(land: &mut HeightField, plan: &TownPlan) {
    let reserved_m = reserved_radius_m(plan.radius_m, land);
    let edge = edge_samples(plan, reserved_m);
    let skirt_m = edge
        .iter()
        .map(|sample| (sample.height_m - land.height_at(sample.at_m)).abs() / SKIRT_SLOPE)
        .fold(MIN_SKIRT_M, f32::max)
        .min(land.size_m.max_element() / MIN_SKIRTS_PER_WORLD);

    let cell_m = land.cell_m();
    let size = land.heights_m.size();
    for (x, z) in samples_around(size, land.size_m, plan.centre_m, reserved_m + skirt_m).samples() {
        let at_m = Vec2::new(x as f32, z as f32) * cell_m;
        let outside_m = at_m.distance(plan.centre_m) - reserved_m;
        let height_m = &mut land.heights_m[(x, z)];
        if outside_m < 0.0 {
            *height_m = patch_sample_m(&plan.ground, at_m, cell_m);
        } else if outside_m < skirt_m {
            let natural_weight = smoothstep(0.0, skirt_m, outside_m);
            *height_m = lerp(edge_height_m(&edge, at_m), *height_m, natural_weight);
        }
    }
}

fn edge_samples(plan: &TownPlan, reserved_m: f32) -> Vec<EdgeSample> {
    let mut edge = Vec::new();
    for step in 0..EDGE_SAMPLES {
        let direction = Vec2::from_angle(step as f32 / EDGE_SAMPLES as f32 * TAU);
        let at_m = plan.centre_m + direction * reserved_m;
        let height_m = plan.ground.height_at(at_m);
        edge.push(EdgeSample { at_m, height_m });
    }
    edge
}

/// Returns the height to blend towards at a position outside a town: the inverse-distance-weighted
/// mean of the edge's heights, which gets smoother farther out.
fn edge_height_m(edge: &[EdgeSample], at_m: Vec2) -> f32 {
    let mut weighted_m = 0.0;
    let mut total_weight = 0.0;
    for sample in edge {
        let falloff = (sample.at_m.distance_squared(at_m) / WEIGHT_FALLOFF_M2 + 1.0).powi(2);
        weighted_m += sample.height_m / falloff;
        total_weight += 1.0 / falloff;
    }
    weighted_m / total_weight
}

/// Returns points along a town's streets and around its squares and houses, which water must avoid.
/// Water may still pass under the bridges.
pub fn built_places(plan: &TownPlan) -> Vec<Vec2> {
    let mut places = Vec::new();
    // Only a bridge has a water height.
    for street in plan.streets.iter().filter(|way| way.water_m.is_none()) {
        places.extend(polyline::subdivided(&street.points, BUILT_PLACE_SPACING_M));
    }

    let houses = plan.lots.iter().map(|lot| &lot.footprint);
    for rect in plan.squares.iter().chain(houses) {
        places.extend(polyline::subdivided(&rect.ring(), BUILT_PLACE_SPACING_M));
    }
    for plaza in &plan.plazas {
        places.extend(polyline::subdivided(&closed(plaza), BUILT_PLACE_SPACING_M));
    }
    places
}

/// Restores the ground that new rivers cut from under a town's streets, houses and walls.
pub fn restore_built_ground(ground: &mut HeightField, plan: &TownPlan) {
    let mut built = Buckets::new(BUCKET_M, 2.0 * plan.rim_m());
    for rect in footprints(plan) {
        built.add(rect.grown(RESTORED_MARGIN_M));
    }

    let cell_m = ground.cell_m().max_element();
    stamp_ground(ground, plan, |at_m| {
        built.overlaps(&OrientedRect::square(at_m, 2.0 * cell_m))
    });
}
