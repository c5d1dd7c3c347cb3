//! The kinds of loop: how many iterations each has, and the frame that it gives each iteration.

use crate::weave::language::list_item;
use crate::weave::shapes::{LocalFrame, Side};
use glam::{Vec3, Vec3Swizzles};

/// `Repeat` skips a frame that is no longer than this along its axis.
const MIN_REPEAT_LENGTH_M: f32 = 1e-4;
/// The share of a step by which a path may fall short and still get that step, to allow for
/// rounding.
const STEP_TOLERANCE: f32 = 1e-3;

/// What a loop iterates over. A loop has a number and a path, and each kind uses what it needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LoopKind {
    /// `For`: as many times as the number says, in an unchanged frame.
    Count,
    /// Equal slices of the frame along axis 0, 1 or 2, whose length is as near as possible to the
    /// number. There is at least one.
    Repeat(u8),
    /// The frame's front, right, back and left.
    Sides,
    /// Each segment of the path.
    Segments,
    /// Points along the path that lie the number apart, centred on the path.
    Along,
}

impl LoopKind {
    /// How many iterations the loop has when it is entered in `frame`.
    #[inline]
    pub fn iteration_count(self, frame: &LocalFrame, number: f32, path: &[Vec3]) -> u32 {
        match self {
            Self::Count => number as u32,
            Self::Repeat(axis) => {
                let length_m = frame.size[axis.into()];
                if length_m > MIN_REPEAT_LENGTH_M {
                    ((length_m / number + 0.5) as u32).max(1)
                } else {
                    0
                }
            }
            Self::Sides => Side::WALLS.len() as u32,
            Self::Segments => path.len().saturating_sub(1) as u32,
            Self::Along => (path_length_m(path) / number + STEP_TOLERANCE) as u32,
        }
    }

    /// The frame of iteration `index` out of `count`, in a loop that was entered in `frame`.
    #[inline]
    pub fn iteration_frame(
        self,
        mut frame: LocalFrame,
        index: u32,
        count: u32,
        number: f32,
        path: &[Vec3],
    ) -> LocalFrame {
        match self {
            Self::Count => {}
            Self::Repeat(axis) => {
                let length = frame.size / count as f32;
                frame.slice(axis.into(), length * index as f32, length);
            }
            Self::Sides => frame.take_side(Side::WALLS[index as usize % Side::WALLS.len()]),
            Self::Segments => {
                let from = list_item(path, index as f32);
                let to = list_item(path, index as f32 + 1.0);
                frame.span(from.into(), to.into());
            }
            Self::Along => {
                let margin_m = (path_length_m(path) - number * (count - 1) as f32) / 2.0;
                move_along(&mut frame, path, margin_m + number * index as f32);
            }
        }
        frame
    }
}

/// Moves the frame to a point of the path, with its X axis level and along the path. The frame
/// keeps its size.
#[inline]
fn move_along(frame: &mut LocalFrame, path: &[Vec3], mut distance_m: f32) {
    for segment in path.windows(2) {
        let length_m = segment_length_m(segment);
        if length_m > 0.0 {
            if distance_m <= length_m {
                let local_point = segment[0].lerp(segment[1], distance_m / length_m);
                let origin = frame.point(local_point.into());
                let size = frame.size;

                frame.span(segment[0].with_y(0.0).into(), segment[1].with_y(0.0).into());
                frame.origin = origin;
                frame.size = size;
                return;
            }
            distance_m -= length_m;
        }
    }
}

/// The distance between two points, as seen from above.
#[inline]
fn segment_length_m(segment: &[Vec3]) -> f32 {
    segment[0].xz().distance(segment[1].xz())
}

fn path_length_m(path: &[Vec3]) -> f32 {
    path.windows(2).map(segment_length_m).sum()
}
