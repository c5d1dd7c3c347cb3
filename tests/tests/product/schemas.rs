//! Validates the XML that Worldloom ships or writes against the schemas in `docs/schemas`.

use crate::edits::apply;
use crate::overrides::add_one_override_of_each_kind;
use crate::samples::{assert_valid_gltf, shared};
use crate::shell::items;
use crate::worlds::save_new;
use crate::{Shell, files_in};
use glam::Vec2;
use serde_json::json;
use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use worldloom_authoring::Project;
use worldloom_authoring::edit::Script;
use worldloom_authoring::edit::generators::{Address, AdviceForm, AdviceKind, Destination};
use worldloom_authoring::edit::{AddAspect, Edit, PropertyDefault, SetDefaults, WriteAdvice};
use worldloom_authoring::generate::Pipeline;
use worldloom_authoring::project::Line;
use worldloom_runtime::geometry::Bounds;
use worldloom_runtime::weave::{GRAMMAR, Level, PLACEMENT_FORMULAS, PLACEMENT_WORDS, Type};
use worldloom_runtime::xml::{Document, Element};
use worldloom_tests::glb;

fn is_valid(schema: &str, file: &Path) -> bool {
    let schema =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../docs/schemas/{schema}.xsd"));
    Command::new("xmllint")
        .args(["--noout", "--quiet", "--schema"])
        .args([&schema, file])
        .status()
        .expect("xmllint is needed")
        .success()
}

fn write_advice(project: &mut Project, to: Destination, verb: AdviceKind, pointcut: &str) {
    let advice = AdviceForm {
        verb,
        pointcut: pointcut.into(),
        fragment: "Ornaments.Flag".into(),
        bindings: vec![("Staff".into(), "2 * height".into())],
    };
    apply(project, WriteAdvice { to, advice });
}

/// Makes each kind of edit that writes generator XML: a new aspect, advice that inserts, deletes
/// and replaces parts, and a new default.
fn edit_generators(project: &mut Project) {
    apply(
        project,
        AddAspect {
            class: "Hall".into(),
        },
    );
    let aspect = Address {
        file: "generators/aspect-1.xml".into(),
        path: Vec::new(),
    };
    write_advice(
        project,
        Destination::AspectStage(aspect),
        AdviceKind::Before,
        "->.Spire",
    );

    let boulder = Destination::Stage("Boulder".into());
    write_advice(project, boulder, AdviceKind::AtEnd, "->.Rock");
    let house = Destination::Stage("TimberedHouse".into());
    write_advice(project, house, AdviceKind::Delete, "->.Steps");
    let rule = Destination::Rule("SouthernHouse".into(), Level::Detail(3));
    write_advice(project, rule, AdviceKind::Substitute, "->.Covering");

    let lift = PropertyDefault {
        name: "Lift".into(),
        value_type: Type::Number,
        value: "0.2".into(),
    };
    apply(
        project,
        SetDefaults {
            generator: "Street".into(),
            defaults: vec![lift],
        },
    );
}

fn assert_xml_files_are_valid(folder: &Path) {
    let mut files = files_in(folder);
    files.retain(|(name, _)| name.extension() == Some("xml".as_ref()));
    // No project holds this table, so it has no schema.
    files.retain(|(name, _)| name != Path::new("imports.xml"));
    assert!(files.len() > 10);

    for (name, _) in files {
        let schema = if name.starts_with("generators") {
            "library"
        } else {
            "project"
        };
        assert!(is_valid(schema, &folder.join(&name)), "{name:?}");
    }
}

#[test]
#[ignore = "needs xmllint"]
fn all_built_in_and_written_xml_is_valid_against_its_schema() {
    let shell = Shell::new();
    let mut project = Project::preset("island").unwrap();
    edit_generators(&mut project);
    project.lines.push(Line {
        id: 1,
        name: None,
        class: None,
        generator: "Hedge".into(),
        points: vec![Vec2::splat(0.4), Vec2::splat(0.49)],
    });
    add_one_override_of_each_kind(&mut project);
    let drawn = json!({"do": "add-building", "blueprint": "House", "ruin": 30, "floors_m": [4, 3],
        "outline": [[2000, 2000], [2012, 2000], [2009, 2011]]});
    apply(&mut project, serde_json::from_value::<Edit>(drawn).unwrap());

    let designed = r#"[
        {"do": "add-town", "name": "Drawn", "pattern": "grid", "wall": true,
         "outline": [[2700, 1400], [2950, 1400], [2950, 1600], [2700, 1600]]},
        {"do": "add-district", "town": "Drawn", "kind": "slum", "outline": [[2720, 1420], [2790, 1420], [2750, 1480]]},
        {"do": "lock", "town": "Drawn", "district": [2750, 1440]},
        {"do": "regrow", "town": "Drawn"},
        {"do": "add-site", "kind": "camp", "at": [2400, 2000], "name": "Bivouac"},
        {"do": "add-line", "generator": "Road", "class": "track", "points": [[2300, 2100], [2400, 2150]]},
        {"do": "change-community", "community": "c2", "towns": 2},
        {"do": "add-area", "name": "Pit", "type": "trigger", "points": [[2000, 2100], [2050, 2100], [2020, 2150]]},
        {"do": "add-path", "name": "Patrol", "points": [[2000, 2200], [2050, 2200]]},
        {"do": "set-game-data", "objects": ["Ambush"], "tags": ["act 1"], "properties": {"a": 1.5, "b": true, "c": "x"}},
        {"do": "change-piece", "piece": "Ambush", "height_m": 2},
        {"do": "change-piece", "piece": "Signpost", "scale": 2},
        {"do": "add-prop", "generator": "Conifer", "at": [2100, 2100], "values": {"Height": 20}},
        {"do": "rename", "object": "p3", "name": "The Ram"},
        {"do": "set-enterable", "enterable": true, "town": "Drawn", "district": "slum"},
        {"do": "set-enterable", "enterable": false, "buildings": ["The Ram"]},
        {"do": "reroll-interior", "building": "The Ram"},
        {"do": "save-prefab", "objects": ["Drawn", "Bivouac", "Pit", "Patrol", "Ambush", "The Ram", "line-1"]},
        {"do": "set-flags", "objects": ["Pit"], "hidden": true, "locked": true},
        {"do": "set-bookmark", "name": "Dawn", "eye": [0, 900, 0], "target": [2000, 0, 2000]},
        {"do": "set-camera-path", "name": "Tour", "views": [
            {"eye": [0, 900, 0], "target": [2000, 0, 2000]}, {"eye": [900, 900, 0], "target": [2000, 0, 2000]}]}
    ]"#;
    let script = Script::read("designed.json", designed.as_bytes()).unwrap();
    script
        .apply(&mut project, &mut Pipeline::default())
        .unwrap();

    save_new(&project, &shell.path("project"));
    let built = shell.json("build project --out world");

    assert_eq!(built["warnings"], json!([]));
    assert!(is_valid("world", &shell.path("world/world.xml")));
    assert_xml_files_are_valid(&shell.path("project"));
    assert_xml_files_are_valid(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../presets"));

    // The schema is strict enough to catch a misspelt element.
    shell.edit("world/world.xml", "<Box ", "<Bocks ");
    assert!(!is_valid("world", &shell.path("world/world.xml")));
}

/// Returns the attributes that a type of the schema allows, with those of its groups.
fn attributes_of<'a>(schema: &'a Element, definition: &'a Element) -> BTreeSet<&'a str> {
    let own = definition.named("xs:attribute");
    let mut names = BTreeSet::from_iter(own.filter_map(|attribute| attribute.get("name")));
    for reference in definition.named("xs:attributeGroup") {
        let mut groups = schema.named("xs:attributeGroup");
        let group = groups.find(|group| group.get("name") == reference.get("ref"));
        names.extend(attributes_of(schema, group.unwrap()));
    }
    names
}

#[test]
fn the_schema_gives_each_statement_the_attributes_that_the_parser_takes() {
    let text = include_str!("../../../docs/schemas/library.xsd");
    let schema = Document::parse("library.xsd", text).unwrap().root;

    for rule in GRAMMAR {
        let mut expected = BTreeSet::from_iter(rule.arguments.iter().map(|argument| argument.name));
        expected.extend(rule.words);
        if rule.is_placed {
            expected.extend(PLACEMENT_FORMULAS.iter().chain(PLACEMENT_WORDS));
        }

        let declaration = format!(r#"<xs:element name="{}" type=""#, rule.name);
        let (_, rest) = text.split_once(&declaration).expect(rule.name);
        let mut types = schema.named("xs:complexType");
        let definition = types.find(|known| known.get("name") == rest.split('"').next());
        let allowed = attributes_of(&schema, definition.unwrap());
        assert_eq!(allowed, expected, "{}", rule.name);
    }
}

/// The paper is "Aspect-Oriented Procedural Content Engineering for Game Design", by Cazzola et al.
#[test]
#[ignore = "needs the paper's listing, xmllint and the glTF validator"]
fn the_papers_xml_listing_builds_a_wall_without_changes() {
    let shell = Shell::new();
    shell.write(
        "listing.xml",
        std::fs::read(shared("papers/listing-2.xml")).unwrap(),
    );
    let woven = shell.json(
        "weave listing.xml --mesh wall.glb --select ClassScope(ProceduralWall).MethodScope(BuildMesh).->.Extrude",
    );
    assert!(is_valid("library", &shell.path("listing.xml")));
    assert!(items(&woven["matches"]).len() == 1);
    assert_valid_gltf(&shell.path("wall.glb"));
    let corners = glb::named(&glb::read(&shell.path("wall.glb")), "ProceduralWall").concat();
    let bounds = Bounds::around(corners).unwrap();
    assert!(bounds.size().x > 34.0, "{bounds:?}");
    assert!(bounds.min.y == 0.0, "{bounds:?}");
    assert!(bounds.max.y == 2.1, "{bounds:?}");
}
