//! Builds a scene or a resource in Godot's text format.

use glam::Vec3;
use serde_json::json;
use std::collections::BTreeMap;
use std::fmt::{Display, Write};
use worldloom_runtime::STAMP;

const NOT_IN_NODE_NAMES: [char; 6] = ['.', ':', '@', '/', '"', '%'];

/// The lines under one heading.
pub struct Section<'a>(&'a mut String);

impl Section<'_> {
    pub fn set(&mut self, property: &str, value: impl Display) -> &mut Self {
        _ = writeln!(self.0, "{property} = {value}");
        self
    }
}

/// The parts of a file, which are built up together and joined at the end. Paths are relative to
/// the file, so that an export can go anywhere in a project.
#[derive(Default)]
pub struct GodotText {
    ids_by_file: BTreeMap<String, usize>,
    external_resources: String,
    sub_resource_count: usize,
    sub_resources: String,
    body: String,
    /// Lists the instanced scenes whose children this one changes.
    editable_paths: String,
}

impl GodotText {
    /// Declares a file, once, and returns the expression that refers to it.
    pub fn external(&mut self, class: &str, file: &str) -> String {
        let next = self.ids_by_file.len() + 1;
        let id = *self.ids_by_file.entry(file.into()).or_insert(next);
        if id == next {
            _ = writeln!(
                self.external_resources,
                "[ext_resource type=\"{class}\" path=\"{file}\" id=\"{id}\"]"
            );
        }
        format!("ExtResource(\"{id}\")")
    }

    /// Declares a resource inside the file, and returns the expression that refers to it.
    pub fn internal(&mut self, class: &str, describe: impl FnOnce(&mut Section<'_>)) -> String {
        self.sub_resource_count += 1;
        let id = self.sub_resource_count;
        _ = writeln!(
            self.sub_resources,
            "\n[sub_resource type=\"{class}\" id=\"r{id}\"]"
        );
        describe(&mut Section(&mut self.sub_resources));
        format!("SubResource(\"r{id}\")")
    }

    pub fn root(&mut self, name: &str, class: &str) -> Section<'_> {
        self.section(format_args!("node name=\"{name}\" type=\"{class}\""))
    }

    pub fn node(&mut self, name: &str, class: &str, parent: &str) -> Section<'_> {
        self.node_in_groups(name, class, parent, &[])
    }

    pub fn node_in_groups(
        &mut self,
        name: &str,
        class: &str,
        parent: &str,
        groups: &[&String],
    ) -> Section<'_> {
        // Godot writes strings and lists as JSON does.
        let name = json!(name.replace(NOT_IN_NODE_NAMES, "_"));
        let groups = match groups {
            [] => String::new(),
            _ => format!(" groups={}", json!(groups)),
        };
        self.section(format_args!(
            "node name={name} type=\"{class}\" parent=\"{parent}\"{groups}"
        ))
    }

    /// Adds another scene as a node, and returns that node's path.
    pub fn instance(&mut self, name: &str, parent: &str, file: &str) -> String {
        let scene = self.external("PackedScene", file);
        self.section(format_args!(
            "node name=\"{name}\" parent=\"{parent}\" instance={scene}"
        ));
        match parent {
            "." => name.into(),
            _ => format!("{parent}/{name}"),
        }
    }

    /// Does the same for a scene whose nodes will be changed with [`Self::child`].
    pub fn editable_instance(&mut self, name: &str, parent: &str, file: &str) -> String {
        let path = self.instance(name, parent, file);
        _ = writeln!(self.editable_paths, "[editable path=\"{path}\"]");
        path
    }

    pub fn child(&mut self, name: &str, instance_path: &str) -> Section<'_> {
        self.section(format_args!(
            "node name=\"{name}\" parent=\"{instance_path}\""
        ))
    }

    /// Starts the properties of a file that is one resource.
    pub fn resource(&mut self) -> Section<'_> {
        self.section("resource")
    }

    fn section(&mut self, heading: impl Display) -> Section<'_> {
        _ = writeln!(self.body, "\n[{heading}]");
        Section(&mut self.body)
    }

    pub fn into_scene(self) -> String {
        self.finish("gd_scene")
    }

    pub fn into_resource(self, class: &str) -> String {
        self.finish(&format!("gd_resource type=\"{class}\""))
    }

    fn finish(self, kind: &str) -> String {
        let load_steps = self.ids_by_file.len() + self.sub_resource_count + 1;
        format!(
            "[{kind} load_steps={load_steps} format=3]\n; {STAMP}\n\n{}{}{}\n{}",
            self.external_resources, self.sub_resources, self.body, self.editable_paths
        )
    }
}

/// Formats a number to three decimals, with no trailing zeros.
fn number(number: f32) -> String {
    // Adding zero turns -0 into 0.
    ((number * 1e3).round() / 1e3 + 0.0).to_string()
}

/// Formats a value such as `PackedFloat32Array(1, 2.5)`.
pub fn constructed(class: &str, numbers: impl IntoIterator<Item = f32>) -> String {
    let numbers = Vec::from_iter(numbers.into_iter().map(number));
    format!("{class}({})", numbers.join(", "))
}

pub fn vector(vector: Vec3) -> String {
    constructed("Vector3", vector.to_array())
}

/// `srgb` runs from 0 to 1.
pub fn colour(srgb: Vec3, alpha: f32) -> String {
    constructed("Color", srgb.extend(alpha).to_array())
}
