//! Generator edits in the form that predates [`edit::Edit`]. Delete this with its last caller.

use super::{Address, Destination, Draft};
use crate::edit::{self, FileContents, PropertyDefault, WorldSource};
use crate::project::Project;
use worldloom_runtime::error::Result;
use worldloom_runtime::weave::Type;

#[derive(Debug, Clone, PartialEq)]
#[deprecated = "rename: GeneratorEdit"]
pub enum Edit {
    Write(Destination, Draft),
    SetAttribute(Address, &'static str, String),
    Move { address: Address, later: bool },
    Remove(Address),
    SetDefaults(String, Vec<(String, Type, String)>),
    NewAspect(String),
    SetText { file: String, text: String },
}

impl Edit {
    #[deprecated = "use edit::apply"]
    pub fn apply(&self, project: &mut Project) -> Result<()> {
        let no_world = WorldSource::Shown {
            generated: None,
            is_current: false,
        };
        edit::apply(&self.clone().into_edit(), project, no_world)?;
        Ok(())
    }

    fn into_edit(self) -> edit::Edit {
        match self {
            Self::Write(to, advice) => edit::WriteAdvice { to, advice }.into(),
            Self::SetAttribute(element, attribute, value) => edit::SetAttribute {
                element,
                attribute: attribute.into(),
                value,
            }
            .into(),
            Self::Move { address, later } => edit::MoveElement {
                element: address,
                later,
            }
            .into(),
            Self::Remove(element) => edit::RemoveElement { element }.into(),
            Self::SetDefaults(generator, defaults) => {
                let named = |(name, value_type, value)| PropertyDefault {
                    name,
                    value_type,
                    value,
                };
                let defaults = defaults.into_iter().map(named).collect();
                edit::SetDefaults {
                    generator,
                    defaults,
                }
                .into()
            }
            Self::NewAspect(class) => edit::AddAspect { class }.into(),
            Self::SetText { file, text } => edit::ReplaceFile {
                file,
                text: FileContents::Text(text),
            }
            .into(),
        }
    }
}
