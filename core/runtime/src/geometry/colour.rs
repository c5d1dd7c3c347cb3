//! 8-bit sRGB colours: parsing and printing `#rrggbb`, and conversion to floats.

use super::unit_to_byte;
use glam::Vec3;
use std::{fmt, str::FromStr};

/// An sRGB colour, written `#rrggbb`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    /// Creates a colour from a number such as `0xa0522d`.
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    /// Creates a colour from sRGB channels between 0 and 1.
    #[inline]
    pub fn from_unit(rgb: Vec3) -> Self {
        Self([
            unit_to_byte(rgb.x),
            unit_to_byte(rgb.y),
            unit_to_byte(rgb.z),
        ])
    }

    /// Returns the sRGB channels between 0 and 1.
    #[inline]
    pub fn unit(self) -> Vec3 {
        let [red, green, blue] = self.0;
        Vec3::new(red.into(), green.into(), blue.into()) / 255.0
    }

    /// Returns the channels in linear light, between 0 and 1.
    #[inline]
    pub fn linear(self) -> Vec3 {
        self.unit().map(srgb_to_linear)
    }

    /// Encodes linear light as sRGB, by the standard's formula.
    pub fn from_linear(rgb: Vec3) -> Self {
        Self::from_unit(rgb.map(|light| {
            if light < 0.0031308 {
                12.92 * light
            } else {
                1.055 * libm::powf(light, 1.0 / 2.4) - 0.055
            }
        }))
    }

    /// Blends in sRGB. `fraction` is how much of `other` to take, from 0 to 1.
    #[must_use]
    #[inline]
    pub fn mix(self, other: Self, fraction: f32) -> Self {
        Self::from_unit(self.unit().lerp(other.unit(), fraction))
    }
}

#[inline]
fn srgb_to_linear(channel: f32) -> f32 {
    if channel <= 0.04045 {
        channel / 12.92
    } else {
        libm::powf((channel + 0.055) / 1.055, 2.4)
    }
}

impl FromStr for Colour {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let digits = text.trim().strip_prefix('#').ok_or(())?;
        if digits.len() != 6 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return Err(());
        }
        let rgb = u32::from_str_radix(digits, 16).map_err(|_| ())?;
        Ok(Self::hex(rgb))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b] = self.0;
        write!(formatter, "#{r:02x}{g:02x}{b:02x}")
    }
}
