//! The edit that replaces the whole text of one of a project's XML files: mesh generators, the
//! catalogue, a building style, or a kit of parts for breeding props.

use super::checks;
use super::context::{Action, Context};
use crate::generate::Sources;
use crate::project::{Project, WeightedStyle};
use serde::{Deserialize, Serialize};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::xml::encode_text;

/// Replaces the text of one of the project's XML files.
///
/// Errors are allowed in a generator file or a kit of parts, since someone may still be typing.
/// They are refused in a style, since the project would not open again, and in the catalogue.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReplaceFile {
    /// The file's path in the project, such as `generators/house.xml`.
    pub file: String,
    pub text: FileContents,
}

/// The new contents of a file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a string")]
pub enum FileContents {
    Text(String),
    /// The bytes of a file that changed on disk. They are stored exactly, even with errors, so that
    /// a save cannot overwrite someone's unfinished work. Scripts cannot use this variant.
    #[serde(skip)]
    Bytes(Vec<u8>),
}

impl Action for ReplaceFile {
    fn undo_name(&self) -> String {
        match self.text {
            FileContents::Text(_) => "edit XML".into(),
            FileContents::Bytes(_) => format!("reload {}", self.file),
        }
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let project = &mut context.project;
        let is_style = project.styles.iter().any(|style| style.name == self.file);

        let lists = [
            &mut project.generators,
            &mut project.styles,
            &mut project.part_kits,
        ];
        let mut files = Vec::from_iter(lists.into_iter().flatten());
        files.push(&mut project.catalogue);
        let Some(file) = files.iter_mut().find(|file| file.name == self.file) else {
            let names = files.iter().map(|file| &file.name);
            return Err(checks::unknown("file in the project", &self.file, names));
        };
        file.bytes = match &self.text {
            FileContents::Text(text) => encode_text(text).into(),
            FileContents::Bytes(bytes) => bytes.as_slice().into(),
        };

        if is_style && matches!(self.text, FileContents::Text(_)) {
            return self.check_styles(project);
        }
        let syntax = file.document();
        if self.file == project.catalogue.name && matches!(self.text, FileContents::Text(_)) {
            return Sources::check_catalogue(project);
        }
        if let Err(error) = syntax {
            context.note(error.to_string());
        }
        Ok(())
    }
}

impl ReplaceFile {
    /// Fails unless every style can be read, and every community still has its styles.
    fn check_styles(&self, project: &Project) -> Result<()> {
        let styles = project.read_styles()?;
        for community in &project.communities {
            for WeightedStyle { name, .. } in &community.growth.styles {
                if styles.iter().all(|style| style.name != *name) {
                    let message = format!(
                        "the style must keep the name `{name}`, because the community {} uses it",
                        community.name
                    );
                    return Err(Error::invalid(&self.file, message));
                }
            }
        }
        Ok(())
    }
}
