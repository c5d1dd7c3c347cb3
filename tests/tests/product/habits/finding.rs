//! The outliner, Ctrl+P and bookmarks.

use super::*;
use crate::Shell;
use egui::accesskit::Role;
use egui::{Key, Modifiers};
use worldloom_authoring::Project;
use worldloom_runtime::World;
use worldloom_tests::editor::UndoLog;

fn village_and_lake() -> Driver {
    editor_with(json!([
        {"do": "add-town", "name": "Ashford", "at": MIDDLE_M, "radius_m": 60},
        {"do": "add-lake", "name": "Mere", "outline": [[500, 500], [900, 500], [700, 900]]},
        {"do": "add-site", "kind": "camp", "name": "Bandits", "at": at(400.0, 0.0)},
        {"do": "add-prop", "generator": "Crane", "at": at(0.0, 150.0)},
        {"do": "add-line", "generator": "Hedge", "points": [at(-200.0, 200.0), at(-100.0, 220.0)]},
    ]))
}

fn shown(editor: &Driver) -> &World {
    &editor.state().document.generation.shown().unwrap().world
}

fn instance_count(world: &World) -> usize {
    world
        .parts
        .batches
        .iter()
        .map(|batch| batch.instance_count())
        .sum()
}

#[track_caller]
fn assert_map_shows(editor: &Driver, at_m: Vec2) {
    let offset = editor.map_position(at_m) - editor.rect_of("Map canvas").center();
    assert!(
        offset.length() < 60.0,
        "{at_m} is {offset:?} from the middle"
    );
}

#[test]
fn the_outliner_finds_renames_hides_and_restores_objects_of_every_kind() {
    let mut editor = village_and_lake();
    let mut log = UndoLog::new(&editor);
    for (name, new_name) in [
        ("Ashford", "Elmford"),
        ("Bandits", "Rebels"),
        ("Crane", "Old crane"),
        ("Hedge 1", "Maze"),
        ("Mere", "Tarn"),
        ("Community 1", "Wessex"),
    ] {
        editor.fill_text("Search the world", &name.to_lowercase());
        editor.click(name);
        editor.press(Modifiers::NONE, Key::F2);
        editor.fill_text("New name", new_name);
        log.record(&editor);

        editor.fill_text("Search the world", new_name);
        editor.click(&format!("Hide {new_name}"));
        log.record(&editor);
        let (whole, shown) = (editor.world(), shown(&editor));
        let has_fewer_lakes = shown.parts.layout.lakes.len() < whole.parts.layout.lakes.len();
        assert!(
            instance_count(shown) < instance_count(whole) || has_fewer_lakes,
            "{name}"
        );
        editor.click(&format!("Show {new_name}"));
        log.record(&editor);
    }
    assert_eq!(editor.world().parts.layout.towns[0].name, "Elmford");
    assert!(!editor.shows("Old crane"));

    editor.fill_text("Search the world", "crane");
    editor.click("Hide Old crane");
    log.record(&editor);
    assert_eq!(
        instance_count(shown(&editor)) + 1,
        instance_count(editor.world())
    );
    log.assert_undoes_each(&mut editor);
}

#[test]
fn a_generated_building_that_is_locked_is_listed_so_that_it_can_be_unlocked() {
    let mut editor = editor_with(json!([{"do": "add-town", "at": MIDDLE_M, "radius_m": 90}]));
    let building = editor.world().parts.layout.towns[0].buildings[0].clone();
    editor.right_click_at(editor.map_position(building.bounds().unwrap().centre));
    editor.click_each(&["Lock", "Open Buildings and props"]);
    assert!(editor.project().locked.contains(&building.id));
    let (initial, rest) = building.function.split_at(1);
    editor.click(&format!("Unlock {}{rest}", initial.to_uppercase()));
    assert!(editor.project().locked.is_empty());
}

#[test]
fn a_search_finds_a_generated_towns_temple() {
    let mut editor = editor_with(json!([{"do": "add-town", "at": MIDDLE_M, "radius_m": 140}]));
    editor.click("Towns tab");
    editor.fill_text("Search the world", "temple");
    editor.click("Temple");
    let mut buildings = editor.world().parts.layout.all_buildings();
    let temple = buildings
        .find(|building| building.function == "temple")
        .unwrap();
    assert_eq!(selected(&editor), std::slice::from_ref(&temple.id));
}

#[test]
fn what_is_locked_is_not_picked_moved_or_deleted() {
    let mut editor = editor_with(three_things());
    let mut log = UndoLog::new(&editor);
    editor.click_each(&["Towns tab", "Open Buildings and props", "Lock Inn"]);
    log.record(&editor);
    editor.click_on_map(at(-35.0, 5.0));
    editor.drag_through(&[at(-70.0, -40.0), at(20.0, 30.0)]);
    assert_eq!(selected(&editor), ["p2"]);

    let locked = editor.project().clone();
    editor.fill_text("Search the world", "inn");
    editor.click("Inn");
    editor.press(Modifiers::NONE, Key::Delete);
    assert!(editor.shows("is locked; unlock it"));
    editor.fill_number("Storeys", "5");
    assert!(*editor.project() == locked);

    editor.click("Unlock Inn");
    log.record(&editor);
    editor.press(Modifiers::NONE, Key::Delete);
    log.record(&editor);
    log.assert_undoes_each(&mut editor);
}

fn find(editor: &mut Driver, words: &str) {
    editor.press(Modifiers::COMMAND, Key::P);
    editor.fill(Role::TextInput, "Find a command or a place", words);
}

#[test]
fn ctrl_p_finds_places_tools_things_and_commands_and_bookmarks_are_saved() {
    let shell = Shell::new();
    let mut editor = village_and_lake();
    let mut log = UndoLog::new(&editor);
    find(&mut editor, "bandits");
    assert_eq!(selected(&editor), ["s1"]);
    assert_map_shows(&editor, at(400.0, 0.0));

    find(&mut editor, "bookmark this");
    log.record(&editor);
    find(&mut editor, "mere");
    assert_map_shows(&editor, Vec2::splat(700.0));
    editor.fill_text("Search the world", "view");
    editor.click("View 1");
    assert_map_shows(&editor, at(400.0, 0.0));

    find(&mut editor, "spawn");
    editor.click_on_map(at(400.0, 60.0));
    log.record(&editor);
    assert_eq!(editor.world().markers().len(), 1);
    find(&mut editor, "place well");
    editor.click_on_map(at(440.0, 60.0));
    log.record(&editor);
    assert_eq!(piece(&editor, "p3").generator, "Well");

    editor.save_as(&shell.path("saved"));
    assert_eq!(
        Project::open(shell.path("saved")).unwrap().bookmarks[0].name,
        "View 1"
    );
    editor.click("Remove View 1");
    log.record(&editor);
    log.assert_undoes_each(&mut editor);
}
