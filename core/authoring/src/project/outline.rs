//! The footprint of a building that the designer drew, with a kind on each edge.

use glam::Vec2;
use worldloom_runtime::geometry::OrientedRect;
use worldloom_runtime::geometry::polygon::{Corner, Edge, Polygon};
use worldloom_runtime::weave::FaceKind;
use worldloom_runtime::world::layout::{Building, flat};

/// The kind of an edge. One with none is a party wall where another placed building stands against
/// it, and faces a yard elsewhere.
pub type EdgeKind = Option<FaceKind>;

/// A footprint in shares of its building's width and depth, so that it follows when the building is
/// moved, turned or resized. X runs to the right and Y to the front, both from -0.5 to 0.5.
#[derive(Debug, Clone, PartialEq)]
pub struct Outline {
    /// The outer ring, and then any courtyards, in the order and direction that they were drawn.
    pub rings: Vec<Vec<Corner<EdgeKind>>>,
}

impl Outline {
    /// The most corners in all. Party walls and courtyards add more, and the runtime has a limit.
    pub const MAX_CORNERS: usize = 120;

    /// Measures rings, which are in world metres, against a building's rectangle.
    pub fn within(bounds: &OrientedRect, mut rings: Vec<Vec<Corner<EdgeKind>>>) -> Self {
        for corner in rings.iter_mut().flatten() {
            let offset = corner.at - bounds.centre;
            let local = Vec2::new(offset.dot(bounds.right()), offset.dot(bounds.facing));
            corner.at = (local / bounds.size).clamp(Vec2::splat(-0.5), Vec2::splat(0.5));
        }
        Self { rings }
    }

    /// Returns the outline of a generated building. The wall with the door is on the street.
    pub fn of_building(building: &Building, bounds: &OrientedRect) -> Self {
        const ON_WALL_M: f32 = 0.05;
        let mut polygon =
            Polygon::through(building.footprint.iter().map(|&corner| corner.into()), None);
        let has_door = |edge: Edge<EdgeKind>| edge.distance_to(flat(building.door)) < ON_WALL_M;
        let front = polygon.edges().position(has_door);
        if let Some(front) = front {
            polygon.rings[0][front].label = Some(FaceKind::Street);
        }
        for courtyard in &building.courtyards {
            let corners = courtyard.iter().map(|&corner| corner.into());
            polygon.rings.extend(Polygon::through(corners, None).rings);
        }
        Self::within(bounds, polygon.rings)
    }

    /// Returns the rings in world metres, as they were drawn.
    pub fn rings_m(&self, bounds: &OrientedRect) -> Vec<Vec<Corner<EdgeKind>>> {
        let mut polygon = Polygon {
            rings: self.rings.clone(),
        };
        polygon.move_corners(|share| bounds.point(share * bounds.size));
        polygon.rings
    }

    /// Returns the footprint in world metres.
    pub fn polygon_m(&self, bounds: &OrientedRect) -> Polygon<EdgeKind> {
        Polygon::oriented(self.rings_m(bounds))
    }

    /// Returns the wall that has the door, in world metres: the longest on a street, among those
    /// that face the building's front.
    pub fn front_m(&self, bounds: &OrientedRect) -> Option<Edge<EdgeKind>> {
        const FACING_COSINE: f32 = 0.9;
        let rank = |edge: &Edge<EdgeKind>| {
            (
                edge.outward().dot(bounds.facing) > FACING_COSINE,
                edge.label == Some(FaceKind::Street),
            )
        };
        let polygon = self.polygon_m(bounds);
        polygon.edges().max_by(|a, b| {
            rank(a)
                .cmp(&rank(b))
                .then(a.length().total_cmp(&b.length()))
        })
    }
}
