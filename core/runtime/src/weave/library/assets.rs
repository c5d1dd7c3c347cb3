//! The brought meshes and pictures that a library may name.

use crate::geometry::{Grid, Key};
use glam::Vec3;
use std::collections::BTreeMap;
use std::sync::Arc;

/// RGBA, from the top row down.
pub type Picture = Arc<Grid<[u8; 4]>>;

/// The triangles of one material, in a frame of one metre.
#[derive(Debug, Clone, PartialEq)]
pub struct Surface {
    pub material: String,
    /// Of its whole mesh, where nothing stretches that.
    pub size_m: Vec3,
    /// For each vertex: its position, its normal, and its U and V.
    pub vertices: Arc<[Vec3]>,
    /// The three vertex numbers of each.
    pub triangles: Arc<[Vec3]>,
}

#[derive(Debug, Clone, PartialEq, Default)]
pub struct Assets {
    pub meshes: BTreeMap<String, Vec<Surface>>,
    pub pictures: BTreeMap<String, Picture>,
}

impl Assets {
    pub fn fingerprint(&self) -> Key {
        let numbers = |key, points: &[Vec3]| {
            points
                .iter()
                .flat_map(Vec3::to_array)
                .map(|it| it.to_bits().into())
                .fold(key, Key::with)
        };
        let surface = |key: Key, it: &Surface| {
            numbers(
                numbers(numbers(key.label(&it.material), &[it.size_m]), &it.vertices),
                &it.triangles,
            )
        };
        let key = self
            .meshes
            .iter()
            .fold(Key::default(), |key, (name, mesh)| {
                mesh.iter().fold(key.label(name), surface)
            });
        self.pictures.iter().fold(key, |key, (name, picture)| {
            key.label(name).bytes(picture.cells().as_flattened())
        })
    }
}
