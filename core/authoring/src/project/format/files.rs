//! Reads and collects the files, such as images and generators, that elements of `project.xml` name
//! in a `file` attribute.

use crate::project::SourceFile;
use worldloom_runtime::error::Result;
use worldloom_runtime::world::{Folder, NamedFile};
use worldloom_runtime::xml::Element;

/// Fetches the files of a project that is being read.
#[derive(Clone, Copy)]
pub(super) struct FileReader<'a> {
    /// Gives a file's bytes by its name in the project.
    pub read: &'a dyn Fn(&str) -> Result<Vec<u8>>,
}

impl FileReader<'_> {
    /// Reads the file that an element's `file` attribute names.
    pub fn file_of(self, element: &Element) -> Result<SourceFile> {
        let name = element.text("file")?;
        if !Folder::is_safe_name(name) {
            return Err(element.wrong_value(
                "file",
                "must be a relative path inside the project, written with `/`, with no backslash, \
                 no colon and no `.` or `..` folder",
            ));
        }
        Ok(SourceFile {
            name: name.to_owned(),
            bytes: (self.read)(name)?.into(),
        })
    }

    /// Reads the file of the child `<TAG file="…"/>`, if there is such a child.
    pub fn optional_file(self, parent: &Element, tag: &str) -> Result<Option<SourceFile>> {
        match parent.optional_child(tag)? {
            Some(reference) => self.read_reference(reference).map(Some),
            None => Ok(None),
        }
    }

    /// Reads the file of each child `<TAG file="…"/>`.
    pub fn all_files(self, parent: &Element, tag: &str) -> Result<Vec<SourceFile>> {
        parent
            .named(tag)
            .map(|reference| self.read_reference(reference))
            .collect()
    }

    /// Reads the file that an element names, and rejects any other attribute or child.
    fn read_reference(self, reference: &Element) -> Result<SourceFile> {
        reference.reject_unknown(&["file"], &[])?;
        self.file_of(reference)
    }
}

/// Collects the files of a project that is being written.
#[derive(Default)]
pub(super) struct FileWriter {
    pub files: Vec<NamedFile>,
}

impl FileWriter {
    /// Adds a file, and returns the element `<TAG file="NAME"/>` that refers to it.
    pub fn add(&mut self, tag: &str, name: &str, bytes: Vec<u8>) -> Element {
        self.files.push(NamedFile::new(name, bytes));
        Element::new(tag).with("file", name)
    }

    /// Adds a file that the project stores unchanged. See [`Self::add`].
    pub fn add_source(&mut self, tag: &str, file: &SourceFile) -> Element {
        self.add(tag, &file.name, file.bytes.to_vec())
    }
}
