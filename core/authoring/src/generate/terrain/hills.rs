//! Generates terrain by summing random round hills. This is Bob Nystrom's hill algorithm (2002).

use crate::project::Terrain;
use glam::Vec2;
use std::f32::consts::TAU;
use worldloom_runtime::geometry::{Grid, Key};

/// How far from the middle an island's hills reach, as a fraction of the world's side.
const ISLAND_RADIUS: f32 = 0.52;
/// At 0.5 an island's hills would be spread evenly. More gathers them towards the middle.
const ISLAND_CLUSTERING: f32 = 0.62;
/// A mainland's hills are centred in a square that overhangs the world, so that the edge is as
/// hilly as the rest. These are its side and its overhang, as fractions of the world's side.
const MAINLAND_SPAN: f32 = 1.2;
const MAINLAND_OVERHANG: f32 = 0.1;

/// Returns the sum of all the hills, in no particular unit, on a grid of `side` by `side` samples.
pub fn pile(terrain: &Terrain, key: Key, size_m: Vec2, side: usize) -> Grid<f32> {
    let mut heights = Grid::filled(side, side, 0.0);
    for index in 0..terrain.hills as u64 {
        Hill::random(terrain, key.with(index), size_m).add_to(&mut heights);
    }
    heights
}

/// One dome, in coordinates that run from 0 to 1 across the world. The radius differs by axis, so
/// that the hill is round in a world that is not square.
struct Hill {
    centre: Vec2,
    radius: Vec2,
    height: f32,
}

impl Hill {
    fn random(terrain: &Terrain, key: Key, size_m: Vec2) -> Self {
        let percent = key
            .label("radius")
            .between(terrain.smallest_hill, terrain.largest_hill);
        let relative_radius = percent / 100.0;
        let radius = relative_radius * size_m.min_element() / size_m;

        let random = key.label("place").unit_pair();
        let centre = if terrain.island {
            let direction = Vec2::from_angle(random.x * TAU);
            let distance = libm::powf(random.y, ISLAND_CLUSTERING);
            0.5 + direction * distance * (ISLAND_RADIUS - radius)
        } else {
            random * MAINLAND_SPAN - MAINLAND_OVERHANG
        };

        Self {
            centre,
            radius,
            height: relative_radius * relative_radius,
        }
    }

    fn add_to(&self, heights: &mut Grid<f32>) {
        let (west, north) = heights.nearest_cell(self.centre - self.radius);
        let (east, south) = heights.nearest_cell(self.centre + self.radius);

        for z in north..=south {
            for x in west..=east {
                let offset = (heights.fraction_of(x, z) - self.centre) / self.radius;
                let paraboloid = (1.0 - offset.length_squared()).max(0.0);
                // Squaring the paraboloid leaves no crease at its foot.
                heights[(x, z)] += self.height * paraboloid * paraboloid;
            }
        }
    }
}
