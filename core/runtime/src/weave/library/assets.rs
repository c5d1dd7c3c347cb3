//! The imported meshes and images that mesh generators and their materials may refer to.

use crate::geometry::{Grid, Key};
use glam::Vec3;
use std::collections::BTreeMap;
use std::sync::Arc;

/// RGBA pixels, from the top row down.
pub type SharedImage = Arc<Grid<[u8; 4]>>;

/// The part of an imported mesh that has one material, scaled so that the whole mesh fills a cube
/// of 1 m.
///
/// Its data is stored as lists of `Vec3`, the only kind of list that the interpreter can pass to a
/// primitive.
#[derive(Debug, Clone, PartialEq)]
pub struct Submesh {
    /// The name of its material.
    pub material: String,
    /// The original size of the whole mesh, before scaling.
    pub size_m: Vec3,
    /// Whether each vertex has a fourth entry: red, green and blue in sRGB, from 0 to 255.
    pub has_colours: bool,
    /// For each vertex its position, its normal, and its U, V and alpha. Alpha is from 0 to 255, and
    /// counts only with colours.
    pub vertices: Arc<[Vec3]>,
    /// The three vertex indices of each triangle, stored as floats in X, Y and Z.
    pub triangles: Arc<[Vec3]>,
}

impl Submesh {
    /// Returns the number of entries in [`Self::vertices`] for one vertex.
    pub fn entries_per_vertex(has_colours: bool) -> usize {
        if has_colours { 4 } else { 3 }
    }
}

/// Imported meshes and images, by the names under which generator files refer to them.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Assets {
    pub meshes: BTreeMap<String, Vec<Submesh>>,
    pub images: BTreeMap<String, SharedImage>,
}

impl Assets {
    /// Hashes the names, vertices, indices and pixels, so that a caller can detect a change.
    pub fn fingerprint(&self) -> Key {
        let mut key = Key::default();

        for (name, submeshes) in &self.meshes {
            key = key.label(name);
            for submesh in submeshes {
                key = key
                    .label(&submesh.material)
                    .with(submesh.has_colours.into());
                key = hash_points(key, &[submesh.size_m]);
                key = hash_points(key, &submesh.vertices);
                key = hash_points(key, &submesh.triangles);
            }
        }

        for (name, image) in &self.images {
            key = key.label(name).bytes(image.cells().as_flattened());
        }
        key
    }
}

fn hash_points(mut key: Key, points: &[Vec3]) -> Key {
    for point in points {
        for coordinate in point.to_array() {
            key = key.with(coordinate.to_bits().into());
        }
    }
    key
}
