//! Text to tree. No DTD is read, so no entity can expand.

use super::{Child, Document, Element};
use crate::error::{Error, Result};
use quick_xml::events::{BytesStart, Event};
use std::sync::Arc;

const MAX_DEPTH: usize = 100;
const MAX_BYTES: usize = 16 << 20;

/// Reads text as editors save it: UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark.
pub fn decode_text(file: &str, bytes: &[u8]) -> Result<String> {
    let encoding = match bytes {
        [b'<', 0, ..] => encoding_rs::UTF_16LE,
        [0, b'<', ..] => encoding_rs::UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => encoding_rs::WINDOWS_1252,
    };
    match encoding.decode(bytes) {
        (text, _, false) if !text.contains('\0') => {
            Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
        }
        _ => Err(Error::invalid(file, "is not a text file")),
    }
}

impl Document {
    pub fn from_bytes(file: &str, bytes: &[u8]) -> Result<Self> {
        Self::parse(file, &decode_text(file, bytes)?)
    }

    pub fn parse(file: &str, text: &str) -> Result<Self> {
        if text.len() > MAX_BYTES {
            return Err(Error::invalid(
                file,
                format!("is over the limit of {} MB for XML", MAX_BYTES >> 20),
            ));
        }
        let file: Arc<str> = file.into();
        let text = text.trim_start_matches('\u{feff}');
        let newlines = |part: &[u8]| part.iter().filter(|&&byte| byte == b'\n').count() as u32;
        let error = |line, message: String| Error::Text {
            file: file.to_string(),
            line,
            message,
        };
        let mut reader = quick_xml::Reader::from_str(text);
        // The outermost entry gathers the root and the comments around it.
        let mut open = vec![Element::default()];
        let (mut line, mut counted) = (1, 0);
        loop {
            let position = (reader.buffer_position() as usize).clamp(counted, text.len());
            line += newlines(&text.as_bytes()[counted..position]);
            counted = position;
            let event = reader
                .read_event()
                .map_err(|cause| error(line, format!("this is not valid XML: {cause}")))?;
            let child = match event {
                Event::Start(_) if open.len() > MAX_DEPTH => {
                    return Err(error(
                        line,
                        format!("elements are nested more than {MAX_DEPTH} deep"),
                    ));
                }
                Event::Start(tag) => {
                    open.push(element(&tag, &file, line)?);
                    continue;
                }
                Event::Empty(tag) => Child::Element(element(&tag, &file, line)?),
                Event::End(_) if open.len() > 1 => Child::Element(open.pop().unwrap_or_default()),
                Event::Comment(comment) => Child::Comment(comment.to_string()),
                Event::Text(space) if space.trim().is_empty() && newlines(space.as_bytes()) > 1 => {
                    Child::BlankLine
                }
                Event::Text(space) if space.trim().is_empty() => continue,
                Event::Decl(_) | Event::PI(_) => continue,
                Event::DocType(_) => {
                    return Err(error(line, "a DOCTYPE is not allowed; remove it".into()));
                }
                Event::Eof => break,
                stray => {
                    let line = line
                        + newlines(&stray.as_bytes()[..stray.len() - stray.trim_start().len()]);
                    let start: String = stray
                        .trim()
                        .chars()
                        .take_while(|c| !c.is_control())
                        .take(30)
                        .collect();
                    return Err(error(
                        line,
                        format!("expected an XML element, but found the text `{start}`"),
                    ));
                }
            };
            if let Some(parent) = open.last_mut() {
                parent.children.push(child);
            }
        }
        let outermost = open.pop().unwrap_or_default();
        if !open.is_empty() {
            return Err(outermost.error(format!(
                "<{}> is never closed; the file may be cut short",
                outermost.name
            )));
        }
        Self::from_top_level(outermost.children)?
            .ok_or_else(|| error(1, "the file holds no XML element".into()))
    }

    fn from_top_level(children: Vec<Child>) -> Result<Option<Self>> {
        let (mut before, mut root, mut after) = (Vec::new(), None, Vec::new());
        for child in children {
            match (child, &root) {
                (Child::Element(second), Some(_)) => {
                    return Err(second.error("a file has only one root element"));
                }
                (Child::Element(first), None) => root = Some(first),
                (other, None) => before.push(other),
                (other, Some(_)) => after.push(other),
            }
        }
        Ok(root.map(|root| Self {
            before,
            root,
            after,
        }))
    }
}

fn element(tag: &BytesStart<'_>, file: &Arc<str>, line: u32) -> Result<Element> {
    let mut element = Element {
        file: file.clone(),
        line,
        ..Element::new(tag.name().as_ref())
    };
    for attribute in tag.attributes() {
        let broken = |cause: &dyn std::fmt::Display| {
            element.error(format!(
                "an attribute of <{}> is not valid XML: {cause}",
                element.name
            ))
        };
        let attribute = attribute.map_err(|cause| broken(&cause))?;
        let value = attribute
            .normalized_value(quick_xml::XmlVersion::Explicit1_0)
            .map_err(|cause| broken(&cause))?;
        let name: &str = attribute.key.as_ref();
        element
            .attributes
            .push((name.to_owned(), value.into_owned()));
    }
    Ok(element)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_text_reads_alike() {
        let text = "<A name=\"Ørn €\">\n  <B/>\n</A>";
        let utf16 = |unit: fn(u16) -> [u8; 2], text: &str| {
            text.encode_utf16().flat_map(unit).collect::<Vec<u8>>()
        };
        let marked = format!("\u{feff}{text}");
        for bytes in [
            marked.clone().into_bytes(),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            utf16(u16::to_le_bytes, &marked),
            utf16(u16::to_be_bytes, &marked),
            utf16(u16::to_le_bytes, text),
            encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
        ] {
            let root = Document::from_bytes("a.xml", &bytes).unwrap().root;
            assert_eq!(
                (root.get("name"), root.child("B").unwrap().line),
                (Some("Ørn €"), 2)
            );
        }
    }

    #[test]
    fn faults_name_their_line_and_cause() {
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
            ("<A/>\n<A/>", "a.xml:2: a file has only one root"),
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

    #[test]
    fn a_decimal_comma_is_never_read_as_its_whole_part() {
        let root = Document::parse("a.xml", "<A height='12,5'/>").unwrap().root;
        assert!(
            root.number("height")
                .unwrap_err()
                .to_string()
                .contains("write decimals with a point")
        );
    }
}
