//! Measures short distances on the WGS 84 ellipsoid.

use glam::{DVec2, DVec3};

const EQUATORIAL_RADIUS_M: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 6.694_379_990_14e-3;

/// Returns how far east and south of an origin a place lies, on the plane that touches the Earth
/// there. Both are a longitude and a latitude, in degrees.
pub fn offset_m(origin_deg: DVec2, place_deg: DVec2) -> DVec2 {
    // The Earth is turned until the origin has longitude 0.
    let offset = in_space(DVec2::new(place_deg.x - origin_deg.x, place_deg.y))
        - in_space(DVec2::new(0.0, origin_deg.y));
    let (sin, cos) = libm::sincos(origin_deg.y.to_radians());
    DVec2::new(offset.y, offset.x * sin - offset.z * cos)
}

/// Returns a place's position from the Earth's centre, with Z towards the North Pole.
fn in_space(place_deg: DVec2) -> DVec3 {
    let (sin_east, cos_east) = libm::sincos(place_deg.x.to_radians());
    let (sin, cos) = libm::sincos(place_deg.y.to_radians());
    let radius_m = EQUATORIAL_RADIUS_M / (1.0 - ECCENTRICITY_SQUARED * sin * sin).sqrt();
    radius_m
        * DVec3::new(
            cos * cos_east,
            cos * sin_east,
            sin * (1.0 - ECCENTRICITY_SQUARED),
        )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hundredth_of_a_degree_has_its_known_length_even_across_the_date_line() {
        // At latitude 45 a degree is 78,847 m wide, and 111,132 m high.
        let offset = offset_m(DVec2::new(179.995, 44.995), DVec2::new(-179.995, 45.005));
        assert!(
            offset.distance(DVec2::new(788.4, -1111.37)) < 0.2,
            "{offset}"
        );
    }
}
