//! Divides a floor as the designer has drawn it. The grid is stretched over the floor, and each of
//! its lines moves to the nearest place that misses the windows and the stairs.

use super::cells::{Cell, WallKind};
use super::cuts::Constraints;
use crate::geometry::polygon::Polygon;
use crate::geometry::{OrientedRect, lerp};
use crate::interior::floor::Floor;
use crate::interior::table::FixedPlan;
use glam::Vec2;

const SIDE: usize = FixedPlan::SIDE;
/// The outermost lines lie this far outside the floor.
const BEYOND_M: f32 = 1.0;

pub fn divide(plan: &FixedPlan, constraints: &Constraints<'_>) -> Vec<Cell> {
    let floor = constraints
        .floor
        .outline
        .relabelled(|_, ()| WallKind::Outer);
    let [min, max] = floor.bounds();
    let lines_across = |axis: Vec2| -> [f32; SIDE + 1] {
        let forbidden = constraints.forbidden(&floor, axis);
        let [first, last] = [min.dot(axis), max.dot(axis)];
        std::array::from_fn(|line| match line {
            0 => first - BEYOND_M,
            SIDE => last + BEYOND_M,
            _ => {
                let ideal = lerp(first, last, line as f32 / SIDE as f32);
                let [below, above] = forbidden.round(ideal);
                // Beyond an outer wall, a line would leave its room no floor.
                let goes_below = above > last || (below > first && ideal - below < above - ideal);
                if goes_below { below } else { above }
            }
        })
    };
    let (columns, rows) = (lines_across(Vec2::X), lines_across(Vec2::Y));

    let mut cells = Vec::new();
    for (index, &kind) in plan.rooms.iter().enumerate() {
        let mut window = Polygon::default();
        // The first row is the back one.
        for (row, digits) in plan.cells.iter().rev().enumerate() {
            for column in (0..SIDE).filter(|&column| usize::from(digits[column]) == index) {
                let low = Vec2::new(columns[column], rows[row]);
                let high = Vec2::new(columns[column + 1], rows[row + 1]);
                if low.cmplt(high).all() {
                    window.rings.extend(Polygon::rectangle(low, high, ()).rings);
                }
            }
        }
        if !window.is_empty() {
            let parts = floor.intersection(&window, WallKind::Partition).parts();
            cells.extend(parts.into_iter().map(|outline| Cell { outline, kind }));
        }
    }
    cells
}

/// Returns whether a rectangle would lie in more than one of a plan's rooms.
pub fn straddles_rooms(plan: &FixedPlan, floor: &Floor, rectangle: &OrientedRect) -> bool {
    let [min, max] = floor.outline.bounds();
    let room_at = |at: Vec2| {
        let cell = ((at - min) / (max - min) * SIDE as f32).as_usizevec2();
        plan.cells[SIDE - 1 - cell.y.min(SIDE - 1)][cell.x.min(SIDE - 1)]
    };
    let own = room_at(rectangle.centre);
    rectangle
        .corners()
        .into_iter()
        .any(|corner| room_at(corner) != own)
}
