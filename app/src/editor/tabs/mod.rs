//! The inspector: the list for each tab, the selected thing, and its plots.

mod communities;
mod preview;
mod resources;
mod terrain;
mod town;
mod xml_view;

pub use xml_view::world_xml;

use super::Editor;
use super::command::{Command, Tab};

pub fn inspector(ui: &mut egui::Ui, editor: &Editor, commands: &mut Vec<Command>) {
    match editor.workspace.tab {
        Tab::Terrain => terrain::show(ui, editor, commands),
        Tab::Communities => communities::show(ui, editor, commands),
        Tab::Resources => resources::show(ui, editor, commands),
        Tab::Preview => preview::show(ui, editor, commands),
    }
}
