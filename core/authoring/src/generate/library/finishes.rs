//! Compiles a building style's `<Finish>` rows (child elements of the style's file) into XML for
//! mesh generators: materials, and properties that pick among them.
//!
//! A finish gives one part of a building, such as its walls, a pattern and a list of colours. Each
//! colour becomes a material, and a building picks one by its random seed and its resource.

use super::resources::RESOURCE;
use super::style_elements::{
    declared_property, element_located_at, group_rows, property_located_at,
};
use crate::project::{Style, row_applies_to};
use worldloom_runtime::catalogue::{Catalogue, Resource};
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Colour;
use worldloom_runtime::weave::{Material, Pattern, Syntax};
use worldloom_runtime::xml::Element;

/// A finish may also have the attributes that name a material's images.
const FINISH_ATTRIBUTES: &[&str] = &[
    "part",
    "resource",
    "pattern",
    "colours",
    "span",
    "metal",
    "rough",
    "opacity",
    "blueprint",
];

/// What the name of a part's pale twin starts with. A far wall is that twin, tinted, where its trim
/// makes it lighter than its own finish.
const PALE: &str = "Pale_";
/// How far towards white the pale twin of a finish is.
const PALE_SHARE: f32 = 0.3;

/// Returns the `<Finish>` rows of a style. Each part that has a pale twin among the properties of
/// `libraries`, as `Wall` has in `Pale_WallFinish`, also gets rows for that.
pub(super) fn finish_rows(style: &Style, libraries: &[Element]) -> Result<Element> {
    let mut table = style.table.clone();
    for row in style.table.named("Finish") {
        let part = format!("{PALE}{}", row.text("part")?);
        if declared_property(&format!("{part}Finish"), libraries).is_some() {
            table.push(row.clone().with("part", part));
        }
    }
    Ok(table)
}

/// Adds materials to `library`, and returns a property such as `WallFinish` for each part.
///
/// With a blueprint (a building's generator class), only the rows that name it are used. With
/// `None`, only the rows that name no blueprint are used.
pub(super) fn add_finishes(
    library: &mut Element,
    style: &Style,
    table: &Element,
    blueprint: Option<&str>,
    catalogue: &Catalogue,
) -> Result<Vec<Element>> {
    let name_prefix = style.generator(blueprint.unwrap_or_default());

    let mut properties = Vec::new();
    for mut group in group_rows(table, "Finish", "part")? {
        group.rows.retain(|row| is_exactly_for(row, blueprint));
        let Some(first_row) = group.rows.first() else {
            continue;
        };

        let part = group.value;
        let mut finishes = Vec::new();
        for &row in &group.rows {
            let resource = row.get("resource");
            let name = material_name(&name_prefix, part, resource, catalogue);
            finishes.push(FinishRow {
                row,
                resource,
                expression: add_materials(library, row, part, &name)?,
            });
        }

        let mut expressions = Vec::new();
        for resource in &catalogue.resources {
            let Some(finish) = finish_for(resource, &finishes, style, catalogue) else {
                return Err(first_row.error(format!(
                    "`{part}` needs a finish for each resource, or one finish with no `resource`"
                )));
            };
            let is_tinted = finish.resource != Some(&resource.name)
                && resource
                    .tinted_parts
                    .iter()
                    .any(|tinted| tinted == own_part(part));
            expressions.push(if is_tinted {
                let name = material_name(&name_prefix, part, Some(&resource.name), catalogue);
                add_materials(
                    library,
                    &finish.row.clone().with("colours", resource.colour),
                    part,
                    &name,
                )?
            } else {
                finish.expression.clone()
            });
        }
        let expression = Syntax::pick(Syntax::name(RESOURCE), expressions);
        properties.push(property_located_at(
            first_row,
            &format!("{part}Finish"),
            "Material",
            expression,
        ));
    }
    Ok(properties)
}

/// Returns the part that a pale twin belongs to, or else `part`.
fn own_part(part: &str) -> &str {
    part.strip_prefix(PALE).unwrap_or(part)
}

fn is_exactly_for(row: &Element, blueprint: Option<&str>) -> bool {
    let names_blueprints = row.get("blueprint").is_some();
    match blueprint {
        Some(blueprint) => names_blueprints && row_applies_to(row, blueprint),
        None => !names_blueprints,
    }
}

/// One `<Finish>` row, once its materials are in the library.
struct FinishRow<'a> {
    row: &'a Element,
    /// `None` for a finish that suits any resource.
    resource: Option<&'a str>,
    /// An expression that gives one of its materials.
    expression: Syntax,
}

/// Returns the start of the names of a finish's materials, which must be an identifier.
fn material_name(
    prefix: &str,
    part: &str,
    resource: Option<&str>,
    catalogue: &Catalogue,
) -> String {
    match resource {
        Some(name)
            if !name
                .chars()
                .all(|character| character.is_ascii_alphabetic()) =>
        {
            let index = catalogue
                .resources
                .iter()
                .position(|known| known.name == name);
            format!("{prefix}_{part}_resource{}_", index.unwrap_or_default())
        }
        _ => format!("{prefix}_{part}_{}", resource.unwrap_or("any")),
    }
}

/// Adds a material to `library` for each colour of a row, and returns an expression that picks one.
fn add_materials(
    library: &mut Element,
    row: &Element,
    part: &str,
    name_start: &str,
) -> Result<Syntax> {
    row.allow_attributes(&[FINISH_ATTRIBUTES, &Material::IMAGE_ATTRIBUTES])?;
    let pattern = Pattern::read(row, "pattern")?;

    let mut references = Vec::new();
    for (index, colour) in row.text("colours")?.split_whitespace().enumerate() {
        let Ok(colour) = colour.parse::<Colour>() else {
            return Err(row.wrong_value("colours", "must be hex colours such as #a0522d"));
        };
        let colour = if own_part(part) == part {
            colour
        } else {
            colour.mix(Colour([u8::MAX; 3]), PALE_SHARE)
        };
        let name = format!("{name_start}{}", index + 1);
        library.push(material(row, &name, colour, pattern));
        references.push(Syntax::Material(name));
    }

    let roll = Syntax::random(own_part(part)) * (references.len() as f32).into();
    Ok(Syntax::pick(roll, references))
}

/// Builds a `<Material>` with the texture span and the images of a row.
fn material(row: &Element, name: &str, colour: Colour, pattern: Pattern) -> Element {
    let mut material = element_located_at(row, "Material")
        .with("name", name)
        .with("colour", colour)
        .with("pattern", pattern.name());
    for (attribute, value) in &row.attributes {
        if ["span", "metal", "rough", "opacity"].contains(&attribute.as_str())
            || Material::IMAGE_ATTRIBUTES.contains(&attribute.as_str())
        {
            material.set(attribute, value);
        }
    }
    if row.get("opacity").is_some() {
        material.set("alpha", "blend");
    }
    material
}

/// Returns the last finish that names a resource, or else the one that it is like, or else the
/// first finish that suits any. A resource that the style has never heard of is built like the
/// first.
fn finish_for<'a>(
    resource: &Resource,
    finishes: &'a [FinishRow<'a>],
    style: &Style,
    catalogue: &Catalogue,
) -> Option<&'a FinishRow<'a>> {
    let naming = |named: &Resource| {
        finishes
            .iter()
            .rfind(|finish| finish.resource == Some(&named.name))
    };
    let is_known = style
        .resource_weights
        .contains_key(&Style::builds_attribute(&resource.name));

    naming(resource)
        .or_else(|| naming(&catalogue.resources[resource.like?]))
        .or_else(|| finishes.iter().find(|finish| finish.resource.is_none()))
        .or_else(|| naming(&catalogue.resources[0]).filter(|_| !is_known))
}
