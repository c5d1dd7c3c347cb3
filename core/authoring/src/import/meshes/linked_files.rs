//! Gives a mesh reader access to the files that a mesh refers to: buffers, materials and textures.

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
    /// Decodes a texture. On failure it adds a warning and returns `None`, so that the material
    /// falls back to its plain colour.
    pub fn texture(
        &self,
        name: &str,
        bytes: Result<Vec<u8>>,
        warnings: &mut Vec<String>,
    ) -> Option<SharedImage> {
        match bytes.and_then(|bytes| (self.decode_picture)(name, &bytes, MAX_TEXTURE_SIDE_PX)) {
            Ok(colours) => {
                if let Some([width, height]) = colours.scaled_from_px {
                    warnings.push(format!("a texture of {width} × {height} pixels was scaled down to {MAX_TEXTURE_SIDE_PX} a side"));
                }
                Some(colours.pixels.into())
            }
            Err(error) => {
                warnings.push(format!(
                    "a texture could not be loaded, so a plain colour is used. {error}"
                ));
                None
            }
        }
    }
}
