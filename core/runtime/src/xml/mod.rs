//! XML as a small tree that remembers lines for messages, and comments for writing back.

mod read;
mod write;

use crate::error::{Error, Result, suggest};
use crate::geometry::Colour;
pub use read::decode_text;
use std::{ops::RangeInclusive, sync::Arc};

/// A whole file: its root, and the comments around it.
#[derive(Debug, Clone, PartialEq)]
pub struct Document {
    pub before: Vec<Child>,
    pub root: Element,
    pub after: Vec<Child>,
}

#[derive(Debug, Clone, Default)]
pub struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Child>,
    pub file: Arc<str>,
    pub line: u32,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Child {
    Element(Element),
    Comment(String),
    BlankLine,
}

/// Where an element was read from is no part of its value.
impl PartialEq for Element {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
            && self.attributes == other.attributes
            && self.children == other.children
    }
}

impl Document {
    /// A document that Worldloom writes, and may later replace.
    pub fn stamped(root: Element) -> Self {
        Self {
            before: vec![Child::Comment(format!(" {} ", crate::STAMP))],
            root,
            after: Vec::new(),
        }
    }
}

/// Building and editing.
impl Element {
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..Self::default()
        }
    }

    #[must_use]
    pub fn with(mut self, attribute: &str, value: impl ToString) -> Self {
        self.set(attribute, value);
        self
    }

    #[must_use]
    pub fn with_child(mut self, child: Self) -> Self {
        self.push(child);
        self
    }

    #[must_use]
    pub fn with_children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children
            .extend(children.into_iter().map(Child::Element));
        self
    }

    pub fn push(&mut self, child: Self) {
        self.children.push(Child::Element(child));
    }

    pub fn set(&mut self, attribute: &str, value: impl ToString) {
        match self
            .attributes
            .iter_mut()
            .find(|(name, _)| name == attribute)
        {
            Some((_, old)) => *old = value.to_string(),
            None => self
                .attributes
                .push((attribute.to_owned(), value.to_string())),
        }
    }

    pub fn unset(&mut self, attribute: &str) {
        self.attributes.retain(|(name, _)| name != attribute);
    }

    /// Keeps its comments, and the elements that pass.
    pub fn retain(&mut self, mut passes: impl FnMut(&Self) -> bool) {
        self.children
            .retain(|child| !matches!(child, Child::Element(element) if !passes(element)));
    }

    /// With a child in place of all that have its name.
    #[must_use]
    pub fn in_place_of_its_kind(mut self, child: Self) -> Self {
        self.retain(|other| other.name != child.name);
        self.with_child(child)
    }

    pub fn elements_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        self.children.iter_mut().filter_map(|child| match child {
            Child::Element(element) => Some(element),
            _ => None,
        })
    }
}

/// Reading, with errors that name the file and line.
impl Element {
    pub fn error(&self, message: impl ToString) -> Error {
        Error::Text {
            file: self.file.to_string(),
            line: self.line,
            message: message.to_string(),
        }
    }

    pub fn elements(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter_map(|child| match child {
            Child::Element(element) => Some(element),
            _ => None,
        })
    }

    pub fn named<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Self> {
        self.elements().filter(move |element| element.name == name)
    }

    /// The child of that name, if there is one. Two are an error, since one would be ignored.
    pub fn optional_child(&self, name: &str) -> Result<Option<&Self>> {
        match self.named(name).nth(1) {
            Some(second) => Err(second.error(format!("<{}> holds only one <{name}>", self.name))),
            None => Ok(self.named(name).next()),
        }
    }

    pub fn child(&self, name: &str) -> Result<&Self> {
        self.optional_child(name)?
            .ok_or_else(|| self.error(format!("<{}> needs a <{name}>", self.name)))
    }

    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|(name, _)| name == attribute)
            .map(|(_, value)| value.as_str())
    }

    pub fn text(&self, attribute: &str) -> Result<&str> {
        self.get(attribute)
            .ok_or_else(|| self.error(format!("<{}> needs the attribute `{attribute}`", self.name)))
    }

    /// Reads an attribute with `read` if it is there.
    pub fn optional<'a, T>(
        &'a self,
        attribute: &str,
        read: impl FnOnce(&'a Self, &str) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(attribute)
            .map(|_| read(self, attribute))
            .transpose()
    }

    pub fn wrong_value(&self, attribute: &str, cause: impl std::fmt::Display) -> Error {
        let value: String = self
            .get(attribute)
            .unwrap_or_default()
            .chars()
            .take(60)
            .collect();
        self.error(format!("{attribute}=\"{value}\" {cause}"))
    }

    pub fn number(&self, attribute: &str) -> Result<f32> {
        let text = self.text(attribute)?.trim();
        let hint = if text.contains(',') {
            "; write decimals with a point, and no thousands separator"
        } else {
            ""
        };
        let number = text.parse().ok().filter(|number: &f32| number.is_finite());
        number.ok_or_else(|| self.wrong_value(attribute, format!("is not a number{hint}")))
    }

    pub fn number_in(&self, attribute: &str, range: RangeInclusive<f32>) -> Result<f32> {
        let outside = || {
            self.wrong_value(
                attribute,
                format!("must be from {} to {}", range.start(), range.end()),
            )
        };
        Some(self.number(attribute)?)
            .filter(|number| range.contains(number))
            .ok_or_else(outside)
    }

    pub fn whole<T: std::str::FromStr>(&self, attribute: &str) -> Result<T> {
        self.text(attribute)?
            .trim()
            .parse()
            .map_err(|_| self.wrong_value(attribute, "is not a whole number in range"))
    }

    pub fn flag(&self, attribute: &str) -> Result<bool> {
        self.choice(attribute, &[("true", true), ("false", false)])
    }

    pub fn colour(&self, attribute: &str) -> Result<Colour> {
        self.text(attribute)?
            .parse()
            .map_err(|()| self.wrong_value(attribute, "is not a colour such as #a0522d"))
    }

    pub fn choice<T: Copy>(&self, attribute: &str, options: &[(&str, T)]) -> Result<T> {
        let text = self.text(attribute)?.trim();
        let unknown = || {
            let nearest = suggest(text, options.iter().map(|(name, _)| name));
            self.wrong_value(attribute, format!("is unknown{nearest}"))
        };
        options
            .iter()
            .find(|(name, _)| *name == text)
            .map(|(_, value)| *value)
            .ok_or_else(unknown)
    }

    /// Refuses any other attribute: a misspelt one would be ignored, and lost on saving.
    pub fn allow_attributes(&self, lists: &[&[&str]]) -> Result<()> {
        let allowed = || lists.iter().copied().flatten();
        let for_other_tools = |name: &str| name.starts_with("xmlns") || name.starts_with("xsi:");
        match self
            .attributes
            .iter()
            .find(|(name, _)| !allowed().any(|ok| ok == name) && !for_other_tools(name))
        {
            Some((name, _)) => Err(self.error(format!(
                "<{}> has no attribute `{name}`{}",
                self.name,
                suggest(name, allowed())
            ))),
            None => Ok(()),
        }
    }

    pub fn allow(&self, attributes: &[&str], children: &[&str]) -> Result<()> {
        self.allow_attributes(&[attributes])?;
        self.allow_children(children)
    }

    pub fn allow_children(&self, allowed: &[&str]) -> Result<()> {
        match self
            .elements()
            .find(|child| !allowed.contains(&child.name.as_str()))
        {
            Some(child) => {
                let nearest = suggest(&child.name, allowed);
                Err(child.error(format!(
                    "<{}> cannot hold <{}>{nearest}",
                    self.name, child.name
                )))
            }
            None => Ok(()),
        }
    }

    /// Checks that this is the root of the expected format, and no newer than this release can read.
    pub fn expect_format(&self, name: &str, newest_version: u32) -> Result<()> {
        if self.name != name {
            return Err(self.error(format!(
                "expected a <{name}> file, but this one holds <{}>",
                self.name
            )));
        }
        match self.optional("version", Self::whole::<u32>)? {
            Some(version) if version > newest_version => Err(self.error(format!(
                "this is format version {version}, from a newer Worldloom; this one reads up to {newest_version}"
            ))),
            _ => Ok(()),
        }
    }
}
