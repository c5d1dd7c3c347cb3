//! Generates the density maps of wood, iron and stone from noise and the terrain. Woods stay below
//! the tree line, stone shows on steep and high ground, and iron lies in a few upland pockets.
//!
//! A constant named `X_BY_Y` is a smoothstep that gives a factor of X from the value of Y.

use super::{Land, ResourceMap};
use crate::generate::ramp::Ramp;
use crate::project::MAP_RESOLUTION;
use glam::Vec2;
use worldloom_runtime::geometry::{Grid, Key, noise};

/// The radius over which the slope is measured.
const SLOPE_RADIUS_M: f32 = 20.0;
/// Noise coordinates are metres divided by the world's size, which is clamped to these limits.
const MIN_NOISE_SPAN_M: f32 = 2000.0;
const MAX_NOISE_SPAN_M: f32 = 12_000.0;

const WOOD_FREQUENCY: f32 = 7.0;
const WOOD_OCTAVES: u32 = 4;
const WOOD_BY_NOISE: Ramp = Ramp::new(-0.02, 0.3);
const WOOD_BY_ALTITUDE: Ramp = Ramp::new(0.55, 0.33);
const WOOD_BY_HEIGHT_ABOVE_SEA_M: Ramp = Ramp::new(1.0, 5.0);
/// Hillsides add up to this much to the noise, so they are more often wooded than the plains.
const HILLSIDE_BIAS: f32 = 0.3;
const HILLSIDE_BY_SLOPE: Ramp = Ramp::new(0.08, 0.3);
/// What each unit of the woodland setting adds to the noise, and the setting that adds nothing.
const WOODLAND_BIAS: f32 = 0.75;
const UNBIASED_WOODLAND: f32 = 1.08;
/// With a low woodland setting, the few woods grow beside water.
const OASIS_BY_WOODLAND: Ramp = Ramp::new(1.0, 0.0);
const OASIS_BY_WATER_DISTANCE_M: Ramp = Ramp::new(130.0, 20.0);

const IRON_FREQUENCY: f32 = 9.0;
const IRON_OCTAVES: u32 = 2;
const IRON_BY_NOISE: Ramp = Ramp::new(0.3, 0.5);
const IRON_BY_ALTITUDE: Ramp = Ramp::new(0.02, 0.2);
const MAX_IRON: f32 = 0.8;

/// Bedrock is the stone that lies in patches even on low, level ground.
const BEDROCK_FREQUENCY: f32 = 3.5;
const BEDROCK_OCTAVES: u32 = 2;
const BEDROCK_BY_NOISE: Ramp = Ramp::new(0.1, 0.36);
const MAX_BEDROCK: f32 = 0.5;
const STONE_BY_SLOPE: Ramp = Ramp::new(0.45, 0.9);
const STONE_BY_ALTITUDE: Ramp = Ramp::new(0.35, 0.7);

/// Generates the resources, before the designer's paint.
pub fn natural(land: &Land) -> ResourceMap {
    let wood_key = land.key.label("wood");
    let iron_key = land.key.label("iron");
    let stone_key = land.key.label("stone");
    let spacing_m = land.field.size_m / (MAP_RESOLUTION - 1) as f32;

    Grid::from_fn_parallel(MAP_RESOLUTION, MAP_RESOLUTION, |x, z| {
        let at_m = Vec2::new(x as f32, z as f32) * spacing_m;
        if land.is_under_water(at_m) {
            return [0; 3];
        }
        let sample = LandSample::at(land, at_m);
        let densities = [
            sample.wood(land, wood_key),
            sample.iron(iron_key),
            sample.stone(stone_key),
        ];
        densities.map(|density| (density * 255.0) as u8)
    })
}

/// The conditions at one position. Its methods return densities from 0 to 1.
struct LandSample {
    height_m: f32,
    /// The height, from 0 at the lowest land to 1 at the highest.
    altitude: f32,
    slope: f32,
    water_distance_m: f32,
    /// The position in the noise's coordinates.
    noise_at: Vec2,
}

impl LandSample {
    fn at(land: &Land, at_m: Vec2) -> Self {
        let height_m = land.field.height_at(at_m);
        let world_m = land.field.size_m.max_element();
        Self {
            height_m,
            altitude: land.altitude(height_m),
            slope: land.field.gradient(at_m, SLOPE_RADIUS_M).length(),
            water_distance_m: land.waters.distance_m(at_m),
            noise_at: at_m / world_m.clamp(MIN_NOISE_SPAN_M, MAX_NOISE_SPAN_M),
        }
    }

    fn wood(&self, land: &Land, key: Key) -> f32 {
        let oasis = OASIS_BY_WOODLAND.at(land.woodland)
            * OASIS_BY_WATER_DISTANCE_M.at(self.water_distance_m);
        let bias = HILLSIDE_BIAS * HILLSIDE_BY_SLOPE.at(self.slope)
            + WOODLAND_BIAS * (land.woodland - UNBIASED_WOODLAND)
            + oasis;
        let noise = noise::fractal(key, self.noise_at * WOOD_FREQUENCY, WOOD_OCTAVES);

        WOOD_BY_NOISE.at(noise + bias)
            * WOOD_BY_ALTITUDE.at(self.altitude)
            * WOOD_BY_HEIGHT_ABOVE_SEA_M.at(self.height_m - land.sea_level_m)
    }

    fn iron(&self, key: Key) -> f32 {
        let noise = noise::fractal(key, self.noise_at * IRON_FREQUENCY, IRON_OCTAVES);
        IRON_BY_NOISE.at(noise) * IRON_BY_ALTITUDE.at(self.altitude) * MAX_IRON
    }

    fn stone(&self, key: Key) -> f32 {
        let noise = noise::fractal(key, self.noise_at * BEDROCK_FREQUENCY, BEDROCK_OCTAVES);
        let bedrock = MAX_BEDROCK * BEDROCK_BY_NOISE.at(noise);
        bedrock
            .max(STONE_BY_SLOPE.at(self.slope))
            .max(STONE_BY_ALTITUDE.at(self.altitude))
    }
}
