//! The straight skeleton: which part of a polygon each edge sweeps as they all move inwards. Lifted
//! by its distance from its edge, each part is one slope of a roof.

use super::wavefront::Wavefront;
use super::{Corner, Edge, Polygon, signed_area};
use crate::geometry::Key;

/// How far the corners are shaken on each attempt, in metres. Shaking parts events that coincide.
const SHAKES_M: [f32; 4] = [0.0, 2e-4, 1e-3, 3e-3];
/// How far a corner of a face may lie from where its neighbours say that it should.
const TOLERANCE_M: f32 = 0.02;
/// How much of the polygon's area the faces may miss, or cover twice.
const AREA_TOLERANCE: f32 = 1e-3;

/// A corner of a face. Its label is the edge whose face lies beyond the side that starts there, or
/// `None` if that side is on the polygon's outline.
pub type SkeletonCorner = Corner<Option<usize>>;

/// A polygon, divided among its edges.
#[derive(Debug, Clone)]
pub struct Skeleton {
    /// The polygon's edges, which are labelled with their speeds.
    pub edges: Vec<Edge<f32>>,
    /// The anticlockwise outline of what each edge sweeps. That of an edge that stays has no area.
    pub faces: Vec<Vec<SkeletonCorner>>,
}

impl Skeleton {
    /// Divides a polygon whose labels are its edges' speeds: 1, or 0 for an edge that stays, such
    /// as a gable. Returns `None` if the result does not tile the polygon.
    pub fn of(polygon: &Polygon<f32>) -> Option<Self> {
        SHAKES_M.into_iter().find_map(|shake_m| {
            let mut shaken = polygon.clone();
            if shake_m > 0.0 {
                for (corner, index) in shaken.rings.iter_mut().flatten().zip(0..) {
                    corner.at += (Key::new(index).unit_pair() - 0.5) * shake_m;
                }
            }
            Self::trace(&shaken).filter(|skeleton| skeleton.tiles(shaken.area()))
        })
    }

    /// Returns how far a point is from the line of an edge, towards the inside.
    pub fn depth(&self, edge: usize, point: glam::Vec2) -> f32 {
        let edge = &self.edges[edge];
        edge.outward().dot(edge.from - point)
    }

    /// Returns the greatest distance that any edge moves.
    pub fn greatest_depth(&self) -> f32 {
        let mut greatest = 0.0_f32;
        for (edge, face) in self.faces.iter().enumerate() {
            for corner in face {
                greatest = greatest.max(self.depth(edge, corner.at));
            }
        }
        greatest
    }

    fn trace(polygon: &Polygon<f32>) -> Option<Self> {
        let mut front = Wavefront::new(polygon);
        if !front.advance(f64::INFINITY) {
            return None;
        }
        let mut faces = Vec::with_capacity(polygon.corner_count());
        for ring in &polygon.rings {
            let first = faces.len();
            for index in 0..ring.len() {
                faces.push(face_of(
                    &front,
                    first + index,
                    first + (index + 1) % ring.len(),
                )?);
            }
        }
        Some(Self {
            edges: polygon.edges().collect(),
            faces,
        })
    }

    /// Returns whether the faces cover the area once, and meet each other at one height.
    fn tiles(&self, area: f32) -> bool {
        let covered: f32 = self.faces.iter().map(|face| signed_area(face).abs()).sum();
        let is_sound = |edge: usize| {
            let own = &self.edges[edge];
            self.faces[edge].iter().all(|corner| {
                let depth = self.depth(edge, corner.at);
                match corner.label {
                    // An edge that stays must not grow into the polygon.
                    _ if own.label == 0.0 => own.distance_to(corner.at) < TOLERANCE_M,
                    Some(other) if self.edges[other].label > 0.0 => {
                        depth > -TOLERANCE_M
                            && (depth - self.depth(other, corner.at)).abs() < TOLERANCE_M
                    }
                    _ => depth > -TOLERANCE_M,
                }
            })
        };
        (covered - area).abs() <= AREA_TOLERANCE * area && (0..self.faces.len()).all(is_sound)
    }
}

/// Follows the tracks round an edge's face, from the node at the edge's end back to its start.
fn face_of(front: &Wavefront, edge: usize, end_node: usize) -> Option<Vec<SkeletonCorner>> {
    let mut face = vec![Corner {
        at: front.nodes[edge].as_vec2(),
        label: None,
    }];
    let mut node = end_node;
    while node != edge {
        let (next, beyond) = front.tracks.iter().find_map(|track| {
            if track.incoming == track.outgoing {
                None
            } else if track.incoming == edge && track.from == node {
                Some((track.to, track.outgoing))
            } else if track.outgoing == edge && track.to == node {
                Some((track.from, track.incoming))
            } else {
                None
            }
        })?;
        if face.len() > front.tracks.len() {
            return None;
        }
        face.push(Corner {
            at: front.nodes[node].as_vec2(),
            label: Some(beyond),
        });
        node = next;
    }
    Some(face)
}
