//! The bar along the top of the window: the menus, the tabs and the Export button.

use super::command::Command;
use super::editor::Editor;
use super::shortcuts;
use super::tab::Tab;
use super::toolbar;
use crate::features::selection_menu;
use crate::features::{FileDialog, Request};
use crate::ui::primary_button;
use crate::ui::theme::{self, GAP};
use crate::ui::{panels, small_icon_button};
use egui::TextStyle;
use egui::{Align, Button, Layout, MenuBar, Panel, Role, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;
use worldloom_authoring::edit::PaintedMap;

const MAX_TAB_INDENT: f32 = 4.0 * GAP;
const NARROW_TAB_PADDING: f32 = 6.0;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    Panel::top("menu")
        .frame(theme::frame(theme::BAR, 8, 6))
        .show(ui, |ui| {
            MenuBar::new().ui(ui, |ui| contents(ui, editor));
        });
}

fn contents(ui: &mut Ui, editor: &mut Editor) {
    ui.spacing_mut().button_padding = vec2(GAP, GAP / 2.0);
    ui.spacing_mut().item_spacing.x = GAP / 4.0;
    let menus: [(&str, Menu); 4] = [
        ("File", file_menu),
        ("Edit", edit_menu),
        ("View", view_menu),
        ("Help", help_menu),
    ];
    for (title, menu) in menus {
        ui.menu_button(title, |ui| {
            panels::scrolling_menu(ui, |ui| menu(ui, editor))
        });
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if primary_button(ui, "Export…").clicked() {
            editor.commands.push(Command::ask(FileDialog::Export));
        }
        if small_icon_button(ui, Icon::Search, "Find a command or a place (Ctrl+P)").clicked() {
            editor.commands.push(Command::ShowPalette);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            tab_buttons(ui, editor)
        });
    });
}

type Menu = fn(&mut Ui, &mut Editor);

/// Shows each tab's icon and name if all fit, or else its name, or else its icon.
fn tab_buttons(ui: &mut Ui, editor: &mut Editor) {
    let font = TextStyle::Button.resolve(ui.style());
    let text_width = |tab: &Tab| {
        ui.painter()
            .layout_no_wrap(tab.name().into(), font.clone(), theme::TEXT)
            .size()
            .x
    };
    let padding = 2.0 * ui.spacing().button_padding.x + ui.spacing().item_spacing.x;
    let names_width: f32 = Tab::ALL.iter().map(|tab| text_width(tab) + padding).sum();
    let icons_width = Tab::ALL.len() as f32 * (theme::ICON_SIZE + ui.spacing().icon_spacing);
    let spare = ui.available_width() - GAP - names_width;
    ui.add_space((spare - icons_width).clamp(GAP, MAX_TAB_INDENT));
    if spare < 0.0 {
        ui.spacing_mut().button_padding.x = NARROW_TAB_PADDING;
    }

    for tab in Tab::ALL {
        let is_open = editor.workspace.tab == tab;
        let icon = theme::icon(tab.icon());
        let button = if spare > icons_width {
            Button::selectable(is_open, (icon, tab.name()))
        } else if spare >= 0.0 {
            Button::selectable(is_open, tab.name())
        } else {
            Button::selectable(is_open, icon)
        };
        let response = ui.add(button);
        response
            .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{} tab", tab.name())));
        let tooltip = format!(
            "{} ({}): {}",
            tab.name(),
            tab.key().symbol_or_name(),
            tab.purpose().to_lowercase()
        );
        if response.on_hover_text(tooltip).clicked() {
            editor.commands.push(Command::ShowTab(tab));
        }
    }
}

fn help_menu(ui: &mut Ui, editor: &mut Editor) {
    item(
        ui,
        editor,
        "Find a Command or a Place…",
        Command::ShowPalette,
    );
    item(ui, editor, "Keys and Mouse", Command::ShowHelp);
}

/// The File menu's dialogs for imports and exports.
pub const TRANSFERS: [(&str, FileDialog); 6] = [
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
    ("Import Town or World…", FileDialog::ImportTownOrWorld),
    ("Export…", FileDialog::Export),
];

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
    for (text, dialog) in TRANSFERS {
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
    if editor.workspace.tab.shows_world() {
        ui.separator();
        let request = selection_menu::show(ui, &editor.document, None);
        editor.commands.extend(request.map(Command::Request));
    }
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
    item(ui, editor, "Frame World", Command::FrameWorld);
    item(
        ui,
        editor,
        "Photo Mode",
        Command::Request(Request::TogglePhotoMode),
    );
    item(ui, editor, "Add Bookmark", Command::AddBookmark);
    let bookmarks = editor.document.project().bookmarks.clone();
    ui.add_enabled_ui(!bookmarks.is_empty(), |ui| {
        ui.menu_button("Bookmarks", |ui| {
            panels::scrolling_menu(ui, |ui| {
                for bookmark in bookmarks {
                    item(
                        ui,
                        editor,
                        &bookmark.name,
                        Command::Request(Request::GoToView(bookmark.view)),
                    );
                }
            });
        })
    });
    ui.separator();
    ui.menu_button("Map Layers", |ui| {
        toolbar::layer_switches(ui, &mut editor.workspace)
    });
    ui.checkbox(&mut editor.workspace.shows_inspector, "Inspector");
    item(ui, editor, "Problems", Command::ToggleProblems);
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
