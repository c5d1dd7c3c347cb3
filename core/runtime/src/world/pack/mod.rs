//! `world.loom`: a whole built world in one compressed file, which loses nothing.
//!
//! LZMA alone would leave it twice as large, since it cannot predict numbers. So the grids, the
//! instances and the layout's points are first turned into small differences, and sorted into
//! `columns` of numbers that are alike.
//!
//! Its `sections` are the head's text and numbers, the pictures, the `ground` of each of its
//! `sectors`, and the text and numbers of each of its `shares` of objects. A part of a large world
//! needs only a few of them.

mod batches;
mod columns;
mod grids;
mod ground;
mod points;
mod sections;
mod sectors;
mod shares;
mod unpack;

pub(super) use unpack::{PartOfWorld, decode};

use super::binary::Writer;
use super::layout::Layout;
use super::{Parts, assets_file, picture};
use crate::error::Result;
use crate::parallel;
use columns::ColumnWriter;
use glam::Vec2;
use ground::GroundWriter;
use sections::{Content, Section};
use sectors::Sectors;
use shares::Objects;

/// The name that `worldloom build --pack` gives the file.
pub const PACK_FILE: &str = "world.loom";

/// The indices of the first sections.
const HEAD_TEXT: usize = 0;
const HEAD_NUMBERS: usize = 1;
const PICTURES: usize = 2;
const FIRST_SECTOR: usize = 3;
/// The column of the shares that the objects were dealt to.
const ORDER: &str = "order";

/// Encodes a world as the bytes of [`PACK_FILE`].
pub fn encode_pack(parts: &Parts) -> Result<Vec<u8>> {
    let sectors = Sectors::of(parts.ground.size_m);
    let mut rest = Objects {
        layout: Layout::clone(&parts.layout),
        batches: parts.batches.clone(),
    };
    let (mut shares, order) = shares::deal(&mut rest, sectors);
    let ground = GroundWriter::new(parts, sectors);

    let mut text = Writer::default();
    text.text(&parts.xml);
    text.blob(&rest.layout.to_json()?);
    let range_m = parts.ground.heights_m.range();
    text.number(range_m.low);
    text.number(range_m.high);

    let mut numbers = ColumnWriter::default();
    ground.write_head(&mut numbers);
    numbers.put_count(shares.len());
    for share in &mut shares {
        share.objects.layout.size_m = parts.layout.size_m;
        let [min, max] = share
            .bounds_m
            .map(|at_m| at_m.clamp(Vec2::ZERO, parts.ground.size_m));
        for corner_m in [min.floor(), max.ceil()] {
            numbers.put_count(corner_m.x as usize);
            numbers.put_count(corner_m.y as usize);
        }
    }
    numbers.put_count(order.len());
    let column = numbers.column(ORDER);
    for list in order {
        numbers.put_count(list.len());
        for share in list {
            numbers.put(column, share as i32);
        }
    }

    let mut sections = Vec::from(text_and_numbers(text, numbers));
    sections.push(of_numbers(pictures(parts)?));
    sections.extend(parallel::map(
        &Vec::from_iter(0..sectors.count()),
        |&sector| {
            let mut columns = ColumnWriter::default();
            ground.write(Some(sector), &mut columns);
            of_numbers(columns.finish())
        },
    ));
    let of_shares = parallel::try_map(&shares, |share| encode_objects(&share.objects))?;
    sections.extend(of_shares.into_iter().flatten());
    sections::seal(&sections)
}

fn encode_objects(objects: &Objects) -> Result<[Section; 2]> {
    let (mut text, mut numbers) = (Writer::default(), ColumnWriter::default());
    text.blob(&points::extract(&objects.layout.to_json()?, &mut numbers));
    text.blob(&batches::extract(&objects.batches, &mut numbers));
    Ok(text_and_numbers(text, numbers))
}

fn pictures(parts: &Parts) -> Result<Vec<u8>> {
    let mut pictures = Writer::default();
    pictures.blob(&assets_file::encode(&parts.assets)?);
    for texture in [&parts.ground_texture, &parts.detail_texture] {
        let png = texture.as_deref().map(picture::encode).transpose()?;
        pictures.blob(&png.unwrap_or_default());
    }
    Ok(pictures.finish())
}

fn text_and_numbers(text: Writer, numbers: ColumnWriter) -> [Section; 2] {
    let text = Section {
        bytes: text.finish(),
        content: Content::Text,
    };
    [text, of_numbers(numbers.finish())]
}

fn of_numbers(bytes: Vec<u8>) -> Section {
    Section {
        bytes,
        content: Content::Numbers,
    }
}
