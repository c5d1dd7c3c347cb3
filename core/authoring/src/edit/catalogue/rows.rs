//! The edits that add a row to the catalogue, and change one.

use super::{about, is_row, rewrite};
use crate::edit::context::{Action, Context, Created};
use crate::edit::{checks, fields, lookup, xml_tree};
use crate::generate::Sources;
use crate::project::{Project, SourceFile};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use worldloom_presets::NEW_ROWS;
use worldloom_runtime::catalogue::{Catalogue, ColumnKind, Table, check_name, list_items};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Colour;
use worldloom_runtime::xml::{Child, Element};

/// The columns that name generators, or what a generator must have.
const GENERATOR_COLUMNS: [&str; 12] = [
    "generator",
    "needs",
    "yard",
    "clutter",
    "wharf",
    "promenade",
    "boats",
    "corner",
    "buildings",
    "props",
    "middle",
    "fence",
];

/// A value for each of some columns: a string, a number, true or false, a list, or `null` for none.
pub type RowValues = BTreeMap<String, Value>;

/// Adds a resource, or recolours the one of that name.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddResource {
    pub name: String,
    #[serde(default, with = "fields::optional_word")]
    pub colour: Option<Colour>,
}

/// Adds a row to the end of a table.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddRow {
    pub table: Table,
    pub name: String,
    /// The row to start from, in place of the built-in start.
    pub copy: Option<String>,
    #[serde(default)]
    pub values: RowValues,
}

/// Changes some of a row's values, or its place in its table.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChangeRow {
    pub table: Table,
    pub name: String,
    #[serde(default)]
    pub values: RowValues,
    pub index: Option<usize>,
}

impl Action for AddResource {
    fn undo_name(&self) -> String {
        "add resource".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let table = Table::Resources;
        let colour = self
            .colour
            .map(|colour| ("colour".into(), colour.to_string().into()));
        let values = RowValues::from_iter(colour);

        let Ok(name) = lookup::row(&context.project, table, &self.name) else {
            return AddRow {
                table,
                name: self.name.clone(),
                copy: None,
                values,
            }
            .apply(context);
        };
        context.note(format!(
            "the catalogue has {name} already, so only its colour is set"
        ));
        ChangeRow {
            table,
            name,
            values,
            index: None,
        }
        .apply(context)
    }
}

impl Action for AddRow {
    fn undo_name(&self) -> String {
        format!("add {}", self.table.noun())
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let project = &mut context.project;
        let table = self.table;
        check_name(&self.name)
            .map_err(|cause| Error::invalid("name", format!("{:?} {cause}", self.name)))?;
        if let Ok(taken) = lookup::row(project, table, &self.name) {
            return Err(Error::invalid(
                taken,
                format!("the catalogue has a {} of that name", table.noun()),
            ));
        }

        let catalogue = project.read_catalogue()?;
        let start = match &self.copy {
            Some(wanted) => {
                let original = lookup::row(project, table, wanted)?;
                catalogue
                    .rows(table)
                    .find(|row| is_row(row, table, &original))
                    .cloned()
                    .unwrap_or_default()
            }
            None => built_in_start(&catalogue, table)?,
        };
        let mut row = Element::new(table.element()).with("name", &self.name);
        row.attributes.extend(
            start
                .attributes
                .into_iter()
                .filter(|(key, _)| key != "name"),
        );
        set_values(&mut row, table, &self.values)?;

        rewrite(project, &self.name, |root| {
            xml_tree::insert_after_same_kind(root, row);
            Ok(())
        })?;
        check_generators(project, table, &self.name)?;
        context.report_created(Created::Row {
            table,
            name: self.name.clone(),
        });
        Ok(())
    }
}

/// Returns what a new row starts as, without the names of rows that this catalogue lacks.
fn built_in_start(catalogue: &Catalogue, table: Table) -> Result<Element> {
    let mut row = SourceFile::of_preset(&NEW_ROWS)
        .document()?
        .root
        .child(table.element())?
        .clone();
    for column in table.columns() {
        if let ColumnKind::Row(other) | ColumnKind::Rows(other) = column.kind
            && let Some(text) = row.get(column.key)
        {
            let known = catalogue.names(other);
            let mut names = Vec::from_iter(list_items(text).filter(|name| known.contains(name)));
            if names.is_empty() && column.is_required {
                names.extend(known.first());
            }
            let text = names.join(", ");
            xml_tree::set_or_unset(&mut row, column.key, &text)?;
        }
    }
    Ok(row)
}

impl Action for ChangeRow {
    fn undo_name(&self) -> String {
        format!("change {}", self.name)
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let project = &mut context.project;
        let table = self.table;
        let name = lookup::row(project, table, &self.name)?;

        rewrite(project, &name, |root| {
            for row in root.elements_mut().filter(|row| is_row(row, table, &name)) {
                set_values(row, table, &self.values)?;
            }
            self.index
                .map_or(Ok(()), |index| move_row(root, table, &name, index))
        })?;
        // Weaving is too slow for each step of a slider.
        if self
            .values
            .keys()
            .any(|key| GENERATOR_COLUMNS.contains(&key.as_str()))
        {
            check_generators(project, table, &name)?;
        }
        Ok(())
    }
}

fn move_row(root: &mut Element, table: Table, name: &str, index: usize) -> Result<()> {
    let children = &mut root.children;
    let positions = Vec::from_iter(
        (0..children.len()).filter(|&at| xml_tree::is_named(&children[at], table.element())),
    );
    let to = positions[checks::index("index", index, positions.len())?];
    let is_moved = |child: &Child| matches!(child, Child::Element(row) if is_row(row, table, name));

    if let Some(from) = children.iter().position(is_moved) {
        let row = children.remove(from);
        children.insert(to, row);
    }
    Ok(())
}

fn check_generators(project: &Project, table: Table, name: &str) -> Result<()> {
    if table
        .columns()
        .iter()
        .any(|column| column.kind == ColumnKind::Generator)
    {
        Sources::check_catalogue(project).map_err(|error| about(name, error))?;
    }
    Ok(())
}

fn set_values(row: &mut Element, table: Table, values: &RowValues) -> Result<()> {
    let keys = Vec::from_iter(table.columns().iter().map(|column| column.key));
    for (key, value) in values {
        let key = checks::one_of(&format!("column of {}", table.name()), key, &keys)?;
        xml_tree::set_or_unset(row, &key, &attribute_text(value))?;
    }
    Ok(())
}

/// Writes a value as the catalogue does: numbers with spaces between them, and names with commas.
fn attribute_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            let separator = if items.iter().all(Value::is_number) {
                " "
            } else {
                ", "
            };
            Vec::from_iter(items.iter().map(attribute_text)).join(separator)
        }
        other => other.to_string(),
    }
}
