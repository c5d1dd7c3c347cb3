//! Converts a cell size from degrees to metres, on the WGS 84 ellipsoid.

use glam::Vec2;

const EQUATORIAL_RADIUS_M: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 6.694_379_990_14e-3;

/// Converts a cell's size from degrees east and north to metres, at the given latitude.
pub fn cell_in_metres([east_deg, north_deg]: [f64; 2], latitude_deg: f64) -> Vec2 {
    let (sin, cos) = libm::sincos(latitude_deg.to_radians());
    let w_squared = 1.0 - ECCENTRICITY_SQUARED * sin * sin;

    // The ellipsoid's radii of curvature from east to west, and from north to south.
    let prime_vertical_radius_m = EQUATORIAL_RADIUS_M / w_squared.sqrt();
    let meridional_radius_m = prime_vertical_radius_m * (1.0 - ECCENTRICITY_SQUARED) / w_squared;

    Vec2::new(
        (east_deg.to_radians() * prime_vertical_radius_m * cos) as f32,
        (north_deg.to_radians() * meridional_radius_m) as f32,
    )
}
