//! Tests that invalid glTF files are refused with a reason.

use crate::import::read_model;
use worldloom_runtime::error::Result;

const ONE_TRIANGLE: &str = r#"{
    "asset": {"version": "2.0"},
    "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{
        "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
        "min": [0, 0, 0], "max": [0, 0, 0]
    }],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"uri": "a.bin", "byteLength": 36}]
}"#;

fn read(text: &str) -> Result<()> {
    read_model("a.gltf", text.as_bytes(), &|_| Ok(vec![0; 36]))?;
    Ok(())
}

#[track_caller]
fn assert_refused(valid: &str, invalid: &str, reason: &str) {
    let error = read(&ONE_TRIANGLE.replace(valid, invalid)).unwrap_err();
    assert!(error.to_string().contains(reason), "{error}");
}

#[test]
fn a_valid_file_is_read() {
    assert_eq!(read(ONE_TRIANGLE), Ok(()));
}

#[test]
fn an_accessor_of_the_wrong_type_is_named() {
    assert_refused(
        r#""POSITION": 0}"#,
        r#""POSITION": 0}, "indices": 0"#,
        "indices are of the wrong type",
    );
    assert_refused("VEC3", "VEC2", "positions are of the wrong type");
}

#[test]
fn a_missing_accessor_is_named() {
    assert_refused(r#""POSITION": 0"#, r#""POSITION": 7"#, "a missing accessor");
}
