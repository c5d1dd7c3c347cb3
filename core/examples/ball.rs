//! Drops a ball on a roof of a built world, with the physics engine rapier.
//!
//! ```sh
//! worldloom build isles --out isles-world
//! cargo run --release -p worldloom-core --example ball -- isles-world
//! ```

use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Rotation, Vector};
use worldloom_core::{Collider, Inflater, Result, World};

const DROP_HEIGHT_M: f32 = 30.0;
/// The ball's offset from the middle of the house, so that it misses the roof's ridge.
const DROP_OFFSET_M: f32 = 0.5;
const BALL_RADIUS_M: f32 = 0.25;
/// Five seconds, at rapier's 60 steps a second.
const MAX_STEPS: usize = 300;

fn main() -> Result<()> {
    let world = World::open(std::env::args().nth(1).unwrap_or_default())?;
    match drop_ball(&world)? {
        Some(height_m) => println!("The ball struck the roof, {height_m:.1} m above the floor"),
        None => println!("There was no house under the ball"),
    }
    Ok(())
}

/// Drops a ball on the first house. Returns the height above the floor at which the ball hits it,
/// or `None` if there is no house or the ball misses.
pub fn drop_ball(world: &World) -> Result<Option<f32>> {
    let instances = world.instances_in([0.0, 0.0], world.size_m());
    // A courtyard house has no roof over its middle.
    let is_a_house = |name: &str| name.ends_with("House") && !name.contains("Courtyard");
    let Some(house) = instances
        .iter()
        .find(|instance| is_a_house(instance.generator))
    else {
        return Ok(None);
    };

    // The colliders are relative to the house's position, so that coordinates stay small.
    let mut colliders = Vec::new();
    Inflater::default().colliders(house, house.position, &mut colliders)?;
    let mut physics = PhysicsWorld::new();
    for collider in colliders {
        if let Some(shape) = to_rapier(collider) {
            physics.insert_collider(shape, None);
        }
    }

    let start = Vector::new(DROP_OFFSET_M, DROP_HEIGHT_M, DROP_OFFSET_M);
    let body = RigidBodyBuilder::dynamic()
        .translation(start)
        .ccd_enabled(true);
    let (ball_handle, _) = physics.insert(body, ColliderBuilder::ball(BALL_RADIUS_M));

    // The ball falls ever faster until it strikes something.
    let mut last_speed_m_s = 0.0;
    for _ in 0..MAX_STEPS {
        physics.step();
        let ball = &physics.bodies[ball_handle];
        let speed_m_s = -ball.linvel().y;
        if speed_m_s < last_speed_m_s {
            return Ok(Some(ball.translation().y));
        }
        last_speed_m_s = speed_m_s;
    }
    Ok(None)
}

/// Converts a collider for rapier. Returns `None` if rapier rejects the shape, or if this example
/// does not handle its kind.
fn to_rapier(collider: Collider) -> Option<ColliderBuilder> {
    match collider {
        Collider::Cuboid {
            centre,
            rotation,
            half_size: [x, y, z],
        } => {
            let axis_angle = Rotation::from_array(rotation).to_scaled_axis();
            let cuboid = ColliderBuilder::cuboid(x, y, z);
            Some(cuboid.translation(centre.into()).rotation(axis_angle))
        }
        Collider::ConvexHull(corners) => ColliderBuilder::convex_hull(&to_vectors(corners)),
        Collider::Triangles { positions, indices } => {
            ColliderBuilder::trimesh(to_vectors(positions), indices).ok()
        }
        _ => None,
    }
}

fn to_vectors(points: Vec<[f32; 3]>) -> Vec<Vector> {
    points.into_iter().map(Vector::from).collect()
}
