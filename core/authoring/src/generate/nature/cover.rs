//! Computes what covers a biome's own ground: trodden earth where people live, and elsewhere forest
//! floor and the stains of the resources.

use crate::generate::infrastructure::Infrastructure;
use crate::project::MAP_RESOLUTION;
use worldloom_runtime::catalogue::Resource;
use worldloom_runtime::geometry::{Grid, Ramp, Region};
use worldloom_runtime::world::{Plane, uniform_plane};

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

/// The weights of trodden earth and of forest floor, each from 0 to 255.
pub type CoverMap = Grid<[u8; 2]>;

/// Returns the cover of the ground, and each resource's stain. `densities` has the tree paint in
/// it.
pub fn ground_cover(
    infrastructure: &Infrastructure,
    resources: &[Resource],
    densities: &[Plane],
) -> (CoverMap, Vec<Plane>) {
    let mut built_on = Grid::filled(MAP_RESOLUTION, MAP_RESOLUTION, 0.0);
    let is_draped = draped_cells(infrastructure, &built_on);
    for at_m in &infrastructure.trodden_m {
        let cell = built_on.nearest_cell(at_m / infrastructure.ground.size_m);
        built_on[cell] = 1.0;
    }
    let close = built_on.blurred(CLOSE_BLUR);
    let wide = built_on.blurred(WIDE_BLUR);
    let district = built_on.blurred(DISTRICT_BLUR);

    let wildness = |x, z| 1.0 - (CLEARING_RATE * wide[(x, z)]).min(1.0);
    let density = |plane: &Plane, x, z| f32::from(plane.nearest(wide.fraction_of(x, z))) / 255.0;

    let cover = Grid::from_fn_parallel(MAP_RESOLUTION, MAP_RESOLUTION, |x, z| {
        let trodden = (CLOSE_WEIGHT * close[(x, z)] + WIDE_WEIGHT * wide[(x, z)])
            .max(DENSE_WEIGHT * DENSE_BY_DISTRICT.at(district[(x, z)]))
            .min(1.0)
            .max(f32::from(is_draped[(x, z)]) * MIN_TRODDEN_UNDER_DRAPED);

        let woods = resources
            .iter()
            .zip(densities)
            .filter(|(resource, _)| resource.is_woods);
        let wood = woods
            .map(|(_, plane)| density(plane, x, z))
            .fold(0.0, f32::max);
        [trodden, FOREST_FLOOR_BY_WOOD.at(wood) * wildness(x, z)]
            .map(|weight| (weight * 255.0) as u8)
    });

    let mut stains = Vec::new();
    for (resource, plane) in resources.iter().zip(densities) {
        stains.push(match resource.stain_by_density {
            Some(ramp) if resource.stain_opacity > 0.0 => {
                let stain = |x, z| (ramp.at(density(plane, x, z)) * wildness(x, z) * 255.0) as u8;
                Grid::from_fn_parallel(MAP_RESOLUTION, MAP_RESOLUTION, stain).into()
            }
            _ => uniform_plane(0),
        });
    }
    (cover, stains)
}

/// Returns a mask of the cells of `map` that are within one cell of a road, wall or field.
fn draped_cells(infrastructure: &Infrastructure, map: &Grid<f32>) -> Grid<bool> {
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
