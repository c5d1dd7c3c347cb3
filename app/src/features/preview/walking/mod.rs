//! The physics of walking through a world, with rapier. It does not depend on the UI.

mod colliders;
mod walker;

pub use colliders::collider_builder;
pub use walker::Walker;
