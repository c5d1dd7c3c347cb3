//! Fits the land to a drawn river: a valley where the land is higher, banks where it is lower, and
//! a channel for the water.

use super::course::Course;
use crate::generate::terrain::erosion::ErosionParams;
use crate::generate::terrain::line_field::{Window, nearest_points};
use crate::generate::terrain::weathering::weathered;
use worldloom_runtime::geometry::{HeightField, lerp, noise, smooth_min, smoothstep};

/// The banks stand this far above the water, and the flood plain rises from them at this slope.
const BANK_HEIGHT_M: f32 = 0.7;
const PLAIN_SLOPE: f32 = 0.004;
/// The width of the flood plain to each side, in widths of the river.
const PLAIN_WIDTHS: f32 = 0.8;
/// A valley's side starts at the first slope, and steepens to the second over this distance. So a
/// shallow valley is gentle, and a deep one steep.
const FOOT_SLOPE: f32 = 0.1;
const SIDE_SLOPE: f32 = 0.7;
const STEEPENING_M: f32 = 70.0;
/// Noise pushes the sides in and out as spurs. Their spacing grows with the valley's depth.
const SPUR_NOISE: f32 = 0.95;
const SPUR_OCTAVES: u32 = 4;
const SPUR_SPACING_DEPTHS: f32 = 1.8;
const MIN_SPUR_SPACING_M: f32 = 110.0;
/// The shoulder of a valley is rounded off over this fraction of its height.
const SHOULDER_ROUNDING: f32 = 0.3;
/// Away from the water, the levels of neighbouring stations are blended over this distance.
const LEVEL_BLUR_M: f32 = 45.0;

/// The depth in the middle of a bed, and what each metre of width adds to it.
const MIN_DEPTH_M: f32 = 0.7;
const DEPTH_PER_WIDTH: f32 = 0.06;
const MAX_DEPTH_M: f32 = 8.0;
const MIN_BED_ABOVE_SEA_M: f32 = 0.03;
/// The bed follows the surface this many cells downstream, so that it stays behind a waterfall.
const BED_LEAD_CELLS: f32 = 0.8;
/// A channel's side rises at this slope, and ever more steeply, for this many cells.
const CHANNEL_SIDE_SLOPE: f32 = 0.25;
const CHANNEL_SIDE_CELLS: f32 = 3.0;
/// A raised bank is this many cells wide, and falls to the land at this slope.
const LEVEE_CELLS: f32 = 1.5;
const LEVEE_SLOPE: f32 = 0.35;

/// Lowers the land to a winding valley, and erodes its sides.
pub fn cut_valley(land: &mut HeightField, course: &Course, erosion: ErosionParams) {
    let cell_m = land.cell_m().x;
    let surfaces_m = course.column(|station| station.surface_m);
    let plains_m =
        course.column(|station| (0.5 + PLAIN_WIDTHS) * station.width_m + cell_m + station.delta_m);
    let depths_m = course.column(|station| land.height_at(station.at_m) - station.surface_m);
    let depth_m = depths_m.into_iter().fold(0.0, f32::max);
    let widest_m = plains_m.iter().copied().fold(0.0, f32::max);
    let reach_m = 2.0 * (widest_m + STEEPENING_M + depth_m / SIDE_SLOPE);
    let spur_spacing_m = (SPUR_SPACING_DEPTHS * depth_m).max(MIN_SPUR_SPACING_M);

    let line_m = course.line_m();
    let window = Window::around(land, &line_m, reach_m);
    let nearest = nearest_points(&window, &line_m);
    let blur = (LEVEL_BLUR_M / cell_m) as usize + 1;
    let levels_m = nearest.map(|nearest| nearest.of(&surfaces_m));
    let blended_levels_m = levels_m.blurred(blur).blurred(blur);
    let blended_plains_m = nearest.map(|nearest| nearest.of(&plains_m)).blurred(blur);

    let before_m = window.read(land);
    let floor_m = |x, z| {
        let distance_m = nearest[(x, z)].distance_m;
        let blend = smoothstep(0.0, 2.0 * LEVEL_BLUR_M, distance_m);
        lerp(levels_m[(x, z)], blended_levels_m[(x, z)], blend)
            + BANK_HEIGHT_M
            + PLAIN_SLOPE * distance_m
    };
    let cut_m = window.grid(|x, z| {
        let ground_m = before_m[(x, z)];
        let distance_m = nearest[(x, z)].distance_m;
        if distance_m > reach_m {
            return ground_m;
        }
        let spurs = noise::fractal(
            course.key,
            window.position_m(x, z) / spur_spacing_m,
            SPUR_OCTAVES,
        );
        let side_m = distance_m * (1.0 + SPUR_NOISE * spurs).max(0.5) - blended_plains_m[(x, z)];
        let rise_m = side_rise_m(side_m.max(0.0));
        let valley_m = smooth_min(ground_m, floor_m(x, z) + rise_m, SHOULDER_ROUNDING * rise_m);
        lerp(
            ground_m,
            valley_m,
            smoothstep(reach_m, 0.7 * reach_m, distance_m),
        )
    });

    // Gullies end at the valley's floor, since the river is their base level.
    let worn_m = weathered(&window, &before_m, &cut_m, erosion);
    window.reshape(land, |x, z, _| {
        worn_m[(x, z)].max(floor_m(x, z).min(cut_m[(x, z)]))
    });
}

/// Returns the height of a valley's side, at a distance from its foot.
fn side_rise_m(distance_m: f32) -> f32 {
    let curved_m = distance_m.min(STEEPENING_M);
    let mean_slope = lerp(FOOT_SLOPE, SIDE_SLOPE, curved_m / STEEPENING_M / 2.0);
    mean_slope * curved_m + SIDE_SLOPE * (distance_m - curved_m)
}

/// Raises the land under and beside a river wherever it is lower than the water.
pub fn raise_banks(land: &mut HeightField, course: &Course, sea_level_m: f32) {
    let cell_m = land.cell_m().x;
    let surfaces_m = bed_levels_m(course, cell_m);
    let tops_m = course.column(|station| station.width_m / 2.0 + (0.5 + LEVEE_CELLS) * cell_m);
    let fills_m = course.column(|station| station.surface_m - land.height_at(station.at_m));
    let reach_m = 2.0
        * (tops_m.iter().copied().fold(0.0, f32::max)
            + fills_m.into_iter().fold(0.0, f32::max) / LEVEE_SLOPE)
        + STEEPENING_M;

    let line_m = course.line_m();
    let window = Window::around(land, &line_m, reach_m);
    let nearest = nearest_points(&window, &line_m);
    window.reshape(land, |x, z, ground_m| {
        let nearest = nearest[(x, z)];
        let surface_m = nearest.of(&surfaces_m);
        // An estuary needs no banks, which would run out into the sea.
        let is_estuary = ground_m < sea_level_m && surface_m < sea_level_m + BANK_HEIGHT_M;
        if is_estuary || nearest.distance_m > reach_m {
            return ground_m;
        }
        let beyond_m = (nearest.distance_m - nearest.of(&tops_m)).max(0.0);
        let steepening = 1.0 / (1.0 - nearest.distance_m / reach_m).max(f32::EPSILON);
        ground_m.max(surface_m + BANK_HEIGHT_M - LEVEE_SLOPE * beyond_m * steepening)
    });
}

/// Lowers the land under the water to a rounded bed.
pub fn cut_channel(land: &mut HeightField, course: &Course, sea_level_m: f32) {
    let cell_m = land.cell_m().max_element();
    let surfaces_m = bed_levels_m(course, cell_m);
    let widths_m = course.column(|station| station.width_m);
    let side_m = CHANNEL_SIDE_CELLS * cell_m;
    let widest_m = widths_m.iter().copied().fold(0.0, f32::max);

    let line_m = course.line_m();
    let window = Window::around(land, &line_m, widest_m + cell_m + side_m);
    let nearest = nearest_points(&window, &line_m);
    window.reshape(land, |x, z, ground_m| {
        let nearest = nearest[(x, z)];
        let width_m = nearest.of(&widths_m);
        // Every sample of a cell that the middle of the river crosses is under water.
        let half_bed_m = (width_m / 2.0 + 0.3 * cell_m).max(1.2 * cell_m);
        let across = nearest.distance_m / half_bed_m;
        let from_water_m = nearest.distance_m - half_bed_m;

        let above_surface_m = if across < 1.0 {
            -(MIN_DEPTH_M + DEPTH_PER_WIDTH * width_m).min(MAX_DEPTH_M) * (1.0 - across * across)
        } else if from_water_m < side_m {
            CHANNEL_SIDE_SLOPE * from_water_m / (1.0 - from_water_m / side_m).powi(2)
        } else {
            return ground_m;
        };
        let surface_m = nearest.of(&surfaces_m);
        let mut bed_m = surface_m + above_surface_m;
        // A bed below the sea level would bring the sea, and its surf, far up the river.
        if surface_m > sea_level_m + MIN_BED_ABOVE_SEA_M {
            bed_m = bed_m.max(sea_level_m + MIN_BED_ABOVE_SEA_M);
        }
        ground_m.min(bed_m)
    });
}

/// Returns the level that each station's bed is cut below: the surface a little way downstream.
fn bed_levels_m(course: &Course, cell_m: f32) -> Vec<f32> {
    let distances_m = course.distances_m();
    let surfaces_m = course.column(|station| station.surface_m);
    let level_m = |&along_m: &f32| {
        let ahead =
            distances_m.partition_point(|&other_m| other_m < along_m + BED_LEAD_CELLS * cell_m);
        surfaces_m[ahead.min(surfaces_m.len() - 1)]
    };
    distances_m.iter().map(level_m).collect()
}
