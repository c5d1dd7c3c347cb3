//! Generates the lakes and rivers on the sculpted land, and answers queries such as the distance to
//! water.

use super::beds::{RiverSegment, cut_beds, water_distances_m};
use super::rivers::RiverNetwork;
use super::routing::{FixedWaters, Routing};
use super::wetness::wetness;
use crate::project::Project;
use glam::Vec2;
use std::sync::Arc;
use worldloom_runtime::geometry::{Buckets, Changes, Grid, HeightField, polyline, smoothstep};
use worldloom_runtime::world::lake_levels;
use worldloom_runtime::world::layout::{Lake, River};

/// All rain runs off ground that is at least this steep. On level ground it soaks in, so a flat
/// plain has no rivers.
const FULL_RUNOFF_SLOPE: f32 = 0.002;

/// The width of a bank that is too steep to build on: a fixed part, and a part in cells.
const MIN_BANK_M: f32 = 3.0;
const BANK_CELLS: f32 = 0.6;

/// The limits of the spatial index of river segments.
const MAX_BUCKETS_PER_SIDE: f32 = 256.0;
const MIN_BUCKET_M: f32 = 32.0;

/// The rivers and lakes of a world.
pub struct Waters {
    pub rivers: Vec<River>,
    pub lakes: Vec<Lake>,
    /// How wet the ground is, from 0 to 255.
    pub wetness: Arc<Grid<[u8; 1]>>,
    /// The distance to the nearest bank or lake shore. Under water it is 0 or less.
    distances_m: Grid<f32>,
    lake_levels_m: Grid<f32>,
    segments: Buckets<RiverSegment>,
    size_m: Vec2,
}

/// The river that is nearest to some position.
#[derive(Clone, Copy)]
pub struct NearbyRiver {
    /// The distance to its bank, which is negative from a position in the water.
    pub distance_m: f32,
    /// The height of its surface.
    pub surface_m: f32,
}

impl Waters {
    /// Finds the natural lakes and rivers, and cuts the rivers' beds into the land. They run into
    /// the `fixed` ones, and avoid the positions in `keep_dry_m`, such as frozen towns' buildings,
    /// unless they have no other route.
    pub fn generate(
        land: &mut HeightField,
        project: &Project,
        keep_dry_m: &[Vec2],
        fixed: &FixedWaters,
    ) -> Self {
        let terrain = &project.terrain;
        let Routing {
            key,
            field,
            drainage,
            is_dry,
            lake_map,
            fixed_river_at,
        } = Routing::new(land, project, keep_dry_m, fixed);
        let size = field.heights_m.size();
        let size_m = field.size_m;

        let mut flows = runoff(&field, &is_dry);
        drainage.accumulate(&mut flows);
        let mut network = RiverNetwork {
            field: &field,
            drainage: &drainage,
            sea_level_m: terrain.sea_level_m,
            lakes: &lake_map,
            fixed: &fixed.rivers,
            fixed_at: fixed_river_at.cells(),
            flows: &mut flows,
            key,
        };
        let rivers = network.trace(terrain.rivers, &project.springs);
        cut_beds(land, &rivers[fixed.rivers.len()..]);

        let lake_levels_m = lake_levels(&lake_map.lakes, size_m, size);
        let distances_m = water_distances_m(&field, &rivers, &lake_levels_m);
        Self {
            wetness: wetness(&field, &flows, &distances_m).into(),
            segments: index_segments(&rivers, size_m),
            rivers,
            lakes: lake_map.lakes,
            distances_m,
            lake_levels_m,
            size_m,
        }
    }

    /// Returns where the wetness, a lake's level or the distance to water differs, in a world of the
    /// same size.
    pub fn changes_since(&self, earlier: &Self) -> Changes {
        let mut changes = Changes::nowhere(self.size_m);
        changes.add_differences(&earlier.wetness, &self.wetness);
        changes.add_differences(&earlier.lake_levels_m, &self.lake_levels_m);
        changes.add_differences(&earlier.distances_m, &self.distances_m);
        changes
    }

    /// Returns the nearest river, if its bank comes within `radius_m` of a position.
    pub fn nearest_river(&self, at_m: Vec2, radius_m: f32) -> Option<NearbyRiver> {
        self.segments
            .near(at_m, Vec2::splat(radius_m))
            // Uses each segment's downstream width and its upstream surface.
            .map(|segment| NearbyRiver {
                distance_m: polyline::distance_to(&segment.ends_m, at_m)
                    - segment.widths_m[1] / 2.0,
                surface_m: segment.surfaces_m[0],
            })
            .filter(|river| river.distance_m < radius_m)
            .min_by(|a, b| a.distance_m.total_cmp(&b.distance_m))
    }

    /// Returns the level of the lake at a position, or a level far below all ground if there is no
    /// lake.
    pub fn lake_level_m(&self, at_m: Vec2) -> f32 {
        let in_samples = at_m / self.size_m * self.lake_levels_m.steps();
        let cell = self.lake_levels_m.cell_point(in_samples);
        self.lake_levels_m[(cell.x, cell.z)]
    }

    /// Returns the width of the bank beside water that is too steep to build on. It grows with the
    /// cell size, since a coarse grid has wider river beds.
    pub fn bank_m(&self) -> f32 {
        MIN_BANK_M + BANK_CELLS * self.size_m.x / self.distances_m.steps().x
    }

    /// Returns the distance to the nearest river or lake. Under water it is 0 or less.
    pub fn distance_m(&self, at_m: Vec2) -> f32 {
        self.distances_m
            .bilinear(at_m / self.size_m, |distance_m| distance_m)
    }

    /// Returns whether a position is beyond all fresh water and its banks.
    pub fn is_clear_of(&self, at_m: Vec2) -> bool {
        self.distance_m(at_m) > self.bank_m()
    }
}

/// Returns the rain that runs off each sample, as a fraction of the rain on the whole world.
fn runoff(field: &HeightField, is_dry: &Grid<bool>) -> Vec<f32> {
    let size = field.heights_m.size();
    let runoff = Grid::from_fn_parallel(size.x, size.y, |x, z| {
        if is_dry[(x, z)] {
            return 0.0;
        }
        let slope = field.sample_gradient(x, z).length();
        smoothstep(0.0, FULL_RUNOFF_SLOPE, slope) / size.element_product() as f32
    });
    runoff.into_cells()
}

fn index_segments(rivers: &[River], size_m: Vec2) -> Buckets<RiverSegment> {
    let side_m = size_m.max_element();
    let mut buckets = Buckets::new((side_m / MAX_BUCKETS_PER_SIDE).max(MIN_BUCKET_M), side_m);

    for segment in rivers.iter().flat_map(RiverSegment::all_of) {
        let [from_m, to_m] = segment.ends_m;
        let half_extent_m = (to_m - from_m).abs() / 2.0 + segment.widths_m[1] / 2.0;
        buckets.insert(from_m.midpoint(to_m), half_extent_m, segment);
    }
    buckets
}
