//! Writes the JSON files of a game-engine export: the manifest, which lists the other files and how
//! to import them, and the transforms of the instanced meshes, such as trees.

use super::game_engine::GameEngine;
use super::mesh_files::{AssetScatter, MeshFiles, MeshGroup};
use super::meshes::TOWN_CELL_M;
use super::switch_distances::{
    FIELD_OF_VIEW_RAD, LodGroup, cell_switch_distances_m, object_screen_heights,
};
use crate::export::gameplay;
use crate::export::interiors;
use crate::export::job::Job;
use crate::export::pose::Pose;
use crate::export::region::ExportRegion;
use crate::export::staging::Staging;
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

    let groups: Vec<Value> = meshes.groups.iter().map(group_json).collect();
    let town_cell = LodGroup::switching_at(
        &cell_switch_distances_m(region.world, TOWN_CELL_M),
        TOWN_CELL_M,
    );
    let mut manifest = json!({
        "engine": engine.name(),
        "steps": engine.import_steps(),
        "terrain": terrain,
        "meshes": groups,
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
    layout: &Layout,
) -> Result<()> {
    let [_, world_depth_m] = layout.size_m;
    let to_engine = |point| {
        engine
            .to_engine_axes(Pose::at(point), world_depth_m)
            .translation
    };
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
    let world_depth_m = region.world.config.size_m.y;
    let to_engine = |point| {
        engine
            .to_engine_axes(Pose::at(point), world_depth_m)
            .translation
    };
    let mut entries = Vec::new();
    for group in &meshes.interiors {
        for building in &group.buildings {
            let mut entry = interiors::description(&building.interior, to_engine);
            entry["id"] = building.id.as_str().into();
            entry["file"] = group.file.as_str().into();
            entry["node"] = building.node.as_str().into();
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

fn group_json(group: &MeshGroup) -> Value {
    let files: Vec<&String> = group.levels.iter().map(|level| &level.file).collect();
    let mut cells = Vec::new();
    for (node, &longest_side_m) in &group.cell_sizes_m {
        let LodGroup {
            size_m,
            screen_heights,
        } = LodGroup::switching_at(&group.switches_m, longest_side_m);
        cells
            .push(json!({"node": node, "size_m": size_m, "switch_screen_heights": screen_heights}));
    }
    json!({"name": group.name, "levels": files, "switch_m": group.switches_m, "cells": cells})
}

/// Formats the instance lists as JSON. This is done by hand, to put each transform on one short
/// line.
fn instances_json(
    engine: &dyn GameEngine,
    region: &ExportRegion<'_>,
    scatters: &[AssetScatter],
) -> String {
    let world_depth_m = region.world.config.size_m.y;

    let mut lists = Vec::new();
    for AssetScatter {
        name,
        files,
        switches_m,
        poses,
        ..
    } in scatters
    {
        let transforms: Vec<String> = poses
            .iter()
            .map(|&pose| transform_json(engine.to_engine_axes(pose, world_depth_m)))
            .collect();
        let transforms = transforms.join(",");
        let files = json!(files);
        lists.push(format!(
            "\n{{\"asset\":\"{name}\",\"levels\":{files},\"switch_m\":{switches_m:?},\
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
