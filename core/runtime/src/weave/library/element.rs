//! Parses the attributes that many elements of a generator's XML file share: names and flags.

use crate::error::Result;
use crate::weave::language::{is_identifier, is_variable_name};
use crate::xml::Element;

/// Reads the name of a class, method, scope or material.
pub fn read_identifier<'a>(element: &'a Element, attribute: &str) -> Result<&'a str> {
    let name = element.text(attribute)?;
    if !is_identifier(name) {
        let cause = "must be letters, digits and `_`, and not start with a digit";
        return Err(element.wrong_value(attribute, cause));
    }
    Ok(name)
}

/// Reads the name of a property, parameter or local.
pub fn read_variable_name<'a>(element: &'a Element, attribute: &str) -> Result<&'a str> {
    let name = read_identifier(element, attribute)?;
    if !is_variable_name(name) {
        let cause = "is a reserved word; choose another name";
        return Err(element.wrong_value(attribute, cause));
    }
    Ok(name)
}

/// Reads `true` or `false`, or returns `None` if the attribute is absent.
pub fn read_flag(element: &Element, attribute: &str) -> Result<Option<bool>> {
    element.optional(attribute, Element::flag)
}

/// Reads the `enabled` attribute, which defaults to true.
pub fn read_enabled(element: &Element) -> Result<bool> {
    Ok(read_flag(element, "enabled")?.unwrap_or(true))
}

/// Copies an element's name, attributes, file and line, which is all that an error message needs.
pub fn without_children(element: &Element) -> Element {
    Element {
        name: element.name.clone(),
        attributes: element.attributes.clone(),
        children: Vec::new(),
        file: element.file.clone(),
        line: element.line,
    }
}
