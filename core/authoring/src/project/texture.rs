//! The designer's own pictures: for the ground, and to trace over.

use super::{Parameter, SourceFile};
use crate::import::read_colours;
use glam::Vec2;
use std::sync::Arc;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::xml::Element;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TextureUse {
    /// Stretched over the whole world.
    Ground,
    /// Repeated, for a close look.
    Detail,
    /// Shown on the editor's map, and no part of the world.
    Reference,
    /// For a style's finish. A project has any number of these.
    Finish,
}

impl TextureUse {
    pub const ALL: [Self; 3] = [Self::Ground, Self::Detail, Self::Reference];

    pub fn name(self) -> &'static str {
        ["ground", "detail", "reference", "finish"][self as usize]
    }

    pub(super) fn element_name(self) -> &'static str {
        [
            "GroundTexture",
            "DetailTexture",
            "ReferencePicture",
            "Picture",
        ][self as usize]
    }

    pub fn parameters(self) -> &'static [Parameter<Texture>] {
        [
            &[Texture::STRENGTH][..],
            &[Texture::STRENGTH, Texture::SPAN],
            &[
                Texture::OPACITY,
                Texture::SCALE,
                Texture::EAST,
                Texture::SOUTH,
            ],
            &[],
        ][self as usize]
    }

    /// A larger picture is scaled down to this many pixels a side.
    fn most_pixels(self) -> u32 {
        [4096, 1024, 2048, 2048][self as usize]
    }
}

#[derive(Debug, Clone)]
pub struct Texture {
    /// The brought file, untouched.
    pub file: SourceFile,
    pub pixels: Arc<Grid<[u8; 4]>>,
    /// Percent.
    pub strength: f32,
    pub span_m: f32,
    /// Of a reference picture, in percent of the world: its size, and how far it lies east and south of the middle.
    pub placing: [f32; 3],
}

/// The pixels follow from the file.
impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        (self.strength, self.span_m, self.placing, &self.file)
            == (other.strength, other.span_m, other.placing, &other.file)
    }
}

impl Texture {
    pub const STRENGTH: Parameter<Self> = Parameter {
        key: "strength",
        label: "Strength",
        unit: "%",
        help: "How strongly the picture shows.",
        default: 100.0,
        range: 0.0..=100.0,
        decimals: 0,
        field: |texture| &mut texture.strength,
    };
    pub const SPAN: Parameter<Self> = Parameter {
        key: "span",
        label: "Repeats every",
        unit: "m",
        help: "The width of the ground that one copy of the picture covers.",
        default: 8.0,
        range: 0.5..=200.0,
        decimals: 1,
        field: |texture| &mut texture.span_m,
    };

    const OPACITY: Parameter<Self> = Parameter {
        label: "Opacity",
        default: 50.0,
        ..Self::STRENGTH
    };
    const SCALE: Parameter<Self> = Parameter {
        key: "scale",
        label: "Size",
        help: "At 100 % it just fits the world, in its own proportions.",
        range: 1.0..=400.0,
        decimals: 1,
        field: |texture| &mut texture.placing[0],
        ..Self::STRENGTH
    };
    const EAST: Parameter<Self> = Parameter {
        key: "east",
        label: "East",
        help: "How far its middle lies from the world's.",
        default: 0.0,
        range: -100.0..=100.0,
        field: |texture| &mut texture.placing[1],
        ..Self::SCALE
    };
    const SOUTH: Parameter<Self> = Parameter {
        key: "south",
        label: "South",
        field: |texture| &mut texture.placing[2],
        ..Self::EAST
    };

    /// The north-west and south-east corners of a reference picture.
    pub fn corners_m(&self, world_m: Vec2) -> [Vec2; 2] {
        let ([scale, east, south], shape) = (
            self.placing.map(|percent| percent / 100.0),
            self.pixels.size().as_vec2(),
        );
        let half_m = shape * (world_m / shape).min_element() * scale / 2.0;
        [-half_m, half_m].map(|corner_m| (Vec2::new(east, south) + 0.5) * world_m + corner_m)
    }

    pub fn from_file(path: &std::path::Path, purpose: TextureUse) -> Result<Self> {
        let file = SourceFile::import(path, &format!("imports/{}", purpose.name()))?;
        Self::new(&path.display().to_string(), file, purpose)
    }

    fn new(shown_name: &str, file: SourceFile, purpose: TextureUse) -> Result<Self> {
        let pixels = read_colours(shown_name, &file.bytes, purpose.most_pixels())?.into();
        let placing = [Self::SCALE, Self::EAST, Self::SOUTH].map(|parameter| parameter.default);
        Ok(Self {
            file,
            pixels,
            strength: purpose
                .parameters()
                .first()
                .unwrap_or(&Self::STRENGTH)
                .default,
            span_m: Self::SPAN.default,
            placing,
        })
    }

    pub(super) fn read(element: &Element, file: SourceFile, purpose: TextureUse) -> Result<Self> {
        element.allow(&["file"], &["Setting"])?;
        let mut texture = Self::new(&file.name.clone(), file, purpose)?;
        Parameter::read_all(purpose.parameters(), &mut texture, element).map(|()| texture)
    }

    pub(super) fn element(&self, purpose: TextureUse) -> Element {
        let settings = Parameter::elements(purpose.parameters(), self);
        Element::new(purpose.element_name())
            .with("file", &self.file.name)
            .with_children(settings)
    }
}
