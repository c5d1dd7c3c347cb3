//! The library, its ghost, a prop's own values, prefabs and the scatter brush.

use super::*;
use crate::Shell;
use egui::{Event, Shape};
use egui::{Key, Modifiers};
use worldloom_authoring::Project;
use worldloom_tests::editor::UndoLog;

/// Counts the triangles of the meshes that the last frame drew round a point of the screen.
fn triangles_round(editor: &Driver, point: egui::Pos2) -> usize {
    let shapes = editor.harness.output().shapes.iter();
    let counts = shapes.map(|clipped| match &clipped.shape {
        Shape::Mesh(mesh)
            if mesh.calc_bounds().contains(point) && mesh.calc_bounds().width() < 200.0 =>
        {
            mesh.indices.len() / 3
        }
        _ => 0,
    });
    counts.sum()
}

#[test]
fn a_search_finds_a_thing_which_shows_a_ghost_and_arrives_at_its_natural_size() {
    let mut editor = editor_with(json!([]));
    let mut log = UndoLog::new(&editor);
    assert!(editor.shows("Place Barn"));
    editor.choose_from_library("Keep");
    assert!(!editor.shows("Place Barn"));

    let pointer = editor.map_position(MIDDLE_M);
    assert_eq!(triangles_round(&editor, pointer), 0);
    editor.step_with([Event::PointerMoved(pointer)]);
    editor.settle();
    assert!(triangles_round(&editor, pointer) > 20);

    editor.click_on_map(MIDDLE_M);
    log.record(&editor);
    editor.choose_from_library("Tent");
    editor.click_on_map(at(50.0, 0.0));
    log.record(&editor);
    assert!(piece(&editor, "p1").width_m > 2.0 * piece(&editor, "p2").width_m);
    editor.choose_from_library("Camp");
    editor.click_on_map(at(-90.0, 0.0));
    log.record(&editor);
    assert!(
        editor
            .world()
            .parts
            .layout
            .sites
            .iter()
            .any(|site| site.id == "s1")
    );
    log.assert_undoes_each(&mut editor);
}

#[test]
fn a_prop_has_its_own_scale_and_values_and_a_prefab_is_placed_and_scattered() {
    let shell = Shell::new();
    let mut editor = editor_with(json!([]));
    let mut log = UndoLog::new(&editor);
    editor.choose_from_library("Conifer");
    editor.click_on_map(MIDDLE_M);
    log.record(&editor);
    editor.fill_number("Scale", "1.5");
    log.record(&editor);
    editor.fill_number("Height", "20");
    log.record(&editor);
    assert_eq!(
        (
            piece(&editor, "p1").scale,
            piece(&editor, "p1").values["Height"]
        ),
        (1.5, 20.0)
    );
    editor.choose_from_library("Bench");
    editor.click_on_map(at(6.0, 0.0));
    log.record(&editor);

    editor.press(Modifiers::NONE, Key::V);
    editor.drag_through(&[at(-30.0, -30.0), at(30.0, 30.0)]);
    editor.click("Keep a copy in the library");
    log.record(&editor);
    editor.click("Deselect");
    editor.fill_text("Prefab name", "Rest");
    log.record(&editor);
    editor.click("Place Rest");
    editor.click_on_map(at(3.0, 50.0));
    log.record(&editor);
    assert_stands_at(&editor, "p3", at(0.0, 50.0), 0.3);
    assert_eq!(piece(&editor, "p3").values["Height"], 20.0);

    let count = |editor: &Driver| editor.project().overrides.pieces.len();
    let stroke = [at(-100.0, -45.0), at(0.0, -45.0), at(100.0, -45.0)];
    editor.click("Scatter props or prefabs with a brush (B)");
    editor.fill_number("Spacing", "20");
    editor.drag_through(&stroke);
    log.record(&editor);
    // The stroke covers 14,800 m², which is 37 squares of the spacing.
    let strewn = (count(&editor) - 4) / 2;
    assert!((25..45).contains(&strewn), "{strewn}");
    editor.drag_through(&stroke);
    assert_eq!((count(&editor) - 4) / 2, strewn);
    editor.holding(Modifiers::COMMAND, |editor| {
        editor.drag_through(&stroke[..2])
    });
    log.record(&editor);
    assert!((count(&editor) - 4) / 2 < strewn * 2 / 3);

    editor.save_as(&shell.path("saved"));
    assert!(Project::open(shell.path("saved")).unwrap() == *editor.project());
    log.assert_undoes_each(&mut editor);
}
