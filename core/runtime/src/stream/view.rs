//! The camera and the limits that a world is streamed for.

use crate::error::{Error, Result};
use glam::Vec3;

const DEFAULT_TRIANGLES_PER_UPDATE: usize = 700_000;
const DEFAULT_COVER_REACH_M: f32 = 70.0;
const DEFAULT_INTERIOR_REACH_M: f32 = 30.0;

/// How levels of detail are chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum LevelRule {
    /// Each instance gets the level that the designer chose for its size on screen.
    BySize,
    /// Every instance gets this level, as far as the budget allows.
    Fixed(u8),
    /// Every instance shows the shapes that it gives a physics engine.
    Colliders,
}

/// Where the camera is, and what a [`Streamer`](super::Streamer) may spend on it. The direction
/// does not count, so that turning is free.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct StreamView {
    /// In world metres.
    pub eye: [f32; 3],
    /// The pixels that a metre covers, from a metre away.
    pub focal_px: f32,
    /// By default, [`LevelRule::BySize`].
    pub levels: LevelRule,
    /// The budget for all the cells together. `None`, the default, is the designer's. A world that
    /// is over it even at its coarsest gets a quarter of it on top, for what is nearest.
    pub most_triangles: Option<usize>,
    /// Once an update has inflated this many, the farther cells stay coarse until the next. The
    /// default is 700,000.
    pub triangles_per_update: usize,
    /// How far from the eye grass and flowers are grown. The default is 70, and 0 is none.
    pub cover_reach_m: f32,
    /// The 16 nearest buildings within this distance get their interiors. The default is 30.
    pub interior_reach_m: f32,
    pub(super) cutaway: Option<Cutaway>,
}

/// A building that is shown without all that is above head height on one of its storeys.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Cutaway {
    /// The position of its instance.
    pub position: Vec3,
    pub storey: u8,
}

impl StreamView {
    /// Creates a view for a picture `height_px` high. `field_of_view` is vertical, in radians.
    pub fn new(eye: [f32; 3], field_of_view: f32, height_px: f32) -> Self {
        Self {
            eye,
            focal_px: height_px / 2.0 / libm::tanf(field_of_view / 2.0),
            levels: LevelRule::BySize,
            most_triangles: None,
            triangles_per_update: DEFAULT_TRIANGLES_PER_UPDATE,
            cover_reach_m: DEFAULT_COVER_REACH_M,
            interior_reach_m: DEFAULT_INTERIOR_REACH_M,
            cutaway: None,
        }
    }

    /// Opens the enterable building whose instance is at `position` to the sky, from head height
    /// on one storey.
    pub fn cut_away(&mut self, position: [f32; 3], storey: u8) {
        self.cutaway = Some(Cutaway {
            position: position.into(),
            storey,
        });
    }
}

impl StreamView {
    pub(super) fn check(&self) -> Result<()> {
        if Vec3::from(self.eye).is_finite() && self.focal_px.is_finite() && self.focal_px > 0.0 {
            return Ok(());
        }
        let message = "needs a finite eye, and a field of view and a height above 0";
        Err(Error::invalid("the view", message))
    }
}
