//! ESRI ASCII grids: some lines of `key value`, then the heights from the north-west, split by any white space.

use super::{Heights, Read, degrees};
use glam::Vec2;
use std::collections::HashMap;
use worldloom_runtime::error::suggest;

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
/// The format does not say its unit. No survey has cells this small in metres.
const LARGEST_CELL_IN_DEGREES: f64 = 0.02;

pub(super) fn is_grid(bytes: &[u8]) -> bool {
    let letters: Vec<u8> = bytes
        .iter()
        .take(64)
        .filter(|byte| byte.is_ascii_graphic())
        .map(u8::to_ascii_lowercase)
        .collect();
    letters.starts_with(b"ncols") || letters.starts_with(b"nrows")
}

fn number(line: usize, word: &str) -> Read<f64> {
    word.parse().map_err(|_| {
        let hint = if word.contains(',') {
            "; write decimals with a point, and put spaces between numbers"
        } else {
            ""
        };
        format!(
            "line {line}: `{}` is not a number{hint}",
            word.chars().take(30).collect::<String>()
        )
    })
}

pub(super) fn read(bytes: &[u8]) -> Read<Heights> {
    let text = worldloom_runtime::xml::decode_text("", bytes).map_err(|_| "is not a text file")?;
    let words = (1..)
        .zip(text.trim_end_matches('\u{1a}').lines())
        .flat_map(|(line, text)| text.split_whitespace().map(move |word| (line, word)));
    let (mut words, mut header) = (words.peekable(), HashMap::new());
    while let Some((line, key)) = words
        .next_if(|(_, word)| word.starts_with(char::is_alphabetic) && word.parse::<f64>().is_err())
    {
        let unknown = || {
            format!(
                "line {line}: `{}` is no key of an ESRI grid{}",
                key.chars().take(30).collect::<String>(),
                suggest(key, KEYS)
            )
        };
        let key = KEYS
            .into_iter()
            .find(|known| known.eq_ignore_ascii_case(key))
            .ok_or_else(unknown)?;
        let (_, value) = words
            .next_if(|&(other, _)| other == line)
            .ok_or(format!("line {line}: `{key}` has no value"))?;
        header.insert(key, number(line, value)?);
    }
    let side = |key| {
        header
            .get(key)
            .filter(|side| side.fract() == 0.0)
            .map(|&side| side as usize)
            .ok_or(format!("needs `{key}`, as a whole number"))
    };
    let (width, depth) = (side("ncols")?, side("nrows")?);
    super::check_size(width, depth)?;
    let cells: Vec<f32> = words
        .map(|(line, word)| number(line, word).map(|height| height as f32))
        .collect::<Read<_>>()?;
    if cells.len() != width * depth {
        return Err(format!(
            "holds {} heights, but its header promises {width} × {depth}",
            cells.len()
        ));
    }
    let mut heights = Heights::in_metres(
        width,
        depth,
        cells,
        header.get("nodata_value").map(|&void| void as f32),
    )?;
    let first = |keys: [&str; 2]| keys.iter().find_map(|key| header.get(key)).copied();
    if let Some((east, north)) = first(["dx", "cellsize"]).zip(first(["dy", "cellsize"])) {
        let latitude =
            first(["yllcorner", "yllcenter"]).unwrap_or_default() + north * depth as f64 / 2.0;
        let is_in_degrees = east.max(north) < LARGEST_CELL_IN_DEGREES && latitude.abs() < 90.0;
        heights.cell_m = Some(if is_in_degrees {
            degrees::cell_in_metres([east, north], latitude)
        } else {
            Vec2::new(east as f32, north as f32)
        });
        heights.notes.extend(
            is_in_degrees.then(|| format!("its cell size of {east} was taken to be in degrees")),
        );
    }
    Ok(heights)
}
