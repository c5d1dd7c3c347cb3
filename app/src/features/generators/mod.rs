//! The Generators tab, which previews and edits a generator (a mesh-building program). The tree of
//! its named scopes is on the left, the model on a turntable in the middle, and the stages,
//! level-of-detail rules and aspects that modify it on the right.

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
mod selectors;
mod stages;
mod wording;
mod xml_editor;

pub use editor::GeneratorEditor;
