//! Decides what grows in each slot. A slot's choices are hashed from its own position, so a change
//! in one place moves nothing in another.
//!
//! One roll says whether a slot holds a tree, a bush or a rock. The species is then drawn from
//! those of that kind which the biomes there list, by how well each suits the place.

use super::{Patch, Plant, SLOT_M, VARIANTS, obstacles};
use crate::catalogue::{Catalogue, Conditions, Species, SpeciesKind};
use crate::geometry::{Changes, Key, OrientedRect, Ramp, lerp, noise};
use crate::world::ground_maps::surface_changes;
use crate::world::{BiomeMix, GroundPainter, NATURAL_DENSITY, PlaneScale, World, painted_density};
use glam::{IVec2, Vec2};
use std::f32::consts::TAU;

const SLOTS_PER_HECTARE: f32 = 1e4 / (SLOT_M * SLOT_M);
/// A plant stays within this fraction of its slot, so that no two stand on top of each other.
const JITTER: f32 = 0.86;
const EDGE_MARGIN_M: f32 = 5.0;
const SLOPE_RADIUS_M: f32 = 4.0;
/// How far above the sea and above a lake a plant must stand, and above either if it wades.
const ABOVE_SEA_M: f32 = 2.2;
const ABOVE_LAKE_M: f32 = 0.6;
const WADING_ABOVE_WATER_M: f32 = 0.1;

/// The chance of a tree in open country, in the densest wood, and in a town.
const LONE_TREE_CHANCE: f32 = 0.012;
const FOREST_TREE_CHANCE: f32 = 0.78;
const TOWN_TREE_CHANCE: f32 = 0.11;
/// The chance of a tree in a clump by the water. It falls only slowly with the woodland.
const WATERSIDE_TREE_CHANCE: f32 = 0.5;
const WATERSIDE_WOODLAND_EXPONENT: f32 = 0.08;
const WATERSIDE_BY_WETNESS: Ramp = Ramp::new(0.74, 0.88);
const FOREST_BY_WOOD: Ramp = Ramp::new(0.25, 0.9);
/// Ground with more trodden earth is in a town, which has small trees and no undergrowth.
const TOWN_TRODDEN: f32 = 0.05;
const TOWN_TREE_SCALE: f32 = 0.72;
/// A wood's edge has this many more bushes for each one that the open country has.
const FOREST_EDGE_BUSHES: f32 = 3.0;
/// Bushes and rocks come in thickets of about this size, which are up to twice as dense.
const THICKET_M: f32 = 70.0;
const THICKET_BY_NOISE: Ramp = Ramp::new(-0.3, 0.3);
/// A species that marks a resource starts and is full at these densities.
const MARKERS_BY_DENSITY: Ramp = Ramp::new(0.5, 0.95);
/// Each species is commoner in some stands of about this size, and rarer in others.
const STAND_M: f32 = 110.0;
const MIN_STAND_FACTOR: f32 = 0.15;

/// The random choices that are made for a slot.
#[derive(Clone, Copy)]
enum Choice {
    Presence = 1,
    Species,
    Survival,
    Height,
    Heading,
    Variant,
    Stand,
}

/// One slot's candidate position.
struct Spot {
    key: Key,
    at_m: Vec2,
    /// The position from 0 to 1 across the world.
    fraction: Vec2,
    biomes: BiomeMix,
    is_in_town: bool,
    /// From 0 in the open to 1 in the densest wood.
    forest: f32,
    /// Below 1 where the designer cleared the plants.
    kept: f32,
}

impl Spot {
    fn random(&self, choice: Choice) -> f32 {
        self.key.with(choice as u64).unit()
    }
}

/// Returns the places where the trees, bushes and rocks of two worlds may differ.
pub fn changes(world: &World, earlier: &World) -> Changes {
    let mut changes = surface_changes(world, earlier);
    if changes.is_everywhere() || world.config.woodland != earlier.config.woodland {
        return Changes::everywhere(world.config.size_m);
    }
    let (old, new) = (&earlier.parts.maps, &world.parts.maps);
    changes.add_all_differences(&old.resources, &new.resources);
    changes.add_differences(&old.planting, &new.planting);
    changes.add_differences(&old.rain, &new.rain);
    for rect in obstacles::differences(&earlier.parts.layout, &world.parts.layout) {
        changes.add_rectangle(rect.bounds());
    }

    let species = world.config.catalogue.species.iter();
    let room_m = species.map(|species| species.room_m);
    changes.grown(room_m.fold(SLOPE_RADIUS_M, f32::max))
}

/// Grows the plants of one world.
pub struct Grower<'a> {
    pub(super) world: &'a World,
    pub(super) catalogue: &'a Catalogue,
    pub(super) painter: GroundPainter<'a>,
    pub(super) key: Key,
    /// For each species, the biomes that list it. One that none lists grows in all.
    homes: Vec<Vec<usize>>,
}

impl<'a> Grower<'a> {
    pub fn new(world: &'a World) -> Self {
        let catalogue = &*world.config.catalogue;
        let mut homes = vec![Vec::new(); catalogue.species.len()];
        for (index, biome) in catalogue.biomes.iter().enumerate() {
            for &species in &biome.species {
                homes[species].push(index);
            }
        }
        Self {
            world,
            catalogue,
            painter: GroundPainter::new(world),
            key: Key::new(world.config.seed.into()).label("plants"),
            homes,
        }
    }

    pub fn grow(&self, patch: Patch) -> Vec<Plant> {
        let mut plants = Vec::new();
        if self.catalogue.species.is_empty() {
            return plants;
        }
        let undergrowth_key = self.key.label("undergrowth");
        for z in (0..patch.side).step_by(patch.stride as usize) {
            for x in (0..patch.side).step_by(patch.stride as usize) {
                let slot = self.slot_among(patch.first + IVec2::new(x, z), patch.stride);
                plants.extend(self.spot(self.key, slot).and_then(|spot| self.tree(&spot)));
                if patch.has_undergrowth {
                    plants.extend(
                        self.spot(undergrowth_key, slot)
                            .and_then(|spot| self.undergrowth(&spot)),
                    );
                }
            }
        }
        plants
    }

    /// Picks one slot of a square, quarter by quarter, so that it is also picked in every smaller
    /// square that holds it. Coming closer then only adds plants.
    fn slot_among(&self, mut first: IVec2, mut side: i32) -> IVec2 {
        while side > 1 {
            let quarter = self.key.with(side as u64).cell(first.x, first.y).below(4) as i32;
            side /= 2;
            first += IVec2::new(quarter % 2, quarter / 2) * side;
        }
        first
    }

    /// Returns a slot's candidate position, unless that is in the sea or by the edge.
    #[inline]
    fn spot(&self, stratum_key: Key, slot: IVec2) -> Option<Spot> {
        let parts = &self.world.parts;
        let key = stratum_key.cell(slot.x, slot.y);
        let at_m = (slot.as_vec2() + 0.5 + (key.unit_pair() - 0.5) * JITTER) * SLOT_M;
        if at_m.min(parts.ground.size_m - at_m).min_element() < EDGE_MARGIN_M
            || !self.world.plants.may_grow_at(at_m)
            || parts.ground.height_at(at_m) < self.world.sea_level_m()
        {
            return None;
        }

        let fraction = at_m / parts.ground.size_m;
        let mut wood: f32 = 0.0;
        for (resource, plane) in self.catalogue.resources.iter().zip(&parts.maps.resources) {
            if resource.is_woods {
                wood = wood.max(plane.bilinear(fraction, f32::from));
            }
        }
        let planting = parts.maps.planting.bilinear(fraction, f32::from);
        let [trodden, _] = parts.cover.channels(fraction);
        Some(Spot {
            key,
            at_m,
            fraction,
            biomes: self.painter.biomes_at(at_m),
            is_in_town: trodden > TOWN_TRODDEN,
            forest: FOREST_BY_WOOD.at(painted_density(wood, planting) / 255.0),
            kept: (planting / f32::from(NATURAL_DENSITY)).min(1.0),
        })
    }

    fn tree(&self, spot: &Spot) -> Option<Plant> {
        let woodland = self.world.config.woodland
            * spot
                .biomes
                .mean(|biome| self.catalogue.biomes[biome].woodland);
        let chance = if spot.is_in_town {
            TOWN_TREE_CHANCE * (woodland.min(1.0) + spot.forest)
        } else {
            let in_country = LONE_TREE_CHANCE * woodland + FOREST_TREE_CHANCE * spot.forest;
            in_country.max(self.waterside_tree_chance(spot, woodland))
        };
        if spot.random(Choice::Presence) >= chance * spot.kept {
            return None;
        }
        self.of_kind(SpeciesKind::Tree, spot)
    }

    /// Trees line a river in clumps, even where the land is too dry for many others.
    fn waterside_tree_chance(&self, spot: &Spot, woodland: f32) -> f32 {
        let [wetness] = self.world.parts.wetness.channels(spot.fraction);
        let waterside = WATERSIDE_BY_WETNESS.at(wetness);
        if waterside == 0.0 {
            return 0.0;
        }
        let clump = THICKET_BY_NOISE.at(noise::gradient(self.key, spot.at_m / THICKET_M));
        WATERSIDE_TREE_CHANCE
            * waterside
            * clump
            * libm::powf(woodland.min(1.0), WATERSIDE_WOODLAND_EXPONENT)
    }

    fn undergrowth(&self, spot: &Spot) -> Option<Plant> {
        if spot.is_in_town {
            return None;
        }
        // The roll is in plants per hectare, and each candidate in turn takes its share of it.
        let mut roll = spot.random(Choice::Presence) * SLOTS_PER_HECTARE;
        for (index, species) in self.catalogue.species.iter().enumerate() {
            if let Some(resource) = species.resource
                && species.kind != SpeciesKind::Cover
            {
                let density = self.world.parts.maps.resources[resource].unit_at(spot.fraction);
                roll -= species.per_ha * MARKERS_BY_DENSITY.at(density);
                if roll < 0.0 {
                    let fit = species.habitat.fit(&self.conditions_at(spot.at_m));
                    return self.plant(index, fit, spot);
                }
            }
        }

        let biomes = &self.catalogue.biomes;
        let rocks = spot.biomes.mean(|biome| biomes[biome].rocks_per_ha);
        let edge = 4.0 * spot.forest * (1.0 - spot.forest);
        let bushes = spot.biomes.mean(|biome| biomes[biome].bushes_per_ha)
            * (1.0 + FOREST_EDGE_BUSHES * edge)
            * spot.kept;
        if roll >= 2.0 * (rocks + bushes) {
            return None;
        }
        let thicket = 2.0 * THICKET_BY_NOISE.at(noise::gradient(self.key, spot.at_m / THICKET_M));
        if roll < rocks * thicket {
            self.of_kind(SpeciesKind::Rock, spot)
        } else if roll < (rocks + bushes) * thicket {
            self.of_kind(SpeciesKind::Bush, spot)
        } else {
            None
        }
    }

    /// Draws a species of one kind. It is a weighted race, in which each species has its own random
    /// time, so that adding one to the catalogue takes some slots and changes no others.
    fn of_kind(&self, kind: SpeciesKind, spot: &Spot) -> Option<Plant> {
        let here = self.conditions_at(spot.at_m);
        let stand_at = spot.at_m / STAND_M + spot.key.with(Choice::Stand as u64).unit_pair();
        let stand_key = self.key.cell(stand_at.x as i32, stand_at.y as i32);

        let mut winner = None;
        let mut best_time = f32::MAX;
        let mut best_fit: f32 = 0.0;
        for (index, species) in self.catalogue.species.iter().enumerate() {
            if species.kind != kind || species.resource.is_some() || species.weight == 0.0 {
                continue;
            }
            let fit = self.share_at_home(index, &spot.biomes) * species.habitat.fit(&here);
            if fit == 0.0 {
                continue;
            }
            best_fit = best_fit.max(fit);

            let stand = MIN_STAND_FACTOR + stand_key.label(&species.name).unit().powi(2);
            let random = spot
                .key
                .with(Choice::Species as u64)
                .label(&species.name)
                .unit();
            let time = -libm::logf(1.0 - random) / (species.weight * fit * stand);
            if time < best_time {
                best_time = time;
                winner = Some(index);
            }
        }
        self.plant(winner?, best_fit, spot)
    }

    /// Returns how much of a spot lies in the biomes that list a species.
    pub(super) fn share_at_home(&self, species: usize, biomes: &BiomeMix) -> f32 {
        let homes = &self.homes[species];
        if homes.is_empty() {
            return 1.0;
        }
        biomes.mean(|biome| f32::from(homes.contains(&biome)))
    }

    pub(super) fn conditions_at(&self, at_m: Vec2) -> Conditions {
        let parts = &self.world.parts;
        let fraction = at_m / parts.ground.size_m;
        let (height_m, gradient) = parts.ground.height_and_gradient(at_m, SLOPE_RADIUS_M);
        let [wetness] = parts.wetness.channels(fraction);
        Conditions {
            warmth_c: PlaneScale::TEMPERATURE_C.at(&parts.maps.temperature, fraction),
            rain_mm: PlaneScale::RAIN_MM.at(&parts.maps.rain, fraction),
            wetness_percent: 100.0 * wetness,
            slope_degrees: libm::atanf(gradient.length()).to_degrees(),
            elevation_m: height_m - self.world.sea_level_m(),
        }
    }

    /// Returns a plant of a species with the chance `fit`, if it has room on dry ground.
    fn plant(&self, index: usize, fit: f32, spot: &Spot) -> Option<Plant> {
        let species = &self.catalogue.species[index];
        let ground = &self.world.parts.ground;
        let position = ground.point_at(spot.at_m);
        let room = OrientedRect::square(spot.at_m, 2.0 * species.room_m);
        if spot.random(Choice::Survival) >= fit
            || position.y < self.lowest_ground_m(species, spot.at_m)
            || self.is_taken(&room)
        {
            return None;
        }

        let heading = if species.faces_downhill {
            let downhill = -ground.gradient(spot.at_m, SLOPE_RADIUS_M);
            libm::atan2f(downhill.x, downhill.y)
        } else {
            TAU * spot.random(Choice::Heading)
        };
        let [least_m, greatest_m] = species.heights_m;
        let scale = if spot.is_in_town {
            TOWN_TREE_SCALE
        } else {
            1.0
        };
        Some(Plant {
            species: index,
            is_snowy: self.painter.is_snowy(spot.at_m),
            position,
            heading,
            seed: spot.key.with(Choice::Variant as u64).below(VARIANTS) as u16,
            height_m: scale * lerp(least_m, greatest_m, spot.random(Choice::Height)),
        })
    }

    /// Returns whether anything is built or sown in a rectangle, or a river runs through it.
    pub(super) fn is_taken(&self, room: &OrientedRect) -> bool {
        let obstacles = &self.world.plants.obstacles;
        obstacles.overlaps(&self.world.parts.layout, room)
    }

    fn lowest_ground_m(&self, species: &Species, at_m: Vec2) -> f32 {
        let water_m = self.world.water_level_m(at_m);
        if species.wades {
            water_m + WADING_ABOVE_WATER_M
        } else {
            (water_m + ABOVE_LAKE_M).max(self.world.sea_level_m() + ABOVE_SEA_M)
        }
    }
}
