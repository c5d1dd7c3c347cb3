//! The sliders for the proportions that a style gives its buildings, such as roof pitch. Each
//! slider writes a `<Setting>` row of the style, which overrides the default of one property of the
//! building's generator.

use super::open_style::OpenStyle;
use crate::document::study::{Study, StudyProperty};
use crate::ui::{NumberChange, NumberField, section, spaced};
use egui::Ui;
use worldloom_authoring::project::row_applies_to;
use worldloom_runtime::geometry::ValueRange;
use worldloom_runtime::weave::Value;
use worldloom_runtime::xml::Element;

/// The generator properties that get a slider, if the building has them.
const PROPORTIONS: [&str; 7] = [
    "RoofPitch",
    "Overhang",
    "RoofThickness",
    "StoreyHeight",
    "Jetty",
    "Parapet",
    "WindowWidth",
];

/// Shows the sliders. `preview` is the building on the turntable, which lists its properties.
pub fn show(ui: &mut Ui, open: &mut OpenStyle<'_, '_>, preview: Option<&Study>) {
    section(ui, "Proportions");
    let Some(preview) = preview else {
        return;
    };
    for property in &preview.properties {
        if PROPORTIONS.contains(&property.member.name.as_str()) {
            proportion_row(ui, open, property);
        }
    }
}

/// Shows the slider for one property, if it is a number with a declared range.
fn proportion_row(ui: &mut Ui, open: &mut OpenStyle<'_, '_>, property: &StudyProperty) {
    let declaration = &property.member;
    let Some(ValueRange {
        low: min,
        high: max,
    }) = declaration.range
    else {
        return;
    };
    let Some(Value::Number(default)) = property.default else {
        return;
    };

    // If several rows set the same property, the last one wins.
    let setting = open.rows("Setting").into_iter().rfind(|row| {
        row.element.get("name") == Some(&declaration.name)
            && row_applies_to(row.element, open.blueprint())
    });
    let current = setting.and_then(|row| row.element.number("value").ok());

    let field = NumberField {
        label: &spaced(&declaration.name),
        unit: &declaration.unit,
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
                let row = Element::new("Setting").with("name", &declaration.name);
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
