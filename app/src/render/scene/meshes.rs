//! Builds one mesh for all the instances (buildings, props and trees) in a quadtree cell, so that
//! the cell is one draw call. To inflate an instance is to run its procedural generator.

use super::batch_stats::{InstanceLod, WorldStats};
use super::interiors::RoomLamp;
use super::lit_mesh::LitMesh;
use crate::render::lod::WipeSide;
use glam::Vec3;
use std::ops::Range;
use std::sync::Arc;
use worldloom_runtime::geometry::{Bounds, Key};
use worldloom_runtime::weave::Level;
use worldloom_runtime::{Inflater, Light, Mesh, Result, World};

/// A mesh and its place in the world.
#[derive(Clone)]
pub struct PlacedMesh {
    /// A hash that is equal for equal meshes, so that each is inflated and uploaded once.
    pub key: Key,
    /// The world position that the mesh's positions are measured from.
    pub origin: Vec3,
    /// The bounding box, in world space.
    pub bounds: Bounds,
    pub mesh: Arc<Mesh>,
    /// The lights of its instances, measured from the origin.
    pub lights: Arc<[Light]>,
    /// The vertices that are inside a building, and the lights that shine only on such.
    pub indoors: Arc<[Range<usize>]>,
    pub room_lamps: Arc<[RoomLamp]>,
    /// The instances that the mesh is made of, in order.
    pub spans: Arc<[InstanceSpan]>,
    /// When the view is split between two levels of detail, the only side that the mesh is drawn
    /// on. `None` means the whole picture.
    pub side: Option<WipeSide>,
}

/// The part of a mesh that belongs to one instance. It starts where the previous span ends.
#[derive(Clone, Copy)]
pub struct InstanceSpan {
    pub instance: InstanceLod,
    pub end: MeshLength,
}

/// The vertices and the triangles from the start of a mesh to some point in it.
#[derive(Clone, Copy)]
pub struct MeshLength {
    pub vertices: u32,
    pub triangles: u32,
}

impl MeshLength {
    fn of(mesh: &Mesh) -> Self {
        Self {
            vertices: mesh.positions.len() as u32,
            triangles: mesh.triangle_count() as u32,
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

impl PlacedMesh {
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
        let mut boundaries = Vec::new();

        for of_one_batch in instances.chunk_by(|a, b| a.batch == b.batch) {
            let batch = of_one_batch[0].batch as usize;
            let first_vertex = lit.mesh.positions.len();
            let first_light = lit.light_positions.len();

            let mut remaining = of_one_batch.iter().peekable();
            inflater.run_some(world, batch, &mut lit, |lit, index| {
                let lod = remaining.next_if(|lod| lod.instance as usize == index)?;
                boundaries.push(MeshLength::of(&lit.mesh));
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
        // Each boundary is where an instance starts, and so where the previous instance ends.
        boundaries.push(MeshLength::of(&lit.mesh));
        let spans = spans_of(instances, boundaries.into_iter().skip(1));
        Ok(Self::of(lit, origin, key, spans))
    }

    /// Places a mesh that is all of one instance.
    pub(super) fn of_one(lit: LitMesh, origin: Vec3, key: Key, instance: InstanceLod) -> Self {
        let end = MeshLength::of(&lit.mesh);
        Self::of(lit, origin, key, [InstanceSpan { instance, end }].into())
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
            key,
            origin,
            bounds,
            lights: lit.lights(),
            mesh: lit.mesh.into(),
            indoors: lit.indoors.into(),
            room_lamps: Arc::default(),
            spans,
            side: None,
        }
    }

    /// Returns this mesh with its spans relabelled for `instances`, which must have the same key.
    /// In a world that has been generated again, their batches may have other indices.
    pub(super) fn reused_for(&self, instances: &[InstanceLod]) -> Self {
        Self {
            spans: spans_of(instances, self.spans.iter().map(|span| span.end)),
            ..self.clone()
        }
    }

    pub(in crate::render) fn is_drawn_on(&self, side: WipeSide) -> bool {
        self.side.is_none() || self.side == Some(side)
    }
}

fn spans_of(
    instances: &[InstanceLod],
    ends: impl Iterator<Item = MeshLength>,
) -> Arc<[InstanceSpan]> {
    instances
        .iter()
        .zip(ends)
        .map(|(&instance, end)| InstanceSpan { instance, end })
        .collect()
}
