//! Tests of the adaptive ground mesh (ROAM) on seeded random terrain. They measure the meshes
//! directly against the height field and the camera's projection.

mod adaptive;
mod checks;
mod flight;
mod static_meshes;
