//! The style editor and the vegetation brush, in the Resources tab.

use crate::Shell;
use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;
use glam::Vec2;
use worldloom::editor::command::{Command, Tool};
use worldloom_authoring::Project;
use worldloom_authoring::store::Replace;
use worldloom_runtime::Mesh;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::{Category, picture};
use worldloom_tests::editor::Driver;

fn shown(editor: &Driver) -> Mesh {
    editor.0.state().study().unwrap().levels[0].mesh.clone()
}

#[test]
fn a_copied_style_gets_a_picture_a_roof_and_a_tower_and_all_is_saved_and_undone() {
    let (shell, mut editor) = (Shell::new(), Driver::start("blank"));
    let start = editor.project().clone();
    [
        "Resources tab",
        "Styles",
        "Copy this style, to start a new one",
        "Choose the image picture",
    ]
    .into_iter()
    .for_each(|label| editor.click(label));
    shell.write(
        "brick.png",
        picture::encode(&Grid::filled(8, 8, [200_u8, 40, 30])).unwrap(),
    );
    editor.fill(
        Role::TextInput,
        "File",
        shell.path("brick.png").to_str().unwrap(),
    );
    let materials = &editor.0.state().study().unwrap().materials;
    assert!(
        shown(&editor)
            .materials
            .iter()
            .any(|&index| materials[usize::from(index)].pictures[0].is_some())
    );

    let top = |editor: &Driver| shown(editor).bounds().unwrap().max.y;
    let steep = top(&editor);
    editor.click("Blocks");
    editor.fill(Role::SpinButton, "Roof pitch", "20");
    assert!(top(&editor) < steep - 1.5);
    ["Floor plans", "Tower"]
        .into_iter()
        .for_each(|label| editor.click(label));
    let grid = editor.0.get_by_label("Floor plan").rect();
    editor.click_at(grid.min + egui::vec2(45.0, 45.0));
    assert!(top(&editor) > steep + 1.0);

    worldloom_authoring::generate::save_project(
        &editor.project(),
        &shell.path("project"),
        Replace::Nothing,
    )
    .unwrap();
    let reopened = Project::open(shell.path("project")).unwrap();
    assert!(
        reopened.recipes() == editor.project().recipes()
            && reopened.styles[..4] == start.styles[..]
    );
    (0..4).for_each(|_| editor.press(Modifiers::COMMAND, Key::Z));
    assert!(editor.project().recipes() == start.recipes());
}

#[test]
fn a_block_can_be_changed_for_one_blueprint_alone() {
    let (shell, mut editor) = (Shell::new(), Driver::start("blank"));
    shell.write(
        "pylon.obj",
        crate::kits::PYLON.replace("mtllib pylon.mtl\nusemtl Paint\n", ""),
    );
    editor.apply(Command::ReadKit(shell.path("pylon.obj")));
    ["Resources tab", "Styles", "Blocks", "Blueprint", "Inn"]
        .into_iter()
        .for_each(|label| editor.click(label));
    let inn = shown(&editor);
    ["Blueprint", "Barn", "Barn only", "Whole", "Kit pylon"]
        .into_iter()
        .for_each(|label| editor.click(label));
    assert!(shown(&editor).triangle_count() < 100);
    ["Blueprint", "Inn"]
        .into_iter()
        .for_each(|label| editor.click(label));
    assert!(shown(&editor).positions == inn.positions);
}

#[test]
fn the_preview_finds_a_building_in_each_colour() {
    let mut editor = Driver::start("blank");
    ["Resources tab", "Styles"]
        .into_iter()
        .for_each(|label| editor.click(label));
    for seed in 0..6 {
        editor.click("Show another variant");
        let wanted = format!(
            "_Wall_wood{}",
            worldloom_authoring::project::Style::colour_number("Wall", seed + 1, 4) + 1
        );
        let materials = &editor.0.state().study().unwrap().materials;
        assert!(
            shown(&editor)
                .materials
                .iter()
                .any(|&index| materials[usize::from(index)].name.ends_with(&wanted))
        );
    }
}

#[test]
fn the_vegetation_brush_plants_trees_and_leaves_the_resources() {
    let (shell, mut editor) = (Shell::new(), Driver::start("blank"));
    let trees = |editor: &Driver| {
        let batches = editor
            .world()
            .parts
            .batches
            .iter()
            .filter(|batch| batch.header.category == Category::Nature);
        batches.map(|batch| batch.instance_count()).sum::<usize>()
    };
    let (before, resources) = (trees(&editor), editor.world().parts.resources.clone());
    editor.click("Resources tab");
    editor.apply(Command::PickTool(Tool::Plant));
    editor.drag_through(&[Vec2::new(1000.0, 2000.0), Vec2::new(3000.0, 2000.0)]);
    assert!(trees(&editor) > before + 500 && editor.world().parts.resources == resources);
    worldloom_authoring::generate::save_project(
        &editor.project(),
        &shell.path("project"),
        Replace::Nothing,
    )
    .unwrap();
    assert!(
        Project::open(shell.path("project")).unwrap().vegetation == editor.project().vegetation
    );
    editor.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(trees(&editor), before);
}
