//! Finds where a plan's streets meet, and tidies or moves them by that.

use super::draft::{StreetDraft, rounded};
use crate::generate::shapes::{closed, crossing, distance_along, segment_distance};
use crate::generate::ways::WayIndex;
use crate::project::{StreetPlan, StreetRole, TownPlan};
use glam::Vec2;
use pathfinding::undirected::connected_components::connected_components;
use worldloom_runtime::geometry::polyline;

/// Two centre lines meet if they come this near.
const MEETING_M: f32 = 0.8;
/// A dead end that is shorter than this is cut back to its last junction.
const MIN_STUB_M: f32 = 28.0;
/// A longer one stops this far short of the outline, if it came nearer than the second distance.
const OUTLINE_GAP_M: f32 = 12.0;
const AT_OUTLINE_M: f32 = 6.0;
const SQUARE_STEP_M: f32 = 2.0;

/// A place where a street meets other paving.
pub struct Meeting {
    pub along_m: f32,
    /// The other street's number in the index, or `None` for a square, an exit or a jetty.
    pub way: Option<usize>,
}

/// Returns where a line meets the other ways of an index, in order along it.
fn street_meetings(line: &[Vec2], own_way: usize, index: &WayIndex) -> Vec<Meeting> {
    let mut meetings = Vec::new();
    let mut start_m = 0.0;
    for &[from, to] in line.array_windows() {
        let length_m = from.distance(to);
        for other in index.near(from.midpoint(to), length_m / 2.0 + MEETING_M) {
            if other.way != own_way && segment_distance([from, to], other.ends) < MEETING_M {
                let gap_m = |at_m: &Vec2| {
                    polyline::distance_to(&[from, to], *at_m)
                        + polyline::distance_to(&other.ends, *at_m)
                };
                let ends = [from, to, other.ends[0], other.ends[1]].into_iter();
                let touching = ends
                    .min_by(|a, b| gap_m(a).total_cmp(&gap_m(b)))
                    .unwrap_or(from);
                let along_m = crossing([from, to], other.ends)
                    .map_or(distance_along(&[from, to], touching), |fraction| {
                        fraction * length_m
                    });
                meetings.push(Meeting {
                    along_m: start_m + along_m,
                    way: Some(other.way),
                });
            }
        }
        start_m += length_m;
    }
    meetings.sort_by(|a, b| a.along_m.total_cmp(&b.along_m));
    meetings
}

/// Returns where one of the plan's streets meets anything, in order along it.
pub fn meetings(draft: &StreetDraft<'_>, street: usize) -> Vec<Meeting> {
    let plan = &draft.plan;
    let line = &plan.streets[street].points;
    let mut meetings = street_meetings(line, draft.way_of(street), &draft.index);
    let in_squares = polyline::subdivided(line, SQUARE_STEP_M)
        .into_iter()
        .filter(|&at_m| draft.is_in_a_square(at_m));
    let landing = plan.jetty.map(|ends| ends[0]);
    let fixed = plan
        .exits
        .iter()
        .copied()
        .chain(landing)
        .filter(|&at_m| polyline::distance_to(line, at_m) < MEETING_M);
    for at_m in in_squares.chain(fixed) {
        meetings.push(Meeting {
            along_m: distance_along(line, at_m),
            way: None,
        });
    }
    meetings.sort_by(|a, b| a.along_m.total_cmp(&b.along_m));
    meetings
}

/// Cuts back the short dead ends whose tips pass a test.
pub fn trim_stubs(draft: &mut StreetDraft<'_>, may_trim: impl Fn(Vec2) -> bool) {
    let outline = closed(&draft.plan.outline);
    let mut lines = Vec::new();
    for (index, street) in draft.plan.streets.iter().enumerate() {
        let line = &street.points;
        let (first, last) = (line[0], line[line.len() - 1]);
        let length_m = polyline::length(line);
        let meetings = meetings(draft, index);
        let cut_m = |tip: Vec2, stub_m: f32| {
            let joins_neighbour =
                street.role == StreetRole::Through && draft.survey.view.is_claimed(tip);
            if stub_m < MEETING_M || first == last || joins_neighbour || !may_trim(tip) {
                0.0
            } else if stub_m < MIN_STUB_M && street.role != StreetRole::Quay {
                stub_m
            } else {
                OUTLINE_GAP_M.min(stub_m)
                    * f32::from(polyline::distance_to(&outline, tip) < AT_OUTLINE_M)
            }
        };
        let from_m = meetings
            .first()
            .map_or(0.0, |meeting| cut_m(first, meeting.along_m));
        let to_m = length_m
            - meetings
                .last()
                .map_or(0.0, |meeting| cut_m(last, length_m - meeting.along_m));
        lines.push(match (from_m, to_m) {
            (0.0, to_m) if to_m == length_m => line.clone(),
            _ if to_m - from_m < 2.0 * MEETING_M => Vec::new(),
            _ => polyline::between(line, from_m, to_m)
                .into_iter()
                .map(rounded)
                .collect(),
        });
    }
    for (street, line) in draft.plan.streets.iter_mut().zip(lines) {
        street.points = line;
    }
    draft
        .plan
        .streets
        .retain(|street| !street.points.is_empty());
    draft.reindex();
}

/// Removes the streets that cannot be reached from the main square, or else from the longest
/// network.
pub fn keep_connected(draft: &mut StreetDraft<'_>) {
    let count = draft.way_of(draft.plan.streets.len());
    // The main square is one more node, after the ways.
    let mut links = vec![Vec::new(); count + 1];
    for (index, street) in draft.plan.streets.iter().enumerate() {
        let points = polyline::subdivided(&street.points, SQUARE_STEP_M);
        let is_on_square = draft.plan.squares.first().is_some_and(|square| {
            let sides = closed(square);
            let touches = |&at_m: &Vec2| {
                polyline::encloses(square, at_m)
                    || polyline::distance_to(&sides, at_m) < street.width_m / 2.0
            };
            points.iter().any(touches)
        });
        let others = meetings(draft, index)
            .into_iter()
            .filter_map(|meeting| meeting.way);
        links[draft.way_of(index)] = others.chain(is_on_square.then_some(count)).collect();
    }
    let networks = connected_components(&Vec::from_iter(0..=count), |&way| links[way].clone());
    let length_dm = |way: &usize| {
        draft
            .street_of(*way)
            .map_or(0, |street| (10.0 * polyline::length(&street.points)) as u64)
    };
    let Some(main) = networks.iter().max_by_key(|network| {
        (
            network.contains(&count) && network.len() > 1,
            network.iter().map(length_dm).sum::<u64>(),
            network.iter().min(),
        )
    }) else {
        return;
    };

    let first_way = draft.way_of(0);
    let plan = &mut draft.plan;
    let streets = std::mem::take(&mut plan.streets)
        .into_iter()
        .zip(first_way..);
    plan.streets = streets
        .filter(|(_, way)| main.contains(way))
        .map(|(street, _)| street)
        .collect();
    let is_served = |at_m: Vec2| {
        plan.streets
            .iter()
            .any(|street| polyline::distance_to(&street.points, at_m) < MEETING_M)
    };
    plan.exits.retain(|&exit| is_served(exit));
    plan.jetty.take_if(|ends| !is_served(ends[0]));
    if !main.contains(&count) {
        plan.squares.clear();
    }
    draft.reindex();
}

/// Moves the node at `from_m`, where streets meet or one bends. Each street through it follows,
/// less and less as far as its next junction. Returns whether any street passes there.
pub fn move_node(plan: &mut StreetPlan, from_m: Vec2, to_m: Vec2) -> bool {
    let mut index = WayIndex::new(2.0 * TownPlan::rim_for(plan.radius_m));
    for (number, street) in plan.streets.iter().enumerate() {
        index.add(number, &street.points, street.width_m);
    }

    let mut has_moved = false;
    for (number, street) in plan.streets.iter_mut().enumerate() {
        let line = &mut street.points;
        if polyline::distance_to(line, from_m) > MEETING_M {
            continue;
        }
        let node_m = distance_along(line, from_m);
        let stops_m = Vec::from_iter(
            street_meetings(line, number, &index)
                .iter()
                .map(|meeting| meeting.along_m),
        );
        let before_m = stops_m
            .iter()
            .copied()
            .rfind(|stop_m| node_m - stop_m > 2.0 * MEETING_M)
            .unwrap_or(0.0);
        let after_m = stops_m
            .iter()
            .copied()
            .find(|stop_m| stop_m - node_m > 2.0 * MEETING_M)
            .unwrap_or(polyline::length(line));
        for along_m in [before_m, node_m, after_m] {
            add_corner(line, along_m);
        }

        let original = line.clone();
        let mut along_m = 0.0;
        for (corner, point) in line.iter_mut().enumerate() {
            along_m += original[corner].distance(original[corner.saturating_sub(1)]);
            let reach_m = if along_m < node_m {
                node_m - before_m
            } else {
                after_m - node_m
            };
            let off_m = (along_m - node_m).abs();
            if off_m < MEETING_M {
                *point = to_m;
            } else if off_m < reach_m - MEETING_M {
                *point = rounded(*point + (to_m - from_m) * (1.0 - off_m / reach_m));
            }
        }
        line.dedup();
        has_moved = true;
    }
    plan.streets.retain(|street| street.points.len() > 1);
    plan.is_shaped |= has_moved;
    has_moved
}

/// Gives a line a corner at a distance along it, unless it has one there.
fn add_corner(line: &mut Vec<Vec2>, along_m: f32) {
    let mut start_m = 0.0;
    for corner in 1..line.len() {
        let (from, to) = (line[corner - 1], line[corner]);
        let into_m = along_m - start_m;
        if into_m > MEETING_M / 2.0 && into_m < from.distance(to) - MEETING_M / 2.0 {
            line.insert(corner, rounded(from.move_towards(to, into_m)));
            return;
        }
        start_m += from.distance(to);
    }
}
