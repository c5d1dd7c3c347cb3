//! The landforms that the designer drew: rivers and lakes, and ridges, mesas, craters, islands and
//! stamps. They shape the land each time it is generated, and never change its stored heights.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use std::sync::Arc;
use worldloom_runtime::geometry::{Grid, polyline};

/// Points that are nearer to each other than this count as one.
const MIN_SPAN_M: f32 = 0.5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LandformKind {
    River,
    Lake,
    #[default]
    Ridge,
    Mesa,
    Crater,
    Island,
    /// A height map that is added to the land.
    Stamp,
}

impl LandformKind {
    pub const ALL: [Self; 7] = [
        Self::River,
        Self::Lake,
        Self::Ridge,
        Self::Mesa,
        Self::Crater,
        Self::Island,
        Self::Stamp,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::River => "river",
            Self::Lake => "lake",
            Self::Ridge => "ridge",
            Self::Mesa => "mesa",
            Self::Crater => "crater",
            Self::Island => "island",
            Self::Stamp => "stamp",
        }
    }

    pub fn is_water(self) -> bool {
        matches!(self, Self::River | Self::Lake)
    }

    /// Returns whether its points are an outline, whose last point joins its first.
    pub fn is_outline(self) -> bool {
        matches!(self, Self::Lake | Self::Mesa | Self::Crater | Self::Island)
    }

    /// Returns the widths that its points may have, or `None` if they have no width.
    pub fn width_range_m(self) -> Option<RangeInclusive<f32>> {
        match self {
            Self::River => Some(1.0..=2000.0),
            Self::Ridge => Some(10.0..=50_000.0),
            _ => None,
        }
    }

    /// Returns the values that [`Landform::height_m`] may have, or `None` if it has no height.
    pub fn height_range_m(self) -> Option<RangeInclusive<f32>> {
        match self {
            Self::River => None,
            Self::Lake => Some(-20_000.0..=20_000.0),
            Self::Stamp => Some(-9000.0..=9000.0),
            _ => Some(1.0..=9000.0),
        }
    }

    pub fn min_points(self) -> usize {
        if self.is_outline() { 3 } else { 2 }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Landform {
    pub id: u32,
    pub kind: LandformKind,
    pub name: String,
    /// From 0 to 1 across the world. A river's run downstream. A stamp has two: the middles of its
    /// picture's left and right sides.
    pub points: Vec<Vec2>,
    /// The width at each point of a river or a ridge. Empty for other kinds.
    pub widths_m: Vec<f32>,
    /// A lake's level, or how high other land rises. With `None`, it suits the land and the size.
    pub height_m: Option<f32>,
    /// The number of arms in which a river reaches the sea. More than one makes a delta.
    pub mouths: u8,
    /// A stamp's heights, from its lowest at 0 to its highest at 65,535.
    pub relief: Option<Arc<Grid<u16>>>,
}

impl Landform {
    pub const MAX_POINTS: usize = 2000;
    pub const MOUTHS: RangeInclusive<u8> = 1..=7;

    /// Creates a landform with no points.
    pub fn new(id: u32, kind: LandformKind, name: String) -> Self {
        Self {
            id,
            kind,
            name,
            points: Vec::new(),
            widths_m: Vec::new(),
            height_m: None,
            mouths: 1,
            relief: None,
        }
    }

    /// Returns its kind and its name, for a message: "the river “Wend”".
    pub fn title(&self) -> String {
        format!("the {} “{}”", self.kind.name(), self.name)
    }

    pub fn points_m(&self, world_size_m: Vec2) -> Vec<Vec2> {
        self.points.iter().map(|&at| at * world_size_m).collect()
    }

    /// Returns its height, or the one that suits its size. A lake's own level depends on the land.
    pub fn rise_m(&self, world_size_m: Vec2) -> f32 {
        /// A ridge's width, and any other landform's extent, as multiples of its height.
        const RIDGE_WIDTH_HEIGHTS: f32 = 4.0;
        const EXTENT_HEIGHTS: f32 = 8.0;

        let points_m = self.points_m(world_size_m);
        let north_west = points_m.iter().copied().fold(Vec2::MAX, Vec2::min);
        let south_east = points_m.iter().copied().fold(Vec2::MIN, Vec2::max);
        let fitting_m = match self.widths_m.iter().copied().reduce(f32::max) {
            Some(width_m) => width_m / RIDGE_WIDTH_HEIGHTS,
            None => (south_east - north_west).max_element() / EXTENT_HEIGHTS,
        };
        self.height_m.unwrap_or(fitting_m.round().max(1.0))
    }

    /// Says what is wrong with its shape, if that cannot be built.
    pub fn fault(&self, world_size_m: Vec2) -> Option<String> {
        let mut points_m = self.points_m(world_size_m);
        points_m.dedup_by(|a, b| a.distance(*b) < MIN_SPAN_M);

        let min_points = self.kind.min_points();
        if points_m.len() < min_points {
            return Some(format!("needs at least {min_points} different points"));
        }
        if self.kind == LandformKind::Stamp && self.points.len() != 2 {
            return Some("needs exactly 2 points".into());
        }
        if self.kind == LandformKind::Ridge {
            return None;
        }

        let is_loop = points_m.first() == points_m.last();
        if self.kind.is_outline() && !is_loop {
            points_m.push(points_m[0]);
        }
        let crossing_m = match polyline::self_crossing(&points_m) {
            None if is_loop && !self.kind.is_outline() => points_m[0],
            crossing_m => crossing_m?,
        };
        Some(format!(
            "crosses itself at [{:.0}, {:.0}]; move a point so that it does not",
            crossing_m.x, crossing_m.y
        ))
    }
}
