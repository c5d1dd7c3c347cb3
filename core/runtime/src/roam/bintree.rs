//! The nested error bounds.

use super::diamond::Diamond;
use crate::geometry::{Grid, HeightField, Region};
use glam::{IVec2, Vec2, Vec3};

/// A street lies a little higher above the ground than this.
pub const BUILT_TOLERANCE_M: f32 = 0.06;
/// After sculpting, diamonds that reach farther than this many cells are bounded from their children, not measured.
const LARGEST_REMEASURED: i32 = 8;
/// A bound is taken for the true error if it is this near, so that a slope's rounding is not searched through.
const SLACK_M: f32 = 1e-4;

/// The apex, then the two ends of the hypotenuse, in samples.
pub(super) type Corners = [IVec2; 3];

/// A diamond's error in metres, negated if something is built on it.
#[derive(Clone, Copy, Default)]
pub(super) struct Bound(f32);

impl Bound {
    fn new(error_m: f32, holds_built_ground: bool) -> Self {
        Self(if holds_built_ground {
            -error_m
        } else {
            error_m
        })
    }

    /// Infinite where the grid's edge cuts through the diamond, or through one below it.
    pub fn error_m(self) -> f32 {
        self.0.abs()
    }

    pub fn holds_built_ground(self) -> bool {
        self.0.is_sign_negative()
    }
}

/// Holds no heights: give its methods the field that it was made from.
#[derive(Clone)]
pub struct Bintree {
    pub(super) bounds: Grid<Bound>,
}

impl Bintree {
    pub fn new(field: &HeightField, is_built: impl Fn(Vec2) -> bool) -> Self {
        let (size, cell_m) = (field.heights_m.size(), field.cell_m());
        let bounds = Grid::from_fn(size.x, size.y, |x, z| {
            Bound::new(0.0, is_built(Vec2::new(x as f32, z as f32) * cell_m))
        });
        let mut tree = Self { bounds };
        tree.bound_all(&field.heights_m, Region::whole(size), i32::MAX);
        tree
    }

    /// Takes in new heights within a region, at a cost in proportion to its area. The bounds hold, but those of large
    /// diamonds are looser than a new tree's.
    pub fn update(&mut self, field: &HeightField, changed: Region) {
        self.bound_all(&field.heights_m, changed, LARGEST_REMEASURED);
    }

    /// The last sample.
    pub(super) fn last(&self) -> IVec2 {
        (self.bounds.size() - 1).as_ivec2()
    }

    /// The power of two that covers the grid, in cells.
    fn span(&self) -> i32 {
        (self.last().max_element() as u32).next_power_of_two() as i32
    }

    pub(super) fn roots(&self) -> [Corners; 2] {
        let (north_east, south_west) = (IVec2::X * self.span(), IVec2::Y * self.span());
        let south_east = north_east + south_west;
        [
            [north_east, IVec2::ZERO, south_east],
            [south_west, south_east, IVec2::ZERO],
        ]
    }

    /// Whether any of a triangle lies on the grid.
    pub(super) fn covers(&self, [apex, left, right]: Corners) -> bool {
        let least = apex.min(left).min(right);
        least.cmpge(IVec2::ZERO).all() && least.cmplt(self.last()).all()
    }

    fn get(&self, centre: IVec2) -> Option<Bound> {
        let is_on_grid = centre.cmpge(IVec2::ZERO).all() && centre.cmple(self.last()).all();
        is_on_grid.then(|| self.bounds[(centre.x as usize, centre.y as usize)])
    }

    /// The centre and the bound of a triangle's diamond, unless it is too small to split.
    pub(super) fn diamond_of(&self, [_, left, right]: Corners) -> Option<(IVec2, Bound)> {
        let centre = (left + right) / 2;
        (centre * 2 == left + right)
            .then(|| (centre, self.get(centre).unwrap_or(Bound(f32::INFINITY))))
    }

    /// Level by level from the finest: first the diamonds with a straight hypotenuse, then those with a diagonal one.
    fn bound_all(&mut self, heights_m: &Grid<f32>, changed: Region, largest_measured: i32) {
        let span = self.span();
        for half in (0..)
            .map(|level| 1 << level)
            .take_while(|&half| half < span)
        {
            // What lies below a diamond spreads over three times its own reach.
            let near = changed.grown(3 * half as usize, self.bounds.size());
            let (first, end) = (
                near.first.as_ivec2() / (2 * half) * (2 * half),
                near.end.as_ivec2(),
            );
            let (step, is_measured) = (2 * half as usize, half <= largest_measured);
            let diagonal_children =
                [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|way| IVec2::from(way) * (half / 2));
            let diagonal_children = if half > 1 {
                &diagonal_children[..]
            } else {
                &[]
            };
            let straight_children =
                [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|way| way * half);
            let kind = |reach: (i32, i32), children| {
                Diamond::new(
                    IVec2::from(reach) * half,
                    children,
                    is_measured,
                    heights_m.width(),
                )
            };
            let straight = [
                kind((1, 0), diagonal_children),
                kind((0, 1), diagonal_children),
            ];
            for z in (first.y..end.y).step_by(half as usize) {
                let odd = z / half % 2;
                for x in (first.x + half * (1 - odd)..end.x).step_by(step) {
                    self.bound(heights_m, IVec2::new(x, z), &straight[odd as usize]);
                }
            }
            let diagonal = [
                kind((1, 1), &straight_children),
                kind((1, -1), &straight_children),
            ];
            for z in (first.y + half..end.y).step_by(step) {
                for x in (first.x + half..end.x).step_by(step) {
                    self.bound(
                        heights_m,
                        IVec2::new(x, z),
                        &diagonal[usize::from((x ^ z) & (2 * half) != 0)],
                    );
                }
            }
        }
    }

    /// Nearly all diamonds are small and clear of the edge, and take the short way.
    #[inline(always)]
    fn bound(&mut self, heights_m: &Grid<f32>, centre: IVec2, diamond: &Diamond<'_>) {
        if !diamond.has_stencil || centre.min(self.last() - centre).min_element() < diamond.half {
            return self.bound_any(heights_m, centre, diamond);
        }
        let (bounds, index) = (
            self.bounds.cells_mut(),
            centre.y as usize * heights_m.width() + centre.x as usize,
        );
        let (mut error_m, mut is_built) = (
            diamond.error_m(heights_m.cells(), index),
            bounds[index].holds_built_ground(),
        );
        for child in diamond
            .child_offsets
            .iter()
            .flatten()
            .map(|&offset| bounds[index.wrapping_add_signed(offset)])
        {
            error_m = if child.error_m() > error_m {
                child.error_m()
            } else {
                error_m
            };
            is_built |= child.holds_built_ground();
        }
        bounds[index] = Bound::new(error_m, is_built);
    }

    fn bound_any(
        &mut self,
        heights_m: &Grid<f32>,
        centre: IVec2,
        &Diamond {
            reach,
            children,
            is_measured,
            ..
        }: &Diamond<'_>,
    ) {
        let cell = (centre.x as usize, centre.y as usize);
        let (mut below_m, mut is_built) = (0.0_f32, self.bounds[cell].holds_built_ground());
        for child in children.iter().filter_map(|&way| self.get(centre + way)) {
            (below_m, is_built) = (
                below_m.max(child.error_m()),
                is_built | child.holds_built_ground(),
            );
        }
        // A diamond must split if the grid's edge cuts through either of its triangles.
        let (last, far) = (self.last(), centre + reach.abs().max_element());
        let half_on_edge = |centre: i32, last: i32, reach: i32| centre == last && reach == 0;
        let is_cut = (far.x > last.x && !half_on_edge(centre.x, last.x, reach.x))
            || (far.y > last.y && !half_on_edge(centre.y, last.y, reach.y));
        let height = |at: IVec2| heights_m.clamped(at.x as isize, at.y as isize);
        let error_m = if is_cut {
            f32::INFINITY
        } else if is_measured && !children.is_empty() {
            let halves =
                [reach, -reach].map(|way| [centre + way.perp(), centre - way, centre + way]);
            halves
                .into_iter()
                .filter(|&half| self.covers(half))
                .fold(below_m, |most_m, half| {
                    self.farthest_m(heights_m, half, half.map(height), [0.0; 3], most_m)
                })
        } else {
            // The paper's wedgie, which is exact for the finest diamonds.
            below_m
                + (height(centre) - (height(centre - reach) + height(centre + reach)) / 2.0).abs()
        };
        self.bounds[cell] = Bound::new(error_m, is_built);
    }

    /// The farthest that any sample of a triangle lies from a plane, or `most_m` if that is more. `plane_m` is the
    /// plane's height at the corners, and `gaps_m` their distance from it. A half whose own bound shows that it holds
    /// nothing farther is not searched.
    ///
    /// Summing the errors of midpoints, as ROAM does, is also a bound, but needs up to three times the triangles.
    fn farthest_m(
        &self,
        heights_m: &Grid<f32>,
        [apex, left, right]: Corners,
        [apex_m, left_m, right_m]: [f32; 3],
        [apex_gap_m, left_gap_m, right_gap_m]: [f32; 3],
        most_m: f32,
    ) -> f32 {
        let (centre, middle_m) = ((left + right) / 2, (left_m + right_m) / 2.0);
        let gap_m = (heights_m.clamped(centre.x as isize, centre.y as isize) - middle_m).abs();
        let halves = [
            (
                [centre, apex, left],
                [middle_m, apex_m, left_m],
                [gap_m, apex_gap_m, left_gap_m],
            ),
            (
                [centre, right, apex],
                [middle_m, right_m, apex_m],
                [gap_m, right_gap_m, apex_gap_m],
            ),
        ];
        halves
            .into_iter()
            .fold(most_m.max(gap_m), |most_m, (half, plane_m, gaps_m)| {
                let Some((_, bound)) = self.diamond_of(half) else {
                    return most_m;
                };
                match Vec3::from(gaps_m).max_element() + bound.error_m() {
                    at_most_m if at_most_m <= most_m + SLACK_M => most_m.max(at_most_m),
                    _ => self.farthest_m(heights_m, half, plane_m, gaps_m, most_m),
                }
            })
    }
}
