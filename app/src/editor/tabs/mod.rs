//! The inspector: the list for each tab, the selected thing, and its plots.

mod communities;
mod preview;
mod resources;
mod terrain;
mod town;
mod xml_view;

pub use xml_view::world_xml;

use super::command::{Command, Tab};
use super::{Editor, theme};

pub fn inspector(ui: &mut egui::Ui, editor: &Editor, commands: &mut Vec<Command>) {
    if editor.workspace.town.is_some() {
        egui::Panel::bottom("town")
            .frame(theme::frame(theme::BAR, 12, 4))
            .show(ui, |ui| town::show(ui, editor, commands));
    }
    let scroll = egui::ScrollArea::vertical().id_salt(editor.workspace.tab as u8).auto_shrink(false);
    scroll.show(ui, |ui| theme::frame(theme::PANEL, 12, 4).show(ui, |ui| tab(ui, editor, commands)));
}

fn tab(ui: &mut egui::Ui, editor: &Editor, commands: &mut Vec<Command>) {
    match editor.workspace.tab {
        Tab::Terrain => terrain::show(ui, editor, commands),
        Tab::Communities => communities::show(ui, editor, commands),
        Tab::Resources => resources::show(ui, editor, commands),
        Tab::Preview => preview::show(ui, editor, commands),
    }
}
