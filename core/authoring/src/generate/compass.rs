//! Fixed sets of directions, for searching a grid and for sampling around a place.

use glam::{IVec2, Vec2};

/// The steps from a cell to its eight neighbours, and the eight knight's moves between those. They
/// are in order round the compass, so the opposite of each is half the list further on.
pub const MOVES: [IVec2; 16] = [
    IVec2::new(1, 0),
    IVec2::new(2, 1),
    IVec2::new(1, 1),
    IVec2::new(1, 2),
    IVec2::new(0, 1),
    IVec2::new(-1, 2),
    IVec2::new(-1, 1),
    IVec2::new(-2, 1),
    IVec2::new(-1, 0),
    IVec2::new(-2, -1),
    IVec2::new(-1, -1),
    IVec2::new(-1, -2),
    IVec2::new(0, -1),
    IVec2::new(1, -2),
    IVec2::new(1, -1),
    IVec2::new(2, -1),
];

/// A place itself, and a unit step from it to the east, south, west and north.
pub const CROSS: [Vec2; 5] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
