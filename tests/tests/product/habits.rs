//! Tests the editor's everyday habits through its labelled controls: selecting, finding, gameplay,
//! camera paths, starting, and fitting a small window. The tests are in the submodules.

mod finding;
mod flights;
mod gameplay;
mod layout;
mod library;
mod photos;
mod selecting;
mod starting;

use crate::empty_land;
use glam::{Vec2, Vec3};
use serde_json::{Value, json};
use worldloom::features::Request;
use worldloom::shell::Command;
use worldloom_authoring::edit::Script;
use worldloom_authoring::generate::Pipeline;
use worldloom_authoring::project::{Piece, Viewpoint};
use worldloom_tests::editor::Driver;

/// What the views show, on the blank plain.
const MIDDLE_M: Vec2 = Vec2::splat(2000.0);

fn at(east_m: f32, south_m: f32) -> Vec2 {
    MIDDLE_M + Vec2::new(east_m, south_m)
}

/// Opens the Objects tab on a plain that a script has built on, zoomed in on its middle.
fn editor_with(script: Value) -> Driver {
    let mut project = empty_land("blank", 129.0);
    let script = Script::read("script", script.to_string().as_bytes()).unwrap();
    script
        .apply(&mut project, &mut Pipeline::default())
        .unwrap();
    let mut editor = Driver::with(project, None, None);
    editor.click("Objects tab");
    look_at(&mut editor, MIDDLE_M, 220.0);
    editor
}

/// An inn, a well and a marker in a row, which are `p1`, `p2` and `p3`.
fn three_things() -> Value {
    json!([
        {"do": "add-building", "blueprint": "Inn", "at": at(-40.0, 0.0), "size_m": [24, 20], "turn": 0},
        {"do": "add-prop", "generator": "Well", "at": at(0.0, 0.0), "turn": 0},
        {"do": "add-marker", "type": "spawn", "at": at(40.0, 0.0), "turn": 0},
    ])
}

fn look_at(editor: &mut Driver, at_m: Vec2, distance_m: f32) {
    let target = editor.world().parts.ground.point_at(at_m);
    let eye = target + Vec3::new(0.0, 0.8, 0.6) * distance_m;
    editor.run(Command::Request(Request::GoToView(Viewpoint {
        eye,
        target,
    })));
}

fn selected(editor: &Driver) -> Vec<String> {
    let mut ids = editor.state().document.selected_ids();
    ids.sort();
    ids
}

fn piece<'a>(editor: &'a Driver, id: &str) -> &'a Piece {
    editor.project().overrides.piece(id).unwrap()
}

#[track_caller]
fn assert_stands_at(editor: &Driver, id: &str, expected_m: Vec2, tolerance_m: f32) {
    let at_m = piece(editor, id).place * editor.project().size_m();
    assert!(
        at_m.distance(expected_m) < tolerance_m,
        "{id} is at {at_m}, not {expected_m}"
    );
}
