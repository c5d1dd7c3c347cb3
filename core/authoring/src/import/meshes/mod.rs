//! Meshes with their materials: what reading one gives, and a reader for each format.

pub mod gltf;
mod linked_files;
mod model;
pub mod obj;

pub use linked_files::{LinkedFiles, ReadLinkedFile};
pub use model::{ImportedMaterial, ImportedModel};
