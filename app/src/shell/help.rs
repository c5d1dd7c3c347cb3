//! The help dialog, which lists the keyboard shortcuts and mouse gestures.

use super::shortcuts::{self, Shortcut};
use super::tab::Tab;
use super::workspace::ToolFeatures;
use crate::ui::{modal, theme};
use egui::{Grid, Ui};

const CELL_SPACING: [f32; 2] = [3.0 * theme::GAP, theme::GAP / 2.0];
const ROW_HEIGHT: f32 = 18.0;

struct Entry {
    input: String,
    effect: &'static str,
}

fn mouse_entries() -> [Entry; 11] {
    let entry = |input: &str, effect| Entry {
        input: input.to_owned(),
        effect,
    };
    [
        entry("Wheel or pinch", "Zoom at the pointer"),
        entry("Middle drag", "Pan the map; orbit in 3D"),
        entry("Space + drag", "Pan"),
        entry("Alt + drag", "Orbit in 3D"),
        entry("Shift + middle drag", "Pan in 3D"),
        entry("Right button + WASD, Q, E", "Fly in 3D"),
        entry("Ctrl + stroke", "Invert the brush, or erase"),
        entry("Shift + stroke", "Smooth"),
        entry("Esc", "Cancel the stroke, or a drawn river or landform"),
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
    let mut left = key_entries(window, &shortcuts::canvas_keys(&tools));
    left.extend(mouse_entries());
    let right = key_entries(window, &shortcuts::window_keys());

    let mut is_closed = false;
    let is_dismissed = modal::show(window, "help", modal::WIDE, |ui| {
        ui.heading("Keys and mouse");
        two_columns(ui, &left, &right);
        is_closed = modal::buttons(ui, "Close", |_| {});
    });
    !is_closed && !is_dismissed
}

/// Shows two lists side by side. `left` must be at least as long as `right`.
fn two_columns(ui: &mut Ui, left: &[Entry], right: &[Entry]) {
    Grid::new("shortcuts")
        .spacing(CELL_SPACING)
        .min_row_height(ROW_HEIGHT)
        .show(ui, |ui| {
            for (index, entry) in left.iter().enumerate() {
                cells(ui, entry);
                if let Some(entry) = right.get(index) {
                    cells(ui, entry);
                }
                ui.end_row();
            }
        });
}

fn cells(ui: &mut Ui, entry: &Entry) {
    ui.colored_label(theme::ACCENT, &entry.input);
    ui.label(entry.effect);
}
