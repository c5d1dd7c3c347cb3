//! The help dialog, which lists the keyboard shortcuts and mouse gestures.

use super::shortcuts::{self, Shortcut};
use super::tab::Tab;
use super::workspace::ToolFeatures;
use crate::ui::panels;
use crate::ui::{modal, theme};
use egui::{Grid, Ui};

/// The room that the heading, the button and the margins take.
const MARGINS_HEIGHT: f32 = 180.0;

const CELL_SPACING: [f32; 2] = [3.0 * theme::GAP, theme::GAP / 2.0];
const ROW_HEIGHT: f32 = 18.0;

struct Entry {
    input: String,
    effect: &'static str,
}

fn mouse_entries() -> [Entry; 15] {
    let entry = |input: &str, effect| Entry {
        input: input.to_owned(),
        effect,
    };
    [
        entry("Shift + click", "Add to the selection"),
        entry("Right click", "Open the selection's menu"),
        entry("Ctrl, in a drag", "Switch snapping"),
        entry("Shift, in a drag", "Move straight"),
        entry("Wheel or pinch", "Zoom at the pointer"),
        entry("Middle drag", "Pan the map; orbit in 3D"),
        entry("Space + drag", "Pan"),
        entry("Alt + drag", "Orbit in 3D"),
        entry("Shift + middle drag", "Pan in 3D"),
        entry("Right button + WASD, Q, E", "Fly in 3D"),
        entry("Ctrl + stroke", "Invert the brush, or erase"),
        entry("Shift + stroke", "Smooth"),
        entry("Esc", "Cancel a stroke, a drag or a drawing"),
        entry("Enter", "Finish a drawing"),
        entry("Ctrl + click", "Remove a drawing's point"),
    ]
}

fn key_entries(window: &egui::Context, shortcuts: &[Shortcut]) -> Vec<Entry> {
    shortcuts
        .iter()
        .map(|shortcut| Entry {
            input: shortcut.keys_text(window),
            effect: shortcut.label,
        })
        .collect()
}

/// Shows the dialog, and returns whether it stays open.
pub fn show(window: &egui::Context, features: &mut ToolFeatures) -> bool {
    let mut tools = Vec::new();
    for tab in Tab::ALL {
        tools.extend(features.infos(tab));
    }
    let left = key_entries(window, &shortcuts::canvas_keys(&tools));
    let mut right = key_entries(window, &shortcuts::window_keys());
    right.extend(mouse_entries());

    let mut is_closed = false;
    let is_dismissed = modal::show(window, "help", modal::WIDEST, |ui| {
        ui.heading("Keys and mouse");
        let height = window.content_rect().height() - MARGINS_HEIGHT;
        let lists = egui::ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height);
        lists.show(ui, |ui| two_columns(ui, &left, &right));
        is_closed = modal::buttons(ui, "Close", |_| {});
    });
    !is_closed && !is_dismissed
}

/// Shows two lists side by side, or in a narrow window one under the other.
fn two_columns(ui: &mut Ui, left: &[Entry], right: &[Entry]) {
    if panels::is_narrow(ui) {
        list(ui, "left", left);
        list(ui, "right", right);
    } else {
        ui.columns(2, |columns| {
            list(&mut columns[0], "left", left);
            list(&mut columns[1], "right", right);
        });
    }
}

fn list(ui: &mut Ui, name: &str, entries: &[Entry]) {
    Grid::new(name)
        .spacing(CELL_SPACING)
        .min_row_height(ROW_HEIGHT)
        .show(ui, |ui| {
            for entry in entries {
                ui.colored_label(theme::ACCENT, &entry.input);
                ui.label(entry.effect);
                ui.end_row();
            }
        });
}
