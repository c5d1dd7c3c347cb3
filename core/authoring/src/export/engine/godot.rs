//! A scene for Godot 4, in its text format.

use super::meshes::Placed;
use crate::export::{Plot, Pose};
use glam::{Mat4, Vec3Swizzles};
use std::collections::BTreeMap;
use std::fmt::Write;

/// A multimesh is culled and switched as a whole, so there is one for each cell.
const LEAST_CELL_M: f32 = 256.0;
const MOST_CELLS: f32 = 16.0;
/// Two levels are measured to slightly different middles, and had better overlap than leave a gap.
const OVERLAP_M: f32 = 3.0;

fn range(switches_m: &[f32], level: usize, more_m: f32) -> String {
    let begin = level.checked_sub(1).map(|finer| {
        format!(
            "visibility_range_begin = {:.1}\n",
            switches_m[finer] + more_m
        )
    });
    let end = switches_m
        .get(level)
        .map(|end_m| format!("visibility_range_end = {:.1}\n", end_m + more_m + OVERLAP_M));
    begin.into_iter().chain(end).collect()
}

/// Three rows of a basis, each with its part of the origin.
fn buffer(poses: &[Pose]) -> String {
    let rows = |pose: &Pose| {
        Mat4::from_scale_rotation_translation(pose.scale, pose.rotation, pose.translation)
            .transpose()
            .to_cols_array()
    };
    let numbers = poses
        .iter()
        .flat_map(|pose| rows(pose).into_iter().take(12));
    Vec::from_iter(numbers.map(|number| ((number * 1e3).round() / 1e3 + 0.0).to_string()))
        .join(", ")
}

pub(super) fn scene(plot: &Plot<'_>, placed: &Placed) -> String {
    let (mut files, mut multimeshes, mut nodes, mut editable) =
        (Vec::new(), Vec::new(), String::new(), String::new());
    let mut file = |kind: &str, path: &str| {
        files.push(format!(
            "[ext_resource type=\"{kind}\" path=\"{path}\" id=\"{}\"]\n",
            files.len() + 1
        ));
        format!("ExtResource(\"{}\")", files.len())
    };
    for (kind, path) in &placed.others {
        _ = writeln!(
            nodes,
            "[node name=\"{kind}\" parent=\".\" instance={}]\n",
            file("PackedScene", path)
        );
    }
    for group in &placed.groups {
        _ = writeln!(
            nodes,
            "[node name=\"{}\" type=\"Node3D\" parent=\".\"]\n",
            group.id
        );
        for (level, (path, cells)) in group.files.iter().zip(&group.cells).enumerate() {
            _ = writeln!(
                nodes,
                "[node name=\"LOD{level}\" parent=\"{}\" instance={}]\n",
                group.id,
                file("PackedScene", path)
            );
            _ = writeln!(editable, "[editable path=\"{}/LOD{level}\"]", group.id);
            for cell in cells {
                _ = writeln!(
                    nodes,
                    "[node name=\"{cell}\" parent=\"{}/LOD{level}\"]\n{}",
                    group.id,
                    range(&group.switches_m, level, 0.0)
                );
            }
        }
    }
    nodes += "[node name=\"scatter\" type=\"Node3D\" parent=\".\"]\n\n";
    let [min, max] = plot.corners();
    let cell_m = ((max - min).max_element() / MOST_CELLS).max(LEAST_CELL_M);
    for scatter in &placed.scatters {
        let mut cells = BTreeMap::<[i32; 2], Vec<Pose>>::new();
        scatter.poses.iter().for_each(|pose| {
            cells
                .entry((pose.translation.xz() / cell_m).as_ivec2().into())
                .or_default()
                .push(*pose)
        });
        for (level, path) in scatter
            .files
            .iter()
            .enumerate()
            .filter_map(|(level, path)| Some((level, path.as_ref()?)))
        {
            let (mesh, range) = (
                file("ArrayMesh", path),
                range(&scatter.switches_m, level, cell_m / 2.0),
            );
            for poses in cells.values() {
                let (number, count, buffer) = (multimeshes.len(), poses.len(), buffer(poses));
                multimeshes.push(format!(
                    "[sub_resource type=\"MultiMesh\" id=\"m{number}\"]\ntransform_format = 1\ninstance_count = {count}\nmesh = {mesh}\nbuffer = PackedFloat32Array({buffer})\n\n"
                ));
                _ = writeln!(
                    nodes,
                    "[node name=\"{}_LOD{level}_{number}\" type=\"MultiMeshInstance3D\" parent=\"scatter\"]",
                    scatter.name
                );
                _ = writeln!(nodes, "{range}multimesh = SubResource(\"m{number}\")\n");
            }
        }
    }
    let (steps, stamp) = (
        files.len() + multimeshes.len() + 1,
        worldloom_runtime::STAMP,
    );
    let resources = files.concat() + "\n" + &multimeshes.concat();
    format!(
        "[gd_scene load_steps={steps} format=3]\n; {stamp}\n\n{resources}[node name=\"World\" type=\"Node3D\"]\n\n{nodes}{editable}"
    )
}
