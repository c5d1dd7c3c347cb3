//! Divides the land among the communities, the groups that build towns. Each community's influence
//! spreads from its centres over a grid of travel costs, in two passes.
//!
//! The first pass finds the borderland: land that is unclaimed or near a border. The second makes
//! resource-rich borderland cheaper to cross, so that territories grow towards resources.

use super::spread::{InfluenceCentre, TravelCell, spread};
use super::{OwnerMap, SIDE, UNOWNED};
use crate::generate::land::Land;
use crate::generate::resources::Resources;
use crate::project::MAP_RESOLUTION;
use glam::Vec2;
use worldloom_runtime::geometry::{Grid, Region, noise, smoothstep};

// Costs are per metre, and plain land costs 1.
const SEA_COST: f32 = 3.0;
const RIVER_COST: f32 = 9.0;
/// What a full ridge costs on top of plain land.
const RIDGE_COST: f32 = 3.0;
/// A cell counts as river if one passes within this fraction of its side.
const RIVER_REACH_CELLS: f32 = 0.7;
/// A cell is a full ridge if it stands this fraction of its side above the mean of those around it.
const RIDGE_PROMINENCE: f32 = 0.25;
const RIDGE_BLUR_CELLS: usize = 3;

/// Noise varies the cost by up to this fraction, so that borders on a plain are not straight.
const NOISE_STRENGTH: f32 = 1.2;
const NOISE_FREQUENCY: f32 = 14.0;
const NOISE_OCTAVES: u32 = 3;
const MIN_NOISE_FACTOR: f32 = 0.25;

/// How far the borderland reaches into a territory, as a fraction of the world's longer side.
const BORDERLAND_DEPTH: f32 = 0.06;
/// The fraction by which the richest resources lower the cost of borderland.
const WEALTH_DISCOUNT: f32 = 0.6;

/// The result of the first pass, which does not depend on resources.
pub struct Frontier {
    size_m: Vec2,
    centres: Vec<InfluenceCentre>,
    cells: Grid<TravelCell>,
    is_borderland: Grid<bool>,
}

impl Frontier {
    /// Spreads influence over the bare land, to find where the borders roughly lie.
    pub fn survey(land: &Land, centres: Vec<InfluenceCentre>) -> Self {
        let size_m = land.field.size_m;
        let cells = travel_cells(land);
        let owners = spread(size_m, &centres, &cells);
        let is_borderland = borderland(land, &cells, &owners);
        Self {
            size_m,
            centres,
            cells,
            is_borderland,
        }
    }

    /// Spreads influence again, with rich borderland made cheaper. The result is upsampled to
    /// [`MAP_RESOLUTION`].
    pub fn owners(&self, resources: &Resources) -> OwnerMap {
        let mut cells = self.cells.clone();
        for (x, z) in Region::whole(cells.size()).samples() {
            if self.is_borderland[(x, z)] {
                let wealth = resources.wealth(cells.fraction_of(x, z));
                cells[(x, z)].cost *= 1.0 - WEALTH_DISCOUNT * f32::from(wealth) / 255.0;
            }
        }

        let owners = spread(self.size_m, &self.centres, &cells);
        // `SIDE` is half of `MAP_RESOLUTION`.
        Grid::from_fn(MAP_RESOLUTION, MAP_RESOLUTION, |x, z| {
            owners[(x / 2, z / 2)]
        })
    }
}

fn travel_cells(land: &Land) -> Grid<TravelCell> {
    let size_m = land.field.size_m;
    let key = land.key.label("borders");
    let fraction = |x, z| Vec2::new(x as f32, z as f32) / (SIDE - 1) as f32;

    let heights_m = Grid::from_fn_parallel(SIDE, SIDE, |x, z| {
        let ground_m = land.field.height_at(fraction(x, z) * size_m);
        ground_m.max(land.sea_level_m)
    });
    let around_m = heights_m.blurred(RIDGE_BLUR_CELLS);
    let cell_m = size_m / heights_m.steps();

    Grid::from_fn_parallel(SIDE, SIDE, |x, z| {
        let at_m = fraction(x, z) * size_m;
        let height_m = heights_m[(x, z)];
        let cost = if land.is_in_still_water(at_m) {
            SEA_COST
        } else if land.waters.distance_m(at_m) < RIVER_REACH_CELLS * cell_m.max_element() {
            RIVER_COST
        } else {
            let prominence = (height_m - around_m[(x, z)]) / cell_m.x;
            1.0 + RIDGE_COST * smoothstep(0.0, RIDGE_PROMINENCE, prominence)
        };

        let noise = noise::fractal(key, fraction(x, z) * NOISE_FREQUENCY, NOISE_OCTAVES);
        TravelCell {
            height_m,
            cost: cost * (1.0 + NOISE_STRENGTH * noise).max(MIN_NOISE_FACTOR),
        }
    })
}

/// Returns a mask of the cells near a border on land, or near land that nobody owns.
fn borderland(land: &Land, cells: &Grid<TravelCell>, owners: &OwnerMap) -> Grid<bool> {
    let mut distances_m = Grid::from_fn(SIDE, SIDE, |x, z| {
        let owner = owners[(x, z)];
        let east = owners.clamped(x as isize + 1, z as isize);
        let south = owners.clamped(x as isize, z as isize + 1);
        let is_land = cells[(x, z)].height_m > land.sea_level_m;
        if is_land && (owner == UNOWNED || east != owner || south != owner) {
            0.0
        } else {
            f32::MAX
        }
    });

    let size_m = land.field.size_m;
    distances_m.distance_transform(size_m / cells.steps());
    distances_m.map(|distance_m| distance_m < BORDERLAND_DEPTH * size_m.max_element())
}
