//! Tests the Generators tab, which edits the XML programs that build meshes, and the line tool. The
//! tab shows one model on a turntable. A stage is one step of a generator, a pointcut selects the
//! parts that a stage changes, and an aspect adds stages to many generators at once.

use crate::Shell;
use egui::{Key, Modifiers, Role, vec2};
use glam::{Vec2, Vec3, Vec3Swizzles};
use worldloom_authoring::Project;
use worldloom_runtime::world::layout::flat;
use worldloom_runtime::{Inflater, Mesh, World};
use worldloom_tests::editor::Driver;

const WALL_FILE: &str = "generators/wall.xml";
const BOX_TRIANGLES: usize = 12;
const FLAG_TRIANGLES: usize = 14;

/// Opens the Generators tab, which starts with the example wall, `LampWall`, on the turntable.
fn open_generators_tab() -> Driver {
    let mut editor = Driver::start("blank");
    editor.click("Generators tab");
    editor
}

/// Returns the triangle count of the turntable's model at each level of detail.
fn triangles_by_level(editor: &Driver) -> Vec<usize> {
    let levels = editor.preview().levels.iter();
    levels.map(|level| level.mesh.triangle_count()).collect()
}

/// Returns the triangle count of the turntable's model at its finest level of detail.
fn triangles(editor: &Driver) -> usize {
    editor.preview().levels[0].mesh.triangle_count()
}

fn model_height_m(editor: &Driver) -> f32 {
    editor.preview().levels[0].mesh.bounds().unwrap().max.y
}

fn wall_xml(editor: &Driver) -> String {
    let mut files = editor.project().generators.iter();
    let file = files.find(|file| file.name == WALL_FILE).unwrap();
    String::from_utf8(file.bytes.to_vec()).unwrap()
}

fn comment_count(editor: &Driver) -> usize {
    wall_xml(editor).matches("<!--").count()
}

/// Opens the default world, with the line tool active.
fn pick_line_tool() -> Driver {
    let mut editor = Driver::start("island");
    editor.click_each(&["Towns tab", "Draw a street, a road, a wall or a hedge (L)"]);
    editor
}

fn draw_line(editor: &mut Driver, places_m: &[Vec2]) {
    for &place_m in places_m {
        editor.click_on_map(place_m);
    }
    editor.press(Modifiers::NONE, Key::Enter);
}

/// The finest mesh of the drawn walls in one area.
#[derive(PartialEq)]
struct DrawnWall {
    origin: Vec3,
    mesh: Mesh,
}

/// Builds the meshes of the drawn walls, sorted by community.
fn drawn_walls(world: &World) -> Vec<DrawnWall> {
    let batches = &world.parts.batches;
    let mut indices: Vec<usize> = (0..batches.len())
        .filter(|&index| batches[index].header.generator == "LampWall")
        .collect();
    indices.sort_by_key(|&index| &batches[index].header.community);

    let mut walls = Vec::new();
    for index in indices {
        let mut mesh = Mesh::default();
        let origin = Inflater::default()
            .inflate(world, index, 0, &mut mesh)
            .unwrap()
            .into();
        walls.push(DrawnWall { origin, mesh });
    }
    walls
}

#[test]
fn stepping_through_stages_and_editing_a_parameter_or_the_profile_change_the_wall() {
    let mut editor = open_generators_tab();
    let mut counts = vec![triangles(&editor)];
    for _ in 0..4 {
        editor.click("One stage back");
        counts.push(triangles(&editor));
    }
    assert!(counts[..4].is_sorted_by(|a, b| a > b), "{counts:?}");
    assert_eq!(counts[3..], [0, 0]);

    // A parameter changes only the turntable, until it is made the default.
    editor.click("Poles");
    editor.fill_number("Height", "5");
    assert!((model_height_m(&editor) - 5.1).abs() < 1e-4);
    assert!(!editor.has_unsaved_work());

    editor.click("Make these the defaults in the world");
    assert!((model_height_m(&editor) - 5.1).abs() < 1e-4);
    assert!(wall_xml(&editor).contains(r#"name="Height" type="Number" default="5""#));

    // A click adds a point to the profile.
    editor.click_at(editor.rect_of("Profile canvas").center() + vec2(100.0, 0.0));
    assert_eq!(triangles(&editor), counts[1] + 10 * 2);
}

#[test]
fn a_stage_is_attached_by_a_click_on_the_model_then_toggled_moved_and_removed() {
    let mut editor = open_generators_tab();
    let plain_triangles = triangles(&editor);
    let comments = comment_count(&editor);

    editor.click("Add a stage");
    let on_a_pole = Vec3::new(-3.0, 1.5, 3.0);
    editor.click_at(
        editor
            .state()
            .canvases
            .turntable_position(on_a_pole)
            .unwrap(),
    );
    assert!(editor.shows("->.Pole"));
    assert!(editor.shows("Matches 2 places"));

    editor.click("Flag");
    editor.fill_text("Staff", "Hieght");
    assert!(editor.shows("did you mean `Height`"));
    editor.fill_text("Staff", "Height");
    editor.click("Add it");
    assert_eq!(triangles(&editor), plain_triangles + 4 * FLAG_TRIANGLES);
    assert_eq!(comment_count(&editor), comments);

    editor.click("Switch Flag");
    assert_eq!(triangles(&editor), plain_triangles);

    // Moved before the stage that makes the poles, the flag has nothing to attach to.
    editor.click_each(&["Switch Flag", "Move Flag earlier", "Move Flag earlier"]);
    assert!(editor.shows("stage Flag of LampWall: `->.Pole` matches nothing"));
    assert!(triangles(&editor) > plain_triangles);

    editor.click("Remove Flag");
    assert!(!editor.shows("matches nothing"));
    assert_eq!(triangles(&editor), plain_triangles);

    editor.undo(6);
    assert!(!editor.has_unsaved_work());
}

#[test]
fn a_typed_pointcut_becomes_a_rule_that_changes_only_its_level_and_coarser_ones() {
    let mut editor = open_generators_tab();
    let before = triangles_by_level(&editor);
    editor.click_each(&["Levels", "Add a rule"]);

    for (pointcut, feedback) in [
        ("->.(Pole|", "Column 10"),
        ("->.Pol", "did you mean `Pole`"),
        ("->.Lamp*t", "Matches 1 place"),
    ] {
        editor.type_into(Role::TextInput, "Pointcut", pointcut);
        editor.settle();
        assert!(editor.shows(feedback), "{pointcut}");
    }
    editor.click_each(&["Panel", "Add it"]);

    let after = triangles_by_level(&editor);
    assert_eq!(after[0], before[0]);
    // Each of three lampposts was a box on four walls, and is now one face.
    assert_eq!(after[1], before[1] - 3 * (BOX_TRIANGLES + 8 - 2));
    assert_eq!(after[2..], before[2..]);

    editor.click("Side by side");
    for plot in ["Triangles", "Mesh bytes", "Build time"] {
        assert!(editor.shows(plot), "{plot}");
    }
}

#[test]
fn an_aspect_puts_lanterns_on_one_communitys_walls_and_is_saved_and_switched_off() {
    let shell = Shell::new();
    let mut editor = pick_line_tool();
    for community in [0, 1] {
        let project = editor.project();
        let centre_m = project.communities[community].growth.centres[0] * project.size_m();
        draw_line(&mut editor, &[centre_m, centre_m + Vec2::X * 150.0]);
    }
    let plain = drawn_walls(editor.world());

    editor.click_each(&[
        "Generators tab",
        "Aspects",
        "Add an aspect",
        "Community",
        "Skarvold",
    ]);
    editor.click_each(&[
        "Add a stage to this aspect",
        "Extrusion",
        "Lanterns",
        "Add it",
    ]);
    let lit = drawn_walls(editor.world());
    assert!(lit[0] == plain[0]);
    assert!(lit[1].mesh.triangle_count() > plain[1].mesh.triangle_count() + 1000);

    editor.save_as(&shell.path("project"));
    assert!(Project::open(shell.path("project")).unwrap() == *editor.project());
    assert!(shell.path("project/generators/aspect-1.xml").exists());

    editor.click("Switch Aspect 1");
    assert!(drawn_walls(editor.world()) == plain);
}

#[test]
fn a_drawn_wall_follows_the_ground_and_its_points_can_be_dragged() {
    let corner_m = Vec2::new(900.0, 1800.0);
    let moved_m = Vec2::new(1000.0, 2100.0);
    let stored_corner_m = |project: &Project| project.lines[0].points[1] * project.size_m();
    let mut editor = pick_line_tool();
    draw_line(
        &mut editor,
        &[
            Vec2::new(700.0, 1900.0),
            corner_m,
            Vec2::new(1200.0, 1900.0),
        ],
    );

    editor.drag_through(&[corner_m, moved_m]);

    assert_eq!(editor.project().lines.len(), 1);
    assert!(stored_corner_m(editor.project()).distance(moved_m) < 10.0);
    let world = editor.world();
    let points = &world.parts.layout.walls.last().unwrap().points;
    assert!(
        points
            .iter()
            .any(|&point| flat(point).distance(moved_m) < 10.0)
    );
    for wall in drawn_walls(world) {
        for &position in &wall.mesh.positions {
            let vertex = wall.origin + Vec3::from(position);
            let above_ground_m = vertex.y - world.parts.ground.height_at(vertex.xz());
            assert!((-1.5..5.5).contains(&above_ground_m), "{vertex}");
        }
    }

    editor.undo(1);
    assert!(stored_corner_m(editor.project()).distance(corner_m) < 10.0);
}

/// Writes the wall's file in the saved project, and waits until the editor has reloaded it.
fn change_on_disk(shell: &Shell, editor: &mut Driver, xml: &str) {
    shell.write(&format!("project/{WALL_FILE}"), xml);
    editor.wait_until(|editor| wall_xml(editor) == xml);
}

#[test]
fn xml_typed_in_place_or_changed_on_disk_takes_effect_and_a_broken_file_keeps_the_last_result() {
    let shell = Shell::new();
    let mut editor = open_generators_tab();
    let original = wall_xml(&editor);
    let plain_triangles = triangles(&editor);
    editor.click("Read or edit the XML");

    let mistyped = original.replacen(r#"<Stage name="Poles">"#, "<Stag>", 1);
    editor.type_into(Role::MultilineTextInput, "XML", &mistyped);
    editor.settle();
    assert!(editor.shows("Go to the error, on line"));
    assert_eq!(triangles(&editor), plain_triangles);

    let denser = original.replacen(r#"every="10""#, r#"every="5""#, 1);
    editor.type_into(Role::MultilineTextInput, "XML", &denser);
    editor.save();
    editor.give_folder(&shell.path("project"));
    let denser_triangles = triangles(&editor);
    assert!(denser_triangles > plain_triangles);

    let truncated = &original[..900];
    change_on_disk(&shell, &mut editor, truncated);
    assert!(editor.shows("cannot be generated"));
    assert_eq!(triangles(&editor), denser_triangles);
    assert!(editor.state().document.world().is_some());
    assert!(!editor.has_unsaved_work());

    change_on_disk(&shell, &mut editor, &original);
    assert!(!editor.shows("cannot be generated"));
    assert_eq!(triangles(&editor), plain_triangles);
    assert!(editor.state().document.world().is_some());
    assert!(!editor.has_unsaved_work());

    editor.click("Switch Lampposts");
    let unsaved = wall_xml(&editor);
    change_on_disk(&shell, &mut editor, &format!("{original}\n"));
    assert!(editor.shows("reloaded over your unsaved edits"));
    editor.undo(1);
    assert_eq!(wall_xml(&editor), unsaved);
}
