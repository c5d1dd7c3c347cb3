//! Tests opening projects that format 1 read differently: misread height maps, and text that is not
//! UTF-8.
//!
//! Each `misread/FILE.xml` among the fixtures is the `project.xml` that the first release made from
//! that height map, and `heights.txt` has a hash of the ground that it built.

use crate::Shell;
use crate::fixtures::fixture;
use crate::height_files::{assert_is_the_hill, height_fixture, hill};
use crate::shell::warnings;
use std::fs;
use worldloom_authoring::{Project, generate};
use worldloom_tests::editor::Driver;

/// The one stored project whose height map was read correctly.
const WELL_READ: &str = "big_endian.tif";

/// Puts the stored project of a height map in the folder `p`.
fn with_stored_project(height_map: &str) -> Shell {
    let shell = Shell::new();
    for folder in ["styles", "generators", "kits"] {
        shell.copy_in(
            &fixture("eroded-project").join(folder),
            &format!("p/{folder}"),
        );
    }
    shell.copy_in(
        &fixture(&format!("misread/{height_map}.xml")),
        "p/project.xml",
    );
    shell.copy_in(
        &height_fixture(height_map),
        &format!("p/imports/{height_map}"),
    );
    shell
}

fn open(shell: &Shell) -> Project {
    Project::open(shell.path("p")).unwrap()
}

/// Returns the 64-bit FNV-1a hash of a project's ground.
fn hash_of_ground(project: &Project) -> String {
    let world = generate::world(project).unwrap();
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for byte in world
        .parts
        .ground
        .heights_m
        .cells()
        .iter()
        .flat_map(|height| height.to_le_bytes())
    {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    }
    format!("{hash:016x}")
}

fn apply(shell: &Shell, edit: &str) {
    shell.write("script.json", format!("[{edit}]"));
    shell.json("edit p --script script.json");
}

#[test]
fn a_misread_height_map_keeps_its_land_through_a_save_and_is_offered_the_right_reading() {
    for line in fs::read_to_string(fixture("misread/heights.txt"))
        .unwrap()
        .lines()
    {
        let (name, hash) = line.split_once(' ').unwrap();
        let shell = with_stored_project(name);
        assert_eq!(hash_of_ground(&open(&shell)), hash, "{name}");

        apply(&shell, r#"{"do": "set", "name": "woodland", "value": 40}"#);
        assert!(
            shell
                .read_text("p/project.xml")
                .contains(r#"<Project version="2""#)
        );
        assert_eq!(hash_of_ground(&open(&shell)), hash, "{name}, once saved");

        let is_offered = warnings(&shell.json("build p --out w")).contains("correct-height-map");
        assert_eq!(is_offered, name != WELL_READ, "{name}");
    }
}

#[test]
fn the_right_reading_gives_true_metres_and_ends_the_offer() {
    for name in [
        "band_in_feet.tif",
        "compound_feet.tif",
        "web_mercator.tif",
        "masked.tif",
        "undeclared.tif",
    ] {
        let shell = with_stored_project(name);
        apply(
            &shell,
            r#"{"do": "set", "name": "rivers", "value": 30}, {"do": "correct-height-map"}"#,
        );

        let project = open(&shell);
        let map = project.height_map.as_ref().unwrap();
        assert_is_the_hill(name, &map.heights, 0.01);
        assert!(
            (map.high_m - 236.0).abs() < 0.01 && map.low_m > 0.0,
            "{name}"
        );
        assert!(
            (project.terrain.width_m - 47.0 * 30.0).abs() < 5.0,
            "{name}"
        );
        assert_eq!(
            [project.terrain.samples, project.terrain.rivers],
            [129.0, 30.0]
        );
        shell.refuses("edit p --script script.json", &["no misread height map"]);
    }
}

#[test]
fn the_editor_offers_to_turn_a_cropped_map_upright_and_can_undo_it() {
    let shell = with_stored_project("south_up.tif");
    let mut editor = Driver::with(open(&shell), Some(shell.path("p")), None);
    let north_west_m = |editor: &Driver| {
        editor
            .project()
            .height_map
            .as_ref()
            .unwrap()
            .heights
            .samples[(0, 0)]
    };
    assert!(editor.shows("it was mirrored or turned"));
    assert_eq!(north_west_m(&editor), hill()[(4, 29)]);

    editor.click("Read it correctly");
    assert_eq!(north_west_m(&editor), hill()[(4, 6)]);
    assert!(!editor.shows("it was mirrored or turned"));

    editor.undo(1);
    assert_eq!(north_west_m(&editor), hill()[(4, 29)]);
}

#[test]
fn windows_1252_opens_in_format_1_and_is_named_as_the_cause_in_format_2() {
    let shell = with_stored_project(WELL_READ);
    let save_as_1252 = |file: &str, from: &str, to: &str| {
        shell.edit(file, from, to);
        let text = shell.read_text(file);
        shell.write(
            file,
            Vec::from_iter(
                text.chars()
                    .map(|letter| u8::try_from(letter).unwrap_or(b'?')),
            ),
        );
    };
    save_as_1252("p/project.xml", r#"name="hill""#, r#"name="Ørn""#);
    save_as_1252(
        "p/styles/northern.xml",
        r#"name="Northern""#,
        r#"name="Nørdic""#,
    );
    let assert_is_whole = || {
        let project = open(&shell);
        assert_eq!(project.name, "Ørn");
        assert_eq!(project.read_styles().unwrap()[1].name, "Nørdic");
    };
    assert_is_whole();
    apply(&shell, r#"{"do": "set", "name": "woodland", "value": 40}"#);
    assert_is_whole();

    save_as_1252("p/project.xml", "Ørn", "Ærø");
    shell.refuses(
        "build p --out w",
        &["project.xml:3: this is not UTF-8 text"],
    );
}

#[test]
fn a_style_whose_name_format_1_garbled_stays_with_its_town() {
    let shell = Shell::new();
    shell.copy_in(&fixture("eroded-project"), "p");
    let style = shell
        .read_text("p/styles/timbered2.xml")
        .replace("UTF-8", "windows-1251");
    let (before, after) = style.split_once(r#"name="Timbered2""#).unwrap();
    // `Русь` in Windows-1251, which format 1 took for `Ðóñü`.
    let name = b"name=\"\xd0\xf3\xf1\xfc\"";
    shell.write(
        "p/styles/timbered2.xml",
        [before.as_bytes(), name, after.as_bytes()].concat(),
    );
    let xml = shell.read_text("p/project.xml");
    shell.write("p/project.xml", xml.replace(r#""Timbered2""#, r#""Ðóñü""#));

    let towns = open(&shell).overrides.towns;
    assert!(
        towns
            .iter()
            .any(|town| town.style.as_deref() == Some("Русь"))
    );
}

#[test]
fn what_git_does_to_a_project_is_named_as_the_cause() {
    let shell = Shell::new();
    shell.copy_in(&fixture("project"), "p");
    let sculpting = shell.read("p/layers/sculpt.png");

    shell.write(
        "p/layers/sculpt.png",
        "version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 9\n",
    );
    shell.refuses("build p --out w", &["sculpt.png", "git lfs pull"]);

    fs::remove_file(shell.path("p/layers/sculpt.png")).unwrap();
    shell.write("p/layers/Sculpt.PNG", sculpting);
    if !shell.path("p/layers/sculpt.png").exists() {
        shell.refuses("build p --out w", &["Sculpt.PNG", "upper and lower case"]);
    }

    shell.edit(
        "p/project.xml",
        "  <Trees",
        "<<<<<<< HEAD\n=======\n>>>>>>> main\n  <Trees",
    );
    shell.refuses("build p --out w", &["project.xml:", "Git merge conflict"]);
}
