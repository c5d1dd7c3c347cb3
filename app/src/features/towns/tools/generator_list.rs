//! The drop-down list, in the bar above the canvas, that picks which mesh generator the Place and
//! Line tools add to the world.

use crate::ui::theme::ROW_HEIGHT;
use crate::ui::{Choice, choice_list};
use egui::{Id, Ui, vec2};

const WIDTH: f32 = 176.0;

pub fn show(ui: &mut Ui, label_id: Id, chosen: &mut String, offered: &[Choice<String>]) {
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
