//! Collects the sockets and the lights that a generator puts out, for a game to hang things on.

use crate::geometry::Colour;
use crate::weave::shapes::{Attachment, PlacedPrimitive, Sink};
use glam::{Mat3A, Quat, Vec3A};
use serde::Serialize;

/// A named place on a building or a prop, such as its door or the top of its chimney.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Socket {
    /// Several sockets of one instance may have the same name.
    pub name: String,
    /// In metres.
    pub position: [f32; 3],
    /// A unit quaternion: x, y, z, w. It turns +Z to the socket's front.
    pub rotation: [f32; 4],
}

/// A point that gives light.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Light {
    /// In metres.
    pub position: [f32; 3],
    /// Red, green and blue in sRGB.
    pub srgb: [u8; 3],
    /// How far its light reaches.
    pub range_m: f32,
    /// Its luminous intensity.
    pub candela: f32,
}

/// Sockets and lights, in the order in which their generator made them.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Attachments {
    /// Places to hang things on.
    pub sockets: Vec<Socket>,
    /// Lamps, lanterns and fires.
    pub lights: Vec<Light>,
}

impl Sink for Attachments {
    fn add(&mut self, _: &PlacedPrimitive<'_>) {}

    fn attach(&mut self, attachment: Attachment<'_>) {
        match attachment {
            Attachment::Socket { name, frame } => {
                // A frame that follows a slope is sheared, so its axes are squared first.
                let up = frame.axes[1].normalize_or(Vec3A::Y);
                let right = up
                    .cross(frame.axes[2])
                    .normalize_or(up.any_orthonormal_vector());
                let rotation = Quat::from_mat3a(&Mat3A::from_cols(right, up, right.cross(up)));
                self.sockets.push(Socket {
                    name: name.into(),
                    position: frame.origin.into(),
                    rotation: rotation.normalize().into(),
                });
            }
            Attachment::Light {
                frame,
                colour,
                range_m,
                candela,
            } => self.lights.push(Light {
                position: frame.origin.into(),
                srgb: Colour::from_unit(colour).0,
                range_m: range_m.max(0.0),
                candela: candela.max(0.0),
            }),
            Attachment::Plan { .. } => {}
        }
    }
}
