//! Tests the catalogue: rows that are added with no Rust, and rows that are wrong.

use super::{Session, assert_reopens_equal, write_example_files};
use crate::Shell;
use crate::shell::items;
use serde_json::json;
use std::collections::BTreeMap;
use worldloom_authoring::{Project, generate};
use worldloom_runtime::catalogue::Table;
use worldloom_runtime::{Inflater, Mesh, World};

const TOADSTOOL: &str = r##"<Library version="1">
  <Material name="Cap" colour="#ff00ff"/>
  <Class name="Toadstool">
    <Property name="Height" type="Number" default="4"/>
    <Method name="BuildMesh"><Cone size="Height * (1, 1, 1)" material="@Cap"/></Method>
  </Class>
</Library>"##;

const NEW_ROWS: &str = r##"
  <Resource name="jade" colour="#00ffaa" roof="#00ffaa" favour="3"/>
  <Layer name="spores" colour="#3010f0"/>
  <Biome name="fungal" colour="#3010f0" shore="spores" lowland="spores" cliff="spores" trodden="spores" woodland="200"
         species="toadstool"/>
  <Species name="toadstool" generator="Toadstool" colour="#ff00ff" height="6 9"/>
</Catalogue>"##;

/// Returns how many of a picture's pixels pass a test of their red, green and blue.
fn count_pixels(shell: &Shell, file: &str, test: impl Fn([i32; 3]) -> bool) -> usize {
    let picture = image::open(shell.path(file)).unwrap().to_rgb8();
    picture
        .pixels()
        .filter(|pixel| test(pixel.0.map(i32::from)))
        .count()
}

#[test]
fn a_resource_a_biome_and_a_species_that_are_only_data_reach_the_world_the_map_and_an_export() {
    let shell = Shell::new();
    shell.json("new p --preset blank");
    shell.write("p/generators/toadstool.xml", TOADSTOOL);
    shell.edit(
        "p/project.xml",
        r#"<Generators file="generators/snow.xml"/>"#,
        r#"<Generators file="generators/snow.xml"/><Generators file="generators/toadstool.xml"/>"#,
    );
    shell.edit("p/catalogue.xml", "</Catalogue>", NEW_ROWS);
    let paint = |layer, value, at| json!({"do": "paint", "layer": layer, "value": value, "points": [at, at], "diameter_m": 700, "strength": 100});
    let script = json!([
        {"do": "set", "name": "width", "value": 1500},
        {"do": "set", "name": "depth", "value": 1500},
        {"do": "set", "name": "samples", "value": 129},
        {"do": "add-community", "name": "Folk", "at": [1100, 1100], "towns": 0},
        {"do": "add-town", "name": "Greenroof", "at": [1100, 1100], "radius_m": 120},
        paint("biome", "fungal", [400, 400]),
        paint("resource", "jade", [1100, 1100]),
    ]);
    shell.write("script.json", script.to_string());
    shell.json("edit p --script script.json");

    shell.json("build p --out w");
    let world = World::open(shell.path("w")).unwrap();
    let layout = &world.parts.layout;
    assert!(layout.resources.contains(&"jade".to_owned()));
    let of_jade = layout
        .all_buildings()
        .filter(|building| building.resource == "jade");
    assert!(of_jade.count() * 2 > layout.building_count());
    let toadstools_in = |min, max| {
        let instances = world.instances_in(min, max);
        instances
            .iter()
            .filter(|instance| instance.generator == "Toadstool")
            .count()
    };
    assert!(toadstools_in([200.0; 2], [600.0; 2]) > 100);
    assert_eq!(toadstools_in([900.0, 0.0], [1500.0; 2]), 0);

    shell.json("render w --view map --size 1000x1000 --out map.png");
    shell.json("render w --view map --size 1000x1000 --hide woods --out bare.png");
    assert!(
        count_pixels(&shell, "bare.png", |[red, green, blue]| blue > red + 40
            && blue > green + 60
            && green > 60)
            > 20_000
    );
    assert!(
        count_pixels(&shell, "map.png", |[red, green, blue]| red.min(blue)
            > green + 110)
            > 300
    );
    assert!(
        count_pixels(&shell, "map.png", |[red, green, blue]| green > red + 120
            && blue > red + 60)
            > 300
    );

    shell.json("export w --to godot --out out");
    let manifest = shell.read_json("out/manifest.json");
    assert!(items(&manifest["terrain"]["layers"]).contains(&json!("spores")));
    let mask = format!(
        "out/{}",
        manifest["terrain"]["biomes"]["fungal"].as_str().unwrap()
    );
    assert!(count_pixels(&shell, &mask, |[grey, ..]| grey > 200) > 500);
    assert!(shell.read_text("out/instances.json").contains("Toadstool"));
    assert!(shell.read_text("out/layout.json").contains("\"jade\""));
}

#[test]
fn a_catalogue_that_names_a_missing_generator_or_one_that_lacks_a_property_is_told_so() {
    let mut session = Session::new("blank");
    let change = |table, name, generator| json!({"do": "change-row", "table": table, "name": name, "values": {"generator": generator}});
    session.refuses(
        change("species", "oak", "Brodleaf"),
        &["oak", "Brodleaf", "did you mean `Broadleaf`"],
    );
    session.refuses(change("roles", "Gate", "Well"), &["Gate", "Well", "Span"]);

    let shell = Shell::new();
    shell.json("new p --preset blank");
    shell.edit(
        "p/catalogue.xml",
        r#"generator="Spruce""#,
        r#"generator="Fir""#,
    );
    let files = crate::files_in(&shell.path("p"));
    shell.refuses("build p --out w", &["catalogue.xml", "spruce", "Fir"]);
    assert!(crate::files_in(&shell.path("p")) == files);

    // The project still opens, so the row can be put right.
    shell.write(
        "script.json",
        json!([change("species", "spruce", "Pine")]).to_string(),
    );
    shell.json("edit p --script script.json");
    shell.json("build p --out w");
}

#[test]
fn a_kits_mesh_grows_as_a_species_to_its_range_of_heights() {
    let folder = tempfile::tempdir().unwrap();
    write_example_files(folder.path());
    let mut session = Session::new("blank");
    session.apply(json!([
        {"do": "import-kit", "folder": folder.path().join("kit")},
        {"do": "add-row", "table": "species", "name": "barrel tree",
         "values": {"generator": "KitBarrel", "height": [7, 8], "weight": 100}},
    ]));

    let world = session.generate().world;
    let mut grown = world.instances_in([0.0; 2], [1000.0; 2]);
    grown.retain(|instance| instance.generator == "KitBarrel");
    assert!(grown.len() > 100);
    let mut mesh = Mesh::default();
    Inflater::default()
        .inflate_instance(&grown[0], 0, [0.0; 3], &mut mesh)
        .unwrap();
    assert!((7.0..=8.0).contains(&mesh.bounds().unwrap().size().y));
}

#[test]
fn there_may_be_sixteen_resources_and_removing_one_takes_its_paint_with_it() {
    let mut session = Session::new("blank");
    for number in 6..=16 {
        session.apply(
            json!([{"do": "add-resource", "name": format!("ore {number}"), "colour": "#808080"}]),
        );
    }
    session.refuses(json!({"do": "add-resource", "name": "one more"}), &["16"]);

    session.apply(json!([{"do": "paint", "layer": "resource", "value": "ore 16", "points": [[900, 900]], "diameter_m": 400}]));
    let world = session.generate().world;
    assert_eq!(
        world.parts.maps.resources[15].nearest(glam::Vec2::splat(900.0 / 4096.0)),
        255
    );
    assert_reopens_equal(&session.project, "with 16 resources");

    session.apply(json!([{"do": "remove-row", "table": "resources", "name": "ore 16"}]));
    assert!(session.project.resources.is_blank());
    assert_eq!(
        session
            .project
            .read_catalogue()
            .unwrap()
            .names(Table::Resources)
            .len(),
        15
    );
}

#[test]
fn the_default_world_has_a_town_that_shows_each_building_material() {
    let world = generate::world(&Project::preset("isles").unwrap()).unwrap();
    let mut most_in_a_town = BTreeMap::new();
    for town in &world.parts.layout.towns {
        for resource in &world.parts.layout.resources {
            let count = town
                .buildings
                .iter()
                .filter(|building| building.resource == *resource)
                .count();
            let most = most_in_a_town.entry(resource.as_str()).or_insert(0);
            *most = count.max(*most);
        }
    }
    assert_eq!(
        Vec::from_iter(most_in_a_town.keys().copied()),
        ["clay", "gold", "iron", "stone", "wood"]
    );
    assert!(
        most_in_a_town.values().all(|&count| count >= 20),
        "{most_in_a_town:?}"
    );
}
