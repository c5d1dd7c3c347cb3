//! Parses XML text into a tree. No DTD is read, so no entity can expand.

use super::text::{BYTE_ORDER_MARK, decode_text, refuse_merge_conflict};
use super::{Child, Document, Element};
use crate::error::{Error, Result};
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use std::fmt::Display;
use std::sync::Arc;

const MAX_DEPTH: usize = 100;
pub const MAX_BYTES: usize = 16 << 20;
/// How much of some unexpected text a message quotes.
const MAX_QUOTED_CHARS: usize = 30;

impl Document {
    /// Parses a file in any encoding that [`decode_text`] knows.
    pub fn from_bytes(file: &str, bytes: &[u8]) -> Result<Self> {
        Self::parse(file, &decode_text(file, bytes)?)
    }

    /// Parses XML text. `file` is the file name to use in error messages.
    pub fn parse(file: &str, text: &str) -> Result<Self> {
        if text.len() > MAX_BYTES {
            let message = format!("is over the limit of {} MB for XML", MAX_BYTES >> 20);
            return Err(Error::invalid(file, message));
        }
        let text = text.trim_start_matches(BYTE_ORDER_MARK);
        refuse_merge_conflict(file, text)?;

        let mut reader = quick_xml::Reader::from_str(text);
        let mut builder = TreeBuilder::new(file);
        let mut counted_bytes = 0;
        loop {
            let position = (reader.buffer_position() as usize).clamp(counted_bytes, text.len());
            builder.line += count_newlines(&text.as_bytes()[counted_bytes..position]);
            counted_bytes = position;

            match reader.read_event() {
                Ok(Event::Eof) => return builder.finish(),
                Ok(event) => builder.add_event(event)?,
                Err(cause) => return Err(builder.error(format!("this is not valid XML: {cause}"))),
            }
        }
    }
}

/// Builds a document from the parser's events.
struct TreeBuilder {
    file: Arc<str>,
    /// The line on which the current event starts.
    line: u32,
    /// The elements whose end tags are still to come, outermost first.
    open: Vec<Element>,
    /// The root, and the comments around it.
    top_level: Vec<Child>,
}

impl TreeBuilder {
    fn new(file: &str) -> Self {
        Self {
            file: file.into(),
            line: 1,
            open: Vec::new(),
            top_level: Vec::new(),
        }
    }

    fn add_event(&mut self, event: Event<'_>) -> Result<()> {
        match event {
            Event::Start(tag) => {
                if self.open.len() >= MAX_DEPTH {
                    return Err(
                        self.error(format!("elements are nested more than {MAX_DEPTH} deep"))
                    );
                }
                self.open.push(self.element(&tag)?);
            }
            Event::End(tag) => match self.open.pop() {
                Some(element) => self.add_child(Child::Element(element)),
                None => return Err(self.unexpected_text(&tag)),
            },
            Event::Empty(tag) => self.add_child(Child::Element(self.element(&tag)?)),
            Event::Comment(comment) => self.add_child(Child::Comment(comment.to_string())),
            Event::Text(space) if space.trim().is_empty() => {
                if count_newlines(space.as_bytes()) > 1 {
                    self.add_child(Child::BlankLine);
                }
            }
            Event::Decl(_) | Event::PI(_) => {}
            Event::DocType(_) => return Err(self.error("a DOCTYPE is not allowed; remove it")),
            text => return Err(self.unexpected_text(&text)),
        }
        Ok(())
    }

    fn add_child(&mut self, child: Child) {
        match self.open.last_mut() {
            Some(parent) => parent.children.push(child),
            None => self.top_level.push(child),
        }
    }

    /// Builds the element for a start tag, with its attributes.
    fn element(&self, tag: &BytesStart<'_>) -> Result<Element> {
        let mut element = Element {
            file: self.file.clone(),
            line: self.line,
            ..Element::new(tag.name().as_ref())
        };
        let malformed = |cause: &dyn Display| {
            let name = &element.name;
            self.error(format!(
                "an attribute of <{name}> is not valid XML: {cause}"
            ))
        };

        for attribute in tag.attributes() {
            let attribute = attribute.map_err(|cause| malformed(&cause))?;
            let name: &str = attribute.key.as_ref();
            let value = attribute
                .normalized_value(XmlVersion::Explicit1_0)
                .map_err(|cause| malformed(&cause))?;
            element
                .attributes
                .push((name.to_owned(), value.into_owned()));
        }
        Ok(element)
    }

    fn finish(self) -> Result<Document> {
        if let Some(unclosed) = self.open.last() {
            let name = &unclosed.name;
            let message = format!("<{name}> is never closed; the file may be cut short");
            return Err(unclosed.error(message));
        }

        let mut before = Vec::new();
        let mut root = None;
        let mut after = Vec::new();
        for child in self.top_level {
            match child {
                Child::Element(element) if root.is_none() => root = Some(element),
                Child::Element(second) => {
                    return Err(second.error("a file may have only one root element"));
                }
                comment if root.is_none() => before.push(comment),
                comment => after.push(comment),
            }
        }

        let root = root.ok_or_else(|| error_at(&self.file, 1, "the file holds no XML element"))?;
        Ok(Document {
            before,
            root,
            after,
        })
    }

    fn error(&self, message: impl ToString) -> Error {
        error_at(&self.file, self.line, message)
    }

    /// Builds the error for stray text, pointing at its first line that is not blank.
    fn unexpected_text(&self, text: &str) -> Error {
        let leading_space = &text[..text.len() - text.trim_start().len()];
        let line = self.line + count_newlines(leading_space.as_bytes());

        let first_line = text
            .trim()
            .chars()
            .take_while(|character| !character.is_control());
        let quoted: String = first_line.take(MAX_QUOTED_CHARS).collect();
        let message = format!("expected an XML element, but found the text `{quoted}`");
        error_at(&self.file, line, message)
    }
}

fn error_at(file: &str, line: u32, message: impl ToString) -> Error {
    Error::Text {
        file: file.to_owned(),
        line,
        message: message.to_string(),
    }
}

fn count_newlines(bytes: &[u8]) -> u32 {
    bytes.iter().filter(|&&byte| byte == b'\n').count() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_name_their_line_and_cause() {
        for (text, expected) in [
            ("<A>\n<B>\n</A>", "a.xml:3: this is not valid XML"),
            ("<A>\n<B>", "a.xml:2: <B> is never closed"),
            (
                "<A>\n\n  oops</A>",
                "a.xml:3: expected an XML element, but found the text `oops`",
            ),
            (
                "<!DOCTYPE a [<!ENTITY b \"c\">]><A/>",
                "a.xml:1: a DOCTYPE is not allowed",
            ),
            ("<A/>\n<A/>", "a.xml:2: a file may have only one root"),
            ("<A b='1' b='2'/>", "a.xml:1: an attribute of <A>"),
            ("", "a.xml:1: the file holds no XML element"),
            (
                &"<A>".repeat(5000),
                "a.xml:1: elements are nested more than 100 deep",
            ),
        ] {
            let message = Document::parse("a.xml", text).unwrap_err().to_string();
            assert!(message.starts_with(expected), "{message}");
        }
    }
}
