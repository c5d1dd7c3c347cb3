//! The passes: shadows, then buildings, ground, sky and water into a texture, which is redrawn only when it must be.

use super::daylight::Daylight;
use super::gpu_landscape::GpuLandscape;
use super::gpu_scene::{GpuScene, texture};
use super::{Camera, Frame, GroundReport};
use glam::{Mat4, Vec2, Vec3};
use std::sync::Arc;
use three_d::Viewport;
use three_d::core::*;
use worldloom_runtime::geometry::{Bounds, Grid};
use worldloom_runtime::weave::Pattern;
use worldloom_runtime::{Error, Result};

const SHADOW_SIDE: u32 = 4096;

pub struct Renderer {
    pub context: Context,
    shadow: Program,
    object: Program,
    ground: Program,
    cut_face: Program,
    backdrop: Program,
    wireframe: Program,
    sea: Program,
    fresh_water: Program,
    copy: Program,
    /// One triangle that covers the picture.
    cover: VertexBuffer<[f32; 2]>,
    patterns: Texture2DArray,
    shadow_map: DepthTexture2D,
    /// With the size of a texel in metres.
    shadow_from_world: Option<(Mat4, f32)>,
    scene: Option<GpuScene>,
    landscape: Option<GpuLandscape>,
    drawn: Option<(Frame, Texture2D)>,
}

fn is_visible(clip_from_world: Mat4, bounds: Bounds) -> bool {
    let corners = bounds
        .corners()
        .map(|corner| clip_from_world * corner.extend(1.0));
    (0..3).all(|axis| {
        corners.iter().any(|c| c[axis] <= c.w) && corners.iter().any(|c| c[axis] >= -c.w)
    })
}

fn matrix(matrix: Mat4) -> three_d::Mat4 {
    matrix.to_cols_array_2d().into()
}

/// Only for drawing that cannot fail.
fn infallible(
    draw: impl FnOnce(),
) -> impl FnOnce() -> std::result::Result<(), std::convert::Infallible> {
    || {
        draw();
        Ok(())
    }
}

impl Renderer {
    pub fn new(gl: Arc<eframe::glow::Context>) -> Result<Self> {
        let failed = |cause| Error::invalid("OpenGL 3.3", cause);
        let context = Context::from_gl_context(gl).map_err(failed)?;
        let plain =
            |vertex, fragment| Program::from_source(&context, vertex, fragment).map_err(failed);
        let lit = |vertex, fragment| {
            Program::from_source(
                &context,
                vertex,
                &[include_str!("shaders/light.glsl"), fragment].concat(),
            )
            .map_err(failed)
        };
        let (solid, screen) = (
            include_str!("shaders/solid.vert"),
            include_str!("shaders/screen.vert"),
        );

        let layers: Vec<Grid<u8>> = Pattern::NAMES
            .iter()
            .map(|(_, pattern)| pattern.texture())
            .collect();
        let (side, smooth, repeat, clamp) = (
            layers[0].width() as u32,
            Interpolation::Linear,
            Wrapping::Repeat,
            Wrapping::ClampToEdge,
        );
        let patterns = Texture2DArray::new_empty::<u8>(
            &context,
            side,
            side,
            layers.len() as u32,
            smooth,
            smooth,
            Some(Mipmap::default()),
            repeat,
            repeat,
        );
        patterns.fill(&layers.iter().map(Grid::cells).collect::<Vec<_>>());
        Ok(Self {
            shadow: plain(solid, "void main() {}")?,
            object: lit(
                include_str!("shaders/object.vert"),
                include_str!("shaders/object.frag"),
            )?,
            ground: lit(solid, include_str!("shaders/ground.frag"))?,
            cut_face: lit(solid, include_str!("shaders/cut_face.frag"))?,
            backdrop: lit(screen, include_str!("shaders/sky.frag"))?,
            wireframe: lit(
                include_str!("shaders/wireframe.vert"),
                include_str!("shaders/wireframe.frag"),
            )?,
            sea: lit(
                screen,
                concat!(
                    include_str!("shaders/water.glsl"),
                    include_str!("shaders/sea.frag")
                ),
            )?,
            fresh_water: lit(
                include_str!("shaders/fresh_water.vert"),
                concat!(
                    include_str!("shaders/water.glsl"),
                    include_str!("shaders/fresh_water.frag")
                ),
            )?,
            copy: plain(screen, include_str!("shaders/copy.frag"))?,
            cover: VertexBuffer::new_with_data(&context, &[[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]]),
            patterns,
            shadow_map: DepthTexture2D::new::<f32>(
                &context,
                SHADOW_SIDE,
                SHADOW_SIDE,
                clamp,
                clamp,
            ),
            shadow_from_world: None,
            scene: None,
            landscape: None,
            drawn: None,
            context,
        })
    }

    /// Returns what the ground did, and whether it had to draw.
    pub fn update(&mut self, frame: &Frame) -> (GroundReport, bool) {
        let is_new = self.drawn.as_ref().is_none_or(|(drawn, _)| drawn != frame);
        let mut land =
            GpuLandscape::new(&self.context, &frame.scene.landscape, self.landscape.take());
        let report = land.update(&self.context, frame, is_new, &|piece, target, place| {
            let Ok(_) = target
                .as_color_target(None)
                .write(infallible(|| self.paste(piece, place, WriteMask::COLOR)));
        });
        let must_draw = is_new || report.sent_bytes > 0;
        if must_draw {
            self.draw_picture(frame, &land);
        }
        self.landscape = Some(land);
        (report, must_draw)
    }

    fn draw_picture(&mut self, frame: &Frame, land: &GpuLandscape) {
        let scene = GpuScene::new(&self.context, &frame.scene, self.scene.take());
        let shadows = match self.shadow_from_world.filter(|_| frame.is_rough) {
            Some(shadows) => shadows,
            None => self.cast_shadows(&scene, &frame.camera),
        };
        let [width, height] = frame.size_px.map(|side| {
            if frame.is_rough {
                side.div_ceil(2)
            } else {
                side
            }
        });
        let (context, viewport) = (&self.context, Viewport::new_at_origo(width, height));
        let wash = texture(
            context,
            frame.wash.as_deref().unwrap_or(&Grid::filled(2, 2, [0; 4])),
            None,
            Wrapping::ClampToEdge,
        );
        let (smooth, clamp, clear) = (
            Interpolation::Linear,
            Wrapping::ClampToEdge,
            ClearState::color_and_depth(0.0, 0.0, 0.0, 1.0, 1.0),
        );
        let picture = Texture2D::new_empty::<[u8; 4]>(
            context, width, height, smooth, smooth, None, clamp, clamp,
        );
        let draw = infallible(|| self.draw((&scene, land), frame, viewport, shadows, &wash));
        if frame.is_rough {
            let depth = DepthTexture2D::new::<f32>(context, width, height, clamp, clamp);
            let Ok(_) = RenderTarget::new(picture.as_color_target(None), depth.as_depth_target())
                .clear(clear)
                .write(draw);
        } else {
            let target = RenderTargetMultisample::<[u8; 4], f32>::new(context, width, height, 4);
            let Ok(_) = target.clear(clear).write(draw);
            target.resolve_color_to(&picture.as_color_target(None));
        }
        (self.scene, self.shadow_from_world, self.drawn) =
            (Some(scene), Some(shadows), Some((frame.clone(), picture)));
    }

    /// Stretches the last picture over part of the window.
    pub fn present(&self, window_px: [u32; 2], place: Viewport, clip: ScissorBox) {
        let Some((_, picture)) = &self.drawn else {
            return;
        };
        let Ok(_) = RenderTarget::screen(&self.context, window_px[0], window_px[1])
            .write_partially(
                clip,
                infallible(|| {
                    self.paste(
                        picture,
                        place,
                        WriteMask {
                            alpha: false,
                            ..WriteMask::COLOR
                        },
                    )
                }),
            );
    }

    fn paste(&self, picture: &Texture2D, place: Viewport, write_mask: WriteMask) {
        self.copy.use_texture("picture", picture);
        self.fill(
            &self.copy,
            RenderStates {
                depth_test: DepthTest::Always,
                write_mask,
                ..RenderStates::default()
            },
            place,
        );
    }

    fn fill(&self, program: &Program, states: RenderStates, viewport: Viewport) {
        program.use_vertex_attribute("corner", &self.cover);
        super::count_draw_call();
        program.draw_arrays(states, viewport, 3);
    }

    /// The last picture, from its top row down.
    pub fn pixels(&self) -> Vec<[u8; 4]> {
        self.drawn.as_ref().map_or(Vec::new(), |(_, picture)| {
            picture.as_color_target(None).read()
        })
    }

    /// The map covers what is near the camera's target. The land's own shadows are baked, and reach everywhere.
    fn cast_shadows(&self, scene: &GpuScene, camera: &Camera) -> (Mat4, f32) {
        let world_m = scene.scene.world.config.size_m;
        let radius_m = (camera.distance_m * 1.5).clamp(
            if camera.pitch > 0.2 { 30.0 } else { 110.0 },
            world_m.length().max(220.0) / 2.0,
        );
        let ahead = (camera.target - camera.eye())
            .with_y(0.0)
            .normalize_or_zero()
            * (radius_m * 0.8 - camera.distance_m).max(0.0)
            * 0.5;
        let view = glam::camera::rh::view::look_to_mat4(
            camera.target + ahead,
            -Daylight::at(scene.scene.world.config.viewing.hour).sun,
            Vec3::Y,
        );
        let shadow_from_world = Mat4::from_scale(Vec3::new(1.0, 1.0, -0.25) / radius_m) * view;
        let Ok(_) = self
            .shadow_map
            .as_depth_target()
            .clear(ClearState::depth(1.0))
            .write(infallible(|| {
                self.shadow
                    .use_uniform("clip_from_world", matrix(shadow_from_world));
                let states = RenderStates {
                    write_mask: WriteMask::DEPTH,
                    cull: Cull::Back,
                    ..RenderStates::default()
                };
                for part in scene.scene.parts.iter().filter(|part| {
                    part.side != Some(1) && is_visible(shadow_from_world, part.bounds)
                }) {
                    scene.parts[&part.key].draw(
                        &self.shadow,
                        part.origin,
                        states,
                        Viewport::new_at_origo(SHADOW_SIDE, SHADOW_SIDE),
                    );
                }
            }));
        (shadow_from_world, 2.0 * radius_m / SHADOW_SIDE as f32)
    }

    fn draw(
        &self,
        (gpu, land): (&GpuScene, &GpuLandscape),
        frame: &Frame,
        viewport: Viewport,
        (shadow_from_world, texel_m): (Mat4, f32),
        wash: &Texture2D,
    ) {
        let (scene, camera, world) = (&frame.scene, &frame.camera, &frame.scene.world);
        let (size_m, aspect) = (world.config.size_m, viewport.aspect());
        let clip_from_world = camera.clip_from(world, aspect);
        let (detail_strength, detail_span_m) = world.config.detail_texture.unwrap_or((0.0, 1.0));
        let prepare = |program: &Program| {
            program.use_uniform_if_required("clip_from_world", matrix(clip_from_world));
            program.use_uniform_if_required("shadow_from_world", matrix(shadow_from_world));
            let ahead = camera.ray(Vec2::ZERO, aspect);
            let (right, up) = (
                camera.ray(Vec2::X, aspect) - ahead,
                camera.ray(Vec2::Y, aspect) - ahead,
            );
            let Daylight {
                sun,
                sunlight,
                skylight,
                haze,
                zenith,
                night,
            } = Daylight::at(world.config.viewing.hour);
            let light = [
                ("sun", sun),
                ("sunlight", sunlight),
                ("skylight", skylight),
                ("haze", haze),
                ("zenith", zenith),
            ];
            for (name, value) in [
                ("eye", camera.eye()),
                ("ahead", ahead),
                ("right", right),
                ("up", up),
            ]
            .into_iter()
            .chain(light)
            {
                program.use_uniform_if_required(name, three_d::Vec3::from(value.to_array()));
            }
            program.use_uniform_if_required("world_size", three_d::Vec2::from(size_m.to_array()));
            let haze_m = 3.2 * camera.distance_m + 1.1 * size_m.max_element();
            let is_island = f32::from(scene.landscape.is_island);
            for (name, value) in [
                ("sea_level", world.sea_level_m()),
                ("shadow_texel", texel_m),
                ("haze_distance", haze_m),
                ("is_island", is_island),
                ("detail_strength", detail_strength),
                ("detail_span", detail_span_m),
                ("night", night),
                ("glass", f32::from(Pattern::Glass as u8)),
                ("tints", f32::from(frame.tints_levels)),
            ] {
                program.use_uniform_if_required(name, value);
            }
            let textures = [
                ("ground_colours", &land.colours),
                ("ground_light", &land.light),
                ("ground_heights", &land.heights),
                ("ground_detail", &land.detail),
                ("wash", wash),
            ];
            textures
                .into_iter()
                .filter(|(name, _)| program.requires_uniform(name))
                .for_each(|(name, texture)| program.use_texture(name, texture));
            if program.requires_uniform("shadow_map") {
                program.use_depth_texture("shadow_map", &self.shadow_map);
            }
        };
        let solid = RenderStates {
            cull: Cull::Back,
            ..RenderStates::default()
        };
        prepare(&self.object);
        self.object.use_texture_array("patterns", &self.patterns);
        self.object
            .use_texture_array("pictures", &gpu.pictures.texture);
        let (width, wipe) = (viewport.width as f32, viewport.width as f32 * frame.wipe);
        let columns = |side: Option<usize>| {
            three_d::Vec2::from(
                side.map_or([0.0, width], |side| [[0.0, wipe], [wipe, width]][side]),
            )
        };
        for part in scene
            .parts
            .iter()
            .filter(|part| is_visible(clip_from_world, part.bounds))
        {
            self.object.use_uniform("columns", columns(part.side));
            gpu.parts[&part.key].draw(&self.object, part.origin, solid, viewport);
        }
        prepare(&self.cut_face);
        land.ground
            .sides
            .draw(&self.cut_face, Vec3::ZERO, solid, viewport);
        let ground = if frame.ground.shows_wireframe {
            &self.wireframe
        } else {
            &self.ground
        };
        prepare(ground);
        land.ground.draw(ground, solid, viewport);
        let behind = RenderStates {
            depth_test: DepthTest::LessOrEqual,
            write_mask: WriteMask::COLOR,
            ..RenderStates::default()
        };
        prepare(&self.backdrop);
        self.fill(&self.backdrop, behind, viewport);
        if !frame.ground.shows_wireframe {
            let see_through = RenderStates {
                blend: Blend::TRANSPARENCY,
                ..behind
            };
            prepare(&self.fresh_water);
            land.water
                .draw(&self.fresh_water, Vec3::ZERO, see_through, viewport);
            prepare(&self.sea);
            self.fill(&self.sea, see_through, viewport);
        }
    }
}
