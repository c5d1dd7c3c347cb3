//! Chooses the biomes. The first lies everywhere, and each of the others covers those before it as
//! far as its habitat fits.

use super::ClimateMaps;
use crate::generate::land::Land;
use glam::Vec2;
use rayon::prelude::*;
use worldloom_runtime::catalogue::{Biome, Conditions, Habitat};
use worldloom_runtime::geometry::{Changes, Grid, Key, noise};
use worldloom_runtime::world::{Plane, PlaneScale, uniform_plane};

/// Noise in the climate breaks up the borders, into tongues and outliers of about this size.
const NOISE_WAVELENGTH_M: f32 = 240.0;
const NOISE_OCTAVES: u32 = 3;
const WARMTH_NOISE_C: f32 = 2.2;
const RAIN_NOISE: f32 = 0.3;
const SLOPE_RADIUS_M: f32 = 16.0;

/// Returns the weight of each biome, on the grid of the climate. Where neither the land nor the
/// climate has changed, it keeps the `earlier` weights.
pub fn weights(
    land: &Land,
    climate: &ClimateMaps,
    biomes: &[Biome],
    earlier: Option<&ClimateMaps>,
    land_changes: &Changes,
) -> Vec<Plane> {
    if biomes.len() == 1 {
        return vec![uniform_plane(u8::MAX)];
    }
    let (temperature, rain) = (&climate.temperature, &climate.rain);
    let size = temperature.size();
    let mut changes = Changes::everywhere(land.field.size_m);
    if let Some(earlier) = earlier {
        changes = land_changes.grown(SLOPE_RADIUS_M);
        changes.add_differences(&earlier.temperature, temperature);
        changes.add_differences(&earlier.rain, rain);
    }

    let key = land.key.label("biomes");
    let rows = changes.rows(size);
    let weights_by_row: Vec<_> = rows
        .par_iter()
        .map(|row| {
            let fractions = row.samples().map(|(x, z)| temperature.fraction_of(x, z));
            let conditions =
                fractions.map(|fraction| conditions_at(land, temperature, rain, fraction, key));
            share_out(&Vec::from_iter(conditions), biomes)
        })
        .collect();

    let mut planes = Vec::new();
    for index in 0..biomes.len() {
        if is_only_painted(biomes, index) {
            planes.push(uniform_plane(0));
            continue;
        }
        let mut plane = match earlier {
            Some(earlier) if !changes.is_everywhere() => Grid::clone(&earlier.biomes[index]),
            _ => Grid::filled(size.x, size.y, 0),
        };
        for (row, weights) in rows.iter().zip(&weights_by_row) {
            plane.paste(*row, &weights[index]);
        }
        plane.track();
        planes.push(plane.into());
    }
    planes
}

fn is_only_painted(biomes: &[Biome], index: usize) -> bool {
    index > 0 && biomes[index].habitat == Habitat::ANYWHERE
}

/// Returns, for each biome, its weight at each of some places. From the top down, each biome takes
/// its share of what those above have left.
fn share_out(places: &[Conditions], biomes: &[Biome]) -> Vec<Vec<u8>> {
    let mut weights = vec![Vec::new(); biomes.len()];
    let mut left = vec![u8::MAX; places.len()];
    for index in (1..biomes.len()).rev() {
        if is_only_painted(biomes, index) {
            continue;
        }
        for (left, place) in left.iter_mut().zip(places) {
            let taken = (f32::from(*left) * biomes[index].habitat.fit(place) + 0.5) as u8;
            *left -= taken;
            weights[index].push(taken);
        }
    }
    weights[0] = left;
    weights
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
