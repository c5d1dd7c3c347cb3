//! A frozen town: one whose plan (its streets, lots, walls and props) is stored in the project and
//! not generated, so that later edits and later releases leave it unchanged.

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

    /// Returns whether the town was planned on the land with this hash.
    pub fn was_planned_on(&self, land_hash: Key) -> bool {
        u64::from_str_radix(&self.land_hash, 16) == Ok(land_hash.0)
    }
}
