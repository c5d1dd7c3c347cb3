//! The heading of the inspector panel for the object selected on the map, such as a town or a
//! building. Its buttons deselect the object, delete it, and move the view to it.

use crate::features::SelectionAction;
use crate::features::{Context, Request};
use crate::ui::{right_aligned, section, small_icon_button, truncated_label};
use egui::{RichText, Ui};
use lucide_icons::Icon;

/// Shows the heading, with `kind` in small letters above `name`.
pub fn show(ui: &mut Ui, context: &mut Context<'_>, kind: &str, name: &str) {
    section(ui, kind);
    right_aligned(ui, |ui| {
        if small_icon_button(ui, Icon::X, "Deselect").clicked() {
            context.document.selection.clear();
        }
        if small_icon_button(ui, Icon::Trash2, "Delete it (Delete)").clicked() {
            context.request(Request::Selection(SelectionAction::Delete));
        }
        if small_icon_button(ui, Icon::Scan, "Go there (F)").clicked() {
            context.request(Request::FrameSelection);
        }
        truncated_label(ui, RichText::new(name).heading());
    });
}
