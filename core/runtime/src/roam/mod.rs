//! The ground as a triangle bintree, after Hoult, "Real-time Optimally Adapting Meshes: An
//! Overview" (2004).
//!
//! Each right triangle splits in two at the middle of its hypotenuse. Two triangles that share a
//! hypotenuse form a diamond, which is named by the sample at its centre, and they split together.
//! A diamond's error bound is at least that of every descendant, so cutting the tree at any
//! tolerance leaves no crack.
//!
//! The tree covers the next power of two above the grid's size. Triangles that straddle the grid's
//! edge split until they lie on one side of it.
//!
//! [`Bintree`] holds the error bounds and gives static meshes. [`Roam`] keeps a mesh that follows a
//! camera.

mod adapt;
mod bintree;
mod buffer;
mod culling;
mod cut;
mod diamond_shape;
mod error_bounds;
mod frustum;
mod goal;
mod morph;
mod outer_edges;
mod priority;
mod queues;
mod reshape;
#[cfg(test)]
mod tests;
mod triangulation;

pub use adapt::{Leaf, Roam};
pub use bintree::{BUILT_TOLERANCE_M, Bintree};
pub use buffer::Buffer;
pub use cut::Tolerance;
pub use frustum::{Frustum, Visibility};
pub use goal::{Goal, UpdateStats};
