//! The kinds of primitive that a statement can draw.

/// The kinds of primitive. Each takes up to two lists of points and up to two numbers, in the order
/// that its comment gives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// An upright rectangle through the frame's origin. Numbers: whether it is two-sided.
    Rectangle,
    Box,
    /// An outline extruded to the frame's height. Lists: the outline.
    Prism,
    /// Numbers: the number of sides, and the top's width as a fraction of the bottom's.
    Cylinder,
    /// Numbers: the number of sides.
    Cone,
    /// Half an ellipsoid. Numbers: the number of sides and the number of rings.
    Dome,
    /// Numbers: the thickness of its slabs, or 0 for a solid wedge.
    GableRoof,
    /// Numbers: how far the ridge stops short of each end. Below 0 means half the depth.
    HipRoof,
    /// A profile carried along a path. Lists: the path and the profile. Numbers: whether the ends
    /// are capped, and whether the profile is scaled to fit the frame.
    Sweep,
    /// A surface that lies on the ground. The lists are its outline and its repeating section. The
    /// numbers are the longest step along Z, and how far its skirt reaches out.
    Drape,
    /// An imported submesh. Lists: its vertices and its triangles. Numbers: whether the vertices
    /// have colours, and the index of its mesh among the assets.
    Mesh,
    /// A profile that is revolved about Y. Lists: the profile. Numbers: the number of sides.
    Lathe,
    /// Faces that the modeller has triangulated, in `surface`. Numbers: whether they bound a convex
    /// solid.
    Surface,
    /// Cards that each show a cut-out picture. Numbers: how many, and for boughs whether they are
    /// seen from below too.
    Foliage(Habit),
}

/// How the cards of foliage are arranged.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Habit {
    /// Through an ellipsoid.
    Leaves,
    /// Drooping from the axis of a cone.
    Boughs,
    /// Arching out from the middle.
    Fronds,
    /// Upright and crossed.
    Tuft,
}

impl Form {
    /// Returns how many of the arguments are lists. Lists come before numbers.
    pub fn list_count(self) -> usize {
        match self {
            Self::Prism | Self::Lathe => 1,
            Self::Sweep | Self::Drape | Self::Mesh => 2,
            _ => 0,
        }
    }
}
