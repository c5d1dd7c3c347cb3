//! Finds where a street or road (a way) crosses water, and splits it into dry parts and bridges.

use crate::generate::land::Land;
use crate::project::Roadway;
use glam::Vec2;
use worldloom_runtime::geometry::polyline;

/// The spacing of the tests for water along a way.
const STEP_M: f32 = 2.0;
/// A position this near a river is over it.
const RIVER_REACH_M: f32 = 1.0;
/// A bridge extends past the water by this fraction of the bank's width. That width is capped at
/// `MAX_BANK_M`.
const BANK_FRACTION: f32 = 0.8;
const MAX_BANK_M: f32 = 12.0;
/// Two crossings with less dry ground than this between them share a bridge.
const MIN_LANDING_M: f32 = 10.0;
/// Shorter parts are dropped.
const MIN_PART_M: f32 = 0.1;

/// The length of an approach: the end of a dry part, which is bent to line up with a bridge.
const APPROACH_M: f32 = 6.0;
/// The fraction of an approach that runs straight.
const STRAIGHT_FRACTION: f32 = 0.35;
/// A dry part has to be longer than this many approaches to be bent.
const MIN_APPROACHES: f32 = 2.5;

/// A stretch of a line that needs a bridge, as distances along the line.
struct Crossing {
    from_m: f32,
    to_m: f32,
    /// The highest surface of the water under it.
    surface_m: f32,
}

/// Cuts a way into its dry parts, and straight bridges between them. Only a bridge has `water_m`.
pub fn bridged(land: &Land, way: &Roadway) -> Vec<Roadway> {
    let length_m = polyline::length(&way.points);
    let between = |from_m, to_m| polyline::between(&way.points, from_m, to_m);
    let part = |points, water_m| Roadway {
        points,
        water_m,
        ..way.clone()
    };

    let mut parts = Vec::new();
    let mut done_m = 0.0;
    for mut crossing in crossings(land, &way.points) {
        // A bridge that nearly reaches an end of the way is extended to that end.
        if crossing.from_m < STEP_M {
            crossing.from_m = 0.0;
        }
        if crossing.to_m > length_m - STEP_M {
            crossing.to_m = length_m;
        }

        if crossing.from_m > done_m {
            parts.push(part(between(done_m, crossing.from_m), None));
        }
        let span = between(crossing.from_m, crossing.to_m);
        let ends = vec![span[0], span[span.len() - 1]];
        parts.push(part(ends, Some(crossing.surface_m)));
        done_m = crossing.to_m;
    }
    if length_m > done_m {
        parts.push(part(between(done_m, length_m), None));
    }

    parts.retain(|part| polyline::length(&part.points) > MIN_PART_M);
    line_up_approaches(&mut parts);
    parts
}

fn crossings(land: &Land, points: &[Vec2]) -> Vec<Crossing> {
    let overrun_m = land.waters.bank_m().min(MAX_BANK_M) * BANK_FRACTION;
    let mut crossings: Vec<Crossing> = Vec::new();
    let mut segment_start_m = 0.0;

    for pair in points.windows(2) {
        let length_m = pair[0].distance(pair[1]);
        let steps = (length_m / STEP_M).ceil();
        for step in 0..=steps as usize {
            let t = step as f32 / steps.max(1.0);
            let Some(surface_m) = water_surface_m(land, pair[0].lerp(pair[1], t)) else {
                continue;
            };

            let along_m = segment_start_m + t * length_m;
            let from_m = along_m - overrun_m;
            let to_m = along_m + overrun_m;
            match crossings.last_mut() {
                Some(last) if from_m < last.to_m + MIN_LANDING_M => {
                    last.to_m = to_m;
                    last.surface_m = last.surface_m.max(surface_m);
                }
                _ => crossings.push(Crossing {
                    from_m,
                    to_m,
                    surface_m,
                }),
            }
        }
        segment_start_m += length_m;
    }
    crossings
}

/// Returns the surface of the river, lake or sea that a position is in.
fn water_surface_m(land: &Land, at_m: Vec2) -> Option<f32> {
    if let Some(river) = land.waters.nearest_river(at_m, RIVER_REACH_M) {
        Some(river.surface_m)
    } else if land.is_in_still_water(at_m) {
        Some(land.water_level_m(at_m))
    } else {
        None
    }
}

/// Bends the dry parts so that they run straight onto and off the bridges.
fn line_up_approaches(parts: &mut [Roadway]) {
    for index in 1..parts.len() {
        match &mut parts[index - 1..=index] {
            [dry, bridge] if bridge.water_m.is_some() => line_up(&mut dry.points, bridge.points[1]),
            // Dry parts and bridges alternate, so any other pair starts with the bridge.
            [bridge, dry] => {
                dry.points.reverse();
                line_up(&mut dry.points, bridge.points[0]);
                dry.points.reverse();
            }
            _ => {}
        }
    }
}

/// Bends the end of a line so that it runs straight onto a bridge whose far end is given.
fn line_up(line: &mut Vec<Vec2>, far_end: Vec2) {
    let end = line[line.len() - 1];
    let length_m = polyline::length(line);
    if length_m > MIN_APPROACHES * APPROACH_M {
        let back = (end - far_end).normalize_or_zero();
        *line = polyline::between(line, 0.0, length_m - APPROACH_M);
        line.extend([end + back * APPROACH_M * STRAIGHT_FRACTION, end]);
    }
}
