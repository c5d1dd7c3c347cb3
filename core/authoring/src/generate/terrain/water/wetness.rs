//! Computes a map of ground wetness. Ground is wet beside open water, and where much water drains
//! through it slowly (Beven and Kirkby's topographic wetness index).

use worldloom_runtime::geometry::{Grid, HeightField, lerp, smoothstep};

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

/// Returns the wetness of each sample, from 0 to 255. `flows` holds the water that drains through
/// each sample, as a fraction of the rain on the whole world.
pub fn wetness(field: &HeightField, flows: &[f32], water_distances_m: &Grid<f32>) -> Grid<[u8; 1]> {
    let size = field.heights_m.size();

    let from_flow = Grid::from_fn_parallel(size.x, size.y, |x, z| {
        let flow_per_width = flows[z * size.x + x] * size.x as f32;
        let slope = field.sample_gradient(x, z).length();
        if slope == 0.0 {
            return LEVEL_WETNESS;
        }
        let index = libm::logf(flow_per_width / (slope + SLOPE_BIAS) + RATIO_BIAS);
        smoothstep(DRY_INDEX, WET_INDEX, index)
    });
    let from_flow = from_flow.blurred(size.max_element() / BLUR_DIVISOR);

    let strip_m = field.size_m.max_element() / DAMP_STRIP_DIVISOR;
    Grid::from_fn_parallel(size.x, size.y, |x, z| {
        let nearness = smoothstep(strip_m, 0.0, water_distances_m[(x, z)]);
        let wetness = lerp(from_flow[(x, z)], 1.0, SHORE_WETTING * nearness);
        [(255.0 * wetness) as u8]
    })
}
