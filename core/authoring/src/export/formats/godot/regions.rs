//! Lays a terrain out in Terrain3D's regions.
//!
//! Terrain3D pads an image to whole regions with a height of 0, and starts it on a region's corner.
//! So the image is made of whole regions, on a lattice that starts at the scene's origin.

use crate::export::engine::{TerrainGrid, WantedTerrain, whole_cells};
use glam::{USizeVec2, Vec2, Vec3Swizzles};

/// The sides in samples that a region may have, with Terrain3D's default first.
const SIDES: [usize; 6] = [256, 128, 64, 512, 1024, 2048];
/// How many regions there are each way from the origin.
const REGIONS_FROM_ORIGIN: i32 = 16;
/// The importer takes no larger position.
const MAX_IMPORT_POSITION: i32 = 8192;

/// One tile's terrain. All the tiles of an export have the same regions and spacing.
pub struct Regions {
    pub grid: TerrainGrid,
    /// The side of a region, in samples.
    pub side: usize,
    /// Whether Terrain3D has regions for every tile.
    pub is_within_reach: bool,
}

impl Regions {
    /// Chooses the size of region that needs the fewest samples, among those that reach far enough.
    pub fn fitting(wanted: &WantedTerrain<'_>) -> Self {
        let [default, others @ ..] = SIDES.map(|side| Self::with_side(wanted, side));
        let cost = |regions: &Self| {
            (
                !regions.is_within_reach,
                regions.grid.size.element_product(),
            )
        };
        others.into_iter().fold(default, |best, other| {
            if cost(&other) < cost(&best) {
                other
            } else {
                best
            }
        })
    }

    fn with_side(wanted: &WantedTerrain<'_>, side: usize) -> Self {
        let region = wanted.region;
        let longer_tile_side_m = region.export_size_m().max_element() / region.tiles as f32;
        let step_m = match (region.town, wanted.resolution) {
            // The whole world's regions end at its edge.
            (None, _) => longer_tile_side_m / wanted.longer_side.next_multiple_of(side) as f32,
            // A town's regions take in the land around it.
            (Some(_), None) => region.world.parts.ground.cell_m().min_element(),
            (Some(_), Some(_)) => longer_tile_side_m / wanted.longer_side as f32,
        };

        let origin_m = region.origin.xz();
        let [min_m, max_m] = region.export_bounds_m.map(|corner| corner - origin_m);
        let region_m = step_m * side as f32;
        let first_region = (min_m / region_m).floor().as_ivec2();
        let region_count = whole_cells(max_m / region_m - first_region.as_vec2());
        let regions_per_tile = region_count.map(|count| count.div_ceil(region.tiles));

        let first_sample_of =
            |tile: USizeVec2| (first_region + (tile * regions_per_tile).as_ivec2()) * side as i32;
        let last_tile_start = first_sample_of(USizeVec2::splat(region.tiles - 1));
        let end = first_sample_of(USizeVec2::splat(region.tiles));
        let reach = end.max(-first_sample_of(USizeVec2::ZERO)).max_element();
        Self {
            grid: TerrainGrid {
                origin_m,
                first_sample: first_sample_of(region.tile),
                step_m: Vec2::splat(step_m),
                size: regions_per_tile * side,
            },
            side,
            is_within_reach: reach <= REGIONS_FROM_ORIGIN * side as i32
                && last_tile_start.max_element() <= MAX_IMPORT_POSITION,
        }
    }
}
