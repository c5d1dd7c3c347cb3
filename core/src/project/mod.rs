//! What the designer authored, and of what is generated from it only the base land. A project clones cheaply, for undo.

mod breeding;
mod brush;
mod community;
mod difference;
mod edits;
mod height_map;
mod kept_land;
mod kit;
mod layer;
mod line;
mod load;
mod painted_maps;
mod parameter;
mod piece;
mod plan;
mod save;
mod scale;
mod sculpt;
mod spring;
mod style;
mod terrain;
mod terrarium;
mod texture;

pub use breeding::{Breeding, Kept, PartKitEdit};
pub use brush::{Brush, Paint, Stroke};
pub use community::Community;
pub use edits::{Edits, TownEdit};
pub use height_map::HeightMap;
pub use kept_land::{BaseLand, KeptLand};
pub use kit::{Fit, Kit, KitPiece};
pub use layer::{Layer, MAP_SIDE};
pub use line::Line;
pub use painted_maps::{PaintedMap, richness};
pub use parameter::Parameter;
pub use piece::{Piece, PieceKind};
pub use plan::{Frozen, Furniture, Lot, Patch, Plan, Way};
pub use scale::Scale;
pub use sculpt::{Mould, Sculpt};
pub use spring::Springs;
pub use style::{FloorPlan, Purpose, Style, StyleEdit, WHOLE, block_rank, is_for, resource_of};
pub use terrain::{Base, Terrain};
pub use texture::{Texture, TextureUse};

use crate::error::Result;
use crate::geometry::HeightField;
use crate::world::{Colouring, GroundWeights};
use crate::xml::Document;
use glam::{USizeVec2, Vec2};
use std::sync::Arc;

pub const PROJECT_FILE: &str = "project.xml";
const PROJECT_VERSION: u32 = 1;
const GROUND_PAINT_SIDE: usize = 1024;

/// In the territory layer: left to the communities' influence.
pub const AUTOMATIC: u16 = 0;
/// In the territory layer: nobody's, whatever the influence.
pub const UNCLAIMED: u16 = u16::MAX;
/// In the resource layer: as nature has it. 255 is as rich as can be, and 0 is none.
pub const NATURAL: u8 = 128;

/// A designer's settings, painted layers, styles and generators.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Project {
    #[doc(hidden)]
    pub name: String,
    #[doc(hidden)]
    pub seed: u32,
    #[doc(hidden)]
    pub terrain: Terrain,
    /// Takes the place of the generated base.
    #[doc(hidden)]
    pub height_map: Option<HeightMap>,
    #[doc(hidden)]
    pub kept_land: KeptLand,
    #[doc(hidden)]
    pub sculpt: Sculpt,
    #[doc(hidden)]
    pub springs: Springs,
    #[doc(hidden)]
    pub colouring: Colouring,
    #[doc(hidden)]
    pub ground_paint: Layer<GroundWeights>,
    /// In the order of [`TextureUse`].
    #[doc(hidden)]
    pub textures: [Option<Texture>; 3],
    #[doc(hidden)]
    pub communities: Vec<Community>,
    /// Community numbers.
    #[doc(hidden)]
    pub territory: Layer<u16>,
    /// Wood, iron, stone.
    #[doc(hidden)]
    pub resources: Layer<[u8; 3]>,
    #[doc(hidden)]
    pub lines: Vec<Line>,
    #[doc(hidden)]
    pub edits: Edits,
    /// 255 where nothing may be built, and 0 elsewhere.
    #[doc(hidden)]
    pub zones: Layer<[u8; 1]>,
    #[doc(hidden)]
    pub styles: Vec<SourceFile>,
    #[doc(hidden)]
    pub generators: Vec<SourceFile>,
    #[doc(hidden)]
    pub kit: Kit,
    /// Those that finishes and materials name.
    #[doc(hidden)]
    pub pictures: Vec<Texture>,
    /// 0 clears the trees, 255 plants them, and `NATURAL` leaves them to the wood.
    #[doc(hidden)]
    pub vegetation: Layer<[u8; 1]>,
    /// The generators of the lowland trees, and of the upland ones.
    #[doc(hidden)]
    pub trees: [String; 2],
    #[doc(hidden)]
    pub viewing: crate::world::Viewing,
    #[doc(hidden)]
    pub part_kits: Vec<SourceFile>,
    #[doc(hidden)]
    pub breeding: Breeding,
}

/// All that a project's generators are made from, to tell when they have changed.
#[derive(Clone, PartialEq)]
pub struct Recipes([Vec<SourceFile>; 2], Kit, Vec<Texture>);

/// A file that the project keeps byte for byte.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceFile {
    pub name: String,
    pub bytes: Arc<[u8]>,
}

impl SourceFile {
    /// A copy of a file, named as it will be in a folder of the project.
    fn import(path: &std::path::Path, folder: &str) -> Result<Self> {
        let bytes = crate::world::read_file(path)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let name = name.replace(
            |character: char| character.is_control() || r#"\:*?"<>|"#.contains(character),
            "_",
        );
        Ok(Self {
            name: format!("{folder}/{name}"),
            bytes: bytes.into(),
        })
    }

    /// Without its folder.
    pub fn short_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    pub fn document(&self) -> Result<Document> {
        Document::from_bytes(&self.name, &self.bytes)
    }
}

#[doc(hidden)]
impl Project {
    /// A brought height map keeps its proportions.
    pub fn size_m(&self) -> Vec2 {
        let width_m = self.terrain.width_m;
        let depth_m = self
            .height_map
            .as_ref()
            .map_or(self.terrain.depth_m, |map| {
                let steps = map.heights.samples.steps();
                width_m * map.cell_shape * steps.y / steps.x
            });
        Vec2::new(width_m, depth_m.clamp(1.0, 1e7))
    }

    pub fn grid_size(&self) -> USizeVec2 {
        HeightField::grid_size(self.size_m(), self.terrain.samples as usize)
    }

    pub fn blank_ground_paint() -> Layer<GroundWeights> {
        Layer::sized(
            USizeVec2::splat(GROUND_PAINT_SIDE),
            GroundWeights::default(),
        )
    }

    /// The memory that it would take to keep this project as well as the other.
    pub fn bytes_apart_from(&self, other: &Self) -> usize {
        fn unshared<T>(
            own: Option<&Arc<T>>,
            other: Option<&Arc<T>>,
            bytes: impl Fn(&T) -> usize,
        ) -> usize {
            own.filter(|own| other.is_none_or(|other| !Arc::ptr_eq(own, other)))
                .map_or(0, |own| bytes(own))
        }
        let [heights, other_heights] =
            [self, other].map(|project| project.height_map.as_ref().map(|map| &map.heights));
        let texture = |index: usize| {
            let [own, other] =
                [self, other].map(|project| project.textures[index].as_ref().map(|it| &it.pixels));
            unshared(own, other, |pixels| size_of_val(pixels.cells()))
        };
        let files = self
            .generators
            .iter()
            .zip(&other.generators)
            .chain(self.styles.iter().zip(&other.styles));
        let rewritten: usize = files
            .filter(|(own, other)| !Arc::ptr_eq(&own.bytes, &other.bytes))
            .map(|(own, _)| own.bytes.len())
            .sum();
        // Its lists are never shared.
        let lists = 16_000
            + self.sculpt.layer().size().element_product() / 512
            + 200 * (self.edits.pieces.len() + self.lines.len());
        rewritten
            + lists
            + self.sculpt.layer().bytes_apart_from(other.sculpt.layer())
            + self.ground_paint.bytes_apart_from(&other.ground_paint)
            + self.territory.bytes_apart_from(&other.territory)
            + self.resources.bytes_apart_from(&other.resources)
            + unshared(heights, other_heights, |heights| {
                size_of_val(heights.samples.cells())
            })
            + self.zones.bytes_apart_from(&other.zones)
            + self.vegetation.bytes_apart_from(&other.vegetation)
            + (0..self.textures.len()).map(texture).sum::<usize>()
    }

    pub fn recipes(&self) -> Recipes {
        Recipes(
            [self.generators.clone(), self.styles.clone()],
            self.kit.clone(),
            self.pictures.clone(),
        )
    }

    pub fn read_styles(&self) -> Result<Vec<Style>> {
        self.styles
            .iter()
            .map(|file| Style::read(&file.document()?.root))
            .collect()
    }
}

/// A place as a share of the world's width and depth.
fn read_place(element: &crate::xml::Element) -> Result<Vec2> {
    element.allow(&["east", "south"], &[])?;
    Ok(Vec2::new(
        element.number_in("east", 0.0..=1.0)?,
        element.number_in("south", 0.0..=1.0)?,
    ))
}

fn place_element(name: &str, place: Vec2) -> crate::xml::Element {
    crate::xml::Element::new(name)
        .with("east", place.x)
        .with("south", place.y)
}
