//! Mesh import: the glTF and OBJ readers, and the [`ImportedModel`] that they return.

pub mod gltf;
mod linked_files;
mod model;
pub mod obj;

pub use linked_files::{LinkedFiles, ReadLinkedFile};
pub use model::{ImportedMaterial, ImportedModel};
