//! Writes a built world in other programs' formats. Exporters read only the runtime's `World`,
//! never the project.
//!
//! [`EXPORTERS`] lists the formats, and `formats/` has a file for each. The rest of this folder is
//! the code that they share. An export is split into regions (tiles). A `Job` meshes each region's
//! instances and writes the files to a temporary folder, and moves them to the destination only
//! when all have been written.

mod clip;
mod engine;
mod estimate;
mod exporter;
mod formats;
mod gameplay;
mod glb;
mod ground;
mod hidden_faces;
mod hulls;
mod interiors;
mod job;
mod land;
mod layered_ground;
mod layout_file;
mod ledger;
mod merging;
mod mtl_writer;
mod names;
mod obj_writer;
mod options;
mod palette;
mod pose;
mod region;
mod shared_meshes;
mod staging;
mod triangles;

pub use estimate::Estimate;
pub use exporter::Exporter;
pub use formats::{EXPORTERS, find_exporter};
pub use glb::{Encoding, mesh_glb};
pub use ground::{GroundBudget, GroundGlb, ground_glb};
pub use job::{ExportContext, Exported, MapPainter};
pub use options::{ExportOptions, MAX_TILES, SupportedOptions};
pub use region::ExportRegion;
pub use staging::FolderChanges;
pub use triangles::Triangles;
