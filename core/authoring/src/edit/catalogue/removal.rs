//! The edit that removes a row from the catalogue, and whatever in the project refers to it.

use super::{is_row, rewrite};
use crate::edit::context::{Action, Context};
use crate::edit::{lookup, xml_tree};
use crate::generate::style_library;
use crate::project::{Project, Style};
use serde::{Deserialize, Serialize};
use worldloom_runtime::catalogue::{Catalogue, ColumnKind, Table, list_items};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::xml::Element;

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemoveRow {
    pub table: Table,
    pub name: String,
}

impl Action for RemoveRow {
    fn undo_name(&self) -> String {
        format!("remove {}", self.table.noun())
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let table = self.table;
        let name = lookup::row(&context.project, table, &self.name)?;
        let dependents = dependents(&context.project.read_catalogue()?, table, &name);

        let project = &mut context.project;
        rewrite(project, &name, |root| {
            remove(root, table, &name)?;
            for (other_table, other) in &dependents {
                remove(root, *other_table, other)?;
            }
            Ok(())
        })?;
        match table {
            Table::Resources => forget_resource(project, &name)?,
            Table::Layers => project.ground_paint.remove(&name),
            Table::Biomes => project.biome_paint.remove(&name),
            Table::Districts | Table::Sites => unlist(project, table, &name)?,
            _ => {}
        }

        if !dependents.is_empty() {
            let names = Vec::from_iter(
                dependents
                    .iter()
                    .map(|(table, name)| format!("the {} {name}", table.noun())),
            );
            context.note(format!(
                "only {name} used these, so they went with it: {}",
                names.join(", ")
            ));
        }
        Ok(())
    }
}

/// Returns the rows that have no meaning without a row, or would spread everywhere: a resource's
/// deposits and markers, and the species and crops that only one biome lists.
fn dependents(catalogue: &Catalogue, table: Table, name: &str) -> Vec<(Table, String)> {
    let mut dependents = Vec::new();
    if table == Table::Resources {
        for other in [Table::Deposits, Table::Species] {
            let rows = catalogue
                .rows(other)
                .filter(|row| row.get("resource") == Some(name));
            dependents.extend(rows.filter_map(|row| Some((other, row.get("name")?.into()))));
        }
    }

    let removed = catalogue.rows(table).filter(|row| is_row(row, table, name));
    for row in removed {
        for column in table.columns() {
            let ColumnKind::Rows(other) = column.kind else {
                continue;
            };
            let lists = |row: &Element, item: &str| {
                list_items(row.get(column.key).unwrap_or_default()).any(|listed| listed == item)
            };
            for item in list_items(row.get(column.key).unwrap_or_default()) {
                if catalogue.rows(table).filter(|row| lists(row, item)).count() == 1 {
                    dependents.push((other, item.into()));
                }
            }
        }
    }
    dependents
}

/// Removes a row, and its name from every other. Fails if one cannot do without it.
fn remove(root: &mut Element, table: Table, name: &str) -> Result<()> {
    root.retain(|row| !is_row(row, table, name));
    if table == Table::Resources {
        root.retain(|row| {
            row.name != Table::Deposits.element() || row.get("resource") != Some(name)
        });
    }

    for user in Table::ALL {
        let refers = [ColumnKind::Row(table), ColumnKind::Rows(table)];
        for column in user
            .columns()
            .iter()
            .filter(|column| refers.contains(&column.kind))
        {
            for row in root.elements_mut().filter(|row| row.name == user.element()) {
                let text = row.get(column.key).unwrap_or_default();
                if list_items(text).all(|item| item != name) {
                    continue;
                }
                if column.is_required {
                    let user_name = row.get("name").unwrap_or_default();
                    let message = format!(
                        "it is the `{}` of the {} {user_name}; give that another first",
                        column.key,
                        user.noun()
                    );
                    return Err(Error::invalid(name, message));
                }
                let rest = Vec::from_iter(list_items(text).filter(|item| *item != name)).join(", ");
                xml_tree::set_or_unset(row, column.key, &rest)?;
            }
        }
    }
    Ok(())
}

/// Takes a district or a site out of the styles' lists, and removes the districts drawn of that
/// kind.
fn unlist(project: &mut Project, table: Table, name: &str) -> Result<()> {
    for town in project
        .overrides
        .towns
        .iter_mut()
        .filter(|_| table == Table::Districts)
    {
        town.design
            .districts
            .retain(|district| district.kind != name);
    }
    let listed = |row: &Element| {
        Vec::from_iter(list_items(row.get(table.name()).unwrap_or_default()).map(str::to_owned))
    };
    for file in &mut project.styles {
        if file
            .document()?
            .root
            .named("Towns")
            .any(|row| listed(row).iter().any(|item| item == name))
        {
            xml_tree::rewrite(file, |root| {
                for row in root.elements_mut().filter(|row| row.name == "Towns") {
                    let rest = Vec::from_iter(listed(row).into_iter().filter(|item| item != name));
                    xml_tree::set_or_unset(row, table.name(), &rest.join(", "))?;
                }
                Ok(())
            })?;
        }
    }
    Ok(())
}

/// Removes a resource's paint, the styles' rows for it, and its choice for any building.
fn forget_resource(project: &mut Project, name: &str) -> Result<()> {
    project.resources.remove(name);
    let prefabs = project.prefabs.iter_mut().map(std::sync::Arc::make_mut);
    let saved = prefabs.flat_map(|prefab| &mut prefab.overrides.pieces);
    for piece in saved.chain(&mut project.overrides.pieces) {
        piece.resource.take_if(|resource| resource == name);
    }

    let attribute = Style::builds_attribute(name);
    for file in &mut project.styles {
        let is_for_it = |row: &Element| row.get("resource") == Some(name);
        let is_builds = |row: &Element| row.name == "Builds" && row.get(&attribute).is_some();
        if file
            .document()?
            .root
            .elements()
            .any(|row| is_for_it(row) || is_builds(row))
        {
            xml_tree::rewrite(file, |root| {
                root.retain(|row| !is_for_it(row));
                for builds in root.elements_mut().filter(|row| is_builds(row)) {
                    builds.unset(&attribute);
                }
                Ok(())
            })?;
        }
    }
    let catalogue = project.read_catalogue()?;
    for style in project.read_styles()? {
        style_library(&style, &catalogue, &[])?;
    }
    Ok(())
}
