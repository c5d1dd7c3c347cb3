//! Describes a mesh file: its number of triangles, and its bounds.

use crate::cli::report::Report;
use serde_json::json;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use worldloom_authoring::import::{is_mesh, read_model};
use worldloom_runtime::Result;
use worldloom_runtime::world::{read_file, read_file_ignoring_case};

/// Enough for any mesh format's signature.
const SIGNATURE_BYTES: u64 = 16;

pub fn is_mesh_file(path: &Path) -> bool {
    // If the file cannot be read, decide by its name alone. The importer reports the error later.
    let mut first_bytes = Vec::new();
    if let Ok(file) = File::open(path) {
        _ = file.take(SIGNATURE_BYTES).read_to_end(&mut first_bytes);
    }
    is_mesh(&path.to_string_lossy(), &first_bytes)
}

pub fn inspect(path: &Path) -> Result<Report> {
    // A mesh that was made on Windows may name its textures with backslashes.
    let read_linked =
        |name: &str| read_file_ignoring_case(&path.with_file_name(name.replace('\\', "/")));
    let model = read_model(&path.display().to_string(), &read_file(path)?, &read_linked)?;

    let triangles = model.mesh.triangle_count();
    let bounds = model.bounds();
    let min = bounds.min.to_array();
    let max = bounds.max.to_array();
    Ok(Report {
        text: format!("{triangles} triangles, with bounds from {min:?} to {max:?}"),
        json: json!({"triangles": triangles, "bbox_min": min, "bbox_max": max}),
        warnings: model.warnings,
    })
}
