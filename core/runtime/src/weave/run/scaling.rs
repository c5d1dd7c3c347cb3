//! Enlarges or shrinks what a generator draws, about the position of its instance.

use crate::geometry::Mesh;
use crate::weave::shapes::{Attachment, LocalFrame, PlacedPrimitive, Sink};
use glam::{Vec3, Vec3A};

/// A uniform change of size, which leaves one point where it is.
#[derive(Debug, Clone, Copy)]
pub struct Scaling {
    pub centre: Vec3,
    pub factor: f32,
}

impl Scaling {
    pub fn point(self, point: Vec3) -> Vec3 {
        self.centre + (point - self.centre) * self.factor
    }

    pub fn apply_to(self, positions: &mut [[f32; 3]]) {
        for position in positions {
            *position = self.point((*position).into()).into();
        }
    }

    fn frame(self, frame: &LocalFrame) -> LocalFrame {
        LocalFrame {
            origin: Vec3A::from(self.point(frame.origin.into())),
            axes: frame.axes.map(|axis| axis * self.factor),
            ..*frame
        }
    }
}

/// Scales each primitive on its way to a sink. That lengthens normals, so a mesh is scaled by its
/// vertices instead.
pub(super) struct ScaledSink<'a> {
    pub sink: &'a mut dyn Sink,
    pub scaling: Scaling,
}

impl Sink for ScaledSink<'_> {
    fn add(&mut self, primitive: &PlacedPrimitive<'_>) {
        let mut surface: Option<Mesh> = primitive.surface.cloned();
        if let Some(surface) = &mut surface {
            self.scaling.apply_to(&mut surface.positions);
        }
        self.sink.add(&PlacedPrimitive {
            frame: &self.scaling.frame(primitive.frame),
            surface: surface.as_ref(),
            ..*primitive
        });
    }

    fn attach(&mut self, attachment: Attachment<'_>) {
        let frame = self.scaling.frame(attachment.frame());
        let mut scaled = attachment.in_frame(&frame);
        if let Attachment::Light { range_m, .. } = &mut scaled {
            *range_m *= self.scaling.factor;
        }
        self.sink.attach(scaled);
    }

    fn triangles_held(&self) -> usize {
        self.sink.triangles_held()
    }
}
