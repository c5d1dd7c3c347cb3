//! What the values mean in the layers that the designer paints.

use worldloom_runtime::world::painted_density;

pub use worldloom_runtime::world::NATURAL_DENSITY;

/// In the territory layer: unpainted, so the communities' influence decides the owner.
pub const TERRITORY_AUTOMATIC: u16 = 0;
/// In the territory layer: owned by no community, whatever the influence.
pub const TERRITORY_UNCLAIMED: u16 = u16::MAX;

/// Applies the designer's paint to a resource's natural density.
#[inline]
pub fn richness(natural: u8, paint: u8) -> u8 {
    (painted_density(natural.into(), paint.into()) + 0.5) as u8
}
