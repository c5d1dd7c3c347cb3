//! Exports a folder for Godot 4: a project that is ready to run, and heights for Terrain3D.

mod assets;
mod ground;
mod materials;
mod project;
mod regions;
mod scatter;
mod scene;
mod text;

use crate::export::engine::{
    self, GameEngine, MeshFiles, TerrainGrid, TerrainWriter, WantedTerrain,
};
use crate::export::exporter::Exporter;
use crate::export::job::Job;
use crate::export::pose::Pose;
use crate::export::region::ExportRegion;
use exr::prelude::{Encoding, Image, SpecificChannels, WritableImage};
use regions::Regions;
use serde_json::{Value, json};
use std::io::Cursor;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::{Grid, Mesh};
use worldloom_runtime::world::layout::Layout;

pub const EXPORTER: Exporter = Exporter {
    name: "godot",
    title: "Godot",
    description: "A project for Godot 4 that you can walk round at once, and heights for Terrain3D.",
    command_line_help: Some("A project for Godot 4, and heights for Terrain3D"),
    supports: engine::supported_options(&[257, 513, 1025, 2049, 4097]),
    estimate_region: |estimator, region| engine::estimate_region(&Godot, estimator, region),
    write: |request| engine::write(&Godot, request),
};

struct Godot;

impl GameEngine for Godot {
    fn name(&self) -> &'static str {
        EXPORTER.name
    }

    fn import_steps(&self) -> &'static [&'static str] {
        &[
            "Open project.godot in Godot 4.2 or later, wait for the import, and press F5. For a \
             project of your own, export into a folder of that, and instance `scene`.",
            "To use Terrain3D in place of the Ground node, first set its importer's `region_size` \
             and `vertex_spacing` from `terrain`. Then give it the heights, the colours and \
             `import_position` and `height_offset`. A version that takes its position in metres, as 1.0 does, needs \
             `import_position_m` instead.",
        ]
    }

    /// Returns `pose` unchanged, since Godot has the same axes and units as Worldloom.
    fn imported(&self, pose: Pose) -> Pose {
        pose
    }

    /// Returns true, since the player walks on them.
    fn needs_colliders(&self) -> bool {
        true
    }

    /// Godot turns a node with this suffix into a collider.
    fn collider_suffix(&self) -> &'static str {
        "-colonly"
    }

    fn terrain_grid(&self, wanted: &WantedTerrain<'_>) -> Result<TerrainGrid> {
        Ok(Regions::fitting(wanted).grid)
    }

    /// Writes the heights in metres, as an OpenEXR image.
    fn write_heights(&self, terrain: &mut TerrainWriter<'_>) -> Result<Value> {
        let Regions {
            grid,
            side,
            is_within_reach,
            ..
        } = Regions::fitting(terrain.wanted);
        if !is_within_reach {
            let warning = "the heights reach beyond Terrain3D's regions; to use it, \
                 export fewer tiles or a lower resolution";
            terrain.warnings.insert(warning.into());
        }
        let image = encode_exr(&terrain.heights_m())?;
        let corner_m = grid.position_m(0, 0);
        let origin = terrain.wanted.region.origin;
        Ok(json!({
            "heights": terrain.add_file("heights", "exr", &image)?,
            "resolution": grid.size.to_array(),
            "region_size": side,
            "vertex_spacing": grid.step_m.x,
            "import_position": grid.first_sample.to_array(),
            // Rounded up, since it is snapped down to a region.
            "import_position_m": (grid.first_sample.as_vec2() * grid.step_m).ceil().as_ivec2().to_array(),
            "import_scale": 1,
            "position": terrain.engine_position(corner_m, 0.0),
            "height_scale": 1,
            "height_offset": 0.0 - origin.y,
        }))
    }

    /// Returns true, since Godot has no built-in terrain.
    fn needs_ground_mesh(&self) -> bool {
        true
    }

    /// Writes the asset as OBJ. Godot imports an OBJ as a mesh, which a MultiMesh needs, but a GLB
    /// as a whole scene.
    fn write_asset(&self, job: &mut Job<'_>, name: &str, mesh: &Mesh) -> Result<String> {
        let atlas = job.atlas();
        assets::write_obj(&mut job.staging, name, mesh, atlas.materials())
    }

    fn write_scripts(
        &self,
        job: &mut Job<'_>,
        region: &ExportRegion<'_>,
        layout: &Layout,
    ) -> Result<()> {
        project::write(job, region, layout)
    }

    fn write_scene(
        &self,
        job: &mut Job<'_>,
        region: &ExportRegion<'_>,
        meshes: &MeshFiles,
    ) -> Result<Option<String>> {
        scene::write(job, region, meshes)?;
        Ok(Some(scene::file_name(region)))
    }
}

/// Encodes the heights as an RGB OpenEXR image, with the height in all three channels.
fn encode_exr(heights_m: &Grid<f32>) -> Result<Vec<u8>> {
    let channels = SpecificChannels::rgb(|exr::math::Vec2(x, z)| {
        let height_m = heights_m[(x, z)];
        (height_m, height_m, height_m)
    });
    let size = (heights_m.width(), heights_m.depth());
    let image = Image::from_encoded_channels(size, Encoding::SMALL_LOSSLESS, channels);

    let mut bytes = Vec::new();
    image
        .write()
        .to_buffered(Cursor::new(&mut bytes))
        .map_err(|cause| Error::invalid("EXR", cause))?;
    Ok(bytes)
}
