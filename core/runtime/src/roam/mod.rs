//! The ground as a triangle bintree (Hoult, "Real-time Optimally Adapting Meshes: An Overview", 2004).
//!
//! Two triangles that share a hypotenuse form a diamond, named by the sample at its centre, and split together. A
//! diamond's error bounds those of all below it, so cutting the tree at any tolerance leaves no crack. The tree covers
//! the next power of two; triangles that straddle the grid's edge split until they lie on one side of it.
//!
//! [`Bintree`] holds the bounds and gives static meshes. [`Roam`] keeps a mesh that follows a camera.

mod adapt;
mod bintree;
mod buffers;
mod cut;
mod diamond;
mod frustum;
mod morph;
mod queues;
#[cfg(test)]
mod tests;
mod triangulation;

pub use adapt::{Goal, Roam, Work};
pub use bintree::{BUILT_TOLERANCE_M, Bintree};
pub use buffers::Buffer;
pub use cut::Tolerance;
pub use frustum::{View, Visibility};
