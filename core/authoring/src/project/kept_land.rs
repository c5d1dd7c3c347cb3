//! The eroded base land. It is generated, but is kept with the project so that no later release
//! moves the land under the designer's work.

use super::{Project, height_steps};
use std::sync::{Arc, OnceLock};
use worldloom_runtime::geometry::{Grid, Key};

/// The land's heights after erosion, and before sculpting and water.
#[derive(Debug)]
pub struct BaseLand {
    /// What [`Project::land_inputs_hash`] gave when this was made.
    pub inputs_hash: Key,
    pub heights_m: Grid<f32>,
    /// The bytes of its file, cached because they are slow to encode.
    pub(super) encoded: OnceLock<Arc<[u8]>>,
}

impl BaseLand {
    /// Wraps heights that were made for `project`. If the project keeps its land, they are rounded
    /// as its file will round them, so that saving and reopening changes nothing.
    pub fn new(project: &Project, mut heights_m: Grid<f32>) -> Self {
        if project.keeps_land() {
            for height_m in heights_m.cells_mut() {
                *height_m = height_steps::to_metres(height_steps::from_metres(*height_m));
            }
        }
        Self {
            inputs_hash: project.land_inputs_hash(),
            heights_m,
            encoded: OnceLock::new(),
        }
    }
}

/// The base land that a project holds, which may be out of date: see [`Project::current_land`].
#[derive(Debug, Clone, Default)]
pub struct KeptLand(pub Option<Arc<BaseLand>>);

/// The kept land is not the designer's work, so it never makes two projects differ.
impl PartialEq for KeptLand {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
