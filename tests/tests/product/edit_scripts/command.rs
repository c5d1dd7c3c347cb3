//! Tests `worldloom edit`, which applies a JSON script of edits to a saved project.

use super::write_example_files;
use crate::shell::{PROGRAM, Shell, files_in};
use serde_json::json;
use std::io::Write;
use std::process::{Command, Stdio};
use worldloom_authoring::Project;

const EDIT: &str = "edit vale --script script.json";

/// Makes a temporary folder that holds the project `vale`.
fn shell_with_project() -> Shell {
    let shell = Shell::new();
    shell.json("new vale --preset blank --samples 129");
    shell
}

#[test]
fn a_script_is_saved_and_reports_what_it_created() {
    let shell = shell_with_project();
    write_example_files(&shell.path(""));
    let script = json!([
        {"do": "add-community", "name": "Vale", "at": [2000, 2000], "towns": 0},
        {"do": "import-kit", "folder": "kit"},
        {"do": "add-prop", "generator": "KitBarrel", "at": [500, 600]},
        {"do": "sculpt", "brush": "flatten", "points": [[3500, 500]], "diameter_m": 700,
         "height_m": -30},
        {"do": "add-town", "name": "Atlantis", "at": [3500, 500], "radius_m": 40},
    ]);
    shell.write("script.json", script.to_string());

    let report = shell.json(EDIT);
    let created = json!([
        {"edit": 1, "community": "c1"},
        {"edit": 2, "kit_piece": "KitBarrel"},
        {"edit": 3, "piece": "p1"},
        {"edit": 5, "town": "d1"},
    ]);
    assert_eq!(report["created"], created);
    assert!(
        report["warnings"].to_string().contains("in the water"),
        "{report}"
    );

    assert!(
        !report["warnings"].to_string().contains("has no town"),
        "{report}"
    );

    // The project holds its own copy of the kit.
    std::fs::remove_dir_all(shell.path("kit")).unwrap();
    assert_eq!(shell.json("build vale --out world")["towns"], 0);
    assert!(String::from_utf8_lossy(&shell.read("world/layout.json")).contains("KitBarrel"));
}

#[test]
fn adding_a_town_keeps_the_capital_of_a_community_that_has_only_that() {
    let shell = shell_with_project();
    let community = json!([{"do": "add-community", "at": [2300, 2000], "towns": 1}]);
    shell.write("script.json", community.to_string());
    shell.json(EDIT);
    assert_eq!(shell.json("build vale --out world")["towns"], 1);

    let town = json!([{"do": "add-town", "name": "Saltby", "at": [1700, 2500], "radius_m": 60}]);
    shell.write("script.json", town.to_string());
    shell.json(EDIT);
    assert_eq!(shell.json("build vale --out world")["towns"], 2);
}

#[test]
fn a_line_that_is_left_with_one_point_gives_a_warning() {
    let shell = shell_with_project();
    let script = json!([{"do": "add-line", "generator": "Street", "points": [[2000, 2000]]}]);
    shell.write("script.json", script.to_string());

    assert_eq!(
        shell.json(EDIT)["warnings"],
        json!(["line 1 has only one point, so it builds nothing"])
    );
}

#[test]
fn the_manuals_first_script_applies_without_warnings() {
    let page = worldloom_authoring::edit::reference::manual();
    let (_, from_script) = page.split_once("```json").unwrap();
    let (script, _) = from_script.split_once("```").unwrap();

    let shell = Shell::new();
    shell.json("new vale --preset valley");
    shell.write("script.json", script);
    assert_eq!(shell.json(EDIT)["warnings"], json!([]));
}

#[test]
fn an_error_names_the_edit_and_its_line_and_nothing_is_saved() {
    let shell = shell_with_project();
    let refuses = |third_edit: &str, words: &[&str]| {
        let valid = r#"{"do": "set", "name": "seed", "value": 5}"#;
        shell.write(
            "script.json",
            format!("[\n{valid},\n\n{valid},\n{third_edit}\n]"),
        );
        shell.refuses(EDIT, &[&["script.json:5:"], words].concat());
    };
    refuses(
        r#"{"do": "freeze", "town": "Nowhere"}"#,
        &["edit 3 (freeze)", "no such town"],
    );
    refuses(
        r#"{"do": "add-twon"}"#,
        &["edit 3", "did you mean `add-town`"],
    );
    refuses(
        r#"{"do": "add-town", "at": [1, 1], "radius": 50}"#,
        &["did you mean `radius_m`"],
    );
    refuses(
        r#"{"do": "add-town"}"#,
        &["edit 3 (add-town)", "needs either the field `at`"],
    );
    refuses(
        r#"{"do": "add-marker"}"#,
        &["edit 3 (add-marker)", "needs either `at`, or both"],
    );
    refuses(
        r#"{"do": "add-town", "at": [1], "name": "A"}"#,
        &["at:", "two numbers"],
    );
    refuses(
        r#"{"do": "add-town", "at": [1, 2, 3]}"#,
        &["at:", "two numbers"],
    );
    refuses(
        r#"{"do": "add-town", "at": [1, 1], "radius_m": "50"}"#,
        &["radius_m:", "a number"],
    );
    // With two wrong fields, the name and the quoted value belong to the same one.
    refuses(
        r#"{"do": "add-town", "radius_m": "50", "at": ["7", 1]}"#,
        &[r#"at: invalid type: string "7""#],
    );
    refuses(
        r#"{"do": "add-town", "at": ["n/a", 1], "radius_m": "n/a"}"#,
        &[r#"radius_m: invalid type: string "n/a""#],
    );
    refuses(
        r#"{"do": "add-town", "at": [1, 1], "at": [2, 2]}"#,
        &["duplicate field `at`"],
    );
    refuses(r#"{"do": "add-town" "at": [1, 1]}"#, &["not valid JSON"]);
    refuses("7", &["edit 3", "must be an object"]);
}

#[test]
fn the_saved_base_terrain_is_regenerated_only_when_its_settings_change() {
    let shell = shell_with_project();
    shell.json("new fresh --preset blank --samples 129 --seed 5");
    assert!(shell.read("vale/layers/land.png") != shell.read("fresh/layers/land.png"));

    shell.write(
        "script.json",
        r#"[{"do": "set", "name": "seed", "value": 5}]"#,
    );
    shell.json(EDIT);
    assert!(shell.read("vale/layers/land.png") == shell.read("fresh/layers/land.png"));

    let saved = files_in(&shell.path("vale"));
    shell.write("script.json", "[]");
    shell.json(EDIT);
    assert!(files_in(&shell.path("vale")) == saved);
}

#[test]
fn a_script_may_come_from_standard_input_in_utf_16() {
    let shell = shell_with_project();
    let script = "\u{feff}[{\"do\": \"set\", \"name\": \"name\", \"value\": \"Åsgård\"}]\r\n";
    let bytes: Vec<u8> = script.encode_utf16().flat_map(u16::to_le_bytes).collect();

    let mut program = Command::new(PROGRAM)
        .args(["edit", "vale/project.xml", "--script", "-"])
        .current_dir(shell.path(""))
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    program.stdin.take().unwrap().write_all(&bytes).unwrap();
    assert!(program.wait().unwrap().success());
    assert_eq!(Project::open(shell.path("vale")).unwrap().name, "Åsgård");
}

#[test]
fn only_a_saved_project_can_be_edited() {
    let shell = shell_with_project();
    shell.json("build vale --out world");
    shell.write("script.json", "[]");
    shell.refuses(
        "edit isles --script script.json",
        &["is a preset", "worldloom new"],
    );
    shell.refuses("edit world --script script.json", &["is a built world"]);
    shell.refuses(
        "edit vale --script missing.json",
        &["missing.json", "cannot read it"],
    );
}

#[test]
fn a_script_that_breaks_a_generator_is_not_saved() {
    let shell = shell_with_project();
    let script = json!([{"do": "replace-file", "file": "generators/town.xml", "text": "<Library"}]);
    shell.write("script.json", script.to_string());
    shell.refuses(EDIT, &["was not saved", "generators/town.xml"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_project_that_is_open_in_the_editor_is_refused() {
    let shell = shell_with_project();
    shell.write("script.json", "[]");
    let project = Project::open(shell.path("vale")).unwrap();
    let home = shell.path("data/worldloom");
    let run_edit = || shell.run_with_shell_prefix("XDG_DATA_HOME=\"$PWD/data\"", EDIT);

    let editor =
        worldloom_tests::editor::Driver::with(project, Some(shell.path("vale")), Some(home));
    let (status, message) = run_edit();
    assert_eq!(status, Some(1));
    assert!(message.contains("is open in the editor"), "{message}");

    drop(editor);
    assert_eq!(run_edit().0, Some(0));
}
