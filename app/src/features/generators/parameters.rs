//! The controls for a generator's properties. A changed value affects only the preview (the
//! `GeneratorPreview`), until the designer saves it as the property's default.

use super::editor::GeneratorEditor;
use super::profile_canvas;
use crate::document::generator_preview::{GeneratorPreview, PreviewProperty, PreviewStatus};
use crate::features::Context;
use crate::ui::{Choice, NumberField, choice_row, labelled_button, note, row, section, spaced};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::edit::{PropertyDefault, SetDefaults};
use worldloom_runtime::geometry::ValueRange;
use worldloom_runtime::weave::{Type, Value, WovenProperty};

/// The property that holds a generator's cross-section.
const PROFILE: &str = "Profile";
/// If a property declares no range, its slider ends at this multiple of its default.
const SLIDER_REACH: f32 = 3.0;

pub fn show(
    ui: &mut Ui,
    editor: &mut GeneratorEditor,
    context: &mut Context<'_>,
    status: PreviewStatus<'_>,
) {
    let Some(preview) = status.preview else {
        return;
    };
    if preview.request.generator != editor.generator {
        return;
    }

    section(ui, "Parameters");
    note(
        ui,
        "Changes affect only the preview until you click Keep these values.",
    );
    for property in &preview.properties {
        property_row(ui, &mut editor.values, property);
    }

    let tooltip = "Make these the defaults in the world";
    if !editor.values.is_empty()
        && labelled_button(ui, Icon::Check, "Keep these values", tooltip).clicked()
    {
        context.edit(SetDefaults {
            generator: editor.generator.clone(),
            defaults: as_defaults(&editor.values, preview),
        });
        editor.values.clear();
    }

    if let Some(profile) = preview.default_points(PROFILE) {
        section(ui, "Profile");
        if let Some(points) = profile_canvas::show(ui, profile, status.is_busy) {
            let default = PropertyDefault {
                name: PROFILE.into(),
                value_type: Type::Points,
                value: Value::Points(points).to_string(),
            };
            context.edit(SetDefaults {
                generator: editor.generator.clone(),
                defaults: vec![default],
            });
        }
    }
}

/// Shows the control for a number or a boolean. `overrides` holds only the values that differ from
/// their defaults.
fn property_row(ui: &mut Ui, overrides: &mut Vec<(String, Value)>, property: &PreviewProperty) {
    let Some(Value::Number(default)) = property.default else {
        return;
    };
    let declaration = &property.member;
    let value = match overrides.iter().find(|(name, _)| *name == declaration.name) {
        Some((_, Value::Number(value))) => *value,
        _ => default,
    };

    let changed = match declaration.of_type {
        Type::Boolean => boolean_row(ui, declaration, value, default),
        Type::Number => match &property.choice {
            Some(choice) => option_row(ui, declaration, &choice.options, value),
            None => number_row(ui, declaration, value, default),
        },
        _ => None,
    };
    if let Some(value) = changed {
        overrides.retain(|(name, _)| *name != declaration.name);
        if value != default {
            overrides.push((declaration.name.clone(), Value::Number(value)));
        }
    }
}

/// Shows a checkbox, and returns any new value. A generator stores a boolean as the number 0 or 1.
fn boolean_row(ui: &mut Ui, declaration: &WovenProperty, value: f32, default: f32) -> Option<f32> {
    let mut is_on = value != 0.0;
    let help = help_text(declaration, default);
    let checkbox = row(ui, &spaced(&declaration.name), &help, |ui, label_id| {
        ui.checkbox(&mut is_on, "").labelled_by(label_id)
    });
    checkbox.changed().then_some(f32::from(is_on))
}

fn option_row(
    ui: &mut Ui,
    declaration: &WovenProperty,
    options: &[String],
    value: f32,
) -> Option<f32> {
    let offered = Vec::from_iter(
        options
            .iter()
            .enumerate()
            .map(|(number, option)| Choice::new(number, spaced(option))),
    );
    let chosen = choice_row(
        ui,
        &spaced(&declaration.name),
        &declaration.description,
        &(value as usize),
        &offered,
    )?;
    Some(chosen as f32)
}

fn number_row(ui: &mut Ui, declaration: &WovenProperty, value: f32, default: f32) -> Option<f32> {
    let slider_range = match declaration.range {
        Some(range) => range.low..=range.high,
        None => default.min(0.0) * SLIDER_REACH..=(default * SLIDER_REACH).max(1.0),
    };
    let field = NumberField {
        label: &spaced(&declaration.name),
        unit: &declaration.unit,
        help: &help_text(declaration, default),
        default,
        slider_range,
        decimals: if is_count(declaration, default) { 0 } else { 2 },
    };

    let changed = field.show_row(ui, value)?;
    match declaration.range {
        Some(range) => Some(changed.clamp(range.low, range.high)),
        None => Some(changed),
    }
}

/// Guesses whether a property is an integer: it has no unit, and its default and range are whole.
fn is_count(declaration: &WovenProperty, default: f32) -> bool {
    let Some(ValueRange {
        low: min,
        high: max,
    }) = declaration.range
    else {
        return false;
    };
    let is_whole = |number: f32| number.fract() == 0.0;
    declaration.unit.is_empty() && max - min > 1.0 && [min, max, default].into_iter().all(is_whole)
}

fn help_text(declaration: &WovenProperty, default: f32) -> String {
    if !declaration.description.is_empty() {
        return declaration.description.clone();
    }
    let WovenProperty { name, unit, .. } = declaration;
    format!("The generator's property {name}. Its default is {default} {unit}")
        .trim_end()
        .to_owned()
}

/// Converts the overridden values to the expressions that a generator file stores.
fn as_defaults(overrides: &[(String, Value)], preview: &GeneratorPreview) -> Vec<PropertyDefault> {
    let mut defaults = Vec::new();
    for (name, value) in overrides {
        let Some(property) = preview.property(name) else {
            continue;
        };
        let value_type = property.member.of_type;
        let option = match (&property.choice, value) {
            (Some(choice), Value::Number(number)) => choice
                .options
                .get(*number as usize)
                .map(|option| format!("{}.{option}", choice.name)),
            _ => None,
        };
        let expression = match value_type {
            Type::Boolean => (*value != Value::Number(0.0)).to_string(),
            _ => option.unwrap_or_else(|| value.to_string()),
        };
        defaults.push(PropertyDefault {
            name: name.clone(),
            value_type,
            value: expression,
        });
    }
    defaults
}
