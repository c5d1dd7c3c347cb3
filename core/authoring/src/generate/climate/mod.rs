//! Maps the temperature and the rain, and chooses the biomes by them. Where the designer painted a
//! biome, it replaces the others and brings its own climate.

mod biomes;
mod rain;

use super::land::Land;
use crate::project::{Climate, PaintLayers};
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
        // A hill changes the rain far downwind of it, so all of that is mapped again.
        let coarse_rain_mm = rain::rain_mm(land, heights, climate);
        let rain = Grid::from_fn_parallel(samples.width(), samples.depth(), |x, z| {
            PlaneScale::RAIN_MM.encode(coarse_rain_mm.bicubic(samples.fraction_of(x, z)))
        });

        let mut maps = Self {
            temperature: temperature.into(),
            rain: rain.into(),
            biomes: Vec::new(),
        };
        maps.biomes = biomes::weights(land, &maps, biomes, earlier, changes);
        maps
    }

    /// Returns these maps with the designer's biomes painted over them.
    pub fn painted(&self, biomes: &[Biome], paint: &PaintLayers) -> Self {
        let samples = &self.temperature;
        let grid = |value: &(dyn Fn(usize, usize) -> u8 + Sync)| -> Plane {
            Grid::from_fn_parallel(samples.width(), samples.depth(), value).into()
        };

        // The paint of each biome, on the climate's grid.
        let mut strokes = Vec::new();
        for (index, biome) in biomes.iter().enumerate() {
            if let Some(layer) = paint.get(&biome.name) {
                strokes.push((
                    index,
                    grid(&|x, z| layer.nearest(samples.fraction_of(x, z))),
                ));
            }
        }
        if strokes.is_empty() {
            return self.clone();
        }
        let weights_at = |x, z| {
            strokes
                .iter()
                .map(move |(index, stroke)| (*index, f32::from(stroke[(x, z)]) / 255.0))
        };

        let pulled = |plane: &Plane, scale: PlaneScale, into_range: fn(&Biome, f32) -> f32| {
            grid(&|x, z| {
                let natural = scale.at(plane, samples.fraction_of(x, z));
                let pulls = weights_at(x, z).map(|(index, weight)| {
                    weight * (into_range(&biomes[index], natural) - natural)
                });
                scale.encode(natural + pulls.sum::<f32>())
            })
        };
        let covered = |(biome, natural): (usize, &Plane)| {
            grid(&|x, z| {
                let total: f32 = weights_at(x, z).map(|(_, weight)| weight).sum();
                let own = weights_at(x, z)
                    .find(|(index, _)| *index == biome)
                    .map_or(0.0, |(_, weight)| weight);
                let kept =
                    f32::from(natural.nearest(samples.fraction_of(x, z))) * (1.0 - total).max(0.0);
                (kept + 255.0 * own + 0.5) as u8
            })
        };

        Self {
            temperature: pulled(
                &self.temperature,
                PlaneScale::TEMPERATURE_C,
                |biome, celsius| biome.painted_warmth_c.clamp(celsius),
            ),
            rain: pulled(&self.rain, PlaneScale::RAIN_MM, |biome, rain_mm| {
                biome.painted_rain_mm.clamp(rain_mm)
            }),
            biomes: self.biomes.iter().enumerate().map(covered).collect(),
        }
    }
}
