//! How much two meshes look alike in outline.

use glam::{Vec2, Vec3};

const SIDE: usize = 192;
/// A camera over a town looks down by about this much, in radians.
const PITCH: f32 = 0.35;

fn covered(triangles: &[[Vec2; 3]], low: Vec2, high: Vec2) -> Vec<bool> {
    let mut pixels = vec![false; SIDE * SIDE];
    for corners in triangles {
        let [a, b, c] = corners.map(|corner| (corner - low) / (high - low) * (SIDE - 1) as f32);
        let (first, last) = (
            a.min(b).min(c).ceil().as_usizevec2(),
            a.max(b).max(c).as_usizevec2(),
        );
        for (x, y) in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y))) {
            let at = Vec2::new(x as f32, y as f32);
            pixels[y * SIDE + x] |= [(a, b), (b, c), (c, a)]
                .iter()
                .all(|&(p, q)| (q - p).perp_dot(at - p) >= 0.0);
        }
    }
    pixels
}

/// The least intersection over union, from eight directions, of the faces that are turned to the viewer.
pub fn overlap(meshes: [&[[Vec3; 3]]; 2]) -> f32 {
    let from = |direction: u8| {
        let right = glam::Quat::from_rotation_y(f32::from(direction) * std::f32::consts::FRAC_PI_4)
            * Vec3::X;
        let up = glam::Quat::from_axis_angle(right, -PITCH) * Vec3::Y;
        let flat = |corners: &[Vec3; 3]| {
            corners.map(|corner| Vec2::new(corner.dot(right), corner.dot(up)))
        };
        let seen = meshes.map(|mesh| {
            Vec::from_iter(
                mesh.iter()
                    .map(flat)
                    .filter(|[a, b, c]| (b - a).perp_dot(c - a) > 0.0),
            )
        });
        let (low, high) = seen
            .iter()
            .flatten()
            .flatten()
            .fold((Vec2::MAX, Vec2::MIN), |(low, high), &at| {
                (low.min(at), high.max(at))
            });
        let [first, second] = seen.map(|triangles| covered(&triangles, low, high));
        let count = |both: fn(bool, bool) -> bool| {
            first
                .iter()
                .zip(&second)
                .filter(|(a, b)| both(**a, **b))
                .count() as f32
        };
        count(|a, b| a && b) / count(|a, b| a || b).max(1.0)
    };
    (0..8).map(from).fold(1.0, f32::min)
}
