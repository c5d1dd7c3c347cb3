//! The file dialogs, of which one is open at a time.

use super::answer::{Answer, ClosingAction};
use super::height_map_dialog::HeightMapDialog;
use super::map_dialog::MapDialog;
use super::new_world::NewWorldDialog;
use super::path_prompt::PathPrompt;
use super::questions;
use crate::document::OpenProject;
use crate::ui::modal;

pub enum Dialog {
    New(NewWorldDialog),
    /// Asks for a file or folder to open, save, import or export.
    Path(Box<PathPrompt>),
    HeightMap(Box<HeightMapDialog>),
    Map(Box<MapDialog>),
    /// "Save your changes first?", with the action that waits for the answer: new, open or quit.
    Unsaved(ClosingAction),
    /// "Recover your work?", with a description of the autosave.
    Recover(String),
    /// A spinner, while a job runs that has no dialog of its own.
    Waiting,
}

impl Dialog {
    /// Shows the dialog, and returns the button that was pressed. The dialog cannot be dismissed
    /// while a job runs.
    pub fn show(
        &mut self,
        window: &egui::Context,
        document: &OpenProject,
        is_job_running: bool,
    ) -> Option<Answer> {
        let width = match self {
            Self::New(_) | Self::Map(_) => modal::WIDEST,
            Self::HeightMap(_) => modal::WIDE,
            _ => modal::NARROW,
        };
        let mut answer = None;
        let is_dismissed = modal::show(window, self.name(), width, |ui| {
            answer = match self {
                Self::New(dialog) => dialog.show(ui),
                Self::Path(prompt) => prompt.show(ui, document.world(), is_job_running),
                Self::HeightMap(dialog) => dialog.show(ui),
                Self::Map(dialog) => dialog.show(ui),
                Self::Unsaved(_) => questions::save_first(ui, &document.project().name),
                Self::Recover(description) => questions::recover(ui, description),
                Self::Waiting => {
                    ui.spinner();
                    None
                }
            };
        });
        if answer.is_none() && is_dismissed && !is_job_running {
            return Some(Answer::Dismiss);
        }
        answer
    }

    /// Returns whether the dialog is waiting for a preview or a size estimate.
    pub fn is_busy(&self) -> bool {
        match self {
            Self::Path(prompt) => prompt.is_busy(),
            Self::HeightMap(dialog) => dialog.is_busy(),
            Self::Map(dialog) => dialog.is_busy(),
            _ => false,
        }
    }

    /// Returns the id under which egui remembers the dialog's size.
    fn name(&self) -> &'static str {
        match self {
            Self::New(_) => "new",
            Self::Path(_) => "path",
            Self::HeightMap(_) => "height map",
            Self::Map(_) => "map",
            Self::Unsaved(_) => "unsaved",
            Self::Recover(_) => "recover",
            Self::Waiting => "waiting",
        }
    }
}
