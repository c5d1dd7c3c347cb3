//! Where a way needs a bridge.

use super::land::Land;
use crate::project::Way;
use glam::Vec2;
use worldloom_runtime::geometry::polyline;

const STEP_M: f32 = 2.0;
const APPROACH_M: f32 = 6.0;
/// Two crossings with less dry ground than this between them share a bridge.
const LEAST_LANDING_M: f32 = 10.0;

/// The stretches of the line that are over water, as distances along it, each with the water's surface.
fn crossings(land: &Land, points: &[Vec2]) -> Vec<(f32, f32, f32)> {
    let (mut crossings, mut along_m) = (Vec::<(f32, f32, f32)>::new(), 0.0);
    let landing_m = land.waters.bank_m().min(12.0) * 0.8;
    for pair in points.windows(2) {
        let length_m = pair[0].distance(pair[1]);
        let steps = (length_m / STEP_M).ceil();
        for share in (0..=steps as usize).map(|step| step as f32 / steps.max(1.0)) {
            let (at_m, here_m) = (pair[0].lerp(pair[1], share), along_m + share * length_m);
            let river = land
                .waters
                .river_near(at_m, 1.0)
                .map(|(_, surface_m)| surface_m);
            let Some(surface_m) = river.or_else(|| {
                land.is_in_still_water(at_m)
                    .then(|| land.water_level_m(at_m))
            }) else {
                continue;
            };
            match crossings
                .last_mut()
                .filter(|last| here_m - landing_m < last.1 + LEAST_LANDING_M)
            {
                Some(last) => (last.1, last.2) = (here_m + landing_m, last.2.max(surface_m)),
                None => crossings.push((here_m - landing_m, here_m + landing_m, surface_m)),
            }
        }
        along_m += length_m;
    }
    crossings
}

/// Cuts a way into its dry parts, and straight bridges between them.
pub fn bridged(land: &Land, way: Way) -> Vec<Way> {
    let (length_m, mut parts, mut done_m) = (polyline::length(&way.points), Vec::new(), 0.0);
    let part = |points, water_m| Way {
        points,
        water_m,
        ..way.clone()
    };
    for (from_m, to_m, surface_m) in crossings(land, &way.points) {
        let (from_m, to_m) = (
            if from_m < STEP_M { 0.0 } else { from_m },
            if to_m > length_m - STEP_M {
                length_m
            } else {
                to_m
            },
        );
        let span = polyline::between(&way.points, from_m, to_m);
        parts.extend(
            (from_m > done_m).then(|| part(polyline::between(&way.points, done_m, from_m), None)),
        );
        parts.push(part(vec![span[0], span[span.len() - 1]], Some(surface_m)));
        done_m = to_m;
    }
    parts.extend(
        (length_m > done_m).then(|| part(polyline::between(&way.points, done_m, length_m), None)),
    );
    parts.retain(|part| polyline::length(&part.points) > 0.1);
    for index in 1..parts.len() {
        match &mut parts[index - 1..=index] {
            [dry, bridge] if bridge.water_m.is_some() => line_up(&mut dry.points, bridge.points[1]),
            [bridge, dry] => {
                dry.points.reverse();
                line_up(&mut dry.points, bridge.points[0]);
                dry.points.reverse();
            }
            _ => {}
        }
    }
    parts
}

/// Bends the end of a line so that it runs straight onto a bridge whose far end is given.
fn line_up(line: &mut Vec<Vec2>, far_end: Vec2) {
    let (end, length_m) = (line[line.len() - 1], polyline::length(line));
    if length_m > 2.5 * APPROACH_M {
        *line = polyline::between(line, 0.0, length_m - APPROACH_M);
        line.extend([
            end + (end - far_end).normalize_or_zero() * APPROACH_M * 0.35,
            end,
        ]);
    }
}
