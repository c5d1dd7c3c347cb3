//! Generates `docs/edits.md`, the manual of the JSON edits with which scripts change a project,
//! from the tables of edits and settings.

use super::{EditEntry, SECTIONS};
use crate::edit::settings::OTHER_SETTINGS;
use crate::edit::strokes::LIFT_RANGE_M;
use crate::edit::{Brush, COLOURING_SETTINGS, VIEWING_SETTINGS};
use crate::project::{
    Climate, Growth, HeightMap, ImageUse, KitPiece, Parameter, PieceKind, Terrain, TownOverride,
};
use worldloom_runtime::catalogue::{Column, ColumnKind, Scale, Table};

const NOTICE: &str = "<!-- Written from core/authoring/src/edit/reference. After a change there, \
                      run the tests with WORLDLOOM_REWRITE_DOCS=1. -->\n";

/// Builds the manual's page on edits, in Markdown.
pub fn manual() -> String {
    let mut page = String::from(NOTICE);
    page += include_str!("introduction.md");
    for section in SECTIONS {
        page += &format!("\n## {}\n", section.title);
        for entry in section.entries {
            page += &describe_edit(entry);
        }
    }

    page += "\n## Settings and ranges\n";
    page += &world_settings();
    page += &field_ranges();
    page += &catalogue_columns();
    page
}

fn describe_edit(entry: &EditEntry) -> String {
    let mut text = format!("\n### `{}`\n\n{}\n\n", entry.name, entry.summary);
    if !entry.fields.is_empty() {
        for field in entry.fields {
            let bold = if field.is_required { "**" } else { "" };
            text += &format!("- {bold}`{}`{bold}: {}\n", field.name, field.meaning);
        }
        text += "\n";
    }
    text + &format!("```json\n{}\n```\n", entry.example)
}

/// Builds the tables of the settings that `set` and `change-texture` can change.
fn world_settings() -> String {
    let mut text = String::from(
        "\n### `set`: names and switches\n\n| Name | Values | Meaning |\n|---|---|---|\n",
    );
    for setting in OTHER_SETTINGS {
        text += &format!(
            "| `{}` | {} | {} |\n",
            setting.key, setting.values, setting.help
        );
    }

    text += &table("`set`: terrain", Terrain::PARAMETERS);
    text += &table("`set`: an imported height map", HeightMap::PARAMETERS);
    text += &table("`set`: climate", Climate::PARAMETERS);
    text += &table("`set`: the ground's colours", COLOURING_SETTINGS);
    text += &table("`set`: viewing", VIEWING_SETTINGS);
    for texture in ImageUse::TERRAIN_USES {
        text += &table(
            &format!("`change-texture`: {}", texture.name()),
            texture.parameters(),
        );
    }
    text
}

/// Builds the tables of the numeric fields of the other edits.
fn field_ranges() -> String {
    let mut text = heading("Strokes");
    text += &row("diameter_m", &Brush::SIZE, "");
    text += &row("strength", &Brush::STRENGTH, "");
    text += &row("falloff", &Brush::FALLOFF, "");
    text += &format!(
        "| `height_m` | m | | {} to {} | How far to raise or lower. |\n",
        LIFT_RANGE_M.start(),
        LIFT_RANGE_M.end()
    );

    text += &table("Communities and towns", Growth::PARAMETERS);
    text += &row("ruin", &Growth::RUIN, "");
    text += &row("weight", &Growth::STYLE_WEIGHT, "");
    text += &row("radius_m", &TownOverride::RADIUS, "");

    text += &table("Buildings", PieceKind::Building.parameters());
    text += &table("Kit pieces", &[KitPiece::SCALE]);
    text
}

/// Builds a table of columns for each of the catalogue's tables.
fn catalogue_columns() -> String {
    let mut text = String::from("\n## The catalogue's columns\n");
    for table in Table::ALL {
        text += &format!(
            "\n### `{}`\n\n{} At most {}.\n\n",
            table.name(),
            table.help(),
            table.row_counts().end()
        );
        text += "| Column | Holds | Default | Meaning |\n|---|---|---|---|\n";
        for &Column {
            key,
            help,
            kind,
            default,
            is_required,
            ..
        } in table.columns()
        {
            let default = if is_required { "required" } else { default };
            text += &format!(
                "| `{key}` | {} | {default} | {help} |\n",
                column_values(kind)
            );
        }
    }
    text
}

fn column_values(kind: ColumnKind) -> String {
    let limits =
        |Scale { min, max, unit, .. }| format!("{min} to {max} {unit}").trim_end().to_owned();
    match kind {
        ColumnKind::Text => "text".into(),
        ColumnKind::Colour => "a colour".into(),
        ColumnKind::Flag => "true or false".into(),
        ColumnKind::Number(scale) => limits(scale),
        ColumnKind::Span(scale) => format!("a range within {}", limits(scale)),
        ColumnKind::Ramp(scale) => format!("two of {}", limits(scale)),
        ColumnKind::Choice(words) => format!("`{}`", words.join("`, `")),
        ColumnKind::Row(table) => format!("a {}", table.noun()),
        ColumnKind::Rows(table) => format!("a list of {}", table.name()),
        ColumnKind::Generator => "a generator".into(),
        ColumnKind::Picture => "an imported picture".into(),
        ColumnKind::Names => "a list of names".into(),
    }
}

fn heading(title: &str) -> String {
    format!("\n### {title}\n\n| Name | Unit | Default | Range | Meaning |\n|---|---|---|---|---|\n")
}

fn table<T>(title: &str, parameters: &[Parameter<T>]) -> String {
    let mut text = heading(title);
    for parameter in parameters {
        let remark = if parameter.decimals == 0 {
            ", whole"
        } else {
            ""
        };
        text += &row(parameter.key, parameter, remark);
    }
    text
}

/// Formats a parameter as a table row. `remark` is appended to its range.
fn row<T>(name: &str, parameter: &Parameter<T>, remark: &str) -> String {
    // The editor's tooltips end with their shortcuts, which a script has no use for.
    let help = parameter.help.split(" Keys:").next().unwrap_or_default();
    format!(
        "| `{name}` | {} | {} | {} to {}{remark} | {help} |\n",
        parameter.unit,
        parameter.default,
        parameter.range.start(),
        parameter.range.end(),
    )
}
