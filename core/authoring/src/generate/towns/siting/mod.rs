//! Decides where towns go. A survey finds the positions that could hold a town, the communities
//! claim some of those, and the designer's overrides are applied to the result.

mod centres;
mod claims;
mod last_resort;
mod overrides;
mod survey;

pub use centres::move_unfit_centres;
pub use claims::choose_sites;
pub use last_resort::{LastResort, room_for_a_town};
pub use overrides::apply_overrides;
pub use survey::SiteSurvey;
