//! The physics of walking through a world, with rapier. It knows nothing of the window.

mod colliders;
mod walker;

pub use colliders::collider_builder;
pub use walker::Walker;
