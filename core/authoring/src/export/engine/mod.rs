//! The code that the game-engine exporters share. Each export is a folder that holds the ground as
//! that engine's terrain, everything else as meshes at every level of detail, and a manifest that
//! lists the files.
//!
//! An engine's own file in `formats/` implements [`GameEngine`].

mod game_engine;
mod manifest;
mod mesh_files;
mod meshes;
mod road_beds;
mod scatter;
mod switch_distances;
mod terrain;
mod terrain_grid;

pub use game_engine::GameEngine;
pub use mesh_files::{AssetScatter, InteriorGroup, MeshFiles, MeshGroup, MeshNode};
pub use terrain::{SurfaceFiles, TerrainWriter};
pub use terrain_grid::{TerrainGrid, WantedTerrain, whole_cells};

use super::estimate::{Estimate, Estimator};
use super::glb::buffer_bytes;
use super::job::{ExportRequest, Exported, Job, Levels};
use super::layout_file;
use super::options::{ExportOptions, SupportedOptions};
use super::region::ExportRegion;
use super::shared_meshes::{Inflated, SharedMeshes};
use worldloom_runtime::error::Result;
use worldloom_runtime::weave::Level;

/// The measured size of all the terrain's files, for each sample.
const TERRAIN_BYTES_PER_SAMPLE: f64 = 6.0;
/// The measured size of an instanced mesh's transform, divided among the levels that share it.
const BYTES_PER_COPY: f64 = 47.5;

/// Returns the options that an engine supports, given its usual terrain `resolutions`.
pub const fn supported_options(resolutions: &'static [usize]) -> SupportedOptions {
    SupportedOptions {
        town: true,
        tiles: true,
        resolutions,
        colliders: true,
        lightmap_uvs: true,
        own_origin: true,
        ..SupportedOptions::NONE
    }
}

/// Estimates the size of the files for one region (a tile, or the whole export).
pub fn estimate_region(
    engine: &dyn GameEngine,
    estimator: &mut Estimator<'_>,
    region: &ExportRegion<'_>,
) -> Result<Estimate> {
    let colliders = if engine.needs_colliders() || estimator.options.colliders {
        estimator.collider_bytes(region)?
    } else {
        0.0
    };
    let grid = engine.terrain_grid(&WantedTerrain::new(region, estimator.options.resolution)?)?;
    let terrain = grid.size.element_product() as f64 * TERRAIN_BYTES_PER_SAMPLE;

    let mut instances = estimator.interior_bytes(region, instance_bytes)?;
    for level in 0..region.world.level_count() {
        instances += estimator.instance_bytes(region, Level::Detail(level), instance_bytes)?;
    }

    let merged = ExportOptions {
        merge: true,
        ..estimator.options.clone()
    };
    Ok(Estimate {
        bytes: (instances * merged.size_factor() + colliders + terrain) as u64,
        // A region's colliders share one GLB, while its meshes have one for each town and level.
        largest_glb_bytes: colliders as u64,
    })
}

/// Estimates the size of one instance: its own mesh, and a transform for each shared mesh it uses.
fn instance_bytes(inflated: &Inflated, _: &SharedMeshes) -> f64 {
    buffer_bytes(&inflated.mesh) + BYTES_PER_COPY * inflated.copies.len() as f64
}

/// Writes every file of the export for `engine`.
pub fn write(engine: &dyn GameEngine, request: &ExportRequest<'_>) -> Result<Exported> {
    let mut job = Job::start(request, Levels::All)?;
    for region in &request.regions {
        let terrain = terrain::write(&mut job, engine, region)?;
        let meshes = meshes::write(&mut job, engine, region)?;
        manifest::write(&mut job, engine, region, &terrain, &meshes)?;
    }
    if request.options.tiles > 1 {
        manifest::write_tile_index(&mut job.staging, engine, &request.regions[0])?;
    }
    layout_file::write(&mut job.staging, request)?;
    let layout = layout_file::exported(request);
    manifest::write_gameplay(&mut job.staging, engine, &request.regions[0], &layout)?;
    engine.write_scripts(&mut job, &request.regions[0], &layout)?;
    job.finish()
}
