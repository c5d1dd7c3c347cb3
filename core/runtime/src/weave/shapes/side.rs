//! The six sides of a frame (the oriented box that a mesh generator draws in), sets of sides, and
//! the frame's three axes.

use crate::error::suggest;

/// One of a frame's axes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    X = 0,
    Y = 1,
    Z = 2,
}

impl Axis {
    /// How each axis is written in XML.
    pub const NAMES: &[(&str, Self)] = &[("x", Self::X), ("y", Self::Y), ("z", Self::Z)];

    /// Returns the index of this axis's component in a vector.
    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }
}

/// One side of a frame. The front faces +Z, the right +X and the top +Y.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Front,
    Right,
    Back,
    Left,
    Top,
    Bottom,
}

impl Side {
    /// How each side is written in XML.
    pub const NAMES: &[(&str, Self)] = &[
        ("front", Self::Front),
        ("right", Self::Right),
        ("back", Self::Back),
        ("left", Self::Left),
        ("top", Self::Top),
        ("bottom", Self::Bottom),
    ];

    /// The four upright sides, anticlockwise as seen from above.
    pub const WALLS: [Self; 4] = [Self::Front, Self::Right, Self::Back, Self::Left];

    #[inline]
    fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// A set of sides, such as those that a shape leaves out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct SideSet(u8);

impl SideSet {
    /// Parses a list of side names separated by white space.
    pub fn parse(names: &str) -> Result<Self, String> {
        let mut bits = 0;
        for name in names.split_whitespace() {
            let Some((_, side)) = Side::NAMES.iter().find(|(known, _)| *known == name) else {
                let known = Side::NAMES.iter().map(|(known, _)| known);
                return Err(format!(
                    "has `{name}`, which is not a side{}",
                    suggest(name, known)
                ));
            };
            bits |= side.bit();
        }
        Ok(Self(bits))
    }

    #[inline]
    pub fn contains(self, side: Side) -> bool {
        self.0 & side.bit() != 0
    }
}
