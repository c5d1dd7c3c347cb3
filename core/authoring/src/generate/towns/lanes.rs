//! The lesser streets, grown a step at a time. Secondary streets leave the main ones at right angles and curve round the
//! centre, and links cut across the blocks between. Each trades its course against the climb, and ends on the first
//! street that it meets, so the network is connected by construction.

use super::{Planner, Segment};
use glam::Vec2;
use worldloom_runtime::geometry::{Key, OrientedRect, noise, polyline};
use worldloom_runtime::world::layout::StreetKind;

const STEP_M: f32 = 7.0;
const STEEPEST_GRADE: f32 = 0.22;
/// A link that is too steep for a cart becomes stairs.
const STEEPEST_STAIRS: f32 = 0.6;
const STEEPEST_HILLSIDE: f32 = 0.6;
/// Two streets that run side by side leave room for two rows of houses.
const LEAST_BLOCK_M: f32 = 25.0;
const JOINING_REACH_M: f32 = 13.0;
const CLOSING_REACH_M: f32 = 62.0;
const LONGEST_BRIDGE_M: f32 = 42.0;
const BRIDGE_SPACING_M: f32 = 70.0;
/// In a smaller town, lanes may simply end.
const LEAST_CLOSED_RADIUS_M: f32 = 80.0;
/// A few blind alleys are left.
const MOST_DEAD_ENDS: f32 = 0.16;

fn width_m(kind: StreetKind) -> f32 {
    if kind == StreetKind::Secondary {
        4.5
    } else {
        3.5
    }
}

impl Planner<'_> {
    pub(super) fn lay_lanes(&mut self) {
        let mut first = 0;
        for (round, kind) in [
            StreetKind::Secondary,
            StreetKind::Link,
            StreetKind::Secondary,
            StreetKind::Link,
        ]
        .into_iter()
        .enumerate()
        {
            let spacing_m = if kind == StreetKind::Link {
                50.0..78.0
            } else {
                35.0..46.0
            };
            let parents =
                std::mem::replace(&mut first, self.plan.streets.len())..self.plan.streets.len();
            self.branch(
                parents,
                kind,
                if round == 0 { 27.0 } else { 36.0 },
                spacing_m,
            );
        }
        if self.plot.radius_m >= LEAST_CLOSED_RADIUS_M {
            (0..self.plan.streets.len()).for_each(|street| self.close(street));
            self.prune();
        }
    }

    fn branch(
        &mut self,
        parents: std::ops::Range<usize>,
        kind: StreetKind,
        first_m: f32,
        spacing_m: std::ops::Range<f32>,
    ) {
        let mut starts = Vec::new();
        for street in self.plan.streets[parents]
            .iter()
            .filter(|street| street.water_m.is_none())
        {
            let (key, is_past_bridge) = (
                self.plot.key.label(&street.id),
                self.bridge_near(street.points[0], 1.0),
            );
            let mut along_m = if is_past_bridge { 14.0 } else { first_m };
            while let Some((start, way)) = polyline::point_along(&street.points, along_m) {
                starts.extend([(start, way.perp()), (start, -way.perp())]);
                along_m += key
                    .with(along_m as u64)
                    .between(spacing_m.start, spacing_m.end);
            }
        }
        starts.sort_by(|a, b| self.outwardness(a.0).total_cmp(&self.outwardness(b.0)));
        starts
            .into_iter()
            .for_each(|(start, heading)| self.grow(kind, start, heading));
    }

    fn bridge_near(&self, at_m: Vec2, reach_m: f32) -> bool {
        self.segments_near(at_m, reach_m)
            .any(|(_, segment)| segment.is_bridge)
    }

    pub(super) fn grow(&mut self, kind: StreetKind, start: Vec2, mut heading: Vec2) {
        let key = self
            .plot
            .key
            .cell(start.x as i32, start.y as i32)
            .cell((heading.x * 4.0) as i32, (heading.y * 4.0) as i32);
        let width_m = if kind == StreetKind::Main {
            self.main_width_m()
        } else {
            width_m(kind)
        };
        let limit = if self.plot.radius_m < 100.0 && kind != StreetKind::Main {
            0.75
        } else {
            0.9
        };
        let (mut points, mut has_joined, mut has_bridge) = (vec![start], false, false);
        while points.len() < 120 {
            let here = points[points.len() - 1];
            let junction = (points.len() > 2)
                .then(|| self.junction_ahead(here, heading, JOINING_REACH_M))
                .flatten();
            if let Some(junction) = junction {
                has_joined = self.is_passable(kind, here, junction);
                points.extend(has_joined.then_some(junction));
                break;
            }
            heading = if points.len() > 2 {
                self.steer(kind, key, here, heading)
            } else {
                heading
            };
            let mut next = here + heading * STEP_M;
            if !self.is_passable(kind, here, next) {
                let may_bridge =
                    kind == StreetKind::Secondary && !std::mem::replace(&mut has_bridge, true);
                let Some(far_bank) = self.far_bank(here, heading).filter(|_| may_bridge) else {
                    break;
                };
                next = far_bank;
            }
            let bites_its_tail = points[..points.len().saturating_sub(8)]
                .iter()
                .any(|earlier| next.distance(*earlier) < LEAST_BLOCK_M);
            if self.outwardness(next) > limit
                || bites_its_tail
                || kind != StreetKind::Main && self.runs_beside_a_street(next, heading)
            {
                break;
            }
            points.push(next);
        }
        let end = points[points.len() - 1];
        if !has_joined
            && points.len() > 3
            && let Some(junction) = self
                .junction_ahead(end, heading, 42.0)
                .filter(|&junction| self.is_passable(kind, end, junction))
        {
            points.push(junction);
            has_joined = true;
        }
        if polyline::length(&points)
            >= if has_joined || kind == StreetKind::Main {
                20.0
            } else {
                40.0
            }
        {
            let mut points = polyline::subdivided(&points, STEP_M + 1.0);
            polyline::relax(&mut points, 1);
            self.add_street(kind, width_m, points);
        }
    }

    /// Straight across a narrow river, if there is room to go on there and no other bridge near.
    fn far_bank(&self, here: Vec2, heading: Vec2) -> Option<Vec2> {
        let ahead =
            (2..=(LONGEST_BRIDGE_M / 3.0) as usize).map(|step| here + heading * 3.0 * step as f32);
        let has_room = |&at_m: &Vec2| {
            [0.0, 10.0, 25.0]
                .into_iter()
                .all(|more_m| self.is_buildable(at_m + heading * more_m, 0.3))
        };
        let bank = ahead.clone().find(has_room)?;
        let over = || ahead.clone().take_while(|&at_m| at_m != bank);
        let crosses = over().any(|at_m| self.realm.land.waters.river_near(at_m, 0.0).is_some())
            && over().all(|at_m| self.is_allowed(at_m));
        let is_clear = !self.taken.overlaps(&OrientedRect::along(
            here + heading * 6.0,
            bank + heading * 8.0,
            6.0,
        ));
        (crosses
            && is_clear
            && self.plot.radius_m > 110.0
            && (self.height_m(bank) - self.height_m(here)).abs() < 2.5
            && !self.bridge_near(here, BRIDGE_SPACING_M))
        .then_some(bank)
    }

    /// The heading for the next step that best trades straying from the street's course against climbing.
    fn steer(&self, kind: StreetKind, key: Key, here: Vec2, heading: Vec2) -> Vec2 {
        // Following the outline of the square, more or less, keeps a town from being a set of perfect rings.
        let (radial, square) = (
            (here - self.plot.centre_m).normalize_or(heading),
            &self.plan.squares[0],
        );
        let squared = [square.facing, square.right()].map(|axis| axis * radial.dot(axis).powi(3));
        let outward = radial
            .lerp(
                squared[0] + squared[1],
                self.plot.key.label("squareness").between(0.4, 1.0),
            )
            .normalize_or(radial);
        let course = if kind == StreetKind::Secondary {
            outward.perp()
        } else {
            outward
        };
        let course = Vec2::from_angle(noise::gradient(key, here / 70.0))
            .rotate(course * course.dot(heading).signum());
        let (here_m, climbing) = (
            self.height_m(here),
            if kind == StreetKind::Link { 2.0 } else { 22.0 },
        );
        let cost = |way: Vec2| {
            let grade = (self.height_m(here + way * STEP_M) - here_m) / STEP_M;
            let is_blocked_ahead = !self.realm.land.is_dry(here + way * 3.0 * STEP_M);
            (1.0 - way.dot(course))
                + 1.2 * (1.0 - way.dot(heading))
                + climbing * grade * grade
                + 0.25 * f32::from(is_blocked_ahead)
        };
        let ways = (-4..=4).map(|turn| Vec2::from_angle(turn as f32 * 0.06).rotate(heading));
        ways.map(|way| (cost(way), way))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(heading, |(_, way)| way)
    }

    pub(super) fn is_passable(&self, kind: StreetKind, from: Vec2, to: Vec2) -> bool {
        let steepest = if matches!(kind, StreetKind::Link | StreetKind::Access) {
            STEEPEST_STAIRS
        } else {
            STEEPEST_GRADE
        };
        let is_open = |pair: &[Vec2]| {
            (self.height_m(pair[1]) - self.height_m(pair[0])).abs()
                <= steepest * pair[0].distance(pair[1])
                && [pair[1], pair[0].midpoint(pair[1])]
                    .into_iter()
                    .all(|at_m| self.is_buildable(at_m, STEEPEST_HILLSIDE))
        };
        polyline::subdivided(&[from, to], STEP_M + 0.1)
            .windows(2)
            .all(is_open)
            && !self
                .solid
                .overlaps(&OrientedRect::along(from, to, width_m(kind) + 1.5))
    }

    fn junction_ahead(&self, here: Vec2, heading: Vec2, reach_m: f32) -> Option<Vec2> {
        let ahead = self
            .segments_near(here, reach_m)
            .map(|(nearest, _)| nearest);
        let ahead =
            ahead.filter(|nearest| (*nearest - here).normalize_or_zero().dot(heading) > 0.75);
        ahead.min_by(|a, b| a.distance(here).total_cmp(&b.distance(here)))
    }

    fn runs_beside_a_street(&self, here: Vec2, heading: Vec2) -> bool {
        self.segments_near(here, LEAST_BLOCK_M)
            .any(|(nearest, Segment { ends, .. })| {
                (ends[1] - ends[0]).normalize_or_zero().dot(heading).abs() > 0.8
                    && (nearest - here).dot(heading).abs() < 3.0
            })
    }

    fn meets_another(&self, street: usize, at_m: Vec2) -> bool {
        let is_met = |(nearest, other): (Vec2, &Segment)| {
            other.street != Some(street) && nearest.distance(at_m) <= other.half_width_m
        };
        self.segments_near(at_m, 4.0).any(is_met)
            || self.plan.squares.iter().any(|square| square.contains(at_m))
    }

    /// Streets grow from a junction, so only the last point can be a dead end. A way out of town is none.
    fn dead_end(&self, street: usize) -> Option<Vec2> {
        let end = *self.plan.streets[street].points.last()?;
        (!self.meets_another(street, end)
            && !self.plan.exits.iter().any(|exit| exit.distance(end) < 1.0))
        .then_some(end)
    }

    /// A link from a dead end to the nearest street that does not lie behind it.
    fn close(&mut self, street: usize) {
        let Some(end) = self.dead_end(street) else {
            return;
        };
        let own = &self.plan.streets[street];
        let heading = (end - own.points[own.points.len() - 2]).normalize_or_zero();
        let others = self
            .segments_near(end, CLOSING_REACH_M)
            .filter(|(_, other)| {
                other
                    .street
                    .is_none_or(|other| self.plan.streets[other].id != own.id)
            });
        let goals = others
            .filter(|(_, other)| !other.is_bridge)
            .map(|(goal, _)| goal)
            .filter(|goal| (*goal - end).normalize_or_zero().dot(heading) > -0.2);
        let goal = goals.min_by(|a, b| a.distance(end).total_cmp(&b.distance(end)));
        if let Some(goal) = goal.filter(|&goal| self.is_passable(StreetKind::Link, end, goal)) {
            self.add_street(
                StreetKind::Link,
                width_m(StreetKind::Link),
                polyline::subdivided(&[end, goal], STEP_M),
            );
        }
    }

    /// Cuts the shortest blind alleys back to their last junction, until few are left.
    fn prune(&mut self) {
        loop {
            let is_lane = |&street: &usize| {
                self.plan.streets[street].kind != StreetKind::Main
                    || self.plan.streets[street].water_m.is_some()
            };
            let dead: Vec<usize> = (0..self.plan.streets.len())
                .filter(|&street| self.dead_end(street).is_some())
                .collect();
            let kept_m = |street: usize| {
                let points = &self.plan.streets[street].points;
                let others = self
                    .plan
                    .streets
                    .iter()
                    .enumerate()
                    .filter(|(other, _)| *other != street);
                let junctions = others
                    .flat_map(|(_, other)| [other.points[0], other.points[other.points.len() - 1]]);
                let segment = |junction| {
                    points
                        .windows(2)
                        .rposition(|pair| polyline::distance_to(pair, junction) < 3.0)
                };
                let along_m = junctions.filter_map(|junction: Vec2| {
                    segment(junction).map(|first| {
                        polyline::length(&points[..=first]) + points[first].distance(junction)
                    })
                });
                let kept_m = along_m.fold(0.0, f32::max);
                (street, kept_m, polyline::length(points) - kept_m)
            };
            let is_bridge = |street: usize| self.plan.streets[street].water_m.is_some();
            let limit = MOST_DEAD_ENDS * 2.0 * self.plan.streets.len() as f32
                - self.plan.exits.len() as f32;
            let cuts = dead
                .iter()
                .copied()
                .filter(is_lane)
                .filter(|&street| dead.len() as f32 > limit || is_bridge(street))
                .map(kept_m);
            let Some((street, kept_m, _)) = cuts
                .filter(|cut| cut.2 > 0.5)
                .min_by(|a, b| a.2.total_cmp(&b.2))
            else {
                return;
            };
            match kept_m < 4.0 {
                true => _ = self.plan.streets.remove(street),
                false => {
                    self.plan.streets[street].points =
                        polyline::between(&self.plan.streets[street].points, 0.0, kept_m)
                }
            }
            self.take_stock();
        }
    }
}
