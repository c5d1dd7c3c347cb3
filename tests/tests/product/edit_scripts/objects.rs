//! Tests the edits to gameplay, groups, props and prefabs, and what of them reaches a game.

use super::{Session, assert_reopens_equal};
use crate::Shell;
use glam::Vec3;
use serde_json::{Value, json};
use worldloom_authoring::project::Prefab;
use worldloom_runtime::geometry::Bounds;
use worldloom_runtime::world::layout::flat;
use worldloom_runtime::{Attachments, Collider, Inflater, Instance, Mesh, World};

fn instance_at(world: &World, [east_m, south_m]: [f32; 2]) -> Instance<'_> {
    world
        .stored_instances_in([east_m - 1.0, south_m - 1.0], [east_m + 1.0, south_m + 1.0])
        .remove(0)
}

fn mesh_of(instance: &Instance<'_>) -> Mesh {
    let mut mesh = Mesh::default();
    Inflater::default()
        .inflate_instance(instance, 0, instance.position, &mut mesh)
        .unwrap();
    mesh
}

fn collider_bounds(instance: &Instance<'_>) -> Bounds {
    let mut colliders = Vec::new();
    Inflater::default()
        .colliders(instance, instance.position, &mut colliders)
        .unwrap();
    let points = colliders.into_iter().flat_map(|collider| match collider {
        Collider::Cuboid {
            centre, half_size, ..
        } => vec![(Vec3::from(centre) + Vec3::from(half_size)).into(), centre],
        Collider::ConvexHull(positions) | Collider::Triangles { positions, .. } => positions,
        _ => Vec::new(),
    });
    Bounds::around(points.map(Vec3::from)).unwrap()
}

#[test]
fn a_props_scale_reaches_its_mesh_its_colliders_its_lights_and_the_export() {
    let shell = Shell::new();
    shell.json("new p --preset blank");
    let script = json!([
        {"do": "set", "name": "samples", "value": 129},
        {"do": "add-prop", "generator": "StreetLamp", "at": [1000, 1000], "turn": 0},
        {"do": "duplicate", "objects": ["p1"], "by": [50, 0]},
        {"do": "change-piece", "piece": "p2", "scale": 3},
        {"do": "add-prop", "generator": "Conifer", "at": [1100, 1000], "values": {"Height": 26}},
        {"do": "add-prop", "generator": "Conifer", "at": [1200, 1000], "values": {"Height": 13}},
    ]);
    shell.write("script.json", script.to_string());
    shell.json("edit p --script script.json");
    shell.json("build p --out world");
    let world = World::open(shell.path("world")).unwrap();
    let [natural, large] = [1000.0, 1050.0].map(|east_m| instance_at(&world, [east_m, 1000.0]));
    assert_eq!([natural.scale, large.scale], [1.0, 3.0]);

    let is_thrice =
        |small: Vec3, large: Vec3| small.length() > 0.1 && (small * 3.0).distance(large) < 0.02;
    let (small_mesh, large_mesh) = (mesh_of(&natural), mesh_of(&large));
    assert!(is_thrice(
        small_mesh.bounds().unwrap().max,
        large_mesh.bounds().unwrap().max
    ));
    assert_eq!(small_mesh.normals, large_mesh.normals);
    assert!(is_thrice(
        collider_bounds(&natural).max,
        collider_bounds(&large).max
    ));
    let light_of = |instance: &Instance<'_>| {
        let mut attachments = Attachments::default();
        Inflater::default()
            .attachments(instance, instance.position, &mut attachments)
            .unwrap();
        Vec3::from(attachments.lights[0].position)
    };
    assert!(is_thrice(light_of(&natural), light_of(&large)));
    let [tall_m, short_m] = [1100.0, 1200.0].map(|east_m| {
        let tree = mesh_of(&instance_at(&world, [east_m, 1000.0]));
        tree.bounds().unwrap().max.y
    });
    assert!((tall_m - 2.0 * short_m).abs() < 0.1, "{tall_m} {short_m}");

    shell.json("export p --to gltf --lod 0 --tiles 16 --tile 4,3 --out out");
    let nodes = worldloom_tests::glb::read(&shell.path("out/world_4_3.glb"));
    let lamp = nodes
        .iter()
        .find(|node| node.path.ends_with("(p2)"))
        .unwrap();
    let top_m = Bounds::around(lamp.triangles.iter().flatten().copied())
        .unwrap()
        .max
        .y;
    assert!((top_m - large.position[1] - large_mesh.bounds().unwrap().max.y).abs() < 0.02);
}

fn vector(value: &Value) -> Vec3 {
    serde_json::from_value(value.clone()).unwrap()
}

#[test]
fn game_data_reaches_the_layout_the_runtime_gltf_and_each_engine_in_its_axes() {
    let shell = Shell::new();
    shell.json("new p --preset blank");
    let script = json!([
        {"do": "set", "name": "samples", "value": 129},
        {"do": "add-town", "name": "Ashford", "at": [1000, 1200], "radius_m": 50},
        {"do": "add-marker", "name": "Start", "type": "spawn", "at": [1070, 1200], "turn": 90},
        {"do": "add-marker", "name": "Far", "at": [3000, 3000], "turn": 0},
        {"do": "add-area", "name": "Trap", "points": [[1000, 1200], [1030, 1200], [1000, 1240]]},
        {"do": "add-path", "name": "Round", "points": [[1000, 1190], [1020, 1190]]},
        {"do": "add-building", "blueprint": "Inn", "name": "Ram", "at": [1000, 1160], "turn": 0},
        {"do": "set-game-data", "objects": ["Start", "Trap", "Round", "Ram"], "tags": ["a \"b\""], "properties": {"n": 2.5}},
    ]);
    shell.write("script.json", script.to_string());
    shell.json("edit p --script script.json");
    let has_data = |entry: &Value| {
        entry["tags"] == json!(["a \"b\""]) && entry["properties"] == json!({"n": 2.5})
    };

    shell.json("build p --out world");
    let world = World::open(shell.path("world")).unwrap();
    let start = world
        .markers()
        .iter()
        .find(|marker| marker.name == "Start")
        .unwrap();
    assert!(has_data(&json!(start.data)) && has_data(&json!(world.tagged_objects()[0].data)));
    let layout = shell.read_json("world/layout.json");
    assert!(has_data(&layout["areas"][0]) && has_data(&layout["paths"][0]));
    let [_, height_m, _] = start.position;

    shell.json("export p --to gltf --town Ashford --lod 3 --out gltf");
    let glb = gltf::Glb::from_slice(&shell.read("gltf/world.glb"))
        .unwrap()
        .json
        .to_vec();
    let document: Value = serde_json::from_slice(&glb).unwrap();
    let nodes = document["nodes"].as_array().unwrap();
    let node = |name: &str| nodes.iter().find(|node| node["extras"]["name"] == name);
    assert!(
        ["Start", "Trap", "Round", "Ram"]
            .iter()
            .all(|name| has_data(&node(name).unwrap()["extras"]))
    );
    assert!(node("Far").is_none() && node("Ram").unwrap()["mesh"].is_number());
    assert_eq!(
        vector(&node("Start").unwrap()["translation"]),
        start.position.into()
    );
    assert!(vector(&node("Trap").unwrap()["extras"]["points"][2]).distance(Vec3::Z * 40.0) < 1.0);

    // Each engine's east and south, in its own units, and where the marker is.
    for (engine, east, south, position) in [
        (
            "godot",
            Vec3::X,
            Vec3::Z,
            Vec3::new(1070.0, height_m, 1200.0),
        ),
        (
            "unity",
            Vec3::X,
            Vec3::NEG_Z,
            Vec3::new(1070.0, height_m, 4096.0 - 1200.0),
        ),
        (
            "unreal",
            Vec3::X * 100.0,
            Vec3::Y * 100.0,
            Vec3::new(1070.0, 1200.0, height_m) * 100.0,
        ),
    ] {
        shell.json(&format!(
            "export p --to {engine} --town Ashford --out {engine}"
        ));
        let file = shell.read_json(&format!("{engine}/manifest.json"))["gameplay"].clone();
        let lists = &shell.read_json(&format!("{engine}/{}", file.as_str().unwrap()))["gameplay"];
        let (marker, inn, corners) = (
            &lists["markers"][0],
            &lists["objects"][0],
            &lists["areas"][0]["points"],
        );
        assert!(
            [marker, inn, &lists["areas"][0], &lists["paths"][0]]
                .into_iter()
                .all(has_data),
            "{engine}"
        );
        let unit = east.length();
        assert!(
            vector(&marker["position"]).distance(position) < 0.05 * unit,
            "{engine}: {marker}"
        );
        assert_eq!(
            [vector(&marker["forward"]), vector(&inn["forward"])],
            [east / unit, south / unit],
            "{engine}"
        );
        assert!(
            (vector(&corners[2]) - vector(&corners[0])).distance(south * 40.0) < unit,
            "{engine}"
        );
    }
}

#[test]
fn a_copy_looks_like_its_original_and_a_reused_id_starts_afresh() {
    let mut session = Session::new("blank");
    session.apply(json!([
        {"do": "add-building", "blueprint": "House", "at": [1000, 1000], "turn": 0},
        {"do": "duplicate", "objects": ["p1"], "by": [40, 0]},
        {"do": "set-game-data", "objects": ["p2"], "type": "shop"},
        {"do": "set-flags", "objects": ["p2"], "hidden": true},
        {"do": "add-town", "name": "Ashford", "outline": [[2000, 2000], [2200, 2000], [2100, 2150]], "pattern": "grid"},
        {"do": "duplicate", "objects": ["Ashford"], "by": [600, 0]},
    ]));
    let world = session.generate().world;
    assert_eq!(
        instance_at(&world, [1000.0, 1000.0]).seed,
        instance_at(&world, [1040.0, 1000.0]).seed
    );
    let [original, copy] = ["d1", "d2"].map(|id| session.town(id));
    assert_eq!(
        (&copy.pattern, flat(copy.centre).x),
        (&original.pattern, original.centre[0] + 600.0)
    );
    assert!(copy.name != original.name && copy.buildings.len() > original.buildings.len() / 2);
    assert_reopens_equal(&session.project, "with copies");

    session.apply(
        json!([{"do": "remove-piece", "piece": "p2"}, {"do": "add-marker", "at": [900, 900]}]),
    );
    assert_eq!(session.generate().world.markers()[0].id, "p2");
    assert!(session.project.hidden.is_empty() && session.project.gameplay.data.is_empty());
}

#[test]
fn scattering_keeps_off_water_streets_and_buildings_and_a_stroke_in_parts_gives_the_same() {
    let mut session = Session::new("blank");
    session.apply(json!([
        {"do": "add-town", "at": [2000, 2000], "radius_m": 80},
        {"do": "add-lake", "outline": [[2150, 1900], [2350, 1900], [2250, 2100]]},
    ]));
    let stroke = |points: Value| json!({"do": "scatter", "generator": "Boulder", "points": points, "diameter_m": 60, "spacing_m": 8});
    let start = session.project.clone();
    session.apply(json!([stroke(json!([[1850, 2000], [2400, 2000]]))]));
    let generated = session.generate();
    let (world, whole_count) = (&generated.world, session.project.overrides.pieces.len());
    assert!(whole_count > 150);
    for boulder in world
        .parts
        .layout
        .props
        .iter()
        .filter(|prop| prop.generator == "Boulder")
    {
        let at_m = flat(boulder.position);
        assert!(boulder.position[1] > world.water_level_m(at_m));
        let encloses = |ring| {
            worldloom_runtime::geometry::polyline::encloses(
                &worldloom_runtime::world::layout::corners(ring),
                at_m,
            )
        };
        assert!(
            !world
                .parts
                .layout
                .all_buildings()
                .any(|building| encloses(&building.footprint))
        );
        let mut streets = world
            .parts
            .layout
            .ways()
            .map(|(_, points)| worldloom_runtime::world::layout::flattened(points));
        assert!(
            streets
                .all(|line| worldloom_runtime::geometry::polyline::distance_to(&line, at_m) > 1.0)
        );
    }

    session.project = start;
    session.apply(json!([
        stroke(json!([[1850, 2000], [2100, 2000]])),
        stroke(json!([[2100, 2000], [2400, 2000]]))
    ]));
    assert!(session.project.overrides.pieces.len().abs_diff(whole_count) <= 4);
}

#[test]
fn bad_groups_shapes_and_values_are_refused_with_their_cause() {
    let mut session = Session::new("blank");
    session.apply(json!([
        {"do": "add-town", "name": "Ashford", "at": [2000, 2000], "radius_m": 50},
        {"do": "add-prop", "generator": "Conifer", "at": [100, 100]},
        {"do": "save-prefab", "name": "Tree", "objects": ["Conifer"]},
        {"do": "set-flags", "objects": ["Community 1"], "locked": true},
    ]));
    let house = session.town("Ashford").buildings[0].id.clone();
    for (edit, words) in [
        (
            json!({"do": "transform", "objects": ["Conifer"], "by": [-200, 0]}),
            "outside the world",
        ),
        (
            json!({"do": "transform", "objects": ["Conifer"], "scale": 50}),
            "the scale of Conifer",
        ),
        (
            json!({"do": "transform", "objects": ["Konifer"]}),
            "Conifer",
        ),
        (json!({"do": "delete", "objects": []}), "empty"),
        (
            json!({"do": "delete", "objects": ["Conifer", house]}),
            "is locked",
        ),
        (json!({"do": "remove-piece", "piece": house}), "is locked"),
        (json!({"do": "reroll", "town": "Ashford"}), "is locked"),
        (
            json!({"do": "change-community", "community": "c1", "influence": 9}),
            "is locked",
        ),
        (
            json!({"do": "duplicate", "objects": ["c1"], "by": [1, 1]}),
            "can be copied",
        ),
        (
            json!({"do": "save-prefab", "name": " Tree", "objects": ["p1"]}),
            "already",
        ),
        (
            json!({"do": "paste", "xml": "<Prefab name='' side='2'/>", "at": [9, 9]}),
            "from 1 to 5000 objects",
        ),
        (
            json!({"do": "change-piece", "piece": "p1", "values": {"Hight": 9}}),
            "Height",
        ),
        (
            json!({"do": "change-piece", "piece": "p1", "values": {"Height": 900}}),
            "is not from 2 to 35 m",
        ),
        (
            json!({"do": "add-area", "points": [[0, 0], [9, 9], [9, 0], [0, 9]]}),
            "crosses itself",
        ),
        (
            json!({"do": "add-path", "points": [[5, 5], [5, 5]]}),
            "has 1",
        ),
        (
            json!({"do": "set-game-data", "objects": ["p1"], "properties": {"a": [1]}}),
            "a number or a text",
        ),
        (
            json!({"do": "set-game-data", "objects": ["p1"], "tags": Vec::from_iter((0..101).map(|tag| tag.to_string()))}),
            "at most 100",
        ),
        (
            json!({"do": "scatter", "prefab": "Tree", "points": [[9, 9]], "diameter_m": 900, "spacing_m": 2}),
            "wider spacing",
        ),
        (
            json!({"do": "set-bookmark", "name": "A", "eye": [1, 1, 1], "target": [1, 1, 1]}),
            "eye on its target",
        ),
    ] {
        session.refuses(edit, &[words]);
    }
    let tree = &session.project.prefabs[0];
    assert_eq!(
        Prefab::from_xml("text", &tree.to_xml().unwrap()).unwrap(),
        **tree
    );
}
