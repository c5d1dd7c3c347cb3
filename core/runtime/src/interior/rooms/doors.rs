//! Joins the cells of a floor by doors, outwards from the one in which one arrives. A door is made
//! only where there is a way to it, so every room that this returns can be reached.

use super::cells::{Cell, Outline, SharedWall, WallKind, elongation, main_axis, shared_walls};
use super::cuts::Constraints;
use crate::geometry::OrientedRect;
use crate::interior::floor::{Entry, Floor};
use crate::interior::table::{RoomKind, RoomTable};
use crate::interior::walking::{APPROACH_M, Walkable, standing_before, steps_along};
use glam::Vec2;

/// The clear width and height of an inner door.
pub const DOOR_SIZE_M: Vec2 = Vec2::new(0.95, 2.08);
/// A door's middle keeps this far from the ends of its wall.
const DOOR_MARGIN_M: f32 = 0.7;
const DOOR_STEP_M: f32 = 0.7;
/// A room's standing place is this far beyond where one comes in, if there is space.
const STEP_IN_M: f32 = 0.6;
/// A cell that no door reaches is walled up if it is smaller than this. A larger one spoils its
/// division.
const MAX_WALLED_UP_M2: f32 = 4.0;

// The costs that choose among doors, and among divisions.
const COST_OFF_FIRST_ROOM: f32 = 1.5;
const COST_THROUGH_A_ROOM: f32 = 5.0;
const COST_WALLED_UP: f32 = 4.0;
const COST_OF_NO_WINDOW: f32 = 0.8;
const COST_OF_ELONGATION: f32 = 0.5;
const COST_OF_WRONG_SIZE: f32 = 1.0;
const COST_OF_STRAY_HEARTH: f32 = 3.0;
const COST_OF_STRAY_STAIRS: f32 = 5.0;

#[derive(Debug, Clone)]
pub struct Room {
    /// An index into the table's rooms.
    pub kind: usize,
    pub outline: Outline,
    /// Where one comes in, and a place just beyond that, from which all its ways start.
    pub entry: Entry,
    pub spot: Vec2,
    /// What its furniture must leave free.
    pub ways: Vec<Vec<Vec2>>,
}

/// A door in an inner wall.
#[derive(Debug, Clone)]
pub struct Doorway {
    pub centre: Vec2,
    /// Into the second room.
    pub facing: Vec2,
    pub rooms: [usize; 2],
    /// From the first room's spot to the second's.
    pub way: Vec<Vec2>,
}

/// A way from a room's spot to an outer door or to stairs.
#[derive(Debug, Clone)]
pub struct Exit {
    pub room: usize,
    pub way: Vec<Vec2>,
}

/// The rooms of one floor. One arrives in the first.
#[derive(Debug, Clone, Default)]
pub struct Layout {
    pub rooms: Vec<Room>,
    pub doorways: Vec<Doorway>,
    /// The ends of the middle line of each inner wall, with no gap for its door.
    pub partitions: Vec<[Vec2; 2]>,
    /// One for each of the floor's departures.
    pub to_stairs: Vec<Exit>,
    /// One for each of the floor's entrances, unless that cannot be reached.
    pub to_entrances: Vec<Option<Exit>>,
    /// Whether it is one that the designer drew.
    pub is_fixed: bool,
    pub(super) cost: f32,
}

/// Returns `None` if a wall is in the way of something, or too much cannot be reached.
pub fn connect(
    cells: Vec<Cell>,
    constraints: &Constraints<'_>,
    table: &RoomTable,
) -> Option<Layout> {
    let mut walls = shared_walls(&cells);
    if !walls.iter().all(|wall| constraints.allows(wall)) {
        return None;
    }
    let first = cells
        .iter()
        .position(|cell| cell.outline.contains(constraints.entry.at))?;
    let mut joiner = Joiner {
        table,
        walkables: cells
            .iter()
            .map(|cell| Walkable::new(&cell.outline, &constraints.obstacles))
            .collect(),
        room_of: vec![None; cells.len()],
        cells,
        layout: Layout {
            partitions: walls.iter().map(|wall| [wall.from, wall.to]).collect(),
            ..Layout::default()
        },
    };
    joiner.enter(first, constraints.entry);

    while let Some((index, cost)) = joiner.cheapest(&walls) {
        if joiner.open(&walls.swap_remove(index)).is_some() {
            joiner.layout.cost += cost;
        }
    }
    joiner.finish(constraints.floor)
}

struct Joiner<'a> {
    table: &'a RoomTable,
    cells: Vec<Cell>,
    walkables: Vec<Walkable>,
    /// The index among the layout's rooms of each cell that has been reached.
    room_of: Vec<Option<usize>>,
    layout: Layout,
}

impl Joiner<'_> {
    /// Makes a cell a room.
    fn enter(&mut self, cell: usize, entry: Entry) {
        let further = entry.at + entry.inward * STEP_IN_M;
        let has_space = self.walkables[cell].is_clear(entry.at, further);
        let spot = if has_space { further } else { entry.at };
        self.room_of[cell] = Some(self.layout.rooms.len());
        self.layout.rooms.push(Room {
            kind: self.cells[cell].kind,
            outline: self.cells[cell].outline.clone(),
            entry,
            spot,
            ways: vec![vec![entry.at - entry.inward * APPROACH_M, spot]],
        });
    }

    /// Returns the cell on the side of a wall that has been reached and then the other, if just one
    /// has.
    fn sides(&self, wall: &SharedWall) -> Option<[usize; 2]> {
        let [left, right] = wall.cells;
        match (self.room_of[left], self.room_of[right]) {
            (Some(_), None) => Some([left, right]),
            (None, Some(_)) => Some([right, left]),
            _ => None,
        }
    }

    /// Returns the index of the wall that a door should be tried in next, and that door's cost.
    fn cheapest(&self, walls: &[SharedWall]) -> Option<(usize, f32)> {
        let costs = walls.iter().enumerate().filter_map(|(index, wall)| {
            let [from, to] = self.sides(wall)?;
            let [from_kind, to_kind] =
                [from, to].map(|cell| &self.table.rooms[self.cells[cell].kind]);
            let is_first = self.room_of[from] == Some(0);
            let cost = match &to_kind.beside {
                Some(beside) if *beside == from_kind.name => 0.0,
                None if is_first => 0.0,
                _ if is_first => COST_OFF_FIRST_ROOM,
                _ => COST_THROUGH_A_ROOM,
            };
            Some((index, cost))
        });
        costs.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Makes a door in a wall, as near as can be to where one stands on its reached side.
    fn open(&mut self, wall: &SharedWall) -> Option<()> {
        let [from, to] = self.sides(wall)?;
        let room = self.room_of[from]?;
        let spot = self.layout.rooms[room].spot;
        let (along, length_m) = (wall.to - wall.from).normalize_and_length();
        let facing = if to == wall.cells[0] {
            along.perp()
        } else {
            -along.perp()
        };

        let steps = steps_along(length_m, DOOR_MARGIN_M.min(length_m / 2.0), DOOR_STEP_M);
        let mut places = Vec::from_iter(steps.map(|along_m| wall.from + along * along_m));
        places.sort_by(|a, b| a.distance(spot).total_cmp(&b.distance(spot)));
        let is_wide_enough = length_m > DOOR_SIZE_M.x + 2.0 * WallKind::Partition.face_m();
        let (centre, mut way) = places.into_iter().find_map(|centre| {
            let can_step_in = self.walkables[to].can_stand(centre + facing * APPROACH_M);
            (is_wide_enough && can_step_in).then_some(())?;
            Some((
                centre,
                self.walkables[from].way(spot, centre - facing * APPROACH_M)?,
            ))
        })?;

        way.push(centre);
        self.layout.rooms[room].ways.push(way.clone());
        let entry = Entry {
            at: centre + facing * APPROACH_M,
            inward: facing,
        };
        self.enter(to, entry);
        let new_room = self.layout.rooms.len() - 1;
        way.push(self.layout.rooms[new_room].spot);
        self.layout.doorways.push(Doorway {
            centre,
            facing,
            rooms: [room, new_room],
            way,
        });
        Some(())
    }

    /// Finds a way to a place from the spot of the room that it is in, and keeps that way free.
    fn exit_at(&mut self, at: Vec2) -> Option<Exit> {
        let cell = self
            .cells
            .iter()
            .position(|cell| cell.outline.contains(at))?;
        let room = self.room_of[cell]?;
        let way = self.walkables[cell].way(self.layout.rooms[room].spot, at)?;
        self.layout.rooms[room].ways.push(way.clone());
        Some(Exit { room, way })
    }

    fn finish(mut self, floor: &Floor) -> Option<Layout> {
        for stairs in &floor.departures {
            let exit = self.exit_at(stairs.foot())?;
            self.layout.cost += COST_OF_STRAY_STAIRS * f32::from(exit.room != 0);
            self.layout.to_stairs.push(exit);
        }
        for door in &floor.entrances {
            let exit = self.exit_at(Floor::entry_by(door).at);
            self.layout.to_entrances.push(exit);
        }

        for (cell, room) in self.cells.iter().zip(&self.room_of) {
            if room.is_some() {
                self.layout.cost += cost_of(cell, &self.table.rooms[cell.kind], floor);
            } else if cell.outline.area() < MAX_WALLED_UP_M2 {
                self.layout.cost += COST_WALLED_UP;
            } else {
                return None;
            }
        }
        Some(self.layout)
    }
}

/// Returns how badly a cell suits its kind of room.
fn cost_of(cell: &Cell, kind: &RoomKind, floor: &Floor) -> f32 {
    let outline = &cell.outline;
    let mut windows = floor.windows.iter().map(Floor::before_window);
    let has_window = windows.any(|window| outline.contains(window.centre));
    let has_hearth = floor
        .hearths
        .iter()
        .any(|hearth| outline.contains(hearth.centre));
    let mut cost = COST_OF_STRAY_HEARTH * f32::from(has_hearth && !kind.wants_hearth);
    if !kind.is_corridor {
        let shortfall = (kind.area_m2 / outline.area() - 1.0).max(0.0);
        cost += COST_OF_NO_WINDOW * f32::from(!has_window)
            + COST_OF_ELONGATION * (elongation(outline, main_axis(outline)) - 1.0)
            + COST_OF_WRONG_SIZE * shortfall;
    }
    cost
}

impl Doorway {
    /// Returns the floor that is kept free on both sides of it.
    pub fn clearing(&self) -> OrientedRect {
        const DEPTH_M: f32 = 0.9;
        const MARGIN_M: f32 = 0.3;
        let size = Vec2::new(DOOR_SIZE_M.x + MARGIN_M, 2.0 * DEPTH_M);
        standing_before(self.centre - self.facing * DEPTH_M, self.facing, size)
    }
}
