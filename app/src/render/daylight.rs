//! The light at a time of day. The sun rises in the east at six and sets in the west at twenty, and then the moon shines.

use glam::Vec3;
use std::f32::consts::PI;
use worldloom_runtime::geometry::smoothstep;

pub struct Daylight {
    /// Towards the sun or the moon.
    pub sun: Vec3,
    pub sunlight: Vec3,
    /// What the light of the open sky at noon is multiplied by.
    pub skylight: Vec3,
    pub haze: Vec3,
    pub zenith: Vec3,
    /// From 0 by day to 1 at night.
    pub night: f32,
}

impl Daylight {
    pub fn at(hour: f32) -> Self {
        let angle = (hour - 6.0) / 14.0 * PI;
        let height = if (6.0..20.0).contains(&hour) {
            angle.sin()
        } else {
            -(((hour + 4.0) % 24.0) / 10.0 * PI).sin()
        };
        let (golden, night) = (
            smoothstep(0.75, 0.1, height),
            smoothstep(0.12, -0.25, height),
        );
        let blend = |noon: [f32; 3], dusk: [f32; 3], dark: [f32; 3]| {
            Vec3::from(noon)
                .lerp(dusk.into(), golden)
                .lerp(dark.into(), night)
        };
        let (sun, sunlight) = match height > 0.0 {
            true => (
                Vec3::new(angle.cos(), 0.04 + 0.68 * height, 0.1 + 0.42 * height),
                Vec3::new(1.65, 1.42, 1.1).lerp(Vec3::new(2.1, 1.05, 0.42), golden)
                    * smoothstep(0.0, 0.1, height),
            ),
            false => (
                Vec3::new(0.5, 0.7, 0.5),
                Vec3::new(0.07, 0.1, 0.19) * smoothstep(0.0, -0.3, height),
            ),
        };
        Self {
            sun: sun.normalize(),
            sunlight,
            skylight: blend([1.0; 3], [0.72, 0.66, 0.76], [0.05, 0.07, 0.15]),
            haze: blend([0.74, 0.84, 0.97], [1.0, 0.7, 0.5], [0.02, 0.032, 0.07]),
            zenith: blend([0.2, 0.42, 0.86], [0.16, 0.25, 0.55], [0.004, 0.008, 0.03]),
            night,
        }
    }
}
