//! Two terrain edits: `sculpt`, which describes one brush stroke as data that a script can give,
//! and the edit that clears all sculpting.

use super::{Brush, SculptMode};
use crate::edit::checks;
use crate::edit::context::{Action, Context};
use crate::project::{Sculpt, Terrain};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use worldloom_runtime::error::{Error, Result};

/// How far one stroke may raise or lower the ground.
pub const LIFT_RANGE_M: RangeInclusive<f32> = 0.0..=9000.0;
/// Unless a falloff is given, raising makes a rounded hill and not a plateau.
const HILL_FALLOFF: f32 = 100.0;

/// One stroke of sculpting.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SculptGround {
    pub brush: SculptBrush,
    /// The stroke's path, in metres.
    pub points: Vec<Vec2>,
    pub diameter_m: f32,
    /// For raise and lower, the exact change in height along the path; without it, the stroke
    /// accumulates like a mouse drag. For flatten, the target height.
    pub height_m: Option<f32>,
    /// In percent.
    pub strength: Option<f32>,
    /// The part of the radius over which the brush fades out, in percent.
    pub falloff: Option<f32>,
}

/// A [`SculptMode`] without its data, as JSON names it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SculptBrush {
    Raise,
    Lower,
    Smooth,
    Flatten,
    Roughen,
    Erode,
    Ramp,
    Restore,
}

/// Removes all sculpting.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClearSculpting {}

impl SculptGround {
    /// Builds the edit for a mouse drag with a sculpting tool.
    pub fn new(mode: SculptMode, brush: Brush, points: Vec<Vec2>) -> Self {
        let mut height_m = None;
        let kind = match mode {
            SculptMode::Raise => SculptBrush::Raise,
            SculptMode::Lower => SculptBrush::Lower,
            SculptMode::Smooth => SculptBrush::Smooth,
            SculptMode::Flatten(level_m) => {
                height_m = level_m;
                SculptBrush::Flatten
            }
            SculptMode::Roughen => SculptBrush::Roughen,
            SculptMode::Erode => SculptBrush::Erode,
            SculptMode::Ramp => SculptBrush::Ramp,
            SculptMode::Restore => SculptBrush::Restore,
        };
        Self {
            brush: kind,
            points,
            diameter_m: brush.diameter_m,
            height_m,
            strength: Some(brush.strength),
            falloff: Some(brush.falloff),
        }
    }

    pub(super) fn mode(&self) -> SculptMode {
        match self.brush {
            SculptBrush::Raise => SculptMode::Raise,
            SculptBrush::Lower => SculptMode::Lower,
            SculptBrush::Smooth => SculptMode::Smooth,
            SculptBrush::Flatten => SculptMode::Flatten(self.height_m),
            SculptBrush::Roughen => SculptMode::Roughen,
            SculptBrush::Erode => SculptMode::Erode,
            SculptBrush::Ramp => SculptMode::Ramp,
            SculptBrush::Restore => SculptMode::Restore,
        }
    }

    pub(super) fn checked_brush(&self) -> Result<Brush> {
        let falloff = match self.brush {
            SculptBrush::Raise | SculptBrush::Lower => self.falloff.or(Some(HILL_FALLOFF)),
            _ => self.falloff,
        };
        Brush::checked(self.diameter_m, self.strength, falloff)
    }

    /// Validates `height_m`. Returns the signed change in height for an exact raise or lower, or
    /// `None` for any other stroke.
    pub(super) fn checked_lift_m(&self) -> Result<Option<f32>> {
        let Some(height_m) = self.height_m else {
            return Ok(None);
        };
        let sign = match self.brush {
            SculptBrush::Raise => 1.0,
            SculptBrush::Lower => -1.0,
            SculptBrush::Flatten => {
                // A target height has the same valid range as the sea level.
                checks::allowed("height_m", height_m, &Terrain::SEA_LEVEL)?;
                return Ok(None);
            }
            _ => {
                return Err(Error::invalid(
                    "height_m",
                    "is only for raise, lower and flatten",
                ));
            }
        };
        if self.strength.is_some() {
            return Err(Error::invalid(
                "strength",
                "cannot be given with `height_m`",
            ));
        }
        Ok(Some(
            sign * checks::in_range("height_m", height_m, &LIFT_RANGE_M, "m")?,
        ))
    }
}

impl Action for ClearSculpting {
    fn undo_name(&self) -> String {
        "clear sculpting".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        context.project.sculpt = Sculpt::default();
        Ok(())
    }
}
