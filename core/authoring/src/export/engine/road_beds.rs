//! Fits an engine's terrain under the roads.
//!
//! A road is draped on Worldloom's ground, whose cells' diagonals alternate. An engine has its own
//! samples, and splits every cell the same way, so merely sampled heights would bury parts of it.
//! The samples near roads are therefore moved until the terrain passes under each road, whichever
//! diagonal the engine uses.

use super::terrain_grid::TerrainGrid;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use std::collections::HashMap;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::World;

/// Each pass carries a change one cell farther, so a tile needs only the roads within this many
/// cells to agree exactly with its neighbours.
const PASSES: usize = 12;
/// A road is tested at points this far apart, as a fraction of a cell, and within these limits.
const SPACING_PER_CELL: f32 = 0.125;
const MIN_SPACING_M: f32 = 0.25;
const MAX_SPACING_M: f32 = 1.0;
/// A road this far above the ground is on a bridge.
const MIN_BRIDGE_HEIGHT_M: f32 = 1.0;
/// The terrain may lie this far under a road before it is pulled up.
const ALLOWED_GAP_M: f32 = 0.1;
/// The fraction of a correction that one pass makes. The last pass lowers the terrain in full.
const RELAXATION: f32 = 0.5;

/// Samples the ground on a grid, and fits it under the roads, the streets and the doors.
pub fn heights_m(world: &World, grid: &TerrainGrid) -> Grid<f32> {
    let mut fit = Fit {
        world,
        grid,
        slots: HashMap::new(),
        heights_m: Vec::new(),
        tests: Vec::new(),
    };
    fit.add_roads();
    for building in world.parts.layout.all_buildings() {
        fit.add_point(building.door.into());
    }
    for _ in 1..PASSES {
        fit.relax();
    }
    fit.lower_fully();

    let mut heights_m = grid.sample(|at_m| world.parts.ground.height_at(at_m));
    for (sample, slot) in fit.slots {
        let [x, z] = (sample - grid.first_sample).to_array().map(usize::try_from);
        if let (Ok(x), Ok(z)) = (x, z)
            && x < grid.size.x
            && z < grid.size.y
        {
            heights_m[(x, z)] = fit.heights_m[slot as usize];
        }
    }
    heights_m
}

/// A point at which the terrain should be as high as Worldloom's ground, and no higher.
struct TestPoint {
    /// The slots of its cell's corners: north-west, north-east, south-west and south-east.
    corners: [u32; 4],
    /// Where it lies in the cell, from 0 to 1.
    offset: Vec2,
    ground_m: f32,
}

impl TestPoint {
    /// Returns the weights of the cell's corners at this point, for each of the two diagonals.
    fn weights(&self) -> [[f32; 4]; 2] {
        let Vec2 { x: east, y: south } = self.offset;
        let falling = if east > south {
            [1.0 - east, east - south, 0.0, south]
        } else {
            [1.0 - south, 0.0, south - east, east]
        };
        let rising = if east + south < 1.0 {
            [1.0 - east - south, east, south, 0.0]
        } else {
            [0.0, 1.0 - south, 1.0 - east, east + south - 1.0]
        };
        [falling, rising]
    }
}

/// The samples that lie near roads, and the points that they must fit.
struct Fit<'a> {
    world: &'a World,
    grid: &'a TerrainGrid,
    /// The index in `heights_m` of each sample, counted from the grid's origin.
    slots: HashMap<IVec2, u32>,
    heights_m: Vec<f32>,
    tests: Vec<TestPoint>,
}

/// The largest move in each direction that any point asks of a sample. Taking the largest, and not
/// a sum, makes the result independent of the points' order.
#[derive(Clone, Copy, Default)]
struct Pull {
    down_m: f32,
    up_m: f32,
}

impl Fit<'_> {
    fn add_roads(&mut self) {
        let layout = &self.world.parts.layout;
        for road in &layout.roads {
            self.add_way(&road.points, road.width_m);
        }
        for street in layout.towns.iter().flat_map(|town| &town.streets) {
            self.add_way(&street.points, street.width_m);
        }
    }

    fn add_way(&mut self, centre_line: &[[f32; 3]], width_m: f32) {
        let spacing_m =
            (self.grid.step_m.min_element() * SPACING_PER_CELL).clamp(MIN_SPACING_M, MAX_SPACING_M);
        let steps_in = |length_m: f32| (length_m / spacing_m).ceil().max(1.0) as u16;
        let steps_across = steps_in(width_m).next_multiple_of(2);

        for segment in centre_line.windows(2) {
            let [from, to] = [segment[0], segment[1]].map(Vec3::from);
            let across = (to - from).cross(Vec3::Y).normalize_or_zero() * width_m;
            let steps_along = steps_in(from.distance(to));
            for along in 0..=steps_along {
                let middle = from.lerp(to, f32::from(along) / f32::from(steps_along));
                for side in 0..=steps_across {
                    self.add_point(
                        middle + across * (f32::from(side) / f32::from(steps_across) - 0.5),
                    );
                }
            }
        }
    }

    /// Adds a point of a road's surface, unless it is on a bridge or far from this tile.
    fn add_point(&mut self, on_road: Vec3) {
        let in_cells = (on_road.xz() - self.grid.origin_m) / self.grid.step_m;
        let cell = in_cells.floor().as_ivec2();
        let from_first = cell.saturating_sub(self.grid.first_sample);
        let margin = PASSES as i32 + 1;
        if from_first.min_element() < -margin
            || from_first.cmpgt(self.grid.size.as_ivec2() + margin).any()
        {
            return;
        }
        let ground_m = self.world.parts.ground.height_at(on_road.xz());
        if on_road.y < ground_m + MIN_BRIDGE_HEIGHT_M {
            let corners = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
                .map(|corner| self.slot_of(cell + corner));
            self.tests.push(TestPoint {
                corners,
                offset: in_cells - cell.as_vec2(),
                ground_m,
            });
        }
    }

    fn slot_of(&mut self, sample: IVec2) -> u32 {
        *self.slots.entry(sample).or_insert_with(|| {
            let at_m = self.grid.position_from_origin_m(sample);
            self.heights_m.push(self.world.parts.ground.height_at(at_m));
            self.heights_m.len() as u32 - 1
        })
    }

    /// Returns what the points ask of each sample. A point asks for the least moves of its corners
    /// that would satisfy it.
    fn pulls(&self) -> Vec<Pull> {
        let mut pulls = vec![Pull::default(); self.heights_m.len()];
        for test in &self.tests {
            for weights in test.weights() {
                let corners = || test.corners.iter().map(|&slot| slot as usize).zip(weights);
                let terrain_m: f32 = corners()
                    .map(|(slot, weight)| self.heights_m[slot] * weight)
                    .sum();
                let sum_of_squares: f32 = weights.iter().map(|weight| weight * weight).sum();
                let excess_m = terrain_m - test.ground_m;

                for (slot, weight) in corners() {
                    let pull = &mut pulls[slot];
                    pull.down_m = pull.down_m.max(excess_m * weight / sum_of_squares);
                    pull.up_m = pull
                        .up_m
                        .max((-excess_m - ALLOWED_GAP_M) * weight / sum_of_squares);
                }
            }
        }
        pulls
    }

    fn relax(&mut self) {
        for (slot, pull) in self.pulls().into_iter().enumerate() {
            self.heights_m[slot] += RELAXATION * (pull.up_m - pull.down_m);
        }
    }

    /// Lowers each sample by all that is asked of it, which leaves no point buried.
    fn lower_fully(&mut self) {
        for (slot, pull) in self.pulls().into_iter().enumerate() {
            self.heights_m[slot] -= pull.down_m;
        }
    }
}
