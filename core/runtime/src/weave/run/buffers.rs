//! The machine's working memory: its slots, its lists, and its stacks of frames and loops.

use super::{StartLoopOp, Tape};
use crate::geometry::Key;
use crate::weave::shapes::LocalFrame;
use glam::{Vec3, Vec3A};

/// The memory that a run needs, which is kept for the next.
#[derive(Debug, Default)]
pub struct Buffers {
    /// The values of variables, constants and intermediate results.
    pub slots: Vec<Vec3A>,
    /// The values of variables that are lists of points.
    pub lists: Vec<Vec<Vec3>>,
    /// The frames to go back to, innermost last.
    pub saved_frames: Vec<LocalFrame>,
    /// Innermost last.
    pub loops: Vec<RunningLoop>,
}

impl Buffers {
    /// Prepares for a run of `tape`. The lists keep their contents, since a tape writes each before
    /// it reads it.
    #[inline]
    pub fn reset(&mut self, tape: &Tape) {
        self.slots.clone_from(&tape.slots);
        if self.lists.len() < tape.list_count as usize {
            self.lists.resize(tape.list_count as usize, Vec::new());
        }
        self.saved_frames.clear();
        self.loops.clear();
    }
}

/// A loop that has been entered and not yet left.
#[derive(Debug)]
pub struct RunningLoop {
    pub start: StartLoopOp,
    /// The value that the loop's number had on entry.
    pub number: f32,
    /// The index of the body's first op.
    pub body: usize,
    /// The index of the next iteration, and the number of iterations.
    pub next_index: u32,
    pub count: u32,
    /// The frame and the key to go back to when the loop ends.
    pub outer_frame: LocalFrame,
    pub outer_key: Key,
}
