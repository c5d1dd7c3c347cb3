//! The Generators tab and the line tool, driven by their labels and the mouse.

use crate::Shell;
use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;
use glam::{Vec2, Vec3};
use worldloom_authoring::Project;
use worldloom_runtime::world::layout::flat;
use worldloom_runtime::{Inflater, Mesh};
use worldloom_tests::editor::Driver;

const WALL_FILE: &str = "generators/wall.xml";

fn at_the_bench(preset: &str) -> Driver {
    let mut editor = Driver::start(preset);
    editor.click("Generators tab");
    editor
}

fn triangles(editor: &Driver) -> Vec<usize> {
    editor
        .0
        .state()
        .study()
        .unwrap()
        .levels
        .iter()
        .map(|level| level.mesh.triangle_count())
        .collect()
}

fn wall_xml(editor: &Driver) -> String {
    String::from_utf8(
        editor
            .project()
            .generators
            .iter()
            .find(|file| file.name == WALL_FILE)
            .unwrap()
            .bytes
            .to_vec(),
    )
    .unwrap()
}

fn draw_line(editor: &mut Driver, places_m: &[Vec2]) {
    places_m
        .iter()
        .for_each(|&place| editor.drag_through(&[place]));
    editor.press(Modifiers::NONE, Key::Enter);
}

fn drawn_meshes(editor: &Driver) -> Vec<(Vec3, Mesh)> {
    let mut batches: Vec<_> = editor
        .world()
        .parts
        .batches
        .iter()
        .enumerate()
        .filter(|(_, batch)| batch.header.generator == "LampWall")
        .collect();
    batches.sort_by_key(|(_, batch)| &batch.header.community);
    let inflate = |(index, _)| {
        let mut mesh = Mesh::default();
        (
            Inflater::default()
                .inflate(editor.world(), index, 0, &mut mesh)
                .unwrap()
                .into(),
            mesh,
        )
    };
    batches.into_iter().map(inflate).collect()
}

#[test]
fn the_walls_stages_are_stepped_through_and_its_parameters_and_profile_kept() {
    let mut editor = at_the_bench("blank");
    let mut counts = vec![triangles(&editor)[0]];
    for _ in 0..4 {
        editor.click("One stage back");
        counts.push(triangles(&editor)[0]);
    }
    assert!(
        counts[0] > counts[1] && counts[1] > counts[2] && counts[2] > 0 && counts[3..] == [0, 0],
        "{counts:?}"
    );
    editor.click("Poles");
    editor.fill(Role::SpinButton, "Height", "5");
    let top = |editor: &Driver| {
        editor.0.state().study().unwrap().levels[0]
            .mesh
            .bounds()
            .unwrap()
            .max
            .y
    };
    assert!((top(&editor) - 5.1).abs() < 1e-4 && !editor.0.state().has_unsaved_work());
    editor.click("Make these the defaults in the world");
    assert!(
        (top(&editor) - 5.1).abs() < 1e-4
            && wall_xml(&editor).contains(r#"name="Height" type="Number" default="5""#)
    );

    let canvas = editor.0.get_by_label("Profile canvas").rect();
    editor.click_at(canvas.center() + egui::vec2(100.0, 0.0));
    assert_eq!(triangles(&editor)[0], counts[1] + 10 * 2);
}

#[test]
fn a_stage_is_attached_by_a_click_on_the_model_then_switched_moved_and_removed() {
    let mut editor = at_the_bench("blank");
    let (plain, comments) = (
        triangles(&editor)[0],
        wall_xml(&editor).matches("<!--").count(),
    );
    editor.click("Add a stage");
    editor.click_at(
        editor
            .0
            .state()
            .turntable_position(Vec3::new(-3.0, 1.5, 3.0))
            .unwrap(),
    );
    assert!(editor.shows("->.Pole") && editor.shows("Matches 2 places"));
    editor.click("Flag");
    editor.fill(Role::TextInput, "Staff", "Hieght");
    assert!(editor.shows("did you mean `Height`"));
    editor.fill(Role::TextInput, "Staff", "Height");
    editor.click("Add it");
    assert_eq!(
        (
            triangles(&editor)[0],
            wall_xml(&editor).matches("<!--").count()
        ),
        (plain + 4 * 14, comments)
    );

    editor.click("Switch Flag");
    assert_eq!(triangles(&editor)[0], plain);
    editor.click("Switch Flag");
    editor.click("Move Flag earlier");
    editor.click("Move Flag earlier");
    assert!(
        editor.shows("stage Flag of LampWall: `->.Pole` matches nothing")
            && triangles(&editor)[0] > plain
    );
    editor.click("Remove Flag");
    assert!(!editor.shows("matches nothing") && triangles(&editor)[0] == plain);
    (0..6).for_each(|_| editor.press(Modifiers::COMMAND, Key::Z));
    assert!(!editor.0.state().has_unsaved_work());
}

#[test]
fn a_typed_pointcut_becomes_a_rule_that_changes_only_its_level_and_coarser_ones() {
    let mut editor = at_the_bench("blank");
    let before = triangles(&editor);
    editor.click("Levels");
    editor.click("Add a rule");
    for (typed, verdict) in [
        ("->.(Pole|", "Column 10"),
        ("->.Pol", "did you mean `Pole`"),
        ("->.Lamp*t", "Matches 1 place"),
    ] {
        editor.type_into(Role::TextInput, "Pointcut", typed);
        editor.settle();
        assert!(editor.shows(verdict), "{typed}");
    }
    editor.click("Walls");
    editor.click("Add it");
    assert_eq!(
        triangles(&editor),
        [&[before[0], before[1] - 3 * 12], &before[2..]].concat()
    );
    editor.click("Side by side");
    assert!(
        ["Triangles", "Mesh bytes", "Build time"]
            .iter()
            .all(|plot| editor.shows(plot))
    );
}

#[test]
fn an_aspect_puts_lanterns_on_one_communitys_walls_and_is_saved_and_switched_off() {
    let (shell, mut editor) = (Shell::new(), Driver::start("isles"));
    editor.click("Communities tab");
    editor.click("Draw a line");
    for centre_m in
        [0, 1].map(|index| editor.project().communities[index].growth.centres[0] * 4096.0)
    {
        draw_line(&mut editor, &[centre_m, centre_m + Vec2::X * 150.0]);
    }
    let plain = drawn_meshes(&editor);
    editor.click("Generators tab");
    editor.click("Aspects");
    editor.click("Add an aspect");
    editor.click("Community");
    editor.click("Skarvold");
    for label in [
        "Add a stage to this aspect",
        "Extrusion",
        "Lanterns",
        "Add it",
    ] {
        editor.click(label);
    }
    let lit = drawn_meshes(&editor);
    assert!(lit[0] == plain[0] && lit[1].1.triangle_count() > plain[1].1.triangle_count() + 1000);
    editor.press(Modifiers::COMMAND, Key::S);
    editor.give_folder(&shell.path("project"));
    assert!(
        Project::open(shell.path("project")).unwrap() == *editor.project()
            && shell.path("project/generators/aspect-1.xml").exists()
    );
    editor.click("Switch Aspect 1");
    assert!(drawn_meshes(&editor) == plain);
}

#[test]
fn a_drawn_wall_follows_the_ground_and_its_points_can_be_dragged() {
    let mut editor = Driver::start("isles");
    editor.click("Communities tab");
    editor.click("Draw a line");
    let (corner, moved) = (Vec2::new(900.0, 1800.0), Vec2::new(1000.0, 2100.0));
    draw_line(
        &mut editor,
        &[Vec2::new(700.0, 1900.0), corner, Vec2::new(1200.0, 1900.0)],
    );
    editor.drag_through(&[corner, moved]);
    assert!(
        editor.project().lines.len() == 1
            && (editor.project().lines[0].points[1] * 4096.0).distance(moved) < 10.0
    );
    let wall = editor.world().parts.layout.walls.last().unwrap();
    assert!(
        wall.points
            .iter()
            .any(|&point| flat(point).distance(moved) < 10.0)
    );
    for (origin, mesh) in drawn_meshes(&editor) {
        let above_ground = |&position: &[f32; 3]| {
            origin.y + position[1]
                - editor
                    .world()
                    .parts
                    .ground
                    .height_at(flat((origin + Vec3::from(position)).into()))
        };
        assert!(
            mesh.positions
                .iter()
                .map(above_ground)
                .all(|above_m| (-1.5..5.5).contains(&above_m))
        );
    }
    editor.press(Modifiers::COMMAND, Key::Z);
    assert!((editor.project().lines[0].points[1] * 4096.0).distance(corner) < 10.0);
}

#[test]
fn xml_typed_in_place_or_changed_on_disk_takes_effect_and_a_broken_file_keeps_the_last_result() {
    let (shell, mut editor) = (Shell::new(), at_the_bench("blank"));
    let (original, plain) = (wall_xml(&editor), triangles(&editor)[0]);
    editor.click("Read or edit the XML");
    editor.type_into(
        Role::MultilineTextInput,
        "XML",
        &original.replacen("<Stage name=\"Poles\">", "<Stag>", 1),
    );
    editor.settle();
    assert!(editor.shows("Go to the error, on line") && triangles(&editor)[0] == plain);
    editor.type_into(
        Role::MultilineTextInput,
        "XML",
        &original.replacen("every=\"10\"", "every=\"5\"", 1),
    );
    editor.press(Modifiers::COMMAND, Key::S);
    editor.give_folder(&shell.path("project"));
    let more = triangles(&editor)[0];
    assert!(more > plain);

    for (text, expected, is_broken) in [
        (&original[..900], more, true),
        (&original[..], plain, false),
    ] {
        shell.write(&format!("project/{WALL_FILE}"), text);
        editor.wait_until(|editor| wall_xml(editor) == text);
        assert_eq!(
            (triangles(&editor)[0], editor.shows("cannot be generated")),
            (expected, is_broken)
        );
        assert!(editor.0.state().world().is_some() && !editor.0.state().has_unsaved_work());
    }

    editor.click("Switch Lampposts");
    let edited = wall_xml(&editor);
    shell.write(&format!("project/{WALL_FILE}"), original.clone() + "\n");
    editor.wait_until(|editor| editor.shows("reloaded over your unsaved edits"));
    editor.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(wall_xml(&editor), edited);
}
