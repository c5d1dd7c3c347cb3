//! The layout of the panels around the editor's canvas: the inspector, the options bar and the XML
//! panel.

use super::theme;
use egui::{Panel, ScrollArea, Ui, Vec2, vec2};

/// The room that the menu bar and a menu's frame need.
const MENU_MARGIN: f32 = 60.0;
const XML_MIN_HEIGHT: f32 = 120.0;
const XML_DEFAULT_HEIGHT: f32 = 280.0;

/// In a window narrower or lower than this, the panels are arranged to save room.
const ROOMY_WINDOW: Vec2 = vec2(1100.0, 560.0);

pub fn is_narrow(ui: &Ui) -> bool {
    ui.ctx().content_rect().width() < ROOMY_WINDOW.x
}

pub fn is_low(ui: &Ui) -> bool {
    ui.ctx().content_rect().height() < ROOMY_WINDOW.y
}

/// Shows the inspector, the column at the right. `add` fills it with any [`inspector_footer`]s, and
/// then one [`inspector_body`].
pub fn inspector(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    Panel::right("inspector")
        .exact_size(theme::INSPECTOR_WIDTH)
        .resizable(false)
        .frame(theme::frame(theme::PANEL, 0, 0))
        .show(ui, add);
}

/// Shows a box at the bottom of the inspector, where it can appear without moving other controls.
pub fn inspector_footer(ui: &mut Ui, name: &'static str, add: impl FnOnce(&mut Ui)) {
    Panel::bottom(name)
        .frame(theme::frame(theme::BAR, 12, 4))
        .show(ui, add);
}

/// Shows the rest of the inspector, which scrolls. Each `name` keeps its own scroll position.
pub fn inspector_body(ui: &mut Ui, name: &'static str, add: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical()
        .id_salt(name)
        .auto_shrink(false)
        .show(ui, |ui| {
            theme::frame(theme::PANEL, 12, 4).show(ui, add);
        });
}

/// Shows a menu's items, which scroll if the window is too low for them.
pub fn scrolling_menu(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    let height = ui.ctx().content_rect().height() - MENU_MARGIN;
    ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .show(ui, add);
}

/// Shows the bar above the canvas.
pub fn options_bar(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    Panel::top("options")
        .frame(theme::frame(theme::PANEL, 12, 8))
        .show(ui, add);
}

/// Shows a resizable panel for XML under the canvas.
pub fn xml(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    let max_height = (ui.available_height() - XML_MIN_HEIGHT).max(XML_MIN_HEIGHT);
    Panel::bottom("xml")
        .resizable(true)
        .default_size(XML_DEFAULT_HEIGHT)
        .size_range(XML_MIN_HEIGHT..=max_height)
        .frame(theme::frame(theme::BACKDROP, 12, 8))
        .show(ui, add);
}
