//! Writes the scene that places a region's meshes. It gives each its shared materials, and the
//! distances at which it fades in and out.

use super::materials::{self, MeshFormat};
use super::scatter::{self, PartsByAsset};
use super::text::{GodotText, vector};
use super::{assets, ground};
use crate::export::engine::{InteriorGroup, MeshFiles, MeshGroup, MeshNode};
use crate::export::gameplay::{self, GameNode};
use crate::export::interiors;
use crate::export::job::Job;
use crate::export::names::ground_node_name;
use crate::export::region::ExportRegion;
use crate::export::staging::Staging;
use glam::Vec3;
use serde_json::json;
use worldloom_runtime::Material;
use worldloom_runtime::error::Result;

/// A fade runs from this far before its distance to as far after it.
const FADE_MARGIN_M: f32 = 6.0;
const VISIBILITY_RANGE_FADE_SELF: u8 = 1;

pub fn file_name(region: &ExportRegion<'_>) -> String {
    format!("world{}.tscn", region.file_suffix())
}

pub fn write(job: &mut Job<'_>, region: &ExportRegion<'_>, meshes: &MeshFiles) -> Result<()> {
    let atlas = job.atlas();
    let mut parts = PartsByAsset::new();
    for asset in meshes
        .scatters
        .iter()
        .flat_map(|scatter| scatter.assets.iter().flatten())
    {
        let mesh = atlas.merge(job.shared.asset(asset)).mesh;
        let written = assets::write_parts(&mut job.staging, asset, &mesh, atlas.materials())?;
        parts.insert(asset.clone(), written);
    }

    let mut writer = SceneWriter {
        scene: GodotText::default(),
        staging: &mut job.staging,
        materials: atlas.materials(),
    };
    writer.scene.root("World", "Node3D");
    for (&name, file) in &meshes.without_levels {
        if name == "ground" {
            writer.add_ground(file, region)?;
        } else {
            writer.scene.instance(name, ".", file);
        }
    }
    for group in &meshes.groups {
        writer.add_group(group)?;
    }
    for group in &meshes.interiors {
        writer.add_interiors(group)?;
    }

    let mut scene = writer.scene;
    scene.node(scatter::PARENT, "Node3D", ".");
    for (index, copies) in meshes.scatters.iter().enumerate() {
        // An asset has two lists if its copies differ between levels.
        let name = format!("{}_{index}", copies.name);
        scatter::add(&mut scene, &name, copies, &parts, region.origin);
    }
    add_gameplay(&mut scene, &gameplay::nodes(region), region.origin);
    job.staging
        .add(&file_name(region), scene.into_scene().as_bytes())
}

/// The distances between which a mesh is fully shown.
#[derive(Clone, Copy)]
struct Shown {
    from_m: Option<f32>,
    until_m: Option<f32>,
}

struct SceneWriter<'a> {
    scene: GodotText,
    staging: &'a mut Staging,
    materials: &'a [Material],
}

impl SceneWriter<'_> {
    fn add_ground(&mut self, file: &str, region: &ExportRegion<'_>) -> Result<()> {
        let material = self
            .scene
            .external("Material", &ground::write(self.staging, region)?);
        let path = self.scene.editable_instance("ground", ".", file);
        // The importer takes the collider's suffix off the name.
        let mut node = self.scene.child(ground_node_name(false), &path);
        node.set("material_override", material);
        Ok(())
    }

    /// Adds a town or the countryside: a node for each level, with a range for each of its cells.
    fn add_group(&mut self, group: &MeshGroup) -> Result<()> {
        // It is named by its id, so that a game's paths outlast a new name.
        let mut node = self.scene.node(&group.id, "Node3D", ".");
        node.set("editor_description", json!(group.name));

        let last_m = group.proxy.as_ref().map(|proxy| proxy.cells_until_m);
        for (level, meshes) in group.levels.iter().enumerate() {
            let path =
                self.scene
                    .editable_instance(&format!("LOD{level}"), &group.id, &meshes.file);
            let shown = Shown {
                from_m: level.checked_sub(1).map(|finer| group.switches_m[finer]),
                until_m: group.switches_m.get(level).copied().or(last_m),
            };
            for node in &meshes.nodes {
                self.change_mesh(node, &path, shown)?;
            }
        }
        if let Some(proxy) = &group.proxy {
            let path = self
                .scene
                .editable_instance("proxy", &group.id, &proxy.file);
            let shown = Shown {
                from_m: Some(proxy.from_m),
                until_m: None,
            };
            self.change_mesh(&proxy.node, &path, shown)?;
        }
        Ok(())
    }

    fn add_interiors(&mut self, group: &InteriorGroup) -> Result<()> {
        let path = self.scene.editable_instance(&group.id, ".", &group.file);
        let shown = Shown {
            from_m: None,
            until_m: Some(interiors::VISIBLE_M),
        };
        for building in &group.buildings {
            self.change_mesh(&building.node, &path, shown)?;
        }
        Ok(())
    }

    /// Each level is whole before the last starts to fade, so that nothing shows through both.
    fn change_mesh(&mut self, node: &MeshNode, instance_path: &str, shown: Shown) -> Result<()> {
        let mut materials = Vec::new();
        for &index in &node.materials {
            let material = &self.materials[usize::from(index)];
            let file = materials::write(self.staging, material, MeshFormat::Glb)?;
            materials.push(self.scene.external("Material", &file));
        }

        let mut properties = self.scene.child(&node.name, instance_path);
        if let Some(from_m) = shown.from_m {
            let begin_m = (from_m - FADE_MARGIN_M).max(0.0);
            properties
                .set("visibility_range_begin", format_args!("{begin_m:.1}"))
                .set(
                    "visibility_range_begin_margin",
                    format_args!("{FADE_MARGIN_M:.1}"),
                );
        }
        if let Some(until_m) = shown.until_m {
            properties
                .set(
                    "visibility_range_end",
                    format_args!("{:.1}", until_m + FADE_MARGIN_M),
                )
                .set(
                    "visibility_range_end_margin",
                    format_args!("{FADE_MARGIN_M:.1}"),
                );
        }
        properties.set("visibility_range_fade_mode", VISIBILITY_RANGE_FADE_SELF);
        for (surface, material) in materials.into_iter().enumerate() {
            properties.set(&format!("surface_material_override/{surface}"), material);
        }
        Ok(())
    }
}

/// Adds the markers, the areas and the paths, each in a group for its type and for each tag.
fn add_gameplay(scene: &mut GodotText, nodes: &[GameNode<'_>], origin: Vec3) {
    if !nodes.is_empty() {
        scene.node("Gameplay", "Node3D", ".");
    }
    for node in nodes {
        let words = [&node.data.kind].into_iter().chain(&node.data.tags);
        let groups = Vec::from_iter(words.filter(|word| !word.is_empty()));
        let class = if node.facing.is_some() {
            "Marker3D"
        } else {
            "Node3D"
        };
        // A node's forward is its -Z.
        let turn = node
            .facing
            .map_or(0.0, |facing| libm::atan2f(-facing.x, -facing.y));
        scene
            .node_in_groups(&node.name, class, "Gameplay", &groups)
            .set("position", vector(node.position - origin))
            .set("rotation", format_args!("Vector3(0, {turn:.5}, 0)"))
            // Godot writes a dictionary as JSON does.
            .set("metadata/extras", &node.extras);
    }
}
