//! The ground's interactive work: a ROAM frame beside building the same mesh afresh, and a brush dab on the largest
//! grid beside one on the usual grid.

use glam::{Vec2, Vec3};
use std::time::Instant;
use worldloom_core::Project;
use worldloom_core::generate::{Generated, Generator};
use worldloom_core::map::{self, Relief};
use worldloom_core::project::Brush;
use worldloom_core::roam::{Goal, Roam, View};
use worldloom_core::sculpting::{Chisel, Draft, SculptStroke};

const CELL_M: f32 = 8.0;
const PICTURE_PX: Vec2 = Vec2::new(1920.0, 1080.0);

fn median_ms(rounds: usize, mut work: impl FnMut(usize)) -> f32 {
    let timed = |round| {
        let started = Instant::now();
        work(round);
        started.elapsed().as_secs_f32() * 1000.0
    };
    let mut times_ms: Vec<f32> = (0..rounds).map(timed).collect();
    *times_ms.select_nth_unstable_by(rounds / 2, f32::total_cmp).1
}

fn land(samples: f32) -> (Project, Generated) {
    let mut project = Project::preset("highlands").unwrap();
    let (terrain, side_m) = (&mut project.terrain, (samples - 1.0) * CELL_M);
    (terrain.samples, terrain.width_m, terrain.depth_m, terrain.peak_m) = (samples, side_m, side_m, side_m / 12.0);
    project.communities.clear();
    let generated = Generator::default().generate(&project, &|_| true).unwrap();
    println!("Land of {samples}² samples: {:.0} ms", generated.timings_ms[0]);
    (project, generated)
}

/// From the dab to the map's pixels, at one pixel for each sample.
fn dab_ms((project, generated): &(Project, Generated)) -> f32 {
    let (mut project, mut draft) = (project.clone(), Draft::new(generated));
    let (brush, middle_m) = (Brush { diameter_m: 128.0 * CELL_M, ..Brush::default() }, project.size_m() / 2.0);
    let view = map::View { centre_m: middle_m, metres_per_pixel: CELL_M, size_px: PICTURE_PX };
    let mut stroke = SculptStroke::start(&mut project, generated.base.clone(), brush, Chisel::Raise, middle_m);
    median_ms(101, |_| {
        let revision = draft.revision();
        stroke.dwell(&mut project);
        draft.follow(&project);
        Relief::new(&draft.world, &view, false).part(draft.changed_since(revision).unwrap()).unwrap();
    })
}

/// At 60 m/s and 60 frames a second, 300 m above the ground where it starts.
fn flight(generated: &Generated) {
    let (field, tree) = (&generated.world.parts.ground, generated.world.ground_tree());
    let view = |frame: usize| {
        let eye = field.point_at(field.size_m * 0.3) + Vec3::new(frame as f32, 300.0, 0.0);
        let clip_from_world = glam::camera::rh::proj::opengl::perspective(0.72, PICTURE_PX.x / PICTURE_PX.y, 1.0, 1e5)
            * glam::camera::rh::view::look_to_mat4(eye, Vec3::new(1.0, -0.2, 0.3).normalize(), Vec3::Y);
        View::new(eye, clip_from_world, 0.72, PICTURE_PX)
    };
    let goal = Goal { error_px: 0.0, most_triangles: 100_000, morph_seconds: 0.25 };
    let (mut roam, mut changes) = (Roam::new(field, &tree), 0);
    let kept_ms = median_ms(600, |frame| {
        let work = roam.update(field, &tree, &view(frame), goal, 1.0 / 60.0);
        changes += if frame > 0 { work.splits + work.merges } else { 0 };
        _ = (roam.vertices().take_changes(), roam.indices().take_changes());
    });
    let afresh_ms =
        median_ms(9, |frame| _ = Roam::new(field, &tree).update(field, &tree, &view(60 * frame), goal, 0.0));
    let (triangles, error_px) = (roam.triangle_count(), roam.error_px());
    println!("ROAM, {triangles} triangles within {error_px:.1} px, {} splits and merges a frame:", changes / 599);
    println!("  kept {kept_ms:.2} ms, afresh {afresh_ms:.1} ms");
}

fn main() {
    let (usual, largest) = (land(513.0), land(4097.0));
    println!("A dab of 128 samples: {:.2} ms at 513², {:.2} ms at 4097²", dab_ms(&usual), dab_ms(&largest));
    flight(&largest.1);
}
