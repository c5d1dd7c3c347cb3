//! Runs and caches the steps between the bare land and the communities: the climate, the biomes and
//! the resources.

use super::cache::{ByAddress, Cached};
use super::climate::ClimateMaps;
use super::land::{Land, Occurrence};
use super::resources::{self, PaintedResource, Resources};
use crate::project::{BaseLand, Climate, PaintLayers, Project};
use glam::Vec2;
use std::sync::Arc;
use worldloom_runtime::catalogue::{Biome, Catalogue};
use worldloom_runtime::geometry::{Changes, ValueRange};
use worldloom_runtime::world::{BandScale, BiomeMix, Plane};

#[derive(Default)]
pub struct EnvironmentSteps {
    base_range_m: Cached<ByAddress<BaseLand>, ValueRange>,
    natural_climate: Cached<NaturalClimateInputs, ClimateMaps>,
    climate: Cached<(PaintInputs<ClimateMaps>, Vec<Biome>), ClimateMaps>,
    natural_resources: Cached<NaturalResourceInputs, Vec<Plane>>,
    resources: Cached<PaintInputs<Vec<Plane>>, Resources>,
    painted_resources: Vec<PaintedResource>,
}

/// Each of the two, without the designer's paint and with it.
pub struct Environment {
    pub natural_climate: ByAddress<ClimateMaps>,
    pub climate: ByAddress<ClimateMaps>,
    pub natural_resources: ByAddress<Vec<Plane>>,
    pub resources: ByAddress<Resources>,
}

#[derive(PartialEq)]
struct NaturalClimateInputs {
    land: ByAddress<Land>,
    settings: ClimateSettings,
}

#[derive(PartialEq)]
struct ClimateSettings {
    heights: BandScale,
    climate: Climate,
    biomes: Vec<Biome>,
}

#[derive(PartialEq)]
struct NaturalResourceInputs {
    land: ByAddress<Land>,
    climate: ByAddress<ClimateMaps>,
    biomes: Vec<Biome>,
}

struct PaintInputs<T> {
    natural: ByAddress<T>,
    paint: PaintLayers,
}

impl<T> PartialEq for PaintInputs<T> {
    fn eq(&self, other: &Self) -> bool {
        self.natural == other.natural && self.paint == other.paint
    }
}

impl EnvironmentSteps {
    /// `base` is the land before anything was drawn or sculpted on it.
    pub fn run(
        &mut self,
        project: &Project,
        catalogue: &Catalogue,
        base: &Arc<BaseLand>,
        land: &ByAddress<Land>,
    ) -> Environment {
        let biomes = &catalogue.biomes;
        let range_m = self
            .base_range_m
            .get(ByAddress(base.clone()), |base| base.heights_m.range());
        let settings = ClimateSettings {
            heights: BandScale::new(*range_m, land.sea_level_m),
            climate: project.climate,
            biomes: biomes.clone(),
        };
        let natural_climate = self.natural_climate(land, settings);

        let inputs = PaintInputs {
            natural: natural_climate.clone(),
            paint: project.biome_paint.clone(),
        };
        let climate = self.painted_climate(inputs, biomes, land.field.size_m);

        let natural_resources = self.natural_resources(catalogue, land, &climate);
        let inputs = PaintInputs {
            natural: natural_resources.clone(),
            paint: project.resources.clone(),
        };
        let resources = self.resources.get(inputs, |inputs| {
            let names = Vec::from_iter(
                catalogue
                    .resources
                    .iter()
                    .map(|resource| resource.name.clone()),
            );
            Resources::painted(
                &names,
                &inputs.natural,
                &inputs.paint,
                &mut self.painted_resources,
            )
        });

        Environment {
            natural_climate,
            climate,
            natural_resources,
            resources,
        }
    }

    fn natural_climate(
        &mut self,
        land: &ByAddress<Land>,
        settings: ClimateSettings,
    ) -> ByAddress<ClimateMaps> {
        let inputs = NaturalClimateInputs {
            land: land.clone(),
            settings,
        };
        self.natural_climate.update(inputs, |inputs, earlier| {
            let settings = &inputs.settings;
            let earlier = earlier.filter(|earlier| earlier.inputs.settings == *settings);
            let changes = match earlier {
                Some(earlier) => land.changes_since(&earlier.inputs.land),
                None => Changes::everywhere(land.field.size_m),
            };
            let known = earlier.map(|earlier| &*earlier.result);
            ClimateMaps::natural(
                land,
                settings.heights,
                &settings.climate,
                &settings.biomes,
                known,
                &changes,
            )
        })
    }

    fn painted_climate(
        &mut self,
        inputs: PaintInputs<ClimateMaps>,
        biomes: &[Biome],
        size_m: Vec2,
    ) -> ByAddress<ClimateMaps> {
        self.climate
            .update((inputs, biomes.to_vec()), |(inputs, _), earlier| {
                let is_painted = |paint: &PaintLayers| {
                    (biomes.iter()).any(|biome| paint.get(&biome.name).is_some())
                };
                if !is_painted(&inputs.paint) {
                    return ClimateMaps::clone(&inputs.natural);
                }
                let mut changes = Changes::everywhere(size_m);
                if let Some((old, old_biomes)) = earlier.map(|earlier| &earlier.inputs)
                    && old_biomes == biomes
                    && is_painted(&old.paint)
                {
                    changes = inputs.natural.changes_since(&old.natural, size_m);
                    for Biome { name, .. } in biomes {
                        let paint = inputs.paint.get_or_blank(name);
                        changes.add(&paint.changes_since(&old.paint.get_or_blank(name), size_m));
                    }
                }
                let known = earlier.map(|earlier| &*earlier.result);
                inputs
                    .natural
                    .painted(biomes, &inputs.paint, known, &changes)
            })
    }

    fn natural_resources(
        &mut self,
        catalogue: &Catalogue,
        land: &ByAddress<Land>,
        climate: &ByAddress<ClimateMaps>,
    ) -> ByAddress<Vec<Plane>> {
        // The land changes with the resources' names and deposits.
        let inputs = NaturalResourceInputs {
            land: land.clone(),
            climate: climate.clone(),
            biomes: catalogue.biomes.clone(),
        };
        self.natural_resources.update(inputs, |inputs, earlier| {
            let mut changes = Changes::everywhere(land.field.size_m);
            let mut known = &[][..];
            if let Some(earlier) = earlier.filter(|earlier| earlier.inputs.biomes == inputs.biomes)
            {
                changes = land.changes_since(&earlier.inputs.land);
                changes.add_all_differences(&earlier.inputs.climate.biomes, &climate.biomes);
                known = &earlier.result;
            }
            let occurrences = Occurrence::all(catalogue);
            resources::natural(land, &occurrences, &inputs.biomes, climate, known, &changes)
        })
    }
}

impl Environment {
    /// Returns how readily towns grow at a position from 0 to 1 across the world. 1 is usual.
    pub fn settlement_at(&self, catalogue: &Catalogue, fraction: Vec2) -> f32 {
        BiomeMix::at(&self.climate.biomes, fraction)
            .mean(|biome| catalogue.biomes[biome].settlement)
    }
}
