//! Erodes a height field by simulating running water and gravity.
//!
//! [`step`] runs one iteration on one grid. Its distances are measured in cells, so a finer grid
//! gets finer gullies. [`coarse_to_fine`] runs it on ever finer grids, each adding detail to the
//! valleys of the last.

mod flood_plains;
mod levels;
mod params;
mod simulation;

pub use levels::{ErosionLevel, KeepGoing, coarse_to_fine, levels, patch_change_m};
pub use params::ErosionParams;
pub use simulation::step;
