//! Opens a project from a folder or from a built-in preset. A project with errors can also be
//! opened partially, without its invalid elements.

use super::files::FileReader;
use super::{PROJECT_FILE, PROJECT_VERSION, kept_towns, read, style, version_1};
use crate::project::{Project, SourceFile};
use std::path::Path;
use worldloom_presets::{CATALOGUE, GENERATORS, PART_KITS, STYLES, WORLDS};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::world::{Folder, find_ignoring_case, read_file};
use worldloom_runtime::xml::{Document, Element};

/// What could be opened of a project that may have errors.
#[derive(Debug)]
pub struct PartialProject {
    /// The project without its invalid elements, or `None` if even that cannot be read.
    pub project: Option<Project>,
    pub errors: Vec<Error>,
}

pub(super) fn open(path: &Path) -> Result<Project> {
    let folder = Folder::of(path);
    let open_all = || {
        let stored = StoredProject::read(&folder, main_file_name(path))?;
        let read = &|name: &str| stored.read_file(name);
        read::checked_project(&stored.root, FileReader { read })
    };
    open_all().map_err(|error| with_recovery_hint(folder.locate(error)))
}

/// A project's folder and its parsed `project.xml`, migrated from the format that it was saved in.
struct StoredProject<'a> {
    folder: &'a Folder,
    root: Element,
}

impl<'a> StoredProject<'a> {
    fn read(folder: &'a Folder, name: &str) -> Result<Self> {
        let xml = folder.read(name)?;
        let root = match Document::from_bytes(name, &version_1::migrate_text(name, xml.clone())) {
            Ok(document) if version_1::is_format_of(&document.root) => document.root,
            _ => Document::from_bytes(name, &xml)?.root,
        };
        let mut stored = Self { folder, root };

        if version_1::is_format_of(&stored.root) {
            let read = &|name: &str| stored.read_file(name);
            // A style that cannot be read is reported later.
            let styles = FileReader { read }
                .all_files(&stored.root, "Style")
                .unwrap_or_default();
            version_1::migrate_style_names(&mut stored.root, &styles);
            version_1::migrate_height_map(&mut stored.root);
        }
        Ok(stored)
    }

    fn read_file(&self, name: &str) -> Result<Vec<u8>> {
        let bytes = self.folder.read(name)?;
        if version_1::is_format_of(&self.root) {
            return Ok(version_1::migrate_text(name, bytes));
        }
        Ok(bytes)
    }
}

pub(super) fn with_built_in_files(name: &str, xml: &str) -> Result<Project> {
    let no_files = FileReader {
        read: &|name| Err(Error::invalid(name, "a preset has no files of its own")),
    };

    let document = Document::parse(name, xml)?;
    Ok(Project {
        catalogue: SourceFile::of_preset(&CATALOGUE),
        trees: None,
        styles: copy_preset_files(STYLES),
        generators: copy_preset_files(GENERATORS),
        part_kits: copy_preset_files(PART_KITS),
        ..read::project(&document.root, no_files)?
    })
}

fn copy_preset_files(files: &[worldloom_presets::File]) -> Vec<SourceFile> {
    files.iter().map(SourceFile::of_preset).collect()
}

pub(super) fn open_partially(path: &Path) -> PartialProject {
    let folder = Folder::of(path);
    let mut errors = Vec::new();
    let project = match read_valid_parts(&folder, main_file_name(path), &mut errors) {
        Ok(project) => Some(project),
        Err(error) => {
            errors.push(error);
            None
        }
    };

    let errors = errors
        .into_iter()
        .map(|error| with_recovery_hint(folder.locate(error)))
        .collect();
    PartialProject { project, errors }
}

/// Reads a project without its invalid elements, and adds their errors to `errors`.
fn read_valid_parts(folder: &Folder, name: &str, errors: &mut Vec<Error>) -> Result<Project> {
    let stored = StoredProject::read(folder, name)?;
    let files = FileReader {
        read: &|name| stored.read_file(name),
    };
    let mut root = stored.root.clone();
    root.expect_format("Project", PROJECT_VERSION)?;

    // The last preset is the blank world.
    let blank_root = Document::parse(name, WORLDS[WORLDS.len() - 1].xml)?.root;
    let mut checker = ElementChecker {
        blank_root: &blank_root,
        files,
        errors,
    };
    checker.remove_invalid_elements(&mut root)?;

    let project = read::project(&root, files)?;
    for file in &project.styles {
        if let Err(error) = style::read(file) {
            errors.push(error);
        }
    }
    if let Err(error) = read::check_communities(&root, &project) {
        errors.push(error);
    }
    Ok(project)
}

/// Validates each element of a project alone in a blank project, so that no error hides another.
struct ElementChecker<'a> {
    blank_root: &'a Element,
    files: FileReader<'a>,
    errors: &'a mut Vec<Error>,
}

impl ElementChecker<'_> {
    /// Removes each invalid child of `root`. `<Terrain>` is required, so its children are checked
    /// and removed singly instead.
    fn remove_invalid_elements(&mut self, root: &mut Element) -> Result<()> {
        let blank_terrain = self.blank_root.child("Terrain")?;
        for terrain in root.elements_mut().filter(|child| child.name == "Terrain") {
            terrain.retain(|child| {
                self.check(blank_terrain.clone().with_child_replaced(child.clone()))
            });
            // A terrain cannot be read without its colours.
            if terrain.named("Colours").next().is_none() {
                terrain.push(blank_terrain.child("Colours")?.clone());
            }
        }

        root.retain(|child| child.name == "Terrain" || self.check(child.clone()));
        Ok(())
    }

    /// Returns whether a child of `<Project>` is valid, and records its error if not.
    fn check(&mut self, element: Element) -> bool {
        let root = self.blank_root.clone().with_child_replaced(element);
        match read::project(&root, self.files) {
            Ok(_) => true,
            Err(error) => {
                self.errors.push(error);
                false
            }
        }
    }
}

/// Returns the name of the XML file to open: that of `path` if it is a file, or else `project.xml`.
fn main_file_name(path: &Path) -> &str {
    match path.file_name().and_then(|name| name.to_str()) {
        Some(name) if path.is_file() => name,
        _ => PROJECT_FILE,
    }
}

/// Appends recovery instructions to an error about a painted layer's file, if it is lost or
/// damaged. Such a project refuses to open, because saving it would make the loss permanent.
fn with_recovery_hint(mut error: Error) -> Error {
    let hint = format!(
        "; restore the file from a backup, or delete its line from {PROJECT_FILE} to open the \
         project without this layer"
    );
    match &mut error {
        Error::Io { path, cause, .. }
            if is_layer_file(path) && find_ignoring_case(path).is_none() =>
        {
            cause.push_str(&hint)
        }
        Error::Invalid { subject, message }
            if is_layer_file(Path::new(subject)) && read_file(Path::new(subject)).is_ok() =>
        {
            message.push_str(&hint)
        }
        _ => {}
    }
    error
}

fn is_layer_file(path: &Path) -> bool {
    path.parent()
        .is_some_and(|folder| folder.ends_with("layers"))
        || path.ends_with(kept_towns::FILE)
}
