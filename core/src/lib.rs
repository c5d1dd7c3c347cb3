//! Worldloom as a library: loads the worlds that the editor builds, and generates their meshes.
//!
//! A built [`World`] stores no meshes. It stores a few small mesh-building programs, called
//! generators, and a few bytes for each instance of one. A game inflates the instances (runs their
//! generators) at any level of detail, a batch at a time. With the default feature `authoring`, a
//! tool can also open a `Project` and generate its world.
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
//! A [`Streamer`] does that round a moving camera, and an [`Atlas`] gives its meshes one material.
//!
//! The runtime needs no file system and starts no thread: see [`World::from_pack`]. Share a world
//! between threads, and give each thread its own [`Inflater`].
//!
//! The items documented here are the stable API. The crates behind this one serve the editor, and
//! may change in any release.

#![warn(missing_docs)]

#[cfg(feature = "authoring")]
mod project;

#[cfg(feature = "authoring")]
pub use project::Project;
pub use worldloom_runtime::{
    Alpha, Atlas, Attachments, BuildingInfo, Category, Cell, Collider, CoverDrift, Door, Error,
    GameData, GameShape, GroundChanges, GroundMaps, GroundTree, GroundView, Heights, Inflater,
    Instance, InstanceSpan, Interior, LevelRule, Light, LiveGround, Marker, Material,
    MaterialImages, Merged, MergedPart, Mesh, NamedImage, Pattern, PlantCell, PropertyValue,
    Result, RiverInfo, RoadInfo, Room, RoomLamp, Sampler, Socket, Stairs, StreamView, Streamed,
    Streamer, Surface, TaggedObject, Texture, TownInfo, TriangleCounts, World, Wrap,
};
