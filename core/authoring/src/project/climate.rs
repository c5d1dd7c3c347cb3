//! The settings of the climate, which chooses the biomes.

use super::Parameter;

/// Each number has a [`Parameter`] below, which gives its meaning, unit, range and default.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Climate {
    pub north_c: f32,
    pub south_c: f32,
    pub cooling_c: f32,
    pub rainfall_mm: f32,
    pub wind_degrees: f32,
    pub rain_shadow: f32,
}

impl Climate {
    pub const NORTH: Parameter<Self> = Parameter {
        key: "northTemperature",
        label: "North",
        unit: "°C",
        help: "The mean temperature of the lowest land, at the northern edge.",
        default: 9.0,
        range: -30.0..=40.0,
        decimals: 1,
        field: |climate| &mut climate.north_c,
    };

    pub const SOUTH: Parameter<Self> = Parameter {
        key: "southTemperature",
        label: "South",
        unit: "°C",
        help: "The mean temperature of the lowest land, at the southern edge.",
        default: 15.0,
        range: -30.0..=40.0,
        decimals: 1,
        field: |climate| &mut climate.south_c,
    };

    pub const COOLING: Parameter<Self> = Parameter {
        key: "cooling",
        label: "Cooling",
        unit: "°C",
        help: "How much colder the highest land is than the lowest, before sculpting.",
        default: 18.0,
        range: 0.0..=50.0,
        decimals: 1,
        field: |climate| &mut climate.cooling_c,
    };

    pub const RAINFALL: Parameter<Self> = Parameter {
        key: "rainfall",
        label: "Rainfall",
        unit: "mm",
        help: "The year's rain where the wind first arrives.",
        default: 900.0,
        range: 0.0..=3000.0,
        decimals: 0,
        field: |climate| &mut climate.rainfall_mm,
    };

    pub const WIND: Parameter<Self> = Parameter {
        key: "wind",
        label: "Wind from",
        unit: "°",
        help: "The compass bearing that the wind comes from: 0 is north, and 270 west.",
        default: 260.0,
        range: 0.0..=360.0,
        decimals: 0,
        field: |climate| &mut climate.wind_degrees,
    };

    pub const RAIN_SHADOW: Parameter<Self> = Parameter {
        key: "rainShadow",
        label: "Rain shadow",
        unit: "%",
        help: "How much the wind rains as it climbs, and how dry it is beyond.",
        default: 45.0,
        range: 0.0..=100.0,
        decimals: 0,
        field: |climate| &mut climate.rain_shadow,
    };

    pub const PARAMETERS: &[Parameter<Self>] = &[
        Self::NORTH,
        Self::SOUTH,
        Self::COOLING,
        Self::RAINFALL,
        Self::WIND,
        Self::RAIN_SHADOW,
    ];
}
