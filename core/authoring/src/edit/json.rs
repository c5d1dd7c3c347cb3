//! Parses one edit (a change to a project) from JSON, with error messages that a script's author
//! can act on.
//!
//! `serde` does the parsing, but its errors neither name the field with the wrong value nor suggest
//! a spelling. This file adds both, using the tables of edits in `reference`.

use super::Edit;
use super::reference::{self, EditEntry};
use serde::Deserialize;
use serde_json::{Map, Value};
use worldloom_runtime::error::suggest;

/// Phrases in `serde`'s errors, each with a replacement that does not mention Rust types.
const TYPE_NAMES: [(&str, &str); 5] = [
    ("expected f32", "expected a number"),
    ("expected usize", "expected a whole number, from 0"),
    ("expected u32", "expected a whole number, from 0"),
    ("expected u8", "expected a whole number, from 0 to 255"),
    ("expected a sequence", "expected a list"),
];

/// Parses an edit. `value` is `text` as parsed JSON. The error has no file name or line.
pub fn read_edit(value: &Value, text: &str) -> Result<Edit, String> {
    let Some(object) = value.as_object() else {
        return Err("must be an object, between { and }".into());
    };
    let Some(kind) = value["do"].as_str() else {
        return Err("needs a `do`, with the edit's name in quotes".into());
    };
    let Some(entry) = reference::entries().find(|entry| entry.name == kind) else {
        let nearest = suggest(kind, reference::entries().map(|entry| entry.name));
        return Err(format!("there is no such edit{nearest}"));
    };
    check_field_names(object, entry)?;

    // Parse `text` rather than `value`, which has already lost any duplicate field.
    serde_json::from_str(text)
        .map_err(|error| describe_wrong_field(object).unwrap_or_else(|| cause(&error)))
}

/// Returns a JSON error's message in plain words, without its position.
pub fn cause(error: &serde_json::Error) -> String {
    let position = format!(" at line {} column {}", error.line(), error.column());
    let mut cause = error.to_string().replace(&position, "");
    for (serde_name, plain_name) in TYPE_NAMES {
        cause = cause.replace(serde_name, plain_name);
    }
    // A position with too few numbers and one with too many are reported differently.
    for serde_name in ["a list of 2 f32 values", "2 elements in sequence"] {
        cause = cause.replace(serde_name, "two numbers, such as [100, 250]");
    }
    cause
}

/// Fails if the object has an unknown field, or lacks a required one.
fn check_field_names(object: &Map<String, Value>, entry: &EditEntry) -> Result<(), String> {
    let known = || entry.fields.iter().map(|field| field.name);
    for name in object.keys() {
        if name != "do" && known().all(|field| field != name) {
            return Err(format!("has no field `{name}`{}", suggest(name, known())));
        }
    }
    for field in entry.fields {
        if field.is_required && !object.contains_key(field.name) {
            return Err(format!("needs the field `{}`", field.name));
        }
    }
    Ok(())
}

/// Names a field that makes parsing fail, and says why. The field is found by removing one after
/// another until the error changes.
fn describe_wrong_field(object: &Map<String, Value>) -> Option<String> {
    let failure = |fields: &Map<String, Value>| {
        let error = Edit::deserialize(fields).err();
        error.map(|error| cause(&error))
    };
    let original = failure(object)?;

    let mut remaining = object.clone();
    for name in object.keys().filter(|name| *name != "do") {
        remaining.remove(name);
        if failure(&remaining).as_ref() != Some(&original) {
            return Some(format!("{name}: {original}"));
        }
    }
    None
}
