//! A built world: the recipe that a game loads, and all that the preview and the exporters are allowed to see.

mod assets;
mod batch;
mod bytes;
mod colouring;
mod community;
mod config;
mod files;
mod folder;
mod generators;
mod ground;
mod inflate;
pub mod layout;
mod live_ground;
mod painter;
pub mod picture;
mod queries;
mod viewing;
mod water;

pub use batch::{Batch, BatchHeader, Category, Placement};
pub use colouring::{Band, Colouring, GroundMaterial, GroundWeights};
pub use community::{Community, CommunityId};
pub use config::{Config, WORLD_VERSION};
pub use files::WORLD_FILE;
pub use folder::{Folder, PENDING_FOLDER, read_file};
pub use inflate::Inflater;
pub use live_ground::{GroundView, LiveGround};
pub use painter::GroundPainter;
pub use queries::Instance;
pub use viewing::Viewing;
pub use water::lake_levels;

use crate::error::Result;
use crate::geometry::{Grid, HeightField, Key};
use crate::weave::{Library, Material};
use crate::xml::Document;
use generators::{Generators, Tapes};
use layout::Layout;
use std::sync::Arc;

/// The ground, and batches of instances with the generators that inflate them. It can be shared between threads.
#[derive(Debug, Clone)]
pub struct World {
    #[doc(hidden)]
    pub config: Config,
    #[doc(hidden)]
    pub parts: Parts,
    generators: Arc<Generators>,
    /// One for each batch.
    tapes: Vec<Arc<Tapes>>,
    ground_fingerprint: Key,
    /// The lowest and the highest ground.
    #[doc(hidden)]
    pub height_range_m: (f32, f32),
    lake_levels_m: Arc<Grid<f32>>,
}

/// The contents of a built world's files, decoded.
#[derive(Debug, Clone, PartialEq)]
pub struct Parts {
    pub xml: Arc<str>,
    pub ground: Arc<HeightField>,
    /// Each sample's community by number, or 0.
    pub communities: Arc<Grid<u16>>,
    /// Wood, iron, stone.
    pub resources: Arc<Grid<[u8; 3]>>,
    /// Trodden earth, forest floor, bare rock, rust.
    pub cover: Arc<Grid<[u8; 4]>>,
    /// What the designer painted on the ground.
    pub paint: Arc<Grid<GroundWeights>>,
    /// From ridges to river banks.
    pub wetness: Arc<Grid<[u8; 1]>>,
    pub ground_texture: Option<Arc<Grid<[u8; 4]>>>,
    pub detail_texture: Option<Arc<Grid<[u8; 4]>>>,
    pub layout: Arc<Layout>,
    pub batches: Vec<Arc<Batch>>,
    pub assets: Arc<crate::weave::Assets>,
}

impl World {
    /// Weaves and compiles the generators in `parts.xml`, or takes them from `earlier` if they have not changed.
    #[doc(hidden)]
    pub fn assemble(parts: Parts, earlier: Option<&Self>) -> Result<Self> {
        Self::assemble_with(parts, earlier, |_, _| {})
    }

    /// `hasten` is given some jobs by number, and may do any of them beforehand, on threads of its own.
    #[doc(hidden)]
    pub fn assemble_with(
        parts: Parts,
        earlier: Option<&Self>,
        parallel_for: impl FnOnce(usize, &(dyn Fn(usize) + Sync)),
    ) -> Result<Self> {
        let read = || {
            let root = Document::parse(WORLD_FILE, &parts.xml)?.root;
            Result::Ok((
                Config::read(&root)?,
                Generators::load(&root, &parts.assets, earlier.map(|world| &world.generators))?,
            ))
        };
        let same_text = earlier
            .filter(|it| it.parts.xml == parts.xml && Arc::ptr_eq(&it.parts.assets, &parts.assets));
        let (config, generators) =
            same_text.map_or_else(read, |it| Ok((it.config.clone(), it.generators.clone())))?;
        let mut seen = std::collections::HashSet::new();
        let firsts = Vec::from_iter(
            parts
                .batches
                .iter()
                .filter(|batch| seen.insert(&batch.header.generator)),
        );
        parallel_for(firsts.len(), &|job| {
            _ = generators.tapes_for(firsts[job], &config, &parts.layout)
        });
        let tapes = parts
            .batches
            .iter()
            .map(|batch| generators.tapes_for(batch, &config, &parts.layout));
        let tapes = tapes.collect::<Result<_>>()?;
        let measure = || {
            let numbers = parts
                .ground
                .heights_m
                .cells()
                .iter()
                .copied()
                .chain(parts.ground.size_m.to_array());
            let fingerprint = numbers.fold(Key::default(), |key, number| {
                key.with(number.to_bits().into())
            });
            (fingerprint, parts.ground.heights_m.range())
        };
        let same_ground =
            earlier.filter(|earlier| Arc::ptr_eq(&earlier.parts.ground, &parts.ground));
        let (ground_fingerprint, height_range_m) = same_ground.map_or_else(measure, |earlier| {
            (earlier.ground_fingerprint, earlier.height_range_m)
        });
        let lake_levels_m =
            water::lake_levels(&parts.layout.lakes, config.size_m, parts.wetness.size()).into();
        Ok(Self {
            config,
            parts,
            generators,
            tapes,
            ground_fingerprint,
            height_range_m,
            lake_levels_m,
        })
    }

    /// Metres from west to east, and from north to south. The origin is the north-west corner.
    #[inline]
    pub fn size_m(&self) -> [f32; 2] {
        self.config.size_m.into()
    }

    /// The height of the sea's surface.
    #[inline]
    pub fn sea_level_m(&self) -> f32 {
        self.config.sea_level_m
    }

    /// The number of batches. A batch is all the instances of one generator in one town or one part of the land.
    pub fn batch_count(&self) -> usize {
        self.parts.batches.len()
    }

    /// The number of levels of detail. Level 0 is the finest.
    pub fn level_count(&self) -> u8 {
        self.generators.library.coarsest_level() + 1
    }

    /// What a mesh's material indices refer to.
    pub fn materials(&self) -> &[Material] {
        &self.generators.library.materials
    }

    #[doc(hidden)]
    pub fn library(&self) -> &Library {
        &self.generators.library
    }

    /// Whether a batch's meshes depend on the ground under them.
    #[doc(hidden)]
    pub fn reads_ground(&self, batch: usize) -> bool {
        self.tapes[batch].reads_ground()
    }

    /// Equal for two batches, of this world or another, that inflate to the same meshes.
    #[doc(hidden)]
    pub fn batch_fingerprint(&self, batch: usize) -> Key {
        let tapes = &self.tapes[batch];
        let ground = if tapes.reads_ground() {
            self.ground_fingerprint.0
        } else {
            0
        };
        self.parts.batches[batch]
            .fingerprint()
            .with(tapes.fingerprint.0)
            .with(ground)
    }
}
