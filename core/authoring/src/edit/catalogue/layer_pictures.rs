//! The edit that gives a ground layer the designer's own picture.

use super::{ChangeRow, RowValues};
use crate::edit::context::{Action, Context};
use crate::edit::{checks, pictures};
use crate::project::{ImageUse, ImportedImage};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::path::PathBuf;
use worldloom_runtime::Result;
use worldloom_runtime::catalogue::Table;
use worldloom_runtime::geometry::Colour;
use worldloom_runtime::weave::mean_colour;

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImportLayerPicture {
    pub layer: String,
    /// `image` or `normal`.
    pub attribute: String,
    pub file: PathBuf,
}

impl Action for ImportLayerPicture {
    fn undo_name(&self) -> String {
        "choose picture".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let attribute = checks::one_of("kind of picture", &self.attribute, &["image", "normal"])?;
        let picture = ImportedImage::from_file(&self.file, ImageUse::Finish)?;

        let mut values = RowValues::new();
        if attribute == "image" {
            // The map and the far ground show the layer's colour, so that must be the picture's.
            let mean = Colour::from_unit(mean_colour(&picture.pixels));
            values.insert("colour".into(), mean.to_string().into());
            values.insert("band".into(), Value::Null);
        }
        values.insert(
            attribute,
            pictures::store(&mut context.project, picture).into(),
        );
        ChangeRow {
            table: Table::Layers,
            name: self.layer.clone(),
            values,
            index: None,
        }
        .apply(context)
    }
}
