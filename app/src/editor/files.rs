//! Import and export, and the end of all file work. The disk work is queued, and the open project changes only once it has
//! succeeded.

use super::Editor;
use super::command::{Command, Question, Tab};
use super::dialogs::{Dialog, Import, PathPrompt, Purpose};
use super::document::Document;
use super::generation::Generation;
use std::path::{Path, PathBuf};
use worldloom_authoring::edit::{Brush, PaintedMap, StyleEdit};
use worldloom_authoring::project::{Kit, Texture, TextureUse};
use worldloom_authoring::store::{Replace, write_file};
use worldloom_authoring::{Project, export};
use worldloom_runtime::{Error, Result};

pub const SAVED: &str = "Saved to";
const MOST_RECENT: usize = 8;

pub enum Outcome {
    Opened(Box<Project>, Option<PathBuf>),
    /// With what was waiting for the save.
    Saved(Box<Project>, PathBuf, Option<Command>),
    /// With the project's own folder, and the autosave's.
    Recovered(Box<Project>, Option<PathBuf>, PathBuf),
    /// A save was held back, with what was waiting for it.
    ChangedOnDisk(PathBuf, Option<Command>),
    Nothing,
    Exported(PathBuf),
    HeightMapRead(Box<Import>),
    TextureRead(TextureUse, Texture),
    FinishRead(StyleEdit),
    /// With its warnings.
    KitRead(Kit, Vec<String>),
    /// The project with the map, and what was assumed.
    MapRead(PaintedMap, Box<Project>, Vec<String>),
}

impl Editor {
    pub(super) fn adopt(&mut self, project: Project, folder: Option<PathBuf>) {
        let folder = folder.map(|folder| std::path::absolute(&folder).unwrap_or(folder));
        folder.iter().for_each(|folder| self.remember(folder));
        (
            self.workspace.profile,
            self.workspace.flatten_m,
            self.workspace.ground.is_frozen,
        ) = (None, None, false);
        self.workspace.community = project.communities.first().map(|community| community.id);
        (
            self.workspace.town,
            self.stroke,
            self.dialog,
            self.notice,
            self.failure,
        ) = (None, None, None, None, None);
        (
            self.workspace.thing,
            self.workspace.inspected,
            self.workspace.export_folder,
        ) = (None, None, None);
        (self.workspace.line, self.workspace.bench) =
            (None, super::bench::Bench::with(super::FIRST_GENERATOR));
        self.workshop = super::bench::Workshop::new(&self.context, &project);
        (self.gallery, self.workspace.pen) = (
            super::gallery::Gallery::new(&self.context),
            Default::default(),
        );
        self.document = Document::new(project, self.take_folder(folder));
        self.generation.cancel();
        self.generation = Generation::new(&self.context);
        self.canvases.frame(None);
        self.fit_brushes();
    }

    fn fit_brushes(&mut self) {
        let diameter_m = (self.project().size_m().max_element() / 1000.0)
            .round()
            .max(0.5)
            * 100.0;
        Brush::SIZE.set(&mut self.workspace.paint_brush, diameter_m);
        Brush::SIZE.set(&mut self.workspace.terrain_brush, diameter_m);
    }

    /// The project, with the base that is on screen if that is still its own.
    pub(super) fn snapshot(&self) -> Project {
        let mut project = self.project().clone();
        self.generation
            .result()
            .inspect(|generated| project.cache_base_terrain(&generated.base));
        project
    }

    fn remember(&mut self, folder: &Path) {
        self.recent.retain(|other| other != folder);
        // Storage holds only text.
        self.recent.splice(..0, folder.to_str().map(PathBuf::from));
        self.recent.truncate(MOST_RECENT);
    }

    pub(super) fn prompt(&self, purpose: Purpose) -> Dialog {
        let name: String = self
            .project()
            .name
            .to_lowercase()
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join("-");
        let own = self.document.folder().map_or_else(
            || {
                std::env::home_dir()
                    .unwrap_or_default()
                    .join(if name.is_empty() { "world" } else { &name })
            },
            Path::to_owned,
        );
        let suggestion = match purpose {
            Purpose::SaveAs(_) if self.document.folder().is_none() => own.display().to_string(),
            Purpose::SaveAs(_) => format!("{}-copy", own.display()),
            Purpose::Export(_) => self
                .workspace
                .export_folder
                .as_ref()
                .map_or(format!("{}-export", own.display()), |last| {
                    last.display().to_string()
                }),
            Purpose::SaveModel(ref generator) => own
                .with_file_name(format!("{generator}.glb"))
                .display()
                .to_string(),
            Purpose::WriteMap(map) | Purpose::ReadMap(map) => {
                format!("{}-{}.png", own.display(), map.name().replace(' ', "-"))
            }
            Purpose::Open
            | Purpose::HeightMap
            | Purpose::Texture(_)
            | Purpose::Kit
            | Purpose::Finish(..) => String::new(),
        };
        Dialog::Path(PathPrompt::new(purpose, suggestion))
    }

    pub(super) fn ask(&mut self, question: Question) {
        self.dialog = Some(match question {
            Question::New => Dialog::presets(&self.context),
            Question::Open => self.prompt(Purpose::Open),
            Question::SaveAs => self.prompt(Purpose::SaveAs(None)),
            Question::Export => self.prompt(Purpose::Export(self.workspace.export.clone())),
            Question::HeightMap => self.prompt(Purpose::HeightMap),
            Question::Texture(purpose) => self.prompt(Purpose::Texture(purpose)),
            Question::ReadMap(map) => self.prompt(Purpose::ReadMap(map)),
            Question::WriteMap(map) => self.prompt(Purpose::WriteMap(map)),
            Question::Kit => self.prompt(Purpose::Kit),
            Question::Finish(row, attribute) => self.prompt(Purpose::Finish(row, attribute)),
            Question::SaveModel(index) => {
                let Some(kept) = self.project().breeding.kept.get(index) else {
                    return;
                };
                self.prompt(Purpose::SaveModel(kept.generator.clone()))
            }
            Question::Shortcuts => Dialog::Shortcuts,
        });
    }

    pub(super) fn export(&mut self, folder: PathBuf, options: export::Options, replace: Replace) {
        (self.workspace.export, self.workspace.export_folder) =
            (options.clone(), Some(folder.clone()));
        let (project, progress) = (
            self.snapshot(),
            match &mut self.dialog {
                Some(Dialog::Path(prompt)) => {
                    prompt.export.progress = Default::default();
                    prompt.export.progress.clone()
                }
                _ => Default::default(),
            },
        );
        let is_current =
            !self.generation.is_behind(self.project()) && self.generation.error.is_none();
        let shown = self
            .generation
            .result()
            .filter(|_| is_current)
            .map(|generated| generated.world.clone());
        self.jobs.push(move || {
            let generate = || {
                worldloom_authoring::generate::Pipeline::default()
                    .generate(&project, &|_| progress.report(0.0))
            };
            let world = shown.map_or_else(|| generate().map(|generated| generated.world), Ok)?;
            let host = export::Host {
                replace,
                progress: &|share| progress.report(share),
                paint_map: crate::canvas::map_picture,
            };
            export::export(&world, &options, &folder, &host).map(|_| Outcome::Exported(folder))
        });
    }

    pub(super) fn take_dropped(&mut self, path: PathBuf) {
        let is_project = path.is_dir()
            || path
                .extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("xml"));
        // A picture is taken for what the open tab paints, and the designer is asked first.
        let map = match self.workspace.tab {
            Tab::Communities => Some(PaintedMap::Communities),
            Tab::Resources => Some(PaintedMap::Resources),
            _ => None,
        };
        match map {
            _ if self.jobs.is_busy() => {}
            _ if worldloom_authoring::import::is_mesh(&path.to_string_lossy(), &[]) => {
                self.read_kit(path)
            }
            _ if is_project => self.apply(Command::Open(path)),
            Some(map) => {
                self.dialog = Some(Dialog::Path(PathPrompt::new(
                    Purpose::ReadMap(map),
                    path.display().to_string(),
                )))
            }
            None => self.apply(Command::ReadHeightMap(path)),
        }
    }

    pub(super) fn read_height_map(&mut self, path: PathBuf) {
        self.dialog = Some(Dialog::Path(PathPrompt::new(
            Purpose::HeightMap,
            path.display().to_string(),
        )));
        let (project, context) = (self.project().clone(), self.context.clone());
        self.jobs.push(move || {
            Import::open(&context, project, &path)
                .map(|import| Outcome::HeightMapRead(import.into()))
        });
    }

    pub(super) fn accept_height_map(&mut self) {
        let Some(Dialog::Import(import)) = &self.dialog else {
            return;
        };
        if let Some(project) = import.project() {
            *self.document.edit("import height map") = project.clone();
            self.document.end_gesture();
            (self.dialog, self.workspace.town, self.workspace.thing) = (None, None, None);
            self.canvases.frame(None);
            self.fit_brushes();
        }
    }

    pub(super) fn read_texture(&mut self, purpose: TextureUse, path: PathBuf) {
        self.jobs.push(move || {
            Texture::from_file(&path, purpose).map(|texture| Outcome::TextureRead(purpose, texture))
        });
    }

    pub(super) fn read_kit(&mut self, path: PathBuf) {
        self.jobs.push(move || {
            Kit::from_path(&path).map(|(kit, warnings)| Outcome::KitRead(kit, warnings))
        });
    }

    pub(super) fn read_finish(&mut self, row: usize, attribute: &'static str, path: PathBuf) {
        let edit =
            move |picture| Outcome::FinishRead(StyleEdit::SetPicture(row, attribute, picture));
        self.jobs
            .push(move || Texture::from_file(&path, TextureUse::Finish).map(edit));
    }

    pub(super) fn read_map(&mut self, map: PaintedMap, path: PathBuf) {
        // The dialog stays up meanwhile, so that no edit is made to the project that this one will replace.
        self.dialog = Some(Dialog::Path(PathPrompt::new(
            Purpose::ReadMap(map),
            path.display().to_string(),
        )));
        let mut project = self.snapshot();
        self.jobs.push(move || {
            worldloom_authoring::edit::import_painted_map(&mut project, map, &path)
                .map(|notes| Outcome::MapRead(map, project.into(), notes))
        });
    }

    pub(super) fn write_map(&mut self, map: PaintedMap, path: PathBuf, replace: Replace) {
        let (project, path) = (self.snapshot(), path.with_extension("png"));
        self.jobs.push(move || {
            write_file(
                &path,
                &map.encode(&worldloom_authoring::generate::world(&project)?)?,
                replace,
            )
            .map(|()| Outcome::Exported(path))
        });
    }

    pub(super) fn finish_job(&mut self, outcome: Result<Outcome>) {
        match (outcome, &mut self.dialog) {
            (Ok(Outcome::Opened(project, folder)), _) => self.adopt(*project, folder),
            (Ok(Outcome::Recovered(project, origin, autosave)), _) => {
                self.safety.take_over(&autosave, &project);
                self.adopt(*project, origin);
                self.document.mark_unsaved();
                self.notice = Some("Recovered. It is not saved yet.".into());
            }
            (Ok(Outcome::ChangedOnDisk(folder, waiting)), dialog) => {
                let mut prompt =
                    PathPrompt::new(Purpose::SaveAs(waiting), folder.display().to_string());
                prompt.error = Some(Error::WouldReplace {
                    path: folder,
                    what: "a version that was changed on disk since you opened it",
                });
                *dialog = Some(Dialog::Path(prompt));
            }
            (Ok(Outcome::Nothing), _) => {}
            (Ok(Outcome::HeightMapRead(import)), dialog) => *dialog = Some(Dialog::Import(import)),
            (Ok(Outcome::TextureRead(purpose, texture)), dialog) => {
                *dialog = None;
                self.apply(Command::SetTexture(purpose, Some(texture)));
                self.document.end_gesture();
            }
            (Ok(Outcome::FinishRead(edit)), dialog) => {
                *dialog = None;
                self.apply(Command::EditStyle("choose picture", edit));
                self.document.end_gesture();
            }
            (Ok(Outcome::KitRead(kit, warnings)), dialog) => {
                (*dialog, self.failure) = (
                    None,
                    (!warnings.is_empty()).then(|| warnings[..warnings.len().min(4)].join("\n")),
                );
                let studio = &mut self.workspace.studio;
                (self.workspace.tab, studio.page, studio.piece) = (
                    Tab::Resources,
                    super::studio::Page::Kit,
                    kit.pieces[0].name.clone(),
                );
                self.document.edit("import kit").kit.merge(kit);
                self.document.end_gesture();
            }
            (Ok(Outcome::MapRead(map, read, notes)), dialog) => {
                *dialog = None;
                let project = self.document.edit(&format!("import {}", map.name()));
                (project.communities, project.territory, project.resources) =
                    (read.communities, read.territory, read.resources);
                self.document.end_gesture();
                self.notice = Some(
                    [format!("Imported the {}", map.name())]
                        .into_iter()
                        .chain(notes)
                        .collect::<Vec<_>>()
                        .join(" · "),
                );
            }
            (Ok(Outcome::Saved(project, folder, waiting)), dialog) => {
                dialog.take_if(|dialog| {
                    matches!(
                        dialog,
                        Dialog::Path(PathPrompt {
                            purpose: Purpose::SaveAs(_),
                            ..
                        })
                    )
                });
                (self.notice, self.failure) = (Some(format!("{SAVED} {}", folder.display())), None);
                self.remember(&folder);
                self.safety.claim(Some(&folder));
                self.document.mark_saved(*project, folder);
                waiting.into_iter().for_each(|command| self.apply(command));
            }
            (Ok(Outcome::Exported(path)), dialog) => {
                (*dialog, self.notice) = (None, Some(format!("Exported to {}", path.display())))
            }
            (Err(Error::Cancelled), _) => {
                self.notice = Some("Stopped. Nothing was written.".into())
            }
            (Err(error), Some(Dialog::Path(prompt))) => prompt.error = Some(error),
            (Err(error), dialog) => {
                dialog.take_if(|dialog| matches!(dialog, Dialog::Waiting));
                self.failure = Some(Error::to_string(&error));
            }
        }
    }
}
