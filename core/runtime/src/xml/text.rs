//! Turns the bytes of a text file into a string, and back.

use crate::error::{Error, Result};
use encoding_rs::{Encoding, UTF_8};
use quick_xml::events::Event;

/// An XML declaration ends within this many bytes.
const MAX_DECLARATION_BYTES: usize = 200;
pub(super) const BYTE_ORDER_MARK: char = '\u{feff}';
/// The start of the line with which Git marks a merge conflict.
const CONFLICT_MARKER: &str = "<<<<<<<";

/// Decodes a text file in the encoding that its byte-order mark or its XML declaration gives, or
/// else as UTF-8. Every line ending becomes `\n`.
pub fn decode_text(file: &str, bytes: &[u8]) -> Result<String> {
    let declared = declared_encoding(bytes).map_err(|label| Error::Text {
        file: file.to_owned(),
        line: 1,
        message: format!("the encoding `{label}` is unknown; save the file as UTF-8"),
    })?;
    let (text, encoding, is_malformed) = declared.decode(bytes);
    let text = with_unix_line_endings(&text);

    let is_wrong =
        |character| character == '\0' || (is_malformed && character == char::REPLACEMENT_CHARACTER);
    if let Some(index) = text.lines().position(|line| line.contains(is_wrong)) {
        return Err(Error::Text {
            file: file.to_owned(),
            line: index as u32 + 1,
            message: format!(
                "this is not {} text; save the file as UTF-8",
                encoding.name()
            ),
        });
    }
    Ok(text)
}

/// Decodes a file whose letters outside ASCII occur only in comments and names, such as an OBJ.
/// Bytes that are not valid become U+FFFD.
pub fn decode_text_lossily(bytes: &[u8]) -> String {
    with_unix_line_endings(&UTF_8.decode(bytes).0)
}

/// Encodes text as UTF-8. If it declares another encoding, it gets a byte-order mark, which
/// overrides the declaration.
pub fn encode_text(text: &str) -> Vec<u8> {
    if declared_encoding(text.as_bytes()) == Ok(UTF_8) {
        text.into()
    } else {
        format!("{BYTE_ORDER_MARK}{text}").into()
    }
}

/// Fails at the first line of a merge conflict that Git has left in the text.
pub fn refuse_merge_conflict(file: &str, text: &str) -> Result<()> {
    let Some(index) = text
        .lines()
        .position(|line| line.starts_with(CONFLICT_MARKER))
    else {
        return Ok(());
    };
    Err(Error::Text {
        file: file.to_owned(),
        line: index as u32 + 1,
        message: "this is an unresolved Git merge conflict; keep one side, and delete the lines \
                  `<<<<<<<`, `=======` and `>>>>>>>`"
            .into(),
    })
}

fn with_unix_line_endings(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Returns the encoding that an XML declaration names, or UTF-8 if there is none. The error is an
/// unknown name.
fn declared_encoding(bytes: &[u8]) -> std::result::Result<&'static Encoding, String> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_DECLARATION_BYTES)]);
    let mut reader = quick_xml::Reader::from_str(start.trim_start());
    if Encoding::for_bom(bytes).is_none()
        && let Ok(Event::Decl(declaration)) = reader.read_event()
        && let Some(Ok(label)) = declaration.encoding()
    {
        let encoding = Encoding::for_label(label.as_bytes()).ok_or(label.to_string())?;
        // A declaration that was legible as ASCII is not in UTF-16, whatever it says.
        return Ok(encoding.output_encoding());
    }
    Ok(UTF_8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::xml::Document;

    fn declared(label: &str, name: &str) -> String {
        format!("<?xml version=\"1.0\" encoding=\"{label}\"?>\n<A name=\"{name}\">\n<B/></A>")
    }

    #[track_caller]
    fn assert_reads_as(bytes: &[u8], name: &str) {
        let root = Document::from_bytes("a.xml", bytes).unwrap().root;
        assert_eq!(root.get("name"), Some(name));
        assert_eq!(root.child("B").unwrap().line, 3);
    }

    fn error_of(bytes: &[u8]) -> String {
        Document::from_bytes("a.xml", bytes)
            .unwrap_err()
            .to_string()
    }

    #[test]
    fn byte_order_marks_and_line_endings_change_nothing() {
        let text = declared("UTF-8", "Ørn €");
        let marked = format!("\u{feff}{text}");
        for bytes in [
            marked.clone().into_bytes(),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            declared("utf-16", "Ørn €").into_bytes(),
        ] {
            assert_reads_as(&bytes, "Ørn €");
        }
    }

    #[test]
    fn a_declared_encoding_gives_the_right_letters_even_after_editing() {
        for (label, name) in [
            ("Windows-1251", "Русь"),
            ("Shift_JIS", "京都"),
            ("ISO-8859-1", "Ørn"),
        ] {
            let text = declared(label, name);
            let encoding = Encoding::for_label(label.as_bytes()).unwrap();
            assert_reads_as(&encoding.encode(&text).0, name);
            assert_reads_as(&encode_text(&text), name);
        }
    }

    #[test]
    fn bytes_that_fit_no_stated_encoding_are_refused_at_their_line() {
        let text = declared("UTF-8", "Русь");
        assert_eq!(
            error_of(&encoding_rs::WINDOWS_1251.encode(&text).0),
            "a.xml:2: this is not UTF-8 text; save the file as UTF-8"
        );
        assert!(error_of(declared("Klingon", "a").as_bytes()).contains("`Klingon` is unknown"));
    }

    #[test]
    fn a_merge_conflict_is_named() {
        let text = "<A>\n<<<<<<< HEAD\n<B/>\n=======\n<C/>\n>>>>>>> theirs\n</A>";
        assert!(error_of(text.as_bytes()).starts_with("a.xml:2: this is an unresolved Git merge"));
    }
}
