//! The kinds of loop in a mesh generator: how many iterations each has, and the frame (the box to
//! draw in) that it gives each iteration.

use crate::weave::language::list_item;
use crate::weave::modelling::{FaceFilter, IndoorKind};
use crate::weave::shapes::{Axis, LocalFrame, Side};
use glam::{Vec3, Vec3Swizzles};

/// `Repeat` skips a frame that is no longer than this along its axis.
const MIN_REPEAT_LENGTH_M: f32 = 1e-4;
/// The fraction of a step by which a path may fall short and still get that step, to allow for
/// rounding.
const STEP_TOLERANCE: f32 = 1e-3;

/// What a loop iterates over. Every loop has a `number` (its `times` or `every` attribute) and a
/// `path`, though some kinds ignore them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LoopKind {
    /// `For`: repeats `number` times, in an unchanged frame.
    Count,
    /// One or more equal slices of the frame along an axis, each as close as possible to `number`
    /// metres long.
    Repeat(Axis),
    /// The frame's front, right, back and left.
    Sides,
    /// Each segment of the path.
    Segments,
    /// Points that are `number` metres apart along the path, centred between its ends.
    Along,
    /// Faces of the current figure. The modeller counts them, and gives each its frame.
    Faces(FaceFilter),
    /// Parts of the inside of a building, which the modeller lists in the same way.
    Indoors(IndoorKind),
}

impl LoopKind {
    /// Returns how many iterations the loop has when it is entered in `frame`.
    #[inline]
    pub fn iteration_count(self, frame: &LocalFrame, number: f32, path: &[Vec3]) -> u32 {
        match self {
            Self::Count => number as u32,
            Self::Faces(_) | Self::Indoors(_) => 0,
            Self::Repeat(axis) => {
                let length_m = frame.size[axis.index()];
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

    /// Returns the frame of iteration `index` out of `count`, in a loop that was entered in
    /// `frame`.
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
            Self::Count | Self::Faces(_) | Self::Indoors(_) => {}
            Self::Repeat(axis) => {
                let length = frame.size / count as f32;
                frame.slice(axis, length * index as f32, length);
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

/// Moves the frame `distance_m` along the path, with its X axis horizontal and following the path.
/// The frame keeps its size.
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

/// Returns the horizontal distance between a segment's two points.
#[inline]
fn segment_length_m(segment: &[Vec3]) -> f32 {
    segment[0].xz().distance(segment[1].xz())
}

fn path_length_m(path: &[Vec3]) -> f32 {
    path.windows(2).map(segment_length_m).sum()
}
