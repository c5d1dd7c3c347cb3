//! The XML tree, with methods to build it, edit it and find an element's children.

use crate::STAMP;
use crate::error::{Error, Result, suggest};
use std::sync::Arc;

/// A whole file: its root, and the comments around it.
#[derive(Debug, Clone, PartialEq)]
pub struct Document {
    /// The comments and blank lines before the root.
    pub before: Vec<Child>,
    pub root: Element,
    /// The comments and blank lines after the root.
    pub after: Vec<Child>,
}

/// An XML element, with the file and line that it was read from, for error messages.
#[derive(Debug, Clone, Default)]
pub struct Element {
    pub name: String,
    /// Names and values, in the order in which they are written.
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Child>,
    /// The file that it was read from. Empty if it was built in code.
    pub file: Arc<str>,
    /// The line of its start tag, counted from 1.
    pub line: u32,
}

/// What an element holds. Comments and blank lines are kept so that saving preserves them.
#[derive(Debug, Clone, PartialEq)]
pub enum Child {
    Element(Element),
    Comment(String),
    BlankLine,
}

/// Ignores where the elements were read from.
impl PartialEq for Element {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
            && self.attributes == other.attributes
            && self.children == other.children
    }
}

impl Document {
    /// Creates a document that starts with [`STAMP`], the comment that marks a file as one that
    /// Worldloom wrote and may overwrite.
    pub fn stamped(root: Element) -> Self {
        Self {
            before: vec![Child::Comment(format!(" {STAMP} "))],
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

    /// Returns the element with an attribute set.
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

    /// Returns the element with `child` appended, and all other children of that name removed.
    #[must_use]
    pub fn with_child_replaced(mut self, child: Self) -> Self {
        self.retain(|other| other.name != child.name);
        self.with_child(child)
    }

    /// Adds a child after the others.
    pub fn push(&mut self, child: Self) {
        self.children.push(Child::Element(child));
    }

    /// Changes an attribute in place, or adds it after the others.
    pub fn set(&mut self, attribute: &str, value: impl ToString) {
        let value = value.to_string();
        let existing = self
            .attributes
            .iter_mut()
            .find(|(name, _)| name == attribute);
        match existing {
            Some((_, old_value)) => *old_value = value,
            None => self.attributes.push((attribute.to_owned(), value)),
        }
    }

    /// Removes an attribute, if it is there.
    pub fn unset(&mut self, attribute: &str) {
        self.attributes.retain(|(name, _)| name != attribute);
    }

    /// Removes the child elements that `keep` rejects. Comments and blank lines stay.
    pub fn retain(&mut self, mut keep: impl FnMut(&Self) -> bool) {
        self.children.retain(|child| match child {
            Child::Element(element) => keep(element),
            Child::Comment(_) | Child::BlankLine => true,
        });
    }

    /// Returns the child elements, skipping comments and blank lines.
    pub fn elements_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        self.children.iter_mut().filter_map(|child| match child {
            Child::Element(element) => Some(element),
            Child::Comment(_) | Child::BlankLine => None,
        })
    }
}

/// Finding children, with errors that name the file and the line.
impl Element {
    /// Builds an error at this element's line.
    pub fn error(&self, message: impl ToString) -> Error {
        Error::Text {
            file: self.file.to_string(),
            line: self.line,
            message: message.to_string(),
        }
    }

    /// Returns the child elements, skipping comments and blank lines.
    pub fn elements(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter_map(|child| match child {
            Child::Element(element) => Some(element),
            Child::Comment(_) | Child::BlankLine => None,
        })
    }

    /// Returns the child elements called `name`.
    pub fn named<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Self> {
        self.elements().filter(move |element| element.name == name)
    }

    /// Returns the child called `name`, if any. A second is an error, since it would be ignored.
    pub fn optional_child(&self, name: &str) -> Result<Option<&Self>> {
        if let Some(second) = self.named(name).nth(1) {
            return Err(second.error(format!("<{}> may hold only one <{name}>", self.name)));
        }
        Ok(self.named(name).next())
    }

    /// Returns the child called `name`. Fails unless there is exactly one.
    pub fn child(&self, name: &str) -> Result<&Self> {
        self.optional_child(name)?
            .ok_or_else(|| self.error(format!("<{}> needs a <{name}>", self.name)))
    }

    /// Fails on any child element whose name is not in `allowed`.
    pub fn allow_children(&self, allowed: &[&str]) -> Result<()> {
        for child in self.elements() {
            if !allowed.contains(&child.name.as_str()) {
                let nearest = suggest(&child.name, allowed);
                let message = format!("<{}> cannot hold <{}>{nearest}", self.name, child.name);
                return Err(child.error(message));
            }
        }
        Ok(())
    }
}
