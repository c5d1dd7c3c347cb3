//! Moves a polygon's edges inwards, each at its own speed, and keeps the outline valid as edges
//! shrink to nothing and corners run into edges. Stopped early, this is an offset. Run to the end,
//! the corners' tracks are the straight skeleton of Aichholzer and Aurenhammer (1996).
//!
//! It looks for the next event afresh after each one. That is cubic in the corners, but it needs no
//! queue to keep valid when many events coincide, as they do wherever walls are square.

use super::Polygon;
use glam::DVec2;

/// Two edges are parallel if the sine of the angle between them is under this.
const PARALLEL_SINE: f64 = 1e-6;
/// Points that are nearer than this, in metres, touch.
const TOUCHING_M: f64 = 1e-7;
/// A gap that closes more slowly than this stays open.
const MIN_CLOSING_SPEED: f64 = 1e-7;
/// An exact run has under three events for each corner. More means that rounding has made a loop.
const MAX_EVENTS_PER_CORNER: usize = 8;

/// The line of one of the polygon's edges.
#[derive(Clone, Copy)]
struct MovingEdge {
    direction: DVec2,
    speed: f64,
}

/// A corner of the wavefront. `incoming` and `outgoing` are indices of edges.
#[derive(Clone, Copy)]
struct MovingCorner {
    at: DVec2,
    /// `None` between parallel edges, where the corner crosses one of them at once.
    velocity: Option<DVec2>,
    /// The node where its track began.
    node: usize,
    incoming: usize,
    outgoing: usize,
    previous: usize,
    next: usize,
    is_alive: bool,
}

/// The path of a corner between two nodes. It parts the areas that two edges have swept.
#[derive(Clone, Copy)]
pub(super) struct Track {
    pub from: usize,
    pub to: usize,
    pub incoming: usize,
    pub outgoing: usize,
}

enum Event {
    /// The edge that starts at this corner has shrunk to nothing.
    Collapse(usize),
    /// A reflex corner has run into the edge that starts at another corner.
    Split { reflex: usize, edge_start: usize },
}

pub(super) struct Wavefront {
    edges: Vec<MovingEdge>,
    corners: Vec<MovingCorner>,
    /// The polygon's corners in order, and then the place of each event.
    pub nodes: Vec<DVec2>,
    pub tracks: Vec<Track>,
}

impl Wavefront {
    /// Starts from a polygon whose labels are its edges' speeds. None may be negative.
    pub fn new(polygon: &Polygon<f32>) -> Self {
        let nodes = Vec::from_iter(polygon.points().map(|point| point.as_dvec2()));
        let edges = polygon.edges().map(|edge| MovingEdge {
            direction: (edge.to.as_dvec2() - edge.from.as_dvec2()).normalize_or(DVec2::X),
            speed: edge.label.into(),
        });
        let mut front = Self {
            edges: edges.collect(),
            corners: Vec::with_capacity(2 * nodes.len()),
            tracks: Vec::with_capacity(3 * nodes.len()),
            nodes,
        };
        for ring in &polygon.rings {
            let first = front.corners.len();
            for index in 0..ring.len() {
                let previous = first + (index + ring.len() - 1) % ring.len();
                let next = first + (index + 1) % ring.len();
                let corner =
                    front.corner_at(first + index, [previous, first + index], [previous, next]);
                front.corners.push(corner);
            }
        }
        front
    }

    /// Moves the edges for `duration`, or until none is left. Returns whether that went well.
    pub fn advance(&mut self, mut duration: f64) -> bool {
        for _ in 0..=MAX_EVENTS_PER_CORNER * self.edges.len() {
            if self.resolve_parallel_corner() {
                continue;
            }
            match self.next_event() {
                Some((delay, event)) if delay < duration => {
                    self.move_corners(delay);
                    duration -= delay;
                    match event {
                        Event::Collapse(corner) => {
                            let next = self.corners[corner].next;
                            self.merge(
                                corner,
                                self.corners[corner].at.midpoint(self.corners[next].at),
                            );
                        }
                        Event::Split { reflex, edge_start } => self.split(reflex, edge_start),
                    }
                }
                _ if duration.is_finite() => {
                    self.move_corners(duration);
                    return true;
                }
                _ => return self.alive().next().is_none(),
            }
        }
        false
    }

    /// Returns what is left of the outline. Each label is the index of an original edge.
    pub fn outline(&self) -> Polygon<usize> {
        let mut is_listed = vec![false; self.corners.len()];
        let mut rings = Vec::new();
        for (mut index, _) in self.alive() {
            let mut ring = Vec::new();
            while !is_listed[index] {
                is_listed[index] = true;
                let corner = &self.corners[index];
                ring.push(super::Corner {
                    at: corner.at.as_vec2(),
                    label: corner.outgoing,
                });
                index = corner.next;
            }
            if ring.len() >= 3 {
                rings.push(ring);
            }
        }
        Polygon { rings }
    }

    fn alive(&self) -> impl Iterator<Item = (usize, &MovingCorner)> {
        self.corners
            .iter()
            .enumerate()
            .filter(|(_, corner)| corner.is_alive)
    }

    fn corner_at(
        &self,
        node: usize,
        [incoming, outgoing]: [usize; 2],
        [previous, next]: [usize; 2],
    ) -> MovingCorner {
        let (before, after) = (self.edges[incoming], self.edges[outgoing]);
        let sine = before.direction.perp_dot(after.direction);
        let velocity = if sine.abs() >= PARALLEL_SINE {
            Some((after.direction * before.speed - before.direction * after.speed) / sine)
        } else if before.direction.dot(after.direction) > 0.0 && before.speed == after.speed {
            Some(before.direction.perp() * before.speed)
        } else {
            None
        };
        MovingCorner {
            at: self.nodes[node],
            velocity,
            node,
            incoming,
            outgoing,
            previous,
            next,
            is_alive: true,
        }
    }

    fn move_corners(&mut self, duration: f64) {
        for corner in &mut self.corners {
            corner.at += corner.velocity.unwrap_or_default() * duration;
        }
    }

    /// Slides one corner between parallel edges onto its neighbour. Returns whether there was one.
    fn resolve_parallel_corner(&mut self) -> bool {
        let Some((index, &corner)) = self.alive().find(|(_, corner)| corner.velocity.is_none())
        else {
            return false;
        };
        let (before, after) = (self.edges[corner.incoming], self.edges[corner.outgoing]);
        let [previous_at, next_at] =
            [corner.previous, corner.next].map(|other| self.corners[other].at);

        // Of edges in line, the faster takes over. Of edges face to face, the shorter goes.
        let goes_forward = if before.direction.dot(after.direction) > 0.0 {
            before.speed > after.speed
        } else {
            corner.at.distance_squared(next_at) < corner.at.distance_squared(previous_at)
        };
        if goes_forward {
            self.merge(index, next_at);
        } else {
            self.merge(corner.previous, previous_at);
        }
        true
    }

    /// Returns the earliest event, and the time until it.
    fn next_event(&self) -> Option<(f64, Event)> {
        let mut earliest: Option<(f64, Event)> = None;
        for (index, corner) in self.alive() {
            let next = &self.corners[corner.next];
            let direction = self.edges[corner.outgoing].direction;
            let shrinking = direction.dot(corner.velocity? - next.velocity?);
            if shrinking > MIN_CLOSING_SPEED {
                let delay = direction.dot(next.at - corner.at).max(0.0) / shrinking;
                if earliest.as_ref().is_none_or(|(best, _)| delay < *best) {
                    earliest = Some((delay, Event::Collapse(index)));
                }
            }
        }

        for (reflex, corner) in self.alive() {
            let turn = self.edges[corner.incoming]
                .direction
                .perp_dot(self.edges[corner.outgoing].direction);
            if turn > -PARALLEL_SINE {
                continue;
            }
            for (edge_start, _) in self.alive() {
                // A collapse that is as early goes first, since it leaves less to untangle.
                if let Some(delay) = self.time_to_hit(corner, edge_start)
                    && earliest
                        .as_ref()
                        .is_none_or(|(best, _)| delay + TOUCHING_M < *best)
                {
                    earliest = Some((delay, Event::Split { reflex, edge_start }));
                }
            }
        }
        earliest
    }

    /// Returns the time until a corner runs into the edge that starts at another, if it ever does.
    fn time_to_hit(&self, corner: &MovingCorner, edge_start: usize) -> Option<f64> {
        let start = &self.corners[edge_start];
        let end = &self.corners[start.next];
        if start.outgoing == corner.incoming || start.outgoing == corner.outgoing {
            return None;
        }
        let MovingEdge { direction, speed } = self.edges[start.outgoing];
        let gap = direction.perp().dot(corner.at - start.at);
        let closing = speed - direction.perp().dot(corner.velocity?);
        if gap < -TOUCHING_M || closing < MIN_CLOSING_SPEED {
            return None;
        }

        let delay = gap.max(0.0) / closing;
        let along =
            |corner: &MovingCorner| Some(direction.dot(corner.at + corner.velocity? * delay));
        let hit = along(corner)?;
        (hit > along(start)? - TOUCHING_M && hit < along(end)? + TOUCHING_M).then_some(delay)
    }

    fn add_node(&mut self, at: DVec2) -> usize {
        self.nodes.push(at);
        self.nodes.len() - 1
    }

    /// Ends a corner's track at a node, and takes the corner out of the wavefront.
    fn retire(&mut self, corner: usize, node: usize) {
        let MovingCorner {
            node: from,
            incoming,
            outgoing,
            ..
        } = self.corners[corner];
        self.corners[corner].is_alive = false;
        self.tracks.push(Track {
            from,
            to: node,
            incoming,
            outgoing,
        });
    }

    /// Puts a new corner between two others, and returns its index.
    fn insert(&mut self, node: usize, [previous, next]: [usize; 2]) -> usize {
        let edges = [self.corners[previous].outgoing, self.corners[next].incoming];
        let index = self.corners.len();
        self.corners
            .push(self.corner_at(node, edges, [previous, next]));
        self.corners[previous].next = index;
        self.corners[next].previous = index;
        index
    }

    /// Replaces a corner and the next with one corner.
    fn merge(&mut self, first: usize, at: DVec2) {
        let MovingCorner {
            previous,
            next: second,
            ..
        } = self.corners[first];
        let node = self.add_node(at);
        self.retire(first, node);
        self.retire(second, node);
        if previous != second {
            let merged = self.insert(node, [previous, self.corners[second].next]);
            self.close_if_flat(merged);
        }
    }

    /// Cuts the outline in two where a reflex corner has reached an edge, or joins a hole to it.
    fn split(&mut self, reflex: usize, edge_start: usize) {
        let MovingCorner {
            at, previous, next, ..
        } = self.corners[reflex];
        let edge_end = self.corners[edge_start].next;
        let node = self.add_node(at);
        self.retire(reflex, node);
        for corner in [
            self.insert(node, [previous, edge_end]),
            self.insert(node, [edge_start, next]),
        ] {
            self.close_if_flat(corner);
        }
    }

    /// Ends a ring that has only two corners left, which are the ends of a ridge.
    fn close_if_flat(&mut self, corner: usize) {
        let MovingCorner {
            previous,
            next,
            is_alive,
            ..
        } = self.corners[corner];
        if is_alive && previous == next {
            let node = self.add_node(self.corners[next].at);
            self.retire(corner, node);
            self.retire(next, node);
        }
    }
}
