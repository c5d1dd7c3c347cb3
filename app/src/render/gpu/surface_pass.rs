//! Draws every opaque thing, and keeps for each pixel what its surface is like and how far away.
//!
//! One depth buffer cannot tell a shutter from its wall and also reach the horizon. So a deep view
//! is drawn in two slices, each into one half of the buffer's values.

use super::materials::Pass;
use super::scene::ShownMesh;
use super::targets::SURFACE_LAYERS;
use super::textures::infallible;
use super::uniforms::{FrameUniforms, send_matrix};
use crate::render::cascades::Casters;
use crate::render::lod::WipeSide;
use eframe::glow::HasContext;
use glam::Mat4;
use three_d::Viewport;
use three_d::core::{ClearState, Cull, Program, RenderStates, RenderTarget};

/// A slice's far plane is at most this many times as far as its near one, unless it is the last.
const MAX_SLICE_RATIO: f32 = 1000.0;
/// The far slice starts a little early, so that no crack shows between the two.
const SLICE_OVERLAP: f32 = 0.99;

/// How the meshes are seen in one pass.
pub struct Projection {
    pub clip_from_offset: Mat4,
    pub viewport: Viewport,
    pub states: RenderStates,
    /// If set, only this side of a split screen is drawn, and over the whole viewport.
    pub only_side: Option<WipeSide>,
    /// For a shadow cascade, which of the meshes in it matter.
    pub casters: Option<Casters>,
}

pub fn draw(uniforms: &FrameUniforms<'_>) {
    let FrameUniforms { frame, targets, .. } = *uniforms;
    let [near_m, far_m] = frame.camera.planes_m(&frame.scene.world);
    let split_m = far_m.min(near_m * MAX_SLICE_RATIO);
    let slices_m = [[near_m, split_m], [split_m * SLICE_OVERLAP, far_m]];
    let slice_count = if split_m < far_m { 2 } else { 1 };

    let target = RenderTarget::new(
        targets.surfaces.as_color_target(&SURFACE_LAYERS, None),
        targets.depths.as_depth_target(),
    );
    target.clear(ClearState::color_and_depth(0.0, 0.0, 0.0, 0.0, 1.0));
    let Ok(_) = target.write(infallible(|| {
        for (index, &[near_m, far_m]) in slices_m[..slice_count].iter().enumerate() {
            let projection = Projection {
                clip_from_offset: frame.camera.clip_from_offset(frame.aspect(), near_m, far_m),
                viewport: targets.viewport(),
                states: RenderStates {
                    cull: Cull::Back,
                    ..RenderStates::default()
                },
                only_side: None,
                casters: None,
            };
            set_depth_range(uniforms, index as f64 / 2.0, (index + 1) as f64 / 2.0);
            let programs = uniforms.object_programs();
            draw_objects(
                uniforms,
                &projection,
                Pass::Solid,
                [&programs.solid, &programs.holed],
            );
            draw_objects(uniforms, &projection, Pass::Holed, [&programs.holed; 2]);
            if near_m < uniforms.effort.cover_reach_m && !frame.ground.shows_wireframe {
                send_for_objects(uniforms, &projection, &programs.cover);
                send_visibility(&programs.cover, [0.0, f32::MAX], [0.0, 1.0]);
                uniforms
                    .scene
                    .cover
                    .draw(&programs.cover, projection.viewport);
            }
            draw_ground(uniforms, &projection);
        }
        set_depth_range(uniforms, 0.0, 1.0);
    }));

    let program = &uniforms.programs.ranges;
    let [[a, b], [c, d]] = slices_m;
    program.use_uniform("slice_planes", three_d::Vec4::new(a, b, c, d));
    program.use_depth_texture("depths", &targets.depths);
    uniforms.blitter.triangle.fill(&targets.ranges, program);
}

fn set_depth_range(uniforms: &FrameUniforms<'_>, near: f64, far: f64) {
    // SAFETY: the renderer's context is current, and the call takes no pointer.
    unsafe { uniforms.context.depth_range_f64(near, far) };
}

/// Draws one pass of the meshes in view. The second program must be able to leave pixels out, and
/// draws those that are fading or wiped.
pub fn draw_objects(
    uniforms: &FrameUniforms<'_>,
    projection: &Projection,
    pass: Pass,
    programs: [&Program; 2],
) {
    let FrameUniforms { frame, scene, .. } = *uniforms;
    let eye = frame.camera.eye();
    let mut meshes = scene.visible_meshes(
        pass,
        projection.clip_from_offset * Mat4::from_translation(-eye),
    );
    if let Some(side) = projection.only_side {
        meshes.retain(|mesh| mesh.placed.is_drawn_on(side));
    }
    if let Some(casters) = projection.casters {
        meshes.retain(|mesh| casters.include(mesh.placed.bounds));
    }
    // Near things go first, so that what they hide is not shaded. What is seen through goes last.
    let distance = |mesh: &ShownMesh| mesh.placed.bounds.centre().distance(eye);
    meshes.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    if pass == Pass::Blended {
        meshes.reverse();
    }

    let wipe_px = projection.viewport.width as f32 * frame.wipe;
    let mut prepared: Option<&Program> = None;
    for mesh in meshes {
        let side = mesh.placed.side.filter(|_| projection.only_side.is_none());
        let program = programs[usize::from(side.is_some() || !scene.is_whole(mesh))];
        if prepared.is_none_or(|prepared| !std::ptr::eq(prepared, program)) {
            send_for_objects(uniforms, projection, program);
            prepared = Some(program);
        }
        let columns_px = match side {
            None => [0.0, f32::MAX],
            Some(WipeSide::Left) => [0.0, wipe_px],
            Some(WipeSide::Right) => [wipe_px, f32::MAX],
        };
        send_visibility(program, columns_px, scene.dithers_of(mesh));
        mesh.uploaded.draw(
            pass,
            program,
            mesh.placed.origin - eye,
            projection.states,
            projection.viewport,
        );
    }
}

fn send_for_objects(uniforms: &FrameUniforms<'_>, projection: &Projection, program: &Program) {
    send_projected(uniforms, projection, program);
    if program.requires_uniform("materials") {
        uniforms.scene.materials.send_to(program);
    }
}

fn send_projected(uniforms: &FrameUniforms<'_>, projection: &Projection, program: &Program) {
    uniforms.send_to(program);
    send_matrix(program, "clip_from_offset", projection.clip_from_offset);
}

fn send_visibility(program: &Program, columns_px: [f32; 2], dithers: [f32; 2]) {
    program.use_uniform_if_required("visible_columns", three_d::Vec2::from(columns_px));
    program.use_uniform_if_required("visible_dithers", three_d::Vec2::from(dithers));
}

fn draw_ground(uniforms: &FrameUniforms<'_>, projection: &Projection) {
    let FrameUniforms {
        frame,
        landscape,
        programs,
        ..
    } = *uniforms;
    let Projection {
        states, viewport, ..
    } = *projection;
    let eye = frame.camera.eye();

    send_projected(uniforms, projection, &programs.cut_face);
    landscape
        .ground
        .cut_faces
        .draw(Pass::Solid, &programs.cut_face, -eye, states, viewport);

    let program = if frame.ground.shows_wireframe {
        &programs.wireframe
    } else if uniforms.effort.blends_ground {
        &programs.ground
    } else {
        &programs.plain_ground
    };
    send_projected(uniforms, projection, program);
    if !frame.ground.shows_wireframe {
        landscape.materials.send_to(program);
    }
    landscape.ground.draw(program, eye, states, viewport);
}
