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
    while outline.len() > 3 {
        let slightness = |index: usize| Corner::of(&outline, index).slightness();
        let slightest = (0..outline.len())
            .min_by(|&a, &b| slightness(a).total_cmp(&slightness(b)))
            .filter(|&index| slightness(index) < 1.0);
        let Some(index) = slightest else {
            break;
        };
        match Corner::of(&outline, index).crack_mouth() {
            Some(mouth) => outline[index] = mouth,
            None => {
                outline.remove(index);
            }
        }
    }
    outline
}

/// A point of an anticlockwise outline, between its neighbours.
struct Corner {
    before: Vec2,
    at: Vec2,
    after: Vec2,
}

impl Corner {
    fn of(outline: &[Vec2], index: usize) -> Self {
        let count = outline.len();
        Self {
            before: outline[(index + count - 1) % count],
            at: outline[index],
            after: outline[(index + 1) % count],
        }
    }

    fn is_convex(&self) -> bool {
        (self.at - self.before).perp_dot(self.after - self.at) > 0.0
    }

    fn is_a_spike(&self) -> bool {
        let (arriving, leaving) = (self.at - self.before, self.after - self.at);
        let cosine = arriving
            .normalize_or_zero()
            .dot(leaving.normalize_or_zero());
        let width_m = arriving.perp_dot(leaving).abs() / arriving.length().max(leaving.length());
        cosine < SPIKE_COSINE && width_m < MAX_SPIKE_WIDTH_M
    }

    /// Is under 1 for a corner that hardly shows.
    fn slightness(&self) -> f32 {
        if self.is_a_spike() {
            return 0.0;
        }
        let allowed_m = if self.is_convex() {
            MAX_CUT_M
        } else {
            MAX_FILL_M
        };
        polyline::distance_to(&[self.before, self.after], self.at) / allowed_m
    }

    /// For a spike that points inward, returns the place on its longer side that faces the end of
    /// its shorter one. Closing it there fills the crack alone, and no ground along the long side.
    fn crack_mouth(&self) -> Option<Vec2> {
        if self.is_convex() || !self.is_a_spike() {
            return None;
        }
        let (mut short, mut long) = (self.before - self.at, self.after - self.at);
        if short.length() > long.length() {
            std::mem::swap(&mut short, &mut long);
        }
        let along = short.project_onto(long);
        let is_open = along.distance(short) > MAX_FILL_M && along.length() > MAX_FILL_M;
        is_open.then_some(self.at + along)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn closing_a_crack_takes_no_ground_along_the_wall_beyond_it() {
        // An L, with a crack that carries on from one wall of its inner corner.
        let outline = [
            [0.0, 10.0],
            [5.86, 10.0],
            [6.0, 11.0],
            [6.0, 0.0],
            [12.0, 0.0],
            [12.0, 15.0],
            [0.0, 15.0],
        ]
        .map(Vec2::from);
        let tidy = tidied(outline.to_vec());
        assert_eq!(tidy.len(), 6, "{tidy:?}");
        let gained_m2 = outline_area_m2(&tidy) - outline_area_m2(&outline);
        assert!((0.0..0.1).contains(&gained_m2), "{gained_m2}");
    }
}
