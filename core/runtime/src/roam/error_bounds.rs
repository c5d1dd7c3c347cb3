//! Computes the height error bounds from which the adaptive (ROAM) ground mesh decides where to
//! split. Each diamond (a pair of bintree triangles that share a hypotenuse) has one. They are
//! computed from the finest diamonds up, so that a parent's bound covers its children's.
//!
//! ROAM bounds a diamond by adding the error at its centre to its children's. That is quick, but
//! needs up to three times the triangles. So wherever it can be afforded, a diamond is measured
//! against the samples under it instead.
//!
//! A bound also has a flag for whether anything is built on that ground, which parents inherit.

use super::bintree::{Bintree, Corners, ErrorBound, halves};
use super::diamond_shape::DiamondShape;
use crate::geometry::{Grid, Region};
use glam::{IVec2, Vec3};

/// A bound this close to the error found so far is accepted without a search. Otherwise rounding
/// errors would force a full search of every even slope.
const SLACK_M: f32 = 1e-4;
/// A diamond's descendants spread over this many times its own radius.
pub(super) const DESCENDANT_SPREAD: i32 = 3;

/// Says whether anything is built at a sample.
type IsBuilt<'a> = &'a dyn Fn(IVec2) -> bool;

/// Recomputes the bounds that depend on some regions of the heights. Diamonds with a radius of up to
/// `max_measured_radius` cells are measured. Without `is_built`, each keeps the flag that it has.
pub(super) fn compute(
    tree: &mut Bintree,
    heights_m: &Grid<f32>,
    changed: &[Region],
    max_measured_radius: i32,
    is_built: Option<IsBuilt<'_>>,
) {
    let span = tree.span();
    let mut measurer = ErrorMeasurer {
        tree,
        heights_m,
        is_built,
    };

    let mut radius = 1;
    while radius < span {
        let diameter = 2 * radius;
        let spread = (DESCENDANT_SPREAD * radius) as usize;
        let affected = changed
            .iter()
            .map(|region| region.grown(spread, heights_m.size()));
        let levels = Vec::from_iter(
            Region::merged(affected)
                .into_iter()
                .map(|region| TreeLevel {
                    radius,
                    first: region.first.as_ivec2() / diameter * diameter,
                    end: region.end.as_ivec2(),
                    is_measured: radius <= max_measured_radius,
                }),
        );
        for &level in &levels {
            measurer.bound_straight_diamonds(level);
        }
        for &level in &levels {
            measurer.bound_diagonal_diamonds(level);
        }
        radius = diameter;
    }
    tree.bounds.track();
}

/// The diamonds of one size within a rectangle of samples.
#[derive(Clone, Copy)]
struct TreeLevel {
    /// How many cells each reaches from its centre, along the axes.
    radius: i32,
    /// The rectangle's first sample. It is a multiple of twice the radius.
    first: IVec2,
    end: IVec2,
    is_measured: bool,
}

/// A corner of a triangle that is being compared with a plane.
#[derive(Clone, Copy)]
struct PlaneCorner {
    sample: IVec2,
    /// The plane's height here.
    plane_m: f32,
    /// How far the ground is from the plane here.
    gap_m: f32,
}

struct ErrorMeasurer<'a> {
    tree: &'a mut Bintree,
    heights_m: &'a Grid<f32>,
    is_built: Option<IsBuilt<'a>>,
}

impl ErrorMeasurer<'_> {
    /// Bounds the diamonds whose hypotenuse lies along an axis. Their children are the diagonal
    /// diamonds of half the radius.
    fn bound_straight_diamonds(&mut self, level: TreeLevel) {
        let TreeLevel {
            radius,
            first,
            end,
            is_measured,
        } = level;
        let diagonals = [(-1, -1), (1, -1), (-1, 1), (1, 1)];
        let to_children = diagonals.map(|direction| IVec2::from(direction) * (radius / 2));
        let to_children = if radius > 1 { &to_children[..] } else { &[] };

        let width = self.heights_m.width();
        let along_x = DiamondShape::new(IVec2::X * radius, to_children, is_measured, width);
        let along_z = DiamondShape::new(IVec2::Y * radius, to_children, is_measured, width);

        for z in (first.y..end.y).step_by(radius as usize) {
            let is_even_row = z / radius % 2 == 0;
            let shape = if is_even_row { &along_x } else { &along_z };
            let first_x = if is_even_row {
                first.x + radius
            } else {
                first.x
            };
            for x in (first_x..end.x).step_by(2 * radius as usize) {
                self.bound(IVec2::new(x, z), shape);
            }
        }
    }

    /// Bounds the diamonds whose hypotenuse is diagonal. Their children are the straight diamonds
    /// of the same radius.
    fn bound_diagonal_diamonds(&mut self, level: TreeLevel) {
        let TreeLevel {
            radius,
            first,
            end,
            is_measured,
        } = level;
        let axes = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
        let to_children = axes.map(|axis| axis * radius);

        let width = self.heights_m.width();
        let shape = |direction: IVec2| {
            DiamondShape::new(direction * radius, &to_children, is_measured, width)
        };
        let to_south_east = shape(IVec2::new(1, 1));
        let to_north_east = shape(IVec2::new(1, -1));

        let diameter = 2 * radius;
        for z in (first.y + radius..end.y).step_by(diameter as usize) {
            for x in (first.x + radius..end.x).step_by(diameter as usize) {
                // The two directions alternate like the squares of a chessboard.
                let is_even_square = (x ^ z) & diameter == 0;
                let shape = if is_even_square {
                    &to_south_east
                } else {
                    &to_north_east
                };
                self.bound(IVec2::new(x, z), shape);
            }
        }
    }

    /// Bounds one diamond. Nearly all are small and clear of the edge, and take the fast path here:
    /// a stencil, which is a precomputed list of the samples inside the diamond.
    #[inline(always)]
    fn bound(&mut self, centre: IVec2, shape: &DiamondShape<'_>) {
        if let Some(is_built) = self.is_built {
            let sample = (centre.x as usize, centre.y as usize);
            self.tree.bounds[sample] = ErrorBound::new(0.0, is_built(centre));
        }
        let cells_to_edge = centre.min(self.tree.last_sample() - centre).min_element();
        if !shape.has_stencil || cells_to_edge < shape.radius {
            self.bound_without_stencil(centre, shape);
            return;
        }

        let bounds = self.tree.bounds.cells();
        let index = centre.y as usize * self.heights_m.width() + centre.x as usize;
        let mut error_m = shape.error_m(self.heights_m.cells(), index);
        let mut has_built_ground = bounds[index].has_built_ground();
        if let Some(child_offsets) = &shape.child_offsets {
            for &offset in child_offsets {
                let child = bounds[index.wrapping_add_signed(offset)];
                // Not `max`, whose handling of NaN costs time here.
                if child.error_m() > error_m {
                    error_m = child.error_m();
                }
                has_built_ground |= child.has_built_ground();
            }
        }
        let sample = (centre.x as usize, centre.y as usize);
        self.tree.bounds[sample] = ErrorBound::new(error_m, has_built_ground);
    }

    /// Bounds a diamond of any size, anywhere.
    fn bound_without_stencil(&mut self, centre: IVec2, shape: &DiamondShape<'_>) {
        let sample = (centre.x as usize, centre.y as usize);
        let mut children_m = 0.0_f32;
        let mut has_built_ground = self.tree.bounds[sample].has_built_ground();
        for &offset in shape.to_children {
            if let Some(child) = self.tree.bound_at(centre + offset) {
                children_m = children_m.max(child.error_m());
                has_built_ground |= child.has_built_ground();
            }
        }

        let error_m = if self.is_cut_by_edge(centre, shape) {
            // An infinite error forces the diamond to split.
            f32::INFINITY
        } else if shape.is_measured && !shape.to_children.is_empty() {
            self.search_diamond(centre, shape.to_end, children_m)
        } else {
            // ROAM's own bound, the "wedgie", which is exact for the finest diamonds.
            let ends_m =
                self.height_m(centre - shape.to_end) + self.height_m(centre + shape.to_end);
            children_m + (self.height_m(centre) - ends_m / 2.0).abs()
        };
        self.tree.bounds[sample] = ErrorBound::new(error_m, has_built_ground);
    }

    /// Returns whether the grid's edge passes through either of a diamond's triangles. It does not
    /// if it runs between them, along the hypotenuse.
    fn is_cut_by_edge(&self, centre: IVec2, shape: &DiamondShape<'_>) -> bool {
        let last = self.tree.last_sample();
        let crosses_edge = (centre + shape.radius).cmpgt(last);
        let lies_along_edge = centre.cmpeq(last) & shape.to_end.cmpeq(IVec2::ZERO);
        (crosses_edge & !lies_along_edge).any()
    }

    /// Returns the largest vertical distance of any sample from a diamond's triangles, or `max_m`
    /// if that is more.
    fn search_diamond(&self, centre: IVec2, to_end: IVec2, mut max_m: f32) -> f32 {
        for to_end in [to_end, -to_end] {
            let corners: Corners = [centre + to_end.perp(), centre - to_end, centre + to_end];
            if self.tree.covers(corners) {
                let triangle = corners.map(|sample| PlaneCorner {
                    sample,
                    plane_m: self.height_m(sample),
                    gap_m: 0.0,
                });
                max_m = self.search_triangle(triangle, max_m);
            }
        }
        max_m
    }

    /// Returns the largest vertical distance of a triangle's samples from a plane, or `max_m` if
    /// that is more. A half of the triangle is skipped if its own bound shows that it cannot exceed
    /// `max_m`.
    fn search_triangle(&self, triangle: [PlaneCorner; 3], mut max_m: f32) -> f32 {
        let [_, left, right] = triangle;
        let sample = (left.sample + right.sample) / 2;
        let plane_m = (left.plane_m + right.plane_m) / 2.0;
        let gap_m = (self.height_m(sample) - plane_m).abs();
        max_m = max_m.max(gap_m);

        let centre = PlaneCorner {
            sample,
            plane_m,
            gap_m,
        };
        for half in halves(triangle, centre) {
            let Some(split) = self.tree.split_point(half.map(|corner| corner.sample)) else {
                continue;
            };
            let gaps_m = Vec3::from(half.map(|corner| corner.gap_m));
            let limit_m = gaps_m.max_element() + split.bound.error_m();
            max_m = if limit_m <= max_m + SLACK_M {
                max_m.max(limit_m)
            } else {
                self.search_triangle(half, max_m)
            };
        }
        max_m
    }

    fn height_m(&self, sample: IVec2) -> f32 {
        self.heights_m.clamped(sample.x as isize, sample.y as isize)
    }
}
