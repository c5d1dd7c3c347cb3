//! The camera positions that the designer saved: bookmarks, and paths to fly along.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// Where a camera is, and what it looks at. Both are in world metres.
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Viewpoint {
    pub eye: Vec3,
    pub target: Vec3,
}

impl Viewpoint {
    /// No coordinate is farther from the origin than this.
    pub const MAX_COORDINATE_M: f32 = 1e8;
    const MIN_DISTANCE_M: f32 = 0.1;

    /// Says why no camera can stand so, if none can.
    pub fn fault(&self) -> Option<&'static str> {
        let is_near = |point: Vec3| point.abs().cmple(Vec3::splat(Self::MAX_COORDINATE_M)).all();
        if !is_near(self.eye) || !is_near(self.target) {
            return Some("lies too far from the world");
        }
        if self.eye.distance(self.target) < Self::MIN_DISTANCE_M {
            return Some("has its eye on its target");
        }
        None
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Bookmark {
    pub name: String,
    pub view: Viewpoint,
}

/// A flight through some viewpoints, along which levels of detail are judged.
#[derive(Debug, Clone, PartialEq)]
pub struct CameraPath {
    pub name: String,
    /// Never empty.
    pub views: Vec<Viewpoint>,
}

impl CameraPath {
    pub const MAX_VIEWS: usize = 200;

    /// Returns the view at a fraction of the flight. Each leg takes an equal share, so the camera
    /// is slow where the designer's views are close together.
    pub fn view_at(&self, fraction: f32) -> Viewpoint {
        let last = self.views.len() - 1;
        let legs_done = fraction.clamp(0.0, 1.0) * last as f32;
        let from = self.views[legs_done as usize];
        let to = self.views[(legs_done as usize + 1).min(last)];
        let share = legs_done.fract();

        let (from_sight, from_m) = (from.target - from.eye).normalize_and_length();
        let (to_sight, to_m) = (to.target - to.eye).normalize_and_length();
        let eye = from.eye.lerp(to.eye, share);
        let distance_m = from_m + (to_m - from_m) * share;
        Viewpoint {
            eye,
            target: eye + from_sight.slerp(to_sight, share) * distance_m,
        }
    }
}
