//! Paves the streets, stairs, squares and roads, draping them over the finished ground.
//!
//! Each becomes instances of a mesh generator. Streets and roads are also recorded in the layout,
//! the description of the world that game logic reads. A way is one stretch of street or road, or
//! one bridge.

use super::area::AreaBuilder;
use super::placement::{along, rounded_line, short_sections};
use super::waterside::build_bridge;
use crate::generate::ways::{NetworkRoad, RoadNetwork};
use crate::project::Roadway;
use glam::{Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::catalogue::Place;
use worldloom_runtime::geometry::{HeightField, Key, OrientedRect, polyline};
use worldloom_runtime::world::Category;
use worldloom_runtime::world::layout::{self, StreetKind};

// How far each kind of paving lies above the ground. The lifts differ so that overlapping surfaces
// do not z-fight.
pub const SQUARE_LIFT_M: f32 = 0.24;
const MAIN_LIFT_M: f32 = 0.2;
const SECONDARY_LIFT_M: f32 = 0.17;
const ROAD_LIFT_M: f32 = 0.16;
const LINK_LIFT_M: f32 = 0.14;
const ACCESS_LIFT_M: f32 = 0.11;

/// Steeper than this, a street has stairs.
const MAX_GRADE: f32 = 0.24;
/// How far paving may stray from the ground between two of its points.
const MAX_SAG_M: f32 = 0.06;
const MIN_SEGMENT_M: f32 = 1.8;
const SQUARE_SEGMENT_M: f32 = 4.0;

/// Builds a town's street. Returns a part for each stretch with stairs, and for each without.
pub fn build_street(area: &mut AreaBuilder, way: &Roadway) -> Vec<layout::Street> {
    let lift_m = lift_m(way.kind);
    if let Some(water_m) = way.water_m {
        let deck = build_bridge(area, way, water_m, lift_m);
        return vec![street_part(way, way.kind, &deck)];
    }

    let surface = draped(area.ground, way, lift_m);
    let mut parts = Vec::new();
    let mut first = 0;
    for run in segments_with_stairs(&surface).chunk_by(|a, b| a == b) {
        let points = &surface[first..=first + run.len()];
        first += run.len();

        let has_stairs = run[0];
        if has_stairs {
            pave(area, Place::Stairs, points, way.width_m, lift_m);
            parts.push(street_part(way, StreetKind::Stairs, points));
        } else {
            pave(area, Place::Street, points, way.width_m, lift_m);
            parts.push(street_part(way, way.kind, points));
        }
    }
    parts
}

/// Paves a square as one wide street, from its back to its front.
pub fn build_square(area: &mut AreaBuilder, square: &OrientedRect) {
    let ends = [-0.5, 0.5].map(|fraction| square.point(Vec2::Y * fraction * square.size.y));
    let points: Vec<Vec3> = polyline::subdivided(&ends, SQUARE_SEGMENT_M)
        .into_iter()
        .map(|at_m| area.ground.point_at(at_m))
        .collect();
    pave(area, Place::Street, &points, square.size.x, SQUARE_LIFT_M);
}

/// Builds each way of a network once, although several roads may share it, and lists each road in
/// the layout from end to end.
pub fn build_roads(area: &mut AreaBuilder, network: &RoadNetwork) {
    let mut surfaces = Vec::new();
    for way in &network.ways {
        surfaces.push(build_road_way(area, way));
    }

    for road in &network.roads {
        let Some(first_part) = road.parts.first() else {
            continue;
        };
        area.layout.roads.push(layout::Road {
            id: road.id.clone(),
            from: road.from.clone(),
            to: road.to.clone(),
            width_m: network.ways[first_part.way].width_m,
            points: rounded_line(&joined_surface(road, &surfaces)),
        });
    }
}

/// Builds one stretch or bridge of a road, and returns the line of its surface.
fn build_road_way(area: &mut AreaBuilder, way: &Roadway) -> Vec<Vec3> {
    if let Some(water_m) = way.water_m {
        return build_bridge(area, way, water_m, lift_m(way.kind));
    }

    let place = match way.kind {
        StreetKind::Main => Place::Road,
        _ => Place::Street,
    };
    let surface = draped(area.ground, way, ROAD_LIFT_M);
    pave(area, place, &surface, way.width_m, ROAD_LIFT_M);
    surface
}

/// Returns the line of a whole road, from the surfaces of its network's ways.
fn joined_surface(road: &NetworkRoad, surfaces: &[Vec<Vec3>]) -> Vec<Vec3> {
    let mut points = Vec::new();
    for part in &road.parts {
        // Each part starts where the one before it ends.
        points.pop();
        let surface = surfaces[part.way].iter();
        if part.is_backwards {
            points.extend(surface.rev());
        } else {
            points.extend(surface);
        }
    }
    points
}

fn lift_m(kind: StreetKind) -> f32 {
    match kind {
        StreetKind::Main => MAIN_LIFT_M,
        StreetKind::Secondary => SECONDARY_LIFT_M,
        StreetKind::Link | StreetKind::Stairs => LINK_LIFT_M,
        StreetKind::Access => ACCESS_LIFT_M,
    }
}

/// Returns a way's line, with as many points as it takes to follow the ground, and lifted above it.
fn draped(ground: &HeightField, way: &Roadway, lift_m: f32) -> Vec<Vec3> {
    let mut points = ground.drape(&way.points, way.width_m / 2.0, MAX_SAG_M, MIN_SEGMENT_M);
    for point in &mut points {
        *point += Vec3::Y * lift_m;
    }
    points
}

/// Returns whether each segment of a line has stairs. Steep segments do, and so does a single
/// gentle segment between two steep ones.
fn segments_with_stairs(points: &[Vec3]) -> Vec<bool> {
    let mut steep = Vec::new();
    for pair in points.windows(2) {
        let climb_m = (pair[1].y - pair[0].y).abs();
        steep.push(climb_m > MAX_GRADE * pair[0].xz().distance(pair[1].xz()));
    }

    let mut stepped = steep.clone();
    for segment in 1..steep.len().saturating_sub(1) {
        stepped[segment] |= steep[segment - 1] && steep[segment + 1];
    }
    stepped
}

fn pave(area: &mut AreaBuilder, place: Place, points: &[Vec3], width_m: f32, lift_m: f32) {
    for section in short_sections(points) {
        let placement = along(section, Key::default(), &[width_m, lift_m]);
        area.fill(place, Category::Streets, placement);
    }
}

fn street_part(way: &Roadway, kind: StreetKind, points: &[Vec3]) -> layout::Street {
    layout::Street {
        id: way.id.clone(),
        kind,
        width_m: way.width_m,
        points: rounded_line(points),
    }
}
