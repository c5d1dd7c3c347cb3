//! The working memory of the interpreter that runs mesh generators: its slots (registers), its
//! lists of points, and its stacks of saved frames and running loops.

use super::{StartLoopOp, Tape};
use crate::geometry::Key;
use crate::weave::modelling::Modeller;
use crate::weave::shapes::LocalFrame;
use glam::{Vec3, Vec3A};

/// The memory that a run needs. It is reused between runs, to avoid allocating.
#[derive(Debug, Default)]
pub struct Buffers {
    /// The values of variables, constants and intermediate results.
    pub slots: Vec<Vec3A>,
    /// The values of variables that are lists of points.
    pub lists: Vec<Vec<Vec3>>,
    /// The stack of frames (boxes to draw in) that `RestoreFrame` pops.
    pub saved_frames: Vec<LocalFrame>,
    /// The running loops, innermost last.
    pub loops: Vec<RunningLoop>,
    /// It is not reset with the rest, since a tape needs the masses that its survey found.
    pub modeller: Modeller,
}

impl Buffers {
    /// Prepares to run the bytecode in `tape`. The lists are not cleared, since a tape always
    /// writes a list before reading it.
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
    /// The bytecode op that began the loop.
    pub start: StartLoopOp,
    /// The loop's `times` (an iteration count) or `every` (a spacing), as evaluated on entry.
    pub count_or_spacing: f32,
    /// The index of the body's first op.
    pub body: usize,
    /// The index of the next iteration, and the number of iterations.
    pub next_index: u32,
    pub count: u32,
    /// For a loop over faces or parts, the modeller's index of the first.
    pub first_listed: u32,
    /// The frame and the random key to restore when the loop ends.
    pub outer_frame: LocalFrame,
    pub outer_key: Key,
}
