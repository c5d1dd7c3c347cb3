//! Chooses which rooms a floor has, from the table's rows and the floor's size.

use crate::interior::floor::Floor;
use crate::interior::table::{RoomKind, RoomTable};

/// A room is added if the floor has this share of the area that it wants.
const ENOUGH_AREA: f32 = 0.8;

/// A room that has no place yet.
#[derive(Debug, Clone, Copy)]
pub struct Wanted {
    /// An index into the table's rooms.
    pub kind: usize,
    pub area_m2: f32,
    /// Whether it should open off another room than the first, as a bathroom does off its flat.
    pub is_inner: bool,
}

/// Returns the indices of the rows for a floor. A function that has rows for only the ground, or
/// only the upper storeys, has those on all.
fn rows_for(floor: &Floor, table: &RoomTable, function: usize) -> Vec<usize> {
    let lists = [floor.storey, 0, 1].into_iter().map(|storey| {
        let indices = 0..table.rooms.len();
        Vec::from_iter(indices.filter(|&kind| table.rooms[kind].is_for(function, storey)))
    });
    lists
        .into_iter()
        .find(|rows| !rows.is_empty())
        .unwrap_or_default()
}

/// Returns what a floor is if it cannot be divided.
pub fn only_room(floor: &Floor, table: &RoomTable, function: usize) -> Option<usize> {
    let mut rows = rows_for(floor, table, function).into_iter();
    rows.find(|&kind| !table.rooms[kind].is_corridor)
}

/// Returns the rooms of a floor. One arrives in the first, and each comes soon after the one that
/// it should be beside.
pub fn rooms_for(floor: &Floor, table: &RoomTable, function: usize) -> Vec<Wanted> {
    let rows = rows_for(floor, table, function);
    let [first, others @ ..] = &rows[..] else {
        return Vec::new();
    };

    let stairs_m2 = floor
        .stairs()
        .next()
        .map_or(0.0, |stairs| stairs.envelope().size.element_product());
    let mut wanted = vec![Wanted {
        kind: *first,
        area_m2: table.rooms[*first].area_m2 + stairs_m2,
        is_inner: false,
    }];
    let mut spare_m2 = floor.outline.area() - wanted[0].area_m2;
    for round in 0..RoomKind::MAX_COUNT {
        let mut names = vec![table.rooms[*first].name.as_str()];
        for &kind in others {
            let row = &table.rooms[kind];
            // A bathroom is left out with the flat that it belongs to.
            let has_neighbour = row.beside.as_ref().is_none_or(|beside| {
                let is_repeated = |other: &usize| {
                    table.rooms[*other].name == *beside && table.rooms[*other].most > round
                };
                names.contains(&beside.as_str()) || !others.iter().any(is_repeated)
            });
            if round < row.most
                && has_neighbour
                && spare_m2 >= row.area_m2 * ENOUGH_AREA
                && wanted.len() < RoomKind::MAX_COUNT
            {
                wanted.push(Wanted {
                    kind,
                    area_m2: row.area_m2,
                    is_inner: row.beside.as_ref().is_some_and(|beside| beside != names[0]),
                });
                names.push(&row.name);
                spare_m2 -= row.area_m2;
            }
        }
        if names.len() == 1 {
            break;
        }
    }

    // A corridor takes no share of what is spare.
    if table.rooms[*first].is_corridor && wanted.len() > 1 {
        let growth = (floor.outline.area() - wanted[0].area_m2) / total_area_m2(&wanted[1..]);
        wanted[0].area_m2 /= growth.max(1.0);
    }
    wanted
}

pub fn total_area_m2(rooms: &[Wanted]) -> f32 {
    rooms.iter().map(|room| room.area_m2).sum()
}
