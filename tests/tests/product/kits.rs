//! Tests kits, which are sets of the designer's own meshes: reading them from OBJ and glTF files,
//! and building towns from them.

use crate::samples::{assert_valid_gltf, shared};
use crate::{Shell, island};
use serde_json::{Value, json};
use std::fs;
use worldloom::shell::Command;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{self, AddStyleRow, CopyStyle, Created, Edit, WorldSource};
use worldloom_authoring::generate::{Pipeline, save_project};
use worldloom_authoring::project::{Fit, ImportedKit, Kit, WHOLE_BUILDING, WeightedStyle};
use worldloom_authoring::store::Replace;
use worldloom_runtime::World;
use worldloom_runtime::weave::Level;
use worldloom_runtime::world::measure_instances;
use worldloom_runtime::xml::Element;
use worldloom_tests::editor::Driver;

/// An OBJ of a pyramid that is two metres wide and three high, with a quad for its base and
/// negative indices.
pub const PYLON: &str = "\
mtllib pylon.mtl
usemtl Paint
v -1 0 -0.5
v 1 0 -0.5
v 1 0 0.5
v -1 0 0.5
v 0 3 0
f -5 -4 -3 -2
f -4 -5 -1
f -3 -4 -1
f -2 -3 -1
f -5 -2 -1
";

/// Drops the pylon's file on the editor, with no material. It is imported as `KitPylon`.
pub fn import_pylon(editor: &mut Driver) {
    let shell = Shell::new();
    shell.write(
        "pylon.obj",
        PYLON.replace("mtllib pylon.mtl\nusemtl Paint\n", ""),
    );
    editor.run(Command::Drop(shell.path("pylon.obj")));
}

#[test]
fn an_obj_reads_the_same_in_any_encoding_and_warns_of_a_missing_texture() {
    let shell = Shell::new();
    shell.write("pylon.mtl", "newmtl Paint\nKd 1 0 0\nmap_Kd missing.png\n");
    let with_bom = format!("\u{feff}{PYLON}");
    let utf8 = PYLON.as_bytes().to_vec();
    let windows = with_bom.replace('\n', "\r\n").into_bytes();
    let utf16 = with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = [b"# caf\xe9\n", PYLON.as_bytes()].concat();

    for bytes in [utf8, windows, utf16, latin1] {
        shell.write("Pylône.OBJ", bytes);

        let report = shell.json("inspect Pylône.OBJ");

        assert_eq!(report["triangles"], 6);
        assert_eq!(report["bbox_min"], json!([-1.0, 0.0, -0.5]));
        assert_eq!(report["bbox_max"], json!([1.0, 3.0, 0.5]));
        assert!(
            report["warnings"][0]
                .as_str()
                .unwrap()
                .contains("missing.png")
        );
    }
}

#[test]
fn a_malformed_mesh_gives_an_error_that_names_the_file() {
    let shell = Shell::new();

    shell.write("commas.obj", PYLON.replace("0.5", "0,5"));
    shell.refuses("inspect commas.obj", &["commas.obj:3", "with a point"]);

    shell.write("cut.glb", b"glTF\x02\0\0\0\xff\0\0\0");
    shell.refuses("inspect cut.glb", &["cut.glb"]);
}

#[test]
fn a_kit_is_imported_scaled_undone_and_saved_with_its_own_lod_meshes() {
    let shell = Shell::new();
    fs::create_dir(shell.path("kit")).unwrap();
    shell.write("kit/pylon.obj", PYLON);
    let without_base = PYLON.replace("f -5 -4 -3 -2\n", "");
    shell.write("kit/pylon_LOD2.obj", without_base);
    shell.write("kit/pylon.mtl", "newmtl Paint\nKd 1 0 0\n");
    let mut editor = Driver::start("blank");

    editor.click_each(&["Styles tab", "Kit", "Import a kit"]);
    editor.give_file_or_folder(&shell.path("kit"));
    editor.fill_number("Scale", "4");

    let preview = editor.preview();
    let triangles = [0, 1, 2, 3].map(|level| preview.levels[level].mesh.triangle_count());
    let finest = &preview.levels[0].mesh;
    assert_eq!(triangles, [6, 6, 4, 4]);
    assert_eq!(finest.bounds().unwrap().size().to_array(), [8.0, 12.0, 4.0]);
    assert_eq!(
        preview.materials[usize::from(finest.materials[0])].srgb(),
        [255, 0, 0]
    );

    // The project holds copies of the files.
    editor.save_as(&shell.path("project"));
    fs::remove_dir_all(shell.path("kit")).unwrap();
    assert_eq!(
        Project::open(shell.path("project")).unwrap().kit,
        editor.project().kit
    );

    editor.undo(2);
    assert_eq!(editor.project().kit, Kit::default());
}

#[test]
#[ignore = "needs the samples"]
fn inspect_reads_every_sample_mesh_as_independent_readers_do() {
    let shell = Shell::new();
    let truth: Value =
        serde_json::from_slice(&fs::read(shared("samples/truth.json")).unwrap()).unwrap();

    for (name, expected) in truth["meshes"].as_object().unwrap() {
        let report = shell.json(&format!(
            "inspect {}",
            shared("samples").join(name).display()
        ));

        assert_eq!(report["triangles"], expected["triangles"], "{name}");
        assert_eq!(report["warnings"], json!([]), "{name}");
        for corner in ["bbox_min", "bbox_max"] {
            for axis in 0..3 {
                let found_m = report[corner][axis].as_f64().unwrap();
                let expected_m = expected[corner][axis].as_f64().unwrap();
                assert!((found_m - expected_m).abs() < 1e-3, "{name}");
            }
        }
    }
}

/// Imports a kit of buildings and a kit of walls.
fn import_sample_kits(project: &mut Project) {
    for name in ["kaykit_city", "kenney_arena"] {
        let imported = ImportedKit::from_path(&shared("samples/meshes").join(name)).unwrap();
        assert!(imported.warnings.is_empty(), "{:?}", imported.warnings);
        project.kit.merge(imported.kit);
    }
    for piece in &mut project.kit.pieces {
        if piece.name.contains("Wall") {
            piece.scale = 6.0;
        }
    }
}

/// Makes a style from the sample kits, and gives it to every community. Returns the style's name.
fn build_with_sample_kits(project: &mut Project) -> String {
    let mut pipeline = Pipeline::default();
    let mut apply =
        |edit: Edit| edit::apply(&edit, project, WorldSource::Generate(&mut pipeline)).unwrap();

    let copy = CopyStyle {
        style: "Timbered".into(),
    };
    let Some(Created::Style(style)) = apply(copy.into()).created else {
        panic!("no style was created");
    };
    for row in [
        Element::new("Block")
            .with("function", WHOLE_BUILDING)
            .with("method", "KitBuildingA.Fit"),
        Element::new("Use")
            .with("for", "TownWall")
            .with("generator", "KitWallLine"),
        Element::new("Use")
            .with("for", "Gate")
            .with("generator", "KitWallGate"),
    ] {
        apply(AddStyleRow::new(&style, &row).into());
    }

    for community in &mut project.communities {
        community.growth.styles = vec![WeightedStyle::new(&style, 100.0)];
    }
    style
}

/// Returns the triangle count of each instance of a generator in a town.
fn triangles_by_instance(world: &World, town: &str, generator: &str, level: u8) -> Vec<usize> {
    let mut headers = world.parts.batches.iter().map(|batch| &batch.header);
    let Some(batch) =
        headers.position(|header| header.town == town && header.generator == generator)
    else {
        panic!("{town} has no {generator}");
    };
    let sizes = measure_instances(world, batch, Level::Detail(level)).unwrap();
    sizes.iter().map(|size| size.triangles).collect()
}

#[test]
#[ignore = "needs the samples and the glTF validator"]
fn a_town_is_built_from_one_kit_and_walled_with_another() {
    let shell = Shell::new();
    let (mut project, mut generate) = island();
    import_sample_kits(&mut project);
    let fits: Vec<Fit> = project.kit.pieces.iter().map(|piece| piece.fit).collect();
    assert_eq!(fits, [Fit::Stretch, Fit::Keep, Fit::Repeat, Fit::Stretch]);

    let style = build_with_sample_kits(&mut project);
    let world = generate(&project).world;

    let town = &world.parts.layout.largest_town().unwrap().id;
    let house = format!("{style}House");
    let fine_houses = triangles_by_instance(&world, town, &house, 0);
    let coarse_houses = triangles_by_instance(&world, town, &house, 3);
    assert!(fine_houses.len() > 50);
    assert!(fine_houses.iter().all(|count| (828..900).contains(count)));
    assert!(
        coarse_houses.iter().all(|count| (30..500).contains(count)),
        "{coarse_houses:?}"
    );
    let walls = triangles_by_instance(&world, town, "KitWallLine", 0);
    let gates = triangles_by_instance(&world, town, "KitWallGate", 0);
    assert!(walls.iter().sum::<usize>() > 2000);
    assert!(gates[0] > 20);

    save_project(&project, &shell.path("project"), Replace::Nothing).unwrap();
    shell.json("build project --out world");
    shell.json(&format!(
        "export world --to gltf --lod 0 --town {town} --out out"
    ));
    let glb = shell.path("out/world.glb");
    assert_valid_gltf(&glb);
    assert!(gltf::Gltf::open(glb).unwrap().images().count() >= 3);

    let draws = [0, 1, 2, 3].map(|level| {
        shell.json(&format!(
            "export world --to gltf --lod {level} --town {town} --out out"
        ));
        let file = gltf::Gltf::open(shell.path("out/world.glb")).unwrap();
        let meshes = file.nodes().filter_map(|node| node.mesh());
        meshes.map(|mesh| mesh.primitives().count()).sum::<usize>()
    });
    println!("Draws by level: {draws:?}");
    assert!(
        draws.is_sorted_by(|finer, coarser| finer >= coarser),
        "{draws:?}"
    );
}
