//! Sorts a painted map's pixels into classes, one for each flat colour, however soft its edges are.

use super::palette::{self, Compression, OpaquePixels, squared_contrast};
use crate::import::input::ReadResult;
use std::collections::HashMap;
use worldloom_runtime::geometry::{Colour, Grid, Region};

/// A picture with more flat colours is a photograph or a gradient.
const MAX_CLASSES: usize = 2000;
const MIN_OPAQUE_ALPHA: u8 = 128;
/// How far from a blended pixel the colours that it blends are looked for.
const SEARCH_DISTANCES_PX: [isize; 4] = [1, 4, 9, 16];

/// A painted map in which every pixel has one of a few colours.
pub struct ColourClasses {
    /// Each class's colour and its number of pixels, the commonest first.
    pub colours: Vec<(Colour, usize)>,
    /// An index into `colours` for each pixel, or `None` where it is transparent.
    pub pixels: Grid<Option<u16>>,
    /// How many pixels had another colour than their class.
    pub snapped: usize,
}

/// Finds the classes of an RGBA picture.
pub fn classify(rgba: Grid<[u8; 4]>, compression: Compression) -> ReadResult<ColourClasses> {
    let pixels =
        rgba.map(|[r, g, b, alpha]| (alpha >= MIN_OPAQUE_ALPHA).then_some(Colour([r, g, b])));
    drop(rgba);

    let palette = palette::find(&pixels, compression);
    if palette.len() > MAX_CLASSES {
        let count = palette.len();
        return Err(format!(
            "has {count} colours; a painted map has at most {MAX_CLASSES}, in flat areas"
        ));
    }
    Ok(snap_to_palette(&pixels, &palette, compression.noise()))
}

/// A pixel within `noise` of a class's colour takes that class. Any other takes the closest of the
/// classes around it, so that a blend of red and blue never becomes a purple from far away.
fn snap_to_palette(pixels: &OpaquePixels, palette: &[Colour], noise: i32) -> ColourClasses {
    let mut lookup = PaletteLookup::new(palette);
    let certain = pixels.map(|pixel| {
        let colour = pixel?;
        let class = lookup.closest(colour)?;
        (squared_contrast(colour, palette[usize::from(class)]) <= noise * noise).then_some(class)
    });

    let mut classes = certain.clone();
    let mut counts = vec![0; palette.len()];
    let mut snapped = 0;
    for (x, z) in Region::whole(pixels.size()).samples() {
        let Some(colour) = pixels[(x, z)] else {
            continue;
        };
        let class = certain[(x, z)]
            .or_else(|| closest_among(palette, colour, classes_around(&certain, x, z)))
            .or_else(|| lookup.closest(colour));
        classes[(x, z)] = class;

        if let Some(class) = class.map(usize::from) {
            counts[class] += 1;
            if palette[class] != colour {
                snapped += 1;
            }
        }
    }

    ColourClasses {
        colours: palette.iter().copied().zip(counts).collect(),
        pixels: classes,
        snapped,
    }
}

/// The classes found in the eight directions from a pixel, the nearest first.
fn classes_around(classes: &Grid<Option<u16>>, x: usize, z: usize) -> impl Iterator<Item = u16> {
    const DIRECTIONS: [[isize; 2]; 8] = [
        [-1, -1],
        [0, -1],
        [1, -1],
        [-1, 0],
        [1, 0],
        [-1, 1],
        [0, 1],
        [1, 1],
    ];

    SEARCH_DISTANCES_PX.into_iter().flat_map(move |distance| {
        DIRECTIONS.into_iter().filter_map(move |[east, south]| {
            classes.clamped(x as isize + east * distance, z as isize + south * distance)
        })
    })
}

fn closest_among(
    palette: &[Colour],
    colour: Colour,
    classes: impl Iterator<Item = u16>,
) -> Option<u16> {
    classes.min_by_key(|&class| squared_contrast(colour, palette[usize::from(class)]))
}

/// Finds the closest class of the whole palette, and remembers the answers.
struct PaletteLookup<'a> {
    palette: &'a [Colour],
    known: HashMap<[u8; 3], Option<u16>>,
    /// Most pixels are like the one before, and so need no hashing.
    last_colour: Option<Colour>,
    last_class: Option<u16>,
}

impl<'a> PaletteLookup<'a> {
    fn new(palette: &'a [Colour]) -> Self {
        Self {
            palette,
            known: HashMap::new(),
            last_colour: None,
            last_class: None,
        }
    }

    fn closest(&mut self, colour: Colour) -> Option<u16> {
        if self.last_colour != Some(colour) {
            let every_class = 0..self.palette.len() as u16;
            self.last_colour = Some(colour);
            self.last_class = *self
                .known
                .entry(colour.0)
                .or_insert_with(|| closest_among(self.palette, colour, every_class));
        }
        self.last_class
    }
}
