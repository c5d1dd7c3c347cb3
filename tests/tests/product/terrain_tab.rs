use crate::Shell;
use egui::{Key, Modifiers, Role};
use glam::Vec2;
use worldloom::editor::command::Command;
use worldloom_authoring::Project;
use worldloom_runtime::World;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::layout::RiverHead;
use worldloom_runtime::world::{GroundPainter, picture};
use worldloom_tests::editor::Driver;

const MIDDLE: Vec2 = Vec2::splat(2048.0);
const LINE: [Vec2; 2] = [Vec2::new(1700.0, 2048.0), Vec2::new(2400.0, 2048.0)];

fn small_blank() -> Driver {
    let mut editor = Driver::start("blank");
    editor.fill(Role::SpinButton, "Samples", "129");
    editor
}

#[test]
fn every_terrain_edit_is_one_step_of_undo_and_is_saved_and_exported() {
    let (shell, mut editor) = (Shell::new(), small_blank());
    shell.write(
        "red.png",
        picture::encode(&Grid::filled(8, 8, [200_u8, 0, 0])).unwrap(),
    );
    let strokes = [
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
    let mut states = vec![editor.project().clone()];
    let mut note_state = |editor: &Driver, what: &str| {
        assert!(
            states.last() != Some(editor.project()),
            "{what} changed nothing"
        );
        states.push(editor.project().clone());
    };
    for (index, tool) in strokes.into_iter().enumerate() {
        editor.click(tool);
        editor.drag_through(&[LINE[0] + Vec2::Y * 30.0 * index as f32, LINE[1]]);
        note_state(&editor, tool);
    }
    editor.click("River sources");
    editor.drag_through(&[Vec2::new(1800.0, 1950.0)]);
    note_state(&editor, "a spring");
    assert!(
        editor
            .world()
            .parts
            .layout
            .rivers
            .iter()
            .any(|river| river.starts_at == RiverHead::Spring)
    );
    for (field, value) in [
        ("Erosion", "20"),
        ("Rivers", "0"),
        ("Lakes", "70"),
        ("Upland", "30"),
        ("Rock from", "25"),
        ("Wetness", "5"),
    ] {
        editor.fill(Role::SpinButton, field, value);
        note_state(&editor, field);
    }
    for texture in ["Choose a ground texture", "Choose a detail texture"] {
        editor.click(texture);
        editor.fill(
            Role::TextInput,
            "File",
            shell.path("red.png").to_str().unwrap(),
        );
        note_state(&editor, texture);
    }

    editor.press(Modifiers::COMMAND, Key::S);
    editor.give_folder(&shell.path("p"));
    assert!(Project::open(shell.path("p")).unwrap() == *editor.project());
    shell.json("build p --out built");
    let built = World::open(shell.path("built")).unwrap();
    assert!(built.parts == editor.world().parts && built.parts.detail_texture.is_some());
    let colour = |at_m| {
        (GroundPainter::new(&built).colour(at_m, 9.0, 0.0) * 255.0)
            .round()
            .to_array()
    };
    assert!(colour(Vec2::splat(500.0)) == [200.0, 0.0, 0.0] && colour(LINE[1])[1] > 90.0);

    for expected in states.iter().rev().skip(1) {
        editor.0.key_press_modifiers(Modifiers::COMMAND, Key::Z);
        editor.0.step();
        assert!(editor.project() == expected);
    }
}

#[test]
fn the_ground_and_its_profile_answer_under_the_brush_and_escape_takes_it_back() {
    let mut editor = small_blank();
    editor.click("Profile");
    editor.drag_through(&LINE);
    assert!(editor.shows("from 4 to 4 m high"));
    let level_m = editor.world().parts.ground.height_at(MIDDLE);
    editor.click("Raise (R)");
    editor.hold_through(&LINE);
    editor.0.run_steps(3);
    assert!(
        editor.0.state().shown_height_m(MIDDLE).unwrap() > level_m + 20.0
            && !editor.shows("from 4 to 4 m high")
    );
    assert_eq!(editor.world().parts.ground.height_at(MIDDLE), level_m);
    editor.press(Modifiers::NONE, Key::Escape);
    assert!(
        editor.0.state().shown_height_m(MIDDLE) == Some(level_m)
            && editor.project().sculpt.is_blank()
    );
}

#[test]
fn the_import_dialog_crops_scales_and_flips_and_takes_a_raw_files_size() {
    let (shell, mut editor) = (Shell::new(), small_blank());
    shell.write(
        "strip.r16",
        (0..40 * 31_u16)
            .flat_map(|index| (index % 40 * 100).to_le_bytes())
            .collect::<Vec<u8>>(),
    );
    editor.apply(Command::Drop(shell.path("strip.r16")));
    assert!(editor.shows("no square of samples"));
    let fields = [
        ("Samples in a row", "40"),
        ("Rows", "31"),
        ("Width of the crop", "16"),
        ("Lowest", "-20"),
        ("Highest", "280"),
    ];
    fields
        .into_iter()
        .for_each(|(field, value)| editor.fill(Role::SpinButton, field, value));
    [("Width", "3000"), ("Sea level", "7")]
        .into_iter()
        .for_each(|(field, value)| editor.fill(Role::SpinButton, field, value));
    editor.click("East–west");
    editor.click("Use this land");
    let world = editor.world();
    assert_eq!(
        (world.size_m(), world.sea_level_m()),
        ([3000.0, 6000.0], 7.0)
    );
    assert_eq!(
        [0.0, 3000.0].map(|east| world.parts.ground.height_at(Vec2::new(east, 900.0)).round()),
        [280.0, -20.0]
    );
}

#[test]
fn a_texture_that_is_no_picture_is_refused_by_name() {
    let (shell, mut editor) = (Shell::new(), small_blank());
    shell.write("notes.png", "not a picture");
    editor.click("Choose a ground texture");
    editor.fill(
        Role::TextInput,
        "File",
        shell.path("notes.png").to_str().unwrap(),
    );
    assert!(editor.shows("notes.png: is not a PNG") && editor.project().textures[0].is_none());
}
