//! Maps the temperature and the rain, and chooses the biomes by them. Where the designer painted a
//! biome, it replaces the others and brings its own climate.

mod biomes;
mod rain;

use super::land::Land;
use crate::project::{Climate, Layer, PaintLayers};
use glam::Vec2;
use rain::Rain;
use std::sync::Arc;
use worldloom_runtime::catalogue::Biome;
use worldloom_runtime::geometry::{Changes, Grid, lerp};
use worldloom_runtime::world::{BandScale, Plane, PlaneScale};

/// The planes are as fine as the map of wetness.
#[derive(Clone)]
pub struct ClimateMaps {
    pub temperature: Plane,
    pub rain: Plane,
    /// The weight of each biome.
    pub biomes: Vec<Plane>,
    coarse_rain: Arc<Rain>,
}

impl ClimateMaps {
    /// Maps the climate that the land has by itself. `heights` is the scale of the unsculpted land,
    /// so that raising one peak does not warm all the rest.
    /// Away from the `changes` of the land, the `earlier` maps of the same settings are kept.
    pub fn natural(
        land: &Land,
        heights: BandScale,
        climate: &Climate,
        biomes: &[Biome],
        earlier: Option<&Self>,
        changes: &Changes,
    ) -> Self {
        let samples = &land.waters.wetness;
        let known = earlier.map(|earlier| &*earlier.temperature);
        let temperature = changes.refreshed(known, samples.size(), |x, z| {
            let fraction = samples.fraction_of(x, z);
            let altitude = heights.altitude(land.field.height_at(fraction * land.field.size_m));
            PlaneScale::TEMPERATURE_C.encode(
                lerp(climate.north_c, climate.south_c, fraction.y)
                    - climate.cooling_c * altitude.max(0.0),
            )
        });
        let known = earlier.map(|earlier| &*earlier.coarse_rain);
        let coarse_rain = Rain::map(land, heights, climate, known, changes);
        let rain_changes = coarse_rain.changes_since(known, land.field.size_m);
        let known = earlier.map(|earlier| &*earlier.rain);
        let rain = rain_changes.refreshed(known, samples.size(), |x, z| {
            PlaneScale::RAIN_MM.encode(coarse_rain.mm.bicubic(samples.fraction_of(x, z)))
        });

        let mut maps = Self {
            temperature: temperature.into(),
            rain: rain.into(),
            biomes: Vec::new(),
            coarse_rain: coarse_rain.into(),
        };
        maps.biomes = biomes::weights(land, &maps, biomes, earlier, changes);
        maps
    }

    pub fn changes_since(&self, earlier: &Self, size_m: Vec2) -> Changes {
        let mut changes = Changes::between(&earlier.temperature, &self.temperature, size_m);
        changes.add_differences(&earlier.rain, &self.rain);
        changes.add_all_differences(&earlier.biomes, &self.biomes);
        changes
    }

    /// Returns these maps with the designer's biomes painted over them. Away from the `changes` of
    /// both, it keeps the `earlier` result.
    pub fn painted(
        &self,
        biomes: &[Biome],
        paint: &PaintLayers,
        earlier: Option<&Self>,
        changes: &Changes,
    ) -> Self {
        let samples = &self.temperature;
        let size = samples.size();
        let mut strokes = Vec::new();
        for (index, biome) in biomes.iter().enumerate() {
            strokes.extend(paint.get(&biome.name).map(|layer| (index, layer)));
        }
        let weights_at = |fraction: Vec2| {
            let weight = move |layer: &Layer<u8>| f32::from(layer.nearest(fraction)) / 255.0;
            (strokes.iter()).map(move |&(index, layer)| (index, weight(layer)))
        };

        let pulled = |plane: fn(&Self) -> &Grid<u8>,
                      scale: PlaneScale,
                      into_range: fn(&Biome, f32) -> f32| {
            changes.refreshed(earlier.map(plane), size, |x, z| {
                let fraction = samples.fraction_of(x, z);
                let natural = scale.at(plane(self), fraction);
                let pulls = weights_at(fraction).map(|(index, weight)| {
                    weight * (into_range(&biomes[index], natural) - natural)
                });
                scale.encode(natural + pulls.sum::<f32>())
            })
        };
        let covered = |(biome, natural): (usize, &Plane)| -> Plane {
            let known = earlier.and_then(|earlier| earlier.biomes.get(biome));
            let weights = changes.refreshed(known.map(Arc::as_ref), size, |x, z| {
                let fraction = samples.fraction_of(x, z);
                let (mut total, mut own) = (0.0, 0.0);
                for (index, weight) in weights_at(fraction) {
                    total += weight;
                    own = if index == biome { weight } else { own };
                }
                let kept = f32::from(natural.nearest(fraction)) * (1.0_f32 - total).max(0.0);
                (kept + 255.0 * own + 0.5) as u8
            });
            weights.into()
        };

        let temperature = pulled(
            |maps| &maps.temperature,
            PlaneScale::TEMPERATURE_C,
            |biome, celsius| biome.painted_warmth_c.clamp(celsius),
        );
        let rain = pulled(
            |maps| &maps.rain,
            PlaneScale::RAIN_MM,
            |biome, rain_mm| biome.painted_rain_mm.clamp(rain_mm),
        );
        Self {
            temperature: temperature.into(),
            rain: rain.into(),
            biomes: self.biomes.iter().enumerate().map(covered).collect(),
            coarse_rain: self.coarse_rain.clone(),
        }
    }
}
