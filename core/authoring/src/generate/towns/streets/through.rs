//! Routes the through streets of a town, which are older than its blocks. They leave it at exits on
//! its rim, where roads join them.

use super::draft::{StreetDraft, rounded};
use crate::generate::shapes::simplified;
use crate::generate::towns::footprints;
use crate::generate::towns::terrain_view::Footing;
use crate::generate::ways::{CLOSED, CellCost, Lattice, Terminal, merge_close_points};
use crate::project::StreetRole;
use glam::Vec2;
use worldloom_runtime::geometry::{Buckets, OrientedRect, noise, polyline};
use worldloom_runtime::world::layout::StreetKind;

/// The routing grid has cells of this size, or else this many across the town's radius.
const MIN_CELL_M: f32 = 6.0;
const MAX_CELLS_IN_RADIUS: f32 = 60.0;
/// The cost of a metre of open ground, which noise then varies so that streets wind.
const BASE_COST_PER_M: f32 = 1.3;
const NOISE_COST_PER_M: f32 = 1.5;
const NOISE_WAVELENGTH_M: f32 = 80.0;
const BRIDGE_COST_PER_M: f32 = 7.0;
/// Near fresh water a street would leave no room for houses between it and the embankment.
const BANKSIDE_M: f32 = 34.0;
const BANKSIDE_COST_PER_M: f32 = 1.5;
/// Near a river, a street is taken to be as high as a bridge's deck.
const DECK_REACH_M: f32 = 8.0;
const DECK_HEIGHT_M: f32 = 1.5;
/// The cost within a block's depth of another through street, which spreads them over the town.
const CROWDING_COST_PER_M: f32 = 6.0;
const OBSTACLE_CLEARANCE_M: f32 = 4.0;

/// A route may start or end at a node within this many cells of its ends, at this cost a metre.
const TERMINAL_CELLS: f32 = 1.6;
const TERMINAL_COST_PER_M: f32 = 3.0;
/// The least cosine between an exit's direction and its street's course.
const MIN_COURSE_COSINE: f32 = 0.45;
/// The greatest cosine between the directions of two exits.
const MAX_EXIT_COSINE: f32 = 0.82;
/// An exit needs open ground at these distances past the rim, for a road to go on from it.
const EXIT_PROBES_M: [f32; 3] = [-4.0, 0.0, 10.0];
/// What an exit costs, in radii of the rim, for straying from the course and for each unit of
/// slope.
const STRAYING_COST: f32 = 3.0;
const EXIT_SLOPE_COST: f32 = 2.0;
const SMOOTHING_PASSES: usize = 8;
const TOLERANCE_M: f32 = 0.3;
const STRAIGHT_STEP_M: f32 = 4.0;
/// Outside the outline, a street stays straight up to this grade, and until this near the rim.
const MAX_STRAIGHT_GRADE: f32 = 0.16;
const STRAIGHT_RIM_MARGIN_M: f32 = 18.0;

/// Extends lines across a town by the cheapest routes.
pub struct Router {
    lattice: Lattice,
}

impl Router {
    pub fn new(draft: &StreetDraft<'_>) -> Self {
        let plot = &draft.brief.plot;
        let view = &draft.survey.view;
        let cell_m = MIN_CELL_M.max(plot.radius_m / MAX_CELLS_IN_RADIUS);
        let mut solid = Buckets::new(4.0 * cell_m, 2.0 * plot.rim_m());
        let placed = draft.survey.obstacles.iter().filter_map(|outline| {
            OrientedRect::around(
                outline.iter().copied(),
                (outline[1] - outline[0]).normalize_or(Vec2::X),
            )
        });
        for rect in placed.chain(
            draft
                .brief
                .neighbours
                .iter()
                .flat_map(|neighbour| footprints::solid(neighbour)),
        ) {
            solid.add(rect);
        }

        let reach_m = plot.rim_m() + 3.0 * cell_m;
        let lattice = Lattice::new(
            plot.centre_m - reach_m,
            Vec2::splat(2.0 * reach_m),
            cell_m,
            |at_m| {
                let is_blocked = at_m.distance(plot.centre_m) > plot.rim_m() - cell_m
                    || solid.overlaps(&OrientedRect::square(at_m, 2.0 * OBSTACLE_CLEARANCE_M));
                let river = view.land().waters.nearest_river(at_m, DECK_REACH_M);
                CellCost {
                    height_m: view
                        .height_m(at_m)
                        .max(river.map_or(f32::MIN, |river| river.surface_m + DECK_HEIGHT_M)),
                    cost_per_m: if is_blocked {
                        CLOSED
                    } else {
                        cost_per_m(draft, at_m)
                    },
                }
            },
        );
        Self { lattice }
    }

    /// Extends a line to an exit roughly in the direction of `course`. Returns whether it found
    /// one.
    pub fn lead_out(
        &mut self,
        draft: &mut StreetDraft<'_>,
        line: &mut Vec<Vec2>,
        course: Vec2,
    ) -> bool {
        let (centre_m, rim_m) = (draft.plan.centre_m, draft.brief.plot.rim_m());
        let mut ends = Vec::new();
        for node in self.lattice.nodes_near(centre_m, rim_m) {
            let at_m = self.lattice.position_m(node);
            if at_m.distance(centre_m) > rim_m - 2.0 * self.lattice.cell_m
                && let Some(cost) = exit_cost(draft, at_m, course)
            {
                ends.push(Terminal { node, cost });
            }
        }
        let Some(mut route) = self.route(line[line.len() - 1], &ends, |at_m| {
            rim_m - at_m.distance(centre_m)
        }) else {
            return false;
        };
        let exit = rounded(centre_m + (route[route.len() - 1] - centre_m).normalize() * rim_m);
        route.push(exit);
        draft.plan.exits.push(exit);
        append_smoothed(line, route);
        true
    }

    /// Extends a line to the nearest of some goals. Returns whether it reached one.
    pub fn lead_to(&mut self, line: &mut Vec<Vec2>, goals: &[Vec2]) -> bool {
        let nearest = |at_m: Vec2| {
            goals
                .iter()
                .copied()
                .min_by(|a, b| a.distance(at_m).total_cmp(&b.distance(at_m)))
                .unwrap_or(at_m)
        };
        let ends = Vec::from_iter(goals.iter().flat_map(|&goal| self.terminals_near(goal)));
        let Some(mut route) = self.route(line[line.len() - 1], &ends, |at_m| {
            nearest(at_m).distance(at_m)
        }) else {
            return false;
        };
        route.push(nearest(route[route.len() - 1]));
        append_smoothed(line, route);
        true
    }

    /// Makes later routes avoid a line.
    pub fn keep_away_from(&mut self, draft: &StreetDraft<'_>, line: &[Vec2]) {
        let reach_m = draft.brief.rules.block_depth_m;
        for at_m in polyline::subdivided(line, 2.0 * self.lattice.cell_m) {
            self.lattice.raise_costs(at_m, reach_m, CROWDING_COST_PER_M);
        }
    }

    /// Returns the cheapest route from a position to any of the ends, with that position first.
    fn route(
        &mut self,
        from_m: Vec2,
        ends: &[Terminal],
        remaining_m: impl Fn(Vec2) -> f32,
    ) -> Option<Vec<Vec2>> {
        if ends.is_empty() {
            return None;
        }
        let starts = self.terminals_near(from_m);
        let nodes = self
            .lattice
            .route(&starts, ends, |at_m| Some(remaining_m(at_m)))?;
        let onward = nodes
            .into_iter()
            .skip(1)
            .map(|node| self.lattice.position_m(node));
        Some([from_m].into_iter().chain(onward).collect())
    }

    fn terminals_near(&self, at_m: Vec2) -> Vec<Terminal> {
        let nodes = self
            .lattice
            .nodes_near(at_m, TERMINAL_CELLS * self.lattice.cell_m)
            .into_iter();
        nodes
            .map(|node| Terminal {
                node,
                cost: TERMINAL_COST_PER_M * self.lattice.position_m(node).distance(at_m),
            })
            .collect()
    }
}

/// Adds a route to the line that it starts at the end of.
fn append_smoothed(line: &mut Vec<Vec2>, mut route: Vec<Vec2>) {
    route.dedup();
    let mut points = polyline::subdivided(&route, MIN_CELL_M + 0.5);
    polyline::relax(&mut points, SMOOTHING_PASSES);
    line.extend(simplified(&points, TOLERANCE_M));
    merge_close_points(line, TOLERANCE_M);
}

fn cost_per_m(draft: &StreetDraft<'_>, at_m: Vec2) -> f32 {
    let view = &draft.survey.view;
    match view.natural_footing(at_m) {
        Footing::OpenWater | Footing::Closed => CLOSED,
        Footing::River => BRIDGE_COST_PER_M,
        Footing::Firm => {
            let noise = noise::gradient(draft.plan.key.label("going"), at_m / NOISE_WAVELENGTH_M);
            let is_bankside = view.land().waters.distance_m(at_m) < BANKSIDE_M;
            BASE_COST_PER_M
                + NOISE_COST_PER_M * noise
                + BANKSIDE_COST_PER_M * f32::from(is_bankside)
        }
    }
}

/// Returns the cost of leaving town from a position, or `None` if no exit can go there.
fn exit_cost(draft: &StreetDraft<'_>, at_m: Vec2, course: Vec2) -> Option<f32> {
    let (centre_m, rim_m) = (draft.plan.centre_m, draft.brief.plot.rim_m());
    let view = &draft.survey.view;
    let direction = (at_m - centre_m).normalize();
    let is_apart = draft
        .plan
        .exits
        .iter()
        .all(|exit| (*exit - centre_m).dot(direction) < MAX_EXIT_COSINE * rim_m);
    let is_open = EXIT_PROBES_M.into_iter().all(|beyond_m| {
        let probe = centre_m + direction * (rim_m + beyond_m);
        view.land().is_dry(probe)
            && view.is_open(probe)
            && draft
                .brief
                .neighbours
                .iter()
                .all(|neighbour| !neighbour.contains(probe))
    });
    let cost = STRAYING_COST * (1.0 - direction.dot(course)) + EXIT_SLOPE_COST * view.slope(at_m);
    (direction.dot(course) > MIN_COURSE_COSINE && is_apart && is_open).then_some(rim_m * cost)
}

/// Returns how far a street can run straight from a position, up to `length_m`. It stays inside the
/// outline if there is one, and ends on firm ground.
pub fn straight_reach_m(
    draft: &StreetDraft<'_>,
    from_m: Vec2,
    heading: Vec2,
    length_m: f32,
) -> f32 {
    let outline = &draft.plan.outline;
    let mut reach_m = 0.0;
    for step in 1..=(length_m / STRAIGHT_STEP_M) as usize {
        let at_m = from_m + heading * step as f32 * STRAIGHT_STEP_M;
        match draft.survey.view.footing(at_m) {
            _ if !outline.is_empty() && !polyline::encloses(outline, at_m) => break,
            Footing::Firm => reach_m = step as f32 * STRAIGHT_STEP_M,
            Footing::River => {}
            Footing::OpenWater | Footing::Closed => break,
        }
    }
    reach_m
}

/// Returns how far a street can run straight on past the outline, over firm and gentle ground.
fn straight_on_m(draft: &StreetDraft<'_>, from_m: Vec2, heading: Vec2, length_m: f32) -> f32 {
    let view = &draft.survey.view;
    let limit_m = draft.brief.plot.rim_m() - STRAIGHT_RIM_MARGIN_M;
    let mut reach_m = straight_reach_m(draft, from_m, heading, length_m);
    while reach_m + STRAIGHT_STEP_M <= length_m {
        let [here, next] =
            [reach_m, reach_m + STRAIGHT_STEP_M].map(|along_m| from_m + heading * along_m);
        let is_gentle = (view.height_m(next) - view.height_m(here)).abs()
            < MAX_STRAIGHT_GRADE * STRAIGHT_STEP_M;
        if !is_gentle || !view.is_firm(next) || next.distance(draft.plan.centre_m) > limit_m {
            break;
        }
        reach_m += STRAIGHT_STEP_M;
    }
    reach_m
}

/// Returns a street that runs straight for up to `straight_m`, and then finds its way out of town.
/// If there is none, it runs straight on as far as it can.
pub fn street_out(
    draft: &mut StreetDraft<'_>,
    router: &mut Router,
    from_m: Vec2,
    heading: Vec2,
    straight_m: f32,
) -> Vec<Vec2> {
    let straight = |reach_m: f32| {
        let mut line = vec![from_m, from_m + heading * reach_m];
        line.dedup();
        line
    };
    let mut reaches_m = vec![
        straight_on_m(draft, from_m, heading, straight_m),
        straight_reach_m(draft, from_m, heading, straight_m),
    ];
    reaches_m.dedup();
    for reach_m in reaches_m {
        let mut line = straight(reach_m);
        if router.lead_out(draft, &mut line, heading) {
            return line;
        }
    }
    straight(straight_reach_m(
        draft,
        from_m,
        heading,
        draft.plan.radius_m,
    ))
}

/// Lays the street that runs through the town both ways from a position, and returns its line.
pub fn lay_spine(
    draft: &mut StreetDraft<'_>,
    router: &mut Router,
    through_m: Vec2,
    axis: Vec2,
    straight_m: f32,
) -> Vec<Vec2> {
    let mut spine = street_out(draft, router, through_m, -axis, straight_m);
    spine.reverse();
    spine.extend(street_out(draft, router, through_m, axis, straight_m));
    let spine = simplified(&spine, TOLERANCE_M / 2.0);
    draft.add_street(StreetRole::Through, StreetKind::Main, &spine);
    spine
}

/// Joins a suburb to each town that it has grown up against.
pub fn join_neighbours(draft: &mut StreetDraft<'_>) {
    const GOAL_SPACING_M: f32 = 15.0;
    for neighbour in &draft.brief.neighbours {
        let mut goals = Vec::new();
        for street in neighbour
            .streets
            .iter()
            .filter(|street| street.kind == StreetKind::Main && street.water_m.is_none())
        {
            goals.extend(polyline::subdivided(&street.points, GOAL_SPACING_M));
        }
        goals.retain(|goal| goal.distance(draft.plan.centre_m) < draft.brief.plot.rim_m());
        let own_points = draft
            .plan
            .streets
            .iter()
            .flat_map(|street| street.points.iter().copied());
        let gap_m = |at_m: &Vec2| {
            goals
                .iter()
                .map(|goal| goal.distance(*at_m))
                .fold(f32::MAX, f32::min)
        };
        let Some(start) = own_points.min_by(|a, b| gap_m(a).total_cmp(&gap_m(b))) else {
            continue;
        };
        let mut line = vec![start];
        if Router::new(draft).lead_to(&mut line, &goals) {
            draft.add_street(StreetRole::Through, StreetKind::Main, &line);
        }
    }
}
