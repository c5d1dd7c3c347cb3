//! The images that the designer imported: to texture the ground and buildings, or to trace over.

use super::{Parameter, SourceFile};
use crate::import::read_colours;
use glam::Vec2;
use std::path::Path;
use std::sync::Arc;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Grid;

/// What an imported image is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ImageUse {
    /// A texture that is stretched over the whole world.
    Ground,
    /// A texture that repeats over the ground, to add detail in close views.
    Detail,
    /// Shown on the editor's map to trace over, but not exported with the world.
    Reference,
    /// A texture for a surface of buildings, such as their walls. A project has any number of
    /// these.
    Finish,
}

impl ImageUse {
    /// The uses for which a project has at most one image. See [`TerrainImages`].
    pub const TERRAIN_USES: [Self; 3] = [Self::Ground, Self::Detail, Self::Reference];

    /// Returns the name of the use, which is also the name of its folder under `imports`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ground => "ground",
            Self::Detail => "detail",
            Self::Reference => "reference",
            Self::Finish => "finish",
        }
    }

    /// Returns the settings that apply to an image with this use.
    pub fn parameters(self) -> &'static [Parameter<ImportedImage>] {
        match self {
            Self::Ground => &[ImportedImage::STRENGTH],
            Self::Detail => &[ImportedImage::STRENGTH, ImportedImage::SPAN],
            Self::Reference => &[
                ImportedImage::OPACITY,
                ImportedImage::SCALE,
                ImportedImage::EAST,
                ImportedImage::SOUTH,
            ],
            Self::Finish => &[],
        }
    }

    /// Returns the maximum side length. A larger image is scaled down to it.
    fn max_side_px(self) -> u32 {
        match self {
            Self::Ground => 4096,
            Self::Detail => 1024,
            Self::Reference | Self::Finish => 2048,
        }
    }

    fn default_strength(self) -> f32 {
        match self {
            Self::Reference => ImportedImage::OPACITY.default,
            Self::Ground | Self::Detail | Self::Finish => ImportedImage::STRENGTH.default,
        }
    }
}

/// A project's optional image for each of [`ImageUse::TERRAIN_USES`].
#[derive(Debug, Clone, PartialEq)]
pub struct TerrainImages {
    pub ground: Option<ImportedImage>,
    pub detail: Option<ImportedImage>,
    pub reference: Option<ImportedImage>,
}

impl TerrainImages {
    /// Returns the image for a use, if there is one.
    pub fn get(&self, image_use: ImageUse) -> Option<&ImportedImage> {
        match image_use {
            ImageUse::Ground => self.ground.as_ref(),
            ImageUse::Detail => self.detail.as_ref(),
            ImageUse::Reference => self.reference.as_ref(),
            ImageUse::Finish => None,
        }
    }

    /// Returns the slot that holds the image for a use, or `None` for `Finish`, which has no slot.
    pub fn get_mut(&mut self, image_use: ImageUse) -> Option<&mut Option<ImportedImage>> {
        match image_use {
            ImageUse::Ground => Some(&mut self.ground),
            ImageUse::Detail => Some(&mut self.detail),
            ImageUse::Reference => Some(&mut self.reference),
            ImageUse::Finish => None,
        }
    }
}

/// An imported image with its settings. Which of them apply depends on its [`ImageUse`].
#[derive(Debug, Clone)]
pub struct ImportedImage {
    /// The imported file, untouched.
    pub file: SourceFile,
    /// The decoded image, in RGBA.
    pub pixels: Arc<Grid<[u8; 4]>>,
    /// How strongly the image shows, in percent. For a reference image, this is the opacity.
    pub strength: f32,
    /// The width of ground that one copy of a detail texture covers.
    pub span_m: f32,
    placement: ReferencePlacement,
}

/// Where a reference image lies on the map. Both fields are percentages.
#[derive(Debug, Clone, Copy, PartialEq)]
struct ReferencePlacement {
    /// At 100, the image just fits the world.
    scale: f32,
    /// The offset of the image's centre from the world's centre, east and south, in percent of the
    /// world's size.
    offset: Vec2,
}

/// The pixels are derived from the file, so they are not compared.
impl PartialEq for ImportedImage {
    fn eq(&self, other: &Self) -> bool {
        self.strength == other.strength
            && self.span_m == other.span_m
            && self.placement == other.placement
            && self.file == other.file
    }
}

impl ImportedImage {
    pub const STRENGTH: Parameter<Self> = Parameter {
        key: "strength",
        label: "Strength",
        unit: "%",
        help: "How strongly the picture shows.",
        default: 100.0,
        range: 0.0..=100.0,
        decimals: 0,
        field: |image| &mut image.strength,
    };

    pub const SPAN: Parameter<Self> = Parameter {
        key: "span",
        label: "Repeats every",
        unit: "m",
        help: "The width of the ground that one copy of the picture covers.",
        default: 8.0,
        range: 0.5..=200.0,
        decimals: 1,
        field: |image| &mut image.span_m,
    };

    const OPACITY: Parameter<Self> = Parameter {
        label: "Opacity",
        default: 50.0,
        ..Self::STRENGTH
    };

    const SCALE: Parameter<Self> = Parameter {
        key: "scale",
        label: "Size",
        help: "At 100 %, the picture just fits inside the world. Its proportions are kept.",
        range: 1.0..=400.0,
        decimals: 1,
        field: |image| &mut image.placement.scale,
        ..Self::STRENGTH
    };

    const EAST: Parameter<Self> = Parameter {
        key: "east",
        label: "East",
        help: "The offset of the picture's centre from the world's centre.",
        default: 0.0,
        range: -100.0..=100.0,
        field: |image| &mut image.placement.offset.x,
        ..Self::SCALE
    };

    const SOUTH: Parameter<Self> = Parameter {
        key: "south",
        label: "South",
        field: |image| &mut image.placement.offset.y,
        ..Self::EAST
    };

    /// Imports an image from disk, with the default settings for its use.
    pub fn from_file(path: &Path, image_use: ImageUse) -> Result<Self> {
        let file = SourceFile::import(path, &format!("imports/{}", image_use.name()))?;
        Self::decode(&path.display().to_string(), file, image_use)
    }

    /// Reads the file's pixels. Error messages refer to the file as `shown_name`.
    pub(super) fn decode(shown_name: &str, file: SourceFile, image_use: ImageUse) -> Result<Self> {
        let pixels = read_colours(shown_name, &file.bytes, image_use.max_side_px())?.upright();
        Ok(Self {
            file,
            pixels: pixels.into(),
            strength: image_use.default_strength(),
            span_m: Self::SPAN.default,
            placement: ReferencePlacement {
                scale: Self::SCALE.default,
                offset: Vec2::new(Self::EAST.default, Self::SOUTH.default),
            },
        })
    }

    /// Returns the north-west and south-east corners of a reference image, in a world of the given
    /// size.
    pub fn corners_m(&self, world_m: Vec2) -> [Vec2; 2] {
        let scale = self.placement.scale / 100.0;
        let offset = self.placement.offset / 100.0;

        let size_px = self.pixels.size().as_vec2();
        let fitted_size_m = size_px * (world_m / size_px).min_element();
        let half_size_m = fitted_size_m * scale / 2.0;
        let middle_m = (offset + 0.5) * world_m;
        [middle_m - half_size_m, middle_m + half_size_m]
    }
}
