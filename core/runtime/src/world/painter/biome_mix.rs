//! The biomes at one point, each with its weight.

use crate::geometry::MapReader;
use crate::world::Plane;
use glam::Vec2;

/// Where more biomes than this meet, the faintest are left out.
const MAX_BIOMES: usize = 4;

#[derive(Clone, Copy, Default)]
struct Part {
    biome: usize,
    weight: f32,
}

/// The weights add up to 1.
#[derive(Clone, Copy)]
pub struct BiomeMix {
    /// The heaviest first. Unused ones have no weight.
    parts: [Part; MAX_BIOMES],
}

impl BiomeMix {
    /// Samples the biomes' planes at a position from 0 to 1 across the world.
    #[inline]
    pub fn at(planes: &[Plane], fraction: Vec2) -> Self {
        let mut parts = [Part::default(); MAX_BIOMES];
        let mut reader = MapReader::at(fraction);
        for (biome, plane) in planes.iter().enumerate() {
            let mut part = Part {
                biome,
                weight: reader.unit(plane),
            };
            if part.weight == 0.0 {
                continue;
            }
            for kept in &mut parts {
                if part.weight > kept.weight {
                    std::mem::swap(kept, &mut part);
                }
            }
        }

        let total: f32 = parts.iter().map(|part| part.weight).sum();
        if total == 0.0 {
            parts[0].weight = 1.0;
        } else {
            for part in &mut parts {
                part.weight /= total;
            }
        }
        Self { parts }
    }

    /// Returns the index of the biome with the most weight.
    pub fn main(&self) -> usize {
        self.parts[0].biome
    }

    /// Returns each biome's index and weight.
    #[inline]
    pub fn parts(&self) -> impl Iterator<Item = (usize, f32)> {
        let present = self.parts.iter().take_while(|part| part.weight > 0.0);
        present.map(|part| (part.biome, part.weight))
    }

    /// Returns the weighted mean of a value that each biome has.
    #[inline]
    pub fn mean(&self, value: impl Fn(usize) -> f32) -> f32 {
        self.parts()
            .map(|(biome, weight)| weight * value(biome))
            .sum()
    }
}
