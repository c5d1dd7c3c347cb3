use glam::Vec2;

const EQUATORIAL_RADIUS_M: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 6.694_379_990_14e-3;

/// The ground that a cell of so many degrees east and north covers at a latitude, on the WGS 84 ellipsoid.
pub(super) fn cell_in_metres([east, north]: [f64; 2], latitude: f64) -> Vec2 {
    let (sin, cos) = libm::sincos(latitude.to_radians());
    let flattening = 1.0 - ECCENTRICITY_SQUARED * sin * sin;
    let across_m = EQUATORIAL_RADIUS_M / flattening.sqrt();
    let along_m = across_m * (1.0 - ECCENTRICITY_SQUARED) / flattening;
    Vec2::new(
        (east.to_radians() * across_m * cos) as f32,
        (north.to_radians() * along_m) as f32,
    )
}
