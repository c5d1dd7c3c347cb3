//! The sliders for the proportions that a style gives its buildings, such as roof pitch. Each
//! slider writes a `<Setting>` element in the style's XML, which overrides the default of one
//! property of the building's mesh generator.

use super::open_style::OpenStyle;
use crate::document::generator_preview::{GeneratorPreview, PreviewProperty};
use crate::ui::{NumberChange, NumberField, section, spaced};
use egui::Ui;
use worldloom_authoring::project::row_applies_to;
use worldloom_runtime::geometry::ValueRange;
use worldloom_runtime::weave::Value;
use worldloom_runtime::xml::Element;

/// The generator properties that get a slider, if the building has them.
const PROPORTIONS: [&str; 12] = [
    "RoofPitch",
    "Overhang",
    "RoofThickness",
    "StoreyHeight",
    "Jetty",
    "Parapet",
    "WindowWidth",
    "BayWidth",
    "RoofRise",
    "Broadside",
    "Grime",
    "Occlusion",
];

/// Shows the sliders. `preview` is the previewed building, which lists its properties.
pub fn show(ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>, preview: Option<&GeneratorPreview>) {
    section(ui, "Proportions");
    let Some(preview) = preview else {
        return;
    };
    for property in &preview.properties {
        if PROPORTIONS.contains(&property.member.name.as_str()) {
            proportion_slider(ui, open_style, property);
        }
    }
}

/// Shows the slider for one property, if it is a number with a declared range.
fn proportion_slider(ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>, property: &PreviewProperty) {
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

    // If several settings set the same property, the last one wins.
    let setting = open_style.rows("Setting").into_iter().rfind(|setting| {
        setting.element.get("name") == Some(&declaration.name)
            && row_applies_to(setting.element, open_style.blueprint())
    });
    let current = setting.and_then(|setting| setting.element.number("value").ok());

    let field = NumberField {
        label: &spaced(&declaration.name),
        unit: &declaration.unit,
        help: "Applies to all buildings in this style.",
        default,
        slider_range: min..=max,
        decimals: 2,
    };
    match field.show_override_row(ui, current.unwrap_or(default)) {
        Some(NumberChange::Set(value)) => {
            let value = value.clamp(min, max);
            if let Some(setting) = setting {
                open_style.set_attribute(setting.index, "value", value.to_string());
            } else {
                let setting = Element::new("Setting").with("name", &declaration.name);
                open_style.add_row(&setting.with("value", value));
            }
        }
        // Without a `<Setting>`, the generator's default applies again.
        Some(NumberChange::Reset) => {
            if let Some(setting) = setting {
                open_style.remove_row(setting.index, "change proportions");
            }
        }
        None => {}
    }
}
