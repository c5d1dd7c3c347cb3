//! Sculpting: strokes that change a project's sculpt layer, and a draft of the world that shows them at once.

mod chisel;
mod draft;

pub use chisel::{Chisel, SculptStroke};
pub use draft::Draft;
