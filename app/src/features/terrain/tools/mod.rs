//! The tools of the Terrain tab.

mod ground_brush;
mod landform;
mod profile;
mod sculpt;
mod springs;

pub use ground_brush::{GroundBrush, Painted};
pub use landform::{LandformTool, tool_name};
pub use profile::{ProfileLine, ProfileOverlay, ProfileTool};
pub use sculpt::SculptTool;
pub use springs::SpringTool;
