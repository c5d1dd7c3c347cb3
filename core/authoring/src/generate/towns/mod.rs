//! Chooses where towns go, and plans their streets and building lots. It follows section 3.2 of
//! Quintella and Raposo's SOLUM paper.
//!
//! [`TownPlanner`] runs the steps. `siting` chooses the sites. A town of blocks then gets a street
//! plan from `streets`, lots from `blocks`, and is laid on the land by `fitting`. The project may
//! keep the street plan, and then an edit changes only what it touches. A town of rings is laid out
//! by `planning`, and an imported one by `traced`. `planning` also amends each kind with the designer's own buildings and removals.

mod blocks;
mod brief;
mod cached_plan;
mod drawn;
mod fitting;
mod footprints;
mod foundation;
pub mod frozen;
mod ground;
mod kept;
mod names;
mod orders;
mod party_walls;
mod planned;
mod planner;
mod planning;
mod site;
mod siting;
mod streets;
mod style_mix;
mod terrain_view;
pub mod traced;

pub use footprints::footprints;
pub use foundation::Foundation;
pub use ground::stamp_ground;
pub use party_walls::{PARTY_GAP_M, with_party_walls};
pub use planned::{CENTRAL_SQUARE, PlannedTown, Towns};
pub use planner::TownPlanner;
pub use site::{SiteOrigin, TownSite, reserved_radius_m};
pub use siting::{move_unfit_centres, room_for_a_town};
pub use streets::{PATTERNS, Pattern, move_node};
pub use style_mix::StyleMix;
