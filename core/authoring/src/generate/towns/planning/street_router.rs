//! Routes a town's main streets over a grid of costs. A street leaves town at an exit on the rim,
//! the circle that encloses the town.

use super::draft::{RIM_MARGIN_M, TownDraft};
use crate::generate::ways::{CLOSED, CellCost, Lattice, Terminal};
use glam::Vec2;
use worldloom_runtime::geometry::{OrientedRect, noise};

pub const CELL_M: f32 = 6.0;
/// The side of the free square that a grid node needs to be passable.
const NODE_CLEARANCE_M: f32 = 10.0;
const MAX_SLOPE: f32 = 1.0;
/// The cost per metre of open ground, which noise then varies so that streets wind.
const BASE_COST_PER_M: f32 = 1.2;
const NOISE_COST_PER_M: f32 = 1.6;
const NOISE_WAVELENGTH_M: f32 = 55.0;
/// Each unit of slope above `HILLSIDE_SLOPE` adds `HILLSIDE_COST_PER_M`.
const HILLSIDE_SLOPE: f32 = 0.25;
const HILLSIDE_COST_PER_M: f32 = 6.0;

/// The cost over a river, and over wet ground up to `BRIDGE_OVERRUN_M` beyond its bank.
const BRIDGE_COST_PER_M: f32 = 7.0;
const BRIDGE_OVERRUN_M: f32 = 4.0;
/// Within this distance of a river, a street is assumed to be at least as high as a bridge deck.
const DECK_REACH_M: f32 = 8.0;
const DECK_HEIGHT_M: f32 = 1.5;

/// The cost beside another main street, which spreads the main streets over the town.
const CROWDING_COST_PER_M: f32 = 6.0;
/// That cost applies within this fraction of the street's distance from the centre, up to the
/// maximum.
const CROWDING_FRACTION: f32 = 0.3;
const MAX_CROWDING_M: f32 = 36.0;

/// A route may start or end at any node within these distances of its endpoints, and pays these
/// costs for the gap.
const START_REACH_M: f32 = 1.3 * CELL_M;
const START_COST_PER_M: f32 = 3.0;
const GOAL_REACH_M: f32 = 2.0 * CELL_M;
const GOAL_COST_PER_M: f32 = 2.0;

/// The minimum cosine between an exit's direction and its street's course (intended heading).
const MIN_COURSE_COSINE: f32 = 0.65;
/// The maximum cosine between the directions of two exits.
const MAX_EXIT_COSINE: f32 = 0.8;
/// An exit needs open ground at these distances past the rim, for a road to go on from it.
const EXIT_PROBES_M: [f32; 3] = [-4.0, 0.0, 8.0];
/// What an exit costs, in rim radii, for straying from the course and for each unit of slope.
const STRAYING_COST: f32 = 2.5;
const EXIT_SLOPE_COST: f32 = 2.0;

/// Extends lines across a town by the cheapest routes.
pub struct StreetRouter {
    lattice: Lattice,
}

impl StreetRouter {
    /// Creates a router that avoids everything placed so far in `draft`, the unfinished town plan.
    pub fn new(draft: &TownDraft) -> Self {
        let reach_m = draft.plan.rim_m() + 2.0 * CELL_M;
        let origin_m = draft.central_square().centre - reach_m;
        let lattice = Lattice::new(origin_m, Vec2::splat(2.0 * reach_m), CELL_M, |at_m| {
            CellCost {
                height_m: street_height_m(draft, at_m),
                cost_per_m: cost_per_m(draft, at_m),
            }
        });
        Self { lattice }
    }

    /// Makes later routes avoid a point on a finished street.
    pub fn keep_away_from(&mut self, draft: &TownDraft, at_m: Vec2) {
        let reach_m = (at_m.distance(draft.plot.centre_m) * CROWDING_FRACTION).min(MAX_CROWDING_M);
        self.lattice.raise_costs(at_m, reach_m, CROWDING_COST_PER_M);
    }

    /// Extends a line to a goal. If there is no route, returns false and leaves the line alone.
    pub fn lead_to(&mut self, line: &mut Vec<Vec2>, goal: Vec2) -> bool {
        let ends = self.terminals_near(goal, GOAL_REACH_M, GOAL_COST_PER_M);
        let arrives = self.extend(line, &ends, |at_m| at_m.distance(goal));
        if arrives {
            line.push(goal);
        }
        arrives
    }

    /// Extends a line to an exit on the rim, roughly in the direction of `course`, and returns that
    /// exit. If there is no route, leaves the line alone.
    pub fn lead_out(
        &mut self,
        draft: &TownDraft,
        line: &mut Vec<Vec2>,
        course: Vec2,
    ) -> Option<Vec2> {
        let centre_m = draft.plot.centre_m;
        let rim_m = draft.plan.rim_m();
        let mut ends = Vec::new();
        for node in self.lattice.nodes_near(centre_m, rim_m) {
            if let Some(cost) = exit_cost(draft, self.lattice.position_m(node), course) {
                ends.push(Terminal { node, cost });
            }
        }
        if !self.extend(line, &ends, |at_m| rim_m - at_m.distance(centre_m)) {
            return None;
        }

        let exit = centre_m + (line[line.len() - 1] - centre_m).normalize() * rim_m;
        line.push(exit);
        Some(exit)
    }

    /// Extends a line by the cheapest route to any of the ends. Returns whether there is one.
    /// `remaining_m` estimates the distance left from a position, to guide the search.
    fn extend(
        &mut self,
        line: &mut Vec<Vec2>,
        ends: &[Terminal],
        remaining_m: impl Fn(Vec2) -> f32,
    ) -> bool {
        if ends.is_empty() {
            return false;
        }
        let starts = self.terminals_near(line[line.len() - 1], START_REACH_M, START_COST_PER_M);
        let lattice = &mut self.lattice;
        let Some(route) = lattice.route(&starts, ends, |at_m| Some(remaining_m(at_m))) else {
            return false;
        };

        // The line's own end stands in for the first node.
        line.extend(
            route
                .into_iter()
                .skip(1)
                .map(|node| lattice.position_m(node)),
        );
        true
    }

    fn terminals_near(&self, at_m: Vec2, reach_m: f32, cost_per_m: f32) -> Vec<Terminal> {
        let nodes = self.lattice.nodes_near(at_m, reach_m).into_iter();
        nodes
            .map(|node| Terminal {
                node,
                cost: cost_per_m * self.lattice.position_m(node).distance(at_m),
            })
            .collect()
    }
}

fn street_height_m(draft: &TownDraft, at_m: Vec2) -> f32 {
    let ground_m = draft.height_m(at_m);
    match draft.land().waters.nearest_river(at_m, DECK_REACH_M) {
        Some(river) => ground_m.max(river.surface_m + DECK_HEIGHT_M),
        None => ground_m,
    }
}

/// Returns the cost of a level metre of main street at a position.
fn cost_per_m(draft: &TownDraft, at_m: Vec2) -> f32 {
    let room = OrientedRect::square(at_m, NODE_CLEARANCE_M);
    if !draft.is_allowed(at_m) || draft.occupied.overlaps(&room) {
        return CLOSED;
    }

    let land = draft.land();
    if !land.is_dry(at_m) {
        let reach_m = land.waters.bank_m() + BRIDGE_OVERRUN_M;
        let can_bridge =
            !land.is_in_still_water(at_m) && land.waters.nearest_river(at_m, reach_m).is_some();
        return if can_bridge {
            BRIDGE_COST_PER_M
        } else {
            CLOSED
        };
    }

    let slope = draft.slope(at_m);
    if slope > MAX_SLOPE {
        return CLOSED;
    }
    let noise = noise::gradient(draft.plot.key.label("going"), at_m / NOISE_WAVELENGTH_M);
    BASE_COST_PER_M
        + NOISE_COST_PER_M * noise
        + HILLSIDE_COST_PER_M * (slope - HILLSIDE_SLOPE).max(0.0)
}

/// Returns the cost of leaving town from a position, or `None` if no exit can go there.
fn exit_cost(draft: &TownDraft, at_m: Vec2, course: Vec2) -> Option<f32> {
    let centre_m = draft.plot.centre_m;
    let rim_m = draft.plan.rim_m();
    let (direction, distance_m) = (at_m - centre_m).normalize_and_length();
    let is_outermost = distance_m > rim_m - RIM_MARGIN_M - CELL_M;
    let is_on_course = direction.dot(course) > MIN_COURSE_COSINE;
    if !is_outermost || !is_on_course {
        return None;
    }

    let mut exits = draft.plan.exits.iter();
    let is_apart = exits.all(|exit| (*exit - centre_m).dot(direction) < MAX_EXIT_COSINE * rim_m);
    let is_open = EXIT_PROBES_M.into_iter().all(|beyond_m| {
        let probe = centre_m + direction * (rim_m + beyond_m);
        draft.land().is_dry(probe) && !draft.buildable.is_forbidden(probe)
    });
    if !is_apart || !is_open {
        return None;
    }

    let slope = draft.slope(centre_m + direction * rim_m);
    Some(rim_m * (STRAYING_COST * (1.0 - direction.dot(course)) + EXIT_SLOPE_COST * slope))
}
