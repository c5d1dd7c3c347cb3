//! The tools of the Terrain tab.

mod ground_brush;
mod profile;
mod sculpt;
mod springs;

pub use ground_brush::GroundBrush;
pub use profile::{ProfileLine, ProfileOverlay, ProfileTool};
pub use sculpt::SculptTool;
pub use springs::SpringTool;
