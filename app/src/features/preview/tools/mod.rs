//! The tools of the 3D tab.

mod walk;

pub use walk::WalkTool;
