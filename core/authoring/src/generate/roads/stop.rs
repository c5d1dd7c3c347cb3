//! The data about a town that road routing needs.

use crate::generate::sites::PlannedSite;
use crate::generate::towns::PlannedTown;
use glam::Vec2;

/// A town or a site that roads may join. It holds only what routing reads, so that other changes to
/// the town do not invalidate the cached routes.
#[derive(Debug, Clone, PartialEq)]
pub struct RoadStop {
    pub id: String,
    pub centre_m: Vec2,
    /// The radius of the rim, the circle that encloses the town.
    pub rim_m: f32,
    /// The positions on its rim where a road may join a main street.
    pub exits: Vec<Vec2>,
    /// The line of its jetty, which may reach past the rim. Empty if there is none.
    pub jetty: Vec<Vec2>,
    /// The far ends of its jetty and its piers, where a ferry may land.
    pub berths: Vec<Vec2>,
    /// Whether it is a site that the designer placed. A road bends round one, and is not routed
    /// again.
    pub is_placed_site: bool,
}

impl RoadStop {
    /// Returns a stop for each town, in order of id, so that the roads stay the same when a town
    /// passes to another community.
    pub fn all(towns: &[PlannedTown]) -> Vec<Self> {
        let mut stops: Vec<Self> = towns.iter().map(Self::of).collect();
        stops.sort_by(|a, b| a.id.cmp(&b.id));
        stops
    }

    pub fn of_site(site: &PlannedSite) -> Self {
        Self {
            id: site.id.clone(),
            centre_m: site.centre_m,
            rim_m: site.reach_m,
            exits: vec![site.gate_m],
            jetty: Vec::new(),
            berths: Vec::new(),
            is_placed_site: site.is_placed,
        }
    }

    fn of(town: &PlannedTown) -> Self {
        let plan = &town.plan;
        Self {
            id: town.id().into(),
            centre_m: plan.centre_m,
            rim_m: plan.rim_m(),
            exits: plan.exits.clone(),
            is_placed_site: false,
            berths: plan
                .landings()
                .filter_map(|landing| landing.points.last().copied())
                .collect(),
            jetty: match &plan.jetty {
                Some(jetty) => jetty.points.clone(),
                None => Vec::new(),
            },
        }
    }
}
