//! Where primitives go: into triangles, into instances for a GPU to expand, or into colliders.

use super::tessellate::tessellate;
use super::{Form, Frame, Primitive, Shape};
use crate::geometry::Mesh;
use crate::weave::ScopeId;
use glam::{Affine3A, Mat3A, Quat, Vec3, Vec3A};

pub trait Sink {
    fn add(&mut self, primitive: &Primitive<'_>);

    /// For the limit on memory.
    fn triangles_held(&self) -> usize {
        0
    }
}

impl Sink for Mesh {
    #[inline]
    fn add(&mut self, primitive: &Primitive<'_>) {
        tessellate(primitive, self);
    }

    fn triangles_held(&self) -> usize {
        self.triangle_count()
    }
}

/// Primitives as transforms of a few unit meshes.
#[derive(Debug, Clone, Default)]
pub struct PrimitiveList {
    pub instances: Vec<PrimitiveInstance>,
    /// Prisms, sweeps and brought meshes.
    pub rest: Mesh,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PrimitiveInstance {
    /// Instances whose shape and numbers are equal share a unit mesh.
    pub shape: Shape,
    pub numbers: [f32; 2],
    pub mesh_from_unit: Affine3A,
    pub material: u16,
    pub scope: ScopeId,
}

impl PrimitiveInstance {
    pub fn unit_mesh(&self) -> Mesh {
        let frame = &Frame {
            material: self.material,
            ..Frame::standing_at(Vec3::ZERO, 0.0)
        };
        let Self {
            shape,
            numbers,
            scope,
            ..
        } = *self;
        let mut mesh = Mesh::default();
        mesh.add(&Primitive {
            shape,
            frame,
            numbers,
            lists: [&[]; 2],
            scope,
            ground: None,
        });
        mesh
    }
}

impl Sink for PrimitiveList {
    fn add(&mut self, primitive: &Primitive<'_>) {
        let Primitive {
            shape,
            frame:
                &Frame {
                    origin,
                    axes,
                    size,
                    material,
                },
            mut numbers,
            scope,
            ..
        } = *primitive;
        match shape.form {
            Form::Prism | Form::Sweep | Form::Mesh => return self.rest.add(primitive),
            Form::GableRoof => numbers[0] /= size.y.max(1e-6),
            Form::HipRoof => {
                numbers[0] = if numbers[0] < 0.0 {
                    size.z / 2.0
                } else {
                    numbers[0]
                } / size.x.max(1e-6)
            }
            _ => {}
        }
        let stretch = Mat3A::from_cols(axes[0] * size.x, axes[1] * size.y, axes[2] * size.z);
        let mesh_from_unit = Affine3A {
            matrix3: stretch,
            translation: origin,
        };
        self.instances.push(PrimitiveInstance {
            shape,
            numbers,
            mesh_from_unit,
            material,
            scope,
        });
    }
}

/// A shape for a physics engine, in metres.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Collider {
    /// A box.
    Cuboid {
        /// Its middle.
        centre: [f32; 3],
        /// A unit quaternion: x, y, z, w.
        rotation: [f32; 4],
        /// Half of each side.
        half_size: [f32; 3],
    },
    /// The smallest convex shape around some points.
    ConvexHull(Vec<[f32; 3]>),
    /// A surface with no inside.
    Triangles {
        /// Its vertices.
        positions: Vec<[f32; 3]>,
        /// The three vertices of each triangle.
        indices: Vec<[u32; 3]>,
    },
}

impl Sink for Vec<Collider> {
    fn add(&mut self, primitive: &Primitive<'_>) {
        let Frame {
            axes: [x, y, z],
            size,
            ..
        } = *primitive.frame;
        let is_square = x.dot(y).abs() + y.dot(z).abs() + z.dot(x).abs() < 1e-4;
        let is_solid = size.min_element() > 1e-3;
        if primitive.shape.form == Form::Box && is_square && is_solid {
            let centre = primitive.frame.point(Vec3A::Y * size.y / 2.0);
            let [right, top, front] = [x, y, z].map(Vec3A::normalize_or_zero);
            let rotation = Quat::from_mat3a(&Mat3A::from_cols(right, top, front)).normalize();
            let half_size = size * Vec3A::new(x.length(), y.length(), z.length()) / 2.0;
            return self.push(Collider::Cuboid {
                centre: centre.into(),
                rotation: rotation.into(),
                half_size: half_size.into(),
            });
        }
        let mut mesh = Mesh::default();
        mesh.add(&Primitive {
            shape: Shape {
                omit: Default::default(),
                ..primitive.shape
            },
            ..*primitive
        });
        let mut positions = mesh.positions;
        if positions.is_empty() {
            return;
        }
        self.push(
            if !is_solid
                || matches!(
                    primitive.shape.form,
                    Form::Rectangle | Form::Prism | Form::Sweep | Form::Mesh
                )
            {
                let indices = mesh
                    .indices
                    .chunks_exact(3)
                    .map(|corners| [corners[0], corners[1], corners[2]])
                    .collect();
                Collider::Triangles { positions, indices }
            } else {
                positions.sort_by_key(|position| position.map(f32::to_bits));
                positions.dedup();
                Collider::ConvexHull(positions)
            },
        );
    }
}

/// Runs a generator only to see that it keeps its limits.
impl Sink for () {
    fn add(&mut self, _: &Primitive<'_>) {}
}
