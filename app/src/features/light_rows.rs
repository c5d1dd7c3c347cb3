//! The rows for the light and the graphics, which the 3D tab and photo mode share.

use super::{Context, Request};
use crate::canvas::Graphics;
use crate::render::Quality;
use crate::ui::{Choice, check_row, choice_row, parameter_row};
use egui::Ui;
use worldloom_authoring::edit::Set;
use worldloom_authoring::project::Photo;

pub fn hour_row(ui: &mut Ui, context: &mut Context<'_>) {
    let photo = Photo::at(context.project.viewing.hour);
    if let Some(hour) = parameter_row(ui, &Photo::HOUR, &photo, None) {
        context.edit(Set::new("hour", hour));
    }
}

pub fn graphics_rows(ui: &mut Ui, context: &mut Context<'_>) {
    let old = context.canvases.graphics();
    let qualities = Quality::ALL.map(|quality| Choice::new(quality, quality.name()));
    let quality_help = "Low keeps a software renderer usable. High draws each pixel four times.";
    let water_help = "Lets rivers flow and waves roll, which keeps the graphics card busy.";
    let new = Graphics {
        quality: choice_row(
            ui,
            "Quality",
            quality_help,
            &old.quality,
            &Choice::or_none("Automatic", qualities),
        )
        .unwrap_or(old.quality),
        moves_water: check_row(ui, "Moving water", water_help, old.moves_water)
            .unwrap_or(old.moves_water),
    };
    if new != old {
        context.request(Request::SetGraphics(new));
    }
}
