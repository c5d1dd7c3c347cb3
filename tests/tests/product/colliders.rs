//! Tests the colliders that a generator produces, by dropping balls on them in Rapier.

use glam::{Vec2, Vec3};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};
use worldloom::features::preview::collider_builder;
use worldloom_authoring::project::Line;
use worldloom_authoring::{Project, generate};
use worldloom_runtime::weave::{Collider, Level};
use worldloom_runtime::{Inflater, World};

const WALL_HEIGHT_M: f32 = 2.4;
const BALL_RADIUS_M: f32 = 0.2;
/// Two seconds of simulation.
const PHYSICS_STEPS: usize = 120;

/// Builds a physics world, with no ground, from the colliders of one batch (the instances of one
/// generator in one area). Positions are relative to the batch's origin.
fn physics_of_batch(world: &World, batch: usize) -> PhysicsWorld {
    let mut colliders: Vec<Collider> = Vec::new();
    Inflater::default()
        .run(world, batch, Level::Physics, &mut colliders)
        .unwrap();

    let mut physics = PhysicsWorld::new();
    for collider in colliders {
        let shape = collider_builder(collider, Vec3::ZERO).unwrap();
        physics.insert(RigidBodyBuilder::fixed(), shape);
    }
    physics
}

fn add_ball(physics: &mut PhysicsWorld, position: Vec3) -> RigidBodyHandle {
    let body = RigidBodyBuilder::dynamic().translation(position);
    let (handle, _) = physics.insert(body, ColliderBuilder::ball(BALL_RADIUS_M));
    handle
}

#[test]
fn a_ball_rests_on_the_colliders_of_a_wall_and_falls_beside_it() {
    let mut project = Project::preset("blank").unwrap();
    project.lines.push(Line {
        id: 1,
        name: None,
        class: None,
        generator: "LampWall".into(),
        points: vec![Vec2::splat(0.5), Vec2::new(0.51, 0.505)],
    });
    let world = generate::world(&project).unwrap();
    let batches = &world.parts.batches;
    let wall = batches
        .iter()
        .position(|batch| batch.header.generator == "LampWall")
        .unwrap();
    let mut physics = physics_of_batch(&world, wall);

    let over_wall = add_ball(&mut physics, Vec3::new(20.0, 4.0, 10.0));
    let beside_wall = add_ball(&mut physics, Vec3::new(20.0, 4.0, 12.0));
    for _ in 0..PHYSICS_STEPS {
        physics.step();
    }

    let ground_m = world.parts.ground.height_at(Vec2::splat(2048.0)) - batches[wall].origin.y;
    let expected_m = ground_m + WALL_HEIGHT_M + BALL_RADIUS_M;
    let resting_m = physics.bodies[over_wall].translation().y;
    let fallen_m = physics.bodies[beside_wall].translation().y;
    assert!((resting_m - expected_m).abs() < 0.02, "{resting_m}");
    assert!(fallen_m < -5.0, "{fallen_m}");
}
