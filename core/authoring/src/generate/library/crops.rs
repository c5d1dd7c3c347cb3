//! Translates the catalogue's crops into generator XML: a material for each, and an aspect that
//! gives them to every class that has a `CropFinish` property.

use worldloom_runtime::catalogue::Catalogue;
use worldloom_runtime::weave::{LIBRARY_VERSION, Syntax};
use worldloom_runtime::xml::Element;

const FINISH_PROPERTY: &str = "CropFinish";

/// Returns the library, or `None` if no class in `libraries` would use it.
pub fn crop_library(catalogue: &Catalogue, libraries: &[Element]) -> Option<Element> {
    let mut classes = Vec::new();
    for class in libraries.iter().flat_map(|library| library.named("Class")) {
        if class
            .named("Property")
            .any(|property| property.get("name") == Some(FINISH_PROPERTY))
        {
            classes.extend(class.get("name"));
        }
    }
    if classes.is_empty() || catalogue.crops.is_empty() {
        return None;
    }

    let mut library = Element::new("Library")
        .with("version", LIBRARY_VERSION)
        .with("name", "crops");
    let mut materials = Vec::new();
    for (index, crop) in catalogue.crops.iter().enumerate() {
        let name = format!("Crop_{}", index + 1);
        let mut material = Element::new("Material")
            .with("name", &name)
            .with("colour", crop.colour);
        if let Some(pattern) = crop.pattern {
            material.set("pattern", pattern.name());
        }
        library.push(material);
        materials.push(Syntax::Material(name));
    }

    let finish = Element::new("Property")
        .with("name", FINISH_PROPERTY)
        .with("type", "Material")
        .with("default", Syntax::pick(Syntax::name("Crop"), materials));
    let stage = Element::new("Stage")
        .with("name", "Crops")
        .with_child(Element::new("Introduction").with_child(finish));
    let aspect = Element::new("Aspect")
        .with("name", "Crops")
        .with("class", classes.join(", "));
    Some(library.with_child(aspect.with_child(stage)))
}
