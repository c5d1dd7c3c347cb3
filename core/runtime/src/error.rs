//! The library's error type, and "did you mean" suggestions for its messages.

use std::path::{Path, PathBuf};

/// The most characters of an unknown name that are compared, which bounds a suggestion's cost.
const MAX_COMPARED_CHARS: usize = 100;
/// A name counts as a misspelling if it needs at most one edit per this many bytes.
const BYTES_PER_TYPO: usize = 3;
/// However short a name is, it may have this many typos.
const MIN_TYPOS_ALLOWED: usize = 2;
const MAX_SUGGESTIONS: usize = 5;

/// What went wrong, in words for the person who can fix it.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error("{}: cannot {action}: {cause}", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What was being tried, such as "read it".
        action: &'static str,
        /// The operating system's error message.
        cause: String,
    },
    /// A text file is wrong at a known line.
    #[error("{file}:{line}: {message}")]
    Text {
        /// The file's name.
        file: String,
        /// The line, counted from 1.
        line: u32,
        /// The cause, and the fix where one is known.
        message: String,
    },
    /// A file, a setting or a generator is wrong as a whole.
    #[error("{subject}: {message}")]
    Invalid {
        /// The file, setting or generator.
        subject: String,
        /// The cause, and the fix where one is known.
        message: String,
    },
    /// Writing would destroy something that may be the only copy.
    #[error("{}: {what} is already there", path.display())]
    WouldReplace {
        /// The file in the way.
        path: PathBuf,
        /// What it is, such as "a project".
        what: &'static str,
    },
    /// The caller asked for the work to stop.
    #[error("cancelled")]
    Cancelled,
}

/// A result whose error is [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

#[doc(hidden)]
impl Error {
    /// Creates an [`Error::Invalid`].
    pub fn invalid(subject: impl ToString, message: impl ToString) -> Self {
        Self::Invalid {
            subject: subject.to_string(),
            message: message.to_string(),
        }
    }

    /// Creates an [`Error::Io`], with the system's message in lower case and without its error
    /// code.
    pub fn io(path: &Path, action: &'static str, cause: &std::io::Error) -> Self {
        let text = cause.to_string();
        let without_code = text.split(" (os error").next().unwrap_or_default();
        Self::Io {
            path: path.to_owned(),
            action,
            cause: without_code.to_lowercase(),
        }
    }

    /// Prefixes the message of an [`Error::Text`] with the name of the job that failed. Other
    /// errors are returned unchanged.
    #[must_use]
    pub fn during(self, job: &str) -> Self {
        match self {
            Self::Text {
                file,
                line,
                message,
            } => Self::Text {
                file,
                line,
                message: format!("{job}: {message}"),
            },
            other => other,
        }
    }
}

/// Returns a suffix for a message about an unknown name, such as "; did you mean `Roof`?". The
/// suffix is empty if `known` is empty.
pub fn suggest<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> String {
    let wrong: String = wrong
        .to_lowercase()
        .chars()
        .take(MAX_COMPARED_CHARS)
        .collect();

    let mut ranked = Vec::new();
    for name in known {
        let name = name.as_ref();
        let edits = strsim::osa_distance(&wrong, &name.to_lowercase());
        ranked.push((edits, name.to_owned()));
    }
    ranked.sort();
    ranked.dedup();

    let Some((edits, nearest)) = ranked.first() else {
        return String::new();
    };
    if *edits <= (wrong.len() / BYTES_PER_TYPO).max(MIN_TYPOS_ALLOWED) {
        return format!("; did you mean `{nearest}`?");
    }

    ranked.truncate(MAX_SUGGESTIONS);
    let names: Vec<String> = ranked.iter().map(|(_, name)| format!("`{name}`")).collect();
    format!("; the nearest are {}", names.join(", "))
}
