//! Selecting objects of any kind on the map and in 3D, and what is done to a selection: moving,
//! turning, sizing, copying and deleting.

mod actions;
mod dragging;
mod handles;
mod outline;
mod panel;
mod picking;
mod snapping;
mod tool;

pub use actions::{focus, perform};
pub use outline::SelectionOutline;
pub use panel::{heading_of_other, placement_rows};
pub use tool::SelectTool;
