//! Builds the options of the drop-down lists that several features share.

use crate::ui::{Choice, sentence_case};
use worldloom_authoring::Project;
use worldloom_authoring::edit::generators::GeneratorIndex;
use worldloom_authoring::generate::PATTERNS;
use worldloom_runtime::catalogue::Table;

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

/// Lists the street patterns, after the option of leaving the choice to a town's style and site.
pub fn patterns() -> Vec<Choice<Option<String>>> {
    let patterns = PATTERNS
        .iter()
        .map(|pattern| Choice::new(pattern.name.to_owned(), sentence_case(pattern.name)));
    Choice::or_none("As its site suits", patterns)
}

/// Lists the rows of one of the catalogue's tables.
pub fn rows(project: &Project, table: Table) -> Vec<Choice<String>> {
    let Ok(catalogue) = project.read_catalogue() else {
        return Vec::new();
    };
    let names = catalogue.names(table).into_iter();
    names
        .map(|name| Choice::new(name.to_owned(), sentence_case(name)))
        .collect()
}
