//! Leads from each dialog to its job, and from each job to the open project.

use super::answer::{Answer, Departure};
use super::dialog::Dialog;
use super::export_form::{ExportChoice, ExportForm};
use super::height_map_dialog::HeightMapDialog;
use super::jobs::{self, Outcome, WorldExport};
use super::new_world::NewWorldDialog;
use super::path_prompt::{PathPrompt, suggested_path};
use crate::document::{OpenProject, Recovered, SaveOutcome};
use crate::features::{FileDialog, Request};
use crate::worker::Queue;
use std::path::{Path, PathBuf};
use worldloom_authoring::Project;
use worldloom_authoring::edit::{
    Applied, Created, Edit, ImportFinishPicture, ImportKit, ImportMap, ImportTexture, PaintedMap,
};
use worldloom_authoring::import::is_mesh;
use worldloom_authoring::store::Replace;
use worldloom_runtime::Error;

const MAX_RECENT: usize = 8;
/// A kit may have a warning for each of its files. The strip shows this many, and counts the rest.
const MAX_WARNINGS: usize = 4;

pub struct Files {
    /// The folders of the last projects, the newest first.
    pub recent: Vec<PathBuf>,
    /// What the export dialog opens with.
    pub last_export: ExportChoice,
    last_export_folder: Option<PathBuf>,
    dialog: Option<Dialog>,
    /// They run in the order that they were asked for.
    jobs: Queue<Outcome>,
    /// For the shell, which collects them with [`Self::poll`].
    requests: Vec<Request>,
    /// Whether the designer has agreed to quit.
    may_close: bool,
    window: egui::Context,
}

// What the shell asks for.
impl Files {
    pub fn new(window: &egui::Context) -> Self {
        Self {
            recent: Vec::new(),
            last_export: ExportChoice::default(),
            last_export_folder: None,
            dialog: None,
            jobs: Queue::new(window),
            requests: Vec::new(),
            may_close: false,
            window: window.clone(),
        }
    }

    /// Opens the editor's first project, and offers any work that an earlier run left unsaved.
    pub fn start(&mut self, project: Project, folder: Option<PathBuf>, document: &mut OpenProject) {
        let is_new = folder.is_none();
        self.adopt(project, folder, document);
        if is_new && let Some(last) = self.recent.first().and_then(|folder| folder.file_name()) {
            document.messages.notify(format!(
                "This is a new world. {} is in the File menu, under Open Recent.",
                last.display()
            ));
        }
        self.offer_recovery(document);
    }

    pub fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    pub fn is_job_running(&self) -> bool {
        self.jobs.is_busy()
    }

    pub fn is_busy(&self) -> bool {
        self.jobs.is_busy() || self.dialog.as_ref().is_some_and(Dialog::is_busy)
    }

    pub fn may_close(&self) -> bool {
        self.may_close
    }

    /// Waits for the jobs that are under way, such as a last save.
    pub fn finish_jobs(&mut self) {
        self.jobs.finish();
    }

    pub fn ask(&mut self, purpose: FileDialog, document: &OpenProject) {
        if purpose == FileDialog::New {
            self.dialog = Some(Dialog::New(NewWorldDialog::new(&self.window)));
            return;
        }
        let mut prompt = suggested_prompt(purpose, document);
        if prompt.purpose == FileDialog::Export {
            if let Some(folder) = &self.last_export_folder {
                prompt = PathPrompt::new(FileDialog::Export, folder);
            }
            prompt.export = Some(ExportForm::new(&self.window, self.last_export.clone()));
        }
        self.show_prompt(prompt);
    }

    pub fn open(&mut self, path: PathBuf, document: &OpenProject) {
        self.leave(Departure::Open(path), document);
    }

    pub fn quit(&mut self, document: &OpenProject) {
        self.leave(Departure::Quit, document);
    }

    pub fn save(&mut self, document: &mut OpenProject) {
        self.save_then(None, document);
    }

    /// An image is taken for `map`, the one that the open tab paints, and else for a height map.
    pub fn take_dropped(
        &mut self,
        path: PathBuf,
        map: Option<PaintedMap>,
        document: &mut OpenProject,
    ) {
        if self.jobs.is_busy() {
            return;
        }
        let is_xml = path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("xml"));
        if is_mesh(&path.to_string_lossy(), &[]) {
            self.show_prompt(PathPrompt::new(FileDialog::ImportKit, &path));
            self.use_path(false, document);
        } else if path.is_dir() || is_xml {
            self.open(path, document);
        } else if let Some(map) = map {
            // It would replace all of the paint, so the designer is asked first.
            self.show_prompt(PathPrompt::new(FileDialog::ImportMap(map), &path));
        } else {
            self.show_prompt(PathPrompt::new(FileDialog::ImportHeightMap, &path));
            self.use_path(false, document);
        }
    }

    pub fn show_dialog(&mut self, document: &mut OpenProject) {
        let Some(dialog) = &mut self.dialog else {
            return;
        };
        if let Some(answer) = dialog.show(&self.window, document, self.jobs.is_busy()) {
            self.act_on(answer, document);
            self.window.request_repaint();
        }
    }

    /// Takes in the jobs that have ended, and returns what the shell must do about them.
    pub fn poll(&mut self, document: &mut OpenProject) -> Vec<Request> {
        while let Some(result) = self.jobs.poll() {
            match result {
                Ok(outcome) => self.finish(outcome, document),
                Err(error) => self.report(error, document),
            }
        }
        std::mem::take(&mut self.requests)
    }
}

// From an answer to a job. A dialog stays up while its job runs, so that nothing is edited that
// the job's result would then replace.
impl Files {
    fn show_prompt(&mut self, prompt: PathPrompt) {
        self.dialog = Some(Dialog::Path(prompt.into()));
    }

    fn act_on(&mut self, answer: Answer, document: &mut OpenProject) {
        match answer {
            Answer::Close => self.dialog = None,
            Answer::StartFrom(preset) => self.leave(Departure::New(preset), document),
            Answer::UsePath { overwrites } => self.use_path(overwrites, document),
            Answer::UseHeightMap => {
                if let Some(Dialog::HeightMap(dialog)) = &self.dialog
                    && let Some(result) = dialog.result()
                {
                    document.finish_background_edit(result);
                    self.requests.push(Request::LandReplaced);
                    self.dialog = None;
                }
            }
            Answer::SaveFirst => {
                if let Some(Dialog::Unsaved(departure)) = self.dialog.take() {
                    self.save_then(Some(departure), document);
                }
            }
            Answer::DiscardChanges => {
                if let Some(Dialog::Unsaved(departure)) = self.dialog.take() {
                    self.leave_now(departure);
                }
            }
            Answer::Recover => {
                if let Some(autosave) = document.autosaver.on_offer() {
                    let folder = autosave.folder.clone();
                    self.dialog = Some(Dialog::Waiting);
                    self.jobs
                        .push(|| Ok(Outcome::Recovered(Recovered::read(folder)?.into())));
                }
            }
            Answer::DiscardAutosave => {
                document.autosaver.discard_offer();
                self.offer_recovery(document);
            }
        }
    }

    fn offer_recovery(&mut self, document: &OpenProject) {
        let autosave = document.autosaver.on_offer();
        self.dialog = autosave.map(|autosave| Dialog::Recover(autosave.describe()));
    }

    /// Starts the job that the open path prompt is for.
    fn use_path(&mut self, overwrites: bool, document: &mut OpenProject) {
        let Some(Dialog::Path(prompt)) = &mut self.dialog else {
            return;
        };
        let path = prompt.field.path();
        let project = document.snapshot();
        let replace = |usual| if overwrites { Replace::Anything } else { usual };

        match prompt.purpose.clone() {
            FileDialog::New | FileDialog::Open => self.open(path, document),
            FileDialog::SaveAs => {
                let departure = prompt.departure.clone();
                self.save_to(path, replace(Replace::Nothing), departure, document);
            }
            FileDialog::Export => {
                let Some(form) = &mut prompt.export else {
                    return;
                };
                self.last_export = form.choice.clone();
                self.last_export_folder = Some(path.clone());
                let export = WorldExport {
                    project,
                    world: if document.is_world_current() {
                        document.world().cloned()
                    } else {
                        None
                    },
                    choice: form.choice.clone(),
                    folder: path,
                    replace: replace(Replace::Own),
                    progress: form.restart_progress(),
                };
                self.jobs.push(|| export.run());
            }
            FileDialog::ExportMap(map) => {
                // Even one that Worldloom wrote may have been painted on since.
                let replace = replace(Replace::Nothing);
                self.jobs
                    .push(move || jobs::export_painted_map(&project, map, &path, replace));
            }
            FileDialog::SaveModel(generator) => {
                let replace = replace(Replace::Own);
                self.jobs
                    .push(move || jobs::export_model(&project, &generator, &path, replace));
            }
            FileDialog::ImportHeightMap => {
                let window = self.window.clone();
                self.jobs.push(move || {
                    Ok(Outcome::HeightMapRead(
                        HeightMapDialog::open(&window, project, path)?.into(),
                    ))
                });
            }
            FileDialog::ImportTexture(texture) => self.import(
                ImportTexture {
                    texture,
                    file: path,
                },
                project,
            ),
            FileDialog::ImportKit => self.import(ImportKit { folder: path }, project),
            FileDialog::ImportMap(map) => self.import(ImportMap { map, file: path }, project),
            FileDialog::ImportFinishPicture {
                style,
                row,
                attribute,
            } => {
                self.import(
                    ImportFinishPicture {
                        style,
                        row,
                        attribute: attribute.into(),
                        file: path,
                    },
                    project,
                );
            }
        }
    }

    fn import(&mut self, edit: impl Into<Edit>, project: Project) {
        let edit = edit.into();
        self.jobs.push(|| jobs::import(edit, project));
    }

    /// Asks first, if work would be lost.
    fn leave(&mut self, departure: Departure, document: &OpenProject) {
        if document.has_unsaved_work() {
            self.dialog = Some(Dialog::Unsaved(departure));
        } else {
            self.leave_now(departure);
        }
    }

    fn leave_now(&mut self, departure: Departure) {
        match departure {
            Departure::New(preset) => {
                self.dialog = Some(Dialog::Waiting);
                self.jobs.push(move || jobs::open_preset(preset));
            }
            Departure::Open(path) => {
                self.show_prompt(PathPrompt::new(FileDialog::Open, &path));
                self.jobs.push(move || jobs::open_project(&path));
            }
            Departure::Quit => {
                self.may_close = true;
                self.window.send_viewport_cmd(egui::ViewportCommand::Close);
            }
        }
    }

    /// Saves to the project's own folder, or asks for one.
    fn save_then(&mut self, departure: Option<Departure>, document: &mut OpenProject) {
        match document.disk.folder() {
            Some(folder) => self.save_to(folder.to_owned(), Replace::Nothing, departure, document),
            None => self.show_prompt(PathPrompt {
                departure,
                ..suggested_prompt(FileDialog::SaveAs, document)
            }),
        }
    }

    fn save_to(
        &mut self,
        folder: PathBuf,
        replace: Replace,
        departure: Option<Departure>,
        document: &mut OpenProject,
    ) {
        match document.disk.save_job(document.snapshot(), folder, replace) {
            Ok(save) => self.jobs.push(|| {
                Ok(Outcome::Saved {
                    outcome: save()?,
                    departure,
                })
            }),
            Err(error) => self.report(error, document),
        }
    }
}

// From a job to the open project.
impl Files {
    fn finish(&mut self, outcome: Outcome, document: &mut OpenProject) {
        match outcome {
            Outcome::Opened { project, folder } => self.adopt(*project, folder, document),
            Outcome::Recovered(recovered) => {
                document.recover(*recovered);
                self.follow_new_project(document);
            }
            Outcome::Saved { outcome, departure } => self.finish_save(outcome, departure, document),
            Outcome::Exported(path) => {
                self.dialog = None;
                document
                    .messages
                    .notify(format!("Exported to {}", path.display()));
            }
            Outcome::HeightMapRead(dialog) => self.dialog = Some(Dialog::HeightMap(dialog)),
            Outcome::Imported { edit, result } => {
                self.dialog = None;
                let applied = document.finish_background_edit(*result);
                report_import(&edit, &applied, document);
                if let Some(Created::KitPiece(name)) = applied.created {
                    self.requests.push(Request::ShowKitPiece(name));
                }
            }
            Outcome::Done => {}
        }
    }

    fn adopt(&mut self, project: Project, folder: Option<PathBuf>, document: &mut OpenProject) {
        let folder = folder.map(|folder| std::path::absolute(&folder).unwrap_or(folder));
        document.replace(project, folder);
        self.follow_new_project(document);
    }

    fn follow_new_project(&mut self, document: &OpenProject) {
        if let Some(folder) = document.disk.folder() {
            self.remember(folder);
        }
        self.dialog = None;
        self.last_export_folder = None;
        self.requests.push(Request::ProjectReplaced);

        let note_fingerprint = document.disk.fingerprint_job();
        self.jobs.push(|| {
            note_fingerprint();
            Ok(Outcome::Done)
        });
    }

    fn finish_save(
        &mut self,
        outcome: SaveOutcome,
        departure: Option<Departure>,
        document: &mut OpenProject,
    ) {
        match outcome {
            SaveOutcome::Saved(saved) => {
                self.dialog.take_if(|dialog| matches!(dialog, Dialog::Path(prompt) if prompt.purpose == FileDialog::SaveAs));
                self.remember(&saved.folder);
                document.mark_saved(*saved);
                if let Some(departure) = departure {
                    self.leave(departure, document);
                }
            }
            SaveOutcome::ChangedOnDisk(folder) => {
                let mut prompt = PathPrompt::new(FileDialog::SaveAs, &folder);
                prompt.departure = departure;
                prompt.error = Some(Error::WouldReplace {
                    path: folder,
                    what: "a version that was changed on disk since you opened it",
                });
                self.show_prompt(prompt);
            }
        }
    }

    /// Shows an error where it happened: in the prompt, if one is open.
    fn report(&mut self, error: Error, document: &mut OpenProject) {
        if error == Error::Cancelled {
            document.messages.notify("Stopped. Nothing was written.");
        } else if let Some(Dialog::Path(prompt)) = &mut self.dialog {
            prompt.error = Some(error);
        } else {
            self.dialog
                .take_if(|dialog| matches!(dialog, Dialog::Waiting));
            document.messages.failure = Some(error.to_string());
        }
    }

    fn remember(&mut self, folder: &Path) {
        // The preferences hold only text.
        if folder.to_str().is_some() {
            self.recent.retain(|other| other != folder);
            self.recent.insert(0, folder.to_owned());
            self.recent.truncate(MAX_RECENT);
        }
    }
}

fn suggested_prompt(purpose: FileDialog, document: &OpenProject) -> PathPrompt {
    let path = suggested_path(&purpose, &document.project().name, document.disk.folder());
    PathPrompt::new(purpose, &path)
}

/// A painted map's notes say what was assumed. Any other import's are warnings.
fn report_import(edit: &Edit, applied: &Applied, document: &mut OpenProject) {
    if let Edit::ImportMap(import) = edit {
        let mut parts = vec![format!("Imported the {}", import.map.name())];
        parts.extend(applied.notes.iter().cloned());
        document.messages.notify(parts.join(" · "));
        return;
    }

    let mut lines: Vec<String> = applied.notes.iter().take(MAX_WARNINGS).cloned().collect();
    if applied.notes.len() > MAX_WARNINGS {
        lines.push(format!("And {} more.", applied.notes.len() - MAX_WARNINGS));
    }
    document.messages.failure = if lines.is_empty() {
        None
    } else {
        Some(lines.join("\n"))
    };
}
