//! A folder for Unity, Unreal or Godot: the ground as that engine's terrain, and all else as meshes that land on it.

mod godot;
mod meshes;
mod terrain;

pub use terrain::Raster;

use super::{Job, Plot, Pose};
use glam::{Quat, Vec3, Vec3Swizzles};
use serde_json::{Value, json};
use worldloom_runtime::error::Result;

const MANIFEST_VERSION: u32 = 1;
/// Switch distances are for a picture of this height, seen through this angle, as in the editor.
const PICTURE_PX: f32 = 1080.0;
const FIELD_OF_VIEW: f32 = 0.72;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Engine {
    Unity,
    Unreal,
    Godot,
}

impl Engine {
    pub fn name(self) -> &'static str {
        ["unity", "unreal", "godot"][self as usize]
    }

    /// Where the world lies in a GLB. Unity's importer negates X and its terrain starts in the south, which together
    /// are half a turn.
    fn in_file(self, depth_m: f32) -> Pose {
        match self {
            Self::Unity => Pose {
                rotation: Quat::from_xyzw(0.0, 1.0, 0.0, 0.0),
                ..Pose::at(Vec3::Z * depth_m)
            },
            _ => Pose::at(Vec3::ZERO),
        }
    }

    /// For an imported asset, in the engine's own axes and units.
    fn transform(self, pose: Pose, depth_m: f32) -> Pose {
        let Pose {
            translation,
            rotation,
            scale,
        } = self.in_file(depth_m).holding(pose);
        let [x, y, z, w] = rotation.to_array();
        match self {
            Self::Unity => Pose {
                translation: translation.with_x(-translation.x),
                rotation: Quat::from_xyzw(x, -y, -z, w),
                scale,
            },
            Self::Unreal => Pose {
                translation: translation.xzy() * 100.0,
                rotation: Quat::from_xyzw(-x, -z, -y, w),
                scale: scale.xzy(),
            },
            Self::Godot => pose,
        }
    }

    fn suffix(self, plot: &Plot<'_>) -> String {
        match self {
            Self::Unity => Plot {
                tile: plot.tile.with_y(plot.tiles - 1 - plot.tile.y),
                ..*plot
            }
            .suffix(),
            Self::Unreal if plot.tiles > 1 => format!("_x{}_y{}", plot.tile.x, plot.tile.y),
            _ => plot.suffix(),
        }
    }

    fn steps(self) -> &'static [&'static str] {
        match self {
            Self::Unity => &[
                "Copy this folder into Assets, in a project that has UnityGLTF or glTFast.",
                "Make a Terrain at `terrain.position`. In its settings choose Import Raw, and type in `terrain`.",
                "The splat maps hold the terrain layers in the order of `terrain.layers`.",
                "Put each of `meshes` at the origin. Nodes of one name are the levels of one LOD Group: see `switch_screen_heights`.",
                "`instances` lists trees, rocks and kit pieces. A transform is a position, a quaternion and a scale, in Unity's axes.",
            ],
            Self::Unreal => &[
                "In Landscape mode choose Import from File, and type in `terrain`. Give each layer its weight map.",
                "Bring each of `meshes` with File > Import Into Level, at the origin. Nodes of one name are the levels of one mesh.",
                "`instances` lists trees, rocks and kit pieces. A transform is a location in centimetres, a quaternion and a scale, in Unreal's axes.",
            ],
            Self::Godot => &[
                "Copy this folder into a Godot 4 project, wait for the import, and open `scene`.",
                "To use Terrain3D in place of the Ground node, give its importer the files and numbers of `terrain`.",
            ],
        }
    }
}

/// The metres at which a thing of some size takes each coarser level.
fn switches_m(plot: &Plot<'_>, size_m: f32) -> Vec<f32> {
    let (focal_px, switches_px) = (
        PICTURE_PX / 2.0 / libm::tanf(FIELD_OF_VIEW / 2.0),
        plot.world.config.viewing.switches_px,
    );
    let mut farthest_m = 0.0;
    let at = |level: usize| {
        let size_px = switches_px[level.min(2)] / (level.saturating_sub(2) as f32).exp2();
        farthest_m = (size_m * focal_px / size_px).round().max(farthest_m);
        farthest_m
    };
    (0..usize::from(plot.world.level_count()) - 1)
        .map(at)
        .collect()
}

fn stamped(mut fields: Value) -> Vec<u8> {
    // Keys are written in order, so this one comes first.
    (fields["comment"], fields["version"]) =
        (worldloom_runtime::STAMP.into(), MANIFEST_VERSION.into());
    format!("{fields:#}\n").into_bytes()
}

impl Job<'_> {
    pub(super) fn write_engine(&mut self, engine: Engine, plot: &Plot<'_>) -> Result<()> {
        let (suffix, terrain) = (engine.suffix(plot), terrain::write(self, engine, plot)?);
        let placed = meshes::write(self, engine, plot)?;
        let (instances, switches_px) = (
            format!("instances{suffix}.json"),
            plot.world.config.viewing.switches_px,
        );
        self.delivery
            .add(&instances, placed.instances_json(engine, plot).as_bytes())?;
        let meshes = placed
            .groups
            .iter()
            .map(|group| json!({"name": group.name, "levels": group.files, "switch_m": group.switches_m}));
        let mut manifest = json!({
            "engine": engine.name(),
            "steps": engine.steps(),
            "terrain": terrain,
            "meshes": Vec::from_iter(meshes),
            "other_meshes": placed.others,
            "instances": instances,
            "switch_screen_heights": switches_px.map(|size_px| size_px / PICTURE_PX),
        });
        if engine == Engine::Godot {
            manifest["scene"] = format!("world{suffix}.tscn").into();
            self.delivery.add(
                &format!("world{suffix}.tscn"),
                godot::scene(plot, &placed).as_bytes(),
            )?;
        }
        self.delivery
            .add(&format!("manifest{suffix}.json"), &stamped(manifest))?;
        if plot.tiles > 1 {
            let tiles = (0..plot.tiles.pow(2)).map(|index| Plot {
                tile: [index % plot.tiles, index / plot.tiles].into(),
                ..*plot
            });
            let manifests =
                Vec::from_iter(tiles.map(|tile| format!("manifest{}.json", engine.suffix(&tile))));
            self.delivery.add(
                "manifest.json",
                &stamped(
                    json!({"engine": engine.name(), "steps": engine.steps(), "tiles": manifests}),
                ),
            )?;
        }
        Ok(())
    }
}
