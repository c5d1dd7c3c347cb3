//! The field, in the bar above the canvas, for the type that a tool gives what it adds.

use crate::ui::theme::FIELD_MARGIN;
use egui::{TextEdit, Ui};

const WIDTH: f32 = 120.0;

pub fn show(ui: &mut Ui, kind: &mut String) {
    let label = ui.label("New ones are of type");
    let field = TextEdit::singleline(kind)
        .desired_width(WIDTH)
        .margin(FIELD_MARGIN);
    ui.add(field)
        .labelled_by(label.id)
        .on_hover_text("Any word that your game knows, such as spawn, trigger or patrol.");
}
