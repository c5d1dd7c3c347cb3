//! Grows ground cover: the grass, flowers, ferns and stones that are drawn only near the eye.
//!
//! Each kind has a lattice of its own, and a cell's choices are hashed from its position, so any
//! square of land always gets the same cover.

use super::cover_surroundings::{CoverSurroundings, Reach};
use super::{Grower, Plant, VARIANTS};
use crate::catalogue::{MAX_BASE_LAYERS, Species, SpeciesKind};
use crate::geometry::{Grid, Key, OrientedRect, Ramp, lerp, noise, polyline, smoothstep};
use glam::Vec2;
use std::f32::consts::TAU;

/// The ground and the climate are sampled this far apart.
const SAMPLE_STEP_M: f32 = 2.0;
/// Drifts are about this wide.
const DRIFT_M: f32 = 11.0;
/// Cover starts and is full at these shares of its layers.
const LAYER_SHARES: [f32; 2] = [0.25, 0.8];
/// At the edge of a drift, cover has this much of its height.
const EDGE_HEIGHT: f32 = 0.55;
/// Cover keeps this far from what is built, and this far above water unless it wades.
const ROOM_M: f32 = 0.15;
const ABOVE_WATER_M: f32 = 0.25;
const WADING_DEPTH_M: f32 = 0.4;

/// Waterside cover thins out over these distances from the water.
const BANK_BY_DISTANCE_M: Ramp = Ramp::new(3.2, 1.2);
/// A lake's bank is measured by height, and a metre of that counts as this much distance.
const BANK_RUN_PER_RISE: f32 = 4.0;

impl Grower<'_> {
    /// Grows all the cover in a square of land.
    pub fn grow_cover(&self, corner_m: Vec2, side_m: f32) -> Vec<Plant> {
        let bounds_m = [corner_m - side_m, corner_m + 2.0 * side_m];
        let surroundings = CoverSurroundings::within(self.world, bounds_m);
        self.grow_cover_among(&surroundings, corner_m, side_m)
    }

    /// Does the same, given the surroundings of the square and of the eight round it.
    pub fn grow_cover_among(
        &self,
        surroundings: &CoverSurroundings,
        corner_m: Vec2,
        side_m: f32,
    ) -> Vec<Plant> {
        let samples = (side_m / SAMPLE_STEP_M).ceil() as usize + 1;
        let place = |x: usize, z: usize| {
            corner_m + Vec2::new(x as f32, z as f32) / (samples - 1) as f32 * side_m
        };
        let shares = Grid::from_fn(samples, samples, |x, z| {
            self.painter.surface_at(place(x, z)).shares
        });
        let climate = Grid::from_fn(samples, samples, |x, z| self.conditions_at(place(x, z)));

        let reaches = surroundings.reaches_near(corner_m + side_m / 2.0, side_m);
        let banks = Grid::from_fn(samples, samples, |x, z| {
            BANK_BY_DISTANCE_M.at(self.to_fresh_water_m(place(x, z), &reaches))
        });
        let fields = surroundings.fields_in([corner_m, corner_m + side_m]);
        let biomes = Grid::from_fn(samples, samples, |x, z| self.painter.biomes_at(place(x, z)));

        let mut plants = Vec::new();
        for (index, species) in self.catalogue.species.iter().enumerate() {
            if species.kind != SpeciesKind::Cover || species.per_m2 == 0.0 {
                continue;
            }
            let fits = Grid::from_fn(samples, samples, |x, z| {
                self.share_at_home(index, &biomes[(x, z)])
                    * species.habitat.fit(&climate[(x, z)])
                    * self.layer_fit(species, &shares[(x, z)])
                    * if species.is_waterside {
                        banks[(x, z)]
                    } else {
                        1.0
                    }
            });
            let sown = Vec::from_iter(
                fields
                    .iter()
                    .filter(|field| species.sown_as.contains(&field.crop)),
            );
            let is_wild = species.sown_as.is_empty();
            if fits.cells().iter().all(|&fit| fit == 0.0) || !is_wild && sown.is_empty() {
                continue;
            }

            let key = self.key.label(&species.name);
            let cell_m = species.per_m2.sqrt().recip();
            let first = (corner_m / cell_m).floor().as_ivec2();
            let last = ((corner_m + side_m) / cell_m).floor().as_ivec2();
            for z in first.y..=last.y {
                for x in first.x..=last.x {
                    let cell_key = key.cell(x, z);
                    let at_m = (Vec2::new(x as f32, z as f32) + cell_key.unit_pair()) * cell_m;
                    let fraction = (at_m - corner_m) / side_m;
                    let is_in_square =
                        fraction.min_element() >= 0.0 && fraction.max_element() < 1.0;
                    if is_in_square
                        && (is_wild
                            || sown
                                .iter()
                                .any(|field| polyline::encloses(&field.outline, at_m)))
                    {
                        // A drift only lessens the chance, and its noise is costly.
                        let fit = fits.bilinear(fraction, |fit| fit);
                        if survival_roll(cell_key) < fit {
                            let vigour = fit * drift(species, key, at_m);
                            plants.extend(self.cover_plant(index, cell_key, at_m, vigour));
                        }
                    }
                }
            }
        }
        plants
    }

    fn to_fresh_water_m(&self, at_m: Vec2, reaches: &[&Reach]) -> f32 {
        let level_m = self.world.water_level_m(at_m);
        let to_lake_m = if level_m > self.world.sea_level_m() {
            (self.world.parts.ground.height_at(at_m) - level_m) * BANK_RUN_PER_RISE
        } else {
            f32::MAX
        };
        let to_rivers_m = reaches.iter().map(|reach| reach.to_bank_m(at_m));
        to_rivers_m.fold(to_lake_m, f32::min)
    }

    fn layer_fit(&self, species: &Species, shares: &[f32; MAX_BASE_LAYERS]) -> f32 {
        if species.grows_on.is_empty() {
            return 1.0;
        }
        let layers = species
            .grows_on
            .iter()
            .map(|&layer| &self.catalogue.layers[layer]);
        let share = layers.map(|layer| shares[layer.base_index]).sum();
        smoothstep(LAYER_SHARES[0], LAYER_SHARES[1], share)
    }

    /// Returns a plant with the chance `vigour`, if it has room.
    fn cover_plant(&self, index: usize, key: Key, at_m: Vec2, vigour: f32) -> Option<Plant> {
        let ground = &self.world.parts.ground;
        if survival_roll(key) >= vigour
            || !ground.contains(at_m)
            || !self.world.plants.may_grow_at(at_m)
        {
            return None;
        }
        let species = &self.catalogue.species[index];
        let position = ground.point_at(at_m);
        let lowest_m = if species.wades {
            -WADING_DEPTH_M
        } else {
            ABOVE_WATER_M
        };
        if position.y < self.world.water_level_m(at_m) + lowest_m
            || species.sown_as.is_empty()
                && self.is_taken(&OrientedRect::square(at_m, 2.0 * ROOM_M))
        {
            return None;
        }

        let [least_m, greatest_m] = species.heights_m;
        Some(Plant {
            species: index,
            is_snowy: false,
            position,
            heading: TAU * key.with(2).unit(),
            seed: key.with(3).below(VARIANTS) as u16,
            height_m: lerp(least_m, greatest_m, key.with(4).unit().powi(2))
                * lerp(EDGE_HEIGHT, 1.0, vigour),
        })
    }
}

fn survival_roll(key: Key) -> f32 {
    key.with(1).unit()
}

/// Returns 1 inside one of a species' drifts, and 0 between them.
fn drift(species: &Species, key: Key, at_m: Vec2) -> f32 {
    const EDGE: f32 = 0.12;
    let start = species.patchiness - 0.55;
    smoothstep(
        start - EDGE,
        start + EDGE,
        noise::fractal(key, at_m / DRIFT_M, 2),
    )
}
