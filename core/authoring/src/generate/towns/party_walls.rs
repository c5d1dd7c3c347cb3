//! Finds a building's party walls: the stretches of its outline that a neighbour stands against.

use crate::project::{EdgeKind, TownPlan};
use glam::Vec2;
use worldloom_runtime::geometry::Buckets;
use worldloom_runtime::geometry::polygon::{Corner, Edge, Polygon, edge_of};
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::weave::{FaceKind, limits};

/// Two walls are a party wall if they are nearer than this.
pub const PARTY_GAP_M: f32 = 0.35;
/// A wall is not divided into a shorter piece than this.
const MIN_PIECE_M: f32 = 0.5;
const BUCKET_M: f32 = 24.0;

/// Gives a kind to each edge that has none, dividing it where the outlines of `neighbours` end.
pub fn with_party_walls(outline: &Polygon<EdgeKind>, neighbours: &[&[Vec2]]) -> Polygon<FaceKind> {
    // Each ring is closed by one more point.
    let mut spare_corners = limits::POLYGON_CORNERS - outline.corner_count() - outline.rings.len();
    let mut polygon = Polygon::default();
    for ring in &outline.rings {
        let mut corners = Vec::new();
        for index in 0..ring.len() {
            let mut pieces = divide(&edge_of(ring, index), neighbours);
            pieces.truncate(spare_corners + 1);
            spare_corners -= pieces.len() - 1;
            corners.extend(pieces);
        }
        polygon.rings.push(corners);
    }
    polygon
}

/// Returns the walls of each lot that has an outline. `placed` are the designer's buildings.
pub fn of_lots(plan: &TownPlan, placed: &[Vec<Vec2>]) -> Vec<Option<Polygon<FaceKind>>> {
    let outlines = Vec::from_iter(plan.lots.iter().map(|lot| lot.corners()));
    let mut index = Buckets::new(BUCKET_M, 2.0 * plan.rim_m());
    for (number, lot) in plan.lots.iter().enumerate() {
        index.insert(lot.footprint.centre, lot.footprint.half_extent(), number);
    }

    let mut walls = Vec::new();
    for (number, lot) in plan.lots.iter().enumerate() {
        walls.push(lot.outline.as_ref().map(|outline| {
            let reach = lot.footprint.grown(PARTY_GAP_M);
            let near = index
                .near(reach.centre, reach.half_extent())
                .filter(|&&other| other != number && plan.lots[other].footprint.overlaps(&reach));
            let mut neighbours = Vec::from_iter(near.map(|&other| &outlines[other][..]));
            neighbours.extend(placed.iter().map(Vec::as_slice).filter(|corners| {
                corners[0].distance(reach.centre) < reach.size.length() + polyline::length(corners)
            }));
            with_party_walls(
                &outline.relabelled(|_, kind| Some(kind).filter(|&kind| kind == FaceKind::Street)),
                &neighbours,
            )
        }));
    }
    walls
}

/// Returns the start of each stretch of an edge. One of no kind is divided where neighbours end.
fn divide(edge: &Edge<EdgeKind>, neighbours: &[&[Vec2]]) -> Vec<Corner<FaceKind>> {
    if let Some(label) = edge.label {
        return vec![Corner {
            at: edge.from,
            label,
        }];
    }
    let mut stops_m = vec![0.0, edge.length()];
    for &corner in neighbours.iter().copied().flatten() {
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
            .any(|neighbour| polyline::encloses(neighbour, outside));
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
