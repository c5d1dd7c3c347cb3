//! The inspector's rows for the designer's own images: two ground textures, and one to trace over.

use crate::features::{Context, FileDialog, Request};
use crate::ui::theme::{GAP, ROW_HEIGHT};
use crate::ui::{labelled_button, parameter_row, row, section, sentence_case, small_icon_button};
use egui::{Button, Ui};
use lucide_icons::Icon;
use worldloom_authoring::edit::{ChangeTexture, RemoveTexture};
use worldloom_authoring::project::{ImageUse, ImportedImage};

const GROUND_HELP: &str = "A picture of your own, stretched over the whole world.";
const DETAIL_HELP: &str =
    "A picture of your own, tiled over the ground to add detail in close views.";
const REFERENCE_HELP: &str =
    "Your own sketch, shown over the map so that you can trace it. It is not part of the world.";

pub fn show(ui: &mut Ui, context: &mut Context<'_>) {
    section(ui, "Textures");
    for (purpose, help) in [
        (ImageUse::Ground, GROUND_HELP),
        (ImageUse::Detail, DETAIL_HELP),
    ] {
        ui.push_id(purpose.name(), |ui| {
            texture_rows(ui, context, purpose, help);
        });
    }
}

/// Shows the rows for the image to trace over, for the Communities tab.
pub fn reference_image_rows(ui: &mut Ui, context: &mut Context<'_>) {
    texture_rows(ui, context, ImageUse::Reference, REFERENCE_HELP);
}

/// Shows a texture's file and its settings, or a button to choose a file if there is none.
fn texture_rows(ui: &mut Ui, context: &mut Context<'_>, purpose: ImageUse, help: &str) {
    let label = sentence_case(purpose.name());
    let Some(texture) = context.project.textures.get(purpose) else {
        row(ui, &label, help, |ui, _| {
            choose_button(ui, context, purpose)
        });
        return;
    };

    row(ui, &label, help, |ui, _| {
        file_buttons(ui, context, purpose, texture);
    });
    for parameter in purpose.parameters() {
        if let Some(value) = parameter_row(ui, parameter, texture, None) {
            context.edit(ChangeTexture {
                texture: purpose,
                name: parameter.key.into(),
                value,
            });
        }
    }
}

fn choose_button(ui: &mut Ui, context: &mut Context<'_>, purpose: ImageUse) {
    let name = format!("Choose a {} texture", purpose.name());
    if labelled_button(ui, Icon::ImagePlus, "Choose…", &name).clicked() {
        context.request(Request::Ask(FileDialog::ImportTexture(purpose)));
    }
}

/// Shows the file's name as a button that replaces the texture, and a button that removes it.
fn file_buttons(
    ui: &mut Ui,
    context: &mut Context<'_>,
    purpose: ImageUse,
    texture: &ImportedImage,
) {
    let size = [ui.available_width() - ROW_HEIGHT - GAP, ROW_HEIGHT];
    let replace = ui.add_sized(size, Button::new(texture.file.short_name()).truncate());
    if replace.on_hover_text("Choose another image").clicked() {
        context.request(Request::Ask(FileDialog::ImportTexture(purpose)));
    }

    let name = format!("Remove the {} texture", purpose.name());
    if small_icon_button(ui, Icon::Trash2, &name).clicked() {
        context.edit(RemoveTexture { texture: purpose });
    }
}
