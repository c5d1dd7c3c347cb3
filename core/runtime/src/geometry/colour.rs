use glam::Vec3;
use std::{fmt, str::FromStr};

/// An sRGB colour, written `#rrggbb`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    /// From sRGB channels between 0 and 1.
    #[inline]
    pub fn from_unit(rgb: Vec3) -> Self {
        Self(rgb.to_array().map(|channel| (channel * 255.0 + 0.5) as u8))
    }

    /// The sRGB channels between 0 and 1.
    #[inline]
    pub fn unit(self) -> Vec3 {
        Vec3::from(self.0.map(f32::from)) / 255.0
    }

    #[inline]
    pub fn linear(self) -> Vec3 {
        self.unit().map(|c| {
            if c <= 0.04045 {
                c / 12.92
            } else {
                libm::powf((c + 0.055) / 1.055, 2.4)
            }
        })
    }

    #[must_use]
    #[inline]
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self::from_unit(self.unit().lerp(other.unit(), share))
    }
}

impl FromStr for Colour {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let digits = text.trim().strip_prefix('#').ok_or(())?;
        if digits.len() != 6 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return Err(());
        }
        u32::from_str_radix(digits, 16).map(Self::hex).map_err(drop)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}
