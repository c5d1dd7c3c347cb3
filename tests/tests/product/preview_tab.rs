//! Tests the 3D tab's scene: its choice of levels of detail, its triangle budget, and picking.
//! `shown_triangles` gives a count for each level, from the finest to the coarsest.

use crate::default_world;
use crate::invariants::footprint;
use glam::Vec3;
use std::sync::Arc;
use worldloom::render::{Detail, LodView, Scene, SceneBuilder, WipeSide};
use worldloom_authoring::breakdown::Breakdown;
use worldloom_runtime::World;

fn view_over_largest_town(world: &World, height_m: f32) -> LodView {
    let eye = Vec3::from(world.parts.layout.largest_town().unwrap().centre) + Vec3::Y * height_m;
    LodView {
        detail: Detail::BySize,
        eye,
        focal_px: 1200.0,
        cutaway: None,
    }
}

#[test]
fn coarse_levels_come_first_and_a_jittering_camera_changes_nothing() {
    let world = Arc::new(default_world().clone());
    let mut builder = SceneBuilder::default();
    let first = builder
        .build_one_pass(&world, view_over_largest_town(&world, 60.0))
        .unwrap();
    assert!(first.is_streaming);
    assert!(first.shown_triangles()[..3] == [0; 3]);

    let mut scene_at = |height_m: f32| {
        builder
            .build(&world, view_over_largest_town(&world, height_m))
            .unwrap()
    };
    let near = scene_at(60.0);
    assert!(near.shown_triangles().iter().all(|&count| count > 10_000));
    assert!(near.meshes.len() < 250);

    for height_m in [70.0, 85.0, 100.0, 120.0, 140.0, 170.0] {
        // The first jitter may switch levels. After that, hysteresis must hold them.
        scene_at(height_m - 1.0);
        scene_at(height_m + 1.0);
        let stable = scene_at(height_m - 1.0);
        for jitter_m in [1.0, -1.0, 1.0] {
            let jittered = scene_at(height_m + jitter_m);
            assert!(jittered.looks_like(&stable), "{height_m}");
        }
    }
    assert_eq!(scene_at(3000.0).shown_triangles()[0], 0);
}

#[test]
fn a_scene_stays_within_its_triangle_budget_and_a_click_identifies_the_building_and_its_parts() {
    let mut world = default_world().clone();
    let total = |scene: &Scene| scene.shown_triangles().iter().sum::<usize>();
    let build = |world: &World| {
        SceneBuilder::default()
            .build(
                &Arc::new(world.clone()),
                view_over_largest_town(world, 40.0),
            )
            .unwrap()
    };
    let unlimited = build(&world);
    world.config.viewing.budget = total(&unlimited) as f32 * 0.7;
    let limited = build(&world);
    assert!(!unlimited.is_budget_limited);
    assert!(limited.is_budget_limited);
    assert!(total(&limited) as f32 <= world.config.viewing.budget);

    let building = &world.parts.layout.largest_town().unwrap().buildings[0];
    // The ray is a little off centre and off vertical, so that it cannot run along an edge.
    let target_m = footprint(building).centre + 0.3;
    let eye = Vec3::new(target_m.x, 2000.0, target_m.y);
    let downwards = Vec3::new(1e-4, -1.0, 1e-4);
    // The side matters only when the view is split to compare two levels.
    let hit = unlimited.first_hit(eye, downwards, WipeSide::Left).unwrap();
    let clicked = hit.instance;
    let breakdown = Breakdown::of(
        &world,
        clicked.batch as usize,
        clicked.instance as usize,
        clicked.level,
    )
    .unwrap();
    assert!(breakdown.blueprint == building.blueprint, "{breakdown:?}");
    assert!(
        breakdown
            .stages
            .iter()
            .any(|stage| stage.name.contains("Door") && stage.blocks.len() == 1),
        "{breakdown:?}"
    );
}

#[test]
fn what_is_near_keeps_its_detail_when_the_coarsest_level_alone_is_over_the_budget() {
    const BUDGET: usize = 200_000;
    let mut world = default_world().clone();
    world.config.viewing.budget = BUDGET as f32;
    let view = view_over_largest_town(&world, 40.0);
    let scene = SceneBuilder::default()
        .build(&Arc::new(world), view)
        .unwrap();

    let shown = scene.shown_triangles();
    let (coarsest, finer) = shown.split_last().unwrap();
    assert!(*coarsest > BUDGET, "{shown:?}");
    assert!(
        (BUDGET / 20..BUDGET / 2).contains(&finer.iter().sum()),
        "{shown:?}"
    );
}
