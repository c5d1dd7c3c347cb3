//! Grows the ground cover around the eye, tile by tile, as copies of a few small meshes.

use crate::geometry::bounds_of;
use crate::world::plants::{self, CoverSurroundings, Grower, Plant};
use crate::{Error, Inflater, Mesh, Result, World};
use glam::{IVec2, Vec3, Vec3Swizzles};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

const TILE_M: f32 = 16.0;
/// A view that asks for more is refused, since a square kilometre has millions of plants.
const MAX_REACH_M: f32 = 300.0;
/// Cover is grown this much farther than it is drawn, since the eye moves on between scenes.
const SPARE_REACH_M: f32 = 10.0;
/// A grown tile stays until it is this much farther still, so that a trembling eye changes nothing.
const HYSTERESIS_M: f32 = 4.0;
/// A river affects the cover this far from its bank, at most.
const BANK_M: f32 = 4.0;
/// Each variant of a species is a draw call.
const DRAWN_VARIANTS: u16 = 2;

/// All the copies of one tuft, flower or stone, to be drawn with instancing.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct CoverDrift {
    /// Measured from its root.
    pub mesh: Mesh,
    /// Whether its colour is to be multiplied by that of the ground under it.
    pub takes_ground_colour: bool,
    /// For each copy: X and Z on the ground, the heading, and the scale.
    pub plantings: Vec<[f32; 4]>,
}

/// Remembers the tiles of the last scene.
#[derive(Clone, Default)]
pub struct CoverGrower {
    world: Option<Arc<World>>,
    tiles: HashMap<IVec2, Vec<Plant>>,
    drifts: Arc<[CoverDrift]>,
}

impl CoverGrower {
    pub fn grow(
        &mut self,
        world: &Arc<World>,
        eye: Vec3,
        reach_m: f32,
    ) -> Result<Arc<[CoverDrift]>> {
        if !(0.0..=MAX_REACH_M).contains(&reach_m) {
            let message = format!("must be from 0 to {MAX_REACH_M}");
            return Err(Error::invalid("cover_reach_m", message));
        }
        let wanted = tiles_around(world, eye, reach_m, |tile| self.tiles.contains_key(tile));
        let known_count = self.tiles.len();
        self.tiles.retain(|tile, _| wanted.contains(tile));
        let other_world = self.world.clone().filter(|last| !Arc::ptr_eq(last, world));
        if self.tiles.len() == known_count
            && known_count == wanted.len()
            && (wanted.is_empty() || self.world.is_some() && other_world.is_none())
        {
            return Ok(self.drifts.clone());
        }

        let middles_m = wanted.iter().map(|tile| (tile.as_vec2() + 0.5) * TILE_M);
        let area_m = bounds_of(middles_m, 2.0 * TILE_M);
        let surroundings = CoverSurroundings::within(world, area_m);
        if let Some(earlier) = other_world.filter(|_| !self.tiles.is_empty()) {
            let mut changes = plants::changes(world, &earlier);
            let known = CoverSurroundings::within(&earlier, area_m);
            surroundings.add_differences(&known, &mut changes);
            self.tiles.retain(|tile, _| {
                let corner_m = tile.as_vec2() * TILE_M;
                !changes.touches([corner_m - BANK_M, corner_m + TILE_M + BANK_M])
            });
        } else if self.world.is_none() {
            self.tiles.clear();
        }

        let grower = Grower::new(world);
        let missing = Vec::from_iter(wanted.iter().filter(|tile| !self.tiles.contains_key(tile)));
        let grown = crate::parallel::map(&missing, |&&tile| {
            let corner_m = tile.as_vec2() * TILE_M;
            (
                tile,
                grower.grow_cover_among(&surroundings, corner_m, TILE_M),
            )
        });
        self.tiles.extend(grown);
        // After a failure nothing is remembered, so that the next call tries again.
        self.world = None;
        self.drifts = Arc::default();
        self.drifts = drifts_of(world, wanted.iter().flat_map(|tile| &self.tiles[tile]))?.into();
        self.world = Some(world.clone());
        Ok(self.drifts.clone())
    }
}

/// Returns the tiles within reach, the nearest first.
fn tiles_around(
    world: &World,
    eye: Vec3,
    drawn_reach_m: f32,
    is_grown: impl Fn(&IVec2) -> bool,
) -> Vec<IVec2> {
    if drawn_reach_m == 0.0 {
        return Vec::new();
    }
    let reach_m = drawn_reach_m + SPARE_REACH_M + TILE_M / 2.0 + HYSTERESIS_M;
    let distance_m = |tile: &IVec2| {
        world
            .parts
            .ground
            .point_at((tile.as_vec2() + 0.5) * TILE_M)
            .distance(eye)
    };
    let first = ((eye.xz() - reach_m) / TILE_M).as_ivec2().max(IVec2::ZERO);
    let last = ((eye.xz() + reach_m).min(world.config.size_m) / TILE_M).as_ivec2();

    let mut tiles = Vec::new();
    for z in first.y..=last.y {
        tiles.extend((first.x..=last.x).map(|x| IVec2::new(x, z)));
    }
    tiles.retain(|tile| {
        let margin_m = if is_grown(tile) { 0.0 } else { HYSTERESIS_M };
        distance_m(tile) + margin_m < reach_m
    });
    tiles.sort_by(|a, b| distance_m(a).total_cmp(&distance_m(b)));
    tiles
}

fn drifts_of<'a>(
    world: &World,
    plants: impl Iterator<Item = &'a Plant>,
) -> Result<Vec<CoverDrift>> {
    let species = &world.config.catalogue.species;
    let mut plantings: BTreeMap<(usize, u16), Vec<[f32; 4]>> = BTreeMap::new();
    for plant in plants {
        let scale = plant.height_m / species[plant.species].heights_m[1];
        let copies = plantings
            .entry((plant.species, plant.seed % DRAWN_VARIANTS))
            .or_default();
        copies.push([plant.position.x, plant.position.z, plant.heading, scale]);
    }

    let mut drifts = Vec::new();
    for ((index, seed), plantings) in plantings {
        let tallest = Plant {
            species: index,
            is_snowy: false,
            position: Vec3::ZERO,
            heading: 0.0,
            seed,
            height_m: species[index].heights_m[1],
        };
        let mut mesh = Mesh::default();
        Inflater::default().inflate_instance(
            &tallest.instance(world, 0),
            0,
            [0.0; 3],
            &mut mesh,
        )?;
        drifts.push(CoverDrift {
            mesh,
            takes_ground_colour: species[index].takes_ground_colour,
            plantings,
        });
    }
    Ok(drifts)
}
