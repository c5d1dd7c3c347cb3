//! The inputs that decide which level of detail (LOD) each instance in a scene gets.

use super::quality::MAX_COVER_REACH_M;
use glam::Vec3;
use worldloom_runtime::{LevelRule, StreamView};

/// With about 80 bytes for each, these take 640 MB. It limits a scene whose level is forced.
const MAX_SCENE_TRIANGLES: usize = 8 << 20;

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

impl LodView {
    /// Returns the runtime's view. `side` matters only in a split screen.
    pub(super) fn of_side(&self, side: WipeSide) -> StreamView {
        let mut view = StreamView::new(self.eye.into(), 1.0, 1.0);
        view.focal_px = self.focal_px;
        view.cover_reach_m = MAX_COVER_REACH_M;
        if let Some(Cutaway { position, storey }) = self.cutaway {
            view.cut_away(position.into(), storey);
        }

        view.most_triangles = Some(MAX_SCENE_TRIANGLES);
        match self.detail {
            Detail::BySize => view.most_triangles = None,
            Detail::Level(level) => view.levels = LevelRule::Fixed(level),
            Detail::Colliders => view.levels = LevelRule::Colliders,
            Detail::Wipe(levels) => {
                view.levels = LevelRule::Fixed(levels[side as usize]);
                view.most_triangles = Some(MAX_SCENE_TRIANGLES / 2);
                view.interior_reach_m = 0.0;
            }
        }
        view
    }
}

/// A building that is shown without all that is above head height on one of its storeys.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cutaway {
    /// The position of its instance.
    pub position: Vec3,
    pub storey: u8,
}
