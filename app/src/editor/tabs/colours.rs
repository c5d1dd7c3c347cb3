//! The ground's colours: the height bands, slope and wetness, and the designer's own textures.

use super::histogram;
use crate::editor::Editor;
use crate::editor::colour_picker::colour_button;
use crate::editor::command::{Command, Question};
use crate::editor::theme::{self, ROW_HEIGHT};
use crate::editor::widgets::{
    NumberField, icon_button, labelled_button, parameter_row, row, section, sentence_case,
};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::project::{Texture, TextureUse};
use worldloom_runtime::world::Colouring;

/// Where each band starts in the default world, in percent.
const USUAL_STARTS: [f32; 5] = [0.0, 0.6, 16.0, 48.0, 70.0];

pub fn show(ui: &mut Ui, editor: &Editor, commands: &mut Vec<Command>) {
    let colouring = editor.project().colouring;
    section(ui, "Colours");
    let dragged = editor
        .world()
        .and_then(|world| histogram::show(ui, world, &colouring));
    commands.extend(dragged.map(|colouring| Command::SetColouring("Height band", colouring)));
    for (band, label) in Colouring::BAND_NAMES.into_iter().enumerate() {
        let (mut changed, help) = (
            colouring,
            "Where the band starts, between the lowest land and the highest, or 250 m above the lowest if that is more.",
        );
        row(ui, label, help, |ui, id| {
            let colour = &mut changed.bands[band].colour;
            *colour = colour_button(ui, &format!("{label} colour"), *colour).unwrap_or(*colour);
            let field = NumberField {
                label,
                unit: "%",
                help,
                default: USUAL_STARTS[band],
                span: 0.0..=100.0,
                decimals: 1,
            };
            let percent = (colouring.bands[band].from * 1000.0).round() / 10.0;
            if let Some(percent) = (band > 0).then(|| field.show(ui, percent, id)).flatten() {
                changed.move_band(band, percent / 100.0);
            }
        });
        commands.extend(
            (changed != colouring).then_some(Command::SetColouring("Height band", changed)),
        );
    }
    let mut number = |field: NumberField<'_>, value| {
        let changed = row(ui, field.label, field.help, |ui, id| {
            field.show(ui, value, id)
        });
        changed.map(|value| value.clamp(*field.span.start(), *field.span.end()))
    };
    let (help, default) = (
        "Steeper ground is bare rock.",
        Colouring::USUAL_CLIFF_DEGREES,
    );
    let field = NumberField {
        label: "Rock from",
        unit: "°",
        help,
        default,
        span: Colouring::CLIFF_DEGREES,
        decimals: 0,
    };
    let cliff = number(field, colouring.cliff_degrees);
    commands.extend(cliff.map(|cliff_degrees| {
        Command::SetColouring(
            "Rock slope",
            Colouring {
                cliff_degrees,
                ..colouring
            },
        )
    }));
    let (help, default) = (
        "How much greener valleys and banks are than ridges.",
        Colouring::USUAL_WETNESS,
    );
    let field = NumberField {
        label: "Wetness",
        unit: "%",
        help,
        default,
        span: 0.0..=100.0,
        decimals: 0,
    };
    let wetness = number(field, colouring.wetness);
    commands.extend(wetness.map(|wetness| {
        Command::SetColouring(
            "Wetness",
            Colouring {
                wetness,
                ..colouring
            },
        )
    }));

    section(ui, "Textures");
    for (purpose, texture) in [TextureUse::Ground, TextureUse::Detail]
        .into_iter()
        .zip(&editor.project().textures)
    {
        ui.push_id(purpose.name(), |ui| {
            texture_rows(ui, purpose, texture.as_ref(), commands)
        });
    }
}

pub(super) fn texture_rows(
    ui: &mut Ui,
    purpose: TextureUse,
    texture: Option<&Texture>,
    commands: &mut Vec<Command>,
) {
    let help = match purpose {
        TextureUse::Ground => "A picture of your own, stretched over the whole world.",
        TextureUse::Detail => {
            "A picture of your own, repeated to give the ground a grain when it is seen from near."
        }
        TextureUse::Finish => "A picture of your own, repeated over this part of every building.",
        TextureUse::Reference => {
            "A sketch or a map of your own, laid over the map to trace. It is no part of the world."
        }
    };
    row(ui, &sentence_case(purpose.name()), help, |ui, _| {
        let Some(texture) = texture else {
            let button = labelled_button(
                ui,
                Icon::ImagePlus,
                "Choose…",
                &format!("Choose a {} texture", purpose.name()),
            );
            return commands.extend(
                button
                    .clicked()
                    .then_some(Command::Ask(Question::Texture(purpose))),
            );
        };
        let name = egui::Button::new(texture.file.short_name()).truncate();
        let replace = ui.add_sized(
            [ui.available_width() - ROW_HEIGHT - theme::GAP, ROW_HEIGHT],
            name,
        );
        commands.extend(
            replace
                .on_hover_text("Choose another")
                .clicked()
                .then_some(Command::Ask(Question::Texture(purpose))),
        );
        let remove = icon_button(
            ui,
            Icon::Trash2,
            &format!("Remove the {} texture", purpose.name()),
            ROW_HEIGHT,
            false,
        );
        commands.extend(
            remove
                .clicked()
                .then_some(Command::SetTexture(purpose, None)),
        );
    });
    for (parameter, texture) in purpose.parameters().iter().zip(texture.iter().cycle()) {
        let changed = parameter_row(ui, parameter, texture, None);
        commands.extend(changed.map(|texture| Command::SetTexture(purpose, Some(texture))));
    }
}
