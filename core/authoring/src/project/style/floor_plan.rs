//! A building's plan, drawn on a grid that is stretched over its lot.

use glam::Vec3;
use worldloom_runtime::error::Result;
use worldloom_runtime::xml::Element;

const SIDE: usize = FloorPlan::SIDE;

/// Rows from the back to the front. 0 is yard, 1 a low wing, 2 the full height and 3 a tower.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FloorPlan(pub [[u8; SIDE]; SIDE]);

/// Columns and rows, from the first up to the end.
type Rect = [usize; 4];

fn cells([west, back, east, front]: Rect) -> impl Iterator<Item = (usize, usize)> {
    (back..front).flat_map(move |row| (west..east).map(move |column| (row, column)))
}

impl FloorPlan {
    pub const SIDE: usize = 7;
    /// The row and the column that hold the door, and so are never yard.
    pub const DOOR: (usize, usize) = (SIDE - 1, SIDE / 2);
    pub const FULL: Self = Self([[2; SIDE]; SIDE]);

    pub fn read(row: &Element) -> Result<Self> {
        row.allow(&["blueprint", "cells"], &[])?;
        let digits: Option<Vec<u8>> = row
            .text("cells")?
            .split_whitespace()
            .flat_map(str::chars)
            .map(|digit| Some(digit.to_digit(4)? as u8))
            .collect();
        let rows = digits
            .filter(|digits| digits.len() == SIDE * SIDE)
            .and_then(|digits| digits.as_chunks().0.try_into().ok());
        let plan = rows
            .map(Self)
            .filter(|plan| plan.0[Self::DOOR.0][Self::DOOR.1] != 0);
        plan.ok_or_else(|| {
            row.wrong_value(
                "cells",
                "must be 7 rows of 7 digits from 0 to 3, with no 0 in the middle of the last",
            )
        })
    }

    /// The fewest large rectangles that make it up. Each is two points: its back left corner and its level; its front
    /// right corner and the side on which it leans against a larger wing (0 for none, then front, right, back, left).
    pub fn wings(&self) -> Vec<[Vec3; 2]> {
        let (mut left, mut found) = (self.0, Vec::<(Rect, u8)>::new());
        let every = || {
            cells([0, 0, SIDE, SIDE]).flat_map(|(back, west)| {
                cells([west + 1, back + 1, SIDE + 1, SIDE + 1])
                    .map(move |(front, east)| [west, back, east, front])
            })
        };
        loop {
            let is_even = |rect: &Rect| {
                left[rect[1]][rect[0]] != 0
                    && cells(*rect).all(|(row, column)| left[row][column] == left[rect[1]][rect[0]])
            };
            let Some(rect) = every()
                .filter(is_even)
                .max_by_key(|&[west, back, east, front]| ((east - west) * (front - back), front))
            else {
                break;
            };
            found.push((rect, left[rect[1]][rect[0]]));
            cells(rect).for_each(|(row, column)| left[row][column] = 0);
        }
        let wing = |(index, &([west, back, east, front], level)): (usize, &(Rect, u8))| {
            let side =
                |&([other_west, other_back, other_east, other_front], other_level): &(Rect, u8)| {
                    let (across, along) = (
                        other_west <= west && east <= other_east,
                        other_back <= back && front <= other_front,
                    );
                    let touches = [
                        across && other_back == front,
                        along && other_west == east,
                        across && other_front == back,
                        along && other_east == west,
                    ];
                    touches
                        .iter()
                        .position(|&touches| touches && other_level == level)
                };
            let leans = found[..index]
                .iter()
                .find_map(side)
                .map_or(0.0, |side| side as f32 + 1.0);
            let share = |cells: usize| cells as f32 / SIDE as f32;
            [
                Vec3::new(share(west), share(back), level.into()),
                Vec3::new(share(east), share(front), leans),
            ]
        };
        found.iter().enumerate().map(wing).collect()
    }
}

impl std::fmt::Display for FloorPlan {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(
            &self
                .0
                .map(|row| row.map(|level| level.to_string()).concat())
                .join(" "),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_l_is_a_range_and_a_wing_that_leans_on_it() {
        let plan = FloorPlan(std::array::from_fn(|row| {
            if row < 3 {
                [2, 2, 2, 0, 0, 0, 0]
            } else {
                [2; SIDE]
            }
        }));
        let in_cells = |wing: &[Vec3; 2]| {
            wing.map(|point| (point * Vec3::new(7.0, 7.0, 1.0)).round().to_array())
        };
        assert_eq!(
            Vec::from_iter(plan.wings().iter().map(in_cells)),
            [
                [[0.0, 3.0, 2.0], [7.0, 7.0, 0.0]],
                [[0.0, 0.0, 2.0], [3.0, 3.0, 1.0]]
            ]
        );
    }
}
