//! What the canvases are asked to show.

use super::wash::WashKind;
use crate::render::{Detail, GroundOptions};
use glam::Vec3;
use worldloom_runtime::world::layout::Town;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Panes {
    Map,
    /// The map at the left, and the 3D view at the right.
    Split,
    Scene,
}

#[derive(Clone, Copy)]
pub struct CanvasOptions {
    pub panes: Panes,
    pub wash: WashKind,
    pub shows_contours: bool,
    pub scene: SceneOptions,
    /// False behind a dialog.
    pub takes_input: bool,
}

/// How the 3D view is drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SceneOptions {
    pub detail: Detail,
    /// Whether each level of detail gets a colour of its own.
    pub tints_levels: bool,
    pub ground: GroundOptions,
}

impl Default for SceneOptions {
    fn default() -> Self {
        Self {
            detail: Detail::BySize,
            tints_levels: false,
            ground: GroundOptions::default(),
        }
    }
}

/// What the views are moved to show.
#[derive(Clone, Copy)]
pub enum Focus<'a> {
    World,
    Town(&'a Town),
    /// A single building, prop or marker, which the 3D view shows from its front.
    Item {
        /// The middle of its base.
        position: Vec3,
        size_m: f32,
        /// In radians.
        heading: f32,
    },
}
