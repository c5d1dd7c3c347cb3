//! Tests the editor's Communities and Towns tabs: editing towns, buildings, markers and territory
//! with the mouse.

use crate::Shell;
use crate::invariants::footprint;
use egui::{Key, Modifiers};
use glam::Vec2;
use std::path::Path;
use worldloom::features::Request;
use worldloom::shell::Command;
use worldloom_authoring::Project;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::layout::{Town, flat};
use worldloom_runtime::world::picture;
use worldloom_tests::editor::{Driver, UndoLog};

const SELECT_TOOL: &str = "Select and move (V)";
/// Where the added town is moved to.
const SITE_M: Vec2 = Vec2::new(1500.0, 2000.0);

/// Returns the first town that was added by hand.
fn added_town(editor: &Driver) -> &Town {
    editor.world().parts.layout.town("d1").unwrap()
}

fn building_centre_m(editor: &Driver, index: usize) -> Vec2 {
    footprint(&added_town(editor).buildings[index]).centre
}

fn east_of_site(distance_m: f32) -> Vec2 {
    SITE_M + Vec2::X * distance_m
}

/// Adds a town, then moves, resizes, renames, rerolls and freezes it.
fn edit_town(editor: &mut Driver, log: &mut UndoLog) {
    editor.click("Add a town");
    editor.click_on_map(SITE_M - 400.0);
    log.record(editor);

    editor.click(SELECT_TOOL);
    editor.drag_through(&[SITE_M - 400.0, SITE_M - 200.0, SITE_M]);
    log.record(editor);

    // Dragging the circle around the town resizes it.
    editor.drag_through(&[120.0, 170.0, 160.0].map(east_of_site));
    log.record(editor);

    editor.fill_text("Town name", "Ørnby");
    log.record(editor);
    editor.click("Give the town a new random plan");
    log.record(editor);
    editor.click("Keep the town's plan, ids and ground, whatever else changes");
    log.record(editor);
}

/// Moves and turns one building, deletes another, and places a building and a marker.
fn edit_buildings_and_markers(editor: &mut Driver, log: &mut UndoLog) {
    editor.run(Command::Request(Request::FrameSelection));
    let from_m = building_centre_m(editor, 20);
    editor.drag_through(&[from_m, from_m + 10.0, SITE_M + Vec2::Y * 172.0]);
    log.record(editor);
    editor.fill_number("Turn", "90");
    log.record(editor);

    editor.click_on_map(building_centre_m(editor, 30));
    // This is the key that a Mac calls Delete.
    editor.press(Modifiers::NONE, Key::Backspace);
    log.record(editor);

    editor.choose_from_library("House");
    editor.click_on_map(east_of_site(230.0));
    log.record(editor);

    editor.click("Gameplay tab");
    editor.press(Modifiers::NONE, Key::M);
    editor.click_on_map(east_of_site(-230.0));
    log.record(editor);
    editor.fill_text("Marker name", "Ambush");
    log.record(editor);
}

/// Paints zones and territory, and imports an image as a reference and as the community map.
fn edit_territory(editor: &mut Driver, log: &mut UndoLog, image: &Path) {
    editor.click("Deselect");
    editor.run(Command::FrameWorld);
    editor.click_each(&["Towns tab", "Paint where nothing is built"]);
    editor.click_on_map(Vec2::splat(3000.0));
    log.record(editor);

    editor.click_each(&["Communities tab", "Add a centre"]);
    log.record(editor);
    editor.click("Add a community");
    log.record(editor);

    editor.click("Fill (G)");
    editor.click_on_map(SITE_M + 300.0);
    log.record(editor);
    editor.click_each(&[
        "Pictures",
        "Erase all territory paint, so that influence decides",
    ]);
    log.record(editor);

    editor.click("Choose a reference texture");
    editor.give_file(image);
    log.record(editor);

    editor.run(Command::Drop(image.to_owned()));
    editor.click("Import");
    log.record(editor);
}

#[test]
fn every_edit_is_made_with_the_mouse_undone_in_one_step_and_saved() {
    let shell = Shell::new();
    let red = Grid::filled(8, 8, [200_u8, 0, 0]);
    shell.write("sketch.png", picture::encode(&red).unwrap());
    let mut editor = Driver::start("blank");
    editor.fill_number("Samples", "129");
    editor.click("Towns tab");
    let mut log = UndoLog::new(&editor);
    edit_town(&mut editor, &mut log);
    edit_buildings_and_markers(&mut editor, &mut log);
    edit_territory(&mut editor, &mut log, &shell.path("sketch.png"));

    let town = added_town(&editor);
    assert_eq!(town.name, "Ørnby");
    assert!(flat(town.centre).distance(SITE_M) < 8.0);
    assert!((town.radius_m - 160.0).abs() < 8.0);
    assert_eq!(town.buildings.last().unwrap().facing, [1.0, 0.0]);
    let layout = &editor.world().parts.layout;
    assert_eq!(layout.markers[0].name, "Ambush");
    assert_eq!(layout.buildings.len(), 1);
    assert_eq!(layout.communities.len(), 3);

    editor.save_as(&shell.path("saved"));
    assert!(Project::open(shell.path("saved")).unwrap() == *editor.project());
    log.assert_undoes_each(&mut editor);
}

#[test]
fn the_tab_explains_a_towns_site_and_why_an_edit_was_not_applied() {
    let mut editor = Driver::start("island");
    let towns = &editor.world().parts.layout.towns;
    let capital = towns.iter().rfind(|town| town.capital).unwrap().clone();
    let centre_m = flat(capital.centre);
    editor.click_each(&[
        "Communities tab",
        "Pick the community under the pointer (I)",
    ]);
    editor.click_on_map(centre_m + 110.0);
    editor.fill_text("Name", "Picked");

    editor.click(SELECT_TOOL);
    editor.click_on_map(centre_m);
    assert!(editor.shows("Picked is most concentrated here"));
    assert!(editor.project().overrides.towns.is_empty());

    let in_the_sea_m = Vec2::splat(60.0);
    editor.drag_through(&[centre_m, Vec2::splat(2000.0), in_the_sea_m]);
    assert!(editor.shows("its square would be in the water"));
    assert!(editor.shows("1 problem"));

    editor.click_each(&["Deselect", "Forget it"]);
    assert!(*editor.world().parts.layout.town(&capital.id).unwrap() == capital);
}
