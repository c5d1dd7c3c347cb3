//! Routes a track from each site to the nearest road, track or town.

use super::costs::{self, Approach};
use super::routes::{Route, RouteOrder, exit_from, terminals};
use super::stop::RoadStop;
use crate::generate::ways::{Aim, Lattice, Router, Terminal};
use glam::Vec2;

/// A track may join a road at any of this many of its nearest nodes.
const JOINING_NODES: usize = 24;
/// They are first looked for within this distance.
const FIRST_RADIUS_M: f32 = 700.0;
/// The search goes this many times as far as the nearest goal, and this much farther.
const SEARCH_STRETCH: f32 = 1.6;
const SEARCH_MARGIN_M: f32 = 300.0;

/// The nodes that roads and tracks run over, once for each.
#[derive(Default)]
struct PavedNodes {
    nodes: Vec<usize>,
    positions_m: Vec<Vec2>,
}

impl PavedNodes {
    fn extend(&mut self, lattice: &Lattice, nodes: Vec<usize>) {
        (self.positions_m).extend(nodes.iter().map(|&node| lattice.position_m(node)));
        self.nodes.extend(nodes);
    }

    /// Returns those at which a track from a position may end, the nearest first.
    fn nearest(&self, at_m: Vec2) -> Vec<usize> {
        let count = JOINING_NODES.min(self.nodes.len());
        let mut near = Vec::new();
        let mut radius_m = FIRST_RADIUS_M;
        while near.len() < count {
            near.clear();
            for (position_m, &node) in self.positions_m.iter().zip(&self.nodes) {
                if position_m.distance_squared(at_m) < radius_m * radius_m {
                    near.push((position_m.distance(at_m).to_bits(), node));
                }
            }
            radius_m *= 2.0;
        }
        near.sort_unstable();
        near[..count].iter().map(|&(_, node)| node).collect()
    }
}

/// `paved_nodes` are the nodes that the roads run over.
pub fn find_all(
    router: &mut Router<'_>,
    order: &RouteOrder,
    paved_nodes: Vec<usize>,
) -> Vec<Route> {
    let mut paved = PavedNodes::default();
    paved.extend(&router.lattice, paved_nodes);
    let mut tracks = Vec::new();
    for site in &order.sites {
        let lattice = &router.lattice;
        let town = order
            .towns
            .iter()
            .filter(|town| !town.exits.is_empty())
            .min_by(|a, b| gap_m(a, site).total_cmp(&gap_m(b, site)));
        let into_town = town.map_or(Vec::new(), |town| costs::approaches(lattice, town, &[]));
        let way_out = way_out(site, &order.towns, lattice.cell_m);
        let start = way_out.as_ref().unwrap_or(site);
        let Some(nodes) = find_nodes(router, start, &into_town, &paved) else {
            continue;
        };

        let last = nodes[nodes.len() - 1];
        let exit = exit_from(&into_town, last).filter(|_| !paved.nodes.contains(&last));
        let between = nodes.iter().map(|&node| router.lattice.position_m(node));
        tracks.push(Route {
            id: format!("r-{}", site.id),
            ends: [
                site.id.clone(),
                town.filter(|_| exit.is_some())
                    .map(|town| town.id.clone())
                    .unwrap_or_default(),
            ],
            class: order.track_class(),
            corners: site
                .exits
                .iter()
                .copied()
                .chain(way_out.into_iter().flat_map(|stop| stop.exits))
                .chain(between)
                .chain(exit)
                .collect(),
        });
        router.lattice.pave(&nodes);
        paved.extend(&router.lattice, nodes);
    }
    tracks
}

/// The lattice is closed within a town's rim. For a site whose gate is there, returns the place
/// straight outwards from which its track can be routed.
fn way_out(site: &RoadStop, towns: &[RoadStop], cell_m: f32) -> Option<RoadStop> {
    let gate_m = *site.exits.first()?;
    let town = towns
        .iter()
        .find(|town| gate_m.distance(town.centre_m) < town.rim_m)?;
    let outwards = (gate_m - town.centre_m).try_normalize()?;
    Some(RoadStop {
        exits: vec![town.centre_m + outwards * (town.rim_m + cell_m / 2.0)],
        ..site.clone()
    })
}

fn gap_m(town: &RoadStop, site: &RoadStop) -> f32 {
    town.centre_m.distance(site.centre_m) - town.rim_m
}

fn find_nodes(
    router: &mut Router<'_>,
    site: &RoadStop,
    into_town: &[Approach],
    paved: &PavedNodes,
) -> Option<Vec<usize>> {
    let lattice = &router.lattice;
    let distance_m = |node: usize| lattice.position_m(node).distance(site.centre_m);
    let mut ends = terminals(into_town);
    let joining = paved.nearest(site.centre_m).into_iter();
    ends.extend(joining.map(|node| Terminal { node, cost: 0.0 }));

    let nearest_m = ends
        .iter()
        .map(|end| distance_m(end.node))
        .reduce(f32::min)?;
    let starts = terminals(&costs::approaches(lattice, site, &[]));
    let aim = Aim::Outwards {
        centre_m: site.centre_m,
        nearest_end_m: nearest_m,
        limit_m: SEARCH_STRETCH * nearest_m + SEARCH_MARGIN_M,
    };
    router.route(&starts, &ends, aim)
}
