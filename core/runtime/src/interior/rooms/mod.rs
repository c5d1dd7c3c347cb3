//! Divides a floor into rooms, and joins them by doors.
//!
//! Several divisions are tried: by straight cuts, and along a corridor. Each is checked and given
//! doors by the same code, and the cheapest is kept. If none works, the floor is one room.

mod cells;
mod corridor;
mod cuts;
mod doors;
mod fixed;
mod programme;
mod splitting;

pub use cells::{PARTITION_M, WallKind, axis_of, extent, main_axis};
pub use doors::{DOOR_SIZE_M, Layout, Room};
pub use fixed::straddles_rooms;

use super::floor::Floor;
use super::table::{FixedPlan, RoomTable};
use crate::geometry::Key;
use cells::Cell;
use cuts::Constraints;
use splitting::Splitter;

/// How many divisions by straight cuts are tried. A floor of many rooms gets fewer.
const ATTEMPTS: u64 = 4;
const MANY_ROOMS: usize = 10;
const ATTEMPTS_FOR_MANY: u64 = 2;
const COST_PER_MISSING_ROOM: f32 = 3.0;

/// Returns `None` if nothing leads to the floor, or the table has no rooms for the function.
pub fn lay_out(
    floor: &Floor,
    table: &RoomTable,
    function: usize,
    fixed_plan: Option<&FixedPlan>,
    key: Key,
) -> Option<Layout> {
    let constraints = Constraints::of(floor)?;
    let connect = |cells: Vec<Cell>| doors::connect(cells, &constraints, table);
    if let Some(plan) = fixed_plan
        && let Some(layout) = connect(fixed::divide(plan, &constraints))
    {
        return Some(Layout {
            is_fixed: true,
            ..layout
        });
    }

    let wanted = programme::rooms_for(floor, table, function);
    let first = *wanted.first()?;
    let outline = floor.outline.relabelled(|_, ()| WallKind::Outer);
    let mut divisions = Vec::new();
    if wanted.len() > 1 {
        if table.rooms[first.kind].is_corridor {
            divisions.extend(corridor::divisions(&outline, &wanted, &constraints, key));
        }
        let attempts = if wanted.len() > MANY_ROOMS {
            ATTEMPTS_FOR_MANY
        } else {
            ATTEMPTS
        };
        for attempt in 0..attempts {
            let mut splitter = Splitter::new(&constraints, None);
            splitter.divide(outline.clone(), &wanted, key.with(attempt));
            divisions.push(splitter.cells);
        }
    }

    let cost = |layout: &Layout| {
        let missing = wanted.len().saturating_sub(layout.rooms.len());
        layout.cost + COST_PER_MISSING_ROOM * missing as f32
    };
    // A corridor with no rooms off it is no corridor.
    divisions.retain(|cells| cells.len() > 1);
    let only = programme::only_room(floor, table, function).unwrap_or(first.kind);
    let layouts = divisions.into_iter().filter_map(connect);
    layouts
        .min_by(|a, b| cost(a).total_cmp(&cost(b)))
        .or_else(|| {
            connect(vec![Cell {
                outline,
                kind: only,
            }])
        })
}
