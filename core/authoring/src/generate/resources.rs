//! Makes the world's resources from the land's: the biomes thicken or thin the woods, and then the
//! designer's paint is applied.

use super::cache::{ByAddress, Cached};
use super::climate::ClimateMaps;
use super::land::{Land, Occurrence};
use crate::project::{Layer, MAP_RESOLUTION, PaintLayers, richness};
use glam::{USizeVec2, Vec2};
use worldloom_runtime::catalogue::Biome;
use worldloom_runtime::geometry::{Changes, Grid};
use worldloom_runtime::world::{BiomeMix, Plane};

/// Returns the density of each resource, before the designer's paint. Away from the `changes` of the
/// land and the biomes' weights, it keeps the `earlier` densities.
pub fn natural(
    land: &Land,
    occurrences: &[Occurrence],
    biomes: &[Biome],
    climate: &ClimateMaps,
    earlier: &[Plane],
    changes: &Changes,
) -> Vec<Plane> {
    let woodland_at =
        |fraction| BiomeMix::at(&climate.biomes, fraction).mean(|biome| biomes[biome].woodland);
    let do_biomes_matter = biomes.iter().any(|biome| biome.woodland != 1.0);

    let mut densities = land.resources.clone();
    for (index, occurrence) in occurrences.iter().enumerate() {
        if occurrence.is_woods && do_biomes_matter {
            densities[index] = occurrence.density(land, earlier.get(index), changes, woodland_at);
        }
    }
    densities
}

/// The density of each resource, with the designer's paint.
pub struct Resources {
    /// At [`MAP_RESOLUTION`] at most. Towns and territory go by these, so that the paint's own
    /// resolution changes nothing far from a stroke.
    pub coarse: Vec<Plane>,
    /// As fine as the paint, for the built world.
    pub fine: Vec<Plane>,
}

impl Resources {
    /// `names` and `natural` are in the catalogue's order.
    pub fn painted(
        names: &[String],
        natural: &[Plane],
        paint: &PaintLayers,
        caches: &mut Vec<PaintedResource>,
    ) -> Self {
        let coarse_size = USizeVec2::splat(MAP_RESOLUTION);
        let mut resources = Self {
            coarse: natural.to_vec(),
            fine: natural.to_vec(),
        };

        caches.resize_with(names.len(), Default::default);
        for (index, (name, cache)) in names.iter().zip(caches).enumerate() {
            let natural = &natural[index];
            if let Some(layer) = paint.get(name) {
                resources.coarse[index] = cache.coarse.get(natural, layer, coarse_size);
                let fine_size = layer.size().max(natural.size());
                resources.fine[index] = if fine_size == coarse_size {
                    resources.coarse[index].clone()
                } else {
                    cache.fine.get(natural, layer, fine_size)
                };
            } else if natural.width() > MAP_RESOLUTION {
                let blank = paint.get_or_blank(name);
                resources.coarse[index] = cache.coarse.get(natural, &blank, coarse_size);
            }
        }
        resources
    }

    /// Returns the density of the richest resource at the sample nearest to a position.
    pub fn wealth(&self, fraction: Vec2) -> u8 {
        let densities = self.coarse.iter().map(|plane| plane.nearest(fraction));
        densities.max().unwrap_or(0)
    }
}

#[derive(Default)]
pub struct PaintedResource {
    coarse: PaintedDensity,
    fine: PaintedDensity,
}

/// Applies paint to a density, and then again only where either of them changes.
#[derive(Default)]
pub struct PaintedDensity(Cached<DensityInputs, Grid<u8>>);

#[derive(PartialEq)]
struct DensityInputs {
    natural: ByAddress<Grid<u8>>,
    paint: Layer<u8>,
    size: USizeVec2,
}

impl PaintedDensity {
    /// Changes are found in a world of this size, whatever the real one's.
    const NOMINAL_SIZE_M: Vec2 = Vec2::splat(4096.0);

    pub fn get(&mut self, natural: &Plane, paint: &Layer<u8>, size: USizeVec2) -> Plane {
        let inputs = DensityInputs {
            natural: ByAddress(natural.clone()),
            paint: paint.clone(),
            size,
        };
        let painted = self.0.update(inputs, |_, earlier| {
            let mut changes = Changes::everywhere(Self::NOMINAL_SIZE_M);
            if let Some(earlier) = earlier {
                changes = paint.changes_since(&earlier.inputs.paint, Self::NOMINAL_SIZE_M);
                changes.add_differences(&earlier.inputs.natural, natural);
            }
            let steps = (size - 1).as_vec2();
            changes.refreshed(earlier.map(|earlier| &*earlier.result), size, |x, z| {
                let fraction = Vec2::new(x as f32, z as f32) / steps;
                richness(natural_at(natural, fraction), paint.nearest(fraction))
            })
        });
        painted.0
    }
}

/// Interpolates a natural density. At the map's own samples it is exact.
#[inline]
pub fn natural_at(natural: &Grid<u8>, fraction: Vec2) -> u8 {
    (natural.bilinear(fraction, f32::from) + 0.5) as u8
}
