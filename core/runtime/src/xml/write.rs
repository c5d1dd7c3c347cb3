//! Writes a tree as XML text. Each element has its own line, so that changing one setting changes
//! one line of the file.

use super::{Child, Document, Element};
use std::fmt::{self, Write};

/// An attribute that would extend past this column starts a new line.
const WRAP_COLUMN: usize = 120;
const INDENT_STEP: usize = 2;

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
    for child in children {
        match child {
            Child::Element(element) => write_element(out, element, indent)?,
            Child::Comment(comment) => writeln!(out, "{:indent$}<!--{comment}-->", "")?,
            Child::BlankLine => writeln!(out)?,
        }
    }
    Ok(())
}

fn write_element(out: &mut impl Write, element: &Element, indent: usize) -> fmt::Result {
    write!(out, "{:indent$}<{}", "", element.name)?;
    write_attributes(out, element, indent + "<".len() + element.name.len())?;
    if element.children.is_empty() {
        return writeln!(out, "/>");
    }

    writeln!(out, ">")?;
    write_children(out, &element.children, indent + INDENT_STEP)?;
    writeln!(out, "{:indent$}</{}>", "", element.name)
}

/// Writes the attributes from `first_column` on, and lines up any that wrap under the first.
fn write_attributes(out: &mut impl Write, element: &Element, first_column: usize) -> fmt::Result {
    let mut column = first_column;
    for (name, value) in &element.attributes {
        let attribute = format!(" {name}=\"{}\"", escape(value));
        let fits = column + attribute.len() + "/>".len() <= WRAP_COLUMN;
        if !fits && column > first_column {
            write!(out, "\n{:first_column$}", "")?;
            column = first_column;
        }
        out.write_str(&attribute)?;
        column += attribute.len();
    }
    Ok(())
}

/// Escapes an attribute's value. `>` and `'` are left alone, which keeps expressions such as
/// `a > b` readable.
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
            '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            other => escaped.push(other),
        }
    }
    escaped
}
