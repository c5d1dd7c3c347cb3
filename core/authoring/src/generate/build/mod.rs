//! Turns the town plans and the roads into the mesh instances that a game draws, and into the
//! layout: the towns, streets and buildings as data for game logic.
//!
//! Each town is built by its own [`AreaBuilder`](area::AreaBuilder), and all that lies outside the
//! towns by one more.

mod area;
mod buildings;
mod built_towns;
mod country;
mod decks;
mod doorways;
mod drawn_footprint;
mod fields;
mod gameplay;
mod inputs;
mod local_memo;
mod lots;
mod pieces;
mod placement;
mod roads;
mod ruin;
mod streets;
mod town;
mod traced_lots;
mod walls;
mod waterside;
mod world;

pub use area::Built;
pub use inputs::BuildInputs;
pub use pieces::buildable_pieces;
pub use world::{BuildCache, build};
