//! Builds explanations of a generated world for the designer: what shaped a town, what differs
//! between two worlds, and which edits and settings had no effect.

mod changes;
mod landforms;
mod problems;
mod reasons;

pub use changes::{TownChange, changed_towns};
pub use landforms::landform_warnings;
pub use problems::{
    MAX_PREVIEWED_PICTURES, TownlessCommunity, crossed_buildings, missing_properties,
    missing_towns, townless, townless_warning, trackless_sites, unmatched_removals, warnings,
};
pub use reasons::reasons;
