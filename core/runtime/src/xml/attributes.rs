//! Parses an XML element's attributes as typed values, with errors that name the file and the line.

use super::Element;
use crate::error::{Error, Result, suggest};
use crate::geometry::Colour;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// How much of a wrong value a message quotes.
const MAX_QUOTED_CHARS: usize = 60;

impl Element {
    /// Returns an attribute's text, or `None` if it is absent.
    pub fn get(&self, attribute: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(name, _)| name == attribute)?;
        Some(value)
    }

    /// Returns the text of a required attribute.
    pub fn text(&self, attribute: &str) -> Result<&str> {
        self.get(attribute)
            .ok_or_else(|| self.error(format!("<{}> needs the attribute `{attribute}`", self.name)))
    }

    /// Reads an attribute that may be left out: `element.optional("width", Element::number)`.
    pub fn optional<'a, T>(
        &'a self,
        attribute: &str,
        read: impl FnOnce(&'a Self, &str) -> Result<T>,
    ) -> Result<Option<T>> {
        if self.get(attribute).is_none() {
            return Ok(None);
        }
        read(self, attribute).map(Some)
    }

    /// Builds an error that quotes an attribute, followed by `cause`: `width="x" is not a number`.
    pub fn wrong_value(&self, attribute: &str, cause: impl Display) -> Error {
        let value = self.get(attribute).unwrap_or_default();
        let quoted: String = value.chars().take(MAX_QUOTED_CHARS).collect();
        self.error(format!("{attribute}=\"{quoted}\" {cause}"))
    }

    /// Parses a required attribute as a finite number.
    pub fn number(&self, attribute: &str) -> Result<f32> {
        let text = self.text(attribute)?.trim();
        if let Ok(number) = text.parse::<f32>()
            && number.is_finite()
        {
            return Ok(number);
        }

        let hint = if text.contains(',') {
            "; write decimals with a point, and no thousands separator"
        } else {
            ""
        };
        Err(self.wrong_value(attribute, format!("is not a number{hint}")))
    }

    /// Parses a number that must lie in `range`.
    pub fn number_in(&self, attribute: &str, range: RangeInclusive<f32>) -> Result<f32> {
        let number = self.number(attribute)?;
        if !range.contains(&number) {
            let cause = format!("must be from {} to {}", range.start(), range.end());
            return Err(self.wrong_value(attribute, cause));
        }
        Ok(number)
    }

    /// Parses a number that must lie in `range`, or returns `default` if the attribute is absent.
    pub fn number_in_or(
        &self,
        attribute: &str,
        range: RangeInclusive<f32>,
        default: f32,
    ) -> Result<f32> {
        match self.get(attribute) {
            Some(_) => self.number_in(attribute, range),
            None => Ok(default),
        }
    }

    /// Parses an integer that must fit the type `T`.
    pub fn integer<T: FromStr>(&self, attribute: &str) -> Result<T> {
        let text = self.text(attribute)?.trim();
        text.parse().map_err(|_| {
            self.wrong_value(
                attribute,
                "is not a whole number, or is negative or too large",
            )
        })
    }

    /// Parses `true` or `false`.
    pub fn flag(&self, attribute: &str) -> Result<bool> {
        self.choice(attribute, &[("true", true), ("false", false)])
    }

    /// Parses a colour written `#rrggbb`.
    pub fn colour(&self, attribute: &str) -> Result<Colour> {
        let text = self.text(attribute)?;
        text.parse()
            .map_err(|()| self.wrong_value(attribute, "is not a colour such as #a0522d"))
    }

    /// Looks up the attribute's text in `options`, and returns the value paired with it.
    pub fn choice<T: Copy>(&self, attribute: &str, options: &[(&str, T)]) -> Result<T> {
        let text = self.text(attribute)?.trim();
        if let Some(&(_, value)) = options.iter().find(|(name, _)| *name == text) {
            return Ok(value);
        }

        let nearest = suggest(text, options.iter().map(|(name, _)| name));
        Err(self.wrong_value(attribute, format!("is unknown{nearest}")))
    }

    /// Fails on an attribute that is in none of the lists. Otherwise a misspelt attribute would be
    /// silently ignored, and lost on saving.
    pub fn allow_attributes(&self, lists: &[&[&str]]) -> Result<()> {
        for (name, _) in &self.attributes {
            let is_listed = lists.iter().any(|list| list.contains(&name.as_str()));
            let is_for_other_tools = name.starts_with("xmlns") || name.starts_with("xsi:");
            if !is_listed && !is_for_other_tools {
                let nearest = suggest(name, lists.iter().copied().flatten());
                let message = format!("<{}> has no attribute `{name}`{nearest}", self.name);
                return Err(self.error(message));
            }
        }
        Ok(())
    }

    /// Fails on any attribute or child element that is not listed.
    pub fn reject_unknown(&self, attributes: &[&str], children: &[&str]) -> Result<()> {
        self.allow_attributes(&[attributes])?;
        self.allow_children(children)
    }

    /// Checks that this root element has the expected name, and a `version` that can be read.
    pub fn expect_format(&self, name: &str, newest_version: u32) -> Result<()> {
        if self.name != name {
            let message = format!(
                "expected a <{name}> file, but the root element is <{}>",
                self.name
            );
            return Err(self.error(message));
        }
        if let Some(version) = self.optional("version", Self::integer::<u32>)?
            && version > newest_version
        {
            return Err(self.error(format!(
                "the file has format version {version}, from a newer Worldloom; \
                 this release reads up to version {newest_version}"
            )));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decimal_comma_is_never_read_as_its_whole_part() {
        let element = Element::new("A").with("height", "12,5");
        let message = element.number("height").unwrap_err().to_string();
        assert!(message.contains("write decimals with a point"));
    }
}
