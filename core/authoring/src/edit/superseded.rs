//! Changes in the forms that predate [`Edit`]. Delete this with its last caller.

use super::context::Context;
use super::*;
use crate::project::{HeightMap, Texture};
use worldloom_runtime::xml::Element;

const NO_WORLD: WorldSource<'static> = WorldSource::Shown {
    generated: None,
    is_current: false,
};

#[derive(Debug, Clone, PartialEq)]
pub enum StyleEdit {
    Set(usize, &'static str, String),
    Add(Element),
    Remove(usize),
    Retitle(String),
    SetPicture(usize, &'static str, Texture),
    Copy,
    Delete,
}

impl StyleEdit {
    /// Returns the name of the style to show next.
    #[deprecated = "use edit::apply"]
    pub fn apply(self, project: &mut Project, name: &str) -> Result<String> {
        let style = name.to_owned();
        let edit: Edit = match self {
            Self::Set(row, attribute, value) => ChangeStyleRow {
                style,
                row,
                attribute: attribute.into(),
                value,
            }
            .into(),
            Self::Add(row) => AddStyleRow::new(name, &row).into(),
            Self::Remove(row) => RemoveStyleRow { style, row }.into(),
            Self::Retitle(title) => ChangeStyle { style, title }.into(),
            Self::Copy => CopyStyle { style }.into(),
            Self::Delete => {
                apply(&RemoveStyle { style }.into(), project, NO_WORLD)?;
                return Ok(project.read_styles()?.swap_remove(0).name);
            }
            Self::SetPicture(row, attribute, picture) => {
                let edit = ImportFinishPicture {
                    style,
                    row,
                    attribute: attribute.into(),
                    ..Default::default()
                };
                let mut context = Context::new(project, NO_WORLD);
                edit.use_picture(&mut context.project, picture)?;
                *project = context.project;
                return Ok(name.into());
            }
        };
        match apply(&edit, project, NO_WORLD)?.created {
            Some(Created::Style(copy)) => Ok(copy),
            _ => Ok(name.into()),
        }
    }
}

impl Project {
    #[doc(hidden)]
    #[deprecated = "use edit::use_height_map"]
    pub fn bring_height_map(&mut self, map: HeightMap, scale: Scale) -> Result<Vec<String>> {
        use_height_map(self, map, scale)
    }

    #[doc(hidden)]
    #[deprecated = "use edit::use_generated_land"]
    pub fn remove_height_map(&mut self) {
        use_generated_land(self);
    }
}
