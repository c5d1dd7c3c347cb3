//! Finds the best view of a town from eye height: along a street that is built up on both sides,
//! has things in it, leads to a landmark, and has the sun shining along it.

use super::camera::{Camera, EYE_HEIGHT_M};
use super::daylight::Daylight;
use super::town_view::{Landmark, landmarks};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::ops::Range;
use worldloom_runtime::World;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::{Town, flat, flattened};

/// Places this far apart are tried, each looking this far along its street.
const STEP_M: f32 = 5.0;
const SIGHT_M: f32 = 32.0;
/// About the top of the ground floor.
const TARGET_HEIGHT_M: f32 = 5.6;
/// A door or a prop counts if it is this close to the kerb, and at least this far ahead.
const KERB_REACH_M: f32 = 3.0;
const NEAREST_M: f32 = 7.5;
/// Each door on the emptier side counts 1. So does each prop and each door that is not a home's,
/// and this much more in the foreground.
const NEAR_PROP_WORTH: f32 = 1.2;
const HOMES: [&str; 3] = ["house", "cottage", "hovel"];
/// A prop in the street that is nearer than [`NEAREST_M`] may block the view.
const BLOCKED_COST: f32 = 5.0;
const SUN_BEHIND_WORTH: f32 = 10.0;
/// A narrower street is dark, and a wider one looks empty.
const BEST_WIDTH_M: f32 = 7.0;
const COST_PER_METRE_TOO_NARROW: f32 = 1.6;
const COST_PER_METRE_TOO_WIDE: f32 = 0.7;
/// The nearest this many metres frame the picture, and each open side of them costs this much.
const FOREGROUND_M: f32 = 19.0;
const OPEN_SIDE_COST: f32 = 6.0;
/// A landmark closes the view if it is within this range, and this many radians of straight ahead.
const LANDMARK_RANGE_M: Range<f32> = 35.0..130.0;
const LANDMARK_ANGLE: f32 = 0.22;
const LANDMARK_WORTH: f32 = 7.0;
/// The eye is this share of the street's width towards its shady side, and looks at the sunny one.
const OFF_CENTRE_SHARE: f32 = 0.14;
/// A view from the middle of a junction has an empty foreground.
const JUNCTION_COST: f32 = 5.0;
const JUNCTION_REACH_WIDTHS: f32 = 1.2;
/// What a view costs at the town's rim, and what it is worth to look towards its centre.
const OUTLYING_COST: f32 = 16.0;
const INWARD_WORTH: f32 = 2.0;
const COST_PER_METRE_OF_BEND: f32 = 1.0;

struct Sight {
    from_m: Vec2,
    to_m: Vec2,
    width_m: f32,
}

impl Camera {
    /// Returns a camera in one of a town's streets. A town with no street is seen from above.
    pub fn in_street(world: &World, town: &Town) -> Self {
        let doors_m = Vec::from_iter(town.buildings.iter().map(|building| flat(building.door)));
        let props = world
            .parts
            .layout
            .props
            .iter()
            .filter(|prop| prop.town.as_ref() == Some(&town.id));
        let mut props_m = Vec::from_iter(props.map(|prop| flat(prop.position)));
        let trades = town
            .buildings
            .iter()
            .filter(|building| !HOMES.contains(&building.function.as_str()));
        props_m.extend(trades.map(|building| flat(building.door)));

        let ends = town
            .streets
            .iter()
            .flat_map(|street| [street.points.first(), street.points.last()]);
        let ends_m = Vec::from_iter(ends.flatten().map(|&end| flat(end)));

        let landmarks = landmarks(town);
        let to_sun = Daylight::at(world.config.viewing.hour)
            .to_sun
            .xz()
            .normalize();
        let mut best = None;
        let mut best_worth = f32::MIN;
        for street in &town.streets {
            let line = flattened(&street.points);
            let length_m = polyline::length(&line);
            let at =
                |along_m: f32| polyline::at_distance(&line, along_m).map(|point| point.position);
            for step in 0..=((length_m - SIGHT_M) / STEP_M) as usize {
                let start_m = step as f32 * STEP_M;
                let (Some(a), Some(b)) = (at(start_m), at(start_m + SIGHT_M.min(0.99 * length_m)))
                else {
                    continue;
                };
                for [from_m, to_m] in [[a, b], [b, a]] {
                    let sight = Sight {
                        from_m,
                        to_m,
                        width_m: street.width_m,
                    };
                    let (inward, outlying_m) = (flat(town.centre) - from_m).normalize_and_length();
                    let is_in_junction = ends_m.iter().any(|end_m| {
                        end_m.distance(from_m) < JUNCTION_REACH_WIDTHS * street.width_m
                    });
                    let worth = sight.worth(&doors_m, &props_m, to_sun)
                        + sight.vista_worth(&landmarks)
                        + INWARD_WORTH * inward.dot((to_m - from_m).normalize_or_zero())
                        - OUTLYING_COST * outlying_m / town.radius_m
                        - JUNCTION_COST * f32::from(is_in_junction);
                    if worth > best_worth {
                        best_worth = worth;
                        best = Some(sight);
                    }
                }
            }
        }

        let Some(Sight {
            from_m,
            to_m,
            width_m,
        }) = best
        else {
            return Self::over_town(town);
        };
        let ground = &world.parts.ground;
        let across = (to_m - from_m).normalize_or_zero().perp();
        let aside_m = across * across.dot(to_sun).signum() * OFF_CENTRE_SHARE * width_m;
        Self::looking(
            ground.point_at(from_m + aside_m) + Vec3::Y * EYE_HEIGHT_M,
            ground.point_at(to_m - aside_m) + Vec3::Y * TARGET_HEIGHT_M,
        )
    }
}

impl Sight {
    fn worth(&self, doors_m: &[Vec2], props_m: &[Vec2], to_sun: Vec2) -> f32 {
        let (forward, length_m) = (self.to_m - self.from_m).normalize_and_length();
        // Returns how many places are on the left and on the right.
        let count = |places_m: &[Vec2], ahead_m: Range<f32>| {
            let mut counts = [0, 0];
            for offset_m in places_m.iter().map(|&place_m| place_m - self.from_m) {
                let across_m = forward.perp_dot(offset_m);
                if ahead_m.contains(&forward.dot(offset_m))
                    && across_m.abs() < self.width_m / 2.0 + KERB_REACH_M
                {
                    counts[usize::from(across_m > 0.0)] += 1;
                }
            }
            counts
        };
        let [left, right] = count(doors_m, NEAREST_M..length_m);
        let open_sides = count(doors_m, 0.0..FOREGROUND_M)
            .into_iter()
            .filter(|&doors| doors == 0)
            .count();
        let props = |ahead_m| count(props_m, ahead_m).iter().sum::<usize>() as f32;
        left.min(right) as f32
            + props(NEAREST_M..length_m)
            + NEAR_PROP_WORTH * props(NEAREST_M..FOREGROUND_M)
            - BLOCKED_COST * props(1.0..NEAREST_M)
            + SUN_BEHIND_WORTH * (-forward.dot(to_sun)).max(0.0).powi(4)
            - OPEN_SIDE_COST * open_sides as f32
            - COST_PER_METRE_TOO_NARROW * (BEST_WIDTH_M - self.width_m).max(0.0)
            - COST_PER_METRE_TOO_WIDE * (self.width_m - BEST_WIDTH_M).max(0.0)
            - COST_PER_METRE_OF_BEND * (SIGHT_M - length_m)
    }

    fn vista_worth(&self, landmarks: &[Landmark]) -> f32 {
        let mut best: f32 = 0.0;
        for landmark in landmarks {
            let offset_m = landmark.centre_m - self.from_m;
            if LANDMARK_RANGE_M.contains(&offset_m.length()) {
                let angle = (self.to_m - self.from_m).angle_to(offset_m).abs();
                best = best.max(LANDMARK_WORTH * (1.0 - (angle / LANDMARK_ANGLE).powi(2)));
            }
        }
        best
    }
}
