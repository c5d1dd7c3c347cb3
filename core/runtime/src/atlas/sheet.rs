//! Lays out and draws the trim sheet, with a band for each different surface.
//!
//! Far off, mipmaps blur each band into its neighbours. So from the top down come the leaves, the
//! plain bands, the patterns, spare rows, and last what glows. A plain band is read at one point,
//! and so never from a mipmap.

use crate::geometry::Grid;
use crate::patterns::Pattern;
use crate::weave::{Alpha, Material, MaterialImages, NamedImage, Sampler};
use glam::{Vec2, Vec4};
use std::collections::BTreeMap;

const WIDTH_PX: usize = 256;
const MAX_HEIGHT_PX: usize = 8192;
/// A tiling pattern is drawn this many times down its band, so that few triangles need cutting.
const REPEATS: usize = 2;
/// A pattern runs on this far above its band and below it.
const MARGIN_PX: usize = 8;
const PLAIN_BAND_PX: usize = 8;
const SPARE_PX: usize = 256;
/// Any more surfaces keep their own materials. These many fit with 32 rows to a repeat.
const MAX_BANDS: usize = 96;
const FLAT_NORMAL: [u8; 4] = [128, 128, 255, 255];
const WHITE: [u8; 4] = [u8::MAX; 4];
const BLACK: [u8; 4] = [0, 0, 0, u8::MAX];

/// Where a surface lies on the sheet. V runs up the sheet, from 0 to 1.
#[derive(Debug, Clone, Copy)]
pub struct Band {
    pub bottom_v: f32,
    /// How much V one repeat of the pattern takes.
    pub repeat_v: f32,
    /// A plain band has none, and `bottom_v` is its middle.
    pub repeats: usize,
}

pub struct Sheet {
    pub images: MaterialImages,
    /// For each material.
    pub bands: Vec<Option<Band>>,
}

/// In their order on the sheet.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Foliage,
    Plain,
    Tiling,
    Glowing,
}

/// All of a material that cannot go into a vertex's colour.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Finish {
    group: Group,
    pattern: Pattern,
    roughness: u8,
    metallic: u8,
    emission: [u8; 3],
}

impl Finish {
    fn of(material: &Material) -> Option<Self> {
        let surface = &material.surface;
        let is_blank = material.pattern.is_blank();
        let is_ordinary = material.images == MaterialImages::default()
            && surface.sampler == Sampler::default()
            && !surface.is_unlit
            && !surface.is_two_sided
            && [Alpha::Opaque, Alpha::CUT_OUT, Alpha::Blend].contains(&surface.alpha)
            && (surface.alpha == Alpha::CUT_OUT) == material.pattern.is_foliage()
            && (!surface.emits_light() || is_blank && surface.emission_strength == 1.0);

        let group = if surface.emits_light() {
            Group::Glowing
        } else if is_blank {
            Group::Plain
        } else if material.pattern.is_foliage() {
            Group::Foliage
        } else {
            Group::Tiling
        };
        is_ordinary.then_some(Self {
            group,
            pattern: material.pattern,
            roughness: (surface.roughness * 255.0).round() as u8,
            metallic: (surface.metallic * 255.0).round() as u8,
            emission: if surface.emits_light() {
                surface.emission
            } else {
                [0; 3]
            },
        })
    }

    fn repeats(&self) -> usize {
        match self.group {
            Group::Plain | Group::Glowing => 0,
            Group::Foliage => 1,
            Group::Tiling => REPEATS,
        }
    }

    fn height_px(&self, repeat_px: usize) -> usize {
        match self.repeats() {
            0 => PLAIN_BAND_PX,
            repeats => repeats * repeat_px + 2 * MARGIN_PX,
        }
    }
}

/// The sheet's four pictures, as they are drawn.
struct Pictures {
    colour: Grid<[u8; 4]>,
    normal: Grid<[u8; 4]>,
    roughness: Grid<[u8; 4]>,
    emission: Grid<[u8; 4]>,
}

impl Sheet {
    pub fn draw(materials: &[Material]) -> Self {
        // Each finish is drawn from the first material that has it.
        let mut examples = BTreeMap::new();
        for material in materials {
            if let Some(finish) = Finish::of(material).filter(|_| examples.len() < MAX_BANDS) {
                examples.entry(finish).or_insert(material);
            }
        }
        let needed_px = |repeat_px| {
            let bands = examples.keys().map(|finish| finish.height_px(repeat_px));
            bands.sum::<usize>() + SPARE_PX
        };
        let mut choices_px = (MARGIN_PX..=WIDTH_PX).rev().step_by(MARGIN_PX);
        let repeat_px = choices_px.find(|&repeat_px| needed_px(repeat_px) <= MAX_HEIGHT_PX);
        let repeat_px = repeat_px.unwrap_or(MARGIN_PX);
        let height_px = needed_px(repeat_px).next_power_of_two();

        let filled = |pixel| Grid::filled(WIDTH_PX, height_px, pixel);
        let mut pictures = Pictures {
            colour: filled(WHITE),
            normal: filled(FLAT_NORMAL),
            roughness: filled([u8::MAX, u8::MAX, 0, u8::MAX]),
            emission: filled(BLACK),
        };
        let mut bands = BTreeMap::new();
        let mut next_row = 0;
        let mut end_row = height_px;
        for (finish, material) in &examples {
            let rows_px = finish.height_px(repeat_px);
            let top = if finish.group == Group::Glowing {
                end_row -= rows_px;
                end_row
            } else {
                next_row += rows_px;
                next_row - rows_px
            };
            pictures.draw_band(finish, material, top, repeat_px);

            let bottom_row = match finish.repeats() {
                0 => top + rows_px / 2,
                _ => top + rows_px - MARGIN_PX,
            };
            let band = Band {
                bottom_v: 1.0 - bottom_row as f32 / height_px as f32,
                repeat_v: repeat_px as f32 / height_px as f32,
                repeats: finish.repeats(),
            };
            bands.insert(*finish, band);
        }

        let band_of = |material| bands.get(&Finish::of(material)?).copied();
        Self {
            bands: materials.iter().map(band_of).collect(),
            images: pictures.into_images(end_row < height_px),
        }
    }
}

impl Pictures {
    fn draw_band(&mut self, finish: &Finish, material: &Material, top: usize, repeat_px: usize) {
        let colour = material.colour_image();
        let normal = material.normal_image();
        let roughness = material.roughness_image();
        let [red, green, blue] = finish.emission;

        for row in 0..finish.height_px(repeat_px) {
            for x in 0..WIDTH_PX {
                let down = (row as f32 + 0.5 - MARGIN_PX as f32) / repeat_px as f32;
                let at = Vec2::new((x as f32 + 0.5) / WIDTH_PX as f32, down);
                let read = |image: &Option<NamedImage>, otherwise| {
                    let pixel = image.as_ref().map(|image| sample(&image.pixels, at));
                    pixel.unwrap_or(otherwise)
                };
                let is_beside_leaves =
                    finish.group == Group::Foliage && !(0.0..1.0).contains(&down);
                let mut pixel = read(&colour, WHITE);
                if is_beside_leaves {
                    pixel[3] = 0;
                }
                let polish = usize::from(read(&roughness, WHITE)[1]);
                let rough = (usize::from(finish.roughness) * polish / 255) as u8;

                let place = (x, top + row);
                self.colour[place] = pixel;
                self.normal[place] = read(&normal, FLAT_NORMAL);
                self.roughness[place] = [u8::MAX, rough, finish.metallic, u8::MAX];
                self.emission[place] = [red, green, blue, u8::MAX];
            }
        }
    }

    fn into_images(self, glows: bool) -> MaterialImages {
        let named = |suffix: &str, pixels: Grid<[u8; 4]>| NamedImage {
            name: format!("the atlas{suffix}"),
            pixels: pixels.into(),
        };
        MaterialImages {
            colour: Some(named("", self.colour)),
            normal: Some(named("-normal", self.normal)),
            roughness: Some(named("-roughness", self.roughness)),
            emission: glows.then(|| named("-emission", self.emission)),
        }
    }
}

/// Reads a repeating image between its two nearest rows. `at` is in repeats, from its top left.
fn sample(image: &Grid<[u8; 4]>, at: Vec2) -> [u8; 4] {
    let x = (at.x * image.width() as f32) as usize;
    let y = at.y * image.depth() as f32 - 0.5;
    let row = |y: f32| {
        let wrapped = (y as isize).rem_euclid(image.depth() as isize) as usize;
        Vec4::from(image[(x, wrapped)].map(f32::from))
    };
    let blend = row(y.floor()).lerp(row(y.floor() + 1.0), y - y.floor());
    blend.to_array().map(|channel| (channel + 0.5) as u8)
}
