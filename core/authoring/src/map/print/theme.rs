//! The colours of a printed map, and how each theme tones them.

use crate::map::drawing::{Inks, Mark, Rgba};
use glam::Vec3;
use worldloom_runtime::geometry::Colour;

pub const PAPER: Colour = Colour::hex(0xf6f1e0);
pub const SHALLOWS: Colour = Colour::hex(0xbfe0e4);
pub const DEEPS: Colour = Colour::hex(0x8ab6cf);
pub const COAST: Colour = Colour::hex(0x3a6478);

pub const INKS: Inks = Inks {
    river: [SHALLOWS.0[0], SHALLOWS.0[1], SHALLOWS.0[2], u8::MAX],
    field_wash: (Colour::hex(0xf1e9c2), 0.56),
    roof_wash: (Colour::hex(0xe9c3a3), 0.38),
};

/// What black and white become on parchment, and how much of its own hue a colour keeps.
const SEPIA_INK: Colour = Colour::hex(0x2a170a);
const PARCHMENT: Colour = Colour::hex(0xfbeac2);
const HUE_KEPT: f32 = 0.36;
const LUMINANCE: Vec3 = Vec3::new(0.3, 0.55, 0.15);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MapTheme {
    /// Clean tints, soft hill shading, and water that darkens with depth.
    Atlas,
    /// Brown ink and faded washes on stained paper, with ripples along the coast.
    Parchment,
}

impl MapTheme {
    pub const ALL: [Self; 2] = [Self::Atlas, Self::Parchment];

    pub fn name(self) -> &'static str {
        match self {
            Self::Atlas => "atlas",
            Self::Parchment => "parchment",
        }
    }

    /// Turns one of the atlas's colours into this theme's.
    pub(super) fn tone(self, colour: Vec3) -> Vec3 {
        match self {
            Self::Atlas => colour,
            Self::Parchment => {
                let grey = colour.dot(LUMINANCE);
                SEPIA_INK.unit().lerp(PARCHMENT.unit(), grey) + HUE_KEPT * (colour - grey)
            }
        }
    }

    pub(super) fn tone_mark(self, mark: &mut Mark) {
        let tone = |rgba: &mut Rgba| {
            let [red, green, blue, _] = *rgba;
            rgba[..3].copy_from_slice(
                &Colour::from_unit(self.tone(Colour([red, green, blue]).unit())).0,
            );
        };
        match mark {
            Mark::Line { colour, .. }
            | Mark::Polygon { colour, .. }
            | Mark::Disc { colour, .. } => tone(colour),
            Mark::Label { colour, halo, .. } => {
                tone(colour);
                tone(halo);
            }
        }
    }
}
