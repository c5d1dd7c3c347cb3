//! Writes the JSON files of a game-engine export: the manifest, which lists the other files and how
//! to import them, and the transforms of the instanced meshes, such as trees.

use super::game_engine::GameEngine;
use super::mesh_files::{AssetScatter, MeshFiles, MeshGroup, MeshNode};
use super::switch_distances::{
    FIELD_OF_VIEW_RAD, LodGroup, cell_switch_distances_m, object_screen_heights,
    unreal_screen_sizes,
};
use crate::export::gameplay;
use crate::export::interiors;
use crate::export::job::Job;
use crate::export::merging::TOWN_CELL_M;
use crate::export::pose::Pose;
use crate::export::region::ExportRegion;
use crate::export::staging::Staging;
use glam::Vec3;
use serde_json::{Value, json};
use worldloom_runtime::STAMP;
use worldloom_runtime::error::Result;
use worldloom_runtime::world::layout::Layout;

const FORMAT_VERSION: u32 = 1;

/// Writes the manifest of a region (the whole export, or one tile), and the instance and scene
/// files that the manifest refers to.
pub fn write(
    job: &mut Job<'_>,
    engine: &dyn GameEngine,
    region: &ExportRegion<'_>,
    terrain: &Value,
    meshes: &MeshFiles,
) -> Result<()> {
    let instances_file = format!("instances{}.json", engine.file_suffix(region));
    job.staging.add(
        &instances_file,
        instances_json(engine, region, &meshes.scatters).as_bytes(),
    )?;

    let to_engine = |point| engine.to_engine_point(point, region);
    let groups = meshes
        .groups
        .iter()
        .map(|group| group_json(group, to_engine));
    let mut other_nodes = json!({});
    for (key, nodes) in &meshes.plain_nodes {
        other_nodes[key] = nodes
            .iter()
            .map(|node| node_json(node, to_engine))
            .collect();
    }
    let town_cell = LodGroup::switching_at(
        &cell_switch_distances_m(region.world, TOWN_CELL_M),
        TOWN_CELL_M,
    );
    let mut manifest = json!({
        "engine": engine.name(),
        "steps": engine.import_steps(),
        "terrain": terrain,
        "meshes": Value::from_iter(groups),
        "name": region.world.name(),
        "origin_m": gameplay::rounded(region.origin),
        "other_nodes": other_nodes,
        "other_meshes": meshes.without_levels,
        "instances": instances_file,
        "gameplay": gameplay::FILE,
        "switch_screen_heights": town_cell.screen_heights,
        "instance_screen_heights": object_screen_heights(region.world),
        "field_of_view_deg": FIELD_OF_VIEW_RAD.to_degrees(),
    });
    if !meshes.interiors.is_empty() {
        manifest["interiors"] = write_interiors(&mut job.staging, engine, region, meshes)?.into();
    }
    if let Some(scene_file) = engine.write_scene(job, region, meshes)? {
        manifest["scene"] = scene_file.into();
    }
    add_stamped(&mut job.staging, &manifest_file(engine, region), manifest)
}

/// Writes a `manifest.json` that lists the manifest of every tile. `region` may be any of the
/// tiles.
pub fn write_tile_index(
    staging: &mut Staging,
    engine: &dyn GameEngine,
    region: &ExportRegion<'_>,
) -> Result<()> {
    let tiles: Vec<String> = region
        .every_tile()
        .map(|tile| manifest_file(engine, &tile))
        .collect();
    let index = json!({"engine": engine.name(), "steps": engine.import_steps(), "tiles": tiles});
    add_stamped(staging, "manifest.json", index)
}

/// Writes the markers, the areas, the paths and the game data, in the engine's axes.
pub fn write_gameplay(
    staging: &mut Staging,
    engine: &dyn GameEngine,
    region: &ExportRegion<'_>,
    layout: &Layout,
) -> Result<()> {
    let to_engine = |point| engine.to_engine_point(point, region);
    let lists = gameplay::in_engine_axes(layout, to_engine);
    // The lists go under one key that sorts after `comment`, which must stay near the start.
    add_stamped(
        staging,
        gameplay::FILE,
        json!({"engine": engine.name(), "gameplay": lists}),
    )
}

/// Writes the rooms of every interior in the engine's axes, and returns the file's name.
fn write_interiors(
    staging: &mut Staging,
    engine: &dyn GameEngine,
    region: &ExportRegion<'_>,
    meshes: &MeshFiles,
) -> Result<String> {
    let to_engine = |point| engine.to_engine_point(point, region);
    let mut entries = Vec::new();
    for group in &meshes.interiors {
        for building in &group.buildings {
            let mut entry = interiors::description(&building.interior, to_engine);
            entry["id"] = building.id.as_str().into();
            entry["file"] = group.file.as_str().into();
            entry["node"] = building.node.name.as_str().into();
            entry["centre"] = gameplay::rounded(to_engine(building.node.bounds.centre()));
            entry["town"] = group.town.as_str().into();
            let lod_group = lod_group(&[interiors::VISIBLE_M], building.node.bounds.size());
            entry["size_m"] = lod_group.size_m.into();
            entry["cull_screen_height"] = lod_group.screen_heights[0].into();
            entries.push(format!("\n{entry}"));
        }
    }

    // Each building is one line, since indenting would double a large file.
    let file = format!("interiors{}.json", engine.file_suffix(region));
    let (visible_m, entries) = (interiors::VISIBLE_M, entries.join(","));
    let text = format!(
        "{{\"comment\":\"{STAMP}\",\"version\":{FORMAT_VERSION},\"visible_m\":{visible_m},\
         \"interiors\":[{entries}]}}\n"
    );
    staging.add(&file, text.as_bytes())?;
    Ok(file)
}

fn manifest_file(engine: &dyn GameEngine, region: &ExportRegion<'_>) -> String {
    format!("manifest{}.json", engine.file_suffix(region))
}

fn add_stamped(staging: &mut Staging, file: &str, mut manifest: Value) -> Result<()> {
    // The stamp marks the file as Worldloom's. Keys are sorted, so `comment` puts it at the start.
    manifest["comment"] = STAMP.into();
    manifest["version"] = FORMAT_VERSION.into();
    staging.add(file, format!("{manifest:#}\n").as_bytes())
}

fn lod_group(switches_m: &[f32], size_m: Vec3) -> LodGroup {
    LodGroup::switching_at(switches_m, size_m.max_element())
}

/// Gives a node's name, and the centre of its box in the engine.
fn node_json(node: &MeshNode, to_engine: impl Fn(Vec3) -> Vec3) -> Value {
    json!({"node": node.name, "centre": gameplay::rounded(to_engine(node.bounds.centre()))})
}

fn group_json(group: &MeshGroup, to_engine: impl Fn(Vec3) -> Vec3 + Copy) -> Value {
    let files: Vec<&String> = group.levels.iter().map(|level| &level.file).collect();
    let mut cells = Vec::new();
    for nodes in group.cells().into_values() {
        let sizes_m = nodes.iter().map(|node| node.bounds.size());
        let lod_group = lod_group(&group.switches_m, sizes_m.fold(Vec3::ZERO, Vec3::max));
        let diameter_m = nodes[0].bounds.size().length();

        let mut cell = node_json(nodes[0], to_engine);
        cell["size_m"] = lod_group.size_m.into();
        cell["switch_screen_heights"] = json!(lod_group.screen_heights);
        cell["screen_sizes"] = json!(unreal_screen_sizes(&group.switches_m, diameter_m));
        if let Some(proxy) = &group.proxy {
            cell["cull_screen_height"] = lod_group.screen_height_at(proxy.cells_until_m).into();
        }
        cells.push(cell);
    }

    let mut entry =
        json!({"name": group.name, "levels": files, "switch_m": group.switches_m, "cells": cells});
    if let Some(proxy) = &group.proxy {
        let lod_group = lod_group(&[proxy.from_m], proxy.node.bounds.size());
        entry["proxy"] = node_json(&proxy.node, to_engine);
        entry["proxy"]["file"] = proxy.file.as_str().into();
        entry["proxy"]["from_m"] = proxy.from_m.into();
        entry["proxy"]["cells_until_m"] = proxy.cells_until_m.into();
        entry["proxy"]["size_m"] = lod_group.size_m.into();
        entry["proxy"]["screen_height"] = lod_group.screen_heights[0].into();
    }
    entry
}

/// Formats the instance lists as JSON. This is done by hand, to put each transform on one short
/// line.
fn instances_json(
    engine: &dyn GameEngine,
    region: &ExportRegion<'_>,
    scatters: &[AssetScatter],
) -> String {
    let mut lists = Vec::new();
    for scatter in scatters {
        let AssetScatter {
            name,
            switches_m,
            is_plant,
            ..
        } = scatter;
        let poses = scatter.poses.iter();
        let transforms = poses.map(|&pose| transform_json(engine.to_engine_axes(pose, region)));
        let transforms = Vec::from_iter(transforms).join(",");
        let files = json!(scatter.files);
        // Unity scales a LOD Group's size with its copy.
        let lod_group = lod_group(switches_m, scatter.size_m);
        let size_m = json!(lod_group.size_m / scatter.mean_scale);
        let screen_heights = json!(lod_group.screen_heights);
        let screen_sizes = json!(unreal_screen_sizes(switches_m, scatter.size_m.length()));
        lists.push(format!(
            "\n{{\"asset\":\"{name}\",\"plant\":{is_plant},\"levels\":{files},\
             \"switch_m\":{switches_m:?},\"size_m\":{size_m},\
             \"switch_screen_heights\":{screen_heights},\"screen_sizes\":{screen_sizes},\
             \"transforms\":[{transforms}]}}"
        ));
    }

    let lists = lists.join(",");
    format!("{{\"comment\":\"{STAMP}\",\"version\":{FORMAT_VERSION},\"lists\":[{lists}]}}\n")
}

fn transform_json(pose: Pose) -> String {
    let [x, y, z] = pose.translation.to_array();
    let [qx, qy, qz, qw] = pose.rotation.to_array();
    let [sx, sy, sz] = pose.scale.to_array();
    format!("\n[{x:.3},{y:.3},{z:.3},{qx:.5},{qy:.5},{qz:.5},{qw:.5},{sx:.4},{sy:.4},{sz:.4}]")
}
