//! Parses the types that a library defines: a `Choice` of words, and a `Record` of named fields.

use super::Declaration;
use super::element::read_identifier;
use crate::error::Result;
use crate::weave::language::{Choice, RecordId, is_variable_name};
use crate::xml::Element;

/// A type whose values have named fields.
#[derive(Debug, Clone)]
pub struct Record {
    pub name: String,
    pub id: RecordId,
    /// There is at least one, and none is a list.
    pub fields: Vec<Declaration>,
}

impl Record {
    pub(super) fn read(element: &Element) -> Result<Self> {
        element.reject_unknown(&["name", "description"], &["Field"])?;
        let name = read_identifier(element, "name")?;
        let fields = Declaration::read_all(element, "Field")?;
        if fields.is_empty() {
            return Err(element.error("a <Record> needs at least one <Field>"));
        }
        if let Some(list) = fields.iter().find(|field| field.of_type.is_list()) {
            return Err(list
                .element
                .wrong_value("type", "is a list or a record, which a field cannot be"));
        }
        Ok(Self {
            name: name.to_owned(),
            id: RecordId::of(name),
            fields,
        })
    }
}

pub(super) fn read_choice(element: &Element) -> Result<Choice> {
    element.reject_unknown(&["name", "options", "description"], &[])?;
    let name = read_identifier(element, "name")?;
    if Choice::built_in().iter().any(|choice| choice.name == name) {
        return Err(element.wrong_value("name", "is a built-in choice; choose another name"));
    }

    let mut options: Vec<String> = Vec::new();
    for option in element.text("options")?.split_whitespace() {
        if !is_variable_name(option) {
            return Err(
                element.wrong_value("options", format!("has `{option}`, which cannot be a name"))
            );
        }
        if options.iter().any(|earlier| earlier == option) {
            return Err(element.wrong_value("options", format!("has `{option}` twice")));
        }
        options.push(option.into());
    }
    if options.is_empty() {
        return Err(element.wrong_value("options", "needs at least one word"));
    }
    Ok(Choice {
        name: name.into(),
        options,
    })
}
