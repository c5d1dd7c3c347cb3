//! Reads ESRI ASCII grids: some lines of `key value`, then the heights from the north-west, with
//! any white space between them.

use super::coordinate_system::CoordinateSystem;
use super::georeference::Georeference;
use super::survey::Survey;
use super::{Heights, check_size};
use crate::import::input::{InputFile, ReadResult};
use glam::DVec2;
use std::collections::HashMap;
use std::iter::Peekable;
use worldloom_runtime::error::suggest;
use worldloom_runtime::xml::decode_text_lossily;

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
    let text = decode_text_lossily(file.bytes);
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

    let mut survey = Survey::new(width, depth, cells)?;
    survey.nodata = header.get("nodata_value").map(|value| value as f32);
    if let Some(cell) = header.cell() {
        let extent = cell * survey.samples.steps().as_dvec2();
        let south_west = header.south_west_sample(cell);
        let system = CoordinateSystem::of_text_grid(
            file,
            cell,
            south_west + extent / 2.0,
            &mut survey.notes,
        );
        let north_west = south_west + DVec2::new(0.0, extent.y);
        return Ok(survey.into_heights_at(
            Georeference::north_up(north_west, cell, system),
            file.options,
        ));
    }
    Ok(survey.into_metres(None, file.options))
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

    /// Returns the distance between columns and between rows, in the file's own coordinates.
    fn cell(&self) -> Option<DVec2> {
        let square = self.get("cellsize");
        let cell = DVec2::new(self.get("dx").or(square)?, self.get("dy").or(square)?);
        (cell.min_element() > 0.0).then_some(cell)
    }

    fn south_west_sample(&self, cell: DVec2) -> DVec2 {
        let centre = |centre_key, corner_key, size: f64| {
            let from_corner = self.get(corner_key).unwrap_or_default() + size / 2.0;
            self.get(centre_key).unwrap_or(from_corner)
        };
        DVec2::new(
            centre("xllcenter", "xllcorner", cell.x),
            centre("yllcenter", "yllcorner", cell.y),
        )
    }

    fn whole_number(&self, key: &str) -> ReadResult<usize> {
        match self.get(key) {
            Some(value) if value.fract() == 0.0 => Ok(value as usize),
            _ => Err(format!("needs `{key}`, as a whole number")),
        }
    }
}
