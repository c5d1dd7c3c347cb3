//! A built world: the terrain, generators and instances that a game loads. The preview and the
//! exporters read the same data. A generator is a mesh-building program, an instance is one placed
//! use of it, and inflating runs the generator to make the instance's mesh.
//!
//! This file holds [`World`] and its stable methods, but for those in `places` and `ground_maps`.
//! The work is done by the modules below, whose free functions also serve the editor.

mod aspect;
mod assemble;
mod assets_file;
mod batch;
mod batch_run;
mod binary;
mod checksums;
mod colouring;
mod community;
mod config;
mod files;
mod folder;
mod gameplay;
mod generators;
mod ground;
mod ground_maps;
mod ground_materials;
mod heights_file;
mod ids;
mod inflate;
mod instance;
mod instances_file;
mod interiors;
pub mod layout;
mod live_ground;
mod maps;
mod pack;
mod painter;
mod parts;
pub mod picture;
mod places;
pub mod plants;
mod version_1_maps;
mod viewing;
mod water;

pub use assemble::{assemble, assemble_with, with_plants_as_batches};
pub use batch::{Batch, BatchHeader, Category, Placement};
pub(crate) use batch_run::BatchRun;
pub use colouring::{Band, BandScale, Colouring};
pub use community::{Community, CommunityId};
pub use config::{Config, DetailTexture, WORLD_VERSION};
pub use files::{NamedFile, WORLD_FILE, encode_files, file_errors, mismatched_files};
pub use folder::{
    Folder, MAX_FILE_BYTES, PENDING_FOLDER, find_ignoring_case, pack_at, read_file,
    read_file_ignoring_case,
};
pub use gameplay::{GameData, GameShape, Marker, PropertyValue, TaggedObject};
pub use ground::{GroundTree, ground_tolerance, ground_tree};
pub use ground_maps::{GroundChanges, GroundMaps, Heights};
pub use ids::listed_id;
pub use inflate::{Inflater, InstanceSize, has_vertex_colours, measure_instances};
pub use instance::{Instance, instances_of_batch};
pub use instances_file::encode_batches;
pub use live_ground::{GroundView, LiveGround};
pub use maps::{Maps, NATURAL_DENSITY, Plane, PlaneScale, painted_density, uniform_plane};
pub use pack::{PACK_FILE, encode_pack};
pub use painter::{BiomeMix, Ground, GroundPainter, GroundSurface};
pub use parts::Parts;
pub use places::{BuildingInfo, RiverInfo, RoadInfo, TownInfo};
pub use plants::PlantCell;
pub use viewing::Viewing;
pub use water::lake_levels;

use crate::error::{Error, Result};
use crate::geometry::{Colour, Corners, Grid, Key, Mesh, ValueRange};
use crate::weave::{Library, Material};
use generators::{Generators, Tapes};
use glam::Vec2;
use std::io;
use std::path::Path;
use std::sync::{Arc, OnceLock};

/// The ground, and batches of instances with the generators that inflate them. It can be shared
/// between threads.
#[derive(Debug, Clone)]
pub struct World {
    #[doc(hidden)]
    pub config: Config,
    #[doc(hidden)]
    pub parts: Parts,
    /// The lowest and the highest ground.
    #[doc(hidden)]
    pub height_range_m: ValueRange,
    generators: Arc<Generators>,
    ground_materials: Arc<[Material]>,
    /// The compiled generator of each batch.
    tapes: Vec<Arc<Tapes>>,
    plants: Arc<plants::Plants>,
    /// The height of the lake surface over each cell. See [`lake_levels`].
    lake_levels_m: Arc<Grid<f32>>,
    ids: Arc<OnceLock<ids::IdIndex>>,
}

impl World {
    /// Opens the folder that `worldloom build` wrote, or the `.loom` file that it wrote with
    /// `--pack`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        if let Some(file) = pack_at(path.as_ref()) {
            return Self::unpack(&file.to_string_lossy(), &read_file(&file)?, None);
        }
        let folder = Folder::of(path.as_ref());
        files::read_world(|name| folder.read(name))
            .map_err(|mut errors| folder.locate(errors.swap_remove(0)))
    }

    /// Opens the bytes of a `.loom` file.
    pub fn from_pack(bytes: &[u8]) -> Result<Self> {
        Self::unpack(PACK_FILE, bytes, None)
    }

    /// Opens only a part of a `.loom` file, from `min` (inclusive) to `max` (exclusive), in a time
    /// that follows the part's size and not the world's.
    ///
    /// It has the instances that stand there, with the ids and the meshes that they have in the
    /// whole world, and gives the same answers about any place there. Of the towns, roads and
    /// rivers it lists at least those that reach into it. Its ground is level at 0 far outside it.
    pub fn part_from_pack(bytes: &[u8], min: [f32; 2], max: [f32; 2]) -> Result<Self> {
        let area_m = [min, max].map(Vec2::from);
        if !area_m[0].cmplt(area_m[1]).all() {
            let message = "must have a `min` that is less than its `max` along both axes";
            return Err(Error::invalid("the part of the world", message));
        }
        Self::unpack(PACK_FILE, bytes, Some(area_m))
    }

    fn unpack(file: &str, bytes: &[u8], area_m: Option<Corners>) -> Result<Self> {
        let (parts, part) = pack::decode(file, bytes, area_m)?;
        assemble::assemble_part(parts, None, part, |_, _| {})
    }

    /// Opens a world whose files are stored anywhere, such as in a game's own archive. `source`
    /// takes a file's name and returns its bytes.
    pub fn from_source(mut source: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Result<Self> {
        let read = |name: &str| {
            source(name).map_err(|cause| Error::io(Path::new(name), "read it", &cause))
        };
        files::read_world(read).map_err(|mut errors| errors.swap_remove(0))
    }

    /// Returns a copy of this world with an aspect applied: extra rules for its generators, such as
    /// snow on every roof. `xml` is an `<Aspect>`, or a `<Library>` that holds some. The ground and
    /// the instances are shared, not copied. An aspect that matches nothing is an error.
    ///
    /// ```
    /// # let world = worldloom_runtime::World::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/version-1/world"))?;
    /// let festive = world.with_aspect(
    ///     r#"<Aspect name="Feast" class="House"><Stage name="Flags"><After>
    ///         <Pointcut expression="->.Roof"><ExtrudeMethod method="Ornaments.Flag"/></Pointcut>
    ///     </After></Stage></Aspect>"#,
    /// )?;
    /// assert_eq!(festive.batch_count(), world.batch_count());
    /// # Ok::<(), worldloom_runtime::Error>(())
    /// ```
    pub fn with_aspect(&self, xml: &str) -> Result<Self> {
        let parts = aspect::add_aspect(&self.parts, xml)?;
        assemble(parts, Some(self))
    }

    /// Returns the name that the designer gave it.
    pub fn name(&self) -> &str {
        &self.config.name
    }

    /// Returns the number that its random choices come from.
    pub fn seed(&self) -> u32 {
        self.config.seed
    }

    /// Returns the time of day that the designer chose, from 0 to 24.
    pub fn hour(&self) -> f32 {
        self.config.viewing.hour
    }

    /// Returns the size in metres from west to east, and from north to south. The origin is the
    /// north-west corner.
    #[inline]
    pub fn size_m(&self) -> [f32; 2] {
        self.config.size_m.into()
    }

    /// Returns the height of the sea's surface.
    #[inline]
    pub fn sea_level_m(&self) -> f32 {
        self.config.sea_level_m
    }

    /// Returns the number of batches. A batch is all the instances of one generator in one town or
    /// one part of the land, or all the plants and rocks in one square of it. Those are not stored,
    /// but grow when they are asked for, so such a batch may turn out to be empty.
    pub fn batch_count(&self) -> usize {
        self.parts.batches.len() + self.plants.cell_count()
    }

    /// Returns the number of levels of detail. Level 0 is the finest.
    pub fn level_count(&self) -> u8 {
        self.generators.library.coarsest_level() + 1
    }

    /// Returns the level of detail that the designer chose for an object `size_px` pixels high on
    /// screen.
    pub fn level_for(&self, size_px: f32) -> u8 {
        let coarsest = self.level_count() - 1;
        self.config.viewing.level_for(size_px).min(coarsest)
    }

    /// Returns the materials that a mesh's material indices refer to.
    pub fn materials(&self) -> &[Material] {
        &self.generators.library.materials
    }

    /// Returns the ground's tiling materials. [`Self::ground_weights`] says where each lies.
    pub fn ground_materials(&self) -> &[Material] {
        &self.ground_materials
    }

    /// Builds the ground as one mesh with no cracks, in world metres. Where nothing is built, each
    /// level of detail may deviate twice as far from the true heights as the one before.
    pub fn ground_mesh(&self, level: u8) -> Mesh {
        ground_tree(self).mesh(&self.parts.ground, ground_tolerance(self, level))
    }

    /// Builds the surfaces of the rivers and lakes, in world metres. A lake's outline lies under
    /// its shore.
    ///
    /// A river's U runs from -1 to 1 across it, and its V is the distance in metres to the nearest
    /// end at which the river should fade out. A lake's U and V are 0.
    pub fn water_mesh(&self) -> Mesh {
        water::waters(&self.parts.layout).mesh
    }

    /// Returns two lengths for each vertex of [`Self::water_mesh`], with which to make it flow: the
    /// distance from its river's head, and half that river's width. A lake's are 0.
    pub fn water_currents_m(&self) -> Vec<[f32; 2]> {
        let currents = water::waters(&self.parts.layout).currents.into_iter();
        currents
            .map(|current| [current.from_head_m, current.half_width_m])
            .collect()
    }
}

/// Places are `[x, z]` in world metres. A place outside the world is clamped to its edge.
impl World {
    /// Returns the height of the ground, after it was levelled for streets and buildings.
    #[inline]
    pub fn ground_height_m(&self, place: [f32; 2]) -> f32 {
        self.parts.ground.height_at(place.into())
    }

    /// Returns the colour of the ground, as red, green and blue in sRGB.
    pub fn ground_colour(&self, place: [f32; 2]) -> [u8; 3] {
        Colour::from_unit(GroundPainter::new(self).colour_at(place.into())).0
    }

    /// Returns the share of each of [`Self::ground_materials`] in the ground. They add up to 1.
    pub fn ground_weights(&self, place: [f32; 2]) -> Vec<f32> {
        let surface = GroundPainter::new(self).surface_at(place.into());
        surface.shares[..self.ground_materials.len()].to_vec()
    }

    /// Returns the id and the name of the community that owns a place.
    pub fn community_at(&self, place: [f32; 2]) -> Option<(&str, &str)> {
        let fraction = Vec2::from(place) / self.config.size_m;
        let id = CommunityId::from_cell(self.parts.communities.nearest(fraction))?.to_string();

        let communities = &self.parts.layout.communities;
        let community = communities.iter().find(|community| community.id == id)?;
        Some((&community.id, &community.name))
    }

    /// Returns the instances whose positions lie from `min` (inclusive) to `max` (exclusive), so
    /// that adjacent regions share no instance. The plants among them are grown for the call, so
    /// it costs in proportion to the area.
    pub fn instances_in(&self, min: [f32; 2], max: [f32; 2]) -> Vec<Instance<'_>> {
        instance::instances_in(self, min.into(), max.into())
    }

    /// Finds the instance that has this [`Instance::id`].
    pub fn instance(&self, id: &str) -> Option<Instance<'_>> {
        ids::find(self, id)
    }

    /// Returns the squares of 320 m in which plants may grow. Those that are all sea are left out.
    pub fn plant_cells(&self) -> Vec<PlantCell> {
        plants::cells(self).into_iter().map(PlantCell::of).collect()
    }

    /// Grows the trees, bushes and rocks of one square.
    pub fn plants(&self, cell: &PlantCell) -> Vec<Instance<'_>> {
        plants::instances_in(self, cell.min.into(), cell.max.into(), 1)
    }

    /// Returns the height of the lake at a place, or else of the sea. The place is dry if the
    /// ground is higher than that.
    #[inline]
    pub fn water_level_m(&self, place: impl Into<[f32; 2]>) -> f32 {
        let levels_m = &self.lake_levels_m;
        let fraction = Vec2::from(place.into()) / self.config.size_m;
        let cell = levels_m.cell_point(fraction * levels_m.steps());
        levels_m[(cell.x, cell.z)].max(self.sea_level_m())
    }
}

/// What the designer put in the world for a game's logic.
impl World {
    /// Returns the named points.
    pub fn markers(&self) -> &[Marker] {
        &self.parts.layout.markers
    }

    /// Returns the areas. The last corner of each joins its first.
    pub fn areas(&self) -> &[GameShape] {
        &self.parts.layout.areas
    }

    /// Returns the paths.
    pub fn paths(&self) -> &[GameShape] {
        &self.parts.layout.paths
    }

    /// Returns the buildings and the props that have a type, tags or properties.
    pub fn tagged_objects(&self) -> Vec<TaggedObject<'_>> {
        self.parts.layout.tagged_objects()
    }
}

/// Accessors for the editor and the exporters. They are not part of the stable API.
#[doc(hidden)]
impl World {
    /// Returns the generators, as they were read from `world.xml`.
    pub fn library(&self) -> &Library {
        &self.generators.library
    }

    /// Returns the instances of [`Self::instances_in`] that are stored, and so none of the plants.
    pub fn stored_instances_in(&self, min: [f32; 2], max: [f32; 2]) -> Vec<Instance<'_>> {
        instance::stored_instances_in(self, min.into(), max.into())
    }

    /// Returns a hash that is equal for any two stored batches, in any worlds, that inflate to the
    /// same meshes on the same ground.
    pub(crate) fn batch_fingerprint(&self, batch: usize) -> Key {
        instances_file::fingerprint(&self.parts.batches[batch]).with(self.code_fingerprint(batch).0)
    }

    /// Returns a hash of the generator that a stored batch runs, with all that was woven into it.
    pub(crate) fn code_fingerprint(&self, batch: usize) -> Key {
        self.tapes[batch].fingerprint
    }

    pub(crate) fn batch_reads_ground(&self, batch: usize) -> bool {
        self.tapes[batch].reads_ground()
    }
}
