//! The canvas tools that select and add towns, place buildings and props, draw streets and walls,
//! and paint no-build zones.

mod add_town;
mod footprint;
mod generator_list;
mod hand;
mod line;
mod outline;
mod picking;
mod place;
mod select;
mod zone;

pub use add_town::AddTownTool;
pub use footprint::FootprintTool;
pub use hand::HandTool;
pub use line::LineTool;
pub use outline::SelectionOutline;
pub use place::PlaceTool;
pub use select::SelectTool;
pub use zone::ZoneBrush;
