//! A field for a path, with a Browse button. A path can always be typed, since some desktops have
//! no file dialog.

use crate::ui::theme;
use crate::worker::Queue;
use egui::text::{CCursor, CCursorRange};
use egui::{Button, Id, Key, TextEdit, Ui};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use worldloom_runtime::{Error, Result};

const BROWSE_BUTTON_WIDTH: f32 = 96.0;
/// If the system's dialog returns nothing sooner than this, it is assumed never to have appeared.
const MIN_HUMAN_RESPONSE_TIME: Duration = Duration::from_millis(400);

/// The kind of path that the system's dialog browses for.
#[derive(Clone)]
pub enum PathKind {
    Folder,
    ExistingFile {
        /// The name of the file type, for the dialog's filter.
        kind: &'static str,
        extensions: Vec<&'static str>,
    },
    /// An existing file or folder. The system has a separate dialog for each.
    FileOrFolder {
        /// The name of the file type, for the dialog's filter.
        kind: &'static str,
        extensions: Vec<&'static str>,
    },
    NewFile {
        /// The name of the file type, for the dialog's filter.
        kind: &'static str,
        extension: &'static str,
    },
}

pub struct PathField {
    text: String,
    /// Whether the field should take the keyboard focus and select all of its text.
    wants_focus: bool,
    /// The system's dialog, while it is open.
    system_dialog: Option<Queue<Option<PathBuf>>>,
}

impl PathField {
    pub fn new(text: String) -> Self {
        Self {
            text,
            wants_focus: true,
            system_dialog: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub fn take_focus(&mut self) {
        self.wants_focus = true;
    }

    /// Parses the text as a path. Strips quotes and expands `~/`, since the text may have been
    /// pasted from a file manager or a shell.
    pub fn path(&self) -> PathBuf {
        let text = self.text.trim().trim_matches(['"', '\'']);
        if let Some(in_home) = text.strip_prefix("~/")
            && let Some(home) = std::env::home_dir()
        {
            return home.join(in_home);
        }
        std::path::absolute(text).unwrap_or_else(|_| text.into())
    }

    /// Shows the field, and returns whether Enter was pressed in it. Changing the path clears
    /// `error`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        label_id: Id,
        kind: &PathKind,
        error: &mut Option<Error>,
    ) -> bool {
        let takes_both = matches!(kind, PathKind::FileOrFolder { .. });
        let buttons_width = BROWSE_BUTTON_WIDTH * if takes_both { 2.0 } else { 1.0 };
        let mut output = TextEdit::singleline(&mut self.text)
            .desired_width(ui.available_width() - buttons_width)
            .margin(theme::FIELD_MARGIN)
            .show(ui);
        let field = egui::Response::clone(&output.response).labelled_by(label_id);
        if self.wants_focus && ui.is_enabled() && !ui.is_sizing_pass() {
            self.wants_focus = false;
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(self.text.chars().count()));
            output.state.cursor.set_char_range(Some(all));
            output.state.store(ui.ctx(), field.id);
            field.request_focus();
        }
        if field.changed() {
            *error = None;
        }

        self.browse_button(ui, "Browse…", kind);
        if takes_both {
            self.browse_button(ui, "Folder…", &PathKind::Folder);
        }
        self.poll_system_dialog(error);
        field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }

    fn browse_button(&mut self, ui: &mut Ui, label: &str, kind: &PathKind) {
        if ui
            .add_enabled(self.system_dialog.is_none(), Button::new(label))
            .clicked()
        {
            let kind = kind.clone();
            self.system_dialog
                .insert(Queue::new(ui.ctx()))
                .push(move || browse(&kind));
        }
    }

    fn poll_system_dialog(&mut self, error: &mut Option<Error>) {
        let Some(answer) = self.system_dialog.as_mut().and_then(Queue::poll) else {
            return;
        };
        self.system_dialog = None;
        *error = None;
        match answer {
            Ok(Some(path)) => self.text = path.display().to_string(),
            Ok(None) => {}
            Err(failure) => *error = Some(failure),
        }
    }
}

/// Shows the system's dialog, and blocks until it closes. Returns `None` if it was cancelled.
fn browse(kind: &PathKind) -> Result<Option<PathBuf>> {
    let asked = Instant::now();
    let dialog = rfd::FileDialog::new();
    let path = match kind {
        PathKind::Folder => dialog.pick_folder(),
        PathKind::ExistingFile { kind, extensions }
        | PathKind::FileOrFolder { kind, extensions } => {
            dialog.add_filter(*kind, extensions).pick_file()
        }
        PathKind::NewFile { kind, extension } => dialog.add_filter(*kind, &[extension]).save_file(),
    };
    if path.is_none() && asked.elapsed() < MIN_HUMAN_RESPONSE_TIME {
        return Err(Error::invalid(
            "This desktop has no file dialog",
            "type the path, or drop a file on the window",
        ));
    }
    Ok(path)
}
