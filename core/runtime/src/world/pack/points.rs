//! Takes the points out of the layout's JSON, and packs each as millimetres from the one before.
//! A control character, which JSON cannot hold, marks where each was.

use super::columns::{ColumnId, ColumnReader, ColumnWriter};
use crate::error::Result;
use std::cell::OnceCell;
use std::io::Write;

const STEPS_PER_UNIT: i32 = 1000;
const DECIMALS: usize = 3;

/// An array of numbers that is packed. Its discriminant is its mark.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// Two numbers from -1 to 1, which do not follow from the last point.
    Direction = 1,
    Place = 2,
    Point = 3,
}

impl Shape {
    const ALL: [Self; 3] = [Self::Direction, Self::Place, Self::Point];

    /// Returns each number's index in [`Cursor::last`].
    fn axes(self) -> &'static [usize] {
        match self {
            Self::Direction => &[3, 4],
            Self::Place => &[0, 2],
            Self::Point => &[0, 1, 2],
        }
    }
}

/// What the writer and the reader both know at a place in the text.
#[derive(Default)]
struct Cursor {
    is_in_string: bool,
    is_escaped: bool,
    /// The latest string, which before an array is its key.
    key: Vec<u8>,
    /// Whether a point has followed that key.
    is_in_line: bool,
    /// The latest X, Y and Z, and the two numbers of the latest direction.
    last: [i32; 5],
    /// The columns that have been named under that key: by whether a point is in a line, and then
    /// by whether a number is a height.
    columns: [[OnceCell<ColumnId>; 2]; 2],
}

impl Cursor {
    fn pass(&mut self, byte: u8) {
        if byte == b'"' && !self.is_escaped {
            self.is_in_string = !self.is_in_string;
            if self.is_in_string {
                self.key.clear();
                self.is_in_line = false;
                self.columns = Default::default();
            }
        } else if self.is_in_string {
            self.key.push(byte);
        }
        self.is_escaped = byte == b'\\' && !self.is_escaped;
    }

    fn column(&self, axis: usize, named: impl FnOnce(&str) -> ColumnId) -> ColumnId {
        let (is_in_line, is_height) = (self.is_in_line, axis == 1);
        let known = &self.columns[usize::from(is_in_line)][usize::from(is_height)];
        *known.get_or_init(|| {
            let key = String::from_utf8_lossy(&self.key);
            named(&format!("{key} {is_in_line} {is_height}"))
        })
    }
}

/// Returns the text with marks in place of its points, which go to `columns`.
pub fn extract(json: &[u8], columns: &mut ColumnWriter) -> Vec<u8> {
    let mut text = Vec::new();
    let mut cursor = Cursor::default();
    let mut rest = json;
    while let Some(&byte) = rest.split_off_first() {
        if byte == b'['
            && !cursor.is_in_string
            && let Some((shape, numbers)) = take_array(&mut rest)
        {
            for (&axis, number) in shape.axes().iter().zip(numbers) {
                let column = cursor.column(axis, |name| columns.column(name));
                columns.put(column, number.wrapping_sub(cursor.last[axis]));
                cursor.last[axis] = number;
            }
            cursor.is_in_line = true;
            text.push(shape as u8);
        } else {
            cursor.pass(byte);
            text.push(byte);
        }
    }
    text
}

pub fn restore(text: &[u8], columns: &mut ColumnReader<'_>) -> Result<Vec<u8>> {
    let mut json = Vec::new();
    let mut cursor = Cursor::default();
    for &byte in text {
        let Some(shape) = Shape::ALL.into_iter().find(|&shape| shape as u8 == byte) else {
            cursor.pass(byte);
            json.push(byte);
            continue;
        };
        let mut separator = '[';
        for &axis in shape.axes() {
            let column = cursor.column(axis, |name| columns.column(name));
            let number = cursor.last[axis].wrapping_add(columns.take(column)?);
            cursor.last[axis] = number;

            let sign = if number < 0 { "-" } else { "" };
            let whole = (number / STEPS_PER_UNIT).abs();
            let fraction = (number % STEPS_PER_UNIT).abs();
            _ = write!(json, "{separator}{sign}{whole}.{fraction:0DECIMALS$}");
            separator = ',';
        }
        json.push(b']');
        cursor.is_in_line = true;
    }
    Ok(json)
}

/// Takes the rest of an array from the front of `text`, if it can be packed without loss.
fn take_array(text: &mut &[u8]) -> Option<(Shape, Vec<i32>)> {
    let end = text.iter().position(|byte| b"[]\"".contains(byte))?;
    if text[end] != b']' {
        return None;
    }
    let items = str::from_utf8(&text[..end]).ok()?.split(',');
    let numbers: Vec<i32> = items.map(in_steps).collect::<Option<_>>()?;
    let shape = match numbers[..] {
        [x, z] if x.abs().max(z.abs()) <= STEPS_PER_UNIT => Shape::Direction,
        [_, _] => Shape::Place,
        [_, _, _] => Shape::Point,
        _ => return None,
    };
    *text = &text[end + 1..];
    Some((shape, numbers))
}

/// Returns a decimal in steps, unless that would lose a digit or the sign of a zero.
fn in_steps(decimal: &str) -> Option<i32> {
    let (whole, fraction) = decimal.split_once('.')?;
    let steps: i32 = format!("{whole}{fraction:0<DECIMALS$}").parse().ok()?;
    let is_negative_zero = steps == 0 && whole.starts_with('-');
    (fraction.len() <= DECIMALS && !is_negative_zero && steps != i32::MIN).then_some(steps)
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::{Value, from_slice};

    #[test]
    fn points_leave_the_text_and_all_else_stays_as_it_is() {
        let json = br#"{"a\"[1.5,2.5]\\":[[1207.68,-0.5,3.0],[-0.007,1.0]],"b":[2,3],
            "c":[0.12345,1.0],"d":[-0.0,1.0],"e":[1.5e-7,2.0],"f":[],"g":[9999999.5,2.0]}"#;
        let mut writer = ColumnWriter::default();
        let text = extract(json, &mut writer);
        assert_eq!(
            text.iter().filter(|&&byte| (1..=3).contains(&byte)).count(),
            2
        );

        let columns = writer.finish();
        let restored = restore(&text, &mut ColumnReader::new("file", &columns).unwrap()).unwrap();
        let written = |json: &[u8]| from_slice::<Value>(json).unwrap().to_string();
        assert_eq!(written(&restored), written(json));
    }
}
