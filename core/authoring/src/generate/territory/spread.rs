//! Divides the map into the territories of communities (factions), with a multi-source Dijkstra
//! search from their centres. Each centre has a travel budget, its influence, and a path's cost is
//! the fraction of that budget that it uses up.

use super::{OwnerMap, SIDE, UNOWNED};
use crate::generate::compass::MOVES;
use crate::project::Growth;
use glam::{IVec2, USizeVec2, Vec2};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;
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
    fn new(spent: f32, cell: IVec2, centre: u16) -> Self {
        let place = (cell.x as u64) << 24 | (cell.y as u64) << 16;
        Self(u64::from(spent.to_bits()) << 32 | place | u64::from(centre))
    }

    fn spent(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }

    fn cell(self) -> IVec2 {
        let x = (self.0 >> 24) as u8;
        let z = (self.0 >> 16) as u8;
        IVec2::new(x.into(), z.into())
    }

    fn centre(self) -> u16 {
        self.0 as u16
    }
}

/// Gives arrivals in order. Only those of the current band of influence are in a heap, which stays
/// small and quick.
struct ArrivalQueue {
    current: BinaryHeap<Reverse<Arrival>>,
    band: usize,
    waiting: Vec<Vec<Arrival>>,
}

impl ArrivalQueue {
    const BANDS: usize = 4096;

    fn new() -> Self {
        Self {
            current: BinaryHeap::new(),
            band: 0,
            waiting: vec![Vec::new(); Self::BANDS],
        }
    }

    /// The arrival must have some influence left.
    fn push(&mut self, arrival: Arrival) {
        let band = (arrival.spent() * Self::BANDS as f32) as usize;
        if band <= self.band {
            self.current.push(Reverse(arrival));
        } else {
            self.waiting[band].push(arrival);
        }
    }

    /// It may leave out arrivals that are no longer needed.
    fn pop(&mut self, is_needed: impl Fn(&Arrival) -> bool) -> Option<Arrival> {
        while self.current.is_empty() {
            self.band += 1;
            let arrivals = self.waiting.get(self.band)?.iter().copied();
            self.current
                .extend(arrivals.filter(&is_needed).map(Reverse));
        }
        self.current.pop().map(|Reverse(arrival)| arrival)
    }
}

/// The search works on a grid with this many more cells on each side, so that no move leaves it.
const MARGIN: i32 = 2;
const PADDED_SIDE: i32 = SIDE as i32 + 2 * MARGIN;
/// In place of the least that a cell has been reached with, it says that nothing may arrive there.
const CLOSED: f32 = -1.0;

fn padded_index(cell: IVec2) -> usize {
    ((cell.y + MARGIN) * PADDED_SIDE + cell.x + MARGIN) as usize
}

/// Returns the owner of each of `cells`, which cover a world of `size_m`.
pub fn spread(size_m: Vec2, centres: &[InfluenceCentre], cells: &Grid<TravelCell>) -> OwnerMap {
    let lengths_m = MOVES.map(|step| (step.as_vec2() * size_m / cells.steps()).length());
    let offset_of = |step: IVec2| (step.y * PADDED_SIDE + step.x) as isize;
    let offsets = MOVES.map(|step| [offset_of(step), offset_of(step / 2)]);

    let mut padded = vec![TravelCell::default(); PADDED_SIDE.pow(2) as usize];
    let mut least_spent = vec![CLOSED; padded.len()];
    for (z, row) in cells.cells().chunks(SIDE).enumerate() {
        let first = padded_index(IVec2::new(0, z as i32));
        padded[first..first + SIDE].copy_from_slice(row);
        // Starting at 1 leaves unowned each cell that would take all of a centre's influence.
        least_spent[first..first + SIDE].fill(1.0);
    }

    let mut queue = ArrivalQueue::new();
    for (index, centre) in centres.iter().enumerate() {
        let cell = USizeVec2::from(cells.nearest_cell(centre.position));
        queue.push(Arrival::new(0.0, cell.as_ivec2(), index as u16));
    }

    let mut owners = cells.map(|_| UNOWNED);
    while let Some(arrival) =
        queue.pop(|arrival| arrival.spent() <= least_spent[padded_index(arrival.cell())])
    {
        let here = padded_index(arrival.cell());
        if mem::replace(&mut least_spent[here], CLOSED) == CLOSED {
            continue;
        }
        let centre = &centres[usize::from(arrival.centre())];
        owners[arrival.cell().as_usizevec2().into()] = centre.community.cell();

        let spent_per_m = MAX_INFLUENCE / (centre.influence * REACH * size_m.max_element());
        let from = padded[here];
        for (heading, [offset, half_offset]) in offsets.into_iter().enumerate() {
            let next = here.wrapping_add_signed(offset);
            let to = padded[next];
            // The cell half way counts too, or a knight's move could leap a river.
            let half_way = padded[here.wrapping_add_signed(half_offset)].cost;
            let mean = (from.cost + to.cost) / 2.0;
            let cost = if half_way > mean { half_way } else { mean };
            let climb_m = (to.height_m - from.height_m).abs();
            let effort_m = lengths_m[heading] * cost + climb_m * CLIMB_COST;

            let spent = arrival.spent() + effort_m * spent_per_m;
            if spent < least_spent[next] {
                least_spent[next] = spent;
                let cell = arrival.cell() + MOVES[heading];
                queue.push(Arrival::new(spent, cell, arrival.centre()));
            }
        }
    }
    owners
}
