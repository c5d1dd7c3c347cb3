use crate::samples::{assert_valid_gltf, shared};
use crate::{Shell, files_in};
use std::path::Path;
use worldloom_authoring::Project;
use worldloom_authoring::edit::generators::{Address, Destination, Draft, Edit, Verb};
use worldloom_authoring::project::Line;
use worldloom_authoring::store::Replace;
use worldloom_runtime::weave::{Level, Type};
use worldloom_tests::glb;

fn is_valid(schema: &str, file: &Path) -> bool {
    let schema =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../docs/schemas/{schema}.xsd"));
    std::process::Command::new("xmllint")
        .args(["--noout", "--quiet", "--schema"])
        .args([&schema, file])
        .status()
        .expect("xmllint is needed")
        .success()
}

#[test]
#[ignore = "needs xmllint"]
fn all_that_is_shipped_or_emitted_passes_its_schema() {
    let (shell, mut project) = (Shell::new(), Project::preset("isles").unwrap());
    let draft = |verb, pointcut: &str| Draft {
        verb,
        pointcut: pointcut.into(),
        fragment: "Ornaments.Flag".into(),
        bindings: vec![("Staff".into(), "2 * height".into())],
    };
    for edit in [
        Edit::NewAspect("Hall".into()),
        Edit::Write(
            Destination::AspectStage(Address {
                file: "generators/aspect-1.xml".into(),
                path: Vec::new(),
            }),
            draft(Verb::Before, "->.Spire"),
        ),
        Edit::Write(
            Destination::Stage("Boulder".into()),
            draft(Verb::AtEnd, "->.Rock"),
        ),
        Edit::Write(
            Destination::Stage("TimberedHouse".into()),
            draft(Verb::Delete, "->.Steps"),
        ),
        Edit::Write(
            Destination::Rule("SouthernHouse".into(), Level::Detail(3)),
            draft(Verb::Substitute, "->.Covering"),
        ),
        Edit::SetDefaults(
            "Street".into(),
            vec![("Lift".into(), Type::Number, "0.2".into())],
        ),
    ] {
        edit.apply(&mut project).unwrap();
    }
    project.lines.push(Line {
        id: 1,
        generator: "Hedge".into(),
        points: vec![glam::Vec2::splat(0.4), glam::Vec2::splat(0.5)],
    });
    crate::decisions::decide_one_of_each(&mut project);
    worldloom_authoring::generate::save_project(&project, &shell.path("project"), Replace::Nothing)
        .unwrap();
    assert_eq!(
        shell.json("build project --out world")["warnings"],
        serde_json::json!([])
    );
    assert!(is_valid("world", &shell.path("world/world.xml")));

    for folder in [
        shell.path("project"),
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../presets"),
    ] {
        let files: Vec<_> = files_in(&folder)
            .into_iter()
            .filter(|(name, _)| name.extension().is_some_and(|it| it == "xml"))
            .collect();
        assert!(files.len() > 10);
        files.iter().for_each(|(name, _)| {
            assert!(is_valid(
                if name.starts_with("generators") {
                    "library"
                } else {
                    "project"
                },
                &folder.join(name)
            ))
        });
    }
    shell.edit("world/world.xml", "<Box ", "<Bocks ");
    assert!(!is_valid("world", &shell.path("world/world.xml")));
}

#[test]
#[ignore = "needs the paper's listing, xmllint and the glTF validator"]
fn the_papers_listing_weaves_unchanged_into_a_wall() {
    let shell = Shell::new();
    shell.write(
        "listing.xml",
        std::fs::read(shared("papers/listing-2.xml")).unwrap(),
    );
    let woven = shell.json(
        "weave listing.xml --mesh wall.glb --select ClassScope(ProceduralWall).MethodScope(BuildMesh).->.Extrude",
    );
    assert!(
        is_valid("library", &shell.path("listing.xml"))
            && woven["matches"].as_array().unwrap().len() == 1
    );
    assert_valid_gltf(&shell.path("wall.glb"));
    let corners = glb::named(&glb::read(&shell.path("wall.glb")), "ProceduralWall").concat();
    let bounds = worldloom_runtime::geometry::Bounds::around(corners).unwrap();
    assert!(
        bounds.size().x > 34.0 && bounds.min.y == 0.0 && bounds.max.y == 2.1,
        "{bounds:?}"
    );
}
