//! The one error type of the library.

use std::path::{Path, PathBuf};

/// What went wrong, in words for the person who can mend it.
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
        /// What the system answered.
        cause: String,
    },
    /// A text file is wrong at a known line.
    #[error("{file}:{line}: {message}")]
    Text {
        /// The file's name.
        file: String,
        /// The line, counted from 1.
        line: u32,
        /// The cause, and the mend where one is known.
        message: String,
    },
    /// A file, a setting or a generator is wrong as a whole.
    #[error("{subject}: {message}")]
    Invalid {
        /// The file, setting or generator.
        subject: String,
        /// The cause, and the mend where one is known.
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
    pub fn invalid(subject: impl ToString, message: impl ToString) -> Self {
        Self::Invalid {
            subject: subject.to_string(),
            message: message.to_string(),
        }
    }

    pub fn io(path: &Path, action: &'static str, cause: &std::io::Error) -> Self {
        let cause = cause.to_string();
        let cause = cause
            .split(" (os error")
            .next()
            .unwrap_or_default()
            .to_lowercase();
        Self::Io {
            path: path.to_owned(),
            action,
            cause,
        }
    }

    /// Says where in a longer job a fault of a text file was met.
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

/// The end of a message about an unknown name: the nearest known names, or nothing if none is known.
pub fn suggest<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> String {
    let wrong: String = wrong.to_lowercase().chars().take(100).collect();
    let mut ranked: Vec<(usize, String)> = known
        .into_iter()
        .map(|name| {
            (
                strsim::osa_distance(&wrong, &name.as_ref().to_lowercase()),
                name.as_ref().to_owned(),
            )
        })
        .collect();
    ranked.sort();
    ranked.dedup();
    match ranked.first() {
        None => String::new(),
        Some((distance, name)) if *distance <= (wrong.len() / 3).max(2) => {
            format!("; did you mean `{name}`?")
        }
        Some(_) => {
            let names: Vec<String> = ranked
                .iter()
                .take(5)
                .map(|(_, name)| format!("`{name}`"))
                .collect();
            format!("; the nearest are {}", names.join(", "))
        }
    }
}
