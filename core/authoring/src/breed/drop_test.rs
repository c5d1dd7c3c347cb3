//! The rigid-body simulation behind the keyhole fitness test: a model is dropped on a plate with a
//! hole in it, and passes if it falls right through. The test is from A. Levasseur, "Procedurally
//! Generated Genetic Keys".
//!
//! Everything is scaled so that the hole has one standard length. Lengths with no unit in their
//! names are at that scale.

use super::keyhole::{Keyhole, SIMULATED_LENGTH, SIMULATED_THICKNESS};
use super::model::{BredModel, RigidTransform};
use super::part_kit::PartKit;
use glam::{Quat, Vec3};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};
use worldloom_runtime::geometry::Bounds;

/// The gap between the plate and the model when it is let go.
const RELEASE_HEIGHT: f32 = 0.3;
/// The plate's width around the hole, as a multiple of the model's diagonal plus the hole's length.
const PLATE_WIDTH_FACTOR: f32 = 4.0;
/// The solver is given densities relative to this, in kg/m³.
const WATER_DENSITY: f32 = 1000.0;

/// The limit on simulation steps, each a sixtieth of a second.
const MAX_STEPS: usize = 360;
/// A model is at rest when its height has changed by less than this over this many steps.
const REST_TOLERANCE: f32 = 0.02;
const REST_STEPS: usize = 24;

/// What happened in one drop.
#[derive(Debug, Clone, PartialEq)]
pub struct DropResult {
    /// Whether the model fell through.
    pub passes: bool,
    /// Where the model was at each sixtieth of a second, in metres.
    pub frames: Vec<RigidTransform>,
}

/// A model and a keyhole, prepared for any number of drops.
pub struct DropTest<'a> {
    keyhole: &'a Keyhole,
    model: &'a BredModel,
    /// From metres to the simulation's units.
    scale: f32,
    colliders: Vec<ColliderBuilder>,
    corners: Vec<Vec3>,
}

impl<'a> DropTest<'a> {
    /// Builds the colliders: a convex hull for each primitive of the model, even a concave one.
    pub fn new(keyhole: &'a Keyhole, model: &'a BredModel, kit: &PartKit) -> Self {
        let scale = SIMULATED_LENGTH / keyhole.opening_m.x;
        let mut colliders = Vec::new();
        let mut corners = Vec::new();

        for component in &model.components {
            let density = kit.substances[component.substance].density / WATER_DENSITY;
            for hull_m in component.placed_hulls() {
                let hull: Vec<Vec3> = hull_m.iter().map(|&corner_m| corner_m * scale).collect();
                if let Some(collider) = ColliderBuilder::convex_hull(&hull) {
                    // Given only a density, rapier would work out the mass again in every step.
                    let mass = collider.shape.mass_properties(density);
                    colliders.push(collider.mass_properties(mass));
                }
                corners.extend(hull);
            }
        }

        Self {
            keyhole,
            model,
            scale,
            colliders,
            corners,
        }
    }

    /// Drops the model over the middle of the hole, until it is through or at rest.
    pub fn simulate(&self, rotation: Quat) -> DropResult {
        let mut physics = PhysicsWorld::new();
        self.add_plate(&mut physics);
        let handle = self.add_model(&mut physics, rotation);

        let mut frames = Vec::new();
        let mut centre_heights = Vec::new();
        let mut passes = false;
        for _ in 0..MAX_STEPS {
            let body = &physics.bodies[handle];
            let transform = RigidTransform {
                origin: body.translation(),
                rotation: *body.rotation(),
            };
            frames.push(RigidTransform {
                origin: transform.origin / self.scale,
                ..transform
            });

            let centre_height = transform.apply(self.model.mass.centre * self.scale).y;
            centre_heights.push(centre_height);
            passes = centre_height < 0.0 && self.is_below_plate(transform);
            if passes || is_at_rest(&centre_heights) {
                break;
            }
            physics.step();
        }
        DropResult { passes, frames }
    }

    fn add_plate(&self, physics: &mut PhysicsWorld) {
        let span_m = self.model.bounds.size().length() + self.keyhole.opening_m.x;
        for slab in self.keyhole.slabs(PLATE_WIDTH_FACTOR * span_m) {
            let half = slab.size() * self.scale / 2.0;
            let cuboid = ColliderBuilder::cuboid(half.x, half.y, half.z);
            physics.insert_collider(cuboid.translation(slab.centre() * self.scale), None);
        }

        let corners_m = self.keyhole.triangles.iter().flatten();
        let positions: Vec<Vec3> = corners_m.map(|&corner_m| corner_m * self.scale).collect();
        let indices = (0..positions.len() as u32)
            .step_by(3)
            .map(|first| [first, first + 1, first + 2])
            .collect();
        // This fails for a plain slot, which has no triangles.
        if let Ok(mesh) = ColliderBuilder::trimesh(positions, indices) {
            physics.insert_collider(mesh, None);
        }
    }

    fn add_model(&self, physics: &mut PhysicsWorld, rotation: Quat) -> RigidBodyHandle {
        let turned_corners = self.corners.iter().map(|&corner| rotation * corner);
        let turned = Bounds::around(turned_corners).unwrap_or(self.model.bounds);
        // Centre the model over the hole, with its lowest corner at `RELEASE_HEIGHT`.
        let start = -turned.centre().with_y(turned.min.y - RELEASE_HEIGHT);

        let body = RigidBodyBuilder::dynamic()
            .translation(start)
            .rotation(rotation.to_scaled_axis())
            .soft_ccd_prediction(SIMULATED_THICKNESS);
        let handle = physics.bodies.insert(body);
        for collider in &self.colliders {
            physics.insert_collider(collider.clone(), Some(handle));
        }
        handle
    }

    fn is_below_plate(&self, transform: RigidTransform) -> bool {
        let underside = (self.keyhole.rim.min.y * self.scale).min(-SIMULATED_THICKNESS);
        self.corners
            .iter()
            .all(|&corner| transform.apply(corner).y < underside)
    }
}

/// Returns whether the height has stayed about the same for the last `REST_STEPS` steps.
fn is_at_rest(heights: &[f32]) -> bool {
    let Some(recent) = heights.last_chunk::<{ REST_STEPS + 1 }>() else {
        return false;
    };
    let latest = recent[REST_STEPS];
    recent
        .iter()
        .all(|height| (height - latest).abs() < REST_TOLERANCE)
}
