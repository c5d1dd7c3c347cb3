//! Reads other programs' files: height maps, pictures, meshes, and maps of towns and worlds.
//!
//! [`IMPORTERS`] lists the formats, and the sub-folders have a reader for each. The readers'
//! results include notes on anything that they had to assume.

mod bundle;
mod formats;
mod heights;
mod input;
pub mod maps;
mod meshes;
mod options;
mod pictures;
mod read;
#[cfg(test)]
mod tests;
mod turn;

pub use bundle::{may_belong_to_height_map, sidecar_names};
pub use formats::{FileKind, IMPORTERS, Importer};
pub use heights::{FEW_LEVELS_NOTE, HeightSummary, Heights, Misreading, is_named_raw};
pub use input::NamedBytes;
pub use meshes::{ImportedMaterial, ImportedModel, ReadLinkedFile, simplify};
pub use options::{Encoding, HeightUnit, ReadOptions};
pub use pictures::{ColourClasses, squared_contrast};
pub use read::{is_mesh, read_classes, read_colours, read_height_files, read_heights, read_model};
pub use turn::Turn;
