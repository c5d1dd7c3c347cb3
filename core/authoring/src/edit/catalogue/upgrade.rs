//! The edit that gives a project of format 1 the built-in biomes and species.

use super::rewrite;
use crate::edit::context::{Action, Context};
use crate::edit::generators::GeneratorIndex;
use crate::edit::update_styles::add_generators_first;
use crate::edit::xml_tree;
use crate::generate::Sources;
use crate::project::SourceFile;
use serde::{Deserialize, Serialize};
use worldloom_presets::{BIOME_GENERATORS, CATALOGUE};
use worldloom_runtime::catalogue::{Catalogue, ColumnKind, Table, list_items};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::xml::Element;

/// Adds the built-in ground layers, biomes, species and crops. The resources stay as they are.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UseBiomes {}

impl Action for UseBiomes {
    fn undo_name(&self) -> String {
        "use biomes".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let project = &mut context.project;
        if project.trees.take().is_none() {
            return Err(Error::invalid(
                "use-biomes",
                "the project has biomes already",
            ));
        }

        add_generators_first(project, BIOME_GENERATORS.iter());

        let index = GeneratorIndex::of(project);
        let built_in = Catalogue::read(&SourceFile::of_preset(&CATALOGUE).document()?.root)?;
        let old = Catalogue::of_version_1()?;
        let own = project.read_catalogue()?;
        let can_use = |row: &&Element| {
            row.get("generator")
                .is_none_or(|name| index.generators().contains(&name))
                && row
                    .get("resource")
                    .is_none_or(|name| own.resource(name).is_some())
        };

        rewrite(project, "use-biomes", |root| {
            root.retain(|row| {
                old.rows(Table::Biomes)
                    .all(|biome| biome.get("name") != row.get("name") || biome.name != row.name)
            });
            for table in [Table::Layers, Table::Biomes, Table::Species, Table::Crops] {
                for row in built_in.rows(table).filter(can_use) {
                    add_or_update(root, row, &old);
                }
            }
            forget_missing_species(root)
        })?;
        Sources::check_catalogue(project)?;

        context.note(
            "the project was given the built-in biomes and species. Its woods grow again, and towns \
             that are not frozen may change",
        );
        Ok(())
    }
}

/// Adds a built-in row. It replaces one of the same name only if the designer never changed that.
fn add_or_update(root: &mut Element, row: &Element, old: &Catalogue) {
    let is_namesake = |other: &Element| {
        other.name == row.name
            && other.get("name").map(str::to_lowercase) == row.get("name").map(str::to_lowercase)
    };
    if root.elements().all(|other| !is_namesake(other)) {
        xml_tree::insert_after_same_kind(root, row.clone());
    }
    for own in root.elements_mut().filter(|other| is_namesake(other)) {
        if old.element.elements().any(|original| original == own) {
            own.clone_from(row);
        }
    }
}

/// Takes the species that could not be added out of the biomes' lists.
fn forget_missing_species(root: &mut Element) -> Result<()> {
    let species = root.named(Table::Species.element());
    let known = Vec::from_iter(species.filter_map(|row| row.get("name")).map(str::to_owned));
    let columns = Table::Biomes.columns().iter();

    for column in columns.filter(|column| column.kind == ColumnKind::Rows(Table::Species)) {
        for biome in root
            .elements_mut()
            .filter(|row| row.name == Table::Biomes.element())
        {
            let listed = list_items(biome.get(column.key).unwrap_or_default());
            let kept =
                Vec::from_iter(listed.filter(|name| known.iter().any(|other| other == name)))
                    .join(", ");
            xml_tree::set_or_unset(biome, column.key, &kept)?;
        }
    }
    Ok(())
}
