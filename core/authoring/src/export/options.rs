//! The options of an export, and which of them each format supports.

use super::glb::Encoding;
use crate::map::SheetStyle;
use worldloom_runtime::error::{Error, Result};

/// The maximum number of tiles along a side.
pub const MAX_TILES: usize = 64;

/// The measured size of meshes with each option, as a multiple of their size without it.
const MERGED_SIZE: f64 = 1.6;
const LIGHTMAP_SIZE: f64 = 1.2;
const QUANTISED_SIZE: f64 = 0.68;
const MESHOPT_SIZE: f64 = 0.27;

/// What to export. A format ignores any option that it does not support, except `tiles`,
/// `encoding` and `lightmap_uvs`, which are then errors.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ExportOptions {
    /// The level of detail; 0 is the finest.
    pub level: u8,
    /// The id or name of the only town to export.
    pub town: Option<String>,
    /// The number of tiles along each side.
    pub tiles: usize,
    /// The only tile to write, as `[x, z]` from the north-west.
    pub tile: Option<[usize; 2]>,
    /// The number of samples along the longer side of a game engine's height map, or of pixels
    /// along the longer side of the map image.
    pub resolution: Option<usize>,
    /// Whether to add meshes for collisions.
    pub colliders: bool,
    /// Whether to place repeated meshes with `EXT_mesh_gpu_instancing`.
    pub instancing: bool,
    /// Whether to add the insides of enterable buildings, which needs level 0. An engine's folder
    /// has every level, and so always has them.
    pub interiors: bool,
    /// Whether to merge instances into cells that have one or two materials. An engine's folder
    /// always does.
    pub merge: bool,
    pub encoding: Encoding,
    /// Whether to add a second set of UVs, in which no two triangles overlap.
    pub lightmap_uvs: bool,
    /// Whether to move the centre of `town` to the origin.
    pub own_origin: bool,
    /// The theme and the layers of a map.
    pub sheet: SheetStyle,
}

impl Default for ExportOptions {
    fn default() -> Self {
        Self {
            level: 1,
            town: None,
            tiles: 1,
            tile: None,
            resolution: None,
            colliders: false,
            instancing: false,
            interiors: false,
            merge: false,
            encoding: Encoding::Plain,
            lightmap_uvs: false,
            own_origin: false,
            sheet: SheetStyle::default(),
        }
    }
}

impl ExportOptions {
    /// Estimates how these options change the size of the meshes in a GLB.
    pub(super) fn size_factor(&self) -> f64 {
        let encoded = match self.encoding {
            Encoding::Plain => 1.0,
            Encoding::Quantised => QUANTISED_SIZE,
            Encoding::Meshopt => MESHOPT_SIZE,
        };
        let merged = if self.merge { MERGED_SIZE } else { 1.0 };
        let unwrapped = if self.lightmap_uvs {
            LIGHTMAP_SIZE
        } else {
            1.0
        };
        encoded * merged * unwrapped
    }

    /// Validates `tiles` and `tile` against their ranges, and against the format's support for
    /// tiling, and `interiors` against the level.
    pub(super) fn check(&self, supported: &SupportedOptions) -> Result<()> {
        let tiles = self.tiles;
        if !(1..=MAX_TILES).contains(&tiles) {
            return Err(Error::invalid(
                "--tiles",
                format!("must be from 1 to {MAX_TILES}"),
            ));
        }
        if tiles > 1 && !supported.tiles {
            return Err(Error::invalid(
                "--tiles",
                "only the glTF, OBJ and game engine formats can be cut into tiles",
            ));
        }
        if self.encoding != Encoding::Plain && !supported.encoding {
            let message = "is only for glTF, since the engines' importers cannot all read it";
            return Err(Error::invalid("--compress", message));
        }
        if self.lightmap_uvs && !supported.lightmap_uvs {
            let message = "is only for glTF and the game engines' folders";
            return Err(Error::invalid("--lightmap-uvs", message));
        }
        if self.own_origin && self.town.is_none() {
            return Err(Error::invalid("--own-origin", "needs a town"));
        }
        if self.interiors && supported.interiors && self.level > 0 {
            return Err(Error::invalid(
                "--interiors",
                "needs level 0, since a coarser building has no open doors",
            ));
        }
        if self.tile.is_some_and(|[x, z]| x.max(z) >= tiles) {
            let reason = format!(
                "with --tiles {tiles}, X and Z must be from 0 to {}",
                tiles - 1
            );
            return Err(Error::invalid("--tile", reason));
        }
        Ok(())
    }
}

/// Which fields of [`ExportOptions`] a format reads, and so which a dialog should show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SupportedOptions {
    pub level: bool,
    pub town: bool,
    pub tiles: bool,
    /// The usual resolutions, to offer in a list. Empty if the format has no resolution.
    pub resolutions: &'static [usize],
    pub colliders: bool,
    pub instancing: bool,
    pub interiors: bool,
    pub merge: bool,
    pub encoding: bool,
    pub lightmap_uvs: bool,
    pub own_origin: bool,
    pub sheet: bool,
}

impl SupportedOptions {
    pub const NONE: Self = Self {
        level: false,
        town: false,
        tiles: false,
        resolutions: &[],
        sheet: false,
        colliders: false,
        instancing: false,
        interiors: false,
        merge: false,
        encoding: false,
        lightmap_uvs: false,
        own_origin: false,
    };
}
