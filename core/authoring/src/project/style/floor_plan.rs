//! A building's floor plan, drawn on a grid that is stretched over its lot. The plan is split into
//! rectangular wings for the building's blueprint, the generator class that builds its mesh.

use glam::Vec3;

const SIDE: usize = FloorPlan::SIDE;
const YARD: u8 = 0;
const FULL_HEIGHT: u8 = 2;

/// The height class of each cell, in rows from the back to the front: 0 is yard, 1 a low wing,
/// 2 the full height and 3 a tower.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FloorPlan(pub [[u8; SIDE]; SIDE]);

impl FloorPlan {
    /// The number of rows, and of columns.
    pub const SIDE: usize = 7;
    /// The row of the cell that holds the door, which is never yard.
    pub const DOOR_ROW: usize = SIDE - 1;
    /// The column of that cell.
    pub const DOOR_COLUMN: usize = SIDE / 2;
    /// A building that fills its lot.
    pub const FULL: Self = Self([[FULL_HEIGHT; SIDE]; SIDE]);

    /// Returns whether there is a building where the door is.
    pub(in crate::project) fn has_door(&self) -> bool {
        self.0[Self::DOOR_ROW][Self::DOOR_COLUMN] != YARD
    }

    /// Encodes the plan for a blueprint's `Plans` property, which can hold only a list of points.
    /// Each wing is two points, and the largest wing comes first. X and Y are fractions of the lot.
    ///
    /// The first point is the back left corner, and its Z is the height class. The second is the
    /// front right corner, and its Z is the side on which the wing joins a larger one: 0 for none,
    /// 1 front, 2 right, 3 back and 4 left.
    pub fn wing_points(&self) -> Vec<[Vec3; 2]> {
        let wings = self.split_into_wings();

        let mut points = Vec::new();
        for (index, wing) in wings.iter().enumerate() {
            let joined_side = wings[..index]
                .iter()
                .find_map(|larger| wing.side_joining(larger));
            points.push(wing.points(joined_side));
        }
        points
    }

    /// Splits the plan greedily: removes the largest remaining wing until only yard is left.
    fn split_into_wings(&self) -> Vec<Wing> {
        let mut remaining = *self;
        let mut wings = Vec::new();
        while let Some(wing) = remaining.largest_wing() {
            for row in &mut remaining.0[wing.back..wing.front] {
                row[wing.left..wing.right].fill(YARD);
            }
            wings.push(wing);
        }
        wings
    }

    /// Returns the largest rectangle of one height class. A tie goes to the one nearest to the
    /// front.
    fn largest_wing(&self) -> Option<Wing> {
        let mut candidates = Vec::new();
        for back in 0..SIDE {
            for left in 0..SIDE {
                candidates.extend(self.wings_from_corner(back, left));
            }
        }
        candidates
            .into_iter()
            .max_by_key(|wing| (wing.area(), wing.front))
    }

    /// Returns every rectangle of one height class that has this cell as its back left corner.
    fn wings_from_corner(&self, back: usize, left: usize) -> Vec<Wing> {
        let height_class = self.0[back][left];
        if height_class == YARD {
            return Vec::new();
        }

        let mut wings = Vec::new();
        for front in back + 1..=SIDE {
            for right in left + 1..=SIDE {
                let mut cells = self.0[back..front].iter().flat_map(|row| &row[left..right]);
                if cells.all(|&cell| cell == height_class) {
                    wings.push(Wing {
                        left,
                        back,
                        right,
                        front,
                        height_class,
                    });
                }
            }
        }
        wings
    }
}

/// A rectangle of cells of one height class: the columns `left..right` of the rows `back..front`.
struct Wing {
    left: usize,
    back: usize,
    right: usize,
    front: usize,
    height_class: u8,
}

/// A side of a wing, with its number in a blueprint's `Plans` property.
#[derive(Clone, Copy)]
enum WingSide {
    Front = 1,
    Right = 2,
    Back = 3,
    Left = 4,
}

impl Wing {
    fn area(&self) -> usize {
        (self.right - self.left) * (self.front - self.back)
    }

    /// Returns the side that lies wholly against `other`, if the two have the same height class.
    fn side_joining(&self, other: &Self) -> Option<WingSide> {
        if self.height_class != other.height_class {
            return None;
        }

        let is_within_columns = other.left <= self.left && self.right <= other.right;
        let is_within_rows = other.back <= self.back && self.front <= other.front;
        if is_within_columns && other.back == self.front {
            Some(WingSide::Front)
        } else if is_within_rows && other.left == self.right {
            Some(WingSide::Right)
        } else if is_within_columns && other.front == self.back {
            Some(WingSide::Back)
        } else if is_within_rows && other.right == self.left {
            Some(WingSide::Left)
        } else {
            None
        }
    }

    /// Encodes the wing as [`FloorPlan::wing_points`] describes.
    fn points(&self, joined_side: Option<WingSide>) -> [Vec3; 2] {
        let fraction = |cells: usize| cells as f32 / SIDE as f32;
        let side_number = joined_side.map_or(0, |side| side as u8);
        [
            Vec3::new(
                fraction(self.left),
                fraction(self.back),
                self.height_class.into(),
            ),
            Vec3::new(
                fraction(self.right),
                fraction(self.front),
                side_number.into(),
            ),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_l_shape_is_a_main_wing_and_a_smaller_one_that_joins_it() {
        let mut plan = FloorPlan::FULL;
        for row in &mut plan.0[..3] {
            row[3..].fill(YARD);
        }

        let in_cells = |point: Vec3| (point * Vec3::new(7.0, 7.0, 1.0)).round().to_array();
        let wings: Vec<_> = plan
            .wing_points()
            .iter()
            .map(|wing| wing.map(in_cells))
            .collect();

        let main_wing = [[0.0, 3.0, 2.0], [7.0, 7.0, 0.0]];
        let back_wing = [[0.0, 0.0, 2.0], [3.0, 3.0, 1.0]];
        assert_eq!(wings, [main_wing, back_wing]);
    }
}
