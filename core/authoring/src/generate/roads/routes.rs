//! Chooses which towns to join by road, and finds each road's path over a grid of costs, the
//! [`Lattice`].

use super::costs::{self, Approach, MIN_CELL_M};
use super::stop::RoadStop;
use crate::generate::land::BuildableLand;
use crate::generate::ways::{Lattice, Terminal};
use crate::project::Project;
use glam::Vec2;
use worldloom_runtime::geometry::polyline;

/// Each town may get a road to this many of its nearest neighbours.
const NEIGHBOURS: usize = 6;
/// Two towns get no road of their own if the journey between them is already shorter than this
/// many times their distance.
const MAX_DETOUR: f32 = 1.9;
/// A new road is kept only if its length is at most this fraction of the existing journey.
const MAX_JOURNEY_FRACTION: f32 = 0.75;

/// The search stays inside an ellipse around the two towns. Its long axis is this many times their
/// distance, plus room to go around both towns.
const SEARCH_STRETCH: f32 = 1.6;
const SEARCH_MARGIN_M: f32 = 8.0 * MIN_CELL_M;
/// How far outside a town's rim (its enclosing circle) a route may end.
const ARRIVAL_MARGIN_M: f32 = 2.0 * MIN_CELL_M;

/// The roads as they were found, before any is removed or smoothed.
pub struct Routes {
    pub(super) stops: Vec<RoadStop>,
    pub(super) routes: Vec<Route>,
}

/// One road between two towns.
pub(super) struct Route {
    pub id: String,
    /// The two towns, as indices into `Routes::stops`.
    pub ends: [usize; 2],
    /// The polyline from one town's exit to the other's. Where routes share a corner, its
    /// coordinates are bit-identical.
    pub corners: Vec<Vec2>,
}

impl Routes {
    pub fn find(buildable: BuildableLand<'_>, stops: Vec<RoadStop>) -> Self {
        let pairs = neighbouring_pairs(&stops);
        let mut routes = Vec::new();
        if pairs.is_empty() {
            return Self { stops, routes };
        }

        let mut lattice = costs::lattice(buildable, &stops);
        let mut journeys = RoadDistances::new(stops.len());
        let mut used_exits = Vec::new();
        for ends in pairs {
            let [from, to] = ends.map(|stop| &stops[stop]);
            let journey_m = journeys.length_m(ends);
            if journey_m < MAX_DETOUR * from.centre_m.distance(to.centre_m) {
                continue;
            }
            let Some(path) = find_path(&mut lattice, from, to, &used_exits) else {
                continue;
            };
            let corners = path.corners(&lattice);
            let length_m = polyline::length(&corners) + from.rim_m + to.rim_m;
            if length_m > MAX_JOURNEY_FRACTION * journey_m {
                continue;
            }

            // Paved cells are cheaper, so later roads tend to share this one.
            lattice.pave(&path.nodes);
            used_exits.extend(path.exits);
            journeys.add_road(ends, length_m);
            let id = road_id(&from.id, &to.id);
            routes.push(Route { id, ends, corners });
        }
        Self { stops, routes }
    }

    /// Returns the ids of the routes that the designer removed.
    pub fn removed_ids(&self, project: &Project) -> Vec<String> {
        let ids = self.routes.iter().map(|route| &route.id);
        ids.filter(|id| project.overrides.removed.contains(*id))
            .cloned()
            .collect()
    }
}

/// Returns the id of the road between two towns, which is the same from either end.
fn road_id(from: &str, to: &str) -> String {
    format!("r-{}-{}", from.min(to), from.max(to))
}

/// Returns the index pairs of the stops that might get a road, nearest first.
fn neighbouring_pairs(stops: &[RoadStop]) -> Vec<[usize; 2]> {
    let apart_m = |&[a, b]: &[usize; 2]| stops[a].centre_m.distance(stops[b].centre_m);
    let with_exits: Vec<usize> = (0..stops.len())
        .filter(|&stop| !stops[stop].exits.is_empty())
        .collect();

    let mut pairs = Vec::new();
    for &stop in &with_exits {
        let mut near: Vec<[usize; 2]> = with_exits
            .iter()
            .filter(|&&other| other != stop)
            .map(|&other| [stop.min(other), stop.max(other)])
            .collect();
        near.sort_by(|a, b| apart_m(a).total_cmp(&apart_m(b)));
        pairs.extend(near.into_iter().take(NEIGHBOURS));
    }

    pairs.sort_by(|a, b| apart_m(a).total_cmp(&apart_m(b)).then(a.cmp(b)));
    pairs.dedup();
    pairs
}

/// A path over the lattice between the exits of two towns.
struct LatticePath {
    exits: [Vec2; 2],
    nodes: Vec<usize>,
}

impl LatticePath {
    fn corners(&self, lattice: &Lattice) -> Vec<Vec2> {
        let mut corners = vec![self.exits[0]];
        corners.extend(self.nodes.iter().map(|&node| lattice.position_m(node)));
        corners.push(self.exits[1]);
        corners
    }
}

fn find_path(
    lattice: &mut Lattice,
    from: &RoadStop,
    to: &RoadStop,
    used_exits: &[Vec2],
) -> Option<LatticePath> {
    let starts = costs::approaches(lattice, from, used_exits);
    let ends = costs::approaches(lattice, to, used_exits);
    let long_axis_m = SEARCH_STRETCH * from.centre_m.distance(to.centre_m)
        + 2.0 * (from.rim_m + to.rim_m)
        + SEARCH_MARGIN_M;

    // The closure is the A* heuristic. `None` excludes a position from the search.
    let nodes = lattice.route(&terminals(&starts), &terminals(&ends), |at_m| {
        let to_centre_m = at_m.distance(to.centre_m);
        let is_in_ellipse = at_m.distance(from.centre_m) + to_centre_m < long_axis_m;
        is_in_ellipse.then_some(to_centre_m - to.rim_m - ARRIVAL_MARGIN_M)
    })?;
    let exits = [
        exit_from(&starts, *nodes.first()?)?,
        exit_from(&ends, *nodes.last()?)?,
    ];
    Some(LatticePath { exits, nodes })
}

fn terminals(approaches: &[Approach]) -> Vec<Terminal> {
    let approaches = approaches.iter();
    approaches.map(|approach| approach.terminal).collect()
}

fn exit_from(approaches: &[Approach], node: usize) -> Option<Vec2> {
    let mut approaches = approaches.iter();
    let approach = approaches.find(|approach| approach.terminal.node == node)?;
    Some(approach.exit)
}

/// The shortest distance by road between every two stops. It is infinite if they are not connected.
struct RoadDistances {
    lengths_m: Vec<Vec<f32>>,
}

impl RoadDistances {
    fn new(stops: usize) -> Self {
        let mut lengths_m = vec![vec![f32::INFINITY; stops]; stops];
        for (stop, row) in lengths_m.iter_mut().enumerate() {
            row[stop] = 0.0;
        }
        Self { lengths_m }
    }

    fn length_m(&self, [from, to]: [usize; 2]) -> f32 {
        self.lengths_m[from][to]
    }

    /// Shortens each journey that can use a new road, in either direction.
    fn add_road(&mut self, [a, b]: [usize; 2], road_m: f32) {
        let from_a_m = self.lengths_m[a].clone();
        let from_b_m = self.lengths_m[b].clone();
        for (start, row) in self.lengths_m.iter_mut().enumerate() {
            for (end, journey_m) in row.iter_mut().enumerate() {
                let forwards_m = from_a_m[start] + from_b_m[end];
                let backwards_m = from_b_m[start] + from_a_m[end];
                *journey_m = journey_m.min(road_m + forwards_m.min(backwards_m));
            }
        }
    }
}
