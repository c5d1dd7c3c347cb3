//! Prepares a footprint of any outline for its generator: finds its party walls and its
//! door, and measures it from the building's own middle.

use crate::generate::towns::{PARTY_GAP_M, with_party_walls};
use crate::project::{Lot, Piece, PieceKind};
use glam::{Vec2, Vec3};
use worldloom_runtime::geometry::OrientedRect;
use worldloom_runtime::geometry::polygon::{Edge, Polygon};
use worldloom_runtime::weave::{FaceKind, Value};

/// A footprint that is no plain rectangle, in world metres.
pub struct DrawnFootprint {
    /// Its walls, each divided wherever a neighbour's party wall ends.
    pub polygon: Polygon<FaceKind>,
    /// Its own corners, which no neighbour changes.
    pub outline: Polygon<()>,
    /// The wall that has the door.
    pub front: Edge<FaceKind>,
}

impl DrawnFootprint {
    /// Returns `None` for a piece with no outline. Any of `others` and `lots` may stand against it.
    pub fn of(piece: &Piece, others: &[&Piece], lots: &[Lot], world_m: Vec2) -> Option<Self> {
        let outline = piece.outline.as_ref()?;
        let bounds = piece.footprint(world_m);
        let reach = bounds.grown(PARTY_GAP_M);

        let mut neighbours = Vec::new();
        for other in others
            .iter()
            .filter(|other| other.kind == PieceKind::Building && other.id != piece.id)
        {
            if other.footprint(world_m).overlaps(&reach) {
                neighbours.push(other.corners_m(world_m));
            }
        }
        neighbours.extend(
            lots.iter()
                .filter(|lot| lot.footprint.overlaps(&reach))
                .map(Lot::corners),
        );
        let front = outline.front_m(&bounds)?;
        Some(Self {
            outline: outline.polygon_m(&bounds).relabelled(|_, _| ()),
            polygon: with_party_walls(
                &outline.polygon_m(&bounds),
                &Vec::from_iter(neighbours.iter().map(Vec::as_slice)),
            ),
            front: Edge {
                from: front.from,
                to: front.to,
                label: FaceKind::Street,
            },
        })
    }

    /// Returns the values that its generator needs, by the names of its properties.
    pub fn values(&self, bounds: &OrientedRect) -> [(&'static str, Value); 4] {
        let local = |at_m: Vec2, y: f32| {
            let offset = at_m - bounds.centre;
            Vec3::new(offset.dot(bounds.right()), y, offset.dot(bounds.facing))
        };
        let mut points = Vec::new();
        for ring in &self.polygon.rings {
            let closed = ring.iter().chain(ring.first());
            points.extend(closed.map(|corner| local(corner.at, f32::from(corner.label as u8))));
        }
        [
            (FOOTPRINT, Value::Points(points)),
            ("Drawn", Value::Number(1.0)),
            ("DoorAt", Value::Vector(local(self.front.middle(), 0.0))),
            ("Frontage", Value::Number(self.front.length())),
        ]
    }
}

/// The property that a blueprint needs, to be built on a drawn footprint.
pub const FOOTPRINT: &str = "Footprint";
