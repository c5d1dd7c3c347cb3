//! The table of exporters, with a file for each format. The command line's `--to` and the editor's
//! export dialog both read it.
//!
//! To add a format, write a file like `json.rs` and list its `EXPORTER` here.

mod config;
mod geojson;
mod gltf;
mod godot;
mod json;
mod map;
mod obj;
mod pack;
mod unity;
mod unreal;

use super::exporter::Exporter;

/// Every exporter, in the order that they are offered in. The first is the dialog's default.
pub static EXPORTERS: &[Exporter] = &[
    config::EXPORTER,
    pack::EXPORTER,
    gltf::EXPORTER,
    obj::EXPORTER,
    unity::EXPORTER,
    unreal::EXPORTER,
    godot::EXPORTER,
    json::EXPORTER,
    geojson::EXPORTER,
    map::EXPORTER,
];

/// Returns the exporter with this [`Exporter::name`].
pub fn find_exporter(name: &str) -> Option<&'static Exporter> {
    EXPORTERS.iter().find(|exporter| exporter.name == name)
}
