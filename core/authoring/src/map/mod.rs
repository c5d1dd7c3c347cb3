//! The 2D map of a world, in three layers: an image of the shaded land ([`Relief`]), translucent
//! overlays on it (called washes), and a display list of lines, shapes and labels ([`marks()`])
//! that any 2D renderer can draw on top. A [`MapSheet`] is a map for print, with a
//! ground, symbols and names of its own.

mod borders;
mod drawing;
mod gameplay;
mod grounds;
mod labels;
mod layers;
mod marks;
mod plans;
mod plant_dots;
mod print;
mod relief;
mod svg;
mod view;
mod washes;

pub use borders::{BorderLine, trace_borders};
pub use drawing::{Face, Mark, Rgba, TextStyle};
pub use layers::{MapLayer, MapLayers};
pub use marks::marks;
pub use print::{MapSheet, MapTheme, SheetStyle};
pub use relief::{Relief, SEA_COLOUR, contour_interval_m};
pub use view::MapView;
pub use washes::{
    ColourKey, RAIN_KEY, TEMPERATURE_KEY, biome_wash, resource_wash, shade_zones, stipple_planting,
    territory_wash,
};
