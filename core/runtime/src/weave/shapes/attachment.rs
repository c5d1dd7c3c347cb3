//! What a generator can put out besides shapes: sockets and lights.

use super::LocalFrame;
use glam::Vec3;

/// A socket or a light, at the origin of its frame.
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
}
