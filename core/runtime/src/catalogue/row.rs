//! Validates a catalogue's rows against their tables' columns, and then reads their values.

use super::habitat::Span;
use super::{Column, ColumnKind, Scale, Table};
use crate::error::{Result, suggest};
use crate::geometry::{Colour, Ramp};
use crate::xml::Element;

const MAX_NAME_CHARACTERS: usize = 40;
/// The `paint` edit gives these words a meaning of their own.
const RESERVED_NAMES: [&str; 2] = ["natural", "smooth"];

/// Says what is wrong with a row's name. It becomes part of files' names, and an item of lists.
pub fn check_name(name: &str) -> std::result::Result<(), String> {
    let is_allowed = |character: char| character.is_alphanumeric() || " -_".contains(character);
    if !name.starts_with(char::is_alphabetic)
        || !name.chars().all(is_allowed)
        || name.ends_with(' ')
        || name.chars().count() > MAX_NAME_CHARACTERS
    {
        return Err(format!(
            "must start with a letter, and be at most {MAX_NAME_CHARACTERS} letters, digits, \
             spaces, `-` and `_`"
        ));
    }
    if RESERVED_NAMES.contains(&name.to_lowercase().as_str()) {
        return Err("is a word of the brushes; choose another name".into());
    }
    Ok(())
}

/// Splits a list that has commas between its items.
pub fn list_items(text: &str) -> impl Iterator<Item = &str> {
    text.split(',')
        .map(str::trim)
        .filter(|item| !item.is_empty())
}

pub(super) fn check_table(root: &Element, table: Table) -> Result<()> {
    let keys = Vec::from_iter(table.columns().iter().map(|column| column.key));
    let counts = table.row_counts();
    let wrong_count = format!(
        "a catalogue holds from {} to {} {}",
        counts.start(),
        counts.end(),
        table.name()
    );

    let mut names = Vec::new();
    for element in root.named(table.element()) {
        element.allow_attributes(&[&["name"], &keys])?;
        element.allow_children(&[])?;
        let name = element.text("name")?;
        check_name(name).map_err(|cause| element.wrong_value("name", cause))?;
        if names.contains(&name.to_lowercase()) {
            return Err(element.wrong_value("name", "is used twice"));
        }
        names.push(name.to_lowercase());
        if names.len() > *counts.end() {
            return Err(element.error(wrong_count));
        }

        for column in table.columns() {
            if column.is_required || element.get(column.key).is_some() {
                Row { element, root }.check(column)?;
            }
        }
    }
    if names.len() < *counts.start() {
        return Err(root.error(wrong_count));
    }
    Ok(())
}

/// One row. Its getters expect it to have been checked.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub element: &'a Element,
    /// The `<Catalogue>`, whose other rows it refers to.
    pub root: &'a Element,
}

impl<'a> Row<'a> {
    fn check(self, column: &Column) -> Result<()> {
        let Column { key, kind, .. } = *column;
        let text = self.element.text(key)?;
        match kind {
            ColumnKind::Text | ColumnKind::Generator | ColumnKind::Picture | ColumnKind::Names => {}
            ColumnKind::Colour => _ = self.element.colour(key)?,
            ColumnKind::Flag => _ = self.element.flag(key)?,
            ColumnKind::Number(scale) => {
                let number = self.element.number_in(key, scale.min..=scale.max)?;
                if scale.decimals == 0 && number.fract() != 0.0 {
                    return Err(self.element.wrong_value(key, "must be a whole number"));
                }
            }
            ColumnKind::Span(scale) => {
                self.check_pair(column, scale, "a minimum and a maximum", |a, b| a <= b)?;
            }
            ColumnKind::Ramp(scale) => {
                self.check_pair(column, scale, "two different numbers", |a, b| a != b)?;
            }
            ColumnKind::Choice(words) => {
                let options = Vec::from_iter(words.iter().map(|&word| (word, ())));
                self.element.choice(key, &options)?;
            }
            ColumnKind::Row(table) => self.check_reference(key, table, text.trim())?,
            ColumnKind::Rows(table) => {
                for name in list_items(text) {
                    self.check_reference(key, table, name)?;
                }
            }
        }
        Ok(())
    }

    fn check_pair(
        self,
        column: &Column,
        scale: Scale,
        wanted: &str,
        are_in_order: fn(f32, f32) -> bool,
    ) -> Result<()> {
        let Scale { min, max, .. } = scale;
        match self.pair(column) {
            Some([a, b])
                if are_in_order(a, b) && (min..=max).contains(&a) && (min..=max).contains(&b) =>
            {
                Ok(())
            }
            _ => {
                let cause =
                    format!("must be {wanted}, from {min} to {max}, with a space between them");
                Err(self.element.wrong_value(column.key, cause))
            }
        }
    }

    fn check_reference(self, key: &str, table: Table, name: &str) -> Result<()> {
        if self.find(table, name).is_some() {
            return Ok(());
        }
        let names = self
            .root
            .named(table.element())
            .filter_map(|row| row.get("name"));
        Err(self.element.error(format!(
            "`{key}` names the {} `{name}`, which the catalogue lacks{}",
            table.noun(),
            suggest(name, names)
        )))
    }

    fn find(self, table: Table, name: &str) -> Option<usize> {
        let mut rows = self.root.named(table.element());
        rows.position(|row| row.get("name") == Some(name))
    }

    pub fn name(self) -> String {
        self.element.get("name").unwrap_or_default().into()
    }

    pub fn text(self, column: &Column) -> &'a str {
        self.element
            .get(column.key)
            .unwrap_or(column.default)
            .trim()
    }

    pub fn optional_text(self, column: &Column) -> Option<String> {
        Some(self.text(column).to_owned()).filter(|text| !text.is_empty())
    }

    pub fn optional_number(self, column: &Column) -> Option<f32> {
        self.text(column).parse().ok()
    }

    pub fn number(self, column: &Column) -> f32 {
        self.optional_number(column).unwrap_or_default()
    }

    /// Reads a percentage as a fraction of 1.
    pub fn fraction(self, column: &Column) -> f32 {
        self.number(column) / 100.0
    }

    pub fn flag(self, column: &Column) -> bool {
        self.text(column) == "true"
    }

    pub fn optional_colour(self, column: &Column) -> Option<Colour> {
        self.text(column).parse().ok()
    }

    pub fn colour(self, column: &Column) -> Colour {
        self.optional_colour(column).unwrap_or_default()
    }

    pub fn pair(self, column: &Column) -> Option<[f32; 2]> {
        let numbers = self
            .text(column)
            .split_whitespace()
            .map(|word| word.parse().ok());
        numbers.collect::<Option<Vec<f32>>>()?.try_into().ok()
    }

    pub fn ramp(self, column: &Column) -> Option<Ramp> {
        let [absent_at, full_at] = self.pair(column)?;
        Some(Ramp::new(absent_at, full_at))
    }

    pub fn span(self, column: &Column) -> Span {
        match (column.kind, self.pair(column)) {
            (ColumnKind::Span(scale), Some([min, max])) => Span {
                min: if min > scale.min { min } else { Span::ANY.min },
                max: if max < scale.max { max } else { Span::ANY.max },
            },
            _ => Span::ANY,
        }
    }

    /// Returns the index of a choice among its column's words.
    pub fn choice(self, column: &Column) -> Option<usize> {
        let ColumnKind::Choice(words) = column.kind else {
            return None;
        };
        words.iter().position(|word| *word == self.text(column))
    }

    pub fn names(self, column: &Column) -> Vec<String> {
        list_items(self.text(column)).map(str::to_owned).collect()
    }

    /// Returns the indices of the rows that a column refers to.
    pub fn references(self, column: &Column) -> Vec<usize> {
        let (ColumnKind::Row(table) | ColumnKind::Rows(table)) = column.kind else {
            return Vec::new();
        };
        let names = list_items(self.text(column));
        names.filter_map(|name| self.find(table, name)).collect()
    }

    pub fn reference(self, column: &Column) -> Option<usize> {
        self.references(column).first().copied()
    }
}
