//! Which community owns each place.
//!
//! Each community spends its influence travelling out from its centres, and a place belongs to the
//! one that reaches it with the greatest share left. Rivers and ridges cost much, so borders come
//! to rest on them.
//!
//! Land that is rich in resources is cheaper, but only in the borderland: near a border, or beyond
//! all borders. So what is painted deep inside one community cannot move another's towns.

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

/// Territory is worked out on a grid with this many cells a side, half as fine as the maps.
const SIDE: usize = MAP_RESOLUTION / 2;

/// The owner of each cell, as given by [`CommunityId::cell`], or else [`UNOWNED`].
pub type OwnerMap = Grid<u16>;
const UNOWNED: u16 = 0;

/// The owner of a place, which is given as a fraction of the world.
pub fn owner_at(owners: &OwnerMap, fraction: Vec2) -> Option<CommunityId> {
    CommunityId::from_cell(owners.nearest(fraction))
}
