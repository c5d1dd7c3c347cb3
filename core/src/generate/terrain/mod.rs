//! The land before anything is built on it: a base, then erosion, then the designer's sculpting, then water.

mod base;
mod brought;
pub mod drainage;
pub mod erosion;
mod hills;
mod lakes;
mod rivers;
mod waters;

pub use waters::Waters;

use crate::error::{Error, Result};
use crate::geometry::{Grid, Key};
use crate::project::{BaseLand, Project, Sculpt};
use erosion::Weather;

type MayGoOn<'a> = &'a (dyn Fn() -> bool + Sync);

/// The largest crags of a generated base, as a share of the world.
const LARGEST_CRAG: f32 = 1.0 / 14.0;

pub fn eroded_base(project: &Project, may_go_on: MayGoOn<'_>) -> Result<BaseLand> {
    let (terrain, size_m, size) = (&project.terrain, project.size_m(), project.grid_size());
    let key = Key::new(project.seed.into());
    let (smooth_m, largest_m, roughness) = match &project.height_map {
        Some(map) => (brought::heights_m(map, size), 4.0 * size_m.x / map.heights.samples.steps().x, map.detail),
        None => {
            let broad_m = base::broad_shapes(terrain, key.label("hills"), size_m);
            (broad_m.resampled(size), size_m.min_element() * LARGEST_CRAG, terrain.roughness)
        }
    };
    let mut heights_m = match roughness > 0.0 && may_go_on() {
        true => base::roughened(&smooth_m, size_m, key.label("crags"), largest_m, roughness),
        false => smooth_m,
    };
    let (low_m, high_m) = heights_m.range();
    let has_relief = high_m - low_m > 0.01;
    if terrain.erosion > 0.0 && has_relief {
        let weather = Weather::new(terrain, key.label("erosion"), terrain.erosion / 100.0);
        heights_m = erosion::coarse_to_fine(&heights_m, size_m, weather, may_go_on);
    }
    let highest_m = heights_m.range().1;
    if project.height_map.is_none() && has_relief && highest_m > 0.0 {
        heights_m.cells_mut().iter_mut().for_each(|height_m| *height_m *= terrain.peak_m / highest_m);
    }
    if may_go_on() { Ok(BaseLand::new(project, heights_m)) } else { Err(Error::Cancelled) }
}

pub fn sculpted(base_m: &Grid<f32>, sculpt: &Sculpt) -> Grid<f32> {
    if sculpt.is_blank() {
        return base_m.clone();
    }
    let mut heights_m = sculpt.lifts_m(base_m.size());
    heights_m.cells_mut().iter_mut().zip(base_m.cells()).for_each(|(height_m, base_m)| *height_m += base_m);
    heights_m
}
