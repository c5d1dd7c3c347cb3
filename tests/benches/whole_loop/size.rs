//! Measures the download size of a world in two forms: as its recipe (the generators, maps and
//! instances from which a game builds the meshes), and as compressed glTF meshes.

use crate::exports;
use crate::report::row;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use worldloom_authoring::export::ExportOptions;
use worldloom_authoring::{Project, generate};
use worldloom_runtime::World;

/// The strongest compression that keeps the nodes' names, and positions and UVs as floats.
const GLTFPACK_FLAGS: [&str; 4] = ["-cc", "-kn", "-vpf", "-vtf"];

pub fn measure() {
    let world = generate::world(&Project::preset("isles").unwrap()).unwrap();
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();

    export(&world, "gltf", &folder.join("meshes"));
    run(
        Command::new("gltfpack")
            .args(["-i", "meshes/world.glb", "-o", "packed.glb"])
            .args(GLTFPACK_FLAGS),
        folder,
    );
    let gzipped = File::create(folder.join("packed.glb.gz")).unwrap();
    run(
        Command::new("gzip")
            .args(["-9", "-c", "packed.glb"])
            .stdout(gzipped),
        folder,
    );

    let recipe_mb = zipped_recipe_bytes(&world) as f64 / 1e6;
    export(&world, "loom", folder);
    let packed_mb = megabytes(&folder.join("world.loom"));
    let meshes_mb = megabytes(&folder.join("packed.glb.gz"));
    row(
        "Every file of the default world's recipe, zipped",
        format!("{recipe_mb:.2} MB"),
    );
    row("Its world.loom", format!("{packed_mb:.3} MB"));
    row(
        "Its level 0 glTF, after gltfpack and gzip",
        format!("{meshes_mb:.1} MB: {:.0}×", meshes_mb / packed_mb),
    );
}

pub fn zipped_recipe_bytes(world: &World) -> u64 {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    export(world, "config", &folder.join("recipe"));
    run(
        Command::new("python3").args(["-m", "zipfile", "-c", "recipe.zip", "recipe"]),
        folder,
    );
    fs::metadata(folder.join("recipe.zip")).unwrap().len()
}

fn export(world: &World, format: &str, folder: &Path) {
    let options = ExportOptions {
        level: 0,
        ..ExportOptions::default()
    };
    exports::export(world, format, &options, folder);
}

fn run(command: &mut Command, folder: &Path) {
    let status = command
        .current_dir(folder)
        .status()
        .expect("a required tool did not start; tests/benches/run installs the tools");
    assert!(status.success(), "{command:?} failed");
}

fn megabytes(file: &Path) -> f64 {
    fs::metadata(file).unwrap().len() as f64 / 1e6
}
