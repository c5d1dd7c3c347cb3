//! The editor's theme, and the general-purpose widgets that panels are made of.
//!
//! A widget is given the current value, and returns the new one in the frame that it is changed.

mod buttons;
mod colour_picker;
pub mod modal;
mod number_field;
pub mod panels;
mod plot;
mod reading_order;
mod rows;
mod text;
pub mod theme;
pub mod xml_view;

pub use buttons::{icon_button, labelled_button, list_row, primary_button, small_icon_button};
pub use colour_picker::{colour_button, hex_row};
pub use number_field::{NumberChange, NumberField, parameter_row, parameter_slider, typed_number};
pub use plot::{legend_entry, still_plot};
pub use reading_order::in_reading_order;
pub use rows::{
    Choice, check_row, choice_list, choice_row, name_field, note, right_aligned, row, search_field,
    section, text_row, truncated_label, typed_field, typed_row,
};
pub use text::{counted, grouped, matches_query, sentence_case, spaced};
