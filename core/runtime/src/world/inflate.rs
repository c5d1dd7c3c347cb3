use super::World;
use crate::error::{Error, Result};
use crate::geometry::{Bounds, Mesh};
use crate::weave::{Collider, Ground, Instance, Level, Machine, Sink, Value, limits};

/// Runs generators. Keep one for each thread, since it reuses its memory.
#[derive(Debug, Default)]
pub struct Inflater {
    machine: Machine,
    values: Vec<Value>,
}

impl Inflater {
    /// Adds one batch's triangles to `mesh`, and returns the world position that they are measured from. A level past
    /// the coarsest gives the coarsest.
    pub fn inflate(
        &mut self,
        world: &World,
        batch: usize,
        level: u8,
        mesh: &mut Mesh,
    ) -> Result<[f32; 3]> {
        self.run(world, batch, Level::Detail(level), mesh)?;
        Ok(world.parts.batches[batch].origin.into())
    }

    /// Adds one instance's triangles to `mesh`, measured from the world position `origin`.
    pub fn inflate_instance(
        &mut self,
        instance: &super::Instance<'_>,
        level: u8,
        origin: [f32; 3],
        mesh: &mut Mesh,
    ) -> Result<()> {
        self.run_instance(instance, Level::Detail(level), origin.into(), mesh)
    }

    /// Adds one instance's shapes for a physics engine, measured from the world position `origin`.
    pub fn colliders(
        &mut self,
        instance: &super::Instance<'_>,
        origin: [f32; 3],
        colliders: &mut Vec<Collider>,
    ) -> Result<()> {
        self.run_instance(instance, Level::Physics, origin.into(), colliders)
    }

    #[doc(hidden)]
    pub fn run_instance(
        &mut self,
        instance: &super::Instance<'_>,
        level: Level,
        origin: glam::Vec3,
        sink: &mut impl Sink,
    ) -> Result<()> {
        let super::Instance {
            world,
            batch,
            position,
            heading,
            seed,
            ref values,
            ..
        } = *instance;
        let (position, ground) = (
            glam::Vec3::from(position) - origin,
            Some(Ground {
                field: &world.parts.ground,
                origin,
            }),
        );
        self.machine.run(
            world.tapes[batch].at(level),
            &Instance {
                position,
                heading,
                seed,
                values,
                ground,
            },
            sink,
        )
    }

    #[doc(hidden)]
    pub fn run(
        &mut self,
        world: &World,
        index: usize,
        level: Level,
        sink: &mut impl Sink,
    ) -> Result<()> {
        self.run_some(world, index, sink, |_, _| Some(level))
    }

    /// `choose` is given the sink and each instance's number in turn, and says at which level to run it, if at all.
    #[doc(hidden)]
    pub fn run_some<S: Sink>(
        &mut self,
        world: &World,
        index: usize,
        sink: &mut S,
        mut choose: impl FnMut(&mut S, usize) -> Option<Level>,
    ) -> Result<()> {
        let missing = || {
            Error::invalid(
                format!("batch {index}"),
                format!("the world has {}", world.batch_count()),
            )
        };
        let batch = world.parts.batches.get(index).ok_or_else(missing)?;
        let (ground, mut numbers) = (
            Some(Ground {
                field: &world.parts.ground,
                origin: batch.origin,
            }),
            0..,
        );
        let (mut steps, held_before) = (0, sink.triangles_held());
        batch.each_instance(&mut self.values, |instance| {
            let Some(level) = numbers.next().and_then(|number| choose(sink, number)) else { return Ok(()) };
            self.machine.run(world.tapes[index].at(level), &Instance { ground, ..instance }, sink)?;
            steps += self.machine.steps;
            let (limit, what) = match sink.triangles_held().saturating_sub(held_before) {
                _ if steps > limits::BATCH_STEPS => (limits::BATCH_STEPS, "steps"),
                held if held > limits::MESH_TRIANGLES => (limits::MESH_TRIANGLES, "triangles"),
                _ => return Ok(()),
            };
            let message =
                format!("one batch passes the limit of {limit} {what} at {level}; make it simpler, or use it less");
            Err(Error::invalid(&batch.header.generator, message))
        })
    }

    /// The triangles and the bounds, in the world, of each instance of a batch.
    #[doc(hidden)]
    pub fn measure(
        &mut self,
        world: &World,
        index: usize,
        level: Level,
    ) -> Result<Vec<(usize, Option<Bounds>)>> {
        let (mut mesh, mut measures) = (Mesh::default(), Vec::new());
        let mut close = |mesh: &mut Mesh| {
            measures.push((
                mesh.triangle_count(),
                mesh.bounds()
                    .map(|bounds| bounds.moved(world.parts.batches[index].origin)),
            ));
            mesh.clear();
        };
        self.run_some(world, index, &mut mesh, |mesh, _| {
            close(mesh);
            Some(level)
        })?;
        close(&mut mesh);
        Ok(measures.split_off(1))
    }
}
