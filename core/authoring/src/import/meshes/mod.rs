//! Mesh import: the glTF and OBJ readers, the [`ImportedModel`] that they return, and its
//! simplification.

pub mod gltf;
mod linked_files;
mod model;
pub mod obj;
mod simplify;

pub use linked_files::{LinkedFiles, ReadLinkedFile};
pub use model::{ImportedMaterial, ImportedModel};
pub use simplify::simplify;
