//! Paves the streets, stairs and squares, draping them over the finished ground.
//!
//! Each becomes instances of a mesh generator. Streets are also recorded in the layout,
//! the description of the world that game logic reads. A way is one stretch of street or road, or
//! one bridge.

use super::area::AreaBuilder;
use super::placement::{along, outline_within, rounded_line, short_sections, standing};
use super::waterside::build_bridge;
use crate::generate::shapes::smallest_rect;
use crate::generate::towns::PlannedTown;
use crate::project::Roadway;
use glam::{Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::catalogue::Place;
use worldloom_runtime::geometry::{HeightField, Key, OrientedRect, polyline};
use worldloom_runtime::world::Category;
use worldloom_runtime::world::layout::{self, StreetKind};

/// How far paving lies above the ground where streets meet in junctions, and a pavement beside it.
pub const LEVEL_LIFT_M: f32 = 0.18;
const PAVEMENT_LIFT_M: f32 = 0.3;
// Where streets are laid whole, their lifts differ so that the overlapping surfaces do not z-fight.
pub const SQUARE_LIFT_M: f32 = 0.24;
const MAIN_LIFT_M: f32 = 0.2;
const SECONDARY_LIFT_M: f32 = 0.17;
const LINK_LIFT_M: f32 = 0.14;
const ACCESS_LIFT_M: f32 = 0.11;

/// Steeper than this, a street has stairs.
const MAX_GRADE: f32 = 0.24;
/// How far paving may stray from the ground between two of its points.
const MAX_SAG_M: f32 = 0.06;
const MIN_SEGMENT_M: f32 = 1.8;
const SQUARE_SEGMENT_M: f32 = 4.0;

/// A stretch of a street's surface that is all stairs, or has none.
struct Flight {
    has_stairs: bool,
    points: Vec<Vec3>,
}

fn flights(ground: &HeightField, way: &Roadway, lift_m: f32) -> Vec<Flight> {
    let surface = draped(ground, way, lift_m);
    let mut flights = Vec::new();
    let mut first = 0;
    for run in segments_with_stairs(&surface).chunk_by(|a, b| a == b) {
        flights.push(Flight {
            has_stairs: run[0],
            points: surface[first..=first + run.len()].to_vec(),
        });
        first += run.len();
    }
    flights
}

/// Builds a town's streets and squares. Returns a part for each stretch with stairs, and for each
/// without.
pub fn build_streets(area: &mut AreaBuilder, town: &PlannedTown) -> Vec<layout::Street> {
    let paving = town.surfaces.paving.as_ref();
    let mut parts = Vec::new();
    for way in &town.plan.streets {
        let lift_m = if paving.is_some() {
            LEVEL_LIFT_M
        } else {
            lift_m(way.kind)
        };
        if let Some(water_m) = way.water_m {
            parts.push(street_part(
                way,
                way.kind,
                &build_bridge(area, way, water_m, lift_m),
            ));
            continue;
        }
        for Flight { has_stairs, points } in flights(area.ground, way, lift_m) {
            parts.push(street_part(
                way,
                if has_stairs {
                    StreetKind::Stairs
                } else {
                    way.kind
                },
                &points,
            ));
        }
        if paving.is_none() {
            build_ribbon(area, way, lift_m);
        }
    }

    let Some(paving) = paving else {
        return parts;
    };
    for ribbon in &paving.ribbons {
        build_ribbon(area, ribbon, LEVEL_LIFT_M);
    }
    for patch in &paving.patches {
        build_patch(area, Place::Paving, patch);
    }
    for pavement in &town.plan.pavements {
        let surface = draped(area.ground, pavement, PAVEMENT_LIFT_M);
        pave(
            area,
            Place::Pavement,
            &surface,
            pavement.width_m,
            PAVEMENT_LIFT_M,
        );
    }
    parts
}

fn build_ribbon(area: &mut AreaBuilder, way: &Roadway, lift_m: f32) {
    for Flight { has_stairs, points } in flights(area.ground, way, lift_m) {
        let place = if has_stairs {
            Place::Stairs
        } else {
            Place::Street
        };
        pave(area, place, &points, way.width_m, lift_m);
    }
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

/// Paves a junction, a square or a site's yard. It is laid as a wide street if no role fills
/// `place`.
pub fn build_patch(area: &mut AreaBuilder, place: Place, outline: &[Vec2]) {
    let Some(bounds) = smallest_rect(outline) else {
        return;
    };
    if area.usual_role(place).is_none() {
        return build_square(area, &bounds);
    }
    let mut placement = standing(
        area.ground.point_at(bounds.centre),
        bounds.facing,
        Key::default(),
        &[LEVEL_LIFT_M],
    );
    placement.values.insert(0, outline_within(&bounds, outline));
    area.fill(place, Category::Streets, placement);
}

pub fn lift_m(kind: StreetKind) -> f32 {
    match kind {
        StreetKind::Main => MAIN_LIFT_M,
        StreetKind::Secondary => SECONDARY_LIFT_M,
        StreetKind::Link | StreetKind::Stairs => LINK_LIFT_M,
        StreetKind::Access => ACCESS_LIFT_M,
    }
}

/// Returns a way's line, with as many points as it takes to follow the ground, and lifted above it.
pub fn draped(ground: &HeightField, way: &Roadway, lift_m: f32) -> Vec<Vec3> {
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

pub fn pave(area: &mut AreaBuilder, place: Place, points: &[Vec3], width_m: f32, lift_m: f32) {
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
