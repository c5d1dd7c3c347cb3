//! Asks for a path. It can always be typed, since some desktops have no file dialog to browse with.

use super::buttons;
use crate::editor::command::Command;
use crate::editor::theme;
use crate::editor::widgets::{note, primary_button, row};
use crate::editor::worker::Queue;
use egui::Ui;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use worldloom_authoring::edit::PaintedMap;
use worldloom_authoring::import::{EXTENSIONS, FORMATS, PICTURE_EXTENSIONS, PICTURE_FORMATS};
use worldloom_authoring::project::TextureUse;
use worldloom_authoring::store::Replace;
use worldloom_runtime::Error;

/// A system dialog that answers sooner than a person could was never shown.
const QUICKEST_ANSWER: Duration = Duration::from_millis(400);

const COMMUNITY_MAP_HELP: &str =
    "Each colour is a community, and a new colour makes a new one. Transparent is unclaimed.";
const RESOURCE_MAP_HELP: &str =
    "Red is wood, green is iron and blue is stone. Transparent is as nature has it.";

#[derive(Clone, PartialEq)]
pub enum Purpose {
    Open,
    /// With what is waiting for the save.
    SaveAs(Option<Command>),
    Export(worldloom_authoring::export::Options),
    HeightMap,
    Texture(TextureUse),
    Kit,
    Finish(usize, &'static str),
    ReadMap(PaintedMap),
    WriteMap(PaintedMap),
    /// With its generator.
    SaveModel(String),
}

pub struct PathPrompt {
    pub purpose: Purpose,
    pub error: Option<Error>,
    pub export: Box<super::export::ExportForm>,
    text: String,
    /// Whether the field is still to take the focus.
    is_new: bool,
    browser: Option<Queue<Option<PathBuf>>>,
}

impl PathPrompt {
    pub fn new(purpose: Purpose, text: String) -> Self {
        Self {
            purpose,
            error: None,
            export: Box::default(),
            text,
            is_new: true,
            browser: None,
        }
    }

    /// As a file manager or a shell gives it: perhaps in quotes, or starting with `~`.
    fn path(&self) -> PathBuf {
        let text = self.text.trim().trim_matches(['"', '\'']);
        let in_home = text
            .strip_prefix("~/")
            .zip(std::env::home_dir())
            .map(|(rest, home)| home.join(rest));
        in_home.unwrap_or_else(|| std::path::absolute(text).unwrap_or_else(|_| text.into()))
    }

    fn command(&self, replaces: bool) -> Command {
        let replace = |otherwise| {
            if replaces {
                Replace::Anything
            } else {
                otherwise
            }
        };
        match self.purpose {
            Purpose::Open => Command::Open(self.path()),
            Purpose::SaveAs(_) => Command::SaveAs(self.path(), replace(Replace::Nothing)),
            Purpose::Export(ref options) => {
                Command::Export(self.path(), options.clone(), replace(Replace::Own))
            }
            Purpose::HeightMap => Command::ReadHeightMap(self.path()),
            Purpose::Texture(purpose) => Command::ReadTexture(purpose, self.path()),
            Purpose::Kit => Command::ReadKit(self.path()),
            Purpose::Finish(row, attribute) => Command::ReadFinish(row, attribute, self.path()),
            Purpose::ReadMap(map) => Command::ReadMap(map, self.path()),
            Purpose::SaveModel(ref name) => {
                Command::Breed(crate::editor::breeding::Breed::SaveMesh(
                    name.clone(),
                    self.path(),
                    replace(Replace::Own),
                ))
            }
            // One that is there may have been painted on since.
            Purpose::WriteMap(map) => {
                Command::WriteMap(map, self.path(), replace(Replace::Nothing))
            }
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        world: Option<&std::sync::Arc<worldloom_runtime::World>>,
        is_busy: bool,
        commands: &mut Vec<Command>,
    ) {
        let (title, label, verb, help) = match self.purpose {
            Purpose::Open => (
                "Open a project",
                "Folder",
                "Open",
                "The folder that holds its project.xml.",
            ),
            Purpose::SaveAs(_) => (
                "Save the project",
                "Folder",
                "Save",
                "A project is a folder of its own, which is made if need be.",
            ),
            Purpose::Export(_) => (
                "Export the world",
                "Folder",
                "Export",
                "Only the files that have changed are written again.",
            ),
            Purpose::SaveModel(_) => (
                "Save the model",
                "File",
                "Save",
                "A GLB of its finest level.",
            ),
            Purpose::HeightMap => ("Import a height map", "File", "Preview", FORMATS),
            Purpose::Kit => (
                "Import a kit",
                "Folder",
                "Import",
                "A folder of OBJ, glTF or GLB files, or one such file. They are copied in.",
            ),
            Purpose::Texture(_) | Purpose::Finish(..) => {
                ("Choose a picture", "File", "Use it", PICTURE_FORMATS)
            }
            Purpose::ReadMap(PaintedMap::Communities) => (
                "Import a community map",
                "File",
                "Import",
                COMMUNITY_MAP_HELP,
            ),
            Purpose::ReadMap(PaintedMap::Resources) => {
                ("Import a resource map", "File", "Import", RESOURCE_MAP_HELP)
            }
            Purpose::WriteMap(PaintedMap::Communities) => (
                "Export the community map",
                "File",
                "Export",
                COMMUNITY_MAP_HELP,
            ),
            Purpose::WriteMap(PaintedMap::Resources) => (
                "Export the resource map",
                "File",
                "Export",
                RESOURCE_MAP_HELP,
            ),
        };
        ui.heading(title);
        if is_busy {
            matches!(self.purpose, Purpose::Export(_)).then(|| self.export.show_progress(ui));
            ui.disable();
        }
        if let Purpose::Export(options) = &mut self.purpose {
            self.export.show(ui, options, world);
        }
        let entered = row(ui, label, help, |ui, label| self.field(ui, label));
        note(ui, help);
        self.error
            .iter()
            .for_each(|error| _ = ui.colored_label(theme::ERROR, error.to_string()));
        let is_in_the_way = matches!(self.error, Some(Error::WouldReplace { .. }));
        buttons(ui, "Cancel", commands, |ui| {
            let pressed = ui
                .add_enabled_ui(!self.text.trim().is_empty(), |ui| {
                    primary_button(ui, if is_in_the_way { "Replace it" } else { verb })
                })
                .inner
                .clicked();
            if is_busy {
                ui.spinner();
            }
            // Enter never replaces anything.
            let command = (pressed || entered && !self.text.trim().is_empty())
                .then(|| self.command(pressed && is_in_the_way));
            command.inspect(|_| (self.error, self.is_new) = (None, true))
        });
    }

    /// Returns whether Enter was pressed in it.
    fn field(&mut self, ui: &mut Ui, label: egui::Id) -> bool {
        let mut output = egui::TextEdit::singleline(&mut self.text)
            .desired_width(ui.available_width() - 96.0)
            .margin(4.0)
            .show(ui);
        let field = egui::Response::clone(&output.response).labelled_by(label);
        if ui.is_enabled() && !ui.is_sizing_pass() && std::mem::take(&mut self.is_new) {
            let all = egui::text::CCursorRange::two(
                egui::text::CCursor::new(0),
                egui::text::CCursor::new(self.text.chars().count()),
            );
            output.state.cursor.set_char_range(Some(all));
            output.state.store(ui.ctx(), field.id);
            field.request_focus();
        }
        self.error.take_if(|_| field.changed());
        if ui
            .add_enabled(self.browser.is_none(), egui::Button::new("Browse…"))
            .clicked()
        {
            let files = match self.purpose {
                Purpose::HeightMap => Some(("Height maps", &EXTENSIONS[..])),
                Purpose::Texture(_)
                | Purpose::Finish(..)
                | Purpose::ReadMap(_)
                | Purpose::WriteMap(_) => Some(("Pictures", &PICTURE_EXTENSIONS[..])),
                Purpose::SaveModel(_) => Some(("Binary glTF", &["glb"][..])),
                _ => None,
            };
            let is_new_file = matches!(self.purpose, Purpose::WriteMap(_) | Purpose::SaveModel(_));
            self.browser
                .insert(Queue::new(ui.ctx()))
                .push(move || browse(files, is_new_file));
        }
        if let Some(answer) = self.browser.as_mut().and_then(Queue::poll) {
            self.browser = None;
            self.error = answer
                .map(|path| {
                    path.into_iter()
                        .for_each(|path| self.text = path.display().to_string())
                })
                .err();
        }
        field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
    }
}

/// For a file of a kind and with one of some extensions, or else for a folder.
fn browse(
    files: Option<(&str, &[&str])>,
    is_new_file: bool,
) -> worldloom_runtime::Result<Option<PathBuf>> {
    let (asked, dialog) = (Instant::now(), rfd::FileDialog::new());
    let path = match files {
        Some((kind, extensions)) if is_new_file => {
            dialog.add_filter(kind, &extensions[..1]).save_file()
        }
        Some((kind, extensions)) => dialog.add_filter(kind, extensions).pick_file(),
        None => dialog.pick_folder(),
    };
    if path.is_none() && asked.elapsed() < QUICKEST_ANSWER {
        return Err(Error::invalid(
            "This desktop has no file dialog",
            "type the path, or drop a file on the window",
        ));
    }
    Ok(path)
}
