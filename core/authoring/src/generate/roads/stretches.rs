//! Turns the routes between towns into a road network. It splits them at their junctions, and
//! builds each stretch between two junctions once, however many roads share it.

use super::routes::{Route, Routes};
use super::smoothing::smoothed;
use crate::generate::land::Land;
use crate::generate::ways::{Detour, NetworkRoad, ROAD_WIDTH_M, RoadNetwork, RoadPart, bridged};
use crate::project::Roadway;
use glam::Vec2;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use std::slice;
use std::sync::Arc;
use worldloom_runtime::geometry::{Changes, Corners, Unshared, bounds_of};
use worldloom_runtime::world::layout::StreetKind;

/// A corner (a vertex of a route's polyline), as the bits of its coordinates, for use as a map key.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct CornerKey(u64);

impl CornerKey {
    fn of(corner: Vec2) -> Self {
        Self(u64::from(corner.x.to_bits()) << 32 | u64::from(corner.y.to_bits()))
    }
}

/// A stretch depends on nothing that is farther than this from it.
const SIGHT_M: f32 = 150.0;

/// What roads are built from.
#[derive(Clone, Copy)]
pub struct RoadOrder<'a> {
    pub routes: &'a Routes,
    pub land: &'a Land,
    /// The ids of the routes to leave out.
    pub removed: &'a [String],
    /// The outlines that roads go round.
    pub buildings: &'a [Vec<Vec2>],
}

impl RoadOrder<'_> {
    fn changes_since(self, earlier: RoadOrder<'_>) -> Changes {
        let mut changes = self.land.changes_since(earlier.land);
        for stop in Unshared::of(&earlier.routes.stops, &self.routes.stops).all() {
            let places_m = stop.exits.iter().copied().chain([stop.centre_m]);
            changes.add_rectangle(bounds_of(places_m, stop.rim_m));
        }
        for outline in Unshared::of(earlier.buildings, self.buildings).all() {
            changes.add_rectangle(bounds_of(outline.iter().copied(), 0.0));
        }
        changes
    }
}

/// The stretches of one run, which the next may keep. Each is keyed by its first two corners.
#[derive(Default)]
pub struct Stretches(BTreeMap<[CornerKey; 2], Arc<Stretch>>);

struct Stretch {
    /// Through the corners of its route.
    rough: Roadway,
    /// There are several if bridges divide it.
    ways: Vec<Roadway>,
    bounds_m: Corners,
}

impl Stretch {
    fn build(rough: Roadway, order: RoadOrder<'_>) -> Self {
        let mut way = Roadway {
            points: smoothed(rough.points.clone(), &order.routes.stops),
            ..rough.clone()
        };
        for detour in Detour::find_all(slice::from_ref(&way), order.buildings) {
            detour.lead_round(&mut way.points);
        }
        Self {
            bounds_m: bounds_of(rough.points.iter().chain(&way.points).copied(), SIGHT_M),
            ways: bridged(order.land, &way),
            rough,
        }
    }
}

/// Builds the smoothed and bridged roads.
pub fn network(
    order: RoadOrder<'_>,
    earlier: Option<(RoadOrder<'_>, &Stretches)>,
) -> (RoadNetwork, Stretches) {
    let RoadOrder {
        routes, removed, ..
    } = order;
    let known = earlier.map(|(earlier, stretches)| (order.changes_since(earlier), stretches));
    let build = |key: &[CornerKey; 2], rough: Roadway| {
        if let Some((changes, stretches)) = &known
            && let Some(stretch) = stretches.0.get(key)
            && stretch.rough == rough
            && !changes.touches(stretch.bounds_m)
        {
            return stretch.clone();
        }
        Arc::new(Stretch::build(rough, order))
    };

    let mut stretches = Stretches::default();
    let mut kept = Vec::from_iter(&routes.routes);
    kept.retain(|route| !removed.contains(&route.id));
    // The widest come first, so that a shared stretch is built as the widest of its roads.
    kept.sort_by(|a, b| width_m(b).total_cmp(&width_m(a)));
    let junctions = junctions(&kept);

    let mut network = RoadNetwork {
        ferries: routes.ferries.clone(),
        ..RoadNetwork::default()
    };
    // The indices in `network.ways` of each stretch built so far.
    let mut built = BTreeMap::<[CornerKey; 2], Range<usize>>::new();
    for route in kept {
        let mut parts = Vec::new();
        for mut stretch in split_at_junctions(&route.corners, &junctions) {
            // Give the stretch a canonical direction, so that all roads find it under one key.
            let last = stretch[stretch.len() - 1];
            let is_backwards = CornerKey::of(stretch[0]) > CornerKey::of(last);
            if is_backwards {
                stretch.reverse();
            }

            let key = [stretch[0], stretch[1]].map(CornerKey::of);
            let ways = built.entry(key).or_insert_with(|| {
                let stretch = build(&key, way_along(route, stretch));
                stretches.0.insert(key, stretch.clone());
                network.add_ways(stretch.ways.clone())
            });
            if is_backwards {
                parts.extend(ways.clone().rev().map(RoadPart::backwards));
            } else {
                parts.extend(ways.clone().map(RoadPart::forwards));
            }
        }
        let [from, to] = route.ends.clone();
        let class = route.class.as_ref().map(|class| class.name.clone());
        network.roads.push(NetworkRoad {
            id: route.id.clone(),
            from,
            to,
            class,
            width_m: width_m(route),
            parts,
        });
    }
    (network, stretches)
}

fn width_m(route: &Route) -> f32 {
    route
        .class
        .as_ref()
        .map_or(ROAD_WIDTH_M, |class| class.width_m)
}

fn way_along(route: &Route, points: Vec<Vec2>) -> Roadway {
    let is_paved = route.class.as_ref().is_some_and(|class| class.is_paved);
    Roadway {
        id: route.id.clone(),
        kind: if is_paved {
            StreetKind::Secondary
        } else {
            StreetKind::Main
        },
        width_m: width_m(route),
        points,
        water_m: None,
    }
}

/// Returns the corners that the routes do not join to exactly two others.
fn junctions(routes: &[&Route]) -> HashSet<CornerKey> {
    let mut links = Vec::new();
    for &ends in routes
        .iter()
        .flat_map(|route| route.corners.array_windows())
    {
        let [from, to] = ends.map(CornerKey::of);
        links.extend([[from, to], [to, from]]);
    }
    links.sort_unstable();
    links.dedup();
    let by_corner = links.chunk_by(|a, b| a[0] == b[0]);
    by_corner
        .filter(|links| links.len() != 2)
        .map(|links| links[0][0])
        .collect()
}

/// Splits a route at its junctions. Consecutive stretches share a corner.
fn split_at_junctions(corners: &[Vec2], junctions: &HashSet<CornerKey>) -> Vec<Vec<Vec2>> {
    let mut stretches = Vec::new();
    let mut first = 0;
    for last in 1..corners.len() {
        let is_junction = junctions.contains(&CornerKey::of(corners[last]));
        if is_junction || last + 1 == corners.len() {
            stretches.push(corners[first..=last].to_vec());
            first = last;
        }
    }
    stretches
}
