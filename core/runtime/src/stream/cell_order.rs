//! Makes a cell. It copies the instances that the last scene already has, and inflates the rest.

use super::cell::{Cell, InstanceSpan};
use super::lit_mesh::LitMesh;
use super::world_stats::{InstanceLod, WorldStats};
use crate::geometry::Key;
use crate::weave::{Level, Machine};
use crate::world::BatchRun;
use crate::{Result, World};
use glam::Vec3;
use std::collections::HashMap;

/// What a cell is to hold.
pub struct CellOrder {
    /// At least one, ordered by batch and then by index.
    pub instances: Vec<InstanceLod>,
    /// It does not depend on the batches, so it stays the same from one world to the next.
    pub key: Key,
    span_keys: Vec<Key>,
    origin: Vec3,
    shows_colliders: bool,
}

/// The instances of cells that are no longer wanted whole, by their keys.
pub struct Spares<'a>(HashMap<Key, Spare<'a>>);

struct Spare<'a> {
    cell: &'a Cell,
    span: usize,
}

impl<'a> Spares<'a> {
    pub fn of(cells: impl Iterator<Item = &'a Cell>) -> Self {
        let mut spares = Self(HashMap::new());
        spares.add(cells);
        spares
    }

    pub fn add(&mut self, cells: impl Iterator<Item = &'a Cell>) {
        for cell in cells {
            for (span, instance) in cell.spans.iter().enumerate() {
                self.0.insert(instance.key, Spare { cell, span });
            }
        }
    }
}

impl CellOrder {
    pub fn new(
        instances: Vec<InstanceLod>,
        world: &World,
        stats: &WorldStats,
        shows_colliders: bool,
    ) -> Self {
        let span_keys = Vec::from_iter(instances.iter().map(|&lod| {
            if shows_colliders {
                stats.unmeasured_key(world, lod).label("colliders")
            } else {
                stats.mesh_key(lod)
            }
        }));
        let origin = stats.bounds_of(instances[0]).centre().round();

        let mut key = Key::default();
        for coordinate in origin.to_array() {
            key = key.with(coordinate.to_bits().into());
        }
        for span_key in &span_keys {
            key = key.with(span_key.0);
        }
        Self {
            instances,
            key,
            span_keys,
            origin,
            shows_colliders,
        }
    }

    /// Counts the triangles that cannot be copied.
    pub fn triangles_to_inflate(&self, stats: &WorldStats, spares: &Spares<'_>) -> usize {
        let pairs = self.instances.iter().zip(&self.span_keys);
        let missing = pairs.filter(|(_, key)| !spares.0.contains_key(key));
        missing.map(|(&lod, _)| stats.triangles_of(lod)).sum()
    }

    pub fn fill(&self, world: &World, stats: &WorldStats, spares: &Spares<'_>) -> Result<Cell> {
        let mut machine = Machine::default();
        let mut values = Vec::new();
        let mut lit = LitMesh::default();
        let mut spans: Vec<InstanceSpan> = Vec::with_capacity(self.instances.len());

        if !self.shows_colliders {
            let meshes = self.instances.iter().filter_map(|&lod| stats.mesh_of(lod));
            let vertices = meshes.clone().map(|mesh| mesh.vertices as usize).sum();
            lit.mesh
                .reserve(vertices, meshes.map(|mesh| mesh.triangles as usize).sum());
        }

        for of_one_batch in self.instances.chunk_by(|a, b| a.batch == b.batch) {
            let keys = &self.span_keys[spans.len()..][..of_one_batch.len()];
            let copies: Option<Vec<_>> = keys.iter().map(|key| spares.0.get(key)).collect();
            // Reading a batch takes longer than copying a few of its instances.
            if let Some(copies) = copies {
                for ((spare, &lod), &key) in copies.into_iter().zip(of_one_batch).zip(keys) {
                    spare.cell.copy_span(spare.span, self.origin, &mut lit);
                    spans.push(InstanceSpan::up_to_end_of(&lit, lod, key));
                }
                continue;
            }

            let mut run = BatchRun::of(world, of_one_batch[0].batch as usize)?;
            let batch = run.batch;
            let mut remaining = of_one_batch.iter().peekable();
            let mut next_index = 0;

            batch.each_instance(&mut values, |instance| {
                let wanted = remaining.next_if(|lod| lod.instance == next_index);
                next_index += 1;
                let Some(&lod) = wanted else {
                    return Ok(());
                };

                let key = self.span_keys[spans.len()];
                if let Some(spare) = spares.0.get(&key) {
                    spare.cell.copy_span(spare.span, self.origin, &mut lit);
                } else {
                    let start = lit.end();
                    run.run(&mut machine, instance, self.level_of(lod), &mut lit)?;
                    lit.move_since(start, batch.origin - self.origin);
                }
                spans.push(InstanceSpan::up_to_end_of(&lit, lod, key));
                Ok(())
            })?;
        }
        Ok(Cell::of(lit, self.origin, self.key, spans.into()))
    }

    fn level_of(&self, lod: InstanceLod) -> Level {
        if self.shows_colliders {
            Level::Physics
        } else {
            Level::Detail(lod.level)
        }
    }
}
