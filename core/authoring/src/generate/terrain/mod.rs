//! Generates the terrain and its water, before anything is built on them.
//!
//! [`eroded_base`] generates or imports the base heights and erodes them. [`shaped_base`] adds the
//! drawn land and works the shores, and the designer's sculpting is added to the result. Then
//! [`DrawnWaters`] carves the drawn rivers and lakes, and [`Waters`] finds the natural ones.

mod base;
mod drawn_land;
mod drawn_water;
pub mod erosion;
mod hills;
mod imported;
mod line_field;
mod noise_shapes;
mod roughness;
mod seaboards;
mod shores;
pub(super) mod traced_land;
mod water;
mod weathering;

pub use drawn_water::DrawnWaters;
pub use water::{EarlierWaters, NearbyRiver, Waters, drainage, natural_lakes};

use crate::project::{BaseLand, Landform, Project};
use erosion::{ErosionParams, KeepGoing};
use glam::{USizeVec2, Vec2};
use roughness::Roughness;
use std::sync::Arc;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::{Grid, HeightField, Key};

/// The size of the largest crags (rocky noise) on generated terrain, as a fraction of the world's
/// shorter side.
const GENERATED_CRAG_FRACTION: f32 = 1.0 / 14.0;
/// The size of the largest crags added to an imported height map, in cells of that map.
const IMPORTED_CRAG_CELLS: f32 = 4.0;
/// Land with no more relief than this counts as flat, and is neither eroded nor scaled.
const MIN_RELIEF_M: f32 = 0.01;

/// Returns the project's land after erosion and before sculpting. Fails only if it is cancelled.
pub fn eroded_base(project: &Project, keep_going: KeepGoing<'_>) -> Result<BaseLand> {
    let terrain = &project.terrain;
    let size = project.grid_size();
    let key = Key::new(project.seed.into());

    let land = UnerodedLand::new(project, key);
    let has_relief = land.max_m - land.min_m > MIN_RELIEF_M;

    let mut heights_m = if terrain.erosion > 0.0 && has_relief {
        let params = ErosionParams::new(terrain, key.label("erosion"), terrain.erosion / 100.0);
        let base_at = |size| land.sampled(size);
        erosion::coarse_to_fine(base_at, size, land.size_m, params, keep_going)?
    } else {
        land.sampled(size)
    };

    if project.height_map.is_none() && has_relief {
        scale_to_peak(&mut heights_m, terrain.peak_m);
    }

    if !keep_going() {
        return Err(Error::Cancelled);
    }
    Ok(BaseLand::new(project, heights_m))
}

/// Returns the land that sculpting is added to: the base, with the drawn land and the worked
/// shores. It is the base itself if there are neither.
pub fn shaped_base(project: &Project, base: &Arc<BaseLand>) -> Arc<BaseLand> {
    let terrain = &project.terrain;
    let landforms = drawn_land(project);
    if landforms.is_empty() && terrain.shores == 0.0 {
        return base.clone();
    }

    let key = Key::new(project.seed.into());
    let mut land = HeightField {
        heights_m: base.heights_m.clone(),
        size_m: project.size_m(),
    };
    for landform in &landforms {
        drawn_land::raise(
            &mut land,
            landform,
            terrain,
            key.label("landform").with(landform.id.into()),
        );
    }
    if terrain.shores > 0.0 {
        let strength = terrain.shores / 100.0;
        land.heights_m = shores::worked(
            &land,
            &landforms,
            terrain.sea_level_m,
            strength,
            key.label("shores"),
        );
    }
    Arc::new(BaseLand::derived(land.heights_m))
}

/// Returns the landforms that raise land, without those that cannot be built.
pub fn drawn_land(project: &Project) -> Vec<Landform> {
    let mut landforms = project.landforms.clone();
    landforms
        .retain(|landform| !landform.kind.is_water() && landform.fault(project.size_m()).is_none());
    landforms
}

/// The generated or imported land, in a form that can be sampled on a grid of any size.
struct UnerodedLand {
    heights_m: Grid<f32>,
    min_m: f32,
    max_m: f32,
    size_m: Vec2,
    /// The detail to add after resampling.
    roughness: Roughness,
}

impl UnerodedLand {
    fn new(project: &Project, key: Key) -> Self {
        let size_m = project.size_m();
        let heights_m = match &project.height_map {
            Some(map) => imported::heights_m(map),
            None => base::broad_shapes(&project.terrain, key.label("hills"), size_m),
        };
        let roughness = match &project.height_map {
            Some(map) => Roughness {
                key: key.label("crags"),
                largest_m: IMPORTED_CRAG_CELLS * size_m.x / map.heights.samples.steps().x,
                percent: map.detail,
            },
            None => Roughness {
                key: key.label("crags"),
                largest_m: size_m.min_element() * GENERATED_CRAG_FRACTION,
                percent: project.terrain.roughness,
            },
        };

        let range_m = heights_m.range();
        Self {
            heights_m,
            min_m: range_m.low,
            max_m: range_m.high,
            size_m,
            roughness,
        }
    }

    fn sampled(&self, size: USizeVec2) -> Grid<f32> {
        // Cubic resampling overshoots beside cliffs.
        let smooth_m = self
            .heights_m
            .resampled(size)
            .map(|height_m| height_m.clamp(self.min_m, self.max_m));

        if self.roughness.percent > 0.0 {
            self.roughness.applied_to(&smooth_m, self.size_m)
        } else {
            smooth_m
        }
    }
}

/// Scales the heights so that the highest is `peak_m`, which restores what erosion wore off it.
fn scale_to_peak(heights_m: &mut Grid<f32>, peak_m: f32) {
    let highest_m = heights_m.range().high;
    if highest_m > 0.0 {
        for height_m in heights_m.cells_mut() {
            *height_m *= peak_m / highest_m;
        }
    }
}
