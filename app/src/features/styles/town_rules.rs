//! The Towns sheet of a style: its street patterns, its widths and sizes, and the districts and
//! sites that it has. These are its `<Towns>` row and its `<Pattern>` rows.

use super::open_style::OpenStyle;
use crate::ui::{check_row, note, parameter_row, parameter_slider, row, section, sentence_case};
use egui::Ui;
use worldloom_authoring::generate::PATTERNS;
use worldloom_authoring::project::TownRules;
use worldloom_runtime::catalogue::Table;
use worldloom_runtime::xml::Element;

pub fn show(ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>) {
    let (Some(rules), Some(towns_row)) = (&open_style.style.towns, open_style.rows("Towns").pop())
    else {
        note(
            ui,
            "This style has no <Towns> row, so its towns are of rings.",
        );
        return;
    };
    section(ui, "Street patterns");
    pattern_rows(ui, open_style, rules);
    note(
        ui,
        "Towns that you have kept by editing take these up when they are regrown.",
    );

    section(ui, "Streets and lots");
    for parameter in TownRules::PARAMETERS {
        if let Some(value) = parameter_row(ui, parameter, rules, None) {
            open_style.set_attribute(towns_row.index, parameter.key, value.to_string());
        }
    }
    if let Some(is_on) = check_row(
        ui,
        "Walls",
        "Whether its large towns have walls.",
        rules.has_walls,
    ) {
        open_style.set_attribute(towns_row.index, "walls", is_on.to_string());
    }
    if let Some(is_on) = check_row(
        ui,
        "Fields",
        "Whether fields lie round its towns.",
        rules.has_fields,
    ) {
        open_style.set_attribute(towns_row.index, "fields", is_on.to_string());
    }

    for (table, attribute, listed) in [
        (Table::Districts, "districts", &rules.districts),
        (Table::Sites, "sites", &rules.sites),
    ] {
        section(ui, attribute);
        if let Some(names) = tick_list(ui, open_style, table, listed) {
            open_style.set_attribute(towns_row.index, attribute, names.join(", "));
        }
    }
}

fn pattern_rows(ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>, rules: &TownRules) {
    let parameter = &TownRules::PATTERN_WEIGHT;
    for pattern in PATTERNS {
        let listed = rules
            .patterns
            .iter()
            .find(|listed| listed.name == pattern.name);
        let weight = listed.map_or(0.0, |listed| listed.weight);
        let changed = row(
            ui,
            &sentence_case(pattern.name),
            pattern.summary,
            |ui, label_id| {
                parameter_slider(ui, parameter, &weight, parameter.range.clone(), label_id)
            },
        );
        let Some(weight) = changed else { continue };
        let rows = open_style.rows("Pattern");
        match rows
            .iter()
            .find(|row| row.element.get("name") == Some(pattern.name))
        {
            Some(row) => open_style.set_attribute(row.index, parameter.key, weight.to_string()),
            None => open_style.add_row(
                &Element::new("Pattern")
                    .with("name", pattern.name)
                    .with(parameter.key, weight),
            ),
        }
    }
}

/// Shows a tick for each row of a catalogue's table. Returns the ticked names if they have changed.
fn tick_list(
    ui: &mut Ui,
    open_style: &OpenStyle<'_, '_>,
    table: Table,
    listed: &[String],
) -> Option<Vec<String>> {
    let catalogue = open_style.context.project.read_catalogue().ok()?;
    let mut ticked = Vec::new();
    let mut has_changed = false;
    ui.horizontal_wrapped(|ui| {
        for name in catalogue.names(table) {
            let mut is_ticked = listed.iter().any(|listed| listed == name);
            has_changed |= ui.checkbox(&mut is_ticked, sentence_case(name)).changed();
            if is_ticked {
                ticked.push(name.to_owned());
            }
        }
    });
    has_changed.then_some(ticked)
}
