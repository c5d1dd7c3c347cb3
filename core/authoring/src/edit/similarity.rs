//! A move, a turn and a change of size on the map, as an edit applies them to a group of objects.

use super::checks;
use crate::project::{Piece, PieceKind, Project};
use glam::Vec2;
use std::ops::RangeInclusive;
use worldloom_runtime::{Error, Result};

const TURN_DEGREES: RangeInclusive<f32> = -360.0..=360.0;
pub const SCALE_FACTORS: RangeInclusive<f32> = 0.01..=100.0;

/// Turns and scales about `from_m`, and then moves that point to `to_m`.
#[derive(Debug, Clone, Copy)]
pub struct Similarity {
    pub from_m: Vec2,
    pub to_m: Vec2,
    /// Anticlockwise as seen from above, as a piece's turn is.
    pub turn_degrees: f32,
    pub scale: f32,
}

impl Similarity {
    /// Checks an edit's fields `turn` and `scale`.
    pub(super) fn checked(
        from_m: Vec2,
        to_m: Vec2,
        turn: Option<f32>,
        scale: Option<f32>,
    ) -> Result<Self> {
        Ok(Self {
            from_m,
            to_m,
            turn_degrees: checks::in_range("turn", turn.unwrap_or(0.0), &TURN_DEGREES, "degrees")?,
            scale: checks::in_range("scale", scale.unwrap_or(1.0), &SCALE_FACTORS, "")?,
        })
    }

    pub fn point(self, at_m: Vec2) -> Vec2 {
        let (sin, cos) = libm::sincosf(self.turn_degrees.to_radians());
        self.to_m + Vec2::new(cos, -sin).rotate(at_m - self.from_m) * self.scale
    }

    /// Returns an angle after the turn, from −180° to 180°.
    pub(super) fn turned(self, degrees: f32) -> f32 {
        to_hundredths((degrees + self.turn_degrees + 180.0).rem_euclid(360.0) - 180.0)
    }

    /// Returns the stored form of where a point goes. `name` is its object's, for the error.
    pub(super) fn place(self, at_m: Vec2, name: &str, project: &Project) -> Result<Vec2> {
        checks::normalised_position(name, self.point(at_m), project)
            .map_err(|_| Error::invalid(name, "would lie outside the world"))
    }

    pub(super) fn places(
        self,
        points_m: impl IntoIterator<Item = Vec2>,
        name: &str,
        project: &Project,
    ) -> Result<Vec<Vec2>> {
        points_m
            .into_iter()
            .map(|at_m| self.place(at_m, name, project))
            .collect()
    }

    /// Moves a piece that is at `at_m`. A building grows in plan, and keeps its storeys.
    pub(super) fn move_piece(self, piece: &mut Piece, at_m: Vec2, project: &Project) -> Result<()> {
        let title = piece.title().to_owned();
        piece.place = self.place(at_m, &title, project)?;
        if self.turn_degrees != 0.0 {
            Piece::TURN.set(piece, self.turned(piece.turn_degrees));
        }
        let sizes: &[_] = match piece.kind {
            _ if self.scale == 1.0 => &[],
            PieceKind::Building => &[Piece::WIDTH, Piece::DEPTH],
            PieceKind::Prop => &[Piece::SCALE],
            PieceKind::Marker => &[],
        };
        for size in sizes {
            let field = format!("the {} of {title}", size.key);
            checks::set(
                &field,
                to_hundredths(size.get(piece) * self.scale),
                size,
                piece,
            )?;
        }
        Ok(())
    }
}

/// Rounds a number so that it is short in the project file.
fn to_hundredths(value: f32) -> f32 {
    (value * 100.0).round() / 100.0
}
