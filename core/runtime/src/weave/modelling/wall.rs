//! Draws a face: its front with the holes cut, their reveals, and its back and broken edges if it
//! has a thickness. Corners that other masses crowd are darkened.

use super::face::{Face, Hole, Plane};
use super::masses::Masses;
use super::surface::{Seen, Surface};
use crate::geometry::lerp;
use glam::{Vec2, Vec3A};

/// How much of the light is lost at full occlusion: in an inner corner, under an overhang, at the
/// back of a reveal, and on the inside of a wall.
const CORNER_LOSS: f32 = 0.2;
const OVERHANG_LOSS: f32 = 0.3;
pub const REVEAL_LOSS: f32 = 0.45;
const INSIDE_LOSS: f32 = 0.4;

/// Probes round a wall's top right corner, in metres right of it, above it and in front of it. The
/// first finds a wall that meets this one, and the others a jetty and eaves.
const CORNER_PROBE_M: Vec3A = Vec3A::new(0.15, -0.5, 0.7);
const OVERHANG_PROBES_M: [Vec3A; 2] = [Vec3A::new(-0.5, 0.1, 0.15), Vec3A::new(-0.5, -0.15, 0.15)];

/// Draws a face. `occlusion` is from 0 to 1.
pub fn draw_face(face: &Face, masses: &Masses, occlusion: f32, surface: &mut Surface) {
    let plane = &face.plane;
    let outline = face.outline_or_rectangle();
    let holes = face.holes.as_deref().unwrap_or_default();

    let first = surface.mesh.positions.len();
    surface.fill(plane, &outline, holes, Seen::FromFront);
    if occlusion > 0.0 && plane.is_upright() && masses.len() > 0 {
        shade_corners(face, masses, occlusion, first, surface);
    }
    for hole in holes {
        let depth_m = if face.thickness_m > 0.0 {
            face.thickness_m
        } else {
            hole.reveal_m
        };
        draw_reveal(plane, hole, depth_m, occlusion, surface);
    }

    if face.thickness_m > 0.0 {
        let inwards = plane.normal() * -face.thickness_m;
        for edge in outline.edges().filter(|edge| edge.label) {
            let [from, to] = [edge.from, edge.to].map(|at| plane.point(at));
            surface.quad([to, from, from + inwards, to + inwards]);
        }
        let first = surface.mesh.positions.len();
        let back = Plane {
            origin: plane.origin + inwards,
            ..*plane
        };
        surface.fill(&back, &outline, holes, Seen::FromBehind);
        surface.shade(first, |_| 1.0 - occlusion * INSIDE_LOSS);
    }
}

fn draw_reveal(plane: &Plane, hole: &Hole, depth_m: f32, occlusion: f32, surface: &mut Surface) {
    let normal = plane.normal();
    let inwards = normal * -depth_m;
    let first = surface.mesh.positions.len();
    for (index, &from) in hole.ring.iter().enumerate() {
        let to = hole.ring[(index + 1) % hole.ring.len()];
        let [from, to] = [from, to].map(|at| plane.point(at));
        surface.quad([from, to, to + inwards, from + inwards]);
    }
    if occlusion > 0.0 {
        surface.shade(first, |point| {
            1.0 - occlusion * REVEAL_LOSS * normal.dot(plane.origin - point) / depth_m
        });
    }
}

/// Finds how much light reaches each end and the top of a wall, and blends between them. A wall has
/// few vertices, so any sharper shade would show its triangles.
fn shade_corners(
    face: &Face,
    masses: &Masses,
    occlusion: f32,
    first: usize,
    surface: &mut Surface,
) {
    let plane = &face.plane;
    let normal = plane.normal();
    let is_covered = |hand: f32, probe: Vec3A| {
        let at = Vec2::new(hand * (face.size.x / 2.0 + probe.x), face.size.y + probe.y);
        masses.cover(plane.point(at) + normal * probe.z)
    };
    let [left, right] =
        [-1.0, 1.0].map(|hand| CORNER_LOSS * f32::from(is_covered(hand, CORNER_PROBE_M)));
    let is_overhung = OVERHANG_PROBES_M
        .into_iter()
        .any(|probe| is_covered(-1.0, probe) && is_covered(1.0, probe));
    let top = OVERHANG_LOSS * f32::from(is_overhung);

    if left + right + top > 0.0 {
        surface.shade(first, |point| {
            let share = plane.coordinates(point) / face.size;
            1.0 - occlusion * (lerp(left, right, share.x + 0.5) + top * share.y)
        });
    }
}
