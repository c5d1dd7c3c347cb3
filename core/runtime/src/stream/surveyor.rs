//! Inflates instances to measure them. Their meshes are kept for a while, so that the cells which
//! are made next need not inflate them again.

use super::batch_stats::MeshStats;
use super::cell::{Cell, InstanceSpan};
use super::ground_fingerprints::GroundFingerprints;
use super::lit_mesh::LitMesh;
use super::world_stats::InstanceLod;
use crate::geometry::{Bounds, Key};
use crate::weave::{Invocation, Level, Machine};
use crate::world::BatchRun;
use crate::{Result, World};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

/// The meshes that measuring has made, as a cell for each batch.
#[derive(Default)]
pub struct MeasuredMeshes {
    cells: Mutex<Vec<Cell>>,
    triangles_left: AtomicUsize,
}

impl MeasuredMeshes {
    /// The default has no room.
    pub fn with_room_for(triangles: usize) -> Self {
        Self {
            cells: Mutex::default(),
            triangles_left: triangles.into(),
        }
    }

    pub fn into_cells(self) -> Vec<Cell> {
        (self.cells.into_inner()).unwrap_or_else(PoisonError::into_inner)
    }

    fn take_room(&self, triangles: usize) -> bool {
        let less = |left: usize| left.checked_sub(triangles);
        (self.triangles_left)
            .try_update(Ordering::Relaxed, Ordering::Relaxed, less)
            .is_ok()
    }
}

/// What the instances of a world are measured with.
#[derive(Clone, Copy)]
pub struct Survey<'a> {
    pub world: &'a World,
    pub ground: &'a GroundFingerprints,
    pub meshes: &'a MeasuredMeshes,
}

/// Measures the instances of one batch.
pub struct Surveyor<'a> {
    pub run: BatchRun<'a>,
    survey: Survey<'a>,
    machine: Machine,
    /// The last instance.
    last: LitMesh,
    kept: LitMesh,
    kept_spans: Vec<InstanceSpan>,
}

impl<'a> Surveyor<'a> {
    pub fn of(survey: Survey<'a>, batch: usize) -> Result<Self> {
        Ok(Self {
            run: BatchRun::of(survey.world, batch)?,
            survey,
            machine: Machine::default(),
            last: LitMesh::default(),
            kept: LitMesh::default(),
            kept_spans: Vec::new(),
        })
    }

    pub fn measure(&mut self, instance: Invocation<'_>, level: u8) -> Result<MeshStats> {
        self.last.clear();
        let level = Level::Detail(level);
        let ground_read =
            (self.run).run_alone(&mut self.machine, instance, level, &mut self.last)?;
        Ok(MeshStats {
            triangles: self.last.mesh.triangle_count() as u32,
            vertices: self.last.mesh.positions.len() as u32,
            ground_read,
            ground: self.survey.ground.within(ground_read),
        })
    }

    /// Returns the bounds of the last instance, from its batch's origin.
    pub fn last_bounds(&self) -> Option<Bounds> {
        self.last.mesh.bounds()
    }

    /// Keeps the last instance's mesh, if there is room.
    pub fn keep_last(&mut self, lod: InstanceLod, key: Key) {
        if self
            .survey
            .meshes
            .take_room(self.last.mesh.triangle_count())
        {
            self.kept.append(&self.last);
            (self.kept_spans).push(InstanceSpan::up_to_end_of(&self.kept, lod, key));
        }
    }

    pub fn finish(self) {
        if self.kept_spans.is_empty() {
            return;
        }
        let origin = self.run.batch.origin;
        let cell = Cell::unmeasured(self.kept, origin, Key::default(), self.kept_spans.into());
        let cells = self.survey.meshes.cells.lock();
        cells.unwrap_or_else(PoisonError::into_inner).push(cell);
    }
}
