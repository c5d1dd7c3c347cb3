//! Leads a track into the fields from each exit of a town that no road uses, so that its street
//! does not stop short in the grass.

use super::costs;
use super::routes::{Route, RouteOrder, terminals};
use super::stop::RoadStop;
use crate::generate::ways::{Aim, Router, Terminal};
use glam::Vec2;
use std::collections::HashSet;

/// How far a track runs from its exit. The shorter is tried if the land has no room for the longer.
const REACHES_M: [f32; 2] = [90.0, 30.0];

/// Routes that share a corner have the same bits for it.
fn bits(corner: Vec2) -> [u32; 2] {
    corner.to_array().map(f32::to_bits)
}

/// `routes` are the roads and the tracks that are there already.
pub fn find_all(router: &mut Router<'_>, order: &RouteOrder, routes: &[Route]) -> Vec<Route> {
    let taken = HashSet::from_iter(
        routes
            .iter()
            .flat_map(|route| &route.corners)
            .copied()
            .map(bits),
    );
    let mut tracks = Vec::new();
    for town in &order.towns {
        for &exit in town
            .exits
            .iter()
            .filter(|exit| !taken.contains(&bits(**exit)))
        {
            let found = REACHES_M
                .into_iter()
                .find_map(|reach_m| corners(router, town, exit, reach_m, &taken));
            tracks.extend(found.map(|corners| Route {
                id: format!("r-{}-f{:.0}-{:.0}", town.id, exit.x.abs(), exit.y.abs()),
                ends: [town.id.clone(), String::new()],
                class: order.track_class(),
                corners,
            }));
        }
    }
    tracks
}

/// Returns the cheapest line from an exit out to a distance. It ends sooner if it meets a road.
fn corners(
    router: &mut Router<'_>,
    town: &RoadStop,
    exit: Vec2,
    reach_m: f32,
    taken: &HashSet<[u32; 2]>,
) -> Option<Vec<Vec2>> {
    let lattice = &router.lattice;
    let limit_m = reach_m + 2.0 * lattice.cell_m;
    let is_an_end = |&node: &usize| {
        let at_m = lattice.position_m(node);
        let is_far_out = at_m.distance(exit) > reach_m
            && at_m.distance(town.centre_m) > town.rim_m + reach_m / 2.0;
        is_far_out || taken.contains(&bits(at_m))
    };
    let near = lattice.nodes_near(exit, limit_m).into_iter();
    let ends = Vec::from_iter(
        near.filter(is_an_end)
            .map(|node| Terminal { node, cost: 0.0 }),
    );
    let by_this_exit = RoadStop {
        exits: vec![exit],
        ..town.clone()
    };
    let starts = terminals(&costs::approaches(lattice, &by_this_exit, &[]));
    let aim = Aim::Within {
        centre_m: exit,
        radius_m: limit_m,
    };
    let nodes = router.route(&starts, &ends, aim)?;
    Some(
        [exit]
            .into_iter()
            .chain(
                nodes
                    .into_iter()
                    .map(|node| router.lattice.position_m(node)),
            )
            .collect(),
    )
}
