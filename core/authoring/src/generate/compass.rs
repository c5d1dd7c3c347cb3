//! Fixed sets of directions, for searching a grid and for sampling around a point.

use glam::{IVec2, Vec2};

/// The steps from a cell to its eight neighbours, and the eight knight's moves between those. They
/// are sorted by angle, so the opposite of move `i` is move `(i + 8) % 16`.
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

/// The offsets of a five-point cross: the centre, and a unit step east, south, west and north.
pub const CROSS: [Vec2; 5] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
