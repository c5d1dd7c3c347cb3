//! Precomputed geometry for measuring the height error of diamonds (pairs of bintree triangles that
//! share a hypotenuse). All diamonds of one size and direction share one [`DiamondShape`].
//!
//! The main part is a stencil: the samples inside such a diamond, four at a time for SIMD, with the
//! weights that give the height of its triangles at each.

use glam::{IVec2, Vec4};

/// For a larger diamond, searching its children's bounds is faster than reading every sample.
const MAX_STENCIL_RADIUS: i32 = 64;

/// The geometry of a diamond, relative to its centre.
pub(super) struct DiamondShape<'a> {
    /// From the centre to one end of the hypotenuse, in samples.
    pub to_end: IVec2,
    /// From the diamond's centre to each child's centre. The finest diamonds have none.
    pub to_children: &'a [IVec2],
    /// How many cells it reaches from its centre, along the axes.
    pub radius: i32,
    /// Whether its error is to be measured from the samples, and not estimated from its children.
    pub is_measured: bool,
    pub has_stencil: bool,
    /// `to_children` as offsets into a grid's cells.
    pub child_offsets: Option<[isize; 4]>,
    /// The offset to one end of the hypotenuse. Its negative leads to the other.
    end_offset: isize,
    /// The offset to the left apex. Its negative leads to the right one.
    apex_offset: isize,
    /// The samples strictly inside. Those on its sides are covered by its children's bounds.
    stencil: Vec<FourSamples>,
}

/// Four neighbouring samples in a row.
struct FourSamples {
    /// From the diamond's centre to the first, in a grid's cells.
    offset: isize,
    /// 1 for a sample inside the diamond, and otherwise 0.
    is_inside: Vec4,
    /// How much the end of the hypotenuse adds to the triangles' height at each sample.
    end_weights: Vec4,
    left_apex_weights: Vec4,
    right_apex_weights: Vec4,
}

impl<'a> DiamondShape<'a> {
    /// Precomputes a shape. `width` is the width of the grid in which such diamonds are to be
    /// measured.
    pub fn new(to_end: IVec2, to_children: &'a [IVec2], is_measured: bool, width: usize) -> Self {
        let radius = to_end.abs().max_element();
        let has_stencil = is_measured && radius <= MAX_STENCIL_RADIUS;
        let offset = |step: IVec2| cell_offset(step, width);
        Self {
            to_end,
            to_children,
            radius,
            is_measured,
            has_stencil,
            child_offsets: to_children.first_chunk().map(|steps| steps.map(offset)),
            end_offset: offset(to_end),
            apex_offset: offset(to_end.perp()),
            stencil: if has_stencil {
                stencil(to_end, radius, width)
            } else {
                Vec::new()
            },
        }
    }

    /// Returns the largest vertical distance of an interior sample from the diamond's two
    /// triangles. The shape must have a stencil, and the diamond around the cell `centre` must lie
    /// wholly on the grid.
    #[inline(always)]
    pub fn error_m(&self, heights_m: &[f32], centre: usize) -> f32 {
        let height_m = |offset: isize| heights_m[centre.wrapping_add_signed(offset)];
        let middle_m = (height_m(-self.end_offset) + height_m(self.end_offset)) / 2.0;
        if self.radius == 1 {
            return (height_m(0) - middle_m).abs();
        }

        // From here on, heights are measured from the middle of the hypotenuse.
        let end_m = height_m(self.end_offset) - middle_m;
        let left_apex_m = height_m(self.apex_offset) - middle_m;
        let right_apex_m = height_m(-self.apex_offset) - middle_m;

        let mut max_m = Vec4::ZERO;
        for four in &self.stencil {
            let first = centre.wrapping_add_signed(four.offset);
            let ground_m = Vec4::from_slice(&heights_m[first..]) - middle_m;
            let errors_m = ground_m
                - four.end_weights * end_m
                - four.left_apex_weights * left_apex_m
                - four.right_apex_weights * right_apex_m;
            max_m = max_m.max(errors_m.abs() * four.is_inside);
        }
        max_m.max_element()
    }
}

/// Converts a 2D step to an index offset in a row-major grid that is `width` samples wide.
fn cell_offset(step: IVec2, width: usize) -> isize {
    step.y as isize * width as isize + step.x as isize
}

fn stencil(to_end: IVec2, radius: i32, width: usize) -> Vec<FourSamples> {
    // With a diagonal hypotenuse the diamond is an upright square. Otherwise its rows taper.
    let is_upright_square = to_end.x != 0 && to_end.y != 0;

    let mut stencil = Vec::new();
    for z in 1 - radius..radius {
        let taper = if is_upright_square { 0 } else { z.abs() };
        let last_x = radius - 1 - taper;
        for x in (-last_x..=last_x).step_by(4) {
            stencil.push(FourSamples::new(IVec2::new(x, z), to_end, width));
        }
    }
    stencil
}

impl FourSamples {
    /// Computes the weights of four samples. `first` is relative to the diamond's centre.
    fn new(first: IVec2, to_end: IVec2, width: usize) -> Self {
        // How far each sample lies from the centre towards a corner, where 1 is the corner.
        let fractions_towards = |corner: IVec2| {
            let dots = [0, 1, 2, 3].map(|x| (first + IVec2::X * x).dot(corner) as f32);
            Vec4::from(dots) / to_end.length_squared() as f32
        };
        let along = fractions_towards(to_end);
        let across = fractions_towards(to_end.perp());

        let is_inside = (along.abs() + across.abs()).cmplt(Vec4::ONE);
        Self {
            offset: cell_offset(first, width),
            is_inside: Vec4::select(is_inside, Vec4::ONE, Vec4::ZERO),
            end_weights: along,
            left_apex_weights: across.max(Vec4::ZERO),
            right_apex_weights: (-across).max(Vec4::ZERO),
        }
    }
}
