//! Writes what makes an export a project that runs: its settings, its scripts, and a main scene with
//! a sky, a sun and a player.

use super::scene;
use super::text::{GodotText, colour, vector};
use crate::export::job::Job;
use crate::export::region::ExportRegion;
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde_json::json;
use std::f32::consts::FRAC_PI_2;
use std::path::Path;
use worldloom_engine_scripts::{GODOT_GROUND_SHADER, GODOT_PLAYER, GODOT_SCATTER};
use worldloom_runtime::STAMP;
use worldloom_runtime::error::Result;
use worldloom_runtime::world::layout::{Layout, flat};

const SETTINGS_FILE: &str = "project.godot";
const MAIN_SCENE_FILE: &str = "main.tscn";
/// The player starts at the first marker of this type.
const SPAWN_TYPE: &str = "spawn";
/// With no such marker, it starts on a street, this far from the town's well.
const FROM_CENTRE_M: f32 = 20.0;
const DROP_M: f32 = 1.0;

/// A ray stands in for the player's legs, so that it climbs steps of up to their length.
const LEGS_M: f32 = 0.55;
const BODY_HEIGHT_M: f32 = 1.2;
const BODY_RADIUS_M: f32 = 0.25;
const EYE_HEIGHT_M: f32 = 1.65;
const FAR_PLANE_M: f32 = 12_000.0;

/// The pitch and the yaw of an afternoon sun in the south-west.
const SUN_ROTATION: Vec3 = Vec3::new(-0.65, -0.9, 0.0);
const SUNLIGHT: Vec3 = Vec3::new(1.0, 0.94, 0.84);
const ZENITH: Vec3 = Vec3::new(0.36, 0.56, 0.82);
const HAZE: Vec3 = Vec3::new(0.78, 0.84, 0.9);
const SHADOW_REACH_M: f32 = 300.0;
const FOG_DENSITY: f32 = 0.0002;

const BG_SKY: u8 = 2;
const TONE_MAPPER_FILMIC: u8 = 2;

pub fn write(job: &mut Job<'_>, region: &ExportRegion<'_>, layout: &Layout) -> Result<()> {
    for script in [GODOT_PLAYER, GODOT_SCATTER, GODOT_GROUND_SHADER] {
        job.staging.add(script.name, script.text.as_bytes())?;
    }
    job.staging
        .add(MAIN_SCENE_FILE, main_scene(region, layout).as_bytes())?;
    if !is_in_a_project(job.destination()) {
        job.staging
            .add(SETTINGS_FILE, settings(region.world.name()).as_bytes())?;
    }
    Ok(())
}

/// Godot ignores a folder that has a project of its own, and drops the stamp from settings that it
/// has saved, which are then the user's.
fn is_in_a_project(folder: &Path) -> bool {
    let folder = std::path::absolute(folder).unwrap_or_default();
    let own = std::fs::read_to_string(folder.join(SETTINGS_FILE));
    own.is_ok_and(|text| !text.contains(STAMP))
        || folder
            .ancestors()
            .skip(1)
            .any(|outer| outer.join(SETTINGS_FILE).is_file())
}

fn settings(name: &str) -> String {
    let name = json!(name);
    // The meshes have their own levels. The ground's pictures are data, which compressing spoils.
    format!(
        r#"; {STAMP}

config_version=5

[application]

config/name={name}
run/main_scene="res://{MAIN_SCENE_FILE}"

[importer_defaults]

scene={{"meshes/generate_lods": false}}
texture={{"detect_3d/compress_to": 0, "mipmaps/generate": true}}

[rendering]

anti_aliasing/quality/msaa_3d=1
"#
    )
}

fn main_scene(region: &ExportRegion<'_>, layout: &Layout) -> String {
    let mut text = GodotText::default();
    text.root("Main", "Node3D");
    add_daylight(&mut text);
    for tile in region.every_tile() {
        let name = format!("World{}", tile.file_suffix());
        text.instance(&name, ".", &scene::file_name(&tile));
    }
    add_player(&mut text, &start(region, layout), region.origin);
    text.into_scene()
}

fn add_daylight(text: &mut GodotText) {
    let gradient = text.internal("ProceduralSkyMaterial", |sky| {
        sky.set("sky_top_color", colour(ZENITH, 1.0))
            .set("sky_horizon_color", colour(HAZE, 1.0))
            .set("ground_bottom_color", colour(HAZE * 0.7, 1.0))
            .set("ground_horizon_color", colour(HAZE, 1.0));
    });
    let sky = text.internal("Sky", |sky| _ = sky.set("sky_material", gradient));
    let environment = text.internal("Environment", |environment| {
        environment
            .set("background_mode", BG_SKY)
            .set("sky", sky)
            .set("tonemap_mode", TONE_MAPPER_FILMIC)
            .set("ssao_enabled", true)
            .set("fog_enabled", true)
            .set("fog_light_color", colour(HAZE, 1.0))
            .set("fog_density", FOG_DENSITY)
            .set("fog_sky_affect", 0);
    });
    text.node("Sky", "WorldEnvironment", ".")
        .set("environment", environment);
    text.node("Sun", "DirectionalLight3D", ".")
        .set("rotation", vector(SUN_ROTATION))
        .set("light_color", colour(SUNLIGHT, 1.0))
        .set("shadow_enabled", true)
        .set("directional_shadow_max_distance", SHADOW_REACH_M);
}

struct Start {
    position: Vec3,
    facing: Vec2,
}

fn start(region: &ExportRegion<'_>, layout: &Layout) -> Start {
    let mut markers = layout.markers.iter();
    if let Some(marker) = markers.find(|marker| marker.data.kind == SPAWN_TYPE) {
        return Start {
            position: marker.position.into(),
            facing: marker.facing.into(),
        };
    }
    let in_town = layout.largest_town().and_then(|town| {
        let centre = Vec3::from(town.centre);
        let points = town.streets.iter().flat_map(|street| &street.points);
        let misfit_m = |point: &[f32; 3]| (centre.distance((*point).into()) - FROM_CENTRE_M).abs();
        let point = points.min_by(|a, b| misfit_m(a).total_cmp(&misfit_m(b)))?;
        Some(Start {
            position: (*point).into(),
            facing: centre.xz() - flat(*point),
        })
    });
    in_town.unwrap_or_else(|| {
        let [min, max] = region.export_bounds_m;
        Start {
            position: region.world.parts.ground.point_at(min.midpoint(max)),
            facing: Vec2::NEG_Y,
        }
    })
}

fn add_player(text: &mut GodotText, start: &Start, origin: Vec3) {
    let script = text.external("Script", GODOT_PLAYER.name);
    let capsule = text.internal("CapsuleShape3D", |capsule| {
        capsule
            .set("radius", BODY_RADIUS_M)
            .set("height", BODY_HEIGHT_M);
    });
    let ray = text.internal("SeparationRayShape3D", |ray| _ = ray.set("length", LEGS_M));
    // A node's forward is its -Z.
    let turn = libm::atan2f(-start.facing.x, -start.facing.y);

    text.node("Player", "CharacterBody3D", ".")
        .set(
            "position",
            vector(start.position - origin + Vec3::Y * DROP_M),
        )
        .set("rotation", vector(Vec3::Y * turn))
        .set("floor_snap_length", LEGS_M)
        .set("script", script);
    text.node("Body", "CollisionShape3D", "Player")
        .set("position", vector(Vec3::Y * (LEGS_M + BODY_HEIGHT_M / 2.0)))
        .set("shape", capsule);
    // The ray runs along its +Z, which this turns downwards.
    text.node("Legs", "CollisionShape3D", "Player")
        .set("position", vector(Vec3::Y * LEGS_M))
        .set("rotation", vector(Vec3::X * FRAC_PI_2))
        .set("shape", ray);
    text.node("Eyes", "Camera3D", "Player")
        .set("position", vector(Vec3::Y * EYE_HEIGHT_M))
        .set("current", true)
        .set("near", 0.1)
        .set("far", FAR_PLANE_M);
}
