//! A cache of the base land: the eroded terrain before any sculpting. It is generated, but is saved
//! ("kept") with the project, so that a later release cannot change the terrain under the
//! designer's work.

use super::{Project, height_steps};
use std::sync::{Arc, OnceLock};
use worldloom_runtime::geometry::{Grid, Key};

/// The land's heights after erosion, and before sculpting and water.
#[derive(Debug)]
pub struct BaseLand {
    /// The value of [`Project::land_inputs_hash`] when these heights were generated.
    pub inputs_hash: Key,
    pub heights_m: Grid<f32>,
    /// The bytes of its file, cached because they are slow to encode.
    pub(super) encoded: OnceLock<Arc<[u8]>>,
}

impl BaseLand {
    /// Wraps heights that were generated for `project`. If the project saves its base land, they
    /// are rounded to the file's precision, so that saving and reopening changes nothing.
    pub fn new(project: &Project, mut heights_m: Grid<f32>) -> Self {
        if project.keeps_land() {
            for height_m in heights_m.cells_mut() {
                *height_m = height_steps::to_metres(height_steps::from_metres(*height_m));
            }
        }
        heights_m.track();
        Self {
            inputs_hash: project.land_inputs_hash(),
            heights_m,
            encoded: OnceLock::new(),
        }
    }

    /// Wraps heights that were made from the base land. They match no project, so none stores them.
    pub fn derived(mut heights_m: Grid<f32>) -> Self {
        heights_m.track();
        Self {
            inputs_hash: Key::default(),
            heights_m,
            encoded: OnceLock::new(),
        }
    }
}

/// The base land that a project holds, which may be out of date: see [`Project::cached_base`].
#[derive(Debug, Clone, Default)]
pub struct BaseCache(pub Option<Arc<BaseLand>>);

/// Always equal, because a cache must not make two projects differ.
impl PartialEq for BaseCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
