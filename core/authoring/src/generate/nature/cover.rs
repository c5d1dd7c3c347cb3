//! Computes the splat map that replaces grass: trodden earth where people live, and elsewhere
//! forest floor, bare rock or rust, depending on the resources.

use crate::generate::infrastructure::Infrastructure;
use crate::generate::land::ResourceMap;
use crate::generate::ramp::Ramp;
use worldloom_runtime::geometry::{Grid, Region};

// The mask of built-up cells is blurred at three radii, in cells.
const CLOSE_BLUR: usize = 1;
const WIDE_BLUR: usize = 2;
const DISTRICT_BLUR: usize = 4;
/// How much trodden earth the close and the wide blur each give.
const CLOSE_WEIGHT: f32 = 0.8;
const WIDE_WEIGHT: f32 = 0.3;
/// The weight of trodden earth in dense districts. It exceeds 1, so that no grass is left where
/// houses stand wall to wall.
const DENSE_WEIGHT: f32 = 1.3;
const DENSE_BY_DISTRICT: Ramp = Ramp::new(0.35, 0.7);
/// How fast natural cover gives way as the wide blur rises.
const CLEARING_RATE: f32 = 3.0;
/// The minimum weight of trodden earth under roads, walls and fields. It is too faint to see, but
/// keeps the terrain mesh at full detail there.
const MIN_TRODDEN_UNDER_DRAPED: f32 = 1.0 / 250.0;

const FOREST_FLOOR_BY_WOOD: Ramp = Ramp::new(0.3, 0.85);
const BARE_ROCK_BY_STONE: Ramp = Ramp::new(0.5, 1.0);
const RUST_BY_IRON: Ramp = Ramp::new(0.35, 1.0);

/// The weights of trodden earth, forest floor, bare rock and rust, each from 0 to 255.
pub type CoverMap = Grid<[u8; 4]>;

/// Returns the cover of the ground, on the same grid as the resources.
pub fn ground_cover(infrastructure: &Infrastructure, resources: &ResourceMap) -> CoverMap {
    let is_draped = draped_cells(infrastructure, resources);
    let mut built_on = resources.map(|_| 0.0);
    for at_m in &infrastructure.trodden_m {
        let cell = built_on.nearest_cell(at_m / infrastructure.ground.size_m);
        built_on[cell] = 1.0;
    }
    let close = built_on.blurred(CLOSE_BLUR);
    let wide = built_on.blurred(WIDE_BLUR);
    let district = built_on.blurred(DISTRICT_BLUR);

    Grid::from_fn_parallel(resources.width(), resources.depth(), |x, z| {
        let trodden = (CLOSE_WEIGHT * close[(x, z)] + WIDE_WEIGHT * wide[(x, z)])
            .max(DENSE_WEIGHT * DENSE_BY_DISTRICT.at(district[(x, z)]))
            .min(1.0)
            .max(f32::from(is_draped[(x, z)]) * MIN_TRODDEN_UNDER_DRAPED);

        let wildness = 1.0 - (CLEARING_RATE * wide[(x, z)]).min(1.0);
        let [wood, iron, stone] = resources[(x, z)].map(|density| f32::from(density) / 255.0);
        let weights = [
            trodden,
            FOREST_FLOOR_BY_WOOD.at(wood) * wildness,
            BARE_ROCK_BY_STONE.at(stone) * wildness,
            RUST_BY_IRON.at(iron) * wildness,
        ];
        weights.map(|weight| (weight * 255.0) as u8)
    })
}

/// Returns a mask of the cells of `map` that are within one cell of a road, wall or field.
fn draped_cells(infrastructure: &Infrastructure, map: &ResourceMap) -> Grid<bool> {
    let size_m = infrastructure.ground.size_m;
    let cell_m = (size_m / map.steps()).max_element();

    let mut is_draped = map.map(|_| false);
    for rect in &infrastructure.draped {
        let corners = [
            (rect.centre - rect.half_extent()) / size_m,
            (rect.centre + rect.half_extent()) / size_m,
        ];
        let with_margin = rect.grown(cell_m);
        for (x, z) in Region::between(corners, map.size()).samples() {
            is_draped[(x, z)] |= with_margin.contains(map.fraction_of(x, z) * size_m);
        }
    }
    is_draped
}
