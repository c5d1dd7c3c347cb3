use super::World;
use crate::error::{Error, Result};
use crate::geometry::Mesh;
use crate::weave::{Ground, Instance, Level, Machine, Sink, Value};

/// Runs generators. Keep one for each thread, since it reuses its memory.
#[derive(Debug, Default)]
pub struct Inflater {
    machine: Machine,
    values: Vec<Value>,
}

impl Inflater {
    /// Adds one batch's triangles to `mesh`, and returns the world position that they are measured from. A level past
    /// the coarsest gives the coarsest.
    pub fn inflate(&mut self, world: &World, batch: usize, level: u8, mesh: &mut Mesh) -> Result<[f32; 3]> {
        self.run(world, batch, Level::Detail(level), mesh)?;
        Ok(world.parts.batches[batch].origin.into())
    }

    #[doc(hidden)]
    pub fn run(&mut self, world: &World, index: usize, level: Level, sink: &mut impl Sink) -> Result<()> {
        let missing = || Error::invalid(format!("batch {index}"), format!("the world has {}", world.batch_count()));
        let batch = world.parts.batches.get(index).ok_or_else(missing)?;
        let tape = world.tapes[index].at(level);
        let ground = Some(Ground { field: &world.parts.ground, origin: batch.origin });
        batch.each_instance(&mut self.values, |instance| self.machine.run(tape, &Instance { ground, ..instance }, sink))
    }
}
