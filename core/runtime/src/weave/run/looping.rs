//! The kinds of loop: how often each turns, and the frame that it gives each turn.

use super::{Frame, Side};
use crate::weave::language::list_item;
use glam::{Vec3, Vec3Swizzles};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Looping {
    Count,
    /// As many equal slices along an axis as come nearest to a length, and at least one.
    Repeat(u8),
    /// Front, right, back, left.
    Sides,
    Segments,
    /// Evenly spaced steps along a path, centred on it.
    Along,
}

fn run_length(pair: &[Vec3]) -> f32 {
    pair[0].xz().distance(pair[1].xz())
}

fn path_length(path: &[Vec3]) -> f32 {
    path.windows(2).map(run_length).sum()
}

impl Looping {
    #[inline]
    pub fn turns(self, frame: &Frame, number: f32, path: &[Vec3]) -> u32 {
        match self {
            Self::Count => number as u32,
            Self::Repeat(axis) if frame.size[axis.into()] > 1e-4 => {
                ((frame.size[axis.into()] / number + 0.5) as u32).max(1)
            }
            Self::Repeat(_) => 0,
            Self::Sides => 4,
            Self::Segments => path.len().saturating_sub(1) as u32,
            Self::Along => (path_length(path) / number + 1e-3) as u32,
        }
    }

    #[inline]
    pub fn frame_of_turn(
        self,
        mut frame: Frame,
        turn: u32,
        turns: u32,
        number: f32,
        path: &[Vec3],
    ) -> Frame {
        match self {
            Self::Count => {}
            Self::Repeat(axis) => {
                let length = frame.size / turns as f32;
                frame.slice(axis.into(), length * turn as f32, length);
            }
            Self::Sides => frame.take_side(Side::NAMES[turn as usize % 4].1),
            Self::Segments => frame.span(
                list_item(path, turn as f32).into(),
                list_item(path, turn as f32 + 1.0).into(),
            ),
            Self::Along => {
                let mut distance =
                    (path_length(path) - number * (turns - 1) as f32) / 2.0 + number * turn as f32;
                for pair in path.windows(2).filter(|pair| run_length(pair) > 0.0) {
                    if distance <= run_length(pair) {
                        let (origin, size) = (
                            frame.point(pair[0].lerp(pair[1], distance / run_length(pair)).into()),
                            frame.size,
                        );
                        frame.span(pair[0].with_y(0.0).into(), pair[1].with_y(0.0).into());
                        (frame.origin, frame.size) = (origin, size);
                        break;
                    }
                    distance -= run_length(pair);
                }
            }
        }
        frame
    }
}
