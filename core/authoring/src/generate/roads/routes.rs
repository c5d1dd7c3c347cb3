//! Chooses which towns to join by road, and finds each road's path over a grid of costs, the
//! [`Lattice`].

use super::costs::{self, Approach, MIN_CELL_M};
use super::ferries::{self, Seaways};
use super::stop::RoadStop;
use super::{field_tracks, tracks};
use crate::generate::land::BuildableLand;
use crate::generate::ways::{Aim, Ferry, GroundCosts, Lattice, Router, Searches, Terminal};
use crate::project::{Project, TownPlan};
use glam::Vec2;
use worldloom_runtime::catalogue::RoadClass;
use worldloom_runtime::geometry::{Changes, polyline};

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

/// What roads are routed between.
#[derive(Clone, PartialEq)]
pub struct RouteOrder {
    pub towns: Vec<RoadStop>,
    pub sites: Vec<RoadStop>,
    pub classes: Vec<RoadClass>,
    /// Whether there are ferries, and tracks into the fields. A project from format 1 has neither.
    pub has_byways: bool,
}

impl RouteOrder {
    pub(super) fn track_class(&self) -> Option<RoadClass> {
        let narrowest = self
            .classes
            .iter()
            .min_by(|a, b| a.width_m.total_cmp(&b.width_m));
        narrowest.cloned()
    }
}

/// The roads as they were found, before any is removed or smoothed.
pub struct Routes {
    /// The towns, and then the sites.
    pub(super) stops: Vec<RoadStop>,
    pub(super) routes: Vec<Route>,
    pub(super) ferries: Vec<Ferry>,
    // The rest is kept for the next run.
    searches: Searches,
    ground: Option<GroundCosts>,
    seaways: Seaways,
}

/// One road between two towns, or a track.
pub(super) struct Route {
    pub id: String,
    /// The ids of the stops at its ends. The second is empty for a track that ends at none.
    pub ends: [String; 2],
    pub class: Option<RoadClass>,
    /// The polyline from one exit to the other. Where routes share a corner, its coordinates are
    /// bit-identical.
    pub corners: Vec<Vec2>,
}

impl Routes {
    /// `changes` are those of the land since the `earlier` routes.
    pub fn find(
        buildable: BuildableLand<'_>,
        order: &RouteOrder,
        earlier: Option<&Self>,
        changes: &Changes,
    ) -> Self {
        let towns = &order.towns;
        let mut found = Self {
            stops: [&towns[..], &order.sites].concat(),
            routes: Vec::new(),
            ferries: Vec::new(),
            searches: Searches::default(),
            ground: None,
            seaways: Seaways::default(),
        };
        let pairs = neighbouring_pairs(towns, |stop| !stop.exits.is_empty());
        let mut journeys = RoadDistances::new(towns.len());
        if !pairs.is_empty() || !order.sites.is_empty() || order.has_byways && !towns.is_empty() {
            let known = earlier.and_then(|earlier| earlier.ground.as_ref());
            let ground = costs::of_ground(buildable, known.zip(Some(changes)));
            let lattice = costs::lattice(&ground, buildable.land, &found.stops);
            found.ground = Some(ground);
            let mut router = Router::new(lattice, earlier.map(|earlier| &earlier.searches));
            let mut paved_nodes = found.join_towns(&mut router, order, pairs, &mut journeys);
            for site in order.sites.iter().filter(|site| site.is_placed_site) {
                let lattice = &mut router.lattice;
                costs::close(lattice, site);
                paved_nodes.retain(|&node| {
                    lattice.position_m(node).distance(site.centre_m) > site.rim_m + lattice.cell_m
                });
            }
            found
                .routes
                .extend(tracks::find_all(&mut router, order, paved_nodes));
            if order.has_byways {
                let tracks = field_tracks::find_all(&mut router, order, &found.routes);
                found.routes.extend(tracks);
            }
            found.searches = router.searches;
        }
        if order.has_byways {
            let known = earlier.map(|earlier| (&earlier.seaways, changes));
            (found.ferries, found.seaways) =
                ferries::find_all(buildable.land, towns, &mut journeys, known);
        }
        found
    }

    /// Adds the roads between towns, and returns the nodes that they run over.
    fn join_towns(
        &mut self,
        router: &mut Router<'_>,
        order: &RouteOrder,
        pairs: Vec<[usize; 2]>,
        journeys: &mut RoadDistances,
    ) -> Vec<usize> {
        let mut used_exits = Vec::new();
        let mut paved_nodes = Vec::new();
        for ends in pairs {
            let [from, to] = ends.map(|stop| &order.towns[stop]);
            let journey_m = journeys.length_m(ends);
            if journey_m < MAX_DETOUR * from.centre_m.distance(to.centre_m) {
                continue;
            }
            let Some(path) = find_path(router, from, to, &used_exits) else {
                continue;
            };
            let corners = path.corners(&router.lattice);
            let length_m = polyline::length(&corners) + from.rim_m + to.rim_m;
            if length_m > MAX_JOURNEY_FRACTION * journey_m {
                continue;
            }

            // Paved cells are cheaper, so later roads tend to share this one.
            router.lattice.pave(&path.nodes);
            paved_nodes.extend(path.nodes);
            used_exits.extend(path.exits);
            journeys.add_road(ends, length_m);
            let reached = order
                .classes
                .iter()
                .filter(|class| TownPlan::rim_for(class.from_radius_m) <= from.rim_m.min(to.rim_m));
            self.routes.push(Route {
                id: road_id(&from.id, &to.id),
                ends: [from.id.clone(), to.id.clone()],
                class: reached
                    .max_by(|a, b| a.width_m.total_cmp(&b.width_m))
                    .or(order.classes.first())
                    .cloned(),
                corners,
            });
        }
        paved_nodes
    }

    /// Returns whether a site has a track.
    pub fn serves(&self, site_id: &str) -> bool {
        self.routes.iter().any(|route| route.ends[0] == site_id)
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

/// Returns the index pairs of the nearby stops that pass a test, nearest first.
pub(super) fn neighbouring_pairs(
    stops: &[RoadStop],
    can_join: impl Fn(&RoadStop) -> bool,
) -> Vec<[usize; 2]> {
    let apart_m = |&[a, b]: &[usize; 2]| stops[a].centre_m.distance(stops[b].centre_m);
    let by_distance =
        |a: &[usize; 2], b: &[usize; 2]| apart_m(a).total_cmp(&apart_m(b)).then(a.cmp(b));
    let with_exits: Vec<usize> = (0..stops.len())
        .filter(|&stop| can_join(&stops[stop]))
        .collect();

    let mut pairs = Vec::new();
    for &stop in &with_exits {
        let mut near: Vec<[usize; 2]> = with_exits
            .iter()
            .filter(|&&other| other != stop)
            .map(|&other| [stop.min(other), stop.max(other)])
            .collect();
        if near.len() > NEIGHBOURS {
            near.select_nth_unstable_by(NEIGHBOURS, by_distance);
        }
        pairs.extend(near.into_iter().take(NEIGHBOURS));
    }

    pairs.sort_by(by_distance);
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
    router: &mut Router<'_>,
    from: &RoadStop,
    to: &RoadStop,
    used_exits: &[Vec2],
) -> Option<LatticePath> {
    let starts = costs::approaches(&router.lattice, from, used_exits);
    let ends = costs::approaches(&router.lattice, to, used_exits);
    let long_axis_m = SEARCH_STRETCH * from.centre_m.distance(to.centre_m)
        + 2.0 * (from.rim_m + to.rim_m)
        + SEARCH_MARGIN_M;

    let aim = Aim::Across {
        foci_m: [from.centre_m, to.centre_m],
        long_axis_m,
        rim_m: to.rim_m,
        margin_m: ARRIVAL_MARGIN_M,
    };
    let nodes = router.route(&terminals(&starts), &terminals(&ends), aim)?;
    let exits = [
        exit_from(&starts, *nodes.first()?)?,
        exit_from(&ends, *nodes.last()?)?,
    ];
    Some(LatticePath { exits, nodes })
}

pub(super) fn terminals(approaches: &[Approach]) -> Vec<Terminal> {
    let approaches = approaches.iter();
    approaches.map(|approach| approach.terminal).collect()
}

pub(super) fn exit_from(approaches: &[Approach], node: usize) -> Option<Vec2> {
    let mut approaches = approaches.iter();
    let approach = approaches.find(|approach| approach.terminal.node == node)?;
    Some(approach.exit)
}

/// The shortest distance by road between every two stops. It is infinite if they are not connected.
pub(super) struct RoadDistances {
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

    pub fn length_m(&self, [from, to]: [usize; 2]) -> f32 {
        self.lengths_m[from][to]
    }

    /// Shortens each journey that can use a new road, in either direction.
    pub fn add_road(&mut self, [a, b]: [usize; 2], road_m: f32) {
        let from_a_m = self.lengths_m[a].clone();
        let from_b_m = self.lengths_m[b].clone();
        for (start, row) in self.lengths_m.iter_mut().enumerate() {
            let (to_a_m, to_b_m) = (from_a_m[start], from_b_m[start]);
            // If the road is no short cut to either of its ends, it is none to anywhere.
            if to_a_m + road_m >= to_b_m && to_b_m + road_m >= to_a_m {
                continue;
            }
            let onward_m = if to_a_m < to_b_m {
                &from_b_m
            } else {
                &from_a_m
            };
            for (journey_m, onward_m) in row.iter_mut().zip(onward_m) {
                let by_road_m = road_m + (to_a_m.min(to_b_m) + onward_m);
                *journey_m = if by_road_m < *journey_m {
                    by_road_m
                } else {
                    *journey_m
                };
            }
        }
    }
}
