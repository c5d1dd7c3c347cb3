//! Resolves depressions for flow routing: drains each hollow over its lowest pass, so that no water
//! is trapped in a pit. A sample's receiver is the neighbour that it drains to.
//!
//! It takes time linear in the samples. See Cordonnier, Bovy and Braun, "A versatile, linear
//! complexity algorithm for flow routing in topographies with depressions", 2019.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use worldloom_runtime::geometry::Grid;

/// The id of the basin whose samples reach the sea or the map's edge by running downhill.
const OUTSIDE: usize = 0;

/// The samples, grouped by where they drain to: the outside, or the pit of one hollow.
pub struct Basins {
    /// The basin of each sample.
    ids: Vec<u32>,
    count: usize,
}

/// The lowest crossing between two basins, as a sample in each.
#[derive(Clone, Copy)]
struct Pass {
    height_m: f32,
    /// The sample in the basin that lists this pass.
    near: u32,
    /// The sample in the other basin.
    far: u32,
}

/// A pass in the priority queue. It sorts by height, and its samples break ties.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct QueuedPass {
    sortable_height: i32,
    near: u32,
    far: u32,
}

impl Basins {
    /// Labels the samples, with a separate basin for each pit.
    pub fn label(heights_m: &Grid<f32>, sea_level_m: f32, receivers: &[u32]) -> Self {
        const UNLABELLED: u32 = u32::MAX;

        let width = heights_m.width();
        let mut ids = vec![UNLABELLED; receivers.len()];
        let mut count = 1;
        let mut path = Vec::new();
        for mut sample in 0..receivers.len() {
            while ids[sample] == UNLABELLED && receivers[sample] as usize != sample {
                path.push(sample);
                sample = receivers[sample] as usize;
            }
            if ids[sample] == UNLABELLED {
                let is_pit = heights_m.cells()[sample] >= sea_level_m
                    && !heights_m.is_on_edge(sample % width, sample / width);
                ids[sample] = if is_pit { count } else { OUTSIDE } as u32;
                count += usize::from(is_pit);
            }
            for upstream in path.drain(..) {
                ids[upstream] = ids[sample];
            }
        }
        Self { ids, count }
    }

    /// Returns the basin that a sample is in.
    #[inline]
    pub fn of(&self, sample: usize) -> usize {
        self.ids[sample] as usize
    }

    fn has_hollows(&self) -> bool {
        self.count > 1
    }

    /// Reroutes `receivers` so that every hollow drains, and returns the level at which each basin
    /// overflows. It works inwards from the outside, always over the lowest pass that is left.
    pub fn drain_hollows(&self, heights_m: &Grid<f32>, receivers: &mut [u32]) -> Vec<f32> {
        let mut spills_m = vec![f32::MIN; self.count];
        if !self.has_hollows() {
            return spills_m;
        }

        let passes = self.passes(heights_m);
        let heights_m = heights_m.cells();
        let mut is_drained = vec![false; self.count];
        let mut queue = BinaryHeap::new();

        is_drained[OUTSIDE] = true;
        queue.extend(passes[OUTSIDE].iter().map(Pass::queued));

        while let Some(Reverse(pass)) = queue.pop() {
            let near = pass.near as usize;
            let far = pass.far as usize;
            let basin = self.of(far);
            if is_drained[basin] {
                continue;
            }

            is_drained[basin] = true;
            let pass_m = heights_m[near].max(heights_m[far]);
            spills_m[basin] = pass_m.max(spills_m[self.of(near)]);
            reverse_flow(receivers, pass.far, pass.near);

            let onward = passes[basin]
                .iter()
                .filter(|pass| !is_drained[self.of(pass.far as usize)]);
            queue.extend(onward.map(Pass::queued));
        }
        spills_m
    }

    /// Returns, for each basin, the lowest pass to each basin that it touches.
    fn passes(&self, heights_m: &Grid<f32>) -> Vec<Vec<Pass>> {
        let width = heights_m.width();
        let ids = self.ids.as_slice();
        let mut passes = vec![Vec::new(); self.count];

        // Every edge sample is in `OUTSIDE`, so a pair that wraps around a row is never a crossing.
        for sample in 0..ids.len() - width - 1 {
            let south = sample + width;
            let differs = |other: usize| ids[sample] ^ ids[other];
            if differs(sample + 1) | differs(south - 1) | differs(south) | differs(south + 1) == 0 {
                continue;
            }
            for other in [sample + 1, south - 1, south, south + 1] {
                if ids[sample] != ids[other] {
                    self.record_crossing(&mut passes, heights_m.cells(), sample, other);
                }
            }
        }

        // List each pass under its other basin too.
        for basin in 1..passes.len() {
            for index in 0..passes[basin].len() {
                let pass = passes[basin][index];
                passes[self.of(pass.far as usize)].push(pass.reversed());
            }
        }
        passes
    }

    /// Keeps the crossing between samples `a` and `b` if it is the lowest yet between their basins.
    #[inline]
    fn record_crossing(&self, passes: &mut [Vec<Pass>], heights_m: &[f32], a: usize, b: usize) {
        // The crossing is listed under the higher basin id, because `OUTSIDE` has too many
        // neighbours to search.
        let (near, far) = if self.of(a) > self.of(b) {
            (a, b)
        } else {
            (b, a)
        };
        let crossing = Pass {
            height_m: heights_m[a].max(heights_m[b]),
            near: near as u32,
            far: far as u32,
        };

        let known = &mut passes[self.of(near)];
        let to_same_basin = known
            .iter_mut()
            .find(|pass| self.of(pass.far as usize) == self.of(far));
        match to_same_basin {
            Some(pass) if crossing.height_m < pass.height_m => *pass = crossing,
            Some(_) => {}
            None => known.push(crossing),
        }
    }
}

impl Pass {
    fn reversed(self) -> Self {
        Self {
            near: self.far,
            far: self.near,
            ..self
        }
    }

    /// Returns this pass's entry in a max-heap that must yield the lowest pass first.
    fn queued(&self) -> Reverse<QueuedPass> {
        // Flipping the magnitude bits of a negative float makes the integers sort like the floats.
        let bits = self.height_m.to_bits() as i32;
        Reverse(QueuedPass {
            sortable_height: bits ^ ((bits >> 31) as u32 >> 1) as i32,
            near: self.near,
            far: self.far,
        })
    }
}

/// Reverses the path from `rim` down to its pit, so that the pit drains over the rim to `outflow`.
fn reverse_flow(receivers: &mut [u32], rim: u32, outflow: u32) {
    let mut sample = rim;
    let mut new_receiver = outflow;
    while sample != new_receiver {
        let old_receiver = std::mem::replace(&mut receivers[sample as usize], new_receiver);
        new_receiver = sample;
        sample = old_receiver;
    }
}
