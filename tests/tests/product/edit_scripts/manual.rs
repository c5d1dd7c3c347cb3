//! Tests that `docs/edits.md`, which is generated from the tables in `edit::reference`, lists every
//! edit and field, and that its examples apply.

use super::{Session, assert_reopens_equal, examples, write_example_files};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::Path;
use worldloom_authoring::edit::{Edit, reference};

/// Parses an edit that has an unknown name or field, and returns the valid names that `serde` lists
/// in its error.
fn expected_names(object: Value) -> BTreeSet<String> {
    let message = serde_json::from_value::<Edit>(object)
        .unwrap_err()
        .to_string();
    let quoted = message.split('`').skip(1).step_by(2);
    // The first quoted name is the unknown one.
    quoted.skip(1).map(str::to_owned).collect()
}

#[test]
fn the_manual_page_is_up_to_date() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/edits.md");
    if std::env::var_os("WORLDLOOM_REWRITE_DOCS").is_some() {
        std::fs::write(&path, reference::manual()).unwrap();
    }
    let page = std::fs::read_to_string(&path).unwrap();
    assert!(
        page.lines().eq(reference::manual().lines()),
        "docs/edits.md is out of date; run this test with WORLDLOOM_REWRITE_DOCS=1"
    );
}

#[test]
fn the_tables_list_every_edit_and_field() {
    let listed = reference::entries().map(|entry| entry.name.to_owned());
    assert_eq!(expected_names(json!({"do": "?"})), listed.collect());

    for entry in reference::entries() {
        let listed = entry.fields.iter().map(|field| field.name.to_owned());
        assert_eq!(
            expected_names(json!({"do": entry.name, "?": 0})),
            listed.collect(),
            "{}",
            entry.name
        );

        for field in entry.fields {
            let mut example: Value = serde_json::from_str(entry.example).unwrap();
            example.as_object_mut().unwrap().remove(field.name);
            let is_required = serde_json::from_value::<Edit>(example).is_err();
            assert_eq!(
                is_required, field.is_required,
                "{} of {}",
                field.name, entry.name
            );
        }
    }
}

#[test]
fn every_example_changes_the_project_and_survives_json() {
    let folder = tempfile::tempdir().unwrap();
    write_example_files(folder.path());
    let mut session = Session::new("island");

    for example in examples(folder.path()) {
        let edit: Edit = serde_json::from_value(example.clone()).unwrap();
        assert_eq!(serde_json::from_value::<Edit>(json!(edit)).unwrap(), edit);

        // That example is for a project from format 1.
        session.project.has_format_1_plans = matches!(edit, Edit::UsePatterns(_));
        let before = session.project.clone();
        session.apply(json!([example]));
        assert!(session.project != before, "{example}");
    }
    session.generate();
    assert_reopens_equal(&session.project, "after all examples");
}
