//! Maps the rain. The wind brings moist air, which rains where it climbs and is drier for it. It
//! takes up moisture again, quickly over the sea and slowly over land.

use crate::generate::land::Land;
use crate::project::Climate;
use glam::Vec2;
use worldloom_runtime::geometry::{Changes, Grid, HeightField, bounds_of, meet, noise};
use worldloom_runtime::world::BandScale;

/// Rain varies slowly, so it is mapped on a coarse grid, over land that is blurred further.
const SIDE: usize = 129;
const BLUR_CELLS: usize = 2;
/// The wind is followed to each sample in this many steps along the world's diagonal.
const STEPS: u8 = 72;

/// At the full rain shadow, climbing the land's whole relief leaves e to minus this of the
/// moisture.
const DRYING: f32 = 2.6;
/// The distances over which air regains most of its moisture.
const SEA_RECOVERY_M: f32 = 1200.0;
const LAND_RECOVERY_M: f32 = 9000.0;
/// At the full rain shadow, what high ground and a windward slope each add to the rain.
const ALTITUDE_GAIN: f32 = 2.2;
const WINDWARD_GAIN: f32 = 0.9;
/// A slope is fully windward if it would climb the whole relief over this fraction of the world.
const WINDWARD_RUN: f32 = 0.3;
const NOISE_WAVELENGTH_M: f32 = 600.0;
const NOISE_STRENGTH: f32 = 0.25;

/// The year's rain, on a coarse grid over the world.
pub struct Rain {
    pub mm: Grid<f32>,
    altitudes: Grid<f32>,
}

impl Rain {
    /// `changes` are the land's since `earlier`, which had the same settings. They change the rain
    /// all the way downwind.
    pub fn map(
        land: &Land,
        heights: BandScale,
        climate: &Climate,
        earlier: Option<&Self>,
        changes: &Changes,
    ) -> Self {
        let size_m = land.field.size_m;
        let size = HeightField::grid_size(size_m, SIDE);
        let shape = Grid::filled(size.x, size.y, ());
        let altitudes = Grid::from_fn(size.x, size.y, |x, z| {
            heights
                .altitude(land.field.height_at(shape.fraction_of(x, z) * size_m))
                .max(0.0)
        });
        let air = Air {
            land,
            altitudes: altitudes.blurred(BLUR_CELLS),
            upwind: Vec2::from_angle(climate.wind_degrees.to_radians()).rotate(Vec2::NEG_Y),
            step_m: size_m.length() / f32::from(STEPS),
            shadow: climate.rain_shadow / 100.0,
        };
        let key = land.key.label("rain");

        let mut changes = changes.clone();
        if let Some(earlier) = earlier {
            changes.add_differences(&earlier.altitudes, &air.altitudes);
            air.add_lee(&mut changes);
        }
        let mm = changes.refreshed(earlier.map(|earlier| &earlier.mm), size, |x, z| {
            let at_m = shape.fraction_of(x, z) * size_m;
            let variation = 1.0 + NOISE_STRENGTH * noise::gradient(key, at_m / NOISE_WAVELENGTH_M);
            climate.rainfall_mm * air.moisture(at_m) * air.yield_factor(at_m) * variation
        });
        Self {
            mm,
            altitudes: air.altitudes,
        }
    }

    /// Returns where a bicubic sample may differ.
    pub fn changes_since(&self, earlier: Option<&Self>, size_m: Vec2) -> Changes {
        let Some(earlier) = earlier else {
            return Changes::everywhere(size_m);
        };
        let cell_m = (size_m / self.mm.steps()).max_element();
        Changes::between(&earlier.mm, &self.mm, size_m).grown(cell_m)
    }
}

struct Air<'a> {
    land: &'a Land,
    /// From 0 at the lowest land to 1 at the highest.
    altitudes: Grid<f32>,
    /// The direction that the wind comes from.
    upwind: Vec2,
    step_m: f32,
    /// From 0 to 1.
    shadow: f32,
}

impl Air<'_> {
    fn altitude(&self, at_m: Vec2) -> f32 {
        self.altitudes
            .bilinear(at_m / self.land.field.size_m, |altitude| altitude)
    }

    /// Adds the places whose rain depends on any of the changed ones.
    fn add_lee(&self, changes: &mut Changes) {
        let world_m = [Vec2::ZERO, self.land.field.size_m];
        let step_m = self.upwind * self.step_m;
        for strip_m in changes.strips_m() {
            // The slope is measured a step to either side, and beyond the edge lies the edge.
            changes.add_rectangle(bounds_of(strip_m, self.step_m));
            for step in 1..STEPS {
                let lee_m = strip_m.map(|corner_m| corner_m - step_m * f32::from(step));
                if meet(lee_m, world_m) {
                    changes.add_rectangle(lee_m);
                }
            }
        }
    }

    /// Returns the fraction of its moisture that the air still has when it reaches a position.
    fn moisture(&self, at_m: Vec2) -> f32 {
        let mut moisture = 1.0;
        let mut last_altitude = None;
        for step in (0..STEPS).rev() {
            let passing_m = at_m + self.upwind * self.step_m * f32::from(step);
            if !self.land.field.contains(passing_m) {
                continue;
            }
            let altitude = self.altitude(passing_m);
            let climb = (altitude - last_altitude.replace(altitude).unwrap_or(altitude)).max(0.0);
            moisture /= 1.0 + DRYING * self.shadow * climb;

            let is_sea = self.land.field.height_at(passing_m) < self.land.sea_level_m;
            let recovery_m = if is_sea {
                SEA_RECOVERY_M
            } else {
                LAND_RECOVERY_M
            };
            moisture += (1.0 - moisture) * self.step_m / (self.step_m + recovery_m);
        }
        moisture
    }

    /// Returns how readily the air rains at a position, where 1 is on a plain.
    fn yield_factor(&self, at_m: Vec2) -> f32 {
        let reach_m = self.upwind * self.step_m;
        let rise =
            (self.altitude(at_m - reach_m) - self.altitude(at_m + reach_m)) / (2.0 * self.step_m);
        let windward =
            (rise * WINDWARD_RUN * self.land.field.size_m.max_element()).clamp(-1.0, 1.0);
        1.0 + self.shadow * (ALTITUDE_GAIN * self.altitude(at_m) + WINDWARD_GAIN * windward)
    }
}
