//! Tests that an imported town is the town on its map, and then a town like any other.

use super::made_up::{AWKWARD_NAME, houses, osm_town, square, watabou_town};
use super::{building_on, edit_and_build};
use crate::shell::items;
use crate::{Shell, files_in};
use flate2::write::GzEncoder;
use glam::{DVec2, Vec2};
use serde_json::{Value, json};
use std::io::Write;
use worldloom_authoring::export::EXPORTERS;
use worldloom_runtime::world::layout::{Building, StreetKind, Town};
use worldloom_runtime::{Inflater, Mesh, World};

const CENTRE_M: Vec2 = Vec2::new(900.0, 1100.0);
const PLACE_DEG: DVec2 = DVec2::new(15.6, 48.4);

/// Makes a project whose land rises to the east by 1 in 12, and is 2 km wide.
pub fn hillside() -> Shell {
    let shell = Shell::new();
    let row =
        Vec::from_iter((0..257).map(|column| (20.0 + column as f32 * 8.0 / 12.0).to_string()));
    let header = "ncols 257\nnrows 257\nxllcorner 0\nyllcorner 0\ncellsize 8\n";
    shell.write(
        "hill.asc",
        header.to_owned() + &(row.join(" ") + "\n").repeat(257),
    );
    shell.json("new project --preset blank --heightmap hill.asc");
    shell
}

fn import(shell: &Shell, file: &str, contents: impl AsRef<[u8]>) -> (World, String) {
    shell.write(file, contents);
    edit_and_build(
        shell,
        json!([{"do": "import-town", "file": file, "name": "Thornby", "at": CENTRE_M}]),
    )
}

fn thornby(world: &World) -> &Town {
    world.parts.layout.town("Thornby").unwrap()
}

/// Finds the building on an outline that is in metres east and north of a centre.
fn built_on<'a>(town: &'a Town, outline: &[Vec2], place: impl Fn(Vec2) -> Vec2) -> &'a Building {
    let outline = Vec::from_iter(outline.iter().map(|&at_m| place(at_m)));
    building_on(&town.buildings, &outline)
        .unwrap_or_else(|| panic!("nothing stands on {outline:?}"))
}

fn unturned(at_m: Vec2) -> Vec2 {
    CENTRE_M + at_m.with_y(-at_m.y)
}

fn top_m(world: &World, building: &Building) -> f32 {
    let instance = world.instance(&building.id).unwrap();
    let mut mesh = Mesh::default();
    Inflater::default()
        .inflate_instance(&instance, 0, [0.0; 3], &mut mesh)
        .unwrap();
    mesh.positions
        .iter()
        .map(|position| position[1])
        .fold(f32::MIN, f32::max)
}

#[test]
fn watabous_layers_all_stand_on_a_slope() {
    let (world, notes) = import(&hillside(), "town.json", watabou_town().to_string());
    let (layout, town) = (&world.parts.layout, thornby(&world));

    assert!(
        notes.contains("one unit was taken to be a metre"),
        "{notes}"
    );
    assert_eq!(town.buildings.len(), houses().len());
    for house in houses() {
        let building = built_on(town, &house, unturned);
        let [east_m, door_m, south_m] = building.door;
        // A floor must clear the slope, so its door may be at the top of some steps.
        let most_m = if building.enterable { 2.5 } else { 0.8 };
        let step_m = door_m - world.parts.ground.height_at(Vec2::new(east_m, south_m));
        assert!(
            (-0.05..most_m).contains(&step_m),
            "a door is {step_m} m above the ground"
        );
    }
    for house in &houses()[..12] {
        let to_street = Vec2::Y * house[0].y.signum();
        assert!(Vec2::from(built_on(town, house, unturned).facing).dot(to_street) > 0.9);
    }
    assert_eq!(
        [town.plazas.len(), town.yards.len(), layout.gates.len()],
        [1, 1, 2]
    );
    assert!(!layout.walls.is_empty() && !layout.fields.is_empty() && !town.streets.is_empty());
    assert!(crate::invariants::is_in_a_river(
        layout,
        unturned(Vec2::new(0.0, -75.0))
    ));
    assert_eq!(town.districts[0].name.as_deref(), Some(AWKWARD_NAME));
    let stands_at = |at_m: Vec2| {
        layout
            .props
            .iter()
            .any(|prop| Vec2::new(prop.position[0], prop.position[2]).distance(at_m) < 0.1)
    };
    assert!(stands_at(unturned(Vec2::new(60.0, 40.0))));
}

#[test]
fn openstreetmaps_tags_shape_the_buildings() {
    let shell = hillside();
    let (world, _) = import(&shell, "town.osm", osm_town(PLACE_DEG).text());
    let town = thornby(&world);
    let built = Vec::from_iter(houses().iter().map(|house| built_on(town, house, unturned)));
    let height_m = |building: &Building| top_m(&world, building) - building.door[1];

    assert_eq!(built[0].name.as_deref(), Some(AWKWARD_NAME));
    assert_eq!(
        [built[0].storeys, built[1].storeys, built[2].storeys],
        [4, 4, 5]
    );
    assert!(
        height_m(built[0]) + 1.5 < height_m(built[1]),
        "a flat roof is lower than a gable"
    );
    assert!(
        (height_m(built[2]) - 19.0).abs() < 3.0,
        "{}",
        height_m(built[2])
    );
    assert_eq!(built[3].function, "inn");
    assert!(built[3].enterable);

    let renamed = json!([{"do": "rename", "object": built[0].id, "name": "The Mill"}]);
    let (edited, _) = edit_and_build(&shell, renamed);
    assert!(
        (top_m(&edited, built[0]) - top_m(&world, built[0])).abs() < 0.3,
        "it keeps its roof"
    );

    let cloister = built_on(town, &square([57.0, -37.0], 26.0), unturned);
    assert_eq!(cloister.courtyards.len(), 1);
    assert_eq!(town.buildings.len(), built.len() + 1);
    let width_of = |kind| {
        town.streets
            .iter()
            .find(|street| street.kind == kind)
            .unwrap()
            .width_m
    };
    assert!(width_of(StreetKind::Main) > 3.0 * width_of(StreetKind::Link));
    assert_eq!(
        world.parts.layout.lakes[0].name.as_deref(),
        Some("Mill Pond")
    );
}

#[test]
fn a_town_is_the_same_gzipped_and_by_way_of_geojson() {
    let shell = hillside();
    let mut gzipped = GzEncoder::new(Vec::new(), Default::default());
    gzipped
        .write_all(osm_town(PLACE_DEG).text().as_bytes())
        .unwrap();
    import(&shell, "town.osm.gz", gzipped.finish().unwrap());
    shell.json("export world --to geojson --out out");

    let mut exported = shell.read_json("out/layout.geojson");
    let is_cloister = |feature: &&Value| feature["properties"]["name"] == "Cloister";
    let rings = &items(&exported["features"])
        .iter()
        .find(is_cloister)
        .unwrap()["geometry"]["coordinates"];
    assert_eq!(items(rings).len(), 2);
    assert_eq!(rings[0][0], *items(&rings[0]).last().unwrap());

    // The farms round the town would move its middle.
    let features = exported["features"].as_array_mut().unwrap();
    features.retain(|feature| feature["properties"]["town"] == "d1");
    let (world, _) = import(&hillside(), "again.geojson", exported.to_string());
    let storeys = Vec::from_iter(
        houses()
            .iter()
            .map(|house| built_on(thornby(&world), house, unturned).storeys),
    );
    assert_eq!(storeys[..3], [4, 4, 5]);
}

#[test]
fn openstreetmaps_credit_is_in_the_project_and_in_every_export() {
    let shell = hillside();
    let (world, notes) = import(&shell, "town.osm", osm_town(PLACE_DEG).text());
    let has_credit =
        |bytes: &[u8]| String::from_utf8_lossy(bytes).contains("© OpenStreetMap contributors");

    assert!(has_credit(notes.as_bytes()) && has_credit(world.parts.layout.credits[0].as_bytes()));
    assert!(
        files_in(&shell.path("project"))
            .iter()
            .any(|(_, bytes)| has_credit(bytes))
    );
    for exporter in EXPORTERS.iter().filter(|it| it.command_line_help.is_some()) {
        let name = exporter.name;
        shell.json(&format!("export world --to {name} --out {name}"));
        assert!(
            has_credit(&shell.read(&format!("{name}/CREDITS.txt"))),
            "{name}"
        );
    }
    assert!(has_credit(&shell.read("gltf/world.glb")[..400]));

    let (world, _) = edit_and_build(&shell, json!([{"do": "remove-town", "town": "Thornby"}]));
    assert!(world.parts.layout.credits.is_empty());
}

#[test]
fn a_town_lands_in_its_true_place_on_a_georeferenced_map() {
    let shell = Shell::new();
    // 200 cells of 0.0001°, from 15.59° east and 48.385° north.
    let header = "ncols 201\nnrows 201\nxllcenter 15.59\nyllcenter 48.385\ncellsize 0.0001\n";
    shell.write(
        "land.asc",
        header.to_owned() + &("200 201 202 ".repeat(67) + "\n").repeat(201),
    );
    shell.json("new project --preset blank --heightmap land.asc");
    shell.write("town.osm", osm_town(PLACE_DEG).text());

    let (world, notes) = edit_and_build(
        &shell,
        json!([{"do": "import-town", "file": "town.osm", "name": "Thornby"}]),
    );

    assert!(notes.contains("true place"), "{notes}");
    let centre_m = world.config.size_m * Vec2::new(0.5, 0.25);
    for house in houses() {
        built_on(thornby(&world), &house, |at_m| {
            centre_m + at_m.with_y(-at_m.y)
        });
    }
    shell.json("export world --to geojson --out out");
    let exported = shell.read_json("out/layout.geojson");
    let is_named = |feature: &&Value| feature["properties"]["name"] == "Cloister";
    let corner = &items(&exported["features"]).iter().find(is_named).unwrap()["geometry"]["coordinates"]
        [0][0];
    let corner_deg = DVec2::new(corner[0].as_f64().unwrap(), corner[1].as_f64().unwrap());
    assert!(
        corner_deg.distance(PLACE_DEG + DVec2::new(0.00077, -0.00033)) < 0.00025,
        "{corner_deg}"
    );
}

#[test]
fn a_town_is_moved_turned_scaled_restyled_edited_and_frozen() {
    let shell = hillside();
    let (before, _) = import(&shell, "town.json", watabou_town().to_string());
    std::fs::remove_file(shell.path("town.json")).unwrap();
    let ids = Vec::from_iter(
        houses()
            .iter()
            .map(|house| built_on(thornby(&before), house, unturned).id.clone()),
    );

    let change = json!({"do": "change-town", "town": "Thornby", "at": [1200, 800], "turn": 90, "scale": 1.5, "style": "Modern"});
    let (world, _) = edit_and_build(&shell, json!([change]));
    // East has become north, and north west.
    let turned = |at_m: Vec2| Vec2::new(1200.0, 800.0) + 1.5 * Vec2::new(-at_m.y, -at_m.x);
    for (house, id) in houses().iter().zip(&ids) {
        let building = built_on(thornby(&world), house, turned);
        assert_eq!([&building.id, &building.style], [id, "Modern"]);
    }

    let (edited, _) = edit_and_build(
        &shell,
        json!([
            {"do": "delete", "objects": [ids[0]]},
            {"do": "change-piece", "piece": ids[12], "storeys": 6},
        ]),
    );
    assert_eq!(thornby(&edited).buildings.len(), ids.len() - 1);
    assert_eq!(built_on(thornby(&edited), &houses()[12], turned).storeys, 6);

    let (frozen, _) = edit_and_build(&shell, json!([{"do": "freeze", "town": "Thornby"}]));
    assert_eq!(thornby(&frozen), thornby(&edited));
}

#[test]
fn buildings_that_cannot_stand_are_listed_with_reasons() {
    let shell = hillside();
    let mut osm = osm_town(PLACE_DEG);
    let tiny = osm.ring(&square([30.0, 40.0], 1.0), "building=yes");
    let drowned = osm.ring(&square([-50.0, -60.0], 6.0), "building=yes");
    let mut nodes = osm.nodes(&square([50.0, 40.0], 9.0));
    nodes.extend([999_999, nodes[0]]);
    let broken = osm.way(&nodes, "building=yes");
    osm.way(&nodes, "highway=service");

    let (_, notes) = import(&shell, "town.osm", osm.text());

    for (way, reason) in [
        (tiny, "under 3 m²"),
        (drowned, "in water"),
        (broken, "export complete ways"),
    ] {
        let says_so = |line: &str| line.contains(reason) && line.ends_with(&format!("way {way}"));
        assert!(notes.lines().any(says_so), "{reason}: {notes}");
    }
    assert!(notes.contains("ways cut short"), "{notes}");
}

#[test]
fn with_no_position_a_town_goes_where_it_can_stand() {
    let shell = Shell::new();
    shell.json("new project --preset island --samples 257");
    shell.write("town.json", watabou_town().to_string());

    let (world, notes) = edit_and_build(
        &shell,
        json!([{"do": "import-town", "file": "town.json", "name": "Thornby"}]),
    );

    assert!(notes.contains("most level free ground"), "{notes}");
    assert_eq!(thornby(&world).buildings.len(), houses().len());
}

#[test]
fn what_the_designer_changed_goes_along_with_the_town() {
    let shell = hillside();
    let (before, _) = import(&shell, "town.json", watabou_town().to_string());
    let id = &built_on(thornby(&before), &houses()[3], unturned).id;
    edit_and_build(
        &shell,
        json!([{"do": "change-piece", "piece": id, "storeys": 6}]),
    );

    let change = json!({"do": "change-town", "town": "Thornby", "at": [1200, 800], "turn": 90});
    let (world, _) = edit_and_build(&shell, json!([change]));

    let turned = |at_m: Vec2| Vec2::new(1200.0 - at_m.y, 800.0 - at_m.x);
    assert_eq!(built_on(thornby(&world), &houses()[3], turned).storeys, 6);
    assert_eq!(thornby(&world).buildings.len(), houses().len());
}

#[test]
fn a_town_says_what_it_replaces_and_is_refused_where_it_cannot_stand() {
    let shell = hillside();
    edit_and_build(
        &shell,
        json!([
            {"do": "add-town", "name": "Oldham", "at": CENTRE_M, "radius_m": 80},
            {"do": "add-lake", "name": "Mere", "outline": [[1400, 100], [1900, 100], [1900, 600], [1400, 600]]},
        ]),
    );
    // Its origin lies far from its houses, and the largest of them is over any budget.
    let mut houses = houses();
    houses.push(square([0.0, -60.0], 36.0));
    let shifted = houses
        .iter()
        .map(|house| json!([Vec::from_iter(house.iter().map(|at| at + 3000.0))]));
    let layer =
        json!({"type": "MultiPolygon", "id": "buildings", "coordinates": Vec::from_iter(shifted)});

    let (world, notes) = import(
        &shell,
        "town.json",
        json!({"features": [layer]}).to_string(),
    );

    assert!(notes.contains("takes the place of Oldham"), "{notes}");
    assert_eq!(thornby(&world).buildings.len(), houses.len());
    shell.json("check project");
    for (edit, cause) in [
        (
            json!({"do": "import-town", "file": "town.json", "at": CENTRE_M + 100.0}),
            "overlap that of Thornby",
        ),
        (
            json!({"do": "import-town", "file": "town.json", "at": [1650, 350]}),
            "in water",
        ),
        (
            json!({"do": "duplicate", "objects": ["Thornby"], "by": [0, 500]}),
            "import its file again",
        ),
    ] {
        shell.write("edits.json", json!([edit]).to_string());
        shell.refuses("edit project --script edits.json", &[cause]);
    }
}

#[test]
fn openstreetmaps_habits_are_understood() {
    let mut osm = osm_town(PLACE_DEG);
    osm.ring(&houses()[5], "building=yes");
    osm.nodes(&[houses()[6].iter().sum::<Vec2>() / 4.0]);
    let end = osm.body.rfind("/>").unwrap();
    osm.body.replace_range(
        end..,
        r#"><tag k="amenity" v="pub"/><tag k="name" v="The Lion"/></node>"#,
    );
    osm.ring(&square([35.0, 38.0], 22.0), "building=church;height=60");
    osm.ring(&square([-50.0, 40.0], 20.0), "amenity=parking");

    let (world, notes) = import(&hillside(), "town.osm", osm.text());

    let town = thornby(&world);
    assert_eq!(
        town.buildings.len(),
        houses().len() + 2,
        "a repeated outline is built once"
    );
    let pub_house = built_on(town, &houses()[6], unturned);
    assert_eq!(
        (&*pub_house.function, pub_house.title()),
        ("inn", "The Lion")
    );
    let church = town
        .buildings
        .iter()
        .find(|building| building.function == "temple")
        .unwrap();
    assert!(top_m(&world, church) - church.door[1] < 66.0);
    assert!(notes.contains("amenity=parking (1)"), "{notes}");
}

#[test]
fn a_pier_that_reaches_no_water_is_reported() {
    let mut town = watabou_town();
    let pier = json!({"type": "LineString", "width": 3, "coordinates": [[0, 80], [0, 100]]});
    let piers = json!({"type": "GeometryCollection", "id": "planks", "geometries": [pier]});
    town["features"].as_array_mut().unwrap().push(piers);

    let (_, said) = import(&hillside(), "thornby.json", town.to_string());

    assert!(said.contains("Piers of Thornby left out"), "{said}");
    assert!(said.contains("(1 of 1)"), "{said}");
}
