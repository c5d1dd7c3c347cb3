//! The canvases in the middle of the window: the 2D map, the 3D view, and the turntable, which
//! previews a single generator.
//!
//! The map and the 3D view pass pointer input to a [`Tool`], which works the same way on both. The
//! tools themselves are in `features`.

mod brush;
mod canvases;
mod gl_view;
mod line_handles;
mod map;
mod map_marks;
mod navigation;
mod options;
mod pointer;
mod scene;
mod scene_marks;
mod scene_stream;
mod shading;
mod surface;
mod tool;
mod turntable;
mod wash;

pub use brush::{BrushSlot, BrushUse, Brushes};
pub use canvases::Canvases;
pub use gl_view::{HISTORY_LENGTH, photograph};
pub use line_handles::LineHandles;
pub use options::{CanvasOptions, Focus, Graphics, OpenFloor, Panes, SceneOptions};
pub use surface::{PickedInstance, Surface};
pub use tool::{CameraControl, Drag, Press, Tool, ToolContext, ToolInfo};
pub use turntable::{ScopePick, TurntableOptions};
pub use wash::WashKind;

use egui::Ui;
use glam::Vec2;

/// How many points of scrolling zoom by a factor of e.
const SCROLL_PER_ZOOM: f32 = 250.0;

pub fn to_glam(vector: egui::Vec2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

fn to_egui(vector: Vec2) -> egui::Vec2 {
    egui::vec2(vector.x, vector.y)
}

/// Returns this frame's zoom from the wheel or a pinch. A factor above 1 zooms in.
fn zoom_factor(ui: &Ui) -> f32 {
    ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / SCROLL_PER_ZOOM).exp())
}
