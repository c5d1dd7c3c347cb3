//! Divides the world into the communities' territories.
//!
//! Each community spends its influence travelling out from its centres, and a cell belongs to the
//! community that reaches it with the greatest fraction left. Rivers and ridges are expensive to
//! cross, so borders tend to follow them.
//!
//! Land that is rich in resources is cheaper, but only in the borderland: near a border, or
//! unclaimed. So painting resources deep inside one territory cannot move another's towns.

mod frontier;
mod holdings;
mod spread;

pub use frontier::Frontier;
pub use holdings::{Holdings, holdings};
pub use spread::InfluenceCentre;

use crate::project::MAP_RESOLUTION;
use glam::Vec2;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::CommunityId;

/// Territory is computed on a grid with this many cells a side, half as fine as the maps.
const SIDE: usize = MAP_RESOLUTION / 2;

/// The owner of each cell, as given by [`CommunityId::cell`], or else [`UNOWNED`].
pub type OwnerMap = Grid<u16>;
const UNOWNED: u16 = 0;

/// Returns the owner of a position, which is given as a fraction of the world.
pub fn owner_at(owners: &OwnerMap, fraction: Vec2) -> Option<CommunityId> {
    CommunityId::from_cell(owners.nearest(fraction))
}
