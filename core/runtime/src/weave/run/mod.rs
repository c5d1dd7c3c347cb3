//! Runs compiled mesh generators. A [`Tape`] is the bytecode, a [`Machine`] interprets it, and a
//! [`Sink`](super::Sink) receives the primitives that it draws.

mod attachments;
mod buffers;
mod colliders;
mod execution;
mod instancing;
mod interior;
mod loops;
mod machine;
mod moving;
mod scaling;
mod tape;

pub use attachments::{Attachments, Light, Socket};
pub use colliders::Collider;
pub use instancing::{PrimitiveInstance, PrimitiveList};
pub use interior::{Door, FloorDrawing, Interior, Room, Stairs};
pub use loops::LoopKind;
pub use machine::{Invocation, Machine};
pub use scaling::Scaling;
pub use tape::{
    ChangeFrameOp, DrawOp, FRAME_EXTENT_SLOTS, FRAME_SIZE_SLOT, JumpOp, ListRef, ModelOp, Op, Slot,
    StartLoopOp, Tape, TapeInput, ZERO_SLOT,
};
