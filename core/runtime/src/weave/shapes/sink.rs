//! The `Sink` trait, which receives the primitives (boxes, cylinders and so on) that a mesh
//! generator draws, and its implementation that tessellates them into a `Mesh`.

use super::tessellate::tessellate;
use super::{Attachment, PlacedPrimitive};
use crate::geometry::Mesh;

/// Receives the primitives of a run, in the order in which they are drawn.
pub trait Sink {
    fn add(&mut self, primitive: &PlacedPrimitive<'_>);

    /// Receives a socket or a light. Most sinks have no use for them.
    fn attach(&mut self, _attachment: Attachment<'_>) {}

    /// Returns how many triangles the sink stores, so that a caller can limit memory use.
    fn triangles_held(&self) -> usize {
        0
    }

    /// Returns the mesh that the sink draws into, if its vertices can be moved afterwards.
    fn as_mesh(&mut self) -> Option<&mut Mesh> {
        None
    }

    /// Returns the positions of the lights that it keeps beside that mesh. They are moved with it.
    fn light_positions(&mut self) -> &mut [[f32; 3]] {
        &mut []
    }
}

/// Appends each primitive's triangles.
impl Sink for Mesh {
    #[inline]
    fn add(&mut self, primitive: &PlacedPrimitive<'_>) {
        tessellate(primitive, self);
    }

    fn triangles_held(&self) -> usize {
        self.triangle_count()
    }

    fn as_mesh(&mut self) -> Option<&mut Mesh> {
        Some(self)
    }
}

/// Discards everything, for a run that only checks that a generator keeps within its limits.
impl Sink for () {
    fn add(&mut self, _: &PlacedPrimitive<'_>) {}
}
