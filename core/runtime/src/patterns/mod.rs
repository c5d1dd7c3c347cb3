//! The built-in patterns of materials, such as masonry, turf and leaves: grey textures with a
//! relief, which are drawn from noise and simple shapes.
//!
//! | Module | Draws |
//! |---|---|
//! | `building` | What is built: walls, roofs and paving. These tile. |
//! | `ground` | What lies on the land, and bark. These tile. |
//! | `foliage` | One cut-out picture for each kind of leaf card |
//! | `version_1` | The flat images that a world of format 1 keeps |
//!
//! U and V run from 0 to 1, and V runs up a wall, a roof or a plant.

mod building;
mod canvas;
mod foliage;
mod ground;
mod noise;
pub(crate) mod version_1;

pub use canvas::{Canvas, Texel};

use crate::error::Result;
use crate::geometry::Grid;
use crate::xml::Element;
use std::sync::{Arc, OnceLock};

/// The side of the square that a pattern's texture covers before it repeats.
pub const TEXTURE_SPAN_M: f32 = 2.4;
/// The side of the images that a game and the exports get.
const IMAGE_SIDE_PX: usize = 256;
/// The side of the drawing that a pattern's mean is taken from.
const MEAN_SIDE_PX: usize = 96;

/// A grey texture that a material's colour is multiplied by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Pattern {
    Plain,
    Plaster,
    Planks,
    Masonry,
    Tile,
    Thatch,
    Plate,
    Cobbles,
    /// No texture. The renderer makes glass shiny by day, and may light it by night.
    Glass,
    Bark,
    Grass,
    Moss,
    Litter,
    Earth,
    Mud,
    Sand,
    Gravel,
    Rock,
    Snow,
    Leaves,
    Sprays,
    Needles,
    Frond,
    Blades,
    Blossom,
}

/// A pattern as RGBA images, from the top row down.
pub struct PatternImages {
    pub colour: Arc<Grid<[u8; 4]>>,
    pub normal: Arc<Grid<[u8; 4]>>,
    /// Green multiplies the roughness, and blue the metal.
    pub roughness: Arc<Grid<[u8; 4]>>,
}

impl Pattern {
    /// Each pattern with its name in XML. A pattern cast to `usize` is its index here.
    pub const NAMES: &[(&str, Self)] = &[
        ("plain", Self::Plain),
        ("plaster", Self::Plaster),
        ("planks", Self::Planks),
        ("masonry", Self::Masonry),
        ("tile", Self::Tile),
        ("thatch", Self::Thatch),
        ("plate", Self::Plate),
        ("cobbles", Self::Cobbles),
        ("glass", Self::Glass),
        ("bark", Self::Bark),
        ("grass", Self::Grass),
        ("moss", Self::Moss),
        ("litter", Self::Litter),
        ("earth", Self::Earth),
        ("mud", Self::Mud),
        ("sand", Self::Sand),
        ("gravel", Self::Gravel),
        ("rock", Self::Rock),
        ("snow", Self::Snow),
        ("leaves", Self::Leaves),
        ("sprays", Self::Sprays),
        ("needles", Self::Needles),
        ("frond", Self::Frond),
        ("blades", Self::Blades),
        ("blossom", Self::Blossom),
    ];

    /// The names of the patterns that a ground layer may have.
    #[doc(hidden)]
    pub const GROUND_NAMES: &[&str] = &[
        "grass", "moss", "litter", "earth", "mud", "sand", "gravel", "rock", "snow", "cobbles",
    ];

    #[doc(hidden)]
    pub fn read(element: &Element, attribute: &str) -> Result<Self> {
        element.choice(attribute, Self::NAMES)
    }

    #[doc(hidden)]
    pub fn named(name: &str) -> Option<Self> {
        let entry = Self::NAMES.iter().find(|(known, _)| *known == name);
        entry.map(|&(_, pattern)| pattern)
    }

    /// Returns its name in XML.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// Returns whether it is one cut-out picture of leaves, blades or flowers.
    pub fn is_foliage(self) -> bool {
        use Pattern::{Blades, Blossom, Frond, Leaves, Needles, Sprays};
        matches!(self, Leaves | Sprays | Needles | Frond | Blades | Blossom)
    }

    /// Returns whether it has no texture.
    pub fn is_blank(self) -> bool {
        matches!(self, Self::Plain | Self::Glass)
    }

    /// Returns the share of a material's roughness that the pattern's highest parts lose.
    pub fn polish(self) -> f32 {
        match self {
            Self::Tile | Self::Plate => 0.36,
            Self::Cobbles => 0.3,
            Self::Planks | Self::Mud => 0.2,
            _ => 0.0,
        }
    }

    /// Draws a square picture of any size, from the top row down. Red is the brightness, green and
    /// blue are the normal's X and Y, and alpha is the cover of foliage or else the height.
    pub fn relief(self, side_px: usize) -> Vec<[u8; 4]> {
        let image = self.draw(side_px.max(2)).image(|texel, normal| {
            let alpha = if self.is_foliage() {
                texel.cover
            } else {
                texel.height
            };
            let tilt = 0.5 + normal / 2.0;
            [texel.brightness, tilt.x, tilt.y, alpha]
        });
        image.into_cells()
    }

    /// Draws one tile of the pattern.
    #[doc(hidden)]
    pub fn draw(self, side_px: usize) -> Canvas {
        match self {
            Self::Plain | Self::Glass => Canvas::from_fn(side_px, 0.0, |_| Texel::solid(1.0, 0.0)),
            Self::Plaster => building::plaster(side_px),
            Self::Planks => building::planks(side_px),
            Self::Masonry => building::masonry(side_px),
            Self::Tile => building::tile(side_px),
            Self::Thatch => building::thatch(side_px),
            Self::Plate => building::plate(side_px),
            Self::Cobbles => building::cobbles(side_px),
            Self::Bark => ground::bark(side_px),
            Self::Grass => ground::grass(side_px),
            Self::Moss => ground::moss(side_px),
            Self::Litter => ground::litter(side_px),
            Self::Earth => ground::earth(side_px),
            Self::Mud => ground::mud(side_px),
            Self::Sand => ground::sand(side_px),
            Self::Gravel => ground::gravel(side_px),
            Self::Rock => ground::rock(side_px),
            Self::Snow => ground::snow(side_px),
            Self::Leaves => foliage::leaves(side_px),
            Self::Sprays => foliage::sprays(side_px),
            Self::Needles => foliage::needles(side_px),
            Self::Frond => foliage::frond(side_px),
            Self::Blades => foliage::blades(side_px),
            Self::Blossom => foliage::blossom(side_px),
        }
    }

    /// Returns the pattern's images, which are drawn once.
    #[doc(hidden)]
    pub fn images(self) -> &'static PatternImages {
        static IMAGES: [OnceLock<PatternImages>; Pattern::NAMES.len()] =
            [const { OnceLock::new() }; Pattern::NAMES.len()];
        IMAGES[self as usize].get_or_init(|| {
            let canvas = self.draw(IMAGE_SIDE_PX);
            let colour = canvas.image(|texel, _| {
                let grey = texel.brightness;
                [grey, grey, grey, texel.cover]
            });
            let normal = canvas.image(|_, normal| (normal * 0.5 + 0.5).extend(1.0).into());
            let roughness =
                canvas.image(|texel, _| [1.0, 1.0 - self.polish() * texel.height, 1.0, 1.0]);
            PatternImages {
                colour: colour.into(),
                normal: normal.into(),
                roughness: roughness.into(),
            }
        })
    }

    #[doc(hidden)]
    pub fn mean_brightness(self) -> f32 {
        static MEANS: [OnceLock<f32>; Pattern::NAMES.len()] =
            [const { OnceLock::new() }; Pattern::NAMES.len()];
        *MEANS[self as usize].get_or_init(|| self.draw(MEAN_SIDE_PX).mean_brightness())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn textured() -> impl Iterator<Item = Pattern> {
        let patterns = Pattern::NAMES.iter().map(|&(_, pattern)| pattern);
        patterns.filter(|pattern| !pattern.is_blank())
    }

    #[test]
    fn the_names_are_in_the_order_of_the_variants() {
        for (index, &(_, pattern)) in Pattern::NAMES.iter().enumerate() {
            assert_eq!(pattern as usize, index);
        }
        for name in Pattern::GROUND_NAMES {
            assert!(Pattern::named(name).is_some(), "{name}");
        }
    }

    #[test]
    fn a_tiling_pattern_changes_no_more_across_its_edge_than_inside() {
        for pattern in textured().filter(|pattern| !pattern.is_foliage()) {
            let image = &pattern.images().colour;
            let side = image.width();
            for is_across in [true, false] {
                let grey = |line: usize, along: usize| {
                    let at = if is_across {
                        (line % side, along)
                    } else {
                        (along, line % side)
                    };
                    image[at][0]
                };
                let step = |line: usize| -> u32 {
                    let steps =
                        (0..side).map(|along| grey(line, along).abs_diff(grey(line + 1, along)));
                    steps.map(u32::from).sum()
                };
                let largest_inside = (0..side - 1).map(step).max().unwrap();
                assert!(step(side - 1) <= largest_inside * 5 / 4, "{pattern:?}");
            }
        }
    }

    #[test]
    fn every_pattern_has_a_relief_and_only_foliage_has_holes() {
        for pattern in textured() {
            let images = pattern.images();
            let leans = |&[x, y, ..]: &[u8; 4]| x.abs_diff(128).max(y.abs_diff(128)) > 4;
            assert!(images.normal.cells().iter().any(leans), "{pattern:?}");
            let has_holes = images.colour.cells().iter().any(|texel| texel[3] < 128);
            assert_eq!(has_holes, pattern.is_foliage(), "{pattern:?}");
        }
    }
}
