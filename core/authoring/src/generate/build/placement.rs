//! Converts positions to the forms that a built world stores: placements of mesh instances, and
//! coordinates rounded to the millimetre for the layout that game logic reads.

use glam::{Vec2, Vec3};
use worldloom_runtime::geometry::{Key, OrientedRect};
use worldloom_runtime::weave::Value;
use worldloom_runtime::world::Placement;

const MM_PER_M: f32 = 1000.0;
/// A line with more segments is split into several instances, so that none exceeds the limits on
/// one instance's triangles and steps.
const MAX_SEGMENTS: usize = 64;

/// Returns a placement at `position` with its front towards `facing`. `key` gives its random seed,
/// and `numbers` are the values of its generator's properties.
pub fn standing(position: Vec3, facing: Vec2, key: Key, numbers: &[f32]) -> Placement {
    Placement {
        position,
        heading: libm::atan2f(facing.x, facing.y),
        seed: key.0 as u16,
        values: numbers.iter().copied().map(Value::Number).collect(),
    }
}

/// Returns a placement that follows a line. Its first property is the line, and `numbers` are the
/// rest.
pub fn along(points: &[Vec3], key: Key, numbers: &[f32]) -> Placement {
    let start = points[0];
    let line = Value::Points(points.iter().map(|&point| point - start).collect());
    let mut placement = standing(start, Vec2::Y, key, numbers);
    placement.values.insert(0, line);
    placement
}

/// Returns an outline as the generator of an instance that stands on `bounds` sees it.
pub fn outline_within(bounds: &OrientedRect, outline: &[Vec2]) -> Value {
    let local = |corner: &Vec2| {
        let offset = corner - bounds.centre;
        Vec3::new(offset.dot(bounds.right()), 0.0, offset.dot(bounds.facing))
    };
    Value::Points(outline.iter().map(local).collect())
}

/// Splits a line into sections that are each short enough for one instance. Consecutive sections
/// share a point.
pub fn short_sections(points: &[Vec3]) -> impl Iterator<Item = &[Vec3]> {
    (0..points.len() - 1)
        .step_by(MAX_SEGMENTS)
        .map(|first| &points[first..points.len().min(first + MAX_SEGMENTS + 1)])
}

pub fn rounded(point: Vec3) -> [f32; 3] {
    point.map(round_to_mm).into()
}

pub fn rounded_flat(vector: Vec2) -> [f32; 2] {
    vector.map(round_to_mm).into()
}

pub fn rounded_line(points: &[Vec3]) -> Vec<[f32; 3]> {
    points.iter().copied().map(rounded).collect()
}

pub fn rounded_outline(rect: &OrientedRect) -> Vec<[f32; 2]> {
    rect.corners().map(rounded_flat).into()
}

pub fn rounded_corners(corners: &[Vec2]) -> Vec<[f32; 2]> {
    corners.iter().copied().map(rounded_flat).collect()
}

fn round_to_mm(metres: f32) -> f32 {
    (metres * MM_PER_M).round() / MM_PER_M
}
