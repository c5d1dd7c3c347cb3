//! Selecting by click and by box, the handles, typed values, and the clipboard.

use super::*;
use egui::{Event, OutputCommand};
use egui::{Key, Modifiers};
use worldloom_runtime::world::layout::flat;
use worldloom_tests::editor::UndoLog;

#[test]
fn a_click_a_shift_click_and_a_box_select_and_change_nothing() {
    let mut editor = editor_with(three_things());
    let before = editor.project().clone();
    editor.click_on_map(at(-35.0, 5.0));
    assert_eq!(selected(&editor), ["p1"]);
    editor.holding(Modifiers::SHIFT, |editor| {
        editor.click_on_map(at(40.0, 0.0))
    });
    assert_eq!(selected(&editor), ["p1", "p3"]);
    editor.holding(Modifiers::SHIFT, |editor| {
        editor.click_on_map(at(-35.0, 5.0))
    });
    assert_eq!(selected(&editor), ["p3"]);

    editor.drag_through(&[at(-70.0, -40.0), at(20.0, 30.0)]);
    assert_eq!(selected(&editor), ["p1", "p2"]);
    editor.holding(Modifiers::SHIFT, |editor| {
        editor.drag_through(&[at(60.0, -40.0), at(25.0, 30.0)])
    });
    assert_eq!(selected(&editor), ["p1", "p2", "p3"]);
    assert!(editor.shows("3 objects"));

    editor.fill_text("Search the world", "inn");
    editor.type_into(egui::accesskit::Role::TextInput, "Search the world", "well");
    editor.press(Modifiers::NONE, Key::Escape);
    assert_eq!(selected(&editor).len(), 3, "that Esc only leaves the field");
    editor.press(Modifiers::NONE, Key::Escape);
    assert!(selected(&editor).is_empty());
    assert!(*editor.project() == before);
}

#[test]
fn the_handles_move_turn_and_size_a_building_with_and_without_snapping() {
    let mut editor = editor_with(three_things());
    let mut log = UndoLog::new(&editor);
    editor.click_on_map(at(-35.0, 5.0));

    editor.drag_handle("Right side", at(-18.0, 3.0));
    log.record(&editor);
    assert!((piece(&editor, "p1").width_m - 34.0).abs() < 0.2);
    assert_eq!(piece(&editor, "p1").depth_m, 20.0);
    assert_stands_at(&editor, "p1", at(-35.0, 0.0), 0.2);

    editor.drag_handle("Front right corner", at(-35.0 + 1.5 * 17.0, 1.5 * 10.0));
    log.record(&editor);
    assert!((piece(&editor, "p1").depth_m - 30.0).abs() < 0.3);

    editor.drag_handle("Move handle", at(-47.3, -21.2));
    log.record(&editor);
    assert_stands_at(&editor, "p1", at(-47.3, -21.2), 0.2);

    editor.click("Snap");
    editor.fill_number("Grid", "10");
    editor.drag_handle("Move handle", at(-58.0, -3.0));
    log.record(&editor);
    assert_stands_at(&editor, "p1", at(-60.0, 0.0), 0.05);
    editor.drag_handle("Turn handle", at(-20.0, 3.0));
    log.record(&editor);
    assert_eq!(piece(&editor, "p1").turn_degrees, 90.0);
    assert_eq!(editor.world().parts.layout.buildings[0].facing, [1.0, 0.0]);

    editor.holding(Modifiers::COMMAND, |editor| {
        editor.drag_handle("Move handle", at(-53.0, 13.0))
    });
    log.record(&editor);
    assert_stands_at(&editor, "p1", at(-53.0, 13.0), 0.2);
    editor.fill_number("East", "1930");
    log.record(&editor);
    assert_stands_at(&editor, "p1", at(-70.0, 13.0), 0.2);

    log.assert_undoes_each(&mut editor);
    log.assert_redoes_each(&mut editor);
}

#[test]
fn a_group_is_moved_turned_and_scaled_as_one_and_escape_takes_a_drag_back() {
    let mut editor = editor_with(three_things());
    let mut log = UndoLog::new(&editor);
    editor.drag_through(&[at(-70.0, -40.0), at(60.0, 30.0)]);

    editor.drag_through(&[at(-35.0, 5.0), at(-35.0, 15.0), at(-25.0, 25.0)]);
    log.record(&editor);
    assert_stands_at(&editor, "p3", at(50.0, 20.0), 0.3);
    editor.fill_number("Turn by", "90");
    log.record(&editor);
    assert_stands_at(&editor, "p3", at(10.0, -20.0), 0.3);
    assert_eq!(piece(&editor, "p3").turn_degrees, 90.0);
    editor.fill_number("Scale by", "0.5");
    log.record(&editor);
    assert_stands_at(&editor, "p1", at(10.0, 40.0), 0.3);
    assert_eq!(
        (piece(&editor, "p1").width_m, piece(&editor, "p2").scale),
        (12.0, 0.5)
    );

    let before = editor.project().clone();
    let end = editor.hold_through(&[at(10.0, 20.0), at(30.0, 20.0), at(60.0, 20.0)]);
    assert!(*editor.project() != before);
    editor.press(Modifiers::NONE, Key::Escape);
    editor.release_at(end);
    assert!(*editor.project() == before);
    log.assert_undoes_each(&mut editor);
}

#[test]
fn a_box_takes_a_whole_town_as_one_and_part_of_one_as_buildings_which_move_once() {
    let mut editor = editor_with(json!([{"do": "add-town", "at": MIDDLE_M, "radius_m": 90}]));
    look_at(&mut editor, MIDDLE_M, 450.0);
    editor.drag_through(&[at(-160.0, -160.0), at(160.0, 160.0)]);
    assert_eq!(selected(&editor), ["d1"]);

    editor.drag_through(&[at(-160.0, -160.0), at(-10.0, 160.0)]);
    let ids = selected(&editor);
    assert!(
        ids.len() > 3 && ids.iter().all(|id| id.starts_with("d1-b")),
        "{ids:?}"
    );
    let door_m = |editor: &Driver| {
        let mut buildings = editor.world().parts.layout.all_buildings();
        flat(
            buildings
                .find(|building| building.id == ids[0])
                .unwrap()
                .door,
        )
    };
    let before_m = door_m(&editor);
    let log = UndoLog::new(&editor);

    // The world is generated again in the middle of the drag.
    let from = editor.rect_of("Move handle").center();
    let step = editor.map_position(at(-100.0, 0.0)) - editor.map_position(MIDDLE_M);
    editor.step_with([
        Event::PointerMoved(from),
        worldloom_tests::editor::press_event(from, Modifiers::NONE),
    ]);
    for steps in [1.0, 2.0] {
        editor.step_with([Event::PointerMoved(from + step * steps)]);
        editor.settle();
    }
    editor.release_at(from + step * 2.0);
    let moved_m = door_m(&editor) - before_m;
    assert!(moved_m.distance(Vec2::new(-200.0, 0.0)) < 8.0, "{moved_m}");
    let mut log = log;
    log.record(&editor);
    log.assert_undoes_each(&mut editor);
}

#[test]
fn in_3d_a_click_on_a_roof_selects_its_building_and_the_handles_and_the_box_work() {
    let mut editor = editor_with(three_things());
    let mut log = UndoLog::new(&editor);
    editor.click("3D");
    // From this low, the ground under the pointer lies far behind the inn.
    let target = editor.world().parts.ground.point_at(at(-40.0, 0.0)) + Vec3::Y * 7.0;
    let eye = target + Vec3::new(0.0, 2.0, 22.0);
    editor.run(Command::Request(Request::GoToView(Viewpoint {
        eye,
        target,
    })));
    editor.click_at(editor.rect_of("3D canvas").center());
    assert_eq!(selected(&editor), ["p1"]);

    look_at(&mut editor, MIDDLE_M, 220.0);
    let handle = editor.rect_of("Move handle").center();
    editor.drag(handle, handle - egui::vec2(60.0, 0.0));
    log.record(&editor);
    assert!(piece(&editor, "p1").place.x * editor.project().size_m().x < at(-55.0, 0.0).x);

    let canvas = editor.rect_of("3D canvas").shrink(20.0);
    editor.drag(canvas.left_top(), canvas.right_bottom());
    assert_eq!(selected(&editor), ["p1", "p2", "p3"]);
    log.assert_undoes_each(&mut editor);
}

#[test]
fn copy_paste_duplicate_cut_and_delete_work_by_keys_and_by_the_right_button() {
    let mut editor = editor_with(three_things());
    let mut log = UndoLog::new(&editor);
    editor.drag_through(&[at(-20.0, -40.0), at(60.0, 30.0)]);

    editor.right_click_at(editor.map_position(at(40.0, 0.0)));
    editor.click("Copy");
    editor.right_click_at(editor.map_position(at(20.0, 50.0)));
    editor.click("Paste");
    log.record(&editor);
    assert_eq!(selected(&editor), ["p4", "p5"]);
    assert_stands_at(&editor, "p5", at(40.0, 50.0), 0.3);
    assert_eq!(piece(&editor, "p5").name, "Spawn 2");
    assert_eq!(editor.world().markers()[1].data.kind, "spawn");

    editor.right_click_at(editor.map_position(at(-35.0, 5.0)));
    editor.click("Duplicate");
    log.record(&editor);
    assert_stands_at(&editor, "p6", at(-14.0, 0.0), 0.1);
    editor.press(Modifiers::COMMAND, Key::D);
    log.record(&editor);
    editor.press(Modifiers::NONE, Key::Delete);
    log.record(&editor);
    assert_eq!(editor.world().parts.layout.buildings.len(), 2);

    editor.click_on_map(at(-14.0, 6.0));
    editor.step_with([Event::Cut]);
    let commands = &editor.harness.output().platform_output.commands;
    let Some(OutputCommand::CopyText(text)) = commands.first().cloned() else {
        panic!("nothing reached the system's clipboard");
    };
    editor.settle();
    log.record(&editor);
    log.assert_undoes_each(&mut editor);

    let mut other_window = editor_with(json!([]));
    other_window.step_with([Event::Paste("some words".into())]);
    other_window.settle();
    assert!(other_window.shows("holds no objects"));
    other_window.step_with([Event::Paste(text)]);
    other_window.settle();
    assert_eq!(piece(&other_window, "p1").width_m, 24.0);
    assert_stands_at(&other_window, "p1", MIDDLE_M, 0.3);
}

#[test]
fn two_markers_are_boxed_without_the_buildings_and_dragged_without_being_scaled() {
    let mut editor = editor_with(three_things());
    editor.click("Gameplay tab");
    editor.press(Modifiers::NONE, Key::M);
    editor.click_on_map(at(-70.0, 40.0));
    editor.press(Modifiers::NONE, Key::V);
    editor.drag_through(&[at(-90.0, -40.0), at(60.0, 55.0)]);
    assert_eq!(selected(&editor), ["p3", "p4"]);
    editor.drag_through(&[at(40.0, 0.0), at(40.0, -10.0), at(40.0, -20.0)]);
    assert_stands_at(&editor, "p4", at(-70.0, 20.0), 0.5);
}

#[test]
fn the_3d_view_opens_where_the_map_was_taken() {
    let mut editor = editor_with(json!([]));
    editor.press(Modifiers::NONE, Key::H);
    editor.drag_through(&[at(80.0, 0.0), at(0.0, 0.0), at(-80.0, 0.0)]);
    editor.click("3D");
    let target = editor.state().canvases.viewpoint().unwrap().target;
    assert!(target.x > at(70.0, 0.0).x, "{target}");
}

#[test]
fn a_building_that_is_put_on_others_says_that_they_are_gone() {
    let mut editor = editor_with(json!([{"do": "add-town", "at": MIDDLE_M, "radius_m": 140}]));
    let house_m = editor.world().parts.layout.towns[0].buildings[40]
        .bounds()
        .unwrap()
        .centre;
    look_at(&mut editor, house_m, 220.0);
    editor.choose_from_library("Hall");
    editor.click_on_map(house_m);
    assert!(editor.shows(" gone"));
}
