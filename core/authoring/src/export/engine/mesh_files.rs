//! A record of the mesh files that were written for a region, for its manifest and its scene.

use crate::export::pose::Pose;
use std::collections::BTreeMap;

/// All of a region's mesh files.
#[derive(Default)]
pub struct MeshFiles {
    pub groups: Vec<MeshGroup>,
    pub scatters: Vec<AssetScatter>,
    /// The files of the `colliders`, `ground` and `water`, for those that there are.
    pub without_levels: BTreeMap<&'static str, String>,
}

/// The merged meshes of a town, or of the countryside.
pub struct MeshGroup {
    pub name: String,
    /// What the names of its files and nodes start with.
    pub id: String,
    /// The finest first.
    pub levels: Vec<GroupLevel>,
    /// The distance at which a cell takes each coarser level.
    pub switches_m: Vec<f32>,
}

/// A group at one level of detail.
pub struct GroupLevel {
    pub file: String,
    /// The names of the file's nodes, one for each cell.
    pub cell_nodes: Vec<String>,
}

/// The copies of one tree, rock or kit piece.
pub struct AssetScatter {
    pub name: String,
    /// The asset's file for each level, or `None` where these copies are not drawn from one.
    pub files: Vec<Option<String>>,
    /// The distance at which a copy takes each coarser level.
    pub switches_m: Vec<f32>,
    /// In the world's axes.
    pub poses: Vec<Pose>,
}
