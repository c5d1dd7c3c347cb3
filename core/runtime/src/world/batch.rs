//! Instances, a few bytes each. A batch is held as it is stored, so the preview inflates exactly what a game will.
//!
//! Every number is 16 bits, times a step that the header gives for its column. Steps are powers of two, so whole
//! numbers are exact.

use super::bytes::{self, Reader};
use crate::error::Result;
use crate::geometry::{Bounds, Key};
use crate::weave::{Instance, Value};
use glam::Vec3;
use std::f32::consts::TAU;
use std::sync::Arc;

const MOST_INSTANCES: usize = 4_000_000;
const VERSION: u16 = 1;
const FINEST_STEP: f32 = 1.0 / 1024.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Category {
    Buildings,
    Streets,
    #[default]
    Props,
    Nature,
}

/// What all instances of a batch share. Those of the last three that do not apply are empty.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct BatchHeader {
    pub generator: String,
    pub category: Category,
    pub community: String,
    pub town: String,
    pub style: String,
}

/// An instance before it is packed.
#[derive(Debug, Clone, PartialEq)]
pub struct Placement {
    /// In world metres.
    pub position: Vec3,
    pub heading: f32,
    pub seed: u16,
    pub values: Vec<Value>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Batch {
    pub header: BatchHeader,
    /// Where its meshes' origin lies in the world.
    pub origin: Vec3,
    position_step: f32,
    columns: Vec<Column>,
    count: usize,
    records: Vec<u8>,
}

/// A property that each instance sets.
#[derive(Debug, Clone, PartialEq)]
struct Column {
    property: String,
    /// Shows which kind of value it holds.
    blank: Value,
    step: f32,
}

const BLANKS: [Value; 3] = [
    Value::Number(0.0),
    Value::Vector(Vec3::ZERO),
    Value::Points(Vec::new()),
];

fn kind(value: &Value) -> usize {
    match value {
        Value::Number(_) => 0,
        Value::Vector(_) => 1,
        Value::Points(_) => 2,
    }
}

fn numbers(value: &Value) -> Vec<f32> {
    match value {
        Value::Number(number) => vec![*number],
        Value::Vector(vector) => vector.to_array().into(),
        Value::Points(points) => points.iter().flat_map(Vec3::to_array).collect(),
    }
}

fn step_for(numbers: impl Iterator<Item = f32>) -> f32 {
    let largest = numbers.fold(0.0, |largest: f32, number| largest.max(number.abs()));
    let mut step = FINEST_STEP;
    while largest / step > i16::MAX.into() {
        step *= 2.0;
    }
    step
}

impl Batch {
    /// Each placement has one value for each of `properties`, of the same kinds. `None` if there are no placements.
    pub fn pack(
        header: BatchHeader,
        properties: &[&str],
        placements: &[Placement],
    ) -> Option<Self> {
        let origin = Bounds::around(placements.iter().map(|placement| placement.position))?
            .centre()
            .round();
        let position_step = step_for(
            placements
                .iter()
                .flat_map(|placement| (placement.position - origin).to_array()),
        );
        let column = |(index, property): (usize, &&str)| Column {
            property: (*property).to_owned(),
            blank: BLANKS[kind(&placements[0].values[index])].clone(),
            step: step_for(
                placements
                    .iter()
                    .flat_map(|placement| numbers(&placement.values[index])),
            ),
        };
        let columns: Vec<Column> = properties.iter().enumerate().map(column).collect();
        let mut records = Vec::new();
        let quantised = |number: f32, step: f32| ((number / step).round() as i16).to_le_bytes();
        for placement in placements {
            records.extend(
                (placement.position - origin)
                    .to_array()
                    .iter()
                    .flat_map(|&n| quantised(n, position_step)),
            );
            records
                .extend(((placement.heading / TAU * 65536.0).round() as i64 as u16).to_le_bytes());
            records.extend(placement.seed.to_le_bytes());
            for (value, column) in placement.values.iter().zip(&columns) {
                if let Value::Points(points) = value {
                    records.extend((points.len() as u16).to_le_bytes());
                }
                records.extend(
                    numbers(value)
                        .iter()
                        .flat_map(|&number| quantised(number, column.step)),
                );
            }
        }
        Some(Self {
            header,
            origin,
            position_step,
            columns,
            count: placements.len(),
            records,
        })
    }

    pub fn instance_count(&self) -> usize {
        self.count
    }

    /// No instance stands farther from its origin than this, along any axis.
    pub fn reach_m(&self) -> f32 {
        self.position_step * 32768.0
    }

    /// The size of its instances, without the header.
    pub fn record_bytes(&self) -> usize {
        self.records.len()
    }

    pub fn properties(&self) -> Vec<&str> {
        self.columns
            .iter()
            .map(|column| column.property.as_str())
            .collect()
    }

    /// Unpacks each instance in turn. `values` is scratch space, kept to avoid allocating.
    pub fn each_instance(
        &self,
        values: &mut Vec<Value>,
        mut visit: impl FnMut(Instance<'_>) -> Result<()>,
    ) -> Result<()> {
        if values.len() < self.columns.len() {
            values.resize(self.columns.len(), Value::Number(0.0));
        }
        let values = &mut values[..self.columns.len()];
        let mut reader = Reader {
            file: super::files::INSTANCES_FILE,
            rest: &self.records,
        };
        let number = |reader: &mut Reader<'_>| {
            reader
                .array()
                .map(|bytes| f32::from(i16::from_le_bytes(bytes)))
        };
        let vector = |reader: &mut Reader<'_>| {
            Ok(Vec3::new(number(reader)?, number(reader)?, number(reader)?))
        };
        for _ in 0..self.count {
            let position = vector(&mut reader)? * self.position_step;
            let heading = number(&mut reader)? * (TAU / 65536.0);
            let seed = u16::from_le_bytes(reader.array()?).into();
            for (value, column) in values.iter_mut().zip(&self.columns) {
                if kind(value) != kind(&column.blank) {
                    value.clone_from(&column.blank);
                }
                match value {
                    Value::Number(value) => *value = number(&mut reader)? * column.step,
                    Value::Vector(value) => *value = vector(&mut reader)? * column.step,
                    Value::Points(points) => {
                        points.clear();
                        for _ in 0..u16::from_le_bytes(reader.array()?) {
                            points.push(vector(&mut reader)? * column.step);
                        }
                    }
                }
            }
            visit(Instance {
                position,
                heading,
                seed,
                values,
                ground: None,
            })?;
        }
        reader.finish()
    }

    pub(super) fn fingerprint(&self) -> Key {
        let mut bytes = Vec::new();
        self.write(&mut bytes);
        Key::default().bytes(&bytes)
    }

    fn write(&self, out: &mut Vec<u8>) {
        let header = &self.header;
        for text in [
            &header.generator,
            &header.community,
            &header.town,
            &header.style,
        ] {
            bytes::push_text(out, text);
        }
        out.push(header.category as u8);
        out.extend(
            self.origin
                .extend(self.position_step)
                .to_array()
                .iter()
                .flat_map(|number| number.to_le_bytes()),
        );
        out.push(self.columns.len() as u8);
        for column in &self.columns {
            bytes::push_text(out, &column.property);
            out.push(kind(&column.blank) as u8);
            out.extend(column.step.to_le_bytes());
        }
        out.extend(
            [self.count, self.records.len()]
                .iter()
                .flat_map(|&count| (count as u32).to_le_bytes()),
        );
        out.extend(&self.records);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        fn one_of<T: Clone>(reader: &mut Reader<'_>, options: &[T]) -> Result<T> {
            options
                .get(usize::from(reader.array::<1>()?[0]))
                .cloned()
                .ok_or_else(|| reader.damaged())
        }
        let (generator, community, town, style) = (
            reader.text()?,
            reader.text()?,
            reader.text()?,
            reader.text()?,
        );
        let category = one_of(
            reader,
            &[
                Category::Buildings,
                Category::Streets,
                Category::Props,
                Category::Nature,
            ],
        )?;
        let (origin, position_step) = (
            Vec3::new(reader.number()?, reader.number()?, reader.number()?),
            reader.number()?,
        );
        let columns = (0..reader.array::<1>()?[0])
            .map(|_| {
                Ok(Column {
                    property: reader.text()?,
                    blank: one_of(reader, &BLANKS)?,
                    step: reader.number()?,
                })
            })
            .collect::<Result<_>>()?;
        let (count, length) = (reader.count()?, reader.count()?);
        let header = BatchHeader {
            generator,
            category,
            community,
            town,
            style,
        };
        let batch = Self {
            header,
            origin,
            position_step,
            columns,
            count,
            records: reader.take(length)?.to_vec(),
        };
        batch
            .each_instance(&mut Vec::new(), |_| Ok(()))
            .map(|()| batch)
    }

    /// The contents of `instances.bin`.
    pub fn write_all(batches: &[Arc<Self>]) -> Vec<u8> {
        let mut out = bytes::header("instances", VERSION);
        out.extend((batches.len() as u32).to_le_bytes());
        batches.iter().for_each(|batch| batch.write(&mut out));
        out
    }

    pub(super) fn read_all(file: &str, bytes: &[u8]) -> Result<Vec<Arc<Self>>> {
        let mut reader = Reader::open(file, bytes, "instances", VERSION)?;
        let batches: Vec<_> = (0..reader.count()?)
            .map(|_| Self::read(&mut reader).map(Arc::new))
            .collect::<Result<_>>()?;
        if batches
            .iter()
            .map(|batch| batch.count.max(1))
            .sum::<usize>()
            > MOST_INSTANCES
        {
            return Err(crate::Error::invalid(
                file,
                format!("passes the limit of {MOST_INSTANCES} instances"),
            ));
        }
        reader.finish().map(|()| batches)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_wall_sections() -> Batch {
        let line = Value::Points(vec![Vec3::ZERO, Vec3::new(12.3, 0.4, -7.7)]);
        let values = vec![line, Value::Number(3.0), Value::Number(0.35)];
        let section = |position| Placement {
            position,
            heading: 4.0,
            seed: 65535,
            values: values.clone(),
        };
        let placements = [
            Vec3::new(1000.3, 20.0, 500.0),
            Vec3::new(1400.0, 31.7, 650.1),
        ]
        .map(section);
        Batch::pack(
            BatchHeader::default(),
            &["PolyLine", "Height", "PoleRadius"],
            &placements,
        )
        .unwrap()
    }

    #[test]
    fn a_wall_section_with_two_poles_takes_at_most_29_bytes() {
        assert!(two_wall_sections().record_bytes() / 2 <= 29);
    }

    #[test]
    fn instances_come_back_within_a_centimetre_and_whole_numbers_exactly() {
        let batch = Batch::read_all("i", &Batch::write_all(&[two_wall_sections().into()]))
            .unwrap()
            .remove(0);
        let mut positions = Vec::new();
        let check = |instance: Instance<'_>| {
            positions.push(batch.origin + instance.position);
            let Value::Points(line) = &instance.values[0] else {
                panic!("not a list")
            };
            assert!(line[1].distance(Vec3::new(12.3, 0.4, -7.7)) < 0.01);
            assert!((instance.heading.rem_euclid(TAU) - 4.0).abs() < 1e-3);
            assert_eq!(
                (instance.seed, &instance.values[1]),
                (65535, &Value::Number(3.0))
            );
            Ok(())
        };
        batch.each_instance(&mut Vec::new(), check).unwrap();
        assert!(positions[1].distance(Vec3::new(1400.0, 31.7, 650.1)) < 0.01);
    }

    #[test]
    fn every_cut_of_the_file_is_refused() {
        let bytes = Batch::write_all(&[two_wall_sections().into()]);
        assert!((0..bytes.len()).all(|length| Batch::read_all("i", &bytes[..length]).is_err()));
    }
}
