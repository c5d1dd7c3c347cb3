//! Packs the instances of all batches into a column for each property. A position is taken from the
//! instance before, and a line's point from the point before.

use super::columns::{ColumnId, ColumnReader, ColumnWriter};
use crate::error::Result;
use crate::world::batch::{Batch, ValueKind};
use crate::world::instances_file;
use std::sync::Arc;

/// Returns the batches with no instances, as `instances.bin` holds them. The instances go to
/// `columns`.
pub fn extract(batches: &[Arc<Batch>], columns: &mut ColumnWriter) -> Vec<u8> {
    let mut empty_batches = Vec::new();
    for batch in batches {
        columns.put_count(batch.count);
        let fields = Fields::of(batch, |name| columns.column(name));
        let mut numbers = batch.records.as_chunks().0.iter();
        // Every batch is validated when it is loaded, so this cannot fail.
        let _ = fields.visit(batch.count, |column, predicted| {
            let number = numbers.next().map_or(0, |&bytes| i16::from_le_bytes(bytes));
            columns.put(column, number.wrapping_sub(predicted).into());
            Ok(number)
        });
        empty_batches.push(Arc::new(batch.filtered(|_| false)));
    }
    instances_file::encode_batches(&empty_batches)
}

pub fn restore(
    file: &str,
    empty_batches: &[u8],
    columns: &mut ColumnReader<'_>,
) -> Result<Vec<Arc<Batch>>> {
    let mut batches = instances_file::decode(file, empty_batches)?;
    for batch in batches.iter_mut().map(Arc::make_mut) {
        batch.count = columns.take_count()?;
        batch.records.clear();
        let fields = Fields::of(batch, |name| columns.column(name));
        fields.visit(batch.count, |column, predicted| {
            let number = predicted.wrapping_add(columns.take(column)? as i16);
            batch.records.extend(number.to_le_bytes());
            Ok(number)
        })?;
    }
    instances_file::check_count(file, &batches)?;
    Ok(batches)
}

/// The columns of a vector's X, Y and Z.
type VectorColumns = [ColumnId; 3];

enum Field {
    Number(ColumnId),
    Vector(VectorColumns),
    Points {
        length: ColumnId,
        points: VectorColumns,
    },
}

/// Where each number of a batch's records goes.
struct Fields {
    position: VectorColumns,
    /// All that follows the position.
    rest: Vec<Field>,
}

impl Fields {
    fn of(batch: &Batch, mut column: impl FnMut(&str) -> ColumnId) -> Self {
        fn vector(name: &str, column: &mut impl FnMut(&str) -> ColumnId) -> VectorColumns {
            ["level", "up", "level"].map(|axis| column(&format!("{name}.{axis}")))
        }
        let mut rest = Vec::from(["@heading", "@seed"].map(|name| Field::Number(column(name))));
        for stored in &batch.columns {
            let name = &stored.property;
            rest.push(match stored.kind {
                ValueKind::Number => Field::Number(column(name)),
                ValueKind::Vector => Field::Vector(vector(name, &mut column)),
                ValueKind::Points => Field::Points {
                    length: column(name),
                    points: vector(name, &mut column),
                },
            });
        }
        Self {
            position: vector("@position", &mut column),
            rest,
        }
    }

    /// Goes through the numbers of some records in order. `code` is given a number's column and its
    /// predicted value, and returns its true one.
    fn visit(
        &self,
        record_count: usize,
        mut code: impl FnMut(ColumnId, i16) -> Result<i16>,
    ) -> Result<()> {
        let mut position = [0; 3];
        for _ in 0..record_count {
            step_on(&mut position, self.position, &mut code)?;
            for field in &self.rest {
                match *field {
                    Field::Number(column) => _ = code(column, 0)?,
                    Field::Vector(columns) => step_on(&mut [0; 3], columns, &mut code)?,
                    Field::Points { length, points } => {
                        let mut point = [0; 3];
                        for _ in 0..code(length, 0)? as u16 {
                            step_on(&mut point, points, &mut code)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

/// Codes a vector that is predicted by `last`, and leaves it there.
fn step_on(
    last: &mut [i16; 3],
    columns: VectorColumns,
    code: &mut impl FnMut(ColumnId, i16) -> Result<i16>,
) -> Result<()> {
    for (number, column) in last.iter_mut().zip(columns) {
        *number = code(column, *number)?;
    }
    Ok(())
}
