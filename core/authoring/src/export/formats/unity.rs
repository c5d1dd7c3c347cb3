//! Exports a folder for Unity: RAW heights and splat maps for a Terrain, and meshes to go on it.

use crate::export::engine::{
    self, GameEngine, SurfaceFiles, TerrainGrid, TerrainWriter, WantedTerrain,
};
use crate::export::exporter::Exporter;
use crate::export::pose::Pose;
use crate::export::region::ExportRegion;
use glam::{Quat, USizeVec2, Vec3};
use serde_json::{Value, json};
use worldloom_runtime::error::Result;

/// The number of cells along a Terrain's side is a power of two in this range.
const MIN_CELLS: usize = 32;
const MAX_CELLS: usize = 4096;
/// Neighbouring Terrains both have the row of samples on their border.
const SHARED_ROWS: usize = 1;
const HALF_TURN_ABOUT_Y: Quat = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);

pub const EXPORTER: Exporter = Exporter {
    name: "unity",
    title: "Unity",
    description: "Heights, splat maps, masks, and meshes at every level of detail. Worldloom's \
                  package for Unity makes a prefab of them.",
    command_line_help: Some("A folder with RAW heights, splat maps, and meshes at every LOD"),
    supports: engine::supported_options(&[257, 513, 1025, 2049, 4097]),
    estimate_region: |estimator, region| engine::estimate_region(&Unity, estimator, region),
    write: |request| engine::write(&Unity, request),
};

struct Unity;

impl GameEngine for Unity {
    fn name(&self) -> &'static str {
        EXPORTER.name
    }

    fn import_steps(&self) -> &'static [&'static str] {
        &[
            "Add Worldloom's package, integrations/unity, to the project, and copy this folder into \
             Assets. Select it, and choose Assets > Worldloom > Make Prefab. The other steps say how \
             to do the same by hand, in a project that has UnityGLTF or glTFast.",
            "Make a Terrain at `terrain.position`. In its settings choose Import Raw, and type in \
             `terrain`.",
            "The splat maps hold the terrain layers in the order of `terrain.layers`.",
            "Put each of `meshes` at the origin. Nodes of one name are the levels of one LOD \
             Group. Its entry in `cells` has its Object Size, `size_m`, and its transitions, \
             `switch_screen_heights`, for a LOD Bias of 1.",
            "A town's `proxy` stands for all its cells from `from_m` on. Cull each cell at its \
             `cull_screen_height`.",
            "If `other_meshes` has `colliders`, put that at the origin too, and add a Mesh \
             Collider to each of its meshes. They are invisible.",
            "If there is an `interiors`, put each file that it names at the origin. A node is the \
             inside of one building, to be shown within `visible_m` of it.",
            "`instances` lists trees, rocks and kit pieces. A transform is a position, a \
             quaternion and a scale, in Unity's axes. Their transitions are \
             `instance_screen_heights`.",
        ]
    }

    /// Numbers the rows of tiles from the south, as Unity does.
    fn file_suffix(&self, region: &ExportRegion<'_>) -> String {
        let row_from_south = region.tiles - 1 - region.tile.y;
        region
            .with_tile(region.tile.with_y(row_from_south))
            .file_suffix()
    }

    /// Turns the world half a turn about Y. Unity's importer negates X and its terrain's Z runs
    /// from the south, and those two mirrorings make a half turn.
    fn world_pose_in_glb(&self, region: &ExportRegion<'_>) -> Pose {
        // Unless a town is there, Unity's origin is the world's south-west corner.
        let origin = if region.origin == Vec3::ZERO {
            Vec3::Z * region.world.config.size_m.y
        } else {
            region.origin
        };
        Pose {
            rotation: HALF_TURN_ABOUT_Y,
            ..Pose::at(HALF_TURN_ABOUT_Y * -origin + 0.0)
        }
    }

    /// Converts a pose to Unity's left-handed axes, by mirroring X as its glTF importer does.
    fn imported(&self, pose: Pose) -> Pose {
        let [x, y, z, w] = pose.rotation.to_array();
        Pose {
            translation: pose.translation.with_x(-pose.translation.x),
            rotation: Quat::from_xyzw(x, -y, -z, w),
            scale: pose.scale,
        }
    }

    /// Returns true. A GLB's lone node becomes its prefab's root, and so loses its position when
    /// the prefab is put at the origin.
    fn needs_plain_root(&self) -> bool {
        true
    }

    fn terrain_grid(&self, wanted: &WantedTerrain<'_>) -> Result<TerrainGrid> {
        let cells = wanted
            .longer_side
            .next_power_of_two()
            .clamp(MIN_CELLS, MAX_CELLS);
        let size = USizeVec2::splat(cells + 1);
        wanted.require_resolution(size, self.name())?;
        Ok(TerrainGrid::spanning(wanted.region, size, SHARED_ROWS))
    }

    /// Writes 16-bit little-endian samples, from the south row to the north one.
    fn write_heights(&self, terrain: &mut TerrainWriter<'_>) -> Result<Value> {
        let grid = terrain.grid;
        let lowest_m = terrain.lowest_m();
        let range_m = terrain.height_range_m();

        let heights_m = terrain.heights_m();
        let mut raw = Vec::new();
        for height_m in heights_m.cells().chunks(grid.size.x).rev().flatten() {
            let sample = ((height_m - lowest_m) / range_m * f32::from(u16::MAX)).round() as u16;
            raw.extend(sample.to_le_bytes());
        }

        let extent_m = grid.step_m * (grid.size - 1).as_vec2();
        Ok(json!({
            "heights": terrain.add_file("heights", "raw", &raw)?,
            "depth": "Bit 16",
            "resolution": grid.size.x,
            "byte_order": "Windows",
            "flip_vertically": false,
            "size": [extent_m.x, range_m, extent_m.y],
            "position": terrain.engine_position(grid.position_m(0, grid.size.y - 1), lowest_m),
        }))
    }

    /// Writes the layers' weights as RGBA splat maps, four to each, and the ground's colours.
    fn write_surface(&self, terrain: &mut TerrainWriter<'_>) -> Result<SurfaceFiles> {
        // A splat map's side is a power of two, with its outer pixels on the terrain's edges.
        let samples = terrain.sample_surface(&terrain.grid.with_one_sample_fewer());
        let mut weights = Vec::new();
        for splat in 0..terrain.layer_names().len().div_ceil(4) {
            let pixels = samples.map(|sample| sample.weights.as_chunks::<4>().0[splat]);
            weights.push(terrain.add_png(&format!("splat{splat}"), &pixels)?);
        }

        Ok(SurfaceFiles {
            weights,
            colours: terrain.add_png("colours", &samples.map(|sample| sample.colour))?,
        })
    }
}
