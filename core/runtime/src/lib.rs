//! The runtime that a game links. It opens a built world, compiles the world's generators
//! (mesh-building programs written in XML), and runs them to make meshes and colliders.
//!
//! It starts no thread and needs no file system. The items at this root are re-exported by
//! `worldloom-core`, and are its stable API. The modules are public for the editor, and may change
//! in any release.

mod atlas;
pub mod catalogue;
pub mod error;
pub mod geometry;
pub mod interior;
mod parallel;
pub mod patterns;
pub mod roam;
pub mod stream;
pub mod weave;
pub mod world;
pub mod xml;

pub use atlas::{Atlas, Merged, MergedPart};
pub use error::{Error, Result};
pub use geometry::Mesh;
pub use patterns::Pattern;
pub use stream::{
    Cell, CoverDrift, InstanceSpan, LevelRule, RoomLamp, StreamView, Streamed, Streamer,
    TriangleCounts,
};
pub use weave::{
    Alpha, Attachments, Collider, Door, Interior, Light, Material, MaterialImages, NamedImage,
    Room, Sampler, Socket, Stairs, Surface, Texture, Wrap,
};
pub use world::{
    BuildingInfo, Category, GameData, GameShape, GroundChanges, GroundMaps, GroundTree, GroundView,
    Heights, Inflater, Instance, LiveGround, Marker, PlantCell, PropertyValue, RiverInfo, RoadInfo,
    TaggedObject, TownInfo, World,
};

/// Written near the start of every file that Worldloom may replace without asking.
pub const STAMP: &str = "Made by Worldloom";
