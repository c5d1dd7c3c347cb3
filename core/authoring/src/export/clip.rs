//! Clips a mesh to a rectangle of the map, by Sutherland and Hodgman's method.

use glam::{Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::geometry::Mesh;

const X_AXIS: usize = 0;
const Z_AXIS: usize = 2;
/// Marks a vertex that has not been copied to the clipped mesh.
const NOT_COPIED: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct ClipVertex {
    position: Vec3,
    normal: Vec3,
}

impl ClipVertex {
    fn of(mesh: &Mesh, index: u32) -> Self {
        Self {
            position: mesh.positions[index as usize].into(),
            normal: mesh.normals[index as usize].into(),
        }
    }
}

/// The vertical plane through one side of the rectangle.
#[derive(Clone, Copy)]
struct ClipPlane {
    axis: usize,
    coordinate: f32,
    /// 1 to keep what has a greater coordinate, or -1 to keep what has a lesser one.
    inward: f32,
}

impl ClipPlane {
    /// Returns the distance from the plane, which is positive on the side that is kept.
    fn signed_distance(self, vertex: ClipVertex) -> f32 {
        (vertex.position[self.axis] - self.coordinate) * self.inward
    }

    /// Returns the part of a convex polygon that lies on the inner side of the plane.
    fn clip(self, polygon: &[ClipVertex]) -> Vec<ClipVertex> {
        let mut kept = Vec::new();
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            if self.signed_distance(from) >= 0.0 {
                kept.push(from);
            }
            if self.signed_distance(from) * self.signed_distance(to) < 0.0 {
                kept.push(self.crossing(from, to));
            }
        }
        kept
    }

    /// Interpolates the vertex at which an edge crosses the plane.
    fn crossing(self, from: ClipVertex, to: ClipVertex) -> ClipVertex {
        // Always interpolate from the lower end, so that the triangles and tiles that share this
        // edge get bit-identical vertices.
        let axis = self.axis;
        let [low, high] = if from.position[axis] < to.position[axis] {
            [from, to]
        } else {
            [to, from]
        };
        let fraction =
            (self.coordinate - low.position[axis]) / (high.position[axis] - low.position[axis]);

        let mut position = low.position.lerp(high.position, fraction);
        position[axis] = self.coordinate;
        ClipVertex {
            position,
            normal: low.normal.lerp(high.normal, fraction),
        }
    }
}

/// Clips a mesh to a rectangle in XZ. The result has one material and no UVs. Adjacent rectangles
/// get identical vertices along their common side.
pub fn clip_to_rectangle(mesh: &Mesh, [min, max]: [Vec2; 2], material: u16) -> Mesh {
    let planes = [
        ClipPlane {
            axis: X_AXIS,
            coordinate: min.x,
            inward: 1.0,
        },
        ClipPlane {
            axis: X_AXIS,
            coordinate: max.x,
            inward: -1.0,
        },
        ClipPlane {
            axis: Z_AXIS,
            coordinate: min.y,
            inward: 1.0,
        },
        ClipPlane {
            axis: Z_AXIS,
            coordinate: max.y,
            inward: -1.0,
        },
    ];
    let mut clipped = Mesh::default();
    let mut new_indices = vec![NOT_COPIED; mesh.positions.len()];

    for ([a, b, c], indices) in mesh.triangles().zip(mesh.indices.as_chunks::<3>().0) {
        let low = a.min(b).min(c).xz();
        let high = a.max(b).max(c).xz();
        let is_inside = low.cmpge(min).all() && high.cmple(max).all();

        if is_inside {
            for &index in indices {
                let new_index = &mut new_indices[index as usize];
                if *new_index == NOT_COPIED {
                    let ClipVertex { position, normal } = ClipVertex::of(mesh, index);
                    *new_index = clipped.push_vertex(position, normal, Vec2::ZERO, material);
                }
                clipped.indices.push(*new_index);
            }
        } else if low.cmplt(max).all() && high.cmpgt(min).all() {
            let mut polygon = indices.map(|index| ClipVertex::of(mesh, index)).to_vec();
            for plane in planes {
                polygon = plane.clip(&polygon);
            }
            push_fan(&mut clipped, &polygon, material);
        }
    }
    clipped
}

/// Adds a convex polygon as a fan of triangles.
fn push_fan(mesh: &mut Mesh, polygon: &[ClipVertex], material: u16) {
    let first = mesh.positions.len() as u32;
    for vertex in polygon {
        let normal = vertex.normal.normalize_or(Vec3::Y);
        mesh.push_vertex(vertex.position, normal, Vec2::ZERO, material);
    }
    for corner in 2..polygon.len() as u32 {
        mesh.indices
            .extend([first, first + corner - 1, first + corner]);
    }
}
