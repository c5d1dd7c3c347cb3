//! Decides which tree or rock, if any, stands at one candidate position of the scatter, and how
//! tall it is.
//!
//! A constant named `X_BY_Y` is a smoothstep that gives a factor of X from the value of Y.
//! Altitude runs from 0 at the lowest land to 1 at the highest. Slope is rise over run.

use crate::generate::land::{FREEBOARD_M, Land};
use glam::Vec2;
use worldloom_runtime::geometry::Ramp;
use worldloom_runtime::geometry::{HeightField, Key};

/// Ground with a greater weight of trodden earth is in a town, which has smaller trees and no
/// rocks.
const TOWN_TRODDEN: f32 = 0.05;
const EDGE_MARGIN_M: f32 = 5.0;
const MIN_HEIGHT_ABOVE_SEA_M: f32 = 2.0 * FREEBOARD_M;
const MAX_SLOPE: f32 = 0.9;
const SLOPE_RADIUS_M: f32 = 4.0;

/// The chance of a tree in open lowland, at the default amount of woodland.
const LONE_TREE_CHANCE: f32 = 0.008;
const LONE_TREE_BY_ALTITUDE: Ramp = Ramp::new(0.4, 0.2);
/// What the densest wood adds to the chance of a tree.
const FOREST_TREE_CHANCE: f32 = 0.85;
const FOREST_BY_WOOD: Ramp = Ramp::new(0.25, 0.9);
/// The chance of a tree in a town, and what the densest wood adds to it.
const TOWN_TREE_CHANCE: f32 = 0.12;
const TOWN_TREE_CHANCE_FROM_WOOD: f32 = 0.15;
const UPLAND_TREE_BY_ALTITUDE: Ramp = Ramp::new(0.05, 0.25);

/// A tree's height is the minimum, plus a random part, plus a part that grows with the wood
/// density.
const MIN_TREE_M: f32 = 7.5;
const TREE_SPREAD_M: f32 = 5.0;
const TREE_FROM_WOOD_M: f32 = 3.5;
const TOWN_TREE_SCALE: f32 = 0.72;

const ROCK_CHANCE: f32 = 0.05;
const ROCK_BY_DENSITY: Ramp = Ramp::new(0.5, 1.0);
/// Iron's density is multiplied by this before it is compared with stone's.
const IRON_WEIGHT: f32 = 1.3;
/// Mines and outcrops are large, so their slope is measured farther out.
const ROCK_SLOPE_RADIUS_M: f32 = 8.0;

/// The chance that an ore rock is a mine, where the iron and the slope allow.
const MINE_CHANCE: f32 = 0.09;
const MINE_MIN_IRON: f32 = 0.6;
const MINE_MAX_SLOPE: f32 = 0.45;
const MINE_M: f32 = 7.0;
/// The chance that any other rock is an outcrop, where the slope allows.
const OUTCROP_CHANCE: f32 = 0.25;
const OUTCROP_MAX_SLOPE: f32 = 0.75;
const MIN_OUTCROP_M: f32 = 4.5;
const OUTCROP_SPREAD_M: f32 = 4.0;
const MIN_BOULDER_M: f32 = 1.2;
const BOULDER_SPREAD_M: f32 = 3.0;

/// The random choices made for a candidate. The numbers are hashed into its key, so changing them
/// changes every world.
#[derive(Clone, Copy)]
pub enum RandomChoice {
    Presence = 1,
    Size = 2,
    Heading = 3,
    Variant = 4,
    TreeKind = 5,
    Thinning = 6,
    Rarity = 7,
}

impl RandomChoice {
    /// Returns the key of this choice, for the candidate with the key given.
    pub fn of(self, candidate: Key) -> Key {
        candidate.with(self as u64)
    }
}

/// The kinds of tree and rock that are scattered.
#[derive(Clone, Copy, PartialEq)]
pub enum NatureObjectKind {
    LowlandTree,
    UplandTree,
    Boulder,
    OreBoulder,
    Outcrop,
    Mine,
}

impl NatureObjectKind {
    /// Every kind, in declaration order, so that `kind as usize` indexes this array.
    pub const ALL: [Self; 6] = [
        Self::LowlandTree,
        Self::UplandTree,
        Self::Boulder,
        Self::OreBoulder,
        Self::Outcrop,
        Self::Mine,
    ];

    pub fn is_tree(self) -> bool {
        matches!(self, Self::LowlandTree | Self::UplandTree)
    }
}

/// One tree or rock.
pub struct NatureObject {
    pub kind: NatureObjectKind,
    pub height_m: f32,
}

/// A candidate position, and the conditions there. `wood`, `iron` and `stone` are resource
/// densities from 0 to 1.
pub struct Habitat {
    /// The random key from which every choice at this position is derived.
    pub key: Key,
    pub at_m: Vec2,
    pub wood: f32,
    pub iron: f32,
    pub stone: f32,
    /// The weight of trodden earth in the ground cover, which is above 0 near buildings.
    pub trodden: f32,
}

impl Habitat {
    /// Returns the tree or rock for this position, if any. The caller checks for buildings in the
    /// way.
    #[inline]
    pub fn specimen(&self, land: &Land, ground: &HeightField) -> Option<NatureObject> {
        let ground_m = ground.height_at(self.at_m);
        let altitude = land.altitude(ground_m);
        let tree_chance = self.tree_chance(land, altitude);
        // One roll picks a tree, a rock or nothing. It comes first, to skip the costlier tests.
        let roll = self.random(RandomChoice::Presence);
        if roll >= tree_chance + self.rock_chance() {
            return None;
        }

        let is_on_map = self.at_m.min(ground.size_m - self.at_m).min_element() > EDGE_MARGIN_M;
        if !is_on_map
            || ground_m < land.sea_level_m + MIN_HEIGHT_ABOVE_SEA_M
            || !land.waters.is_clear_of(self.at_m)
            || ground.gradient(self.at_m, SLOPE_RADIUS_M).length() > MAX_SLOPE
        {
            return None;
        }

        if roll >= tree_chance {
            Some(self.rock(ground))
        } else {
            Some(self.tree(altitude))
        }
    }

    fn random(&self, choice: RandomChoice) -> f32 {
        choice.of(self.key).unit()
    }

    fn is_in_town(&self) -> bool {
        self.trodden > TOWN_TRODDEN
    }

    fn tree_chance(&self, land: &Land, altitude: f32) -> f32 {
        if self.is_in_town() {
            TOWN_TREE_CHANCE * land.woodland + TOWN_TREE_CHANCE_FROM_WOOD * self.wood
        } else {
            LONE_TREE_CHANCE * land.woodland * LONE_TREE_BY_ALTITUDE.at(altitude)
                + FOREST_TREE_CHANCE * FOREST_BY_WOOD.at(self.wood)
        }
    }

    fn rock_chance(&self) -> f32 {
        if self.is_in_town() {
            0.0
        } else {
            ROCK_CHANCE * ROCK_BY_DENSITY.at(self.stone.max(self.iron * IRON_WEIGHT))
        }
    }

    fn tree(&self, altitude: f32) -> NatureObject {
        let upland_chance = UPLAND_TREE_BY_ALTITUDE.at(altitude) * (1.0 - self.trodden);
        let kind = if self.random(RandomChoice::TreeKind) < upland_chance {
            NatureObjectKind::UplandTree
        } else {
            NatureObjectKind::LowlandTree
        };

        let size = self.random(RandomChoice::Size);
        let mut height_m = MIN_TREE_M + TREE_SPREAD_M * size + TREE_FROM_WOOD_M * self.wood;
        if self.is_in_town() {
            height_m *= TOWN_TREE_SCALE;
        }
        NatureObject { kind, height_m }
    }

    fn rock(&self, ground: &HeightField) -> NatureObject {
        let is_ore = self.iron * IRON_WEIGHT > self.stone;
        let size = self.random(RandomChoice::Size);
        let rarity = self.random(RandomChoice::Rarity);
        let slope = ground.gradient(self.at_m, ROCK_SLOPE_RADIUS_M).length();

        if is_ore && rarity < MINE_CHANCE && self.iron > MINE_MIN_IRON && slope < MINE_MAX_SLOPE {
            return NatureObject {
                kind: NatureObjectKind::Mine,
                height_m: MINE_M,
            };
        }
        if !is_ore && rarity < OUTCROP_CHANCE && slope < OUTCROP_MAX_SLOPE {
            return NatureObject {
                kind: NatureObjectKind::Outcrop,
                height_m: MIN_OUTCROP_M + OUTCROP_SPREAD_M * size,
            };
        }

        let kind = if is_ore {
            NatureObjectKind::OreBoulder
        } else {
            NatureObjectKind::Boulder
        };
        // The size is squared so that most boulders are small.
        let height_m = MIN_BOULDER_M + BOULDER_SPREAD_M * size * size;
        NatureObject { kind, height_m }
    }
}
