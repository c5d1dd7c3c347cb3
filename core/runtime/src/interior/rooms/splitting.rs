//! Divides a region among some rooms by straight cuts: the list is halved, the region is cut in the
//! same proportion, and so on for each half.

use super::cells::{Cell, Outline, PARTITION_M, WallKind, elongation, extent};
use super::cuts::{Constraints, pieces_below};
use super::programme::{Wanted, total_area_m2};
use crate::geometry::Key;
use crate::interior::floor::Stairs;
use glam::Vec2;

/// A cut leaves at least this much on each side.
const MIN_ROOM_M2: f32 = 3.5;
/// A room is at least this share of the side of a square of the area that it wants, up to a limit.
const MIN_WIDTH_SHARE: f32 = 0.68;
const MAX_MIN_WIDTH_M: f32 = 3.5;
/// A wall crosses a corridor's line if its normal is within the angle of this cosine of that.
const ACROSS_COSINE: f32 = 0.7;
/// A wall's middle is this share of its thickness behind a hearth.
const BACKING_SHARE: f32 = 0.6;
const BISECTIONS: usize = 6;

// The costs that choose among cuts.
const COST_OF_WRONG_SHARE: f32 = 7.0;
const COST_OF_ELONGATION: f32 = 0.6;
const COST_OFF_CHIMNEY: f32 = 1.0;
/// Of parting the way in from the stairs.
const COST_OF_PARTING: f32 = 3.0;
const COST_JITTER: f32 = 1.4;
/// The list is halved within this share of its middle.
const HALVING_JITTER: f32 = 0.2;

pub struct Splitter<'a> {
    constraints: &'a Constraints<'a>,
    /// The direction of the corridor that the rooms should line, if there is one.
    corridor: Option<Vec2>,
    pub cells: Vec<Cell>,
}

/// A line, with the first rooms of a list on the side that is below its offset.
#[derive(Clone, Copy)]
struct Cut {
    normal: Vec2,
    offset: f32,
    cost: f32,
}

impl<'a> Splitter<'a> {
    pub fn new(constraints: &'a Constraints<'a>, corridor: Option<Vec2>) -> Self {
        Self {
            constraints,
            corridor,
            cells: Vec::new(),
        }
    }

    /// Adds cells that fill a region. Rooms for which no wall can be placed are left out.
    pub fn divide(&mut self, region: Outline, rooms: &[Wanted], key: Key) {
        if rooms.len() > 1 {
            let (first, second) = rooms.split_at(halfway(rooms, key));
            if let Some(Cut { normal, offset, .. }) = self.best_cut(&region, [first, second], key) {
                self.share_out(pieces_below(&region, normal, offset), first, key.with(0));
                self.share_out(pieces_below(&region, -normal, -offset), second, key.with(1));
                return;
            }
        }
        self.cells.push(Cell {
            outline: region,
            kind: rooms[0].kind,
        });
    }

    /// Gives each of some pieces its share of the rooms. Where those run out, the last repeats.
    pub fn share_out(&mut self, mut pieces: Vec<Outline>, all: &[Wanted], key: Key) {
        let entry = self.constraints.entry.at;
        pieces.sort_by(|a, b| b.area().total_cmp(&a.area()));
        pieces.sort_by_key(|piece| !piece.contains(entry));

        let last = &all[all.len() - 1..];
        let mut rooms = all;
        let mut area_left_m2: f32 = pieces.iter().map(Outline::area).sum();
        for (index, piece) in pieces.into_iter().enumerate() {
            let count = count_for(rooms, piece.area() / area_left_m2);
            let (own, rest) = rooms.split_at(count);
            area_left_m2 -= piece.area();
            self.divide(piece, own, key.with(index as u64));
            rooms = if rest.is_empty() { last } else { rest };
        }
    }

    /// Returns the offsets at which a wall would pass just behind a hearth or a flue.
    fn behind_chimneys(&self, region: &Outline, normal: Vec2) -> impl Iterator<Item = f32> {
        let floor = self.constraints.floor;
        let chimneys = floor.hearths.iter().chain(&floor.flues);
        let facing_it = chimneys.filter(move |chimney| {
            chimney.facing.dot(normal).abs() > ACROSS_COSINE && region.contains(chimney.centre)
        });
        facing_it.map(move |chimney| {
            let behind_m = chimney.reach(normal) + PARTITION_M * BACKING_SHARE;
            chimney.centre.dot(normal) - behind_m * chimney.facing.dot(normal).signum()
        })
    }

    fn best_cut(&self, region: &Outline, groups: [&[Wanted]; 2], key: Key) -> Option<Cut> {
        let [first_m2, second_m2] = groups.map(total_area_m2);
        let share = first_m2 / (first_m2 + second_m2);
        let axis = self.constraints.axis_for(region);
        let area_m2 = region.area();
        let entry = Some(self.constraints.entry.at).filter(|&entry| region.contains(entry));

        let stairs = self.constraints.floor.departures.iter().map(Stairs::foot);

        let mut best: Option<Cut> = None;
        for (index, normal) in [axis, axis.perp(), -axis, -axis.perp()]
            .into_iter()
            .enumerate()
        {
            let side = |normal, offset| region.clipped(normal, offset, WallKind::Partition);
            // Along a corridor, a wall that cut a room off from it would make that room an inner one.
            let cuts_off = self
                .corridor
                .is_some_and(|along| along.dot(normal).abs() < ACROSS_COSINE);
            if cuts_off && !groups[1][0].is_inner {
                continue;
            }
            let ideal = offset_for(region, normal, share * area_m2);
            let [least, greatest] = extent(region.points(), normal);
            let forbidden = self.constraints.forbidden(region, normal);
            let nearest = forbidden
                .round(ideal)
                .map(|offset| (offset, COST_OFF_CHIMNEY));
            let backing = self
                .behind_chimneys(region, normal)
                .filter(|&offset| forbidden.allows(offset));
            for (offset, own_cost) in nearest
                .into_iter()
                .chain(backing.map(|offset| (offset, 0.0)))
            {
                if offset - least < min_width_m(groups[0])
                    || greatest - offset < min_width_m(groups[1])
                {
                    continue;
                }
                let [first, second] = [side(normal, offset), side(-normal, -offset)];
                if first.area().min(second.area()) < MIN_ROOM_M2
                    || entry.is_some_and(|entry| entry.dot(normal) > offset)
                {
                    continue;
                }
                let longest = elongation(&first, axis).max(elongation(&second, axis));
                let cost = COST_OF_WRONG_SHARE * (first.area() / area_m2 - share).abs()
                    + COST_OF_ELONGATION * longest
                    + COST_OF_PARTING
                        * f32::from(
                            entry.is_some() && stairs.clone().any(|foot| foot.dot(normal) > offset),
                        )
                    + own_cost
                    + COST_JITTER * key.label("cut").with(index as u64).unit();
                if best.is_none_or(|best| cost < best.cost) {
                    best = Some(Cut {
                        normal,
                        offset,
                        cost,
                    });
                }
            }
        }
        best
    }
}

fn min_width_m(rooms: &[Wanted]) -> f32 {
    (rooms[0].area_m2.sqrt() * MIN_WIDTH_SHARE).min(MAX_MIN_WIDTH_M)
}

/// Returns where to halve a list of at least two rooms. An inner room stays with those before it,
/// while there is anywhere else.
fn halfway(rooms: &[Wanted], key: Key) -> usize {
    let share = 0.5 + key.label("half").between(-HALVING_JITTER, HALVING_JITTER);
    let ideal = count_for(rooms, share).min(rooms.len() - 1);
    let outer = (1..rooms.len()).filter(|&index| !rooms[index].is_inner);
    outer
        .min_by_key(|index| index.abs_diff(ideal))
        .unwrap_or(ideal)
}

/// Returns how many of the first rooms come nearest to a share of the area. It is at least one.
fn count_for(rooms: &[Wanted], share: f32) -> usize {
    let mut left_m2 = share * total_area_m2(rooms) - rooms[0].area_m2;
    let mut count = 1;
    while count < rooms.len() && left_m2 > rooms[count].area_m2 / 2.0 {
        left_m2 -= rooms[count].area_m2;
        count += 1;
    }
    count
}

/// Returns the offset along `normal` that has about this area of a region below it.
fn offset_for(region: &Outline, normal: Vec2, area_m2: f32) -> f32 {
    let [mut low, mut high] = extent(region.points(), normal);
    for _ in 0..BISECTIONS {
        let middle = low.midpoint(high);
        if region.clipped(normal, middle, WallKind::Partition).area() < area_m2 {
            low = middle;
        } else {
            high = middle;
        }
    }
    low.midpoint(high)
}
