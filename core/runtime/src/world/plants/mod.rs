//! The trees, bushes and rocks of a world. None is stored: they are grown from the maps and the
//! seed whenever they are asked for, and always come out the same.
//!
//! The land is a lattice of slots, [`SLOT_M`] apart whatever the world's size. A slot may hold one
//! tree and one piece of undergrowth. A square of slots is a [`Patch`], and the patches of
//! [`CELL_SLOTS`] a side are the batches that follow a world's stored ones.

mod cover;
mod cover_surroundings;
mod growth;
mod obstacles;

pub use cover_surroundings::CoverSurroundings;
pub use growth::{Grower, changes};

use super::generators::Tapes;
use super::{Batch, BatchHeader, Category, Config, Instance, Placement, World};
use crate::catalogue::{Catalogue, Species};
use crate::geometry::{Changes, Corners, HeightField, Region, meet};
use crate::weave::Value;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use obstacles::Obstacles;
use std::sync::Arc;

pub const SLOT_M: f32 = 10.0;
pub const CELL_SLOTS: i32 = 32;
/// A species has this many seeds. They are few, so that an engine can instance the meshes.
pub const VARIANTS: usize = 8;

/// What a world needs to grow its plants.
#[derive(Debug, Default)]
pub(super) struct Plants {
    /// For each species, a header for bare ground and then one for snow.
    headers: Vec<BatchHeader>,
    /// The tapes for each header.
    tapes: Vec<Arc<Tapes>>,
    /// The first slot of each cell that has dry land, row by row.
    cells: Vec<IVec2>,
    /// In a part of a world, nothing grows outside this.
    area_m: Option<Corners>,
    obstacles: Obstacles,
}

impl Plants {
    pub fn new(
        ground: &HeightField,
        config: &Config,
        headers: Vec<BatchHeader>,
        tapes: Vec<Arc<Tapes>>,
        earlier: Option<&World>,
        area_m: Option<Corners>,
    ) -> Self {
        let area_m = area_m.or(earlier.and_then(|world| world.plants.area_m));
        let earlier = earlier.filter(|world| {
            world.config.size_m == config.size_m
                && world.config.sea_level_m == config.sea_level_m
                && !world.plants.headers.is_empty()
        });
        let (known_cells, changes) = match earlier {
            Some(world) => {
                let before = &world.parts.ground.heights_m;
                let changes = Changes::between(before, &ground.heights_m, ground.size_m);
                (&world.plants.cells[..], changes)
            }
            None => (&[][..], Changes::everywhere(ground.size_m)),
        };

        let mut cells = Vec::new();
        let cell_m = CELL_SLOTS as f32 * SLOT_M;
        let counts = (ground.size_m / cell_m).ceil().as_usizevec2();
        if !headers.is_empty() {
            for (x, z) in Region::whole(counts).samples() {
                let corner_m = Vec2::new(x as f32, z as f32) * cell_m;
                let corners_m = [corner_m, corner_m + cell_m];
                let first = IVec2::new(x as i32, z as i32) * CELL_SLOTS;
                let has_land = if area_m.is_some_and(|area_m| !meet(area_m, corners_m)) {
                    false
                } else if changes.touches(corners_m) {
                    let corners = corners_m.map(|at_m| at_m / ground.size_m);
                    let mut samples = Region::between(corners, ground.heights_m.size()).samples();
                    samples.any(|sample| ground.heights_m[sample] > config.sea_level_m)
                } else {
                    let in_order = |cell: &IVec2| (cell.y, cell.x);
                    (known_cells.binary_search_by_key(&in_order(&first), in_order)).is_ok()
                };
                if has_land {
                    cells.push(first);
                }
            }
        }
        Self {
            headers,
            tapes,
            cells,
            area_m,
            obstacles: Obstacles::default(),
        }
    }

    #[inline]
    fn may_grow_at(&self, at_m: Vec2) -> bool {
        (self.area_m).is_none_or(|[min, max]| at_m.cmpge(min).all() && at_m.cmplt(max).all())
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }
}

/// Returns the headers of [`Plants`].
pub(super) fn headers(catalogue: &Catalogue) -> Vec<BatchHeader> {
    let mut headers = Vec::new();
    for species in &catalogue.species {
        for is_snowy in [false, true] {
            headers.push(BatchHeader {
                generator: species.generator.clone(),
                category: Category::Nature,
                is_snowy,
                ..BatchHeader::default()
            });
        }
    }
    headers
}

/// A square of slots.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Patch {
    /// Its north-west slot. Both coordinates are multiples of `stride`, as is `side`.
    pub first: IVec2,
    pub side: i32,
    /// A power of two. Above 1, only one slot in each square of this side is grown, for a far view.
    pub stride: i32,
    /// Whether to grow the bushes and the rocks too.
    pub has_undergrowth: bool,
}

impl Patch {
    fn of_cell(first: IVec2) -> Self {
        Self {
            first,
            side: CELL_SLOTS,
            stride: 1,
            has_undergrowth: true,
        }
    }

    /// Returns its north-west and south-east corners.
    pub fn bounds_m(self) -> [Vec2; 2] {
        [self.first, self.first + self.side].map(|slot| slot.as_vec2() * SLOT_M)
    }

    /// Returns the point that its batch's meshes are measured from.
    pub(super) fn origin(self) -> Vec3 {
        let [north_west, south_east] = self.bounds_m();
        let centre_m = north_west.midpoint(south_east);
        Vec3::new(centre_m.x, 0.0, centre_m.y)
    }
}

/// A square of land whose plants are grown together.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct PlantCell {
    /// Its north-west corner, as `[x, z]`.
    pub min: [f32; 2],
    /// Its south-east corner.
    pub max: [f32; 2],
}

impl PlantCell {
    pub(super) fn of(patch: Patch) -> Self {
        let [min, max] = patch.bounds_m().map(Vec2::into);
        Self { min, max }
    }
}

/// One tree, bush or rock.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Plant {
    /// Its index in the catalogue.
    pub species: usize,
    pub is_snowy: bool,
    pub position: Vec3,
    pub heading: f32,
    pub seed: u16,
    pub height_m: f32,
}

impl Plant {
    fn header_index(&self) -> usize {
        2 * self.species + usize::from(self.is_snowy)
    }

    /// Returns the plant as an instance. `batch` is the index of its cell's batch.
    pub fn instance<'a>(&self, world: &'a World, batch: usize) -> Instance<'a> {
        let header = &world.plants.headers[self.header_index()];
        Instance {
            generator: &header.generator,
            town: None,
            position: self.position.into(),
            heading: self.heading,
            scale: 1.0,
            world,
            batch,
            seed: self.seed.into(),
            values: vec![Value::Number(self.height_m)],
            header,
            tapes: &world.plants.tapes[self.header_index()],
        }
    }
}

/// Returns the patch of each batch of plants, in the batches' order.
pub fn cells(world: &World) -> Vec<Patch> {
    world
        .plants
        .cells
        .iter()
        .copied()
        .map(Patch::of_cell)
        .collect()
}

/// Returns the patch of a batch, unless that is a stored one.
pub(super) fn cell_of_batch(world: &World, batch: usize) -> Option<Patch> {
    let cell = batch.checked_sub(world.parts.batches.len())?;
    world.plants.cells.get(cell).copied().map(Patch::of_cell)
}

/// Returns the plants whose positions lie from `min` (inclusive) to `max` (exclusive). `stride`
/// thins them as it does a [`Patch`], and is at most [`CELL_SLOTS`].
pub fn instances_in(world: &World, min: Vec2, max: Vec2, stride: i32) -> Vec<Instance<'_>> {
    let grower = Grower::new(world);
    let mut found = Vec::new();
    for (index, cell) in cells(world).into_iter().enumerate() {
        let [north_west, south_east] = cell.bounds_m();
        if south_east.cmple(min).any() || north_west.cmpge(max).any() {
            continue;
        }
        for plant in grower.grow(Patch { stride, ..cell }) {
            if plant.position.xz().cmpge(min).all() && plant.position.xz().cmplt(max).all() {
                found.push(plant.instance(world, world.parts.batches.len() + index));
            }
        }
    }
    found
}

/// Packs plants into a batch for each species, and another for those of it that stand in snow.
pub fn pack(world: &World, plants: &[Plant]) -> Vec<Batch> {
    let mut placements = vec![Vec::new(); world.plants.headers.len()];
    for plant in plants {
        placements[plant.header_index()].push(Placement {
            position: plant.position,
            heading: plant.heading,
            seed: plant.seed,
            values: vec![Value::Number(plant.height_m)],
        });
    }
    let groups = world.plants.headers.iter().zip(placements);
    groups
        .filter_map(|(header, placements)| {
            Batch::pack(header.clone(), Species::PROPERTIES, &placements)
        })
        .collect()
}

/// Returns every variant of every species: at its least height on bare ground, and at its greatest
/// in snow. Running these tries the generators as all of a world's plants would.
pub fn specimens(world: &World) -> Vec<Plant> {
    let mut specimens = Vec::new();
    for (index, species) in world.config.catalogue.species.iter().enumerate() {
        for seed in 0..VARIANTS as u16 {
            for (height_m, is_snowy) in species.heights_m.into_iter().zip([false, true]) {
                specimens.push(Plant {
                    species: index,
                    is_snowy,
                    position: Vec3::ZERO,
                    heading: 0.0,
                    seed,
                    height_m,
                });
            }
        }
    }
    specimens
}
