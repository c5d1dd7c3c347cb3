//! The towns as they were before the last edit that could have disturbed them. Generation starts
//! from these, so an edit changes only what it touches.
//!
//! Each holds hashes of what it grew from. Where those no longer match, as after a new seed, it is
//! passed over, and the town is grown again.

use super::StreetPlan;
use glam::Vec2;
use std::sync::Arc;
use worldloom_runtime::geometry::Key;
use worldloom_runtime::world::CommunityId;

#[derive(Debug, Clone, PartialEq, Default)]
pub struct KeptTowns {
    /// Of the base terrain and the sea level.
    pub land_hash: Key,
    /// Of every community's centres and influence.
    pub territory_hash: Key,
    /// In order of id.
    pub towns: Vec<KeptTown>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct KeptTown {
    pub id: String,
    pub name: Option<String>,
    /// The community that it grew in, which may since have lost it.
    pub founder: CommunityId,
    /// A town that the designer added has none, since its override says where it is.
    pub site: Option<KeptSite>,
    /// A town of rings has none, and neither has one that is to be regrown.
    pub plan: Option<Arc<StreetPlan>>,
}

/// Where a town was generated, before any override.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct KeptSite {
    pub centre_m: Vec2,
    pub radius_m: f32,
    pub is_capital: bool,
    /// The radius that it would have had on open ground, and how much of that it could reach.
    pub wanted_radius_m: f32,
    pub reachable_fraction: f32,
    /// Of its founder's settings.
    pub growth_hash: Key,
}

impl KeptTowns {
    pub fn town(&self, id: &str) -> Option<&KeptTown> {
        self.towns.iter().find(|town| town.id == id)
    }

    pub fn town_mut(&mut self, id: &str) -> Option<&mut KeptTown> {
        self.towns.iter_mut().find(|town| town.id == id)
    }
}
