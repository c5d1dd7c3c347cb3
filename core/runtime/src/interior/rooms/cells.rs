//! The parts that a floor is divided into, and the walls between them.

use crate::geometry::polygon::Polygon;
use glam::Vec2;

/// The thickness of an inner wall.
pub const PARTITION_M: f32 = 0.12;
/// Two cells share a wall if their edges lie within this of each other.
const SHARED_M: f32 = 0.02;
const OPPOSED_COSINE: f32 = -0.999;

/// What an edge of a room is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WallKind {
    /// The inner face of an outer wall.
    Outer,
    /// The middle of an inner wall.
    Partition,
}

impl WallKind {
    /// Returns how far the wall's face stands inside the edge.
    pub fn face_m(self) -> f32 {
        match self {
            Self::Outer => 0.0,
            Self::Partition => PARTITION_M / 2.0,
        }
    }
}

pub type Outline = Polygon<WallKind>;

/// A part of a floor that is to be one room.
pub struct Cell {
    pub outline: Outline,
    /// An index into the table's rooms.
    pub kind: usize,
}

/// A straight wall between two cells. The first is on its left.
#[derive(Debug, Clone, Copy)]
pub struct SharedWall {
    pub from: Vec2,
    pub to: Vec2,
    pub cells: [usize; 2],
}

pub fn shared_walls(cells: &[Cell]) -> Vec<SharedWall> {
    let mut edges = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        let inner = cell
            .outline
            .edges()
            .filter(|edge| edge.label == WallKind::Partition);
        edges.extend(inner.map(|edge| (index, edge, edge.direction())));
    }

    let mut walls = Vec::new();
    for &(left, edge, along) in &edges {
        for &(right, other, other_along) in &edges {
            if right <= left
                || along.dot(other_along) > OPPOSED_COSINE
                || along.perp_dot(other.middle() - edge.from).abs() > SHARED_M
            {
                continue;
            }
            let start_m = along.dot(other.to - edge.from).max(0.0);
            let end_m = along.dot(other.from - edge.from).min(edge.length());
            if end_m - start_m > SHARED_M {
                walls.push(SharedWall {
                    from: edge.from + along * start_m,
                    to: edge.from + along * end_m,
                    cells: [left, right],
                });
            }
        }
    }
    walls
}

/// Returns the least and the greatest of some points' offsets along a unit vector.
pub fn extent(points: impl IntoIterator<Item = Vec2>, axis: Vec2) -> [f32; 2] {
    let offsets = points.into_iter().map(|point| point.dot(axis));
    offsets.fold([f32::MAX, f32::MIN], |[least, greatest], offset| {
        [least.min(offset), greatest.max(offset)]
    })
}

/// Returns the direction of a shape's longest wall, of which an outer one is preferred.
pub fn main_axis(outline: &Outline) -> Vec2 {
    const OUTER_FAVOUR: f32 = 2.0;
    let weighed = outline.edges().map(|edge| match edge.label {
        WallKind::Outer => (edge.length() * OUTER_FAVOUR, edge),
        WallKind::Partition => (edge.length(), edge),
    });
    let longest = weighed.max_by(|a, b| a.0.total_cmp(&b.0));
    longest.map_or(Vec2::X, |(_, edge)| edge.direction())
}

/// Returns whichever of the four directions of a shape's walls is nearest to a given one.
pub fn axis_of(outline: &Outline, wanted: Vec2) -> Vec2 {
    let axis = main_axis(outline);
    let axes = [axis, axis.perp(), -axis, -axis.perp()].into_iter();
    axes.max_by(|a, b| a.dot(wanted).total_cmp(&b.dot(wanted)))
        .unwrap_or(wanted)
}

/// Returns how many times longer a shape is than its mean width.
pub fn elongation(outline: &Outline, axis: Vec2) -> f32 {
    let lengths_m = [axis, axis.perp()].map(|axis| {
        let [least, greatest] = extent(outline.points(), axis);
        greatest - least
    });
    lengths_m[0].max(lengths_m[1]).powi(2) / outline.area().max(f32::EPSILON)
}
