//! The trait that describes a game engine (Unity, Unreal or Godot) to the shared export code: its
//! axes, its terrain sizes and its file formats.

use super::mesh_files::MeshFiles;
use super::terrain::{SurfaceFiles, TerrainWriter};
use super::terrain_grid::{TerrainGrid, WantedTerrain};
use crate::export::glb::mesh_glb;
use crate::export::job::Job;
use crate::export::pose::Pose;
use crate::export::region::ExportRegion;
use crate::export::staging::Staging;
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

    /// Returns whether a GLB's nodes go under one root that has no transform.
    fn needs_plain_root(&self) -> bool {
        false
    }

    /// Returns the suffix of the names of the colliders' nodes.
    fn collider_suffix(&self) -> &'static str {
        "_collider"
    }

    /// Returns the grid that is nearest to `wanted` among those that the engine allows.
    fn terrain_grid(&self, wanted: &WantedTerrain<'_>) -> Result<TerrainGrid>;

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
        _job: &mut Job<'_>,
        _region: &ExportRegion<'_>,
        _meshes: &MeshFiles,
    ) -> Result<Option<String>> {
        Ok(None)
    }
}
