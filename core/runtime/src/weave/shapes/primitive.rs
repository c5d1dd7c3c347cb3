//! The primitives that a mesh generator can draw, with the arguments that the interpreter passes to
//! each. A primitive fills its frame, an oriented box.

use super::{GroundSampler, LocalFrame, SideSet, Wear};
use crate::geometry::Mesh;
pub use crate::weave::language::Form;
use crate::weave::language::ScopeId;
use glam::{Vec3, Vec3A};

/// The range of the number of sides of a cylinder, cone or dome.
const MIN_SIDES: usize = 3;
pub(super) const MAX_SIDES: usize = 256;
/// The most bands between a dome's base and its top.
const MAX_RINGS: usize = 64;

/// Farther than this from the mesh's origin, a float cannot hold a building's shape.
const MAX_COORDINATE_M: f32 = 1e6;

/// What is known about a primitive before the generator runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub form: Form,
    /// The faces that are left out.
    pub omit: SideSet,
    /// Whether a cylinder, cone or dome has smooth normals.
    pub smooth: bool,
    /// Whether a sweep's heights are measured from the ground under each vertex.
    pub drape: bool,
    /// Whether a pattern lies level across the whole of a sweep's cap.
    pub coursed: bool,
}

impl Shape {
    /// Returns a smooth shape with all its faces.
    pub fn whole(form: Form) -> Self {
        Self {
            form,
            omit: SideSet::default(),
            smooth: true,
            drape: false,
            coursed: false,
        }
    }
}

/// A shape with its arguments and the frame that it fills.
#[derive(Debug, Clone, Copy)]
pub struct PlacedPrimitive<'a> {
    pub shape: Shape,
    pub frame: &'a LocalFrame,
    /// The numeric arguments. [`Form`] says what they mean.
    pub numbers: [f32; 2],
    /// The list arguments. [`Form`] says what they mean.
    pub lists: [&'a [Vec3]; 2],
    /// The innermost scope (named block of the generator) that drew it.
    pub scope: ScopeId,
    /// The ground's heights, for a sweep that is draped over them.
    pub ground: Option<&'a GroundSampler<'a>>,
    pub wear: Option<&'a Wear>,
    /// The triangles of a [`Form::Surface`], in the coordinates of the mesh being built.
    pub surface: Option<&'a Mesh>,
}

impl PlacedPrimitive<'_> {
    /// Returns the number of sides of a cylinder, cone or dome.
    #[inline]
    pub(super) fn sides(&self) -> usize {
        (self.numbers[0] as usize).clamp(MIN_SIDES, MAX_SIDES)
    }

    /// Returns the number of rings of a dome.
    #[inline]
    pub(super) fn rings(&self) -> usize {
        (self.numbers[1] as usize).clamp(1, MAX_RINGS)
    }

    /// Returns whether a rectangle also has a back face.
    #[inline]
    pub(super) fn is_two_sided(&self) -> bool {
        self.numbers[0] != 0.0
    }

    /// Returns whether an imported submesh's vertices have colours.
    #[inline]
    pub(super) fn has_vertex_colours(&self) -> bool {
        self.numbers[0] != 0.0
    }

    /// Returns the index among the assets of the mesh that an imported submesh is part of.
    #[inline]
    pub fn imported_mesh_index(&self) -> usize {
        self.numbers[1] as usize
    }

    /// Returns a cylinder's top radius, as a fraction of its bottom radius.
    #[inline]
    pub(super) fn taper(&self) -> f32 {
        self.numbers[1].max(0.0)
    }

    /// Returns the thickness of a gable roof's slabs. Zero or less means a solid wedge.
    #[inline]
    pub fn slab_thickness_m(&self) -> f32 {
        self.numbers[0]
    }

    /// Returns how far a hip roof's ridge stops short of each end. A negative argument selects the
    /// default, which is half the depth.
    #[inline]
    pub fn ridge_inset_m(&self) -> f32 {
        if self.numbers[0] < 0.0 {
            self.frame.size.z / 2.0
        } else {
            self.numbers[0]
        }
    }

    /// Returns whether all coordinates and arguments are finite and in range. The interpreter skips
    /// a primitive that fails this test.
    #[inline]
    pub fn is_valid(&self) -> bool {
        let is_in_range = |point: Vec3A| point.abs().element_sum() < MAX_COORDINATE_M;
        let is_list_in_range = |list: &&[Vec3]| list.iter().all(|&point| is_in_range(point.into()));

        // One test covers every term, since a NaN or an infinity carries into the sum.
        let [x, y, z] = self.frame.axes;
        let magnitudes = self.frame.origin.abs()
            + self.frame.size
            + x.abs()
            + y.abs()
            + z.abs()
            + self.numbers[0].abs()
            + self.numbers[1].abs();

        is_in_range(magnitudes) && self.lists.iter().all(is_list_in_range)
    }

    /// Returns an upper bound on the triangle count, without tessellating.
    #[inline]
    pub fn max_triangles(&self) -> usize {
        match self.shape.form {
            Form::Rectangle => 4,
            Form::Box | Form::HipRoof => 12,
            Form::GableRoof => 20,
            // The lists are a prism's outline, a mesh's vertices and triangles, or a sweep's path
            // and profile.
            Form::Prism => 4 * self.lists[0].len(),
            Form::Cylinder | Form::Cone => 4 * self.sides(),
            Form::Dome => 2 * self.sides() * self.rings(),
            Form::Mesh => self.lists[1].len(),
            Form::Lathe => 2 * self.sides() * (self.lists[0].len() + 1),
            Form::Surface => self.surface.map_or(0, Mesh::triangle_count),
            Form::Sweep => 2 * self.lists[0].len() * self.lists[1].len(),
            Form::Foliage(habit) => super::foliage::max_triangles(self, habit),
            Form::Drape => super::drape::max_triangles(self),
        }
    }
}
