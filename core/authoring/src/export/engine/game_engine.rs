//! The trait that describes a game engine (Unity, Unreal or Godot) to the shared export code: its
//! axes, its terrain sizes and its file formats.

use super::mesh_files::MeshFiles;
use super::terrain::{SurfaceFiles, TerrainWriter};
use super::terrain_grid::{TerrainGrid, WantedTerrain};
use crate::export::glb::{GlbStyle, GlbWriter};
use crate::export::job::Job;
use crate::export::pose::Pose;
use crate::export::region::ExportRegion;
use glam::Vec3;
use serde_json::Value;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Mesh;
use worldloom_runtime::world::layout::Layout;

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
    /// once imported.
    fn world_pose_in_glb(&self, region: &ExportRegion<'_>) -> Pose {
        Pose::at(-region.origin)
    }

    /// Converts a pose in a GLB to the engine's own axes and units, as its importer does.
    fn imported(&self, pose: Pose) -> Pose;

    /// Converts a pose in the world to the engine's own axes and units.
    fn to_engine_axes(&self, pose: Pose, region: &ExportRegion<'_>) -> Pose {
        self.imported(self.world_pose_in_glb(region).compose(pose))
    }

    fn to_engine_point(&self, point: Vec3, region: &ExportRegion<'_>) -> Vec3 {
        self.to_engine_axes(Pose::at(point), region).translation
    }

    /// Returns whether colliders are written even if they were not asked for.
    fn needs_colliders(&self) -> bool {
        false
    }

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
    fn write_asset(&self, job: &mut Job<'_>, name: &str, mesh: &Mesh) -> Result<String> {
        let style = GlbStyle {
            has_lightmap_uvs: job.options.lightmap_uvs,
            shares_textures: true,
            folder: "assets/",
            ..GlbStyle::PLAIN
        };
        let file = format!("{}{name}.glb", style.folder);
        if !job.staging.has(&file) {
            let atlas = job.atlas();
            let mut glb = GlbWriter::new(atlas.materials(), style, job);
            glb.add_root_mesh(name, mesh, Pose::IDENTITY)?;
            glb.save(&mut job.staging, &format!("{name}.glb"))?;
        }
        Ok(file)
    }

    /// Writes what runs in the engine, and is the same for all the tiles. `region` is any of them.
    fn write_scripts(
        &self,
        _job: &mut Job<'_>,
        _region: &ExportRegion<'_>,
        _layout: &Layout,
    ) -> Result<()> {
        Ok(())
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
