//! The Generators tab, where a generator is studied and changed. The tree of its scopes is on the
//! left, the turntable in the middle, and what is woven into it on the right.

mod advice_form;
mod aspects;
mod cost_plots;
mod editor;
mod element_row;
mod fragment_picker;
mod layout;
mod options_bar;
mod parameters;
mod profile_canvas;
mod rules;
mod scope_tree;
mod stages;
mod wording;
mod xml_editor;

pub use editor::GeneratorEditor;
