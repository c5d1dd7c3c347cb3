//! Turns the routes between towns into a road network. It splits them at their junctions, and
//! builds each stretch between two junctions once, however many roads share it.

use super::routes::{Route, Routes};
use super::smoothing::smoothed;
use crate::generate::land::Land;
use crate::generate::ways::{Detour, NetworkRoad, ROAD_WIDTH_M, RoadNetwork, RoadPart, bridged};
use crate::project::Roadway;
use glam::Vec2;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::slice;
use worldloom_runtime::world::layout::StreetKind;

/// A corner (a vertex of a route's polyline), as the bits of its coordinates, for use as a map key.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct CornerKey([u32; 2]);

impl CornerKey {
    fn of(corner: Vec2) -> Self {
        Self(corner.to_array().map(f32::to_bits))
    }
}

/// For each corner, the corners that a route joins it to.
type Neighbours = BTreeMap<CornerKey, BTreeSet<CornerKey>>;

/// Builds the smoothed and bridged roads of all the routes whose ids are not in `removed`. They go
/// round the outlines of `buildings`.
pub fn network(
    routes: &Routes,
    land: &Land,
    removed: &[String],
    buildings: &[Vec<Vec2>],
) -> RoadNetwork {
    let mut kept = Vec::from_iter(&routes.routes);
    kept.retain(|route| !removed.contains(&route.id));
    // The widest come first, so that a shared stretch is built as the widest of its roads.
    kept.sort_by(|a, b| width_m(b).total_cmp(&width_m(a)));
    let neighbours = neighbours(&kept);

    let mut network = RoadNetwork {
        ferries: routes.ferries.clone(),
        ..RoadNetwork::default()
    };
    // A stretch becomes several ways if bridges divide it. These are the indices in `network.ways`
    // of each stretch built so far, keyed by its first two corners.
    let mut built = BTreeMap::<[CornerKey; 2], Range<usize>>::new();
    for route in kept {
        let mut parts = Vec::new();
        for mut stretch in split_at_junctions(&route.corners, &neighbours) {
            // Give the stretch a canonical direction, so that all roads find it under one key.
            let last = stretch[stretch.len() - 1];
            let is_backwards = CornerKey::of(stretch[0]) > CornerKey::of(last);
            if is_backwards {
                stretch.reverse();
            }

            let key = [stretch[0], stretch[1]].map(CornerKey::of);
            let ways = built.entry(key).or_insert_with(|| {
                let way = way_along(route, smoothed(stretch, &routes.stops), buildings);
                network.add_ways(bridged(land, &way))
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
    network
}

fn width_m(route: &Route) -> f32 {
    route
        .class
        .as_ref()
        .map_or(ROAD_WIDTH_M, |class| class.width_m)
}

fn way_along(route: &Route, points: Vec<Vec2>, buildings: &[Vec<Vec2>]) -> Roadway {
    let is_paved = route.class.as_ref().is_some_and(|class| class.is_paved);
    let mut way = Roadway {
        id: route.id.clone(),
        kind: if is_paved {
            StreetKind::Secondary
        } else {
            StreetKind::Main
        },
        width_m: width_m(route),
        points,
        water_m: None,
    };
    for detour in Detour::find_all(slice::from_ref(&way), buildings) {
        detour.lead_round(&mut way.points);
    }
    way
}

fn neighbours(routes: &[&Route]) -> Neighbours {
    let mut neighbours = Neighbours::new();
    for pair in routes.iter().flat_map(|route| route.corners.windows(2)) {
        let [from, to] = [pair[0], pair[1]].map(CornerKey::of);
        neighbours.entry(from).or_default().insert(to);
        neighbours.entry(to).or_default().insert(from);
    }
    neighbours
}

/// Splits a route at its junctions. Consecutive stretches share a corner.
fn split_at_junctions(corners: &[Vec2], neighbours: &Neighbours) -> Vec<Vec<Vec2>> {
    let mut stretches = Vec::new();
    let mut first = 0;
    for last in 1..corners.len() {
        let is_junction = neighbours[&CornerKey::of(corners[last])].len() != 2;
        if is_junction || last + 1 == corners.len() {
            stretches.push(corners[first..=last].to_vec());
            first = last;
        }
    }
    stretches
}
