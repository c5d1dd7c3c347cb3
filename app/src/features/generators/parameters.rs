//! Controls for a generator's properties, to try other values and perhaps to keep them.

use super::editor::GeneratorEditor;
use super::profile_canvas;
use crate::document::study::{Study, StudyProperty, StudyStatus};
use crate::features::Context;
use crate::ui::{NumberField, labelled_button, note, row, section, spaced};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::edit::{PropertyDefault, SetDefaults};
use worldloom_runtime::weave::{Member, Type, Value};

/// The property that holds a generator's cross-section.
const PROFILE: &str = "Profile";
/// The slider of a property that declares no range reaches this many times its default.
const SLIDER_REACH: f32 = 3.0;

pub fn show(
    ui: &mut Ui,
    editor: &mut GeneratorEditor,
    context: &mut Context<'_>,
    status: StudyStatus<'_>,
) {
    let Some(study) = status.study else {
        return;
    };
    if study.request.generator != editor.generator {
        return;
    }

    section(ui, "Parameters");
    note(ui, "Only the turntable changes, until you keep the values.");
    for property in &study.properties {
        property_row(ui, &mut editor.values, property);
    }

    let keep_name = "Make these the defaults in the world";
    if !editor.values.is_empty()
        && labelled_button(ui, Icon::Check, "Keep these values", keep_name).clicked()
    {
        context.edit(SetDefaults {
            generator: editor.generator.clone(),
            defaults: as_defaults(&editor.values, study),
        });
        editor.values.clear();
    }

    if let Some(profile) = study.default_points(PROFILE) {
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

/// A control for a number or a boolean. `tried` holds only the values that are not the default.
fn property_row(ui: &mut Ui, tried: &mut Vec<(String, Value)>, property: &StudyProperty) {
    let Some(Value::Number(default)) = property.default else {
        return;
    };
    let member = &property.member;
    let value = match tried.iter().find(|(name, _)| *name == member.name) {
        Some((_, Value::Number(value))) => *value,
        _ => default,
    };

    let changed = match member.of_type {
        Type::Boolean => boolean_row(ui, member, value, default),
        Type::Number => number_row(ui, member, value, default),
        _ => None,
    };
    if let Some(value) = changed {
        tried.retain(|(name, _)| *name != member.name);
        if value != default {
            tried.push((member.name.clone(), Value::Number(value)));
        }
    }
}

/// A generator holds a boolean as the number 0 or 1.
fn boolean_row(ui: &mut Ui, member: &Member, value: f32, default: f32) -> Option<f32> {
    let mut is_on = value != 0.0;
    let help = help_text(member, default);
    let checkbox = row(ui, &spaced(&member.name), &help, |ui, label_id| {
        ui.checkbox(&mut is_on, "").labelled_by(label_id)
    });
    checkbox.changed().then_some(f32::from(is_on))
}

fn number_row(ui: &mut Ui, member: &Member, value: f32, default: f32) -> Option<f32> {
    let span = match member.range {
        Some((min, max)) => min..=max,
        None => default.min(0.0) * SLIDER_REACH..=(default * SLIDER_REACH).max(1.0),
    };
    let field = NumberField {
        label: &spaced(&member.name),
        unit: &member.unit,
        help: &help_text(member, default),
        default,
        span,
        decimals: if is_count(member, default) { 0 } else { 2 },
    };

    let changed = field.show_row(ui, value)?;
    match member.range {
        Some((min, max)) => Some(changed.clamp(min, max)),
        None => Some(changed),
    }
}

/// A count has no unit, and whole numbers for its default and its range.
fn is_count(member: &Member, default: f32) -> bool {
    let Some((min, max)) = member.range else {
        return false;
    };
    let is_whole = |number: f32| number.fract() == 0.0;
    member.unit.is_empty() && max - min > 1.0 && [min, max, default].into_iter().all(is_whole)
}

fn help_text(member: &Member, default: f32) -> String {
    if !member.description.is_empty() {
        return member.description.clone();
    }
    let Member { name, unit, .. } = member;
    format!("The generator's property {name}. Its default is {default} {unit}")
        .trim_end()
        .to_owned()
}

/// The values being tried, as a generator file writes them.
fn as_defaults(tried: &[(String, Value)], study: &Study) -> Vec<PropertyDefault> {
    let mut defaults = Vec::new();
    for (name, value) in tried {
        let Some(property) = study.property(name) else {
            continue;
        };
        let value_type = property.member.of_type;
        let expression = match value_type {
            Type::Boolean => (*value != Value::Number(0.0)).to_string(),
            _ => value.to_string(),
        };
        defaults.push(PropertyDefault {
            name: name.clone(),
            value_type,
            value: expression,
        });
    }
    defaults
}
