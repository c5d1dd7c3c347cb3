//! Routes the rain over the land, to the sea, the edge, or a river or lake that the designer drew,
//! and finds the lakes that it fills on the way.

use super::drainage::Drainage;
use super::lakes::LakeMap;
use super::rivers::NONE;
use crate::project::Project;
use glam::{USizeVec2, Vec2};
use worldloom_runtime::geometry::{Changes, Grid, HeightField, Key, Region, noise};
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

/// The land, on the grid that water is routed on.
pub struct RoutingGrid {
    pub key: Key,
    pub field: HeightField,
    /// Where that differs from the grid that this was made from.
    pub changes: Changes,
    sea_level_m: f32,
    /// See [`with_drainage_slope`].
    sloped_m: Grid<f32>,
}

impl RoutingGrid {
    /// `earlier` is the grid of another land of the same size, and where this land differs from it.
    pub fn of(land_m: &Grid<f32>, project: &Project, earlier: Option<(&Self, &Changes)>) -> Self {
        let key = Key::new(project.seed.into()).label("water");
        let sea_level_m = project.terrain.sea_level_m;
        let size_m = project.size_m();
        let size = routing_size(land_m, size_m);

        let earlier =
            earlier.filter(|(grid, _)| grid.key == key && grid.sea_level_m == sea_level_m);
        let changes = match earlier {
            Some((_, changes)) => {
                let cells_m = size_m / land_m.steps() + size_m / (size - 1).as_vec2();
                changes.grown(2.0 * cells_m.max_element())
            }
            None => Changes::everywhere(size_m),
        };
        let known = earlier.map(|(grid, _)| grid);
        let heights_m = changes.refreshed(known.map(|grid| &grid.field.heights_m), size, |x, z| {
            land_m.resampled_at(size, x, z)
        });
        let sloped_m = changes.refreshed(known.map(|grid| &grid.sloped_m), size, |x, z| {
            with_drainage_slope(
                heights_m[(x, z)],
                heights_m.fraction_of(x, z),
                sea_level_m,
                key,
            )
        });
        Self {
            key,
            field: HeightField { heights_m, size_m },
            changes,
            sea_level_m,
            sloped_m,
        }
    }
}

/// Where the rain goes.
pub struct Routing {
    pub drainage: Drainage,
    /// The samples that water must avoid.
    pub is_dry: Grid<bool>,
    pub lake_map: LakeMap,
    /// The index of the fixed river that covers each sample, or [`NONE`].
    pub fixed_river_at: Grid<u32>,
}

impl Routing {
    pub fn new(
        grid: &RoutingGrid,
        project: &Project,
        keep_dry_m: &[Vec2],
        fixed: &FixedWaters,
    ) -> Self {
        let terrain = &project.terrain;
        let (key, field) = (grid.key, &grid.field);

        let mut routed_m = grid.sloped_m.clone();
        let mut is_dry = field.heights_m.map(|_| false);
        for &at_m in keep_dry_m {
            let cell = field.heights_m.nearest_cell(at_m / field.size_m);
            routed_m[cell] = field.heights_m[cell] + KEEP_DRY_LIFT_M;
            is_dry[cell] = true;
        }

        let fixed_lakes = LakeMap::of_fixed(field, &fixed.lakes);
        let fixed_river_at = river_indices(field, &fixed.rivers);
        if !fixed.rivers.is_empty() || !fixed.lakes.is_empty() {
            let width = routed_m.width();
            for (sample, &river) in fixed_river_at.cells().iter().enumerate() {
                if river != NONE || fixed_lakes.at(sample).is_some() {
                    routed_m[(sample % width, sample / width)] =
                        terrain.sea_level_m - OUTLET_DEPTH_M;
                }
            }
        }

        let drainage = Drainage::new(&routed_m, field.cell_m(), terrain.sea_level_m, key);
        let lake_map = LakeMap::find(field, &drainage, terrain.lakes, is_dry.cells(), fixed_lakes);
        Self {
            drainage,
            is_dry,
            lake_map,
            fixed_river_at,
        }
    }
}

/// Returns the lakes that the land holds by itself.
pub fn natural_lakes(land: &HeightField, project: &Project) -> Vec<Lake> {
    let grid = RoutingGrid::of(&land.heights_m, project, None);
    Routing::new(&grid, project, &[], &FixedWaters::default())
        .lake_map
        .lakes
}

/// Returns the distance between the samples that water is routed on.
pub fn routing_cell_m(land: &HeightField) -> f32 {
    (land.size_m / (routing_size(&land.heights_m, land.size_m) - 1).as_vec2()).max_element()
}

fn routing_size(land_m: &Grid<f32>, size_m: Vec2) -> USizeVec2 {
    HeightField::grid_size(size_m, MAX_SIDE).min(land_m.size())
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
fn with_drainage_slope(height_m: f32, fraction: Vec2, sea_level_m: f32, key: Key) -> f32 {
    /// Just over the distance from the middle to a corner, so that the dome lowers nothing.
    const DOME_RADIUS: f32 = 0.71;
    const NOISE_FREQUENCY: f32 = 14.0;
    const NOISE_AMPLITUDE: f32 = 0.05;
    const SCALE_M: f32 = 0.3;

    if height_m < sea_level_m {
        return height_m;
    }
    let dome = DOME_RADIUS - fraction.distance(Vec2::splat(0.5));
    let bumps = NOISE_AMPLITUDE * (1.0 + noise::gradient(key, fraction * NOISE_FREQUENCY));
    height_m + SCALE_M * (dome + bumps)
}
