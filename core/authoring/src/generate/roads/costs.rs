//! What it costs to lay a road at each place in the world, and to enter a town by each exit.

use super::stop::RoadStop;
use crate::generate::land::BuildableLand;
use crate::generate::ways::{CLOSED, CellCost, Lattice, Terminal};
use glam::Vec2;
use worldloom_runtime::geometry::{Key, noise, polyline};
use worldloom_runtime::world::layout;

/// The lattice's cells are no smaller than this, and there are no more than so many along a side.
pub const MIN_CELL_M: f32 = 12.0;
const MAX_CELLS: f32 = 480.0;

/// A road keeps this far above the sea and the lakes.
const MIN_FREEBOARD_M: f32 = 0.6;
/// A road keeps this far from the world's east and south edges.
const EDGE_MARGIN_M: f32 = 6.0;
/// The toll of open ground, which noise then varies so that roads wander.
const BASE_TOLL: f32 = 1.2;
const NOISE_WAVELENGTH_CELLS: f32 = 12.0;
/// Ground steeper than this adds the toll below for each unit of slope.
const HILLSIDE_SLOPE: f32 = 0.3;
const HILLSIDE_TOLL: f32 = 8.0;
/// What shores and banks add to the toll.
const WET_TOLL: f32 = 2.0;

/// A bridge costs about as much as this length of road.
const BRIDGE_M: f32 = 130.0;
/// That cost is laid on the nodes within this many cells of a river's edge, on either side.
const RIVER_MARGIN_CELLS: f32 = 0.75;
/// A road keeps outside a town's rim by this distance and this share of a cell.
const RIM_MARGIN_M: f32 = 4.0;
const RIM_MARGIN_CELLS: f32 = 0.3;

/// A road may start from the nodes within this many cells of an exit.
const APPROACH_REACH_CELLS: f32 = 1.8;
/// The least cosine between an approach and the direction straight out of town.
const MIN_APPROACH_COSINE: f32 = 0.2;
/// A metre of an approach costs this much, less that cosine.
const APPROACH_TOLL: f32 = 4.0;
/// What an exit costs if a road has it already, so that roads spread over a town's exits.
const USED_EXIT_COST: f32 = 40.0;

/// A lattice over the whole world, with rivers made dear, and towns and jetties closed.
pub fn lattice(buildable: BuildableLand<'_>, stops: &[RoadStop]) -> Lattice {
    let land = buildable.land;
    let key = land.key.label("roads");
    let cell_m = (land.field.size_m.max_element() / MAX_CELLS).max(MIN_CELL_M);
    let size_m = land.field.size_m + 2.0 * cell_m;
    let mut lattice = Lattice::new(Vec2::splat(-cell_m), size_m, cell_m, |at_m| {
        cell_cost(buildable, key, cell_m, at_m)
    });

    let bridge_toll = WET_TOLL + BRIDGE_M / (2.0 * RIVER_MARGIN_CELLS * cell_m);
    for river in &land.waters.rivers {
        for (&point, width_m) in river.points.iter().zip(&river.widths_m) {
            let reach_m = width_m / 2.0 + RIVER_MARGIN_CELLS * cell_m;
            lattice.raise_tolls(layout::flat(point), reach_m, bridge_toll);
        }
    }

    for stop in stops {
        let reach_m = stop.rim_m + RIM_MARGIN_M + RIM_MARGIN_CELLS * cell_m;
        lattice.raise_tolls(stop.centre_m, reach_m, CLOSED);
        for at_m in polyline::subdivided(&stop.jetty, MIN_CELL_M / 2.0) {
            lattice.raise_tolls(at_m, MIN_CELL_M, CLOSED);
        }
    }
    lattice
}

fn cell_cost(buildable: BuildableLand<'_>, key: Key, cell_m: f32, at_m: Vec2) -> CellCost {
    let land = buildable.land;
    let height_m = land.field.height_at(at_m);
    let is_closed = height_m < land.water_level_m(at_m) + MIN_FREEBOARD_M
        || !land.field.contains(at_m + EDGE_MARGIN_M)
        || buildable.is_forbidden(at_m);

    let toll = if is_closed {
        CLOSED
    } else {
        let slope = land.field.gradient(at_m, cell_m / 2.0).length();
        BASE_TOLL
            + noise::gradient(key, at_m / (NOISE_WAVELENGTH_CELLS * cell_m))
            + HILLSIDE_TOLL * (slope - HILLSIDE_SLOPE).max(0.0)
            + WET_TOLL * f32::from(!land.is_dry(at_m))
    };
    CellCost { height_m, toll }
}

/// A node from which a town can be entered, and the exit that it leads to.
pub struct Approach {
    pub terminal: Terminal,
    pub exit: Vec2,
}

/// The nodes from which a town can be entered, each by its cheapest exit.
pub fn approaches(lattice: &Lattice, stop: &RoadStop, used_exits: &[Vec2]) -> Vec<Approach> {
    let mut approaches = Vec::new();
    for &exit in &stop.exits {
        let outward = (exit - stop.centre_m).normalize_or_zero();
        let exit_cost = USED_EXIT_COST * f32::from(used_exits.contains(&exit));
        for node in lattice.nodes_near(exit, APPROACH_REACH_CELLS * lattice.cell_m) {
            let (direction, length_m) = (lattice.place(node) - exit).normalize_and_length();
            let cosine = direction.dot(outward);
            if cosine > MIN_APPROACH_COSINE {
                let cost = length_m * (APPROACH_TOLL - cosine) + exit_cost;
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
