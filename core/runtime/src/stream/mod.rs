//! Streams a world round a camera. It is what the editor draws, and what a game may.
//!
//! The [`Streamer`] grows the plants (`plants`), measures the instances (`world_stats`, by a
//! `surveyor`), groups them by a `quadtree`, gives each a level of detail (`levels`) and fills a
//! `cell_order` for each leaf.
//! The nearest buildings also get their `interiors`, and one may be a `cutaway`. What grows
//! underfoot is the `cover`.

mod batch_stats;
mod cell;
mod cell_order;
mod cover;
mod cutaway;
mod ground_fingerprints;
mod interiors;
mod levels;
mod lit_mesh;
mod mesh_cache;
mod plants;
mod quadtree;
mod streamer;
mod surveyor;
mod view;
mod world_stats;

pub use cell::{Cell, InstanceSpan};
pub use cover::CoverDrift;
pub use cutaway::cut_above;
pub use interiors::RoomLamp;
pub use plants::Planter;
pub use streamer::{PlannedInstance, ScenePlan, Streamed, Streamer, TriangleCounts};
pub use view::{LevelRule, StreamView};
pub use world_stats::InstanceLod;
