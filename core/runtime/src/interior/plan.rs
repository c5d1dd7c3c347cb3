//! Plans a whole building. Stairs are found for every storey, since each depends on those below it.
//! Rooms and furniture are planned only for the storeys that are asked for.

use super::fixtures::{add_arcades, add_hearths};
use super::floor::Floor;
use super::furniture::{Piece, furnish};
use super::rooms::{Layout, lay_out, straddles_rooms};
use super::shell::{LEVEL_M, Shell};
use super::stairs::find_stairs;
use super::table::{FixedPlan, RoomTable};
use super::walking::outline_of;
use crate::geometry::Key;
use crate::geometry::polygon::Polygon;
use glam::Vec2;
use std::ops::Range;

/// The thickness of an upper floor.
pub const SLAB_M: f32 = 0.2;
/// No stairs lead to a storey that is lower than this, or from one.
const MIN_STOREY_M: f32 = 2.2;

/// What is asked of a plan.
pub struct Brief<'a> {
    pub table: &'a RoomTable,
    /// An index into the table's functions.
    pub function: usize,
    pub chimneys: &'a [Vec2],
    pub storeys: Range<usize>,
    pub key: Key,
}

impl Brief<'_> {
    fn fixed_plan(&self, storey: usize) -> Option<&FixedPlan> {
        let plans = self.table.plans.iter();
        let suitable = Vec::from_iter(
            plans.filter(|plan| plan.function == self.function && plan.storeys.include(storey)),
        );
        suitable
            .get(self.key.label("plan").below(suitable.len()))
            .copied()
    }
}

/// A level part of a storey's ceiling.
#[derive(Debug, Clone)]
pub struct Ceiling {
    pub storey: usize,
    pub outline: Polygon<()>,
    pub height_m: f32,
    /// Whether it is the underside of the next floor, and not of the roof.
    pub is_slab: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Plan {
    pub floors: Vec<Floor>,
    /// One for each floor. It is `None` if that was not asked for, or nothing leads to it.
    pub layouts: Vec<Option<Layout>>,
    /// The furniture of each floor.
    pub pieces: Vec<Vec<Piece>>,
    pub ceilings: Vec<Ceiling>,
    /// Whether the designer's plan did not fit some floor, which was then divided as usual.
    pub has_dropped_fixed_plan: bool,
}

/// A plan, with what it was made from.
#[derive(Debug, Clone, Copy)]
pub struct PlannedBuilding<'a> {
    pub shell: &'a Shell,
    pub table: &'a RoomTable,
    pub plan: &'a Plan,
}

impl Plan {
    pub fn new(shell: &Shell, brief: &Brief<'_>) -> Self {
        let mut floors = Floor::all_in(shell);
        for floor in &mut floors {
            add_arcades(floor, shell);
            add_hearths(floor, brief.chimneys);
            floor.drop_blocked_entrances();
        }
        for upper in 0..floors.len() {
            add_stairs_to(upper, &mut floors, shell, brief);
        }

        let mut plan = Self {
            ceilings: ceilings_of(&floors, shell),
            ..Self::default()
        };
        for (index, floor) in floors.iter().enumerate() {
            let key = brief.key.label("floor").with(index as u64);
            let fixed_plan = brief.fixed_plan(floor.storey);
            let layout = if brief.storeys.contains(&floor.storey) {
                lay_out(floor, brief.table, brief.function, fixed_plan, key)
            } else {
                None
            };

            let mut pieces = Vec::new();
            if let Some(layout) = &layout {
                plan.has_dropped_fixed_plan |= fixed_plan.is_some() && !layout.is_fixed;
                let ceiling_m = |at| plan.clear_height_m(at, floor, shell);
                for (number, room) in layout.rooms.iter().enumerate() {
                    let key = key.label("room").with(number as u64);
                    pieces.extend(furnish(room, layout, floor, brief.table, ceiling_m, key));
                }
            }
            plan.layouts.push(layout);
            plan.pieces.push(pieces);
        }
        plan.floors = floors;
        plan
    }

    /// Returns how many storeys it has, counting any that no stairs reach.
    pub fn storey_count(&self) -> usize {
        self.floors
            .iter()
            .map(|floor| floor.storey + 1)
            .max()
            .unwrap_or(0)
    }

    /// Returns the height from a floor up to the ceiling over a place on it.
    pub fn clear_height_m(&self, at: Vec2, floor: &Floor, shell: &Shell) -> f32 {
        let mut ceilings = self.ceilings.iter();
        let over =
            ceilings.find(|ceiling| ceiling.storey == floor.storey && ceiling.outline.contains(at));
        let top_m = over
            .map(|ceiling| ceiling.height_m)
            .or(shell.ceiling_over(at, floor.floor_m));
        top_m.map_or(floor.height_m, |top_m| top_m - floor.floor_m)
    }
}

fn add_stairs_to(upper: usize, floors: &mut [Floor], shell: &Shell, brief: &Brief<'_>) {
    let unit_of = |floor: &Floor| shell.layers[floor.layer].unit;
    for lower in 0..upper {
        let (below, above) = (&floors[lower], &floors[upper]);
        if below.storey + 1 != above.storey
            || unit_of(below) != unit_of(above)
            || below.height_m.min(above.height_m) < MIN_STOREY_M
        {
            continue;
        }
        let fixed = [below, above].map(|floor| brief.fixed_plan(floor.storey).zip(Some(floor)));
        let key = brief.key.label("stairs").with(upper as u64);
        let found = find_stairs(floors, [lower, upper], key, |place| {
            fixed
                .iter()
                .flatten()
                .any(|(plan, floor)| straddles_rooms(plan, floor, place))
        });
        if let Some(stairs) = found {
            floors[lower].departures.push(stairs);
            floors[upper].arrival = Some(stairs);
            return;
        }
    }
}

/// Returns the underside of each upper floor, less its stairwell, and of each roof.
fn ceilings_of(floors: &[Floor], shell: &Shell) -> Vec<Ceiling> {
    let mut ceilings = Vec::new();
    for floor in floors.iter().filter(|floor| floor.storey > 0) {
        let layer = &shell.layers[floor.layer];
        let mut outline = floor.outline.clone();
        if !layer.ledges.is_empty() {
            outline = outline.overlap(&layer.over_air);
        }
        if let Some(stairs) = &floor.arrival {
            outline = outline.difference(&outline_of(&stairs.place), ());
        }
        ceilings.push(Ceiling {
            storey: floor.storey - 1,
            outline,
            height_m: floor.floor_m - SLAB_M,
            is_slab: true,
        });
    }

    for layer in shell
        .layers
        .iter()
        .filter(|layer| !layer.soffits.is_empty())
    {
        let under = floors.iter().filter(|floor| {
            shell.layers[floor.layer].unit == layer.unit && floor.floor_m < layer.top_m - LEVEL_M
        });
        ceilings.push(Ceiling {
            storey: under.map(|floor| floor.storey).max().unwrap_or(0),
            outline: layer.soffits.clone(),
            height_m: layer.top_m,
            is_slab: false,
        });
    }
    ceilings
}
