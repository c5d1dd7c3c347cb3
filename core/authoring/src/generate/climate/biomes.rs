//! Chooses the biomes. The first lies everywhere, and each of the others covers those before it as
//! far as its habitat fits.

use crate::generate::land::Land;
use glam::Vec2;
use worldloom_runtime::catalogue::{Biome, Conditions, Habitat};
use worldloom_runtime::geometry::{Grid, Key, noise};
use worldloom_runtime::world::{Plane, PlaneScale, uniform_plane};

/// Noise in the climate breaks up the borders, into tongues and outliers of about this size.
const NOISE_WAVELENGTH_M: f32 = 240.0;
const NOISE_OCTAVES: u32 = 3;
const WARMTH_NOISE_C: f32 = 2.2;
const RAIN_NOISE: f32 = 0.3;
const SLOPE_RADIUS_M: f32 = 16.0;

/// Returns the weight of each biome, on the grid of the climate.
pub fn weights(land: &Land, temperature: &Plane, rain: &Plane, biomes: &[Biome]) -> Vec<Plane> {
    if biomes.len() == 1 {
        return vec![uniform_plane(u8::MAX)];
    }
    let key = land.key.label("biomes");
    let (width, depth) = (temperature.width(), temperature.depth());
    let conditions = Grid::from_fn_parallel(width, depth, |x, z| {
        conditions_at(land, temperature, rain, temperature.fraction_of(x, z), key)
    });

    // From the top down, each biome takes its share of what those above have left.
    let mut left = Grid::filled(width, depth, u8::MAX);
    let mut planes = Vec::new();
    for biome in biomes[1..].iter().rev() {
        if biome.habitat == Habitat::ANYWHERE {
            planes.push(uniform_plane(0));
            continue;
        }
        let taken = Grid::from_fn_parallel(width, depth, |x, z| {
            let fit = biome.habitat.fit(&conditions[(x, z)]);
            (f32::from(left[(x, z)]) * fit + 0.5) as u8
        });
        for (weight, taken) in left.cells_mut().iter_mut().zip(taken.cells()) {
            *weight -= taken;
        }
        planes.push(taken.into());
    }
    planes.push(left.into());
    planes.reverse();
    planes
}

fn conditions_at(
    land: &Land,
    temperature: &Plane,
    rain: &Plane,
    fraction: Vec2,
    key: Key,
) -> Conditions {
    let at_m = fraction * land.field.size_m;
    let (height_m, gradient) = land.field.height_and_gradient(at_m, SLOPE_RADIUS_M);
    let variation = noise::fractal(key, at_m / NOISE_WAVELENGTH_M, NOISE_OCTAVES);
    let [wetness] = land.waters.wetness.channels(fraction);

    Conditions {
        warmth_c: PlaneScale::TEMPERATURE_C.at(temperature, fraction) + WARMTH_NOISE_C * variation,
        rain_mm: PlaneScale::RAIN_MM.at(rain, fraction) * (1.0 - RAIN_NOISE * variation),
        wetness_percent: 100.0 * wetness,
        slope_degrees: libm::atanf(gradient.length()).to_degrees(),
        elevation_m: height_m - land.sea_level_m,
    }
}
