//! Exports a folder for Unreal: PNG heights and weights for a Landscape, and meshes to go on it.

use crate::export::engine::{self, GameEngine, TerrainGrid, TerrainWriter, WantedTerrain};
use crate::export::exporter::Exporter;
use crate::export::job::Job;
use crate::export::pose::Pose;
use crate::export::region::ExportRegion;
use glam::{Quat, USizeVec2, Vec3Swizzles};
use serde_json::{Value, json};
use worldloom_engine_scripts::Script;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::world::layout::Layout;

const CM_PER_M: f32 = 100.0;
/// At a Z scale of 1, a Landscape's 65536 heights span this many centimetres.
const UNSCALED_HEIGHT_RANGE_CM: f32 = 512.0;
const HEIGHT_VALUES: f32 = 65536.0;
const MAX_COMPONENTS_PER_SIDE: usize = 32;
/// Unreal's tiles abut, and share no samples.
const SHARED_ROWS: usize = 0;
/// A preferred size of component is passed over if it needs more samples than this many times those
/// wanted, plus the second number.
const MAX_OVERSAMPLING: usize = 2;
const MIN_OVERSAMPLED_SIDE: usize = 64;
/// The sizes that Unreal allows, in order of preference.
const QUADS_PER_SECTION: [usize; 6] = [63, 127, 255, 31, 15, 7];
const SECTIONS_PER_COMPONENT: [usize; 2] = [1, 2];

pub const EXPORTER: Exporter = Exporter {
    name: "unreal",
    title: "Unreal",
    description: "Heights, weight maps, masks, meshes at every level of detail, and a script that \
                  places them.",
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
             its weight map. With tiles, choose the `_x0_y0` files and let Unreal join them: every \
             tile's `terrain` describes the one whole Landscape.",
            "Choose Tools > Execute Python Script, and pick place_world.py in this folder. The other \
             steps say how to do the same by hand.",
            "Bring each of `meshes` with File > Import Into Level, at the origin. Nodes of one \
             name are the levels of one mesh.",
            "If `other_meshes` has `colliders`, bring that too, and set its meshes' Collision \
             Complexity to Use Complex Collision As Simple. They are invisible.",
            "If there is an `interiors`, bring each file that it names too. A node is the inside of \
             one building, to be shown within `visible_m` of it.",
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
    fn imported(&self, pose: Pose) -> Pose {
        let [x, y, z, w] = pose.rotation.to_array();
        Pose {
            translation: pose.translation.xzy() * CM_PER_M,
            // Swapping Y and Z changes handedness, which reverses the rotation's direction.
            rotation: Quat::from_xyzw(-x, -z, -y, w),
            scale: pose.scale.xzy(),
        }
    }

    fn write_scripts(&self, job: &mut Job<'_>, _: &ExportRegion<'_>, _: &Layout) -> Result<()> {
        let Script { name, text } = worldloom_engine_scripts::UNREAL;
        job.staging.add(name, text.as_bytes())
    }

    fn terrain_grid(&self, wanted: &WantedTerrain<'_>) -> Result<TerrainGrid> {
        let tile_size = Landscape::fitting(wanted)?.samples() / wanted.region.tiles;
        if wanted.region.tiles == 1 {
            wanted.require_resolution(tile_size, self.name())?;
        }
        Ok(TerrainGrid::spanning(wanted.region, tile_size, SHARED_ROWS))
    }

    /// Writes a 16-bit PNG, in which mid-grey is the height of the Landscape's origin.
    fn write_heights(&self, terrain: &mut TerrainWriter<'_>) -> Result<Value> {
        let grid = terrain.grid;
        let lowest_m = terrain.lowest_m();
        let range_m = terrain.height_range_m();
        let samples = terrain
            .heights_m()
            .map(|height_m| ((height_m - lowest_m) / range_m * HEIGHT_VALUES).round() as u16);

        let landscape = Landscape::fitting(terrain.wanted)?;
        let tile_side = grid.size.max_element();
        if terrain
            .wanted
            .resolution
            .is_some_and(|asked| asked != tile_side)
        {
            terrain.warnings.insert(format!(
                "each tile has {tile_side} samples, so that together they make \
                 a Landscape of whole components"
            ));
        }
        let [north_west_m, south_east_m] = terrain.wanted.region.export_bounds_m;
        let scale = [
            grid.step_m.x * CM_PER_M,
            grid.step_m.y * CM_PER_M,
            range_m * CM_PER_M / UNSCALED_HEIGHT_RANGE_CM,
        ];
        // The import dialog's Location is the middle of the Landscape.
        let middle_m = north_west_m.midpoint(south_east_m);
        Ok(json!({
            "heights": terrain.add_png("heights", &samples)?,
            "resolution": grid.size.to_array(),
            "section_size": landscape.quads_per_section,
            "sections_per_component": landscape.sections,
            "components": landscape.components.to_array(),
            "overall_resolution": landscape.samples().to_array(),
            "scale": scale,
            "location": terrain.engine_position(middle_m, lowest_m + range_m / 2.0),
        }))
    }
}

/// The layout of a Landscape: a grid of square components.
#[derive(Clone, Copy)]
struct Landscape {
    quads_per_section: usize,
    /// The number of sections along a component's side.
    sections: usize,
    components: USizeVec2,
}

impl Landscape {
    /// Returns a Landscape with at least the wanted detail. Unreal joins tiles side by side into one
    /// Landscape, so it must also divide evenly among them.
    fn fitting(wanted: &WantedTerrain<'_>) -> Result<Self> {
        let tiles = wanted.region.tiles;
        let quads = wanted.in_proportion() * tiles;
        let mut candidates = Vec::new();
        for quads_per_section in QUADS_PER_SECTION {
            for sections in SECTIONS_PER_COMPONENT {
                candidates.extend(Self::covering(quads, tiles, quads_per_section, sections));
            }
        }

        let longer_side = |landscape: &Self| landscape.components.max_element();
        let is_allowed = |landscape: &&Self| longer_side(landscape) <= MAX_COMPONENTS_PER_SIDE;
        let mut allowed = candidates.iter().filter(is_allowed);
        let exact = allowed
            .clone()
            .find(|landscape| Some(landscape.samples().max_element() / tiles) == wanted.resolution);
        // Dividing evenly among tiles can take many more samples with one size than with another.
        let is_close = |landscape: &&Self| {
            landscape.samples().max_element()
                <= quads.max_element() * MAX_OVERSAMPLING + MIN_OVERSAMPLED_SIDE
        };
        let chosen = exact.or(allowed.find(is_close)).or(candidates
            .iter()
            .min_by_key(|landscape| (landscape.samples().max_element(), longer_side(landscape))));
        chosen.copied().ok_or_else(|| {
            Error::invalid(
                "--tiles",
                format!("no Landscape divides into {tiles} tiles"),
            )
        })
    }

    /// Returns the fewest components of one size that cover `quads`, and whose samples divide among
    /// the tiles.
    fn covering(
        quads: USizeVec2,
        tiles: usize,
        quads_per_section: usize,
        sections: usize,
    ) -> Option<Self> {
        let side = quads_per_section * sections;
        let [east, south] = quads.to_array().map(|quads| {
            let mut counts = (quads.div_ceil(side)..).take(tiles);
            counts.find(|count| (count * side + 1).is_multiple_of(tiles))
        });
        Some(Self {
            quads_per_section,
            sections,
            components: USizeVec2::new(east?, south?),
        })
    }

    fn samples(self) -> USizeVec2 {
        self.components * self.quads_per_section * self.sections + 1
    }
}
