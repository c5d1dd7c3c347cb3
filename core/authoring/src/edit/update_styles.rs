//! The edit that brings a project's built-in styles and generators up to date. A file that the
//! designer changed is left as it is.

use super::context::{Action, Context};
use crate::generate::Sources;
use crate::project::{Project, SourceFile, Style, row_applies_to};
use serde::{Deserialize, Serialize};
use worldloom_presets::{CATALOGUE, File, GENERATORS, RELEASED_FILES, STYLES};
use worldloom_runtime::catalogue::{Catalogue, Table};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Key;
use worldloom_runtime::xml::Element;

const EDIT_NAME: &str = "update-styles";

/// Replaces each built-in style and generator file that is as a release made it, and adds those
/// that are new.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UpdateStyles {}

impl UpdateStyles {
    /// Returns whether any of the project's files has a newer built-in version.
    pub fn is_offered(project: &Project) -> bool {
        project
            .generators
            .iter()
            .chain(&project.styles)
            .any(|file| newer_version(file).is_some())
    }
}

/// Hashes a file, whichever way its lines end.
fn fingerprint(bytes: &[u8]) -> u64 {
    let text = Vec::from_iter(bytes.iter().copied().filter(|&byte| byte != b'\r'));
    Key::default().bytes(&text).0
}

fn built_in(name: &str) -> Option<&'static File> {
    GENERATORS
        .iter()
        .chain(STYLES)
        .find(|file| file.name == name)
}

/// Returns what replaces a file, if that is unchanged from a release and has been improved since.
fn newer_version(file: &SourceFile) -> Option<&'static File> {
    let newest = built_in(&file.name)?;
    let own = fingerprint(&file.bytes);
    let is_released = RELEASED_FILES.contains(&(newest.name, own));
    (is_released && own != fingerprint(newest.text.as_bytes())).then_some(newest)
}

fn was_released(name: &str) -> bool {
    RELEASED_FILES.iter().any(|(released, _)| *released == name)
}

/// Returns whether a file is a built-in one that the designer changed.
fn is_changed(file: &SourceFile) -> bool {
    was_released(&file.name) && !RELEASED_FILES.contains(&(&file.name, fingerprint(&file.bytes)))
}

impl Action for UpdateStyles {
    fn undo_name(&self) -> String {
        "update built-in styles".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let project = &mut context.project;
        if !Self::is_offered(project) {
            return Err(Error::invalid(
                EDIT_NAME,
                "no built-in style or generator of this project has a newer version",
            ));
        }
        let files = project.generators.iter().chain(&project.styles);
        let spared = Vec::from_iter(
            files
                .filter(|file| is_changed(file))
                .map(|file| file.name.clone()),
        );

        let own_classes = own_classes(project)?;
        update_generators(project);
        add_town_rows(project)?;
        update_styles(project, &own_classes)?;
        if let Err(error) = Sources::read(project) {
            let cause = format!(
                "the new files do not fit the project's own, so nothing was changed: {error}"
            );
            return Err(Error::invalid(EDIT_NAME, cause));
        }

        context.note(
            "the built-in styles and generators were updated. Buildings keep their ids and \
             footprints, and some become another kind",
        );
        if !spared.is_empty() {
            context.note(format!(
                "these were left as they are, since they had been changed: {}",
                spared.join(", ")
            ));
        }
        Ok(())
    }
}

/// Returns the classes in the files that stay as they are.
fn own_classes(project: &Project) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for file in project
        .generators
        .iter()
        .filter(|file| newer_version(file).is_none())
    {
        let root = file.document()?.root;
        names.extend(
            root.named("Class")
                .filter_map(|class| class.get("name"))
                .map(str::to_owned),
        );
    }
    Ok(names)
}

fn update_generators(project: &mut Project) {
    for file in project.generators.iter_mut() {
        if let Some(newest) = newer_version(file) {
            *file = SourceFile::of_preset(newest);
        }
    }
    let new_files = GENERATORS.iter().filter(|file| !was_released(file.name));
    add_generators_first(project, new_files);
}

/// Adds built-in files before the project's own, whose definitions of the same names then win.
pub(super) fn add_generators_first<'a>(
    project: &mut Project,
    files: impl DoubleEndedIterator<Item = &'a File>,
) {
    for file in files.rev() {
        let file = SourceFile::of_preset(file);
        if !project.generators.contains(&file) {
            let file = with_unused_name(file, &project.generators);
            project.generators.insert(0, file);
        }
    }
}

fn with_unused_name(mut file: SourceFile, others: &[SourceFile]) -> SourceFile {
    while others
        .iter()
        .any(|own| own.name.eq_ignore_ascii_case(&file.name))
    {
        file.name = file.name.replace(".xml", "-built-in.xml");
    }
    file
}

/// Adds the catalogue's built-in districts, sites and roads, and a role for each place that has
/// none.
fn add_town_rows(project: &mut Project) -> Result<()> {
    let own = project.read_catalogue()?;
    let built_in = Catalogue::read(&SourceFile::of_preset(&CATALOGUE).document()?.root)?;
    let roles = built_in
        .rows(Table::Roles)
        .zip(&built_in.roles)
        .filter(|(_, role)| !own.fills(role.place));
    let mut rows = Vec::from_iter(roles.map(|(row, _)| (Table::Roles, row)));
    for table in [Table::Districts, Table::Sites, Table::Roads] {
        rows.extend(built_in.rows(table).map(|row| (table, row)));
    }
    rows.retain(|(table, row)| {
        row.get("name")
            .is_some_and(|name| own.index_of(*table, name).is_none())
    });
    super::xml_tree::rewrite(&mut project.catalogue, |root| {
        for (_, row) in rows {
            super::xml_tree::insert_after_same_kind(root, row.clone());
        }
        Ok(())
    })
}

fn update_styles(project: &mut Project, own_classes: &[String]) -> Result<()> {
    let catalogue = project.read_catalogue()?;
    let old_styles = project.read_styles()?;
    for (file, old) in project.styles.iter_mut().zip(&old_styles) {
        if let Some(newest) = newer_version(file) {
            *file = adapted(newest, &catalogue, |table| {
                keep_own_plans(table, &old.table, own_classes)
            })?;
        }
    }

    for newest in STYLES.iter().filter(|file| !was_released(file.name)) {
        let file = adapted(newest, &catalogue, |_| {})?;
        let root = file.document()?.root;
        if old_styles
            .iter()
            .all(|style| root.get("name") != Some(&style.name))
        {
            let file = with_unused_name(file, &project.styles);
            project.styles.push(file);
        }
    }
    Ok(())
}

/// Returns a built-in style, changed by `adapt`, and without the resources that a catalogue lacks.
fn adapted(
    style: &File,
    catalogue: &Catalogue,
    adapt: impl FnOnce(&mut Element),
) -> Result<SourceFile> {
    let file = SourceFile::of_preset(style);
    let mut document = file.document()?;
    let table = &mut document.root;

    let names = catalogue.names(Table::Resources);
    table.retain(|row| row.get("resource").is_none_or(|name| names.contains(&name)));
    for builds in table.elements_mut().filter(|row| row.name == "Builds") {
        builds.attributes.retain(|(attribute, _)| {
            names
                .iter()
                .any(|name| Style::builds_attribute(name) == *attribute)
        });
    }
    adapt(table);
    Ok(SourceFile {
        bytes: document.to_string().into_bytes().into(),
        ..file
    })
}

/// Keeps the floor plans of each blueprint that stays as it was, and that the new style has none
/// for.
fn keep_own_plans(table: &mut Element, old_table: &Element, own_classes: &[String]) {
    let has_plans = |blueprint: &str| {
        table
            .named("Plan")
            .any(|row| row_applies_to(row, blueprint))
    };
    let needs_plans = Vec::from_iter(own_classes.iter().filter(|class| !has_plans(class)));
    for row in old_table.named("Plan") {
        if needs_plans
            .iter()
            .any(|class| row.get("blueprint") == Some(class))
        {
            super::xml_tree::insert_after_same_kind(table, row.clone());
        }
    }
}
