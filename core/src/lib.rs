//! Worldloom without a window.
//!
//! A world is a recipe: a few small generators, and a few bytes for each thing that stands in it. A game opens a built
//! [`World`] and inflates its batches at any level of detail. With the default feature `authoring`, a tool can also
//! open a `Project` and generate its world.
//!
//! ```
//! # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/version-1")).unwrap();
//! use worldloom_core::{Inflater, Mesh, World};
//!
//! let world = World::open("world")?;
//! let (mut inflater, mut mesh) = (Inflater::default(), Mesh::default());
//! for batch in 0..world.batch_count() {
//!     mesh.clear();
//!     let origin = inflater.inflate(&world, batch, 1, &mut mesh)?;
//!     println!("{} triangles at {origin:?}", mesh.triangle_count());
//! }
//! # Ok::<(), worldloom_core::Error>(())
//! ```
//!
//! The runtime needs no file system and starts no thread: see [`World::from_source`]. Share a world between threads, and
//! give each an [`Inflater`].
//!
//! Only what is documented here is promised to last. The hidden modules serve the editor.

#![warn(missing_docs)]

pub use error::{Error, Result};
pub use geometry::Mesh;
#[cfg(feature = "authoring")]
pub use project::Project;
pub use weave::{Collider, Material, Texture};
pub use world::{GroundView, Inflater, Instance, LiveGround, World};

#[doc(hidden)]
pub mod error;
#[doc(hidden)]
pub mod geometry;
#[doc(hidden)]
pub mod roam;
#[doc(hidden)]
pub mod weave;
#[doc(hidden)]
pub mod world;
#[doc(hidden)]
pub mod xml;

#[cfg(feature = "authoring")]
#[doc(hidden)]
pub mod export;
#[cfg(feature = "authoring")]
#[doc(hidden)]
pub mod generate;
#[cfg(feature = "authoring")]
#[doc(hidden)]
pub mod genetics;
#[cfg(feature = "authoring")]
#[doc(hidden)]
pub mod import;
#[cfg(feature = "authoring")]
#[doc(hidden)]
pub mod map;
#[cfg(feature = "authoring")]
#[doc(hidden)]
pub mod project;
#[cfg(feature = "authoring")]
#[doc(hidden)]
pub mod sculpting;
#[cfg(feature = "authoring")]
#[doc(hidden)]
pub mod store;
#[cfg(feature = "authoring")]
#[doc(hidden)]
pub mod walking;
#[cfg(feature = "authoring")]
#[doc(hidden)]
pub mod workshop;

/// Stands near the start of every file that Worldloom may replace without asking.
#[doc(hidden)]
pub const STAMP: &str = "Made by Worldloom";
