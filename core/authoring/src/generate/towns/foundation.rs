//! Finds the height of a building's floor on uneven ground, and the depth of its footing and steps.

use glam::Vec2;
use worldloom_runtime::geometry::OrientedRect;

/// How far in front of the door the kerb and the middle of the street are taken to be.
const KERB_M: f32 = 1.2;
const STREET_M: f32 = 3.5;
/// The floor is raised until the ground is at most this far above it, at the front and at the back.
const FRONT_BURIAL_M: f32 = 0.2;
const BACK_BURIAL_M: f32 = 0.8;
/// The floor is raised at most this far above the ground at the door and in the street. This
/// overrides the limits on burial.
const MAX_RAISE_M: f32 = 0.8;
/// The floor lies at least this far above the door's ground and the kerb, whatever the other
/// limits say.
const MIN_STEP_M: f32 = 0.3;
/// How far the footing goes on below the lowest ground.
const FOOTING_DEPTH_M: f32 = 0.5;

/// A floor that is walked on lies this far above the ground under it, which is probed this often.
const FLOOR_CLEARANCE_M: f32 = 0.15;
const PROBE_SPACING_M: f32 = 0.5;
/// The probes span this much less than the footprint, so that the outermost are inside it.
const PROBE_INSET_M: f32 = 0.2;

/// How a building stands on the ground.
#[derive(Clone, Copy)]
pub struct Foundation {
    /// The height of its ground floor.
    pub floor_m: f32,
    /// The depth from the floor to the bottom of the walls.
    pub footing_m: f32,
    /// The depth from the floor to the ground at the door.
    pub steps_m: f32,
    /// How far the ground stands above the floor, at the front and at the back. Negative where the
    /// ground is lower than the floor.
    pub front_buried_m: f32,
    pub back_buried_m: f32,
}

impl Foundation {
    /// Fits a foundation to a footprint. `height_m` gives the height of the ground at a position.
    pub fn of(footprint: &OrientedRect, height_m: impl Fn(Vec2) -> f32) -> Self {
        Self::with_door(footprint, footprint.front(), height_m)
    }

    /// Fits a foundation to a building whose door is at `door`, and faces its front.
    pub fn with_door(footprint: &OrientedRect, door: Vec2, height_m: impl Fn(Vec2) -> f32) -> Self {
        let corners_m = footprint.corners().map(&height_m);
        let [front_a_m, front_b_m, back_a_m, back_b_m] = corners_m;
        let front_m = front_a_m.max(front_b_m);
        let back_m = back_a_m.max(back_b_m);
        let [door_m, kerb_m, street_m] =
            [0.0, KERB_M, STREET_M].map(|out_m| height_m(door + footprint.facing * out_m));

        let floor_m = (front_m - FRONT_BURIAL_M)
            .max(back_m - BACK_BURIAL_M)
            .min(door_m.min(street_m) + MAX_RAISE_M)
            .max(door_m.max(kerb_m) + MIN_STEP_M);
        let lowest_m = corners_m.into_iter().fold(door_m, f32::min);
        Self {
            floor_m,
            footing_m: floor_m - lowest_m + FOOTING_DEPTH_M,
            steps_m: floor_m - door_m.min(kerb_m),
            front_buried_m: front_m - floor_m,
            back_buried_m: back_m - floor_m,
        }
    }

    /// Returns the foundation of a building that is walked in, whose floor no ground may come
    /// through.
    #[must_use]
    pub fn raised_clear(
        self,
        footprint: &OrientedRect,
        is_inside: impl Fn(Vec2) -> bool,
        height_m: impl Fn(Vec2) -> f32,
    ) -> Self {
        let steps = (footprint.size / PROBE_SPACING_M).ceil();
        let mut rise_m: f32 = 0.0;
        for across in 0..=steps.x as usize {
            for along in 0..=steps.y as usize {
                let share = Vec2::new(across as f32, along as f32) / steps - 0.5;
                let at_m = footprint.point(share * (footprint.size - PROBE_INSET_M));
                if is_inside(at_m) {
                    rise_m = rise_m.max(height_m(at_m) + FLOOR_CLEARANCE_M - self.floor_m);
                }
            }
        }
        Self {
            floor_m: self.floor_m + rise_m,
            footing_m: self.footing_m + rise_m,
            steps_m: self.steps_m + rise_m,
            front_buried_m: self.front_buried_m - rise_m,
            back_buried_m: self.back_buried_m - rise_m,
        }
    }
}
