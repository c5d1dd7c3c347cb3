//! The files of a built world.

use super::bytes::{self, Reader};
use super::layout::Layout;
use super::{Batch, Config, Folder, Parts, World, assets, picture};
use crate::error::{Error, Result};
use crate::geometry::{Grid, HeightField};
use crate::xml::{Document, decode_text};
use std::path::Path;

pub const WORLD_FILE: &str = "world.xml";
pub const INSTANCES_FILE: &str = "instances.bin";
const HEIGHTS_FILE: &str = "heights.bin";
const COMMUNITIES_FILE: &str = "communities.png";
const RESOURCES_FILE: &str = "resources.png";
const COVER_FILE: &str = "ground.png";
const PAINT_FILE: &str = "paint.png";
const WETNESS_FILE: &str = "wetness.png";
const GROUND_TEXTURE_FILE: &str = "ground-texture.png";
const DETAIL_TEXTURE_FILE: &str = "detail-texture.png";
const HEIGHTS_VERSION: u16 = 1;

impl World {
    /// Opens the folder that `worldloom build` wrote.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let folder = Folder::of(path.as_ref());
        Self::read(|name| folder.read(name)).map_err(|error| folder.locate(error))
    }

    /// Opens a world whose files are kept anywhere, such as in a game's own archive. `source` gives the bytes of the
    /// file with a name.
    pub fn from_source(mut source: impl FnMut(&str) -> std::io::Result<Vec<u8>>) -> Result<Self> {
        Self::read(|name| source(name).map_err(|cause| Error::io(Path::new(name), "read it", &cause)))
    }

    fn read(mut read: impl FnMut(&str) -> Result<Vec<u8>>) -> Result<Self> {
        let xml = decode_text(WORLD_FILE, &read(WORLD_FILE)?)?;
        let Config { size_m, ground_texture, detail_texture, .. } =
            Config::read(&Document::parse(WORLD_FILE, &xml)?.root)?;
        let mut texture = |name| Result::Ok(picture::decode(name, &read(name)?)?.into());
        let parts = Parts {
            ground_texture: ground_texture.map(|_| texture(GROUND_TEXTURE_FILE)).transpose()?,
            detail_texture: detail_texture.map(|_| texture(DETAIL_TEXTURE_FILE)).transpose()?,
            xml: xml.into(),
            ground: HeightField { heights_m: read_heights(&read(HEIGHTS_FILE)?)?, size_m }.into(),
            communities: picture::decode(COMMUNITIES_FILE, &read(COMMUNITIES_FILE)?)?.into(),
            resources: picture::decode(RESOURCES_FILE, &read(RESOURCES_FILE)?)?.into(),
            cover: picture::decode(COVER_FILE, &read(COVER_FILE)?)?.into(),
            paint: picture::decode_stacked(PAINT_FILE, &read(PAINT_FILE)?)?.into(),
            wetness: picture::decode(WETNESS_FILE, &read(WETNESS_FILE)?)?.into(),
            layout: Layout::read(&read(Layout::FILE)?)?.into(),
            assets: assets::read(&read(assets::ASSETS_FILE)?)?.into(),
            batches: Batch::read_all(INSTANCES_FILE, &read(INSTANCES_FILE)?)?,
        };
        Self::assemble(parts, None)
    }

    #[doc(hidden)]
    pub fn files(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let parts = &self.parts;
        let mut files = vec![
            (WORLD_FILE, parts.xml.as_bytes().to_vec()),
            (INSTANCES_FILE, Batch::write_all(&parts.batches)),
            (assets::ASSETS_FILE, assets::write(&parts.assets)?),
            (HEIGHTS_FILE, write_heights(&parts.ground.heights_m)),
            (COMMUNITIES_FILE, picture::encode(&parts.communities)?),
            (RESOURCES_FILE, picture::encode(&parts.resources)?),
            (COVER_FILE, picture::encode(&parts.cover)?),
            (PAINT_FILE, picture::encode_stacked(&parts.paint)?),
            (WETNESS_FILE, picture::encode(&parts.wetness)?),
            (Layout::FILE, parts.layout.to_json()?),
        ];
        for (name, texture) in
            [(GROUND_TEXTURE_FILE, &parts.ground_texture), (DETAIL_TEXTURE_FILE, &parts.detail_texture)]
        {
            files.extend(texture.as_deref().map(picture::encode).transpose()?.map(|bytes| (name, bytes)));
        }
        Ok(files.into_iter().map(|(name, bytes)| (name.to_owned(), bytes)).collect())
    }
}

fn write_heights(heights_m: &Grid<f32>) -> Vec<u8> {
    let mut out = bytes::header("heights", HEIGHTS_VERSION);
    out.extend([heights_m.width(), heights_m.depth()].iter().flat_map(|&side| (side as u32).to_le_bytes()));
    out.extend(heights_m.cells().iter().flat_map(|height| height.to_le_bytes()));
    out
}

fn read_heights(bytes: &[u8]) -> Result<Grid<f32>> {
    let mut reader = Reader::open(HEIGHTS_FILE, bytes, "heights", HEIGHTS_VERSION)?;
    let (width, depth) = (reader.count()?, reader.count()?);
    let cells = (0..width.saturating_mul(depth)).map(|_| reader.number()).collect::<Result<_>>()?;
    let heights_m = Grid::from_cells(width, depth, cells).ok_or_else(|| reader.damaged())?;
    reader.finish().map(|()| heights_m)
}
