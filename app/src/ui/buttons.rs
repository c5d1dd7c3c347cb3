//! Buttons and list rows. An icon button takes a `name`, which is both its tooltip and its label
//! for screen readers.

use super::reading_order::in_reading_order;
use super::theme::{self, ROW_HEIGHT};
use egui::{Atom, AtomExt, Button, Color32, Response, RichText, Role, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

/// The icon's size, as a fraction of the button's side.
const ICON_FRACTION: f32 = 0.56;
const PRIMARY_MIN_WIDTH: f32 = 80.0;
/// The space reserved for a list row's colour dot, and the dot's radius.
const SWATCH_SIDE: f32 = 14.0;
const SWATCH_RADIUS: f32 = 5.5;

/// Shows a square button with only an icon.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, side: f32, is_selected: bool) -> Response {
    let button = Button::selectable(is_selected, theme::icon(icon).size(side * ICON_FRACTION));
    let scope = ui.scope(|ui| {
        ui.spacing_mut().button_padding = egui::Vec2::ZERO;
        ui.add_sized([side, side], button)
    });
    named(ui, scope.inner, name)
}

/// Shows an icon button that fits in a row, and is never selected.
pub fn small_icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    icon_button(ui, icon, name, ROW_HEIGHT, false)
}

/// Shows a button with an icon and a word.
pub fn labelled_button(ui: &mut Ui, icon: Icon, text: &str, name: &str) -> Response {
    let response = ui.button((theme::icon(icon), text));
    named(ui, response, name)
}

fn named(ui: &Ui, response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    response.on_hover_text(name)
}

/// Shows the button for the main action of a dialog or a bar, in the accent colour.
pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    let button = Button::new(RichText::new(text).color(theme::BACKDROP))
        .fill(theme::ACCENT)
        .min_size(vec2(PRIMARY_MIN_WIDTH, ROW_HEIGHT));
    ui.add(button)
}

/// Shows a selectable row: an optional colour dot, a name, and a dimmed remark at the right.
pub fn list_row(
    ui: &mut Ui,
    is_selected: bool,
    swatch: Option<Color32>,
    name: &str,
    remark: &str,
) -> Response {
    let swatch_width = if swatch.is_some() { SWATCH_SIDE } else { 0.0 };
    let swatch_room = Atom::default().atom_size(vec2(swatch_width, SWATCH_SIDE));
    let button = Button::selectable(is_selected, (swatch_room, in_reading_order(name)))
        .right_text(RichText::new(remark).small().weak())
        .truncate()
        .min_size(vec2(ui.available_width(), ROW_HEIGHT));

    let response = ui.add(button);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, name));
    if let Some(colour) = swatch {
        let centre = response.rect.left_center() + vec2(SWATCH_SIDE, 0.0);
        ui.painter().circle_filled(centre, SWATCH_RADIUS, colour);
    }
    response
}
