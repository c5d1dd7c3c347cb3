//! The drop-down list, in the bar above the canvas, that picks what kind of thing a tool adds to
//! the world.

use crate::ui::theme::ROW_HEIGHT;
use crate::ui::{Choice, choice_list};
use egui::{Id, Ui, vec2};

const WIDTH: f32 = 176.0;

pub fn show<T: Clone + PartialEq>(
    ui: &mut Ui,
    label_id: Id,
    chosen: &mut T,
    offered: &[Choice<T>],
) {
    ui.allocate_ui(vec2(WIDTH, ROW_HEIGHT), |ui| {
        if let Some(picked) = choice_list(
            ui,
            label_id,
            "The kind of object that this tool adds to the world.",
            chosen,
            offered,
        ) {
            *chosen = picked;
        }
    });
}

/// Like [`show`], but first replaces a choice that is not on offer.
pub fn show_or_pick_first(
    ui: &mut Ui,
    label_id: Id,
    chosen: &mut String,
    offered: &[Choice<String>],
) {
    if offered.iter().all(|choice| choice.value != *chosen)
        && let Some(first) = offered.first()
    {
        chosen.clone_from(&first.value);
    }
    show(ui, label_id, chosen, offered);
}
