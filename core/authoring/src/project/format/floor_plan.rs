//! Parses and formats a building's floor plan, the `<Plan cells="…"/>` element of a building style.
//! The attribute has a digit for each cell, and a space between the rows of cells.

use crate::project::FloorPlan;
use std::fmt::{self, Display, Formatter};
use worldloom_runtime::error::Result;
use worldloom_runtime::xml::Element;

/// Each cell is a digit below this: 0 is yard, 1 a low wing, 2 the full height and 3 a tower.
const HEIGHT_CLASSES: u32 = 4;

impl FloorPlan {
    /// Reads a `<Plan>` element.
    pub fn read(element: &Element) -> Result<Self> {
        element.reject_unknown(&["blueprint", "cells"], &[])?;
        match parse_cells(element.text("cells")?) {
            Some(plan) if plan.has_door() => Ok(plan),
            _ => Err(element.wrong_value(
                "cells",
                "must be 7 rows of 7 digits from 0 to 3; the middle digit of the last row is the \
                 door's cell, and cannot be 0",
            )),
        }
    }
}

/// Parses exactly one valid digit for each cell, ignoring white space.
fn parse_cells(text: &str) -> Option<FloorPlan> {
    let mut digits = text.split_whitespace().flat_map(str::chars);

    let mut plan = FloorPlan::FULL;
    for cell in plan.0.as_flattened_mut() {
        *cell = digits.next()?.to_digit(HEIGHT_CLASSES)? as u8;
    }
    if digits.next().is_some() {
        return None;
    }
    Some(plan)
}

/// Writes the value of the `cells` attribute.
impl Display for FloorPlan {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let rows = self.0.map(|row| row.map(|cell| cell.to_string()).concat());
        formatter.write_str(&rows.join(" "))
    }
}
