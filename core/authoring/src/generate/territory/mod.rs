//! Divides the world into the communities' territories.
//!
//! A community is a group that builds towns. Its influence is a travel budget, spent on paths out
//! from its centres (points on the map). A cell belongs to the community that reaches the cell with
//! the greatest fraction of its budget left. Rivers and ridges are expensive to cross, so borders
//! tend to follow them.
//!
//! Land that is rich in resources is cheaper to cross, but only near a border or where it is
//! unclaimed. So painting resources deep inside one territory cannot move another's towns.

mod frontier;
mod holdings;
mod spread;
mod steps;

pub use holdings::TerritoryTotals;
pub use steps::TerritorySteps;

use crate::project::MAP_RESOLUTION;
use glam::Vec2;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::CommunityId;

/// Territory is computed on a grid with this many cells a side, half as fine as the maps.
const SIDE: usize = MAP_RESOLUTION / 2;

/// The owner of each cell, as given by [`CommunityId::cell`], or else [`UNOWNED`].
pub type OwnerMap = Grid<u16>;
const UNOWNED: u16 = 0;

/// Returns the owner of a position, given as 0 to 1 from the world's north-west corner.
pub fn owner_at(owners: &OwnerMap, fraction: Vec2) -> Option<CommunityId> {
    CommunityId::from_cell(owners.nearest(fraction))
}
