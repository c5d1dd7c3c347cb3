//! Gives a mesh reader access to the files that a mesh refers to: buffers, materials and textures.

use super::model::ImportedModel;
use crate::import::pictures::Colours;
use worldloom_runtime::error::Result;
use worldloom_runtime::weave::SharedImage;

/// A larger texture is scaled down.
const MAX_TEXTURE_SIDE_PX: u32 = 2048;

/// Reads a file that a mesh refers to, given its path relative to the mesh's folder.
pub type ReadLinkedFile<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>>;

/// Decodes a picture of any format that Worldloom imports.
type DecodePicture = fn(name: &str, bytes: &[u8], max_side_px: u32) -> Result<Colours>;

/// The callbacks with which a mesh reader loads other files.
pub struct LinkedFiles<'a> {
    pub read: ReadLinkedFile<'a>,
    pub decode_picture: DecodePicture,
}

impl LinkedFiles<'_> {
    /// Reads a file by the path that a mesh gives. That may be a path on the artist's own machine, so
    /// the file is also looked for beside the mesh, and in a folder of textures there.
    pub fn find(&self, path: &str) -> Result<Vec<u8>> {
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let is_absolute = path.starts_with(['/', '\\']) || path.contains(':');
        let first_try = (self.read)(if is_absolute { name } else { path });
        first_try.or_else(|error| {
            let elsewhere = (self.read)(name).or_else(|_| (self.read)(&format!("textures/{name}")));
            elsewhere.or(Err(error))
        })
    }

    /// Decodes a texture. On failure it adds a warning and returns `None`, so that the material
    /// falls back to its plain colour.
    pub fn texture(
        &self,
        name: &str,
        bytes: Result<Vec<u8>>,
        model: &mut ImportedModel,
    ) -> Option<SharedImage> {
        match bytes.and_then(|bytes| (self.decode_picture)(name, &bytes, MAX_TEXTURE_SIDE_PX)) {
            Ok(colours) => {
                if let Some([width, height]) = colours.scaled_from_px {
                    model.warn(format!(
                        "a texture of {width} × {height} pixels was scaled down to \
                         {MAX_TEXTURE_SIDE_PX} a side"
                    ));
                }
                Some(colours.pixels.into())
            }
            Err(error) => {
                model.warn(format!(
                    "a texture could not be loaded, so a plain colour is used. {error}"
                ));
                None
            }
        }
    }
}
