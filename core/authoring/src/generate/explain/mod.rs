//! Builds explanations of a generated world for the designer: what shaped a town, what differs
//! between two worlds, and which edits and settings had no effect.

mod changes;
mod gameplay;
mod imports;
mod interiors;
mod landforms;
mod problems;
mod reasons;

pub use changes::{TownChange, changed_towns};
pub use gameplay::orphaned_game_data;
pub use interiors::unbuilt_interiors;
pub use problems::{
    MAX_PREVIEWED_PICTURES, TownlessCommunity, all_warnings, crossed_buildings, missing_properties,
    townless, townless_warning, unmatched_removals,
};
pub use reasons::reasons;
