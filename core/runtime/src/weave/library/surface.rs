//! How a material meets the light, apart from its colour and its images: its transparency, its
//! shine, its own light, and how its images are sampled.

use super::element::read_flag;
use crate::error::Result;
use crate::geometry::Colour;
use crate::xml::Element;
use std::ops::RangeInclusive;

/// The roughness of a material that states none.
const MATT_ROUGHNESS: f32 = 0.9;
const DEFAULT_CUTOFF: f32 = 0.5;
const FRACTION: RangeInclusive<f32> = 0.0..=1.0;
const EMISSION_STRENGTHS: RangeInclusive<f32> = 0.0..=1e6;

/// What a surface's alpha does. Its alpha is the product of the material's opacity, its texture's
/// alpha and the vertex's.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Alpha {
    /// Nothing: the surface is solid.
    Opaque,
    /// The surface has holes, in its shadow too.
    CutOut {
        /// The alpha below which there is a hole, from 0 to 1.
        cutoff: f32,
    },
    /// What lies behind the surface shows through.
    Blend,
}

impl Alpha {
    /// Holes wherever the alpha is under a half.
    #[doc(hidden)]
    pub const CUT_OUT: Self = Self::CutOut {
        cutoff: DEFAULT_CUTOFF,
    };

    const NAMES: &[(&str, Self)] = &[
        ("opaque", Self::Opaque),
        ("cutout", Self::CUT_OUT),
        ("blend", Self::Blend),
    ];
}

/// What lies beyond the edge of a texture.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
#[non_exhaustive]
pub enum Wrap {
    /// The texture again.
    #[default]
    Repeat,
    /// The colour of its edge.
    Clamp,
    /// Its mirror image.
    Mirror,
}

impl Wrap {
    const NAMES: &[(&str, Self)] = &[
        ("repeat", Self::Repeat),
        ("clamp", Self::Clamp),
        ("mirror", Self::Mirror),
    ];
}

/// How all of a material's textures are read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
#[non_exhaustive]
pub struct Sampler {
    /// Whether a magnified texture shows sharp square pixels.
    pub is_pixelated: bool,
    /// Along U, and along V.
    pub wrap: [Wrap; 2],
}

/// The properties of a material in glTF's metallic-roughness model, besides its base colour.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// Whether and how it is transparent.
    pub alpha: Alpha,
    /// From 0 to 1.
    pub opacity: f32,
    /// Whether a triangle is seen from behind as well.
    pub is_two_sided: bool,
    /// Whether it shows its colour as it is, whatever the light.
    pub is_unlit: bool,
    /// From 0 to 1.
    pub metallic: f32,
    /// From 0 for a mirror to 1.
    pub roughness: f32,
    /// The colour of the light that it gives off, in sRGB. Black is none.
    pub emission: [u8; 3],
    /// Multiplies that light.
    pub emission_strength: f32,
    /// How its textures are read.
    pub sampler: Sampler,
}

impl Default for Surface {
    fn default() -> Self {
        Self {
            alpha: Alpha::Opaque,
            opacity: 1.0,
            is_two_sided: false,
            is_unlit: false,
            metallic: 0.0,
            roughness: MATT_ROUGHNESS,
            emission: [0; 3],
            emission_strength: 1.0,
            sampler: Sampler::default(),
        }
    }
}

impl Surface {
    /// The attributes of a `<Material>` that describe its surface.
    pub(super) const ATTRIBUTES: &[&str] = &[
        "alpha",
        "cutoff",
        "opacity",
        "twoSided",
        "unlit",
        "metal",
        "rough",
        "emission",
        "emissionStrength",
        "pixelated",
        "wrapU",
        "wrapV",
    ];

    /// Returns this surface with the changes that a `<Material>`'s attributes make.
    pub(super) fn overridden_by(self, element: &Element) -> Result<Self> {
        let wrap = |attribute| {
            element.optional(attribute, |element, name| element.choice(name, Wrap::NAMES))
        };
        let flag = |attribute| read_flag(element, attribute).map(|flag| flag == Some(true));

        let alpha =
            element.optional("alpha", |element, name| element.choice(name, Alpha::NAMES))?;
        let mut alpha = alpha.unwrap_or(self.alpha);
        if let Alpha::CutOut { cutoff } = &mut alpha {
            *cutoff = element.number_in_or("cutoff", FRACTION, *cutoff)?;
        }
        let emission = element.optional("emission", Element::colour)?;

        Ok(Self {
            alpha,
            opacity: element.number_in_or("opacity", FRACTION, self.opacity)?,
            is_two_sided: flag("twoSided")?,
            is_unlit: flag("unlit")?,
            metallic: element.number_in_or("metal", FRACTION, self.metallic)?,
            roughness: element.number_in_or("rough", FRACTION, self.roughness)?,
            emission: emission.map_or(self.emission, |colour| colour.0),
            emission_strength: element.number_in_or(
                "emissionStrength",
                EMISSION_STRENGTHS,
                self.emission_strength,
            )?,
            sampler: Sampler {
                is_pixelated: flag("pixelated")?,
                wrap: [
                    wrap("wrapU")?.unwrap_or_default(),
                    wrap("wrapV")?.unwrap_or_default(),
                ],
            },
        })
    }

    /// Sets the attributes of a `<Material>` that give it this surface, whatever its images are.
    #[doc(hidden)]
    pub fn write(&self, element: &mut Element) {
        match self.alpha {
            Alpha::Opaque => element.set("alpha", "opaque"),
            Alpha::Blend => element.set("alpha", "blend"),
            Alpha::CutOut { cutoff } => {
                element.set("alpha", "cutout");
                element.set("cutoff", cutoff);
            }
        }
        element.set("opacity", self.opacity);
        element.set("metal", self.metallic);
        element.set("rough", self.roughness);
        if self.emits_light() {
            element.set("emission", Colour(self.emission));
            element.set(
                "emissionStrength",
                self.emission_strength.min(*EMISSION_STRENGTHS.end()),
            );
        }

        let flags = [
            ("twoSided", self.is_two_sided),
            ("unlit", self.is_unlit),
            ("pixelated", self.sampler.is_pixelated),
        ];
        for (attribute, _) in flags.into_iter().filter(|(_, is_set)| *is_set) {
            element.set(attribute, true);
        }
        for (attribute, wrap) in ["wrapU", "wrapV"].into_iter().zip(self.sampler.wrap) {
            let entry = Wrap::NAMES
                .iter()
                .find(|(_, named)| *named == wrap && wrap != Wrap::Repeat);
            if let Some((name, _)) = entry {
                element.set(attribute, name);
            }
        }
    }

    /// Returns whether it gives off any light.
    pub fn emits_light(&self) -> bool {
        self.emission != [0; 3] && self.emission_strength > 0.0
    }
}
