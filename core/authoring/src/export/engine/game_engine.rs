//! The trait that describes a game engine (Unity, Unreal or Godot) to the shared export code: its
//! axes, its terrain sizes and its file formats.

use super::mesh_files::MeshFiles;
use super::terrain::{SurfaceFiles, TerrainWriter};
use super::terrain_grid::WantedCells;
use crate::export::glb::mesh_glb;
use crate::export::pose::Pose;
use crate::export::region::ExportRegion;
use crate::export::staging::Staging;
use glam::USizeVec2;
use serde_json::Value;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Mesh;
use worldloom_runtime::weave::Material;

/// What differs between the exports for different game engines.
pub trait GameEngine {
    /// Returns the name of the engine's exporter.
    fn name(&self) -> &'static str;

    /// Returns the instructions for importing the folder into the engine. They are written to the
    /// manifest, the JSON file that describes the export.
    fn import_steps(&self) -> &'static [&'static str];

    /// Returns the suffix that a tile's file names have before the extension.
    fn file_suffix(&self, region: &ExportRegion<'_>) -> String {
        region.file_suffix()
    }

    /// Returns the transform to bake into each GLB, so that its meshes line up with the terrain
    /// once imported. `world_depth_m` is the world's size from north to south.
    fn world_pose_in_glb(&self, _world_depth_m: f32) -> Pose {
        Pose::IDENTITY
    }

    /// Converts a pose in the world to the engine's own axes and units.
    fn to_engine_axes(&self, pose: Pose, world_depth_m: f32) -> Pose;

    /// Rounds `wanted` to a terrain size that the engine allows, in cells along each side.
    fn terrain_cells(&self, wanted: &WantedCells) -> USizeVec2;

    /// Returns whether neighbouring tiles both have the row of samples on their border.
    fn tiles_share_borders(&self) -> bool {
        true
    }

    /// Returns whether height samples must be equally spaced along both axes.
    fn needs_square_cells(&self) -> bool {
        false
    }

    /// Writes the height map, and returns the manifest's settings for importing it.
    fn write_heights(&self, terrain: &mut TerrainWriter<'_>) -> Result<Value>;

    /// Writes the ground's colours, and the weights of its layers.
    fn write_surface(&self, terrain: &mut TerrainWriter<'_>) -> Result<SurfaceFiles> {
        terrain.write_weight_maps()
    }

    /// Returns whether the ground is also written as a mesh.
    fn needs_ground_mesh(&self) -> bool {
        false
    }

    /// Writes an asset (a mesh that is instanced many times) unless another tile already has, and
    /// returns its file name.
    fn write_asset(
        &self,
        staging: &mut Staging,
        name: &str,
        mesh: &Mesh,
        materials: &[Material],
    ) -> Result<String> {
        let file = format!("assets/{name}.glb");
        if !staging.has(&file) {
            staging.add(&file, &mesh_glb(name, mesh, materials)?)?;
        }
        Ok(file)
    }

    /// Writes a scene that places the meshes, if the engine has one, and returns its file's name.
    fn write_scene(
        &self,
        _staging: &mut Staging,
        _region: &ExportRegion<'_>,
        _meshes: &MeshFiles,
    ) -> Result<Option<String>> {
        Ok(None)
    }
}
