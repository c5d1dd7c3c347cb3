//! Edits to styles: the XML tables of buildings, blocks and materials that a town builds with.
//!
//! A style's rows are the children of its root element, and a row index counts rows of every kind.
//! Edits go through the XML tree, which preserves comments.

use super::context::{Action, Context, Created};
use super::pictures;
use super::{checks, lookup, xml_tree};
use crate::generate::{Sources, rooms_library, style_library};
use crate::project::{ImageUse, ImportedImage, Project, SourceFile};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::weave::Material;
use worldloom_runtime::xml::{Document, Element};

/// Adds a copy of a style, named after the original with the next unused number.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CopyStyle {
    pub style: String,
}

/// Changes a style's display title.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChangeStyle {
    pub style: String,
    pub title: String,
}

/// Removes a style that no community uses.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemoveStyle {
    pub style: String,
}

/// Adds a row to a style, after the last of its kind.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddStyleRow {
    pub style: String,
    /// One XML element. [`AddStyleRow::new`] writes it.
    pub xml: String,
}

/// Sets one attribute of a row.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChangeStyleRow {
    pub style: String,
    pub row: usize,
    pub attribute: String,
    /// An empty value removes the attribute.
    pub value: String,
}

/// Removes a row of a style.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemoveStyleRow {
    pub style: String,
    pub row: usize,
}

/// Imports a texture for a `Finish` row, which is one of a style's materials.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImportFinishPicture {
    pub style: String,
    pub row: usize,
    /// One of [`Material::IMAGE_ATTRIBUTES`].
    pub attribute: String,
    pub file: PathBuf,
}

/// Changes a style's XML and checks that the result is a valid style. It then removes any picture
/// that the project no longer uses.
fn rewrite(
    project: &mut Project,
    style: &str,
    change: impl FnOnce(&mut Element) -> Result<()>,
) -> Result<()> {
    let index = lookup::style_index(project, style)?;
    rewrite_at(project, index, change)
}

fn rewrite_at(
    project: &mut Project,
    index: usize,
    change: impl FnOnce(&mut Element) -> Result<()>,
) -> Result<()> {
    xml_tree::rewrite(&mut project.styles[index], change)?;
    // Compiled only to find errors.
    let (style, catalogue) = (
        project.read_styles()?.swap_remove(index),
        project.read_catalogue()?,
    );
    style_library(&style, &catalogue, &[])?;
    rooms_library(&style)?;
    Sources::check_town_rules(&style, &catalogue)?;
    pictures::drop_unused(project);
    Ok(())
}

fn row_mut(table: &mut Element, index: usize) -> Result<&mut Element> {
    let mut rows = Vec::from_iter(table.elements_mut());
    Ok(rows.swap_remove(checks::index("row", index, rows.len())?))
}

fn style_file_name(style: &str) -> String {
    format!("styles/{}.xml", style.to_lowercase())
}

impl Action for CopyStyle {
    fn undo_name(&self) -> String {
        "copy style".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let project = &mut context.project;
        let index = lookup::style_index(project, &self.style)?;
        let styles = project.read_styles()?;
        let original = &styles[index];

        let stem = original
            .name
            .trim_end_matches(|last: char| last.is_ascii_digit());
        let is_free = |name: &String| {
            styles
                .iter()
                .all(|other| !other.name.eq_ignore_ascii_case(name))
                && project
                    .styles
                    .iter()
                    .all(|file| file.name != style_file_name(name))
        };
        let mut names = (2..).map(|number| format!("{stem}{number}"));
        let name = names.find(is_free).unwrap_or_default();

        project.styles.push(SourceFile {
            name: style_file_name(&name),
            bytes: project.styles[index].bytes.clone(),
        });
        rewrite_at(project, styles.len(), |table| {
            table.set("name", &name);
            table.set("title", format!("{} copy", original.title));
            Ok(())
        })?;
        context.report_created(Created::Style(name));
        Ok(())
    }
}

impl Action for ChangeStyle {
    fn undo_name(&self) -> String {
        "rename style".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let title = context.saveable_name(&self.title);
        rewrite(&mut context.project, &self.style, |table| {
            table.set("title", title);
            Ok(())
        })
    }
}

impl Action for RemoveStyle {
    fn undo_name(&self) -> String {
        "delete style".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let project = &mut context.project;
        let index = lookup::style_index(project, &self.style)?;
        let style = project.read_styles()?.swap_remove(index);
        let refusal = |reason: &str| {
            Error::invalid(&style.title, format!("cannot be deleted, since {reason}"))
        };

        for community in &project.communities {
            if community
                .growth
                .styles
                .iter()
                .any(|weighted| weighted.name == style.name)
            {
                let reason = format!("the community {} builds in this style", community.name);
                return Err(refusal(&reason));
            }
        }
        if project.styles.len() == 1 {
            return Err(refusal("it is the last style"));
        }
        project.styles.remove(index);
        Ok(())
    }
}

impl AddStyleRow {
    pub fn new(style: &str, row: &Element) -> Self {
        Self {
            style: style.into(),
            xml: row.to_string(),
        }
    }

    fn row(&self) -> Result<Element> {
        Ok(Document::parse("xml", &self.xml)?.root)
    }
}

impl Action for AddStyleRow {
    fn undo_name(&self) -> String {
        let name = match self.row().unwrap_or_default().name.as_str() {
            "Finish" => "add finish",
            "Plan" | "RoomPlan" => "add floor plan",
            "Room" => "add room",
            "Furniture" => "add furniture",
            "Block" => "add block",
            "Setting" => "change proportions",
            _ => "change style",
        };
        name.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let row = self.row()?;
        rewrite(&mut context.project, &self.style, |table| {
            xml_tree::insert_after_same_kind(table, row);
            Ok(())
        })
    }
}

impl Action for ChangeStyleRow {
    fn undo_name(&self) -> String {
        let name = match self.attribute.as_str() {
            "colours" => "change colours",
            "pattern" => "change pattern",
            "span" => "change texture size",
            "cells" => "draw floor plan",
            "value" => "change proportions",
            "method" => "change block",
            attribute if Material::IMAGE_ATTRIBUTES.contains(&attribute) => "remove picture",
            _ => "change style",
        };
        name.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        rewrite(&mut context.project, &self.style, |table| {
            xml_tree::set_or_unset(row_mut(table, self.row)?, &self.attribute, &self.value)
        })
    }
}

impl Action for RemoveStyleRow {
    fn undo_name(&self) -> String {
        "remove from style".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        rewrite(&mut context.project, &self.style, |table| {
            let child = xml_tree::child_index(table, "row", self.row)?;
            table.children.remove(child);
            Ok(())
        })
    }
}

impl ImportFinishPicture {
    /// Stores the loaded picture in the project, and makes the row refer to it.
    pub(super) fn use_picture(&self, project: &mut Project, picture: ImportedImage) -> Result<()> {
        let attribute = checks::one_of(
            "kind of picture",
            &self.attribute,
            &Material::IMAGE_ATTRIBUTES,
        )?;
        let file_name = pictures::store(project, picture);

        rewrite(project, &self.style, |table| {
            let row = row_mut(table, self.row)?;
            if row.name != "Finish" {
                let message = format!("{} is a <{}>, and not a <Finish>", self.row, row.name);
                return Err(Error::invalid("row", message));
            }
            row.set(&attribute, file_name);
            if attribute == "image" {
                // Any other colour would tint the picture.
                row.set("colours", "#ffffff");
            }
            Ok(())
        })
    }
}

impl Action for ImportFinishPicture {
    fn undo_name(&self) -> String {
        "choose picture".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let picture = ImportedImage::from_file(&self.file, ImageUse::Finish)?;
        self.use_picture(&mut context.project, picture)
    }
}
