//! The camera positions that the designer saved: bookmarks, and paths to fly along.

use super::Parameter;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use worldloom_runtime::world::Viewing;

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
    /// Set if the view was saved as a photograph.
    pub photo: Option<Photo>,
}

/// How a view is photographed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Photo {
    pub lens_mm: f32,
    pub blur_percent: f32,
    /// 0 stands for the distance of the view's target.
    pub focus_m: f32,
    pub hour: f32,
}

impl Photo {
    pub const LENS: Parameter<Self> = Parameter {
        key: "lens",
        label: "Lens",
        unit: "mm",
        help: "The focal length, as on a full-frame camera. A longer lens sees less.",
        default: 32.0,
        range: 12.0..=400.0,
        decimals: 0,
        field: |photo| &mut photo.lens_mm,
    };
    pub const BLUR: Parameter<Self> = Parameter {
        key: "blur",
        label: "Blur",
        unit: "%",
        help: "How much is blurred that is nearer or farther than the focus.",
        default: 0.0,
        range: 0.0..=100.0,
        decimals: 0,
        field: |photo| &mut photo.blur_percent,
    };
    pub const FOCUS: Parameter<Self> = Parameter {
        key: "focus",
        label: "Focus",
        unit: "m",
        help: "How far away things are sharp. A click in the picture sets it too.",
        default: 0.0,
        range: 0.0..=1e5,
        decimals: 1,
        field: |photo| &mut photo.focus_m,
    };
    pub const HOUR: Parameter<Self> = Parameter {
        key: "hour",
        label: "Time of day",
        unit: "h",
        help: "Sets the position of the sun, which rises at 6:00 and sets at 20:00.",
        default: Viewing::DEFAULT.hour,
        range: 0.0..=24.0,
        decimals: 1,
        field: |photo| &mut photo.hour,
    };
    pub const PARAMETERS: [Parameter<Self>; 4] = [Self::LENS, Self::BLUR, Self::FOCUS, Self::HOUR];

    /// Returns how far away things are sharp, in a view whose target is `target_range_m` away.
    pub fn focus_range_m(&self, target_range_m: f32) -> f32 {
        if self.focus_m > 0.0 {
            self.focus_m
        } else {
            target_range_m
        }
    }

    /// Returns a sharp photograph through the usual lens.
    pub fn at(hour: f32) -> Self {
        Self {
            lens_mm: Self::LENS.default,
            blur_percent: Self::BLUR.default,
            focus_m: Self::FOCUS.default,
            hour,
        }
    }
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
