//! Benchmarks the renderer on the default world: its draw calls, its frame times, and how much of a
//! picture changes where levels of detail switch.

use crate::report::row;
use crate::timing::Rounds;
use glam::Vec3;
use std::sync::Arc;
use worldloom::render::{
    Camera, FrameInputs, Quality, Shot, render_picture, take_draw_calls, time_frames,
};
use worldloom_authoring::{Project, generate};
use worldloom_runtime::World;
use worldloom_tests::difference::changed_percent;

const SIZE_PX: [u32; 2] = [1920, 1080];
const ASPECT: f32 = SIZE_PX[0] as f32 / SIZE_PX[1] as f32;
/// The first frames upload the scene and refine the ground from nothing, so they are not timed.
const UNTIMED_FRAMES: usize = 2;
const TIMED_FRAMES: usize = 60;
/// A software renderer takes seconds a frame.
const TIMED_FRAMES_IN_SOFTWARE: usize = 3;
/// How far the camera turns in a frame, in radians: 14 degrees a second at 120 frames.
const TURN_PER_FRAME: f32 = 2e-3;

const NOTICED_LEVELS: u8 = 16;
/// The size by which a usual town house chooses its level.
const HOUSE_M: f32 = 14.0;
/// A cell's scale moves in steps of this factor, so no more than this band switches at once.
const ONE_STEP: f32 = 1.26;
/// A band that holds all of the town.
const WHOLE_TOWN: f32 = 4.0;

pub fn measure() {
    let world = Arc::new(generate::world(&Project::preset("isles").unwrap()).unwrap());
    frame_times(&world);
    draw_calls(&world);
    for switch in 0..world.config.viewing.switches_px.len() {
        let [step, town] =
            [ONE_STEP, WHOLE_TOWN].map(|band| changed_at_switch(&world, switch, band));
        row(
            &format!("Pixels that change from level {switch} to {}", switch + 1),
            format!("{step:.1} % in one step, {town:.1} % for the whole town at once"),
        );
    }
}

fn draw_calls(world: &Arc<World>) {
    let mut cameras = vec![Camera::overview(world, ASPECT)];
    cameras.extend(
        Camera::in_wood(world)
            .into_iter()
            .chain(Camera::by_river(world)),
    );
    for capital in world.parts.layout.towns.iter().filter(|town| town.capital) {
        let street = Camera::in_street(world, capital);
        let over_roofs = Camera {
            target: street.target + Vec3::Y * 25.0,
            ..street
        };
        cameras.extend([street, over_roofs, Camera::over_town(capital)]);
    }

    let mut most_calls = 0;
    for &camera in &cameras {
        take_draw_calls();
        render_picture(
            world,
            Shot {
                quality: Quality::Medium,
                ..Shot::new(camera, SIZE_PX)
            },
        )
        .unwrap();
        most_calls = most_calls.max(take_draw_calls());
    }
    row(
        "Draw calls at 1920 × 1080, shadows included",
        format!("At most {most_calls} in {} views", cameras.len()),
    );
}

/// Times frames while the camera turns, so that each redraws its shadows and refines the ground.
fn frame_times(world: &Arc<World>) {
    let renderer = time_frames(&[]).unwrap().renderer;
    let timed_count = if Quality::suiting(&renderer) == Quality::Low {
        TIMED_FRAMES_IN_SOFTWARE
    } else {
        TIMED_FRAMES
    };
    row("Renderer", renderer);

    let town = world.parts.layout.largest_town().unwrap();
    for (name, camera) in [
        ("street", Camera::in_street(world, town)),
        ("town", Camera::over_town(town)),
        ("overview", Camera::overview(world, ASPECT)),
    ] {
        let first = Shot::new(camera, SIZE_PX).frame(world).unwrap();
        let times = Quality::ALL.map(|quality| {
            let turned = |step: usize| FrameInputs {
                quality,
                camera: Camera {
                    yaw: camera.yaw + TURN_PER_FRAME * step as f32,
                    ..camera
                },
                ..first.clone()
            };
            let frames = Vec::from_iter((0..UNTIMED_FRAMES + timed_count).map(turned));
            let mut rounds = Rounds::default();
            for duration in &time_frames(&frames).unwrap().durations[UNTIMED_FRAMES..] {
                rounds.add(1e3 * duration.as_secs_f32());
            }
            format!("{} {rounds}", quality.name())
        });
        row(
            &format!("A frame of the {name} at 1920 × 1080"),
            times.join(", "),
        );
    }
}

/// Looks at the largest town from where its houses switch, and returns the percentage of pixels
/// that change when everything within a band of sizes around that switch changes its level.
fn changed_at_switch(world: &World, switch: usize, band: f32) -> f32 {
    let mut camera = Camera::over_town(world.parts.layout.largest_town().unwrap());
    let focal_px = camera
        .lod_view(worldloom::render::Detail::BySize, SIZE_PX[1] as f32)
        .focal_px;
    camera.distance_m = HOUSE_M * focal_px / world.config.viewing.switches_px[switch];

    let [fine, coarse] = [band.sqrt().recip(), band.sqrt()].map(|factor| {
        let mut world = world.clone();
        world.config.viewing.switches_px[switch] *= factor;
        // The budget would coarsen the finer picture.
        world.config.viewing.budget = f32::MAX;
        render_picture(&Arc::new(world), Shot::new(camera, SIZE_PX)).unwrap()
    });
    changed_percent(&fine, &coarse, NOTICED_LEVELS)
}
