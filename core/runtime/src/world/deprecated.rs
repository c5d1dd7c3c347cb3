//! Methods that forward to free functions. This file goes when nothing calls them.

use super::{BandScale, Batch, Folder, GroundPainter, Inflater, Parts, World};
use crate::error::{Error, Result};
use crate::geometry::Bounds;
use crate::roam::{Bintree, Tolerance};
use crate::weave::Level;
use std::sync::Arc;

#[doc(hidden)]
impl World {
    #[deprecated = "use the function world::assemble"]
    pub fn assemble(parts: Parts, earlier: Option<&Self>) -> Result<Self> {
        super::assemble(parts, earlier)
    }

    #[deprecated = "use the function world::assemble_with"]
    pub fn assemble_with(
        parts: Parts,
        earlier: Option<&Self>,
        parallel_for: impl FnOnce(usize, &(dyn Fn(usize) + Sync)),
    ) -> Result<Self> {
        super::assemble_with(parts, earlier, parallel_for)
    }

    #[deprecated = "use the function world::file_errors"]
    pub fn faults(folder: &Folder) -> Vec<Error> {
        super::file_errors(folder)
    }

    #[deprecated = "use the function world::encode_files(&world.parts)"]
    pub fn files(&self) -> Result<Vec<(String, Vec<u8>)>> {
        super::encode_files(&self.parts)
    }

    #[deprecated = "use the function world::is_island"]
    pub fn is_island(&self) -> bool {
        super::is_island(self)
    }

    #[deprecated = "use the function world::ground_tree"]
    pub fn ground_tree(&self) -> Bintree {
        super::ground_tree(self)
    }

    #[deprecated = "use the function world::ground_tolerance"]
    pub fn ground_tolerance(&self, level: u8) -> Tolerance {
        super::ground_tolerance(self, level)
    }
}

#[doc(hidden)]
impl Inflater {
    #[deprecated = "use the function world::measure_instances"]
    pub fn measure(
        &mut self,
        world: &World,
        batch: usize,
        level: Level,
    ) -> Result<Vec<(usize, Option<Bounds>)>> {
        let sizes = super::measure_instances(world, batch, level)?;
        Ok(sizes
            .iter()
            .map(|size| (size.triangles, size.bounds))
            .collect())
    }
}

impl Batch {
    #[deprecated = "use the function world::encode_batches"]
    pub fn write_all(batches: &[Arc<Self>]) -> Vec<u8> {
        super::encode_batches(batches)
    }
}

impl GroundPainter<'_> {
    #[deprecated = "use world::BandScale::new"]
    pub fn band_scale(height_range_m: (f32, f32), sea_level_m: f32) -> (f32, f32) {
        let scale = BandScale::new(height_range_m, sea_level_m);
        (scale.lowest_land_m, scale.relief_m)
    }
}
