//! Runs and caches the steps between the bare land and the communities: the climate, the biomes and
//! the resources.

use super::cache::{ByAddress, Cached};
use super::climate::ClimateMaps;
use super::land::{Land, Occurrence};
use super::resources::{self, Resources};
use crate::project::{BaseLand, Climate, PaintLayers, Project};
use glam::Vec2;
use worldloom_runtime::catalogue::{Biome, Catalogue};
use worldloom_runtime::world::{BandScale, BiomeMix, Plane};

#[derive(Default)]
pub struct EnvironmentSteps {
    natural_climate: Cached<NaturalClimateInputs, ClimateMaps>,
    climate: Cached<PaintInputs<ClimateMaps>, ClimateMaps>,
    natural_resources: Cached<ByAddress<ClimateMaps>, Vec<Plane>>,
    resources: Cached<PaintInputs<Vec<Plane>>, Resources>,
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
    climate: Climate,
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
        base: &BaseLand,
        land: &ByAddress<Land>,
    ) -> Environment {
        let biomes = &catalogue.biomes;
        let inputs = NaturalClimateInputs {
            land: land.clone(),
            climate: project.climate,
            biomes: biomes.clone(),
        };
        let natural_climate = self.natural_climate.get(inputs, |inputs| {
            let heights = BandScale::new(base.heights_m.range(), land.sea_level_m);
            ClimateMaps::natural(land, heights, &inputs.climate, biomes)
        });

        let inputs = PaintInputs {
            natural: natural_climate.clone(),
            paint: project.biome_paint.clone(),
        };
        let climate = self.climate.get(inputs, |inputs| {
            inputs.natural.painted(biomes, &inputs.paint)
        });

        // The land changes with the resources' names and deposits, and the climate with the land.
        let natural_resources = self.natural_resources.get(climate.clone(), |climate| {
            resources::natural(land, &Occurrence::all(catalogue), biomes, climate)
        });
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
            Resources::painted(&names, &inputs.natural, &inputs.paint)
        });

        Environment {
            natural_climate,
            climate,
            natural_resources,
            resources,
        }
    }
}

impl Environment {
    /// Returns how readily towns grow at a position from 0 to 1 across the world. 1 is usual.
    pub fn settlement_at(&self, catalogue: &Catalogue, fraction: Vec2) -> f32 {
        BiomeMix::at(&self.climate.biomes, fraction)
            .mean(|biome| catalogue.biomes[biome].settlement)
    }
}
