//! The blocks that a style weaves into a blueprint, its proportions, and what its towns have in place of the usual.

use super::{Table, named};
use crate::editor::theme::{GAP, ROW_HEIGHT};
use crate::editor::widgets::{NumberField, choice_row, icon_button, note, row, section, spaced};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::edit::StyleEdit;
use worldloom_authoring::project::{WHOLE, block_rank, is_for};
use worldloom_runtime::weave::Value;
use worldloom_runtime::xml::Element;

const SETTINGS: [&str; 7] = [
    "RoofPitch",
    "Overhang",
    "RoofThickness",
    "StoreyHeight",
    "Jetty",
    "Parapet",
    "WindowWidth",
];
/// The usual generator, and a property that whatever stands in for it must have.
const FURNITURE: [(&str, &[&str]); 7] = [
    ("TownWall", &["PolyLine"]),
    ("Gate", &["Span"]),
    ("Street", &["PolyLine", "Width", "Lift"]),
    ("Well", &[]),
    ("Stall", &[]),
    ("StreetLamp", &[]),
    ("Field", &["Crop"]),
];

fn title(method: &str) -> String {
    spaced(
        method
            .strip_suffix(".Fit")
            .unwrap_or(method.rsplit('.').next().unwrap_or_default()),
    )
}

pub(super) fn show(ui: &mut Ui, table: &mut Table<'_>) {
    let (blueprint, resource, project) = (
        table.blueprint(),
        table.studio.resource().name(),
        table.editor.project(),
    );
    let styles = project.read_styles().unwrap_or_default();
    let known = Vec::from_iter(
        styles
            .iter()
            .flat_map(|style| style.table.named("Block"))
            .filter_map(|row| row.get("function").zip(row.get("method"))),
    );
    let kit = Vec::from_iter(
        project
            .kit
            .pieces
            .iter()
            .map(|piece| format!("{}.Fit", piece.name)),
    );
    let scopes = table
        .editor
        .study()
        .map_or(&[][..], |study| &study.levels[0].outline.entries);
    let mut functions = vec![WHOLE];
    for (function, _) in known
        .iter()
        .filter(|(function, _)| scopes.iter().any(|scope| *scope.name == **function))
    {
        functions.extend((!functions.contains(function)).then_some(*function));
    }
    note(
        ui,
        "A building takes one of the blocks for each function. A piece of your kit can be the whole of it.",
    );
    row(
        ui,
        "Change",
        "The buildings that a change of block is for.",
        |ui, _| {
            ui.selectable_value(&mut table.studio.is_particular, false, "All alike");
            ui.selectable_value(
                &mut table.studio.is_particular,
                true,
                format!("{} only", spaced(blueprint)),
            );
        },
    );
    for function in functions {
        let mut rows: Vec<_> = table
            .rows("Block")
            .filter(|(_, row)| row.get("function") == Some(function) && is_for(row, blueprint))
            .collect();
        let best = rows.iter().map(|(_, row)| block_rank(row)).max();
        rows.retain(|(_, row)| Some(block_rank(row)) == best);
        let wanted = rows
            .iter()
            .find_map(|(_, row)| row.get("resource").filter(|own| *own == resource));
        rows.retain(|(_, row)| row.get("resource") == wanted);
        let methods = std::collections::BTreeSet::from_iter(
            known
                .iter()
                .filter(|(other, _)| *other == function)
                .map(|(_, method)| *method)
                .chain(kit.iter().map(String::as_str)),
        );
        let mut options = Vec::from_iter(
            methods
                .into_iter()
                .map(|method| (method.to_owned(), title(method))),
        );
        options.insert(0, (String::new(), "None".into()));
        ui.push_id(function, |ui| {
            function_rows(ui, table, function, &rows, &options)
        });
    }

    section(ui, "Proportions");
    let members = table
        .editor
        .study()
        .map_or(&[][..], |study| &study.properties);
    for (member, value) in members
        .iter()
        .filter(|(member, _)| SETTINGS.contains(&member.name.as_str()))
    {
        let (Some((least, most)), Some(Value::Number(value))) = (member.range, value) else {
            continue;
        };
        let own = table
            .rows("Setting")
            .filter(|(_, row)| row.get("name") == Some(&member.name) && is_for(row, blueprint))
            .last();
        let label = spaced(&member.name);
        let field = NumberField {
            label: &label,
            unit: &member.unit,
            help: "For all its buildings.",
            default: f32::NAN,
            span: least..=most,
            decimals: 2,
        };
        let changed = row(ui, &label, field.help, |ui, id| {
            field.show(
                ui,
                own.and_then(|(_, row)| row.number("value").ok())
                    .unwrap_or(*value),
                id,
            )
        });
        let edit = match (
            changed.map(|value| (!value.is_nan()).then(|| value.clamp(least, most))),
            own,
        ) {
            (Some(Some(value)), Some((index, _))) => {
                StyleEdit::Set(index, "value", value.to_string())
            }
            (Some(Some(value)), None) => StyleEdit::Add(
                Element::new("Setting")
                    .with("name", &member.name)
                    .with("value", value),
            ),
            (Some(None), Some((index, _))) => StyleEdit::Remove(index),
            _ => continue,
        };
        table.edit("change proportions", edit);
    }

    section(ui, "In its towns");
    let catalogue = &table.editor.workshop.catalogue;
    for (usual, needs) in FURNITURE {
        let mut fitting = if needs.is_empty() {
            catalogue.placeable()
        } else {
            catalogue.having(needs)
        };
        if usual == "TownWall" {
            let ways = catalogue.having(&["PolyLine", "Width"]);
            fitting.retain(|name| !ways.contains(name));
        }
        let options = named(fitting);
        let Some(chosen) = choice_row(
            ui,
            &spaced(usual),
            "What its towns build for this.",
            &table.style.stand_in(usual).into(),
            &options,
        ) else {
            continue;
        };
        let edit = match table
            .rows("Use")
            .find(|(_, row)| row.get("for") == Some(usual))
        {
            Some((index, _)) => StyleEdit::Set(index, "generator", chosen),
            None => StyleEdit::Add(
                Element::new("Use")
                    .with("for", usual)
                    .with("generator", chosen),
            ),
        };
        table.edit("change style", edit);
    }
    let wall = table.style.stand_in("TownWall");
    for piece in project
        .kit
        .pieces
        .iter()
        .filter(|piece| piece.line_generator().as_deref() == Some(wall))
    {
        note(
            ui,
            format!(
                "The wall is {:.1} m high. Its scale is under Kit.",
                piece.size_m().y
            ),
        );
    }
}

/// A new block is for the same buildings as those beside it.
fn function_rows(
    ui: &mut Ui,
    table: &mut Table<'_>,
    function: &str,
    rows: &[(usize, &Element)],
    options: &[(String, String)],
) {
    let like = rows.first().map_or(
        Element::new("Block").with("function", function),
        |(_, row)| (*row).clone(),
    );
    // A row for one blueprint outranks all that are shared, so it must serve every resource.
    let sets_apart = table.studio.is_particular
        && like
            .get("blueprint")
            .is_none_or(|own| own != table.blueprint());
    let like = if sets_apart {
        Element::new("Block")
            .with("function", function)
            .with("blueprint", table.blueprint())
    } else {
        like
    };
    let options = &options[usize::from(sets_apart && !rows.is_empty())..];
    for place in 0..rows.len().max(1) {
        let (own, label) = (
            rows.get(place),
            if place == 0 {
                spaced(function)
            } else {
                "or".into()
            },
        );
        let method = own
            .and_then(|(_, row)| row.get("method"))
            .unwrap_or_default()
            .to_owned();
        ui.horizontal(|ui| {
            let size = egui::vec2(ui.available_width() - ROW_HEIGHT - GAP, ROW_HEIGHT);
            let chosen = ui
                .push_id(place, |ui| {
                    ui.allocate_ui(size, |ui| {
                        choice_row(ui, &label, "The block for this function.", &method, options)
                    })
                    .inner
                })
                .inner;
            match (chosen, own.filter(|_| !sets_apart)) {
                (Some(method), Some(&(index, _))) if method.is_empty() => {
                    table.edit("remove block", StyleEdit::Remove(index))
                }
                (Some(method), Some(&(index, _))) => {
                    table.edit("change block", StyleEdit::Set(index, "method", method))
                }
                (Some(method), None) if !method.is_empty() => table.edit(
                    "add block",
                    StyleEdit::Add(like.clone().with("method", method)),
                ),
                _ => {}
            }
            if place + 1 == rows.len()
                && icon_button(
                    ui,
                    Icon::Plus,
                    &format!("Add another block for {function}"),
                    ROW_HEIGHT,
                    false,
                )
                .clicked()
            {
                table.edit(
                    "add block",
                    StyleEdit::Add(like.clone().with("method", &method)),
                );
            }
        });
    }
}
