//! Routes ferries over open water, between the ports that no good road joins.

use super::routes::{RoadDistances, neighbouring_pairs};
use super::stop::RoadStop;
use crate::generate::land::Land;
use crate::generate::shapes::simplified;
use crate::generate::ways::{
    Aim, CLOSED, CellCost, Ferry, GroundCosts, Lattice, Router, Searches, Terminal,
};
use glam::Vec2;
use worldloom_runtime::geometry::{Changes, polyline};

/// The minimum size of the lattice's cells, and the maximum number along a side.
const MIN_CELL_M: f32 = 16.0;
const MAX_CELLS: f32 = 400.0;
const MIN_DEPTH_M: f32 = 0.3;
/// Water that is shallower than this costs more, so that a course keeps off the shore.
const SHOAL_DEPTH_M: f32 = 6.0;
const SHOAL_COST_PER_M: f32 = 2.0;
/// Two ports get no ferry if the journey between them is under this many times their distance.
const MAX_DETOUR: f32 = 2.2;
/// A ferry is kept only if its course is at most this fraction of the existing journey.
const MAX_JOURNEY_FRACTION: f32 = 0.55;
/// The search stays inside an ellipse, whose long axis is this many times the ports' distance and
/// this much more.
const SEARCH_STRETCH: f32 = 1.7;
const SEARCH_MARGIN_M: f32 = 600.0;
const BERTH_REACH_CELLS: f32 = 1.8;
const SMOOTHING_PASSES: usize = 3;
const TOLERANCE_M: f32 = 0.5;

/// What one run has found out about the water, for the next.
#[derive(Default)]
pub struct Seaways {
    costs: Option<GroundCosts>,
    searches: Searches,
}

pub fn find_all(
    land: &Land,
    towns: &[RoadStop],
    journeys: &mut RoadDistances,
    earlier: Option<(&Seaways, &Changes)>,
) -> (Vec<Ferry>, Seaways) {
    let mut seaways = Seaways::default();
    let mut router = None;
    let mut ferries = Vec::new();
    for ends in neighbouring_pairs(towns, |town| !town.berths.is_empty()) {
        let [from, to] = ends.map(|stop| &towns[stop]);
        let journey_m = journeys.length_m(ends);
        let water_m = land.water_level_m(from.berths[0]);
        if journey_m < MAX_DETOUR * from.centre_m.distance(to.centre_m)
            || water_m != land.water_level_m(to.berths[0])
        {
            continue;
        }
        let router = router.get_or_insert_with(|| {
            let known = earlier.and_then(|(old, changes)| Some((old.costs.as_ref()?, changes)));
            let costs = seaways.costs.insert(water_costs(land, known));
            Router::new(
                Lattice::of_ground(costs),
                earlier.map(|(old, _)| &old.searches),
            )
        });
        let course = find_course(router, from, to);
        if let Some(points) =
            course.filter(|points| polyline::length(points) < MAX_JOURNEY_FRACTION * journey_m)
        {
            journeys.add_road(ends, polyline::length(&points));
            ferries.push(Ferry {
                from: from.id.clone(),
                to: to.id.clone(),
                points,
                water_m,
            });
        }
    }
    seaways.searches = router.map(|router| router.searches).unwrap_or_default();
    (ferries, seaways)
}

fn water_costs(land: &Land, earlier: Option<(&GroundCosts, &Changes)>) -> GroundCosts {
    let cell_m = (land.field.size_m.max_element() / MAX_CELLS).max(MIN_CELL_M);
    GroundCosts::since(Vec2::ZERO, land.field.size_m, cell_m, earlier, |at_m| {
        let depth_m = land.water_level_m(at_m) - land.field.height_at(at_m);
        let shallowness = (1.0 - depth_m / SHOAL_DEPTH_M).max(0.0);
        CellCost {
            height_m: 0.0,
            cost_per_m: if depth_m < MIN_DEPTH_M {
                CLOSED
            } else {
                1.0 + SHOAL_COST_PER_M * shallowness
            },
        }
    })
}

fn find_course(router: &mut Router<'_>, from: &RoadStop, to: &RoadStop) -> Option<Vec<Vec2>> {
    let lattice = &router.lattice;
    let nearest_berth = |port: &RoadStop, to_m: Vec2| {
        port.berths
            .iter()
            .copied()
            .min_by(|a, b| a.distance(to_m).total_cmp(&b.distance(to_m)))
    };
    let (start, end) = (
        nearest_berth(from, to.centre_m)?,
        nearest_berth(to, from.centre_m)?,
    );
    let terminals = |berth: Vec2| {
        let nodes = lattice
            .nodes_near(berth, BERTH_REACH_CELLS * lattice.cell_m)
            .into_iter();
        Vec::from_iter(nodes.map(|node| Terminal {
            node,
            cost: lattice.position_m(node).distance(berth),
        }))
    };
    let (starts, ends) = (terminals(start), terminals(end));
    let aim = Aim::Across {
        foci_m: [start, end],
        long_axis_m: SEARCH_STRETCH * start.distance(end) + SEARCH_MARGIN_M,
        rim_m: 0.0,
        margin_m: 0.0,
    };
    let nodes = router.route(&starts, &ends, aim)?;

    let between = nodes
        .into_iter()
        .map(|node| router.lattice.position_m(node));
    let mut points = Vec::from_iter([start].into_iter().chain(between).chain([end]));
    polyline::relax(&mut points, SMOOTHING_PASSES);
    Some(simplified(&points, TOLERANCE_M))
}
