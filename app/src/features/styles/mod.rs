//! The Styles and Kit pages of the Resources tab: how buildings look, and the meshes that the
//! designer has imported. The turntable shows what is open.

mod blocks;
mod editor;
mod finish_list;
mod finish_settings;
mod floor_plans;
mod kit_page;
mod open_style;
mod proportions;
mod state;
mod style_page;
mod substitutes;

pub use editor::{StyleEditor, StylePage};
