//! Lists the rooms, doors and stairs of a building for a game, from its plan.

use super::{Light, Socket};
use crate::geometry::polygon::Polygon;
use crate::geometry::{OrientedRect, polyline};
use crate::interior::{Floor, Layout, Plan, PlannedBuilding, Portal, joinery};
use crate::weave::shapes::{Attachment, LocalFrame, PlacedPrimitive, Sink};
use glam::{Vec2, Vec3A, Vec3Swizzles};
use serde::Serialize;

/// A way from outside starts this far before its door.
const BEFORE_DOOR_M: f32 = 0.5;

/// The inside of a building. Every room can be reached on foot from an outer door.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Interior {
    /// From the ground up.
    pub rooms: Vec<Room>,
    /// The outer doors and the inner ones.
    pub doors: Vec<Door>,
    /// Each joins two storeys.
    pub stairs: Vec<Stairs>,
    /// Its lamps and fires.
    pub lights: Vec<Light>,
    /// Places on its furniture, such as `Seat` and `Bed`.
    pub sockets: Vec<Socket>,
    /// How many storeys it has, counting any that no stairs reach and that have no rooms.
    pub storey_count: u8,
    #[doc(hidden)]
    #[serde(skip)]
    pub floors: Vec<FloorDrawing>,
    /// Whether a plan that the designer drew did not fit.
    #[doc(hidden)]
    #[serde(skip)]
    pub has_dropped_fixed_plan: bool,
}

/// One room of an [`Interior`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Room {
    /// Its name in the building's style, such as `taproom`.
    pub kind: String,
    /// The ground floor is 0.
    pub storey: u8,
    /// Its corners as `[x, z]`: the outer ring, and then one round each courtyard.
    pub outline: Vec<Vec<[f32; 2]>>,
    /// A place on its floor where a person can stand. Every way starts or ends at one.
    pub spot: [f32; 3],
    /// From the floor to the ceiling, at that place.
    pub height_m: f32,
}

/// An open doorway.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Door {
    /// The index of the room before it, or `None` for an outer door.
    pub from: Option<usize>,
    /// The index of the room that it leads into.
    pub to: usize,
    /// The middle of its threshold.
    pub position: [f32; 3],
    /// The direction into that room, as `[x, z]`.
    pub facing: [f32; 2],
    /// Its width and height.
    pub size_m: [f32; 2],
    /// A line to walk along, clear of the furniture: from one room's spot, or from just outside, to
    /// the other's.
    pub way: Vec<[f32; 3]>,
}

/// The stairs from one storey to the next.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stairs {
    /// The index of the room at the bottom.
    pub from: usize,
    /// The index of the room at the top.
    pub to: usize,
    /// A line to walk along, from the first room's spot to the second's.
    pub way: Vec<[f32; 3]>,
}

/// What a plan of one floor shows, as seen from above.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct FloorDrawing {
    pub storey: u8,
    pub floor_y: f32,
    /// The inner face of the outer walls, as rings.
    pub outline: Vec<Vec<Vec2>>,
    /// Each of those walls, mitred to the next.
    pub outer_walls: Vec<[Vec2; 4]>,
    /// The inner walls, piers and chimneys.
    pub walls: Vec<OrientedRect>,
    pub entrances: Vec<OrientedRect>,
    pub windows: Vec<OrientedRect>,
    pub stairs: Vec<OrientedRect>,
    pub hearths: Vec<OrientedRect>,
    /// The name and the place of each piece that stands on the floor.
    pub furniture: Vec<(String, OrientedRect)>,
}

impl FloorDrawing {
    pub fn covers(&self, at_m: Vec2) -> bool {
        let around = self
            .outline
            .iter()
            .filter(|ring| polyline::encloses(ring, at_m));
        around.count() % 2 == 1
    }
}

impl Sink for Interior {
    fn add(&mut self, _: &PlacedPrimitive<'_>) {}

    fn attach(&mut self, attachment: Attachment<'_>) {
        if let Attachment::Plan { building, frame } = attachment {
            Lister { building, frame }.list(self);
        }
    }
}

struct Lister<'a> {
    building: PlannedBuilding<'a>,
    /// The instance's own.
    frame: &'a LocalFrame,
}

impl Lister<'_> {
    fn point(&self, at: Vec2, height_m: f32) -> Vec3A {
        self.frame.point(Vec3A::new(at.x, height_m, -at.y))
    }

    fn direction(&self, direction: Vec2) -> Vec2 {
        let offset = self
            .frame
            .offset(Vec3A::new(direction.x, 0.0, -direction.y));
        offset.xz().normalize_or_zero()
    }

    fn scale(&self) -> f32 {
        self.frame.axes[1].length()
    }

    fn way(&self, points: impl IntoIterator<Item = Vec2>, height_m: f32) -> Vec<[f32; 3]> {
        points
            .into_iter()
            .map(|at| self.point(at, height_m).into())
            .collect()
    }

    fn rings<Label>(&self, outline: &Polygon<Label>) -> Vec<Vec<Vec2>> {
        let rings = outline.rings.iter();
        rings
            .map(|ring| {
                ring.iter()
                    .map(|corner| self.point(corner.at, 0.0).xz())
                    .collect()
            })
            .collect()
    }

    fn rectangle(&self, place: OrientedRect) -> OrientedRect {
        OrientedRect {
            centre: self.point(place.centre, 0.0).xz(),
            facing: self.direction(place.facing),
            size: place.size * self.scale(),
        }
    }

    fn list(&self, interior: &mut Interior) {
        let plan: &Plan = self.building.plan;
        interior.storey_count = plan.storey_count().min(u8::MAX.into()) as u8;
        interior.has_dropped_fixed_plan = plan.has_dropped_fixed_plan;

        let mut first_rooms = Vec::new();
        for (index, floor) in plan.floors.iter().enumerate() {
            let first = interior.rooms.len();
            first_rooms.push(first);
            interior.floors.push(self.drawing(index));
            if let Some(layout) = &plan.layouts[index] {
                interior.rooms.extend(self.rooms(floor, layout));
                interior.doors.extend(self.doors(floor, layout, first));
            }
        }

        for (floor, layout) in plan.floors.iter().zip(&plan.layouts) {
            let exits = layout.iter().flat_map(|layout| &layout.to_stairs);
            for (stairs, exit) in floor.departures.iter().zip(exits) {
                let Some(above) = &plan.layouts[stairs.upper] else {
                    continue;
                };
                let upper_m = plan.floors[stairs.upper].floor_m;
                let way = [
                    self.way(exit.way.iter().copied(), floor.floor_m),
                    self.way(stairs.turns(), floor.floor_m.midpoint(upper_m)),
                    self.way([stairs.head(), above.rooms[0].spot], upper_m),
                ];
                interior.stairs.push(Stairs {
                    from: first_rooms[stairs.lower] + exit.room,
                    to: first_rooms[stairs.upper],
                    way: way.concat(),
                });
            }
        }
    }

    fn rooms(&self, floor: &Floor, layout: &Layout) -> Vec<Room> {
        let PlannedBuilding { shell, plan, table } = self.building;
        let mut rooms = Vec::new();
        for room in &layout.rooms {
            let rings = self.rings(&room.outline).into_iter();
            rooms.push(Room {
                kind: table.rooms[room.kind].name.clone(),
                storey: floor.storey as u8,
                outline: rings
                    .map(|ring| ring.into_iter().map(Vec2::into).collect())
                    .collect(),
                spot: self.point(room.spot, floor.floor_m).into(),
                height_m: plan.clear_height_m(room.spot, floor, shell) * self.scale(),
            });
        }
        rooms
    }

    /// `first` is the index in the whole building of the floor's first room.
    fn doors(&self, floor: &Floor, layout: &Layout, first: usize) -> Vec<Door> {
        let mut doors = Vec::new();
        for (door, exit) in floor.entrances.iter().zip(&layout.to_entrances) {
            let Some(exit) = exit else { continue };
            let outside = door.foot + door.outward * BEFORE_DOOR_M;
            doors.push(Door {
                from: None,
                to: first + exit.room,
                position: self.point(door.foot, floor.floor_m).into(),
                facing: self.direction(-door.outward).into(),
                size_m: (door.size_m * self.scale()).into(),
                way: self.way(
                    [outside].into_iter().chain(exit.way.iter().rev().copied()),
                    floor.floor_m,
                ),
            });
        }
        for (door, gap) in layout.doorways.iter().zip(joinery::doorways(layout)) {
            doors.push(Door {
                from: Some(first + door.rooms[0]),
                to: first + door.rooms[1],
                position: self.point(door.centre, floor.floor_m).into(),
                facing: self.direction(door.facing).into(),
                size_m: (gap.place.size.with_y(gap.height_m) * self.scale()).into(),
                way: self.way(door.way.iter().copied(), floor.floor_m),
            });
        }
        doors
    }

    fn drawing(&self, index: usize) -> FloorDrawing {
        let PlannedBuilding { shell, plan, table } = self.building;
        let floor = &plan.floors[index];
        let placed = |places: Vec<OrientedRect>| {
            places
                .into_iter()
                .map(|place| self.rectangle(place))
                .collect()
        };
        let in_wall = |portal: &Portal| OrientedRect {
            centre: portal.foot.midpoint(portal.inner_foot()),
            facing: -portal.outward,
            size: portal.size_m.with_y(portal.thickness_m),
        };

        let mut walls = floor.flues.clone();
        walls.extend(floor.arcade.iter().flat_map(|bay| bay.piers()));
        let partitions = plan.layouts[index]
            .iter()
            .flat_map(|layout| joinery::partitions(layout, floor));
        walls.extend(
            partitions
                .filter(|wall| wall.bottom_m == 0.0)
                .map(|wall| wall.place),
        );

        let outer_walls = joinery::outer_walls(floor, shell.layers[floor.layer].thickness_m);
        let standing = plan.pieces[index]
            .iter()
            .filter(|piece| piece.heights_m.start == 0.0);
        FloorDrawing {
            storey: floor.storey as u8,
            floor_y: self.point(Vec2::ZERO, floor.floor_m).y,
            outer_walls: outer_walls
                .into_iter()
                .map(|wall| wall.map(|at| self.point(at, 0.0).xz()))
                .collect(),
            outline: self.rings(&floor.outline),
            walls: placed(walls),
            entrances: placed(floor.entrances.iter().map(in_wall).collect()),
            windows: placed(floor.windows.iter().map(in_wall).collect()),
            stairs: placed(floor.stairs().map(|stairs| stairs.place).collect()),
            hearths: placed(floor.hearths.clone()),
            furniture: standing
                .map(|piece| {
                    (
                        table.furniture[piece.kind].name.clone(),
                        self.rectangle(piece.place),
                    )
                })
                .collect(),
        }
    }
}
