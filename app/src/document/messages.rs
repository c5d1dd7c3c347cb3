//! The messages that the editor shows: an error in the Problems panel, and a notice in the status
//! bar.

use worldloom_runtime::Error;

#[derive(Default)]
pub struct Messages {
    /// The latest error outside a dialog. It stays until it is dismissed.
    pub failure: Option<String>,
    /// The error of the last edit, if it failed. It is remembered so that a successful edit clears
    /// `failure` only when `failure` came from an edit.
    edit_error: Option<String>,
    notice: Option<Notice>,
}

struct Notice {
    text: String,
    /// Set for a notice such as "Saved", which the next edit makes untrue.
    ends_with_next_edit: bool,
}

impl Messages {
    /// Shows a notice in the status bar.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice {
            text: text.into(),
            ends_with_next_edit: false,
        });
    }

    pub(super) fn notify_until_edited(&mut self, text: String) {
        self.notice = Some(Notice {
            text,
            ends_with_next_edit: true,
        });
    }

    /// Shows an edit's error or, if the edit succeeded, clears the previous edit's error. The last
    /// notice goes either way.
    pub(super) fn report_edit(&mut self, error: Option<&Error>) {
        self.notice = None;
        let previous = std::mem::replace(&mut self.edit_error, error.map(Error::to_string));
        let shows_previous_error = self.failure == previous;
        if self.edit_error.is_some() || shows_previous_error {
            self.failure = self.edit_error.clone();
        }
    }

    /// Returns the status bar's notice, unless an edit has made it untrue.
    pub fn notice(&self, has_unsaved_work: bool) -> Option<&str> {
        let notice = self.notice.as_ref()?;
        if notice.ends_with_next_edit && has_unsaved_work {
            return None;
        }
        Some(&notice.text)
    }
}
