//! The designer's own pictures for the ground.

use super::{Parameter, SourceFile};
use crate::error::Result;
use crate::geometry::Grid;
use crate::import::read_colours;
use crate::xml::Element;
use std::sync::Arc;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TextureUse {
    /// Stretched over the whole world.
    Ground,
    /// Repeated, for a close look.
    Detail,
}

impl TextureUse {
    pub const ALL: [Self; 2] = [Self::Ground, Self::Detail];

    pub fn name(self) -> &'static str {
        ["ground", "detail"][self as usize]
    }

    pub(super) fn element_name(self) -> &'static str {
        ["GroundTexture", "DetailTexture"][self as usize]
    }

    pub fn parameters(self) -> &'static [Parameter<Texture>] {
        [&[Texture::STRENGTH][..], &[Texture::STRENGTH, Texture::SPAN]][self as usize]
    }

    /// A larger picture is scaled down to this many pixels a side.
    fn most_pixels(self) -> u32 {
        [4096, 1024][self as usize]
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
}

/// The pixels follow from the file.
impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        (self.strength, self.span_m, &self.file) == (other.strength, other.span_m, &other.file)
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

    pub fn from_file(path: &std::path::Path, purpose: TextureUse) -> Result<Self> {
        let file = SourceFile::import(path, &format!("imports/{}", purpose.name()))?;
        Self::new(&path.display().to_string(), file, purpose)
    }

    fn new(shown_name: &str, file: SourceFile, purpose: TextureUse) -> Result<Self> {
        let pixels = read_colours(shown_name, &file.bytes, purpose.most_pixels())?.into();
        Ok(Self { file, pixels, strength: Self::STRENGTH.default, span_m: Self::SPAN.default })
    }

    pub(super) fn read(element: &Element, file: SourceFile, purpose: TextureUse) -> Result<Self> {
        element.allow(&["file"], &["Setting"])?;
        let mut texture = Self::new(&file.name.clone(), file, purpose)?;
        Parameter::read_all(purpose.parameters(), &mut texture, element).map(|()| texture)
    }

    pub(super) fn element(&self, purpose: TextureUse) -> Element {
        let settings = Parameter::elements(purpose.parameters(), self);
        Element::new(purpose.element_name()).with("file", &self.file.name).with_children(settings)
    }
}
