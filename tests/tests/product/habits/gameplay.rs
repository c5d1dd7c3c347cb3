//! Markers, areas and paths, and game data on them and on a generated building.

use super::*;
use egui::{Key, Modifiers};
use worldloom_runtime::PropertyValue;
use worldloom_tests::editor::UndoLog;

#[test]
fn markers_areas_and_paths_are_drawn_and_given_a_type_tags_and_properties() {
    let mut editor = editor_with(json!([]));
    let mut log = UndoLog::new(&editor);
    editor.click_each(&["Gameplay tab", "Place a marker, such as a spawn point (M)"]);
    editor.fill_text("New ones are of type", "chest");
    editor.click_on_map(MIDDLE_M);
    log.record(&editor);
    editor.fill_text("Tags", "act 1, , secret,act 1");
    log.record(&editor);
    for (name, typed) in [("gold", "250"), ("locked", "true"), ("code", "\"007\"")] {
        editor.fill_text("New property's name", name);
        log.record(&editor);
        editor.fill_text(&format!("Value of {name}"), typed);
        log.record(&editor);
    }
    editor.click("Remove the property locked");
    log.record(&editor);
    let chest = &editor.world().markers()[0];
    assert_eq!(
        (chest.name.as_str(), chest.data.kind.as_str()),
        ("Chest 1", "chest")
    );
    assert_eq!(chest.data.tags, ["act 1", "secret"]);
    assert_eq!(
        json!(chest.data.properties),
        json!({"gold": 250.0, "code": "007"})
    );

    for tool in [
        "Draw an area, such as a trigger",
        "Draw a path, such as a patrol",
    ] {
        editor.press(Modifiers::NONE, Key::V);
        editor.click("Deselect");
        editor.click(tool);
        for corner_m in [at(-50.0, -50.0), at(50.0, -50.0), at(0.0, 50.0)] {
            editor.click_on_map(corner_m);
        }
        editor.press(Modifiers::NONE, Key::Enter);
        log.record(&editor);
        editor.drag_through(&[at(0.0, -50.0), at(0.0, -60.0), at(0.0, -70.0)]);
        log.record(&editor);
    }
    editor.fill_text("Type", "escape");
    log.record(&editor);
    let (area, path) = (&editor.world().areas()[0], &editor.world().paths()[0]);
    assert!(area.contains(at(0.0, -65.0).into()) && !area.contains(at(0.0, -75.0).into()));
    assert_eq!(
        (
            area.data.kind.as_str(),
            path.data.kind.as_str(),
            path.points.len()
        ),
        ("trigger", "escape", 4)
    );
    log.assert_undoes_each(&mut editor);
}

#[test]
fn a_generated_building_takes_game_data_and_stays_as_it_is() {
    let mut editor = editor_with(json!([{"do": "add-town", "at": MIDDLE_M, "radius_m": 70}]));
    let mut log = UndoLog::new(&editor);
    let batches = editor.world().parts.batches.clone();
    let buildings = &editor.world().parts.layout.towns[0].buildings;
    let house = buildings
        .iter()
        .find(|building| building.rectangle().is_some())
        .unwrap()
        .clone();
    look_at(&mut editor, house.bounds().unwrap().centre, 100.0);
    editor.click_on_map(house.bounds().unwrap().centre);
    editor.fill_text("Type", "shop");
    log.record(&editor);
    editor.fill_text("New property's name", "owner");
    log.record(&editor);
    editor.fill_text("Value of owner", "Ørn");
    log.record(&editor);

    let tagged = editor.world().tagged_objects();
    assert_eq!((tagged.len(), tagged[0].id), (1, house.id.as_str()));
    assert_eq!(
        tagged[0].data.properties["owner"],
        PropertyValue::Text("Ørn".into())
    );
    assert!(editor.world().parts.batches == batches);
    log.assert_undoes_each(&mut editor);
}
