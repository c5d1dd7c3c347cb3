//! The dialog that previews a height map, and lets the designer crop, scale and flip it.

use super::answer::Answer;
use super::height_map_crop::{crop_image, crop_rows};
use super::height_map_preview::{HeightMapPreview, Previewer};
use super::height_map_rows::{flip_row, reading_rows, scale_rows, terraces_row};
use crate::document::BackgroundEdit;
use crate::ui::{modal, note, sentence_case, theme};
use crate::worker::Latest;
use egui::{Image, Ui, vec2};
use std::path::PathBuf;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{Applied, ImportHeightMap};
use worldloom_authoring::project::{HeightSource, Springs};
use worldloom_runtime::{Error, Result};

/// The images get the window's height less what the controls need, within these limits.
const CONTROLS_HEIGHT: f32 = 540.0;
const MIN_IMAGE_HEIGHT: f32 = 110.0;
const MAX_IMAGE_HEIGHT: f32 = 246.0;
/// Fixed, so that the controls do not move under the pointer as the notes change.
const NOTES_HEIGHT: f32 = 96.0;

pub struct HeightMapDialog {
    file_name: String,
    /// Whether the project has sculpting, ground paint or edited river sources, which would carry
    /// over to the new terrain.
    has_sculpting: bool,
    /// The import settings chosen so far.
    edit: ImportHeightMap,
    worker: Latest<ImportHeightMap, HeightMapPreview>,
    /// The last preview that succeeded.
    preview: Option<HeightMapPreview>,
    error: Option<Error>,
}

impl HeightMapDialog {
    /// Reads the file and makes the first preview, so call it on a worker.
    pub fn open(window: &egui::Context, project: Project, path: PathBuf) -> Result<Self> {
        let file = HeightSource::import(&path)?;
        let file_name = file.name().to_owned();
        let has_sculpting = !project.sculpt.is_blank()
            || !project.ground_paint.is_blank()
            || project.springs != Springs::default();
        let edit = ImportHeightMap {
            file: path,
            ..Default::default()
        };

        // The dialog opens even if there is no preview, so that the designer can enter what is
        // missing, such as a RAW file's layout or a width.
        let mut previewer = Previewer::new(window, project, file);
        let (preview, error) = match previewer.preview(&edit) {
            Ok(preview) => (Some(preview), None),
            Err(error) => (None, Some(error)),
        };
        let worker = Latest::new(window, move |edit| previewer.preview(&edit));
        Ok(Self {
            file_name,
            has_sculpting,
            edit,
            worker,
            preview,
            error,
        })
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// Returns the preview, if it is up to date with the settings and there is no error.
    fn finished_preview(&self) -> Option<&HeightMapPreview> {
        if self.is_busy() || self.error.is_some() {
            return None;
        }
        self.preview.as_ref()
    }

    /// Returns the import edit together with the previewed project, ready to apply.
    pub fn result(&self) -> Option<BackgroundEdit> {
        let project = self.finished_preview()?.project.clone();
        Some(BackgroundEdit::new(
            &self.edit.clone().into(),
            project,
            Applied::default(),
        ))
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        self.poll();
        // The Enter that ends the typing of a number must not also accept the dialog.
        let was_typing = ui.ctx().text_edit_focused();
        ui.heading(&self.file_name);

        let edit = self.controls(ui);
        if edit != self.edit {
            self.worker.request(edit.clone());
            self.edit = edit;
        }
        self.notes(ui);

        let mut is_accepted = false;
        let is_closed = modal::buttons(ui, "Cancel", |ui| {
            ui.add_enabled_ui(self.finished_preview().is_some(), |ui| {
                is_accepted =
                    modal::default_button(ui, "Use this land") && ui.is_enabled() && !was_typing;
            });
            if self.is_busy() {
                ui.spinner();
            }
        });
        if is_closed {
            return Some(Answer::Dismiss);
        }
        is_accepted.then_some(Answer::UseHeightMap)
    }

    fn poll(&mut self) {
        while let Some(result) = self.worker.poll() {
            self.error = None;
            match result {
                Ok(preview) => self.preview = Some(preview),
                Err(error) => self.error = Some(error),
            }
        }
    }

    /// Shows the file and its read options on the left, and the resulting world and its scale on
    /// the right. Returns the settings, with this frame's changes.
    fn controls(&self, ui: &mut Ui) -> ImportHeightMap {
        let mut edit = self.edit.clone();
        let window_height = ui.ctx().content_rect().height();
        let image_height =
            (window_height - CONTROLS_HEIGHT).clamp(MIN_IMAGE_HEIGHT, MAX_IMAGE_HEIGHT);
        let map = self
            .preview
            .as_ref()
            .and_then(|preview| preview.project.height_map.as_ref());

        ui.columns_const(|[left, right]| {
            if let Some(preview) = &self.preview {
                crop_image(left, &preview.source, image_height, &mut edit.crop);
                crop_rows(left, &preview.source, &mut edit.crop);
                flip_row(left, &mut edit);

                let image = Image::new(&preview.map).max_height(image_height);
                right.add_sized([right.available_width(), image_height], image);
            }
            let terrain = self
                .preview
                .as_ref()
                .map(|preview| &preview.project.terrain);
            scale_rows(right, terrain, map, &mut edit);
            reading_rows(left, map, &mut edit);
            if map.is_some_and(|map| map.terrace_m().is_some()) {
                terraces_row(left, &mut edit);
            }
        });
        if self.has_sculpting {
            ui.checkbox(
                &mut edit.clear_sculpting,
                "Clear my sculpting, ground paint and river sources, which otherwise carry over",
            );
        }
        edit
    }

    /// Shows the error, or else the assumptions that the import made.
    fn notes(&self, ui: &mut Ui) {
        let mut text = String::new();
        if let Some(preview) = &self.preview {
            for assumption in &preview.notes {
                text += &format!("{}.\n", sentence_case(assumption));
            }
        }
        text += "Importing moves communities onto usable land, and turns off erosion, rivers and \
                 lakes.";

        ui.allocate_ui(vec2(ui.available_width(), NOTES_HEIGHT), |ui| {
            ui.set_min_height(NOTES_HEIGHT);
            if let Some(error) = &self.error {
                ui.colored_label(theme::ERROR, error.to_string());
            } else {
                note(ui, text);
            }
        });
    }
}
