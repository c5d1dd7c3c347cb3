//! Makes the catalogue's resources a choice that generators can name, as in `Resource is wood`.

use worldloom_runtime::catalogue::Catalogue;
use worldloom_runtime::weave::{Function, LIBRARY_VERSION, Syntax, is_variable_name};
use worldloom_runtime::xml::Element;

/// The name of the choice, and of the property that holds a building's resource.
pub(super) const RESOURCE: &str = "Resource";

/// Returns a `<Library>` that holds only the choice.
pub fn resource_library(catalogue: &Catalogue) -> Element {
    let choice = Element::new("Choice")
        .with("name", RESOURCE)
        .with("options", options(catalogue).join(" "));
    Element::new("Library")
        .with("version", LIBRARY_VERSION)
        .with("name", "resources")
        .with_child(choice)
}

/// Returns each resource's name, with `_` for whatever a generator's names cannot hold.
fn options(catalogue: &Catalogue) -> Vec<String> {
    let mut options: Vec<String> = Vec::new();
    for resource in &catalogue.resources {
        let mut option = resource
            .name
            .replace(|character: char| !character.is_alphanumeric(), "_");
        while !is_variable_name(&option) || options.contains(&option) {
            option.insert(0, '_');
        }
        options.push(option);
    }
    options
}

/// Returns the test of whether a building is made of the resource at `index`.
pub(super) fn is_built_of(index: usize, catalogue: &Catalogue) -> Syntax {
    let option = Syntax::Field {
        owner: Box::new(Syntax::name(RESOURCE)),
        name: options(catalogue).swap_remove(index),
    };
    // The option is written in full, since a generator may have a variable of its name.
    Syntax::apply(Function::Equal, [Syntax::name(RESOURCE), option])
}
