//! What streets and roads have in common. Both are "ways": lines with a width, which are routed
//! over the land, bridged over water, and cut into the ground.

mod bridges;
mod detours;
mod earthworks;
mod index;
mod network;
mod paving;
mod router;
mod routing;

pub use bridges::bridged;
pub use detours::Detour;
pub use earthworks::{Earthworks, LevellingReach};
pub use index::WayIndex;
pub use network::{Ferry, NetworkRoad, RoadNetwork, RoadPart};
pub use paving::Paving;
pub use router::{Aim, Router, Searches};
pub use routing::{CLOSED, CellCost, GroundCosts, Lattice, Terminal};

use crate::project::{Line, PieceKind, Project};
use glam::Vec2;
use worldloom_runtime::geometry::OrientedRect;

pub const ROAD_WIDTH_M: f32 = 4.5;
/// Two points of a drawn line that are nearer than this count as one.
const MIN_DRAWN_SEGMENT_M: f32 = 0.05;

/// Returns a rectangle for each segment of a line of this width. Each extends past its segment's
/// ends, to cover the outside of a bend.
pub fn strips(line: &[Vec2], width_m: f32) -> impl Iterator<Item = OrientedRect> {
    line.windows(2)
        .map(move |pair| OrientedRect::along(pair[0], pair[1], 0.0).grown(width_m / 2.0))
}

/// Drops each point that lies nearer than `min_gap_m` to the last one kept.
pub fn merge_close_points(points: &mut Vec<Vec2>, min_gap_m: f32) {
    points.dedup_by(|next, kept| next.distance(*kept) < min_gap_m);
}

/// Returns the outlines of the placed buildings that roads go round. In format 1 they went through.
pub fn placed_buildings(project: &Project) -> Vec<Vec<Vec2>> {
    let pieces = project.overrides.pieces.iter();
    let buildings =
        pieces.filter(|piece| piece.kind == PieceKind::Building && !project.has_format_1_plans);
    buildings
        .map(|piece| piece.corners_m(project.size_m()))
        .collect()
}

/// Returns a line that the designer drew, in world metres and without repeated points.
pub fn drawn_line_m(project: &Project, line: &Line) -> Vec<Vec2> {
    let size_m = project.size_m();
    let mut points = line.points.iter().map(|&point| point * size_m).collect();
    merge_close_points(&mut points, MIN_DRAWN_SEGMENT_M);
    points
}
