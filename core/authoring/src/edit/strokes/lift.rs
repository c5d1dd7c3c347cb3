//! Raises or lowers the ground by an exact height along a path.
//!
//! The brush's profile is swept along the path, and each sample takes the largest offset that it
//! receives. So the height is the same at the path's ends, at its corners and where it crosses
//! itself.

use super::Brush;
use crate::project::{BaseLand, Project, Sculpt};
use glam::Vec2;
use worldloom_runtime::geometry::{Region, polyline, smoothstep};

/// The minimum width of the falloff around the brush's core, in cell diagonals.
const MIN_FALLOFF_DIAGONALS: f32 = 0.01;

/// A stroke in progress that raises or lowers the ground by an exact height.
pub struct LiftStroke {
    /// The change in height, which is negative to lower the ground.
    lift_m: f32,
    /// Within this distance of the path, the ground moves by the whole of `lift_m`.
    core_radius_m: f32,
    /// Beyond this distance from the path, the ground is unchanged.
    pub radius_m: f32,
    /// The project's sculpting when the stroke began.
    before: Sculpt,
    /// The end of the path so far.
    last_m: Vec2,
}

impl LiftStroke {
    /// Starts a stroke, and lifts the ground around `at_m`. The project's sculpt layer is first
    /// enlarged to the terrain's resolution, if it is coarser.
    pub fn start(
        project: &mut Project,
        base: &BaseLand,
        brush: Brush,
        lift_m: f32,
        at_m: Vec2,
    ) -> Self {
        let before = project
            .sculpt
            .enlarged(project.grid_size(), &base.heights_m);

        // The core covers all four samples around any point of the path, so that the interpolated
        // ground also moves by the full height.
        let diagonal_m = (project.size_m() / before.layer().steps()).length();
        let radius_m = brush.diameter_m / 2.0;
        let core_radius_m = (radius_m * (1.0 - brush.falloff / 100.0)).max(diagonal_m);

        project.sculpt = before.clone();
        let mut stroke = Self {
            lift_m,
            core_radius_m,
            radius_m: radius_m.max(core_radius_m + MIN_FALLOFF_DIAGONALS * diagonal_m),
            before,
            last_m: at_m,
        };
        stroke.extend(project, at_m);
        stroke
    }

    /// Lifts the ground along a segment from the last point to `to_m`.
    pub fn extend(&mut self, project: &mut Project, to_m: Vec2) {
        let from_m = std::mem::replace(&mut self.last_m, to_m);
        let layer = self.before.layer();
        // The sculpting may have been cleared since the stroke began.
        if project.sculpt.layer().size() != layer.size() {
            project.sculpt = self.before.clone();
        }

        let size_m = project.size_m();
        let cell_m = size_m / layer.steps();
        let corners_m = [
            from_m.min(to_m) - self.radius_m,
            from_m.max(to_m) + self.radius_m,
        ];
        let region = Region::between(corners_m.map(|corner_m| corner_m / size_m), layer.size());

        project.sculpt.edit(region, |x, z, sample| {
            let at_m = Vec2::new(x as f32, z as f32) * cell_m;
            let distance_m = polyline::nearest_on_segment(from_m, to_m, at_m).distance(at_m);
            let lift_m = self.lift_m * smoothstep(self.radius_m, self.core_radius_m, distance_m);

            let before = self.before.get(x, z);
            let lift_so_far_m = sample.lift_m - before.lift_m;
            if lift_m.abs() > lift_so_far_m.abs() {
                before.lifted(lift_m)
            } else {
                sample
            }
        });
    }
}
