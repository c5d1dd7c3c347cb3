//! Where water goes. Every sample drains to one neighbour, and by way of them to the sea or the map's edge.
//!
//! Hollows are joined to the outside over their lowest passes, in time linear in the samples (Cordonnier, Bovy and
//! Braun, "A versatile, linear complexity algorithm for flow routing in topographies with depressions", 2019).

use glam::Vec2;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use worldloom_runtime::geometry::{Grid, Key};

/// East and south.
pub const NEIGHBOURS: [(isize, isize); 8] = [
    (1, 0),
    (0, 1),
    (1, 1),
    (-1, 1),
    (-1, 0),
    (0, -1),
    (-1, -1),
    (1, -1),
];
/// The basin of all that reaches an outlet without help.
const OUTSIDE: u32 = 0;

/// Samples are named by their index in the grid.
pub struct Drainage {
    /// An outlet is its own.
    pub receivers: Vec<u32>,
    /// Every sample, before its receiver.
    pub order: Vec<u32>,
    basins: Vec<u32>,
    /// The level at which each basin overflows.
    spills_m: Vec<f32>,
}

/// The lowest way between two basins, as a sample in each.
#[derive(Clone, Copy)]
struct Pass {
    height_m: f32,
    near: u32,
    far: u32,
}

impl Drainage {
    /// `wander` lets water favour a neighbour that is nearly the steepest, so that it does not run in the grid's eight
    /// directions only.
    pub fn new(heights_m: &Grid<f32>, cell_m: Vec2, sea_level_m: f32, wander: Key) -> Self {
        let receivers = steepest_ways(heights_m, cell_m, sea_level_m, wander);
        let order = downstream_order(&receivers);
        let (mut basins, mut count) = (vec![OUTSIDE; receivers.len()], 1);
        for sample in order.iter().rev().map(|&sample| sample as usize) {
            let receiver = receivers[sample] as usize;
            if receiver != sample {
                basins[sample] = basins[receiver];
            } else if heights_m.cells()[sample] >= sea_level_m
                && !heights_m.is_on_edge(sample % heights_m.width(), sample / heights_m.width())
            {
                (basins[sample], count) = (count, count + 1);
            }
        }
        let mut drainage = Self {
            receivers,
            order,
            basins,
            spills_m: vec![f32::MIN; count as usize],
        };
        if count > 1 {
            drainage.open_hollows(heights_m);
            drainage.order = downstream_order(&drainage.receivers);
        }
        drainage
    }

    /// The level that water would stand at, were every hollow full. Where it is below the ground, none stands.
    pub fn spill_m(&self, sample: usize) -> f32 {
        self.spills_m[self.basins[sample] as usize]
    }

    /// Adds to each sample's amount those of all that drain through it.
    pub fn accumulate(&self, amounts: &mut [f32]) {
        for &sample in &self.order {
            let receiver = self.receivers[sample as usize];
            if receiver != sample {
                amounts[receiver as usize] += amounts[sample as usize];
            }
        }
    }

    /// For each basin, the pass to each of its neighbours.
    fn passes(&self, heights_m: &Grid<f32>) -> Vec<Vec<Pass>> {
        let (width, heights_m, basins) = (heights_m.width(), heights_m.cells(), &self.basins);
        let mut passes = vec![Vec::<Pass>::new(); self.spills_m.len()];
        // A pair is listed under its later basin, since the outside has too many neighbours to search.
        let mut offer = |a: usize, b: usize| {
            let (near, far) = if basins[a] > basins[b] {
                (a, b)
            } else {
                (b, a)
            };
            let pass = Pass {
                height_m: heights_m[a].max(heights_m[b]),
                near: near as u32,
                far: far as u32,
            };
            let known = &mut passes[basins[near] as usize];
            match known
                .iter_mut()
                .find(|other| basins[other.far as usize] == basins[far])
            {
                Some(other) if pass.height_m < other.height_m => *other = pass,
                Some(_) => {}
                None => known.push(pass),
            }
        };
        // The edge is all outside, so a pair that wraps round a row never differs.
        for sample in 0..basins.len() - width - 1 {
            for other in [
                sample + 1,
                sample + width - 1,
                sample + width,
                sample + width + 1,
            ] {
                if basins[sample] != basins[other] {
                    offer(sample, other);
                }
            }
        }
        for basin in 1..passes.len() {
            for index in 0..passes[basin].len() {
                let pass = passes[basin][index];
                passes[basins[pass.far as usize] as usize].push(Pass {
                    near: pass.far,
                    far: pass.near,
                    ..pass
                });
            }
        }
        passes
    }

    /// Floods inwards from the outside, and turns the way from each pass down to its pit round.
    fn open_hollows(&mut self, heights_m: &Grid<f32>) {
        let passes = self.passes(heights_m);
        let (mut is_open, mut lowest) = (vec![false; passes.len()], BinaryHeap::new());
        let mut opened = Some(OUTSIDE as usize);
        while let Some(basin) = opened {
            is_open[basin] = true;
            let onward = passes[basin]
                .iter()
                .filter(|pass| !is_open[self.basins[pass.far as usize] as usize]);
            lowest
                .extend(onward.map(|pass| Reverse((sortable(pass.height_m), pass.near, pass.far))));
            let next = std::iter::from_fn(|| lowest.pop())
                .find(|it| !is_open[self.basins[it.0.2 as usize] as usize]);
            opened = next.map(|Reverse((_, near, far))| {
                let [near_m, far_m] = [near, far].map(|sample| heights_m.cells()[sample as usize]);
                let basin = self.basins[far as usize] as usize;
                self.spills_m[basin] = near_m.max(far_m).max(self.spill_m(near as usize));
                let (mut sample, mut receiver) = (far, near);
                while sample != receiver {
                    (receiver, sample) = (
                        sample,
                        std::mem::replace(&mut self.receivers[sample as usize], receiver),
                    );
                }
                basin
            });
        }
    }
}

/// A whole number that sorts as the height does.
fn sortable(height_m: f32) -> i32 {
    let bits = height_m.to_bits() as i32;
    bits ^ ((bits >> 31) as u32 >> 1) as i32
}

fn steepest_ways(heights_m: &Grid<f32>, cell_m: Vec2, sea_level_m: f32, wander: Key) -> Vec<u32> {
    let (width, cells) = (heights_m.width(), heights_m.cells());
    let ways = NEIGHBOURS.map(|(x, z)| {
        (
            z * width as isize + x,
            (Vec2::new(x as f32, z as f32) * cell_m).length_recip(),
        )
    });
    let receivers = Grid::from_fn_parallel(width, heights_m.depth(), |x, z| {
        let sample = z * width + x;
        if heights_m.is_on_edge(x, z) || cells[sample] < sea_level_m {
            return sample as u32;
        }
        let (mut steepest, mut receiver) = (0.0, sample);
        for (&(step, per_metre), luck) in
            ways.iter().zip(wander.with(sample as u64).0.to_le_bytes())
        {
            let neighbour = sample.wrapping_add_signed(step);
            let slope = (cells[sample] - cells[neighbour]) * per_metre * (150.0 + f32::from(luck));
            (steepest, receiver) = if slope > steepest {
                (slope, neighbour)
            } else {
                (steepest, receiver)
            };
        }
        receiver as u32
    });
    receivers.into_cells()
}

fn downstream_order(receivers: &[u32]) -> Vec<u32> {
    const LISTED: u8 = u8::MAX;
    let mut donors_left = vec![0_u8; receivers.len()];
    for (sample, &receiver) in receivers.iter().enumerate() {
        donors_left[receiver as usize] += u8::from(receiver as usize != sample);
    }
    let mut order = Vec::with_capacity(receivers.len());
    for mut sample in 0..receivers.len() {
        while donors_left[sample] == 0 {
            donors_left[sample] = LISTED;
            order.push(sample as u32);
            // An outlet's count only moves from one large number to another.
            sample = receivers[sample] as usize;
            donors_left[sample] -= 1;
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_any_ground_all_water_reaches_an_outlet_and_hollows_fill_to_their_lowest_pass() {
        for key in (0..40).map(Key::new) {
            let (width, depth) = (2 + key.with(1).below(24), 2 + key.with(2).below(24));
            let ground = Grid::from_fn(width, depth, |x, z| {
                key.cell(x as i32, z as i32).below(12) as f32 - 1.0
            });
            let is_outlet = |x, z| ground.is_on_edge(x, z) || ground[(x, z)] < 0.0;
            let mut flooded = Grid::from_fn(width, depth, |x, z| {
                if is_outlet(x, z) {
                    ground[(x, z)]
                } else {
                    99.0
                }
            });
            for _ in 0..width * depth {
                flooded = Grid::from_fn(width, depth, |x, z| {
                    let around = NEIGHBOURS.map(|(east, south)| {
                        flooded.clamped(x as isize + east, z as isize + south)
                    });
                    around
                        .into_iter()
                        .fold(flooded[(x, z)], f32::min)
                        .max(ground[(x, z)])
                });
            }
            let drainage = Drainage::new(&ground, Vec2::ONE, 0.0, key);
            let mut rain = vec![1.0; width * depth];
            drainage.accumulate(&mut rain);
            let outlets =
                (0..rain.len()).filter(|sample| is_outlet(sample % width, sample / width));
            assert_eq!(
                outlets.map(|sample| rain[sample]).sum::<f32>(),
                rain.len() as f32
            );
            for (sample, height_m) in ground.cells().iter().enumerate() {
                assert_eq!(
                    drainage.spill_m(sample).max(*height_m),
                    flooded.cells()[sample]
                );
            }
        }
    }
}
