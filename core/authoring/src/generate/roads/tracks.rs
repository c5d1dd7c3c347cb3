//! Routes a track from each site to the nearest road, track or town.

use super::costs::{self, Approach};
use super::routes::{Route, RouteOrder, exit_from, terminals};
use super::stop::RoadStop;
use crate::generate::ways::{Aim, Router, Terminal};

/// A track may join a road at any of this many of its nearest nodes.
const JOINING_NODES: usize = 24;
/// The search goes this many times as far as the nearest goal, and this much farther.
const SEARCH_STRETCH: f32 = 1.6;
const SEARCH_MARGIN_M: f32 = 300.0;

/// `paved_nodes` are the nodes that the roads run over.
pub fn find_all(
    router: &mut Router<'_>,
    order: &RouteOrder,
    mut paved_nodes: Vec<usize>,
) -> Vec<Route> {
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
        let Some(nodes) = find_nodes(router, start, &into_town, &mut paved_nodes) else {
            continue;
        };

        let last = nodes[nodes.len() - 1];
        let exit = exit_from(&into_town, last).filter(|_| !paved_nodes.contains(&last));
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
        paved_nodes.extend(nodes);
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
    paved_nodes: &mut [usize],
) -> Option<Vec<usize>> {
    let lattice = &router.lattice;
    let distance_m = |node: usize| lattice.position_m(node).distance(site.centre_m);
    let by_distance =
        |a: &usize, b: &usize| distance_m(*a).total_cmp(&distance_m(*b)).then(a.cmp(b));
    let count = JOINING_NODES.min(paved_nodes.len());
    if count < paved_nodes.len() {
        paved_nodes.select_nth_unstable_by(count, by_distance);
    }
    paved_nodes[..count].sort_by(by_distance);
    let mut ends = terminals(into_town);
    ends.extend(
        paved_nodes
            .iter()
            .take(JOINING_NODES)
            .map(|&node| Terminal { node, cost: 0.0 }),
    );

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
