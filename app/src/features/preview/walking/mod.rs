//! The physics of the first-person walk through a world, using the rapier engine. This module does
//! not depend on the UI.

mod colliders;
mod walker;

pub use colliders::collider_builder;
pub use walker::Walker;
