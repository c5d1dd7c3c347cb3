//! A generator file to edit in place, with any error shown at its line; or the emitted XML, to read.

use super::Desk;
use crate::editor::tabs::xml_view::{self, highlighted};
use crate::editor::theme;
use egui::{Align2, TextStyle, Ui, vec2};
use worldloom_authoring::edit::generators::Edit;
use worldloom_runtime::Error;
use worldloom_runtime::xml::decode_text;

const EMITTED: &str = "world.xml, as emitted";
const GUTTER: f32 = 44.0;

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>) {
    let (editor, files) = (desk.editor, &desk.editor.project().generators);
    // Kept from the first time, since a file that is half typed no longer says what it defines.
    let name = desk.bench.xml_file.get_or_insert_with(|| {
        desk.catalogue
            .file_of(&desk.bench.generator)
            .unwrap_or_default()
            .to_owned()
    });
    let fault = [&editor.workshop.error, &editor.generation.error]
        .into_iter()
        .find_map(|error| match error {
            Some(Error::Text {
                file,
                line,
                message,
            }) => Some((file, *line as usize, message)),
            _ => None,
        });
    let jumps = ui
        .horizontal(|ui| {
            egui::ComboBox::from_id_salt("file")
                .selected_text(if name.is_empty() {
                    EMITTED
                } else {
                    name.as_str()
                })
                .width(220.0)
                .height(480.0)
                .show_ui(ui, |ui| {
                    ui.selectable_value(name, String::new(), EMITTED);
                    files.iter().for_each(|file| {
                        _ = ui.selectable_value(name, file.name.clone(), &file.name)
                    });
                });
            let fault = fault.filter(|(file, ..)| files.iter().any(|own| own.name == **file));
            fault
                .filter(|(_, line, _)| {
                    ui.button(format!("Go to the error, on line {line}"))
                        .clicked()
                })
                .map(|(file, ..)| name.clone_from(file))
                .is_some()
        })
        .inner;
    let Some(file) = files.iter().find(|file| file.name == *name) else {
        return editor
            .world()
            .into_iter()
            .for_each(|world| xml_view::lines(ui, &world.parts.xml));
    };
    let Ok(mut text) = decode_text(&file.name, &file.bytes) else {
        return;
    };
    let fault = fault.filter(|(named, ..)| **named == file.name);
    let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _| {
        ui.fonts_mut(|fonts| fonts.layout_job(highlighted(ui, text.as_str(), false)))
    };
    let has_changed = egui::ScrollArea::both()
        .id_salt(&file.name)
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.add_space(GUTTER);
                let field = egui::TextEdit::multiline(&mut text)
                    .code_editor()
                    .frame(egui::Frame::NONE)
                    .desired_width(f32::INFINITY);
                let output = field.layouter(&mut layouter).show(ui);
                ui.ctx()
                    .accesskit_node_builder(output.response.id, |node| node.set_label("XML"));
                let (painter, font) = (ui.painter(), TextStyle::Monospace.resolve(ui.style()));
                for (line, row) in (1..).zip(&output.galley.rows) {
                    let place = row.rect().translate(output.galley_pos.to_vec2());
                    let strip = place
                        .with_min_x(output.galley_pos.x - GUTTER)
                        .with_max_x(ui.clip_rect().max.x);
                    if let Some((.., message)) = fault.filter(|fault| fault.1 == line) {
                        painter.rect_filled(strip, 0.0, theme::ERROR.gamma_multiply(0.18));
                        painter.text(
                            place.right_top() + vec2(16.0, 0.0),
                            Align2::LEFT_TOP,
                            message.lines().next().unwrap_or_default(),
                            font.clone(),
                            theme::ERROR,
                        );
                        jumps.then(|| ui.scroll_to_rect(strip, Some(egui::Align::Center)));
                    }
                    if ui.is_rect_visible(strip) {
                        painter.text(
                            strip.left_top() + vec2(GUTTER - 8.0, 0.0),
                            Align2::RIGHT_TOP,
                            line,
                            font.clone(),
                            theme::LINE_NUMBER,
                        );
                    }
                }
                output.response.changed()
            })
            .inner
        })
        .inner;
    if has_changed {
        desk.edit(
            "edit XML",
            Edit::SetText {
                file: file.name.clone(),
                text,
            },
        );
    }
}
