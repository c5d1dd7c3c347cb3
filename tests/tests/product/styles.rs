//! Tests the vegetation brush and the Styles tab. A style is a table of the
//! blueprints (building shapes), blocks (parts such as roofs) and finishes that a town uses.

use crate::Shell;
use crate::kits::import_pylon;
use egui::vec2;
use glam::Vec2;
use worldloom_authoring::Project;
use worldloom_authoring::project::Style;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::weave::Material;
use worldloom_runtime::world::picture;
use worldloom_runtime::{Mesh, World};
use worldloom_tests::editor::Driver;

/// Returns the finest mesh of the building in the style editor's preview.
fn shown_mesh(editor: &Driver) -> &Mesh {
    &editor.preview().levels[0].mesh
}

fn shown_height_m(editor: &Driver) -> f32 {
    shown_mesh(editor).bounds().unwrap().max.y
}

/// Returns the material of each vertex of the previewed building.
fn shown_materials(editor: &Driver) -> impl Iterator<Item = &Material> {
    let materials = &editor.preview().materials;
    shown_mesh(editor)
        .materials
        .iter()
        .map(|&index| &materials[usize::from(index)])
}

#[test]
fn a_copied_style_gets_a_texture_a_roof_and_a_tower_and_all_is_saved_and_undone() {
    let shell = Shell::new();
    let brick = Grid::filled(8, 8, [200_u8, 40, 30]);
    shell.write("brick.png", picture::encode(&brick).unwrap());
    let mut editor = Driver::start("blank");
    let original = editor.project().clone();
    editor.click_each(&["Styles tab", "Copy this style, to start a new one"]);

    editor.click("Choose the image picture");
    editor.give_file(&shell.path("brick.png"));
    assert!(shown_materials(&editor).any(|material| material.images.colour.is_some()));

    let steep_roof_m = shown_height_m(&editor);
    editor.click("Blocks");
    editor.fill_number("Roof pitch", "20");
    let low_roof_m = shown_height_m(&editor);
    assert!(low_roof_m < steep_roof_m - 1.5);

    editor.click_each(&["Floor plans", "Tower"]);
    editor.click_at(editor.rect_of("Floor plan").min + vec2(45.0, 45.0));
    assert!(shown_height_m(&editor) > low_roof_m + 2.0);

    editor.save_as(&shell.path("project"));
    let saved = Project::open(shell.path("project")).unwrap();
    assert!(saved.generator_inputs() == editor.project().generator_inputs());
    assert!(saved.styles[..5] == original.styles[..]);

    editor.undo(4);
    assert!(editor.project().generator_inputs() == original.generator_inputs());
}

#[test]
fn a_block_can_be_changed_for_one_blueprint_alone() {
    let mut editor = Driver::start("blank");
    import_pylon(&mut editor);
    editor.click_each(&["Building styles", "Blocks", "Blueprint", "Inn"]);
    let inn = shown_mesh(&editor).clone();

    editor.click_each(&["Blueprint", "Barn", "Barn only", "Whole", "Kit pylon"]);
    assert!(shown_mesh(&editor).triangle_count() < 100);

    editor.click_each(&["Blueprint", "Inn"]);
    assert!(shown_mesh(&editor).positions == inn.positions);
}

#[test]
fn each_previewed_variant_has_the_wall_colour_that_its_seed_picks() {
    let mut editor = Driver::start("blank");
    editor.click_each(&["Styles tab"]);

    for seed in 1..=6 {
        editor.click("Show another variant");

        let colour_index = Style::colour_index("Wall", seed, 4);
        let suffix = format!("_Wall_wood{}", colour_index + 1);
        assert!(
            shown_materials(&editor).any(|material| material.name.ends_with(&suffix)),
            "{suffix}"
        );
    }
}

/// Counts the trees, bushes and rocks.
fn nature_count(world: &World) -> usize {
    worldloom_authoring::census::species_counts(world)
        .iter()
        .sum()
}

#[test]
fn the_vegetation_brush_plants_trees_and_leaves_the_resources_unchanged() {
    let shell = Shell::new();
    let mut editor = Driver::start("blank");
    let count_before = nature_count(editor.world());
    let resources_before = editor.world().parts.maps.resources.clone();

    editor.click("Resources tab");
    editor.click("Plant trees. Ctrl clears them, and Shift restores the default.");
    editor.drag_through(&[Vec2::new(1000.0, 2000.0), Vec2::new(3000.0, 2000.0)]);
    assert!(nature_count(editor.world()) > count_before + 500);
    assert!(editor.world().parts.maps.resources == resources_before);

    editor.save_as(&shell.path("project"));
    let saved = Project::open(shell.path("project")).unwrap();
    assert!(saved.vegetation == editor.project().vegetation);

    editor.undo(1);
    assert_eq!(nature_count(editor.world()), count_before);
}
