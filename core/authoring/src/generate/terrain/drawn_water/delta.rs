//! Forks the end of a drawn river into a fan of arms, on a low plain.

use super::course::{Course, Sketch};
use glam::Vec2;
use worldloom_runtime::geometry::{HeightField, lerp, smoothstep};
use worldloom_runtime::world::layout::RiverMouth;

/// A delta's length is this many widths of the river, but no less than the minimum, and no more
/// than a fraction of the whole river.
const LENGTH_WIDTHS: f32 = 24.0;
const MIN_LENGTH_M: f32 = 420.0;
const MAX_LENGTH_FRACTION: f32 = 0.4;
/// The angle between the river and its outermost arm, in radians.
const FAN_ANGLE: f32 = 0.85;
/// Each arm forks this fraction of the delta's length below the one before.
const FORK_SPACING: f32 = 0.11;
/// The width of an arm, as a fraction of the river's.
const ARM_WIDTH: f32 = 0.6;
/// An arm's points, as fractions of the distance from its fork to the river's mouth.
const ARM_POINTS: [f32; 5] = [0.2, 0.4, 0.6, 0.8, 1.0];
/// An arm swings to alternate sides at them, by at most this fraction of that distance.
const ARM_SWING: f32 = 0.075;
/// It leaves the river at this fraction of its angle, and then curves outwards.
const FORK_ANGLE_FRACTION: f32 = 0.7;
/// The plain's width to each side at the mouth, as a fraction of the delta's length.
const PLAIN_WIDTH: f32 = 0.7;

/// Marks the delta on a course, and returns the sketches of its other arms, the first one last.
pub fn fan_out(
    course: &mut Course,
    mouths: u8,
    land: &HeightField,
    remarks: &mut Vec<String>,
) -> Vec<Sketch> {
    if !matches!(course.mouth, RiverMouth::Sea | RiverMouth::Lake) {
        remarks.push("has no delta, since it does not end in the sea or a lake".into());
        return Vec::new();
    }
    let distances_m = course.distances_m();
    let mouth = course.stations[course.stations.len() - 1];
    let river_m = distances_m[distances_m.len() - 1];
    let length_m = (LENGTH_WIDTHS * mouth.width_m)
        .max(MIN_LENGTH_M)
        .min(MAX_LENGTH_FRACTION * river_m);
    let apex_m = river_m - length_m;

    for (station, &along_m) in course.stations.iter_mut().zip(&distances_m) {
        station.delta_m = PLAIN_WIDTH * length_m * smoothstep(apex_m, river_m, along_m);
    }

    let arms_a_side = f32::from(mouths / 2);
    let mut arms = Vec::new();
    for arm in (0..mouths - 1).rev() {
        let fork_at_m = apex_m + FORK_SPACING * length_m * f32::from(arm);
        let fork = course.stations[distances_m.partition_point(|&along_m| along_m < fork_at_m)];

        // The outermost arms fork first, so that none crosses another.
        let side = if arm % 2 == 0 { 1.0 } else { -1.0 };
        let angle = side * FAN_ANGLE * (1.0 - f32::from(arm / 2) / arms_a_side);
        let mut points_m = vec![fork.at_m];
        let key = course.key.label("arm").with(arm.into());
        let mut swing_side = side;
        for fraction in ARM_POINTS {
            let turn = Vec2::from_angle(angle * lerp(FORK_ANGLE_FRACTION, 1.0, fraction));
            let swing = swing_side * ARM_SWING * key.with(fraction.to_bits().into()).unit();
            let offset_m = turn
                .rotate(mouth.at_m - fork.at_m)
                .rotate(Vec2::new(fraction, swing));
            swing_side = -swing_side;
            points_m.push((fork.at_m + offset_m).clamp(Vec2::ZERO, land.size_m));
        }
        arms.push(Sketch {
            name: course.name.clone(),
            widths_m: vec![ARM_WIDTH * mouth.width_m; points_m.len()],
            points_m,
            mouths: 1,
            is_delta_arm: true,
            is_traced: false,
            key,
        });
    }
    arms
}
