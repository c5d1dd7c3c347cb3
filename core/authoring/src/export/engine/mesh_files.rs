//! Lists the mesh files that a game-engine export wrote for one tile. The manifest and the Godot
//! scene are written from these lists.

use crate::export::pose::Pose;
use crate::export::shared_meshes::AssetName;
use std::collections::BTreeMap;
use worldloom_runtime::Interior;

/// All of a tile's mesh files.
#[derive(Default)]
pub struct MeshFiles {
    pub groups: Vec<MeshGroup>,
    pub interiors: Vec<InteriorGroup>,
    pub scatters: Vec<AssetScatter>,
    /// The files that have no levels of detail, keyed by `colliders`, `ground` or `water`.
    pub without_levels: BTreeMap<&'static str, String>,
}

/// The meshes of a town or of the countryside, merged into one mesh for each square cell.
pub struct MeshGroup {
    pub name: String,
    /// The prefix of the group's file and node names.
    pub id: String,
    /// The levels of detail, finest first.
    pub levels: Vec<GroupLevel>,
    /// The distances at which a cell switches to each coarser level.
    pub switches_m: Vec<f32>,
    /// The longest side of each cell's meshes, by the name of its nodes.
    pub cell_sizes_m: BTreeMap<String, f32>,
}

/// The interiors of a town or of the countryside, which share one file.
pub struct InteriorGroup {
    /// The name of the file's root.
    pub id: String,
    pub file: String,
    pub buildings: Vec<ExportedInterior>,
}

pub struct ExportedInterior {
    /// Its building's.
    pub id: String,
    /// The name of its node in the file.
    pub node: String,
    /// In world metres.
    pub interior: Interior,
}

/// A group at one level of detail.
pub struct GroupLevel {
    pub file: String,
    /// The names of the file's nodes, one for each cell.
    pub cell_nodes: Vec<String>,
}

/// The copies of one instanced mesh (an asset), such as a tree, a rock or an imported model.
pub struct AssetScatter {
    pub name: String,
    /// The asset's file for each level of detail, or `None` at a level that does not draw these
    /// copies.
    pub files: Vec<Option<String>>,
    /// The asset that each of those files holds.
    pub assets: Vec<Option<AssetName>>,
    /// The distances at which a copy switches to each coarser level.
    pub switches_m: Vec<f32>,
    /// The transform of each copy, in the world's axes.
    pub poses: Vec<Pose>,
}
