//! Divides the map into the territories of communities (factions), with a multi-source Dijkstra
//! search from their centres. Each centre has a travel budget, its influence, and a path's cost is
//! the fraction of that budget that it uses up.

use super::{OwnerMap, SIDE, UNOWNED};
use crate::generate::compass::MOVES;
use crate::project::Growth;
use glam::{IVec2, Vec2};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::{Community, CommunityId};

/// How far the greatest influence carries over barren, level land, as a multiple of the world's
/// longer side.
const REACH: f32 = 1.15;
const MAX_INFLUENCE: f32 = 100.0;
/// The metres of level travel that one metre of climb is worth.
const CLIMB_COST: f32 = 2.5;

/// A point from which a community's influence spreads. It omits the name and styles, so that
/// changing those does not invalidate the cached territory.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct InfluenceCentre {
    community: CommunityId,
    /// From 0 to 1, from the world's north-west corner.
    position: Vec2,
    influence: f32,
}

impl InfluenceCentre {
    pub fn all(communities: &[Community<Growth>]) -> Vec<Self> {
        let mut centres = Vec::new();
        for community in communities {
            for &position in &community.growth.centres {
                centres.push(Self {
                    community: community.id,
                    position,
                    influence: community.growth.influence,
                });
            }
        }
        centres
    }
}

/// A cell of the land that influence travels over.
#[derive(Debug, Clone, Copy, Default)]
pub struct TravelCell {
    pub height_m: f32,
    /// The cost of a level metre across it.
    pub cost: f32,
}

/// A centre's influence arriving at a cell, packed into one integer so that the queue is fast.
///
/// From the highest bit: 32 bits for the fraction of influence spent, 8 for x, 8 for z and 16 for
/// the centre's index. Non-negative floats sort in the same order as their bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival(u64);

impl Arrival {
    fn new(spent: f32, (x, z): (usize, usize), centre: u16) -> Self {
        Self(u64::from(spent.to_bits()) << 32 | (x << 24 | z << 16) as u64 | u64::from(centre))
    }

    fn spent(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }

    fn cell(self) -> (usize, usize) {
        let x = (self.0 >> 24) as u8;
        let z = (self.0 >> 16) as u8;
        (x.into(), z.into())
    }

    fn centre(self) -> u16 {
        self.0 as u16
    }
}

/// Returns the owner of each of `cells`, which cover a world of `size_m`.
pub fn spread(size_m: Vec2, centres: &[InfluenceCentre], cells: &Grid<TravelCell>) -> OwnerMap {
    let lengths_m = MOVES.map(|step| (step.as_vec2() * size_m / cells.steps()).length());
    // Starting at 1 leaves unowned each cell that would take all of a centre's influence.
    let mut least_spent = cells.map(|_| 1.0_f32);
    let mut owners = cells.map(|_| UNOWNED);

    let mut queue = BinaryHeap::new();
    for (index, centre) in centres.iter().enumerate() {
        let cell = cells.nearest_cell(centre.position);
        queue.push(Reverse(Arrival::new(0.0, cell, index as u16)));
    }

    while let Some(Reverse(arrival)) = queue.pop() {
        let here = arrival.cell();
        if owners[here] != UNOWNED {
            continue;
        }
        let centre = &centres[usize::from(arrival.centre())];
        owners[here] = centre.community.cell();

        let spent_per_m = MAX_INFLUENCE / (centre.influence * REACH * size_m.max_element());
        for (&step, &length_m) in MOVES.iter().zip(&lengths_m) {
            let next @ (x, z) = shifted(here, step);
            if x >= SIDE || z >= SIDE || owners[next] != UNOWNED {
                continue;
            }

            let from = cells[here];
            let to = cells[next];
            // The cell half way counts too, or a knight's move could leap a river.
            let half_way = cells[shifted(here, step / 2)];
            let cost = half_way.cost.max((from.cost + to.cost) / 2.0);
            let effort_m = length_m * cost + (to.height_m - from.height_m).abs() * CLIMB_COST;

            let spent = arrival.spent() + effort_m * spent_per_m;
            if spent < least_spent[next] {
                least_spent[next] = spent;
                queue.push(Reverse(Arrival::new(spent, next, arrival.centre())));
            }
        }
    }
    owners
}

/// Moves a cell by a step. A step off the west or north edge wraps to a huge index, which fails the
/// caller's bounds check.
fn shifted((x, z): (usize, usize), step: IVec2) -> (usize, usize) {
    (
        x.wrapping_add_signed(step.x as isize),
        z.wrapping_add_signed(step.y as isize),
    )
}
