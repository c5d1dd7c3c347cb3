//! Exports a folder for Unreal: PNG heights and weights for a Landscape, and meshes to go on it.

use crate::export::engine::{self, GameEngine, TerrainWriter, WantedCells};
use crate::export::exporter::Exporter;
use crate::export::pose::Pose;
use crate::export::region::ExportRegion;
use glam::{Quat, USizeVec2, Vec3Swizzles};
use serde_json::{Value, json};
use worldloom_runtime::error::Result;

const CM_PER_M: f32 = 100.0;
/// At a Z scale of 1, a Landscape's 65536 heights span this many centimetres.
const UNSCALED_HEIGHT_RANGE_CM: f32 = 512.0;
const HEIGHT_VALUES: f32 = 65536.0;
const MAX_COMPONENTS_PER_SIDE: usize = 32;
/// The sizes that Unreal allows, in order of preference.
const QUADS_PER_SECTION: [usize; 6] = [63, 127, 255, 31, 15, 7];
const SECTIONS_PER_COMPONENT: [usize; 2] = [1, 2];

pub const EXPORTER: Exporter = Exporter {
    name: "unreal",
    title: "Unreal",
    description: "Heights, weight maps, masks, and meshes at every level of detail. manifest.json \
                  lists the import steps.",
    command_line_help: Some("A folder with PNG heights, weight maps, and meshes at every level"),
    supports: engine::supported_options(&[505, 1009, 2017, 4033, 8129]),
    estimate_region: |estimator, region| engine::estimate_region(&Unreal, estimator, region),
    write: |request| engine::write(&Unreal, request),
};

struct Unreal;

impl GameEngine for Unreal {
    fn name(&self) -> &'static str {
        EXPORTER.name
    }

    fn import_steps(&self) -> &'static [&'static str] {
        &[
            "In Landscape mode choose Import from File, and type in `terrain`. Give each layer \
             its weight map.",
            "Bring each of `meshes` with File > Import Into Level, at the origin. Nodes of one \
             name are the levels of one mesh.",
            "`instances` lists trees, rocks and kit pieces. A transform is a location in \
             centimetres, a quaternion and a scale, in Unreal's axes.",
        ]
    }

    fn file_suffix(&self, region: &ExportRegion<'_>) -> String {
        if region.tiles > 1 {
            format!("_x{}_y{}", region.tile.x, region.tile.y)
        } else {
            String::new()
        }
    }

    /// Converts to Unreal's axes and units: Z up, in centimetres.
    fn to_engine_axes(&self, pose: Pose, world_depth_m: f32) -> Pose {
        let pose = self.world_pose_in_glb(world_depth_m).compose(pose);
        let [x, y, z, w] = pose.rotation.to_array();
        Pose {
            translation: pose.translation.xzy() * CM_PER_M,
            // Swapping Y and Z changes handedness, which reverses the rotation's direction.
            rotation: Quat::from_xyzw(-x, -z, -y, w),
            scale: pose.scale.xzy(),
        }
    }

    /// Rounds each side up to a whole number of Landscape components.
    fn terrain_cells(&self, wanted: &WantedCells) -> USizeVec2 {
        let exact = wanted
            .resolution
            .and_then(|samples| ComponentSize::dividing(USizeVec2::splat(samples)));
        let component = exact.or_else(|| ComponentSize::covering(wanted.longer_side));
        let quads = component.unwrap_or_default().quads();
        wanted
            .in_proportion()
            .map(|cells| cells.next_multiple_of(quads))
    }

    fn tiles_share_borders(&self) -> bool {
        false
    }

    /// Writes a 16-bit PNG, in which mid-grey is the height of the Landscape's origin.
    fn write_heights(&self, terrain: &mut TerrainWriter<'_>) -> Result<Value> {
        let grid = terrain.grid;
        let lowest_m = terrain.lowest_m();
        let range_m = terrain.height_range_m();
        let samples = terrain
            .heights_m()
            .map(|height_m| ((height_m - lowest_m) / range_m * HEIGHT_VALUES).round() as u16);

        let component = ComponentSize::dividing(grid.size).unwrap_or_default();
        let scale = [
            grid.step_m.x * CM_PER_M,
            grid.step_m.y * CM_PER_M,
            range_m * CM_PER_M / UNSCALED_HEIGHT_RANGE_CM,
        ];
        Ok(json!({
            "heights": terrain.add_png("heights", &samples)?,
            "resolution": grid.size.to_array(),
            "section_size": component.quads_per_section,
            "sections_per_component": component.sections,
            "components": ((grid.size - 1) / component.quads().max(1)).to_array(),
            "scale": scale,
            "location": terrain.engine_position(0, 0, lowest_m + range_m / 2.0),
        }))
    }
}

/// The side of one of the square components that a Landscape is made of.
#[derive(Clone, Copy, Default)]
struct ComponentSize {
    quads_per_section: usize,
    sections: usize,
}

impl ComponentSize {
    fn all() -> impl Iterator<Item = Self> {
        QUADS_PER_SECTION.into_iter().flat_map(|quads_per_section| {
            SECTIONS_PER_COMPONENT.map(|sections| Self {
                quads_per_section,
                sections,
            })
        })
    }

    /// Returns the first size that exactly divides a Landscape with `samples` along its sides.
    fn dividing(samples: USizeVec2) -> Option<Self> {
        Self::all().find(|size| {
            (samples - 1) % size.quads() == USizeVec2::ZERO
                && samples.max_element() / size.quads() <= MAX_COMPONENTS_PER_SIDE
        })
    }

    /// Returns the first size at which a Landscape `quads` long does not exceed the limit on
    /// components.
    fn covering(quads: usize) -> Option<Self> {
        Self::all().find(|size| size.quads() * MAX_COMPONENTS_PER_SIDE >= quads)
    }

    fn quads(self) -> usize {
        self.quads_per_section * self.sections
    }
}
