//! The areas and the paths that the designer drew for a game's logic, the game data of every
//! object, and which buildings can be entered.

use super::Interiors;
use super::overrides::unused_id;
use glam::Vec2;
use std::collections::BTreeMap;
use worldloom_runtime::GameData;
use worldloom_runtime::geometry::polyline;

const SHAPE_PREFIX: char = 'g';

/// The most tags, and the most properties, of one object.
pub const MAX_GAME_VALUES: usize = 100;

#[derive(Debug, Clone, PartialEq, Default)]
pub struct Gameplay {
    pub shapes: Vec<Shape>,
    /// By the id of a marker, a shape, a building or a prop. It is kept apart from the pieces, so
    /// that a generated building can have some and stay generated. No entry is empty.
    pub data: BTreeMap<String, GameData>,
    pub interiors: Interiors,
}

impl Gameplay {
    pub fn shape(&self, id: &str) -> Option<&Shape> {
        self.shapes.iter().find(|shape| shape.id == id)
    }

    pub fn shape_mut(&mut self, id: &str) -> Option<&mut Shape> {
        self.shapes.iter_mut().find(|shape| shape.id == id)
    }

    pub fn unused_shape_id(&self) -> String {
        unused_id(SHAPE_PREFIX, self.shapes.iter().map(|shape| &shape.id))
    }

    pub fn data_of(&self, id: &str) -> GameData {
        self.data.get(id).cloned().unwrap_or_default()
    }

    /// Gives an object all that is held of another, which may be in a prefab.
    pub fn copy_from(&mut self, source: &Self, original: &str, id: &str) {
        self.set_data(id, source.data_of(original));
        self.interiors
            .set_choice(id, source.interiors.choice_of(original));
    }

    /// Returns the id of every object that it holds something of. One may come twice.
    pub fn described_ids(&self) -> impl Iterator<Item = &String> {
        self.data.keys().chain(self.interiors.buildings.keys())
    }

    pub fn retain(&mut self, keeps: impl Fn(&String) -> bool) {
        self.data.retain(|id, _| keeps(id));
        self.interiors.buildings.retain(|id, _| keeps(id));
        self.interiors
            .switches
            .retain(|extent, _| extent.town.as_ref().is_none_or(&keeps));
    }

    pub fn set_data(&mut self, id: &str, data: GameData) {
        if data.is_empty() {
            self.data.remove(id);
        } else {
            self.data.insert(id.to_owned(), data);
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ShapeKind {
    Area,
    Path,
}

impl ShapeKind {
    pub const ALL: [Self; 2] = [Self::Area, Self::Path];

    /// Returns the kind's name in files and on screen.
    pub fn name(self) -> &'static str {
        match self {
            Self::Area => "Area",
            Self::Path => "Path",
        }
    }

    pub fn min_points(self) -> usize {
        match self {
            Self::Area => 3,
            Self::Path => 2,
        }
    }
}

/// An area or a path. Nothing is built for it.
#[derive(Debug, Clone, PartialEq)]
pub struct Shape {
    pub id: String,
    pub kind: ShapeKind,
    pub name: String,
    /// From 0 to 1 from the world's north-west corner. An area does not repeat its first.
    pub points: Vec<Vec2>,
}

impl Shape {
    pub const MAX_POINTS: usize = 1000;

    pub fn points_m(&self, world_m: Vec2) -> Vec<Vec2> {
        self.points.iter().map(|&point| point * world_m).collect()
    }

    /// Returns its points, with an area's first one again at the end.
    pub fn line_m(&self, world_m: Vec2) -> Vec<Vec2> {
        let mut line = self.points_m(world_m);
        if self.kind == ShapeKind::Area {
            line.extend(line.first().copied());
        }
        line
    }

    /// Returns where an area's edge crosses itself. A path may.
    pub fn crossing_m(&self, world_m: Vec2) -> Option<Vec2> {
        polyline::self_crossing(&self.line_m(world_m)).filter(|_| self.kind == ShapeKind::Area)
    }
}
