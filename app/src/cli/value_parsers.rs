//! Parsers for the kinds of value that the flags of several commands take.

use clap::builder::TypedValueParser;
use clap::value_parser;
use worldloom_runtime::weave::Level;
use worldloom_runtime::weave::limits::COARSEST_LEVEL;

/// Returns a parser for a level of detail.
pub fn level() -> impl TypedValueParser<Value = u8> {
    value_parser!(u8).range(..=i64::from(COARSEST_LEVEL))
}

pub fn level_or_physics(text: &str) -> Result<Level, String> {
    match text.parse() {
        Ok(level @ ..=COARSEST_LEVEL) => Ok(Level::Detail(level)),
        _ if text == "physics" => Ok(Level::Physics),
        _ => Err(format!(
            "expected a number from 0 to {COARSEST_LEVEL}, or `physics`"
        )),
    }
}

/// Parses `NAME=NUMBER`.
pub fn named_number(text: &str) -> Result<(String, f32), &'static str> {
    let (name, number) = text
        .split_once('=')
        .ok_or("expected NAME=NUMBER, such as Storeys=4")?;
    Ok((name.trim().to_owned(), metres(number)?))
}

/// Parses a length or height, which may be any finite number.
pub fn metres(text: &str) -> Result<f32, &'static str> {
    match text.trim().parse::<f32>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ => Err("expected a number, such as 12.5"),
    }
}

/// Parses exactly `N` whole numbers, written like `3,4` or `640x480`.
pub fn whole_numbers<const N: usize>(text: &str) -> Result<[usize; N], String> {
    let parts = text.split([',', 'x', 'X', '×']);
    let numbers: Option<Vec<usize>> = parts.map(|part| part.trim().parse().ok()).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| format!("expected {N} whole numbers"))
}
