//! The controls for a generator's properties. A changed value affects only the preview (the
//! `GeneratorPreview`), until the designer saves it as the property's default.

use super::editor::GeneratorEditor;
use super::profile_canvas;
use crate::document::generator_preview::{GeneratorPreview, PreviewProperty, PreviewStatus};
use crate::features::Context;
use crate::features::property_rows;
use crate::ui::{labelled_button, note, section};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::edit::{PropertyDefault, SetDefaults};
use worldloom_runtime::weave::{Type, Value};

/// The property that holds a generator's cross-section.
const PROFILE: &str = "Profile";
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

    if let Some(value) = property_rows::show(ui, property, value, default) {
        overrides.retain(|(name, _)| *name != declaration.name);
        if value != default {
            overrides.push((declaration.name.clone(), Value::Number(value)));
        }
    }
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
