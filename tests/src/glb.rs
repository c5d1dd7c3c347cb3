//! Reads exported meshes back with a library that shares no code with the exporter.

use glam::{Mat4, Vec3};

/// A node that has a mesh.
pub struct Drawn {
    /// Its name, after those of the nodes above it and a `/`.
    pub path: String,
    pub mesh: usize,
    /// In the file's space.
    pub triangles: Vec<[Vec3; 3]>,
}

pub fn read(path: &std::path::Path) -> Vec<Drawn> {
    let (file, mut drawn) = (gltf::Gltf::open(path).unwrap(), Vec::new());
    let roots = file.default_scene().unwrap().nodes();
    let mut ahead = Vec::from_iter(roots.map(|node| (node, String::new(), Mat4::IDENTITY)));
    while let Some((node, above, outer)) = ahead.pop() {
        let (path, place) = (
            above + node.name().unwrap(),
            outer * Mat4::from_cols_array_2d(&node.transform().matrix()),
        );
        ahead.extend(
            node.children()
                .map(|child| (child, format!("{path}/"), place)),
        );
        let triangles_of = |primitive: gltf::Primitive<'_>| {
            let reader = primitive.reader(|_| file.blob.as_deref());
            let positions = Vec::from_iter(
                reader
                    .read_positions()
                    .unwrap()
                    .map(|at| place.transform_point3(at.into())),
            );
            let corners = Vec::from_iter(
                reader
                    .read_indices()
                    .unwrap()
                    .into_u32()
                    .map(|index| positions[index as usize]),
            );
            corners.as_chunks().0.to_vec()
        };
        drawn.extend(node.mesh().map(|mesh| Drawn {
            path,
            mesh: mesh.index(),
            triangles: mesh.primitives().flat_map(triangles_of).collect(),
        }));
    }
    drawn
}

/// The triangles of the one node of a name.
pub fn named(drawn: &[Drawn], path: &str) -> Vec<[Vec3; 3]> {
    drawn
        .iter()
        .find(|node| node.path == path)
        .unwrap_or_else(|| panic!("no node {path}"))
        .triangles
        .clone()
}

/// Whether the corners of two sets of triangles, sorted along each axis, agree to a centimetre.
pub fn coincide(sets: [&[[Vec3; 3]]; 2]) -> bool {
    let agree = |axis: usize| {
        let [first, second] = sets.map(|set| {
            let mut along = Vec::from_iter(set.as_flattened().iter().map(|corner| corner[axis]));
            along.sort_unstable_by(f32::total_cmp);
            along
        });
        first.iter().zip(second).all(|(a, b)| (a - b).abs() < 0.01)
    };
    sets[0].len() == sets[1].len() && (0..3).all(agree)
}
