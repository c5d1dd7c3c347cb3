//! The inspector's settings for the ground's colours: the height bands, slope and wetness.

use super::histogram;
use crate::features::Context;
use crate::ui::{NumberField, colour_button, parameter_row, row, section};
use egui::Ui;
use worldloom_authoring::edit::{COLOURING_SETTINGS, ChangeBand, Set};
use worldloom_authoring::project::Parameter;
use worldloom_runtime::world::Colouring;

/// Where each band starts by default, as a percentage of the land's height range.
const DEFAULT_STARTS_PERCENT: [f32; 5] = [0.0, 0.6, 16.0, 48.0, 70.0];
const BAND_HELP: &str = "The height at which this colour starts. 0% is the lowest land. 100% is \
                         the highest land, but at least 250 m above the lowest.";
/// What the inspector calls each of [`COLOURING_SETTINGS`].
const SETTING_LABELS: [&str; 2] = ["Rock from", "Wetness"];

pub fn show(ui: &mut Ui, context: &mut Context<'_>) {
    let colouring = &context.project.colouring;
    section(ui, "Colours");
    if let Some(world) = context.world()
        && let Some(dragged) = histogram::show(ui, world, colouring)
    {
        move_band(context, dragged.band, dragged.from);
    }
    for band in 0..colouring.bands.len() {
        band_row(ui, context, band);
    }

    for (setting, label) in COLOURING_SETTINGS.iter().zip(SETTING_LABELS) {
        let labelled = Parameter {
            label,
            range: setting.range.clone(),
            ..*setting
        };
        if let Some(value) = parameter_row(ui, &labelled, colouring, None) {
            context.edit(Set::new(setting.key, value));
        }
    }
}

/// Shows a band's colour, and the height at which it starts.
fn band_row(ui: &mut Ui, context: &mut Context<'_>, index: usize) {
    let name = Colouring::BAND_NAMES[index];
    let band = context.project.colouring.bands[index];
    row(ui, name, BAND_HELP, |ui, label_id| {
        if let Some(colour) = colour_button(ui, &format!("{name} colour"), band.colour) {
            context.edit(ChangeBand {
                band: name.into(),
                from: None,
                colour: Some(colour),
            });
        }
        // The first band always starts at the lowest land.
        if index == 0 {
            return;
        }

        let field = NumberField {
            label: name,
            unit: "%",
            help: BAND_HELP,
            default: DEFAULT_STARTS_PERCENT[index],
            slider_range: 0.0..=100.0,
            decimals: 1,
        };
        // Round to one decimal, as the field does.
        let percent = (band.from * 1000.0).round() / 10.0;
        if let Some(percent) = field.show(ui, percent, label_id) {
            move_band(context, index, percent / 100.0);
        }
    });
}

/// Moves the start of a band as near to `from` (0 to 1 of the height range) as its neighbours
/// allow.
fn move_band(context: &mut Context<'_>, index: usize, from: f32) {
    let mut colouring = context.project.colouring;
    colouring.move_band(index, from);
    context.edit(ChangeBand {
        band: Colouring::BAND_NAMES[index].into(),
        from: Some(colouring.bands[index].from),
        colour: None,
    });
}
