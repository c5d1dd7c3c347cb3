//! An imported mesh and its materials, in the one form that every format is read into.

use crate::import::input::ReadResult;
use glam::{Vec2, Vec3};
use worldloom_runtime::geometry::{Bounds, Colour, Mesh};
use worldloom_runtime::weave::SharedImage;

/// A light grey, for triangles that the file gives no colour.
const DEFAULT_COLOUR: u32 = 0xc8c4bc;
/// A coordinate this large means that the file is corrupt.
const MAX_COORDINATE: f32 = 1e9;

/// A material of an imported mesh.
#[derive(Debug, Clone, PartialEq)]
pub struct ImportedMaterial {
    pub colour: Colour,
    /// The colour, normal and roughness textures, in that order.
    pub pictures: [Option<SharedImage>; 3],
}

impl Default for ImportedMaterial {
    fn default() -> Self {
        Self {
            colour: Colour::hex(DEFAULT_COLOUR),
            pictures: Default::default(),
        }
    }
}

/// All the triangles of a mesh file, in the file's own units.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct ImportedModel {
    /// The mesh's material numbers index `materials`. Its V coordinate increases up a texture.
    pub mesh: Mesh,
    pub materials: Vec<ImportedMaterial>,
    /// Warnings for the user about anything that could not be imported.
    pub warnings: Vec<String>,
}

/// Indexed triangles of one material, as a reader finds them.
pub(super) struct TriangleList {
    pub material: u16,
    pub positions: Vec<Vec3>,
    /// Vertex normals. If their count differs from that of `positions`, flat normals are computed.
    pub normals: Vec<Vec3>,
    /// Texture coordinates. Missing entries default to zero.
    pub uvs: Vec<Vec2>,
    pub indices: Vec<u32>,
}

impl TriangleList {
    /// Returns whether every index is in range.
    pub fn has_valid_indices(&self) -> bool {
        self.indices
            .iter()
            .all(|&index| (index as usize) < self.positions.len())
    }

    fn uv(&self, vertex: usize) -> Vec2 {
        match self.uvs.get(vertex) {
            Some(&uv) if uv.is_finite() => uv,
            _ => Vec2::ZERO,
        }
    }
}

impl ImportedModel {
    /// Returns the bounds of the vertices that the triangles use.
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.mesh.triangles().flatten()).unwrap_or(Bounds {
            min: Vec3::ZERO,
            max: Vec3::ZERO,
        })
    }

    /// Returns the colour at the centre of the triangle that starts at `mesh.indices[first_index]`.
    pub fn triangle_colour(&self, first_index: usize) -> Vec3 {
        let vertices = &self.mesh.indices[first_index..first_index + 3];
        let material = &self.materials[usize::from(self.mesh.materials[vertices[0] as usize])];
        let uvs = vertices
            .iter()
            .map(|&vertex| Vec2::from(self.mesh.uvs[vertex as usize]));
        let centre_uv = uvs.sum::<Vec2>() / 3.0;

        let [colour_texture, ..] = &material.pictures;
        let [r, g, b, _] = match colour_texture {
            // V runs up a texture, and its rows run down.
            Some(texture) => texture.nearest((centre_uv * Vec2::new(1.0, -1.0)).fract_gl()),
            None => [u8::MAX; 4],
        };
        material.colour.unit() * Colour([r, g, b]).unit()
    }

    /// Fails if the mesh has no triangles, or has a coordinate that is huge or NaN.
    pub(in crate::import) fn check(&self) -> ReadResult<()> {
        if self.mesh.indices.is_empty() {
            return Err("holds no triangles".into());
        }
        let coordinates = self.mesh.positions.as_flattened();
        if !coordinates
            .iter()
            .all(|coordinate| coordinate.abs() < MAX_COORDINATE)
        {
            return Err("has a vertex whose position is too large or not a number".into());
        }
        Ok(())
    }

    /// Appends triangles, whose indices must be valid.
    pub(super) fn add(&mut self, list: &TriangleList) {
        if list.normals.len() == list.positions.len() {
            self.add_smooth(list);
        } else {
            self.add_flat(list);
        }
    }

    fn add_smooth(&mut self, list: &TriangleList) {
        let first = self.mesh.positions.len() as u32;
        for (vertex, (&position, normal)) in list.positions.iter().zip(&list.normals).enumerate() {
            self.mesh.push_vertex(
                position,
                normal.normalize_or(Vec3::Y),
                list.uv(vertex),
                list.material,
            );
        }

        let (triangles, _) = list.indices.as_chunks::<3>();
        self.mesh
            .indices
            .extend(triangles.as_flattened().iter().map(|index| first + index));
    }

    /// Gives each triangle vertices of its own, with the normal of its face.
    fn add_flat(&mut self, list: &TriangleList) {
        let (triangles, _) = list.indices.as_chunks::<3>();
        for triangle in triangles {
            let vertices = triangle.map(|index| index as usize);
            let [a, b, c] = vertices.map(|vertex| list.positions[vertex]);
            let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);

            for vertex in vertices {
                let index = self.mesh.push_vertex(
                    list.positions[vertex],
                    normal,
                    list.uv(vertex),
                    list.material,
                );
                self.mesh.indices.push(index);
            }
        }
    }
}

/// Encodes linear light as sRGB, by the standard's formula.
pub(super) fn colour_from_linear(rgb: Vec3) -> Colour {
    Colour::from_unit(rgb.map(|light| {
        if light < 0.0031308 {
            12.92 * light
        } else {
            1.055 * libm::powf(light, 1.0 / 2.4) - 0.055
        }
    }))
}
