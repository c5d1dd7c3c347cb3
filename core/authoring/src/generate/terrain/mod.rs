//! The land before anything is built on it: a base, then erosion, then the designer's sculpting, then water.

mod base;
pub mod drainage;
pub mod erosion;
mod hills;
mod imported;
mod lakes;
mod rivers;
mod waters;

pub use waters::Waters;

use crate::project::{BaseLand, Project};
use erosion::ErosionParams;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Key;

type Progress<'a> = &'a (dyn Fn() -> bool + Sync);

/// The largest crags of a generated base, as a share of the world.
const LARGEST_CRAG: f32 = 1.0 / 14.0;

pub fn eroded_base(project: &Project, progress: Progress<'_>) -> Result<BaseLand> {
    let (terrain, size_m, size) = (&project.terrain, project.size_m(), project.grid_size());
    let key = Key::new(project.seed.into());
    let (source_m, largest_m, roughness) = match &project.height_map {
        Some(map) => (
            imported::heights_m(map),
            4.0 * size_m.x / map.heights.samples.steps().x,
            map.detail,
        ),
        None => {
            let broad_m = base::broad_shapes(terrain, key.label("hills"), size_m);
            (
                broad_m,
                size_m.min_element() * LARGEST_CRAG,
                terrain.roughness,
            )
        }
    };
    let (low_m, high_m) = source_m.range();
    let base_at = |size| {
        let smooth_m = source_m
            .resampled(size)
            .map(|height_m| height_m.clamp(low_m, high_m));
        if roughness > 0.0 {
            base::roughened(&smooth_m, size_m, key.label("crags"), largest_m, roughness)
        } else {
            smooth_m
        }
    };
    let has_relief = high_m - low_m > 0.01;
    let mut heights_m = if terrain.erosion > 0.0 && has_relief {
        let weather = ErosionParams::new(terrain, key.label("erosion"), terrain.erosion / 100.0);
        erosion::coarse_to_fine(base_at, size, size_m, weather, progress)?
    } else {
        base_at(size)
    };
    let highest_m = heights_m.range().1;
    if project.height_map.is_none() && has_relief && highest_m > 0.0 {
        heights_m
            .cells_mut()
            .iter_mut()
            .for_each(|height_m| *height_m *= terrain.peak_m / highest_m);
    }
    if progress() {
        Ok(BaseLand::new(project, heights_m))
    } else {
        Err(Error::Cancelled)
    }
}
