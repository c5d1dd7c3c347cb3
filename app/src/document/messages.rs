//! What the editor has to tell the designer.

use worldloom_runtime::Error;

#[derive(Default)]
pub struct Messages {
    /// What last failed outside a dialog. It stays over the canvas until it is dismissed.
    pub failure: Option<String>,
    /// Why the last edit was refused. The next that succeeds clears it, and no other failure.
    refusal: Option<String>,
    notice: Option<Notice>,
}

struct Notice {
    text: String,
    /// "Saved" stops being true with the next edit.
    ends_with_next_edit: bool,
}

impl Messages {
    /// Says in the status bar what was last done.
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

    pub(super) fn report_edit(&mut self, error: Option<&Error>) {
        let previous = std::mem::replace(&mut self.refusal, error.map(Error::to_string));
        if self.refusal.is_some() || self.failure == previous {
            self.failure = self.refusal.clone();
        }
    }

    pub fn notice(&self, has_unsaved_work: bool) -> Option<&str> {
        let notice = self.notice.as_ref()?;
        if notice.ends_with_next_edit && has_unsaved_work {
            return None;
        }
        Some(&notice.text)
    }
}
