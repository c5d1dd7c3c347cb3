//! Quantises a painted map to its flat colours, called classes. Anti-aliased and noisy pixels are
//! snapped to the class of a nearby area.

use super::decoration::Softness;
use super::palette::{self, Compression, OpaquePixels, squared_contrast};
use super::{decoration, watershed};
use crate::import::input::ReadResult;
use glam::USizeVec2;
use std::collections::{HashMap, HashSet};
use worldloom_runtime::geometry::{Colour, Grid, Region};

/// A picture with more flat colours is a photograph or a gradient.
const MAX_CLASSES: usize = 2000;
/// A map is shaded if more than this fraction of its pixels has none of its flat colours. Soft edges
/// alone make far fewer.
const MIN_SHADED_FRACTION: f32 = 0.03;
const MIN_SOFT_FRACTION: f32 = 0.002;
/// A picture with larger or fewer blocks than this was painted in blocks, and not enlarged.
const MAX_ZOOM: usize = 4;
const MIN_ENLARGED_SIDE_PX: usize = 200;
const MIN_OPAQUE_ALPHA: u8 = 128;
/// The distances at which to search around a blended pixel for the colours that it blends.
const SEARCH_DISTANCES_PX: [isize; 4] = [1, 4, 9, 16];

/// A painted map in which every pixel has one of a few colours.
pub struct ColourClasses {
    /// The commonest colour comes first.
    pub colours: Vec<ColourClass>,
    /// An index into `colours` for each pixel, or `None` where it is transparent.
    pub pixels: Grid<Option<u16>>,
    /// The number of pixels whose colour was not exactly their class's.
    pub snapped: usize,
    /// The number of flat colours that were taken for lettering, lines or shading.
    pub decorations: usize,
}

/// One flat colour of a painted map.
pub struct ColourClass {
    pub colour: Colour,
    pub pixel_count: usize,
}

/// Finds the classes of an RGBA picture.
pub fn classify(rgba: Grid<[u8; 4]>, compression: Compression) -> ReadResult<ColourClasses> {
    let pixels =
        rgba.map(|[r, g, b, alpha]| (alpha >= MIN_OPAQUE_ALPHA).then_some(Colour([r, g, b])));
    drop(rgba);

    let Some(zoom) = enlargement(&pixels) else {
        return classify_opaque(&pixels, compression);
    };
    let original = Grid::from_fn(pixels.width() / zoom, pixels.depth() / zoom, |x, z| {
        pixels[(x * zoom, z * zoom)]
    });
    let mut classes = classify_opaque(&original, compression)?;
    classes.pixels = Grid::from_fn(pixels.width(), pixels.depth(), |x, z| {
        classes.pixels[(x / zoom, z / zoom)]
    });
    classes.snapped *= zoom * zoom;
    for class in &mut classes.colours {
        class.pixel_count *= zoom * zoom;
    }
    Ok(classes)
}

/// Returns how many times a picture was enlarged by repeating its pixels, which makes a flat square
/// of every pixel of a soft edge.
fn enlargement(pixels: &OpaquePixels) -> Option<usize> {
    (2..=MAX_ZOOM).rev().find(|&zoom| {
        let size = pixels.size();
        let is_repeated =
            |(x, z): (usize, usize)| pixels[(x, z)] == pixels[(x - x % zoom, z - z % zoom)];
        size % zoom == USizeVec2::ZERO
            && size.min_element() >= zoom * MIN_ENLARGED_SIDE_PX
            && Region::whole(size).samples().all(is_repeated)
    })
}

fn classify_opaque(pixels: &OpaquePixels, compression: Compression) -> ReadResult<ColourClasses> {
    let mut palette = palette::find(pixels, compression);
    let softness = softness(pixels, &palette, compression);
    let decorations = match compression {
        Compression::Lossless => decoration::remove_from(&mut palette, pixels, softness),
        // Its palette has only the colours of wide areas.
        Compression::Lossy => 0,
    };
    if palette.len() > MAX_CLASSES {
        let count = palette.len();
        return Err(format!(
            "has {count} colours; a painted map may have at most {MAX_CLASSES} flat colours"
        ));
    }

    let mut matches = match_to_palette(pixels, &palette, compression.noise());
    if softness == Softness::Shaded || decorations > 0 {
        keep_flat_matches(&mut matches);
        watershed::grow(&mut matches, pixels);
    }
    Ok(ColourClasses {
        decorations,
        ..snap_to_palette(pixels, &palette, &matches)
    })
}

fn softness(pixels: &OpaquePixels, palette: &[Colour], compression: Compression) -> Softness {
    let unmatched = match compression {
        Compression::Lossless => {
            let flat: HashSet<[u8; 3]> = palette.iter().map(|colour| colour.0).collect();
            let runs = pixels.cells().chunk_by(|a, b| a == b);
            let blended = runs.filter(|run| run[0].is_some_and(|colour| !flat.contains(&colour.0)));
            blended.map(<[_]>::len).sum()
        }
        Compression::Lossy => {
            let matches = match_to_palette(pixels, palette, compression.noise());
            matches
                .cells()
                .iter()
                .filter(|class| class.is_none())
                .count()
        }
    };
    let fraction = unmatched as f32 / pixels.cells().len() as f32;
    if fraction > MIN_SHADED_FRACTION {
        Softness::Shaded
    } else if fraction > MIN_SOFT_FRACTION {
        Softness::SoftEdged
    } else {
        Softness::Crisp
    }
}

/// Gives each pixel that is within `noise` of a palette colour that colour's class.
fn match_to_palette(pixels: &OpaquePixels, palette: &[Colour], noise: i32) -> Grid<Option<u16>> {
    let mut lookup = PaletteLookup::new(palette);
    pixels.map(|pixel| {
        let colour = pixel?;
        let class = lookup.closest(colour)?;
        (squared_contrast(colour, palette[usize::from(class)]) <= noise * noise).then_some(class)
    })
}

/// Forgets the matches that are not part of a 2 × 2 square. They are shades that happen to equal
/// some other area's colour.
fn keep_flat_matches(matches: &mut Grid<Option<u16>>) {
    let mut flat = matches.map(|_| None);
    for (x, z) in Region::whole(matches.size() - 1).samples() {
        let square = [(x, z), (x + 1, z), (x, z + 1), (x + 1, z + 1)];
        if square
            .iter()
            .all(|&pixel| matches[pixel] == matches[(x, z)])
        {
            for pixel in square {
                flat[pixel] = matches[pixel];
            }
        }
    }
    *matches = flat;
}

/// Completes `direct_matches`. An opaque pixel that has no class takes the closest one found nearby,
/// so that an edge between red and blue never snaps to a purple used elsewhere in the picture.
fn snap_to_palette(
    pixels: &OpaquePixels,
    palette: &[Colour],
    direct_matches: &Grid<Option<u16>>,
) -> ColourClasses {
    let mut lookup = PaletteLookup::new(palette);
    let mut classes = direct_matches.clone();
    let mut counts = vec![0; palette.len()];
    let mut snapped = 0;
    for (x, z) in Region::whole(pixels.size()).samples() {
        let Some(colour) = pixels[(x, z)] else {
            continue;
        };
        let class = direct_matches[(x, z)]
            .or_else(|| closest_among(palette, colour, classes_around(direct_matches, x, z)))
            .or_else(|| lookup.closest(colour));
        classes[(x, z)] = class;

        if let Some(class) = class.map(usize::from) {
            counts[class] += 1;
            if palette[class] != colour {
                snapped += 1;
            }
        }
    }

    let mut colours = Vec::new();
    for (&colour, pixel_count) in palette.iter().zip(counts) {
        colours.push(ColourClass {
            colour,
            pixel_count,
        });
    }
    ColourClasses {
        colours,
        pixels: classes,
        snapped,
        decorations: 0,
    }
}

/// Returns the classes found in the eight directions from a pixel, nearest first.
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

/// Finds the closest colour in the whole palette, and caches the results.
struct PaletteLookup<'a> {
    palette: &'a [Colour],
    cache: HashMap<[u8; 3], Option<u16>>,
    /// The previous query. Most pixels repeat it, and so need no hash lookup.
    last_colour: Option<Colour>,
    last_class: Option<u16>,
}

impl<'a> PaletteLookup<'a> {
    fn new(palette: &'a [Colour]) -> Self {
        Self {
            palette,
            cache: HashMap::new(),
            last_colour: None,
            last_class: None,
        }
    }

    fn closest(&mut self, colour: Colour) -> Option<u16> {
        if self.last_colour != Some(colour) {
            let every_class = 0..self.palette.len() as u16;
            self.last_colour = Some(colour);
            self.last_class = *self
                .cache
                .entry(colour.0)
                .or_insert_with(|| closest_among(self.palette, colour, every_class));
        }
        self.last_class
    }
}
