//! A town's site: its position, its radius, its owner, and the reasons for them.

use crate::generate::land::Land;
use crate::project::{FrozenTown, TownPlan};
use glam::{IVec2, Vec2};
use std::sync::Arc;
use worldloom_runtime::geometry::{HeightField, Key};
use worldloom_runtime::world::CommunityId;

/// The levelling of a town's ground fades out this far past its rim, the circle that encloses it.
pub const VERGE_M: f32 = 10.0;
/// On a coarse grid, a town reserves at least this many cells past its rim.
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
    /// Creates a plot. `roll` is a random seed: each value gives another plan for the same circle.
    pub fn new(land: &Land, id: String, centre_m: Vec2, radius_m: f32, roll: u32) -> Self {
        Self {
            key: land.key.label("town").label(&id).with(roll.into()),
            id,
            centre_m,
            radius_m,
        }
    }

    /// Returns the id of the town that is generated in a cell of the survey.
    pub fn generated_id(cell: IVec2) -> String {
        format!("t{}-{}", cell.x, cell.y)
    }

    /// Returns the radius of the rim. No street, wall or house lies outside it.
    pub fn rim_m(&self) -> f32 {
        TownPlan::rim_for(self.radius_m)
    }

    /// Returns whether the reserved ground of two towns is less than `gap_m` apart.
    pub fn crowds(&self, other: &Self, land: &Land, gap_m: f32) -> bool {
        let reserved_m = |plot: &Self| reserved_radius_m(plot.radius_m, &land.field);
        self.centre_m.distance(other.centre_m) < reserved_m(self) + reserved_m(other) + gap_m
    }
}

/// Returns the radius of the ground that is reserved for a town. Nothing else may change the
/// heights within it.
pub fn reserved_radius_m(radius_m: f32, ground: &HeightField) -> f32 {
    TownPlan::rim_for(radius_m) + VERGE_M.max(MIN_VERGE_CELLS * ground.cell_m().max_element())
}

/// A plot, with its owner and the reasons for it.
#[derive(Debug, Clone, PartialEq)]
pub struct TownSite {
    pub plot: TownPlot,
    pub community: CommunityId,
    /// The community that it grew in. If that is not its owner, it was conquered.
    pub founder: CommunityId,
    pub origin: SiteOrigin,
    /// How the radius was derived, or `None` if the designer chose it.
    pub sizing: Option<SiteSizing>,
    /// How many other towns were removed because they overlapped this one.
    pub displaced: usize,
    /// The ids of the towns that it overlaps and is planned round, as their suburb.
    pub seniors: Vec<String>,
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
    /// The town is the generated capital. It stands where the community's centres (the points that
    /// its influence spreads from) are most concentrated.
    Concentration,
    /// The town was placed at random.
    Random,
    /// The designer placed the town.
    Placed,
    /// The designer froze the town, so its plan is stored in the project.
    Frozen(Arc<FrozenTown>),
}

/// Why a generated town is as large as it is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SiteSizing {
    /// The radius that the community's strength gives, before shrinking to fit the usable ground.
    pub wanted_radius_m: f32,
    /// The fraction of that circle that is dry, not too steep, and reachable from the centre.
    pub reachable_fraction: f32,
}
