//! A person on foot, among the woven colliders near them, moved by rapier's character controller.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{Capsule, ColliderBuilder, PhysicsWorld, Pose};
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Region;
use worldloom_runtime::weave::{Collider, Level};
use worldloom_runtime::world::{Inflater, World};

const RADIUS_M: f32 = 0.3;
/// Tall enough to be at its widest beside the eyes.
const HALF_HEIGHT_M: f32 = 1.0;
/// Colliders are gathered this far around, and again when half of that has been walked.
const REACH_M: f32 = 70.0;
const LONGEST_STEP_S: f32 = 1.0 / 30.0;
/// Water deeper than this is not waded into.
const WADING_M: f32 = 1.0;

pub struct Walker {
    physics: PhysicsWorld,
    /// Where the physics' origin lies in the world, so that its numbers stay small.
    origin: Vec3,
    pub feet: Vec3,
    falling_m_s: f32,
}

/// `offset` leads from the new origin to its own. `None` if it has no extent.
pub fn collider_builder(collider: Collider, offset: Vec3) -> Option<ColliderBuilder> {
    let points = |points: Vec<[f32; 3]>| Vec::from_iter(points.into_iter().map(Vec3::from));
    let builder = match collider {
        Collider::Cuboid {
            centre,
            rotation,
            half_size: [x, y, z],
        } => {
            let turn = glam::Quat::from_array(rotation).to_scaled_axis();
            return Some(
                ColliderBuilder::cuboid(x, y, z)
                    .translation(Vec3::from(centre) + offset)
                    .rotation(turn),
            );
        }
        Collider::ConvexHull(corners) => ColliderBuilder::convex_hull(&points(corners))?,
        Collider::Triangles { positions, indices } => {
            ColliderBuilder::trimesh(points(positions), indices).ok()?
        }
        _ => return None,
    };
    Some(builder.translation(offset))
}

fn comes_within(collider: &Collider, at: Vec3, reach_m: f32) -> bool {
    match collider {
        Collider::Cuboid {
            centre, half_size, ..
        } => Vec3::from(*centre).xz().distance(at.xz()) < reach_m + Vec3::from(*half_size).length(),
        Collider::ConvexHull(points)
        | Collider::Triangles {
            positions: points, ..
        } => worldloom_runtime::geometry::Bounds::around(
            points.iter().map(|&[x, _, z]| Vec3::new(x, 0.0, z)),
        )
        .is_some_and(|bounds| bounds.distance_to(at.with_y(0.0)) < reach_m),
        _ => false,
    }
}

fn ground_around(world: &World, origin: Vec3) -> Collider {
    let ground = &world.parts.ground;
    let region = Region::between(
        [-REACH_M, REACH_M].map(|by_m| (origin.xz() + by_m) / ground.size_m),
        ground.heights_m.size(),
    );
    let (width, cells) = (
        region.size().x as u32,
        Region {
            end: region.end - 1,
            ..region
        },
    );
    let halves = |(x, z): (usize, usize)| {
        let corner = (z - region.first.y) as u32 * width + (x - region.first.x) as u32;
        let [nw, ne, sw, se] = [corner, corner + 1, corner + width, corner + width + 1];
        if (x + z) % 2 == 0 {
            [[nw, se, ne], [nw, sw, se]]
        } else {
            [[nw, sw, ne], [ne, sw, se]]
        }
    };
    Collider::Triangles {
        positions: region
            .samples()
            .map(|(x, z)| (ground.sample_point(x, z) - origin).into())
            .collect(),
        indices: cells.samples().flat_map(halves).collect(),
    }
}

impl Walker {
    /// Sets down a little above the ground, so as to land on any paving.
    pub fn at(world: &World, at_m: Vec2) -> Result<Self> {
        let feet = world.parts.ground.point_at(at_m) + Vec3::Y * 0.7;
        let mut walker = Self {
            physics: PhysicsWorld::new(),
            origin: feet,
            feet,
            falling_m_s: 0.0,
        };
        walker.gather(world).map(|()| walker)
    }

    /// Takes the colliders from a world, around where it stands.
    pub fn gather(&mut self, world: &World) -> Result<()> {
        let (mut physics, mut inflater, origin) =
            (PhysicsWorld::new(), Inflater::default(), self.feet.round());
        let mut builders =
            Vec::from_iter(collider_builder(ground_around(world, origin), Vec3::ZERO));
        for (index, batch) in world.parts.batches.iter().enumerate() {
            // A line may lead anywhere from its start.
            let (is_line, local, mut is_near) = (
                batch.properties().contains(&"PolyLine"),
                origin - batch.origin,
                Vec::new(),
            );
            batch.each_instance(&mut Vec::new(), |it| {
                is_near.push(
                    it.position.xz().distance(local.xz())
                        < REACH_M + if is_line { 5000.0 } else { 60.0 },
                );
                Ok(())
            })?;
            let mut colliders: Vec<Collider> = Vec::new();
            inflater.run_some(world, index, &mut colliders, |_, number| {
                is_near[number].then_some(Level::Physics)
            })?;
            builders.extend(
                colliders
                    .into_iter()
                    .filter(|it| comes_within(it, local, REACH_M))
                    .filter_map(|it| collider_builder(it, -local)),
            );
        }
        builders
            .into_iter()
            .for_each(|builder| _ = physics.insert_collider(builder, None));
        physics.step();
        (self.physics, self.origin) = (physics, origin);
        Ok(())
    }

    /// Returns whether it moved.
    pub fn walk(&mut self, world: &World, velocity_m_s: Vec2, seconds: f32) -> Result<bool> {
        let (ground, before, metres) = (&world.parts.ground, self.feet, CharacterLength::Absolute);
        let controller = KinematicCharacterController {
            offset: metres(0.02),
            autostep: Some(CharacterAutostep {
                max_height: metres(0.5),
                min_width: metres(0.15),
                include_dynamic_bodies: false,
            }),
            max_slope_climb_angle: 50_f32.to_radians(),
            min_slope_slide_angle: 50_f32.to_radians(),
            snap_to_ground: Some(metres(0.4)),
            ..Default::default()
        };
        let (body, steps) = (
            Capsule::new_y(HALF_HEIGHT_M - RADIUS_M, RADIUS_M),
            (seconds / LONGEST_STEP_S).ceil(),
        );
        for step_s in std::iter::repeat_n(seconds / steps, steps as usize) {
            if self.feet.distance(self.origin) > REACH_M / 2.0 {
                self.gather(world)?;
            }
            self.falling_m_s += 9.8 * step_s;
            let wanted = Vec3::new(velocity_m_s.x, -self.falling_m_s, velocity_m_s.y) * step_s;
            let pose = Pose::from_translation(self.feet - self.origin + Vec3::Y * HALF_HEIGHT_M);
            let moved = controller.move_shape(
                step_s,
                &self.physics.query_pipeline(),
                &body,
                &pose,
                wanted,
                |_| {},
            );
            let feet = self.feet + moved.translation;
            let is_too_deep =
                feet.y < world.water_level_m(feet.xz()) - WADING_M && feet.y < self.feet.y;
            if moved.grounded || is_too_deep {
                self.falling_m_s = 0.0;
            }
            if ground.contains(feet.xz()) && !is_too_deep {
                self.feet = feet.with_y(feet.y.max(ground.height_at(feet.xz()) - 0.05));
            }
        }
        Ok(self.feet.distance(before) > 2e-3)
    }
}
