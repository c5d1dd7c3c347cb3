//! Reads ESRI ASCII grids: some lines of `key value`, then the heights from the north-west, with
//! any white space between them.

use super::{Heights, check_size, degrees};
use crate::import::input::{InputFile, ReadResult};
use glam::Vec2;
use std::collections::HashMap;
use std::iter::Peekable;
use worldloom_runtime::error::suggest;
use worldloom_runtime::xml::decode_text;

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
/// A smaller cell size is assumed to be in degrees. The format does not state its unit, but no
/// survey has cells this small in metres.
const MAX_CELL_DEG: f64 = 0.02;
/// The number of bytes in which to look for the first key.
const SIGNATURE_BYTES: usize = 64;
/// The longest part of an invalid word that an error quotes.
const MAX_QUOTED_CHARS: usize = 30;
/// Old tools end a text file with Ctrl-Z.
const DOS_END_OF_FILE: char = '\u{1a}';

pub fn recognises(file: &InputFile<'_>) -> bool {
    // Keeping only the visible characters skips a byte order mark, and the zeros of UTF-16.
    let letters: Vec<u8> = file
        .bytes
        .iter()
        .take(SIGNATURE_BYTES)
        .filter(|byte| byte.is_ascii_graphic())
        .map(u8::to_ascii_lowercase)
        .collect();
    letters.starts_with(b"ncols") || letters.starts_with(b"nrows")
}

pub fn read(file: &InputFile<'_>) -> ReadResult<Heights> {
    let text = decode_text("", file.bytes).map_err(|_| "is not a text file")?;
    let mut words = words_of(text.trim_end_matches(DOS_END_OF_FILE)).peekable();

    let header = Header::read(&mut words)?;
    let width = header.whole_number("ncols")?;
    let depth = header.whole_number("nrows")?;
    check_size(width, depth)?;

    let mut cells = Vec::new();
    for word in words {
        cells.push(word.number()? as f32);
    }
    if cells.len() != width * depth {
        let count = cells.len();
        return Err(format!(
            "holds {count} heights, but its header declares {width} × {depth}"
        ));
    }

    let nodata = header.get("nodata_value").map(|value| value as f32);
    let mut heights = Heights::in_metres(width, depth, cells, nodata)?;
    set_cell_size(&mut heights, &header);
    Ok(heights)
}

/// Sets the cell size from the header, converting it to metres if it seems to be in degrees.
fn set_cell_size(heights: &mut Heights, header: &Header) {
    let square = header.get("cellsize");
    let Some(east) = header.get("dx").or(square) else {
        return;
    };
    let Some(north) = header.get("dy").or(square) else {
        return;
    };

    let southern_edge = header
        .get("yllcorner")
        .or(header.get("yllcenter"))
        .unwrap_or_default();
    let middle_latitude = southern_edge + north * heights.samples.depth() as f64 / 2.0;
    if east.max(north) < MAX_CELL_DEG && middle_latitude.abs() < 90.0 {
        heights.cell_m = Some(degrees::cell_in_metres([east, north], middle_latitude));
        heights.notes.push(format!(
            "the file's cell size of {east} was assumed to be in degrees"
        ));
    } else {
        heights.cell_m = Some(Vec2::new(east as f32, north as f32));
    }
}

/// A key or a number, and the line that it is on.
struct Word<'a> {
    line: usize,
    text: &'a str,
}

fn words_of(text: &str) -> impl Iterator<Item = Word<'_>> {
    text.lines()
        .zip(1..)
        .flat_map(|(text, line)| text.split_whitespace().map(move |text| Word { line, text }))
}

impl Word<'_> {
    /// Returns whether the word is a header key. `nan` and `inf` start with letters, but are
    /// numbers.
    fn is_key(&self) -> bool {
        self.text.starts_with(char::is_alphabetic) && self.text.parse::<f64>().is_err()
    }

    fn key(&self) -> ReadResult<&'static str> {
        let key = KEYS
            .into_iter()
            .find(|key| key.eq_ignore_ascii_case(self.text));
        key.ok_or_else(|| {
            let suggestion = suggest(self.text, KEYS);
            format!("{} is not a key of an ESRI grid{suggestion}", self.quoted())
        })
    }

    fn number(&self) -> ReadResult<f64> {
        self.text.parse().map_err(|_| {
            let hint = if self.text.contains(',') {
                "; write decimals with a point, and put spaces between numbers"
            } else {
                ""
            };
            format!("{} is not a number{hint}", self.quoted())
        })
    }

    /// Formats the word and its line number, for the start of an error message.
    fn quoted(&self) -> String {
        let start: String = self.text.chars().take(MAX_QUOTED_CHARS).collect();
        format!("line {}: `{start}`", self.line)
    }
}

/// The values before the heights, by their keys in lower case.
struct Header(HashMap<&'static str, f64>);

impl Header {
    /// Parses the header, consuming words up to the first height.
    fn read<'a>(words: &mut Peekable<impl Iterator<Item = Word<'a>>>) -> ReadResult<Self> {
        let mut values = HashMap::new();
        while let Some(word) = words.next_if(Word::is_key) {
            let key = word.key()?;
            let Some(value) = words.next_if(|next| next.line == word.line) else {
                return Err(format!("line {}: `{key}` has no value", word.line));
            };
            values.insert(key, value.number()?);
        }
        Ok(Self(values))
    }

    fn get(&self, key: &str) -> Option<f64> {
        self.0.get(key).copied()
    }

    fn whole_number(&self, key: &str) -> ReadResult<usize> {
        match self.get(key) {
            Some(value) if value.fract() == 0.0 => Ok(value as usize),
            _ => Err(format!("needs `{key}`, as a whole number")),
        }
    }
}
