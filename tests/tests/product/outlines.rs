//! Tests buildings that the designer draws on an outline, and ruins, by script and with the mouse.

use crate::buildings::assert_valid;
use crate::edits::apply;
use crate::shell::items;
use crate::worlds::world_of;
use crate::{Shell, empty_land};
use egui::{Key, Modifiers};
use glam::{Vec2, Vec3};
use serde_json::{Value, json};
use worldloom::features::Request;
use worldloom::shell::Command;
use worldloom_authoring::Project;
use worldloom_authoring::edit::Edit;
use worldloom_runtime::world::Category;
use worldloom_runtime::{Inflater, Mesh, World};
use worldloom_tests::editor::{Driver, UndoLog};

/// Makes the project `p` on blank land.
fn blank() -> Shell {
    let shell = Shell::new();
    shell.json("new p --preset blank --samples 257");
    shell
}

/// Applies edits to the project, saves it, and builds what was saved.
fn built_after(shell: &Shell, edits: &Value) -> World {
    shell.write("script.json", edits.to_string());
    shell.json("edit p --script script.json");
    assert_eq!(shell.json("build p --out w")["warnings"], json!([]));
    World::open(shell.path("w")).unwrap()
}

/// Returns the meshes of the buildings outside the towns, from west to east, in world metres.
fn meshes(world: &World) -> Vec<Mesh> {
    let instances = world.instances_in([0.0; 2], [f32::MAX; 2]);
    let mut buildings = Vec::from_iter(
        instances
            .into_iter()
            .filter(|instance| instance.category() == Category::Buildings)
            .filter(|instance| instance.town.is_none()),
    );
    buildings.sort_by(|a, b| a.position[0].total_cmp(&b.position[0]));

    let mut meshes = Vec::new();
    for instance in &buildings {
        let mut mesh = Mesh::default();
        Inflater::default()
            .inflate_instance(instance, 0, [0.0; 3], &mut mesh)
            .unwrap();
        meshes.push(mesh);
    }
    meshes
}

fn house(west_m: f32, east_m: f32) -> Value {
    let outline = [
        [west_m, 500.0],
        [east_m, 500.0],
        [east_m, 512.0],
        [west_m, 512.0],
    ];
    json!({"do": "add-building", "blueprint": "Tower", "style": "Southern", "outline": outline})
}

fn size_m(mesh: &Mesh) -> Vec3 {
    mesh.bounds().unwrap().size()
}

#[test]
fn neighbours_share_a_party_wall_that_no_roof_hangs_over() {
    let shell = blank();
    let alone = meshes(&built_after(&shell, &json!([house(500.0, 508.0)])));
    assert!(alone[0].bounds().unwrap().max.x > 508.4);

    let pair = meshes(&built_after(&shell, &json!([house(508.0, 517.0)])));
    let [west, east] = [0, 1].map(|index| pair[index].bounds().unwrap());
    // Only the corner of a ridge tile crosses the line.
    assert!(west.max.x < 508.2, "{west:?}");
    assert!(east.min.x > 507.8, "{east:?}");
    assert!(west.min.x < 499.8 && east.max.x > 517.2);
}

#[test]
fn a_courtyard_is_open_to_the_sky_and_is_in_the_layout() {
    let shell = blank();
    let mut block = house(500.0, 530.0);
    block["outline"] = json!([[500, 500], [530, 500], [534, 530], [500, 526]]);
    block["courtyards"] = json!([[[510, 509], [522, 509], [522, 518], [510, 518]]]);
    let world = built_after(&shell, &json!([block]));

    let mesh = meshes(&world).remove(0);
    let is_roofed = |x: f32, z: f32| {
        let hit = mesh.cast_ray(Vec3::new(x, 500.0, z), Vec3::NEG_Y);
        hit.is_some()
    };
    assert!(is_roofed(505.0, 513.0) && is_roofed(516.0, 504.0));
    assert!(!is_roofed(516.0, 513.0));

    let layout = shell.read_json("w/layout.json");
    let building = &layout["buildings"][0];
    assert_eq!(building["footprint"][1], json!([534.0, 530.0]));
    assert_eq!(building["footprint"][2], json!([530.0, 500.0]));
    assert!(items(&building["courtyards"][0]).contains(&json!([522.0, 509.0])));
}

#[test]
fn each_storey_takes_its_own_height_and_the_last_repeats() {
    let shell = blank();
    let [mut low, mut high] = [house(500.0, 508.0), house(600.0, 608.0)];
    for (building, floors_m) in [(&mut low, [3, 3]), (&mut high, [6, 4])] {
        building["blueprint"] = "Apartments".into();
        building["style"] = "Modern".into();
        building["storeys"] = 4.into();
        building["floors_m"] = json!(floors_m);
    }
    let world = built_after(&shell, &json!([low, high]));

    let buildings = meshes(&world);
    let deck_m = |index: usize, x: f32| {
        let hit = buildings[index].cast_ray(Vec3::new(x, 500.0, 501.0), Vec3::NEG_Y);
        500.0 - hit.unwrap().distance - world.parts.layout.buildings[index].door[1]
    };
    assert!(
        (deck_m(0, 501.0) - 12.0).abs() < 0.4,
        "{}",
        deck_m(0, 501.0)
    );
    assert!(
        (deck_m(1, 601.0) - 18.0).abs() < 0.4,
        "{}",
        deck_m(1, 601.0)
    );
}

#[test]
fn a_terrace_steps_down_a_hill_whose_ground_stays_as_it_was() {
    let mut project = empty_land("valley", 513.0);
    let land = world_of(&project);
    let height_m = |world: &World, at_m: Vec2| world.parts.ground.height_at(at_m);
    let fall_m = |at_m: Vec2| {
        height_m(&land, at_m + Vec2::X * 12.0) - height_m(&land, at_m - Vec2::X * 12.0)
    };
    let mut row = (10..300).map(|step| Vec2::new(step as f32 * 10.0, 1000.0));
    let site_m = row
        .find(|&at_m| (3.5..5.0).contains(&fall_m(at_m)))
        .unwrap();

    let terrace = json!({"do": "add-building", "blueprint": "Terrace", "at": site_m, "turn": 0,
        "size_m": [30, 8]});
    apply(
        &mut project,
        serde_json::from_value::<Edit>(terrace).unwrap(),
    );
    let world = world_of(&project);

    assert!(world.parts.ground.heights_m == land.parts.ground.heights_m);
    let mesh = meshes(&world).remove(0);
    for along_m in [-12.0, 12.0] {
        // Each end house has two storeys or three, over its own ground.
        let at_m = site_m + Vec2::new(along_m, 3.8);
        let hit = mesh.cast_ray(Vec3::new(at_m.x, 900.0, at_m.y), Vec3::NEG_Y);
        let eaves_m = 900.0 - hit.unwrap().distance - height_m(&world, at_m);
        let over_storeys_m = (eaves_m - 6.5).rem_euclid(3.0);
        assert!(eaves_m > 6.5 && over_storeys_m < 1.3, "{eaves_m}");
    }
}

#[test]
fn a_bad_outline_is_refused_with_its_cause() {
    let shell = blank();
    let before = shell.read("p/project.xml");
    let square = json!([[500, 500], [510, 500], [510, 510], [500, 510]]);
    let cases = [
        (
            "outline",
            json!([[500, 500], [510, 510], [510, 500], [500, 510]]),
            "crosses itself",
        ),
        ("outline", json!([[500, 500], [510, 500]]), "three corners"),
        (
            "outline",
            json!([[500, 500], [510, 500], [520, 500.1]]),
            "less than",
        ),
        (
            "outline",
            json!([[500, 500], [900, 500], [900, 510]]),
            "at most 200 m",
        ),
        (
            "courtyards",
            json!([[[505, 505], [520, 505], [520, 508]]]),
            "inside the outline",
        ),
        ("edges", json!(["street"]), "4 edges"),
        ("edges", json!(["party", "party", "party", "party"]), "door"),
        (
            "edges",
            json!(["street", "yard", "garden", "yard"]),
            "garden",
        ),
        ("floors_m", json!([0.2]), "floors_m"),
        ("ruin", json!(140), "100"),
    ];
    for (field, value, cause) in cases {
        let mut edit = json!({"do": "add-building", "blueprint": "House", "outline": square});
        edit[field] = value;
        shell.write("script.json", json!([edit]).to_string());
        shell.refuses("edit p --script script.json", &[cause]);
    }
    assert!(shell.read("p/project.xml") == before);
}

#[test]
fn a_buildings_ruin_overrides_its_towns_and_a_towns_its_communitys() {
    let shell = blank();
    let town = json!({"do": "add-town", "at": [2000, 2000], "radius_m": 130, "name": "Fell"});
    let whole = built_after(&shell, &json!([town]));
    let ruins = |world: &World| {
        let town = world.parts.layout.town("d1").unwrap();
        Vec::from_iter(town.buildings.iter().map(|building| building.ruin))
    };
    let has_lamps = |world: &World| {
        let mut batches = world.parts.batches.iter();
        batches.any(|batch| batch.header.generator == "StreetLamp")
    };
    let town = whole.parts.layout.town("d1").unwrap();
    assert!(ruins(&whole).iter().all(Option::is_none));

    let fall = json!({"do": "change-community", "community": town.community, "ruin": 90});
    let fallen = built_after(&shell, &json!([fall]));
    assert!(ruins(&fallen).iter().all(|&ruin| ruin > Some(0.4)));
    assert!(has_lamps(&whole) && !has_lamps(&fallen));
    let is_farmed = |world: &World| {
        let mut fields = world.parts.layout.fields.iter();
        fields.any(|field| field.town == "d1")
    };
    assert!(is_farmed(&whole) && !is_farmed(&fallen));
    let fallen_town = fallen.parts.layout.town("d1").unwrap();
    for (after, before) in fallen_town.buildings.iter().zip(&town.buildings) {
        assert_eq!(
            (&after.id, &after.footprint),
            (&before.id, &before.footprint)
        );
    }

    let spare = json!({"do": "change-town", "town": "d1", "ruin": 0});
    let one = json!({"do": "change-piece", "piece": town.buildings[3].id, "ruin": 40});
    let mended = built_after(&shell, &json!([spare, one]));
    assert_eq!(Vec::from_iter(ruins(&mended).into_iter().flatten()), [0.4]);
}

#[test]
fn a_ruin_is_lower_than_the_building_was() {
    let shell = blank();
    let whole = meshes(&built_after(&shell, &json!([house(500.0, 508.0)]))).remove(0);
    let id = shell.read_json("w/layout.json")["buildings"][0]["id"].clone();

    let fall = json!([{"do": "change-piece", "piece": id, "ruin": 90}]);
    let ruin = meshes(&built_after(&shell, &fall)).remove(0);
    assert!(size_m(&ruin).y < 0.6 * size_m(&whole).y);

    let mend = json!([{"do": "change-piece", "piece": id, "ruin": null}]);
    assert!(meshes(&built_after(&shell, &mend))[0] == whole);
}

#[test]
fn a_town_wall_is_breached_at_every_level() {
    let shell = blank();
    let fall = json!({"do": "change-town", "town": "d1", "ruin": 70});
    let town = json!({"do": "add-town", "at": [2000, 2000], "radius_m": 170, "style": "Timbered"});
    let worlds = [town, fall].map(|edit| built_after(&shell, &json!([edit])));

    for level in 0..4 {
        let [whole_m, ruined_m] = worlds.each_ref().map(|world| {
            let mut batches = world.parts.batches.iter().map(|batch| &batch.header);
            let wall = batches
                .position(|header| header.generator == "TownWall" && header.town == "d1")
                .unwrap();
            let mut mesh = Mesh::default();
            Inflater::default()
                .inflate(world, wall, level, &mut mesh)
                .unwrap();
            assert_valid(&mesh, world.materials(), "TownWall");
            mesh.positions.iter().map(|point| point[1]).sum::<f32>() / mesh.positions.len() as f32
        });
        assert!(
            ruined_m < whole_m - 1.0,
            "level {level}: {ruined_m} of {whole_m}"
        );
    }
}

#[test]
fn an_outline_is_drawn_reshaped_and_ruined_with_the_mouse_and_each_step_is_undone() {
    const CORNER_M: Vec2 = Vec2::splat(700.0);
    let shell = Shell::new();
    let mut editor = Driver::start("blank");
    editor.fill_number("Samples", "129");
    editor.choose_from_library("House");
    // A building to zoom in on.
    editor.click_on_map(CORNER_M - Vec2::X * 15.0);
    editor.run(Command::Request(Request::FrameSelection));
    let mut log = UndoLog::new(&editor);

    let draw = |editor: &mut Driver, corners_m: &[[f32; 2]]| {
        for &corner_m in corners_m {
            editor.click_on_map(CORNER_M + Vec2::from(corner_m));
        }
        editor.press(Modifiers::NONE, Key::Enter);
    };
    editor.click_each(&["Towns tab", "Draw a building on any outline"]);
    draw(
        &mut editor,
        &[
            [0.0, -15.0],
            [30.0, -15.0],
            [34.0, 5.0],
            [20.0, 18.0],
            [0.0, 18.0],
        ],
    );
    log.record(&editor);
    draw(&mut editor, &[[8.0, -6.0], [20.0, -6.0], [14.0, 8.0]]);
    log.record(&editor);
    editor.drag_through(&[34.0, 37.0, 40.0].map(|x| CORNER_M + Vec2::new(x, 5.0)));
    log.record(&editor);
    editor.fill_number("Ruin", "60");
    log.record(&editor);

    let building = editor.world().parts.layout.buildings.last().unwrap();
    let dragged_m = CORNER_M + Vec2::new(40.0, 5.0);
    let mut corners = building.footprint.iter().map(|&corner| Vec2::from(corner));
    assert_eq!(corners.len(), 5);
    assert!(corners.any(|corner| corner.distance(dragged_m) < 1.0));
    assert_eq!(building.courtyards.len(), 1);
    assert_eq!(building.ruin, Some(0.6));

    editor.save_as(&shell.path("saved"));
    assert!(Project::open(shell.path("saved")).unwrap() == *editor.project());
    log.assert_undoes_each(&mut editor);
}
