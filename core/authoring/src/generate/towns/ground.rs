//! A town's own patch of terrain. It is copied from the land and smoothed before the town is
//! planned, and copied back into the world afterwards.
//!
//! A plot is the circle that a town is planned in. Its rim is the circle that encloses all of the
//! town's streets, walls and houses.

use super::site::{TownPlot, VERGE_M, reserved_radius_m};
use crate::generate::land::{BuildableLand, Land};
use crate::project::{GroundPatch, TownPlan};
use glam::{USizeVec2, Vec2};
use worldloom_runtime::geometry::Ramp;
use worldloom_runtime::geometry::{Corners, Grid, HeightField, Key, Region, bounds_of, smoothstep};

/// The radius of the blur that takes out small bumps.
const SMOOTHING_M: f32 = 16.0;
/// The ground is fully smoothed within this fraction of a town's radius, and fades to the original
/// land `SMOOTHING_FADE_M` outside the radius.
const SMOOTHED_FRACTION: f32 = 0.85;
const SMOOTHING_FADE_M: f32 = 25.0;
/// The smoothing's weight by a bump's height: full up to 5 m, and none from 14 m. So hillsides that
/// are too rugged to build on stay as they are.
const SMOOTHING_BY_BUMP_M: Ramp = Ramp::new(14.0, 5.0);

/// Water farther from a sample than this, plus two cells, cannot affect a plan.
const WATER_INFLUENCE_M: f32 = 20.0;
/// No-build zones farther than this outside the rim cannot affect a plan.
const ZONE_INFLUENCE_M: f32 = 50.0;
/// Two grids whose cells differ by less than this fraction are the same grid.
const CELL_TOLERANCE: f32 = 1e-4;

/// Returns the samples that enclose a circle, in a grid of `size` samples that covers the world.
pub fn samples_around(size: USizeVec2, world_m: Vec2, centre_m: Vec2, radius_m: f32) -> Region {
    let corners_m = [centre_m - radius_m, centre_m + radius_m];
    Region::between(corners_m.map(|corner| corner / world_m), size)
}

/// Returns the samples of the land that a plot's patch copies.
fn patch_region(field: &HeightField, plot: &TownPlot) -> Region {
    let size = field.heights_m.size();
    let reserved_m = reserved_radius_m(plot.radius_m, field);
    let region = samples_around(size, field.size_m, plot.centre_m, reserved_m).grown(1, size);
    // Starting at an even sample keeps the triangles' diagonals the same as in the world's grid.
    Region {
        first: region.first / 2 * 2,
        ..region
    }
}

/// Returns a rectangle round all that [`fingerprint`] reads.
pub fn seen_m(buildable: BuildableLand<'_>, plot: &TownPlot) -> Corners {
    let field = &buildable.land.field;
    let zone_cell_m = (field.size_m / buildable.zones.steps()).max_element();
    let patch_m = reserved_radius_m(plot.radius_m, field) + 4.0 * field.cell_m().max_element();
    let zones_m = plot.rim_m() + ZONE_INFLUENCE_M + 2.0 * zone_cell_m;
    bounds_of([plot.centre_m], patch_m.max(zones_m))
}

/// Hashes the heights, water and no-build zones that a town's plan depends on, as its cache key.
pub fn fingerprint(buildable: BuildableLand<'_>, plot: &TownPlot) -> Key {
    let BuildableLand { land, zones } = buildable;
    let field = &land.field;
    let cell_m = field.cell_m().x;
    let bits = |value: f32| u64::from(value.to_bits());

    let mut hash = plot.key;
    for value in [field.size_m.x, field.size_m.y, cell_m, land.sea_level_m] {
        hash = hash.with(bits(value));
    }

    for (x, z) in patch_region(field, plot).samples() {
        let at_m = field.heights_m.fraction_of(x, z) * field.size_m;
        let water_m = land.waters.distance_m(at_m);
        let water_m = water_m.min(WATER_INFLUENCE_M + 2.0 * cell_m);
        hash = hash.with(bits(field.heights_m[(x, z)]) << 32 | bits(water_m));
    }

    let reach_m = plot.rim_m() + ZONE_INFLUENCE_M;
    for (x, z) in samples_around(zones.size(), field.size_m, plot.centre_m, reach_m).samples() {
        let is_no_build = zones.get(x, z) != 0;
        if is_no_build {
            hash = hash.cell(x as i32, z as i32);
        }
    }
    hash
}

/// Returns how freely a town may move the ground at a position, from 0 to 1. It fades out across
/// the rim.
pub fn grading_freedom(land: &Land, plot: &TownPlot, at_m: Vec2, height_m: f32) -> f32 {
    let rim_m = plot.rim_m();
    let distance_m = at_m.distance(plot.centre_m);
    smoothstep(rim_m + VERGE_M, rim_m - VERGE_M, distance_m) * land.workability(at_m, height_m)
}

/// Copies the land under a plot, and smooths away its small bumps.
pub fn smoothed_patch(land: &Land, plot: &TownPlot) -> GroundPatch {
    let region = patch_region(&land.field, plot);
    let size = region.size();
    let cell_m = land.field.cell_m();
    let origin_m = region.first.as_vec2() * cell_m;

    let natural = Grid::from_fn(size.x, size.y, |x, z| {
        land.field.heights_m[(region.first.x + x, region.first.y + z)]
    });
    let blur_cells = (SMOOTHING_M / cell_m.x).round() as usize;
    let smooth = natural
        .map(|height_m| height_m.max(land.sea_level_m))
        .blurred(blur_cells)
        .blurred(blur_cells);

    let weight_by_distance = Ramp::new(
        plot.radius_m + SMOOTHING_FADE_M,
        plot.radius_m * SMOOTHED_FRACTION,
    );
    let heights_m = Grid::from_fn(size.x, size.y, |x, z| {
        let at_m = origin_m + Vec2::new(x as f32, z as f32) * cell_m;
        let natural_m = natural[(x, z)];
        let lift_m = smooth[(x, z)] - natural_m;
        let weight = weight_by_distance.at(at_m.distance(plot.centre_m))
            * SMOOTHING_BY_BUMP_M.at(lift_m.abs());
        natural_m + lift_m * weight * grading_freedom(land, plot, at_m, natural_m)
    });

    GroundPatch {
        origin_m,
        field: HeightField {
            size_m: heights_m.steps() * cell_m,
            heights_m,
        },
    }
}

/// Returns a patch's height at a sample of a grid with cells of `cell_m`. It is exact if the patch
/// was cut from that grid, and interpolated if the world's resolution has changed since.
pub fn patch_sample_m(patch: &GroundPatch, at_m: Vec2, cell_m: Vec2) -> f32 {
    let field = &patch.field;
    if field
        .cell_m()
        .abs_diff_eq(cell_m, CELL_TOLERANCE * cell_m.x)
    {
        let fraction = (at_m - patch.origin_m) / field.size_m;
        field.heights_m.nearest(fraction)
    } else {
        patch.height_at(at_m)
    }
}

/// Copies a neighbour's ground into a town's own, at the positions that `is_wanted` accepts.
pub fn copy_ground(
    patch: &mut GroundPatch,
    neighbour: &TownPlan,
    is_wanted: impl Fn(Vec2) -> bool,
) {
    let reserved_m = reserved_radius_m(neighbour.radius_m, &patch.field);
    let cell_m = patch.field.cell_m();
    for (x, z) in Region::whole(patch.field.heights_m.size()).samples() {
        let at_m = patch.origin_m + Vec2::new(x as f32, z as f32) * cell_m;
        if at_m.distance(neighbour.centre_m) < reserved_m && is_wanted(at_m) {
            patch.field.heights_m[(x, z)] = patch_sample_m(&neighbour.ground, at_m, cell_m);
        }
    }
}

/// Copies a town's ground into the world's, at the positions that `is_wanted` accepts.
pub fn stamp_ground(ground: &mut HeightField, plan: &TownPlan, is_wanted: impl Fn(Vec2) -> bool) {
    let reserved_m = reserved_radius_m(plan.radius_m, ground);
    let cell_m = ground.cell_m();
    let size = ground.heights_m.size();

    for (x, z) in samples_around(size, ground.size_m, plan.centre_m, reserved_m).samples() {
        let at_m = Vec2::new(x as f32, z as f32) * cell_m;
        if at_m.distance(plan.centre_m) < reserved_m && is_wanted(at_m) {
            ground.heights_m[(x, z)] = patch_sample_m(&plan.ground, at_m, cell_m);
        }
    }
}
