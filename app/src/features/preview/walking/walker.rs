//! A person on foot among the world's colliders, moved by rapier's character controller.

use super::colliders::{
    GATHER_RADIUS_M, INTERIOR_REACH_M, colliders_around, interior_colliders, interiors_near,
};
use glam::{Vec2, Vec3, Vec3Swizzles};
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{Capsule, PhysicsWorld, Pose, Ray};
use std::collections::HashSet;
use worldloom_runtime::{Result, World};

const RADIUS_M: f32 = 0.3;
/// Low enough for any door, and tall enough to keep walls off the camera's near plane.
const HALF_HEIGHT_M: f32 = 0.93;
/// The gap that the controller keeps between the body and what it touches.
const SKIN_M: f32 = 0.02;
/// A stair is climbed if it is no higher, and no narrower, than these.
const MAX_STAIR_HEIGHT_M: f32 = 0.5;
const MIN_STAIR_WIDTH_M: f32 = 0.15;
/// The feet follow the ground down a drop of this much, without falling.
const SNAP_TO_GROUND_M: f32 = 0.4;
const MAX_SLOPE_DEGREES: f32 = 50.0;
const MAX_WADING_DEPTH_M: f32 = 1.0;
/// The feet are clamped to this depth under the ground, in case they slip through its collider.
const MAX_SINKING_M: f32 = 0.05;
/// Feet that have sunk into a floor by less than this are put back on it.
const ANKLE_M: f32 = 0.2;
/// A walker starts this far above the ground, so as to land on any paving.
const START_HEIGHT_M: f32 = 0.7;
const GRAVITY_M_S2: f32 = 9.8;
const MAX_TIME_STEP_S: f32 = 1.0 / 30.0;
/// A smaller movement is solver jitter, and does not count as moving.
const MIN_MOVEMENT_M: f32 = 2e-3;

/// A person who walks on the ground and on what stands there, and is stopped by walls.
pub struct Walker {
    /// In the world's coordinates.
    pub feet: Vec3,
    falling_m_s: f32,
    /// Holds only the colliders near `origin`.
    physics: PhysicsWorld,
    /// Where the physics' origin lies in the world, so that its numbers stay small.
    origin: Vec3,
    /// The ids of the buildings whose interiors it holds, and where more were last looked for.
    interiors: HashSet<String>,
    looked_from: Vec3,
}

impl Walker {
    /// Creates a walker just above a point that can be stood on.
    pub fn on(world: &World, point: Vec3) -> Result<Self> {
        Self::at(world, point + Vec3::Y * START_HEIGHT_M)
    }

    /// Creates a walker on a floor, whose height is known exactly.
    pub fn on_floor(world: &World, point: Vec3) -> Result<Self> {
        Self::at(world, point + Vec3::Y * 2.0 * SKIN_M)
    }

    fn at(world: &World, feet: Vec3) -> Result<Self> {
        let mut walker = Self {
            feet,
            falling_m_s: 0.0,
            physics: PhysicsWorld::new(),
            origin: feet,
            interiors: HashSet::new(),
            looked_from: feet,
        };
        walker.reload_colliders(world)?;
        Ok(walker)
    }

    /// Reloads the colliders from `world`, around the walker's current position.
    pub fn reload_colliders(&mut self, world: &World) -> Result<()> {
        let origin = self.feet.round();
        let mut physics = PhysicsWorld::new();
        for builder in colliders_around(world, origin)? {
            physics.insert_collider(builder, None);
        }
        // Queries do not see new colliders until there has been a step.
        physics.step();

        self.physics = physics;
        self.origin = origin;
        self.interiors.clear();
        self.load_interiors(world)
    }

    fn load_interiors(&mut self, world: &World) -> Result<()> {
        self.looked_from = self.feet;
        for building in interiors_near(world, self.feet.xz()) {
            if self.interiors.insert(building.id.clone()) {
                for builder in interior_colliders(world, building, self.origin)? {
                    self.physics.insert_collider(builder, None);
                }
                self.physics.step();
            }
        }
        Ok(())
    }

    /// Walks at a horizontal velocity for some time, and returns whether the walker moved.
    pub fn walk(&mut self, world: &World, velocity_m_s: Vec2, seconds: f32) -> Result<bool> {
        let start = self.feet;
        let step_count = (seconds / MAX_TIME_STEP_S).ceil();
        for _ in 0..step_count as usize {
            if self.feet.distance(self.origin) > GATHER_RADIUS_M / 2.0 {
                self.reload_colliders(world)?;
            } else if self.feet.distance(self.looked_from) > INTERIOR_REACH_M / 2.0 {
                self.load_interiors(world)?;
            }
            self.step(world, velocity_m_s, seconds / step_count);
        }
        Ok(self.feet.distance(start) > MIN_MOVEMENT_M)
    }

    /// Advances the simulation by one step. The walker cannot leave the world or enter deep water.
    fn step(&mut self, world: &World, velocity_m_s: Vec2, step_s: f32) {
        self.falling_m_s += GRAVITY_M_S2 * step_s;
        let wanted = Vec3::new(velocity_m_s.x, -self.falling_m_s, velocity_m_s.y) * step_s;

        let body = Capsule::new_y(HALF_HEIGHT_M - RADIUS_M, RADIUS_M);
        let pose = Pose::from_translation(self.feet - self.origin + Vec3::Y * HALF_HEIGHT_M);
        let queries = self.physics.query_pipeline();
        let movement = controller().move_shape(step_s, &queries, &body, &pose, wanted, |_| {});
        let mut feet = self.feet + movement.translation;

        // On very large triangles the controller can sink a little, and would then stick fast.
        let ankle = Ray::new(feet - self.origin + Vec3::Y * ANKLE_M, Vec3::NEG_Y);
        if let Some((_, down_m)) = queries.cast_ray(&ankle, ANKLE_M, false) {
            feet.y += ANKLE_M - down_m + SKIN_M;
        }

        // Climbing out of deep water is allowed.
        let wading_limit_m = world.water_level_m(feet.xz()) - MAX_WADING_DEPTH_M;
        let goes_too_deep = feet.y < wading_limit_m && feet.y < self.feet.y;
        if movement.grounded || goes_too_deep {
            self.falling_m_s = 0.0;
        }

        let ground = &world.parts.ground;
        if ground.contains(feet.xz()) && !goes_too_deep {
            let floor_m = ground.height_at(feet.xz()) - MAX_SINKING_M;
            self.feet = feet.with_y(feet.y.max(floor_m));
        }
    }
}

fn controller() -> KinematicCharacterController {
    KinematicCharacterController {
        offset: CharacterLength::Absolute(SKIN_M),
        autostep: Some(CharacterAutostep {
            max_height: CharacterLength::Absolute(MAX_STAIR_HEIGHT_M),
            min_width: CharacterLength::Absolute(MIN_STAIR_WIDTH_M),
            include_dynamic_bodies: false,
        }),
        max_slope_climb_angle: MAX_SLOPE_DEGREES.to_radians(),
        min_slope_slide_angle: MAX_SLOPE_DEGREES.to_radians(),
        snap_to_ground: Some(CharacterLength::Absolute(SNAP_TO_GROUND_M)),
        ..Default::default()
    }
}
