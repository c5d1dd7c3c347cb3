//! Tests bringing today's built-in styles into projects that the first release made.

use crate::Shell;
use crate::buildings::assert_valid;
use crate::fixtures::fixture;
use serde_json::json;
use worldloom_authoring::{Project, generate};
use worldloom_runtime::world::layout::Layout;
use worldloom_runtime::{Inflater, Mesh, World};
use worldloom_tests::editor::{Driver, UndoLog};

fn ids_and_footprints(layout: &Layout) -> Vec<(&str, &[[f32; 2]])> {
    let in_towns = layout.towns.iter().flat_map(|town| &town.buildings);
    in_towns
        .chain(&layout.buildings)
        .map(|building| (building.id.as_str(), building.footprint.as_slice()))
        .collect()
}

fn assert_every_mesh_is_valid(world: &World) {
    for (index, batch) in world.parts.batches.iter().enumerate() {
        for level in 0..4 {
            let mut mesh = Mesh::default();
            Inflater::default()
                .inflate(world, index, level, &mut mesh)
                .unwrap();
            if !batch.header.generator.starts_with("Kit") {
                assert_valid(&mesh, world.materials(), &batch.header.generator);
            }
        }
    }
}

/// Updates a stored project, and returns what the edit reported.
fn update(shell: &Shell, project: &str) -> String {
    shell.copy_in(&fixture(project), "p");
    let before = generate::world(&Project::open(shell.path("p")).unwrap()).unwrap();

    shell.write("script.json", r#"[{"do": "update-styles"}]"#);
    let report = shell.json("edit p --script script.json");

    let after = generate::world(&Project::open(shell.path("p")).unwrap()).unwrap();
    let [old, new] = [&before, &after].map(|world| ids_and_footprints(&world.parts.layout));
    assert!(!old.is_empty() && old == new);
    assert!(before.parts.ground.heights_m == after.parts.ground.heights_m);
    assert_every_mesh_is_valid(&after);
    assert!(shell.path("p/styles/modern.xml").exists());
    shell.refuses("edit p --script script.json", &["newer version"]);
    report.to_string()
}

fn is_as_stored(shell: &Shell, project: &str, file: &str) -> bool {
    shell.read(&format!("p/{file}")) == std::fs::read(fixture(project).join(file)).unwrap()
}

#[test]
fn an_update_replaces_the_released_files_and_keeps_every_building_in_its_place() {
    let shell = Shell::new();
    update(&shell, "eroded-project");

    assert!(!is_as_stored(
        &shell,
        "eroded-project",
        "generators/house.xml"
    ));
    assert!(is_as_stored(
        &shell,
        "eroded-project",
        "styles/timbered2.xml"
    ));
    assert_eq!(shell.json("check p")["problems"], json!([]));
}

#[test]
fn an_update_spares_and_names_the_files_that_the_designer_changed() {
    let shell = Shell::new();
    let report = update(&shell, "project");

    for file in ["generators/house.xml", "styles/timbered.xml"] {
        assert!(is_as_stored(&shell, "project", file), "{file}");
        assert!(report.contains(file), "{report}");
    }
    assert!(!is_as_stored(&shell, "project", "styles/desert.xml"));
}

#[test]
fn only_an_older_project_is_offered_the_update_which_is_one_step_to_undo() {
    const BUTTON: &str = "Update built-in styles";
    let mut editor = Driver::with(Project::open(fixture("project")).unwrap(), None, None);
    editor.click_each(&["Styles tab"]);
    let mut log = UndoLog::new(&editor);

    editor.click(BUTTON);
    log.record(&editor);
    assert!(!editor.shows(BUTTON));

    log.assert_undoes_each(&mut editor);
    assert!(editor.shows(BUTTON));
}
