//! Finds the shadows that the ground casts on itself, by sweeping across its grid away from the sun.
//!
//! The top of a shadow is the height below which the terrain hides the sun. Each line of samples
//! inherits it from the line before, so a change travels only as far as its shadow does.

use glam::{Vec2, Vec3, Vec3Swizzles};
use std::ops::Range;
use worldloom_runtime::Heights;
use worldloom_runtime::geometry::{Region, lerp, smoothstep};

// The next two are in units of the height that a sunbeam drops over one cell, and give shadows a
// soft edge.
/// Ground this far below the top of a shadow is fully shaded.
const FULL_SHADOW_DEPTH: f32 = 1.5;
/// Ground this far above the top of a shadow is fully lit.
const FULL_SUN_HEIGHT: f32 = 0.3;
/// Keeps the sweep finite under a sun that is straight overhead.
const MIN_CELLS_PER_RAY_METRE: f32 = 1e-6;

pub struct TerrainShadows {
    /// The sweep follows the grid's axis that is nearest to the sun's direction: 0 is X, 1 is Z.
    axis: usize,
    starts_at_first_line: bool,
    line_count: usize,
    line_length: usize,
    /// How many samples along the line before the sun lies, from -1 to 1.
    sunward_shift: f32,
    /// How far a sunbeam drops from one line to the next.
    drop_m: f32,
    /// Line by line, from the sun's side.
    tops_m: Vec<f32>,
}

impl TerrainShadows {
    /// Prepares for a first sweep, which must cover all the heights. `to_sun` is a unit vector.
    pub fn new(heights: Heights<'_>, cell_m: Vec2, to_sun: Vec3) -> Self {
        let to_sun_cells = to_sun.xz() / cell_m;
        let cells_per_ray_metre = to_sun_cells
            .abs()
            .max_element()
            .max(MIN_CELLS_PER_RAY_METRE);
        let axis = to_sun_cells.abs().max_position();
        let size = [heights.width, heights.depth];
        Self {
            axis,
            starts_at_first_line: to_sun_cells[axis] < 0.0,
            line_count: size[axis],
            line_length: size[1 - axis],
            sunward_shift: to_sun_cells[1 - axis] / cells_per_ray_metre,
            drop_m: to_sun.y / cells_per_ray_metre,
            tops_m: vec![0.0; heights.samples.len()],
        }
    }

    /// Follows changes of the heights. It calls `light` with the X and Z of each sample whose sunlight
    /// may have changed, and with that sunlight, from 0 in full shadow to 1 in full sun.
    pub fn sweep(
        &mut self,
        heights: Heights<'_>,
        changed: &[Region],
        mut light: impl FnMut((usize, usize), f32),
    ) {
        let (axis, length) = (self.axis, self.line_length);
        let shaded_m = self.drop_m * FULL_SHADOW_DEPTH;
        let sunlit_m = -self.drop_m * FULL_SUN_HEIGHT;

        let mut inherited = 0..0;
        for step in 0..self.line_count {
            let line = if self.starts_at_first_line {
                step
            } else {
                self.line_count - 1 - step
            };
            let mut outdated = inherited;
            for region in changed {
                if (region.first[axis]..region.end[axis]).contains(&line) {
                    outdated = joined(outdated, region.first[1 - axis]..region.end[1 - axis]);
                }
            }

            inherited = 0..0;
            for across in outdated {
                let sample @ (x, z) = if axis == 0 {
                    (line, across)
                } else {
                    (across, line)
                };
                let height_m = heights.samples[z * heights.width + x];
                let cast_m = self.sunward_top_m(step, across).unwrap_or(height_m) - self.drop_m;
                light(sample, smoothstep(shaded_m, sunlit_m, cast_m - height_m));

                let top_m = cast_m.max(height_m);
                if std::mem::replace(&mut self.tops_m[step * length + across], top_m) != top_m {
                    inherited = joined(inherited, across.saturating_sub(1)..length.min(across + 2));
                }
            }
        }
    }

    /// Returns the top of the shadow on the line before, towards the sun. The first line has none.
    #[inline]
    fn sunward_top_m(&self, step: usize, across: usize) -> Option<f32> {
        let tops_m = &self.tops_m[step.checked_sub(1)? * self.line_length..][..self.line_length];
        let beside = if self.sunward_shift < 0.0 {
            across.saturating_sub(1)
        } else {
            (across + 1).min(self.line_length - 1)
        };
        Some(lerp(
            tops_m[across],
            tops_m[beside],
            self.sunward_shift.abs(),
        ))
    }
}

#[inline]
fn joined(first: Range<usize>, second: Range<usize>) -> Range<usize> {
    if first.is_empty() {
        return second;
    }
    first.start.min(second.start)..first.end.max(second.end)
}
