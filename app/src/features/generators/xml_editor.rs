//! The Generators tab's XML panel. It edits a generator file, with any error shown at its line, or
//! shows the generated `world.xml` read-only.

use super::editor::{GeneratorEditor, XmlSource};
use crate::features::Context;
use crate::ui::{theme, xml_view};
use egui::text_edit::TextEditOutput;
use egui::{Align, Align2, ComboBox, Frame, ScrollArea, TextBuffer, TextEdit, TextStyle, Ui, vec2};
use worldloom_authoring::edit::{FileContents, ReplaceFile};
use worldloom_authoring::project::SourceFile;
use worldloom_runtime::Error;
use worldloom_runtime::xml::decode_text;

const EMITTED_LABEL: &str = "world.xml, as emitted";
const FILE_LIST_WIDTH: f32 = 220.0;
const FILE_LIST_HEIGHT: f32 = 480.0;
/// The room for line numbers, left of the text.
const GUTTER_WIDTH: f32 = 44.0;
/// Between the end of a line and its error message.
const MESSAGE_GAP: f32 = 16.0;
const ERROR_LINE_OPACITY: f32 = 0.18;

/// An error at one line of a generator file.
struct LineError {
    file: String,
    /// Counted from 1.
    line: usize,
    /// The first line of the error's message.
    message: String,
    /// Whether the designer has just clicked "Go to the error".
    scrolls_into_view: bool,
}

/// Shows the panel. `preview_error` is the error from building the generator's preview, if any.
pub fn show(
    ui: &mut Ui,
    editor: &mut GeneratorEditor,
    context: &mut Context<'_>,
    preview_error: Option<&Error>,
) {
    let files = &context.project.generators;
    // Look the file up only once: while it is half typed it does not parse, so the generator index
    // no longer knows which generators it defines.
    let source = editor.xml_source.get_or_insert_with(|| {
        match context.generator_index.file_of(&editor.generator) {
            Some(name) => XmlSource::File(name.to_owned()),
            None => XmlSource::Emitted,
        }
    });
    let mut error = LineError::of(preview_error)
        .or_else(|| LineError::of(context.document.generation.error()))
        .filter(|error| files.iter().any(|file| file.name == error.file));

    ui.horizontal(|ui| {
        file_list(ui, source, files);
        if let Some(error) = &mut error {
            let button = ui.button(format!("Go to the error, on line {}", error.line));
            if button.clicked() {
                *source = XmlSource::File(error.file.clone());
                error.scrolls_into_view = true;
            }
        }
    });

    let open_file = match source {
        XmlSource::File(name) => files.iter().find(|file| file.name == *name),
        XmlSource::Emitted => None,
    };
    if let Some(file) = open_file {
        let error = error.filter(|error| error.file == file.name);
        if let Some(text) = file_editor(ui, file, error.as_ref()) {
            context.edit(ReplaceFile {
                file: file.name.clone(),
                text: FileContents::Text(text),
            });
        }
    } else if let Some(world) = context.world() {
        xml_view::read_only(ui, &world.parts.xml);
    }
}

impl LineError {
    /// Returns `None` unless there is an error that names a line.
    fn of(error: Option<&Error>) -> Option<Self> {
        let Error::Text {
            file,
            line,
            message,
        } = error?
        else {
            return None;
        };
        Some(Self {
            file: file.clone(),
            line: *line as usize,
            message: message.lines().next().unwrap_or_default().to_owned(),
            scrolls_into_view: false,
        })
    }
}

fn file_list(ui: &mut Ui, source: &mut XmlSource, files: &[SourceFile]) {
    let label = match source {
        XmlSource::Emitted => EMITTED_LABEL.to_owned(),
        XmlSource::File(name) => name.clone(),
    };
    ComboBox::from_id_salt("file")
        .selected_text(label)
        .width(FILE_LIST_WIDTH)
        .height(FILE_LIST_HEIGHT)
        .show_ui(ui, |ui| {
            ui.selectable_value(source, XmlSource::Emitted, EMITTED_LABEL);
            for file in files {
                ui.selectable_value(source, XmlSource::File(file.name.clone()), &file.name);
            }
        });
}

/// Shows a file in a text editor, and returns its text if that has changed.
fn file_editor(ui: &mut Ui, file: &SourceFile, error: Option<&LineError>) -> Option<String> {
    let mut text = decode_text(&file.name, &file.bytes).ok()?;
    let mut is_changed = false;
    ScrollArea::both()
        .id_salt(&file.name)
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.add_space(GUTTER_WIDTH);
                let field = xml_field(ui, &mut text);
                annotate_lines(ui, &field, error);
                is_changed = field.response.changed();
            });
        });
    is_changed.then_some(text)
}

fn xml_field(ui: &mut Ui, text: &mut String) -> TextEditOutput {
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _wrap_width| {
        let starts_in_comment = false;
        let job = xml_view::highlighted(ui, text.as_str(), starts_in_comment);
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    let field = TextEdit::multiline(text)
        .code_editor()
        .frame(Frame::NONE)
        .desired_width(f32::INFINITY)
        .layouter(&mut layouter)
        .show(ui);
    ui.ctx()
        .accesskit_node_builder(field.response.id, |node| node.set_label("XML"));
    field
}

/// Numbers the lines in the gutter, and marks the one that has the error.
fn annotate_lines(ui: &Ui, field: &TextEditOutput, error: Option<&LineError>) {
    let painter = ui.painter();
    let font = TextStyle::Monospace.resolve(ui.style());

    for (line, row) in (1..).zip(&field.galley.rows) {
        let text_rect = row.rect().translate(field.galley_pos.to_vec2());
        let whole_line = text_rect
            .with_min_x(field.galley_pos.x - GUTTER_WIDTH)
            .with_max_x(ui.clip_rect().max.x);

        if let Some(error) = error
            && error.line == line
        {
            let tint = theme::ERROR.gamma_multiply(ERROR_LINE_OPACITY);
            painter.rect_filled(whole_line, 0.0, tint);
            let at = text_rect.right_top() + vec2(MESSAGE_GAP, 0.0);
            painter.text(
                at,
                Align2::LEFT_TOP,
                &error.message,
                font.clone(),
                theme::ERROR,
            );
            if error.scrolls_into_view {
                ui.scroll_to_rect(whole_line, Some(Align::Center));
            }
        }

        if ui.is_rect_visible(whole_line) {
            let at = whole_line.left_top() + vec2(GUTTER_WIDTH - theme::GAP, 0.0);
            painter.text(
                at,
                Align2::RIGHT_TOP,
                line,
                font.clone(),
                theme::LINE_NUMBER,
            );
        }
    }
}
