//! Mouldings that stand out from a face: a band along a wall, and a rim round an opening. Both are
//! mitred, so that no two of their faces overlap.

use super::face::{Face, Outline, Plane};
use super::masses::Masses;
use super::surface::Surface;
use crate::geometry::polygon::Edge;
use crate::weave::shapes::{LocalFrame, Side, SideSet};
use glam::{Vec2, Vec3A};

/// A band turns a corner only if it ends this near to it.
const AT_CORNER_M: f32 = 0.02;
/// How far past a corner to look for another mass that carries the wall on.
const ABUTMENT_PROBE_M: f32 = 0.15;
const MAX_FLAT_OUT_M: f32 = 0.1;
/// Keeps the mitre of a rim finite at a sharp corner.
const MIN_MITRE_DIVISOR: f32 = 0.3;

/// Draws a band over the frame's rectangle, standing `out_m` from the wall.
pub fn draw_band(
    frame: &LocalFrame,
    wall: Option<&Face>,
    masses: &Masses,
    out_m: f32,
    omit: SideSet,
    surface: &mut Surface,
) {
    let [right, up, front] = frame.axes;
    let up = up * frame.size.y;
    let [left_end, right_end] = [-1.0, 1.0].map(|hand| {
        let on_wall = frame.origin + right * (hand * frame.size.x / 2.0);
        let mitre = wall.and_then(|wall| mitre_at(wall, hand, on_wall + up / 2.0, masses));
        let outer = on_wall + (front + right * (hand * mitre.unwrap_or(0.0))) * out_m;
        (on_wall, outer, mitre.is_none())
    });
    let (back_left, front_left, is_left_square) = left_end;
    let (back_right, front_right, is_right_square) = right_end;

    let mut upright = |from: Vec3A, to: Vec3A| surface.quad([from, to, to + up, from + up]);
    upright(front_left, front_right);
    if is_left_square && !omit.contains(Side::Left) {
        upright(back_left, front_left);
    }
    if is_right_square && !omit.contains(Side::Right) {
        upright(front_right, back_right);
    }
    if !omit.contains(Side::Top) {
        surface.quad([front_left, front_right, back_right, back_left].map(|corner| corner + up));
    }
    if !omit.contains(Side::Bottom) {
        surface.quad([back_left, back_right, front_right, front_left]);
    }
}

/// Draws only the front of a band, close to the wall.
pub fn draw_flat_band(frame: &LocalFrame, out_m: f32, surface: &mut Surface) {
    let corners = [(-0.5, 0.0), (0.5, 0.0), (0.5, 1.0), (-0.5, 1.0)];
    surface.quad(corners.map(|(across, up)| {
        frame.point(Vec3A::new(
            across * frame.size.x,
            up * frame.size.y,
            out_m.min(MAX_FLAT_OUT_M),
        ))
    }));
}

/// Returns the mitre for a band that ends at `end`. `hand` is -1 on the left and 1 on the right.
fn mitre_at(wall: &Face, hand: f32, end: Vec3A, masses: &Masses) -> Option<f32> {
    let short_m = wall.size.x / 2.0 - hand * wall.plane.coordinates(end).x;
    let mitre = wall.mitres[usize::from(hand > 0.0)].filter(|_| short_m.abs() < AT_CORNER_M)?;

    let (along, normal) = (wall.plane.right * hand, wall.plane.normal());
    if mitre > 0.5 && masses.cover(end + (normal - along) * ABUTMENT_PROBE_M) {
        // This end is buried in another mass, so it must not poke out of that one's wall.
        return Some(-1.0);
    }
    let is_carried_on = mitre > 0.5 && masses.cover(end + (along - normal) * ABUTMENT_PROBE_M);
    (!is_carried_on).then_some(mitre)
}

/// The arguments of a `Rim` statement.
pub struct RimDesign {
    /// How far it reaches outside the outline, or inside if this is negative.
    pub width_m: f32,
    pub out_m: f32,
    /// Whether its level bottom edge is left out, as under a door.
    pub is_open_below: bool,
    /// Whether only its front is drawn.
    pub is_flat: bool,
}

pub fn draw_rim(plane: &Plane, outline: &Outline, rim: &RimDesign, surface: &mut Surface) {
    let out = plane.normal() * rim.out_m;
    let is_left_out = |edge: &Edge<bool>| rim.is_open_below && edge.outward().y < -0.999;
    let mitre = |edge: &Edge<bool>, other: &Edge<bool>| -> Vec2 {
        if is_left_out(other) {
            return edge.outward();
        }
        (edge.outward() + other.outward())
            / (1.0 + edge.outward().dot(other.outward())).max(MIN_MITRE_DIVISOR)
    };

    for [before, edge, after] in outline.edges_with_neighbours() {
        if is_left_out(&edge) {
            continue;
        }
        let on_outline = [edge.from, edge.to];
        let moved = [
            edge.from + mitre(&edge, &before) * rim.width_m,
            edge.to + mitre(&edge, &after) * rim.width_m,
        ];
        let (inner, outer) = if rim.width_m > 0.0 {
            (on_outline, moved)
        } else {
            (moved, on_outline)
        };
        let [inner_from, inner_to] = inner.map(|at| plane.point(at));
        let [outer_from, outer_to] = outer.map(|at| plane.point(at));

        surface.quad([outer_from, outer_to, inner_to, inner_from].map(|corner| corner + out));
        if rim.is_flat {
            continue;
        }
        surface.quad([inner_from + out, inner_to + out, inner_to, inner_from]);
        if rim.width_m > 0.0 {
            surface.quad([outer_from, outer_to, outer_to + out, outer_from + out]);
        }
    }
}
