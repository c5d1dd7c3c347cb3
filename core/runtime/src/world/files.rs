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
        Self::read(|name| folder.read(name))
            .map_err(|mut faults| folder.locate(faults.swap_remove(0)))
    }

    /// One for each of a built world's files that cannot be read.
    #[doc(hidden)]
    pub fn faults(folder: &Folder) -> Vec<Error> {
        Self::read(|name| folder.read(name))
            .err()
            .unwrap_or_default()
    }

    /// Opens a world whose files are kept anywhere, such as in a game's own archive. `source` gives the bytes of the
    /// file with a name.
    pub fn from_source(mut source: impl FnMut(&str) -> std::io::Result<Vec<u8>>) -> Result<Self> {
        Self::read(|name| {
            source(name).map_err(|cause| Error::io(Path::new(name), "read it", &cause))
        })
        .map_err(|mut faults| faults.swap_remove(0))
    }

    /// There is at least one fault, if any.
    fn read(source: impl FnMut(&str) -> Result<Vec<u8>>) -> std::result::Result<Self, Vec<Error>> {
        let mut files = Files {
            source,
            faults: Vec::new(),
        };
        let parts = files
            .parts()
            .filter(|_| files.faults.is_empty())
            .ok_or(files.faults)?;
        Self::assemble(parts, None).map_err(|fault| vec![fault])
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
        for (name, texture) in [
            (GROUND_TEXTURE_FILE, &parts.ground_texture),
            (DETAIL_TEXTURE_FILE, &parts.detail_texture),
        ] {
            files.extend(
                texture
                    .as_deref()
                    .map(picture::encode)
                    .transpose()?
                    .map(|bytes| (name, bytes)),
            );
        }
        Ok(files
            .into_iter()
            .map(|(name, bytes)| (name.to_owned(), bytes))
            .collect())
    }
}

/// Reads on after a fault, so that all of them can be told at once.
struct Files<S> {
    source: S,
    faults: Vec<Error>,
}

impl<S: FnMut(&str) -> Result<Vec<u8>>> Files<S> {
    fn decode<T>(
        &mut self,
        name: &str,
        decode: impl FnOnce(&str, &[u8]) -> Result<T>,
    ) -> Option<T> {
        (self.source)(name)
            .and_then(|bytes| decode(name, &bytes))
            .map_err(|fault| self.faults.push(fault))
            .ok()
    }

    fn parts(&mut self) -> Option<Parts> {
        let main = self.decode(WORLD_FILE, |name, bytes| {
            let xml = decode_text(name, bytes)?;
            Ok((Config::read(&Document::parse(name, &xml)?.root)?, xml))
        });
        let config = main.as_ref().map(|(config, _)| config);
        let ground_texture = config
            .and_then(|it| it.ground_texture)
            .and_then(|_| self.decode(GROUND_TEXTURE_FILE, picture::decode));
        let detail_texture = config
            .and_then(|it| it.detail_texture)
            .and_then(|_| self.decode(DETAIL_TEXTURE_FILE, picture::decode));
        let heights_m = self.decode(HEIGHTS_FILE, |_, bytes| read_heights(bytes));
        let communities = self.decode(COMMUNITIES_FILE, picture::decode);
        let resources = self.decode(RESOURCES_FILE, picture::decode);
        let cover = self.decode(COVER_FILE, picture::decode);
        let paint = self.decode(PAINT_FILE, picture::decode_stacked);
        let wetness = self.decode(WETNESS_FILE, picture::decode);
        let layout = self.decode(Layout::FILE, |_, bytes| Layout::read(bytes));
        let assets = self.decode(assets::ASSETS_FILE, |_, bytes| assets::read(bytes));
        let batches = self.decode(INSTANCES_FILE, Batch::read_all);
        let (config, xml) = main?;
        Some(Parts {
            xml: xml.into(),
            ground: HeightField {
                heights_m: heights_m?,
                size_m: config.size_m,
            }
            .into(),
            communities: communities?.into(),
            resources: resources?.into(),
            cover: cover?.into(),
            paint: paint?.into(),
            wetness: wetness?.into(),
            ground_texture: ground_texture.map(Into::into),
            detail_texture: detail_texture.map(Into::into),
            layout: layout?.into(),
            assets: assets?.into(),
            batches: batches?,
        })
    }
}

fn write_heights(heights_m: &Grid<f32>) -> Vec<u8> {
    let mut out = bytes::header("heights", HEIGHTS_VERSION);
    out.extend(
        [heights_m.width(), heights_m.depth()]
            .iter()
            .flat_map(|&side| (side as u32).to_le_bytes()),
    );
    out.extend(
        heights_m
            .cells()
            .iter()
            .flat_map(|height| height.to_le_bytes()),
    );
    out
}

fn read_heights(bytes: &[u8]) -> Result<Grid<f32>> {
    let mut reader = Reader::open(HEIGHTS_FILE, bytes, "heights", HEIGHTS_VERSION)?;
    let (width, depth) = (reader.count()?, reader.count()?);
    let cells = (0..width.saturating_mul(depth))
        .map(|_| reader.number())
        .collect::<Result<_>>()?;
    let heights_m = Grid::from_cells(width, depth, cells).ok_or_else(|| reader.damaged())?;
    reader.finish().map(|()| heights_m)
}
