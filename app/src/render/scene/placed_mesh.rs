//! A mesh of a scene: a cell that the runtime has streamed, or a model on the turntable.

use crate::render::lod::WipeSide;
use glam::Vec3;
use std::ops::Range;
use std::sync::Arc;
use worldloom_runtime::geometry::{Bounds, Key};
use worldloom_runtime::{InstanceSpan, Light, Mesh, RoomLamp, Streamed};

/// A mesh and its place in the world. The fields are those of a [`worldloom_runtime::Cell`].
#[derive(Clone)]
pub struct PlacedMesh {
    pub key: Key,
    pub origin: Vec3,
    pub bounds: Bounds,
    pub mesh: Arc<Mesh>,
    pub lights: Arc<[Light]>,
    pub indoors: Arc<[Range<usize>]>,
    pub room_lamps: Arc<[RoomLamp]>,
    pub spans: Arc<[InstanceSpan]>,
    /// When the view is split between two levels of detail, the only side that the mesh is drawn
    /// on. `None` means the whole picture.
    pub side: Option<WipeSide>,
}

impl PlacedMesh {
    pub(super) fn all(streamed: &Streamed, side: Option<WipeSide>) -> Vec<Self> {
        let cells = streamed.cells.iter().cloned();
        let meshes = cells.map(|cell| Self {
            key: Key(cell.key),
            origin: cell.origin.into(),
            bounds: Bounds::from_arrays(cell.bounds),
            mesh: cell.mesh,
            lights: cell.lights,
            indoors: cell.indoors,
            room_lamps: cell.room_lamps,
            spans: cell.spans,
            side,
        });
        meshes.collect()
    }

    pub(in crate::render) fn is_drawn_on(&self, side: WipeSide) -> bool {
        self.side.is_none() || self.side == Some(side)
    }
}
