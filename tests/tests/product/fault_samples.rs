//! Tests the awkward files in the `shared` folder beside the checkout, against the values that
//! independent programs read from them.

use crate::Shell;
use crate::samples::shared;
use crate::shell::{items, warnings};
use crate::terrain::assert_buildings_are_dry;
use serde_json::Value;
use worldloom_runtime::World;

fn truth() -> Value {
    serde_json::from_slice(&std::fs::read(shared("samples/faults/truth.json")).unwrap()).unwrap()
}

fn inspect(name: &str, flags: &str) -> Value {
    Shell::new().json(&format!(
        "inspect {} {flags}",
        shared("samples/faults").join(name).display()
    ))
}

/// Asserts that every number in `expected`, which may be a list, is matched in `found`.
fn assert_close(
    what: &str,
    found: &Value,
    expected: &Value,
    tolerance: impl Fn(f64) -> f64 + Copy,
) {
    match expected {
        Value::Array(numbers) => {
            for (index, number) in numbers.iter().enumerate() {
                assert_close(what, &found[index], number, tolerance);
            }
        }
        Value::Number(number) => {
            let number = number.as_f64().unwrap();
            let error = found.as_f64().map(|found| (found - number).abs());
            assert!(
                error.is_some_and(|error| error <= tolerance(number)),
                "{what}: {found} is not {number}"
            );
        }
        _ => {}
    }
}

#[test]
#[ignore = "needs the samples"]
fn every_awkward_height_map_and_mesh_gives_its_true_values() {
    for (name, expected) in truth().as_object().unwrap() {
        if name.ends_with(".fbx") || expected["classes"].is_array() {
            continue;
        }
        let found = inspect(name, "");

        let height_tolerance = if name.ends_with(".jpg") { 2.0 } else { 0.01 };
        for (fields, tolerance) in [
            (&["width", "height", "nodata_cells", "triangles"][..], 0.0),
            (&["min", "max", "mean", "corners"], height_tolerance),
            (&["bbox_min", "bbox_max"], 0.01),
        ] {
            for field in fields {
                assert_close(
                    &format!("{name}, {field}"),
                    &found[field],
                    &expected[field],
                    |_| tolerance,
                );
            }
        }
        assert_close(
            name,
            &found["cell_size_m"],
            &expected["cell_size_m"],
            |size_m| size_m / 100.0,
        );
        if expected["width"].is_number() {
            let shell = Shell::new();
            shell.json(&format!(
                "new p --samples 129 --heightmap {}",
                shared("samples/faults").join(name).display()
            ));
            shell.json("build p --out world");
        } else {
            assert!(!warnings(&found).contains("left out"), "{name}: {found}");
        }
    }
    assert!(warnings(&inspect("rotated.tif", "")).contains('°'));
    assert!(warnings(&inspect("feet_plane_only.tif", "")).contains("feet"));
}

#[test]
#[ignore = "needs the samples"]
fn a_lettered_map_has_its_five_states_and_the_sea() {
    let found = inspect("states_labelled.png", "--as colours");

    assert_eq!(items(&found["classes"]).len(), 6);
    for expected in items(&truth()["states_labelled.png"]["classes"]) {
        let class = items(&found["classes"])
            .iter()
            .find(|class| class["colour"] == expected["colour"]);
        assert_close(
            "area",
            &class.unwrap()["pixels"],
            &expected["pixels"],
            |pixels| pixels * 0.05,
        );
    }
}

#[test]
#[ignore = "needs the samples"]
fn no_corner_of_a_house_on_the_low_coast_is_under_the_sea() {
    let shell = Shell::new();
    shell.copy_in(&shared("samples/faults/low_coast.tif"), "coast.tif");

    for seed in ["", "--seed 2", "--seed 3"] {
        shell.json(&format!(
            "new p --heightmap coast.tif --samples 257 --force {seed}"
        ));
        shell.json("build p --out world");
        assert_buildings_are_dry(&World::open(shell.path("world")).unwrap());
    }
}
