//! Adds the copies of one instanced mesh to a scene: a MultiMesh for each level of detail, however
//! large the world. `scatter.gd` deals the copies among them, a cell at a time.

use super::assets::AssetPart;
use super::text::{GodotText, constructed};
use crate::export::engine::AssetScatter;
use crate::export::pose::Pose;
use crate::export::shared_meshes::AssetName;
use glam::{Mat4, Vec3, Vec3Swizzles};
use std::collections::BTreeMap;
use worldloom_engine_scripts::GODOT_SCATTER;

pub const PARENT: &str = "scatter";
const CELL_M: f32 = 96.0;
/// A MultiMesh's transform is the first three rows of a matrix.
const FLOATS_PER_TRANSFORM: usize = 12;
const TRANSFORM_3D: u8 = 1;

/// The files that draw each instanced mesh.
pub type PartsByAsset = BTreeMap<AssetName, Vec<AssetPart>>;

/// `name` is that of its node, and `origin` the point of the world at the scene's origin.
pub fn add(
    scene: &mut GodotText,
    name: &str,
    scatter: &AssetScatter,
    parts: &PartsByAsset,
    origin: Vec3,
) {
    let mut cells = BTreeMap::<[i32; 2], Vec<Pose>>::new();
    for &pose in &scatter.poses {
        let cell = (pose.translation.zx() / CELL_M).as_ivec2();
        let poses = cells.entry(cell.into()).or_default();
        poses.push(Pose::at(-origin).compose(pose));
    }
    let mut centres = Vec::new();
    let mut ends = Vec::new();
    let mut count = 0;
    for poses in cells.values() {
        let sum: Vec3 = poses.iter().map(|pose| pose.translation).sum();
        centres.extend((sum / poses.len() as f32).round().to_array());
        count += poses.len();
        ends.push(count as f32);
    }

    // Half a cell is added, so that a copy on its edge switches no sooner than the designer chose.
    let switches_m = scatter
        .switches_m
        .iter()
        .map(|switch_m| switch_m + CELL_M / 2.0);
    let script = scene.external("Script", GODOT_SCATTER.name);
    scene
        .node(name, "Node3D", PARENT)
        .set("script", script)
        .set("switches_m", constructed("PackedFloat32Array", switches_m))
        .set("cell_centres", constructed("PackedVector3Array", centres))
        .set("cell_ends", constructed("PackedInt32Array", ends));

    let coarsest = scatter.assets.iter().rposition(Option::is_some);
    for (level, asset) in scatter.assets.iter().enumerate() {
        for (number, part) in asset.iter().flat_map(|asset| &parts[asset]).enumerate() {
            let mesh = scene.external("ArrayMesh", &part.mesh_file);
            let material = scene.external("Material", &part.material_file);
            let multimesh = scene.internal("MultiMesh", |properties| {
                properties.set("transform_format", TRANSFORM_3D);
                properties.set("mesh", mesh);
                // The editor runs no script, and so shows them all at this level.
                if Some(level) == coarsest {
                    let floats = cells.values().flatten().flat_map(floats_of);
                    properties.set("instance_count", count);
                    properties.set("buffer", constructed("PackedFloat32Array", floats));
                }
            });
            let parent = format!("{PARENT}/{name}");
            scene
                .node(
                    &format!("LOD{level}_{number}"),
                    "MultiMeshInstance3D",
                    &parent,
                )
                .set("material_override", material)
                .set("multimesh", multimesh)
                .set("metadata/level", level);
        }
    }
}

fn floats_of(pose: &Pose) -> [f32; FLOATS_PER_TRANSFORM] {
    let matrix = Mat4::from_scale_rotation_translation(pose.scale, pose.rotation, pose.translation);
    let rows = matrix.transpose().to_cols_array();
    std::array::from_fn(|index| rows[index])
}
