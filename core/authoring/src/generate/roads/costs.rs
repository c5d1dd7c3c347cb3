//! Builds the grid of costs over which roads are routed, and finds the cost of entering a town by
//! each exit, where a main street meets the town's enclosing circle (its rim).

use super::stop::RoadStop;
use crate::generate::land::{BuildableLand, Land};
use crate::generate::ways::{CLOSED, CellCost, GroundCosts, Lattice, Terminal};
use glam::Vec2;
use worldloom_runtime::geometry::{Changes, Key, noise, polyline};
use worldloom_runtime::world::layout;

/// The minimum size of the lattice's cells, and the maximum number along a side.
pub const MIN_CELL_M: f32 = 12.0;
const MAX_CELLS: f32 = 480.0;

/// A road keeps this far above the sea and the lakes.
const MIN_FREEBOARD_M: f32 = 0.6;
/// A road keeps this far from the world's east and south edges.
const EDGE_MARGIN_M: f32 = 6.0;
/// The cost per metre of open ground, which noise then varies so that roads wander.
const BASE_COST_PER_M: f32 = 1.2;
const NOISE_WAVELENGTH_CELLS: f32 = 12.0;
/// Each unit of slope above `HILLSIDE_SLOPE` adds `HILLSIDE_COST_PER_M`.
const HILLSIDE_SLOPE: f32 = 0.3;
const HILLSIDE_COST_PER_M: f32 = 8.0;
/// The extra cost of shores and banks.
const WET_COST_PER_M: f32 = 2.0;

/// A bridge costs about as much as this length of road.
const BRIDGE_M: f32 = 130.0;
/// A bridge's cost is spread over the nodes within this many cells of a river's edge.
const RIVER_MARGIN_CELLS: f32 = 0.75;
/// A road stays outside a town's rim by this distance plus this fraction of a cell.
const RIM_MARGIN_M: f32 = 4.0;
const RIM_MARGIN_CELLS: f32 = 0.3;

/// A road may start from the nodes within this many cells of an exit.
const APPROACH_REACH_CELLS: f32 = 1.8;
/// The minimum cosine between an approach and the direction straight out of town.
const MIN_APPROACH_COSINE: f32 = 0.2;
/// An approach costs this much per metre, minus its cosine with the direction straight out of town.
const APPROACH_COST_PER_M: f32 = 4.0;
/// The extra cost of an exit that already has a road, so that roads spread over a town's exits.
const USED_EXIT_COST: f32 = 40.0;

/// Maps the costs of the bare ground over the whole world.
pub fn of_ground(
    buildable: BuildableLand<'_>,
    earlier: Option<(&GroundCosts, &Changes)>,
) -> GroundCosts {
    let land = buildable.land;
    let key = land.key.label("roads");
    let cell_m = (land.field.size_m.max_element() / MAX_CELLS).max(MIN_CELL_M);
    let size_m = land.field.size_m + 2.0 * cell_m;
    GroundCosts::since(Vec2::splat(-cell_m), size_m, cell_m, earlier, |at_m| {
        cell_cost(buildable, key, cell_m, at_m)
    })
}

/// Builds a lattice on those, in which rivers are expensive, and towns and jetties are closed.
pub fn lattice(ground: &GroundCosts, land: &Land, stops: &[RoadStop]) -> Lattice {
    let mut lattice = Lattice::of_ground(ground);
    let cell_m = ground.cell_m;
    let bridge_cost_per_m = WET_COST_PER_M + BRIDGE_M / (2.0 * RIVER_MARGIN_CELLS * cell_m);
    for river in &land.waters.rivers {
        for (&point, width_m) in river.points.iter().zip(&river.widths_m) {
            let reach_m = width_m / 2.0 + RIVER_MARGIN_CELLS * cell_m;
            lattice.raise_costs(layout::flat(point), reach_m, bridge_cost_per_m);
        }
    }

    for stop in stops.iter().filter(|stop| !stop.is_placed_site) {
        close(&mut lattice, stop);
    }
    lattice
}

/// Keeps later routes off a town or a site.
pub fn close(lattice: &mut Lattice, stop: &RoadStop) {
    let reach_m = stop.rim_m + RIM_MARGIN_M + RIM_MARGIN_CELLS * lattice.cell_m;
    lattice.raise_costs(stop.centre_m, reach_m, CLOSED);
    for at_m in polyline::subdivided(&stop.jetty, MIN_CELL_M / 2.0) {
        lattice.raise_costs(at_m, MIN_CELL_M, CLOSED);
    }
}

fn cell_cost(buildable: BuildableLand<'_>, key: Key, cell_m: f32, at_m: Vec2) -> CellCost {
    let land = buildable.land;
    let height_m = land.field.height_at(at_m);
    let is_closed = height_m < land.water_level_m(at_m) + MIN_FREEBOARD_M
        || !land.field.contains(at_m + EDGE_MARGIN_M)
        || buildable.is_forbidden(at_m);

    let cost_per_m = if is_closed {
        CLOSED
    } else {
        let slope = land.field.gradient(at_m, cell_m / 2.0).length();
        BASE_COST_PER_M
            + noise::gradient(key, at_m / (NOISE_WAVELENGTH_CELLS * cell_m))
            + HILLSIDE_COST_PER_M * (slope - HILLSIDE_SLOPE).max(0.0)
            + WET_COST_PER_M * f32::from(!land.is_dry(at_m))
    };
    CellCost {
        height_m,
        cost_per_m,
    }
}

/// A node from which a town can be entered, and the exit that it leads to.
pub struct Approach {
    pub terminal: Terminal,
    pub exit: Vec2,
}

/// Returns the nodes from which a town can be entered, each by its cheapest exit.
pub fn approaches(lattice: &Lattice, stop: &RoadStop, used_exits: &[Vec2]) -> Vec<Approach> {
    let mut approaches = Vec::new();
    for &exit in &stop.exits {
        let outward = (exit - stop.centre_m).normalize_or_zero();
        let exit_cost = USED_EXIT_COST * f32::from(used_exits.contains(&exit));
        for node in lattice.nodes_near(exit, APPROACH_REACH_CELLS * lattice.cell_m) {
            let (direction, length_m) = (lattice.position_m(node) - exit).normalize_and_length();
            let cosine = direction.dot(outward);
            if cosine > MIN_APPROACH_COSINE {
                let cost = length_m * (APPROACH_COST_PER_M - cosine) + exit_cost;
                let terminal = Terminal { node, cost };
                approaches.push(Approach { terminal, exit });
            }
        }
    }

    approaches.sort_by(|a, b| {
        let by_node = a.terminal.node.cmp(&b.terminal.node);
        by_node.then(a.terminal.cost.total_cmp(&b.terminal.cost))
    });
    approaches.dedup_by_key(|approach| approach.terminal.node);
    approaches
}
