//! A project: everything that the designer authored, from which a world is generated.
//!
//! Each file here holds one kind of authored data. `format` reads and writes a project's folder.
//! Large data is behind `Arc`s, so a project clones cheaply, which undo relies on.

mod base_cache;
mod breeding;
mod climate;
mod community;
mod format;
mod frozen_town;
mod gameplay;
mod height_map;
mod height_source;
mod height_steps;
mod image;
mod interiors;
mod kept_towns;
mod kit;
mod kit_import;
mod landform;
mod layer;
mod limits;
mod line;
mod memory;
mod objects;
mod outline;
mod overrides;
mod paint;
mod paint_layers;
mod parameter;
mod piece;
mod prefab;
mod sculpt;
mod site;
mod source_file;
mod spring;
mod street_plan;
mod style;
mod terrain;
mod town_design;
mod town_plan;
mod traced_town;
mod views;

pub use base_cache::{BaseCache, BaseLand};
pub use breeding::{Breeding, KeptModel};
pub use climate::Climate;
pub use community::{Growth, WeightedStyle};
pub(crate) use format::is_valid_id;
pub use format::{Differences, FoundPartKit, PROJECT_FILE, PartialProject, SettingDifference};
pub use frozen_town::FrozenTown;
pub use gameplay::{Gameplay, MAX_GAME_VALUES, Shape, ShapeKind};
pub(crate) use height_map::CELL_SHAPE_RANGE;
pub use height_map::{Flips, HeightMap};
pub use height_source::HeightSource;
pub use image::{ImageUse, ImportedImage, TerrainImages};
pub use interiors::{Extent, InteriorChoice, Interiors};
pub use kept_towns::{KeptSite, KeptTown, KeptTowns};
pub use kit::{DrawnLevel, Fit, Front, Kit, KitPiece, LevelMesh, Pivot};
pub use kit_import::ImportedKit;
pub use landform::{Landform, LandformKind};
pub use layer::{Layer, MAP_RESOLUTION};
pub use limits::COUNT_LIMITS;
pub use line::Line;
pub use objects::{ListedObject, Object, Objects, is_part_of};
pub use outline::{EdgeKind, Outline};
pub use overrides::{Overrides, TownOverride};
pub use paint::{NATURAL_DENSITY, TERRITORY_AUTOMATIC, TERRITORY_UNCLAIMED, richness};
pub use paint_layers::PaintLayers;
pub use parameter::Parameter;
pub use piece::{Piece, PieceKind};
pub use prefab::{Prefab, anchors};
pub use sculpt::{Sculpt, SculptSample};
pub use site::PlacedSite;
pub use source_file::SourceFile;
pub use spring::Springs;
pub use street_plan::{District, PlannedStreet, Rework, StreetPlan, StreetRole};
pub use style::{
    BuildingType, FloorPlan, Style, TownRules, UsualStoreys, WHOLE_BUILDING, WeightedPattern,
    block_specificity, row_applies_to,
};
pub use terrain::{BaseShape, Terrain};
pub use town_design::TownDesign;
pub use town_plan::{
    Fence, GroundPatch, IMPORTED, KeptBuilding, Lot, PlannedProp, Quay, RINGS, Roadway, TownPlan,
    Yard,
};
pub use traced_town::{PlacedTracing, StandingTracing};
pub use views::{Bookmark, CameraPath, Photo, Viewpoint};

use glam::{USizeVec2, Vec2};
use std::collections::BTreeSet;
use std::sync::Arc;
use worldloom_runtime::geometry::{Grid, HeightField, Key};
use worldloom_runtime::world::{Colouring, Community, CommunityId, Viewing};

/// The fewest samples a side that the ground paint has, which is as fine as the ground's texture.
const MIN_GROUND_PAINT_SIDE: usize = 1024;

/// Limits on the world's north-south size, which a height map's proportions could make extreme.
const MIN_DEPTH_M: f32 = 1.0;
const MAX_DEPTH_M: f32 = 1e7;

/// In a world larger than this, positions are stored with six decimals instead of five.
const LARGE_WORLD_M: f32 = 10_000.0;

/// A designer's settings, painted layers, styles and generators.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Project {
    pub name: String,
    pub seed: u32,
    pub terrain: Terrain,
    /// An imported map that replaces the generated terrain.
    pub height_map: Option<HeightMap>,
    /// A cache of the eroded terrain, before sculpting.
    pub base_cache: BaseCache,
    pub sculpt: Sculpt,
    /// The river sources that the designer added or removed.
    pub springs: Springs,
    /// The rivers, lakes and land that the designer drew, oldest first.
    pub landforms: Vec<Landform>,
    pub colouring: Colouring,
    /// The XML file that lists its resources, ground layers, biomes, species, crops and roles.
    pub catalogue: SourceFile,
    pub climate: Climate,
    /// The painted weight of each biome, which overrides the climate.
    pub biome_paint: PaintLayers,
    /// The painted weight of each ground layer, which covers the biomes' own ground.
    pub ground_paint: PaintLayers,
    pub textures: TerrainImages,
    pub communities: Vec<Community<Growth>>,
    /// Painted owners: a community's id, [`TERRITORY_AUTOMATIC`] or [`TERRITORY_UNCLAIMED`].
    pub territory: Layer<u16>,
    /// The painted densities of each resource. See [`richness`].
    pub resources: PaintLayers,
    /// The streets, roads and walls that the designer drew.
    pub lines: Vec<Line>,
    /// The designer's manual changes to the generated towns.
    pub overrides: Overrides,
    pub gameplay: Gameplay,
    /// The ids of the objects that the editor does not show. They are built and exported as usual.
    pub hidden: BTreeSet<String>,
    /// The ids of the objects that cannot be picked on a canvas, transformed or deleted.
    pub locked: BTreeSet<String>,
    pub prefabs: Vec<Arc<Prefab>>,
    pub bookmarks: Vec<Bookmark>,
    pub camera_paths: Vec<CameraPath>,
    /// The towns as an edit last found them.
    pub kept_towns: Arc<KeptTowns>,
    /// Whether towns, roads and fields are planned as in format 1, so that a project from then
    /// keeps its own. A town may still be given another pattern.
    pub has_format_1_plans: bool,
    /// The no-build zones: 255 where nothing may be built, and 0 elsewhere.
    pub zones: Layer<u8>,
    /// The XML file of each [`Style`].
    pub styles: Vec<SourceFile>,
    /// XML libraries of generators.
    pub generators: Vec<SourceFile>,
    /// The imported meshes.
    pub kit: Kit,
    /// The imported textures that styles and materials refer to.
    pub pictures: Vec<ImportedImage>,
    /// The painted tree density: 0 removes all trees, 255 is the maximum, and [`NATURAL_DENSITY`]
    /// is unpainted, so the density follows the wood resource.
    pub vegetation: Layer<u8>,
    /// The two trees of a project from format 1, which keeps its woods until it is given biomes.
    pub trees: Option<TreeGenerators>,
    /// The time of day, and the level-of-detail settings.
    pub viewing: Viewing,
    /// The XML file of each kit of parts that models are bred from.
    pub part_kits: Vec<SourceFile>,
    /// The state of the genetic algorithm that breeds props.
    pub breeding: Breeding,
}

/// The names of the generators of the trees in forests, on low ground and on high ground.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TreeGenerators {
    pub lowland: String,
    pub upland: String,
}

/// The inputs from which a project's generators are compiled. Compare two to detect a change.
#[derive(Clone, PartialEq)]
pub struct GeneratorInputs {
    catalogue: SourceFile,
    generators: Vec<SourceFile>,
    styles: Vec<SourceFile>,
    kit: Kit,
    pictures: Vec<ImportedImage>,
}

/// Values that are derived from a project's data. Reading and writing files is in `format`.
impl Project {
    /// Returns whether its generators, styles and catalogue are the built-in ones, with nothing added.
    pub fn has_built_in_generators(&self) -> bool {
        let are_built_in = |own: &[SourceFile], built_in: &[worldloom_presets::File]| {
            let mut pairs = own.iter().zip(built_in);
            own.len() == built_in.len()
                && pairs.all(|(own, built_in)| *own.bytes == *built_in.text.as_bytes())
        };
        *self.catalogue.bytes == *worldloom_presets::CATALOGUE.text.as_bytes()
            && are_built_in(&self.generators, worldloom_presets::GENERATORS)
            && are_built_in(&self.styles, worldloom_presets::STYLES)
            && self.kit.pieces.is_empty()
    }

    /// Returns the world's width and depth. An imported height map keeps its own proportions.
    pub fn size_m(&self) -> Vec2 {
        let width_m = self.terrain.width_m;
        let depth_m = match &self.height_map {
            Some(map) => {
                let steps = map.heights.samples.steps();
                width_m * map.cell_aspect_ratio * steps.y / steps.x
            }
            None => self.terrain.depth_m,
        };
        Vec2::new(width_m, depth_m.clamp(MIN_DEPTH_M, MAX_DEPTH_M))
    }

    /// Returns the number of height samples, from west to east and from north to south.
    pub fn grid_size(&self) -> USizeVec2 {
        HeightField::grid_size(self.size_m(), self.terrain.samples as usize)
    }

    /// Converts a position in metres to 0 to 1 from the north-west corner. The result is clamped,
    /// and rounded so that it is short in a file.
    pub fn fraction_of(&self, at_m: Vec2) -> Vec2 {
        let size_m = self.size_m();
        let steps = if size_m.max_element() > LARGE_WORLD_M {
            1e6
        } else {
            1e5
        };
        let fraction = (at_m / size_m).clamp(Vec2::ZERO, Vec2::ONE);
        (fraction * steps).round() / steps
    }

    /// Returns the size that a layer is painted at: the terrain's, or that of the generated maps if
    /// that is about as fine.
    pub fn paint_size(&self) -> USizeVec2 {
        let size = self.grid_size();
        if size.max_element() <= MAP_RESOLUTION + 1 {
            USizeVec2::splat(MAP_RESOLUTION)
        } else {
            size.max(USizeVec2::splat(MAP_RESOLUTION))
        }
    }

    /// Returns the size that the ground layers are painted at.
    pub fn ground_paint_size(&self) -> USizeVec2 {
        self.paint_size()
            .max(USizeVec2::splat(MIN_GROUND_PAINT_SIDE))
    }

    pub fn landform(&self, id: u32) -> Option<&Landform> {
        self.landforms.iter().find(|landform| landform.id == id)
    }

    pub fn line(&self, id: u32) -> Option<&Line> {
        self.lines.iter().find(|line| line.id == id)
    }

    pub fn line_mut(&mut self, id: u32) -> Option<&mut Line> {
        self.lines.iter_mut().find(|line| line.id == id)
    }

    pub fn prefab(&self, name: &str) -> Option<&Arc<Prefab>> {
        self.prefabs.iter().find(|prefab| prefab.name == name)
    }

    pub fn community(&self, id: CommunityId) -> Option<&Community<Growth>> {
        self.communities.iter().find(|community| community.id == id)
    }

    /// Returns the id of the community that owns each sample of a map, or 0 for none. Paint
    /// overrides the generated owners in `automatic`, unless its community no longer exists.
    pub fn owners(&self, automatic: &Grid<u16>, size: USizeVec2) -> Grid<u16> {
        let mut exists = vec![false; usize::from(u16::MAX) + 1];
        for community in &self.communities {
            exists[usize::from(community.id.cell())] = true;
        }

        let steps = (size - 1).as_vec2();
        Grid::from_fn_parallel(size.x, size.y, |x, z| {
            let fraction = Vec2::new(x as f32, z as f32) / steps;
            match self.territory.nearest(fraction) {
                TERRITORY_UNCLAIMED => 0,
                owner if exists[usize::from(owner)] => owner,
                _ => automatic.nearest(fraction),
            }
        })
    }

    pub fn generator_inputs(&self) -> GeneratorInputs {
        GeneratorInputs {
            catalogue: self.catalogue.clone(),
            generators: self.generators.clone(),
            styles: self.styles.clone(),
            kit: self.kit.clone(),
            pictures: self.pictures.clone(),
        }
    }

    /// Estimates how many bytes of this project are not shared with `other`.
    pub fn unshared_bytes(&self, other: &Self) -> usize {
        memory::unshared_bytes(self, other)
    }

    /// Hashes the inputs of the base land, the terrain before sculpting. Settings at their defaults
    /// are skipped, so that adding a setting to Worldloom does not change the hash.
    pub fn land_inputs_hash(&self) -> Key {
        let mut key = Key::new(self.seed.into())
            .label(self.terrain.base.name())
            .with(self.terrain.island.into());

        for parameter in Terrain::PARAMETERS {
            if !Terrain::KEYS_APPLIED_AFTER_BASE.contains(&parameter.key) {
                key = parameter.hash(&self.terrain, key);
            }
        }
        match &self.height_map {
            Some(map) => map.hash(key),
            None => key,
        }
    }

    /// Returns whether the base land is saved with the project. It need not be if it is only a
    /// resampled height map, since the map itself is saved.
    pub fn keeps_land(&self) -> bool {
        self.terrain.erosion > 0.0 || self.height_map.as_ref().is_none_or(|map| map.detail > 0.0)
    }

    /// Returns the cached base land, unless the settings have changed since it was generated.
    pub fn cached_base(&self) -> Option<&Arc<BaseLand>> {
        self.base_cache.0.as_ref().filter(|land| {
            land.inputs_hash == self.land_inputs_hash() && land.heights_m.size() == self.grid_size()
        })
    }

    /// Caches `base` if it matches the settings, so that a save or an export need not regenerate
    /// it.
    pub fn cache_base_terrain(&mut self, base: &Arc<BaseLand>) {
        if self.cached_base().is_none() && base.inputs_hash == self.land_inputs_hash() {
            self.base_cache = BaseCache(Some(base.clone()));
        }
    }
}
