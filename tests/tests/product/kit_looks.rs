//! Tests that what a kit's materials say reaches the runtime, every export and the preview.

use crate::Shell;
use crate::samples::assert_valid_gltf;
use crate::shell::{files_in, items, warnings};
use glam::Vec4;
use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use std::fs;
use worldloom::render::Camera;
use worldloom_core::{Alpha, Inflater, Material, Mesh, World, Wrap};
use worldloom_tests::card::Card;

const NEAREST: u32 = 9728;
const CLAMP_TO_EDGE: u32 = 33071;
const MIRRORED_REPEAT: u32 = 33648;
/// Nothing in a landscape has this colour.
const MAGENTA: [u8; 4] = [255, 0, 255, 255];
const HOLE: [u8; 4] = [255, 0, 255, 0];
const CYAN: [u8; 4] = [0, 255, 255, 255];

fn chequer(side: u32, colours: [[u8; 4]; 2]) -> RgbaImage {
    let square = side / 2;
    RgbaImage::from_fn(side, side, |x, y| {
        Rgba(colours[((x / square + y / square) % 2) as usize])
    })
}

fn textured(alpha_mode: &str, picture: RgbaImage) -> Card {
    let base = json!({"baseColorTexture": {"index": 0}, "metallicFactor": 0});
    Card {
        material: json!({"pbrMetallicRoughness": base, "alphaMode": alpha_mode}),
        picture: Some(picture),
        ..Card::default()
    }
}

fn plain(colour: [f32; 4]) -> Card {
    let base = json!({"baseColorFactor": colour, "metallicFactor": 0});
    Card {
        material: json!({"pbrMetallicRoughness": base}),
        ..Card::default()
    }
}

fn with(mut card: Card, properties: &Value) -> Card {
    for (name, value) in properties.as_object().unwrap() {
        card.material[name] = value.clone();
    }
    card
}

/// Returns a card for each kind of look, with the name of its piece.
fn cards() -> [(&'static str, Card); 6] {
    let leaf = textured("MASK", chequer(64, [MAGENTA, HOLE]));
    let shiny = json!({
        "pbrMetallicRoughness": {"metallicFactor": 1, "roughnessFactor": 0.25},
        "normalTexture": {"index": 0},
        "emissiveFactor": [1, 0, 0],
    });
    [
        (
            "Leaf",
            with(leaf, &json!({"alphaCutoff": 0.25, "doubleSided": true})),
        ),
        ("Solid", textured("OPAQUE", chequer(32, [MAGENTA, HOLE]))),
        (
            "Pane",
            with(plain([1.0, 0.0, 1.0, 0.25]), &json!({"alphaMode": "BLEND"})),
        ),
        (
            "Lamp",
            Card {
                material: shiny,
                picture: Some(RgbaImage::from_pixel(4, 4, Rgba([120, 130, 255, 255]))),
                ..Card::default()
            },
        ),
        (
            "Pixels",
            Card {
                sampler: Some(
                    json!({"magFilter": NEAREST, "wrapS": CLAMP_TO_EDGE, "wrapT": MIRRORED_REPEAT}),
                ),
                ..textured("OPAQUE", chequer(2, [MAGENTA, CYAN]))
            },
        ),
        (
            "Painted",
            Card {
                vertex_colour: Some([1.0, 0.0, 1.0]),
                ..plain([1.0; 4])
            },
        ),
    ]
}

/// Builds a flat world with a hamlet and these cards into the folder `world`.
fn build_with(cards: &[(&str, Card)]) -> Shell {
    let shell = Shell::new();
    let mut script = vec![
        json!({"do": "import-kit", "folder": "kit"}),
        json!({"do": "add-town", "at": [2000, 2000], "radius_m": 40}),
    ];
    for (index, (name, card)) in cards.iter().enumerate() {
        card.write(&shell.path("kit"), name);
        let at_m = [2000 + 40 * index, 2000];
        script.push(json!({"do": "add-prop", "generator": format!("Kit{name}"), "at": at_m}));
    }
    shell.write("script.json", json!(script).to_string());
    shell.json("new project --preset blank --samples 129");
    shell.json("edit project --script script.json");
    shell.json("build project --out world");
    shell
}

/// Returns a piece's mesh and its material, as a game gets them.
fn inflate<'a>(world: &'a World, piece: &str, level: u8) -> (Mesh, &'a Material) {
    let instances = world.instances_in([0.0; 2], world.size_m());
    let instance = instances
        .iter()
        .find(|instance| instance.generator == format!("Kit{piece}"))
        .unwrap();
    let mut mesh = Mesh::default();
    Inflater::default()
        .inflate(world, instance.batch, level, &mut mesh)
        .unwrap();
    let material = &world.materials()[usize::from(mesh.materials[0])];
    (mesh, material)
}

#[test]
fn a_game_gets_every_look_at_every_level() {
    let shell = build_with(&cards());
    let world = World::open(shell.path("world")).unwrap();

    for level in 0..world.level_count() {
        let material = |piece| inflate(&world, piece, level).1;
        let leaf = material("Leaf");
        assert_eq!(leaf.surface.alpha, Alpha::CutOut { cutoff: 0.25 });
        assert!(leaf.surface.is_two_sided);
        assert!(
            leaf.texture()
                .unwrap()
                .pixels
                .iter()
                .any(|&[.., alpha]| alpha == 0)
        );

        let solid = material("Solid").surface;
        assert_eq!((solid.alpha, solid.is_two_sided), (Alpha::Opaque, false));
        let pane = material("Pane").surface;
        assert_eq!((pane.alpha, pane.opacity), (Alpha::Blend, 0.25));

        let lamp = material("Lamp");
        assert_eq!([lamp.surface.metallic, lamp.surface.roughness], [1.0, 0.25]);
        assert_eq!(lamp.surface.emission, [255, 0, 0]);
        assert_eq!(
            lamp.normal_texture().unwrap().pixels[0],
            [120, 130, 255, 255]
        );

        let sampler = material("Pixels").surface.sampler;
        assert_eq!(
            (sampler.is_pixelated, sampler.wrap),
            (true, [Wrap::Clamp, Wrap::Mirror])
        );
        assert_eq!(
            inflate(&world, "Painted", level).0.vertex_colour(0),
            MAGENTA
        );
    }
}

/// The JSON of the GLB that holds a piece, and that of the piece's primitive.
struct Exported {
    file: Value,
    primitive: Value,
    /// Its material's colour times its first vertex's. A merged mesh has its colour in its vertices.
    colour: Vec4,
}

impl Exported {
    /// Finds a piece in any GLB under the folder `out`.
    fn find(shell: &Shell, piece: &str) -> Self {
        for (path, bytes) in files_in(&shell.path("out")) {
            if path.extension().is_none_or(|extension| extension != "glb") {
                continue;
            }
            let file: Value =
                serde_json::from_slice(&gltf::Glb::from_slice(&bytes).unwrap().json).unwrap();
            let is_the_piece = |mesh: &&Value| {
                mesh["name"]
                    .as_str()
                    .is_some_and(|name| name.starts_with(&format!("Kit{piece}")))
            };
            if let Some(mesh) = items(&file["meshes"]).iter().find(is_the_piece) {
                let primitive = mesh["primitives"][0].clone();
                let glb = gltf::Gltf::from_slice(&bytes).unwrap();
                let named = glb.meshes().find(|it| it.name() == mesh["name"].as_str());
                let first = named.unwrap().primitives().next().unwrap();
                let colours = first.reader(|_| glb.blob.as_deref()).read_colors(0);
                let tint = colours.and_then(|colours| colours.into_rgba_f32().next());
                let factor = first
                    .material()
                    .pbr_metallic_roughness()
                    .base_color_factor();
                let colour = Vec4::from(factor) * tint.map_or(Vec4::ONE, Vec4::from);
                return Self {
                    file,
                    primitive,
                    colour,
                };
            }
        }
        panic!("no GLB has {piece}");
    }

    fn follow(&self, list: &str, index: &Value) -> &Value {
        &self.file[list][index.as_u64().unwrap() as usize]
    }

    fn material(&self) -> &Value {
        self.follow("materials", &self.primitive["material"])
    }
}

#[test]
fn every_glb_keeps_every_look() {
    let shell = build_with(&cards());

    for format in ["gltf", "gltf --instancing", "unity", "unreal"] {
        shell.json(&format!("export world --out out --to {format}"));
        let material = |piece| Exported::find(&shell, piece).material().clone();

        let leaf = material("Leaf");
        assert_eq!(
            json!([leaf["alphaMode"], leaf["alphaCutoff"], leaf["doubleSided"]]),
            json!(["MASK", 0.25, true])
        );
        assert!(material("Solid")["alphaMode"].is_null());
        let pane = material("Pane");
        assert_eq!(pane["alphaMode"], "BLEND");
        let colour = Exported::find(&shell, "Pane").colour;
        assert!(
            colour.abs_diff_eq(Vec4::new(1.0, 0.0, 1.0, 0.25), 0.005),
            "{format}: {colour}"
        );

        let lamp = material("Lamp");
        assert_eq!(lamp["pbrMetallicRoughness"]["metallicFactor"], 1.0);
        assert_eq!(lamp["pbrMetallicRoughness"]["roughnessFactor"], 0.25);
        assert_eq!(lamp["emissiveFactor"], json!([1.0, 0.0, 0.0]));
        assert!(lamp["normalTexture"].is_object());

        let pixels = Exported::find(&shell, "Pixels");
        let texture = pixels.follow(
            "textures",
            &pixels.material()["pbrMetallicRoughness"]["baseColorTexture"]["index"],
        );
        let sampler = pixels.follow("samplers", &texture["sampler"]);
        assert_eq!(
            json!([sampler["magFilter"], sampler["wrapS"], sampler["wrapT"]]),
            json!([NEAREST, CLAMP_TO_EDGE, MIRRORED_REPEAT])
        );
        assert!(Exported::find(&shell, "Painted").primitive["attributes"]["COLOR_0"].is_number());
        fs::remove_dir_all(shell.path("out")).unwrap();
    }
}

#[test]
#[ignore = "needs the glTF validator"]
fn the_validator_passes_every_look() {
    let shell = build_with(&cards());
    shell.json("export world --out out --to gltf");
    assert_valid_gltf(&shell.path("out/world.glb"));
}

/// Returns the text of every file under `out` that has this extension, and this in its path.
fn texts(shell: &Shell, part_of_path: &str, extension: &str) -> String {
    let mut text = String::new();
    for (path, bytes) in files_in(&shell.path("out")) {
        let path = path.to_str().unwrap();
        if path.contains(part_of_path) && path.ends_with(extension) {
            text += str::from_utf8(&bytes).unwrap();
        }
    }
    text
}

#[track_caller]
fn assert_has_lines(text: &str, starts: &[&str]) {
    for start in starts {
        assert!(
            text.lines().any(|line| line.starts_with(start)),
            "no {start} in {text:.2000}"
        );
    }
}

#[test]
fn an_obj_keeps_what_it_can_and_names_the_rest() {
    let shell = build_with(&cards());

    let report = shell.json("export world --out out --to obj");

    let keywords = [
        "map_d ",
        "d 0.25",
        "Pm 1",
        "Pr 0.25",
        "Ke 1.0000 0.0000 0.0000",
        "map_Bump ",
    ];
    assert_has_lines(&texts(&shell, "world", ".mtl"), &keywords);
    let is_magenta = |line: &str| {
        let numbers = Vec::from_iter(line.split(' ').skip(1).flat_map(str::parse::<f32>));
        line.starts_with("v ") && numbers.ends_with(&[1.0, 0.0, 1.0]) && numbers.len() == 6
    };
    assert!(texts(&shell, "world", ".obj").lines().any(is_magenta));
    for lost in ["two-sidedness", "sharp pixels", "mirrored textures"] {
        assert!(warnings(&report).contains(lost), "{report}");
    }
}

#[test]
fn godot_gets_the_keywords_that_it_reads_and_its_own_materials_for_the_rest() {
    let shell = build_with(&cards());

    shell.json("export world --out out --to godot");

    // Its MTL reader gives transparency only for `d`, and knows `map_bump` only in lower case.
    assert_has_lines(&texts(&shell, "KitLeaf", ".mtl"), &["d 0.9", "map_Kd "]);
    assert_has_lines(&texts(&shell, "KitLamp", ".mtl"), &["map_bump "]);
    assert!(!texts(&shell, "KitSolid", ".mtl").contains("\nd "));
    let properties = [
        "transparency = 2",
        "alpha_scissor_threshold = 0.25",
        "cull_mode = 2",
        "transparency = 1",
        "metallic = 1.0",
        "roughness = 0.25",
        "emission = Color(1, 0, 0, 1)",
        "normal_texture = ",
        "texture_filter = 2",
        "vertex_color_use_as_albedo = true",
    ];
    assert_has_lines(&texts(&shell, "materials", ".tres"), &properties);
    assert_has_lines(
        &shell.read_text("out/world.tscn"),
        &["material_override = "],
    );
}

/// A rendering of one card over a hamlet.
struct Picture(Vec<[i32; 3]>);

impl Picture {
    fn of(card: Card) -> Self {
        let shell = build_with(&[("Card", card)]);
        let world = World::open(shell.path("world")).unwrap();
        let camera = Camera::over_town(world.parts.layout.largest_town().unwrap());
        let [eye, target] =
            [camera.eye(), camera.target].map(|at| format!("{},{},{}", at.x, at.y, at.z));
        shell.json(&format!(
            "render world --eye {eye} --target {target} --size 640x400 --out card.png"
        ));
        let pixels = image::open(shell.path("card.png")).unwrap().into_rgb8();
        Self(
            pixels
                .pixels()
                .map(|pixel| pixel.0.map(i32::from))
                .collect(),
        )
    }

    fn count(&self, fits: fn([i32; 3]) -> bool) -> f32 {
        self.0.iter().filter(|&&pixel| fits(pixel)).count() as f32
    }

    fn magenta_area(&self) -> f32 {
        self.count(is_magenta)
    }

    /// Counts the pixels that are darker than in another picture, apart from the card's.
    fn shadow_area(&self, unshaded: &Self) -> f32 {
        let pairs = self.0.iter().zip(&unshaded.0);
        pairs
            .filter(|&(&ours, theirs)| !is_magenta(ours) && ours[1] + 12 < theirs[1])
            .count() as f32
    }
}

fn is_magenta([red, green, blue]: [i32; 3]) -> bool {
    red > green + 80 && blue > green + 80
}

#[track_caller]
fn assert_share(area: f32, whole: f32, share: f32) {
    assert!((area / whole - share).abs() < 0.15, "{area} of {whole}");
}

#[test]
#[ignore = "needs OpenGL"]
fn the_preview_shows_every_look_and_cut_outs_cast_cut_out_shadows() {
    let [leaf, solid, pane, _, pixels, painted] = cards().map(|(_, card)| Picture::of(card));
    let nothing = Picture::of(textured("MASK", chequer(64, [HOLE; 2])));
    let card_area = solid.magenta_area();
    let shadow_area = solid.shadow_area(&nothing);
    assert!(
        card_area > 2000.0 && shadow_area > 1000.0,
        "{card_area}, {shadow_area}"
    );

    assert_share(nothing.magenta_area(), card_area, 0.0);
    assert_share(leaf.magenta_area(), card_area, 0.5);
    assert_share(leaf.shadow_area(&nothing), shadow_area, 0.5);
    assert_share(painted.magenta_area(), card_area, 1.0);

    let tinted = pane
        .0
        .iter()
        .zip(&nothing.0)
        .filter(|(ours, theirs)| ours[2] > theirs[2] + 15);
    assert_share(tinted.count() as f32, card_area, 1.0);
    assert_share(pane.magenta_area(), card_area, 0.0);

    // Blurred, two squares of each colour would be mostly their mixture.
    let pure_cyan = pixels.count(|[red, green, blue]| green > red + 120 && blue > red + 120);
    assert_share(pure_cyan, card_area, 0.5);

    let from_behind = || Card {
        faces_down: true,
        ..plain([1.0, 0.0, 1.0, 1.0])
    };
    let two_sided = with(from_behind(), &json!({"doubleSided": true}));
    assert_share(Picture::of(from_behind()).magenta_area(), card_area, 0.0);
    assert_share(Picture::of(two_sided).magenta_area(), card_area, 1.0);

    let glowing = with(
        plain([0.0, 0.0, 0.0, 1.0]),
        &json!({"emissiveFactor": [1, 0, 1]}),
    );
    assert_share(Picture::of(glowing).magenta_area(), card_area, 1.0);
}
