//! Prepares a footprint that the designer drew for its generator: finds its party walls and its
//! door, and measures it from the building's own middle.

use crate::project::{EdgeKind, Piece, PieceKind};
use glam::{Vec2, Vec3};
use worldloom_runtime::geometry::OrientedRect;
use worldloom_runtime::geometry::polygon::{Corner, Edge, Polygon};
use worldloom_runtime::weave::{FaceKind, Value, limits};

/// Two walls are a party wall if they are nearer than this.
const PARTY_GAP_M: f32 = 0.35;
/// A wall is not divided into a shorter piece than this.
const MIN_PIECE_M: f32 = 0.5;

/// A drawn footprint, in world metres.
pub struct DrawnFootprint {
    pub polygon: Polygon<FaceKind>,
    /// The wall that has the door.
    pub front: Edge<EdgeKind>,
}

impl DrawnFootprint {
    /// Returns `None` for a piece with no outline. Any of `others` may stand against it.
    pub fn of(piece: &Piece, others: &[&Piece], world_m: Vec2) -> Option<Self> {
        let outline = piece.outline.as_ref()?;
        let bounds = piece.footprint(world_m);
        let reach_m = bounds.size.length() / 2.0 + PARTY_GAP_M;

        let mut neighbours = Vec::new();
        for other in others {
            let distance_m = (other.place * world_m).distance(bounds.centre);
            let is_near = distance_m < reach_m + (other.width_m + other.depth_m) / 2.0;
            if is_near && other.kind == PieceKind::Building && other.id != piece.id {
                neighbours.push(polygon_of(other, world_m));
            }
        }

        let drawn = outline.polygon_m(&bounds);
        // Each ring is closed by one more point.
        let mut spare_corners = limits::POLYGON_CORNERS - drawn.corner_count() - drawn.rings.len();
        let mut polygon = Polygon::default();
        for ring in &drawn.rings {
            let mut corners = Vec::new();
            for edge in (Polygon {
                rings: vec![ring.clone()],
            })
            .edges()
            {
                let mut pieces = divide(&edge, &neighbours);
                pieces.truncate(spare_corners + 1);
                spare_corners -= pieces.len() - 1;
                corners.extend(pieces);
            }
            polygon.rings.push(corners);
        }
        Some(Self {
            polygon,
            front: outline.front_m(&bounds)?,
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

fn polygon_of(piece: &Piece, world_m: Vec2) -> Polygon<EdgeKind> {
    let bounds = piece.footprint(world_m);
    match &piece.outline {
        Some(outline) => outline.polygon_m(&bounds),
        None => Polygon::through(bounds.corners(), None),
    }
}

/// Returns the start of each stretch of an edge. One of no kind is divided where neighbours end.
fn divide(edge: &Edge<EdgeKind>, neighbours: &[Polygon<EdgeKind>]) -> Vec<Corner<FaceKind>> {
    if let Some(label) = edge.label {
        return vec![Corner {
            at: edge.from,
            label,
        }];
    }
    let mut stops_m = vec![0.0, edge.length()];
    for corner in neighbours.iter().flat_map(Polygon::points) {
        let along_m = edge.direction().dot(corner - edge.from);
        let is_new = stops_m
            .iter()
            .all(|stop_m| (stop_m - along_m).abs() > MIN_PIECE_M);
        if is_new && edge.distance_to(corner) < PARTY_GAP_M {
            stops_m.push(along_m);
        }
    }
    stops_m.sort_by(f32::total_cmp);

    let point = |along_m: f32| edge.from + edge.direction() * along_m;
    let mut corners: Vec<Corner<FaceKind>> = Vec::new();
    for &[from_m, to_m] in stops_m.array_windows() {
        let outside = point(from_m.midpoint(to_m)) + edge.outward() * PARTY_GAP_M;
        let is_party = neighbours
            .iter()
            .any(|neighbour| neighbour.contains(outside));
        let label = if is_party {
            FaceKind::Party
        } else {
            FaceKind::Yard
        };
        if corners.last().is_none_or(|last| last.label != label) {
            corners.push(Corner {
                at: point(from_m),
                label,
            });
        }
    }
    corners
}
