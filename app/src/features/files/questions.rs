//! The two confirmation dialogs that prevent lost work: save before closing, and recover an
//! autosave.

use super::answer::Answer;
use crate::ui::modal;
use egui::Ui;

pub fn save_first(ui: &mut Ui, world_name: &str) -> Option<Answer> {
    ui.heading("Save your changes first?");
    ui.label(format!("{world_name} has unsaved changes."));

    let mut answer = None;
    let is_closed = modal::buttons(ui, "Cancel", |ui| {
        if modal::default_button(ui, "Save") {
            answer = Some(Answer::SaveFirst);
        }
        if ui.button("Discard changes").clicked() {
            answer = Some(Answer::DiscardChanges);
        }
    });
    if is_closed {
        Some(Answer::Dismiss)
    } else {
        answer
    }
}

pub fn recover(ui: &mut Ui, description: &str) -> Option<Answer> {
    ui.heading("Recover your work?");
    ui.label(format!(
        "Worldloom closed with unsaved changes. An autosave is available: {description}."
    ));

    let mut answer = None;
    let is_closed = modal::buttons(ui, "Ask next time", |ui| {
        if modal::default_button(ui, "Recover") {
            answer = Some(Answer::Recover);
        }
        if ui.button("Discard it").clicked() {
            answer = Some(Answer::DiscardAutosave);
        }
    });
    if is_closed {
        Some(Answer::Dismiss)
    } else {
        answer
    }
}
