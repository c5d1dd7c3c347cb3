//! XML to read, with highlighting. Only the lines in view are laid out.

use crate::editor::theme;
use egui::text::{LayoutJob, TextFormat};
use egui::{TextStyle, Ui};

pub fn world_xml(ui: &mut Ui, xml: &str) {
    ui.horizontal(|ui| {
        ui.label(worldloom_core::world::WORLD_FILE);
        if ui.button("Copy").on_hover_text("Copy all of it").clicked() {
            ui.ctx().copy_text(xml.to_owned());
        }
    });
    let lines: Vec<&str> = xml.lines().collect();
    ui.spacing_mut().item_spacing.y = 2.0;
    egui::ScrollArea::both().auto_shrink(false).show_rows(
        ui,
        ui.text_style_height(&TextStyle::Monospace),
        lines.len(),
        |ui, rows| {
            for row in rows {
                ui.add(egui::Label::new(highlighted(ui, row + 1, lines[row])).selectable(true).extend());
            }
        },
    );
}

fn highlighted(ui: &Ui, number: usize, line: &str) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut add = |text: &str, colour| {
        job.append(text, 0.0, TextFormat::simple(TextStyle::Monospace.resolve(ui.style()), colour))
    };
    add(&format!("{number:>5}  "), theme::QUIET_TEXT.gamma_multiply(0.6));
    if line.trim_start().starts_with("<!--") || !line.contains(['<', '=']) {
        add(line, theme::QUIET_TEXT);
        return job;
    }
    // Emitted values never span lines, so every other piece between quotes is a value.
    for (index, piece) in line.split_inclusive('"').enumerate() {
        match piece.strip_suffix('"').filter(|_| index % 2 == 1) {
            Some(value) => {
                [(value, theme::ACCENT), ("\"", theme::TEXT)].into_iter().for_each(|(text, colour)| add(text, colour))
            }
            None => piece
                .split_inclusive(' ')
                .for_each(|word| add(word, if word.contains(['<', '>']) { theme::XML_NAME } else { theme::TEXT })),
        }
    }
    job
}
