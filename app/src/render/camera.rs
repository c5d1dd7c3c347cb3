//! The orbiting perspective camera of the 3D views: its matrices, and the ways to move it.
//!
//! The constructors that choose a viewpoint are in `framing`, `town_view`, `street_view` and
//! `scenic`.

use super::lod::{Detail, LodView};
use glam::camera::rh::proj::opengl::perspective;
use glam::camera::rh::view::look_to_mat4;
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::geometry::Bounds;
use worldloom_runtime::{GroundView, World};

/// The height of a standing person's eyes. The camera never goes nearer to the ground.
pub const EYE_HEIGHT_M: f32 = 1.7;
/// The nearest that the camera may be to its target.
pub(super) const MIN_DISTANCE_M: f32 = 4.0;
/// The farthest that the camera may be from its target, in lengths of the world's longer side.
const MAX_DISTANCE_WORLDS: f32 = 5.0;
/// How far ahead the target is put when the camera stands at a given place.
const STANDING_DISTANCE_M: f32 = 20.0;

/// The height of the film that a lens's focal length is stated for, as in a full-frame camera.
const FILM_HEIGHT_MM: f32 = 24.0;

/// Just short of straight down, in radians.
const MAX_PITCH: f32 = 1.55;
const MIN_ORBIT_PITCH: f32 = 0.03;
const MIN_LOOK_PITCH: f32 = -1.2;
/// Limits how much faster a pan moves the target when the ground is seen at a shallow angle.
const MIN_PAN_FORESHORTENING: f32 = 0.4;

/// The near plane's distance, as a fraction of the clearance around the eye. Scaling it keeps the
/// depth buffer precise from high up.
const NEAR_PLANE_FRACTION: f32 = 0.1;
const NEAR_PLANE_MARGIN_M: f32 = 0.3;
const MIN_NEAR_PLANE_M: f32 = 0.15;
/// How far the far plane lies beyond the target, in diagonals of the world.
const FAR_PLANE_DIAGONALS: f32 = 4.0;

/// Raising the camera by less than this would only correct rounding error, and would make a still
/// camera count as moved.
const MIN_LIFT_M: f32 = 0.01;

/// A camera that orbits a target.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Camera {
    pub target: Vec3,
    /// In radians. At 0 the camera looks north.
    pub yaw: f32,
    /// In radians. A positive pitch looks down.
    pub pitch: f32,
    /// From the eye to the target.
    pub distance_m: f32,
    /// The focal length.
    pub lens_mm: f32,
}

/// A camera's unit axes, in the world.
pub(super) struct CameraAxes {
    pub right: Vec3,
    pub up: Vec3,
    /// From the target towards the eye.
    pub back: Vec3,
}

impl Camera {
    /// It sees 0.72 radians from top to bottom, which the switch distances of exports assume.
    pub const NORMAL_LENS_MM: f32 = 31.88;

    /// Returns half of the height that the picture spans, one metre from the eye.
    pub(super) fn tan_half_field_of_view(&self) -> f32 {
        FILM_HEIGHT_MM / 2.0 / self.lens_mm
    }

    /// Returns the vertical field of view, in radians.
    fn field_of_view(&self) -> f32 {
        2.0 * self.tan_half_field_of_view().atan()
    }

    pub(super) fn axes(&self) -> CameraAxes {
        let back = Vec3::new(
            self.yaw.sin() * self.pitch.cos(),
            self.pitch.sin(),
            self.yaw.cos() * self.pitch.cos(),
        );
        let right = Vec3::new(self.yaw.cos(), 0.0, -self.yaw.sin());
        let up = back.cross(right);
        CameraAxes { right, up, back }
    }

    /// Creates a camera at `eye` that looks at `target`.
    pub fn looking(eye: Vec3, target: Vec3) -> Self {
        let back = eye - target;
        Self {
            target,
            yaw: back.x.atan2(back.z),
            pitch: back.y.atan2(back.xz().length()),
            distance_m: back.length(),
            lens_mm: Self::NORMAL_LENS_MM,
        }
    }

    pub fn eye(&self) -> Vec3 {
        self.target + self.axes().back * self.distance_m
    }

    /// Returns the height of the eye above the ground, or above the water that covers it.
    pub fn clearance_m(&self, world: &World) -> f32 {
        let eye = self.eye();
        let ground_m = world.parts.ground.height_at(eye.xz());
        eye.y - ground_m.max(world.water_level_m(eye.xz()))
    }

    /// Returns the view and projection matrix. `aspect` is the picture's width over its height.
    pub fn clip_from_world(&self, aspect: f32, near_m: f32, far_m: f32) -> Mat4 {
        self.clip_from_offset(aspect, near_m, far_m) * Mat4::from_translation(-self.eye())
    }

    /// Returns that matrix for positions that are measured from the eye. Rounding then stays small,
    /// however far the eye is from the world's origin.
    pub(super) fn clip_from_offset(&self, aspect: f32, near_m: f32, far_m: f32) -> Mat4 {
        let CameraAxes { up, back, .. } = self.axes();
        perspective(self.field_of_view(), aspect, near_m, far_m)
            * look_to_mat4(Vec3::ZERO, -back, up)
    }

    /// Returns the distances of near and far planes that suit a world.
    pub(super) fn planes_m(&self, world: &World) -> [f32; 2] {
        let clearance_m = self.clearance_m(world).min(self.distance_m);
        let near_m =
            (clearance_m * NEAR_PLANE_FRACTION - NEAR_PLANE_MARGIN_M).max(MIN_NEAR_PLANE_M);
        let far_m = self.distance_m + FAR_PLANE_DIAGONALS * world.config.size_m.length();
        [near_m, far_m]
    }

    /// Returns the view and projection matrix, with those planes.
    pub(super) fn fitted_clip_from_world(&self, world: &World, aspect: f32) -> Mat4 {
        let [near_m, far_m] = self.planes_m(world);
        self.clip_from_world(aspect, near_m, far_m)
    }

    /// Returns the eye position and focal length that select levels of detail, for a picture
    /// `height_px` high.
    pub fn lod_view(&self, detail: Detail, height_px: f32) -> LodView {
        LodView {
            detail,
            eye: self.eye(),
            focal_px: height_px / 2.0 / self.tan_half_field_of_view(),
            cutaway: None,
        }
    }

    /// Returns the view that the ground mesh is refined for, in a picture of `size_px`.
    pub(super) fn ground_view(&self, size_px: Vec2) -> GroundView {
        let CameraAxes { up, back, .. } = self.axes();
        let [eye, forward, up] = [self.eye(), -back, up].map(Vec3::into);
        GroundView::new(eye, forward, up, self.field_of_view(), size_px.into())
    }

    /// Returns the direction from the eye through a point of the picture. It is not normalised.
    /// `ndc` runs from -1 to 1, rightwards and upwards.
    pub fn ray(&self, ndc: Vec2, aspect: f32) -> Vec3 {
        let CameraAxes { right, up, back } = self.axes();
        (right * ndc.x * aspect + up * ndc.y) * self.tan_half_field_of_view() - back
    }

    /// Converts a horizontal direction from the camera's right and back into the map's east and
    /// south.
    pub fn to_map_direction(&self, direction: Vec2) -> Vec2 {
        self.axes().right.xz().rotate(direction)
    }

    /// Returns a camera that looks in the same direction from another place, with its target near
    /// by.
    pub fn standing_at(&self, eye: Vec3) -> Self {
        Self {
            target: eye - self.axes().back * STANDING_DISTANCE_M,
            distance_m: STANDING_DISTANCE_M,
            ..*self
        }
    }

    /// The same for someone on foot. The target is so near that the near plane cuts into no wall,
    /// on however high a floor.
    pub fn on_foot_at(&self, eye: Vec3) -> Self {
        Self {
            target: eye - self.axes().back * MIN_DISTANCE_M,
            distance_m: MIN_DISTANCE_M,
            ..*self
        }
    }

    /// Moves the eye around the target, by radians. It stops before it sinks below the target, so
    /// that the ground stays in sight.
    pub fn orbit(&mut self, angles: Vec2) {
        self.turn(angles, self.pitch.min(MIN_ORBIT_PITCH));
    }

    /// Turns by radians, leaving the eye where it is.
    pub fn look(&mut self, angles: Vec2) {
        let eye = self.eye();
        self.turn(angles, MIN_LOOK_PITCH);
        self.target += eye - self.eye();
    }

    fn turn(&mut self, angles: Vec2, min_pitch: f32) {
        self.yaw -= angles.x;
        self.pitch = (self.pitch + angles.y).clamp(min_pitch, MAX_PITCH);
    }

    /// Drags the ground rightwards and downwards, by fractions of the picture's height.
    pub fn pan(&mut self, drag: Vec2) {
        let right = self.axes().right;
        let forward = Vec3::Y.cross(right);
        let drag_m = drag * 2.0 * self.distance_m * self.tan_half_field_of_view();
        let foreshortening = self.pitch.sin().abs().max(MIN_PAN_FORESHORTENING);
        self.target += forward * drag_m.y / foreshortening - right * drag_m.x;
    }

    /// Moves by metres to the camera's right, straight up, and to the camera's back.
    pub fn fly(&mut self, offset_m: Vec3) {
        let CameraAxes { right, back, .. } = self.axes();
        self.target += right * offset_m.x + Vec3::Y * offset_m.y + back * offset_m.z;
    }

    /// Scales the distance to `pivot`, which stays where it is in the picture.
    pub fn zoom(&mut self, pivot: Vec3, factor: f32, world: &World) {
        let max_distance_m = MAX_DISTANCE_WORLDS * world.config.size_m.max_element();
        let distance_m = (self.distance_m * factor).clamp(MIN_DISTANCE_M, max_distance_m);
        let allowed_factor = distance_m / self.distance_m;

        self.target = pivot + (self.target - pivot) * allowed_factor;
        self.distance_m *= allowed_factor;
    }

    /// Moves the target along the line of sight onto the ground. The picture does not change.
    pub fn move_target_to_ground(&mut self, world: &World) {
        let eye = self.eye();
        let forward = -self.axes().back;
        if let Some(hit) = world.parts.ground.hit(eye, forward, world.sea_level_m())
            && hit.distance(eye) > MIN_DISTANCE_M
        {
            self.target = hit;
            self.distance_m = hit.distance(eye);
        }
    }

    /// Keeps the target near the world, and the eye at least [`EYE_HEIGHT_M`] above the ground.
    pub fn stay_above_ground(&mut self, world: &World) {
        let margin_m = world.config.size_m.max_element();
        let min_m = Vec2::splat(-margin_m);
        let max_m = world.config.size_m + margin_m;
        let target_m = self.target.xz().clamp(min_m, max_m);
        self.target = Vec3::new(target_m.x, self.target.y, target_m.y);

        let lift_m = EYE_HEIGHT_M - self.clearance_m(world);
        if lift_m > MIN_LIFT_M {
            self.target.y += lift_m;
        }
    }
}

/// Returns false if a box lies wholly outside one of the frustum's six planes.
pub(super) fn may_be_visible(clip_from_world: Mat4, bounds: Bounds) -> bool {
    may_hull_be_visible(clip_from_world, bounds.corners())
}

/// Returns false if some points all lie outside the same one of those planes.
pub(super) fn may_hull_be_visible<const N: usize>(
    clip_from_world: Mat4,
    points: [Vec3; N],
) -> bool {
    let corners = points.map(|point| clip_from_world * point.extend(1.0));
    (0..3).all(|axis| {
        corners.iter().any(|corner| corner[axis] <= corner.w)
            && corners.iter().any(|corner| corner[axis] >= -corner.w)
    })
}
