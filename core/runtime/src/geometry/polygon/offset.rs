//! Grows or shrinks a polygon, with mitred corners, and each edge by its own distance.

use super::wavefront::Wavefront;
use super::{Corner, Polygon, edge_of, reverse};

/// Edges that turn by less than this move together, or their corner would shoot along them.
const NEARLY_STRAIGHT_RAD: f32 = 0.45;
/// A corner that turns by more than this is cut off before it grows, or it would become a spike.
const SHARP_RAD: f32 = 2.3;
/// How far along each edge that cut is made.
const BEVEL_M: f32 = 0.01;
/// Shorter edges of the result are dropped.
const MIN_EDGE_M: f32 = 0.002;

/// An edge's label, and how far the edge moves.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Moved<Label> {
    pub label: Label,
    pub distance: f32,
}

impl<Label: Copy + PartialEq> Polygon<Label> {
    /// Moves each edge out by its label's distance, or in if that is negative.
    pub fn offset(&self, distance_of: impl Fn(Label) -> f32) -> Self {
        let grown = self.grown(|label| distance_of(label).max(0.0));
        let inward = grown.relabelled(|_, Moved { label, .. }| Moved {
            label,
            distance: (-distance_of(label)).max(0.0),
        });
        shrink(inward).relabelled(|_, moved| moved.label)
    }

    /// Moves each edge out, and says how far it went. Of two edges that are nearly in line, both go
    /// the lesser distance.
    pub fn grown(&self, distance_of: impl Fn(Label) -> f32) -> Polygon<Moved<Label>> {
        let mut outside = self.relabelled(|_, label| Moved {
            label,
            distance: distance_of(label),
        });
        outside.rings.iter_mut().for_each(|ring| reverse(ring));
        let mut grown = shrink(outside);
        grown.rings.iter_mut().for_each(|ring| reverse(ring));
        grown
    }
}

/// Moves each edge to its left. If rounding defeats the wavefront, nothing moves.
fn shrink<Label: Copy + PartialEq>(mut polygon: Polygon<Moved<Label>>) -> Polygon<Moved<Label>> {
    if polygon.edges().all(|edge| edge.label.distance == 0.0) {
        return polygon;
    }
    for ring in &mut polygon.rings {
        level_straight_corners(ring);
        bevel_sharp_corners(ring);
    }

    let mut front = Wavefront::new(&polygon.relabelled(|_, moved| moved.distance));
    if !front.advance(1.0) {
        return polygon.relabelled(|_, moved| Moved {
            distance: 0.0,
            ..moved
        });
    }
    let labels = Vec::from_iter(polygon.edges().map(|edge| edge.label));
    let mut shrunk = front.outline().relabelled(|_, edge| labels[edge]);
    shrunk.simplify(MIN_EDGE_M);
    shrunk
}

fn level_straight_corners<Label: Copy>(ring: &mut [Corner<Moved<Label>>]) {
    let count = ring.len();
    // Twice round in each direction, so that the lesser distance passes along a whole curve.
    for index in (0..2 * count).chain((0..2 * count).rev()) {
        let [before, after] = [index, index + 1].map(|index| edge_of(ring, index));
        if before.label.distance != after.label.distance
            && before.turn_into(&after).abs() < NEARLY_STRAIGHT_RAD
        {
            let lesser = before.label.distance.min(after.label.distance);
            ring[index % count].label.distance = lesser;
            ring[(index + 1) % count].label.distance = lesser;
        }
    }
}

fn bevel_sharp_corners<Label: Copy>(ring: &mut Vec<Corner<Moved<Label>>>) {
    for index in (0..ring.len()).rev() {
        let [before, after] = [index + ring.len() - 1, index].map(|index| edge_of(ring, index));
        let doubles_back = before.direction().dot(after.direction()) < 0.0;
        if doubles_back && before.turn_into(&after) < -SHARP_RAD {
            let cut_m = BEVEL_M.min(before.length().min(after.length()) / 3.0);
            let farther = if before.label.distance > after.label.distance {
                before
            } else {
                after
            };
            ring[index].at += after.direction() * cut_m;
            ring.insert(
                index,
                Corner {
                    at: before.to - before.direction() * cut_m,
                    label: farther.label,
                },
            );
        }
    }
}
