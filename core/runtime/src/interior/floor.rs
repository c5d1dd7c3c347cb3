//! One connected floor of a building, with all that its rooms must keep clear of.

use super::shell::{Hollow, LEVEL_M, Layer, Portal, Shell};
use super::walking::{APPROACH_M, Walkable, standing_before};
use crate::geometry::OrientedRect;
use crate::geometry::polygon::Polygon;
use glam::Vec2;

/// The floor that is kept free inside an outer door: this much wider than it, and this deep.
const ENTRANCE_ROOM_M: Vec2 = Vec2::new(0.3, 1.25);
/// The depth that is kept free before a hearth, and before stairs.
const FIRESIDE_M: f32 = 0.7;
const STAIRS_APPROACH_M: f32 = 1.05;

/// Two flights side by side, with a landing between them at the back. One goes up from the front,
/// on the left as one faces it, and the other comes back to the front, a storey higher.
#[derive(Debug, Clone, Copy)]
pub struct Stairs {
    pub place: OrientedRect,
    /// The indices of the floors that it joins.
    pub lower: usize,
    pub upper: usize,
}

impl Stairs {
    pub const WIDTH_M: f32 = 2.1;
    pub const LANDING_M: f32 = 1.0;

    /// Returns the floor that is kept free before it.
    pub fn approach(&self) -> OrientedRect {
        let size = Vec2::new(Self::WIDTH_M, STAIRS_APPROACH_M);
        standing_before(self.place.front(), self.place.facing, size)
    }

    /// Returns it and its approach together.
    pub fn envelope(&self) -> OrientedRect {
        OrientedRect {
            centre: self.place.centre + self.place.facing * STAIRS_APPROACH_M / 2.0,
            size: self.place.size + Vec2::Y * STAIRS_APPROACH_M,
            ..self.place
        }
    }

    /// Returns where one stands before climbing, and after.
    pub fn foot(&self) -> Vec2 {
        self.on_flight(-1.0, APPROACH_M)
    }

    pub fn head(&self) -> Vec2 {
        self.on_flight(1.0, APPROACH_M)
    }

    /// Returns the two places on the landing at which one turns.
    pub fn turns(&self) -> [Vec2; 2] {
        [-1.0, 1.0].map(|hand| self.on_flight(hand, Self::LANDING_M / 2.0 - self.place.size.y))
    }

    fn on_flight(&self, hand: f32, before_front_m: f32) -> Vec2 {
        let facing = self.place.facing;
        self.place.front() + facing.perp() * hand * Self::WIDTH_M / 4.0 + facing * before_front_m
    }
}

/// A bay of an arcade: an arch between two half piers, under a wall that has air below it.
#[derive(Debug, Clone, Copy)]
pub struct Bay {
    pub place: OrientedRect,
    pub height_m: f32,
}

impl Bay {
    const HALF_PIER_M: f32 = 0.4;

    pub fn piers(&self) -> [OrientedRect; 2] {
        [-0.5, 0.5].map(|hand| OrientedRect {
            centre: self
                .place
                .point(Vec2::X * hand * (self.place.size.x - Self::HALF_PIER_M)),
            size: self.place.size.with_x(Self::HALF_PIER_M),
            ..self.place
        })
    }
}

/// Where one comes onto a floor, and the way that one is then facing.
#[derive(Debug, Clone, Copy)]
pub struct Entry {
    pub at: Vec2,
    pub inward: Vec2,
}

#[derive(Debug, Clone)]
pub struct Floor {
    /// The index of the shell's layer that it is the bottom of.
    pub layer: usize,
    /// Counted from 0, within its unit.
    pub storey: usize,
    pub floor_m: f32,
    /// Up to the next floor, or else to the lowest part of its ceiling.
    pub height_m: f32,
    pub outline: Polygon<()>,
    pub windows: Vec<Portal>,
    pub entrances: Vec<Portal>,
    pub hearths: Vec<OrientedRect>,
    /// The chimneys that pass through it.
    pub flues: Vec<OrientedRect>,
    pub arcade: Vec<Bay>,
    /// The stairs that lead to it, and those that go on up.
    pub arrival: Option<Stairs>,
    pub departures: Vec<Stairs>,
}

impl Floor {
    /// Returns the floors of a shell, each after those below it. None has fixtures or stairs yet.
    pub fn all_in(shell: &Shell) -> Vec<Self> {
        let mut floors = Vec::new();
        let mut storey = 0;
        for (index, layer) in shell.layers.iter().enumerate() {
            if layer.is_lowest {
                storey = 0;
            }
            let hollows = shell
                .hollows
                .iter()
                .filter(|hollow| hollow.unit == layer.unit);
            let (starting, others): (Vec<&Hollow>, Vec<&Hollow>) =
                hollows.partition(|hollow| (hollow.floor_m - layer.bottom_m).abs() < LEVEL_M);
            let heights_m = starting.iter().map(|hollow| hollow.height_m);
            let Some(height_m) = heights_m.min_by(f32::total_cmp) else {
                continue;
            };

            // A tall hall beside this storey has no floor here.
            let mut area = layer.air.clone();
            for hall in others {
                if hall.floor_m < layer.bottom_m && hall.top_m() > layer.bottom_m + LEVEL_M {
                    area = area.difference(&hall.outline.relabelled(|_, _| ()), ());
                }
            }
            for outline in area.parts() {
                let (entrances, windows) = openings_of(&outline, layer, shell);
                floors.push(Self {
                    layer: index,
                    storey,
                    floor_m: layer.bottom_m,
                    height_m,
                    outline,
                    windows,
                    entrances,
                    hearths: Vec::new(),
                    flues: Vec::new(),
                    arcade: Vec::new(),
                    arrival: None,
                    departures: Vec::new(),
                });
            }
            storey += 1;
        }
        floors
    }

    /// Returns `None` for a floor that nothing leads to.
    pub fn entry(&self) -> Option<Entry> {
        if let Some(stairs) = &self.arrival {
            return Some(Entry {
                at: stairs.head(),
                inward: stairs.place.facing,
            });
        }
        self.entrances.first().map(Self::entry_by)
    }

    /// Forgets each door behind which nobody could stand, as in a sharp corner.
    pub fn drop_blocked_entrances(&mut self) {
        let walkable = Walkable::new(&self.outline, &self.obstacles());
        self.entrances
            .retain(|door| walkable.can_stand(Self::entry_by(door).at));
    }

    pub fn entry_by(door: &Portal) -> Entry {
        Entry {
            at: door.inner_foot() - door.outward * APPROACH_M,
            inward: -door.outward,
        }
    }

    pub fn stairs(&self) -> impl Iterator<Item = &Stairs> {
        self.arrival.iter().chain(&self.departures)
    }

    /// Returns what cannot be walked through.
    pub fn obstacles(&self) -> Vec<OrientedRect> {
        let mut obstacles = [&self.hearths[..], &self.flues].concat();
        obstacles.extend(self.arcade.iter().flat_map(Bay::piers));
        obstacles.extend(self.stairs().map(|stairs| stairs.place));
        obstacles
    }

    /// Returns the floor that is kept free before its doors, hearths and stairs.
    pub fn clearings(&self) -> Vec<OrientedRect> {
        let mut clearings = Vec::from_iter(self.stairs().map(Stairs::approach));
        for door in &self.entrances {
            let size = ENTRANCE_ROOM_M + Vec2::X * door.size_m.x;
            clearings.push(standing_before(door.inner_foot(), -door.outward, size));
        }
        for hearth in &self.hearths {
            let size = hearth.size.with_y(FIRESIDE_M);
            clearings.push(standing_before(hearth.front(), hearth.facing, size));
        }
        clearings
    }

    /// Returns a shallow rectangle inside a window, which nothing tall should overlap.
    pub fn before_window(window: &Portal) -> OrientedRect {
        const MARGIN_M: Vec2 = Vec2::new(0.1, 0.45);
        let size = MARGIN_M + Vec2::X * window.size_m.x;
        standing_before(window.inner_foot(), -window.outward, size)
    }
}

/// Returns the doors and the windows of one part of a layer.
fn openings_of(part: &Polygon<()>, layer: &Layer, shell: &Shell) -> (Vec<Portal>, Vec<Portal>) {
    let portals = layer
        .piercings
        .iter()
        .map(|piercing| &shell.portals[piercing.portal]);
    portals
        .filter(|portal| part.contains(portal.inner_foot() - portal.outward * LEVEL_M))
        .cloned()
        .partition(|portal| portal.is_door)
}
