//! Generates a world from a project, after Quintella and Raposo, "SOLUM: A Library for the Creation
//! of Dynamic 3D Worlds".
//!
//! Generation is a chain of pure steps, which [`Pipeline`] runs and caches. Start reading there.
//! Each folder may import only those listed before it:
//!
//! | Folder | What it makes |
//! |---|---|
//! | `shapes` | Plane geometry for planning: areas, outlines and strokes |
//! | `library` | The generators' XML for the building styles and the imported meshes |
//! | `terrain` | The heights, rivers and lakes |
//! | `land` | Where building is possible, and the natural resources |
//! | `climate` | The temperature, the rain and the biomes |
//! | `territory` | Which community owns each cell |
//! | `ways` | What streets and roads share: routing, bridges and earthworks |
//! | `towns` | Each town's site, plan, name and styles |
//! | `sites` | The farms, camps and the like between the towns |
//! | `roads` | The roads, tracks and ferries between them all |
//! | `infrastructure` | The finished ground, and the fields |
//! | `nature` | What covers the ground: trodden earth, forest floor and stains |
//! | `build` | The mesh instances, and the layout data for game logic |
//! | `explain` | Warnings and explanations for the designer |

mod build;
mod cache;
mod climate;
mod compass;
mod environment;
mod explain;
mod generated;
mod hiding;
mod infrastructure;
mod land;
mod land_steps;
mod library;
mod nature;
mod one_off;
mod parts;
mod pipeline;
mod progress;
mod resources;
mod roads;
mod rounding;
pub(crate) mod shapes;
mod sites;
mod sources;
mod surroundings;
pub mod terrain;
mod territory;
mod towns;
mod unapplied;
mod warning;
mod ways;

pub use explain::{
    MAX_PREVIEWED_PICTURES, TownChange, TownlessCommunity, changed_towns, townless_warning,
};
pub use generated::Generated;
pub use hiding::without_hidden;
pub(crate) use land::BuildableLand;
pub use land::Land;
pub use library::{
    NaturalSize, ROOMS_FOR, kit_library, plan_values, resource_library, rooms_library,
    style_library,
};
pub use one_off::{bare_land, natural_resources, save_project, settle_communities, world};
pub use pipeline::Pipeline;
pub use progress::{PipelineStep, Progress, STEPS};
pub use resources::natural_at;
pub use sources::Sources;
pub use territory::TerritoryTotals;
pub(crate) use towns::traced::why_unbuilt;
pub use towns::{PATTERNS, Pattern, move_node};
pub(crate) use towns::{reserved_radius_m, room_for_a_town};
pub use unapplied::Unapplied;
pub use warning::Warning;
