use super::{Assets, Picture, identifier};
use crate::error::Result;
use crate::geometry::{Colour, Grid, Key, smoothstep};
use crate::xml::Element;
use glam::Vec2;

/// The side of the square that a pattern's texture covers before it repeats.
pub const TEXTURE_SPAN_M: f32 = 2.4;

/// What a surface is made of.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Its name in the generators.
    pub name: String,
    #[doc(hidden)]
    pub colour: Colour,
    #[doc(hidden)]
    pub pattern: Pattern,
    #[doc(hidden)]
    pub glows: bool,
    /// The designer's own for its colour, its normals and its roughness, each with its name.
    #[doc(hidden)]
    pub pictures: [Option<(String, Picture)>; 3],
    /// What one copy of its textures covers.
    #[doc(hidden)]
    pub span_m: f32,
}

/// A picture that repeats. A mesh's U runs to its right and V up it, both in metres.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Texture {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Red, green, blue and alpha in sRGB, from the top row down.
    pub pixels: Vec<[u8; 4]>,
    /// The metres that one copy covers.
    pub span_m: f32,
}

/// A grey texture that a material's colour is multiplied by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pattern {
    Plain,
    Plaster,
    Planks,
    Masonry,
    Tile,
    Thatch,
    Plate,
    Cobbles,
    /// It shines by day, and may be lit from inside by night.
    Glass,
}

impl Material {
    /// The attributes that name its pictures.
    #[doc(hidden)]
    pub const PICTURES: [&str; 3] = ["image", "normal", "roughness"];

    /// The base colour as red, green and blue in sRGB.
    pub fn srgb(&self) -> [u8; 3] {
        self.colour.0
    }

    /// What the base colour is multiplied by, if anything.
    pub fn texture(&self) -> Option<Texture> {
        let pixels = self.colour_picture()?.1;
        Some(Texture {
            width: pixels.width(),
            height: pixels.depth(),
            pixels: pixels.cells().into(),
            span_m: self.span_m,
        })
    }

    /// The designer's picture or else its pattern's, with a name that equal ones share.
    #[doc(hidden)]
    pub fn colour_picture(&self) -> Option<(String, Picture)> {
        self.pictures[0].clone().or_else(|| {
            let greys = (!matches!(self.pattern, Pattern::Plain | Pattern::Glass))
                .then(|| self.pattern.texture())?;
            // Turned over, since V runs up a pattern's rows and down a picture's.
            let grey = |x, y| greys[(x, greys.depth() - 1 - y)];
            let pixels = Grid::from_fn(greys.width(), greys.depth(), |x, y| {
                [grey(x, y), grey(x, y), grey(x, y), u8::MAX]
            });
            Some((self.pattern.name().into(), pixels.into()))
        })
    }

    #[doc(hidden)]
    pub fn plain() -> Self {
        Self {
            name: "Plain".into(),
            colour: Colour::hex(0xb8b2a7),
            pattern: Pattern::Plain,
            glows: false,
            pictures: Default::default(),
            span_m: TEXTURE_SPAN_M,
        }
    }

    pub(crate) fn read(element: &Element, assets: &Assets) -> Result<Self> {
        element.allow_attributes(&[
            &["name", "colour", "pattern", "glows", "span"],
            &Self::PICTURES,
        ])?;
        element.allow_children(&[])?;
        let [colour, normal, roughness] = Self::PICTURES.map(|attribute| {
            element.optional(attribute, |element, attribute| {
                let name = element.text(attribute)?;
                let unknown = || element.wrong_value(attribute, "is not a picture of this project");
                Ok((
                    name.to_owned(),
                    assets.pictures.get(name).ok_or_else(unknown)?.clone(),
                ))
            })
        });
        Ok(Self {
            pictures: [colour?, normal?, roughness?],
            span_m: element
                .optional("span", |element, span| {
                    element.number_in(span, 0.01..=1000.0)
                })?
                .unwrap_or(TEXTURE_SPAN_M),
            name: identifier(element, "name")?.to_owned(),
            colour: element.colour("colour")?,
            pattern: element
                .optional("pattern", Pattern::read)?
                .unwrap_or(Pattern::Plain),
            glows: element.optional("glows", Element::flag)?.unwrap_or(false),
        })
    }
}

impl Pattern {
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
    ];

    pub fn read(element: &Element, attribute: &str) -> Result<Self> {
        element.choice(attribute, Self::NAMES)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// One repeat, in sRGB. Rows follow V, which runs up a wall or a roof.
    pub fn texture(self) -> Grid<u8> {
        const SIDE: usize = 256;
        Grid::from_fn(SIDE, SIDE, |x, y| {
            (self.shade((Vec2::new(x as f32, y as f32) + 0.5) / SIDE as f32) * 255.0) as u8
        })
    }

    fn shade(self, at: Vec2) -> f32 {
        let grain = |across, up| tiling_noise(at, Vec2::new(across, up));
        let joint = |edge_m: f32, width_m: f32, dark: f32| {
            1.0 - dark * smoothstep(width_m, width_m * 0.3, edge_m)
        };
        match self {
            Self::Plain | Self::Glass => 1.0,
            Self::Plaster => 0.93 + 0.045 * grain(5.0, 5.0) + 0.025 * grain(31.0, 31.0),
            Self::Planks => {
                let plank = Unit::at(at, 1.0, 10.0);
                (0.8 + 0.13 * plank.tone + 0.07 * grain(4.0, 90.0)) * joint(plank.edge_m, 0.02, 0.4)
            }
            Self::Masonry => {
                let stone = Unit::at(at, 4.0, 8.0);
                (0.79 + 0.16 * stone.tone + 0.05 * grain(26.0, 26.0))
                    * joint(stone.edge_m, 0.025, 0.27)
            }
            Self::Tile => {
                let tile = Unit::at(at, 9.0, 7.0);
                (0.84 + 0.16 * tile.tone)
                    * (1.0 - 0.26 * smoothstep(0.6, 1.0, tile.within.y))
                    * joint(tile.edge_m, 0.014, 0.2)
            }
            Self::Thatch => {
                (0.8 + 0.2 * grain(110.0, 8.0))
                    * (1.0 - 0.14 * smoothstep(0.5, 1.0, (at.y * 4.0).fract()))
            }
            Self::Plate => {
                let plate = Unit::at(at, 3.0, 2.0);
                (0.84 + 0.08 * plate.tone + 0.08 * grain(14.0, 3.0))
                    * joint(plate.edge_m, 0.03, 0.35)
            }
            Self::Cobbles => {
                let wobble = Vec2::new(grain(13.0, 11.0), grain(11.0, 13.0)) * 0.02;
                let cobble = Unit::at((at + wobble).fract_gl(), 8.0, 10.0);
                (0.86 + 0.14 * cobble.tone) * joint(cobble.edge_m, 0.035, 0.2)
            }
        }
    }
}

/// One stone, plank or tile of a bond whose courses are staggered.
struct Unit {
    tone: f32,
    within: Vec2,
    edge_m: f32,
}

impl Unit {
    fn at(at: Vec2, columns: f32, courses: f32) -> Self {
        let course = (at.y * courses).floor();
        let stagger = course * 0.5 + Key::new(course as u64).between(0.0, 0.25);
        let place = Vec2::new((at.x * columns + stagger) % columns, at.y * courses);
        let within = place.fract();
        let edge_m =
            (within.min(1.0 - within) * TEXTURE_SPAN_M / Vec2::new(columns, courses)).min_element();
        Self {
            tone: Key::new(1).cell(place.x as i32, course as i32).unit(),
            within,
            edge_m,
        }
    }
}

/// Value noise from 0 to 1 that repeats over the unit square.
fn tiling_noise(at: Vec2, cells: Vec2) -> f32 {
    let (cell, t) = (
        (at * cells).floor(),
        (at * cells).fract().map(|t| smoothstep(0.0, 1.0, t)),
    );
    let corner = |dx, dy| {
        let wrapped = (cell + Vec2::new(dx, dy)) % cells;
        Key::new(2).cell(wrapped.x as i32, wrapped.y as i32).unit()
    };
    let row = |dy| corner(0.0, dy) * (1.0 - t.x) + corner(1.0, dy) * t.x;
    row(0.0) * (1.0 - t.y) + row(1.0) * t.y
}
