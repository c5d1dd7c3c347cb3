//! Materials: a base colour, multiplied by a built-in pattern or by an imported image.

use super::element::{read_flag, read_identifier};
use super::{Alpha, Assets, SharedImage, Surface};
use crate::error::Result;
use crate::geometry::Colour;
use crate::patterns::{Pattern, PatternImages, TEXTURE_SPAN_M, version_1};
use crate::xml::Element;
use glam::Vec3;
use std::ops::RangeInclusive;

/// The warm grey of the default material.
const PLAIN_COLOUR: u32 = 0xb8b2a7;
const GLASS_ROUGHNESS: f32 = 0.15;
/// An image with any alpha below this has holes.
const MIN_SOLID_ALPHA: u8 = 128;
/// About how many texels an image's mean colour is taken from.
const MEAN_TEXELS: usize = 4096;
/// The allowed range of a material's `span` attribute.
const SPAN_RANGE_M: RangeInclusive<f32> = 0.01..=1000.0;

/// What a surface is made of.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// The name by which generators refer to the material.
    pub name: String,
    /// Its transparency, its shine and its own light.
    pub surface: Surface,
    #[doc(hidden)]
    pub colour: Colour,
    /// What its textures show, unless it has an imported picture.
    pub pattern: Pattern,
    /// Whether it shines in its own colour, as a lamp does.
    pub glows: bool,
    /// Its own pictures, which take the place of the pattern's.
    pub images: MaterialImages,
    /// The side of the square that its textures cover before they repeat.
    pub span_m: f32,
    /// Whether its pattern has the one flat image that format 1 gave it.
    pub(crate) is_flat: bool,
}

/// The images that the designer imported for a material.
#[derive(Debug, Clone, PartialEq, Default)]
#[non_exhaustive]
pub struct MaterialImages {
    /// In sRGB, with alpha.
    pub colour: Option<NamedImage>,
    /// In tangent space, with green up.
    pub normal: Option<NamedImage>,
    /// Green is roughness, and blue is metal.
    pub roughness: Option<NamedImage>,
    /// In sRGB.
    pub emission: Option<NamedImage>,
}

impl MaterialImages {
    /// Returns the colour, normal, roughness and emission maps, in that order.
    pub fn all(&self) -> [Option<&NamedImage>; 4] {
        [&self.colour, &self.normal, &self.roughness, &self.emission].map(Option::as_ref)
    }
}

/// An image that materials share. It is cheap to clone.
#[derive(Debug, Clone, PartialEq)]
pub struct NamedImage {
    /// No different image of the world has it, so it can be the key of a cache.
    pub name: String,
    #[doc(hidden)]
    pub pixels: SharedImage,
}

impl NamedImage {
    /// Returns its width and its height.
    pub fn size_px(&self) -> [usize; 2] {
        self.pixels.size().into()
    }

    /// Returns its pixels, from the top row down.
    pub fn rgba(&self) -> &[[u8; 4]] {
        self.pixels.cells()
    }
}

/// A tiling image. Mesh UVs are in metres, with U running right across the image and V up it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Texture {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Red, green, blue and alpha in sRGB, from the top row down.
    pub pixels: Vec<[u8; 4]>,
    /// The distance in metres that the image covers before it repeats.
    pub span_m: f32,
}

impl Material {
    /// The XML attributes that name a material's colour, normal and roughness maps.
    #[doc(hidden)]
    pub const IMAGE_ATTRIBUTES: [&str; 3] = ["image", "normal", "roughness"];
    #[doc(hidden)]
    pub const EMISSION_IMAGE_ATTRIBUTE: &str = "emissionImage";

    /// Returns the base colour as red, green and blue in sRGB.
    pub fn srgb(&self) -> [u8; 3] {
        self.colour.0
    }

    /// Returns the texture that multiplies the base colour, if the material has one.
    pub fn texture(&self) -> Option<Texture> {
        Some(self.texture_of(&self.colour_image()?))
    }

    /// Returns the normal map, in the tangent space of [`Mesh::tangents`](crate::Mesh::tangents).
    /// Its pixels are not sRGB.
    pub fn normal_texture(&self) -> Option<Texture> {
        Some(self.texture_of(&self.normal_image()?))
    }

    /// Returns the texture whose green multiplies the roughness, and whose blue multiplies the
    /// metallic factor. Its pixels are not sRGB.
    pub fn metallic_roughness_texture(&self) -> Option<Texture> {
        Some(self.texture_of(&self.roughness_image()?))
    }

    /// Returns the texture that multiplies the emission.
    pub fn emission_texture(&self) -> Option<Texture> {
        Some(self.texture_of(self.images.emission.as_ref()?))
    }

    /// Returns the same four textures, imported or drawn, without copying their pixels.
    pub fn textures(&self) -> MaterialImages {
        MaterialImages {
            colour: self.colour_image(),
            normal: self.normal_image(),
            roughness: self.roughness_image(),
            emission: self.images.emission.clone(),
        }
    }

    fn texture_of(&self, NamedImage { pixels, .. }: &NamedImage) -> Texture {
        Texture {
            width: pixels.width(),
            height: pixels.depth(),
            pixels: pixels.cells().into(),
            span_m: self.span_m,
        }
    }

    /// Returns the imported colour image, or else draws the pattern.
    #[doc(hidden)]
    pub fn colour_image(&self) -> Option<NamedImage> {
        if self.is_flat && self.images.colour.is_none() {
            return Some(NamedImage {
                name: self.pattern.name().into(),
                pixels: version_1::image(self.pattern)?.into(),
            });
        }
        let imported = self.images.colour.clone();
        imported.or_else(|| self.pattern_image("", |images| &images.colour))
    }

    /// Returns the imported normal map, or else the pattern's.
    #[doc(hidden)]
    pub fn normal_image(&self) -> Option<NamedImage> {
        let imported = self.images.normal.clone();
        imported.or_else(|| self.pattern_image("-normal", |images| &images.normal))
    }

    /// Returns the imported roughness map, or else the pattern's, unless that is the same all over.
    #[doc(hidden)]
    pub fn roughness_image(&self) -> Option<NamedImage> {
        if self.images.roughness.is_some() || self.pattern.polish() == 0.0 {
            return self.images.roughness.clone();
        }
        self.pattern_image("-roughness", |images| &images.roughness)
    }

    /// Returns one of the pattern's images, unless an imported picture takes the pattern's place.
    fn pattern_image(
        &self,
        suffix: &str,
        choose: fn(&PatternImages) -> &SharedImage,
    ) -> Option<NamedImage> {
        if self.images.colour.is_some() || self.pattern.is_blank() || self.is_flat {
            return None;
        }
        Some(NamedImage {
            name: format!("{}{suffix}", self.pattern.name()),
            pixels: choose(self.pattern.images()).clone(),
        })
    }

    /// Returns the mean of its colour times its texture, in sRGB from 0 to 1.
    pub(crate) fn mean_colour(&self) -> Vec3 {
        match &self.images.colour {
            Some(image) => self.colour.unit() * mean_colour(&image.pixels),
            None => self.colour.unit() * self.pattern.mean_brightness(),
        }
    }

    /// Returns how it looks from far off: the mean of its colour times its texture, in sRGB.
    pub fn mean_srgb(&self) -> [u8; 3] {
        Colour::from_unit(self.mean_colour()).0
    }

    /// Returns the default material, for primitives that name none.
    #[doc(hidden)]
    pub fn plain() -> Self {
        Self {
            name: "Plain".into(),
            surface: Surface::default(),
            colour: Colour::hex(PLAIN_COLOUR),
            pattern: Pattern::Plain,
            glows: false,
            images: MaterialImages::default(),
            span_m: TEXTURE_SPAN_M,
            is_flat: false,
        }
    }

    pub(crate) fn read(element: &Element, assets: &Assets) -> Result<Self> {
        element.allow_attributes(&[
            &[
                "name",
                "colour",
                "pattern",
                "glows",
                "span",
                Self::EMISSION_IMAGE_ATTRIBUTE,
            ],
            Surface::ATTRIBUTES,
            &Self::IMAGE_ATTRIBUTES,
        ])?;
        element.allow_children(&[])?;

        let [colour, normal, roughness] = Self::IMAGE_ATTRIBUTES;
        let images = MaterialImages {
            colour: read_image(element, colour, assets)?,
            normal: read_image(element, normal, assets)?,
            roughness: read_image(element, roughness, assets)?,
            emission: read_image(element, Self::EMISSION_IMAGE_ATTRIBUTE, assets)?,
        };

        let span_m = match element.get("span") {
            Some(_) => element.number_in("span", SPAN_RANGE_M)?,
            None => TEXTURE_SPAN_M,
        };
        let mut material = Self {
            name: read_identifier(element, "name")?.to_owned(),
            surface: Surface::default(),
            colour: element.colour("colour")?,
            pattern: element
                .optional("pattern", Pattern::read)?
                .unwrap_or(Pattern::Plain),
            glows: read_flag(element, "glows")?.unwrap_or(false),
            images,
            span_m,
            is_flat: false,
        };
        material.surface = material.implied_surface(element).overridden_by(element)?;
        Ok(material)
    }

    /// Returns the surface that the material's pattern and images imply.
    fn implied_surface(&self, element: &Element) -> Surface {
        let mut surface = Surface::default();
        if self.images.roughness.is_some() {
            // The factor multiplies the map.
            surface.roughness = 1.0;
        } else if self.pattern == Pattern::Glass {
            surface.roughness = GLASS_ROUGHNESS;
        }
        if self.glows {
            surface.emission = self.colour.0;
        }
        let is_cut_out = match &self.images.colour {
            Some(image) => has_holes(&image.pixels),
            None => self.pattern.is_foliage(),
        };
        if is_cut_out && element.get("alpha").is_none() {
            surface.alpha = Alpha::CUT_OUT;
        }
        surface
    }
}

/// Returns an image's mean colour, in sRGB from 0 to 1.
pub fn mean_colour(image: &SharedImage) -> Vec3 {
    let texels = image.cells();
    // The step is odd, so that the texels are not all from one column.
    let sampled = texels.iter().step_by((texels.len() / MEAN_TEXELS) | 1);
    let count = sampled.len().max(1) as f32;
    let sum: Vec3 = sampled
        .map(|&[red, green, blue, _]| Colour([red, green, blue]).unit())
        .sum();
    sum / count
}

/// Returns whether some of an image is more transparent than opaque.
pub fn has_holes(image: &SharedImage) -> bool {
    image
        .cells()
        .iter()
        .any(|&[.., alpha]| alpha < MIN_SOLID_ALPHA)
}

/// Finds the imported image that an attribute names, if the element has that attribute.
fn read_image(element: &Element, attribute: &str, assets: &Assets) -> Result<Option<NamedImage>> {
    let Some(name) = element.get(attribute) else {
        return Ok(None);
    };
    let Some(pixels) = assets.images.get(name) else {
        return Err(element.wrong_value(attribute, "is not among the project's imported pictures"));
    };
    Ok(Some(NamedImage {
        name: name.to_owned(),
        pixels: pixels.clone(),
    }))
}
