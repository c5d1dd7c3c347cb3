//! Maps how far the ground is from the nearest fresh water and the nearest road, so that the shader
//! can lay banks and worn verges. A distance stays smooth between texels, where a mask would not.

use glam::{USizeVec2, Vec2};
use worldloom_runtime::World;
use worldloom_runtime::geometry::{Changes, Grid, Region, Unshared, polyline};

const TEXEL_M: f32 = 2.0;
const MAX_SIDE_PX: usize = 4096;
/// A byte runs from this far inside an edge to as far outside it. `common.glsl` has the same.
const REACH_M: f32 = 8.0;
/// A lake's bank is measured by height, and a metre of that counts as this much distance.
const BANK_RUN_PER_RISE: f32 = 5.0;
const WATER: usize = 0;
const ROADS: usize = 1;

pub struct Verges {
    /// The two distances. The first and last samples lie on the world's edges.
    pub distances: Grid<[u8; 2]>,
    stretches: Vec<Stretch>,
}

/// A straight piece of a river or a road.
#[derive(Clone, Copy, PartialEq)]
struct Stretch {
    channel: usize,
    ends_m: [Vec2; 2],
    width_m: f32,
}

impl Verges {
    /// Maps a world's verges. Given those of another, and the rectangles where that one's ground and
    /// lakes differ, it maps only what has changed.
    pub fn map(world: &World, earlier: Option<&Self>, changed_m: &[[[f32; 2]; 2]]) -> Self {
        let size_m = Vec2::from(world.size_m());
        let size = ((size_m / TEXEL_M).as_usizevec2() + 2).min(USizeVec2::splat(MAX_SIDE_PX));
        let texel_m = size_m / (size - 1).as_vec2();
        let stretches = Stretch::all(world);

        let mut changes = Changes::everywhere(size_m);
        if let Some(earlier) = earlier.filter(|earlier| earlier.distances.size() == size)
            && changed_m != [[[0.0; 2], world.size_m()]]
        {
            changes = Changes::nowhere(size_m);
            for corners_m in changed_m {
                changes.add_rectangle(corners_m.map(Vec2::from));
            }
            for stretch in Unshared::of(&earlier.stretches, &stretches).all() {
                changes.add_rectangle(stretch.bounds_m(texel_m));
            }
        }

        let known = earlier.map(|earlier| &earlier.distances);
        let mut distances = changes.refreshed(known, size, |x, z| {
            [
                from_lake(world, Vec2::new(x as f32, z as f32) * texel_m),
                u8::MAX,
            ]
        });
        for stretch in &stretches {
            if changes.touches(stretch.bounds_m(2.0 * texel_m)) {
                stretch.draw(&mut distances, size_m);
            }
        }
        distances.track();
        Self {
            distances,
            stretches,
        }
    }
}

fn from_lake(world: &World, at_m: Vec2) -> u8 {
    let level_m = world.water_level_m(at_m);
    if level_m > world.sea_level_m() {
        encode((world.ground_height_m(at_m.into()) - level_m) * BANK_RUN_PER_RISE)
    } else {
        u8::MAX
    }
}

impl Stretch {
    fn all(world: &World) -> Vec<Self> {
        let mut stretches = Vec::new();
        let mut add = |channel, ends: &[[f32; 3]; 2], width_m| {
            let ends_m = ends.map(|[x, _, z]| Vec2::new(x, z));
            stretches.push(Self {
                channel,
                ends_m,
                width_m,
            });
        };
        for river in world.rivers() {
            for (ends, &width_m) in river.points.array_windows().zip(river.widths_m) {
                add(WATER, ends, width_m);
            }
        }
        for road in world.roads().iter().filter(|road| road.town.is_none()) {
            for ends in road.points.array_windows() {
                add(ROADS, ends, road.width_m);
            }
        }
        stretches
    }

    /// Returns the corners of all that it affects, with a margin.
    fn bounds_m(&self, margin_m: Vec2) -> [Vec2; 2] {
        let [from, to] = self.ends_m;
        let reach_m = self.width_m / 2.0 + REACH_M + margin_m;
        [from.min(to) - reach_m, from.max(to) + reach_m]
    }

    fn draw(&self, distances: &mut Grid<[u8; 2]>, size_m: Vec2) {
        let [from, to] = self.ends_m;
        let texel_m = size_m / distances.steps();
        let corners = self.bounds_m(Vec2::ZERO).map(|at_m| at_m / size_m);
        for (x, z) in Region::between(corners, distances.size()).samples() {
            let at_m = Vec2::new(x as f32, z as f32) * texel_m;
            let distance_m = polyline::nearest_on_segment(from, to, at_m).distance(at_m);
            let texel = &mut distances[(x, z)][self.channel];
            *texel = encode(distance_m - self.width_m / 2.0).min(*texel);
        }
    }
}

fn encode(distance_m: f32) -> u8 {
    ((distance_m / REACH_M + 1.0) * 127.5) as u8
}
