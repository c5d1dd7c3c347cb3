//! Chooses where towns go, and plans their streets and building lots. It follows section 3.2 of
//! Quintella and Raposo's SOLUM paper.
//!
//! `siting` chooses the sites, `planning` lays out the town on each, and [`TownPlanner`] runs both.
//!
//! A plan depends only on the land and the plot, the circle that the town is planned in. Styles and
//! resources are applied afterwards, so changing them keeps a town's streets and ids. The
//! designer's own streets and buildings amend a finished plan, and leave the rest of it alone.

mod drawn;
mod footprints;
mod foundation;
pub mod frozen;
mod ground;
mod names;
mod planned;
mod planner;
mod planning;
mod site;
mod siting;
mod style_mix;

pub use footprints::footprints;
pub use foundation::Foundation;
pub use ground::stamp_ground;
pub use planned::{CENTRAL_SQUARE, PlannedTown, Towns};
pub use planner::TownPlanner;
pub use site::{SiteOrigin, reserved_radius_m};
pub use siting::move_unfit_centres;
pub use style_mix::StyleMix;
