//! Maps how far the ground is from the nearest fresh water and the nearest road, so that the shader
//! can lay banks and worn verges. A distance stays smooth between texels, where a mask would not.

use glam::{USizeVec2, Vec2};
use worldloom_runtime::World;
use worldloom_runtime::geometry::{Grid, Region, polyline};

const TEXEL_M: f32 = 2.0;
const MAX_SIDE_PX: usize = 4096;
/// A byte runs from this far inside an edge to as far outside it. `common.glsl` has the same.
const REACH_M: f32 = 8.0;
/// A lake's bank is measured by height, and a metre of that counts as this much distance.
const BANK_RUN_PER_RISE: f32 = 5.0;
const WATER: usize = 0;
const ROADS: usize = 1;

/// Returns the two distances. The first and last samples lie on the world's edges.
pub fn distances(world: &World) -> Grid<[u8; 2]> {
    let size_m = Vec2::from(world.size_m());
    let size = ((size_m / TEXEL_M).as_usizevec2() + 2).min(USizeVec2::splat(MAX_SIDE_PX));
    let texel_m = size_m / (size - 1).as_vec2();
    let mut distances = Grid::from_fn_parallel(size.x, size.y, |x, z| {
        let at_m = Vec2::new(x as f32, z as f32) * texel_m;
        let level_m = world.water_level_m(at_m);
        if level_m > world.sea_level_m() {
            [
                encode((world.ground_height_m(at_m.into()) - level_m) * BANK_RUN_PER_RISE),
                u8::MAX,
            ]
        } else {
            [u8::MAX; 2]
        }
    });

    let mut add_stretch = |channel: usize, ends: &[[f32; 3]; 2], width_m: f32| {
        let [from, to] = ends.map(|[x, _, z]| Vec2::new(x, z));
        let reach_m = width_m / 2.0 + REACH_M;
        let corners = [from.min(to) - reach_m, from.max(to) + reach_m];
        for (x, z) in Region::between(corners.map(|at_m| at_m / size_m), size).samples() {
            let at_m = Vec2::new(x as f32, z as f32) * texel_m;
            let distance_m = polyline::nearest_on_segment(from, to, at_m).distance(at_m);
            let texel = &mut distances[(x, z)][channel];
            *texel = encode(distance_m - width_m / 2.0).min(*texel);
        }
    };
    for river in world.rivers() {
        for (ends, &width_m) in river.points.array_windows().zip(river.widths_m) {
            add_stretch(WATER, ends, width_m);
        }
    }
    for road in world.roads().iter().filter(|road| road.town.is_none()) {
        for ends in road.points.array_windows() {
            add_stretch(ROADS, ends, road.width_m);
        }
    }
    distances
}

fn encode(distance_m: f32) -> u8 {
    ((distance_m / REACH_M + 1.0) * 127.5) as u8
}
