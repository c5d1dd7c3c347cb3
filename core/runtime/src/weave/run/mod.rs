//! Running a compiled generator: the tape, the machine that interprets it, and the sinks that
//! receive its primitives.

mod buffers;
mod colliders;
mod execution;
mod instancing;
mod loops;
mod machine;
mod sink;
mod tape;

pub use colliders::Collider;
pub use instancing::{PrimitiveInstance, PrimitiveList};
pub use loops::LoopKind;
pub use machine::{Invocation, Machine};
pub use sink::Sink;
pub use tape::{
    ChangeFrameOp, DrawOp, FRAME_EXTENT_SLOTS, FRAME_SIZE_SLOT, JumpOp, ListRef, Op, Slot,
    StartLoopOp, Tape, TapeInput, ZERO_SLOT,
};
