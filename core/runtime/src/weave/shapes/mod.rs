//! The geometry that mesh generators draw: the frame (an oriented box), the primitives that fill
//! it, and the tessellation of each primitive.

mod attachment;
mod boxes;
mod drape;
mod faces;
mod foliage;
mod frame;
mod ground;
mod imported;
mod lathe;
mod primitive;
mod prism;
mod roofs;
mod side;
mod sink;
mod sweep;
mod tessellate;
mod wear;

pub use attachment::Attachment;
pub use faces::{FaceWriter, MIN_CROSS_SQUARED};
pub use frame::{BOTTOM_CENTRE, Figure, FrameChangeKind, LocalFrame, MIN_DIVISOR_M, NO_TINT};
pub use ground::{GroundRead, GroundSampler};
pub use primitive::{Form, PlacedPrimitive, Shape};
pub use side::{Axis, Side, SideSet};
pub use sink::Sink;
pub use wear::Wear;
