//! Keeps the project's imported pictures, which styles, generators and the catalogue refer to by
//! path.

use crate::project::{ImportedImage, Project};
use std::collections::HashSet;

/// Adds a picture, in place of any that has its path, and returns that path.
pub fn store(project: &mut Project, picture: ImportedImage) -> String {
    let path = picture.file.name.clone();
    project.pictures.retain(|other| other.file.name != path);
    project.pictures.push(picture);
    path
}

/// Removes the pictures that no file refers to.
pub fn drop_unused(project: &mut Project) {
    if project.pictures.is_empty() {
        return;
    }
    let files = project
        .styles
        .iter()
        .chain(&project.generators)
        .chain([&project.catalogue]);
    let mut values = HashSet::new();
    for document in files.filter_map(|file| file.document().ok()) {
        let attributes = document.root.elements().flat_map(|row| &row.attributes);
        values.extend(attributes.map(|(_, value)| value.clone()));
    }
    project
        .pictures
        .retain(|picture| values.contains(&picture.file.name));
}
