//! Moves what a generator draws, for a sink whose contents cannot be moved afterwards.

use crate::geometry::Mesh;
use crate::weave::shapes::{Attachment, GroundSampler, LocalFrame, PlacedPrimitive, Sink, Wear};
use glam::{Vec3, Vec3A};

pub(super) struct MovedSink<'a> {
    pub sink: &'a mut dyn Sink,
    pub offset: Vec3,
    /// The ground as it lies after the move.
    pub ground: Option<GroundSampler<'a>>,
}

impl MovedSink<'_> {
    fn frame(&self, frame: &LocalFrame) -> LocalFrame {
        LocalFrame {
            origin: frame.origin + Vec3A::from(self.offset),
            ..*frame
        }
    }
}

impl Sink for MovedSink<'_> {
    fn add(&mut self, primitive: &PlacedPrimitive<'_>) {
        let mut surface: Option<Mesh> = primitive.surface.cloned();
        for position in surface
            .iter_mut()
            .flat_map(|surface| &mut surface.positions)
        {
            *position = (Vec3::from(*position) + self.offset).into();
        }
        let wear = primitive.wear.map(|wear| Wear {
            floor_y: wear.floor_y + self.offset.y,
            ..*wear
        });
        self.sink.add(&PlacedPrimitive {
            frame: &self.frame(primitive.frame),
            surface: surface.as_ref(),
            wear: wear.as_ref(),
            ground: self.ground.as_ref(),
            ..*primitive
        });
    }

    fn attach(&mut self, attachment: Attachment<'_>) {
        self.sink
            .attach(attachment.in_frame(&self.frame(attachment.frame())));
    }

    fn triangles_held(&self) -> usize {
        self.sink.triangles_held()
    }
}
