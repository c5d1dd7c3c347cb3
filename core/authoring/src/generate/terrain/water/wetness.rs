//! Computes a map of ground wetness. Ground is wet beside open water, and where much water drains
//! through it slowly (Beven and Kirkby's topographic wetness index).

use glam::Vec2;
use worldloom_runtime::geometry::{Changes, Grid, HeightField, lerp, smoothstep, whole_part};

/// The wetness index of the driest and of the wettest ground.
const DRY_INDEX: f32 = -7.0;
const WET_INDEX: f32 = 2.5;
/// These keep the index finite where there is little slope, and where there is no flow.
const SLOPE_BIAS: f32 = 0.1;
const RATIO_BIAS: f32 = 1e-9;
/// The wetness of perfectly level ground, through which nothing flows.
const LEVEL_WETNESS: f32 = 0.4;
/// The blur's radius is the grid's longer side divided by this.
const BLUR_DIVISOR: usize = 400;
/// The width of the damp strip beside open water is the world's longer side divided by this.
const DAMP_STRIP_DIVISOR: f32 = 70.0;
/// How far ground at the water's edge is moved towards fully wet.
const SHORE_WETTING: f32 = 0.8;

/// How wet the ground is from the water that drains through it.
pub struct Seepage {
    /// That water, as a fraction of the rain on the whole world.
    flows: Grid<f32>,
    /// From 0 to 1.
    sharp: Grid<f32>,
    blurred: Grid<f32>,
}

impl Seepage {
    /// `changes` are those of the slopes since `earlier`.
    pub fn new(
        field: &HeightField,
        flows: Grid<f32>,
        earlier: Option<&Self>,
        mut changes: Changes,
    ) -> Self {
        let size = flows.size();
        if let Some(earlier) = earlier {
            changes.add_differences(&earlier.flows, &flows);
        }
        let sharp = changes.refreshed(earlier.map(|earlier| &earlier.sharp), size, |x, z| {
            let flow_per_width = flows[(x, z)] * size.x as f32;
            let slope = field.sample_gradient(x, z).length();
            if slope == 0.0 {
                return LEVEL_WETNESS;
            }
            let index = libm::logf(flow_per_width / (slope + SLOPE_BIAS) + RATIO_BIAS);
            smoothstep(DRY_INDEX, WET_INDEX, index)
        });
        let radius = size.max_element() / BLUR_DIVISOR;
        let known = earlier.map(|earlier| (&earlier.sharp, &earlier.blurred));
        Self {
            flows,
            blurred: sharp.blurred_since(radius, known),
            sharp,
        }
    }

    /// Returns the wetness of each sample, from 0 to 255.
    pub fn wetness(&self, water_distances_m: &Grid<f32>, size_m: Vec2) -> Grid<[u8; 1]> {
        let size = self.blurred.size();
        let strip_m = size_m.max_element() / DAMP_STRIP_DIVISOR;
        let mut wetness = Grid::filled(size.x, size.y, [0]);
        let sources = self.blurred.cells().iter().zip(water_distances_m.cells());
        for (cell, (&from_flow, &distance_m)) in wetness.cells_mut().iter_mut().zip(sources) {
            let nearness = smoothstep(strip_m, 0.0, distance_m);
            let wetness = lerp(from_flow, 1.0, SHORE_WETTING * nearness);
            *cell = [whole_part(255.0 * wetness, 255.0) as u8];
        }
        wetness
    }
}
