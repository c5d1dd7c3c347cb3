//! What the diamonds of one size and direction share, worked out once so that each is measured quickly.

use glam::{IVec2, Vec4};

/// A larger diamond is searched by its children's bounds sooner than it is read whole.
const LARGEST_STENCIL: i32 = 64;

pub(super) struct Diamond<'a> {
    /// From the centre to one end of the hypotenuse, and to the centre of each child.
    pub reach: IVec2,
    pub children: &'a [IVec2],
    /// How far it spreads along each axis.
    pub half: i32,
    pub is_measured: bool,
    pub has_stencil: bool,
    /// Offsets are in a grid's cells.
    pub child_offsets: Option<[isize; 4]>,
    end_offset: isize,
    apex_offset: isize,
    /// The samples within it. Its children answer for those on its sides.
    stencil: Vec<FourSamples>,
}

struct FourSamples {
    offset: isize,
    /// 1 for a sample within the diamond, else 0.
    within: Vec4,
    /// Of that end of the hypotenuse, and of the two apexes.
    weights: [Vec4; 3],
}

impl<'a> Diamond<'a> {
    pub fn new(reach: IVec2, children: &'a [IVec2], is_measured: bool, width: usize) -> Self {
        let (half, whole) = (reach.abs().max_element(), reach.length_squared() as f32);
        let has_stencil = is_measured && half <= LARGEST_STENCIL;
        let offset = |way: IVec2| way.y as isize * width as isize + way.x as isize;
        let four = |first: IVec2| {
            let shares = |axis: IVec2| {
                Vec4::from([0, 1, 2, 3].map(|x| (first + IVec2::X * x).dot(axis) as f32)) / whole
            };
            let (along, aside) = (shares(reach), shares(reach.perp()));
            let within = Vec4::select(
                (along.abs() + aside.abs()).cmplt(Vec4::ONE),
                Vec4::ONE,
                Vec4::ZERO,
            );
            let weights = [along, aside.max(Vec4::ZERO), (-aside).max(Vec4::ZERO)];
            FourSamples {
                offset: offset(first),
                within,
                weights,
            }
        };
        let row = |z: i32| {
            let far = half
                - 1
                - if reach.x != 0 && reach.y != 0 {
                    0
                } else {
                    z.abs()
                };
            (-far..=far).step_by(4).map(move |x| IVec2::new(x, z))
        };
        let stencil = if has_stencil {
            (1 - half..half).flat_map(row).map(four).collect()
        } else {
            Vec::new()
        };
        let child_offsets = children.first_chunk().map(|children| children.map(offset));
        let (end_offset, apex_offset) = (offset(reach), offset(reach.perp()));
        Self {
            reach,
            children,
            half,
            is_measured,
            has_stencil,
            child_offsets,
            end_offset,
            apex_offset,
            stencil,
        }
    }

    /// The farthest that a sample within lies from its two triangles. It needs a stencil, and to lie on the grid.
    #[inline(always)]
    pub fn error_m(&self, heights_m: &[f32], centre: usize) -> f32 {
        let height = |offset: isize| heights_m[centre.wrapping_add_signed(offset)];
        let middle_m = (height(-self.end_offset) + height(self.end_offset)) / 2.0;
        if self.half == 1 {
            return (height(0) - middle_m).abs();
        }
        let rise = |offset: isize| Vec4::splat(height(offset) - middle_m);
        let (end_m, left_m, right_m) = (
            rise(self.end_offset),
            rise(self.apex_offset),
            rise(-self.apex_offset),
        );
        let errors_m = self.stencil.iter().fold(Vec4::ZERO, |most_m, four| {
            let [end, left, right] = four.weights;
            let rises_m =
                Vec4::from_slice(&heights_m[centre.wrapping_add_signed(four.offset)..]) - middle_m;
            most_m
                .max((rises_m - end * end_m - left * left_m - right * right_m).abs() * four.within)
        });
        errors_m.max_element()
    }
}
