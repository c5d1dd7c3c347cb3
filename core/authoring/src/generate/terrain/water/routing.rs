//! Routes the rain over the land, to the sea, the edge, or a river or lake that the designer drew,
//! and finds the lakes that it fills on the way.

use super::drainage::Drainage;
use super::lakes::LakeMap;
use super::rivers::NONE;
use crate::project::Project;
use glam::{USizeVec2, Vec2};
use worldloom_runtime::geometry::{Grid, HeightField, Key, Region, noise};
use worldloom_runtime::world::layout::{Lake, River, flat};

/// Water is routed on a grid with no more samples a side than this.
const MAX_SIDE: usize = 1025;
/// Ground that must stay dry is raised by this much while water is routed.
const KEEP_DRY_LIFT_M: f32 = 200.0;
/// Drawn water is sunk this far below the sea while water is routed, which makes it an outlet.
const OUTLET_DEPTH_M: f32 = 1.0;

/// Rivers and lakes that have their place already.
#[derive(Default)]
pub struct FixedWaters {
    pub rivers: Vec<River>,
    pub lakes: Vec<Lake>,
}

/// Where the rain goes.
pub struct Routing {
    pub key: Key,
    /// The land, on the grid that water is routed on.
    pub field: HeightField,
    pub drainage: Drainage,
    /// The samples that water must avoid.
    pub is_dry: Grid<bool>,
    pub lake_map: LakeMap,
    /// The index of the fixed river that covers each sample, or [`NONE`].
    pub fixed_river_at: Grid<u32>,
}

impl Routing {
    pub fn new(
        land: &HeightField,
        project: &Project,
        keep_dry_m: &[Vec2],
        fixed: &FixedWaters,
    ) -> Self {
        let terrain = &project.terrain;
        let key = Key::new(project.seed.into()).label("water");
        let field = HeightField {
            heights_m: land.heights_m.resampled(routing_size(land)),
            size_m: land.size_m,
        };

        let mut routed_m = with_drainage_slope(&field, terrain.sea_level_m, key);
        let mut is_dry = field.heights_m.map(|_| false);
        for &at_m in keep_dry_m {
            let cell = field.heights_m.nearest_cell(at_m / field.size_m);
            routed_m[cell] = field.heights_m[cell] + KEEP_DRY_LIFT_M;
            is_dry[cell] = true;
        }

        let fixed_lakes = LakeMap::of_fixed(&field, &fixed.lakes);
        let fixed_river_at = river_indices(&field, &fixed.rivers);
        for (sample, height_m) in routed_m.cells_mut().iter_mut().enumerate() {
            if fixed_river_at.cells()[sample] != NONE || fixed_lakes.at(sample).is_some() {
                *height_m = terrain.sea_level_m - OUTLET_DEPTH_M;
            }
        }

        let drainage = Drainage::new(&routed_m, field.cell_m(), terrain.sea_level_m, key);
        let lake_map = LakeMap::find(
            &field,
            &drainage,
            terrain.lakes,
            is_dry.cells(),
            fixed_lakes,
        );
        Self {
            key,
            field,
            drainage,
            is_dry,
            lake_map,
            fixed_river_at,
        }
    }
}

/// Returns the lakes that the land holds by itself.
pub fn natural_lakes(land: &HeightField, project: &Project) -> Vec<Lake> {
    Routing::new(land, project, &[], &FixedWaters::default())
        .lake_map
        .lakes
}

/// Returns the distance between the samples that water is routed on.
pub fn routing_cell_m(land: &HeightField) -> f32 {
    (land.size_m / (routing_size(land) - 1).as_vec2()).max_element()
}

fn routing_size(land: &HeightField) -> USizeVec2 {
    HeightField::grid_size(land.size_m, MAX_SIDE).min(land.heights_m.size())
}

/// Returns the index of the first river that covers each sample, or [`NONE`].
fn river_indices(field: &HeightField, rivers: &[River]) -> Grid<u32> {
    let mut indices = field.heights_m.map(|_| NONE);
    for (index, river) in rivers.iter().enumerate().rev() {
        for (&point, width_m) in river.points.iter().zip(&river.widths_m) {
            // A narrower line would have gaps that a stream could slip through.
            let radius_m = (width_m / 2.0).max(0.8 * field.cell_m().max_element());
            let corners_m = [flat(point) - radius_m, flat(point) + radius_m];
            let region = Region::between(corners_m.map(|at_m| at_m / field.size_m), indices.size());
            for (x, z) in region.samples() {
                if (indices.fraction_of(x, z) * field.size_m).distance(flat(point)) < radius_m {
                    indices[(x, z)] = index as u32;
                }
            }
        }
    }
    indices
}

/// Adds a slight dome and some noise, so that water on level ground winds towards the edge.
fn with_drainage_slope(field: &HeightField, sea_level_m: f32, key: Key) -> Grid<f32> {
    /// Just over the distance from the middle to a corner, so that the dome lowers nothing.
    const DOME_RADIUS: f32 = 0.71;
    const NOISE_FREQUENCY: f32 = 14.0;
    const NOISE_AMPLITUDE: f32 = 0.05;
    const SCALE_M: f32 = 0.3;

    Grid::from_fn_parallel(field.heights_m.width(), field.heights_m.depth(), |x, z| {
        let height_m = field.heights_m[(x, z)];
        if height_m < sea_level_m {
            return height_m;
        }

        let fraction = field.heights_m.fraction_of(x, z);
        let dome = DOME_RADIUS - fraction.distance(Vec2::splat(0.5));
        let bumps = NOISE_AMPLITUDE * (1.0 + noise::gradient(key, fraction * NOISE_FREQUENCY));
        height_m + SCALE_M * (dome + bumps)
    })
}
