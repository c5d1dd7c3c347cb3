//! The direction and the colours of the light at a time of day.
//!
//! The sun rises in the east and sets in the west, and then a fixed moon shines. Colours are linear
//! RGB. The sun's altitude is given as a number from -1 in the middle of the night, through 0 on
//! the horizon, to 1 in the middle of the day.

use glam::Vec3;
use std::f32::consts::PI;
use worldloom_runtime::geometry::smoothstep;

const SUNRISE_HOUR: f32 = 6.0;
const SUNSET_HOUR: f32 = 20.0;
const HOURS_PER_DAY: f32 = 24.0;
const DAYTIME_HOURS: f32 = SUNSET_HOUR - SUNRISE_HOUR;
const NIGHT_HOURS: f32 = HOURS_PER_DAY - DAYTIME_HOURS;

/// The ranges of the sun's altitude over which dusk, night, sunshine and moonshine fade in.
const DUSK: Fade = Fade {
    from: 0.75,
    to: 0.1,
};
const NIGHT: Fade = Fade {
    from: 0.12,
    to: -0.25,
};
const SUNSHINE: Fade = Fade { from: 0.0, to: 0.1 };
const MOONSHINE: Fade = Fade {
    from: 0.0,
    to: -0.3,
};

/// The sun's path leans to the south, and starts a little above the horizon.
const SUN_UP_AT_HORIZON: f32 = 0.04;
const SUN_UP_PER_ALTITUDE: f32 = 0.6;
const SUN_SOUTH_AT_HORIZON: f32 = 0.1;
const SUN_SOUTH_PER_ALTITUDE: f32 = 0.42;
const TO_MOON: Vec3 = Vec3::new(0.5, 0.7, 0.5);

const NOON_SUNLIGHT: Vec3 = Vec3::new(2.15, 1.82, 1.36);
const DUSK_SUNLIGHT: Vec3 = Vec3::new(2.9, 1.45, 0.55);
const MOONLIGHT: Vec3 = Vec3::new(0.07, 0.1, 0.19);

const DAY_EXPOSURE: f32 = 0.88;
const NIGHT_EXPOSURE: f32 = 1.35;

const SKYLIGHT: SkyColour = SkyColour {
    noon: Vec3::ONE,
    dusk: Vec3::new(0.72, 0.66, 0.76),
    night: Vec3::new(0.05, 0.07, 0.15),
};
const HAZE: SkyColour = SkyColour {
    noon: Vec3::new(0.8, 0.98, 1.22),
    dusk: Vec3::new(1.0, 0.7, 0.5),
    night: Vec3::new(0.02, 0.032, 0.07),
};
const ZENITH: SkyColour = SkyColour {
    noon: Vec3::new(0.15, 0.39, 0.95),
    dusk: Vec3::new(0.16, 0.25, 0.55),
    night: Vec3::new(0.004, 0.008, 0.03),
};

/// The light that every shader is given.
pub struct Daylight {
    /// A unit vector towards the sun, or at night the moon.
    pub to_sun: Vec3,
    /// The light that comes from that direction.
    pub sunlight: Vec3,
    /// A multiplier for the ambient light, which is 1 at noon.
    pub skylight: Vec3,
    /// The colour of the horizon, to which distant objects fade.
    pub haze: Vec3,
    /// The colour of the sky straight up.
    pub zenith: Vec3,
    /// From 0 by day to 1 at night.
    pub night: f32,
    /// A factor for all light, as an eye adapts to the dark.
    pub exposure: f32,
}

impl Daylight {
    pub fn at(hour: f32) -> Self {
        let sun_angle = (hour - SUNRISE_HOUR) / DAYTIME_HOURS * PI;
        let altitude = if (SUNRISE_HOUR..SUNSET_HOUR).contains(&hour) {
            sun_angle.sin()
        } else {
            let hours_since_sunset = (hour + (HOURS_PER_DAY - SUNSET_HOUR)) % HOURS_PER_DAY;
            -(hours_since_sunset / NIGHT_HOURS * PI).sin()
        };

        let to_sun;
        let sunlight;
        if altitude > 0.0 {
            to_sun = Vec3::new(
                sun_angle.cos(),
                SUN_UP_AT_HORIZON + SUN_UP_PER_ALTITUDE * altitude,
                SUN_SOUTH_AT_HORIZON + SUN_SOUTH_PER_ALTITUDE * altitude,
            );
            sunlight = NOON_SUNLIGHT.lerp(DUSK_SUNLIGHT, DUSK.at(altitude)) * SUNSHINE.at(altitude);
        } else {
            to_sun = TO_MOON;
            sunlight = MOONLIGHT * MOONSHINE.at(altitude);
        }

        Self {
            to_sun: to_sun.normalize(),
            sunlight,
            skylight: SKYLIGHT.at(altitude),
            haze: HAZE.at(altitude),
            zenith: ZENITH.at(altitude),
            night: NIGHT.at(altitude),
            exposure: DAY_EXPOSURE + (NIGHT_EXPOSURE - DAY_EXPOSURE) * DUSK.at(altitude),
        }
    }
}

/// A smoothstep from 0 at one altitude of the sun to 1 at another.
struct Fade {
    from: f32,
    to: f32,
}

impl Fade {
    fn at(&self, altitude: f32) -> f32 {
        smoothstep(self.from, self.to, altitude)
    }
}

/// A colour that changes through the day. Dawn looks the same as dusk.
struct SkyColour {
    noon: Vec3,
    dusk: Vec3,
    night: Vec3,
}

impl SkyColour {
    fn at(&self, altitude: f32) -> Vec3 {
        let by_day = self.noon.lerp(self.dusk, DUSK.at(altitude));
        by_day.lerp(self.night, NIGHT.at(altitude))
    }
}
