//! What the designer authored, and of what is generated from it only the base land. A project clones cheaply, for undo.

mod breeding;
mod community;
mod difference;
mod height_map;
mod kept_land;
mod kit;
mod layer;
mod line;
mod load;
mod overrides;
mod parameter;
mod piece;
mod plan;
mod resources;
mod save;
mod sculpt;
mod spring;
mod style;
mod terrain;
mod terrarium;
mod texture;

pub use breeding::{Breeding, Kept, PartKitEdit};
pub use community::Growth;
pub(crate) use height_map::CELL_SHAPES;
pub use height_map::HeightMap;
pub use kept_land::{BaseLand, KeptLand};
pub use kit::{Fit, Kit, KitPiece};
pub use layer::{Layer, MAP_SIDE};
pub use line::Line;
pub use overrides::{Overrides, TownOverride};
pub use parameter::Parameter;
pub use piece::{Piece, PieceKind};
pub use plan::{Frozen, Furniture, Lot, Patch, Plan, Way};
pub use resources::richness;
pub use sculpt::{Sculpt, SculptSample};
pub use spring::Springs;
pub use style::{FloorPlan, Purpose, Style, WHOLE, block_rank, is_for, resource_of};
pub use terrain::{Base, Terrain};
pub use texture::{Texture, TextureUse};

use glam::{USizeVec2, Vec2};
use std::sync::Arc;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::HeightField;
use worldloom_runtime::world::{Colouring, Community, GroundWeights};
use worldloom_runtime::xml::Document;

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
    pub name: String,
    pub seed: u32,
    pub terrain: Terrain,
    /// Takes the place of the generated base.
    pub height_map: Option<HeightMap>,
    pub kept_land: KeptLand,
    pub sculpt: Sculpt,
    pub springs: Springs,
    pub colouring: Colouring,
    pub ground_paint: Layer<GroundWeights>,
    /// In the order of [`TextureUse`].
    pub textures: [Option<Texture>; 3],
    pub communities: Vec<Community<Growth>>,
    /// Community numbers.
    pub territory: Layer<u16>,
    /// Wood, iron, stone.
    pub resources: Layer<[u8; 3]>,
    pub lines: Vec<Line>,
    pub overrides: Overrides,
    /// 255 where nothing may be built, and 0 elsewhere.
    pub zones: Layer<[u8; 1]>,
    pub styles: Vec<SourceFile>,
    pub generators: Vec<SourceFile>,
    pub kit: Kit,
    /// Those that finishes and materials name.
    pub pictures: Vec<Texture>,
    /// 0 clears the trees, 255 plants them, and `NATURAL` leaves them to the wood.
    pub vegetation: Layer<[u8; 1]>,
    /// The generators of the lowland trees, and of the upland ones.
    pub trees: [String; 2],
    pub viewing: worldloom_runtime::world::Viewing,
    pub part_kits: Vec<SourceFile>,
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
        let bytes = worldloom_runtime::world::read_file(path)?;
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
            + 200 * (self.overrides.pieces.len() + self.lines.len());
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
fn read_place(element: &worldloom_runtime::xml::Element) -> Result<Vec2> {
    element.allow(&["east", "south"], &[])?;
    Ok(Vec2::new(
        element.number_in("east", 0.0..=1.0)?,
        element.number_in("south", 0.0..=1.0)?,
    ))
}

fn place_element(name: &str, place: Vec2) -> worldloom_runtime::xml::Element {
    worldloom_runtime::xml::Element::new(name)
        .with("east", place.x)
        .with("south", place.y)
}
