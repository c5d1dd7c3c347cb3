//! `inspect`, of a mesh.

use super::Report;
use serde_json::json;
use std::io::Read;
use std::path::Path;
use worldloom_authoring::import::{self, read_model};
use worldloom_runtime::Result;

pub(super) fn is_mesh(path: &Path) -> bool {
    let mut start = Vec::new();
    _ = std::fs::File::open(path).and_then(|file| file.take(4).read_to_end(&mut start));
    import::is_mesh(&path.to_string_lossy(), &start)
}

pub(super) fn inspect(path: &Path) -> Result<Report> {
    let read = |path: &Path| worldloom_runtime::world::read_file(path);
    let neighbour = |name: &str| read(&path.with_file_name(name.replace('\\', "/")));
    let model = read_model(&path.display().to_string(), &read(path)?, &neighbour)?;
    let (triangles, [min, max]) = (
        model.mesh.triangle_count(),
        [model.bounds().min, model.bounds().max].map(|corner| corner.to_array()),
    );
    let json = json!({"triangles": triangles, "bbox_min": min, "bbox_max": max});
    Ok(Report {
        text: format!("{triangles} triangles, from {min:?} to {max:?}"),
        json,
        warnings: model.warnings,
    })
}
