//! Writes the instanced meshes (assets) of a game-engine export, such as trees and rocks, and lists
//! the poses of each asset's copies.

use super::game_engine::GameEngine;
use super::mesh_files::AssetScatter;
use super::switch_distances::switch_distances_m;
use crate::export::job::Job;
use crate::export::pose::Pose;
use crate::export::shared_meshes::AssetName;
use glam::Vec3;
use std::collections::BTreeMap;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::{Bounds, Key};
use worldloom_runtime::world::World;

/// An asset that is less tall than this switches level of detail as if it had this height.
const MIN_SWITCH_HEIGHT_M: f32 = 3.0;

/// The poses in the world of each asset's copies, at one level of detail.
pub type CopiesByAsset = BTreeMap<AssetName, Vec<Pose>>;

/// Identifies a list of poses. An asset's levels share a list if their copies have the same
/// positions.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ScatterKey {
    name: String,
    positions_hash: u64,
}

/// Writes each asset's mesh at each level of detail, and returns the lists of its copies.
pub fn write(
    job: &mut Job<'_>,
    engine: &dyn GameEngine,
    world: &World,
    copies_by_level: Vec<CopiesByAsset>,
) -> Result<Vec<AssetScatter>> {
    let level_count = copies_by_level.len();
    let mut scatters = BTreeMap::new();

    for (level, copies) in copies_by_level.into_iter().enumerate() {
        for (asset, poses) in copies {
            let mesh = job.atlas().merge(job.shared.asset(&asset)).mesh;
            if level == 0 {
                job.recount_copies(&asset, &mesh, poses.len());
            }
            let file = engine.write_asset(job, &asset, &mesh)?;
            let mean_scale =
                poses.iter().map(|pose| pose.scale.y).sum::<f32>() / poses.len() as f32;
            let size_m = mesh.bounds().map_or(Vec3::ZERO, Bounds::size) * mean_scale;

            let name = without_level(&asset);
            let key = ScatterKey {
                name: name.into(),
                positions_hash: hash_positions(&poses),
            };
            let scatter = scatters.entry(key).or_insert_with(|| AssetScatter {
                name: name.into(),
                files: vec![None; level_count],
                assets: vec![None; level_count],
                is_plant: job.shared.is_plant(&asset),
                size_m,
                mean_scale,
                switches_m: switch_distances_m(world, size_m.y.max(MIN_SWITCH_HEIGHT_M)),
                poses,
            });
            scatter.files[level] = Some(file);
            scatter.assets[level] = Some(asset);
        }
    }
    Ok(scatters.into_values().collect())
}

/// Strips the level from an asset's name: `Conifer_3_LOD1` becomes `Conifer_3`.
fn without_level(asset: &str) -> &str {
    asset.rsplit_once("_LOD").map_or(asset, |(name, _)| name)
}

fn hash_positions(poses: &[Pose]) -> u64 {
    let coordinates = poses.iter().flat_map(|pose| pose.translation.to_array());
    coordinates
        .map(|coordinate| coordinate.to_bits().into())
        .fold(Key::default(), Key::with)
        .0
}
