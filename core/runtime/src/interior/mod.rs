//! Plans the inside of a building: its floors, stairs, rooms, doors and furniture.
//!
//! It starts from what a generator has marked on the outside, and draws nothing. Positions are in
//! metres from the building's origin, as seen from above: X to the right, and Y towards the back.
//!
//! | Module      | Job                                                                |
//! |-------------|--------------------------------------------------------------------|
//! | `table`     | A style's kinds of room and of furniture, and its fixed plans      |
//! | `walking`   | Where a person fits, and the shortest way between two places       |
//! | `shell`     | The air inside the outer walls, and the openings that reach it     |
//! | `floor`     | One connected floor, with what its rooms must keep clear of        |
//! | `fixtures`  | Hearths under the chimneys, and arcades under walls that overhang  |
//! | `stairs`    | A flight from each floor to those above it                         |
//! | `rooms`     | Divides a floor into rooms, and joins them by doors                |
//! | `furniture` | Furnishes one room                                                 |
//! | `plan`      | Runs all of those                                                  |
//! | `joinery`   | Measures out the inner walls, skirting, railings and beams         |

mod fixtures;
mod floor;
mod furniture;
pub mod joinery;
mod plan;
mod rooms;
mod shell;
mod stairs;
mod table;
mod walking;

pub use floor::Floor;
pub use joinery::Stretch;
pub use plan::{Brief, Ceiling, Plan, PlannedBuilding, SLAB_M};
pub use rooms::Layout;
pub use shell::{Hollow, Layer, Portal, Shell};
pub use table::{FixedPlan, Furnishing, FurnitureKind, RoomKind, RoomTable, Stands, Storeys};
