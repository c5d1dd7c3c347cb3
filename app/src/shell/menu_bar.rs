//! The bar along the top of the window: the menus, the tabs and the Export button.

use super::command::Command;
use super::editor::Editor;
use super::shortcuts;
use super::tab::Tab;
use crate::features::{FileDialog, Request};
use crate::ui::primary_button;
use crate::ui::theme::{self, GAP};
use egui::{Align, Button, Layout, MenuBar, Panel, Role, Ui, WidgetInfo, vec2};
use worldloom_authoring::edit::PaintedMap;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    Panel::top("menu")
        .frame(theme::frame(theme::BAR, 8, 6))
        .show(ui, |ui| {
            MenuBar::new().ui(ui, |ui| contents(ui, editor));
        });
}

fn contents(ui: &mut Ui, editor: &mut Editor) {
    ui.spacing_mut().button_padding = vec2(GAP, GAP / 2.0);
    ui.menu_button("File", |ui| file_menu(ui, editor));
    ui.menu_button("Edit", |ui| edit_menu(ui, editor));
    ui.menu_button("View", |ui| view_menu(ui, editor));
    ui.menu_button("Help", |ui| {
        item(ui, editor, "Keys and Mouse", Command::ShowHelp)
    });

    ui.add_space(4.0 * GAP);
    for tab in Tab::ALL {
        let is_open = editor.workspace.tab == tab;
        let response = ui.add(Button::selectable(
            is_open,
            (theme::icon(tab.icon()), tab.name()),
        ));
        response
            .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{} tab", tab.name())));
        if response.clicked() {
            editor.commands.push(Command::ShowTab(tab));
        }
    }

    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if primary_button(ui, "Export…").clicked() {
            editor.commands.push(Command::ask(FileDialog::Export));
        }
    });
}

fn file_menu(ui: &mut Ui, editor: &mut Editor) {
    item(ui, editor, "New…", Command::ask(FileDialog::New));
    item(ui, editor, "Open…", Command::ask(FileDialog::Open));
    let recent = editor.files.recent.clone();
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        ui.menu_button("Open Recent", |ui| {
            for folder in recent {
                item(
                    ui,
                    editor,
                    &folder.display().to_string(),
                    Command::Open(folder),
                );
            }
        })
    });

    ui.separator();
    item(ui, editor, "Save", Command::Save);
    item(ui, editor, "Save As…", Command::ask(FileDialog::SaveAs));

    ui.separator();
    for (text, dialog) in [
        ("Import Height Map…", FileDialog::ImportHeightMap),
        (
            "Import Community Map…",
            FileDialog::ImportMap(PaintedMap::Communities),
        ),
        ("Import Kit…", FileDialog::ImportKit),
        (
            "Import Resource Map…",
            FileDialog::ImportMap(PaintedMap::Resources),
        ),
        ("Export…", FileDialog::Export),
    ] {
        item(ui, editor, text, Command::ask(dialog));
    }

    ui.separator();
    item(ui, editor, "Quit", Command::Quit);
}

fn edit_menu(ui: &mut Ui, editor: &mut Editor) {
    let undo_name = editor.document.undo_name().map(str::to_owned);
    let redo_name = editor.document.redo_name().map(str::to_owned);
    history_item(ui, editor, "Undo", undo_name, Command::Undo);
    history_item(ui, editor, "Redo", redo_name, Command::Redo);
}

/// Shows the Undo or Redo item with the name of its step, or disabled if there is no step.
fn history_item(
    ui: &mut Ui,
    editor: &mut Editor,
    verb: &str,
    step: Option<String>,
    command: Command,
) {
    match step {
        Some(step) => item(ui, editor, &format!("{verb} {step}"), command),
        None => disabled_item(ui, verb, &command),
    }
}

fn view_menu(ui: &mut Ui, editor: &mut Editor) {
    let frame_town = Command::Request(Request::FrameSelection);
    if editor.document.selection.town().is_some() {
        item(ui, editor, "Frame Selected Town", frame_town);
    } else {
        disabled_item(ui, "Frame Selected Town", &frame_town);
    }
    item(ui, editor, "Frame World", Command::FrameWorld);
    ui.checkbox(&mut editor.workspace.shows_contours, "Contours");

    ui.separator();
    egui::gui_zoom::zoom_menu_buttons(ui);
}

fn item(ui: &mut Ui, editor: &mut Editor, text: &str, command: Command) {
    let keys = shortcuts::hint(ui.ctx(), &command);
    if ui.add(Button::new(text).shortcut_text(keys)).clicked() {
        editor.commands.push(command);
    }
}

fn disabled_item(ui: &mut Ui, text: &str, command: &Command) {
    let keys = shortcuts::hint(ui.ctx(), command);
    ui.add_enabled(false, Button::new(text).shortcut_text(keys));
}
