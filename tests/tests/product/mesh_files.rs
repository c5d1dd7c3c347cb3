//! Tests OBJ and glTF files as exporters and optimisers write them. `tests/fixtures/make_meshes`
//! wrote the compressed ones.

use crate::Shell;
use glam::Vec3;
use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use worldloom_authoring::import::{ImportedMaterial, ImportedModel, read_model};
use worldloom_authoring::project::ImportedKit;
use worldloom_runtime::Alpha;
use worldloom_runtime::world::read_file;
use worldloom_tests::card::Card;

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n";
const RED: [u8; 4] = [255, 0, 0, 255];

pub fn mesh_fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("fixtures/meshes")
        .join(name)
}

/// Reads a mesh that should give no warning.
pub fn read_mesh(path: &Path) -> ImportedModel {
    let read_linked = |name: &str| read_file(&path.with_file_name(name));
    let model = read_model(
        path.to_str().unwrap(),
        &read_file(path).unwrap(),
        &read_linked,
    )
    .unwrap();
    assert_eq!(model.warnings, [""; 0], "{path:?}");
    model
}

fn red_pixel() -> RgbaImage {
    RgbaImage::from_pixel(1, 1, Rgba(RED))
}

/// Reads a triangle with one material, beside which lies the picture `old brick.png`.
fn triangle_with(material: &str) -> ImportedModel {
    let shell = Shell::new();
    shell.write(
        "a.obj",
        format!("mtllib my paints.mtl\nusemtl A\n{TRIANGLE}"),
    );
    shell.write("my paints.mtl", format!("newmtl A\n{material}\n"));
    red_pixel().save(shell.path("old brick.png")).unwrap();
    read_mesh(&shell.path("a.obj"))
}

fn material_of(model: &ImportedModel) -> &ImportedMaterial {
    &model.materials[usize::from(model.mesh.materials[0])]
}

fn read_obj(text: &str) -> ImportedModel {
    read_model("a.obj", text.as_bytes(), &|_| unreachable!()).unwrap()
}

#[test]
fn one_number_is_a_grey() {
    let [red, green, blue] = material_of(&triangle_with("Kd 0.5\nKs 0.2\nKe 0")).colour.0;
    assert!(red == green && green == blue && (100..200).contains(&red));
}

#[test]
fn a_textures_name_may_follow_options_hold_spaces_and_come_from_another_machine() {
    for line in [
        "map_Kd old brick.png",
        "map_Kd -bm 1 -o 0 0 0 -blendu on old brick.png",
        r"map_Kd C:\Users\Someone\maps\old brick.png",
        "MAP_KD /somewhere/else/old brick.png",
    ] {
        let model = triangle_with(line);
        assert_eq!(
            material_of(&model).colour_map.as_ref().unwrap().cells()[0],
            RED,
            "{line}"
        );
    }
}

#[test]
fn a_textures_scale_repeats_it() {
    let span = |line| {
        let uvs = triangle_with(line).mesh.uvs;
        uvs[1][0] - uvs[0][0]
    };
    assert_eq!(
        span("map_Kd -s 4 4 1 old brick.png"),
        4.0 * span("map_Kd old brick.png")
    );
}

#[test]
fn an_mtl_gives_transparency_metal_roughness_and_emission() {
    let surface = material_of(&triangle_with("Kd 1 1 1\nd 0.25\nPm 1\nPr 0.5\nKe 1 0 0")).surface;

    assert_eq!((surface.alpha, surface.opacity), (Alpha::Blend, 0.25));
    assert_eq!([surface.metallic, surface.roughness], [1.0, 0.5]);
    assert_eq!(surface.emission, [255, 0, 0]);
}

#[test]
fn a_concave_face_keeps_its_notch_from_whichever_corner_it_starts() {
    let corners = "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\n";
    for first in 0..6 {
        let face = Vec::from_iter((0..6).map(|corner| ((first + corner) % 6 + 1).to_string()));

        let model = read_obj(&format!("{corners}f {}\n", face.join(" ")));

        let areas = Vec::from_iter(
            model
                .mesh
                .triangles()
                .map(|[a, b, c]| (b - a).cross(c - a).z / 2.0),
        );
        assert!(areas.iter().all(|&area| area > 0.0), "{areas:?}");
        assert_eq!(areas.iter().sum::<f32>(), 3.0);
    }
}

#[test]
fn a_backslash_continues_a_line_and_a_vertex_may_have_a_colour() {
    let model = read_obj("v 0 0 0 1 0 0\nv 4 \\\n 0 0 1 0 0\nv 0 1 0 1 0 0\nf 1 2 \\\r\n3\n");

    assert_eq!(model.mesh.triangle_count(), 1);
    assert_eq!(model.bounds().max, Vec3::new(4.0, 1.0, 0.0));
    assert_eq!(model.mesh.vertex_colour(0), RED);
}

/// Returns the area of a model that has a colour.
fn area_of(model: &ImportedModel, colour: [u8; 3]) -> f32 {
    let mut area = 0.0;
    for ([a, b, c], corners) in model.mesh.triangles().zip(model.mesh.indices.chunks(3)) {
        let material = usize::from(model.mesh.materials[corners[0] as usize]);
        if model.materials[material].colour.0 == colour {
            area += (b - a).cross(c - a).length() / 2.0;
        }
    }
    area
}

#[test]
fn a_compressed_gltf_reads_like_the_obj_that_it_was_made_from() {
    let original = read_mesh(&mesh_fixture("ball.obj"));

    for name in ["plain", "quantised", "meshopt", "meshopt_floats", "draco"] {
        let model = read_mesh(&mesh_fixture(&format!("{name}.glb")));

        assert_eq!(model.mesh.triangle_count(), 64, "{name}");
        assert!(
            model.bounds().min.distance(original.bounds().min) < 0.01,
            "{name}"
        );
        assert!(
            model.bounds().max.distance(original.bounds().max) < 0.01,
            "{name}"
        );
        for colour in [[255, 0, 0], [0, 0, 255]] {
            let ratio = area_of(&model, colour) / area_of(&original, colour);
            assert!((ratio - 1.0).abs() < 0.01, "{name}: {ratio}");
        }
    }
}

/// Writes a textured card to `a.gltf`, after changing its JSON.
fn write_changed_card(shell: &Shell, change: impl Fn(&mut Value)) -> PathBuf {
    let material = json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}});
    Card {
        material,
        picture: Some(red_pixel()),
        ..Card::default()
    }
    .write(&shell.path(""), "a");
    let mut file = shell.read_json("a.gltf");
    change(&mut file);
    shell.write("a.gltf", file.to_string());
    shell.path("a.gltf")
}

#[test]
fn a_texture_is_found_in_a_webp_and_in_a_specular_glossiness_material() {
    let shell = Shell::new();
    red_pixel()
        .save_with_format(shell.path("a.webp"), ImageFormat::WebP)
        .unwrap();
    let changes: [fn(&mut Value); 2] = [
        |file| {
            file["extensionsRequired"] = json!(["EXT_texture_webp"]);
            file["images"][0]["uri"] = json!("a.webp");
            file["textures"][0] = json!({"extensions": {"EXT_texture_webp": {"source": 0}}});
        },
        |file| {
            let name = "KHR_materials_pbrSpecularGlossiness";
            file["extensionsRequired"] = json!([name]);
            let settings = json!({"diffuseTexture": {"index": 0}, "specularFactor": [0, 0, 0]});
            file["materials"][0] = json!({"extensions": {name: settings}});
        },
    ];

    for change in changes {
        let model = read_mesh(&write_changed_card(&shell, change));
        assert_eq!(
            material_of(&model).colour_map.as_ref().unwrap().cells()[0],
            RED
        );
    }
}

#[test]
fn what_has_no_bearing_on_a_gltfs_mesh_is_passed_over_and_instances_are_copied() {
    let shell = Shell::new();
    let path = write_changed_card(&shell, |file| {
        file["scenes"] = json!([{"nodes": [0]}, {}]);
        file["meshes"][0]["primitives"][0]["attributes"]["_WIND"] = json!(1);
        let pointer = json!({"KHR_animation_pointer": {"pointer": "/nodes/0/scale"}});
        let channel = json!({"sampler": 0, "target": {"path": "pointer", "extensions": pointer}});
        file["animations"] =
            json!([{"channels": [channel], "samplers": [{"input": 0, "output": 0}]}]);
        // One copy stands at each of the card's nine vertices.
        file["nodes"][0]["extensions"] =
            json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}});
    });

    assert_eq!(
        shell.json(&format!("inspect {}", path.display()))["triangles"],
        9 * 3
    );
}

#[test]
fn a_look_that_is_dropped_is_named() {
    let shell = Shell::new();
    let path = write_changed_card(&shell, |file| {
        file["materials"][0]["extensions"] =
            json!({"KHR_materials_clearcoat": {"clearcoatFactor": 1}});
    });

    let warnings = ImportedKit::from_path(&path).unwrap().warnings;

    assert!(warnings.concat().contains("clearcoat"), "{warnings:?}");
}

#[test]
fn fbx_is_refused_by_name_with_what_to_export_instead() {
    let shell = Shell::new();
    shell.write("wall.fbx", b"Kaydara FBX Binary  \0\x1a\0");

    shell.refuses("inspect wall.fbx", &["wall.fbx", "FBX", "glTF", "OBJ"]);
}

/// Returns the OBJ lines of an upright cylinder, which is cut into far more rings than it needs.
fn cylinder(foot: Vec3, radius_m: f32, height_m: f32) -> String {
    const SECTORS: i32 = 32;
    const RINGS: i32 = 8;
    let mut text = String::new();
    for ring in 0..=RINGS {
        for sector in 0..SECTORS {
            let (sin, cos) = (sector as f32 / SECTORS as f32 * std::f32::consts::TAU).sin_cos();
            let at = foot
                + Vec3::new(
                    radius_m * sin,
                    height_m * ring as f32 / RINGS as f32,
                    radius_m * cos,
                );
            text += &format!("v {} {} {}\n", at.x, at.y, at.z);
        }
    }
    let index = |ring: i32, sector: i32| ring * SECTORS + sector % SECTORS - (RINGS + 1) * SECTORS;
    for ring in 0..RINGS {
        for sector in 0..SECTORS {
            let quad = [(0, 0), (0, 1), (1, 1), (1, 0)]
                .map(|(up, round)| index(ring + up, sector + round).to_string());
            text += &format!("f {}\n", quad.join(" "));
        }
    }
    let lid = Vec::from_iter((0..SECTORS).map(|sector| index(RINGS, sector).to_string()));
    text + &format!("f {}\n", lid.join(" "))
}

#[test]
fn a_piece_with_no_levels_is_simplified_and_keeps_its_outline_and_its_thin_legs() {
    let shell = Shell::new();
    let feet = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
    let legs = feet.map(|foot| cylinder(foot, 0.04, 1.5)).concat();
    shell.write("table.obj", legs + &cylinder(Vec3::Y * 1.5, 1.4, 0.1));

    let kit = ImportedKit::from_path(&shell.path("table.obj"))
        .unwrap()
        .kit;

    let levels = Vec::from_iter(
        kit.pieces[0]
            .drawn_levels()
            .into_iter()
            .flatten()
            .map(|level| level.mesh),
    );
    let counts = Vec::from_iter(levels.iter().map(|mesh| mesh.triangle_count()));
    assert!(
        counts.is_sorted_by(|finer, coarser| finer > coarser),
        "{counts:?}"
    );
    assert!(counts[counts.len() - 1] * 10 < counts[0], "{counts:?}");
    for (level, mesh) in levels.iter().enumerate() {
        let outlines = [levels[0], mesh].map(|mesh| Vec::from_iter(mesh.triangles()));
        let overlap = worldloom_tests::silhouette::overlap([&outlines[0], &outlines[1]]);
        assert!(
            overlap > [0.99, 0.85, 0.65, 0.6][level],
            "{overlap} with {counts:?}"
        );
        for foot in feet {
            assert!(
                mesh.positions
                    .iter()
                    .any(|&at| foot.distance(at.into()) < 0.05),
                "{counts:?}"
            );
        }
    }
}

#[test]
fn a_skinned_mesh_is_placed_by_its_joint_and_not_by_its_own_node() {
    let shell = Shell::new();
    let path = write_changed_card(&shell, |file| {
        file["nodes"] = json!([
            {"scale": [0.01, 0.01, 0.01], "children": [1, 2]},
            {"scale": [100, 100, 100]},
            {"mesh": 0, "skin": 0},
        ]);
        file["skins"] = json!([{"joints": [1]}]);
    });

    let report = shell.json(&format!("inspect {}", path.display()));

    assert_eq!(report["bbox_max"], json!([15.0, 25.0, 15.0]));
}

#[test]
fn a_normal_that_is_not_a_number_is_made_again() {
    for spelling in ["-nan(ind)", "-1.#IND00", "nan"] {
        let model = read_obj(&format!(
            "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn {spelling} 0 0\nf 1//1 2//1 3//1\n"
        ));
        assert_eq!(model.mesh.normals, [[0.0, 0.0, 1.0]; 3]);
    }
}
