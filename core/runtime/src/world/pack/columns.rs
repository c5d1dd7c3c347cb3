//! Sorts whole numbers into named columns, so that a compressor meets like numbers together.
//!
//! A number is zigzag-coded and cut into groups of seven bits, as in Protocol Buffers. Each group
//! goes to a lane of its own, since low bits and high bits are not alike either.

use crate::error::{Error, Result};
use crate::world::binary::{Reader, Writer};
use std::collections::HashMap;

/// Enough groups for 32 bits.
const LANES: usize = 5;
const GROUP_BITS: usize = 7;
/// Set in each group but a number's last.
const MORE: u8 = 1 << GROUP_BITS;
/// Holds counts, sizes and the like.
const COUNTS: &str = "counts";

/// A column's place in its writer or reader.
#[derive(Clone, Copy)]
pub struct ColumnId(usize);

/// Numbers columns in the order in which they are first named. So no name is stored, and a reader
/// must name them in the writer's order.
#[derive(Default)]
struct Names(HashMap<String, usize>);

impl Names {
    fn id(&mut self, name: &str) -> ColumnId {
        let next = self.0.len();
        match self.0.get(name) {
            Some(&index) => ColumnId(index),
            None => ColumnId(*self.0.entry(name.into()).or_insert(next)),
        }
    }
}

#[derive(Default)]
pub struct ColumnWriter {
    names: Names,
    columns: Vec<[Vec<u8>; LANES]>,
}

impl ColumnWriter {
    pub fn column(&mut self, name: &str) -> ColumnId {
        let id = self.names.id(name);
        self.columns
            .resize_with(self.names.0.len(), Default::default);
        id
    }

    #[inline]
    pub fn put(&mut self, column: ColumnId, number: i32) {
        let mut rest = ((number << 1) ^ (number >> 31)) as u32;
        for lane in &mut self.columns[column.0] {
            let group = rest as u8 & !MORE;
            rest >>= GROUP_BITS;
            if rest == 0 {
                lane.push(group);
                return;
            }
            lane.push(group | MORE);
        }
    }

    pub fn put_count(&mut self, count: usize) {
        let column = self.column(COUNTS);
        self.put(column, count as i32);
    }

    /// Returns the count of columns, the length of each lane, and then the lanes.
    pub fn finish(self) -> Vec<u8> {
        let mut writer = Writer::default();
        writer.count(self.columns.len());
        for lane in self.columns.iter().flatten() {
            writer.count(lane.len());
        }
        for lane in 0..LANES {
            for column in &self.columns {
                writer.bytes(&column[lane]);
            }
        }
        writer.finish()
    }
}

pub struct ColumnReader<'a> {
    file: &'a str,
    names: Names,
    /// What is still unread of each lane.
    columns: Vec<[&'a [u8]; LANES]>,
}

impl<'a> ColumnReader<'a> {
    pub fn new(file: &'a str, bytes: &'a [u8]) -> Result<Self> {
        let mut reader = Reader::new(file, bytes);
        let lengths = reader.list(|reader| {
            let mut lengths = [0; LANES];
            for length in &mut lengths {
                *length = reader.count()?;
            }
            Ok(lengths)
        })?;

        let mut columns = vec![[&[][..]; LANES]; lengths.len()];
        for lane in 0..LANES {
            for (column, lengths) in columns.iter_mut().zip(&lengths) {
                column[lane] = reader.bytes(lengths[lane])?;
            }
        }
        reader.finish()?;
        Ok(Self {
            file,
            names: Names::default(),
            columns,
        })
    }

    pub fn damaged(&self) -> Error {
        Reader::new(self.file, &[]).damaged()
    }

    pub fn column(&mut self, name: &str) -> ColumnId {
        self.names.id(name)
    }

    #[inline]
    pub fn take(&mut self, column: ColumnId) -> Result<i32> {
        let mut zigzag = 0_u32;
        let lanes = self.columns.get_mut(column.0).into_iter().flatten();
        for (index, lane) in lanes.enumerate() {
            let Some(&group) = lane.split_off_first() else {
                break;
            };
            zigzag |= u32::from(group & !MORE) << (GROUP_BITS * index);
            if group & MORE == 0 {
                return Ok((zigzag >> 1) as i32 ^ -((zigzag & 1) as i32));
            }
        }
        Err(self.damaged())
    }

    pub fn take_count(&mut self) -> Result<usize> {
        let column = self.column(COUNTS);
        usize::try_from(self.take(column)?).map_err(|_| self.damaged())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_size_of_number_comes_back_and_a_column_ends() {
        let numbers = [0, -1, 63, -64, 64, 8191, -8193, i32::MAX, i32::MIN];
        let mut writer = ColumnWriter::default();
        for number in numbers {
            let column = writer.column(if number < 0 { "low" } else { "high" });
            writer.put(column, number);
        }
        let bytes = writer.finish();

        let mut reader = ColumnReader::new("file", &bytes).unwrap();
        for number in numbers {
            let column = reader.column(if number < 0 { "low" } else { "high" });
            assert_eq!(reader.take(column), Ok(number));
        }
        for name in ["low", "unknown"] {
            let column = reader.column(name);
            assert!(reader.take(column).is_err());
        }
    }
}
