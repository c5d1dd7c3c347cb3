//! Tests the sculpting brushes, and that sculpting survives changes to the terrain under it.

use crate::worlds::generate_fresh;
use crate::{empty_land, heights_of};
use glam::Vec2;
use worldloom::render::DraftWorld;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{Brush, SculptMode, SculptStroke};
use worldloom_authoring::generate::{Generated, Pipeline};
use worldloom_runtime::geometry::HeightField;

const BRUSH: Brush = Brush {
    diameter_m: 600.0,
    strength: 100.0,
    falloff: 50.0,
};
/// A generated world's heights are rounded to this.
const HEIGHT_STEP_M: f32 = 1.0 / 64.0;
const WEST: Vec2 = Vec2::new(1024.0, 2048.0);
const MIDDLE: Vec2 = Vec2::splat(2048.0);
const EAST: Vec2 = Vec2::new(3072.0, 2048.0);

fn hills() -> (Project, Generated) {
    let mut project = empty_land("highlands", 257.0);
    project.terrain.rivers = 0.0;
    let generated = generate_fresh(&project);
    project.cache_base_terrain(&generated.base);
    (project, generated)
}

/// Returns a copy of a project after one stroke along a path.
fn sculpt(project: &Project, generated: &Generated, mode: SculptMode, path: &[Vec2]) -> Project {
    let mut project = project.clone();
    let mut stroke = SculptStroke::start(
        &mut project,
        generated.shaped_base.clone(),
        BRUSH,
        mode,
        path[0],
    );
    for &to_m in &path[1..] {
        stroke.extend(&mut project, to_m);
    }
    project
}

/// Returns the heights of the samples from `WEST` to `EAST`.
fn section(land: &HeightField) -> Vec<f32> {
    (64..=192).map(|x| land.heights_m[(x, 128)]).collect()
}

/// Sums the absolute second differences of the heights from `WEST` to `EAST`.
fn bumpiness_m(land: &HeightField) -> f32 {
    section(land)
        .windows(3)
        .map(|three| (three[0] - 2.0 * three[1] + three[2]).abs())
        .sum()
}

#[test]
fn each_brush_has_its_effect_and_changes_nothing_outside_its_radius() {
    let (project, generated) = hills();
    let before = heights_of(&project);
    let after = |mode| {
        let after = heights_of(&sculpt(&project, &generated, mode, &[WEST, EAST]));
        // The rows north of the stroke, which is on row 128 and has a radius of 19 samples.
        let beyond = ..257 * (128 - 19);
        assert!(
            after.heights_m.cells()[beyond] == before.heights_m.cells()[beyond],
            "{mode:?}"
        );
        after
    };

    let height_change_m = |mode| after(mode).height_at(MIDDLE) - before.height_at(MIDDLE);
    assert!(height_change_m(SculptMode::Raise) > 16.0);
    assert!((height_change_m(SculptMode::Raise) + height_change_m(SculptMode::Lower)).abs() < 0.1);
    assert!(bumpiness_m(&after(SculptMode::Smooth)) < bumpiness_m(&before) / 2.0);
    assert!(bumpiness_m(&after(SculptMode::Roughen)) > bumpiness_m(&before) * 1.5);
    assert!(
        section(&after(SculptMode::Flatten(Some(123.0))))
            .iter()
            .all(|&height_m| height_m == 123.0)
    );
    assert!(
        section(&after(SculptMode::Flatten(None)))
            .iter()
            .all(|&height_m| height_m == before.height_at(WEST))
    );

    for (step, height_m) in section(&after(SculptMode::Ramp)).into_iter().enumerate() {
        let interpolated_m = before.height_at(WEST)
            + (before.height_at(EAST) - before.height_at(WEST)) * step as f32 / 128.0;
        assert!((height_m - interpolated_m).abs() <= HEIGHT_STEP_M);
    }

    let raised = sculpt(&project, &generated, SculptMode::Raise, &[WEST, EAST]);
    let restored = sculpt(&raised, &generated, SculptMode::Restore, &[WEST, EAST]);
    assert_eq!(section(&heights_of(&restored)), section(&before));
}

#[test]
fn the_erode_brush_cuts_gullies_in_a_smooth_ridge() {
    let project = empty_land("blank", 257.0);
    let generated = generate_fresh(&project);
    // The ridge lies north of the eroding stroke, which therefore runs along its flank.
    let ridge_z_m = MIDDLE.y - 208.0;
    let ridge_path = [Vec2::new(512.0, ridge_z_m), Vec2::new(3572.0, ridge_z_m)];
    let mut ridge = sculpt(&project, &generated, SculptMode::Raise, &ridge_path);
    let mut eroded = sculpt(&ridge, &generated, SculptMode::Erode, &[WEST, EAST, WEST]);
    ridge.terrain.rivers = 0.0;
    eroded.terrain.rivers = 0.0;
    assert!(bumpiness_m(&heights_of(&eroded)) > 60.0 + 3.0 * bumpiness_m(&heights_of(&ridge)));
}

#[test]
fn a_fast_stroke_sculpts_what_a_slow_one_does() {
    let (project, generated) = hills();
    let slow: Vec<Vec2> = (0..=97)
        .map(|step| WEST.lerp(EAST, step as f32 / 97.0))
        .collect();
    let [fast, slow] = [&[WEST, EAST][..], &slow]
        .map(|path| heights_of(&sculpt(&project, &generated, SculptMode::Raise, path)));
    assert!(
        fast.heights_m
            .cells()
            .iter()
            .zip(slow.heights_m.cells())
            .all(|(a, b)| (a - b).abs() < 0.02)
    );
}

#[test]
fn sculpting_survives_a_new_seed_and_a_change_of_resolution_and_reruns_no_erosion() {
    let (project, generated) = hills();
    let sculpted = sculpt(&project, &generated, SculptMode::Raise, &[WEST, EAST]);
    let sculpted_height_m = |seed, samples| {
        let [with, without] = [&sculpted, &project].map(|project| {
            let mut project = project.clone();
            project.seed = seed;
            project.terrain.samples = samples;
            heights_of(&project).height_at(MIDDLE)
        });
        with - without
    };
    let baseline_m = sculpted_height_m(project.seed, 257.0);
    assert!(baseline_m > 16.0);
    for (seed, samples) in [(99, 257.0), (1, 129.0), (1, 300.0)] {
        let error_m = (sculpted_height_m(seed, samples) - baseline_m).abs();
        assert!(error_m < 0.5, "seed {seed}, {samples} samples");
    }

    // Both projects must get the same eroded base from the pipeline's cache.
    let mut pipeline = Pipeline::default();
    let [first, second] = [project, sculpted].map(|mut project| {
        project.base_cache = Default::default();
        pipeline.generate(&project, &|_| true).unwrap().base
    });
    assert!(std::sync::Arc::ptr_eq(&first, &second));
}

#[test]
fn flattened_ground_stays_flat_under_another_seed_erosion_or_resolution() {
    let (project, generated) = hills();
    let mut project = sculpt(
        &project,
        &generated,
        SculptMode::Flatten(Some(77.0)),
        &[WEST, EAST],
    );
    project.seed = 5;
    project.terrain.erosion = 90.0;
    project.terrain.samples = 400.0;
    let land = heights_of(&project);
    assert!(
        (0..=100)
            .all(|step| (land.height_at(WEST.lerp(EAST, step as f32 / 100.0)) - 77.0).abs() < 0.01)
    );
}

/// The draft is the copy of the world that the editor updates while a stroke is in progress.
#[test]
fn the_draft_ground_matches_the_regenerated_world_and_follows_undo() {
    let (project, generated) = hills();
    let mut draft = DraftWorld::new(&generated);
    let sculpted = sculpt(&project, &generated, SculptMode::Raise, &[WEST, MIDDLE]);
    draft.follow(&sculpted);
    // The corners of the changed area, as fractions of the world's size.
    let [min, max] = draft.changed_since(0).unwrap();
    let regenerated = heights_of(&sculpted);
    let drafted_m = draft.world.parts.ground.heights_m.cells();
    for (drafted_m, regenerated_m) in drafted_m.iter().zip(regenerated.heights_m.cells()) {
        assert!((drafted_m - regenerated_m).abs() <= HEIGHT_STEP_M);
    }
    assert!((max - min).element_product() < 0.08);
    draft.follow(&project);
    assert!(draft.world.parts.ground == generated.world.parts.ground);
}

#[test]
fn holding_the_default_brush_for_three_seconds_raises_a_hill_and_not_a_mountain() {
    /// The editor applies a brush that is held still this many times a second.
    const DWELLS_PER_SECOND: usize = 15;

    let (mut project, generated) = hills();
    let at_m = Vec2::splat(2048.0);
    let before_m = generated.world.parts.ground.height_at(at_m);
    let base = generated.shaped_base.clone();
    let mut stroke = SculptStroke::start(
        &mut project,
        base,
        Brush::default(),
        SculptMode::Raise,
        at_m,
    );
    for _ in 0..3 * DWELLS_PER_SECOND {
        stroke.dwell(&mut project);
    }
    let rise_m = heights_of(&project).height_at(at_m) - before_m;
    assert!((10.0..70.0).contains(&rise_m), "{rise_m} m");
}
