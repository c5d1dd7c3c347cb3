//! A studio's own meshes.

use crate::Shell;
use crate::samples::{assert_valid_gltf, shared};
use egui::{Key, Modifiers, Role};
use serde_json::json;
use worldloom_authoring::Project;
use worldloom_authoring::edit::StyleEdit;
use worldloom_authoring::project::{Fit, Kit, WHOLE};
use worldloom_authoring::store::Replace;
use worldloom_runtime::Inflater;
use worldloom_runtime::weave::Level;
use worldloom_runtime::xml::Element;
use worldloom_tests::editor::Driver;

/// Two metres wide and three high, in quads with negative indices.
pub const PYLON: &str = "mtllib pylon.mtl\nusemtl Paint\nv -1 0 -0.5\nv 1 0 -0.5\nv 1 0 0.5\nv -1 0 0.5\nv 0 3 0\n\
    f -5 -4 -3 -2\nf -4 -5 -1\nf -3 -4 -1\nf -2 -3 -1\nf -5 -2 -1\n";

#[test]
fn an_obj_reads_the_same_however_it_was_saved_or_names_its_fault() {
    let shell = Shell::new();
    shell.write("pylon.mtl", "newmtl Paint\nKd 1 0 0\nmap_Kd missing.png\n");
    let utf16 = Vec::from_iter(
        format!("\u{feff}{PYLON}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes),
    );
    let latin = [b"# caf\xe9\n", PYLON.as_bytes()].concat();
    for bytes in [
        PYLON.into(),
        format!("\u{feff}{}", PYLON.replace('\n', "\r\n")).into(),
        utf16,
        latin,
    ] {
        shell.write("Pylône.OBJ", bytes);
        let read = shell.json("inspect Pylône.OBJ");
        assert_eq!(
            [&read["triangles"], &read["bbox_min"], &read["bbox_max"]],
            [
                &json!(6),
                &json!([-1.0, 0.0, -0.5]),
                &json!([1.0, 3.0, 0.5])
            ]
        );
        assert!(
            read["warnings"][0]
                .as_str()
                .unwrap()
                .contains("missing.png")
        );
    }
    shell.write("commas.obj", PYLON.replace("0.5", "0,5"));
    shell.refuses("inspect commas.obj", &["commas.obj:3", "with a point"]);
    shell.write("cut.glb", b"glTF\x02\0\0\0\xff\0\0\0");
    shell.refuses("inspect cut.glb", &["cut.glb"]);
}

#[test]
fn a_kit_is_brought_fitted_undone_and_saved_with_the_artists_levels() {
    let (shell, mut editor) = (Shell::new(), Driver::start("blank"));
    std::fs::create_dir(shell.path("kit")).unwrap();
    shell.write("kit/pylon.obj", PYLON);
    shell.write("kit/pylon_LOD2.obj", PYLON.replace("f -5 -4 -3 -2\n", ""));
    shell.write("kit/pylon.mtl", "newmtl Paint\nKd 1 0 0\n");
    ["Resources tab", "Kit", "Import a kit"]
        .into_iter()
        .for_each(|label| editor.click(label));
    editor.give_folder(&shell.path("kit"));
    editor.fill(Role::SpinButton, "Scale", "4");
    let study = editor.0.state().study().unwrap();
    assert_eq!(
        Vec::from_iter(
            study.levels[..4]
                .iter()
                .map(|level| level.mesh.triangle_count())
        ),
        [6, 6, 4, 4]
    );
    assert_eq!(
        study.levels[0].mesh.bounds().unwrap().size().to_array(),
        [8.0, 12.0, 4.0]
    );
    assert_eq!(
        study.materials[usize::from(study.levels[0].mesh.materials[0])].srgb(),
        [255, 0, 0]
    );

    worldloom_authoring::generate::save_project(
        &editor.project(),
        &shell.path("project"),
        Replace::Nothing,
    )
    .unwrap();
    std::fs::remove_dir_all(shell.path("kit")).unwrap();
    assert_eq!(
        Project::open(shell.path("project")).unwrap().kit,
        editor.project().kit
    );
    (0..2).for_each(|_| editor.press(Modifiers::COMMAND, Key::Z));
    assert_eq!(editor.project().kit, Kit::default());
}

#[test]
#[ignore = "needs the samples"]
fn inspect_reads_every_sample_mesh_as_independent_readers_do() {
    let truth: serde_json::Value =
        serde_json::from_slice(&std::fs::read(shared("samples/truth.json")).unwrap()).unwrap();
    for (name, expected) in truth["meshes"].as_object().unwrap() {
        let found = Shell::new().json(&format!(
            "inspect {}",
            shared("samples").join(name).display()
        ));
        assert_eq!(
            (&found["triangles"], &found["warnings"]),
            (&expected["triangles"], &json!([])),
            "{name}"
        );
        for (corner, axis) in ["bbox_min", "bbox_max"]
            .into_iter()
            .flat_map(|corner| [0, 1, 2].map(|axis| (corner, axis)))
        {
            assert!(
                (found[corner][axis].as_f64().unwrap() - expected[corner][axis].as_f64().unwrap())
                    .abs()
                    < 1e-3,
                "{name}"
            );
        }
    }
}

#[test]
#[ignore = "needs the samples and the glTF validator"]
fn a_town_is_built_from_one_kit_and_walled_with_another() {
    let (shell, (mut project, mut generate)) = (Shell::new(), crate::island());
    for kit in ["kaykit_city", "kenney_arena"] {
        let (kit, warnings) = Kit::from_path(&shared("samples/meshes").join(kit)).unwrap();
        assert_eq!(warnings, [""; 0]);
        project.kit.merge(kit);
    }
    project
        .kit
        .pieces
        .iter_mut()
        .filter(|piece| piece.name.contains("Wall"))
        .for_each(|piece| piece.scale = 6.0);
    assert_eq!(
        Vec::from_iter(project.kit.pieces.iter().map(|piece| piece.fit)),
        [Fit::Stretch, Fit::Keep, Fit::Repeat, Fit::Stretch]
    );
    let style = StyleEdit::Copy.apply(&mut project, "Timbered").unwrap();
    let stand_in = |usual, own| {
        Element::new("Use")
            .with("for", usual)
            .with("generator", own)
    };
    for row in [
        Element::new("Block")
            .with("function", WHOLE)
            .with("method", "KitBuildingA.Fit"),
        stand_in("TownWall", "KitWallLine"),
        stand_in("Gate", "KitWallGate"),
    ] {
        StyleEdit::Add(row).apply(&mut project, &style).unwrap();
    }
    project
        .communities
        .iter_mut()
        .for_each(|community| community.growth.styles = vec![(style.clone(), 100.0)]);
    let world = generate(&project).world;
    let town = world.parts.layout.largest_town().unwrap();
    let counts = |generator: &str, level| {
        let is_it = |index: &usize| {
            (
                &world.parts.batches[*index].header.town,
                &*world.parts.batches[*index].header.generator,
            ) == (&town.id, generator)
        };
        let batch = (0..world.batch_count())
            .find(is_it)
            .unwrap_or_else(|| panic!("it has no {generator}"));
        Vec::from_iter(
            Inflater::default()
                .measure(&world, batch, Level::Detail(level))
                .unwrap()
                .into_iter()
                .map(|(count, _)| count),
        )
    };
    let house = format!("{style}House");
    assert!(
        counts(&house, 0).len() > 50
            && counts(&house, 0)
                .iter()
                .all(|count| (828..900).contains(count))
    );
    assert!(
        counts(&house, 3)
            .iter()
            .all(|count| (10..=40).contains(count))
    );
    assert!(
        counts("KitWallLine", 0).iter().sum::<usize>() > 2000 && counts("KitWallGate", 0)[0] > 20
    );

    worldloom_authoring::generate::save_project(&project, &shell.path("project"), Replace::Nothing)
        .unwrap();
    shell.json("build project --out world");
    shell.json(&format!(
        "export world --to gltf --lod 0 --town {} --out out",
        town.id
    ));
    assert_valid_gltf(&shell.path("out/world.glb"));
    assert!(
        gltf::Gltf::open(shell.path("out/world.glb"))
            .unwrap()
            .images()
            .count()
            >= 3
    );
}
