//! Compiles a building style's `<Finish>` rows (child elements of the style's file) into XML for
//! mesh generators: materials, and properties that pick among them.
//!
//! A finish gives one part of a building, such as its walls, a pattern and a list of colours. Each
//! colour becomes a material, and a building picks one by its random seed and its resource (wood,
//! iron or stone).

use super::style_elements::{element_located_at, group_rows, property_located_at};
use crate::project::{Style, resource_of, row_applies_to};
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Colour;
use worldloom_runtime::weave::{Material, Pattern};
use worldloom_runtime::world::layout::Resource;
use worldloom_runtime::xml::Element;

/// A finish may also have the attributes that name a material's images.
const FINISH_ATTRIBUTES: &[&str] = &[
    "part",
    "resource",
    "pattern",
    "colours",
    "span",
    "blueprint",
];

/// Adds materials to `library`, and returns a property such as `WallFinish` for each part.
///
/// With a blueprint (a building's generator class), only the rows that name it are used. With
/// `None`, only the rows that name no blueprint are used.
pub(super) fn add_finishes(
    library: &mut Element,
    style: &Style,
    blueprint: Option<&str>,
) -> Result<Vec<Element>> {
    let name_prefix = style.generator(blueprint.unwrap_or_default());

    let mut properties = Vec::new();
    for mut group in group_rows(&style.table, "Finish", "part")? {
        group.rows.retain(|row| is_exactly_for(row, blueprint));
        let Some(first_row) = group.rows.first() else {
            continue;
        };

        let part = group.value;
        let mut finishes = Vec::new();
        for row in &group.rows {
            finishes.push(add_materials(library, row, part, &name_prefix)?);
        }
        let Some(expression) = pick_by_resource(&finishes) else {
            return Err(first_row.error(format!(
                "`{part}` needs a finish for each resource, or one finish with no `resource`"
            )));
        };
        properties.push(property_located_at(
            first_row,
            &format!("{part}Finish"),
            "Material",
            expression,
        ));
    }
    Ok(properties)
}

fn is_exactly_for(row: &Element, blueprint: Option<&str>) -> bool {
    let names_blueprints = row.get("blueprint").is_some();
    match blueprint {
        Some(blueprint) => names_blueprints && row_applies_to(row, blueprint),
        None => !names_blueprints,
    }
}

/// One `<Finish>` row, once its materials are in the library.
struct FinishRow {
    /// `None` for a finish that suits any resource.
    resource: Option<Resource>,
    /// An expression that gives one of its materials.
    expression: String,
}

/// Adds a material to `library` for each colour of a row.
fn add_materials(
    library: &mut Element,
    row: &Element,
    part: &str,
    name_prefix: &str,
) -> Result<FinishRow> {
    row.allow_attributes(&[FINISH_ATTRIBUTES, &Material::IMAGE_ATTRIBUTES])?;
    let resource = resource_of(row)?;
    let resource_name = resource.map_or("any", Resource::name);
    let pattern = Pattern::read(row, "pattern")?;

    let mut references = Vec::new();
    for (index, colour) in row.text("colours")?.split_whitespace().enumerate() {
        let Ok(colour) = colour.parse::<Colour>() else {
            return Err(row.wrong_value("colours", "must be hex colours such as #a0522d"));
        };
        let name = format!("{name_prefix}_{part}_{resource_name}{}", index + 1);
        library.push(material(row, &name, colour, pattern));
        references.push(format!("@{name}"));
    }

    let expression = match references.as_slice() {
        [only] => only.clone(),
        _ => format!(
            "pick(random('{part}') * {}, {})",
            references.len(),
            references.join(", ")
        ),
    };
    Ok(FinishRow {
        resource,
        expression,
    })
}

/// Builds a `<Material>` with the texture span and the images of a row.
fn material(row: &Element, name: &str, colour: Colour, pattern: Pattern) -> Element {
    let mut material = element_located_at(row, "Material")
        .with("name", name)
        .with("colour", colour)
        .with("pattern", pattern.name());
    for (attribute, value) in &row.attributes {
        if attribute == "span" || Material::IMAGE_ATTRIBUTES.contains(&attribute.as_str()) {
            material.set(attribute, value);
        }
    }
    material
}

/// Builds an expression that picks among a part's finishes by the building's resource. Returns
/// `None` if some resource has no finish.
fn pick_by_resource(finishes: &[FinishRow]) -> Option<String> {
    let wood = expression_for(Resource::Wood, finishes)?;
    let iron = expression_for(Resource::Iron, finishes)?;
    let stone = expression_for(Resource::Stone, finishes)?;
    if wood == iron && iron == stone {
        Some(wood.to_owned())
    } else {
        Some(format!("pick(Resource, {wood}, {iron}, {stone})"))
    }
}

/// Returns the expression of the last finish that names `resource`, or else of the first finish
/// that suits any resource.
fn expression_for(resource: Resource, finishes: &[FinishRow]) -> Option<&str> {
    let specific = finishes
        .iter()
        .rfind(|finish| finish.resource == Some(resource));
    let general = finishes.iter().find(|finish| finish.resource.is_none());
    Some(&specific.or(general)?.expression)
}
