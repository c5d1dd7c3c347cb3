//! Turns the routes between towns into a road network. It splits them at their junctions, and
//! builds each stretch between two junctions once, however many roads share it.

use super::routes::{Route, Routes};
use super::smoothing::smoothed;
use crate::generate::land::Land;
use crate::generate::ways::{NetworkRoad, ROAD_WIDTH_M, RoadNetwork, RoadPart, bridged};
use crate::project::Roadway;
use glam::Vec2;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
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

/// Builds the smoothed and bridged roads of all the routes whose ids are not in `removed`.
pub fn network(routes: &Routes, land: &Land, removed: &[String]) -> RoadNetwork {
    let mut kept = Vec::from_iter(&routes.routes);
    kept.retain(|route| !removed.contains(&route.id));
    let neighbours = neighbours(&kept);

    let mut network = RoadNetwork::default();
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
                let way = Roadway {
                    id: route.id.clone(),
                    kind: StreetKind::Main,
                    width_m: ROAD_WIDTH_M,
                    points: smoothed(stretch, &routes.stops),
                    water_m: None,
                };
                network.add_ways(bridged(land, &way))
            });
            if is_backwards {
                parts.extend(ways.clone().rev().map(RoadPart::backwards));
            } else {
                parts.extend(ways.clone().map(RoadPart::forwards));
            }
        }

        let [from, to] = route.ends.map(|stop| routes.stops[stop].id.clone());
        network.roads.push(NetworkRoad {
            id: route.id.clone(),
            from,
            to,
            parts,
        });
    }
    network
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
