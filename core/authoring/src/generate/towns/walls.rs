//! A large town's wall follows the edge of its dense part, and leaves a gate wherever a street passes.

use super::{Planner, strips};
use crate::project::Plan;
use glam::Vec2;
use worldloom_runtime::geometry::{Buckets, polyline};
use worldloom_runtime::world::layout::StreetKind;

const LEAST_RADIUS_M: f32 = 150.0;
const LEAST_BUILDINGS: usize = 130;
/// The open ground between the houses and the wall.
const MARGIN_M: f32 = 8.0;
const SIDE_M: std::ops::Range<f32> = 24.0..58.0;
/// What the wall and its towers need across their line.
pub(super) const BREADTH_M: f32 = 6.4;
const WIDEST_GATE_M: f32 = 26.0;
const STEP_M: f32 = 0.5;

/// Andrew's monotone chain. The inside lies to the `perp` of each side.
fn convex_hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let half = |points: &mut dyn Iterator<Item = &Vec2>| {
        let mut chain: Vec<Vec2> = Vec::new();
        for &point in points {
            while chain
                .last_chunk()
                .is_some_and(|&[a, b]: &[Vec2; 2]| (b - a).perp_dot(point - b) <= 0.0)
            {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    [half(&mut points.iter()), half(&mut points.iter().rev())].concat()
}

/// Adds `to`, after bending a long side inwards as far as what is inside allows.
fn draw_in(from: Vec2, to: Vec2, inside: &[Vec2], ring: &mut Vec<Vec2>) {
    let (way, length_m) = (to - from).normalize_and_length();
    if length_m < SIDE_M.end {
        return ring.push(to);
    }
    let room_m = |point: &Vec2| {
        let (along, depth_m) = (
            (*point - from).dot(way) / length_m,
            (*point - from).dot(way.perp()),
        );
        ((0.0..1.0).contains(&along) && depth_m > 0.0)
            .then(|| (depth_m - MARGIN_M).max(0.0) / (2.0 * along.min(1.0 - along)).max(0.01))
    };
    let middle = from.midpoint(to)
        + way.perp()
            * inside
                .iter()
                .filter_map(room_m)
                .fold(0.22 * length_m, f32::min);
    draw_in(from, middle, inside, ring);
    draw_in(middle, to, inside, ring);
}

/// What is left of some walls where they may stand. Their bends are kept, unless a new end crowds them.
pub(super) fn cut(walls: &[Vec<Vec2>], may_stand: impl Fn(Vec2) -> bool) -> Vec<Vec<Vec2>> {
    let mut stretches = Vec::new();
    for wall in walls {
        let mut places = polyline::subdivided(wall, STEP_M);
        let Some(gap) = places.iter().position(|&at_m| !may_stand(at_m)) else {
            stretches.push(wall.clone());
            continue;
        };
        if wall.first() == wall.last() {
            places.pop();
            places.rotate_left(gap);
        }
        for run in places
            .split(|&at_m| !may_stand(at_m))
            .filter(|run| run.len() as f32 * STEP_M > 9.0)
        {
            let (first, last) = (run[0], run[run.len() - 1]);
            let bends = run.iter().filter(|place| {
                wall.contains(place) && place.distance(first).min(place.distance(last)) > 9.0
            });
            stretches.push(
                [first]
                    .into_iter()
                    .chain(bends.copied())
                    .chain([last])
                    .collect(),
            );
        }
    }
    stretches
}

/// Each pair of towers that a street passes between, with the street's width.
pub fn gates(plan: &Plan) -> Vec<([Vec2; 2], f32)> {
    let pairs = plan.walls.iter().flat_map(|wall| {
        plan.walls
            .iter()
            .map(|next| [wall[wall.len() - 1], next[0]])
    });
    let gate = |towers: [Vec2; 2]| {
        let passes = |street: &&crate::project::Way| {
            polyline::distance_to(&street.points, towers[0].midpoint(towers[1]))
                < street.width_m / 2.0 + 1.0
        };
        Some((towers, plan.streets.iter().find(passes)?.width_m))
    };
    pairs
        .filter(|[a, b]| (4.0..WIDEST_GATE_M).contains(&a.distance(*b)))
        .filter_map(gate)
        .collect()
}

impl Planner<'_> {
    fn is_on_a_street(&self, at_m: Vec2) -> bool {
        self.segments_near(at_m, 8.0)
            .any(|(nearest, segment)| nearest.distance(at_m) < segment.half_width_m + 2.9)
    }

    pub(super) fn raise_walls(&mut self) {
        let plan = &self.plan;
        if self.plot.radius_m < LEAST_RADIUS_M || plan.lots.len() < LEAST_BUILDINGS {
            return;
        }
        let lanes = || {
            plan.streets
                .iter()
                .filter(|street| street.kind != StreetKind::Main)
        };
        let is_dense = |lot: &&crate::project::Lot| {
            lot.street.is_empty() || lanes().any(|lane| lane.id == lot.street)
        };
        let houses = plan
            .lots
            .iter()
            .filter(is_dense)
            .flat_map(|lot| lot.footprint.corners());
        let inside: Vec<Vec2> = houses
            .chain(lanes().flat_map(|lane| lane.points.iter().copied()))
            .collect();
        let around = |corner: Vec2| {
            (0..8).map(move |step| {
                corner + Vec2::from_angle(step as f32 * std::f32::consts::FRAC_PI_4) * MARGIN_M
            })
        };
        let mut corners = convex_hull(
            convex_hull(inside.clone())
                .into_iter()
                .flat_map(around)
                .collect(),
        );
        corners.dedup_by(|next, kept| next.distance(*kept) < SIDE_M.start);
        let Some(&first) = corners.first() else {
            return;
        };
        corners.pop_if(|last| last.distance(first) < SIDE_M.start);
        corners.push(first);
        corners.iter_mut().for_each(|corner| {
            *corner = plan.centre_m + (*corner - plan.centre_m).clamp_length_max(plan.rim_m() - 8.0)
        });
        let mut ring = vec![corners[0]];
        corners
            .windows(2)
            .for_each(|side| draw_in(side[0], side[1], &inside, &mut ring));

        let jetty = |at_m| {
            plan.jetty
                .as_ref()
                .is_some_and(|jetty| polyline::distance_to(&jetty.points, at_m) < 6.0)
        };
        self.plan.walls = cut(&[ring], |at_m| {
            self.is_buildable(at_m, 1.0) && !self.is_on_a_street(at_m) && !jetty(at_m)
        });
        let mut masonry = Buckets::new(24.0, 2.0 * self.plan.rim_m());
        self.plan
            .walls
            .iter()
            .flat_map(|wall| strips(wall, BREADTH_M))
            .for_each(|strip| masonry.add(strip));
        self.plan.lots.retain(|lot| {
            !super::lots::with_path(lot.footprint)
                .iter()
                .any(|rect| masonry.overlaps(rect))
        });
        self.take_stock();
    }
}
