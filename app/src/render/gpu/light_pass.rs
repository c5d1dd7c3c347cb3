//! Lights the surfaces that the surface pass kept: by the sun and the sky, and at night by lamps.

use super::sprites::{self, Sprite};
use super::uniforms::FrameUniforms;
use three_d::core::Blend;
use worldloom_runtime::geometry::Colour;

/// The light of one candela at one metre, where the sun's is about 2. Night is not as dark here as
/// it is out of doors, so lamps are brighter to match.
const LIGHT_PER_CANDELA: f32 = 0.55;
/// A lighthouse shines far out to sea, and not on all that is around it.
const MAX_CANDELA: f32 = 400.0;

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

    if uniforms.daylight.night > 0.0 {
        sprites::draw(
            &lamps(uniforms),
            &programs.lamp,
            Blend::ADD,
            &targets.dry_picture,
            uniforms,
        );
    }
}

fn lamps(uniforms: &FrameUniforms<'_>) -> Vec<Sprite> {
    let mut lamps = Vec::new();
    for placed in &uniforms.frame.scene.meshes {
        for light in placed.lights.iter() {
            let strength = LIGHT_PER_CANDELA * light.candela.min(MAX_CANDELA);
            lamps.push(Sprite {
                centre: placed.origin + glam::Vec3::from(light.position),
                radius_m: light.range_m,
                colour: (Colour(light.srgb).linear() * strength).extend(0.0),
            });
        }
    }
    lamps
}
