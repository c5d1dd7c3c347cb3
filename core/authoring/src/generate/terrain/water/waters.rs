//! Generates the lakes and rivers on the sculpted land, and answers queries such as the distance to
//! water.

use super::beds::{RiverSegment, water_distances_m};
use super::rivers::RiverNetwork;
use super::routing::{FixedWaters, Routing, RoutingGrid};
use super::wetness::Seepage;
use crate::project::Project;
use glam::Vec2;
use std::sync::Arc;
use worldloom_runtime::geometry::{
    Buckets, Changes, Grid, HeightField, Unshared, polyline, smoothstep,
};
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
    /// The drawn rivers come first.
    fixed_river_count: usize,
    // The rest is kept for the next run.
    grid: RoutingGrid,
    /// The rain that runs off each sample, as a fraction of the rain on the whole world.
    runoff: Grid<f32>,
    seepage: Seepage,
}

/// The waters of another land of the same size.
pub struct EarlierWaters<'a> {
    pub waters: &'a Waters,
    /// That land, with their beds.
    pub field: &'a HeightField,
    /// Where the two lands differ, before any bed is cut.
    pub changes: Changes,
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
    /// Finds the natural lakes and rivers. They run into the `fixed` ones, and avoid the positions in
    /// `keep_dry_m`, such as frozen towns' buildings, unless they have no other route.
    pub fn generate(
        land_m: &Grid<f32>,
        project: &Project,
        keep_dry_m: &[Vec2],
        fixed: &FixedWaters,
        earlier: Option<&EarlierWaters<'_>>,
    ) -> Self {
        let terrain = &project.terrain;
        let known = earlier.map(|earlier| earlier.waters);
        let known_grid = earlier.map(|earlier| (&earlier.waters.grid, &earlier.changes));
        let grid = RoutingGrid::of(land_m, project, known_grid);
        let routing = Routing::new(&grid, project, keep_dry_m, fixed);
        let field = &grid.field;
        let size = field.heights_m.size();

        let slope_changes = grid.changes.grown(field.cell_m().max_element());
        let runoff = slope_changes.refreshed(known.map(|known| &known.runoff), size, |x, z| {
            let slope = field.sample_gradient(x, z).length();
            smoothstep(0.0, FULL_RUNOFF_SLOPE, slope) / size.element_product() as f32
        });
        let mut flows = runoff.map(|rain| rain);
        for (flow, &is_dry) in flows.cells_mut().iter_mut().zip(routing.is_dry.cells()) {
            *flow = if is_dry { 0.0 } else { *flow };
        }
        routing.drainage.accumulate(flows.cells_mut());
        let mut network = RiverNetwork {
            field,
            drainage: &routing.drainage,
            sea_level_m: terrain.sea_level_m,
            lakes: &routing.lake_map,
            fixed: &fixed.rivers,
            fixed_at: routing.fixed_river_at.cells(),
            flows: flows.cells_mut(),
            key: grid.key,
        };
        let rivers = network.trace(terrain.rivers, &project.springs);

        let lakes = routing.lake_map.lakes;
        let lake_levels_m = lake_levels(&lakes, field.size_m, size);
        let known_seepage = known.map(|known| &known.seepage);
        let (distances_m, (seepage, segments)) = rayon::join(
            || water_distances_m(field, &rivers, &lake_levels_m),
            || {
                let seepage = Seepage::new(field, flows, known_seepage, slope_changes);
                (seepage, index_segments(&rivers, field.size_m))
            },
        );
        Self {
            wetness: seepage.wetness(&distances_m, field.size_m).into(),
            segments,
            fixed_river_count: fixed.rivers.len(),
            rivers,
            lakes,
            distances_m,
            lake_levels_m,
            size_m: field.size_m,
            grid,
            runoff,
            seepage,
        }
    }

    /// Returns the land that these waters were found on, with the natural rivers' beds cut into it.
    pub fn with_beds_cut(
        &self,
        land_m: &Grid<f32>,
        earlier: Option<EarlierWaters<'_>>,
    ) -> HeightField {
        let segments = self.natural_segments();
        let (heights_m, changes) = match earlier.filter(|known| !known.changes.is_everywhere()) {
            Some(EarlierWaters {
                waters,
                field,
                mut changes,
            }) => {
                for segment in Unshared::of(&waters.natural_segments(), &segments).all() {
                    changes.add_rectangle(segment.bed_bounds_m(field));
                }
                let mut heights_m = field.heights_m.clone();
                for region in changes.regions(land_m.size()) {
                    heights_m.copy_region(land_m, region);
                }
                (heights_m, changes)
            }
            None => (land_m.clone(), Changes::everywhere(self.size_m)),
        };

        let mut field = HeightField {
            heights_m,
            size_m: self.size_m,
        };
        // A cut only lowers the ground to a limit, so repeating one does no harm.
        for segment in segments {
            if changes.touches(segment.bed_bounds_m(&field)) {
                segment.cut_bed(&mut field);
            }
        }
        field.heights_m.track();
        field
    }

    fn natural_segments(&self) -> Vec<RiverSegment> {
        let natural = self.rivers[self.fixed_river_count..].iter();
        natural.flat_map(RiverSegment::all_of).collect()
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
