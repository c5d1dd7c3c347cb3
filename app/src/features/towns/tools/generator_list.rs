//! The drop-down list, in the bar above the canvas, that picks the generator for the Place and Line
//! tools.

use crate::ui::theme::ROW_HEIGHT;
use crate::ui::{Choice, choice_list};
use egui::{Id, Ui, vec2};

const WIDTH: f32 = 176.0;

pub fn show(ui: &mut Ui, label_id: Id, chosen: &mut String, offered: &[Choice<String>]) {
    ui.allocate_ui(vec2(WIDTH, ROW_HEIGHT), |ui| {
        if let Some(picked) = choice_list(ui, label_id, "What a click makes.", chosen, offered) {
            *chosen = picked;
        }
    });
}
