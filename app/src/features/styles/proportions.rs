//! The proportions that a style gives its buildings, such as the pitch of their roofs.

use super::open_style::OpenStyle;
use crate::document::study::{Study, StudyProperty};
use crate::ui::{NumberChange, NumberField, section, spaced};
use egui::Ui;
use worldloom_authoring::project::row_applies_to;
use worldloom_runtime::weave::Value;
use worldloom_runtime::xml::Element;

/// The properties of a building that are offered, where its generator has them.
const PROPORTIONS: [&str; 7] = [
    "RoofPitch",
    "Overhang",
    "RoofThickness",
    "StoreyHeight",
    "Jetty",
    "Parapet",
    "WindowWidth",
];

pub fn show(ui: &mut Ui, open: &mut OpenStyle<'_, '_>, study: Option<&Study>) {
    section(ui, "Proportions");
    let Some(study) = study else {
        return;
    };
    for property in &study.properties {
        if PROPORTIONS.contains(&property.member.name.as_str()) {
            proportion_row(ui, open, property);
        }
    }
}

fn proportion_row(ui: &mut Ui, open: &mut OpenStyle<'_, '_>, property: &StudyProperty) {
    let member = &property.member;
    let Some((min, max)) = member.range else {
        return;
    };
    let Some(Value::Number(default)) = property.default else {
        return;
    };

    // Of several settings for one property, the last counts.
    let setting = open.rows("Setting").into_iter().rfind(|row| {
        row.element.get("name") == Some(&member.name)
            && row_applies_to(row.element, open.blueprint())
    });
    let current = setting.and_then(|row| row.element.number("value").ok());

    let field = NumberField {
        label: &spaced(&member.name),
        unit: &member.unit,
        help: "For all its buildings.",
        default,
        span: min..=max,
        decimals: 2,
    };
    match field.show_override_row(ui, current.unwrap_or(default)) {
        Some(NumberChange::Set(value)) => {
            let value = value.clamp(min, max);
            if let Some(setting) = setting {
                open.set_attribute(setting.index, "value", value.to_string());
            } else {
                let row = Element::new("Setting").with("name", &member.name);
                open.add_row(&row.with("value", value));
            }
        }
        // Without a `<Setting>` row, the generator's default applies again.
        Some(NumberChange::Reset) => {
            if let Some(setting) = setting {
                open.remove_row(setting.index, "change proportions");
            }
        }
        None => {}
    }
}
