//! Builds the options of the drop-down lists that several features share.

use crate::ui::Choice;
use worldloom_authoring::Project;
use worldloom_authoring::edit::generators::GeneratorIndex;

/// Lists the project's styles by name, labelled with their titles.
pub fn styles(project: &Project) -> Vec<Choice<String>> {
    let styles = project.read_styles().unwrap_or_default();
    styles
        .into_iter()
        .map(|style| Choice::new(style.name, style.title))
        .collect()
}

/// Lists the blueprints (building classes) of all the project's styles, without duplicates.
pub fn blueprints(project: &Project) -> Vec<Choice<String>> {
    let styles = project.read_styles().unwrap_or_default();
    let mut names = Vec::new();
    for name in styles.iter().flat_map(|style| style.blueprints()) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    Choice::of_names(names)
}

/// Lists the generators that can be placed on their own as a prop.
pub fn props(generator_index: &GeneratorIndex) -> Vec<Choice<String>> {
    Choice::of_names(generator_index.placeable())
}
