//! Turns a downhill path across the terrain grid into a river: a smooth, meandering line with a
//! width, and a water surface that never rises downstream.

use super::lakes::LakeMap;
use glam::Vec2;
use worldloom_runtime::geometry::{HeightField, Key, noise, polyline, smoothstep};
use worldloom_runtime::world::layout::{River, RiverHead, RiverMouth, flat};

/// The fraction of the world that drains into a river's source, at the default setting. A river
/// with that flow has the base width.
pub const DEFAULT_CATCHMENT: f32 = 0.005;

/// The base width is the world's side divided by this, within the limits below. The minimum keeps
/// the bed wide enough for the grid.
const BASE_WIDTH_DIVISOR: f32 = 700.0;
const MAX_BASE_WIDTH_M: f32 = 30.0;
const MIN_BASE_WIDTH_CELLS: f32 = 0.6;
/// Width grows as this power of the flow. Flow is measured in default catchments, and clamped to
/// the minimum below.
const WIDTH_EXPONENT: f32 = 0.4;
const MIN_RELATIVE_FLOW: f32 = 0.3;
/// A river starts with the first fraction of its width, and gains the rest over `WIDENING_SAMPLES`.
const SOURCE_WIDTH_FRACTION: f32 = 0.3;
const GAINED_WIDTH_FRACTION: f32 = 0.7;
const WIDENING_SAMPLES: f32 = 14.0;

/// How far the surface lies below the ground, and how much farther for each metre of width.
const FREEBOARD_M: f32 = 0.3;
const FREEBOARD_PER_WIDTH: f32 = 0.04;

/// The passes of smoothing before and after the meanders are added.
const GRID_SMOOTHING_PASSES: usize = 5;
const MEANDER_SMOOTHING_PASSES: usize = 2;
/// The radius within which the valley floor is examined, in base widths.
const FLOOR_RADIUS_WIDTHS: f32 = 4.0;
/// The size of meanders, as multiples of the valley floor's radius.
const MEANDER_WAVELENGTH: f32 = 3.5;
const MEANDER_AMPLITUDE: f32 = 1.8;
/// A river meanders freely where its valley's sides are gentler than the first slope, and not at
/// all where they are steeper than the second.
const PLAIN_SLOPE: f32 = 0.03;
const GORGE_SLOPE: f32 = 0.2;
/// Meanders fade out over this many samples at each end.
const MEANDER_FADE_SAMPLES: f32 = 8.0;

/// Shapes rivers, and holds the data that their shapes depend on.
pub struct CourseBuilder<'a> {
    pub field: &'a HeightField,
    pub sea_level_m: f32,
    pub lakes: &'a LakeMap,
    /// The flow through each sample, as a fraction of the rain on the whole world.
    pub flows: &'a [f32],
    pub key: Key,
}

/// Where a river ends.
struct Mouth {
    kind: RiverMouth,
    at_m: Vec2,
    /// The level of the water that it runs into. The river's surface is nowhere lower.
    level_m: f32,
}

impl CourseBuilder<'_> {
    /// Returns the position of a sample, given its row-major index.
    pub fn position_m(&self, sample: usize) -> Vec2 {
        let width = self.field.heights_m.width();
        Vec2::new((sample % width) as f32, (sample / width) as f32) * self.field.cell_m()
    }

    /// Returns the side of a square of the world's area.
    pub fn world_side_m(&self) -> f32 {
        self.field.size_m.element_product().sqrt()
    }

    /// Builds the river along `reach`, a downstream path of two or more sample indices. `joined` is
    /// the larger river that runs through the last sample, if there is one.
    pub fn river(&self, reach: &[usize], head: RiverHead, joined: Option<&River>) -> River {
        let last = reach.len() - 1;
        let mouth = self.mouth(reach[last], joined);
        let widths_m = self.widths_m(reach);

        let mut line: Vec<Vec2> = reach
            .iter()
            .map(|&sample| self.position_m(sample))
            .collect();
        line[last] = mouth.at_m;
        self.meander(&mut line);

        let lake_above = self.lakes.at(reach[0]);
        let mut surface_m = lake_above.map_or(f32::MAX, |lake| lake.level_m);
        let mut points = Vec::new();
        for (index, (&at_m, &width_m)) in line.iter().zip(&widths_m).enumerate() {
            if index > 0 || lake_above.is_none() {
                let ground_m = self.field.height_at(at_m);
                surface_m = surface_m.min(ground_m - FREEBOARD_M - FREEBOARD_PER_WIDTH * width_m);
            }
            let level_m = if index == last && mouth.kind != RiverMouth::Edge {
                mouth.level_m
            } else {
                surface_m.max(mouth.level_m)
            };
            points.push([at_m.x, level_m, at_m.y]);
        }

        River {
            name: None,
            falls: Vec::new(),
            in_lakes: Vec::new(),
            points,
            widths_m,
            starts_at: head,
            ends_in: mouth.kind,
        }
    }

    fn mouth(&self, sample: usize, joined: Option<&River>) -> Mouth {
        let at_m = self.position_m(sample);
        let ground_m = self.field.heights_m.cells()[sample];
        let mouth_here = |kind, level_m| Mouth {
            kind,
            at_m,
            level_m,
        };

        if let Some(lake) = self.lakes.at(sample) {
            return mouth_here(RiverMouth::Lake, lake.level_m);
        }
        if ground_m < self.sea_level_m {
            return mouth_here(RiverMouth::Sea, self.sea_level_m);
        }
        let Some(larger) = joined else {
            return mouth_here(RiverMouth::Edge, self.sea_level_m);
        };

        // The larger river has meandered away from the sample that the two share.
        let distance_m = |point: &[f32; 3]| flat(*point).distance(at_m);
        let confluence = larger
            .points
            .iter()
            .min_by(|a, b| distance_m(a).total_cmp(&distance_m(b)));
        match confluence {
            Some(&[x, level_m, z]) => Mouth {
                kind: RiverMouth::River,
                at_m: Vec2::new(x, z),
                level_m,
            },
            None => mouth_here(RiverMouth::River, ground_m),
        }
    }

    fn base_width_m(&self) -> f32 {
        (self.world_side_m() / BASE_WIDTH_DIVISOR)
            .min(MAX_BASE_WIDTH_M)
            .max(self.field.cell_m().x * MIN_BASE_WIDTH_CELLS)
    }

    /// Returns the river's width at each sample of its reach.
    fn widths_m(&self, reach: &[usize]) -> Vec<f32> {
        let base_width_m = self.base_width_m();
        let leaves_lake = self.lakes.at(reach[0]).is_some();

        let mut widths_m = Vec::with_capacity(reach.len());
        for index in 0..reach.len() {
            let width_fraction = if leaves_lake {
                1.0
            } else {
                let widening = smoothstep(0.0, WIDENING_SAMPLES, index as f32);
                SOURCE_WIDTH_FRACTION + GAINED_WIDTH_FRACTION * widening
            };
            // The flow at the last sample includes that of whatever the river joins.
            let flow = self.flows[reach[index.min(reach.len() - 2)]];
            let relative_flow = (flow / DEFAULT_CATCHMENT).max(MIN_RELATIVE_FLOW);
            widths_m
                .push(width_fraction * base_width_m * libm::powf(relative_flow, WIDTH_EXPONENT));
        }
        widths_m
    }

    /// Smooths away the grid's corners, and lets the line swing where the land beside it is level.
    /// Its ends do not move.
    fn meander(&self, line: &mut [Vec2]) {
        polyline::relax(line, GRID_SMOOTHING_PASSES);

        let last = line.len() - 1;
        let radius_m = FLOOR_RADIUS_WIDTHS * self.base_width_m();
        for (index, at_m) in line.iter_mut().enumerate() {
            let from_end = index.min(last - index) as f32;
            let freedom = smoothstep(GORGE_SLOPE, PLAIN_SLOPE, self.side_slope(*at_m, radius_m))
                * smoothstep(0.0, MEANDER_FADE_SAMPLES, from_end);

            let noise_at = *at_m / (MEANDER_WAVELENGTH * radius_m);
            let swing = [1, 2].map(|axis| noise::gradient(self.key.with(axis), noise_at));
            let offset_m = Vec2::from(swing) * freedom * MEANDER_AMPLITUDE * radius_m;
            *at_m = (*at_m + offset_m).clamp(Vec2::ZERO, self.field.size_m);
        }

        polyline::relax(line, MEANDER_SMOOTHING_PASSES);
    }

    /// Returns the steepest uphill slope from a position to the ground `radius_m` away along an
    /// axis.
    fn side_slope(&self, at_m: Vec2, radius_m: f32) -> f32 {
        let highest_m = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .into_iter()
            .map(|direction| self.field.height_at(at_m + direction * radius_m))
            .fold(f32::MIN, f32::max);
        (highest_m - self.field.height_at(at_m)) / radius_m
    }
}
