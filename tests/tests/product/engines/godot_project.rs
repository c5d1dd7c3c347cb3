//! Holds an exported Godot project against `extension_api.json`, Godot's list of its own classes.

use super::build_world_with_marker;
use crate::shell::items;
use crate::{Shell, files_in};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use worldloom_tests::glb;

const NUMBERS_PER_TRANSFORM: usize = 12;
/// Godot stores these, but leaves them out of the list. Each is found by the method that sets it.
const UNLISTED: [(&str, &str); 3] = [
    ("script", "set_script"),
    (
        "surface_material_override/",
        "set_surface_override_material",
    ),
    ("shader_parameter/", "set_shader_parameter"),
];

/// A heading of a scene or a resource, with the properties under it.
struct Section<'a> {
    heading: &'a str,
    properties: BTreeMap<&'a str, &'a str>,
}

impl<'a> Section<'a> {
    fn attribute(&self, name: &str) -> Option<&'a str> {
        let (_, rest) = self.heading.split_once(&format!(" {name}=\""))?;
        rest.split('"').next()
    }
}

fn sections_of(text: &str) -> Vec<Section<'_>> {
    let mut sections = Vec::new();
    for line in text
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with(';'))
    {
        if line.starts_with('[') {
            sections.push(Section {
                heading: line,
                properties: BTreeMap::new(),
            });
        } else {
            let (name, value) = line.split_once(" = ").unwrap();
            sections.last_mut().unwrap().properties.insert(name, value);
        }
    }
    sections
}

struct Api(Value);

impl Api {
    /// Returns a class and those that it inherits from.
    fn lineage(&self, name: &str) -> Vec<&Value> {
        let class = items(&self.0["classes"])
            .iter()
            .find(|class| class["name"] == name);
        let class = class.unwrap_or_else(|| panic!("Godot has no class {name}"));
        let parents = class["inherits"]
            .as_str()
            .map(|parent| self.lineage(parent));
        [vec![class], parents.unwrap_or_default()].concat()
    }

    /// `list` is `properties` or `methods`.
    fn member(&self, class: &str, list: &str, name: &str) -> Option<&Value> {
        let lineage = self.lineage(class).into_iter();
        let mut members = lineage.filter_map(|class| class[list].as_array()).flatten();
        members.find(|member| member["name"] == name)
    }

    /// Returns the name of every class, member, constant and function.
    fn names(&self) -> BTreeSet<&str> {
        let mut names = BTreeSet::new();
        let mut unread = vec![&self.0];
        while let Some(value) = unread.pop() {
            names.extend(value["name"].as_str());
            let fields = value.as_object().into_iter().flatten();
            let lists = fields.filter(|&(key, _)| key != "arguments");
            unread.extend(lists.filter_map(|(_, list)| list.as_array()).flatten());
        }
        names
    }

    /// `resource_class` is the class of the resource that the value refers to, if it does.
    fn assert_takes(&self, class: &str, name: &str, value: &str, resource_class: Option<&str>) {
        if let Some((_, setter)) = UNLISTED.iter().find(|(start, _)| name.starts_with(start)) {
            return assert!(
                self.member(class, "methods", setter).is_some(),
                "{class}.{name}"
            );
        }
        let property = self.member(class, "properties", name);
        let property = property.unwrap_or_else(|| panic!("{class} has no {name}"));
        let wanted = property["type"].as_str().unwrap();
        let fits = match (resource_class, wanted) {
            (Some(given), _) => {
                let is_wanted = |it: &&Value| wanted.split(',').any(|wanted| it["name"] == wanted);
                // The list names only the concrete kinds of material.
                self.lineage(given).iter().any(is_wanted)
                    || given == "Material" && wanted.contains(given)
            }
            (None, "bool") => value.parse::<bool>().is_ok(),
            (None, "int") => value.parse::<i64>().is_ok(),
            (None, "float") => value.parse::<f64>().is_ok(),
            (None, "String") => value.starts_with('"'),
            (None, _) => value.starts_with(&format!("{wanted}(")),
        };
        assert!(fits, "{class}.{name} is a {wanted}, and not {value}");
    }
}

/// Checks one file, and returns the classes that it uses.
fn check_file(api: &Api, path: &Path, text: &str) -> Vec<String> {
    let sections = sections_of(text);
    let resource_with_id = |value: &str| {
        let (kind, id) = value.strip_suffix("\")")?.split_once("Resource(\"")?;
        let start = format!("[{}_resource", kind.to_lowercase());
        let mut declared = sections.iter().filter(|it| it.heading.starts_with(&start));
        Some(declared.find(|it| it.attribute("id") == Some(id)).unwrap())
    };
    let read = |file: &Section<'_>| {
        std::fs::read_to_string(path.with_file_name(file.attribute("path").unwrap())).unwrap()
    };

    let mut classes = Vec::new();
    for section in &sections[1..] {
        if section.heading.starts_with("[ext_resource") {
            let file = path.with_file_name(section.attribute("path").unwrap());
            assert!(file.is_file(), "{}", file.display());
        }
        let class = match section.attribute("type") {
            Some(class) => class,
            None if section.heading == "[resource]" => sections[0].attribute("type").unwrap(),
            None if section.heading.contains("instance=") => "Node3D",
            None => "MeshInstance3D",
        };
        assert!(!api.lineage(class).is_empty());
        classes.push(class.to_owned());

        // A script or a shader adds properties.
        let code = ["script", "shader"]
            .iter()
            .find_map(|name| section.properties.get(name));
        let code = code
            .and_then(|value| resource_with_id(value))
            .map(read)
            .unwrap_or_default();
        for (&name, &value) in &section.properties {
            if let Some(uniform) = name.strip_prefix("shader_parameter/") {
                let mut uniforms = code.lines().filter(|line| line.starts_with("uniform"));
                assert!(
                    uniforms.any(|line| line.contains(&format!(" {uniform}"))),
                    "{name}"
                );
            }
            let exported = format!("@export var {name}: {}", value.split('(').next().unwrap());
            if !name.starts_with("metadata/") && !code.contains(&exported) {
                let resource = resource_with_id(value).and_then(|it| it.attribute("type"));
                api.assert_takes(class, name, value, resource);
            }
        }
    }
    classes
}

/// Checks that each name that a script uses is its own, GDScript's or Godot's.
fn check_script(api: &Api, script: &str) {
    const KEYWORDS: &str = "extends const var func void if elif else and or not as is null true false \
        return for in while export onready";
    let code = script.lines().map(|line| line.split('#').next().unwrap());
    let code = code
        .flat_map(|line| line.split('"').step_by(2))
        .collect::<Vec<_>>()
        .join(" ");
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == '$';
    let words = code.split(|letter| !is_in_word(letter));
    let names = api.names();
    for word in words.filter(|word| word.starts_with(|it: char| it.is_alphabetic() || it == '_')) {
        let declarations = [
            format!(" {word}: "),
            format!("({word}: "),
            format!("func {word}("),
        ];
        let is_own = declarations.iter().any(|declared| code.contains(declared));
        let is_keyword = KEYWORDS.split_whitespace().any(|keyword| keyword == word);
        assert!(
            is_own || is_keyword || names.contains(word),
            "Godot has no {word}"
        );
    }
}

/// Checks each multimesh's buffer, and that each node which the scene changes is in its GLB.
fn check_world_scene(shell: &Shell) {
    let text = shell.read_text("out/world.tscn");
    let sections = sections_of(&text);
    let multimeshes = sections
        .iter()
        .filter(|it| it.attribute("type") == Some("MultiMesh"));
    assert!((20..600).contains(&multimeshes.clone().count()));
    for Section { properties, .. } in multimeshes {
        let count = properties
            .get("instance_count")
            .map_or(0, |it| it.parse().unwrap());
        let numbers = properties
            .get("buffer")
            .map_or(0, |it| it.split(',').count());
        assert_eq!(numbers, NUMBERS_PER_TRANSFORM * count);
    }

    let levels = sections
        .iter()
        .filter(|it| it.heading.starts_with("[editable"));
    let mut fading = 0;
    for parent in levels.filter_map(|it| it.attribute("path")) {
        let children = sections
            .iter()
            .filter(|it| it.attribute("parent") == Some(parent));
        let changed = BTreeSet::from_iter(children.clone().filter_map(|it| it.attribute("name")));
        // Godot takes a collider's ending off its name.
        let nodes = glb::read(&shell.path(&format!("out/meshes/{}.glb", parent.replace('/', "_"))));
        assert_eq!(
            changed,
            nodes
                .iter()
                .map(|node| node.path.trim_end_matches("-col"))
                .collect(),
            "{parent}"
        );
        fading += children
            .filter(|it| it.properties.contains_key("visibility_range_fade_mode"))
            .count();
    }
    assert!(fading > 20);
}

#[test]
fn every_class_and_property_of_a_godot_project_is_one_of_godots() {
    let shell = Shell::new();
    build_world_with_marker(&shell);
    shell.json("export world --to godot --out out");

    for json in [
        gdextension_api::version_4_2::load_extension_api_json(),
        gdextension_api::version_4_7::load_extension_api_json(),
    ] {
        let api = Api(serde_json::from_str(&json).unwrap());
        let mut classes = BTreeSet::new();
        for (path, bytes) in files_in(&shell.path("out")) {
            let text = String::from_utf8_lossy(&bytes);
            match path.extension().and_then(|it| it.to_str()) {
                Some("tscn" | "tres") => {
                    classes.extend(check_file(&api, &shell.path("out").join(path), &text));
                }
                Some("gd") => check_script(&api, &text),
                _ => {}
            }
        }
        for wanted in [
            "DirectionalLight3D",
            "Sky",
            "ShaderMaterial",
            "StandardMaterial3D",
            "Marker3D",
            "CharacterBody3D",
        ] {
            assert!(classes.contains(wanted), "{wanted}");
        }
    }
    check_world_scene(&shell);
    assert!(
        shell
            .read_text("out/project.godot")
            .contains("res://main.tscn")
    );
}

#[test]
fn an_export_into_a_godot_project_is_no_project_of_its_own() {
    let shell = Shell::new();
    shell.write("game/project.godot", "config_version=5");

    shell.json("export blank --to godot --out game/land");

    assert!(shell.path("game/land/world.tscn").is_file());
    assert!(!shell.path("game/land/project.godot").exists());
}
