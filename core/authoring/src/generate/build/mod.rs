//! Builds on the plans and along the roads. It writes the instances that a game draws, and the
//! layout that tells the game about them.
//!
//! Each town is built by its own [`AreaBuilder`](area::AreaBuilder), and all that lies outside the
//! towns by one more.

mod area;
mod buildings;
mod inputs;
mod lots;
mod pieces;
mod placement;
mod streets;
mod town;
mod walls;
mod waterside;
mod world;

pub use area::Built;
pub use inputs::BuildInputs;
pub use pieces::buildable_pieces;
pub use world::build;
