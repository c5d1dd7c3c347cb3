//! Validates the values in an edit. Each error names the field, and says what would be valid.

use super::generators::GeneratorIndex;
use crate::project::{COUNT_LIMITS, Growth, Parameter, Project};
use crate::project::{Object, is_valid_id};
use glam::Vec2;
use std::collections::HashSet;
use std::ops::RangeInclusive;
use worldloom_runtime::error::{Error, Result, suggest};

/// Returns the value if it is in the range. NaN always fails.
pub fn in_range(field: &str, value: f32, range: &RangeInclusive<f32>, unit: &str) -> Result<f32> {
    if range.contains(&value) {
        return Ok(value);
    }
    let message = format!(
        "{value} is not from {} to {} {unit}",
        range.start(),
        range.end()
    );
    Err(Error::invalid(field, message.trim_end()))
}

/// Returns the value if it is in the parameter's range.
pub fn allowed<T>(field: &str, value: f32, parameter: &Parameter<T>) -> Result<f32> {
    in_range(field, value, &parameter.range, parameter.unit)
}

/// Sets a parameter of `owner`. Fails if the value would have to be clamped or rounded.
pub fn set<T: Clone>(
    field: &str,
    value: f32,
    parameter: &Parameter<T>,
    owner: &mut T,
) -> Result<()> {
    allowed(field, value, parameter)?;
    if parameter.decimals == 0 && value.fract() != 0.0 {
        return Err(Error::invalid(
            field,
            format!("{value} is not a whole number"),
        ));
    }
    parameter.set(owner, value);
    Ok(())
}

/// Finds a parameter in a table by its key.
pub fn parameter<'a, T>(table: &'a [Parameter<T>], key: &str) -> Result<&'a Parameter<T>> {
    let found = table.iter().find(|parameter| parameter.key == key);
    found.ok_or_else(|| unknown("setting", key, table.iter().map(|parameter| parameter.key)))
}

/// Checks that a position is inside the world, and converts it from metres to the project's
/// stored form: 0 to 1 from the north-west corner.
pub fn normalised_position(field: &str, at_m: Vec2, project: &Project) -> Result<Vec2> {
    let size_m = project.size_m();
    if at_m.cmpge(Vec2::ZERO).all() && at_m.cmple(size_m).all() {
        return Ok(project.fraction_of(at_m));
    }
    let message = format!("{at_m} is outside the world, which is from [0, 0] to {size_m} m");
    Err(Error::invalid(field, message))
}

/// Returns the index if it is valid for a list of `count` items.
pub fn index(field: &str, index: usize, count: usize) -> Result<usize> {
    if index < count {
        return Ok(index);
    }
    let message = match count {
        0 => format!("there is no item {index}, because the list is empty"),
        _ => format!("{index} is not from 0 to {}", count - 1),
    };
    Err(Error::invalid(field, message))
}

/// Finds `wanted` among the known names and returns its known spelling. An exact match is preferred
/// to one that differs in case.
pub fn one_of<S: AsRef<str>>(kind: &str, wanted: &str, known: &[S]) -> Result<String> {
    let names = || known.iter().map(AsRef::as_ref);
    let exact = names().find(|name| *name == wanted);
    let found = exact.or_else(|| names().find(|name| name.eq_ignore_ascii_case(wanted)));
    found
        .map(str::to_owned)
        .ok_or_else(|| unknown(kind, wanted, names()))
}

/// Builds the error for an unknown name, which suggests the closest known name.
pub fn unknown<S: AsRef<str>>(
    kind: &str,
    wanted: &str,
    known: impl IntoIterator<Item = S>,
) -> Error {
    let nearest = suggest(wanted, known);
    Error::invalid(wanted, format!("there is no such {kind}{nearest}"))
}

/// Replaces the characters that XML cannot hold with spaces, so that the text can be saved.
pub fn printable(text: &str) -> String {
    let is_unprintable =
        |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
    text.replace(is_unprintable, " ")
}

/// Fails if `name` cannot be used as the name of an XML element or attribute.
pub fn xml_name(field: &str, name: &str) -> Result<()> {
    let is_allowed = |character: char| character.is_ascii_alphanumeric() || character == '_';
    if name.starts_with(char::is_alphabetic) && name.chars().all(is_allowed) {
        return Ok(());
    }
    Err(Error::invalid(
        field,
        format!("{name:?} must start with a letter, and hold only ASCII letters, digits and `_`"),
    ))
}

/// Fails if the project exceeds any of the limits on item counts in `project.xml`, so that the
/// error comes from the edit rather than from the next save.
pub fn counts(project: &Project) -> Result<()> {
    for limit in COUNT_LIMITS {
        at_most(limit.plural, (limit.count)(project), limit.max)?;
    }
    Ok(())
}

fn at_most(kind: &str, count: usize, max: usize) -> Result<()> {
    if count > max {
        return Err(Error::invalid(
            kind,
            format!("a project holds at most {max}"),
        ));
    }
    Ok(())
}

/// Checks a percentage of ruin, and that the project has the aspect which would show it.
pub fn ruin(percent: f32, project: &Project) -> Result<f32> {
    let percent = allowed("ruin", percent, &Growth::RUIN)?;
    let index = GeneratorIndex::of(project);
    if percent > 0.0
        && index
            .aspects()
            .all(|(_, aspect)| aspect.get("sets").is_none())
    {
        let cause = "this project's generators have no ruin aspect; \
                     use Update built-in styles (`update-styles`)";
        return Err(Error::invalid("ruin", cause));
    }
    Ok(percent)
}

/// Returns an object's id, if `project.xml` can hold it.
pub fn storable_id(object: &Object) -> Result<String> {
    let id = object.id();
    if !is_valid_id(&id) {
        return Err(Error::invalid(
            "objects",
            "one of them has no id that a project can store",
        ));
    }
    Ok(id)
}

/// Returns a name without the blanks round it, and fails if nothing else is left.
pub fn filled_name(field: &str, name: &str) -> Result<String> {
    let name = printable(name).trim().to_owned();
    if name.is_empty() {
        return Err(Error::invalid(field, "cannot be empty"));
    }
    Ok(name)
}

/// Returns `stem` with the first number after it that gives a name which is not taken.
pub fn numbered_name<'a>(stem: &str, taken: impl Iterator<Item = &'a String>) -> String {
    let taken: HashSet<&String> = taken.collect();
    let mut names = (1..).map(|number| format!("{stem} {number}"));
    names.find(|name| !taken.contains(name)).unwrap_or_default()
}
