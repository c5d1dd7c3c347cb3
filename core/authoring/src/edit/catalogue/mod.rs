//! The edits to the catalogue. They change its XML in place, so that its comments survive.

mod layer_pictures;
mod removal;
mod rows;
mod upgrade;

pub use layer_pictures::ImportLayerPicture;
pub use removal::RemoveRow;
pub use rows::{AddResource, AddRow, ChangeRow, RowValues};
pub use upgrade::UseBiomes;

use super::pictures;
use super::xml_tree;
use crate::project::Project;
use worldloom_runtime::catalogue::{Catalogue, Table};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::xml::Element;

/// Changes the catalogue, and fails if the result is not valid. `subject` is the row that the
/// error is about, since a line of the rewritten file would mean nothing to the designer.
fn rewrite(
    project: &mut Project,
    subject: &str,
    change: impl FnOnce(&mut Element) -> Result<()>,
) -> Result<()> {
    let imported = &project.pictures;
    xml_tree::rewrite(&mut project.catalogue, |root| {
        change(root)?;
        let catalogue = Catalogue::read(root).map_err(|error| about(subject, error))?;
        for layer in &catalogue.layers {
            for path in layer.image.iter().chain(&layer.normal) {
                if !imported.iter().any(|picture| picture.file.name == *path) {
                    let cause = format!(
                        "`{path}` is not among the project's pictures; use import-layer-picture"
                    );
                    return Err(Error::invalid(subject, cause));
                }
            }
        }
        Ok(())
    })?;
    pictures::drop_unused(project);
    Ok(())
}

fn about(subject: &str, error: Error) -> Error {
    match error {
        Error::Text { message, .. } => Error::invalid(subject, message),
        other => other,
    }
}

fn is_row(element: &Element, table: Table, name: &str) -> bool {
    element.name == table.element() && element.get("name") == Some(name)
}
