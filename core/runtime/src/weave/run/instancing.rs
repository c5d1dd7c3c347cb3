//! Prepares a mesh generator's output for GPU instancing: each primitive (a box, a cone and so on)
//! is recorded as a transform of a unit mesh.

use crate::geometry::Mesh;
use crate::weave::language::ScopeId;
use crate::weave::shapes::{Form, LocalFrame, MIN_DIVISOR_M, PlacedPrimitive, Shape, Sink};
use glam::{Affine3A, Mat3A, Vec3};

/// The primitives from one or more runs of a generator, instanced where they can be.
#[derive(Debug, Clone, Default)]
pub struct PrimitiveList {
    pub instances: Vec<PrimitiveInstance>,
    /// The triangles of faces, prisms, lathes, sweeps and imported meshes, which have no unit mesh.
    pub uninstanced: Mesh,
}

/// A primitive as a unit mesh and a transform. Instances with equal `shape` and `numbers` can share
/// a unit mesh.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PrimitiveInstance {
    pub shape: Shape,
    /// The primitive's numeric arguments, with lengths scaled to a frame of one metre.
    pub numbers: [f32; 2],
    pub mesh_from_unit: Affine3A,
    pub material: u16,
    /// The innermost scope (named part of the generator) that drew the primitive.
    pub scope: ScopeId,
}

impl PrimitiveInstance {
    /// Tessellates the primitive in a cube of one metre at the origin.
    pub fn unit_mesh(&self) -> Mesh {
        let unit_frame = LocalFrame {
            material: self.material,
            ..LocalFrame::standing_at(Vec3::ZERO, 0.0)
        };

        let mut mesh = Mesh::default();
        mesh.add(&PlacedPrimitive {
            shape: self.shape,
            frame: &unit_frame,
            numbers: self.numbers,
            lists: [&[]; 2],
            scope: self.scope,
            ground: None,
            wear: None,
            surface: None,
        });
        mesh
    }
}

impl Sink for PrimitiveList {
    fn add(&mut self, primitive: &PlacedPrimitive<'_>) {
        let LocalFrame {
            origin,
            axes,
            size,
            material,
            ..
        } = *primitive.frame;

        // A roof's first argument is a length (a gable roof's slab thickness, or the inset of a hip
        // roof's ridge), so it is rescaled to suit the unit mesh.
        let mut numbers = primitive.numbers;
        match primitive.shape.form {
            Form::Prism
            | Form::Sweep
            | Form::Drape
            | Form::Mesh
            | Form::Lathe
            | Form::Surface
            | Form::Foliage(_) => {
                self.uninstanced.add(primitive);
                return;
            }
            Form::GableRoof => {
                numbers[0] = primitive.slab_thickness_m() / size.y.max(MIN_DIVISOR_M)
            }
            Form::HipRoof => numbers[0] = primitive.ridge_inset_m() / size.x.max(MIN_DIVISOR_M),
            Form::Rectangle | Form::Box | Form::Cylinder | Form::Cone | Form::Dome => {}
        }

        let mesh_from_unit = Affine3A {
            matrix3: Mat3A::from_cols(axes[0] * size.x, axes[1] * size.y, axes[2] * size.z),
            translation: origin,
        };
        self.instances.push(PrimitiveInstance {
            shape: primitive.shape,
            numbers,
            mesh_from_unit,
            material,
            scope: primitive.scope,
        });
    }
}
