//! Drops a ball on a roof of a built world, with rapier.
//!
//! ```sh
//! worldloom build isles --out isles-world
//! cargo run --release -p worldloom-core --example ball -- isles-world
//! ```

use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Rotation, Vector};
use worldloom_core::{Collider, Inflater, Result, World};

const DROP_M: f32 = 30.0;

fn shape(collider: Collider) -> Option<ColliderBuilder> {
    let points = |points: Vec<[f32; 3]>| Vec::from_iter(points.into_iter().map(Vector::from));
    match collider {
        Collider::Cuboid {
            centre,
            rotation,
            half_size: [x, y, z],
        } => {
            let turn = Rotation::from_array(rotation).to_scaled_axis();
            Some(
                ColliderBuilder::cuboid(x, y, z)
                    .translation(centre.into())
                    .rotation(turn),
            )
        }
        Collider::ConvexHull(corners) => ColliderBuilder::convex_hull(&points(corners)),
        Collider::Triangles { positions, indices } => {
            ColliderBuilder::trimesh(points(positions), indices).ok()
        }
        _ => None,
    }
}

/// The height above the first house's floor at which the ball strikes it, if it does.
pub fn drop_ball(world: &World) -> Result<Option<f32>> {
    let instances = world.instances_in([0.0; 2], world.size_m());
    let Some(house) = instances.iter().find(|it| it.generator.ends_with("House")) else {
        return Ok(None);
    };

    // Measured from the house, so that the numbers stay small.
    let (mut colliders, mut physics) = (Vec::new(), PhysicsWorld::new());
    Inflater::default().colliders(house, house.position, &mut colliders)?;
    colliders
        .into_iter()
        .filter_map(shape)
        .for_each(|shape| _ = physics.insert_collider(shape, None));
    let body = RigidBodyBuilder::dynamic()
        .translation(Vector::new(0.5, DROP_M, 0.5))
        .ccd_enabled(true);
    let (ball, mut fastest_m_s) = (physics.insert(body, ColliderBuilder::ball(0.25)).0, 0.0);
    for _ in 0..300 {
        physics.step();
        let ball = &physics.bodies[ball];
        if -ball.linvel().y < fastest_m_s {
            return Ok(Some(ball.translation().y));
        }
        fastest_m_s = -ball.linvel().y;
    }
    Ok(None)
}

fn main() -> Result<()> {
    match drop_ball(&World::open(std::env::args().nth(1).unwrap_or_default())?)? {
        Some(height_m) => println!("The ball struck the roof, {height_m:.1} m above the floor"),
        None => println!("There was no house under the ball"),
    }
    Ok(())
}
