//! The triangle bintree over a height field, and the height error that it stores for each diamond
//! (a pair of triangles that share a hypotenuse and split together).
//!
//! The tree is implicit: a triangle is just its corners, and every sample is the centre of at most
//! one diamond, so the bounds fit in a grid of the same size as the heights.

use super::error_bounds;
use crate::geometry::{Grid, HeightField, Region};
use glam::{IVec2, USizeVec2, Vec2};

/// The height error allowed under streets and buildings. Streets are raised by slightly more than
/// this, so the ground does not poke through them.
pub const BUILT_TOLERANCE_M: f32 = 0.06;
/// After sculpting, a diamond that reaches farther than this many cells is bounded from its
/// children, which is quicker than measuring it.
const MAX_REMEASURED_RADIUS: i32 = 8;

/// A triangle's apex, and then the two ends of its hypotenuse, in samples.
pub(super) type Corners = [IVec2; 3];

/// Returns the two halves of a triangle that is split at `centre`, each with its apex first.
#[inline]
pub(super) fn halves<T: Copy>([apex, left, right]: [T; 3], centre: T) -> [[T; 3]; 2] {
    [[centre, apex, left], [centre, right, apex]]
}

/// The maximum height error of a diamond's two triangles, and whether anything is built under them.
/// To save memory, that flag is stored in the float's sign bit.
#[derive(Clone, Copy, Default)]
pub(super) struct ErrorBound(f32);

impl ErrorBound {
    const INFINITE: Self = Self(f32::INFINITY);

    #[inline]
    pub fn new(error_m: f32, has_built_ground: bool) -> Self {
        Self(if has_built_ground { -error_m } else { error_m })
    }

    /// Returns the error. It is infinite if the grid's edge cuts through the diamond or a
    /// descendant.
    #[inline]
    pub fn error_m(self) -> f32 {
        self.0.abs()
    }

    #[inline]
    pub fn has_built_ground(self) -> bool {
        self.0.is_sign_negative()
    }
}

/// The diamond at which a triangle splits.
#[derive(Clone, Copy)]
pub(super) struct SplitPoint {
    pub centre: IVec2,
    pub bound: ErrorBound,
}

/// The error bounds of a height field. It holds no heights: give its methods the field that it was
/// made from.
#[derive(Clone)]
pub struct Bintree {
    /// Indexed by the sample at each diamond's centre.
    pub(super) bounds: Grid<ErrorBound>,
}

impl Bintree {
    /// Computes the bounds of a height field. `is_built` says whether anything is built at a
    /// position in metres.
    pub fn new(field: &HeightField, is_built: impl Fn(Vec2) -> bool) -> Self {
        let size = field.heights_m.size();
        let cell_m = field.cell_m();
        let bounds = Grid::from_fn(size.x, size.y, |x, z| {
            ErrorBound::new(0.0, is_built(Vec2::new(x as f32, z as f32) * cell_m))
        });

        let mut tree = Self { bounds };
        let whole = [Region::whole(size)];
        error_bounds::compute(&mut tree, &field.heights_m, &whole, i32::MAX, None);
        tree
    }

    /// Makes this the tree that [`Self::new`] would, for a field of the same size whose heights and
    /// built ground differ only in some regions.
    pub fn remeasure(
        &mut self,
        field: &HeightField,
        changed: &[Region],
        is_built: impl Fn(Vec2) -> bool,
    ) {
        let cell_m = field.cell_m();
        let is_built = |sample: IVec2| is_built(sample.as_vec2() * cell_m);
        error_bounds::compute(self, &field.heights_m, changed, i32::MAX, Some(&is_built));
    }

    /// Updates the bounds after the heights in a region have changed, at a cost in proportion to
    /// its area. The bounds stay valid, but those of large diamonds are looser than a new tree's.
    pub fn update(&mut self, field: &HeightField, changed: Region) {
        error_bounds::compute(
            self,
            &field.heights_m,
            &[changed],
            MAX_REMEASURED_RADIUS,
            None,
        );
    }

    /// Returns the number of samples that its field has along each axis.
    pub fn size(&self) -> USizeVec2 {
        self.bounds.size()
    }

    /// Returns the south-east sample of the grid.
    pub(super) fn last_sample(&self) -> IVec2 {
        (self.bounds.size() - 1).as_ivec2()
    }

    /// Returns the side, in cells, of the square that the tree covers: a power of two.
    pub(super) fn span(&self) -> i32 {
        (self.last_sample().max_element() as u32).next_power_of_two() as i32
    }

    /// Returns the two triangles that make up the whole square.
    pub(super) fn roots(&self) -> [Corners; 2] {
        let north_west = IVec2::ZERO;
        let north_east = IVec2::X * self.span();
        let south_west = IVec2::Y * self.span();
        let south_east = north_east + south_west;
        [
            [north_east, north_west, south_east],
            [south_west, south_east, north_west],
        ]
    }

    /// Returns whether any of a triangle lies on the grid.
    pub(super) fn covers(&self, [apex, left, right]: Corners) -> bool {
        let min = apex.min(left).min(right);
        min.cmpge(IVec2::ZERO).all() && min.cmplt(self.last_sample()).all()
    }

    /// Returns the bound of the diamond at `centre`, or `None` if the centre is off the grid.
    pub(super) fn bound_at(&self, centre: IVec2) -> Option<ErrorBound> {
        if centre.cmplt(IVec2::ZERO).any() || centre.cmpgt(self.last_sample()).any() {
            return None;
        }
        Some(self.bounds[(centre.x as usize, centre.y as usize)])
    }

    /// Returns where a triangle splits, or `None` if it is too small to split.
    pub(super) fn split_point(&self, [_, left, right]: Corners) -> Option<SplitPoint> {
        let centre = (left + right) / 2;
        let is_a_sample = centre * 2 == left + right;
        if !is_a_sample {
            return None;
        }
        let bound = self.bound_at(centre).unwrap_or(ErrorBound::INFINITE);
        Some(SplitPoint { centre, bound })
    }
}
