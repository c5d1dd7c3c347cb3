//! Handles the button that was pressed in a file dialog, mostly by starting a background job.
//!
//! A dialog stays open while its job runs. That blocks edits, which the job's result would
//! overwrite.

use super::answer::{Answer, ClosingAction, Overwrite};
use super::dialog::Dialog;
use super::height_map_dialog::HeightMapDialog;
use super::jobs::{self, Outcome, WorldExport};
use super::leaving;
use super::map_dialog::MapDialog;
use super::state::Files;
use crate::document::{OpenProject, Recovered};
use crate::features::{FileDialog, Request};
use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{
    AddStamp, Created, Edit, ImportFinishPicture, ImportKit, ImportLayerPicture, ImportMap,
    ImportTexture,
};
use worldloom_authoring::project::Object;
use worldloom_authoring::store::Replace;
use worldloom_runtime::{Result, World};

pub fn act_on(files: &mut Files, answer: Answer, document: &mut OpenProject) {
    match answer {
        Answer::Dismiss => files.dialog = None,
        Answer::StartFrom(preset) => leaving::leave(files, ClosingAction::New(preset), document),
        Answer::UsePath(overwrite) => use_path(files, overwrite, document),
        Answer::UseHeightMap => {
            if let Some(Dialog::HeightMap(dialog)) = &files.dialog
                && let Some(result) = dialog.result()
            {
                document.finish_background_edit(result);
                files.requests.push(Request::LandReplaced);
                files.dialog = None;
            }
        }
        Answer::UseMap => {
            if let Some(Dialog::Map(dialog)) = &files.dialog
                && let Some(result) = dialog.result()
            {
                match document.finish_background_edit(result).created {
                    Some(Created::Town(id)) => {
                        let town = Object::Town(id);
                        files
                            .requests
                            .extend([Request::Open(town.clone()), Request::GoTo(town)]);
                    }
                    _ => files.requests.push(Request::LandReplaced),
                }
                files.dialog = None;
            }
        }
        Answer::SaveFirst => {
            if let Some(Dialog::Unsaved(departure)) = files.dialog.take() {
                leaving::save_then(files, Some(departure), document);
            }
        }
        Answer::DiscardChanges => {
            if let Some(Dialog::Unsaved(departure)) = files.dialog.take() {
                leaving::leave_now(files, departure);
            }
        }
        Answer::Recover => {
            if let Some(autosave) = document.autosaver.on_offer() {
                let folder = autosave.folder.clone();
                files.dialog = Some(Dialog::Waiting);
                files
                    .jobs
                    .push(|| Ok(Outcome::Recovered(Recovered::read(folder)?.into())));
            }
        }
        Answer::DiscardAutosave => {
            document.autosaver.discard_offer();
            files.offer_recovery(document);
        }
    }
}

/// Starts the open, save, import or export that the path dialog is for, with the path entered in
/// it.
pub fn use_path(files: &mut Files, overwrite: Overwrite, document: &mut OpenProject) {
    let Some(Dialog::Path(prompt)) = &mut files.dialog else {
        return;
    };
    let path = prompt.field.path();
    let project = document.snapshot();
    // Which existing files may be overwritten. `Replace::Own` means those that Worldloom wrote.
    let replace = |default| match overwrite {
        Overwrite::Confirmed => Replace::Anything,
        Overwrite::NotConfirmed => default,
    };

    match prompt.purpose.clone() {
        FileDialog::New | FileDialog::Open => files.open(path, document),
        FileDialog::SaveAs => {
            let departure = prompt.departure.clone();
            leaving::save_to(files, path, replace(Replace::Nothing), departure, document);
        }
        FileDialog::Export => {
            let Some(form) = &mut prompt.export else {
                return;
            };
            files.last_export = form.choice.clone();
            files.last_export_folder = Some(path.clone());
            let export = WorldExport {
                project,
                world: current_world(document),
                choice: form.choice.clone(),
                folder: path,
                replace: replace(Replace::Own),
                progress: form.restart_progress(),
            };
            files.jobs.push(|| export.run());
        }
        FileDialog::ExportMap(map) => {
            // Ask even before replacing an earlier export, which may have been painted on since.
            let replace = replace(Replace::Nothing);
            files
                .jobs
                .push(move || jobs::export_painted_map(&project, map, &path, replace));
        }
        FileDialog::SavePhoto(shot) => {
            let world = current_world(document);
            let replace = replace(Replace::Nothing);
            files
                .jobs
                .push(move || jobs::prepare_photo(&project, world, shot, &path, replace));
        }
        FileDialog::SaveModel(generator) => {
            let replace = replace(Replace::Own);
            files
                .jobs
                .push(move || jobs::export_model(&project, &generator, &path, replace));
        }
        FileDialog::ImportHeightMap => preview(files, |window| {
            Ok(Dialog::HeightMap(
                HeightMapDialog::open(window, project, path)?.into(),
            ))
        }),
        FileDialog::ImportTownOrWorld => preview(files, |window| {
            Ok(Dialog::Map(MapDialog::open(window, project, path)?.into()))
        }),
        FileDialog::ImportTexture(texture) => import(
            files,
            ImportTexture {
                texture,
                file: path,
            },
            project,
        ),
        FileDialog::ImportStamp => {
            let stamp = AddStamp {
                file: path,
                ..AddStamp::default()
            };
            import(files, stamp, project);
        }
        FileDialog::ImportKit => import(files, ImportKit { folder: path }, project),
        FileDialog::ImportMap(map) => import(files, ImportMap { map, file: path }, project),
        FileDialog::ImportLayerPicture { layer, attribute } => {
            let edit = ImportLayerPicture {
                layer,
                attribute: attribute.into(),
                file: path,
            };
            import(files, edit, project);
        }
        FileDialog::ImportFinishPicture {
            style,
            row,
            attribute,
        } => {
            let edit = ImportFinishPicture {
                style,
                row,
                attribute: attribute.into(),
                file: path,
            };
            import(files, edit, project);
        }
    }
}

/// Returns the generated world, unless the project has changed since.
fn current_world(document: &OpenProject) -> Option<Arc<World>> {
    let world = document.world().filter(|_| document.is_world_current());
    world.cloned()
}

/// Reads a map on the worker, and then shows the dialog that previews it.
fn preview(
    files: &mut Files,
    open: impl FnOnce(&egui::Context) -> Result<Dialog> + Send + 'static,
) {
    let window = files.window.clone();
    files
        .jobs
        .push(move || Ok(Outcome::MapRead(open(&window)?)));
}

fn import(files: &mut Files, edit: impl Into<Edit>, project: Project) {
    let edit = edit.into();
    files.jobs.push(|| jobs::import(edit, project));
}
