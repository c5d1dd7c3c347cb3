//! Tests on seeded random ground, checked against the heights and the camera themselves.

mod adaptive;
mod checks;
mod flight;
mod static_meshes;
