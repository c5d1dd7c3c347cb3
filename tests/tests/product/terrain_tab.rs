//! Tests the editor's Terrain tab: sculpting, rivers, textures, the height profile, and importing a
//! height map.

use crate::Shell;
use crate::worlds::is_same_world;
use egui::{Key, Modifiers};
use glam::{Vec2, Vec3};
use worldloom::shell::Command;
use worldloom_authoring::Project;
use worldloom_runtime::World;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::layout::RiverHead;
use worldloom_runtime::world::{GroundPainter, picture};
use worldloom_tests::editor::{Driver, UndoLog};

// A line through the middle of the world.
const WEST_M: Vec2 = Vec2::new(1700.0, 2048.0);
const MIDDLE_M: Vec2 = Vec2::splat(2048.0);
const EAST_M: Vec2 = Vec2::new(2400.0, 2048.0);

/// The brushes' labels, ordered so that each brush has something to change.
const BRUSH_TOOLS: [&str; 9] = [
    "Raise (R)",
    "Roughen",
    "Smooth",
    "Erode",
    "Flatten",
    "Lower",
    "Erase sculpting",
    "Ramp",
    "Paint the ground (B)",
];

/// Opens flat land on a coarse grid, which is quick to generate.
fn start_small_blank() -> Driver {
    let mut editor = Driver::start("blank");
    editor.fill_number("Samples", "129");
    editor
}

fn use_each_tool(editor: &mut Driver, log: &mut UndoLog) {
    for (index, tool) in BRUSH_TOOLS.into_iter().enumerate() {
        editor.click(tool);
        editor.drag_through(&[WEST_M + Vec2::Y * 30.0 * index as f32, EAST_M]);
        log.record(editor);
    }

    editor.click("River sources");
    editor.click_on_map(Vec2::new(1800.0, 1950.0));
    log.record(editor);
    let rivers = &editor.world().parts.layout.rivers;
    assert!(
        rivers
            .iter()
            .any(|river| river.starts_at == RiverHead::Spring)
    );
}

fn change_each_setting(editor: &mut Driver, log: &mut UndoLog) {
    for (label, value) in [
        ("Erosion", "20"),
        ("Rivers", "0"),
        ("Lakes", "70"),
        ("Upland", "30"),
        ("Rock from", "25"),
        ("Wetness", "5"),
    ] {
        editor.fill_number(label, value);
        log.record(editor);
    }
}

/// Returns the colour of low, level ground at a position, with channels from 0 to 255.
fn ground_colour(world: &World, at_m: Vec2) -> Vec3 {
    let height_m = 9.0;
    let slope = 0.0;
    (GroundPainter::new(world).colour(at_m, height_m, slope) * 255.0).round()
}

#[test]
fn every_terrain_edit_is_one_step_of_undo_and_is_saved_and_exported() {
    let shell = Shell::new();
    let red = Grid::filled(8, 8, [200_u8, 0, 0]);
    shell.write("red.png", picture::encode(&red).unwrap());
    let mut editor = start_small_blank();

    let mut log = UndoLog::new(&editor);
    use_each_tool(&mut editor, &mut log);
    change_each_setting(&mut editor, &mut log);
    for button in ["Choose a ground texture", "Choose a detail texture"] {
        editor.click(button);
        editor.give_file(&shell.path("red.png"));
        log.record(&editor);
    }

    editor.save_as(&shell.path("p"));
    assert!(Project::open(shell.path("p")).unwrap() == *editor.project());

    shell.json("build p --out built");
    let built = World::open(shell.path("built")).unwrap();
    assert!(is_same_world(&built, editor.world()));
    assert!(built.parts.detail_texture.is_some());
    // The red texture shows, except where the ground was painted.
    assert_eq!(
        ground_colour(&built, Vec2::splat(500.0)),
        Vec3::new(200.0, 0.0, 0.0)
    );
    assert!(ground_colour(&built, EAST_M).y > 90.0);

    log.assert_undoes_each(&mut editor);
}

/// Returns the ground height that the editor shows, which includes the stroke in progress.
fn shown_height_m(editor: &Driver, at_m: Vec2) -> f32 {
    let canvases = &editor.state().canvases;
    canvases
        .read_draft(|world| world.parts.ground.height_at(at_m))
        .unwrap()
}

#[test]
fn the_ground_and_its_profile_follow_the_brush_and_escape_cancels_the_stroke() {
    let mut editor = start_small_blank();
    let level_m = editor.world().parts.ground.height_at(MIDDLE_M);
    editor.click("Profile");
    editor.drag_through(&[WEST_M, EAST_M]);
    assert!(editor.shows("from 4 to 4 m high"));

    editor.click("Raise (R)");
    editor.hold_through(&[WEST_M, EAST_M]);
    editor.harness.run_steps(3);
    assert!(shown_height_m(&editor, MIDDLE_M) > level_m + 8.0);
    assert!(!editor.shows("from 4 to 4 m high"));
    // The world is generated again only when the stroke ends.
    assert_eq!(editor.world().parts.ground.height_at(MIDDLE_M), level_m);

    editor.press(Modifiers::NONE, Key::Escape);
    assert_eq!(shown_height_m(&editor, MIDDLE_M), level_m);
    assert!(editor.project().sculpt.is_blank());
}

#[test]
fn the_import_dialog_crops_scales_and_flips_and_takes_a_raw_files_size() {
    let shell = Shell::new();
    let rising_eastwards = (0..40 * 31_u16).map(|index| index % 40 * 100);
    let bytes: Vec<u8> = rising_eastwards.flat_map(u16::to_le_bytes).collect();
    shell.write("strip.r16", bytes);
    let mut editor = start_small_blank();

    editor.run(Command::Drop(shell.path("strip.r16")));
    assert!(editor.shows("not a square of samples"));
    for (label, value) in [
        ("Samples in a row", "40"),
        ("Rows", "31"),
        ("Width of the crop", "16"),
        ("Lowest", "-20"),
        ("Highest", "280"),
        ("Width", "3000"),
        ("Sea level", "7"),
    ] {
        editor.fill_number(label, value);
    }
    editor.click_each(&["East–west", "Use this land"]);

    let world = editor.world();
    let ground = &world.parts.ground;
    assert_eq!(world.size_m(), [3000.0, 6000.0]);
    assert_eq!(world.sea_level_m(), 7.0);
    assert_eq!(ground.height_at(Vec2::new(0.0, 900.0)).round(), 280.0);
    assert_eq!(ground.height_at(Vec2::new(3000.0, 900.0)).round(), -20.0);
}

#[test]
fn a_texture_that_is_not_an_image_is_refused_by_name() {
    let shell = Shell::new();
    shell.write("notes.png", "not an image");
    let mut editor = start_small_blank();

    editor.click("Choose a ground texture");
    editor.give_file(&shell.path("notes.png"));

    assert!(editor.shows("notes.png: is not a"));
    assert!(editor.project().textures.ground.is_none());
}

#[test]
fn the_import_dialog_takes_a_folder_of_tiles_a_unit_and_a_cell_size_as_the_command_line_does() {
    let shell = Shell::new();
    shell.copy_in(&crate::height_files::height_fixture("tiles"), "tiles");
    shell.json(
        "new p --preset blank --heightmap tiles --height-unit ft --cell-size 50 --crop 4,2,40,30",
    );
    let from_flags = worldloom_authoring::Project::open(shell.path("p")).unwrap();
    let mut editor = start_small_blank();

    editor.run(Command::Drop(shell.path("tiles")));
    editor.click_each(&["Height unit", "Feet"]);
    for (label, value) in [
        ("Width of the crop", "40"),
        ("Depth of the crop", "30"),
        ("Samples to crop from the west edge", "4"),
        ("Samples to crop from the north edge", "2"),
        ("Cell size", "50"),
    ] {
        editor.fill_number(label, value);
    }
    editor.click("Use this land");

    let ranges = [editor.world(), &crate::worlds::world_of(&from_flags)]
        .map(|world| world.parts.ground.heights_m.range().high);
    assert_eq!(editor.project().size_m(), from_flags.size_m());
    assert!((ranges[0] - ranges[1]).abs() < 1.0, "{ranges:?}");
}
