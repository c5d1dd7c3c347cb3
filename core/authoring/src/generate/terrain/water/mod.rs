//! Fresh water: where it drains, the lakes and rivers that it forms, and how wet the ground is.

mod beds;
pub mod drainage;
mod lakes;
mod river_course;
mod rivers;
mod routing;
mod waters;
mod wetness;

pub use routing::{FixedWaters, natural_lakes, routing_cell_m};
pub use waters::{EarlierWaters, NearbyRiver, Waters};
