//! The ground's tiling materials, and a studio's own pictures in their place.

use crate::shell::items;
use crate::{Shell, default_world};
use worldloom_runtime::World;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::picture;

#[test]
fn every_layer_has_a_texture_with_normals_and_the_weights_say_which_lies_where() {
    let world = default_world();
    for material in world.ground_materials() {
        assert!(
            material.texture().is_some() && material.normal_texture().is_some(),
            "{}",
            material.name
        );
    }

    let mut heaviest = std::collections::BTreeSet::new();
    for step in 0..900 {
        let place =
            [step % 30, step / 30].map(|index| (index as f32 + 0.5) / 30.0 * world.size_m()[0]);
        let weights = world.ground_weights(place);
        assert!((weights.iter().sum::<f32>() - 1.0).abs() < 1e-3);
        let layers = world.ground_materials().iter().zip(weights);
        heaviest.insert(
            layers
                .max_by(|a, b| a.1.total_cmp(&b.1))
                .unwrap()
                .0
                .name
                .as_str(),
        );
    }
    for name in ["sand", "grass", "rock", "litter"] {
        assert!(heaviest.contains(name), "{heaviest:?}");
    }
}

#[test]
fn a_layers_own_picture_is_saved_and_reaches_the_runtime_and_an_engine() {
    let shell = Shell::new();
    shell.json("new plain --preset blank --samples 129");
    let stripes = Grid::from_fn(8, 8, |x, _| {
        if x < 4 {
            [200_u8, 0, 100]
        } else {
            [100, 0, 200]
        }
    });
    shell.write("heather.png", picture::encode(&stripes).unwrap());
    shell.write("own.json", r#"[{"do": "import-layer-picture", "layer": "grass", "attribute": "image", "file": "heather.png"},
        {"do": "change-row", "table": "layers", "name": "grass", "values": {"span": 7}}]"#);
    shell.json("edit plain --script own.json");
    std::fs::remove_file(shell.path("heather.png")).unwrap();

    shell.json("build plain --out built");
    let world = World::open(shell.path("built")).unwrap();
    let grass = world
        .ground_materials()
        .iter()
        .find(|material| material.name == "grass")
        .unwrap();
    let texture = grass.texture().unwrap();
    assert_eq!(
        (texture.pixels[0], texture.span_m, grass.srgb()),
        ([200, 0, 100, 255], 7.0, [255; 3])
    );
    assert!(
        shell
            .read_text("plain/catalogue.xml")
            .contains(r##"colour="#960096""##)
    );

    shell.json("export built --to unity --out unity");
    let manifest = shell.read_json("unity/manifest.json");
    let file_of = |layer: &str, key: &str| {
        let mut materials = items(&manifest["terrain"]["materials"]).iter();
        let entry = materials.find(|entry| entry["layer"] == layer).unwrap();
        shell.read(&format!("unity/{}", entry[key].as_str().unwrap()))
    };
    assert_eq!(
        picture::decode("grass", &file_of("grass", "colour")),
        Ok(stripes)
    );
    assert!(picture::decode::<[u8; 3]>("rock", &file_of("rock", "normal")).is_ok());

    shell.write(
        "plain.json",
        r#"[{"do": "change-row", "table": "layers", "name": "grass", "values": {"image": null}}]"#,
    );
    shell.json("edit plain --script plain.json");
    assert!(!shell.read_text("plain/project.xml").contains("heather"));
}

#[test]
fn a_picture_that_is_missing_or_on_a_shade_is_refused() {
    let shell = Shell::new();
    shell.json("new plain --preset blank --samples 129");
    shell.write(
        "dot.png",
        picture::encode(&Grid::filled(2, 2, [9_u8; 3])).unwrap(),
    );
    shell.write("shade.json", r#"[{"do": "import-layer-picture", "layer": "path", "attribute": "normal", "file": "dot.png"}]"#);
    shell.refuses(
        "edit plain --script shade.json",
        &["does not apply to a shade"],
    );
    shell.write("lost.json", r#"[{"do": "change-row", "table": "layers", "name": "mud", "values": {"image": "lost.png"}}]"#);
    shell.refuses(
        "edit plain --script lost.json",
        &["lost.png", "import-layer-picture"],
    );
    shell.edit(
        "plain/catalogue.xml",
        r#"<Layer name="mud""#,
        r#"<Layer name="mud" image="lost.png""#,
    );
    shell.refuses(
        "build plain --out built",
        &["lost.png", "imported pictures"],
    );
}
