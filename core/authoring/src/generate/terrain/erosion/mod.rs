//! Erosion by water and by gravity.
//!
//! [`step`] erodes one grid a little. Its amounts are in cells, so a finer grid gets finer gullies.
//! [`coarse_to_fine`] runs it on ever finer grids, each adding to the valleys of the one before.

mod flood_plains;
mod levels;
mod params;
mod simulation;

pub use levels::{ErosionLevel, KeepGoing, coarse_to_fine, levels};
pub use params::ErosionParams;
pub use simulation::step;
