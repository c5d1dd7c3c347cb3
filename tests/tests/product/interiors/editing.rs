//! Tests the switches, the reroll and the markers, by script and through the editor's controls.

use super::*;
use crate::Shell;
use crate::kits::import_pylon;
use crate::worlds::{island, save_new, world_of};
use egui::{Event, Key, Modifiers, vec2};
use glam::{Vec3, Vec3Swizzles};
use worldloom::features::Request;
use worldloom::shell::Command;
use worldloom_authoring::edit::Script;
use worldloom_authoring::generate::Pipeline;
use worldloom_authoring::project::Object;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::{corners, flat};
use worldloom_runtime::{Mesh, Room};
use worldloom_tests::editor::{Driver, UndoLog};

fn outside_of(world: &World) -> Mesh {
    let mut mesh = Mesh::default();
    let instance = world.instance_of(first_building(world)).unwrap();
    Inflater::default()
        .inflate_instance(&instance, 0, [0.0; 3], &mut mesh)
        .unwrap();
    mesh
}

fn is_on_floor_of(room: &Room, point: [f32; 3]) -> bool {
    polyline::encloses(&corners(&room.outline[0]), flat(point))
        && (point[1] - room.spot[1]).abs() < 0.05
}

fn editor_on(project: Project) -> Driver {
    let mut editor = Driver::with(project, None, None);
    editor.click("Towns tab");
    editor.run(Command::Request(Request::GoTo(Object::Item("p1".into()))));
    editor
}

fn shown_interior(editor: &Driver) -> Interior {
    interior_of(editor.world(), first_building(editor.world()))
}

#[test]
fn the_narrowest_switch_wins_and_all_are_saved() {
    let (mut project, mut generate) = island();
    let world = generate(&project).world;
    let town = world
        .parts
        .layout
        .towns
        .iter()
        .max_by_key(|town| town.buildings.len())
        .unwrap();
    let chosen = town
        .buildings
        .iter()
        .find(|building| building.function == "house" && building.district.is_some());
    let chosen = chosen.unwrap();
    let mut pipeline = Pipeline::default();
    for mut fields in [
        json!({"enterable": false}),
        json!({"enterable": true, "town": town.id}),
        json!({"enterable": false, "town": town.id, "district": chosen.district}),
        json!({"enterable": true, "buildings": [chosen.id]}),
    ] {
        fields["do"] = "set-enterable".into();
        let script = Script::read("script", json!([fields]).to_string().as_bytes()).unwrap();
        script.apply(&mut project, &mut pipeline).unwrap();
    }

    let shell = Shell::new();
    save_new(&project, &shell.path("project"));
    let reopened = Project::open(shell.path("project")).unwrap();
    assert_eq!(reopened.gameplay.interiors, project.gameplay.interiors);
    let switched = generate(&reopened).world;
    for other in &switched.parts.layout.towns {
        for building in &other.buildings {
            let expected = building.id == chosen.id
                || (other.id == town.id && building.district != chosen.district);
            assert_eq!(building.enterable, expected, "{}", building.id);
        }
    }
    let ids = |world: &World| {
        Vec::from_iter(
            world
                .parts
                .layout
                .all_buildings()
                .map(|building| building.id.clone()),
        )
    };
    assert_eq!(ids(&switched), ids(&world));
}

#[test]
fn a_reroll_changes_the_inside_alone() {
    let mut project = plain_with("Inn", [12.0, 14.0], 2);
    let before = world_of(&project);
    apply(
        &mut project,
        edit(json!({"do": "reroll-interior", "building": "p1"})),
    );
    let after = world_of(&project);
    assert!(outside_of(&before) == outside_of(&after));
    assert!(
        interior_of(&before, first_building(&before))
            != interior_of(&after, first_building(&after))
    );
}

#[test]
fn a_script_puts_a_marker_in_a_room_and_is_told_of_a_room_that_is_not_there() {
    let shell = Shell::new();
    save_new(&plain_with("Inn", [12.0, 14.0], 2), &shell.path("project"));
    let script =
        |room: &str| json!([{"do": "add-marker", "building": "p1", "room": room}]).to_string();
    shell.write("bad.json", script("dungeon"));
    shell.refuses("edit project --script bad.json", &["dungeon", "taproom"]);
    shell.write("good.json", script("bedroom"));
    assert_eq!(
        crate::shell::warnings(&shell.json("edit project --script good.json")),
        ""
    );

    let world = world_of(&Project::open(shell.path("project")).unwrap());
    let interior = interior_of(&world, first_building(&world));
    let room = interior
        .rooms
        .iter()
        .find(|room| is_on_floor_of(room, world.markers()[0].position))
        .unwrap();
    assert_eq!((room.kind.as_str(), room.storey), ("bedroom", 1));
}

#[test]
fn the_panel_opens_rerolls_cuts_away_and_marks_a_building_and_each_edit_is_undone() {
    let mut editor = editor_on(plain_with("House", [9.0, 11.0], 2));
    let mut log = UndoLog::new(&editor);
    assert!(!editor.shows("Stand at its door, and walk in"));
    editor.click_each(&["Enterable", "Open"]);
    log.record(&editor);
    let first = shown_interior(&editor);
    editor.click("Give it other rooms and furniture");
    log.record(&editor);
    let interior = shown_interior(&editor);
    assert!(interior != first);

    editor.click("Cut away");
    let mut tops_m = Vec::new();
    for storey in ["1", "2"] {
        editor.fill_number("Show storey", storey);
        let scene = editor.state().canvases.scene().unwrap();
        let wall = Vec3::from(first_building(editor.world()).door) + Vec3::new(2.5, 50.0, -0.1);
        tops_m.push(
            scene
                .first_hit(wall, Vec3::NEG_Y, worldloom::render::WipeSide::Left)
                .unwrap()
                .point
                .y,
        );
    }
    let floor_m = interior.rooms[0].spot[1];
    assert!(
        tops_m[0] < floor_m + 2.0 && (floor_m + 2.0..floor_m + 5.5).contains(&tops_m[1]),
        "{tops_m:?}"
    );

    // A click on the plan puts a marker on the storey that it shows, and the plan stays.
    let upstairs = interior.rooms.last().unwrap();
    editor.click_each(&["Gameplay tab", "Place a marker, such as a spawn point (M)"]);
    for _ in 0..2 {
        editor.click_on_map(flat(upstairs.spot));
        log.record(&editor);
        assert!(is_on_floor_of(
            upstairs,
            editor.world().markers().last().unwrap().position
        ));
    }
    log.assert_undoes_each(&mut editor);
}

#[test]
fn walk_in_starts_at_the_door_and_the_keys_lead_inside() {
    let mut editor = editor_on(plain_with("Inn", [12.0, 14.0], 2));
    editor.click("Stand at its door, and walk in");
    let building = first_building(editor.world()).clone();
    let is_inside = |editor: &Driver| building.covers(editor.state().canvases.eye().unwrap().xz());
    assert!(!is_inside(&editor));
    editor.step_with([Event::Key {
        key: Key::W,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    }]);
    editor.wait_until(is_inside);
}

#[test]
fn the_rooms_sheet_paints_a_plan_and_replaces_furniture_with_a_kit_piece() {
    let mut editor = editor_on(plain_with("Inn", [14.0, 14.0], 2));
    import_pylon(&mut editor);
    editor.click_each(&[
        "Building styles",
        "Editing",
        "Timber-framed",
        "Rooms",
        "Rooms for",
        "Inn",
    ]);
    assert!(editor.preview().finest().interior.is_some());
    let mut log = UndoLog::new(&editor);

    editor.click("Fix where these rooms are");
    log.record(&editor);
    assert_eq!(kinds_on(&shown_interior(&editor), 0), ["taproom"]);
    editor.click("Paint the kitchen");
    let grid = editor.rect_of("Room plan").shrink(10.0);
    editor.drag(
        grid.left_top() + vec2(0.0, 30.0),
        grid.right_top() + vec2(0.0, 30.0),
    );
    log.record(&editor);
    editor.drag(grid.left_top(), grid.right_top());
    log.record(&editor);
    assert_eq!(
        kinds_on(&shown_interior(&editor), 0),
        ["taproom", "kitchen"]
    );

    let beds = |editor: &Driver| {
        shown_interior(editor)
            .sockets
            .iter()
            .filter(|socket| &*socket.name == "Bed")
            .count()
    };
    assert!(beds(&editor) > 0);
    editor.click_each(&["Piece", "Bed", "Model", "Kit pylon (kit)"]);
    log.record(&editor);
    assert_eq!(beds(&editor), 0);
    log.assert_undoes_each(&mut editor);
}
