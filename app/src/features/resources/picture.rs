//! The buttons that export and import the resource map (where the first three resources lie) as an
//! image.

use crate::features::{Context, FileDialog, Request};
use crate::ui::{labelled_button, section};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::edit::PaintedMap;

/// Shows the section with the two buttons.
pub fn picture_section(ui: &mut Ui, context: &mut Context<'_>) {
    let map = PaintedMap::Resources;
    section(ui, "As a picture");
    ui.horizontal(|ui| {
        if labelled_button(ui, Icon::ImageUp, "Export…", "Export the resource map").clicked() {
            context.request(Request::Ask(FileDialog::ExportMap(map)));
        }
        if labelled_button(ui, Icon::ImageDown, "Import…", "Import the resource map").clicked() {
            context.request(Request::Ask(FileDialog::ImportMap(map)));
        }
    });
}
