//! The outside of a packed world: a header, a checksum, and sections that are compressed apart.

use super::PACK_FILE;
use crate::error::{Error, Result};
use crate::parallel;
use crate::world::MAX_FILE_BYTES;
use crate::world::binary::{Reader, Writer};
use lzma_rust2::{Lzma2Options, Lzma2Reader, Lzma2Writer};
use std::io::{Read, Write};

const KIND: &str = "packed world";
const VERSION: u16 = 1;
const LZMA_PRESET: u32 = 6;
const DICTIONARY_BYTES: u32 = 4 << 20;
/// The least that LZMA allows.
const MIN_DICTIONARY_BYTES: u32 = 4 << 10;

/// What a section holds, which decides how much of each byte LZMA takes as the next one's context.
#[derive(Clone, Copy)]
pub enum Content {
    Text = 3,
    Numbers = 0,
}

pub struct Section {
    pub bytes: Vec<u8>,
    pub content: Content,
}

/// Returns the bytes of a file.
pub fn seal(sections: &[Section]) -> Result<Vec<u8>> {
    let unpacked: usize = sections.iter().map(|section| section.bytes.len()).sum();
    if unpacked as u64 > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        let message =
            format!("would unpack to over {limit} MB; build the world without packing it");
        return Err(Error::invalid(PACK_FILE, message));
    }

    let mut body = Writer::default();
    for (section, packed) in sections.iter().zip(parallel::try_map(sections, compress)?) {
        body.count(section.bytes.len());
        body.blob(&packed);
    }
    let body = body.finish();

    let mut file = Writer::with_header(KIND, VERSION);
    file.bytes(&crc32fast::hash(&body).to_le_bytes());
    file.blob(&body);
    Ok(file.finish())
}

/// No match reaches back farther than its section is long.
fn dictionary_bytes(length: usize) -> u32 {
    let length = u32::try_from(length).unwrap_or(u32::MAX);
    length.clamp(MIN_DICTIONARY_BYTES, DICTIONARY_BYTES)
}

fn compress(section: &Section) -> Result<Vec<u8>> {
    let mut options = Lzma2Options::with_preset(LZMA_PRESET);
    options.lzma_options.dict_size = dictionary_bytes(section.bytes.len());
    options.lzma_options.lc = section.content as u32;
    // Nothing in a section is aligned.
    options.lzma_options.pb = 0;

    let mut writer = Lzma2Writer::new(Vec::new(), options);
    let packed = (writer.write_all(&section.bytes)).and_then(|()| writer.finish());
    packed.map_err(|cause| Error::invalid(PACK_FILE, cause))
}

/// The sections of a file whose checksum is right.
pub struct Sections<'a> {
    /// Its name in errors.
    pub file: &'a str,
    packed: Vec<PackedSection<'a>>,
}

struct PackedSection<'a> {
    unpacked_length: usize,
    bytes: &'a [u8],
}

impl<'a> Sections<'a> {
    pub fn of(file: &'a str, bytes: &'a [u8]) -> Result<Self> {
        let mut rest = verified_body(file, bytes)?;
        let mut packed = Vec::new();
        let mut unpacked_bytes = 0;
        while !rest.is_empty() {
            let mut reader = Reader::new(file, rest);
            let unpacked_length = reader.count()?;
            unpacked_bytes += unpacked_length as u64;
            if unpacked_bytes > MAX_FILE_BYTES {
                return Err(reader.damaged());
            }
            packed.push(PackedSection {
                unpacked_length,
                bytes: reader.blob()?,
            });
            rest = reader.rest();
        }
        Ok(Self { file, packed })
    }

    pub fn count(&self) -> usize {
        self.packed.len()
    }

    pub fn damaged(&self) -> Error {
        Reader::new(self.file, &[]).damaged()
    }

    pub fn unpack(&self, index: usize) -> Result<Vec<u8>> {
        let section = self.packed.get(index).ok_or_else(|| self.damaged())?;
        let length = section.unpacked_length;
        let reader = Lzma2Reader::new(section.bytes, dictionary_bytes(length), None);
        let mut bytes = Vec::new();
        match reader.take(length as u64).read_to_end(&mut bytes) {
            Ok(read) if read == length => Ok(bytes),
            _ => Err(self.damaged()),
        }
    }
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
