//! Tests the editor as a whole: the path from a brush stroke to an export, undo and redo, strokes
//! against scripted edits, and saved preferences.

use crate::Shell;
use eframe::{App, CreationContext, Storage};
use egui::{Event, Key, Modifiers};
use glam::{Vec2, Vec3};
use std::collections::HashMap;
use std::path::Path;
use worldloom::render::Scene;
use worldloom::shell::{Command, Editor};
use worldloom_authoring::edit::{Brush, Paint, PaintLayer, SculptGround, SculptMode};
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::layout::flat;
use worldloom_runtime::world::picture;
use worldloom_runtime::{Inflater, Mesh, World};
use worldloom_tests::editor::{Driver, UndoLog, press_event, release_event};
use worldloom_tests::glb;

const RESOURCES: [&str; 5] = ["wood", "iron", "stone", "clay", "gold"];

/// Returns whether all of a town's buildings are made of `resource`, according to both the layout
/// and their wall materials.
fn is_built_of(world: &World, town: &str, resource: &str) -> bool {
    let mut mesh = Mesh::default();
    for (index, batch) in world.parts.batches.iter().enumerate() {
        if batch.header.town == town {
            Inflater::default()
                .inflate(world, index, 2, &mut mesh)
                .unwrap();
        }
    }
    let wall_materials: Vec<&str> = mesh
        .materials
        .iter()
        .map(|&index| world.materials()[usize::from(index)].name.as_str())
        // A keep's or a hovel's walls are its own, whatever the resource.
        .filter(|name| name.contains("_Wall_") && RESOURCES.iter().any(|any| name.contains(any)))
        .collect();
    let buildings = &world.parts.layout.town(town).unwrap().buildings;

    !wall_materials.is_empty()
        && wall_materials.iter().all(|name| name.contains(resource))
        && buildings
            .iter()
            .all(|building| building.resource == resource)
}

/// Checks that a folder holds the previewed world, and a GLB of the triangles that are on screen.
fn assert_exported_as_previewed(folder: &Path, preview: &Scene) {
    let world = World::open(folder).unwrap();
    assert!(crate::worlds::is_same_world(&world, &preview.world));

    let nodes = glb::read(&folder.join("world.glb"));
    let ground = Vec::from_iter(world.ground_mesh(1).triangles());
    assert!(glb::coincide([&glb::named(&nodes, "Ground"), &ground]));
    let water = Vec::from_iter(preview.landscape.water.triangles());
    assert!(glb::coincide([
        &glb::named(&nodes, "Rivers and lakes"),
        &water
    ]));

    let exported: Vec<[Vec3; 3]> = nodes
        .into_iter()
        .filter(|node| !["Ground", "Sea", "Rivers and lakes"].contains(&node.path.as_str()))
        .flat_map(|node| node.triangles)
        .collect();
    let mut shown = Vec::new();
    for placed in &preview.meshes {
        for corners in placed.mesh.triangles() {
            shown.push(corners.map(|corner| corner + placed.origin));
        }
    }

    assert!(
        glb::coincide([&exported, &shown]),
        "{} and {} triangles",
        exported.len(),
        shown.len()
    );
}

#[test]
fn stone_painted_over_a_timber_town_is_undone_saved_reopened_and_exported_as_previewed() {
    let shell = Shell::new();
    let mut editor = Driver::start("island");
    let towns = editor.world().parts.layout.towns.clone();
    let town = towns
        .iter()
        .find(|town| town.radius_m < 110.0 && is_built_of(editor.world(), &town.id, "wood"))
        .unwrap();
    let centre_m = flat(town.centre);

    editor.click_each(&["Resources tab", "Stone"]);
    editor.fill_number("Size", "600");
    editor.drag_through(&[centre_m - Vec2::X * 60.0, centre_m + Vec2::X * 60.0]);
    assert!(is_built_of(editor.world(), &town.id, "stone"));

    editor.click("Edit");
    assert!(editor.shows("Undo paint stone"));
    editor.press(Modifiers::NONE, Key::Escape);
    editor.undo(1);
    assert!(editor.world().parts.layout.towns == towns);
    assert!(is_built_of(editor.world(), &town.id, "wood"));

    editor.press(Modifiers::COMMAND, Key::Y);
    editor.save();
    editor.give_folder(&shell.path("project"));
    assert!(!editor.has_unsaved_work());

    let mut reopened = Driver::start("blank");
    reopened.press(Modifiers::COMMAND, Key::O);
    reopened.give_folder(&shell.path("project"));
    assert!(reopened.project() == editor.project());
    assert!(is_built_of(reopened.world(), &town.id, "stone"));

    reopened.click("3D tab");
    assert!(reopened.shows("needs OpenGL"));
    reopened.click("Level 1");
    reopened.export("World config", &shell.path("out"));
    reopened.export("glTF", &shell.path("out"));
    let preview = reopened.state().canvases.scene().unwrap();
    assert_exported_as_previewed(&shell.path("out"), preview);
}

fn edit_settings(editor: &mut Driver, log: &mut UndoLog) {
    editor.fill_number("Samples", "129");
    log.record(editor);

    editor.fill_number("Sea level", "-12,5");
    assert_eq!(editor.project().terrain.sea_level_m, -12.5);
    log.record(editor);

    editor.fill_text("Name", "Flatland");
    log.record(editor);
    editor.click("Roll a new seed");
    log.record(editor);
}

fn edit_community(editor: &mut Driver, log: &mut UndoLog) {
    editor.click_each(&["Communities tab", "Add a community"]);
    log.record(editor);
    editor.fill_text("Name", "Ørn & sons");
    log.record(editor);
    editor.fill_number("Influence", "12");
    log.record(editor);
    editor.fill_text("Hex", "123456");
    log.record(editor);
    editor.click("Mix in another style");
    log.record(editor);

    // A centre is stored as a fraction of the world's size.
    let size_m = editor.project().size_m();
    let centre = |editor: &Driver| editor.project().communities[0].growth.centres[0];
    editor.drag_through(&[centre(editor) * size_m, Vec2::splat(1500.0), size_m * 0.25]);
    assert!(centre(editor).distance(Vec2::splat(0.25)) < 0.005);
    log.record(editor);

    // Away from the centre, a drag paints territory.
    editor.drag_through(&[Vec2::splat(3000.0), Vec2::splat(3500.0)]);
    log.record(editor);
    editor.click("Remove this community");
    log.record(editor);
}

fn edit_resources(editor: &mut Driver, log: &mut UndoLog) {
    editor.click("Resources tab");
    editor.click_on_map(Vec2::splat(2000.0));
    log.record(editor);

    editor.click("Erase the chosen resource");
    editor.click_on_map(Vec2::splat(2000.0));
    log.record(editor);
}

fn edit_height_map(editor: &mut Driver, log: &mut UndoLog, file: &Path) {
    editor.click("Terrain tab");
    editor.run(Command::Drop(file.to_owned()));
    editor.click("Use this land");
    log.record(editor);

    editor.fill_number("Highest", "77");
    log.record(editor);
    editor.click("Go back to generated land");
    log.record(editor);
}

#[test]
fn every_kind_of_edit_is_one_step_of_undo_and_of_redo() {
    let shell = Shell::new();
    let ramp = Grid::from_fn(129, 129, |x, z| (x * 200 + z) as u16);
    shell.write("ramp.png", picture::encode(&ramp).unwrap());
    let mut editor = Driver::start("blank");

    let mut log = UndoLog::new(&editor);
    edit_settings(&mut editor, &mut log);
    edit_community(&mut editor, &mut log);
    edit_resources(&mut editor, &mut log);
    edit_height_map(&mut editor, &mut log, &shell.path("ramp.png"));

    log.assert_undoes_each(&mut editor);
    log.assert_redoes_each(&mut editor);
}

#[test]
fn escape_cancels_a_stroke() {
    let mut editor = Driver::start("blank");
    editor.click("Resources tab");
    let end = editor.hold_through(&[Vec2::splat(1000.0), Vec2::splat(2000.0)]);
    assert!(editor.has_unsaved_work());

    editor.press(Modifiers::NONE, Key::Escape);
    editor.release_at(end);

    assert!(!editor.has_unsaved_work());
}

const BRUSH: Brush = Brush {
    diameter_m: 500.0,
    strength: 60.0,
    falloff: 70.0,
};

/// Drags the active tool along a bent path with [`BRUSH`]. Returns the world positions that the
/// editor saw, which are rounded by the conversion to screen coordinates and back.
fn drag_brush(editor: &mut Driver) -> Vec<Vec2> {
    editor.fill_number("Size", &BRUSH.diameter_m.to_string());
    editor.fill_number("Strength", &BRUSH.strength.to_string());
    editor.fill_number("Falloff", &BRUSH.falloff.to_string());

    let path_m = [[1000.0, 1200.0], [2100.0, 1700.0], [2600.0, 2900.0]];
    let [start, bend, end] = path_m.map(|at_m| editor.map_position(at_m.into()));
    let mut places_m = Vec::new();
    for point in [start, bend, end] {
        editor.step_with([Event::PointerMoved(point)]);
        places_m.push(editor.state().canvases.pointer_m().unwrap());
    }

    // The drag takes only two frames, since a brush that is held longer accumulates over time.
    editor.step_with([Event::PointerMoved(start)]);
    editor.step_with([
        press_event(start, Modifiers::NONE),
        Event::PointerMoved(bend),
    ]);
    editor.step_with([Event::PointerMoved(end), release_event(end)]);
    editor.settle();
    places_m
}

#[test]
fn a_drag_and_the_same_sculpt_edit_give_the_same_layer() {
    let mut editor = Driver::start("blank");
    editor.fill_number("Samples", "129");
    editor.click("Raise (R)");
    let places_m = drag_brush(&mut editor);
    let dragged = editor.project().sculpt.clone();
    assert!(!dragged.is_blank());
    editor.undo(1);

    editor.edit(SculptGround::new(SculptMode::Raise, BRUSH, places_m));

    assert!(editor.project().sculpt == dragged);
}

#[test]
fn a_drag_and_the_same_paint_edit_give_the_same_layer() {
    let mut editor = Driver::start("blank");
    editor.click_each(&["Resources tab", "Iron"]);
    let places_m = drag_brush(&mut editor);
    let dragged = editor.project().resources.clone();
    editor.undo(1);
    assert!(editor.project().resources != dragged);

    let iron = Paint::AddResource {
        resource: "iron".into(),
        replaces_others: true,
    };
    editor.edit(PaintLayer::new(iron, BRUSH, places_m));

    assert!(editor.project().resources == dragged);
}

/// Stands in for the file that eframe keeps preferences in.
#[derive(Default)]
pub struct MemoryStorage {
    values: HashMap<String, String>,
}

impl Storage for MemoryStorage {
    fn get_string(&self, key: &str) -> Option<String> {
        self.values.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.values.insert(key.into(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.values.remove(key);
    }

    fn flush(&mut self) {}
}

pub fn preferences_of(editor: &mut Editor) -> MemoryStorage {
    let mut storage = MemoryStorage::default();
    editor.save(&mut storage);
    storage
}

#[test]
fn the_editor_does_not_repaint_when_idle_and_remembers_its_preferences() {
    let mut editor = Driver::start("blank");
    editor.click_each(&[
        "Contours",
        "Split",
        "Resources tab",
        "Map layers",
        "Fields",
        "Map layers",
    ]);
    editor.fill_number("Strength", "35");

    editor.harness.remove_cursor();
    assert_eq!(editor.repaints_at_rest(), 0);

    let stored = preferences_of(editor.state_mut());
    assert!(stored.values["map layers that are off"].contains("Fields"));
    assert_eq!(stored.values["tab"], "Resources");
    assert!(stored.values["strengths and falloffs"].contains("35"));

    let mut creation = CreationContext::_new_kittest(egui::Context::default());
    creation.storage = Some(&stored);
    let mut restarted = Editor::new(&creation, editor.project().clone(), None, None);
    assert_eq!(preferences_of(&mut restarted).values, stored.values);
}
