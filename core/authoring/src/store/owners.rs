//! Keeps outputs from replacing a project's files. Those carry Worldloom's stamp as any output does,
//! but they may be the only copy of the designer's work, so not even `--force` replaces them.

use std::path::{Path, PathBuf};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::world::Folder;
use worldloom_runtime::xml::{Document, Element, decode_text_lossily};

/// The name of the main file in a project's folder.
pub const PROJECT_FILE: &str = "project.xml";

/// Fails if some project uses the file at `path`. The project in the folder `except` is ignored.
pub(super) fn refuse_project_file(path: &Path, except: Option<&Path>) -> Result<()> {
    // A link is resolved, so that it cannot hide whose file it is.
    let Ok(real_path) = path.canonicalize() else {
        return Ok(());
    };
    let except: Option<PathBuf> = except.and_then(|folder| folder.canonicalize().ok());

    for folder in real_path.ancestors().skip(1) {
        let name = real_path.strip_prefix(folder).unwrap_or(&real_path);
        if Some(folder) != except.as_deref() && is_used(&Folder(folder.into()), name) {
            let message = format!(
                "is part of the project in {}; write somewhere else",
                folder.display()
            );
            return Err(Error::invalid(path.display(), message));
        }
    }
    Ok(())
}

/// Returns whether a folder holds a project that uses the file `name`.
fn is_used(folder: &Folder, name: &Path) -> bool {
    let Ok(bytes) = folder.read(PROJECT_FILE) else {
        return false;
    };
    // Names that differ only in case are one file on some systems.
    let name = name.to_string_lossy().replace('\\', "/").to_lowercase();
    let text = decode_text_lossily(&bytes);
    name == PROJECT_FILE
        || match Document::parse(PROJECT_FILE, &text) {
            Ok(document) => file_names(&document.root)
                .iter()
                .any(|used| used.to_lowercase() == name),
            // A project that does not parse, as in the middle of a merge, still has its files.
            Err(_) => text.to_lowercase().contains(&format!("\"{name}\"")),
        }
}

/// Returns the files that an element of `project.xml` and its descendants name.
pub fn file_names(element: &Element) -> Vec<&str> {
    let mut names = Vec::from_iter(element.get("file"));
    for child in element.elements() {
        names.extend(file_names(child));
    }
    names
}
