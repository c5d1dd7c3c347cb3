//! The tools that decide which community owns what land.

mod brush;
mod fill;
mod flags;
mod pick;

pub use brush::TerritoryBrush;
pub use fill::FillTool;
pub use flags::CentreFlags;
pub use pick::PickTool;
