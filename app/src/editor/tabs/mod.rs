//! The inspector: the list for each tab, the selected thing, and its plots.

mod census;
mod colours;
mod communities;
mod decisions;
pub mod generators;
mod ground_mesh;
mod histogram;
mod inspected;
mod kit;
mod levels;
mod lines;
mod preview;
pub mod profile;
pub mod props;
mod resources;
mod styles;
mod terrain;
mod terrain_tool;
mod thing;
mod town;
mod xml_view;

pub use resources::studio_bar;
pub use thing::piece_options;
pub use xml_view::world_xml;

use super::command::{Command, Question, Tab};
use super::widgets::labelled_button;
use super::{Editor, theme};
use lucide_icons::Icon;
use worldloom_authoring::edit::PaintedMap;
use worldloom_authoring::project::TextureUse;

pub fn inspector(ui: &mut egui::Ui, editor: &Editor, commands: &mut Vec<Command>) {
    if let Some(anatomy) = editor
        .workspace
        .inspected
        .as_ref()
        .filter(|_| editor.workspace.tab == Tab::Preview)
    {
        egui::Panel::bottom("inspected")
            .frame(theme::frame(theme::BAR, 12, 4))
            .show(ui, |ui| inspected::show(ui, editor, anatomy, commands));
    } else if editor.workspace.tab != Tab::Props
        && (editor.workspace.tab != Tab::Resources
            || editor.workspace.studio.page == super::studio::Page::Paint)
        && (editor.workspace.town.is_some() || editor.workspace.thing.is_some())
    {
        egui::Panel::bottom("selection")
            .frame(theme::frame(theme::BAR, 12, 4))
            .show(ui, |ui| {
                town::show(ui, editor, commands);
                thing::show(ui, editor, commands);
            });
    }
    // At the foot, so that a change of tool moves no other control.
    if editor.workspace.tab == Tab::Terrain
        && editor.workspace.active_tool() != super::command::Tool::Hand
    {
        egui::Panel::bottom("tool")
            .frame(theme::frame(theme::BAR, 12, 4))
            .show(ui, |ui| terrain_tool::show(ui, editor, commands));
    }
    let scroll = egui::ScrollArea::vertical()
        .id_salt(editor.workspace.tab as u8)
        .auto_shrink(false);
    scroll.show(ui, |ui| {
        theme::frame(theme::PANEL, 12, 4).show(ui, |ui| tab(ui, editor, commands))
    });
}

fn tab(ui: &mut egui::Ui, editor: &Editor, commands: &mut Vec<Command>) {
    match editor.workspace.tab {
        Tab::Terrain => {
            terrain::show(ui, editor, commands);
            colours::show(ui, editor, commands);
        }
        Tab::Communities => {
            decisions::unapplied(ui, editor, commands);
            communities::show(ui, editor, commands);
            census::show(ui, editor, commands);
            painted_map(ui, PaintedMap::Communities, commands);
            let reference = editor.project().textures[TextureUse::Reference as usize].as_ref();
            colours::texture_rows(ui, TextureUse::Reference, reference, commands);
            lines::show(ui, editor, commands);
            decisions::all(ui, editor, commands);
        }
        Tab::Resources => resources::show(ui, editor, commands),
        Tab::Generators => {}
        Tab::Props => props::inspector(ui, editor, commands),
        Tab::Preview => preview::show(ui, editor, commands),
    }
}

fn painted_map(ui: &mut egui::Ui, map: PaintedMap, commands: &mut Vec<Command>) {
    super::widgets::section(ui, "As a picture");
    ui.horizontal(|ui| {
        for (icon, verb, question) in [
            (Icon::ImageUp, "Export", Question::WriteMap(map)),
            (Icon::ImageDown, "Import", Question::ReadMap(map)),
        ] {
            let button = labelled_button(
                ui,
                icon,
                &format!("{verb}…"),
                &format!("{verb} the {}", map.name()),
            );
            commands.extend(button.clicked().then_some(Command::Ask(question)));
        }
        if map == PaintedMap::Communities {
            let clear = labelled_button(
                ui,
                Icon::Eraser,
                "Clear",
                "Erase all territory paint, so that influence decides",
            );
            commands.extend(clear.clicked().then_some(Command::ClearTerritory));
        }
    });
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
