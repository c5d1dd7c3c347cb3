//! Lights the surfaces that the surface pass kept: by the sun and the sky, and by lamps at night
//! and indoors.

use super::sprites::{self, Sprite};
use super::uniforms::FrameUniforms;
use glam::{Vec3, Vec3Swizzles};
use three_d::core::Blend;
use worldloom_runtime::RoomLamp;
use worldloom_runtime::geometry::Colour;

/// The light of one candela at one metre, where the sun's is about 2. Night is not as dark here as
/// it is out of doors, so lamps are brighter to match.
const LIGHT_PER_CANDELA: f32 = 0.55;
/// A lighthouse shines far out to sea, and not on all that is around it.
const MAX_CANDELA: f32 = 400.0;
/// A room has many lamps, and is filled with soft light besides.
const ROOM_LIGHT_PER_CANDELA: f32 = 0.26;
const WINDOW_LIGHT: Vec3 = Vec3::new(0.85, 0.95, 1.1);
/// From this far below a storey or above it, its light is still seen by the stairs.
const NEXT_STOREY_M: f32 = 2.0;

pub fn draw(uniforms: &FrameUniforms<'_>) {
    let FrameUniforms {
        programs, targets, ..
    } = *uniforms;
    let triangle = &uniforms.blitter.triangle;
    let [found, blurred] = &targets.occlusion;
    if uniforms.effort.has_occlusion {
        uniforms.send_to(&programs.occlusion);
        triangle.fill(found, &programs.occlusion);
        programs.occlusion_blur.use_texture("occlusion", found);
        triangle.fill(blurred, &programs.occlusion_blur);
    }

    uniforms.send_to(&programs.light);
    programs.light.use_texture("occlusion", blurred);
    programs
        .light
        .use_uniform("has_occlusion", f32::from(uniforms.effort.has_occlusion));
    triangle.fill(&targets.dry_picture, &programs.light);

    let mut lamps = room_lamps(uniforms);
    if uniforms.daylight.night > 0.0 {
        lamps.extend(street_lamps(uniforms));
    }
    sprites::draw(
        &lamps,
        &programs.lamp,
        Blend::ADD,
        &targets.dry_picture,
        uniforms,
    );
}

fn street_lamps(uniforms: &FrameUniforms<'_>) -> Vec<Sprite> {
    let mut lamps = Vec::new();
    for placed in &uniforms.frame.scene.meshes {
        for light in placed.lights.iter() {
            let strength =
                LIGHT_PER_CANDELA * light.candela.min(MAX_CANDELA) * uniforms.daylight.night;
            lamps.push(Sprite {
                centre: placed.origin + Vec3::from(light.position),
                radius_m: light.range_m,
                colour: (Colour(light.srgb).linear() * strength).extend(0.0),
                storey_m: None,
            });
        }
    }
    lamps
}

fn room_lamps(uniforms: &FrameUniforms<'_>) -> Vec<Sprite> {
    let eye = uniforms.frame.camera.eye();
    // A lamp beside the eye fills the screen, so one on a storey that cannot be seen is left out.
    let may_be_seen = |lamp: &&RoomLamp| {
        let apart_m = (lamp.heights_m.start - eye.y).max(eye.y - lamp.heights_m.end);
        apart_m < NEXT_STOREY_M
            || Vec3::from(lamp.position).xz().distance(eye.xz()) > 2.0 * lamp.range_m
    };
    let daylight = WINDOW_LIGHT * (1.0 - uniforms.daylight.night);
    let meshes = uniforms.frame.scene.meshes.iter();
    let lamps = meshes
        .flat_map(|placed| placed.room_lamps.iter())
        .filter(may_be_seen);
    lamps
        .map(|lamp| {
            let own_colour = lamp.srgb.map(|srgb| Colour(srgb).linear());
            let colour = own_colour.unwrap_or(daylight) * lamp.candela.min(MAX_CANDELA);
            Sprite {
                centre: lamp.position.into(),
                radius_m: lamp.range_m,
                colour: (colour * ROOM_LIGHT_PER_CANDELA).extend(0.0),
                storey_m: Some(lamp.heights_m.clone()),
            }
        })
        .collect()
}
