//! Measures how closely the silhouettes of two meshes match, to test that a coarse level of detail
//! keeps a building's outline.

use glam::{Quat, Vec2, Vec3};
use std::f32::consts::FRAC_PI_4;

const SIDE_PX: usize = 192;
/// A camera over a town looks down by about this much.
const PITCH_RADIANS: f32 = 0.35;

/// Returns the smallest intersection over union of two meshes' silhouettes, over eight view
/// directions.
pub fn overlap(meshes: [&[[Vec3; 3]]; 2]) -> f32 {
    (0..8_u8)
        .map(|eighth| overlap_from(meshes, f32::from(eighth) * FRAC_PI_4))
        .fold(1.0, f32::min)
}

fn overlap_from(meshes: [&[[Vec3; 3]]; 2], yaw_radians: f32) -> f32 {
    let projected = meshes.map(|mesh| project_front_faces(mesh, yaw_radians));
    let corners = projected.iter().flatten().flatten().copied();
    let min = corners.clone().fold(Vec2::MAX, Vec2::min);
    let max = corners.fold(Vec2::MIN, Vec2::max);

    let [first, second] = projected.map(|triangles| rasterise(&triangles, min, max));
    let pixels = first.iter().zip(&second);
    let intersection = pixels.clone().filter(|&(&a, &b)| a && b).count();
    let union = pixels.filter(|&(&a, &b)| a || b).count();
    intersection as f32 / union.max(1) as f32
}

/// Projects triangles with an orthographic camera, and culls the back faces.
fn project_front_faces(mesh: &[[Vec3; 3]], yaw_radians: f32) -> Vec<[Vec2; 3]> {
    let right = Quat::from_rotation_y(yaw_radians) * Vec3::X;
    let up = Quat::from_axis_angle(right, -PITCH_RADIANS) * Vec3::Y;
    mesh.iter()
        .map(|corners| corners.map(|corner| Vec2::new(corner.dot(right), corner.dot(up))))
        .filter(|[a, b, c]| (b - a).perp_dot(c - a) > 0.0)
        .collect()
}

/// Returns the triangles' coverage mask, row by row, in a square image that spans `min` to `max`.
fn rasterise(triangles: &[[Vec2; 3]], min: Vec2, max: Vec2) -> Vec<bool> {
    let mut pixels = vec![false; SIDE_PX * SIDE_PX];
    for corners in triangles {
        let [a, b, c] = corners.map(|corner| (corner - min) / (max - min) * (SIDE_PX - 1) as f32);
        let edges = [(a, b), (b, c), (c, a)];
        let first = a.min(b).min(c).ceil().as_usizevec2();
        let last = a.max(b).max(c).as_usizevec2();
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let pixel = Vec2::new(x as f32, y as f32);
                let is_inside = edges
                    .iter()
                    .all(|&(from, to)| (to - from).perp_dot(pixel - from) >= 0.0);
                pixels[y * SIDE_PX + x] |= is_inside;
            }
        }
    }
    pixels
}
