//! XML with highlighting.

use crate::editor::theme;
use egui::text::{LayoutJob, TextFormat};
use egui::{TextStyle, Ui};

pub fn world_xml(ui: &mut Ui, xml: &str) {
    ui.horizontal(|ui| {
        ui.label(worldloom_runtime::world::WORLD_FILE);
        if ui.button("Copy").on_hover_text("Copy all of it").clicked() {
            ui.ctx().copy_text(xml.to_owned());
        }
    });
    lines(ui, xml);
}

/// Only to read. Only the lines in view are laid out.
pub fn lines(ui: &mut Ui, xml: &str) {
    let mut in_comment = false;
    let starts_in_comment = |line: &str| {
        let after = line
            .rfind("<!--")
            .max(line.rfind("-->"))
            .map_or(in_comment, |last| line[last..].starts_with('<'));
        std::mem::replace(&mut in_comment, after)
    };
    let lines: Vec<(&str, bool)> = xml
        .lines()
        .zip(xml.lines().map(starts_in_comment))
        .collect();
    let height = ui.text_style_height(&TextStyle::Monospace);
    (
        ui.spacing_mut().item_spacing.y,
        ui.spacing_mut().interact_size.y,
    ) = (2.0, height);
    egui::ScrollArea::both()
        .auto_shrink(false)
        .show_rows(ui, height, lines.len(), |ui, rows| {
            for row in rows {
                ui.horizontal(|ui| {
                    ui.label(
                        egui::RichText::new(format!("{:>5}", row + 1))
                            .monospace()
                            .color(theme::LINE_NUMBER),
                    );
                    ui.add(
                        egui::Label::new(highlighted(ui, lines[row].0, lines[row].1))
                            .selectable(true)
                            .extend(),
                    );
                });
            }
        });
}

/// It never fails, so that half-typed text is shown too.
pub fn highlighted(ui: &Ui, mut text: &str, mut in_comment: bool) -> LayoutJob {
    let (mut job, font) = (
        LayoutJob::default(),
        TextStyle::Monospace.resolve(ui.style()),
    );
    while let Some(first) = text.chars().next() {
        let after = &text[first.len_utf8()..];
        let until =
            |ends: fn(char) -> bool| first.len_utf8() + after.find(ends).unwrap_or(after.len());
        let (length, colour) = match first {
            _ if std::mem::take(&mut in_comment) || text.starts_with("<!--") => (
                text.find("-->").map_or(text.len(), |end| end + 3),
                theme::QUIET_TEXT,
            ),
            '"' | '\'' => (
                after.find(first).map_or(text.len(), |end| end + 2),
                theme::ACCENT,
            ),
            '<' => (
                until(|next| next.is_whitespace() || next == '>' || next == '<'),
                theme::XML_NAME,
            ),
            '>' | '/' => (1, theme::XML_NAME),
            _ => (until(|next| "<>/\"'".contains(next)), theme::TEXT),
        };
        job.append(
            &text[..length],
            0.0,
            TextFormat::simple(font.clone(), colour),
        );
        text = &text[length..];
    }
    job
}
