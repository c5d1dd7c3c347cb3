//! A frozen town keeps its ground. When the land around it has changed, the land is led up to that ground, and water is
//! led round its streets.

use super::grading::{held_m, window};
use crate::project::{BaseLand, Plan, Project};
use glam::Vec2;
use worldloom_runtime::geometry::{
    Buckets, HeightField, Key, OrientedRect, lerp, polyline, smoothstep,
};

/// The steepest that the land is made, on its way to a frozen town's ground.
const SKIRT_SLOPE: f32 = 0.4;
const LEAST_SKIRT_M: f32 = 60.0;

/// Equal for as long as the base and the sculpting under a plan are.
pub fn land_under(plan: &Plan, project: &Project, base: &BaseLand) -> Key {
    let (size_m, sculpt, rim_m) = (
        project.size_m(),
        project.sculpt.layer(),
        plan.rim_m() + 20.0,
    );
    let heights = window(base.heights_m.size(), size_m, plan.centre_m, rim_m)
        .samples()
        .map(|at| base.heights_m[at].to_bits().into());
    let lifts = window(sculpt.size(), size_m, plan.centre_m, rim_m)
        .samples()
        .map(|(x, z)| sculpt.get(x, z));
    let lifts = lifts.filter(|&lift| lift != 0).map(|lift| lift as u64);
    heights
        .chain(lifts)
        .chain(size_m.to_array().map(|side_m| side_m.to_bits().into()))
        .fold(Key::default(), Key::with)
}

/// Puts the town's ground in place, and bends the land around to meet it.
pub fn graft(land: &mut HeightField, plan: &Plan) {
    let (held_m, cell_m, centre_m) = (held_m(plan.radius_m, land), land.cell_m(), plan.centre_m);
    let ways = (0..96).map(|step| Vec2::from_angle(step as f32 / 96.0 * std::f32::consts::TAU));
    let rim: Vec<(Vec2, f32)> = ways
        .map(|way| centre_m + way * held_m)
        .map(|at_m| (at_m, plan.ground.height_at(at_m)))
        .collect();
    let skirt_m = rim
        .iter()
        .map(|&(at_m, height_m)| (height_m - land.height_at(at_m)).abs() / SKIRT_SLOPE)
        .fold(LEAST_SKIRT_M, f32::max)
        .min(land.size_m.max_element() / 6.0);
    for (x, z) in window(
        land.heights_m.size(),
        land.size_m,
        centre_m,
        held_m + skirt_m,
    )
    .samples()
    {
        let at_m = Vec2::new(x as f32, z as f32) * cell_m;
        let beyond_m = at_m.distance(centre_m) - held_m;
        if beyond_m < 0.0 {
            land.heights_m[(x, z)] = plan.ground.sample_m(at_m, cell_m);
        } else if beyond_m < skirt_m {
            // Inverse distance weighting spreads the rim's ups and downs more widely the farther out it is.
            let weighed = rim.iter().map(|(rim_m, height_m)| {
                Vec2::new(*height_m, 1.0) / (rim_m.distance_squared(at_m) / 100.0 + 1.0).powi(2)
            });
            let sum: Vec2 = weighed.sum();
            land.heights_m[(x, z)] = lerp(
                sum.x / sum.y,
                land.heights_m[(x, z)],
                smoothstep(0.0, skirt_m, beyond_m),
            );
        }
    }
}

/// Places all over its streets and houses. Water may still pass under its bridges.
pub fn built_places(plan: &Plan) -> impl Iterator<Item = Vec2> {
    let dry = plan
        .streets
        .iter()
        .filter(|way| way.water_m.is_none())
        .flat_map(|way| polyline::subdivided(&way.points, 2.0));
    let rects = plan
        .squares
        .iter()
        .chain(plan.lots.iter().map(|lot| &lot.footprint));
    dry.chain(rects.flat_map(|rect| polyline::subdivided(&rect.ring(), 2.0)))
}

/// Undoes what new rivers cut from under its streets, houses and walls.
pub fn shore_up(ground: &mut HeightField, plan: &Plan) {
    let (mut built, cell_m) = (
        Buckets::new(16.0, 2.0 * plan.rim_m()),
        ground.cell_m().max_element(),
    );
    super::footprints(plan).for_each(|rect| built.add(rect.grown(2.0)));
    super::stamp(ground, plan, |at_m| {
        built.overlaps(&OrientedRect::square(at_m, 2.0 * cell_m))
    });
}
