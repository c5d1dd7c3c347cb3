//! Shows XML with syntax highlighting.

use super::theme;
use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, Label, RichText, ScrollArea, TextStyle, Ui};

const COMMENT_START: &str = "<!--";
const COMMENT_END: &str = "-->";
const LINE_SPACING: f32 = 2.0;

struct Line<'a> {
    text: &'a str,
    starts_in_comment: bool,
}

/// Shows read-only XML with line numbers. Only the visible lines are laid out.
pub fn read_only(ui: &mut Ui, xml: &str) {
    let lines = split_lines(xml);
    let line_height = ui.text_style_height(&TextStyle::Monospace);
    ui.spacing_mut().item_spacing.y = LINE_SPACING;
    ui.spacing_mut().interact_size.y = line_height;

    ScrollArea::both()
        .auto_shrink(false)
        .show_rows(ui, line_height, lines.len(), |ui, visible| {
            for index in visible {
                let number = RichText::new(format!("{:>5}", index + 1))
                    .monospace()
                    .color(theme::LINE_NUMBER);
                let text = highlighted(ui, lines[index].text, lines[index].starts_in_comment);
                ui.horizontal(|ui| {
                    ui.label(number);
                    ui.add(Label::new(text).selectable(true).extend());
                });
            }
        });
}

fn split_lines(xml: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut is_in_comment = false;
    for text in xml.lines() {
        lines.push(Line {
            text,
            starts_in_comment: is_in_comment,
        });
        if let Some(last_marker) = text.rfind(COMMENT_START).max(text.rfind(COMMENT_END)) {
            is_in_comment = text[last_marker..].starts_with(COMMENT_START);
        }
    }
    lines
}

/// Lays out XML with syntax colours. It accepts invalid XML, so that half-typed text is shown too.
pub fn highlighted(ui: &Ui, text: &str, starts_in_comment: bool) -> LayoutJob {
    let font = TextStyle::Monospace.resolve(ui.style());
    let mut job = LayoutJob::default();
    let mut rest = text;
    let mut is_in_comment = starts_in_comment;
    while let Some(first) = rest.chars().next() {
        let token = if is_in_comment || rest.starts_with(COMMENT_START) {
            comment(rest)
        } else {
            token(rest, first)
        };
        job.append(
            &rest[..token.length],
            0.0,
            TextFormat::simple(font.clone(), token.colour),
        );
        rest = &rest[token.length..];
        is_in_comment = false;
    }
    job
}

/// A run of one colour at the start of some text.
struct Token {
    /// The length in bytes, which is never 0.
    length: usize,
    colour: Color32,
}

fn comment(text: &str) -> Token {
    Token {
        length: text
            .find(COMMENT_END)
            .map_or(text.len(), |end| end + COMMENT_END.len()),
        colour: theme::QUIET_TEXT,
    }
}

/// Returns the token at the start of `text`, whose first character is `first`.
fn token(text: &str, first: char) -> Token {
    let rest = &text[first.len_utf8()..];
    let length_until =
        |ends: fn(char) -> bool| first.len_utf8() + rest.find(ends).unwrap_or(rest.len());
    match first {
        // A quoted value, including its two quotation marks.
        '"' | '\'' => Token {
            length: rest.find(first).map_or(text.len(), |quoted| quoted + 2),
            colour: theme::ACCENT,
        },
        '<' => Token {
            length: length_until(|next| next.is_whitespace() || next == '>' || next == '<'),
            colour: theme::XML_NAME,
        },
        '>' | '/' => Token {
            length: 1,
            colour: theme::XML_NAME,
        },
        _ => Token {
            length: length_until(|next| "<>/\"'".contains(next)),
            colour: theme::TEXT,
        },
    }
}
