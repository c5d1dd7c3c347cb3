//! Generates the roads between towns.
//!
//! A road runs from an exit of one town to an exit of another. It stays outside every town's rim
//! (its enclosing circle), so no road changes a town's plan. Roads are routed shortest first, and
//! later roads prefer to share the earlier ones. Tracks then join the sites to them, and ferries
//! join the ports that no good road does.

mod costs;
mod ferries;
mod field_tracks;
mod routes;
mod smoothing;
mod stop;
mod stretches;
mod tracks;

pub use routes::{RouteOrder, Routes};
pub use stop::RoadStop;
pub use stretches::{RoadOrder, Stretches, network};
