//! Turns the lit picture into colours for the screen, as a camera and its film would.

use super::uniforms::FrameUniforms;
use three_d::Vec2;

/// The radius of the strongest blur, as a share of the picture's height.
const MAX_BLUR_SHARE: f32 = 0.014;
/// `glow.frag` gathers this many samples each way, for each texel of the glow.
const GLOW_SAMPLES: f32 = 4.0;

pub fn draw(uniforms: &FrameUniforms<'_>) {
    let FrameUniforms {
        frame,
        programs,
        targets,
        ..
    } = *uniforms;
    let triangle = &uniforms.blitter.triangle;

    let [glow, spare] = &targets.glow;
    let texel = Vec2::new(1.0 / glow.width() as f32, 1.0 / glow.height() as f32);
    for (program, source, target, stride) in [
        (&programs.glow, &targets.picture, glow, texel / GLOW_SAMPLES),
        (&programs.glow_blur, glow, spare, Vec2::new(texel.x, 0.0)),
        (&programs.glow_blur, spare, glow, Vec2::new(0.0, texel.y)),
    ] {
        program.use_texture("source", source);
        program.use_uniform("stride", stride);
        triangle.fill(target, program);
    }

    programs.meter.use_texture("picture", &targets.picture);
    triangle.fill(&targets.adaptation, &programs.meter);

    let program = &programs.develop;
    let blur_px = frame.depth_of_field.blur * MAX_BLUR_SHARE * targets.size_px[1] as f32;
    program.use_texture("picture", &targets.picture);
    program.use_texture("glow", glow);
    program.use_texture("adaptation", &targets.adaptation);
    program.use_uniform("night", uniforms.daylight.night);
    program.use_uniform("exposure", uniforms.daylight.exposure);
    program.use_uniform("focus_range", frame.depth_of_field.range_m);
    program.use_uniform("blur_px", blur_px);
    triangle.fill(&targets.developed, program);

    programs
        .smooth_edges
        .use_texture("source", &targets.developed);
    triangle.fill(&targets.finished, &programs.smooth_edges);
}
