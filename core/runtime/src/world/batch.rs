//! Batches: all the instances (placed uses) of one mesh generator in one area, quantised to a few
//! bytes each.
//!
//! A batch is held in memory as it is stored, so the preview shows exactly what a game will load.
//!
//! An instance's record is its position, heading and seed, and then a value for each column (a
//! property of the generator). Every number is 16 bits, to be multiplied by its column's
//! quantisation step. Steps are powers of two, so whole numbers are exact. A list of points starts
//! with its length.

use super::binary::Reader;
use super::instances_file;
use crate::error::Result;
use crate::geometry::Bounds;
use crate::weave::{Invocation, Value};
use glam::Vec3;
use std::f32::consts::TAU;

/// The smallest quantisation step: about a millimetre.
const FINEST_STEP: f32 = 1.0 / 1024.0;
const HEADING_STEPS_PER_TURN: f32 = 65536.0;

/// The kind of thing that an instance is.
// `instances.bin` stores the discriminant, so the order must not change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Category {
    /// What has a door.
    Buildings,
    /// What is walked on: streets, roads, squares, bridges and quays.
    Streets,
    /// All else that is made, from a barrel to a town's wall.
    #[default]
    Props,
    /// Trees, bushes and rocks.
    Nature,
}

/// What all instances of a batch share.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct BatchHeader {
    /// The name of the generator that makes their meshes.
    pub generator: String,
    pub category: Category,
    /// The id of their community, or empty if they have none.
    pub community: String,
    /// The id of their town, or empty if they have none.
    pub town: String,
    /// The name of their style, or empty if they have none.
    pub style: String,
    /// Whether snow lies on the ground where they stand.
    pub is_snowy: bool,
}

/// An instance before it is packed.
#[derive(Debug, Clone, PartialEq)]
pub struct Placement {
    /// In world metres.
    pub position: Vec3,
    /// Radians anticlockwise as seen from above. At 0 its front faces south.
    pub heading: f32,
    pub seed: u16,
    /// One for each of the batch's properties.
    pub values: Vec<Value>,
}

/// All the instances of one generator in one town or one part of the land.
#[derive(Debug, Clone, PartialEq)]
pub struct Batch {
    pub header: BatchHeader,
    /// The world position from which its instances and its meshes are measured.
    pub origin: Vec3,
    /// The metres in one unit of a packed position.
    pub(super) position_step: f32,
    pub(super) columns: Vec<Column>,
    pub(super) count: usize,
    /// The packed instances, one after another.
    pub(super) records: Vec<u8>,
}

/// A property of the generator that each instance sets.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Column {
    pub property: String,
    pub kind: ValueKind,
    /// The quantisation step: a packed number is multiplied by it.
    pub step: f32,
}

/// The type of a column's values. `instances.bin` stores the discriminant, so the order is fixed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ValueKind {
    Number,
    Vector,
    Points,
}

impl Batch {
    /// If the last column has this name, it holds each instance's scale, and is no property.
    pub const SCALE_COLUMN: &str = "@scale";

    /// Packs placements, each of which has one value for each of `properties`, of the same kinds.
    /// `None` if there are no placements.
    pub fn pack(
        header: BatchHeader,
        properties: &[&str],
        placements: &[Placement],
    ) -> Option<Self> {
        let positions = placements.iter().map(|placement| placement.position);
        let origin = Bounds::around(positions.clone())?.centre().round();
        let offsets = positions.flat_map(|position| (position - origin).to_array());

        let mut columns = Vec::new();
        for (index, &property) in properties.iter().enumerate() {
            let values = placements.iter().map(|placement| &placement.values[index]);
            columns.push(Column {
                property: property.to_owned(),
                kind: ValueKind::of(&placements[0].values[index]),
                step: step_for(values.flat_map(numbers_in)),
            });
        }

        let mut batch = Self {
            header,
            origin,
            position_step: step_for(offsets),
            columns,
            count: placements.len(),
            records: Vec::new(),
        };
        for placement in placements {
            batch.push_record(placement);
        }
        Some(batch)
    }

    fn push_record(&mut self, placement: &Placement) {
        let records = &mut self.records;
        for number in (placement.position - self.origin).to_array() {
            records.extend(quantise(number, self.position_step));
        }

        // The cast goes through `i64`, so that whole turns wrap round instead of saturating.
        let heading = (placement.heading / TAU * HEADING_STEPS_PER_TURN).round() as i64 as u16;
        records.extend(heading.to_le_bytes());
        records.extend(placement.seed.to_le_bytes());

        for (value, column) in placement.values.iter().zip(&self.columns) {
            if let Value::Points(points) = value {
                records.extend((points.len() as u16).to_le_bytes());
            }
            for number in numbers_in(value) {
                records.extend(quantise(number, column.step));
            }
        }
    }

    pub fn instance_count(&self) -> usize {
        self.count
    }

    /// Returns an upper bound on any instance's distance from the origin, along each axis.
    pub fn reach_m(&self) -> f32 {
        self.position_step * -f32::from(i16::MIN)
    }

    /// Returns the size in bytes of the packed instances, without the header.
    pub fn record_bytes(&self) -> usize {
        self.records.len()
    }

    /// Returns the names of the properties that each instance sets.
    pub fn properties(&self) -> Vec<&str> {
        let columns = self.columns[..self.property_count()].iter();
        columns.map(|column| column.property.as_str()).collect()
    }

    fn property_count(&self) -> usize {
        let is_scaled = self.columns.last().is_some_and(|column| {
            column.property == Self::SCALE_COLUMN && column.kind == ValueKind::Number
        });
        self.columns.len() - usize::from(is_scaled)
    }

    /// Returns a copy that has only the instances for which `keeps` is true.
    #[must_use]
    pub fn filtered(&self, mut keeps: impl FnMut(&Invocation<'_>) -> bool) -> Self {
        let mut copy = Self {
            count: 0,
            records: Vec::new(),
            ..self.clone()
        };
        // Every batch is validated when it is loaded, so this cannot fail.
        let _ = self.each_instance(&mut Vec::new(), |instance| {
            if keeps(&instance) {
                let mut values = instance.values.to_vec();
                values.extend(instance.scale.map(Value::Number));
                copy.push_record(&Placement {
                    position: self.origin + instance.position,
                    heading: instance.heading,
                    seed: instance.seed as u16,
                    values,
                });
                copy.count += 1;
            }
            Ok(())
        });
        copy
    }

    /// Unpacks each instance in turn, with its position measured from the batch's origin.
    /// `scratch` holds the values meanwhile: keep it between calls to avoid allocating.
    pub fn each_instance(
        &self,
        scratch: &mut Vec<Value>,
        mut visit: impl FnMut(Invocation<'_>) -> Result<()>,
    ) -> Result<()> {
        if scratch.len() < self.columns.len() {
            scratch.resize(self.columns.len(), Value::Number(0.0));
        }
        let values = &mut scratch[..self.columns.len()];

        let property_count = self.property_count();
        let mut reader = Reader::new(instances_file::FILE, &self.records);
        for _ in 0..self.count {
            let position = read_vector(&mut reader)? * self.position_step;
            let heading = read_number(&mut reader)? * (TAU / HEADING_STEPS_PER_TURN);
            let seed = u16::from_le_bytes(reader.array()?).into();
            for (value, column) in values.iter_mut().zip(&self.columns) {
                column.read_into(value, &mut reader)?;
            }
            let scale = match values.get(property_count) {
                Some(&Value::Number(scale)) => Some(scale),
                _ => None,
            };
            visit(Invocation {
                position,
                heading,
                scale,
                seed,
                values: &values[..property_count],
                ground: None,
            })?;
        }
        reader.finish()
    }
}

impl Column {
    /// Unpacks the next value over an old one, so that a list of points keeps its memory.
    #[inline]
    fn read_into(&self, value: &mut Value, reader: &mut Reader<'_>) -> Result<()> {
        if ValueKind::of(value) != self.kind {
            *value = self.kind.empty_value();
        }
        match value {
            Value::Number(number) => *number = read_number(reader)? * self.step,
            Value::Vector(vector) => *vector = read_vector(reader)? * self.step,
            Value::Points(points) => {
                points.clear();
                for _ in 0..u16::from_le_bytes(reader.array()?) {
                    points.push(read_vector(reader)? * self.step);
                }
            }
        }
        Ok(())
    }
}

impl ValueKind {
    #[inline]
    fn of(value: &Value) -> Self {
        match value {
            Value::Number(_) => Self::Number,
            Value::Vector(_) => Self::Vector,
            Value::Points(_) => Self::Points,
        }
    }

    fn empty_value(self) -> Value {
        match self {
            Self::Number => Value::Number(0.0),
            Self::Vector => Value::Vector(Vec3::ZERO),
            Self::Points => Value::Points(Vec::new()),
        }
    }
}

fn numbers_in(value: &Value) -> Vec<f32> {
    match value {
        Value::Number(number) => vec![*number],
        Value::Vector(vector) => vector.to_array().into(),
        Value::Points(points) => points.iter().flat_map(Vec3::to_array).collect(),
    }
}

/// Returns the finest quantisation step with which all the numbers fit in 16 bits.
fn step_for(numbers: impl Iterator<Item = f32>) -> f32 {
    let largest = numbers.map(f32::abs).fold(0.0, f32::max);
    let mut step = FINEST_STEP;
    while largest / step > f32::from(i16::MAX) {
        step *= 2.0;
    }
    step
}

fn quantise(number: f32, step: f32) -> [u8; 2] {
    ((number / step).round() as i16).to_le_bytes()
}

/// Reads a packed number, which is still to be multiplied by its step.
#[inline]
fn read_number(reader: &mut Reader<'_>) -> Result<f32> {
    Ok(f32::from(i16::from_le_bytes(reader.array()?)))
}

/// Reads a packed vector, which is still to be multiplied by its step.
#[inline]
fn read_vector(reader: &mut Reader<'_>) -> Result<Vec3> {
    Ok(Vec3::new(
        read_number(reader)?,
        read_number(reader)?,
        read_number(reader)?,
    ))
}
