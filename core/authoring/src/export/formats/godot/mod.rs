//! Exports a folder for Godot 4: a scene that is ready to open, and heights for Terrain3D.

mod scene;

use crate::export::engine::{self, GameEngine, MeshFiles, TerrainWriter, WantedCells};
use crate::export::exporter::Exporter;
use crate::export::obj_writer::{ColourSpace, ObjWriter};
use crate::export::pose::Pose;
use crate::export::region::ExportRegion;
use crate::export::staging::Staging;
use exr::prelude::{Encoding, Image, SpecificChannels, WritableImage};
use glam::USizeVec2;
use serde_json::{Value, json};
use std::io::Cursor;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::{Grid, Mesh};
use worldloom_runtime::weave::Material;

pub const EXPORTER: Exporter = Exporter {
    name: "godot",
    title: "Godot",
    description: "A scene for Godot 4 with every level, and heights for Terrain3D.",
    command_line_help: Some("A folder with a scene for Godot 4, and heights for Terrain3D"),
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
            "Copy this folder into a Godot 4 project, wait for the import, and open `scene`.",
            "To use Terrain3D in place of the Ground node, give its importer the files and \
             numbers of `terrain`.",
        ]
    }

    /// Returns `pose` unchanged, since Godot has the same axes and units as Worldloom.
    fn to_engine_axes(&self, pose: Pose, _: f32) -> Pose {
        pose
    }

    fn terrain_cells(&self, wanted: &WantedCells) -> USizeVec2 {
        wanted.in_proportion()
    }

    fn needs_square_cells(&self) -> bool {
        true
    }

    /// Writes the heights in metres, as an OpenEXR image.
    fn write_heights(&self, terrain: &mut TerrainWriter<'_>) -> Result<Value> {
        let image = encode_exr(&terrain.heights_m())?;
        Ok(json!({
            "heights": terrain.add_file("heights", "exr", &image)?,
            "resolution": terrain.grid.size.to_array(),
            "vertex_spacing": terrain.grid.step_m.x,
            "position": terrain.engine_position(0, 0, 0.0),
            "height_scale": 1,
        }))
    }

    /// Returns true, since Godot has no built-in terrain.
    fn needs_ground_mesh(&self) -> bool {
        true
    }

    /// Writes the asset as OBJ. Godot imports an OBJ as a mesh, which a MultiMesh needs, but a GLB
    /// as a whole scene.
    fn write_asset(
        &self,
        staging: &mut Staging,
        name: &str,
        mesh: &Mesh,
        materials: &[Material],
    ) -> Result<String> {
        let file = format!("assets/{name}.obj");
        if !staging.has(&file) {
            let mut obj = ObjWriter::new(staging, "assets/", name, materials)?;
            obj.add_mesh(mesh, Pose::IDENTITY)?;
            obj.finish(staging, ColourSpace::Srgb)?;
        }
        Ok(file)
    }

    fn write_scene(
        &self,
        staging: &mut Staging,
        region: &ExportRegion<'_>,
        meshes: &MeshFiles,
    ) -> Result<Option<String>> {
        let file = format!("world{}.tscn", self.file_suffix(region));
        staging.add(&file, scene::to_text(region, meshes).as_bytes())?;
        Ok(Some(file))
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
