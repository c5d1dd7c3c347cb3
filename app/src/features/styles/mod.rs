//! The Styles tab, with its pages Styles and Kit. A style is a table of the buildings, parts and
//! materials that a town builds with, and the kit holds the meshes that the designer has imported.
//! Both pages preview their selection on a turntable.

mod blocks;
mod cell_grid;
mod editor;
mod finish_list;
mod finish_settings;
mod floor_plans;
mod furniture;
mod kit_page;
mod open_style;
mod proportions;
mod room_form;
mod room_plans;
mod rooms;
mod state;
mod style_page;
mod substitutes;
mod town_rules;

pub use editor::{StyleEditor, StylePage};
