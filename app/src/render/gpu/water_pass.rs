//! Draws what is seen through over a copy of the lit picture: the water, its spray, and glass.

use super::materials::Pass;
use super::sprites::{self, Sprite};
use super::surface_pass::{self, Projection};
use super::textures::infallible;
use super::uniforms::FrameUniforms;
use glam::Vec4;
use three_d::core::{Blend, ClearState, Cull, DepthTest, RenderStates, RenderTarget, WriteMask};

/// White, and its opacity in the middle of a puff.
const SPRAY: Vec4 = Vec4::new(0.9, 0.93, 0.96, 0.62);

pub fn draw(uniforms: &FrameUniforms<'_>) {
    let FrameUniforms {
        frame,
        programs,
        targets,
        blitter,
        ..
    } = *uniforms;
    let viewport = targets.viewport();
    let picture = || targets.picture.as_color_target(None);
    blitter.copy_into(&targets.dry_picture, &picture(), viewport);

    if !frame.ground.shows_wireframe {
        // The ranges hide the water, so the depth buffer is free to choose between waters.
        let target = RenderTarget::new(picture(), targets.depths.as_depth_target());
        let states = RenderStates::default();
        let Ok(_) = target.clear(ClearState::depth(1.0)).write(infallible(|| {
            // The sea has no mesh: its shader covers the whole screen.
            uniforms.send_to(&programs.sea);
            blitter.triangle.draw(&programs.sea, states, viewport);
            uniforms.send_to(&programs.fresh_water);
            uniforms
                .landscape
                .waters
                .draw(&programs.fresh_water, states, viewport);
        }));

        let puffs = Vec::from_iter(frame.scene.landscape.spray.iter().map(|puff| Sprite {
            centre: puff.centre,
            radius_m: puff.radius_m,
            colour: SPRAY,
            storey_m: None,
        }));
        sprites::draw(
            &puffs,
            &programs.spray,
            Blend::TRANSPARENCY,
            &targets.picture,
            uniforms,
        );
    }

    let projection = Projection {
        clip_from_offset: uniforms.clip_from_offset(),
        viewport,
        states: RenderStates {
            write_mask: WriteMask::COLOR,
            depth_test: DepthTest::Always,
            blend: Blend::TRANSPARENCY,
            cull: Cull::Back,
        },
        only_side: None,
        casters: None,
    };
    let program = &uniforms.object_programs().blended;
    let Ok(_) = picture().write(infallible(|| {
        surface_pass::draw_objects(uniforms, &projection, Pass::Blended, [program; 2])
    }));
}
