//! A stroke is a row of dabs at a fixed spacing along its path, so it does not depend on the speed of the mouse or on
//! the frame rate, and scrubbing builds up.

use crate::edit::Brush;
use crate::generate::terrain::erosion::{self, ErosionParams};
use crate::project::{BaseLand, Project, Sculpt, SculptSample};
use glam::{USizeVec2, Vec2};
use std::sync::Arc;
use worldloom_runtime::geometry::{Grid, HeightField, Key, Region, lerp, noise};

/// Between dabs, and the height that one adds at full strength, as shares of the radius.
const SPACING: f32 = 0.15;
const LIFT: f32 = 0.03;
/// A larger brush erodes a coarser copy of the ground under it, and so cuts larger gullies.
const MOST_ERODED_SAMPLES: usize = 97;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SculptMode {
    Raise,
    Lower,
    Smooth,
    /// To a height, or to that of the ground where the stroke starts.
    Flatten(Option<f32>),
    Roughen,
    Erode,
    /// An even slope from the ground where the stroke starts to the ground where it is now.
    Ramp,
    /// Takes the sculpting away.
    Restore,
}

impl SculptMode {
    /// Itself, if it has no opposite.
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

pub struct SculptStroke {
    brush: Brush,
    pub chisel: SculptMode,
    base: Arc<BaseLand>,
    before: Sculpt,
    size_m: Vec2,
    start_m: Vec2,
    last_m: Vec2,
    /// How far the stroke has gone since its last dab.
    since_dab_m: f32,
    dab_count: u64,
}

impl SculptStroke {
    /// Makes the first dab. `base` is the land that the designer sees under their sculpting.
    pub fn start(
        project: &mut Project,
        base: Arc<BaseLand>,
        brush: Brush,
        chisel: SculptMode,
        at_m: Vec2,
    ) -> Self {
        project.sculpt = project
            .sculpt
            .enlarged(project.grid_size(), &base.heights_m);
        let (before, size_m) = (project.sculpt.clone(), project.size_m());
        let mut stroke = Self {
            brush,
            chisel,
            base,
            before,
            size_m,
            start_m: at_m,
            last_m: at_m,
            since_dab_m: 0.0,
            dab_count: 0,
        };
        stroke.dwell(project);
        stroke
    }

    pub fn extend(&mut self, project: &mut Project, to_m: Vec2) {
        let from_m = std::mem::replace(&mut self.last_m, to_m);
        if self.chisel == SculptMode::Ramp {
            return self.ramp(project);
        }
        let ((way, length_m), spacing_m) = (
            (to_m - from_m).normalize_and_length(),
            SPACING * self.radius_m(),
        );
        let mut along_m = spacing_m - self.since_dab_m;
        while along_m <= length_m {
            self.dab(project, from_m + way * along_m);
            along_m += spacing_m;
        }
        self.since_dab_m = length_m - (along_m - spacing_m);
    }

    /// One more dab where the stroke is, for a brush that is held still.
    pub fn dwell(&mut self, project: &mut Project) {
        self.dab(project, self.last_m);
    }

    fn size(&self) -> USizeVec2 {
        self.before.layer().size()
    }

    fn cell_m(&self) -> Vec2 {
        self.size_m / self.before.layer().steps()
    }

    /// However small the brush, it reaches the samples around it.
    fn radius_m(&self) -> f32 {
        (self.brush.diameter_m / 2.0).max(self.cell_m().length())
    }

    /// At a sample of the sculpt layer.
    fn base_m(&self, x: usize, z: usize) -> f32 {
        let base_m = &self.base.heights_m;
        let fraction = || Vec2::new(x as f32, z as f32) / self.before.layer().steps();
        if base_m.size() == self.size() {
            base_m[(x, z)]
        } else {
            base_m.bicubic(fraction())
        }
    }

    fn height_before_m(&self, at_m: Vec2) -> f32 {
        self.before.at(at_m / self.size_m).over(
            self.base
                .heights_m
                .bilinear(at_m / self.size_m, |height_m| height_m),
        )
    }

    fn region_around(&self, from_m: Vec2, to_m: Vec2) -> Region {
        let corners = [
            from_m.min(to_m) - self.radius_m(),
            from_m.max(to_m) + self.radius_m(),
        ];
        Region::between(corners.map(|corner| corner / self.size_m), self.size())
    }

    fn dab(&mut self, project: &mut Project, at_m: Vec2) {
        // The sculpting may have been cleared since the stroke began.
        project.sculpt = project.sculpt.enlarged(self.size(), &self.base.heights_m);
        self.dab_count += 1;
        let (radius_m, cell_m, strength) =
            (self.radius_m(), self.cell_m(), self.brush.strength / 100.0);
        if at_m.distance(at_m.clamp(Vec2::ZERO, self.size_m)) >= radius_m {
            return;
        }
        let (region, key) = (
            self.region_around(at_m, at_m),
            Key::new(project.seed.into()).label("sculpting"),
        );
        let blur = (radius_m / cell_m.x / 8.0) as usize + 1;
        let window = region.grown(blur, self.size());
        let ground_m = || {
            let height_m = |x, z| project.sculpt.get(x, z).over(self.base_m(x, z));
            Grid::from_fn(window.size().x, window.size().y, |x, z| {
                height_m(window.first.x + x, window.first.y + z)
            })
        };
        let worked_m = match self.chisel {
            SculptMode::Smooth => ground_m().blurred(blur),
            SculptMode::Erode => eroded(
                ground_m(),
                cell_m,
                ErosionParams::new(&project.terrain, key.with(self.dab_count), 0.1),
            ),
            _ => Grid::filled(0, 0, 0.0),
        };
        let start_height_m = self.height_before_m(self.start_m);
        project.sculpt.edit(region, |x, z, mould| {
            let place_m = Vec2::new(x as f32, z as f32) * cell_m;
            let touch = strength * self.brush.weight(place_m.distance(at_m), radius_m);
            let towards = |goal, share| mould.towards(goal, share, self.base_m(x, z));
            let worked_m = || worked_m[(x - window.first.x, z - window.first.y)];
            match self.chisel {
                _ if touch == 0.0 => mould,
                SculptMode::Raise => mould.lifted(touch * LIFT * radius_m),
                SculptMode::Lower => mould.lifted(-touch * LIFT * radius_m),
                SculptMode::Roughen => mould.lifted(
                    touch * LIFT * radius_m * noise::fractal(key, place_m * 2.5 / radius_m, 4),
                ),
                SculptMode::Erode => {
                    mould.lifted(touch * (worked_m() - mould.over(self.base_m(x, z))))
                }
                SculptMode::Smooth => towards(SculptSample::fixed(worked_m()), touch),
                // Squared, since a dozen dabs pass over each place and would otherwise leave no soft rim.
                SculptMode::Flatten(height_m) => towards(
                    SculptSample::fixed(height_m.unwrap_or(start_height_m)),
                    touch * touch,
                ),
                SculptMode::Restore => towards(SculptSample::default(), touch),
                SculptMode::Ramp => mould,
            }
        });
    }

    /// Lays the whole ramp again, so that it follows the pointer.
    fn ramp(&self, project: &mut Project) {
        let (from_m, to_m, radius_m, cell_m) =
            (self.start_m, self.last_m, self.radius_m(), self.cell_m());
        let [from_height_m, to_height_m] = [from_m, to_m].map(|end_m| self.height_before_m(end_m));
        project.sculpt = self.before.clone();
        project
            .sculpt
            .edit(self.region_around(from_m, to_m), |x, z, mould| {
                let place_m = Vec2::new(x as f32, z as f32) * cell_m;
                let along = ((place_m - from_m).dot(to_m - from_m)
                    / from_m.distance_squared(to_m).max(1e-6))
                .clamp(0.0, 1.0);
                let touch = self
                    .brush
                    .weight(place_m.distance(from_m.lerp(to_m, along)), radius_m);
                let goal = SculptSample::fixed(lerp(from_height_m, to_height_m, along));
                mould.towards(goal, touch * self.brush.strength / 100.0, self.base_m(x, z))
            });
    }
}

fn eroded(mut heights_m: Grid<f32>, cell_m: Vec2, weather: ErosionParams) -> Grid<f32> {
    let size_m = heights_m.steps() * cell_m;
    let before_m = heights_m
        .resampled(HeightField::grid_size(size_m, MOST_ERODED_SAMPLES).min(heights_m.size()));
    let mut after_m = before_m.clone();
    erosion::step(&mut after_m, size_m / before_m.steps(), weather);
    after_m
        .cells_mut()
        .iter_mut()
        .zip(before_m.cells())
        .for_each(|(after_m, before_m)| *after_m -= before_m);
    let change_m = after_m.resampled(heights_m.size());
    heights_m
        .cells_mut()
        .iter_mut()
        .zip(change_m.cells())
        .for_each(|(height_m, change_m)| *height_m += change_m);
    heights_m
}
