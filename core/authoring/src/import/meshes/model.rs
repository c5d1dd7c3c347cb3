//! An imported mesh and its materials, in the one form that every format is read into.

use crate::import::input::ReadResult;
use glam::{Vec2, Vec3, Vec4};
use worldloom_runtime::geometry::{Bounds, Colour, Mesh};
use worldloom_runtime::weave::{SharedImage, Surface};

/// A light grey, for triangles that the file gives no colour.
const DEFAULT_COLOUR: u32 = 0xc8c4bc;
/// A coordinate this large means that the file is corrupt.
const MAX_COORDINATE: f32 = 1e9;

/// A material of an imported mesh.
#[derive(Debug, Clone, PartialEq)]
pub struct ImportedMaterial {
    pub colour: Colour,
    pub surface: Surface,
    pub colour_map: Option<SharedImage>,
    pub normal_map: Option<SharedImage>,
    /// Green is roughness, and blue is metal.
    pub roughness_map: Option<SharedImage>,
    pub emission_map: Option<SharedImage>,
}

impl ImportedMaterial {
    /// Returns the colour, normal, roughness and emission maps, in that order.
    pub fn maps(&self) -> [Option<&SharedImage>; 4] {
        [
            &self.colour_map,
            &self.normal_map,
            &self.roughness_map,
            &self.emission_map,
        ]
        .map(Option::as_ref)
    }
}

impl Default for ImportedMaterial {
    fn default() -> Self {
        Self {
            colour: Colour::hex(DEFAULT_COLOUR),
            surface: Surface::default(),
            colour_map: None,
            normal_map: None,
            roughness_map: None,
            emission_map: None,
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
#[derive(Clone)]
pub(super) struct TriangleList {
    pub material: u16,
    pub positions: Vec<Vec3>,
    /// Vertex normals. If their count differs from that of `positions`, flat normals are computed.
    pub normals: Vec<Vec3>,
    /// Texture coordinates. Missing entries default to zero.
    pub uvs: Vec<Vec2>,
    /// Vertex colours, as a mesh stores them. Missing entries default to white.
    pub colours: Vec<[u8; 4]>,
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

    /// Adds a warning, unless it has been given already.
    pub(super) fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Fails if the mesh has no triangles, or has a coordinate that is huge or NaN.
    pub(in crate::import) fn check(&self) -> ReadResult<()> {
        if self.mesh.indices.is_empty() {
            return Err("holds no triangles".into());
        }
        if self.materials.len() > usize::from(u16::MAX) {
            return Err(format!("has more than {} materials", u16::MAX));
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
        let has_directions = list
            .normals
            .iter()
            .any(|normal| normal.try_normalize().is_some());
        if list.normals.len() == list.positions.len() && has_directions {
            self.add_smooth(list);
        } else {
            self.add_flat(list);
        }
    }

    fn add_smooth(&mut self, list: &TriangleList) {
        let first = self.mesh.positions.len() as u32;
        for (vertex, normal) in list.normals.iter().enumerate() {
            self.add_vertex(list, vertex, normal.normalize_or(Vec3::Y));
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
                let index = self.add_vertex(list, vertex, normal);
                self.mesh.indices.push(index);
            }
        }
    }

    /// Copies one of a list's vertices, and returns its index in the mesh.
    fn add_vertex(&mut self, list: &TriangleList, vertex: usize, normal: Vec3) -> u32 {
        let index = self.mesh.push_vertex(
            list.positions[vertex],
            normal,
            list.uv(vertex),
            list.material,
        );
        if let Some(&colour) = list.colours.get(vertex) {
            self.mesh.set_vertex_colour(index as usize, colour);
        }
        index
    }
}

/// Encodes a vertex's linear red, green, blue and alpha as a mesh stores them.
pub(super) fn vertex_colour_from_linear(rgba: Vec4) -> [u8; 4] {
    let Colour([red, green, blue]) = Colour::from_linear(rgba.truncate());
    [red, green, blue, (rgba.w * 255.0).round() as u8]
}
