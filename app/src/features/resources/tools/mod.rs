//! The brushes of the Resources tab.

mod resource_brush;
mod restore_brush;
mod stroke;
mod tree_brush;

pub use resource_brush::{ResourceBrush, ResourceMode};
pub use restore_brush::RestoreBrush;
pub use tree_brush::TreeBrush;
