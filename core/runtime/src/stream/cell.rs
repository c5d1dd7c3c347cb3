//! Builds one mesh for all the instances (buildings, props and trees) in a quadtree cell, so that
//! the cell is one draw call. To inflate an instance is to run its procedural generator.

use super::batch_stats::{InstanceLod, WorldStats};
use super::interiors::RoomLamp;
use super::lit_mesh::LitMesh;
use crate::geometry::{Bounds, Key};
use crate::weave::Level;
use crate::{Inflater, Light, Mesh, Result, World};
use glam::Vec3;
use std::ops::Range;
use std::sync::Arc;

/// One mesh for all the instances in a square of land, or for one building's interior. Squares are
/// 48 m wide near the eye, and wider far from it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Cell {
    /// Cells with the same key have the same mesh.
    pub key: u64,
    /// The world position that the mesh and the lights are measured from.
    pub origin: [f32; 3],
    /// The least and the greatest corner of the mesh, in world metres.
    pub bounds: [[f32; 3]; 2],
    /// It may be empty.
    pub mesh: Arc<Mesh>,
    /// The lamps out of doors.
    pub lights: Arc<[Light]>,
    /// The vertices that are inside a building.
    pub indoors: Arc<[Range<usize>]>,
    /// The lights that shine only on such.
    pub room_lamps: Arc<[RoomLamp]>,
    /// The instances that the mesh is made of, in order.
    pub spans: Arc<[InstanceSpan]>,
}

/// The part of a cell's mesh that belongs to one instance. It starts where the one before ends.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct InstanceSpan {
    /// The index after that of its last vertex.
    pub vertex_end: u32,
    /// The index after that of its last triangle.
    pub triangle_end: u32,
    #[doc(hidden)]
    pub lod: InstanceLod,
}

impl InstanceSpan {
    /// Returns the level of detail that the instance is drawn at.
    pub fn level(&self) -> u8 {
        self.lod.level
    }

    /// Returns a span that ends where a mesh now does.
    fn up_to_end_of(mesh: &Mesh, lod: InstanceLod) -> Self {
        Self {
            vertex_end: mesh.positions.len() as u32,
            triangle_end: mesh.triangle_count() as u32,
            lod,
        }
    }
}

/// Returns the key of the mesh that some instances inflate to. It does not depend on where their
/// batches come in the world's list, so it stays the same from one generated world to the next.
pub fn mesh_key(instances: &[InstanceLod], stats: &WorldStats) -> Key {
    let mut key = Key::default();
    for &lod in instances {
        let index_and_level = u64::from(lod.instance) << 8 | u64::from(lod.level);
        key = key.with(stats.batch_of(lod).fingerprint.0 ^ index_and_level);
    }
    key
}

impl Cell {
    /// Generates one mesh from `instances`. There must be at least one instance, and they must be
    /// ordered by batch and then by index.
    pub(super) fn inflate(
        world: &World,
        instances: &[InstanceLod],
        key: Key,
        shows_colliders: bool,
    ) -> Result<Self> {
        let origin = world.parts.batches[instances[0].batch as usize].origin;
        let mut inflater = Inflater::default();
        let mut lit = LitMesh::default();
        let mut spans = Vec::new();
        let mut previous = None;

        for of_one_batch in instances.chunk_by(|a, b| a.batch == b.batch) {
            let batch = of_one_batch[0].batch as usize;
            let first_vertex = lit.mesh.positions.len();
            let first_light = lit.light_positions.len();

            let mut remaining = of_one_batch.iter().peekable();
            inflater.run_some(world, batch, &mut lit, |lit, index| {
                let lod = remaining.next_if(|lod| lod.instance as usize == index)?;
                let ended = previous.replace(*lod);
                spans.extend(ended.map(|ended| InstanceSpan::up_to_end_of(&lit.mesh, ended)));
                Some(if shows_colliders {
                    Level::Physics
                } else {
                    Level::Detail(lod.level)
                })
            })?;

            // Each batch is inflated relative to its own origin.
            let offset = world.parts.batches[batch].origin - origin;
            let lights = &mut lit.light_positions[first_light..];
            for position in lit.mesh.positions[first_vertex..].iter_mut().chain(lights) {
                *position = (Vec3::from(*position) + offset).into();
            }
        }
        spans.extend(previous.map(|last| InstanceSpan::up_to_end_of(&lit.mesh, last)));
        Ok(Self::of(lit, origin, key, spans.into()))
    }

    /// Places a mesh that is all of one instance.
    pub(super) fn of_one(lit: LitMesh, origin: Vec3, key: Key, instance: InstanceLod) -> Self {
        let span = InstanceSpan::up_to_end_of(&lit.mesh, instance);
        Self::of(lit, origin, key, [span].into())
    }

    fn of(lit: LitMesh, origin: Vec3, key: Key, spans: Arc<[InstanceSpan]>) -> Self {
        let bounds = match lit.mesh.bounds() {
            Some(bounds) => bounds.moved(origin),
            None => Bounds {
                min: origin,
                max: origin,
            },
        };
        Self {
            key: key.0,
            origin: origin.into(),
            bounds: bounds.to_arrays(),
            lights: lit.lights(),
            mesh: lit.mesh.into(),
            indoors: lit.indoors.into(),
            room_lamps: Arc::default(),
            spans,
        }
    }

    /// Returns this mesh with its spans relabelled for `instances`, which must have the same key.
    /// In a world that has been generated again, their batches may have other indices.
    pub(super) fn reused_for(&self, instances: &[InstanceLod]) -> Self {
        let pairs = self.spans.iter().zip(instances);
        Self {
            spans: pairs
                .map(|(span, &lod)| InstanceSpan { lod, ..*span })
                .collect(),
            ..self.clone()
        }
    }
}
