//! Turns a piece of free ground into the outline of a house, and says which walls are on the
//! street.

use super::frontage::Frontage;
use crate::generate::shapes::{Area, closed, outline_area_m2};
use glam::Vec2;
use worldloom_runtime::geometry::polygon::Polygon;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::weave::FaceKind;

/// No part of a house is narrower than this.
const MIN_ROOM_M: f32 = 2.4;
const MIN_AREA_M2: f32 = 14.0;
const MIN_FRONT_M: f32 = 2.8;
const MAX_CORNERS: usize = 20;
/// A corner is cut off if it stands out by less than the first distance, and filled in if it is
/// sunk by less than the second. Filling takes a neighbour's ground, so it is only for rounding.
const MAX_CUT_M: f32 = 0.3;
const MAX_FILL_M: f32 = 0.03;
/// Rounding can leave a wall that doubles back this sharply, round a spike of this width.
const SPIKE_COSINE: f32 = -0.9;
const MAX_SPIKE_WIDTH_M: f32 = 0.15;
/// A wall lies on the front line, or on the block's edge, if it is this near.
const ON_FRONT_M: f32 = 0.4;
const ON_STREET_M: f32 = 0.8;
const FRONT_COSINE: f32 = 0.95;

/// Returns the outline of a house, starting with its longest wall along `front`.
pub fn house_outline(ground: Area, front: [Vec2; 2]) -> Option<Vec<Vec2>> {
    let mut ground = ground.into_largest_part()?;
    if tidied(ground.outline()).len() != 4 {
        ground = ground.without_slivers(MIN_ROOM_M).into_largest_part()?;
    }
    let mut outline = tidied(ground.outline());
    let is_plain = ground.rings().count() == 1
        && outline.len() <= MAX_CORNERS
        && polyline::self_crossing(&closed(&outline)).is_none();
    let area_m2 = outline_area_m2(&outline);
    if !is_plain
        || area_m2 < MIN_AREA_M2
        || area_m2 < MIN_ROOM_M * polyline::length(&closed(&outline)) / 3.0
    {
        return None;
    }

    let along = (front[1] - front[0]).try_normalize()?;
    let length_on_front_m = |&[from, to]: &[Vec2; 2]| {
        let (direction, length_m) = (to - from).normalize_and_length();
        let is_on_front = direction.dot(along) > FRONT_COSINE
            && along.perp_dot(from.midpoint(to) - front[0]).abs() < ON_FRONT_M;
        length_m * f32::from(is_on_front)
    };
    let lengths_m = Vec::from_iter(closed(&outline).array_windows().map(length_on_front_m));
    let longest = (0..lengths_m.len()).max_by(|&a, &b| lengths_m[a].total_cmp(&lengths_m[b]))?;
    outline.rotate_left(longest);
    (lengths_m[longest] >= MIN_FRONT_M).then_some(outline)
}

/// Removes the corners of an anticlockwise outline that hardly show.
pub fn tidied(mut outline: Vec<Vec2>) -> Vec<Vec2> {
    loop {
        let count = outline.len();
        let slightness = |index: usize| {
            let [before, corner, after] =
                [count - 1, 0, 1].map(|step| outline[(index + step) % count]);
            let is_convex = (corner - before).perp_dot(after - corner) > 0.0;
            let (arriving, leaving) = (corner - before, after - corner);
            let is_a_spike = arriving
                .normalize_or_zero()
                .dot(leaving.normalize_or_zero())
                < SPIKE_COSINE
                && arriving.perp_dot(leaving).abs() / arriving.length().max(leaving.length())
                    < MAX_SPIKE_WIDTH_M;
            if is_a_spike {
                return 0.0;
            }
            polyline::distance_to(&[before, after], corner)
                / if is_convex { MAX_CUT_M } else { MAX_FILL_M }
        };
        match (0..count).min_by(|&a, &b| slightness(a).total_cmp(&slightness(b))) {
            Some(index) if count > 3 && slightness(index) < 1.0 => outline.remove(index),
            _ => return outline,
        };
    }
}

/// Gives each wall its kind. Party walls are found later, once it is known which neighbours stand.
pub fn labelled(outline: &[Vec2], frontages: &[Frontage]) -> Polygon<FaceKind> {
    let sides = closed(outline);
    Polygon::through(outline.iter().copied(), ()).relabelled(|wall, ()| {
        let is_near = |frontage: &Frontage, share: f32| {
            polyline::distance_to(&frontage.points, sides[wall].lerp(sides[wall + 1], share))
                < ON_STREET_M
        };
        let is_on_street = frontages
            .iter()
            .any(|frontage| is_near(frontage, 0.2) && is_near(frontage, 0.8));
        if wall == 0 || is_on_street {
            FaceKind::Street
        } else {
            FaceKind::Yard
        }
    })
}
