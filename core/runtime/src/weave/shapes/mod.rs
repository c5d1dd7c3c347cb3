//! The geometry that mesh generators draw: the frame (an oriented box), the primitives that fill
//! it, and the tessellation of each primitive.

mod boxes;
mod faces;
mod frame;
mod imported;
mod lathe;
mod primitive;
mod prism;
mod roofs;
mod side;
mod sweep;
mod tessellate;

pub use frame::{BOTTOM_CENTRE, FrameChangeKind, GroundSampler, LocalFrame, MIN_DIVISOR_M};
pub use primitive::{Form, PlacedPrimitive, Shape};
pub use side::{Axis, Side, SideSet};
pub use tessellate::tessellate;
