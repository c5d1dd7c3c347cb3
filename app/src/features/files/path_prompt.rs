//! The dialog that asks for a file or a folder, shared by open, save, import and export.

use super::answer::{Answer, ClosingAction, Overwrite};
use super::export_form::ExportForm;
use super::path_field::{PathField, PathKind};
use crate::features::FileDialog;
use crate::ui::{modal, note, primary_button, row, theme};
use egui::Ui;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use worldloom_authoring::edit::PaintedMap;
use worldloom_authoring::import::{FileKind, maps};
use worldloom_runtime::{Error, World};

pub struct PathPrompt {
    pub purpose: FileDialog,
    pub field: PathField,
    /// Why the last attempt failed.
    pub error: Option<Error>,
    /// For a save: the New, Open or Quit that follows it.
    pub departure: Option<ClosingAction>,
    /// For an export: its options.
    pub export: Option<ExportForm>,
}

impl PathPrompt {
    pub fn new(purpose: FileDialog, path: &Path) -> Self {
        Self {
            purpose,
            field: PathField::new(path.display().to_string()),
            error: None,
            departure: None,
            export: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.export.as_ref().is_some_and(ExportForm::is_busy)
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        world: Option<&Arc<World>>,
        is_job_running: bool,
    ) -> Option<Answer> {
        let wording = PromptText::of(&self.purpose);
        ui.heading(wording.title);
        if is_job_running {
            if let Some(export) = &self.export {
                export.show_progress(ui);
            }
            ui.disable();
        }
        if let Some(export) = &mut self.export {
            export.show(ui, world);
        }

        let label = match wording.kind {
            PathKind::Folder => "Folder",
            PathKind::FileOrFolder { .. } => "File or folder",
            PathKind::ExistingFile { .. } | PathKind::NewFile { .. } => "File",
        };
        let is_entered = row(ui, label, &wording.help, |ui, label_id| {
            self.field
                .show(ui, label_id, &wording.kind, &mut self.error)
        });
        note(ui, &wording.help);
        if let Some(error) = &self.error {
            ui.colored_label(theme::ERROR, error.to_string());
        }

        let would_replace = matches!(self.error, Some(Error::WouldReplace { .. }));
        let verb = if would_replace {
            "Replace it"
        } else {
            wording.verb
        };
        let mut is_pressed = false;
        let is_closed = modal::buttons(ui, "Cancel", |ui| {
            ui.add_enabled_ui(!self.field.is_empty(), |ui| {
                is_pressed = primary_button(ui, verb).clicked()
            });
            if is_job_running {
                ui.spinner();
            }
        });

        if is_closed {
            return Some(Answer::Dismiss);
        }
        if self.field.is_empty() || !(is_pressed || is_entered) {
            return None;
        }
        self.error = None;
        self.field.take_focus();
        // Only a click on the button confirms an overwrite. Enter never does.
        let overwrite = if is_pressed && would_replace {
            Overwrite::Confirmed
        } else {
            Overwrite::NotConfirmed
        };
        Some(Answer::UsePath(overwrite))
    }
}

/// What the dialog says, and what it browses for.
struct PromptText {
    title: &'static str,
    /// The main button's label.
    verb: &'static str,
    help: String,
    kind: PathKind,
}

impl PromptText {
    fn of(purpose: &FileDialog) -> Self {
        match purpose {
            FileDialog::New | FileDialog::Open => Self::folder(
                "Open a project",
                "Open",
                "Choose the project's folder, which contains project.xml.",
            ),
            FileDialog::SaveAs => Self::folder(
                "Save the project",
                "Save",
                "A project is saved as a folder. The folder is created if it does not exist.",
            ),
            FileDialog::Export => Self::folder(
                "Export the world",
                "Export",
                "Only the files that have changed are written again.",
            ),
            FileDialog::ImportKit => Self {
                title: "Import a kit",
                verb: "Import",
                help: "An OBJ, glTF or GLB file, or a folder of them, to copy into the project."
                    .into(),
                kind: PathKind::FileOrFolder {
                    kind: "Meshes",
                    extensions: FileKind::Mesh.extensions(),
                },
            },
            FileDialog::ImportStamp => Self {
                title: "Stamp a height map",
                verb: "Stamp",
                ..Self::of(&FileDialog::ImportHeightMap)
            },
            FileDialog::ImportHeightMap => Self {
                title: "Import a height map",
                verb: "Preview",
                help: format!(
                    "{}. It may be zipped, or a folder of adjoining tiles.",
                    FileKind::HeightMap.format_names()
                ),
                kind: PathKind::FileOrFolder {
                    kind: "Height maps",
                    extensions: FileKind::HeightMap.extensions(),
                },
            },
            FileDialog::ImportTownOrWorld => Self::town_or_world(),
            FileDialog::ImportTexture(_)
            | FileDialog::ImportFinishPicture { .. }
            | FileDialog::ImportLayerPicture { .. } => Self {
                title: "Choose a picture",
                verb: "Use it",
                help: FileKind::Picture.format_names(),
                kind: any_picture(),
            },
            FileDialog::ImportMap(map) => Self {
                title: match map {
                    PaintedMap::Communities => "Import a community map",
                    PaintedMap::Resources => "Import a resource map",
                },
                verb: "Import",
                help: map_help(*map).into(),
                kind: any_picture(),
            },
            FileDialog::ExportMap(map) => Self {
                title: match map {
                    PaintedMap::Communities => "Export the community map",
                    PaintedMap::Resources => "Export the resource map",
                },
                verb: "Export",
                help: map_help(*map).into(),
                kind: PathKind::NewFile {
                    kind: "Pictures",
                    extension: "png",
                },
            },
            FileDialog::SavePhoto(_) => Self {
                title: "Save the picture",
                verb: "Save",
                help: "Renders the picture at its full size, which may take a moment.".into(),
                kind: PathKind::NewFile {
                    kind: "Pictures",
                    extension: "png",
                },
            },
            FileDialog::SaveModel(_) => Self {
                title: "Save the model",
                verb: "Save",
                help: "Saves the model as a GLB file, at its finest level of detail.".into(),
                kind: PathKind::NewFile {
                    kind: "Binary glTF",
                    extension: "glb",
                },
            },
        }
    }

    fn town_or_world() -> Self {
        Self {
            title: "Import a town or a world",
            verb: "Preview",
            help: "A town from Watabou's generator (JSON) or from OpenStreetMap (.osm, .osm.gz or \
                   GeoJSON), or a world from Azgaar's generator (its full JSON)."
                .into(),
            kind: PathKind::ExistingFile {
                kind: "Maps",
                extensions: maps::EXTENSIONS.into(),
            },
        }
    }

    fn folder(title: &'static str, verb: &'static str, help: &str) -> Self {
        Self {
            title,
            verb,
            help: help.into(),
            kind: PathKind::Folder,
        }
    }
}

fn any_picture() -> PathKind {
    PathKind::ExistingFile {
        kind: "Pictures",
        extensions: FileKind::Picture.extensions(),
    }
}

fn map_help(map: PaintedMap) -> &'static str {
    match map {
        PaintedMap::Communities => {
            "Each colour is a community, and a new colour creates a community. \
             Transparent areas are unclaimed."
        }
        PaintedMap::Resources => {
            "Red is wood, green is iron and blue is stone. Transparent areas keep the generated \
             amounts."
        }
    }
}

/// Returns a dialog's initial path: beside the project's folder, or else in the user's home.
pub fn suggested_path(purpose: &FileDialog, world_name: &str, folder: Option<&Path>) -> PathBuf {
    let base = match folder {
        Some(folder) => folder.to_owned(),
        None => std::env::home_dir()
            .unwrap_or_default()
            .join(folder_name(world_name)),
    };
    let with_suffix = |suffix: &str| PathBuf::from(format!("{}-{suffix}", base.display()));
    match purpose {
        FileDialog::SaveAs if folder.is_none() => base,
        FileDialog::SaveAs => with_suffix("copy"),
        FileDialog::Export => with_suffix("export"),
        FileDialog::ImportMap(map) | FileDialog::ExportMap(map) => {
            with_suffix(&format!("{}.png", map.name().replace(' ', "-")))
        }
        FileDialog::SavePhoto(_) => with_suffix("photo.png"),
        FileDialog::SaveModel(generator) => base.with_file_name(format!("{generator}.glb")),
        _ => PathBuf::new(),
    }
}

/// "The Green Isles" becomes `the-green-isles`.
fn folder_name(world_name: &str) -> String {
    let lowercase = world_name.to_lowercase();
    let words: Vec<&str> = lowercase
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() {
        return "world".into();
    }
    words.join("-")
}
