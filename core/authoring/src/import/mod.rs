//! Reads other programs' files: height maps, pictures and meshes.
//!
//! [`IMPORTERS`] lists the formats, and the sub-folders have a reader for each. Readers do not
//! scale the data, and their results include notes on anything that they had to assume.

mod formats;
mod heights;
mod input;
mod meshes;
mod options;
mod pictures;
mod read;
#[cfg(test)]
mod tests;

pub use formats::{FileKind, IMPORTERS, Importer};
pub use heights::{FEW_LEVELS_NOTE, HeightSummary, Heights, is_named_raw};
pub use meshes::{ImportedMaterial, ImportedModel, ReadLinkedFile};
pub use options::{Encoding, ReadOptions};
pub use pictures::{ColourClasses, squared_contrast};
pub use read::{is_mesh, read_classes, read_colours, read_heights, read_model};
