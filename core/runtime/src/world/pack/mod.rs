//! `world.loom`: a whole built world in one compressed file, which loses nothing.
//!
//! LZMA alone would leave it twice as large, since it cannot predict numbers. So the grids, the
//! instances and the layout's points are first turned into small differences, and sorted into
//! `columns` of numbers that are alike.

mod batches;
mod columns;
mod grids;
mod points;

use super::binary::{Reader, Writer};
use super::files::MainFile;
use super::layout::Layout;
use super::{MAX_FILE_BYTES, Maps, Parts, WORLD_FILE, assets_file, picture};
use crate::error::{Error, Result};
use crate::geometry::{Grid, HeightField};
use columns::{ColumnReader, ColumnWriter};
use lzma_rust2::{Lzma2Options, Lzma2Reader, Lzma2Writer};
use std::io::{Read, Write};
use std::sync::Arc;

/// The name that `worldloom build --pack` gives the file.
pub const PACK_FILE: &str = "world.loom";
const KIND: &str = "packed world";
const VERSION: u16 = 1;
const LZMA_PRESET: u32 = 6;
const DICTIONARY_BYTES: u32 = 4 << 20;

/// What a section holds, which decides how much of each byte LZMA takes as the next one's context.
#[derive(Clone, Copy)]
enum Content {
    Text = 3,
    Numbers = 0,
}

/// Encodes a world as the bytes of [`PACK_FILE`].
pub fn encode_pack(parts: &Parts) -> Result<Vec<u8>> {
    let mut text = Writer::default();
    let [mut ground, mut objects] = [(); 2].map(|()| ColumnWriter::default());

    text.text(&parts.xml);
    text.blob(&points::extract(&parts.layout.to_json()?, &mut objects));
    text.blob(&batches::extract(&parts.batches, &mut objects));
    write_grids(parts, &mut ground);

    let mut pictures = Writer::default();
    pictures.blob(&assets_file::encode(&parts.assets)?);
    for texture in [&parts.ground_texture, &parts.detail_texture] {
        let png = texture.as_deref().map(picture::encode).transpose()?;
        pictures.blob(&png.unwrap_or_default());
    }

    let sections = [
        (text.finish(), Content::Text),
        (objects.finish(), Content::Numbers),
        (ground.finish(), Content::Numbers),
        (pictures.finish(), Content::Numbers),
    ];
    let mut body = Writer::default();
    let packed = crate::parallel::map(&sections, |(bytes, content)| compress(bytes, *content));
    for ((bytes, _), packed) in sections.iter().zip(packed) {
        body.count(bytes.len());
        body.blob(&packed?);
    }
    let body = body.finish();

    let mut file = Writer::with_header(KIND, VERSION);
    file.bytes(&crc32fast::hash(&body).to_le_bytes());
    file.blob(&body);
    Ok(file.finish())
}

/// Decodes a packed world. `file` is its name in errors.
pub(super) fn decode(file: &str, bytes: &[u8]) -> Result<Parts> {
    let mut body = Reader::new(file, verified_body(file, bytes)?);
    let text = decompress(&mut body)?;
    let objects = decompress(&mut body)?;
    let ground = decompress(&mut body)?;
    let pictures = decompress(&mut body)?;
    body.finish()?;

    let mut text = Reader::new(file, &text);
    let mut objects = ColumnReader::new(file, &objects)?;
    let MainFile { xml, config, .. } = MainFile::decode(WORLD_FILE, text.blob()?)?;
    let layout = Layout::from_json(file, &points::restore(text.blob()?, &mut objects)?)?;
    let batches = batches::restore(file, text.blob()?, &mut objects)?;

    let mut pictures = Reader::new(file, &pictures);
    let assets = assets_file::decode(file, pictures.blob()?)?;
    let mut read_texture = || match pictures.blob()? {
        [] => Ok(None),
        png => picture::decode(file, png).map(|pixels| Some(Arc::new(pixels))),
    };
    let (ground_texture, detail_texture) = (read_texture()?, read_texture()?);

    let ground = &mut ColumnReader::new(file, &ground)?;
    Ok(Parts {
        ground: Arc::new(HeightField {
            heights_m: grids::read_heights(ground)?,
            size_m: config.size_m,
        }),
        communities: grids::read_indexed(ground)?.into(),
        wetness: grids::read_indexed(ground)?.map(|value| [value]).into(),
        cover: read_cover(ground)?.into(),
        maps: read_maps(ground)?,
        xml: xml.into(),
        ground_texture,
        detail_texture,
        layout: layout.into(),
        batches,
        assets: assets.into(),
    })
}

/// Checks the header, the length and the checksum, and returns what follows them.
fn verified_body<'a>(file: &'a str, bytes: &'a [u8]) -> Result<&'a [u8]> {
    let mut reader = Reader::open(file, bytes, KIND, VERSION)?;
    let checksum = u32::from_le_bytes(reader.array()?);
    let length = reader.count()?;
    let body = reader.rest();

    let fault = if body.len() < length {
        format!("is cut short, by {} bytes", length - body.len())
    } else if body.len() > length {
        format!("is damaged: it is {} bytes too long", body.len() - length)
    } else if crc32fast::hash(body) != checksum {
        "is damaged: its checksum is wrong".into()
    } else {
        return Ok(body);
    };
    let message = format!("{fault}; copy it again, or build the world again");
    Err(Error::invalid(file, message))
}

fn write_grids(parts: &Parts, columns: &mut ColumnWriter) {
    grids::write_heights(&parts.ground.heights_m, columns);
    grids::write_indexed(&parts.communities, columns);
    grids::write_indexed(&parts.wetness.map(|[value]| value), columns);
    for channel in 0..2 {
        grids::write_indexed(&parts.cover.map(|cover| cover[channel]), columns);
    }
    for planes in parts.maps.lists() {
        columns.put_count(planes.len());
        for plane in planes {
            grids::write_indexed(plane, columns);
        }
    }
}

fn read_cover(columns: &mut ColumnReader<'_>) -> Result<Grid<[u8; 2]>> {
    let trodden: Grid<u8> = grids::read_indexed(columns)?;
    let forest: Grid<u8> = grids::read_indexed(columns)?;
    let pairs = trodden.cells().iter().zip(forest.cells());
    let cells = pairs.map(|(&trodden, &forest)| [trodden, forest]).collect();
    Grid::from_cells(trodden.width(), trodden.depth(), cells).ok_or_else(|| columns.damaged())
}

fn read_maps(columns: &mut ColumnReader<'_>) -> Result<Maps> {
    let damaged = columns.damaged();
    Maps::from_lists(&damaged, || {
        let count = columns.take_count()?;
        (0..count)
            .map(|_| Ok(grids::read_indexed(columns)?.into()))
            .collect()
    })
}

fn compress(bytes: &[u8], content: Content) -> Result<Vec<u8>> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        let message =
            format!("would unpack to over {limit} MB; build the world without packing it");
        return Err(Error::invalid(PACK_FILE, message));
    }
    let mut options = Lzma2Options::with_preset(LZMA_PRESET);
    options.lzma_options.dict_size = DICTIONARY_BYTES;
    options.lzma_options.lc = content as u32;
    // Nothing in a section is aligned.
    options.lzma_options.pb = 0;

    let mut writer = Lzma2Writer::new(Vec::new(), options);
    let packed = writer.write_all(bytes).and_then(|()| writer.finish());
    packed.map_err(|cause| Error::invalid(PACK_FILE, cause))
}

fn decompress(body: &mut Reader<'_>) -> Result<Vec<u8>> {
    let length = body.count()?;
    let reader = Lzma2Reader::new(body.blob()?, DICTIONARY_BYTES, None);
    let mut bytes = Vec::new();
    let limit = MAX_FILE_BYTES.min(length as u64);
    match reader.take(limit).read_to_end(&mut bytes) {
        Ok(read) if read == length => Ok(bytes),
        _ => Err(body.damaged()),
    }
}
