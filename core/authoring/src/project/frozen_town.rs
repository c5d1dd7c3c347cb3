//! A town whose plan is stored in the project, so that it stays as it is whatever else changes.

use super::Plan;
use worldloom_runtime::geometry::Key;
use worldloom_runtime::world::CommunityId;

/// A town as it was when the designer froze it.
#[deprecated = "rename: FrozenTown"]
#[derive(Debug, Clone, PartialEq)]
pub struct Frozen {
    pub name: String,
    pub community: CommunityId,
    /// A hash of the land that it was planned on, in hexadecimal.
    pub(super) land_hash: String,
    pub plan: Plan,
}

impl Frozen {
    pub fn new(name: String, community: CommunityId, land_hash: Key, plan: Plan) -> Self {
        Self {
            name,
            community,
            land_hash: format!("{:016x}", land_hash.0),
            plan,
        }
    }

    /// Whether the land with this hash is the land that the town was planned on.
    #[deprecated = "rename: was_planned_on"]
    pub fn stands_on(&self, land_hash: Key) -> bool {
        u64::from_str_radix(&self.land_hash, 16) == Ok(land_hash.0)
    }
}
