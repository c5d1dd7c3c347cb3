//! Finds the lakes on a terrain. A hollow that is wide and deep enough fills up to where it
//! overflows.

use super::drainage::{Drainage, neighbour_offsets};
use glam::{IVec2, Vec2};
use worldloom_runtime::geometry::{Grid, HeightField, polyline};
use worldloom_runtime::world::layout::Lake;

/// How far a lake's surface lies below its spill point, since the outflow has cut a channel there.
const DRAWDOWN_M: f32 = 0.4;
/// The minimum area and depth are given for this value of the project's lakes setting. A lower
/// value requires larger and deeper lakes.
const DEFAULT_PERCENT: f32 = 50.0;
/// The smallest lake, as a fraction of the world's area.
const MIN_AREA_FRACTION: f32 = 2e-4;
/// A shallower lake would break up into puddles.
const MIN_MEAN_DEPTH_M: f32 = 1.2;
/// The smallest lake at any setting.
const MIN_SAMPLES: f32 = 4.0;

/// The lakes of a world, and the samples that they cover.
pub struct LakeMap {
    pub lakes: Vec<Lake>,
    /// For each sample, the index of its lake plus 1, or 0 for none.
    ids: Grid<u32>,
}

impl LakeMap {
    /// Maps lakes whose outlines and levels are given. One that the land divides becomes several.
    pub fn of_fixed(field: &HeightField, lakes: &[Lake]) -> Self {
        let heights_m = &field.heights_m;
        let mut map = Self {
            lakes: Vec::new(),
            ids: heights_m.map(|_| 0),
        };

        for lake in lakes {
            let outline_m = Vec::from_iter(lake.outline.iter().copied().map(Vec2::from));
            let mut is_water = vec![false; heights_m.cells().len()];
            // The edge stays dry, since a shore is traced along dry samples.
            for z in 1..heights_m.depth() - 1 {
                let row_m = z as f32 * field.cell_m().y;
                let crossings_m = Vec::from_iter(polyline::row_crossings(&outline_m, row_m));
                for x in (1..heights_m.width() - 1).filter(|_| !crossings_m.is_empty()) {
                    let east = crossings_m
                        .iter()
                        .filter(|&&at_m| at_m > x as f32 * field.cell_m().x);
                    is_water[z * heights_m.width() + x] = east.count() % 2 == 1
                        && heights_m[(x, z)] < lake.level_m
                        && map.ids[(x, z)] == 0;
                }
            }
            for first in 0..is_water.len() {
                if is_water[first] {
                    let samples = take_connected(&mut is_water, first, heights_m.width());
                    map.add(field, &samples, lake.level_m, lake.name.clone());
                }
            }
        }
        map
    }

    /// Adds the natural lakes to `fixed`: the higher `percent` is, the more of them. None
    /// covers a sample that is marked in `must_stay_dry`.
    pub fn find(
        field: &HeightField,
        drainage: &Drainage,
        percent: f32,
        must_stay_dry: &[bool],
        fixed: Self,
    ) -> Self {
        let hollows = Hollows {
            heights_m: field.heights_m.cells(),
            drainage,
            must_stay_dry,
            neighbour_offsets: neighbour_offsets(field.heights_m.width()),
        };
        let sample_count = hollows.heights_m.len();

        let rarity = (DEFAULT_PERCENT / percent).powi(2);
        let min_samples = (sample_count as f32 * MIN_AREA_FRACTION * rarity).max(MIN_SAMPLES);
        let min_depth_m = MIN_MEAN_DEPTH_M * rarity.sqrt();

        let mut map = fixed;
        let mut is_seen = Vec::from_iter(map.ids.cells().iter().map(|&id| id > 0));
        for first in 0..sample_count {
            if is_seen[first] || hollows.depth_m(first) <= 0.0 {
                continue;
            }

            let samples = hollows.flood_fill(first, &mut is_seen);
            let spill_m = drainage.spill_m(first);
            if samples.len() as f32 >= min_samples
                && hollows.mean_depth_m(&samples) >= min_depth_m
                && !hollows.would_flood_dry_ground(&samples, spill_m)
            {
                map.add(field, &samples, spill_m - DRAWDOWN_M, None);
            }
        }
        map
    }

    /// Returns the lake that covers a sample.
    pub fn at(&self, sample: usize) -> Option<&Lake> {
        let index = self.ids.cells()[sample].checked_sub(1)?;
        self.lakes.get(index as usize)
    }

    /// Adds a lake. The first of its `samples` must be the first in the grid's order.
    fn add(&mut self, field: &HeightField, samples: &[usize], level_m: f32, name: Option<String>) {
        let id = self.lakes.len() as u32 + 1;
        for &sample in samples {
            self.ids.cells_mut()[sample] = id;
        }

        let width = self.ids.width();
        let first = IVec2::new((samples[0] % width) as i32, (samples[0] / width) as i32);
        let outline = trace_shore(&self.ids, first)
            .iter()
            .map(|corner| (corner.as_vec2() * field.cell_m()).into())
            .collect();
        self.lakes.push(Lake {
            name,
            level_m,
            outline,
        });
    }
}

/// The ground with every hollow full of water.
struct Hollows<'a> {
    heights_m: &'a [f32],
    drainage: &'a Drainage,
    must_stay_dry: &'a [bool],
    neighbour_offsets: [isize; 8],
}

impl Hollows<'_> {
    /// Returns the depth of water at a sample, which is 0 or less where there is none.
    fn depth_m(&self, sample: usize) -> f32 {
        if self.must_stay_dry[sample] {
            0.0
        } else {
            self.drainage.spill_m(sample) - DRAWDOWN_M - self.heights_m[sample]
        }
    }

    fn mean_depth_m(&self, samples: &[usize]) -> f32 {
        let total_m: f32 = samples.iter().map(|&sample| self.depth_m(sample)).sum();
        total_m / samples.len() as f32
    }

    /// Returns all eight neighbours. No hollow touches the map's edge, so they always exist.
    fn neighbours(&self, sample: usize) -> [usize; 8] {
        self.neighbour_offsets
            .map(|offset| sample.wrapping_add_signed(offset))
    }

    /// Returns the connected submerged samples, starting with `first`, and marks them as seen.
    fn flood_fill(&self, first: usize, is_seen: &mut [bool]) -> Vec<usize> {
        let mut samples = vec![first];
        is_seen[first] = true;

        let mut next = 0;
        while let Some(&sample) = samples.get(next) {
            for neighbour in self.neighbours(sample) {
                if self.depth_m(neighbour) > 0.0 && !is_seen[neighbour] {
                    is_seen[neighbour] = true;
                    samples.push(neighbour);
                }
            }
            next += 1;
        }
        samples
    }

    /// Returns whether ground that must stay dry lies beside the samples, and below `spill_m`.
    fn would_flood_dry_ground(&self, samples: &[usize], spill_m: f32) -> bool {
        samples
            .iter()
            .flat_map(|&sample| self.neighbours(sample))
            .any(|neighbour| self.must_stay_dry[neighbour] && self.heights_m[neighbour] < spill_m)
    }
}

/// Returns the marked samples that are connected to `first`, starting with it, and unmarks them.
/// None of them may lie on the grid's edge.
fn take_connected(is_marked: &mut [bool], first: usize, width: usize) -> Vec<usize> {
    let mut samples = vec![first];
    is_marked[first] = false;
    let mut next = 0;
    while let Some(&sample) = samples.get(next) {
        for offset in neighbour_offsets(width) {
            let neighbour = sample.wrapping_add_signed(offset);
            if std::mem::take(&mut is_marked[neighbour]) {
                samples.push(neighbour);
            }
        }
        next += 1;
    }
    samples
}

/// Traces a lake's outline and returns its corners. It walks around all the cells that touch the
/// lake, and so along the dry samples of the shore. `first` is the lake's first sample in row
/// order.
fn trace_shore(ids: &Grid<u32>, first: IVec2) -> Vec<IVec2> {
    let id_at = |sample: IVec2| ids.clamped(sample.x as isize, sample.y as isize);
    let cell_touches_lake = |corner: IVec2, ahead: IVec2, aside: IVec2| {
        [IVec2::ZERO, ahead, aside, ahead + aside]
            .iter()
            .any(|&step| id_at(corner + step) == id_at(first))
    };

    let start = first - 1;
    let mut corners = vec![start];
    let mut direction = IVec2::X;
    let mut at = start + direction;
    while at != start {
        // The lake is kept on the right.
        let right = direction.perp();
        let next_direction = if !cell_touches_lake(at, direction, right) {
            right
        } else if cell_touches_lake(at, direction, -right) {
            -right
        } else {
            direction
        };

        if next_direction != direction {
            corners.push(at);
        }
        direction = next_direction;
        at += direction;
    }
    corners
}
