//! Sculpts the terrain with a brush. A stroke stamps the brush (a "dab") at a fixed spacing along
//! its path, so the result does not depend on mouse speed or frame rate, and repeated passes
//! accumulate.
//!
//! Strokes write to the project's sculpt layer, which is kept apart from the base (the unsculpted
//! terrain). `SculptSample::over` combines the two into a height.

use super::Brush;
use crate::generate::terrain::erosion::{self, ErosionParams};
use crate::project::{BaseLand, Project, Sculpt, SculptSample};
use glam::{USizeVec2, Vec2};
use std::sync::Arc;
use worldloom_runtime::geometry::{Grid, HeightField, Key, Region, lerp, noise};

/// The distance between dabs, in brush radii.
const SPACING_RADII: f32 = 0.15;
/// The height that one dab adds at full strength, in brush radii.
const LIFT_RADII: f32 = 0.012;
/// The same for a brush that is held still, whose dabs all fall on one place.
const HELD_LIFT_RADII: f32 = 0.004;
/// The height of the bumps that one roughening dab adds, likewise.
const BUMP_RADII: f32 = 0.03;
/// The ratio of the brush's radius to the blur radius of the smoothing brush.
const BLURS_PER_RADIUS: f32 = 8.0;
/// Roughening noise has this many bumps in a brush radius, and this many octaves.
const BUMPS_PER_RADIUS: f32 = 2.5;
const NOISE_OCTAVES: u32 = 4;
/// The strength of one eroding dab, as a fraction of a full step of terrain erosion.
const EROSION_FRACTION: f32 = 0.1;
/// A larger brush erodes a coarser copy of the ground under it, and so cuts larger gullies.
const MAX_ERODED_SAMPLES: usize = 97;
/// Keeps a ramp of no length from dividing by zero.
const MIN_RAMP_LENGTH_SQUARED: f32 = 1e-6;

/// What a sculpting stroke does to the ground.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SculptMode {
    Raise,
    Lower,
    Smooth,
    /// Flattens to the given height in metres, or else to the height where the stroke starts.
    Flatten(Option<f32>),
    Roughen,
    Erode,
    /// An even slope from the ground where the stroke starts to the ground where it ends.
    Ramp,
    /// Removes the sculpting.
    Restore,
}

impl SculptMode {
    /// Returns the opposite mode, or this mode if it has no opposite.
    #[must_use]
    pub fn inverse(self) -> Self {
        match self {
            Self::Raise => Self::Lower,
            Self::Lower => Self::Raise,
            Self::Smooth => Self::Roughen,
            Self::Roughen => Self::Smooth,
            other => other,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Raise => "raise",
            Self::Lower => "lower",
            Self::Smooth => "smooth",
            Self::Flatten(_) => "flatten",
            Self::Roughen => "roughen",
            Self::Erode => "erode",
            Self::Ramp => "ramp",
            Self::Restore => "restore",
        }
    }
}

/// A sculpting stroke that is under way.
pub struct SculptStroke {
    brush: Brush,
    pub mode: SculptMode,
    base: Arc<BaseLand>,
    /// The sculpting as it was when the stroke began.
    before: Sculpt,
    world_size_m: Vec2,
    start_m: Vec2,
    last_m: Vec2,
    /// How far the stroke has gone since its last dab.
    since_dab_m: f32,
    dab_count: u64,
}

/// The heights that a smoothing or an eroding dab works towards, in a window around it.
struct FilteredGround {
    /// The window's first sample in the sculpt layer.
    first: USizeVec2,
    heights_m: Grid<f32>,
}

impl FilteredGround {
    /// Returns the height at `x`, `z`, in the coordinates of the whole sculpt layer.
    #[inline]
    fn height_m(&self, x: usize, z: usize) -> f32 {
        self.heights_m[(x - self.first.x, z - self.first.y)]
    }
}

impl SculptStroke {
    /// Starts a stroke and makes its first dab. `base` is the terrain before any sculpting.
    pub fn start(
        project: &mut Project,
        base: Arc<BaseLand>,
        brush: Brush,
        mode: SculptMode,
        at_m: Vec2,
    ) -> Self {
        project.sculpt = project
            .sculpt
            .enlarged(project.grid_size(), &base.heights_m);
        let mut stroke = Self {
            brush,
            mode,
            base,
            before: project.sculpt.clone(),
            world_size_m: project.size_m(),
            start_m: at_m,
            last_m: at_m,
            since_dab_m: 0.0,
            dab_count: 0,
        };
        stroke.dwell(project);
        stroke
    }

    /// Continues the stroke in a straight line.
    pub fn extend(&mut self, project: &mut Project, to_m: Vec2) {
        let from_m = std::mem::replace(&mut self.last_m, to_m);
        if self.mode == SculptMode::Ramp {
            self.lay_ramp(project);
            return;
        }

        let (direction, length_m) = (to_m - from_m).normalize_and_length();
        let spacing_m = SPACING_RADII * self.radius_m();
        let mut along_m = spacing_m - self.since_dab_m;
        while along_m <= length_m {
            self.dab(project, from_m + direction * along_m, LIFT_RADII);
            along_m += spacing_m;
        }
        self.since_dab_m = length_m - (along_m - spacing_m);
    }

    /// Makes one more dab where the stroke is, for a brush that is held still.
    pub fn dwell(&mut self, project: &mut Project) {
        self.dab(project, self.last_m, HELD_LIFT_RADII);
    }

    fn layer_size(&self) -> USizeVec2 {
        self.before.layer().size()
    }

    fn cell_m(&self) -> Vec2 {
        self.world_size_m / self.before.layer().steps()
    }

    /// Returns the brush's radius, widened to a cell's diagonal so that it always covers some
    /// samples.
    fn radius_m(&self) -> f32 {
        (self.brush.diameter_m / 2.0).max(self.cell_m().length())
    }

    /// Returns the unsculpted height at a sample of the sculpt layer, which may be finer than the
    /// base.
    fn base_m(&self, x: usize, z: usize) -> f32 {
        let heights_m = &self.base.heights_m;
        if heights_m.size() == self.layer_size() {
            heights_m[(x, z)]
        } else {
            heights_m.bicubic(Vec2::new(x as f32, z as f32) / self.before.layer().steps())
        }
    }

    /// Returns the ground's height as it was when the stroke began.
    fn height_before_m(&self, at_m: Vec2) -> f32 {
        let fraction = at_m / self.world_size_m;
        let base_m = self.base.heights_m.bilinear(fraction, |height_m| height_m);
        self.before.at(fraction).over(base_m)
    }

    /// Returns the samples that the brush may touch between two points.
    fn region_around(&self, from_m: Vec2, to_m: Vec2) -> Region {
        let radius_m = self.radius_m();
        let corners_m = [from_m.min(to_m) - radius_m, from_m.max(to_m) + radius_m];
        Region::between(
            corners_m.map(|corner_m| corner_m / self.world_size_m),
            self.layer_size(),
        )
    }

    /// Applies the brush once, centred on `at_m`.
    fn dab(&mut self, project: &mut Project, at_m: Vec2, lift_radii: f32) {
        self.dab_count += 1;
        let radius_m = self.radius_m();
        if at_m.distance(at_m.clamp(Vec2::ZERO, self.world_size_m)) >= radius_m {
            return;
        }
        // The sculpting may have been cleared since the stroke began.
        project.sculpt = project
            .sculpt
            .enlarged(self.layer_size(), &self.base.heights_m);

        let cell_m = self.cell_m();
        let strength = self.brush.strength / 100.0;
        let region = self.region_around(at_m, at_m);
        let key = Key::new(project.seed.into()).label("sculpting");
        let filtered = self.filter_ground(project, region, key);
        let start_height_m = self.height_before_m(self.start_m);

        project.sculpt.edit(region, |x, z, sample| {
            let sample_at_m = Vec2::new(x as f32, z as f32) * cell_m;
            let weight = strength * self.brush.weight(sample_at_m.distance(at_m), radius_m);
            if weight == 0.0 {
                return sample;
            }
            let lift_m = weight * lift_radii * radius_m;
            let towards = |target, amount| sample.towards(target, amount, self.base_m(x, z));
            match self.mode {
                SculptMode::Raise => sample.lifted(lift_m),
                SculptMode::Lower => sample.lifted(-lift_m),
                SculptMode::Roughen => {
                    let noise_at = sample_at_m * BUMPS_PER_RADIUS / radius_m;
                    let bump = noise::fractal(key, noise_at, NOISE_OCTAVES);
                    sample.lifted(weight * BUMP_RADII * radius_m * bump)
                }
                SculptMode::Erode => {
                    let change_m = filtered.height_m(x, z) - sample.over(self.base_m(x, z));
                    sample.lifted(weight * change_m)
                }
                SculptMode::Smooth => towards(SculptSample::fixed(filtered.height_m(x, z)), weight),
                SculptMode::Flatten(height_m) => {
                    // Squared, or the dozen dabs that pass over each place would leave no soft rim.
                    let level = SculptSample::fixed(height_m.unwrap_or(start_height_m));
                    towards(level, weight * weight)
                }
                SculptMode::Restore => towards(SculptSample::default(), weight),
                // Ramps are made by `lay_ramp`, and not by dabs.
                SculptMode::Ramp => sample,
            }
        });
    }

    /// Returns a blurred or eroded copy of the ground around a region. It is empty for other modes.
    fn filter_ground(&self, project: &Project, region: Region, key: Key) -> FilteredGround {
        let cell_m = self.cell_m();
        let blur_samples = (self.radius_m() / cell_m.x / BLURS_PER_RADIUS) as usize + 1;
        let window = region.grown(blur_samples, self.layer_size());
        let heights_m = match self.mode {
            SculptMode::Smooth => self
                .ground_in(window, &project.sculpt)
                .blurred(blur_samples),
            SculptMode::Erode => {
                let params = ErosionParams::new(
                    &project.terrain,
                    key.with(self.dab_count),
                    EROSION_FRACTION,
                );
                eroded(self.ground_in(window, &project.sculpt), cell_m, params)
            }
            _ => Grid::filled(0, 0, 0.0),
        };
        FilteredGround {
            first: window.first,
            heights_m,
        }
    }

    /// Returns the sculpted heights in a window of the layer.
    fn ground_in(&self, window: Region, sculpt: &Sculpt) -> Grid<f32> {
        Grid::from_fn(window.size().x, window.size().y, |column, row| {
            let x = window.first.x + column;
            let z = window.first.y + row;
            sculpt.get(x, z).over(self.base_m(x, z))
        })
    }

    /// Rebuilds the whole ramp from the state before the stroke, so that its end follows the
    /// pointer.
    fn lay_ramp(&self, project: &mut Project) {
        let from_m = self.start_m;
        let to_m = self.last_m;
        let radius_m = self.radius_m();
        let cell_m = self.cell_m();
        let from_height_m = self.height_before_m(from_m);
        let to_height_m = self.height_before_m(to_m);
        let length_squared = from_m.distance_squared(to_m).max(MIN_RAMP_LENGTH_SQUARED);

        project.sculpt = self.before.clone();
        project
            .sculpt
            .edit(self.region_around(from_m, to_m), |x, z, sample| {
                let sample_at_m = Vec2::new(x as f32, z as f32) * cell_m;
                let along =
                    ((sample_at_m - from_m).dot(to_m - from_m) / length_squared).clamp(0.0, 1.0);
                let weight = self
                    .brush
                    .weight(sample_at_m.distance(from_m.lerp(to_m, along)), radius_m);
                let target = SculptSample::fixed(lerp(from_height_m, to_height_m, along));
                sample.towards(
                    target,
                    weight * self.brush.strength / 100.0,
                    self.base_m(x, z),
                )
            });
    }
}

/// Erodes a downsampled copy of the heights, and adds the difference back to preserve their detail.
fn eroded(mut heights_m: Grid<f32>, cell_m: Vec2, params: ErosionParams) -> Grid<f32> {
    let size_m = heights_m.steps() * cell_m;
    let coarse_size = HeightField::grid_size(size_m, MAX_ERODED_SAMPLES).min(heights_m.size());
    let before_m = heights_m.resampled(coarse_size);

    let mut change_m = before_m.clone();
    erosion::step(&mut change_m, size_m / before_m.steps(), params);
    for (change_m, before_m) in change_m.cells_mut().iter_mut().zip(before_m.cells()) {
        *change_m -= before_m;
    }

    let change_m = change_m.resampled(heights_m.size());
    for (height_m, change_m) in heights_m.cells_mut().iter_mut().zip(change_m.cells()) {
        *height_m += change_m;
    }
    heights_m
}
