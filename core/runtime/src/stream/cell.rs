//! A cell: one mesh for all the instances (buildings, props and trees) in a square of land, so that
//! they are one draw call.

use super::interiors::RoomLamp;
use super::lit_mesh::LitMesh;
use super::world_stats::InstanceLod;
use crate::geometry::Key;
use crate::{Light, Mesh};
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
    /// The index after that of its last light.
    pub(super) light_end: u32,
    /// Spans with the same key have the same triangles, in the same place in the world.
    pub(super) key: Key,
}

impl InstanceSpan {
    /// Returns the level of detail that the instance is drawn at.
    pub fn level(&self) -> u8 {
        self.lod.level
    }

    /// Returns a span that ends where a mesh now does.
    pub(super) fn up_to_end_of(lit: &LitMesh, lod: InstanceLod, key: Key) -> Self {
        Self {
            vertex_end: lit.mesh.positions.len() as u32,
            triangle_end: lit.mesh.triangle_count() as u32,
            lod,
            light_end: lit.light_positions.len() as u32,
            key,
        }
    }
}

impl Cell {
    /// Places a mesh that is all of one instance.
    pub(super) fn of_one(lit: LitMesh, origin: Vec3, key: Key, instance: InstanceLod) -> Self {
        let span = InstanceSpan::up_to_end_of(&lit, instance, key);
        Self::of(lit, origin, key, [span].into())
    }

    pub(super) fn of(lit: LitMesh, origin: Vec3, key: Key, spans: Arc<[InstanceSpan]>) -> Self {
        let mut cell = Self::unmeasured(lit, origin, key, spans);
        if let Some(bounds) = cell.mesh.bounds() {
            cell.bounds = bounds.moved(origin).to_arrays();
        }
        cell
    }

    /// Makes a cell that is only copied from, and so needs no bounds.
    pub(super) fn unmeasured(
        lit: LitMesh,
        origin: Vec3,
        key: Key,
        spans: Arc<[InstanceSpan]>,
    ) -> Self {
        Self {
            key: key.0,
            origin: origin.into(),
            bounds: [origin.into(); 2],
            lights: lit.lights(),
            mesh: lit.mesh.into(),
            indoors: lit.indoors.into(),
            room_lamps: Arc::default(),
            spans,
        }
    }

    /// Adds a copy of one span to another mesh, which is measured from `origin`.
    pub(super) fn copy_span(&self, index: usize, origin: Vec3, lit: &mut LitMesh) {
        let before = index.checked_sub(1).map(|before| &self.spans[before]);
        let range_to = |end: fn(&InstanceSpan) -> u32| {
            before.map_or(0, end) as usize..end(&self.spans[index]) as usize
        };
        let vertices = range_to(|span| span.vertex_end);
        let start = lit.end();

        for indoors in self.indoors.iter() {
            let shared = indoors.start.max(vertices.start)..indoors.end.min(vertices.end);
            if !shared.is_empty() {
                let first = start.vertices + shared.start - vertices.start;
                lit.mark_indoors(first..first + shared.len());
            }
        }
        let triangles = range_to(|span| span.triangle_end);
        lit.mesh.append_part(&self.mesh, vertices, triangles);
        lit.add_lights(&self.lights[range_to(|span| span.light_end)]);
        lit.move_since(start, Vec3::from(self.origin) - origin);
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
