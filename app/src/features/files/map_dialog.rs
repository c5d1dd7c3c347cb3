//! The dialog that previews a town or a world from another program's map, and says what was assumed.

use super::answer::Answer;
use super::height_map_preview::SourceImage;
use super::map_controls::{self, Backdrop};
use super::map_preview::{MapPreview, MapPreviewer};
use crate::document::BackgroundEdit;
use crate::features::choices;
use crate::ui::{Choice, modal, note, sentence_case, theme};
use crate::worker::Latest;
use egui::{ColorImage, ScrollArea, TextureOptions, Ui};
use std::path::PathBuf;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{Edit, ImportAzgaar, ImportTown};
use worldloom_authoring::import::maps::{ImportedMap, read_map_file};
use worldloom_runtime::{Error, Result};

/// The images get the window's height less what the controls need, within these limits.
const CONTROLS_HEIGHT: f32 = 400.0;
const MIN_IMAGE_HEIGHT: f32 = 110.0;
const MAX_IMAGE_HEIGHT: f32 = 380.0;
/// Fixed, so that the controls do not move under the pointer as the notes change.
const NOTES_HEIGHT: f32 = 120.0;

pub struct MapDialog {
    file_name: String,
    import: Import,
    worker: Latest<Edit, MapPreview>,
    /// The last preview that succeeded.
    preview: Option<MapPreview>,
    error: Option<Error>,
}

/// The settings chosen so far, and what they are chosen from.
enum Import {
    Town {
        edit: ImportTown,
        styles: Vec<Choice<Option<String>>>,
    },
    World {
        edit: ImportAzgaar,
        source: SourceImage,
    },
}

impl Import {
    fn edit(&self) -> Edit {
        match self {
            Self::Town { edit, .. } => edit.clone().into(),
            Self::World { edit, .. } => edit.clone().into(),
        }
    }
}

impl MapDialog {
    /// Reads the file, so call it on a worker.
    pub fn open(window: &egui::Context, project: Project, file: PathBuf) -> Result<Self> {
        let file_name = file
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let import = match read_map_file(&file)? {
            ImportedMap::Town(_) => Import::Town {
                edit: ImportTown {
                    file,
                    ..Default::default()
                },
                styles: Choice::or_none("Its community's", choices::styles(&project)),
            },
            ImportedMap::World(map) => {
                let pixels = ImportAzgaar::picture(&map);
                let image =
                    ColorImage::from_rgb(pixels.size().into(), pixels.cells().as_flattened());
                Import::World {
                    edit: ImportAzgaar {
                        file,
                        ..Default::default()
                    },
                    source: SourceImage {
                        texture: window.load_texture("states", image, TextureOptions::LINEAR),
                        size: map.size_px.ceil().as_usizevec2().into(),
                        unit: "pixels",
                    },
                }
            }
        };
        let mut previewer = MapPreviewer::new(window, project);
        let mut worker = Latest::new(window, move |edit| previewer.preview(&edit));
        worker.request(import.edit());
        Ok(Self {
            file_name,
            import,
            worker,
            preview: None,
            error: None,
        })
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// Returns the preview, if it is up to date with the settings and there is no error.
    fn finished_preview(&self) -> Option<&MapPreview> {
        self.preview
            .as_ref()
            .filter(|_| !self.is_busy() && self.error.is_none())
    }

    /// Returns the import edit together with the previewed project, ready to apply.
    pub fn result(&self) -> Option<BackgroundEdit> {
        let preview = self.finished_preview()?;
        Some(BackgroundEdit::new(
            &self.import.edit(),
            preview.project.clone(),
            preview.applied.clone(),
        ))
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        while let Some(result) = self.worker.poll() {
            self.error = None;
            match result {
                Ok(preview) => self.preview = Some(preview),
                Err(error) => self.error = Some(error),
            }
        }
        // The Enter that ends the typing of a number must not also accept the dialog.
        let was_typing = ui.ctx().text_edit_focused();
        ui.heading(&self.file_name);

        let before = self.import.edit();
        let spare_height = ui.ctx().content_rect().height() - CONTROLS_HEIGHT;
        let backdrop = Backdrop {
            preview: self.preview.as_ref(),
            image_height: spare_height.clamp(MIN_IMAGE_HEIGHT, MAX_IMAGE_HEIGHT),
        };
        let verb = match &mut self.import {
            Import::Town { edit, styles } => {
                map_controls::town(ui, edit, styles, backdrop);
                "Add this town"
            }
            Import::World { edit, source } => {
                map_controls::world(ui, edit, source, backdrop);
                "Use this world"
            }
        };
        if self.import.edit() != before {
            self.worker.request(self.import.edit());
        }
        self.notes(ui);

        let mut is_accepted = false;
        let is_closed = modal::buttons(ui, "Cancel", |ui| {
            ui.add_enabled_ui(self.finished_preview().is_some(), |ui| {
                is_accepted = modal::default_button(ui, verb) && ui.is_enabled() && !was_typing;
            });
            if self.is_busy() {
                ui.spinner();
            }
        });
        if is_closed {
            return Some(Answer::Dismiss);
        }
        is_accepted.then_some(Answer::UseMap)
    }

    /// Shows the error, or else what the import assumed and left out.
    fn notes(&self, ui: &mut Ui) {
        let area = ScrollArea::vertical().auto_shrink(false);
        area.max_height(NOTES_HEIGHT)
            .min_scrolled_height(NOTES_HEIGHT)
            .show(ui, |ui| {
                if let Some(error) = &self.error {
                    ui.colored_label(theme::ERROR, error.to_string());
                    return;
                }
                let mut text = String::new();
                if matches!(self.import, Import::World { .. }) {
                    text +=
                        "This replaces the land and all that is on it. Undo brings them back.\n";
                }
                for assumption in self
                    .preview
                    .iter()
                    .flat_map(|preview| &preview.applied.notes)
                {
                    text += &format!("{}.\n", sentence_case(assumption));
                }
                note(ui, text.trim_end());
            });
    }
}
