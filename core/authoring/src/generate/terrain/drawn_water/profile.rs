//! The long profile of a drawn river: the height of its surface at each station.
//!
//! The surface keeps just below the lowest ground so far, so it never rises. It is held up to the
//! level of the water that it has yet to reach, and its steep stretches become waterfalls.

use super::course::{Course, FORK_REACH_M, Surroundings};
use worldloom_runtime::world::layout::{RiverHead, RiverMouth};

/// How far the surface lies below the ground, and how much farther for each metre of width.
const FREEBOARD_M: f32 = 0.6;
const FREEBOARD_PER_WIDTH: f32 = 0.03;
const MAX_FREEBOARD_M: f32 = 2.5;
/// A river keeps this far above the sea until its mouth, so that it stays a river.
const MIN_ABOVE_SEA_M: f32 = 0.15;
/// A river keeps a lake's level for this many cells past the shore, so that the rim can hold.
const SILL_CELLS: f32 = 3.0;
/// The slope of a river through its delta, and of the reach that leads down to that.
const DELTA_SLOPE: f32 = 0.0015;
const APPROACH_SLOPE: f32 = 0.06;

/// A stretch that is steeper than this, and drops at least this far, becomes a waterfall.
const MIN_FALL_SLOPE: f32 = 0.3;
const MIN_FALL_M: f32 = 5.0;
/// A longer slope becomes several falls, unless it is a cliff already.
const MAX_FALL_M: f32 = 40.0;
const CLIFF_SLOPE: f32 = 0.9;
/// The run of a waterfall, in cells, and the least distance to the next.
const FALL_CELLS: f32 = 1.4;
const POOL_CELLS: f32 = 2.0;

/// Sets the surface of each station. A natural lake that the river would have to climb to is
/// drained, and its stations lose their basin.
pub fn level(course: &mut Course, surroundings: &Surroundings<'_>, remarks: &mut Vec<String>) {
    let Surroundings { land, basins, .. } = *surroundings;
    let floors_m = floors_m(course, surroundings);
    let ceilings_m = delta_ceilings_m(course, floors_m[floors_m.len() - 1]);
    let distances_m = course.distances_m();
    let sill_m = SILL_CELLS * land.cell_m().x;

    let mut surface_m = head_level_m(course, surroundings).unwrap_or(f32::MAX);
    if surface_m < floors_m[0] {
        remarks.push(format!(
            "would have to climb from {surface_m:.1} m to the water at {:.1} m that it runs into; \
             draw it the other way, or change a level",
            floors_m[0]
        ));
    }

    let mut held_until_m = if course.head == RiverHead::Spring {
        -1.0
    } else {
        0.0
    };
    let mut is_held = Vec::new();
    for (index, station) in course.stations.iter_mut().enumerate() {
        let floor_m = floors_m[index].min(surface_m);
        let lake_m = station.basin.map(|basin| basins[basin].level_m);

        if let Some(lake_m) = lake_m.filter(|lake_m| (floor_m..=surface_m).contains(lake_m)) {
            surface_m = lake_m;
            held_until_m = distances_m[index] + sill_m;
        } else {
            station.basin = None;
            if distances_m[index] > held_until_m {
                let ground_m = lake_m.unwrap_or(land.height_at(station.at_m));
                let freeboard_m =
                    (FREEBOARD_M + FREEBOARD_PER_WIDTH * station.width_m).min(MAX_FREEBOARD_M);
                surface_m = surface_m
                    .min(ground_m - freeboard_m)
                    .min(ceilings_m[index])
                    .max(floor_m);
            }
        }
        station.surface_m = surface_m;
        is_held.push(distances_m[index] <= held_until_m);
    }

    let last = course.stations.len() - 1;
    if course.mouth == RiverMouth::River {
        course.stations[last].surface_m = surface_m.min(floors_m[last]);
    }
    make_falls(course, &is_held, land.cell_m().x);
}

/// Returns the level of the lake or the river that a course starts in.
fn head_level_m(course: &Course, surroundings: &Surroundings<'_>) -> Option<f32> {
    let first = course.stations[0];
    match course.head {
        RiverHead::River => Some(surroundings.river_near(first.at_m, FORK_REACH_M)?.surface_m),
        _ => Some(surroundings.basins[first.basin?].level_m),
    }
}

/// Returns the lowest that each station's surface may be: the highest water that it must still
/// reach.
fn floors_m(course: &Course, surroundings: &Surroundings<'_>) -> Vec<f32> {
    let Surroundings {
        sea_level_m,
        basins,
        ..
    } = *surroundings;
    let last = course.stations[course.stations.len() - 1];
    let mut floor_m = match (course.mouth, last.basin) {
        (RiverMouth::River, _) => {
            let joined = surroundings.river_near(last.at_m, FORK_REACH_M);
            joined.map_or(sea_level_m, |station| station.surface_m)
        }
        (_, Some(basin)) => basins[basin].level_m,
        _ => sea_level_m,
    };

    let mut floors_m = Vec::new();
    for station in course.stations.iter().rev() {
        if let Some(basin) = station.basin
            && basins[basin].name.is_some()
        {
            floor_m = floor_m.max(basins[basin].level_m);
        }
        if course.mouth == RiverMouth::Sea && !surroundings.is_sea(station.at_m) {
            floor_m = floor_m.max(sea_level_m + MIN_ABOVE_SEA_M);
        }
        floors_m.push(floor_m);
    }
    floors_m.reverse();
    floors_m
}

/// Returns the highest that each station's surface may be. A delta lies barely above its mouths.
fn delta_ceilings_m(course: &Course, mouth_level_m: f32) -> Vec<f32> {
    let distances_m = course.distances_m();
    let length_m = distances_m[distances_m.len() - 1];
    let Some(apex) = course
        .stations
        .iter()
        .position(|station| station.delta_m > 0.0)
    else {
        return vec![f32::MAX; distances_m.len()];
    };
    let ceiling_m = |&along_m: &f32| {
        let above_apex_m = (distances_m[apex] - along_m).max(0.0);
        // The approach steepens upstream, so that it soon meets the river's own profile.
        let approach_m = APPROACH_SLOPE
            * above_apex_m
            * (1.0 + above_apex_m / (length_m - distances_m[apex] + 1.0));
        mouth_level_m + DELTA_SLOPE * (length_m - along_m) + approach_m
    };
    distances_m.iter().map(ceiling_m).collect()
}

/// Moves the whole drop of each steep stretch to its top, as a fall does when it eats back into its
/// bed. Stations that are held at a lake's level stay.
fn make_falls(course: &mut Course, is_held: &[bool], cell_m: f32) {
    let distances_m = course.distances_m();
    let surfaces_m = course.column(|station| station.surface_m);
    let last = surfaces_m.len() - 1;
    let slope = |from: usize, to: usize| {
        (surfaces_m[from] - surfaces_m[to]) / (distances_m[to] - distances_m[from])
    };
    let station_after = |from: usize, run_m: f32| {
        distances_m
            .partition_point(|&along_m| along_m < distances_m[from] + run_m)
            .min(last)
    };

    let mut top = 0;
    while top < last {
        let mut end = top;
        while end < last && slope(top, end + 1) >= MIN_FALL_SLOPE && (end == top || !is_held[end]) {
            let is_high_enough = surfaces_m[top] - surfaces_m[end] >= MAX_FALL_M;
            if is_high_enough && slope(end, end + 1) < CLIFF_SLOPE {
                break;
            }
            end += 1;
        }
        if surfaces_m[top] - surfaces_m[end] < MIN_FALL_M {
            top += 1;
            continue;
        }

        let foot = station_after(top, FALL_CELLS * cell_m).min(end);
        for index in top..=end {
            // The water leaves the lip level, and falls ever more steeply.
            let fraction = ((distances_m[index] - distances_m[top])
                / (distances_m[foot] - distances_m[top]))
                .min(1.0);
            let drop_m = (surfaces_m[top] - surfaces_m[end]) * fraction * fraction.sqrt();
            course.stations[index].surface_m = (surfaces_m[top] - drop_m).max(surfaces_m[end]);
        }
        course.falls.push([top, foot]);
        top = end.max(station_after(foot, POOL_CELLS * cell_m));
    }
}
