use glam::{Vec2, Vec3};

/// Triangles, counter-clockwise from outside, in metres from an origin that its maker states.
///
/// The first four lists have one entry for each vertex. Reuse a mesh with [`Mesh::clear`] to avoid allocating.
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
}

impl Mesh {
    /// The number of triangles.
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
    }

    /// A unit tangent along +U for each vertex, with the bitangent's sign in the fourth place.
    pub fn tangents(&self) -> Vec<[f32; 4]> {
        let mut sums = vec![(Vec3::ZERO, Vec3::ZERO); self.positions.len()];
        for triangle in self.indices.chunks_exact(3) {
            let corners = [0, 1, 2].map(|corner| triangle[corner] as usize);
            let [a, b, c] = corners.map(|vertex| Vec3::from(self.positions[vertex]));
            let [uv_a, uv_b, uv_c] = corners.map(|vertex| Vec2::from(self.uvs[vertex]));
            let (first, second) = (uv_b - uv_a, uv_c - uv_a);
            let sign = first.perp_dot(second).signum();
            for vertex in corners {
                sums[vertex].0 += ((b - a) * second.y - (c - a) * first.y) * sign;
                sums[vertex].1 += ((c - a) * first.x - (b - a) * second.x) * sign;
            }
        }
        let tangent = |((along_u, along_v), normal): ((Vec3, Vec3), &[f32; 3])| {
            let normal = Vec3::from(*normal);
            let tangent = along_u
                .reject_from_normalized(normal)
                .normalize_or(normal.any_orthonormal_vector());
            tangent
                .extend(normal.cross(tangent).dot(along_v).signum())
                .to_array()
        };
        sums.into_iter().zip(&self.normals).map(tangent).collect()
    }

    /// The memory that its lists take.
    #[doc(hidden)]
    pub fn byte_count(&self) -> usize {
        self.positions.len() * size_of::<[f32; 8]>()
            + size_of_val(&self.materials[..])
            + size_of_val(&self.indices[..])
    }

    #[doc(hidden)]
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.positions.iter().map(|&position| position.into()))
    }

    #[doc(hidden)]
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.indices
            .chunks_exact(3)
            .map(|corners| [0, 1, 2].map(|i| self.positions[corners[i] as usize].into()))
    }

    /// How far along a ray the nearest triangle that faces it lies, and one of that triangle's vertices.
    #[doc(hidden)]
    pub fn first_hit(&self, from: Vec3, direction: Vec3) -> Option<(f32, usize)> {
        let hit = |([a, b, c], corners): ([Vec3; 3], &[u32])| {
            let normal = (b - a).cross(c - a);
            let distance = normal.dot(a - from) / normal.dot(direction);
            let point = from + direction * distance;
            let is_inside = [(a, b), (b, c), (c, a)]
                .iter()
                .all(|&(p, q)| (q - p).cross(point - p).dot(normal) >= 0.0);
            (normal.dot(direction) < 0.0 && distance > 0.0 && is_inside)
                .then_some((distance, corners[0] as usize))
        };
        self.triangles()
            .zip(self.indices.chunks_exact(3))
            .filter_map(hit)
            .min_by(|a, b| a.0.total_cmp(&b.0))
    }

    #[doc(hidden)]
    #[inline]
    pub fn push_vertex(&mut self, position: Vec3, normal: Vec3, uv: Vec2, material: u16) -> u32 {
        self.positions.push(position.into());
        self.normals.push(normal.into());
        self.uvs.push(uv.into());
        self.materials.push(material);
        self.positions.len() as u32 - 1
    }
}

/// A box along the axes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        points
            .into_iter()
            .map(|point| Self {
                min: point,
                max: point,
            })
            .reduce(Self::union)
    }

    #[must_use]
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    #[must_use]
    #[inline]
    pub fn moved(self, by: Vec3) -> Self {
        Self {
            min: self.min + by,
            max: self.max + by,
        }
    }

    #[inline]
    pub fn centre(self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    #[inline]
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    #[inline]
    pub fn distance_to(self, point: Vec3) -> f32 {
        point.distance(point.max(self.min).min(self.max))
    }

    #[inline]
    pub fn corners(self) -> [Vec3; 8] {
        std::array::from_fn(|i| {
            Vec3::select(
                glam::BVec3::new(i & 1 > 0, i & 2 > 0, i & 4 > 0),
                self.max,
                self.min,
            )
        })
    }
}
