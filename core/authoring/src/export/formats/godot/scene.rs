//! Writes a Godot 4 scene in its text format, `.tscn`. The scene places a region's meshes and
//! gives each level of detail the distances at which it is visible.

use super::assets::AssetPart;
use crate::export::engine::{AssetScatter, InteriorGroup, MeshFiles, MeshGroup};
use crate::export::gameplay::{self, GameNode};
use crate::export::interiors;
use crate::export::pose::Pose;
use crate::export::region::ExportRegion;
use crate::export::shared_meshes::AssetName;
use glam::{Mat4, Vec3Swizzles};
use serde_json::json;
use std::collections::BTreeMap;
use std::fmt::Write;
use worldloom_runtime::STAMP;

/// A MultiMesh is culled and switched as a whole, so copies are divided among square cells.
const MIN_CELL_M: f32 = 256.0;
const MAX_CELLS_PER_SIDE: f32 = 16.0;
/// Adjacent levels of detail overlap by this much. Godot measures each level's distance to a
/// slightly different centre, so exact ranges could leave a gap.
const LEVEL_OVERLAP_M: f32 = 3.0;
/// A MultiMesh's transform is the first three rows of a matrix.
const FLOATS_PER_TRANSFORM: usize = 12;
const NOT_IN_NODE_NAMES: [char; 6] = ['.', ':', '@', '/', '"', '%'];

/// The files that draw each instanced mesh.
pub type PartsByAsset = BTreeMap<AssetName, Vec<AssetPart>>;

/// Returns the text of the scene for a region.
pub fn to_text(region: &ExportRegion<'_>, meshes: &MeshFiles, parts: &PartsByAsset) -> String {
    let mut scene = SceneText::default();
    for (name, file) in &meshes.without_levels {
        scene.add_instanced_scene(name, ".", file);
    }
    for group in &meshes.groups {
        scene.add_group(group);
    }
    for group in &meshes.interiors {
        scene.add_interiors(group);
    }

    let [min, max] = region.bounds_m();
    let cell_m = ((max - min).max_element() / MAX_CELLS_PER_SIDE).max(MIN_CELL_M);
    scene.add_empty_node("scatter");
    for scatter in &meshes.scatters {
        scene.add_scatter(scatter, parts, cell_m);
    }
    scene.add_gameplay(&gameplay::nodes(region));
    scene.finish()
}

/// The four sections of a scene file, which are built up together and joined by `finish`.
#[derive(Default)]
struct SceneText {
    external_resources: Vec<String>,
    multimeshes: Vec<String>,
    nodes: String,
    /// Lists the instanced scenes whose children this scene changes.
    editable_paths: String,
}

impl SceneText {
    /// Declares a file, and returns the expression that refers to it.
    fn add_external_resource(&mut self, kind: &str, file: &str) -> String {
        let id = self.external_resources.len() + 1;
        self.external_resources.push(format!(
            "[ext_resource type=\"{kind}\" path=\"{file}\" id=\"{id}\"]\n"
        ));
        format!("ExtResource(\"{id}\")")
    }

    /// Declares copies of `mesh`, and returns the number in their resource's id.
    fn add_multimesh(&mut self, mesh: &str, poses: &[Pose]) -> usize {
        let index = self.multimeshes.len();
        let count = poses.len();
        let buffer = transform_buffer(poses);
        self.multimeshes.push(format!(
            "[sub_resource type=\"MultiMesh\" id=\"m{index}\"]\n\
             transform_format = 1\n\
             instance_count = {count}\n\
             mesh = {mesh}\n\
             buffer = PackedFloat32Array({buffer})\n\n"
        ));
        index
    }

    fn add_empty_node(&mut self, name: &str) {
        _ = writeln!(
            self.nodes,
            "[node name=\"{name}\" type=\"Node3D\" parent=\".\"]\n"
        );
    }

    fn add_instanced_scene(&mut self, name: &str, parent: &str, file: &str) {
        let resource = self.add_external_resource("PackedScene", file);
        _ = writeln!(
            self.nodes,
            "[node name=\"{name}\" parent=\"{parent}\" instance={resource}]\n"
        );
    }

    /// Adds a town or the countryside: a node for each level, with a range for each of its cells.
    fn add_group(&mut self, group: &MeshGroup) {
        self.add_empty_node(&group.id);
        for (level, meshes) in group.levels.iter().enumerate() {
            self.add_instanced_scene(&format!("LOD{level}"), &group.id, &meshes.file);

            let path = format!("{}/LOD{level}", group.id);
            let range = visibility_range(&group.switches_m, level, 0.0);
            _ = writeln!(self.editable_paths, "[editable path=\"{path}\"]");
            for cell in &meshes.cell_nodes {
                _ = writeln!(
                    self.nodes,
                    "[node name=\"{cell}\" parent=\"{path}\"]\n{range}"
                );
            }
        }
    }

    fn add_interiors(&mut self, group: &InteriorGroup) {
        self.add_instanced_scene(&group.id, ".", &group.file);
        _ = writeln!(self.editable_paths, "[editable path=\"{}\"]", group.id);
        let range = visibility_range(&[interiors::VISIBLE_M], 0, 0.0);
        for building in &group.buildings {
            _ = writeln!(
                self.nodes,
                "[node name=\"{}\" parent=\"{}\"]\n{range}",
                building.node, group.id
            );
        }
    }

    /// Adds the copies of one instanced mesh: a MultiMesh for each level of detail in each cell.
    fn add_scatter(&mut self, scatter: &AssetScatter, parts: &PartsByAsset, cell_m: f32) {
        let mut cells = BTreeMap::<[i32; 2], Vec<Pose>>::new();
        for pose in &scatter.poses {
            let cell = (pose.translation.xz() / cell_m).as_ivec2();
            cells.entry(cell.into()).or_default().push(*pose);
        }

        for (level, asset) in scatter.assets.iter().enumerate() {
            for part in asset.iter().flat_map(|asset| &parts[asset]) {
                let mesh = self.add_external_resource("ArrayMesh", &part.mesh_file);
                let mut properties = visibility_range(&scatter.switches_m, level, cell_m / 2.0);
                if let Some(file) = &part.material_file {
                    let material = self.add_external_resource("Material", file);
                    _ = writeln!(properties, "material_override = {material}");
                }

                for poses in cells.values() {
                    let index = self.add_multimesh(&mesh, poses);
                    let name = format!("{}_LOD{level}_{index}", scatter.name);
                    _ = writeln!(
                        self.nodes,
                        "[node name=\"{name}\" type=\"MultiMeshInstance3D\" parent=\"scatter\"]\n\
                         {properties}multimesh = SubResource(\"m{index}\")\n"
                    );
                }
            }
        }
    }

    /// Adds the markers, the areas and the paths, each in a group for its type and for each tag.
    fn add_gameplay(&mut self, nodes: &[GameNode<'_>]) {
        if !nodes.is_empty() {
            self.add_empty_node("Gameplay");
        }
        for node in nodes {
            // Godot writes strings, lists and dictionaries as JSON does.
            let name = json!(node.name.replace(NOT_IN_NODE_NAMES, "_"));
            let words = [&node.data.kind].into_iter().chain(&node.data.tags);
            let groups = json!(Vec::from_iter(words.filter(|word| !word.is_empty())));
            let class = if node.facing.is_some() {
                "Marker3D"
            } else {
                "Node3D"
            };
            let [x, y, z] = node.position.to_array();
            // A node's forward is its -Z.
            let turn = node
                .facing
                .map_or(0.0, |facing| libm::atan2f(-facing.x, -facing.y));
            _ = writeln!(
                self.nodes,
                "[node name={name} type=\"{class}\" parent=\"Gameplay\" groups={groups}]\n\
                 position = Vector3({x}, {y}, {z})\n\
                 rotation = Vector3(0, {turn:.5}, 0)\n\
                 metadata/extras = {}\n",
                node.extras
            );
        }
    }

    fn finish(self) -> String {
        let load_steps = self.external_resources.len() + self.multimeshes.len() + 1;
        let mut text = format!("[gd_scene load_steps={load_steps} format=3]\n; {STAMP}\n\n");
        text.extend(self.external_resources);
        text += "\n";
        text.extend(self.multimeshes);
        text += "[node name=\"World\" type=\"Node3D\"]\n\n";
        text += &self.nodes;
        text += &self.editable_paths;
        text
    }
}

/// Returns the properties that make a node visible only in the distance range of `level`, moved
/// `offset_m` further away.
fn visibility_range(switches_m: &[f32], level: usize, offset_m: f32) -> String {
    let mut text = String::new();
    if level > 0 {
        let begin_m = switches_m[level - 1] + offset_m;
        _ = writeln!(text, "visibility_range_begin = {begin_m:.1}");
    }
    if let Some(switch_m) = switches_m.get(level) {
        let end_m = switch_m + offset_m + LEVEL_OVERLAP_M;
        _ = writeln!(text, "visibility_range_end = {end_m:.1}");
    }
    text
}

/// Formats the transforms as a MultiMesh's buffer, to three decimals.
fn transform_buffer(poses: &[Pose]) -> String {
    let mut numbers = Vec::new();
    for pose in poses {
        let matrix =
            Mat4::from_scale_rotation_translation(pose.scale, pose.rotation, pose.translation);
        for number in &matrix.transpose().to_cols_array()[..FLOATS_PER_TRANSFORM] {
            // Adding zero turns -0 into 0.
            let rounded = (number * 1e3).round() / 1e3 + 0.0;
            numbers.push(rounded.to_string());
        }
    }
    numbers.join(", ")
}
