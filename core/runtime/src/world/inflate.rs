//! Inflation: runs the compiled generator (a mesh-building program) of an instance, or of a whole
//! batch of instances, to make triangles or colliders. An instance is one placed use of a
//! generator, such as a house.

use super::batch_run::{BatchRun, too_many_triangles};
use super::plants::{self, Grower};
use super::{Instance, World};
use crate::error::Result;
use crate::geometry::{Bounds, Mesh};
use crate::weave::{
    self, Attachments, Collider, GroundSampler, Level, Machine, Sink, Tape, Value, limits,
};
use glam::Vec3;
use std::cell::Cell;

/// Runs generators. Keep one for each thread, since it reuses its memory.
#[derive(Debug, Default)]
pub struct Inflater {
    pub(super) machine: Machine,
    /// Scratch space for the values of the instance that is being run.
    values: Vec<Value>,
}

impl Inflater {
    /// Adds one batch's triangles to `mesh`, and returns the world position that they are measured
    /// from. A level of detail beyond the coarsest is clamped to the coarsest.
    pub fn inflate(
        &mut self,
        world: &World,
        batch: usize,
        level: u8,
        mesh: &mut Mesh,
    ) -> Result<[f32; 3]> {
        self.run(world, batch, Level::Detail(level), mesh)?;
        Ok(match plants::cell_of_batch(world, batch) {
            Some(cell) => cell.origin().into(),
            None => world.parts.batches[batch].origin.into(),
        })
    }

    /// Adds one instance's triangles to `mesh`, measured from the world position `origin`.
    pub fn inflate_instance(
        &mut self,
        instance: &Instance<'_>,
        level: u8,
        origin: [f32; 3],
        mesh: &mut Mesh,
    ) -> Result<()> {
        self.run_instance(instance, Level::Detail(level), origin.into(), mesh)
    }

    /// Adds one instance's shapes for a physics engine, measured from the world position `origin`.
    pub fn colliders(
        &mut self,
        instance: &Instance<'_>,
        origin: [f32; 3],
        colliders: &mut Vec<Collider>,
    ) -> Result<()> {
        self.run_instance(instance, Level::Physics, origin.into(), colliders)
    }

    /// Adds the same shapes as triangles, with those of its interior, for an engine that wants a
    /// mesh or builds a navigation mesh.
    pub fn collider_mesh(
        &mut self,
        instance: &Instance<'_>,
        origin: [f32; 3],
        mesh: &mut Mesh,
    ) -> Result<()> {
        self.run_instance(instance, Level::Physics, origin.into(), mesh)?;
        self.run_interior(instance, Level::Physics, 0..usize::MAX, origin.into(), mesh)
    }

    /// Returns the least and the greatest corner of one instance's mesh, in world metres, or `None`
    /// if it has no mesh at that level. This inflates it, so a coarse level is quickest.
    pub fn bounds(&mut self, instance: &Instance<'_>, level: u8) -> Result<Option<[[f32; 3]; 2]>> {
        let mut mesh = Mesh::default();
        self.inflate_instance(instance, level, instance.position, &mut mesh)?;
        let in_world = |bounds: Bounds| bounds.moved(instance.position.into()).to_arrays();
        Ok(mesh.bounds().map(in_world))
    }

    /// Adds one instance's sockets and lights, measured from the world position `origin`.
    pub fn attachments(
        &mut self,
        instance: &Instance<'_>,
        origin: [f32; 3],
        attachments: &mut Attachments,
    ) -> Result<()> {
        self.run_instance(instance, Level::Detail(0), origin.into(), attachments)
    }
}

/// Variants that write to any [`Sink`], for the editor and the exporters. They are not part of the
/// stable API.
#[doc(hidden)]
impl Inflater {
    /// Runs one instance, measured from the world position `origin`.
    pub fn run_instance(
        &mut self,
        instance: &Instance<'_>,
        level: Level,
        origin: Vec3,
        sink: &mut impl Sink,
    ) -> Result<()> {
        self.run_tape(instance, instance.tapes.at(level), origin, sink)
    }

    pub(super) fn run_tape(
        &mut self,
        instance: &Instance<'_>,
        tape: &Tape,
        origin: Vec3,
        sink: &mut impl Sink,
    ) -> Result<()> {
        let world = instance.world;
        let input = weave::Invocation {
            position: Vec3::from(instance.position) - origin,
            heading: instance.heading,
            scale: Some(instance.scale).filter(|&scale| scale != 1.0),
            seed: instance.seed,
            values: &instance.values,
            ground: Some(GroundSampler {
                field: &world.parts.ground,
                origin,
                read: &Cell::default(),
            }),
        };
        self.machine.run(tape, &input, sink)
    }

    /// Runs every instance of a batch, measured from the batch's origin.
    pub fn run(
        &mut self,
        world: &World,
        batch_index: usize,
        level: Level,
        sink: &mut impl Sink,
    ) -> Result<()> {
        let Some(cell) = plants::cell_of_batch(world, batch_index) else {
            return self.run_some(world, batch_index, sink, |_, _| Some(level));
        };

        let triangles_before = sink.triangles_held();
        for plant in Grower::new(world).grow(cell) {
            let instance = plant.instance(world, batch_index);
            self.run_instance(&instance, level, cell.origin(), sink)?;
            if sink.triangles_held().saturating_sub(triangles_before) > limits::MESH_TRIANGLES {
                return Err(too_many_triangles(instance.generator, level));
            }
        }
        Ok(())
    }

    /// Runs a batch at every level of detail and discards what it draws, to see whether it fails.
    pub fn try_batch(&mut self, world: &World, batch_index: usize) -> Result<()> {
        for level in 0..world.level_count() {
            self.run(world, batch_index, Level::Detail(level), &mut ())?;
        }
        Ok(())
    }

    /// Runs some instances of a stored batch. `choose_level` is given the sink and each instance's
    /// index in turn, and returns the level to run it at, or `None` to skip it.
    pub fn run_some<S: Sink>(
        &mut self,
        world: &World,
        batch_index: usize,
        sink: &mut S,
        mut choose_level: impl FnMut(&mut S, usize) -> Option<Level>,
    ) -> Result<()> {
        let mut run = BatchRun::of(world, batch_index)?;
        let mut index = 0;
        run.batch.each_instance(&mut self.values, |instance| {
            if let Some(level) = choose_level(sink, index) {
                run.run(&mut self.machine, instance, level, sink)?;
            }
            index += 1;
            Ok(())
        })
    }
}

/// How large one instance's mesh is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct InstanceSize {
    pub triangles: usize,
    /// In world metres. `None` if the instance has no mesh at that level.
    pub bounds: Option<Bounds>,
}

/// Measures the mesh of each instance of a stored batch at a level of detail.
pub fn measure_instances(
    world: &World,
    batch_index: usize,
    level: Level,
) -> Result<Vec<InstanceSize>> {
    let mut run = BatchRun::of(world, batch_index)?;
    let batch = run.batch;
    let mut machine = Machine::default();
    let mut mesh = Mesh::default();
    let mut sizes = Vec::new();
    batch.each_instance(&mut Vec::new(), |instance| {
        mesh.clear();
        run.run_alone(&mut machine, instance, level, &mut mesh)?;
        sizes.push(InstanceSize {
            triangles: mesh.triangle_count(),
            bounds: mesh.bounds().map(|bounds| bounds.moved(batch.origin)),
        });
        Ok(())
    })?;
    Ok(sizes)
}

/// Returns whether any of a world's meshes may have vertex colours.
pub fn has_vertex_colours(world: &World) -> bool {
    let mut submeshes = world.parts.assets.meshes.values().flatten();
    submeshes.any(|submesh| submesh.has_colours)
        || world.tapes.iter().any(|tapes| tapes.colours_vertices())
}
