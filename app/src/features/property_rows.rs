//! The control for one number or boolean property of a generator.

use crate::document::generator_preview::PreviewProperty;
use crate::ui::{Choice, NumberField, choice_row, row, spaced};
use egui::Ui;
use worldloom_runtime::geometry::ValueRange;
use worldloom_runtime::weave::{Type, WovenProperty};

/// If a property declares no range, its slider ends at this multiple of its default.
const SLIDER_REACH: f32 = 3.0;

/// Returns any new value. A property of another type has no control.
pub fn show(ui: &mut Ui, property: &PreviewProperty, value: f32, default: f32) -> Option<f32> {
    let declaration = &property.member;
    match (declaration.of_type, &property.choice) {
        (Type::Boolean, _) => boolean_row(ui, declaration, value, default),
        (Type::Number, Some(choice)) => option_row(ui, declaration, &choice.options, value),
        (Type::Number, None) => number_row(ui, declaration, value, default),
        _ => None,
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
