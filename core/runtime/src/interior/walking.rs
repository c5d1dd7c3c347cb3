//! Finds where a person fits in a room, and the shortest way across it, by a visibility graph.

use crate::geometry::OrientedRect;
use crate::geometry::polygon::{Edge, Polygon};
use glam::Vec2;

/// A walker's middle keeps this far from a room's outline, and from all that stands in it.
pub const CLEARANCE_M: f32 = 0.42;
/// A way passes a corner at this distance.
const ROUNDING_M: f32 = CLEARANCE_M + 0.03;
/// How far before a door or a flight of stairs a way through it begins.
pub const APPROACH_M: f32 = 0.55;

/// A room, less its obstacles.
pub struct Walkable {
    /// The room's outline, and each obstacle as a hole.
    walls: Vec<Edge<()>>,
    outline: Polygon<()>,
    obstacles: Vec<OrientedRect>,
}

impl Walkable {
    /// Obstacles that lie outside the outline are ignored.
    pub fn new<Label: Copy + PartialEq>(
        outline: &Polygon<Label>,
        obstacles: &[OrientedRect],
    ) -> Self {
        let outline = outline.relabelled(|_, _| ());
        let mut obstacles = obstacles.to_vec();
        obstacles.retain(|obstacle| outline.contains(obstacle.centre));
        let mut walls = Vec::from_iter(outline.edges());
        for obstacle in &obstacles {
            walls.extend(outline_of(obstacle).edges());
        }
        Self {
            walls,
            outline,
            obstacles,
        }
    }

    pub fn can_stand(&self, at: Vec2) -> bool {
        self.outline.contains(at)
            && self.obstacles.iter().all(|obstacle| !obstacle.contains(at))
            && self
                .walls
                .iter()
                .all(|wall| wall.distance_to(at) >= CLEARANCE_M)
    }

    /// Returns whether one who stands at `from` can walk straight to `to`.
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        let step = Edge {
            from,
            to,
            label: (),
        };
        self.walls
            .iter()
            .all(|wall| gap_between(wall, &step) >= CLEARANCE_M)
    }

    /// Returns the shortest way between two places, with both its ends.
    pub fn way(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        if !self.can_stand(to) {
            return None;
        }
        if self.is_clear(from, to) {
            return Some(vec![from, to]);
        }

        // A* search, in which the goal is the last node.
        let mut nodes = vec![from];
        nodes.extend(self.turning_points());
        nodes.push(to);
        let mut lengths_m = vec![f32::INFINITY; nodes.len()];
        let mut previous = vec![0; nodes.len()];
        let mut unvisited = Vec::from_iter(0..nodes.len());
        lengths_m[0] = 0.0;
        loop {
            let estimate = |node: usize| lengths_m[node] + nodes[node].distance(to);
            let places = 0..unvisited.len();
            let place = places
                .min_by(|&a, &b| estimate(unvisited[a]).total_cmp(&estimate(unvisited[b])))?;
            let here = unvisited.swap_remove(place);
            if lengths_m[here].is_infinite() {
                return None;
            }
            if here == nodes.len() - 1 {
                return Some(traced_back(here, &previous, &nodes));
            }
            for &next in &unvisited {
                let length_m = lengths_m[here] + nodes[here].distance(nodes[next]);
                if length_m < lengths_m[next] && self.is_clear(nodes[here], nodes[next]) {
                    lengths_m[next] = length_m;
                    previous[next] = here;
                }
            }
        }
    }

    /// Returns the places beside each corner that juts into the room.
    fn turning_points(&self) -> Vec<Vec2> {
        let mut points = Vec::new();
        for [before, after, _] in self.outline.edges_with_neighbours() {
            let (incoming, outgoing) = (before.direction(), after.direction());
            if incoming.perp_dot(outgoing) >= 0.0 {
                continue;
            }
            let (first, second) = (incoming.perp(), outgoing.perp());
            if incoming.dot(outgoing) > -0.1 {
                let mitre = (first + second) / (1.0 + first.dot(second));
                points.push(after.from + mitre * ROUNDING_M);
            } else {
                // The mitre of a sharp corner would lie far off.
                points.push(after.from + (first + incoming) * ROUNDING_M);
                points.push(after.from + (second - outgoing) * ROUNDING_M);
            }
        }
        for obstacle in &self.obstacles {
            points.extend(obstacle.grown(ROUNDING_M).corners());
        }
        points.retain(|&point| self.can_stand(point));
        points
    }
}

fn traced_back(mut node: usize, previous: &[usize], nodes: &[Vec2]) -> Vec<Vec2> {
    let mut way = vec![nodes[node]];
    while node != 0 {
        node = previous[node];
        way.push(nodes[node]);
    }
    way.reverse();
    way
}

/// Returns the least distance between two segments.
fn gap_between(first: &Edge<()>, second: &Edge<()>) -> f32 {
    let straddles = |line: &Edge<()>, other: &Edge<()>| {
        let side = |point: Vec2| (line.to - line.from).perp_dot(point - line.from);
        side(other.from) * side(other.to) < 0.0
    };
    if straddles(first, second) && straddles(second, first) {
        return 0.0;
    }
    let from_first = first
        .distance_to(second.from)
        .min(first.distance_to(second.to));
    from_first.min(
        second
            .distance_to(first.from)
            .min(second.distance_to(first.to)),
    )
}

/// Returns a rectangle as an anticlockwise polygon.
pub fn outline_of(rectangle: &OrientedRect) -> Polygon<()> {
    Polygon::through(rectangle.corners().into_iter().rev(), ())
}

/// Returns whether a segment passes through a rectangle.
pub fn crosses(from: Vec2, to: Vec2, rectangle: &OrientedRect) -> bool {
    rectangle.overlaps(&OrientedRect::along(from, to, 0.0))
}

/// Returns whether a rectangle lies wholly inside a polygon.
pub fn holds<Label: Copy + PartialEq>(outline: &Polygon<Label>, rectangle: &OrientedRect) -> bool {
    outline.contains(rectangle.centre)
        && outline
            .edges()
            .all(|edge| !crosses(edge.from, edge.to, rectangle))
}

/// Returns a rectangle whose back is centred on a point.
pub fn standing_before(back: Vec2, facing: Vec2, size: Vec2) -> OrientedRect {
    OrientedRect {
        centre: back + facing * size.y / 2.0,
        facing,
        size,
    }
}

/// Returns even steps from `margin_m` to `length_m - margin_m`, at most `spacing_m` apart.
pub fn steps_along(length_m: f32, margin_m: f32, spacing_m: f32) -> impl Iterator<Item = f32> {
    let span_m = length_m - 2.0 * margin_m;
    let gaps = (span_m / spacing_m).ceil().max(1.0);
    let count = if span_m < 0.0 { 0 } else { gaps as usize + 1 };
    (0..count).map(move |step| margin_m + span_m * step as f32 / gaps)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn l_shape() -> Polygon<()> {
        let corners = [(0, 0), (8, 0), (8, 2), (2, 2), (2, 8), (0, 8)];
        Polygon::through(corners.map(|(x, y)| Vec2::new(x as f32, y as f32)), ())
    }

    #[test]
    fn a_way_rounds_an_inner_corner_at_a_distance() {
        let room = Walkable::new(&l_shape(), &[]);
        let way = room.way(Vec2::new(7.0, 1.0), Vec2::new(1.0, 7.0)).unwrap();
        assert_eq!(way.len(), 3);
        assert!(
            way[1].distance(Vec2::splat(2.0 - ROUNDING_M)) < 1e-4,
            "{way:?}"
        );
    }

    #[test]
    fn an_obstacle_that_leaves_too_narrow_a_gap_closes_the_way() {
        let [from, to] = [Vec2::new(7.0, 1.0), Vec2::new(1.0, 7.0)];
        let way_past = |side_m| {
            let obstacle = OrientedRect::square(Vec2::new(4.5, side_m / 2.0), side_m);
            Walkable::new(&l_shape(), &[obstacle]).way(from, to)
        };
        assert!(way_past(1.0).is_some());
        assert!(way_past(1.3).is_none());
    }
}
