//! The canvas tools that add and shape towns, place sites, draw buildings, streets and walls, and
//! paint no-build zones.

mod add_town;
mod blocks;
mod district;
mod footprint;
mod generator_list;
mod hand;
mod line;
mod site;
mod town_outline;
mod zone;

pub use add_town::AddTownTool;
pub use blocks::BlocksTool;
pub use district::DistrictTool;
pub use footprint::FootprintTool;
pub use hand::HandTool;
pub use line::LineTool;
pub use site::SiteTool;
pub use town_outline::TownOutlineTool;
pub use zone::ZoneBrush;
