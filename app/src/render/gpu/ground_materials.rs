//! The ground's tiling materials on the GPU. `ground.frag` documents the textures.
//!
//! The ground's colour comes from its map, so a material holds only how it differs from its own
//! mean.

use super::images::{grid_of, resample};
use super::patterns;
use super::textures::{self, Sampling};
use glam::Vec3;
use rayon::prelude::*;
use three_d::core::{Context, Program, Texture2DArray};
use worldloom_runtime::geometry::{Colour, Grid};
use worldloom_runtime::{Material, Pattern};

/// The side of every layer, if any has an imported picture.
const PICTURE_SIDE_PX: usize = 1024;
const MIN_MEAN: f32 = 0.02;
const FLAT: u8 = 128;

pub struct GpuGroundMaterials {
    source: Vec<Material>,
    colours: Texture2DArray,
    reliefs: Texture2DArray,
}

impl GpuGroundMaterials {
    /// Uploads the materials, or returns `earlier` if it has the same textures.
    pub fn new(context: &Context, materials: &[Material], earlier: Option<Self>) -> Self {
        let looks_alike =
            |(a, b): (&Material, &Material)| a.pattern == b.pattern && a.images == b.images;
        if let Some(earlier) = earlier
            && earlier.source.len() == materials.len()
            && earlier.source.iter().zip(materials).all(looks_alike)
        {
            return Self {
                source: materials.into(),
                ..earlier
            };
        }

        let has_pictures = materials
            .iter()
            .any(|material| material.images.all().iter().any(Option::is_some));
        let side_px = if has_pictures {
            PICTURE_SIDE_PX
        } else {
            patterns::SIDE_PX
        };
        let (colours, reliefs): (Vec<_>, Vec<_>) = materials
            .par_iter()
            .map(|material| {
                let [colours, relief] = textures_of(material, side_px);
                (colours, relief)
            })
            .unzip();
        Self {
            source: materials.into(),
            colours: textures::upload_array(context, &colours, Sampling::RepeatedWithMipmaps),
            reliefs: textures::upload_array(context, &reliefs, Sampling::RepeatedWithMipmaps),
        }
    }

    pub fn send_to(&self, program: &Program) {
        let looks = Vec::from_iter(self.source.iter().map(|material| {
            three_d::Vec3::new(
                material.span_m,
                f32::from(Terrain::of(material.pattern) as u8),
                edge_hardness(material.pattern),
            )
        }));
        program.use_uniform_array("layer_looks", &looks);
        program.use_uniform_if_required(
            "bank_layer",
            self.colour_and_index(&[Pattern::Gravel, Pattern::Earth]),
        );
        program.use_uniform_if_required("verge_layer", self.colour_and_index(&[Pattern::Earth]));
        program.use_texture_array("layer_colours", &self.colours);
        if program.requires_uniform("layer_reliefs") {
            program.use_texture_array("layer_reliefs", &self.reliefs);
        }
    }

    /// Returns the colour of the first layer that has one of some patterns, and its index or else
    /// -1.
    fn colour_and_index(&self, patterns: &[Pattern]) -> three_d::Vec4 {
        let find = |pattern: &Pattern| {
            self.source
                .iter()
                .position(|material| material.pattern == *pattern)
        };
        let Some(index) = patterns.iter().find_map(find) else {
            return three_d::Vec4::new(0.0, 0.0, 0.0, -1.0);
        };
        Colour(self.source[index].mean_srgb())
            .unit()
            .extend(index as f32)
            .to_array()
            .into()
    }
}

/// What the shader adds to a layer at a larger scale than its picture. `ground.frag` has the same
/// numbers.
enum Terrain {
    Plain = 0,
    Crags = 1,
    Meadow = 2,
    Dunes = 3,
}

impl Terrain {
    fn of(pattern: Pattern) -> Self {
        match pattern {
            Pattern::Rock => Self::Crags,
            Pattern::Grass | Pattern::Moss => Self::Meadow,
            Pattern::Sand => Self::Dunes,
            _ => Self::Plain,
        }
    }
}

/// Returns how sharply a layer ends, from 0 to 1.
fn edge_hardness(pattern: Pattern) -> f32 {
    match pattern {
        Pattern::Rock | Pattern::Snow | Pattern::Cobbles => 1.0,
        Pattern::Gravel | Pattern::Sand => 0.7,
        Pattern::Earth | Pattern::Mud => 0.4,
        _ => 0.0,
    }
}

/// Returns a material's layer of the colours, and of the reliefs.
fn textures_of(material: &Material, side_px: usize) -> [Grid<[u8; 4]>; 2] {
    let mut relief = patterns::packed(material.pattern).clone();
    if side_px != patterns::SIDE_PX {
        relief = resample(&relief, side_px, false);
    }
    let mut picture = relief.map(|[brightness, ..]| [brightness; 4]);
    if let Some(image) = &material.images.colour {
        picture = resample(&grid_of(image), side_px, false);
        // In a picture of the ground, what is higher is mostly lighter.
        relief = picture.map(|[_, green, ..]| [green, FLAT, FLAT, green]);
    }
    let normals = material
        .images
        .normal
        .as_ref()
        .map(|image| resample(&grid_of(image), side_px, false));

    let colour_of = |[red, green, blue, _]: [u8; 4]| Colour([red, green, blue]).unit();
    let row_sums = picture
        .cells()
        .chunks(side_px)
        .map(|row| row.iter().copied().map(colour_of).sum::<Vec3>());
    let mean = (row_sums.sum::<Vec3>() / picture.cells().len() as f32).max(Vec3::splat(MIN_MEAN));
    let height_sum: usize = relief
        .cells()
        .iter()
        .map(|&[.., height]| usize::from(height))
        .sum();
    let mean_height = (height_sum / relief.cells().len()) as i32;

    let colours = picture.map(|texel| {
        let [red, green, blue] = Colour::from_unit(colour_of(texel) / mean / 2.0).0;
        [red, green, blue, u8::MAX]
    });
    let reliefs = Grid::from_fn(side_px, side_px, |x, y| {
        let [_, across, up, height] = relief[(x, y)];
        let [across, up, ..] = normals
            .as_ref()
            .map_or([across, up, 0, 0], |normals| normals[(x, y)]);
        // Heights are centred, so that no layer wins every edge.
        let height = (i32::from(height) - mean_height + i32::from(FLAT)).clamp(0, 255) as u8;
        [across, up, colours[(x, y)][1], height]
    });
    [colours, reliefs]
}
