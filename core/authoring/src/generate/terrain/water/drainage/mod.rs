//! Flow routing. Every sample drains to one neighbour, its receiver, and so on to an outlet: the
//! sea or the map's edge. Samples are named by their index in the grid.

mod hollows;
mod receivers;

pub(in crate::generate::terrain) use receivers::{neighbour_offsets, neighbours};

use glam::Vec2;
use hollows::Basins;
use receivers::{downstream_order, steepest_receivers};
use worldloom_runtime::geometry::{Grid, Key};

/// The route of water from every sample of a grid to an outlet.
pub struct Drainage {
    /// The sample that each one drains to. An outlet is its own receiver.
    pub(in crate::generate::terrain) receivers: Vec<u32>,
    /// Every sample, each before its receiver.
    pub(in crate::generate::terrain) order: Vec<u32>,
    basins: Basins,
    /// The level at which each basin overflows.
    spills_m: Vec<f32>,
}

impl Drainage {
    /// Routes water over the heights. `key` seeds a random choice among the steeper neighbours, so
    /// that streams do not run only in the grid's eight directions.
    pub fn new(heights_m: &Grid<f32>, cell_m: Vec2, sea_level_m: f32, key: Key) -> Self {
        let mut receivers = steepest_receivers(heights_m, cell_m, sea_level_m, key);
        let basins = Basins::label(heights_m, sea_level_m, &receivers);
        let spills_m = basins.drain_hollows(heights_m, &mut receivers);
        Self {
            order: downstream_order(&receivers),
            receivers,
            basins,
            spills_m,
        }
    }

    /// Returns the water level at a sample if every hollow were full. The sample is dry if that
    /// level is below the ground.
    #[inline]
    pub fn spill_m(&self, sample: usize) -> f32 {
        self.spills_m[self.basins.of(sample)]
    }

    /// Returns every sample with its receiver, from upstream to downstream.
    #[inline]
    pub fn links(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        let receivers = self.receivers.as_slice();
        self.order
            .iter()
            .map(move |&sample| (sample as usize, receivers[sample as usize] as usize))
    }

    /// Returns the samples from `start` down to its outlet, including both.
    pub fn path_from(&self, start: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(start), |&sample| {
            let receiver = self.receivers[sample] as usize;
            (receiver != sample).then_some(receiver)
        })
    }

    /// Accumulates flow: adds each sample's amount to every sample downstream of it.
    pub fn accumulate(&self, amounts: &mut [f32]) {
        for (sample, receiver) in self.links() {
            if receiver != sample {
                amounts[receiver] += amounts[sample];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::receivers::DIRECTIONS;
    use super::*;

    const SEA_LEVEL_M: f32 = 0.0;

    /// Returns a small grid of integer heights, which has many ties and some samples under the sea.
    fn random_ground(key: Key) -> Grid<f32> {
        let width = 2 + key.with(1).below(24);
        let depth = 2 + key.with(2).below(24);
        Grid::from_fn(width, depth, |x, z| {
            key.cell(x as i32, z as i32).below(12) as f32 - 1.0
        })
    }

    fn is_outlet(ground_m: &Grid<f32>, x: usize, z: usize) -> bool {
        ground_m.is_on_edge(x, z) || ground_m[(x, z)] < SEA_LEVEL_M
    }

    /// Fills the hollows the slow way: floods everything, and lets the water run off.
    fn filled(ground_m: &Grid<f32>) -> Grid<f32> {
        let [width, depth] = ground_m.size().to_array();
        let mut surface_m = Grid::from_fn(width, depth, |x, z| {
            if is_outlet(ground_m, x, z) {
                ground_m[(x, z)]
            } else {
                f32::MAX
            }
        });

        for _ in 0..width * depth {
            surface_m = Grid::from_fn(width, depth, |x, z| {
                let around_m = DIRECTIONS
                    .map(|(east, south)| surface_m.clamped(x as isize + east, z as isize + south));
                let lowest_m = around_m.into_iter().fold(surface_m[(x, z)], f32::min);
                lowest_m.max(ground_m[(x, z)])
            });
        }
        surface_m
    }

    #[test]
    fn all_water_reaches_an_outlet() {
        for key in (0..40).map(Key::new) {
            let ground_m = random_ground(key);
            let width = ground_m.width();

            let mut rain = vec![1.0; ground_m.cells().len()];
            Drainage::new(&ground_m, Vec2::ONE, SEA_LEVEL_M, key).accumulate(&mut rain);

            let drained: f32 = (0..rain.len())
                .filter(|sample| is_outlet(&ground_m, sample % width, sample / width))
                .map(|sample| rain[sample])
                .sum();
            assert_eq!(drained, rain.len() as f32);
        }
    }

    #[test]
    fn hollows_fill_to_their_lowest_pass() {
        for key in (0..40).map(Key::new) {
            let ground_m = random_ground(key);
            let expected_m = filled(&ground_m);

            let drainage = Drainage::new(&ground_m, Vec2::ONE, SEA_LEVEL_M, key);

            for (sample, &height_m) in ground_m.cells().iter().enumerate() {
                let surface_m = drainage.spill_m(sample).max(height_m);
                assert_eq!(surface_m, expected_m.cells()[sample]);
            }
        }
    }
}
