//! Lists the mesh files that a game-engine export wrote for one tile. The manifest and the Godot
//! scene are written from these lists.

use crate::export::pose::Pose;
use crate::export::shared_meshes::AssetName;
use glam::Vec3;
use std::collections::{BTreeMap, BTreeSet};
use worldloom_runtime::geometry::Bounds;
use worldloom_runtime::{Interior, Mesh};

/// All of a tile's mesh files.
#[derive(Default)]
pub struct MeshFiles {
    pub groups: Vec<MeshGroup>,
    pub interiors: Vec<InteriorGroup>,
    pub scatters: Vec<AssetScatter>,
    /// The files that have no levels of detail, keyed by `colliders`, `ground` or `water`.
    pub without_levels: BTreeMap<&'static str, String>,
    /// The nodes of the colliders and of the water, by the same keys.
    pub plain_nodes: BTreeMap<&'static str, Vec<MeshNode>>,
}

impl MeshFiles {
    pub fn add_plain_node(&mut self, key: &'static str, node: Option<MeshNode>) {
        self.plain_nodes.entry(key).or_default().extend(node);
    }
}

/// A node of a GLB that has a mesh.
pub struct MeshNode {
    pub name: String,
    /// In world metres.
    pub bounds: Bounds,
    /// The material of each of its primitives, in order.
    pub materials: Vec<u16>,
}

impl MeshNode {
    /// Returns `None` for an empty mesh, which gets no node.
    pub fn of(name: &str, mesh: &Mesh, origin: Vec3) -> Option<Self> {
        let materials = mesh.indices.iter().map(|&at| mesh.materials[at as usize]);
        Some(Self {
            name: name.into(),
            bounds: Bounds::around(mesh.triangles().flatten())?.moved(origin),
            materials: BTreeSet::from_iter(materials).into_iter().collect(),
        })
    }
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
    pub proxy: Option<Proxy>,
}

impl MeshGroup {
    /// Returns each cell's nodes by their name, from the finest that it has to the coarsest.
    pub fn cells(&self) -> BTreeMap<&str, Vec<&MeshNode>> {
        let mut cells = BTreeMap::<&str, Vec<_>>::new();
        for node in self.levels.iter().flat_map(|level| &level.nodes) {
            cells.entry(&node.name).or_default().push(node);
        }
        cells
    }
}

/// One mesh that stands for all of a distant town's cells.
///
/// An engine measures to each mesh by itself, so for a stretch both are drawn. They are then the
/// same triangles, since the proxy starts only where every cell is at its coarsest.
pub struct Proxy {
    pub file: String,
    pub node: MeshNode,
    /// It is drawn from this distance on.
    pub from_m: f32,
    /// A cell is not drawn beyond this distance.
    pub cells_until_m: f32,
}

impl Proxy {
    pub fn new(file: String, node: MeshNode, group: &MeshGroup) -> Self {
        let cells = group.levels.iter().flat_map(|level| &level.nodes);
        let offsets_m = cells.map(|cell| cell.bounds.centre().distance(node.bounds.centre()));
        let radius_m = offsets_m.fold(0.0, f32::max).ceil();
        let from_m = group.switches_m.last().copied().unwrap_or(0.0) + radius_m;
        Self {
            file,
            node,
            from_m,
            cells_until_m: from_m + radius_m.max(1.0),
        }
    }
}

/// The interiors of a town or of the countryside, which share one file.
pub struct InteriorGroup {
    /// The name of the file's root.
    pub id: String,
    /// The name of its [`MeshGroup`].
    pub town: String,
    pub file: String,
    pub buildings: Vec<ExportedInterior>,
}

pub struct ExportedInterior {
    /// Its building's.
    pub id: String,
    pub node: MeshNode,
    /// In world metres.
    pub interior: Interior,
}

/// A group at one level of detail.
pub struct GroupLevel {
    pub file: String,
    /// One for each cell that has a mesh at this level.
    pub nodes: Vec<MeshNode>,
}

/// The copies of one instanced mesh (an asset), such as a tree, a rock or an imported model.
pub struct AssetScatter {
    pub name: String,
    /// The asset's file for each level of detail, or `None` at a level that does not draw these
    /// copies.
    pub files: Vec<Option<String>>,
    /// The asset that each of those files holds.
    pub assets: Vec<Option<AssetName>>,
    pub is_plant: bool,
    /// The size of its finest mesh, times the mean scale of its copies.
    pub size_m: Vec3,
    /// That mean scale.
    pub mean_scale: f32,
    /// The distances at which a copy switches to each coarser level.
    pub switches_m: Vec<f32>,
    /// The transform of each copy, in the world's axes.
    pub poses: Vec<Pose>,
}
