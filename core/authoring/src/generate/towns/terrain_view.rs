//! The land as one town sees it: its own smoothed ground, and what may be built where.

use super::brief::TownBrief;
use super::footprints::claimed_ground;
use super::ground;
use crate::generate::land::{BuildableLand, Land};
use crate::project::GroundPatch;
use glam::Vec2;
use worldloom_runtime::geometry::polyline;

const WORLD_MARGIN_M: f32 = 6.0;
const SLOPE_RADIUS_M: f32 = 6.0;
/// The steepest ground that a town plans its streets over.
const MAX_SLOPE: f32 = 0.6;
/// Wet ground this far beyond a river's bank still counts as the river's.
const RIVER_MARGIN_M: f32 = 4.0;

/// What lies at a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Footing {
    Firm,
    /// A river with its banks, which a street may bridge.
    River,
    /// The sea or a lake, with its beach.
    OpenWater,
    /// A cliff, a no-build zone, another town, or the edge of the world.
    Closed,
}

pub struct TerrainView<'a> {
    pub buildable: BuildableLand<'a>,
    pub ground: GroundPatch,
    /// The outlines of the ground that its neighbours have built on.
    pub claimed: Vec<Vec<Vec2>>,
}

impl<'a> TerrainView<'a> {
    pub fn new(buildable: BuildableLand<'a>, brief: &TownBrief) -> Self {
        let mut ground = ground::smoothed_patch(buildable.land, &brief.plot);
        for neighbour in &brief.neighbours {
            ground::copy_ground(&mut ground, neighbour, |_| true);
        }
        let claimed = brief
            .neighbours
            .iter()
            .flat_map(|neighbour| claimed_ground(neighbour));
        Self {
            buildable,
            ground,
            claimed: claimed.collect(),
        }
    }

    pub fn land(&self) -> &'a Land {
        self.buildable.land
    }

    pub fn height_m(&self, at_m: Vec2) -> f32 {
        self.ground.height_at(at_m)
    }

    pub fn gradient(&self, at_m: Vec2, reach_m: f32) -> Vec2 {
        self.ground
            .field
            .gradient(at_m - self.ground.origin_m, reach_m)
    }

    pub fn slope(&self, at_m: Vec2) -> f32 {
        self.gradient(at_m, SLOPE_RADIUS_M).length()
    }

    pub fn is_claimed(&self, at_m: Vec2) -> bool {
        self.claimed
            .iter()
            .any(|outline| polyline::encloses(outline, at_m))
    }

    /// Returns whether a position is inside the world, and in no zone that forbids building.
    pub fn is_open(&self, at_m: Vec2) -> bool {
        at_m.min(self.land().field.size_m - at_m).min_element() > WORLD_MARGIN_M
            && !self.buildable.is_forbidden(at_m)
    }

    pub fn footing(&self, at_m: Vec2) -> Footing {
        if self.is_claimed(at_m) {
            return Footing::Closed;
        }
        self.natural_footing(at_m)
    }

    /// Returns what would lie at a position if no other town did.
    pub fn natural_footing(&self, at_m: Vec2) -> Footing {
        let land = self.land();
        if !self.is_open(at_m) {
            Footing::Closed
        } else if !land.is_dry(at_m) {
            let river = land
                .waters
                .nearest_river(at_m, land.waters.bank_m() + RIVER_MARGIN_M);
            if river.is_some() && !land.is_in_still_water(at_m) {
                Footing::River
            } else {
                Footing::OpenWater
            }
        } else if self.slope(at_m) > MAX_SLOPE {
            Footing::Closed
        } else {
            Footing::Firm
        }
    }

    pub fn is_firm(&self, at_m: Vec2) -> bool {
        self.footing(at_m) == Footing::Firm
    }
}
