//! Fits the camera of the Props tab's large view to the model.

use crate::features::props::triangles::ViewAngles;
use crate::render::thumbnail::OrthographicCamera;
use glam::{Quat, USizeVec2, Vec3};

/// Returns a camera that keeps `points` in view from any side. It is fitted to the cylinder that
/// they sweep around the Y axis, so that their size on screen stays constant as the view turns.
pub fn camera_around(
    points: &[Vec3],
    angles: ViewAngles,
    size_px: USizeVec2,
) -> OrthographicCamera {
    let mut radius_m: f32 = 0.0;
    let mut bottom_m: f32 = 0.0;
    let mut top_m: f32 = 0.0;
    for point in points {
        radius_m = radius_m.max(point.with_y(0.0).length());
        bottom_m = bottom_m.min(point.y);
        top_m = top_m.max(point.y);
    }

    // The cylinder's rims reach farthest at the viewer's right, left, front and back.
    let facing_viewer = Quat::from_rotation_y(-angles.yaw);
    let rim_points = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z]
        .into_iter()
        .map(|direction| facing_viewer * direction * radius_m)
        .flat_map(|point| [point.with_y(bottom_m), point.with_y(top_m)]);
    OrthographicCamera::fitting(rim_points, angles.rotation(), size_px)
}
