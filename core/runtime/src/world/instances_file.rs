//! Encodes and decodes `instances.bin`, which holds a world's instances (placed buildings, props,
//! trees and so on) in batches of one mesh generator each. The file is a count of batches, and then
//! each batch's header, columns and packed records. A record is one instance, and a column is one
//! of its properties, quantised to the column's `step`.

use super::batch::{Batch, BatchHeader, Category, Column, ValueKind};
use super::binary::{Reader, Writer};
use crate::error::{Error, Result};
use crate::geometry::Key;
use std::sync::Arc;

pub(super) const FILE: &str = "instances.bin";
const KIND: &str = "instances";
const VERSION: u16 = 2;
/// The first version that says whether a batch stands in snow.
const SNOW_VERSION: u16 = 2;
const MAX_INSTANCES: usize = 4_000_000;

/// Each is stored as its index here, which is also its discriminant.
const CATEGORIES: [Category; 4] = [
    Category::Buildings,
    Category::Streets,
    Category::Props,
    Category::Nature,
];
/// Each is stored as its index here, which is also its discriminant.
const VALUE_KINDS: [ValueKind; 3] = [ValueKind::Number, ValueKind::Vector, ValueKind::Points];

/// Encodes the contents of `instances.bin`.
pub fn encode_batches(batches: &[Arc<Batch>]) -> Vec<u8> {
    let mut writer = Writer::with_header(KIND, VERSION);
    writer.count(batches.len());
    for batch in batches {
        write_batch(&mut writer, batch);
    }
    writer.finish()
}

/// Returns a hash of everything that is stored of a batch.
pub(super) fn fingerprint(batch: &Batch) -> Key {
    let mut writer = Writer::default();
    write_batch(&mut writer, batch);
    Key::default().bytes(&writer.finish())
}

fn write_batch(writer: &mut Writer, batch: &Batch) {
    let header = &batch.header;
    writer.text(&header.generator);
    writer.text(&header.community);
    writer.text(&header.town);
    writer.text(&header.style);
    writer.byte(header.category as u8);
    writer.byte(header.is_snowy.into());

    writer.vector(batch.origin);
    writer.number(batch.position_step);

    writer.byte(batch.columns.len() as u8);
    for column in &batch.columns {
        writer.text(&column.property);
        writer.byte(column.kind as u8);
        writer.number(column.step);
    }

    writer.count(batch.count);
    writer.blob(&batch.records);
}

pub(super) fn decode(file: &str, bytes: &[u8]) -> Result<Vec<Arc<Batch>>> {
    let mut reader = Reader::open(file, bytes, KIND, VERSION)?;
    let batches = reader.list(|reader| read_batch(reader).map(Arc::new))?;
    check_count(file, &batches)?;
    reader.finish()?;
    Ok(batches)
}

pub(super) fn check_count(file: &str, batches: &[Arc<Batch>]) -> Result<()> {
    // An empty batch counts as one instance, which limits the number of batches too.
    let instance_count: usize = batches.iter().map(|batch| batch.count.max(1)).sum();
    if instance_count > MAX_INSTANCES {
        let message = format!("exceeds the limit of {MAX_INSTANCES} instances");
        return Err(Error::invalid(file, message));
    }
    Ok(())
}

fn read_batch(reader: &mut Reader<'_>) -> Result<Batch> {
    let header = BatchHeader {
        generator: reader.text()?,
        community: reader.text()?,
        town: reader.text()?,
        style: reader.text()?,
        category: reader.choice(&CATEGORIES)?,
        is_snowy: reader.version >= SNOW_VERSION && reader.choice(&[false, true])?,
    };
    let origin = reader.vector()?;
    let position_step = reader.number()?;

    let mut columns = Vec::new();
    for _ in 0..reader.byte()? {
        columns.push(Column {
            property: reader.text()?,
            kind: reader.choice(&VALUE_KINDS)?,
            step: reader.number()?,
        });
    }

    let count = reader.count()?;
    let records = reader.blob()?.to_vec();
    let batch = Batch {
        header,
        origin,
        position_step,
        columns,
        count,
        records,
    };

    // Unpacking every record once finds any damage here, so that it cannot fail later.
    batch.each_instance(&mut Vec::new(), |_| Ok(()))?;
    Ok(batch)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::weave::{Invocation, Value};
    use crate::world::Placement;
    use glam::Vec3;
    use std::f32::consts::TAU;

    const POSITIONS: [Vec3; 2] = [
        Vec3::new(1000.3, 20.0, 500.0),
        Vec3::new(1400.0, 31.7, 650.1),
    ];
    const SECOND_POLE: Vec3 = Vec3::new(12.3, 0.4, -7.7);

    fn two_wall_sections() -> Arc<Batch> {
        let line = Value::Points(vec![Vec3::ZERO, SECOND_POLE]);
        let placements = POSITIONS.map(|position| Placement {
            position,
            heading: 4.0,
            seed: u16::MAX,
            values: vec![line.clone(), Value::Number(3.0), Value::Number(0.35)],
        });
        let properties = ["PolyLine", "Height", "PoleRadius"];
        Arc::new(Batch::pack(BatchHeader::default(), &properties, &placements).unwrap())
    }

    #[test]
    fn a_wall_section_with_two_poles_takes_at_most_29_bytes() {
        assert!(two_wall_sections().record_bytes() / 2 <= 29);
    }

    #[test]
    fn instances_come_back_within_a_centimetre_and_whole_numbers_exactly() {
        let bytes = encode_batches(&[two_wall_sections()]);
        let batch = decode(FILE, &bytes).unwrap().remove(0);

        let mut positions = Vec::new();
        let check = |instance: Invocation<'_>| {
            positions.push(batch.origin + instance.position);
            let Value::Points(line) = &instance.values[0] else {
                panic!("not a list")
            };
            assert!(line[1].distance(SECOND_POLE) < 0.01);
            assert!((instance.heading.rem_euclid(TAU) - 4.0).abs() < 1e-3);
            assert_eq!(instance.seed, u32::from(u16::MAX));
            assert_eq!(instance.values[1], Value::Number(3.0));
            Ok(())
        };
        batch.each_instance(&mut Vec::new(), check).unwrap();
        assert!(positions[1].distance(POSITIONS[1]) < 0.01);
    }

    #[test]
    fn a_file_cut_short_anywhere_is_refused() {
        let bytes = encode_batches(&[two_wall_sections()]);
        for length in 0..bytes.len() {
            assert!(decode(FILE, &bytes[..length]).is_err(), "{length} bytes");
        }
    }
}
