//! Roads between towns. Each runs from an exit of one town to an exit of another, and keeps outside every town's rim,
//! so no road changes a plan. They are routed shortest first, and share the ways that are there already.

use super::bridges::bridged;
use super::land::BuildableLand;
use super::routing::{CLOSED, CellCost, Lattice};
use crate::project::Way;
use glam::Vec2;
use std::collections::{BTreeMap, BTreeSet};
use worldloom_runtime::geometry::{noise, polyline};
use worldloom_runtime::world::layout::StreetKind;

pub const WIDTH_M: f32 = 4.5;
const FINEST_CELL_M: f32 = 12.0;
const MOST_CELLS: f32 = 480.0;
/// A bridge costs about as much as this length of road.
const BRIDGE_M: f32 = 130.0;
/// Each town may get a road to this many of its nearest neighbours.
const NEIGHBOURS: usize = 6;
/// Two towns get no road of their own if those already there join them with less of a detour than this.
const MOST_DETOUR: f32 = 1.9;

/// What a road needs to know of a town.
#[derive(Debug, Clone, PartialEq)]
pub struct Stop {
    pub id: String,
    pub centre_m: Vec2,
    pub rim_m: f32,
    pub exits: Vec<Vec2>,
    /// Its line, which may reach past the rim. Empty if there is none.
    pub jetty: Vec<Vec2>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Road {
    pub id: String,
    /// Town ids.
    pub ends: [String; 2],
    /// Indices into the network's ways, each with whether it is travelled backwards.
    pub parts: Vec<(usize, bool)>,
}

/// Each way is here once, however many roads share it.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Network {
    pub roads: Vec<Road>,
    pub ways: Vec<Way>,
}

/// Roads as they were found, before any is removed.
pub struct Routes {
    stops: Vec<Stop>,
    /// The stops at its ends, and its corners. Routes that share a corner have the very same numbers for it.
    routes: Vec<([usize; 2], Vec<Vec2>)>,
}

fn lattice(realm: BuildableLand<'_>, stops: &[Stop]) -> Lattice {
    let (land, key) = (realm.land, realm.land.key.label("roads"));
    let cell_m = (land.field.size_m.max_element() / MOST_CELLS).max(FINEST_CELL_M);
    let mut lattice = Lattice::new(
        Vec2::splat(-cell_m),
        land.field.size_m + 2.0 * cell_m,
        cell_m,
        |at_m| {
            let height_m = land.field.height_at(at_m);
            let toll = if height_m < land.water_level_m(at_m) + 0.6
                || !land.field.contains(at_m + 6.0)
                || realm.is_forbidden(at_m)
            {
                CLOSED
            } else {
                let hillside = (land.field.gradient(at_m, cell_m / 2.0).length() - 0.3).max(0.0);
                1.2 + noise::gradient(key, at_m / (12.0 * cell_m))
                    + 8.0 * hillside
                    + 2.0 * f32::from(!land.is_dry(at_m))
            };
            CellCost { height_m, toll }
        },
    );
    for river in &land.waters.rivers {
        for (&point, width_m) in river.points.iter().zip(&river.widths_m) {
            lattice.raise_tolls(
                worldloom_runtime::world::layout::flat(point),
                width_m / 2.0 + 0.75 * cell_m,
                2.0 + BRIDGE_M / (1.5 * cell_m),
            );
        }
    }
    stops.iter().for_each(|stop| {
        lattice.raise_tolls(stop.centre_m, stop.rim_m + 4.0 + 0.3 * cell_m, CLOSED)
    });
    for at_m in stops
        .iter()
        .flat_map(|stop| polyline::subdivided(&stop.jetty, FINEST_CELL_M / 2.0))
    {
        lattice.raise_tolls(at_m, FINEST_CELL_M, CLOSED);
    }
    lattice
}

/// The nodes from which a town can be entered, each with its cost and its exit.
fn approaches(lattice: &Lattice, stop: &Stop, used: &[Vec2]) -> Vec<(usize, f32, Vec2)> {
    let from = |&exit: &Vec2| {
        let outward = (exit - stop.centre_m).normalize_or_zero();
        let cost = move |node| {
            let (way, length_m) = (lattice.place(node) - exit).normalize_and_length();
            (way.dot(outward) > 0.2).then(|| {
                (
                    node,
                    length_m * (4.0 - way.dot(outward)) + 40.0 * f32::from(used.contains(&exit)),
                    exit,
                )
            })
        };
        lattice
            .nodes_near(exit, 1.8 * lattice.cell_m)
            .into_iter()
            .filter_map(cost)
    };
    let mut approaches: Vec<_> = stop.exits.iter().flat_map(from).collect();
    approaches.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    approaches.dedup_by_key(|approach| approach.0);
    approaches
}

impl Routes {
    pub fn find(realm: BuildableLand<'_>, stops: Vec<Stop>) -> Self {
        let apart_m = |&[a, b]: &[usize; 2]| stops[a].centre_m.distance(stops[b].centre_m);
        let open = || (0..stops.len()).filter(|&stop| !stops[stop].exits.is_empty());
        let mut pairs = Vec::new();
        for stop in open() {
            let mut near: Vec<_> = open()
                .filter(|&other| other != stop)
                .map(|other| [stop.min(other), stop.max(other)])
                .collect();
            near.sort_by(|a, b| apart_m(a).total_cmp(&apart_m(b)));
            pairs.extend(near.into_iter().take(NEIGHBOURS));
        }
        pairs.sort_by(|a, b| apart_m(a).total_cmp(&apart_m(b)).then(a.cmp(b)));
        pairs.dedup();
        if pairs.is_empty() {
            return Self {
                stops,
                routes: Vec::new(),
            };
        }
        let (mut lattice, mut routes, mut used) = (lattice(realm, &stops), Vec::new(), Vec::new());
        let mut journeys_m = vec![vec![f32::INFINITY; stops.len()]; stops.len()];
        (0..stops.len()).for_each(|stop| journeys_m[stop][stop] = 0.0);
        for pair @ [a, b] in pairs {
            let (direct_m, [from, to]) = (apart_m(&pair), pair.map(|stop| &stops[stop]));
            if journeys_m[a][b] < MOST_DETOUR * direct_m {
                continue;
            }
            let ends = [from, to].map(|stop| approaches(&lattice, stop, &used));
            let costs = ends
                .each_ref()
                .map(|end| Vec::from_iter(end.iter().map(|&(node, cost, _)| (node, cost))));
            let bounds = |at_m: Vec2| {
                let left_m = at_m.distance(to.centre_m);
                (at_m.distance(from.centre_m) + left_m
                    < 1.6 * direct_m + 2.0 * (from.rim_m + to.rim_m) + 8.0 * FINEST_CELL_M)
                    .then_some(left_m - to.rim_m - 2.0 * FINEST_CELL_M)
            };
            let Some(nodes) = lattice.route(&costs[0], &costs[1], bounds) else {
                continue;
            };
            let exit = |end: usize, node| {
                ends[end]
                    .iter()
                    .find(|approach| approach.0 == node)
                    .map(|approach| approach.2)
            };
            let exits = [exit(0, nodes[0]), exit(1, nodes[nodes.len() - 1])];
            let corners: Vec<Vec2> = exits[0]
                .into_iter()
                .chain(nodes.iter().map(|&node| lattice.place(node)))
                .chain(exits[1])
                .collect();
            if polyline::length(&corners) + from.rim_m + to.rim_m > 0.75 * journeys_m[a][b] {
                continue;
            }
            lattice.pave(&nodes);
            used.extend(exits.into_iter().flatten());
            let (length_m, via_a, via_b) = (
                polyline::length(&corners) + from.rim_m + to.rim_m,
                journeys_m[a].clone(),
                journeys_m[b].clone(),
            );
            for (start, row) in journeys_m.iter_mut().enumerate() {
                for (end, journey_m) in row.iter_mut().enumerate() {
                    *journey_m = journey_m
                        .min(length_m + (via_a[start] + via_b[end]).min(via_b[start] + via_a[end]));
                }
            }
            routes.push((pair, corners));
        }
        Self { stops, routes }
    }

    fn id(&self, [a, b]: [usize; 2]) -> String {
        let [a, b] = [&self.stops[a].id, &self.stops[b].id];
        format!("r-{}-{}", a.min(b), a.max(b))
    }

    pub fn ids(&self) -> impl Iterator<Item = String> {
        self.routes.iter().map(|(ends, _)| self.id(*ends))
    }

    /// Cuts the routes at their junctions, and smooths each stretch between two.
    pub fn network(&self, realm: BuildableLand<'_>, removed: &[String]) -> Network {
        let kept = || {
            self.routes
                .iter()
                .filter(|(ends, _)| !removed.contains(&self.id(*ends)))
        };
        let name = |corner: Vec2| corner.to_array().map(f32::to_bits);
        let mut neighbours = BTreeMap::<_, BTreeSet<_>>::new();
        for pair in kept().flat_map(|(_, corners)| corners.windows(2)) {
            neighbours
                .entry(name(pair[0]))
                .or_default()
                .insert(name(pair[1]));
            neighbours
                .entry(name(pair[1]))
                .or_default()
                .insert(name(pair[0]));
        }
        let (mut network, mut stretches) = (Network::default(), BTreeMap::new());
        for (ends, corners) in kept() {
            let (mut parts, mut first) = (Vec::new(), 0);
            for last in (1..corners.len()).filter(|&last| {
                last + 1 == corners.len() || neighbours[&name(corners[last])].len() != 2
            }) {
                let mut stretch = corners[std::mem::replace(&mut first, last)..=last].to_vec();
                let is_backwards = name(stretch[0]) > name(corners[last]);
                if is_backwards {
                    stretch.reverse();
                }
                let ways: &mut std::ops::Range<usize> = stretches
                    .entry([name(stretch[0]), name(stretch[1])])
                    .or_insert_with(|| {
                        let (id, first, points) =
                            (self.id(*ends), network.ways.len(), self.smoothed(stretch));
                        network.ways.extend(bridged(
                            realm.land,
                            Way {
                                id,
                                kind: StreetKind::Main,
                                width_m: WIDTH_M,
                                points,
                                water_m: None,
                            },
                        ));
                        first..network.ways.len()
                    });
                let start = parts.len();
                parts.extend(ways.clone().map(|way| (way, is_backwards)));
                if is_backwards {
                    parts[start..].reverse();
                }
            }
            network.roads.push(Road {
                id: self.id(*ends),
                ends: ends.map(|stop| self.stops[stop].id.clone()),
                parts,
            });
        }
        network
    }

    fn smoothed(&self, mut corners: Vec<Vec2>) -> Vec<Vec2> {
        // A road leaves a town as its main street does, straight out.
        for _ in 0..2 {
            if let Some(stop) = self
                .stops
                .iter()
                .find(|stop| stop.exits.contains(&corners[0]))
            {
                let (outward, room_m) = (
                    (corners[0] - stop.centre_m).normalize(),
                    corners[0].distance(corners[1]),
                );
                corners.insert(1, corners[0] + outward * (0.6 * room_m).min(20.0));
            }
            corners.reverse();
        }
        let inner = 1..corners.len() - 1;
        polyline::relax(&mut corners[inner], 1);
        let mut points = polyline::rounded(&corners);
        if polyline::length(&points) > 12.0 * points.len() as f32 {
            points = polyline::rounded(&points);
        }
        // Smoothing, and a coarse lattice, may both cut across a town.
        for stop in self.stops.iter() {
            let intrudes =
                |pair: &[Vec2]| polyline::distance_to(pair, stop.centre_m) < stop.rim_m - 0.5;
            let keep_out =
                |at_m: Vec2| stop.centre_m + (at_m - stop.centre_m).clamp_length_min(stop.rim_m);
            if points.windows(2).any(intrudes) {
                let led_round = |pair: &[Vec2]| match intrudes(pair) {
                    true => polyline::subdivided(pair, 6.0)
                        .into_iter()
                        .skip(1)
                        .map(keep_out)
                        .collect(),
                    false => vec![pair[1]],
                };
                points = points
                    .first()
                    .copied()
                    .into_iter()
                    .chain(points.windows(2).flat_map(led_round))
                    .collect();
            }
        }
        points.dedup_by(|next, kept| next.distance(*kept) < 0.1);
        points
    }
}
