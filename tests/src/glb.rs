//! Reads exported GLB files for tests, with a library that shares no code with the exporter.

use glam::{Mat4, Vec3};
use gltf::{Gltf, Node, Primitive};
use std::path::Path;

const TOLERANCE_M: f32 = 0.01;
const TRIANGLES_PER_SLIVER: usize = 20_000;

/// A node that has a mesh.
pub struct MeshNode {
    /// The names of its ancestors and its own, joined by `/`.
    pub path: String,
    /// The index of its mesh, which other nodes may share.
    pub mesh: usize,
    /// Its triangles in world space.
    pub triangles: Vec<[Vec3; 3]>,
}

/// Reads every node that has a mesh from a file's default scene. The order is depth first, with
/// siblings reversed.
pub fn read(path: &Path) -> Vec<MeshNode> {
    let file = Gltf::open(path).unwrap();
    let mut nodes = Vec::new();
    let roots: Vec<_> = file.default_scene().unwrap().nodes().collect();
    for root in roots.iter().rev() {
        collect_nodes(&file, root, "", Mat4::IDENTITY, &mut nodes);
    }
    nodes
}

fn collect_nodes(
    file: &Gltf,
    node: &Node<'_>,
    prefix: &str,
    parent_transform: Mat4,
    nodes: &mut Vec<MeshNode>,
) {
    let path = format!("{prefix}{}", node.name().unwrap());
    let transform = parent_transform * Mat4::from_cols_array_2d(&node.transform().matrix());
    if let Some(mesh) = node.mesh() {
        let triangles = mesh
            .primitives()
            .flat_map(|primitive| triangles_of(file, &primitive, transform))
            .collect();
        nodes.push(MeshNode {
            path: path.clone(),
            mesh: mesh.index(),
            triangles,
        });
    }

    let children: Vec<_> = node.children().collect();
    for child in children.iter().rev() {
        collect_nodes(file, child, &format!("{path}/"), transform, nodes);
    }
}

fn triangles_of(file: &Gltf, primitive: &Primitive<'_>, transform: Mat4) -> Vec<[Vec3; 3]> {
    let reader = primitive.reader(|_| file.blob.as_deref());
    let local = reader.read_positions().unwrap();
    let positions: Vec<Vec3> = local
        .map(|position| transform.transform_point3(position.into()))
        .collect();

    let indices = reader.read_indices().unwrap().into_u32();
    let corners: Vec<Vec3> = indices.map(|index| positions[index as usize]).collect();
    corners.as_chunks().0.to_vec()
}

/// Returns the triangles of the node at `path`. Panics if there is no such node.
pub fn named(nodes: &[MeshNode], path: &str) -> Vec<[Vec3; 3]> {
    let Some(node) = nodes.iter().find(|node| node.path == path) else {
        panic!("no node {path}");
    };
    node.triangles.clone()
}

/// Returns whether two triangle lists have the same vertices in any order: their coordinates,
/// sorted separately along each axis, must agree to a centimetre.
pub fn coincide([first, second]: [&[[Vec3; 3]]; 2]) -> bool {
    // Whether a sliver is drawn can depend on rounding, and so on the origin that it is measured
    // from.
    let slivers = first.len() / TRIANGLES_PER_SLIVER;
    // Each list may have that many that the other lacks, and each has three corners.
    let drift = 2 * 3 * slivers;
    let agree_along = |axis: usize| {
        let [ours, theirs] = [first, second].map(|triangles| sorted_coordinates(triangles, axis));
        ours.iter().enumerate().all(|(index, &coordinate)| {
            let [low, high] = [index.saturating_sub(drift), index + drift]
                .map(|index| theirs[index.min(theirs.len() - 1)]);
            low - TOLERANCE_M < coordinate && coordinate < high + TOLERANCE_M
        })
    };
    first.len().abs_diff(second.len()) <= slivers && (0..3).all(agree_along)
}

fn sorted_coordinates(triangles: &[[Vec3; 3]], axis: usize) -> Vec<f32> {
    let corners = triangles.as_flattened().iter();
    let mut coordinates: Vec<f32> = corners.map(|corner| corner[axis]).collect();
    coordinates.sort_unstable_by(f32::total_cmp);
    coordinates
}
