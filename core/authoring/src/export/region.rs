//! The rectangle of the world that goes into one set of exported files: the whole world, one town,
//! or a tile of either.

use super::options::ExportOptions;
use crate::census;
use glam::{USizeVec2, Vec2, Vec3};
use worldloom_runtime::GameShape;
use worldloom_runtime::error::Result;
use worldloom_runtime::world::layout::{Town, flat};
use worldloom_runtime::world::plants::{self, CELL_SLOTS};
use worldloom_runtime::world::{Category, Instance, World};

/// The ground to keep beyond a town's outermost instance.
const TOWN_MARGIN_M: f32 = 40.0;
/// A site or a marker this near a town's circle is exported with it.
const OUTSKIRTS_M: f32 = 250.0;
/// If the average tile has more plants than this, they are thinned, since a tile is held in memory.
const MAX_TILE_PLANTS: usize = 2_500_000;

/// One tile of an export. An export that is not tiled has a single tile.
#[derive(Clone, Copy)]
pub struct ExportRegion<'a> {
    pub world: &'a World,
    /// The only town that is exported, if one was named.
    pub town: Option<&'a Town>,
    /// The point of the world that the files have at their origin.
    pub origin: Vec3,
    /// The north-west and south-east corners of all the tiles together.
    pub export_bounds_m: [Vec2; 2],
    /// The number of tiles along each side.
    pub tiles: usize,
    /// Which tile this is, counted from the north-west.
    pub tile: USizeVec2,
    /// Above 1, only one plant in the square of this many is exported.
    pub plant_stride: i32,
}

impl<'a> ExportRegion<'a> {
    /// Returns the regions that `options` ask for. The options must have been validated.
    pub fn all(world: &'a World, options: &ExportOptions) -> Result<Vec<Self>> {
        let town = match &options.town {
            Some(name) => Some(world.parts.layout.town(name)?),
            None => None,
        };
        let export_bounds_m = match town {
            Some(town) => town_bounds_m(world, town),
            None => [Vec2::ZERO, world.config.size_m],
        };

        let tile_plants = census::estimate_within(world, export_bounds_m) / options.tiles.pow(2);
        let mut plant_stride: i32 = 1;
        while tile_plants / plant_stride.pow(2) as usize > MAX_TILE_PLANTS
            && plant_stride < CELL_SLOTS
        {
            plant_stride *= 2;
        }
        let first = Self {
            world,
            town,
            origin: town
                .filter(|_| options.own_origin)
                .map_or(Vec3::ZERO, |town| town.centre.into()),
            export_bounds_m,
            tiles: options.tiles,
            tile: USizeVec2::ZERO,
            plant_stride,
        };
        Ok(match options.tile {
            Some(tile) => vec![first.with_tile(tile.into())],
            None => first.every_tile().collect(),
        })
    }

    /// Returns another tile of the same export.
    pub fn with_tile(self, tile: USizeVec2) -> Self {
        Self { tile, ..self }
    }

    /// Returns every tile of the same export, row by row, whether or not it is being written.
    pub fn every_tile(self) -> impl Iterator<Item = Self> {
        let tiles = self.tiles;
        (0..tiles * tiles)
            .map(move |index| self.with_tile(USizeVec2::new(index % tiles, index / tiles)))
    }

    /// Returns the suffix that this tile's file names have before the extension.
    pub fn file_suffix(&self) -> String {
        if self.tiles > 1 {
            format!("_{}_{}", self.tile.x, self.tile.y)
        } else {
            String::new()
        }
    }

    /// Returns the width and the depth of all the tiles together.
    pub fn export_size_m(&self) -> Vec2 {
        self.export_bounds_m[1] - self.export_bounds_m[0]
    }

    /// Returns this tile's north-west and south-east corners.
    pub fn bounds_m(&self) -> [Vec2; 2] {
        let [min, max] = self.export_bounds_m;
        [self.tile, self.tile + 1]
            .map(|tile| min + (max - min) * (tile.as_vec2() / self.tiles as f32))
    }

    /// Estimates how many of the world's height samples lie in this tile.
    pub fn height_sample_count(&self) -> f64 {
        let [min, max] = self.bounds_m();
        f64::from(((max - min) / self.world.parts.ground.cell_m()).element_product())
    }

    /// Returns the instances whose positions lie in this tile, so that each belongs to exactly one
    /// tile. An export of one town has no other town's instances, but has the countryside round it.
    pub fn instances(&self) -> Vec<Instance<'a>> {
        let [min, max] = self.bounds_m();

        if let Some(town) = self.town {
            let mut instances = self.instances_in(min, max);
            instances.retain(|instance| {
                instance
                    .town
                    .is_none_or(|id| id == town.id || self.world.parts.layout.town(id).is_err())
                    || instance.category() == Category::Nature
            });
            return instances;
        }

        // The outer tiles also take whatever stands on or beyond the world's edge.
        let is_first = self.tile.cmpeq(USizeVec2::ZERO);
        let is_last = self.tile.cmpeq(USizeVec2::splat(self.tiles - 1));
        let min = Vec2::select(is_first, Vec2::MIN, min);
        let max = Vec2::select(is_last, Vec2::MAX, max);
        self.instances_in(min, max)
    }

    /// Returns whether a marker of a town, or of none, belongs to this tile. An export of one town
    /// has those that stand round it too.
    pub fn holds(&self, town: Option<&str>, at_m: Vec2) -> bool {
        let [min, max] = self.export_bounds_m;
        let is_its_town = self.town.is_some_and(|exported| town == Some(&exported.id));
        let is_exported =
            is_its_town || self.town.is_none() || (town.is_none() && at_m.clamp(min, max) == at_m);
        let tile = ((at_m - min) / (max - min) * self.tiles as f32).as_usizevec2();
        is_exported && tile.min(USizeVec2::splat(self.tiles - 1)) == self.tile
    }

    /// An area or a path belongs where its first point does.
    pub fn holds_shape(&self, shape: &GameShape) -> bool {
        let first = shape.points.first();
        first.is_some_and(|&first| self.holds(shape.town.as_deref(), flat(first)))
    }

    fn instances_in(&self, min: Vec2, max: Vec2) -> Vec<Instance<'a>> {
        let mut instances = self.world.stored_instances_in(min.into(), max.into());
        instances.extend(plants::instances_in(
            self.world,
            min,
            max,
            self.plant_stride,
        ));
        instances
    }

    /// Says how many markers, areas and paths an export of one town leaves out, if any.
    pub fn gameplay_warning(&self) -> Option<String> {
        let town = self.town?;
        let layout = &self.world.parts.layout;
        let untiled = Self {
            tiles: 1,
            tile: USizeVec2::ZERO,
            ..*self
        };
        let markers = layout
            .markers
            .iter()
            .filter(|marker| !untiled.holds(marker.town.as_deref(), flat(marker.position)));
        let shapes = layout.areas.iter().chain(&layout.paths);
        let count = markers.count() + shapes.filter(|shape| !untiled.holds_shape(shape)).count();
        (count > 0).then(|| {
            format!(
                "markers, areas and paths that are not in or near {} were left out: {count}",
                town.name
            )
        })
    }

    /// Says that plants were left out, if any were.
    pub fn thinning_warning(&self) -> Option<String> {
        let warning = format!(
            "only 1 plant in {} was exported, since a tile has room for about {MAX_TILE_PLANTS}; \
             export in {} tiles a side to get them all",
            self.plant_stride.pow(2),
            self.tiles * self.plant_stride as usize,
        );
        (self.plant_stride > 1).then_some(warning)
    }
}

/// Returns a square around all of a town's instances, and the sites and markers near it. It is in
/// whole metres and within the world.
fn town_bounds_m(world: &World, town: &Town) -> [Vec2; 2] {
    let centre_m = flat(town.centre);
    let reach_m = world
        .stored_instances_in([f32::MIN; 2], [f32::MAX; 2])
        .into_iter()
        .filter(|instance| instance.town == Some(&town.id))
        .map(|instance| (flat(instance.position) - centre_m).abs().max_element())
        .fold(town.radius_m, f32::max);

    let layout = &world.parts.layout;
    let sites = layout.sites.iter().map(|site| site.position);
    let markers = layout.markers.iter().filter(|marker| marker.town.is_none());
    let around = sites.chain(markers.map(|marker| marker.position));
    let mut outs_m =
        Vec::from_iter(around.map(|point| (flat(point) - centre_m).abs().max_element()));
    outs_m.sort_by(f32::total_cmp);
    let mut half_side_m = reach_m + TOWN_MARGIN_M;
    for out_m in outs_m {
        // Beyond the outskirts, only what the edge would otherwise cut through.
        if out_m < (town.radius_m + OUTSKIRTS_M).max(half_side_m + TOWN_MARGIN_M) {
            half_side_m = half_side_m.max(out_m + TOWN_MARGIN_M);
        }
    }
    [centre_m - half_side_m, centre_m + half_side_m]
        .map(|corner| corner.round().max(Vec2::ZERO).min(world.config.size_m))
}
