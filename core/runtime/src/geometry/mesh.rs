//! Indexed triangle meshes: what generators, the ground and the water are turned into.

use super::Bounds;
use glam::{Vec2, Vec3, Vec3A};
use optimesh::tangentspace::{
    TANGENT_COMPATIBLE, TANGENT_ZERO_FALLBACK, VertexStream, generate_tangents,
};
use std::ops::Range;

/// The colour of a vertex that does not change its material's.
const WHITE: [u8; 4] = [u8::MAX; 4];

/// Triangles, counter-clockwise from outside, in metres from an origin that the function which
/// fills the mesh documents.
///
/// The first four lists have one entry for each vertex. Reuse a mesh with [`Mesh::clear`] to avoid
/// allocating.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// Positions: +X east, +Y up, +Z south.
    pub positions: Vec<[f32; 3]>,
    /// Unit normals.
    pub normals: Vec<[f32; 3]>,
    /// Texture coordinates, in metres.
    pub uvs: Vec<[f32; 2]>,
    /// Indices into the world's materials. A triangle's three vertices have the same one.
    pub materials: Vec<u16>,
    /// Three vertices for each triangle.
    pub indices: Vec<u32>,
    /// The colours of the first vertices. The rest are white, so most meshes store none.
    #[doc(hidden)]
    pub colours: Vec<[u8; 4]>,
}

/// Where a ray meets a mesh.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RayHit {
    /// How far along the ray, in multiples of its direction.
    pub distance: f32,
    /// The index of one vertex of the triangle that was hit.
    pub vertex: usize,
}

impl Mesh {
    /// Returns the number of triangles.
    #[inline]
    pub fn triangle_count(&self) -> usize {
        self.indices.len() / 3
    }

    /// Empties the mesh and keeps its memory.
    #[inline]
    pub fn clear(&mut self) {
        self.positions.clear();
        self.normals.clear();
        self.uvs.clear();
        self.materials.clear();
        self.indices.clear();
        self.colours.clear();
    }

    /// Returns whether any vertex has a colour. An imported mesh may bring them, and a generator
    /// bakes wear into them.
    #[inline]
    pub fn has_vertex_colours(&self) -> bool {
        !self.colours.is_empty()
    }

    /// Returns a vertex's red, green and blue in sRGB, and its alpha. They multiply its material's
    /// colour and opacity, and are 255 for a vertex with no colour.
    #[inline]
    pub fn vertex_colour(&self, vertex: usize) -> [u8; 4] {
        self.colours.get(vertex).copied().unwrap_or(WHITE)
    }

    /// Returns a unit tangent along +U for each vertex, by MikkTSpace, with the bitangent's sign as
    /// the fourth component. A vertex where the texture is mirrored gets that of one side.
    pub fn tangents(&self) -> Vec<[f32; 4]> {
        let mut tangents = Vec::from_iter(self.normals.iter().copied().map(any_tangent));
        for (&vertex, tangent) in self.indices.iter().zip(self.corner_tangents()) {
            tangents[vertex as usize] = tangent;
        }
        tangents
    }
}

/// Methods for the editor and the exporters. They are not part of the stable API.
#[doc(hidden)]
impl Mesh {
    /// Makes room for this much more.
    pub fn reserve(&mut self, vertices: usize, triangles: usize) {
        self.positions.reserve(vertices);
        self.normals.reserve(vertices);
        self.uvs.reserve(vertices);
        self.materials.reserve(vertices);
        self.indices.reserve(3 * triangles);
    }

    /// Adds a vertex, and returns its index.
    #[inline]
    pub fn push_vertex(&mut self, position: Vec3, normal: Vec3, uv: Vec2, material: u16) -> u32 {
        self.positions.push(position.into());
        self.normals.push(normal.into());
        self.uvs.push(uv.into());
        self.materials.push(material);
        self.positions.len() as u32 - 1
    }

    /// Returns MikkTSpace's tangent for each entry of `indices`. Where the texture coordinates
    /// give none, it is any that is square to the normal.
    pub fn corner_tangents(&self) -> Vec<[f32; 4]> {
        fn stream<const N: usize>(vectors: &[[f32; N]]) -> VertexStream<'_> {
            VertexStream {
                data: vectors.as_flattened(),
                stride: size_of::<[f32; N]>(),
            }
        }
        let mut tangents = vec![[0.0; 4]; self.indices.len()];
        generate_tangents(
            tangents.as_flattened_mut(),
            Some(&self.indices),
            stream(&self.positions),
            stream(&self.normals),
            stream(&self.uvs),
            self.positions.len(),
            TANGENT_COMPATIBLE | TANGENT_ZERO_FALLBACK,
        );
        for (tangent, &vertex) in tangents.iter_mut().zip(&self.indices) {
            let [x, y, z, sign] = *tangent;
            *tangent = match Vec3::new(x, y, z).try_normalize() {
                Some(unit) => unit.extend(sign.signum()).into(),
                None => any_tangent(self.normals[vertex as usize]),
            };
        }
        tangents
    }

    /// Adds a copy of another mesh's triangles.
    pub fn append(&mut self, other: &Self) {
        self.append_part(other, 0..other.positions.len(), 0..other.triangle_count());
    }

    /// Adds a copy of some of another mesh's triangles, which must use only `vertices`.
    pub fn append_part(&mut self, other: &Self, vertices: Range<usize>, triangles: Range<usize>) {
        let first = self.positions.len();
        if vertices.start < other.colours.len() {
            let coloured = vertices.start..vertices.end.min(other.colours.len());
            self.colours.resize(first, WHITE);
            self.colours.extend_from_slice(&other.colours[coloured]);
        }
        self.positions
            .extend_from_slice(&other.positions[vertices.clone()]);
        self.normals
            .extend_from_slice(&other.normals[vertices.clone()]);
        self.uvs.extend_from_slice(&other.uvs[vertices.clone()]);
        self.materials
            .extend_from_slice(&other.materials[vertices.clone()]);

        let renumbered = |index: &u32| index - vertices.start as u32 + first as u32;
        let indices = &other.indices[3 * triangles.start..3 * triangles.end];
        self.indices.extend(indices.iter().map(renumbered));
    }

    /// Gives a vertex a colour: see [`Self::vertex_colour`].
    pub fn set_vertex_colour(&mut self, vertex: usize, colour: [u8; 4]) {
        if vertex < self.colours.len() {
            self.colours[vertex] = colour;
        } else if colour != WHITE {
            self.colours.resize(vertex, WHITE);
            self.colours.push(colour);
        }
    }

    /// Returns the size in bytes of the vertex and index data.
    pub fn byte_count(&self) -> usize {
        let position_normal_and_uv = size_of::<[f32; 3 + 3 + 2]>();
        self.positions.len() * position_normal_and_uv
            + size_of_val(&self.materials[..])
            + size_of_val(&self.indices[..])
            + size_of_val(&self.colours[..])
    }

    /// Returns the bounding box, or `None` if the mesh has no vertices.
    pub fn bounds(&self) -> Option<Bounds> {
        let first = Vec3A::from(*self.positions.first()?);
        let (mut min, mut max) = (first, first);
        for &position in &self.positions {
            min = min.min(position.into());
            max = max.max(position.into());
        }
        Some(Bounds {
            min: min.into(),
            max: max.into(),
        })
    }

    /// Returns the corners of each triangle.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let (triangles, _) = self.indices.as_chunks::<3>();
        triangles
            .iter()
            .map(|triangle| triangle.map(|vertex| self.positions[vertex as usize].into()))
    }

    /// Returns the nearest hit of a ray on a triangle that faces it.
    pub fn cast_ray(&self, from: Vec3, direction: Vec3) -> Option<RayHit> {
        let mut nearest: Option<RayHit> = None;
        for (index, corners) in self.triangles().enumerate() {
            if let Some(distance) = distance_to_front_face(corners, from, direction)
                && nearest.is_none_or(|hit| distance < hit.distance)
            {
                let vertex = self.indices[3 * index] as usize;
                nearest = Some(RayHit { distance, vertex });
            }
        }
        nearest
    }
}

/// Returns a tangent for a vertex whose texture coordinates give none.
fn any_tangent(normal: [f32; 3]) -> [f32; 4] {
    let tangent = Vec3::from(normal).any_orthonormal_vector();
    tangent.extend(1.0).into()
}

/// Returns the distance along a ray to a triangle's front face, or `None` if the ray misses it.
fn distance_to_front_face([a, b, c]: [Vec3; 3], from: Vec3, direction: Vec3) -> Option<f32> {
    let normal = (b - a).cross(c - a);
    let distance = normal.dot(a - from) / normal.dot(direction);
    let point = from + direction * distance;

    let faces_ray = normal.dot(direction) < 0.0;
    let is_inside = [(a, b), (b, c), (c, a)]
        .iter()
        .all(|&(start, end)| (end - start).cross(point - start).dot(normal) >= 0.0);
    (faces_ray && distance > 0.0 && is_inside).then_some(distance)
}
