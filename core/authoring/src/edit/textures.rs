//! Edits to the ground texture, the detail texture and the reference picture. These are,
//! in turn, stretched over the world, tiled for close views, and shown on the map to trace over.

use super::context::{Action, Context};
use super::{checks, fields};
use crate::project::{ImageUse, ImportedImage, Project};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use worldloom_runtime::error::{Error, Result};

/// Copies a picture into the project, replacing the texture in that slot.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImportTexture {
    #[serde(with = "fields::word")]
    pub texture: ImageUse,
    pub file: PathBuf,
}

/// Changes one setting of a texture.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChangeTexture {
    #[serde(with = "fields::word")]
    pub texture: ImageUse,
    /// The key of one of [`ImageUse::parameters`].
    pub name: String,
    pub value: f32,
}

/// Removes a texture from the project.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemoveTexture {
    #[serde(with = "fields::word")]
    pub texture: ImageUse,
}

/// Returns the project's texture slot for a purpose. Fails for building textures, which have none.
fn slot(project: &mut Project, purpose: ImageUse) -> Result<&mut Option<ImportedImage>> {
    let slot = project.textures.get_mut(purpose);
    slot.ok_or_else(|| Error::invalid("texture", "must be ground, detail or reference"))
}

fn undo_name(purpose: ImageUse) -> String {
    format!("change {} texture", purpose.name())
}

impl Action for ImportTexture {
    fn undo_name(&self) -> String {
        undo_name(self.texture)
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let texture = ImportedImage::from_file(&self.file, self.texture)?;
        *slot(&mut context.project, self.texture)? = Some(texture);
        Ok(())
    }
}

impl Action for ChangeTexture {
    fn undo_name(&self) -> String {
        undo_name(self.texture)
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let Some(texture) = slot(&mut context.project, self.texture)? else {
            let message = "the project has no such texture; import one first";
            return Err(Error::invalid(self.texture.name(), message));
        };
        let parameter = checks::parameter(self.texture.parameters(), &self.name)?;
        checks::set(&self.name, self.value, parameter, texture)
    }
}

impl Action for RemoveTexture {
    fn undo_name(&self) -> String {
        undo_name(self.texture)
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        *slot(&mut context.project, self.texture)? = None;
        Ok(())
    }
}
