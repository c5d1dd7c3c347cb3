//! Tree to text: one element a line, so that one changed setting is a one-line difference.

use super::{Child, Document, Element};
use std::fmt::{self, Write};

const WRAP_COLUMN: usize = 120;

impl fmt::Display for Document {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        write_children(out, &self.before, 0)?;
        write_element(out, &self.root, 0)?;
        write_children(out, &self.after, 0)
    }
}

impl fmt::Display for Element {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_element(out, self, 0)
    }
}

fn write_children(out: &mut impl Write, children: &[Child], indent: usize) -> fmt::Result {
    children.iter().try_for_each(|child| match child {
        Child::Element(element) => write_element(out, element, indent),
        Child::Comment(comment) => writeln!(out, "{:indent$}<!--{comment}-->", ""),
        Child::BlankLine => writeln!(out),
    })
}

fn write_element(out: &mut impl Write, element: &Element, indent: usize) -> fmt::Result {
    write!(out, "{:indent$}<{}", "", element.name)?;
    let hanging = indent + 1 + element.name.len();
    let mut column = hanging;
    for (name, value) in &element.attributes {
        let attribute = format!(" {name}=\"{}\"", escape(value));
        if column > hanging && column + attribute.len() + 2 > WRAP_COLUMN {
            write!(out, "\n{:hanging$}", "")?;
            column = hanging;
        }
        out.write_str(&attribute)?;
        column += attribute.len();
    }
    if element.children.is_empty() {
        return writeln!(out, "/>");
    }
    writeln!(out, ">")?;
    write_children(out, &element.children, indent + 2)?;
    writeln!(out, "{:indent$}</{}>", "", element.name)
}

/// Leaves `>` and `'` alone, which keeps pointcuts and expressions readable.
fn escape(value: &str) -> String {
    let mut escaped = String::with_capacity(value.len());
    for character in value.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '"' => escaped.push_str("&quot;"),
            '\n' => escaped.push_str("&#10;"),
            '\r' => escaped.push_str("&#13;"),
            '\t' => escaped.push_str("&#9;"),
            // XML has no way to write these.
            '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => escaped.push('\u{fffd}'),
            other => escaped.push(other),
        }
    }
    escaped
}
