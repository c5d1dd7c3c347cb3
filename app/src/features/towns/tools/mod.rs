//! The canvas tools that select, add and shape towns, place sites, buildings and props, draw
//! streets and walls, and paint no-build zones.

mod add_town;
mod area_drawing;
mod blocks;
mod district;
mod drag_start;
mod footprint;
mod generator_list;
mod hand;
mod line;
mod outline;
mod picking;
mod place;
mod select;
mod site;
mod town_outline;
mod zone;

pub use add_town::AddTownTool;
pub use blocks::BlocksTool;
pub use district::DistrictTool;
pub use footprint::FootprintTool;
pub use hand::HandTool;
pub use line::LineTool;
pub use outline::SelectionOutline;
pub use place::PlaceTool;
pub use select::SelectTool;
pub use site::SiteTool;
pub use town_outline::TownOutlineTool;
pub use zone::ZoneBrush;
