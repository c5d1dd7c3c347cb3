//! What the values mean in three of the grids that the designer paints: territory (who owns the
//! land), resources and vegetation.

use worldloom_runtime::geometry::lerp;

/// In the territory layer: unpainted, so the communities' influence decides the owner.
pub const TERRITORY_AUTOMATIC: u16 = 0;

/// In the territory layer: owned by no community, whatever the influence.
pub const TERRITORY_UNCLAIMED: u16 = u16::MAX;

/// In the resource and vegetation layers: unpainted, so the generated density applies. Paint above
/// this raises the density, to its maximum at 255. Paint below it lowers the density, to none at 0.
pub const NATURAL_DENSITY: u8 = 128;

/// Applies the designer's paint to the generated (`natural`) densities of wood, iron and stone.
#[inline]
pub fn richness(natural: [u8; 3], paint: [u8; 3]) -> [u8; 3] {
    std::array::from_fn(|resource| painted_density(natural[resource], paint[resource]))
}

#[inline]
fn painted_density(natural: u8, paint: u8) -> u8 {
    const MAX_DENSITY: f32 = u8::MAX as f32;
    const UNPAINTED: f32 = NATURAL_DENSITY as f32;

    let natural = f32::from(natural);
    let change = f32::from(paint) - UNPAINTED;
    let density = if change > 0.0 {
        lerp(natural, MAX_DENSITY, change / (MAX_DENSITY - UNPAINTED))
    } else {
        natural * (1.0 + change / UNPAINTED)
    };
    (density + 0.5) as u8
}
