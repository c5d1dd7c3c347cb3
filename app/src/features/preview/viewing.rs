//! The inspector's controls for the project's viewing settings: the time of day, the screen sizes
//! at which the levels of detail switch, and the triangle budget.

use crate::features::{Context, Request, light_rows};
use crate::ui::{NumberField, section};
use egui::Ui;
use worldloom_authoring::edit::Set;
use worldloom_runtime::world::Viewing;

pub fn light_section(ui: &mut Ui, context: &mut Context<'_>) {
    section(ui, "Light");
    light_rows::hour_row(ui, context);
    if ui
        .button("Photo mode")
        .on_hover_text("Hides the interface, to take a picture")
        .clicked()
    {
        context.request(Request::TogglePhotoMode);
    }
}

/// Shows a row for each level but the finest, with the size on screen below which it is used.
pub fn switch_rows(ui: &mut Ui, context: &mut Context<'_>) {
    let switches_px = context.project.viewing.switches_px;
    for (index, switch_px) in switches_px.into_iter().enumerate() {
        let level = index + 1;
        let field = NumberField {
            label: &format!("Level {level} at"),
            unit: "px",
            help: "An object smaller than this on screen uses this level of detail.",
            default: Viewing::DEFAULT.switches_px[index],
            slider_range: 2.0..=600.0,
            decimals: 0,
        };
        setting_row(ui, context, &format!("level{level}"), &field, switch_px);
    }
}

pub fn budget_row(ui: &mut Ui, context: &mut Context<'_>) {
    let field = NumberField {
        label: "View budget",
        unit: "",
        help: "The maximum number of triangles around the camera, excluding the ground. \
               Distant objects are coarsened to stay within it.",
        default: Viewing::DEFAULT.budget,
        slider_range: 1e4..=8e6,
        decimals: 0,
    };
    let budget = context.project.viewing.budget;
    setting_row(ui, context, "budget", &field, budget);
}

/// Shows a row that edits the setting named `key`, clamped to the slider's range.
fn setting_row(
    ui: &mut Ui,
    context: &mut Context<'_>,
    key: &str,
    field: &NumberField<'_>,
    value: f32,
) {
    if let Some(value) = field.show_row(ui, value) {
        let value = value.clamp(*field.slider_range.start(), *field.slider_range.end());
        context.edit(Set::new(key, value));
    }
}
