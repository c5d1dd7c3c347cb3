//! A town whose plan is stored in the project, so that it stays as it is whatever else changes.

use super::TownPlan;
use worldloom_runtime::geometry::Key;
use worldloom_runtime::world::CommunityId;

/// A town as it was when the designer froze it.
#[derive(Debug, Clone, PartialEq)]
pub struct FrozenTown {
    pub name: String,
    pub community: CommunityId,
    /// A hash of the land that it was planned on, in hexadecimal.
    pub(super) land_hash: String,
    pub plan: TownPlan,
}

impl FrozenTown {
    pub fn new(name: String, community: CommunityId, land_hash: Key, plan: TownPlan) -> Self {
        Self {
            name,
            community,
            land_hash: format!("{:016x}", land_hash.0),
            plan,
        }
    }

    /// Whether the land with this hash is the land that the town was planned on.
    pub fn was_planned_on(&self, land_hash: Key) -> bool {
        u64::from_str_radix(&self.land_hash, 16) == Ok(land_hash.0)
    }
}
