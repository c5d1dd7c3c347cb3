use glam::{Vec2, Vec3};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder};
use worldloom_authoring::Project;
use worldloom_authoring::project::Line;
use worldloom_runtime::Inflater;
use worldloom_runtime::weave::{Collider, Level};

#[test]
fn a_ball_rests_on_the_woven_colliders_of_a_wall_and_falls_beside_it() {
    let mut project = Project::preset("blank").unwrap();
    project.lines.push(Line {
        id: 1,
        generator: "LampWall".into(),
        points: vec![Vec2::splat(0.5), Vec2::new(0.51, 0.505)],
    });
    let (world, mut colliders, mut physics) = (
        worldloom_authoring::generate::world(&project).unwrap(),
        Vec::<Collider>::new(),
        PhysicsWorld::new(),
    );
    let batch = world
        .parts
        .batches
        .iter()
        .position(|batch| batch.header.generator == "LampWall")
        .unwrap();
    Inflater::default()
        .run(&world, batch, Level::Physics, &mut colliders)
        .unwrap();
    for collider in colliders {
        physics.insert(
            RigidBodyBuilder::fixed(),
            worldloom::editor::walking::collider_builder(collider, Vec3::ZERO).unwrap(),
        );
    }
    let balls = [(20.0, 10.0), (20.0, 12.0)].map(|(x, z)| {
        physics
            .insert(
                RigidBodyBuilder::dynamic().translation(Vec3::new(x, 4.0, z)),
                ColliderBuilder::ball(0.2),
            )
            .0
    });
    (0..120).for_each(|_| physics.step());
    let [on_top, beside] = balls.map(|ball| physics.bodies[ball].translation().y);
    let top = world.parts.ground.height_at(Vec2::splat(2048.0))
        - world.parts.batches[batch].origin.y
        + 2.4;
    assert!(
        (on_top - top - 0.2).abs() < 0.02 && beside < -5.0,
        "{on_top} {beside}"
    );
}
