//! Running a generator: the tape, the frame that it moves, and the sinks that take its primitives.

mod frame;
mod lathe;
mod looping;
mod machine;
mod primitive;
mod sink;
mod sweep;
mod tape;
mod tessellate;

pub use frame::{Frame, FrameChange, Ground, Side};
pub use looping::Looping;
pub use machine::{Instance, Machine};
pub use primitive::{Faces, Form, Primitive, Shape};
pub use sink::{Collider, PrimitiveInstance, PrimitiveList, Sink};
pub use tape::{FRAME_SIZE, List, Op, Slot, Tape};
