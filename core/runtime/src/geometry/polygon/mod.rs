//! Polygons with holes, whose edges each carry a label, such as "this is a party wall".

mod boolean;
mod offset;
mod skeleton;
#[cfg(test)]
mod tests;
mod wavefront;

pub use offset::Moved;
pub use skeleton::{Skeleton, SkeletonCorner};

use super::polyline::nearest_on_segment;
use glam::Vec2;

/// One corner of a ring, with the label of the edge that starts there.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Corner<Label> {
    pub at: Vec2,
    pub label: Label,
}

/// One side of a ring. The inside of the polygon is on its left, where +X is right and +Y up.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Edge<Label> {
    pub from: Vec2,
    pub to: Vec2,
    pub label: Label,
}

impl<Label> Edge<Label> {
    pub fn length(&self) -> f32 {
        self.from.distance(self.to)
    }

    pub fn direction(&self) -> Vec2 {
        (self.to - self.from).normalize_or(Vec2::X)
    }

    pub fn outward(&self) -> Vec2 {
        -self.direction().perp()
    }

    pub fn middle(&self) -> Vec2 {
        self.from.midpoint(self.to)
    }

    pub fn distance_to(&self, point: Vec2) -> f32 {
        nearest_on_segment(self.from, self.to, point).distance(point)
    }

    /// Returns whether it passes through an upright rectangle.
    pub fn touches(&self, min: Vec2, max: Vec2) -> bool {
        let (low, high) = (self.from.min(self.to), self.from.max(self.to));
        let across = (self.to - self.from).perp();
        let reach = across.abs().dot(max - min) / 2.0;
        low.cmplt(max).all()
            && high.cmpgt(min).all()
            && across.dot(min.midpoint(max) - self.from).abs() < reach
    }

    /// Returns the angle in radians by which the outline turns into `next`. A convex corner's is
    /// positive.
    pub fn turn_into(&self, next: &Self) -> f32 {
        let (ours, theirs) = (self.direction(), next.direction());
        libm::atan2f(ours.perp_dot(theirs), ours.dot(theirs))
    }
}

/// An area, which may have holes and be in several parts.
#[derive(Debug, Clone, PartialEq)]
pub struct Polygon<Label> {
    /// Outer rings run anticlockwise, and holes clockwise. None repeats its first corner.
    pub rings: Vec<Vec<Corner<Label>>>,
}

impl<Label> Default for Polygon<Label> {
    fn default() -> Self {
        Self { rings: Vec::new() }
    }
}

/// Returns the edge that starts at a ring's corner. The index wraps round.
pub fn edge_of<Label: Copy>(ring: &[Corner<Label>], index: usize) -> Edge<Label> {
    let Corner { at, label } = ring[index % ring.len()];
    Edge {
        from: at,
        to: ring[(index + 1) % ring.len()].at,
        label,
    }
}

/// Returns a ring's area, which is negative for a hole.
pub fn signed_area<Label>(ring: &[Corner<Label>]) -> f32 {
    let mut twice_area = 0.0;
    for index in 2..ring.len() {
        twice_area += (ring[index - 1].at - ring[0].at).perp_dot(ring[index].at - ring[0].at);
    }
    twice_area / 2.0
}

/// Returns whether a point is inside a ring, whichever way the ring runs.
pub fn ring_encloses<Label>(ring: &[Corner<Label>], point: Vec2) -> bool {
    let Some(mut from) = ring.last().map(|corner| corner.at) else {
        return false;
    };
    let mut is_inside = false;
    for &Corner { at: to, .. } in ring {
        if (from.y > point.y) != (to.y > point.y) {
            let crossing_x = from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x);
            is_inside ^= crossing_x > point.x;
        }
        from = to;
    }
    is_inside
}

/// Makes a ring run the other way. Each edge keeps its label.
pub fn reverse<Label: Copy>(ring: &mut [Corner<Label>]) {
    ring.reverse();
    let Some(first_label) = ring.first().map(|corner| corner.label) else {
        return;
    };
    for index in 1..ring.len() {
        ring[index - 1].label = ring[index].label;
    }
    ring[ring.len() - 1].label = first_label;
}

impl<Label: Copy + PartialEq> Polygon<Label> {
    /// Makes a polygon of one anticlockwise ring, whose edges all have one label.
    pub fn through(points: impl IntoIterator<Item = Vec2>, label: Label) -> Self {
        let ring = points.into_iter().map(|at| Corner { at, label }).collect();
        Self { rings: vec![ring] }
    }

    /// Makes a polygon of an outer ring and its holes, which may each run either way.
    pub fn oriented(mut rings: Vec<Vec<Corner<Label>>>) -> Self {
        for (index, ring) in rings.iter_mut().enumerate() {
            if (signed_area(ring) > 0.0) != (index == 0) {
                reverse(ring);
            }
        }
        Self { rings }
    }

    pub fn rectangle(min: Vec2, max: Vec2, label: Label) -> Self {
        Self::through([min, min.with_x(max.x), max, min.with_y(max.y)], label)
    }

    pub fn is_empty(&self) -> bool {
        self.rings.is_empty()
    }

    pub fn corner_count(&self) -> usize {
        self.rings.iter().map(Vec::len).sum()
    }

    pub fn points(&self) -> impl Iterator<Item = Vec2> + Clone {
        self.rings.iter().flatten().map(|corner| corner.at)
    }

    /// Returns every edge, ring by ring.
    pub fn edges(&self) -> impl Iterator<Item = Edge<Label>> + Clone {
        self.rings
            .iter()
            .flat_map(|ring| (0..ring.len()).map(|index| edge_of(ring, index)))
    }

    /// Returns every edge between the one before it and the one after it, in the order of
    /// [`Self::edges`].
    pub fn edges_with_neighbours(&self) -> impl Iterator<Item = [Edge<Label>; 3]> {
        self.rings.iter().flat_map(|ring| {
            (0..ring.len()).map(|index| {
                [index + ring.len() - 1, index, index + 1].map(|index| edge_of(ring, index))
            })
        })
    }

    pub fn area(&self) -> f32 {
        self.rings.iter().map(|ring| signed_area(ring)).sum()
    }

    /// Returns the lowest and the highest corner of the bounding box, which are zero if it is
    /// empty.
    pub fn bounds(&self) -> [Vec2; 2] {
        let first = self.points().next().unwrap_or_default();
        self.points().fold([first; 2], |[min, max], point| {
            [min.min(point), max.max(point)]
        })
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.rings
            .iter()
            .filter(|ring| ring_encloses(ring, point))
            .count()
            % 2
            == 1
    }

    /// Returns each outer ring with its holes, as a polygon of its own.
    pub fn parts(&self) -> Vec<Self> {
        let (outers, holes): (Vec<_>, Vec<_>) =
            self.rings.iter().partition(|ring| signed_area(ring) > 0.0);
        let mut parts = Vec::from_iter(outers.into_iter().map(|outer| Self {
            rings: vec![outer.clone()],
        }));
        for hole in holes {
            let around = parts
                .iter_mut()
                .filter(|part| ring_encloses(&part.rings[0], hole[0].at));
            let innermost =
                around.min_by(|a, b| signed_area(&a.rings[0]).total_cmp(&signed_area(&b.rings[0])));
            if let Some(part) = innermost {
                part.rings.push(hole.clone());
            }
        }
        parts
    }

    /// Returns whether a rectangle lies wholly inside.
    pub fn contains_rectangle(&self, min: Vec2, max: Vec2) -> bool {
        self.contains(min.midpoint(max)) && !self.edges().any(|edge| edge.touches(min, max))
    }

    pub fn is_convex(&self) -> bool {
        let turns_left = |[before, edge, _]: [Edge<Label>; 3]| {
            (before.to - before.from).perp_dot(edge.to - edge.from) >= 0.0
        };
        self.rings.len() == 1 && self.edges_with_neighbours().all(turns_left)
    }

    /// Moves every corner.
    pub fn move_corners(&mut self, moved: impl Fn(Vec2) -> Vec2) {
        for corner in self.rings.iter_mut().flatten() {
            corner.at = moved(corner.at);
        }
    }

    /// Returns the same shape with other labels, given each edge's index and its label.
    pub fn relabelled<New>(&self, label_of: impl Fn(usize, Label) -> New) -> Polygon<New> {
        let mut rings = Vec::with_capacity(self.rings.len());
        let mut first = 0;
        for ring in &self.rings {
            let corners = ring.iter().enumerate().map(|(index, corner)| Corner {
                at: corner.at,
                label: label_of(first + index, corner.label),
            });
            rings.push(corners.collect());
            first += ring.len();
        }
        Polygon { rings }
    }

    /// Removes each corner that lies within `tolerance` of the line between its neighbours, unless
    /// the label changes there. Rings that have no area left are dropped.
    pub fn simplify(&mut self, tolerance: f32) {
        for ring in &mut self.rings {
            let mut index = 0;
            let mut kept_in_a_row = 0;
            while ring.len() >= 3 && kept_in_a_row < ring.len() {
                index %= ring.len();
                let before = edge_of(ring, index + ring.len() - 1);
                let after = edge_of(ring, index);
                let shortcut = Edge {
                    from: before.from,
                    to: after.to,
                    label: (),
                };
                let is_straight =
                    before.label == after.label && shortcut.distance_to(after.from) < tolerance;
                if is_straight || after.length() < tolerance {
                    ring.remove(index);
                    kept_in_a_row = 0;
                } else {
                    index += 1;
                    kept_in_a_row += 1;
                }
            }
        }
        self.rings
            .retain(|ring| signed_area(ring).abs() > tolerance * tolerance);
    }

    /// Keeps the part where `normal.dot(point)` is at most `limit`. The new edges get `cut`. Parts
    /// that the cut separates stay joined by edges of no width, which is enough to draw them.
    pub fn clipped(&self, normal: Vec2, limit: f32, cut: Label) -> Self {
        let mut rings = Vec::new();
        for ring in &self.rings {
            let mut kept = Vec::new();
            for index in 0..ring.len() {
                let Edge { from, to, label } = edge_of(ring, index);
                let [beyond_from, beyond_to] = [from, to].map(|point| normal.dot(point) - limit);
                if beyond_from <= 0.0 {
                    kept.push(Corner { at: from, label });
                }
                if (beyond_from <= 0.0) != (beyond_to <= 0.0) {
                    kept.push(Corner {
                        at: from.lerp(to, beyond_from / (beyond_from - beyond_to)),
                        label: if beyond_from <= 0.0 { cut } else { label },
                    });
                }
            }
            if kept.len() >= 3 {
                rings.push(kept);
            }
        }
        Self { rings }
    }
}
