//! The inspector: the list for each tab, the selected thing, and its plots.

mod colours;
mod communities;
pub mod generators;
mod ground_mesh;
mod histogram;
mod lines;
mod preview;
pub mod profile;
mod resources;
mod terrain;
mod terrain_tool;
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
    // At the foot, so that a change of tool moves no other control.
    if editor.workspace.tab == Tab::Terrain && editor.workspace.active_tool() != super::command::Tool::Hand {
        egui::Panel::bottom("tool")
            .frame(theme::frame(theme::BAR, 12, 4))
            .show(ui, |ui| terrain_tool::show(ui, editor, commands));
    }
    let scroll = egui::ScrollArea::vertical().id_salt(editor.workspace.tab as u8).auto_shrink(false);
    scroll.show(ui, |ui| theme::frame(theme::PANEL, 12, 4).show(ui, |ui| tab(ui, editor, commands)));
}

fn tab(ui: &mut egui::Ui, editor: &Editor, commands: &mut Vec<Command>) {
    match editor.workspace.tab {
        Tab::Terrain => {
            terrain::show(ui, editor, commands);
            colours::show(ui, editor, commands);
        }
        Tab::Communities => {
            communities::show(ui, editor, commands);
            lines::show(ui, editor, commands);
        }
        Tab::Resources => resources::show(ui, editor, commands),
        Tab::Generators => {}
        Tab::Preview => preview::show(ui, editor, commands),
    }
}

pub fn xml_panel(ui: &mut egui::Ui, contents: impl FnOnce(&mut egui::Ui)) {
    let sizes = 120.0..=(ui.available_height() - 120.0).max(120.0);
    egui::Panel::bottom("xml")
        .resizable(true)
        .default_size(280.0)
        .size_range(sizes)
        .frame(theme::frame(theme::BACKDROP, 12, 8))
        .show(ui, contents);
}
