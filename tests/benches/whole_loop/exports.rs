//! Benchmarks what it costs to cut an export into tiles.

use crate::report::row;
use crate::timing::{ROUNDS, Rounds, timed};
use std::path::Path;
use worldloom::render::map_picture;
use worldloom_authoring::export::{ExportContext, ExportOptions, find_exporter};
use worldloom_authoring::store::Replace;
use worldloom_authoring::{Project, generate};
use worldloom_runtime::World;

const TILES_A_SIDE: usize = 10;

pub fn measure() {
    let world = generate::world(&Project::preset("isles").unwrap()).unwrap();
    let (mut whole, mut tiled) = (Rounds::default(), Rounds::default());
    for _ in 0..ROUNDS {
        whole.add(time_gltf_ms(&world, 1));
        tiled.add(time_gltf_ms(&world, TILES_A_SIDE));
    }
    row("The default world as a glTF at level 1", &whole);
    row(
        &format!("The same in {} tiles", TILES_A_SIDE.pow(2)),
        format!("{tiled}: {:.1}×", tiled.median_ms() / whole.median_ms()),
    );
}

fn time_gltf_ms(world: &World, tiles: usize) -> f32 {
    let folder = tempfile::tempdir().unwrap();
    let options = ExportOptions {
        level: 1,
        tiles,
        ..ExportOptions::default()
    };
    timed(|| export(world, "gltf", &options, folder.path())).ms
}

pub fn export(world: &World, format: &str, options: &ExportOptions, folder: &Path) {
    let context = ExportContext {
        replace: Replace::Nothing,
        progress: &|_| true,
        paint_map: map_picture,
    };
    find_exporter(format)
        .unwrap()
        .export(world, options, folder, &context)
        .unwrap();
}
