//! Tests importing maps in the editor.

use super::made_up::{azgaar_world, watabou_town};
use super::towns::hillside;
use crate::Shell;
use glam::Vec2;
use worldloom::features::FileDialog;
use worldloom::shell::Command;
use worldloom_authoring::Project;
use worldloom_runtime::world::layout::flat;
use worldloom_tests::editor::{Driver, UndoLog};

#[test]
fn a_town_is_previewed_placed_turned_undone_and_saved() {
    let shell = hillside();
    shell.write("thornby.json", watabou_town().to_string());
    let folder = shell.path("project");
    let mut editor = Driver::with(Project::open(&folder).unwrap(), Some(folder.clone()), None);
    let mut steps = UndoLog::new(&editor);

    editor.run(Command::ask(FileDialog::ImportTownOrWorld));
    editor.give_file(&shell.path("thornby.json"));
    assert!(editor.shows("taken to be a metre"));
    let map = editor.rect_of("Place on the world");
    editor.click_at(map.lerp_inside(egui::vec2(0.25, 0.75)));
    editor.fill_number("Turn", "30");
    assert!(editor.world().parts.layout.towns.is_empty());
    editor.click("Add this town");
    steps.record(&editor);

    let centre_m = flat(editor.world().parts.layout.town("thornby").unwrap().centre);
    assert!(
        centre_m.distance(Vec2::new(512.0, 1536.0)) < 12.0,
        "{centre_m}"
    );
    let placement = |editor: &Driver| {
        let placed = editor.project().overrides.towns[0].traced.clone().unwrap();
        (placed.turn_degrees, placed.scale)
    };
    assert_eq!(placement(&editor), (30.0, 1.0));

    editor.fill_number("Scale", "1.2");
    steps.record(&editor);
    // The handle starts to the south.
    editor.drag_handle("Turn handle", centre_m + Vec2::X * 150.0);
    steps.record(&editor);
    let (turn, scale) = placement(&editor);
    assert!(
        (turn - 120.0).abs() < 2.0 && scale == 1.2,
        "{turn}, {scale}"
    );

    steps.assert_undoes_each(&mut editor);
    steps.assert_redoes_each(&mut editor);
    editor.save();
    assert!(Project::open(&folder).unwrap().overrides == editor.project().overrides);
}

#[test]
fn a_dropped_world_is_previewed_cropped_and_undone() {
    let shell = Shell::new();
    shell.write("realm.json", azgaar_world(true).to_string());
    shell.write("realm.map", "1.97|File can be loaded in azgaar.github.io");
    let mut editor = Driver::start("blank");
    let mut steps = UndoLog::new(&editor);

    editor.run(Command::Drop(shell.path("realm.map")));
    assert!(editor.shows("Export To JSON"));
    editor.click("Cancel");

    editor.run(Command::Drop(shell.path("realm.json")));
    editor.fill_number("Width of the crop", "150");
    editor.fill_number("Width", "1800");
    assert!(editor.shows("outside the region"));
    editor.click("Use this world");
    steps.record(&editor);

    assert_eq!(editor.project().size_m().round(), Vec2::new(1800.0, 2400.0));
    assert_eq!(editor.world().parts.layout.towns[0].name, "Dunehold");
    steps.assert_undoes_each(&mut editor);
    steps.assert_redoes_each(&mut editor);
}
