//! Brush strokes: the `sculpt` and `paint` edits, and the stroke that is under way during a drag.

mod brush;
mod lift;
mod live;
mod paint;
mod paint_edit;
mod sculpt;
mod sculpt_edit;

pub use brush::Brush;
pub use live::LiveStroke;
pub use paint::{Paint, PaintStroke};
pub use paint_edit::{PaintLayer, PaintedLayer};
pub use sculpt::{SculptMode, SculptStroke};
pub(super) use sculpt_edit::LIFT_RANGE_M;
pub use sculpt_edit::{ClearSculpting, SculptBrush, SculptGround};
