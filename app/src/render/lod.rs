//! The inputs that decide which level of detail (LOD) each instance in a scene gets.

use glam::Vec3;

/// How levels of detail are chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Each instance gets the level that suits its size on screen, as in a game.
    BySize,
    /// Every instance gets this level.
    Level(u8),
    /// A split-screen comparison: the first level to the left of a vertical line, and the second to
    /// its right.
    Wipe([u8; 2]),
    /// Every instance shows the shapes that it gives a physics engine.
    Colliders,
}

/// One of the two parts of the picture in a [`Detail::Wipe`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum WipeSide {
    Left,
    Right,
}

/// The mode and the camera properties that decide the levels of detail.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LodView {
    pub detail: Detail,
    pub eye: Vec3,
    /// The focal length: the pixels that a metre covers from a metre away.
    pub focal_px: f32,
    pub cutaway: Option<Cutaway>,
}

/// A building that is shown without all that is above head height on one of its storeys.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cutaway {
    /// The position of its instance.
    pub position: Vec3,
    pub storey: u8,
}
