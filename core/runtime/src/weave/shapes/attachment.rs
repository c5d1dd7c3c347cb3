//! What a generator can put out besides shapes: sockets, lights, and the plan of its inside.

use super::LocalFrame;
use crate::interior::PlannedBuilding;
use glam::Vec3;

/// A socket, a light or a plan, at the origin of its frame.
#[derive(Debug, Clone, Copy)]
pub enum Attachment<'a> {
    Socket {
        name: &'a str,
        frame: &'a LocalFrame,
    },
    Light {
        frame: &'a LocalFrame,
        /// Red, green and blue in sRGB, from 0 to 1.
        colour: Vec3,
        range_m: f32,
        candela: f32,
    },
    Plan {
        building: PlannedBuilding<'a>,
        frame: &'a LocalFrame,
    },
}

impl<'a> Attachment<'a> {
    pub fn frame(self) -> &'a LocalFrame {
        let (Self::Socket { frame, .. } | Self::Light { frame, .. } | Self::Plan { frame, .. }) =
            self;
        frame
    }

    /// Returns the same in another frame.
    #[must_use]
    pub fn in_frame(mut self, new: &'a LocalFrame) -> Self {
        let (Self::Socket { frame, .. } | Self::Light { frame, .. } | Self::Plan { frame, .. }) =
            &mut self;
        *frame = new;
        self
    }
}
