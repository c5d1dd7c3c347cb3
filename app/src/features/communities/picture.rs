//! The buttons that export the map of the communities' territories as an image, import such an
//! image, and erase the painted territory.

use crate::features::{Context, FileDialog, Request};
use crate::ui::{labelled_button, section};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::edit::{ClearTerritory, PaintedMap};

pub fn show(ui: &mut Ui, context: &mut Context<'_>) {
    let map = PaintedMap::Communities;
    section(ui, "As a picture");
    ui.horizontal(|ui| {
        if labelled_button(ui, Icon::ImageUp, "Export…", "Export the community map").clicked() {
            context.request(Request::Ask(FileDialog::ExportMap(map)));
        }
        if labelled_button(ui, Icon::ImageDown, "Import…", "Import the community map").clicked() {
            context.request(Request::Ask(FileDialog::ImportMap(map)));
        }

        let tooltip = "Erase all territory paint, so that influence decides";
        if labelled_button(ui, Icon::Eraser, "Clear", tooltip).clicked() {
            context.edit(ClearTerritory {});
        }
    });
}
