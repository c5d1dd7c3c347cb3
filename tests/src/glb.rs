//! Reads exported meshes back with a library that shares no code with the exporter.

use glam::Vec3;
use std::collections::BTreeMap;
use worldloom_core::Mesh;

/// A triangle's corners, bit for bit.
pub type Corners = [[u32; 3]; 3];

pub fn sorted(triangles: impl Iterator<Item = [Vec3; 3]>) -> Vec<Corners> {
    let mut all: Vec<Corners> =
        triangles.map(|corners| corners.map(|corner| corner.to_array().map(f32::to_bits))).collect();
    all.sort_unstable();
    all
}

pub fn corners_of(mesh: &Mesh) -> Vec<Corners> {
    sorted(mesh.triangles())
}

/// For each node that has a mesh, by name: where it stands, and its triangles.
pub fn read(path: &std::path::Path) -> BTreeMap<String, (Vec3, Vec<Corners>)> {
    let file = gltf::Gltf::open(path).unwrap();
    let triangles_of = |primitive: gltf::Primitive<'_>| {
        let reader = primitive.reader(|_| file.blob.as_deref());
        let positions: Vec<Vec3> = reader.read_positions().unwrap().map(Vec3::from).collect();
        let corners: Vec<Vec3> =
            reader.read_indices().unwrap().into_u32().map(|index| positions[index as usize]).collect();
        corners.chunks(3).map(|corners| [corners[0], corners[1], corners[2]]).collect::<Vec<_>>()
    };
    let read_node = |node: gltf::Node<'_>| {
        let triangles = sorted(node.mesh()?.primitives().flat_map(triangles_of));
        Some((node.name()?.to_owned(), (node.transform().decomposed().0.into(), triangles)))
    };
    file.nodes().filter_map(read_node).collect()
}
