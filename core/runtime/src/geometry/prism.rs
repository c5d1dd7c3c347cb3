//! A solid that is a polygon with a depth, and the cutting of it out of a mesh.

use super::Mesh;
use super::polygon::Polygon;
use glam::{Mat3A, Vec2, Vec3, Vec3A, Vec3Swizzles, Vec4};

/// A vertex that is nearer than this to a cutting plane counts as on it.
const ON_PLANE_M: f32 = 5e-4;
/// What is left of a triangle is dropped unless it is this high over its longest side.
const MIN_HEIGHT_M: f32 = 4e-3;

#[derive(Debug, Clone)]
pub struct Prism {
    origin: Vec3A,
    /// Its rows are the axes, which are orthonormal. The outline lies along the first two.
    to_local: Mat3A,
    outline: Polygon<()>,
    /// Its bounding box, along those axes.
    min: Vec3A,
    max: Vec3A,
}

#[derive(Clone, Copy)]
struct Vertex {
    /// Along the prism's axes.
    local: Vec3A,
    position: Vec3,
    normal: Vec3,
    uv: Vec2,
    colour: Vec4,
}

/// The points whose dot product with `normal` is `offset`, along the prism's axes.
#[derive(Clone, Copy)]
struct Plane {
    normal: Vec3A,
    offset: f32,
}

impl Prism {
    pub fn new(origin: Vec3A, axes: [Vec3A; 3], outline: Polygon<()>, depths: [f32; 2]) -> Self {
        let [min, max] = outline.bounds();
        Self {
            origin,
            to_local: Mat3A::from_cols(axes[0], axes[1], axes[2]).transpose(),
            outline,
            min: min.extend(depths[0]).into(),
            max: max.extend(depths[1]).into(),
        }
    }

    #[inline(always)]
    fn local(&self, point: Vec3A) -> Vec3A {
        self.to_local * (point - self.origin)
    }

    fn contains(&self, local: Vec3A) -> bool {
        self.min.z < local.z && local.z < self.max.z && self.outline.contains(local.xy())
    }

    /// Returns false only if the convex hull of some points lies wholly outside.
    pub fn may_touch(&self, points: impl IntoIterator<Item = Vec3A>) -> bool {
        let [min, max] = bounds_of(points.into_iter().map(|point| self.local(point)));
        self.may_touch_box(min, max)
    }

    /// Does the same for a box, whose corners lie at each sum or difference of three vectors.
    pub fn may_touch_frame(&self, middle: Vec3A, half_sides: Mat3A) -> bool {
        let sides = (self.to_local * half_sides).abs();
        let reach = sides.x_axis + sides.y_axis + sides.z_axis;
        let middle = self.local(middle);
        self.may_touch_box(middle - reach, middle + reach)
    }

    #[inline]
    fn may_touch_box(&self, min: Vec3A, max: Vec3A) -> bool {
        min.cmplt(self.max).all()
            && max.cmpgt(self.min).all()
            && (self.outline.contains(min.midpoint(max).xy())
                || self
                    .outline
                    .edges()
                    .any(|edge| edge.touches(min.xy(), max.xy())))
    }

    /// Returns the part of a mesh that lies outside, or `None` if that is all of it.
    pub fn cut_from(&self, mesh: &Mesh) -> Option<Mesh> {
        if !self.may_touch(mesh.positions.iter().map(|&position| position.into())) {
            return None;
        }
        let mut left = Mesh::default();
        let mut whole: Vec<u32> = Vec::new();
        let mut has_cut = false;
        for triangle in mesh.indices.as_chunks::<3>().0 {
            let corners = triangle
                .iter()
                .map(|&index| mesh.positions[index as usize].into());
            let vertices = || triangle.map(|index| self.vertex(mesh, index as usize));
            match self
                .may_touch(corners)
                .then(vertices)
                .and_then(|vertices| self.outside_of(vertices))
            {
                None => whole.extend(triangle),
                Some(fragments) => {
                    has_cut = true;
                    for fragment in fragments {
                        add_fan(&fragment, mesh.materials[triangle[0] as usize], &mut left);
                    }
                }
            }
        }
        if !has_cut {
            return None;
        }

        let mut new_indices = vec![None; mesh.positions.len()];
        for index in whole {
            let index = index as usize;
            let new_index = *new_indices[index].get_or_insert_with(|| {
                add(&self.vertex(mesh, index), mesh.materials[index], &mut left)
            });
            left.indices.push(new_index);
        }
        Some(left)
    }

    fn vertex(&self, mesh: &Mesh, index: usize) -> Vertex {
        Vertex {
            local: self.local(mesh.positions[index].into()),
            position: mesh.positions[index].into(),
            normal: mesh.normals[index].into(),
            uv: mesh.uvs[index].into(),
            colour: mesh.vertex_colour(index).map(f32::from).into(),
        }
    }

    /// Splits a triangle by every face that meets it, and returns the convex fragments that lie
    /// outside. Returns `None` if they all do.
    fn outside_of(&self, triangle: [Vertex; 3]) -> Option<Vec<Vec<Vertex>>> {
        let mut outside = Vec::new();
        let mut within = triangle.to_vec();
        for (normal, offset) in [(Vec3A::Z, self.max.z), (Vec3A::NEG_Z, -self.min.z)] {
            if let Some([behind, beyond]) = split(&within, Plane { normal, offset }) {
                outside.push(beyond);
                within = behind;
            }
        }
        let mut fragments = vec![within];
        for edge in self.outline.edges() {
            let plane = Plane {
                normal: edge.outward().extend(0.0).into(),
                offset: edge.outward().dot(edge.from),
            };
            for index in 0..fragments.len() {
                let [min, max] = bounds_of(fragments[index].iter().map(|vertex| vertex.local));
                if edge.touches(min.xy(), max.xy())
                    && let Some([behind, beyond]) = split(&fragments[index], plane)
                {
                    fragments[index] = behind;
                    fragments.push(beyond);
                }
            }
        }

        let count = fragments.len();
        fragments.retain(|fragment| {
            let sum: Vec3A = fragment.iter().map(|vertex| vertex.local).sum();
            !self.contains(sum / fragment.len() as f32)
        });
        (fragments.len() < count).then(|| [outside, fragments].concat())
    }
}

fn bounds_of(points: impl IntoIterator<Item = Vec3A>) -> [Vec3A; 2] {
    let nothing = [Vec3A::MAX, Vec3A::MIN];
    points.into_iter().fold(nothing, |[min, max], point| {
        [min.min(point), max.max(point)]
    })
}

/// Returns the parts of a convex polygon behind a plane and beyond it, unless it lies on one side.
fn split(polygon: &[Vertex], plane: Plane) -> Option<[Vec<Vertex>; 2]> {
    let side = |vertex: &Vertex| {
        let distance_m = vertex.local.dot(plane.normal) - plane.offset;
        if distance_m.abs() < ON_PLANE_M {
            0.0
        } else {
            distance_m
        }
    };
    if polygon.iter().all(|vertex| side(vertex) <= 0.0)
        || polygon.iter().all(|vertex| side(vertex) >= 0.0)
    {
        return None;
    }

    let [mut behind, mut beyond] = [Vec::new(), Vec::new()];
    for (index, from) in polygon.iter().enumerate() {
        let to = &polygon[(index + 1) % polygon.len()];
        if side(from) <= 0.0 {
            behind.push(*from);
        }
        if side(from) >= 0.0 {
            beyond.push(*from);
        }
        if side(from) * side(to) < 0.0 {
            let crossing = from.towards(to, side(from) / (side(from) - side(to)));
            behind.push(crossing);
            beyond.push(crossing);
        }
    }
    Some([behind, beyond])
}

impl Vertex {
    fn towards(&self, other: &Self, share: f32) -> Self {
        Self {
            local: self.local.lerp(other.local, share),
            position: self.position.lerp(other.position, share),
            normal: self
                .normal
                .lerp(other.normal, share)
                .normalize_or(self.normal),
            uv: self.uv.lerp(other.uv, share),
            colour: self.colour.lerp(other.colour, share),
        }
    }
}

fn add(vertex: &Vertex, material: u16, mesh: &mut Mesh) -> u32 {
    let index = mesh.push_vertex(vertex.position, vertex.normal, vertex.uv, material);
    mesh.set_vertex_colour(
        index as usize,
        vertex.colour.round().to_array().map(|value| value as u8),
    );
    index
}

fn add_fan(polygon: &[Vertex], material: u16, mesh: &mut Mesh) {
    let mut indices = vec![None; polygon.len()];
    for last in 2..polygon.len() {
        let corners = [0, last - 1, last];
        let [a, b, c] = corners.map(|corner| polygon[corner].position);
        let longest_m = a.distance(b).max(b.distance(c)).max(c.distance(a));
        if (b - a).cross(c - a).length() > longest_m * MIN_HEIGHT_M {
            for corner in corners {
                let index =
                    *indices[corner].get_or_insert_with(|| add(&polygon[corner], material, mesh));
                mesh.indices.push(index);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn square(side_m: f32) -> Mesh {
        let mut mesh = Mesh::default();
        for corner in Polygon::rectangle(Vec2::ZERO, Vec2::splat(side_m), ()).points() {
            mesh.push_vertex(corner.extend(0.0), Vec3::Z, corner, 0);
        }
        mesh.indices = vec![0, 1, 2, 0, 2, 3];
        mesh
    }

    fn l_shaped(depths: [f32; 2]) -> Prism {
        let corners = [(1, 1), (4, 1), (4, 2), (2, 2), (2, 4), (1, 4)];
        let outline = Polygon::through(corners.map(|(x, y)| Vec2::new(x as f32, y as f32)), ());
        Prism::new(Vec3A::ZERO, Vec3A::AXES, outline, depths)
    }

    #[test]
    fn cutting_takes_away_exactly_the_prisms_section_and_keeps_the_texture_in_place() {
        let left = l_shaped([-1.0, 1.0]).cut_from(&square(6.0)).unwrap();
        let area: f32 = left
            .triangles()
            .map(|[a, b, c]| (b - a).cross(c - a).z / 2.0)
            .sum();
        assert!((area - (36.0 - 5.0)).abs() < 1e-3, "{area}");
        for (position, &uv) in left.positions.iter().zip(&left.uvs) {
            assert!(Vec2::from_slice(position).distance(uv.into()) < 1e-5);
        }
    }

    #[test]
    fn a_mesh_that_a_prism_misses_is_left_whole() {
        assert!(l_shaped([0.5, 1.0]).cut_from(&square(6.0)).is_none());
        assert!(l_shaped([-1.0, 1.0]).cut_from(&square(0.9)).is_none());
    }
}
