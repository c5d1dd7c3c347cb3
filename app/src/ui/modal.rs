//! The frame and the buttons of a modal dialog.

use super::buttons::primary_button;
use super::rows::right_aligned;
use super::theme;
use egui::{Id, Key, Modal, Order, ScrollArea, Ui, Vec2, vec2};

/// The widths of dialogs, in points.
pub const NARROW: f32 = 480.0;
pub const WIDE: f32 = 664.0;
pub const WIDEST: f32 = 920.0;
const MARGIN_X: i8 = 24;
const MARGIN_Y: i8 = 20;
const CORNER_RADIUS: u8 = 8;

/// Shows a dialog over the tab's contents. Returns whether the designer dismissed it, with Esc or a
/// click outside it.
pub fn show(
    context: &egui::Context,
    name: &str,
    width: f32,
    add_contents: impl FnOnce(&mut Ui),
) -> bool {
    let id = Id::unique("dialog").with(name);
    let frame = theme::frame(theme::PANEL, MARGIN_X, MARGIN_Y)
        .corner_radius(CORNER_RADIUS)
        .stroke((1.0, theme::CONTROL));
    // Keep the dialog on a lower layer than popups, or a quick tap would raise it over a drop-down
    // list that it has just opened.
    let area = Modal::default_area(id).order(Order::Middle);

    let modal = Modal::new(id).area(area).frame(frame).show(context, |ui| {
        let margins = vec2(MARGIN_X.into(), MARGIN_Y.into()) + Vec2::splat(theme::GAP);
        let room = context.content_rect().size() - 2.0 * margins;
        ui.set_width(width.min(room.x));
        ui.spacing_mut().item_spacing.y = theme::GAP;
        // The least height is given too, or the dialog would not grow with its contents.
        ScrollArea::vertical()
            .max_height(room.y)
            .min_scrolled_height(room.y)
            .show(ui, add_contents);
    });
    modal.should_close()
}

/// Shows the buttons at the bottom of a dialog, from right to left: those from `add_contents`, and
/// then a close button. Returns whether the close button was clicked.
pub fn buttons(ui: &mut Ui, close_label: &str, add_contents: impl FnOnce(&mut Ui)) -> bool {
    ui.add_space(theme::GAP);
    right_aligned(ui, |ui| {
        add_contents(ui);
        ui.button(close_label).clicked()
    })
}

/// Shows a primary button, and returns whether it was pressed. Enter presses it too, unless another
/// control has the focus.
pub fn default_button(ui: &mut Ui, text: &str) -> bool {
    if primary_button(ui, text).clicked() {
        return true;
    }
    let nothing_has_focus = ui.memory(|memory| memory.focused().is_none());
    nothing_has_focus && ui.input(|input| input.key_pressed(Key::Enter))
}
