//! What the 3D tab chooses to draw.

use glam::Vec3;
use std::sync::Arc;
use worldloom::render::{Detail, LodView, Scene, SceneBuilder};
use worldloom_authoring::breakdown::Breakdown;
use worldloom_runtime::World;

fn over_the_capital(world: &World, height_m: f32) -> LodView {
    let eye = Vec3::from(world.parts.layout.largest_town().unwrap().centre) + Vec3::Y * height_m;
    LodView {
        detail: Detail::BySize,
        eye,
        focal_px: 1200.0,
    }
}

#[test]
fn coarse_levels_come_first_and_a_trembling_camera_changes_nothing() {
    let (world, mut builder) = (
        Arc::new(crate::default_world().clone()),
        SceneBuilder::default(),
    );
    let first = builder
        .pass(&world, over_the_capital(&world, 60.0))
        .unwrap();
    assert!(first.is_streaming && first.shown_triangles()[..3] == [0; 3]);
    let mut at = |height_m: f32| {
        builder
            .build(&world, over_the_capital(&world, height_m))
            .unwrap()
    };
    let near = at(60.0);
    assert!(near.shown_triangles().iter().all(|&count| count > 10_000) && near.parts.len() < 250);
    for height_m in [70.0, 85.0, 100.0, 120.0, 140.0, 170.0] {
        let [.., settled] = [-1.0, 1.0, -1.0].map(|by_m| at(height_m + by_m));
        assert!(
            [1.0, -1.0, 1.0]
                .iter()
                .all(|by_m| at(height_m + by_m).looks_like(&settled)),
            "{height_m}"
        );
    }
    assert_eq!(at(3000.0).shown_triangles()[0], 0);
}

#[test]
fn a_view_keeps_its_budget_and_a_click_names_the_blueprint_and_its_blocks() {
    let mut world = crate::default_world().clone();
    let total = |scene: &Scene| scene.shown_triangles().iter().sum::<usize>();
    let build = |world: &World| {
        SceneBuilder::default()
            .build(&Arc::new(world.clone()), over_the_capital(world, 40.0))
            .unwrap()
    };
    let free = build(&world);
    world.config.viewing.budget = total(&free) as f32 * 0.7;
    let thrifty = build(&world);
    assert!(
        !free.is_thrifty
            && thrifty.is_thrifty
            && total(&thrifty) as f32 <= world.config.viewing.budget
    );

    let chief = &world.parts.layout.largest_town().unwrap().buildings[0];
    let above = crate::livable::footprint(chief).centre + 0.3;
    let (member, _) = free
        .pick(
            Vec3::new(above.x, 2000.0, above.y),
            Vec3::new(1e-4, -1.0, 1e-4),
            0,
        )
        .unwrap();
    let anatomy = Breakdown::of(
        &world,
        member.batch as usize,
        member.instance as usize,
        member.level,
    )
    .unwrap();
    assert!(
        anatomy.blueprint == chief.blueprint
            && anatomy
                .stages
                .iter()
                .any(|(stage, blocks)| stage.contains("Door") && blocks.len() == 1),
        "{anatomy:?}"
    );
}
