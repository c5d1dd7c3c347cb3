//! Runs the instances of one stored batch, and holds them together to a batch's limits.

use super::generators::Tapes;
use super::{Batch, World};
use crate::error::{Error, Result};
use crate::geometry::HeightField;
use crate::weave::{GroundRead, GroundSampler, Invocation, Level, Machine, Sink, limits};
use std::cell::Cell;

pub(crate) struct BatchRun<'a> {
    pub batch: &'a Batch,
    tapes: &'a Tapes,
    ground: &'a HeightField,
    /// The totals of the instances that have run.
    steps: usize,
    triangles: usize,
}

impl<'a> BatchRun<'a> {
    pub fn of(world: &'a World, index: usize) -> Result<Self> {
        let Some(batch) = world.parts.batches.get(index) else {
            let count = world.batch_count();
            let message = format!("is out of range; the world has {count} batches");
            return Err(Error::invalid(format!("batch {index}"), message));
        };
        Ok(Self {
            batch,
            tapes: &world.tapes[index],
            ground: &world.parts.ground,
            steps: 0,
            triangles: 0,
        })
    }

    /// Runs an instance that [`Batch::each_instance`] gave, measured from the batch's origin.
    pub fn run(
        &mut self,
        machine: &mut Machine,
        instance: Invocation<'_>,
        level: Level,
        sink: &mut impl Sink,
    ) -> Result<GroundRead> {
        let read = Cell::default();
        let ground = Some(GroundSampler {
            field: self.ground,
            origin: self.batch.origin,
            read: &read,
        });
        let triangles_before = sink.triangles_held();
        machine.run(
            self.tapes.at(level),
            &Invocation { ground, ..instance },
            sink,
        )?;

        let generator = &self.batch.header.generator;
        self.steps += machine.steps;
        if self.steps > limits::BATCH_STEPS {
            return Err(over_limit(generator, limits::BATCH_STEPS, "steps", level));
        }
        self.triangles += sink.triangles_held().saturating_sub(triangles_before);
        if self.triangles > limits::MESH_TRIANGLES {
            return Err(too_many_triangles(generator, level));
        }
        Ok(read.get())
    }

    /// Runs an instance into an empty sink. The triangles of earlier ones count for no limit.
    pub fn run_alone(
        &mut self,
        machine: &mut Machine,
        instance: Invocation<'_>,
        level: Level,
        sink: &mut impl Sink,
    ) -> Result<GroundRead> {
        self.triangles = 0;
        self.run(machine, instance, level, sink)
    }
}

pub(super) fn too_many_triangles(generator: &str, level: Level) -> Error {
    over_limit(generator, limits::MESH_TRIANGLES, "triangles", level)
}

fn over_limit(generator: &str, limit: usize, unit: &str, level: Level) -> Error {
    let message = format!(
        "one batch exceeds the limit of {limit} {unit} at {level}; simplify this generator, or \
         place fewer instances of it"
    );
    Error::invalid(generator, message)
}
