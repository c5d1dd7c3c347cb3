//! Where a town stands, how large it is, and why it is there.

use crate::generate::land::Land;
use crate::project::{FrozenTown, TownPlan};
use glam::Vec2;
use std::sync::Arc;
use worldloom_runtime::geometry::{HeightField, Key};
use worldloom_runtime::world::CommunityId;

/// How far past its rim a town's grading fades out.
pub const VERGE_M: f32 = 10.0;
/// On a coarse grid, a town holds at least this many cells past its rim.
const MIN_VERGE_CELLS: f32 = 1.5;

/// The circle that a town is planned in. It is all that the plan depends on, besides the land.
#[derive(Debug, Clone, PartialEq)]
pub struct TownPlot {
    pub id: String,
    pub centre_m: Vec2,
    pub radius_m: f32,
    /// The source of all the randomness in the plan.
    pub key: Key,
}

impl TownPlot {
    /// Each `roll` gives another plan for the same circle.
    pub fn new(land: &Land, id: String, centre_m: Vec2, radius_m: f32, roll: u32) -> Self {
        Self {
            key: land.key.label("town").label(&id).with(roll.into()),
            id,
            centre_m,
            radius_m,
        }
    }

    /// No street, wall or house lies farther from the centre than this.
    pub fn rim_m(&self) -> f32 {
        TownPlan::rim_for(self.radius_m)
    }

    /// Whether there is less than `gap_m` between the ground that two towns hold.
    pub fn crowds(&self, other: &Self, land: &Land, gap_m: f32) -> bool {
        let held_m = |plot: &Self| held_radius_m(plot.radius_m, &land.field);
        self.centre_m.distance(other.centre_m) < held_m(self) + held_m(other) + gap_m
    }
}

/// How far from its centre a town holds the ground. Nothing else may change a sample that near.
pub fn held_radius_m(radius_m: f32, ground: &HeightField) -> f32 {
    TownPlan::rim_for(radius_m) + VERGE_M.max(MIN_VERGE_CELLS * ground.cell_m().max_element())
}

/// A plot, with its owner and the reasons for it.
#[derive(Debug, Clone, PartialEq)]
pub struct TownSite {
    pub plot: TownPlot,
    pub community: CommunityId,
    pub origin: SiteOrigin,
    /// `None` if the designer chose its size.
    pub sizing: Option<SiteSizing>,
    /// How many other towns gave way to it.
    pub displaced: usize,
}

impl TownSite {
    pub fn frozen(&self) -> Option<&FrozenTown> {
        match &self.origin {
            SiteOrigin::Frozen(frozen) => Some(frozen),
            _ => None,
        }
    }
}

/// Why a town is where it is.
#[derive(Debug, Clone, PartialEq)]
pub enum SiteOrigin {
    /// Its community is most concentrated there, so it is the generated capital.
    Concentration,
    Chance,
    /// The designer put it there.
    Placed,
    /// The designer froze it, and its plan is stored in the project.
    Frozen(Arc<FrozenTown>),
}

/// Why a generated town is as large as it is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SiteSizing {
    /// The radius that its community's strength would give.
    pub wanted_radius_m: f32,
    /// The share of that circle that can be built on.
    pub reachable_share: f32,
}
