//! Reads a `<Rooms>` table: the rooms that each function of building has, the furniture in them,
//! and the plans that the designer has fixed.

use crate::catalogue::list_items;
use crate::error::{Result, suggest};
use crate::xml::Element;
use glam::Vec3;
use std::ops::RangeInclusive;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct RoomTable {
    pub name: String,
    /// Every function that a room names, in the order in which they are first named.
    pub functions: Vec<String>,
    pub rooms: Vec<RoomKind>,
    pub furniture: Vec<FurnitureKind>,
    pub plans: Vec<FixedPlan>,
}

/// The storeys that a row is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Storeys {
    All,
    Ground,
    Upper,
}

impl Storeys {
    pub const NAMES: &[(&str, Self)] = &[
        ("all", Self::All),
        ("ground", Self::Ground),
        ("upper", Self::Upper),
    ];

    pub fn include(self, storey: usize) -> bool {
        match self {
            Self::All => true,
            Self::Ground => storey == 0,
            Self::Upper => storey > 0,
        }
    }

    fn read(row: &Element) -> Result<Self> {
        let storeys = row.optional("storeys", |row, name| row.choice(name, Self::NAMES))?;
        Ok(storeys.unwrap_or(Self::All))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct RoomKind {
    pub name: String,
    /// Indices into the table's functions.
    pub functions: Vec<usize>,
    pub storeys: Storeys,
    /// The size that it wants. A floor's spare area is shared out in proportion.
    pub area_m2: f32,
    /// How many one floor may have.
    pub most: usize,
    /// The name of the room that it should open off.
    pub beside: Option<String>,
    pub wants_hearth: bool,
    /// Whether it may be a passage with rooms along it.
    pub is_corridor: bool,
    pub furnishings: Vec<Furnishing>,
}

/// One item of a room's list of furniture.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Furnishing {
    /// An index into the table's furniture.
    pub kind: usize,
    /// How many a room of the wanted size has. With `None` it has one, whatever its size.
    pub count: Option<usize>,
}

/// Where in its room a piece of furniture goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stands {
    Wall,
    Corner,
    Free,
    /// In a lattice that faces the room's focus, on both sides of the way to it.
    Rows,
    /// Against the wall that faces the room's door.
    Focus,
    Ceiling,
}

impl Stands {
    pub const NAMES: &[(&str, Self)] = &[
        ("wall", Self::Wall),
        ("corner", Self::Corner),
        ("free", Self::Free),
        ("rows", Self::Rows),
        ("focus", Self::Focus),
        ("ceiling", Self::Ceiling),
    ];
}

#[derive(Debug, Clone, PartialEq)]
pub struct FurnitureKind {
    pub name: String,
    /// Its width, height and depth.
    pub size_m: Vec3,
    pub stands: Stands,
    /// How far above the floor it hangs on its wall.
    pub lift_m: f32,
}

/// Rooms that the designer has drawn, on a grid that is stretched over a floor.
#[derive(Debug, Clone, PartialEq)]
pub struct FixedPlan {
    pub function: usize,
    pub storeys: Storeys,
    /// Indices into the table's rooms.
    pub rooms: Vec<usize>,
    /// Indices into `rooms`, in rows from the back to the front.
    pub cells: [[u8; Self::SIDE]; Self::SIDE],
}

impl RoomKind {
    pub const AREA_M2: RangeInclusive<f32> = 3.0..=2000.0;
    /// The most rooms on one floor.
    pub const MAX_COUNT: usize = 48;
    const MAX_FURNISHING_COUNT: usize = 200;

    pub fn is_for(&self, function: usize, storey: usize) -> bool {
        self.functions.contains(&function) && self.storeys.include(storey)
    }
}

impl FurnitureKind {
    pub const SIZE_M: RangeInclusive<f32> = 0.01..=20.0;
    pub const LIFT_M: RangeInclusive<f32> = 0.0..=20.0;

    fn read(row: &Element) -> Result<Self> {
        row.reject_unknown(&["name", "size", "stands", "lift", "method"], &[])?;
        let lengths = row.text("size")?.split_whitespace();
        let lengths = Vec::from_iter(lengths.map(|text| text.parse().unwrap_or(f32::NAN)));
        if lengths.len() != 3 || !lengths.iter().all(|length| Self::SIZE_M.contains(length)) {
            let (least, most) = Self::SIZE_M.into_inner();
            let cause =
                format!("must be a width, a height and a depth, each from {least} to {most} m");
            return Err(row.wrong_value("size", cause));
        }
        let stands = row.optional("stands", |row, name| row.choice(name, Stands::NAMES))?;
        Ok(Self {
            name: row.text("name")?.into(),
            size_m: Vec3::from_slice(&lengths),
            stands: stands.unwrap_or(Stands::Wall),
            lift_m: row.number_in_or("lift", Self::LIFT_M, 0.0)?,
        })
    }
}

impl FixedPlan {
    /// The number of rows, and of columns.
    pub const SIDE: usize = 7;
    /// A cell is one digit.
    pub const MAX_ROOMS: usize = 10;
}

impl RoomTable {
    /// The names of the rows that a table holds.
    pub const ROWS: [&str; 3] = ["Room", "Furniture", "RoomPlan"];

    /// Reads the rows of a table, and ignores any others.
    pub fn read(element: &Element) -> Result<Self> {
        let mut table = Self {
            name: element.text("name")?.into(),
            ..Self::default()
        };
        for row in element.named("Furniture") {
            let kind = FurnitureKind::read(row)?;
            if table.furniture_named(&kind.name).is_some() {
                return Err(row.wrong_value("name", "is the name of earlier furniture too"));
            }
            table.furniture.push(kind);
        }
        for row in element.named("Room") {
            let room = table.read_room(row)?;
            table.rooms.push(room);
        }
        for (room, row) in table.rooms.iter().zip(element.named("Room")) {
            if let Some(beside) = &room.beside {
                table.room_named(beside, row, "beside")?;
            }
        }
        for row in element.named("RoomPlan") {
            let plan = table.read_plan(row)?;
            table.plans.push(plan);
        }
        Ok(table)
    }

    pub fn function_named(&self, name: &str) -> Option<usize> {
        self.functions.iter().position(|known| known == name)
    }

    fn furniture_named(&self, name: &str) -> Option<usize> {
        self.furniture.iter().position(|known| known.name == name)
    }

    /// Finds the first room of a name. The error is at an attribute of `row`.
    fn room_named(&self, name: &str, row: &Element, attribute: &str) -> Result<usize> {
        let found = self.rooms.iter().position(|room| room.name == name);
        found.ok_or_else(|| {
            let nearest = suggest(name, self.rooms.iter().map(|room| &room.name));
            row.wrong_value(attribute, format!("names no <Room> `{name}`{nearest}"))
        })
    }

    fn read_room(&mut self, row: &Element) -> Result<RoomKind> {
        let attributes = [
            "name",
            "function",
            "storeys",
            "area",
            "most",
            "beside",
            "hearth",
            "corridor",
            "furniture",
        ];
        row.reject_unknown(&attributes, &[])?;

        let mut functions = Vec::new();
        for name in list_items(row.text("function")?) {
            if self.function_named(name).is_none() {
                self.functions.push(name.into());
            }
            functions.extend(self.function_named(name));
        }
        if functions.is_empty() {
            return Err(row.wrong_value("function", "needs at least one, such as `house`"));
        }

        let furnishings = list_items(row.get("furniture").unwrap_or_default());
        let flag = |name| Ok(row.optional(name, Element::flag)?.unwrap_or(false));
        Ok(RoomKind {
            name: row.text("name")?.into(),
            functions,
            storeys: Storeys::read(row)?,
            area_m2: row.number_in("area", RoomKind::AREA_M2)?,
            most: row.number_in_or("most", 1.0..=RoomKind::MAX_COUNT as f32, 1.0)? as usize,
            beside: row.get("beside").map(str::to_owned),
            wants_hearth: flag("hearth")?,
            is_corridor: flag("corridor")?,
            furnishings: furnishings
                .map(|item| self.read_furnishing(item, row))
                .collect::<Result<_>>()?,
        })
    }

    /// Reads `Altar`, or `Table*6`.
    fn read_furnishing(&self, item: &str, row: &Element) -> Result<Furnishing> {
        let (name, count) = match item.split_once('*') {
            None => (item, None),
            Some((name, count)) => match count.trim().parse() {
                Ok(count @ 1..=RoomKind::MAX_FURNISHING_COUNT) => (name.trim(), Some(count)),
                _ => {
                    let most = RoomKind::MAX_FURNISHING_COUNT;
                    let cause = format!("has `{item}`, whose count must be from 1 to {most}");
                    return Err(row.wrong_value("furniture", cause));
                }
            },
        };
        let Some(kind) = self.furniture_named(name) else {
            let nearest = suggest(name, self.furniture.iter().map(|known| &known.name));
            let cause = format!("names no <Furniture> `{name}`{nearest}");
            return Err(row.wrong_value("furniture", cause));
        };
        Ok(Furnishing { kind, count })
    }

    fn read_plan(&self, row: &Element) -> Result<FixedPlan> {
        row.reject_unknown(&["function", "storeys", "rooms", "cells"], &[])?;
        let name = row.text("function")?;
        let Some(function) = self.function_named(name) else {
            let cause = format!("is that of no <Room>{}", suggest(name, &self.functions));
            return Err(row.wrong_value("function", cause));
        };

        let mut rooms = Vec::new();
        for name in list_items(row.text("rooms")?) {
            // Two functions may each have a kitchen of their own.
            let is_its_own =
                |room: &RoomKind| room.name == name && room.functions.contains(&function);
            let any = self.room_named(name, row, "rooms")?;
            rooms.push(self.rooms.iter().position(is_its_own).unwrap_or(any));
        }
        if !(1..=FixedPlan::MAX_ROOMS).contains(&rooms.len()) {
            let cause = format!("must list from 1 to {} rooms", FixedPlan::MAX_ROOMS);
            return Err(row.wrong_value("rooms", cause));
        }

        let characters = row.text("cells")?.split_whitespace().flat_map(str::chars);
        let digits = Vec::from_iter(characters.map(|digit| digit.to_digit(10).unwrap_or(u32::MAX)));
        let mut cells = [[0; FixedPlan::SIDE]; FixedPlan::SIDE];
        if digits.len() != cells.as_flattened().len()
            || digits.iter().any(|&digit| digit as usize >= rooms.len())
        {
            let last = rooms.len() - 1;
            let cause = format!("must be 7 rows of 7 digits from 0 to {last}, which count `rooms`");
            return Err(row.wrong_value("cells", cause));
        }
        for (cell, digit) in cells.as_flattened_mut().iter_mut().zip(digits) {
            *cell = digit as u8;
        }
        Ok(FixedPlan {
            function,
            storeys: Storeys::read(row)?,
            rooms,
            cells,
        })
    }
}
