//! Roads between towns.
//!
//! Each runs from an exit of one town to an exit of another, and keeps outside every town's rim, so
//! no road changes a plan. They are routed shortest first, and share the ways that are there
//! already.

mod costs;
mod routes;
mod smoothing;
mod stop;
mod stretches;

pub use routes::Routes;
pub use stop::RoadStop;
pub use stretches::network;
