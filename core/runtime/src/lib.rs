//! What a game links: it opens a built world, weaves its generators and runs them.
//!
//! It starts no thread and needs no file system. The items at this root are re-exported by
//! `worldloom-core`, and promised to last. The modules serve the editor, and promise nothing.

pub mod error;
pub mod geometry;
pub mod roam;
pub mod weave;
pub mod world;
pub mod xml;

pub use error::{Error, Result};
pub use geometry::Mesh;
pub use weave::{Collider, Material, Texture};
pub use world::{GroundView, Inflater, Instance, LiveGround, World};

/// Written near the start of every file that Worldloom may replace without asking.
pub const STAMP: &str = "Made by Worldloom";
