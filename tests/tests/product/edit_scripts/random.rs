//! Fuzzes edits with random and extreme values. None may panic, or leave a project that cannot be
//! saved.

use super::{Session, assert_reopens_equal, examples, write_example_files};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use worldloom_authoring::edit::{self, Edit, WorldSource};
use worldloom_runtime::geometry::Key;

const ROUNDS: u64 = 6;
/// The chance that each number or string of an example is replaced.
const MUTATION_RATE: f32 = 0.2;
/// The chance that an example is left out of a round.
const SKIP_RATE: f32 = 0.25;

/// Replaces some of the numbers and strings in a JSON edit with awkward ones. `key` is the random
/// seed.
fn mutate(value: &mut Value, key: Key) {
    let numbers = json!([
        0, 1, 2, 3, 19, -1, 0.5, 35, 100, 600, 4096, 4097, 1e9, -1e30, 1e300
    ]);
    let strings = json!([
        "",
        " ",
        "a\u{0}\n\u{85}\u{2028}\u{ffff}",
        "<&\"'>",
        "../..",
        "c1",
        "p1",
        "d1",
        "Ünï"
    ]);
    let pick = |choices: &Value| {
        let choices = choices.as_array().unwrap();
        choices[key.label("choice").below(choices.len())].clone()
    };
    match value {
        Value::Object(fields) => {
            for (name, field) in fields.iter_mut().filter(|(name, _)| *name != "do") {
                mutate(field, key.label(name));
            }
        }
        Value::Array(items) => {
            for (index, item) in (0..).zip(items) {
                mutate(item, key.with(index));
            }
        }
        Value::Number(_) if key.unit() < MUTATION_RATE => *value = pick(&numbers),
        Value::String(_) if key.unit() < MUTATION_RATE => *value = pick(&strings),
        _ => {}
    }
}

/// Makes the paths of an import absolute, so that a mutated one such as `../..` is taken from
/// `base`, and never reads the developer's own files.
fn resolve_paths(example: &mut Value, base: &Path) {
    if !example["do"].as_str().unwrap().starts_with("import-") {
        return;
    }
    for field in ["file", "folder"] {
        if let Some(path) = example[field].as_str() {
            example[field] = base.join(path).to_str().into();
        }
    }
}

#[test]
fn mutated_examples_apply_or_change_nothing_and_the_project_stays_saveable() {
    let folder = tempfile::tempdir().unwrap();
    write_example_files(folder.path());
    let examples = examples(folder.path());
    let nested_folder = folder.path().join("outer/inner");
    fs::create_dir_all(&nested_folder).unwrap();
    let mut session = Session::new("island");
    let generated = session.generate();
    let mut accepted_count = 0;

    for round in 0..ROUNDS {
        let mut project = session.project.clone();
        for (index, example) in (0..).zip(&examples) {
            // Later examples remove what earlier ones add, so skip some to vary what is saved.
            let key = Key::new(round).with(index);
            let is_slow =
                example["do"] == "breed" || example["do"] == "import-height-map" && round > 1;
            if is_slow || key.label("skip").unit() < SKIP_RATE {
                continue;
            }
            let mut example = example.clone();
            example.as_object_mut().unwrap().remove("towns");
            mutate(&mut example, key);
            resolve_paths(&mut example, &nested_folder);
            let Ok(edit) = serde_json::from_value::<Edit>(example.clone()) else {
                continue;
            };

            let before = project.clone();
            let world = WorldSource::Shown {
                generated: Some(&generated),
                is_current: true,
            };
            match edit::apply(&edit, &mut project, world) {
                Ok(_) => accepted_count += 1,
                Err(_) => assert!(project == before, "{example}"),
            }
        }
        assert_reopens_equal(&project, &format!("round {round}"));
    }
    assert!(accepted_count > 80, "only {accepted_count} were accepted");
}

#[test]
fn any_text_can_be_a_name() {
    for name in [
        "",
        "  padded  ",
        "tab\tand\nline\u{0}",
        "\u{85}\u{2028}\u{fffe}",
        "<a href=\"x\">&amp;'",
    ] {
        let mut session = Session::new("blank");
        session.apply(json!([
            {"do": "set", "name": "name", "value": name},
            {"do": "add-community", "name": name, "at": [1000, 1000]},
            {"do": "add-town", "name": name, "at": [2000, 2000], "radius_m": 40},
            {"do": "add-building", "name": name, "blueprint": "House", "at": [300, 300]},
            {"do": "add-marker", "name": name, "at": [400, 300]},
            {"do": "change-style", "style": "Northern", "title": name},
            {"do": "freeze", "town": "d1"},
        ]));
        assert_reopens_equal(&session.project, name);
    }
}
