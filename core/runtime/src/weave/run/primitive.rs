use super::{Frame, Ground, Side};
use crate::error::suggest;
use crate::weave::ScopeId;
use glam::{Vec3, Vec3A};

/// With the lists and then the numbers that each takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Both sides.
    Rectangle,
    Box,
    /// Outline.
    Prism,
    /// Sides, the top's share of the bottom's width.
    Cylinder,
    /// Sides.
    Cone,
    /// Sides, rings.
    Dome,
    /// The thickness of its slabs, or 0 for a solid wedge.
    GableRoof,
    /// How far the ridge stops short of each end. Below 0 means half the depth.
    HipRoof,
    /// Path, profile; caps, fit.
    Sweep,
    /// The vertices and the triangles of a brought surface.
    Mesh,
}

impl Form {
    pub fn list_count(self) -> usize {
        match self {
            Self::Prism => 1,
            Self::Sweep | Self::Mesh => 2,
            _ => 0,
        }
    }
}

/// A set of sides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Faces(u8);

impl Faces {
    pub fn parse(names: &str) -> Result<Self, String> {
        names.split_whitespace().try_fold(Self(0), |faces, name| {
            let side = Side::NAMES.iter().position(|(known, _)| *known == name);
            let unknown = || {
                format!(
                    "names no side{}",
                    suggest(name, Side::NAMES.iter().map(|named| named.0))
                )
            };
            Ok(Self(faces.0 | 1 << side.ok_or_else(unknown)?))
        })
    }

    #[inline]
    pub fn has(self, side: Side) -> bool {
        self.0 & 1 << side as u8 != 0
    }
}

/// What is known of a primitive before it runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub form: Form,
    pub omit: Faces,
    pub smooth: bool,
    /// Whether a sweep's heights are measured from the ground under each vertex.
    pub drape: bool,
}

/// A shape that fills a frame.
#[derive(Debug, Clone, Copy)]
pub struct Primitive<'a> {
    pub shape: Shape,
    pub frame: &'a Frame,
    pub numbers: [f32; 2],
    pub lists: [&'a [Vec3]; 2],
    /// The innermost scope that drew it.
    pub scope: ScopeId,
    pub ground: Option<&'a Ground<'a>>,
}

/// Farther than this from the mesh's origin, a float cannot hold a building's shape.
const MAX_REACH_M: f32 = 1e6;

impl Primitive<'_> {
    pub(super) fn sides(&self) -> usize {
        (self.numbers[0] as usize).clamp(3, super::lathe::MOST_SIDES)
    }

    pub(super) fn rings(&self) -> usize {
        (self.numbers[1] as usize).clamp(1, 64)
    }

    /// False if arithmetic has run away, so that no sink ever sees an infinity or a NaN.
    #[inline]
    pub fn is_sound(&self) -> bool {
        let in_reach = |point: Vec3A| point.abs().element_sum() < MAX_REACH_M;
        let Frame {
            origin,
            axes: [x, y, z],
            size,
            ..
        } = *self.frame;
        in_reach(
            origin.abs()
                + size
                + x.abs()
                + y.abs()
                + z.abs()
                + self.numbers[0].abs()
                + self.numbers[1].abs(),
        ) && self
            .lists
            .iter()
            .all(|list| list.iter().all(|&point| in_reach(point.into())))
    }

    /// An upper bound, known without tessellating.
    #[inline]
    pub fn most_triangles(&self) -> usize {
        match self.shape.form {
            Form::Rectangle => 4,
            Form::Box | Form::HipRoof => 12,
            Form::GableRoof => 20,
            Form::Prism => 4 * self.lists[0].len(),
            Form::Cylinder | Form::Cone => 4 * self.sides(),
            Form::Dome => 2 * self.sides() * self.rings(),
            Form::Mesh => self.lists[1].len(),
            Form::Sweep => 2 * self.lists[0].len() * self.lists[1].len(),
        }
    }
}
