//! Scatters trees and rocks over the world on a jittered grid. Each cell has one candidate, seeded
//! by that cell, so painting in one area moves nothing in another.

use super::habitat::{Habitat, NatureObject, NatureObjectKind, RandomChoice};
use crate::generate::infrastructure::Infrastructure;
use crate::generate::land::Land;
use crate::generate::nature::cover::CoverMap;
use crate::project::{Layer, NATURAL_DENSITY, TreeGenerators};
use glam::{IVec2, Vec2};
use rayon::prelude::*;
use std::f32::consts::TAU;
use std::sync::Arc;
use worldloom_runtime::geometry::{Buckets, HeightField, Key, OrientedRect};
use worldloom_runtime::weave::Value;
use worldloom_runtime::world::{Batch, BatchHeader, Category, Placement, Plane};

const MIN_SPACING_M: f32 = 10.5;
/// On a large world the spacing grows, to limit the candidates along a side. The limit is the
/// greater of `MAX_CANDIDATES` and one for every `SAMPLES_PER_CANDIDATE` height samples.
const MAX_CANDIDATES: f32 = 400.0;
const SAMPLES_PER_CANDIDATE: f32 = 4.5;
/// Instances are grouped in square tiles with this many cells along a side.
const TILE_CELLS: i32 = 50;
/// The number of seeds used for each generator. It is small, so that an engine can instance the
/// meshes.
const VARIANTS: usize = 8;

/// The side of the free square that a tree or a boulder needs.
const CLEARANCE_M: f32 = 6.0;
/// The side of the free square that an outcrop or a mine needs, as a multiple of its height.
const CLEARANCE_HEIGHTS: f32 = 3.2;
const MINE_GENERATOR: &str = "Mine";
/// The radius over which the slope is measured, so that a mine's entrance faces downhill.
const MINE_SLOPE_RADIUS_M: f32 = 6.0;

/// Thinner woods than this fraction of the usual get a warning.
const NOTABLY_THIN: f32 = 0.7;

fn spacing_m(ground: &HeightField) -> f32 {
    let samples = ground.heights_m.steps().max_element();
    let candidates = MAX_CANDIDATES.max(samples / SAMPLES_PER_CANDIDATE);
    (ground.size_m.max_element() / candidates).max(MIN_SPACING_M)
}

/// Returns a warning if a world is so large that its woods are thinned.
pub fn thinning_warning(ground: &HeightField) -> Option<String> {
    let density = (MIN_SPACING_M / spacing_m(ground)).powi(2);
    (density < NOTABLY_THIN).then(|| format!(
"This project keeps the woods of an earlier Worldloom, which at this size have {:.0} % of \
 the usual trees. For full woods, press Use biomes on the Terrain tab's Climate page, or \
 apply the edit `use-biomes`",
100.0 * density
))
}

/// The inputs of scattering.
pub struct Scatter<'a> {
    pub land: &'a Land,
    pub infrastructure: &'a Infrastructure,
    pub occupied: Buckets<OrientedRect>,
    /// The densities of wood, iron and stone, with the designer's tree paint applied to the wood.
    pub resources: &'a [Plane],
    /// The ground cover, whose first channel is the trodden earth near buildings.
    pub cover: &'a CoverMap,
    pub tree_paint: &'a Layer<u8>,
    pub trees: &'a TreeGenerators,
}

impl Scatter<'_> {
    /// Returns a batch of instances for each kind of tree or rock in each tile.
    pub fn batches(&self) -> Vec<Arc<Batch>> {
        let ground = &self.infrastructure.ground;
        let spacing_m = spacing_m(ground);
        let tiles = (ground.size_m / spacing_m / TILE_CELLS as f32)
            .ceil()
            .as_ivec2();

        (0..tiles.x * tiles.y)
            .into_par_iter()
            .map(|index| IVec2::new(index % tiles.x, index / tiles.x))
            .flat_map_iter(|tile| self.tile_batches(tile, spacing_m))
            .collect()
    }

    fn tile_batches(&self, tile: IVec2, spacing_m: f32) -> Vec<Arc<Batch>> {
        let scatter_key = self.land.key.label("scatter");
        let mut placements = NatureObjectKind::ALL.map(|_| Vec::new());
        for index in 0..TILE_CELLS * TILE_CELLS {
            let cell = tile * TILE_CELLS + IVec2::new(index % TILE_CELLS, index / TILE_CELLS);
            let key = scatter_key.cell(cell.x, cell.y);
            let at_m = (cell.as_vec2() + key.unit_pair()) * spacing_m;
            if let Some(specimen) = self.specimen_at(key, at_m) {
                placements[specimen.kind as usize].push(self.placement(&specimen, key, at_m));
            }
        }

        let mut batches = Vec::new();
        for (kind, placements) in NatureObjectKind::ALL.into_iter().zip(placements) {
            let header = BatchHeader {
                generator: self.generator(kind).into(),
                category: Category::Nature,
                ..BatchHeader::default()
            };
            if let Some(batch) = Batch::pack(header, &["Height"], &placements) {
                batches.push(Arc::new(batch));
            }
        }
        batches
    }

    /// Returns the tree or rock at a candidate position, unless something is built there or the
    /// designer's paint removes it.
    fn specimen_at(&self, key: Key, at_m: Vec2) -> Option<NatureObject> {
        let ground = &self.infrastructure.ground;
        let map_uv = at_m / ground.size_m;
        let [wood, iron, stone] = [0, 1, 2].map(|index| {
            self.resources
                .get(index)
                .map_or(0.0, |plane| plane.unit_at(map_uv))
        });
        let [trodden, _] = self.cover.channels(map_uv);
        let habitat = Habitat {
            key,
            at_m,
            wood,
            iron,
            stone,
            trodden,
        };
        let specimen = habitat.specimen(self.land, ground)?;

        let clearance_m = match specimen.kind {
            NatureObjectKind::Outcrop | NatureObjectKind::Mine => {
                CLEARANCE_HEIGHTS * specimen.height_m
            }
            _ => CLEARANCE_M,
        };
        let room = OrientedRect::square(at_m, clearance_m);
        if self.occupied.overlaps(&room) {
            return None;
        }

        if specimen.kind.is_tree() {
            let paint = self.tree_paint.nearest(map_uv);
            let keep_chance = f32::from(paint) / f32::from(NATURAL_DENSITY);
            if RandomChoice::Thinning.of(key).unit() >= keep_chance {
                return None;
            }
        }
        Some(specimen)
    }

    fn placement(&self, specimen: &NatureObject, key: Key, at_m: Vec2) -> Placement {
        let ground = &self.infrastructure.ground;
        let heading = if self.generator(specimen.kind) == MINE_GENERATOR {
            let downhill = -ground.gradient(at_m, MINE_SLOPE_RADIUS_M);
            libm::atan2f(downhill.x, downhill.y)
        } else {
            RandomChoice::Heading.of(key).between(0.0, TAU)
        };
        Placement {
            position: ground.point_at(at_m),
            heading,
            seed: RandomChoice::Variant.of(key).below(VARIANTS) as u16,
            values: vec![Value::Number(specimen.height_m)],
        }
    }

    fn generator(&self, kind: NatureObjectKind) -> &str {
        match kind {
            NatureObjectKind::LowlandTree => &self.trees.lowland,
            NatureObjectKind::UplandTree => &self.trees.upland,
            NatureObjectKind::Boulder => "Boulder",
            NatureObjectKind::OreBoulder => "OreBoulder",
            NatureObjectKind::Outcrop => "Outcrop",
            NatureObjectKind::Mine => MINE_GENERATOR,
        }
    }
}
