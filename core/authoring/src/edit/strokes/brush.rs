//! The round brush that paints and sculpts.

use crate::edit::checks;
use crate::project::Parameter;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::smoothstep;

/// The fraction of the radius that is at full strength when the falloff is 0. It is just under 1,
/// so that `smoothstep` never divides by zero.
const MAX_CORE_FRACTION: f32 = 0.999;

/// The size, the strength and the softness of a stroke.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Brush {
    pub diameter_m: f32,
    /// The stroke's effect at the brush's centre, as a percentage of the full effect.
    pub strength: f32,
    /// The part of the radius over which the brush fades out, in percent.
    pub falloff: f32,
}

impl Brush {
    pub const SIZE: Parameter<Self> = Parameter {
        key: "size",
        label: "Size",
        unit: "m",
        help: "The width of the brush. Keys: [ and ]",
        default: 400.0,
        range: 10.0..=100_000.0,
        decimals: 0,
        field: |brush| &mut brush.diameter_m,
    };
    pub const STRENGTH: Parameter<Self> = Parameter {
        key: "strength",
        label: "Strength",
        unit: "%",
        help: "How much one stroke changes. Keys: - and =",
        default: 100.0,
        range: 1.0..=100.0,
        decimals: 0,
        field: |brush| &mut brush.strength,
    };
    pub const FALLOFF: Parameter<Self> = Parameter {
        key: "falloff",
        label: "Falloff",
        unit: "%",
        help: "How much of the brush fades out towards its rim.",
        default: 40.0,
        range: 0.0..=100.0,
        decimals: 0,
        field: |brush| &mut brush.falloff,
    };

    /// Validates an edit's fields and builds a brush from them. Omitted fields take their defaults.
    pub(super) fn checked(
        diameter_m: f32,
        strength: Option<f32>,
        falloff: Option<f32>,
    ) -> Result<Self> {
        let strength = strength.unwrap_or(Self::STRENGTH.default);
        let falloff = falloff.unwrap_or(Self::FALLOFF.default);
        Ok(Self {
            diameter_m: checks::allowed("diameter_m", diameter_m, &Self::SIZE)?,
            strength: checks::allowed("strength", strength, &Self::STRENGTH)?,
            falloff: checks::allowed("falloff", falloff, &Self::FALLOFF)?,
        })
    }

    /// Returns the brush's weight at a distance from its centre: 1 at the centre, 0 at the rim. The
    /// caller passes the radius, since a stroke widens a brush that is smaller than a cell.
    #[inline]
    pub fn weight(&self, distance_m: f32, radius_m: f32) -> f32 {
        smoothstep(
            radius_m,
            radius_m * (MAX_CORE_FRACTION - self.falloff / 100.0),
            distance_m,
        )
    }
}

impl Default for Brush {
    fn default() -> Self {
        Self {
            diameter_m: Self::SIZE.default,
            strength: Self::STRENGTH.default,
            falloff: Self::FALLOFF.default,
        }
    }
}
