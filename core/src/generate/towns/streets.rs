//! Streets, grown a step at a time. Main streets leave the square, secondary ones branch off them at right angles and
//! curve round the centre, and links cut across the blocks between. Each trades its course against the climb, and ends
//! on the first street that it meets, so the network is connected by construction.

use super::Plan;
use crate::geometry::{Key, OrientedRect, noise, polyline};
use crate::world::layout::StreetKind;
use glam::Vec2;

const STEP_M: f32 = 7.0;
const STEEPEST_GRADE: f32 = 0.22;
const STEEPEST_HILLSIDE: f32 = 0.3;
/// Two streets that run side by side leave room for two rows of houses.
const LEAST_BLOCK_M: f32 = 25.0;
const JOINING_REACH_M: f32 = 13.0;

pub struct Street {
    pub kind: StreetKind,
    pub width_m: f32,
    pub points: Vec<Vec2>,
    pub key: Key,
}

impl Plan {
    pub(super) fn lay_streets(&mut self) {
        let (plaza, is_large) = (self.plaza, self.plot.radius_m > 110.0);
        let exits = [
            (Vec2::new(0.15, 0.5), Vec2::Y),
            (Vec2::new(0.5, -0.25), Vec2::X),
            (Vec2::new(-0.5, 0.25), Vec2::NEG_X),
            (Vec2::new(-0.4, -0.5), Vec2::NEG_Y),
        ];
        for (place, way) in exits.into_iter().take(if is_large { 4 } else { 3 }) {
            let heading = plaza.point(way) - plaza.centre;
            self.grow(StreetKind::Main, plaza.point(place * plaza.size) - heading, heading);
        }
        self.branch(StreetKind::Main, StreetKind::Secondary, 26.0, 36.0..46.0);
        self.branch(StreetKind::Secondary, StreetKind::Link, 38.0, 52.0..80.0);
        self.branch(StreetKind::Link, StreetKind::Secondary, 36.0, 36.0..46.0);
    }

    fn branch(&mut self, from: StreetKind, kind: StreetKind, first_m: f32, spacing_m: std::ops::Range<f32>) {
        let mut starts = Vec::new();
        for street in self.streets.iter().filter(|street| street.kind == from) {
            let mut along_m = first_m;
            while let Some((start, way)) = polyline::point_along(&street.points, along_m) {
                starts.extend([(start, way.perp()), (start, -way.perp())]);
                along_m += street.key.with(along_m as u64).between(spacing_m.start, spacing_m.end);
            }
        }
        starts.sort_by(|a, b| self.outwardness(a.0).total_cmp(&self.outwardness(b.0)));
        starts.into_iter().for_each(|(start, heading)| self.grow(kind, start, heading));
    }

    fn grow(&mut self, kind: StreetKind, start: Vec2, mut heading: Vec2) {
        let key =
            self.key.cell(start.x as i32, start.y as i32).cell((heading.x * 4.0) as i32, (heading.y * 4.0) as i32);
        let (width_m, limit) = match kind {
            StreetKind::Main => (if self.plot.is_capital { 7.0 } else { 5.5 }, 1.15),
            StreetKind::Secondary => (4.5, 0.8),
            StreetKind::Link => (3.5, 0.8),
        };
        let (mut points, mut has_joined) = (vec![start], false);
        while points.len() < 120 {
            let here = points[points.len() - 1];
            if points.len() > 2
                && let Some(junction) = self.junction_ahead(here, heading, JOINING_REACH_M)
            {
                points.push(junction);
                has_joined = true;
                break;
            }
            heading = if points.len() > 2 { self.steer(kind, key, here, heading) } else { heading };
            let next = here + heading * STEP_M;
            let bites_its_tail = points.len() > 20 && next.distance(start) < LEAST_BLOCK_M;
            let is_crowded = kind != StreetKind::Main && self.runs_beside_a_street(next, heading);
            if self.outwardness(next) > limit || bites_its_tail || is_crowded || !self.is_passable(here, next, width_m)
            {
                break;
            }
            points.push(next);
        }
        let end = points[points.len() - 1];
        if !has_joined && kind != StreetKind::Main && points.len() > 3 {
            let junction =
                self.junction_ahead(end, heading, 42.0).filter(|&junction| self.is_passable(end, junction, width_m));
            if let Some(junction) = junction {
                let steps = (end.distance(junction) / STEP_M).ceil();
                points.extend((1..=steps as usize).map(|step| end.lerp(junction, step as f32 / steps)));
                has_joined = true;
            }
        }
        let shortest_m = if has_joined || kind == StreetKind::Main { 20.0 } else { 48.0 };
        if polyline::length(&points) >= shortest_m {
            polyline::relax(&mut points, 1);
            // Each strip runs on past its ends, to cover the outside of a bend.
            self.taken.extend(
                points.windows(2).map(|pair| OrientedRect::along(pair[0], pair[1], 0.0).grown(width_m / 2.0 + 0.2)),
            );
            self.streets.push(Street { kind, width_m, points, key });
        }
    }

    /// The heading for the next step that best trades straying from the street's course against climbing.
    fn steer(&self, kind: StreetKind, key: Key, here: Vec2, heading: Vec2) -> Vec2 {
        // Following the outline of the square, more or less, keeps a town from being a set of perfect rings.
        let radial = (here - self.plot.centre_m).normalize_or(heading);
        let square = [self.plaza.facing, self.plaza.right()]
            .map(|axis| axis * radial.dot(axis) * radial.dot(axis) * radial.dot(axis));
        let outward =
            radial.lerp(square[0] + square[1], self.key.label("squareness").between(0.4, 1.0)).normalize_or(radial);
        let course = if kind == StreetKind::Secondary { outward.perp() } else { outward };
        let wander = noise::gradient(key, here / 70.0) * if kind == StreetKind::Main { 1.2 } else { 0.9 };
        let course = Vec2::from_angle(wander).rotate(course * course.dot(heading).signum());
        let cost = |way: &Vec2| {
            let grade = (self.ground.height_at(here + *way * STEP_M) - self.ground.height_at(here)) / STEP_M;
            let is_blocked_ahead = !self.is_buildable(here + *way * 3.0 * STEP_M, STEEPEST_HILLSIDE);
            (1.0 - way.dot(course)) + 1.2 * (1.0 - way.dot(heading)) + 7.0 * grade * grade + f32::from(is_blocked_ahead)
        };
        let ways = (-5..=5).map(|turn| Vec2::from_angle(turn as f32 * 0.04).rotate(heading));
        ways.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(heading)
    }

    fn is_passable(&self, from: Vec2, to: Vec2, width_m: f32) -> bool {
        let (strip, rise_m) =
            (OrientedRect::along(from, to, width_m + 1.0), self.ground.height_at(to) - self.ground.height_at(from));
        rise_m.abs() <= STEEPEST_GRADE * strip.size.y
            && [to, strip.centre].iter().all(|&at_m| self.is_buildable(at_m, STEEPEST_HILLSIDE))
            && self.lots.iter().all(|hall| !hall.footprint.overlaps(&strip))
            && !self.plaza.grown(-2.5).overlaps(&strip)
    }

    /// For each nearby segment of street, its point nearest to a place, and its direction.
    fn segments_near(&self, at_m: Vec2, reach_m: f32) -> impl Iterator<Item = (Vec2, Vec2)> {
        let pairs = self.streets.iter().flat_map(|street| street.points.windows(2));
        pairs
            .filter(move |pair| pair[0].distance_squared(at_m) < (reach_m + 2.0 * STEP_M) * (reach_m + 2.0 * STEP_M))
            .map(move |pair| {
                (polyline::nearest_on_segment(pair[0], pair[1], at_m), (pair[1] - pair[0]).normalize_or_zero())
            })
            .filter(move |(nearest, _)| nearest.distance(at_m) < reach_m)
    }

    fn junction_ahead(&self, here: Vec2, heading: Vec2, reach_m: f32) -> Option<Vec2> {
        let ahead = self.segments_near(here, reach_m).map(|(nearest, _)| nearest);
        let ahead = ahead.filter(|nearest| (*nearest - here).normalize_or_zero().dot(heading) > 0.75);
        ahead.min_by(|a, b| a.distance(here).total_cmp(&b.distance(here)))
    }

    fn runs_beside_a_street(&self, here: Vec2, heading: Vec2) -> bool {
        self.segments_near(here, LEAST_BLOCK_M)
            .any(|(nearest, way)| way.dot(heading).abs() > 0.8 && (nearest - here).dot(heading).abs() < 3.0)
    }
}
