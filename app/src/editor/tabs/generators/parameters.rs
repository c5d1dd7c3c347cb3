//! A generator's properties, to try out and perhaps to keep.

use super::{Desk, profile};
use crate::editor::widgets::{NumberField, labelled_button, note, row, section, spaced};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::edit::generators::Edit;
use worldloom_runtime::weave::{Member, Type, Value};

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>) {
    let Some(study) = desk
        .study
        .filter(|study| study.inquiry.generator == desk.bench.generator)
    else {
        return;
    };
    section(ui, "Parameters");
    note(ui, "Only the turntable changes, until you keep the values.");
    for (member, default) in &study.properties {
        let Some(Value::Number(default)) = *default else {
            continue;
        };
        let tried = desk
            .bench
            .values
            .iter()
            .find(|(name, _)| *name == member.name);
        let value = if let Some((_, Value::Number(value))) = tried {
            *value
        } else {
            default
        };
        if let Some(value) = control(ui, member, value, default) {
            desk.bench.values.retain(|(name, _)| *name != member.name);
            desk.bench
                .values
                .extend((value != default).then(|| (member.name.clone(), Value::Number(value))));
        }
    }
    if !desk.bench.values.is_empty()
        && labelled_button(
            ui,
            Icon::Check,
            "Keep these values",
            "Make these the defaults in the world",
        )
        .clicked()
    {
        let default = |(name, value): (String, Value)| {
            let of_type = study
                .properties
                .iter()
                .find(|(member, _)| member.name == name)?
                .0
                .of_type;
            Some((
                name,
                of_type,
                if of_type == Type::Boolean {
                    (value != Value::Number(0.0)).to_string()
                } else {
                    value.to_string()
                },
            ))
        };
        let defaults = std::mem::take(&mut desk.bench.values)
            .into_iter()
            .filter_map(default)
            .collect();
        desk.edit(
            "change defaults",
            Edit::SetDefaults(desk.bench.generator.clone(), defaults),
        );
    }
    if let Some((member, Some(Value::Points(points)))) = study
        .properties
        .iter()
        .find(|(member, _)| member.name == "Profile")
    {
        section(ui, "Profile");
        if let Some(points) = profile::show(ui, points, desk.editor.workshop.is_busy()) {
            let defaults = vec![(
                member.name.clone(),
                Type::Points,
                Value::Points(points).to_string(),
            )];
            desk.edit(
                "draw profile",
                Edit::SetDefaults(desk.bench.generator.clone(), defaults),
            );
        }
    }
}

fn control(ui: &mut Ui, member: &Member, value: f32, default: f32) -> Option<f32> {
    let label = spaced(&member.name);
    let generic = format!(
        "The generator's property {}. Its default is {default} {}",
        member.name, member.unit
    );
    let help = if member.description.is_empty() {
        generic.trim_end()
    } else {
        &member.description
    };
    match member.of_type {
        Type::Boolean => {
            let mut is_on = value != 0.0;
            row(ui, &label, help, |ui, id| {
                ui.checkbox(&mut is_on, "").labelled_by(id)
            })
            .changed()
            .then_some(f32::from(is_on))
        }
        Type::Number => {
            let (least, most) = member
                .range
                .unwrap_or((default.min(0.0) * 3.0, (default * 3.0).max(1.0)));
            // A count has no unit, and whole numbers for its default and its range.
            let is_count = member.unit.is_empty()
                && most - least > 1.0
                && member.range.is_some()
                && [least, most, default].iter().all(|n| n.fract() == 0.0);
            let field = NumberField {
                label: &label,
                unit: &member.unit,
                help,
                default,
                span: least..=most,
                decimals: if is_count { 0 } else { 2 },
            };
            row(ui, &label, help, |ui, id| field.show(ui, value, id))
                .map(|value| member.range.map_or(value, |_| value.clamp(least, most)))
        }
        _ => None,
    }
}
