//! The imported meshes and images that a library's generators and materials may refer to.

use crate::geometry::{Grid, Key};
use glam::Vec3;
use std::collections::BTreeMap;
use std::sync::Arc;

/// RGBA pixels, from the top row down.
pub type SharedImage = Arc<Grid<[u8; 4]>>;

/// The part of an imported mesh that has one material, scaled so that the whole mesh fills a frame
/// of one metre.
///
/// Its data is stored as lists of points, since those are what a tape can pass to a primitive.
#[derive(Debug, Clone, PartialEq)]
pub struct Submesh {
    /// The name of its material.
    pub material: String,
    /// The natural size of the whole mesh.
    pub size_m: Vec3,
    /// Three entries for each vertex: its position, its normal, and its U and V.
    pub vertices: Arc<[Vec3]>,
    /// The three vertex indices of each triangle.
    pub triangles: Arc<[Vec3]>,
}

/// Imported meshes and images, by the names under which generator files refer to them.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Assets {
    pub meshes: BTreeMap<String, Vec<Submesh>>,
    pub images: BTreeMap<String, SharedImage>,
}

impl Assets {
    /// A hash of all names and contents, to tell whether they have changed.
    pub fn fingerprint(&self) -> Key {
        let mut key = Key::default();

        for (name, submeshes) in &self.meshes {
            key = key.label(name);
            for submesh in submeshes {
                key = key.label(&submesh.material);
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
