//! The basin of a lake: a bed inside its outline, a rim that holds the water where the land is too
//! low, and slopes down to the shore where it is too high.

use crate::generate::shapes::closed;
use crate::generate::terrain::line_field::{Window, signed_distances_m};
use crate::generate::terrain::traced_land::{TracedLake, distances_inside_m};
use crate::generate::terrain::water::routing_cell_m;
use crate::project::Landform;
use glam::Vec2;
use worldloom_runtime::geometry::{HeightField, Key, lerp, noise, polyline, smoothstep, spline};
use worldloom_runtime::world::layout::Lake;

/// A lake with no level of its own is as high as this fraction of its outline.
const LEVEL_QUANTILE: f32 = 0.25;
const MIN_ABOVE_SEA_M: f32 = 0.5;
/// The bed falls at this slope from the shore, and levels out towards this depth.
const BED_SLOPE: f32 = 0.2;
const MAX_DEPTH_M: f32 = 14.0;
/// The rim stands this far above the water, and is this many of the water grid's cells wide.
const RIM_HEIGHT_M: f32 = 1.0;
const RIM_CELLS: f32 = 2.5;
/// The slopes from the rim: down to lower land, up to higher land, and down into a river's valley.
const OUTER_SLOPE: f32 = 0.32;
const SHORE_SLOPE: f32 = 0.45;
const GORGE_SLOPE: f32 = 1.2;
/// Noise bends the shore by up to half of this, and varies the slopes by up to half of this.
const SHORE_NOISE_M: f32 = 14.0;
const SLOPE_NOISE: f32 = 0.9;
const NOISE_WAVELENGTH_M: f32 = 90.0;
const NOISE_OCTAVES: u32 = 3;

pub struct Basin {
    /// `None` for a natural lake.
    pub name: Option<String>,
    pub level_m: f32,
    /// It ends where it starts.
    outline_m: Vec<Vec2>,
}

impl Basin {
    pub fn of_natural(lake: &Lake) -> Self {
        let corners = lake.outline.iter().chain(lake.outline.first());
        Self {
            name: None,
            level_m: lake.level_m,
            outline_m: corners.copied().map(Vec2::from).collect(),
        }
    }

    /// Digs a drawn lake. The error is a clause that says why it cannot hold water.
    pub fn dig(
        land: &mut HeightField,
        lake: &Landform,
        sea_level_m: f32,
        key: Key,
    ) -> Result<Self, String> {
        let drawn_m = spline::closed(&lake.points_m(land.size_m), land.cell_m().min_element());
        let outline_m = Vec::from_iter(drawn_m.iter().map(|&at_m| {
            let bend =
                [1, 2].map(|axis| noise::fractal(key.with(axis), at_m / NOISE_WAVELENGTH_M, 2));
            at_m + Vec2::from(bend) * SHORE_NOISE_M
        }));

        let shore_m = shore_heights_m(land, &outline_m);
        let fitting_m = shore_m[(shore_m.len() as f32 * LEVEL_QUANTILE) as usize];
        let level_m = match lake.height_m {
            Some(level_m) if level_m < sea_level_m => {
                return Err(format!(
                    "is left out, since its level of {level_m} m is below the sea's"
                ));
            }
            Some(level_m) => level_m,
            None if shore_m[shore_m.len() / 2] < sea_level_m => {
                return Err(
                    "is left out, since it lies in the sea; move it, or give it a level".into(),
                );
            }
            None => fitting_m.max(sea_level_m + MIN_ABOVE_SEA_M),
        };

        let misfit_m = (level_m - shore_m[0]).max(shore_m[shore_m.len() - 1] - level_m);
        let basin = Self {
            name: Some(lake.name.clone()),
            level_m,
            outline_m,
        };
        basin.shape(land, &[], misfit_m, key)?;
        Ok(basin)
    }

    /// Digs an imported lake, exactly on its outline. Returns `None` if it is too narrow.
    pub fn dig_traced(
        land: &mut HeightField,
        lake: &TracedLake,
        sea_level_m: f32,
        key: Key,
    ) -> Option<Self> {
        let outline_m = polyline::subdivided(&closed(&lake.rings[0]), land.cell_m().min_element());
        let shore_m = shore_heights_m(land, &outline_m);
        let fitting_m = shore_m[(shore_m.len() as f32 * LEVEL_QUANTILE) as usize];
        let level_m = (fitting_m - RIM_HEIGHT_M).max(sea_level_m + MIN_ABOVE_SEA_M);
        let misfit_m = (level_m - shore_m[0]).max(shore_m[shore_m.len() - 1] - level_m);
        let basin = Self {
            name: lake.name.clone(),
            level_m,
            outline_m,
        };
        basin.shape(land, &lake.rings[1..], misfit_m, key).ok()?;
        Some(basin)
    }

    /// Shapes the land in and around the outline, which lies up to `misfit_m` off the level.
    fn shape(
        &self,
        land: &mut HeightField,
        islands: &[Vec<Vec2>],
        misfit_m: f32,
        key: Key,
    ) -> Result<(), String> {
        let rim_m = RIM_CELLS * routing_cell_m(land);
        let reach_m = 3.0 * (rim_m + misfit_m / OUTER_SLOPE);
        let window = Window::around(land, &self.outline_m, reach_m);
        let inside_m = distances_inside_m(&window, &self.outline_m, islands);
        if inside_m.range().high < routing_cell_m(land) {
            return Err(format!(
                "is left out, since it is narrower than the {:.0} m that this world's grid can hold",
                2.0 * routing_cell_m(land)
            ));
        }

        window.reshape(land, |x, z, ground_m| {
            let outside_m = -inside_m[(x, z)];
            if outside_m < 0.0 {
                let depth_m = MAX_DEPTH_M * libm::tanhf(-outside_m * BED_SLOPE / MAX_DEPTH_M);
                // Deeper ground is kept, except by the shore.
                let kept_m = ground_m.max(self.level_m + outside_m);
                return kept_m.min(self.level_m - depth_m);
            }
            let at = window.position_m(x, z) / NOISE_WAVELENGTH_M;
            let spurs = 1.0 + SLOPE_NOISE * noise::fractal(key, at, NOISE_OCTAVES);
            let lowest_m = self.rim_height_m(outside_m, rim_m, OUTER_SLOPE * spurs);
            let highest_m = self.rim_height_m(outside_m, rim_m, -SHORE_SLOPE * spurs);
            let fitted_m = ground_m.max(lowest_m).min(highest_m.max(lowest_m));
            lerp(
                ground_m,
                fitted_m,
                smoothstep(reach_m, reach_m / 2.0, outside_m),
            )
        });
        Ok(())
    }

    /// Returns the height of the rim, and of a slope that falls away beyond it.
    fn rim_height_m(&self, outside_m: f32, rim_m: f32, slope: f32) -> f32 {
        let beach_m = (outside_m * BED_SLOPE).min(RIM_HEIGHT_M);
        self.level_m + beach_m - (outside_m - rim_m).max(0.0) * slope
    }

    /// Restores the bed and the rim from `uncut`, after the rivers' valleys and banks were made.
    pub fn mend(&self, land: &mut HeightField, uncut: &HeightField) {
        let outline_m = polyline::subdivided(&self.outline_m, land.cell_m().min_element());
        let rim_m = RIM_CELLS * routing_cell_m(land);
        let max_drop_m = self.level_m - land.heights_m.range().low;
        let window = Window::around(land, &outline_m, rim_m + max_drop_m / GORGE_SLOPE);
        let inside_m = signed_distances_m(&window, &outline_m);
        let uncut_m = window.read(uncut);

        window.reshape(land, |x, z, ground_m| {
            let outside_m = -inside_m[(x, z)];
            if outside_m < 0.0 {
                return uncut_m[(x, z)];
            }
            ground_m.max(
                self.rim_height_m(outside_m, rim_m, GORGE_SLOPE)
                    .min(uncut_m[(x, z)]),
            )
        });
    }

    /// Returns whether the lake's water covers a position.
    pub fn covers(&self, land: &HeightField, at_m: Vec2) -> bool {
        land.height_at(at_m) < self.level_m && polyline::encloses(&self.outline_m, at_m)
    }

    pub fn lake(&self) -> Lake {
        Lake {
            name: self.name.clone(),
            level_m: self.level_m,
            outline: self.outline_m.iter().map(Vec2::to_array).collect(),
        }
    }
}

/// Returns the ground's heights along an outline, the lowest first.
fn shore_heights_m(land: &HeightField, outline_m: &[Vec2]) -> Vec<f32> {
    let mut heights_m = Vec::from_iter(outline_m.iter().map(|&at_m| land.height_at(at_m)));
    heights_m.sort_by(f32::total_cmp);
    heights_m
}
