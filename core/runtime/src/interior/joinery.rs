//! Measures out the pieces that a planned floor is built of: inner walls round their doors,
//! skirting, railings and beams.

use super::floor::{Floor, Stairs};
use super::rooms::{DOOR_SIZE_M, Layout, PARTITION_M, WallKind, extent, main_axis};
use crate::geometry::OrientedRect;
use crate::geometry::polygon::{Edge, Polygon};
use glam::Vec2;

/// An inner wall runs on this far into the wall that it meets, so that no gap shows.
const LAP_M: f32 = 0.05;
/// A door or a window is in a wall if it is this near to it.
const IN_WALL_M: f32 = 0.1;
const MIN_STRETCH_M: f32 = 0.02;
const RAILING_M: f32 = 1.0;
/// A stairwell needs no railing where a wall is nearer than this.
const RAILING_GAP_M: f32 = 0.35;
const MIN_BEAM_M: f32 = 0.8;
const MIN_BEAM_SPACING_M: f32 = 0.3;

/// A box whose width runs along a wall. Its heights are from its floor.
#[derive(Debug, Clone, Copy)]
pub struct Stretch {
    pub place: OrientedRect,
    pub bottom_m: f32,
    pub height_m: f32,
}

/// A door in some wall: the middle of its foot, and its width.
struct Gap {
    centre: Vec2,
    width_m: f32,
}

fn edge(from: Vec2, to: Vec2) -> Edge<()> {
    Edge {
        from,
        to,
        label: (),
    }
}

/// Returns a rectangle on part of a wall, which faces to the wall's left.
fn along(wall: &Edge<()>, [start_m, end_m]: [f32; 2], depth_m: f32) -> OrientedRect {
    OrientedRect {
        centre: wall.from + wall.direction() * start_m.midpoint(end_m),
        facing: -wall.outward(),
        size: Vec2::new(end_m - start_m, depth_m),
    }
}

/// Returns the stretches of a wall between the gaps in it, in metres along it.
fn between_gaps(wall: &Edge<()>, gaps: &[Gap]) -> Vec<[f32; 2]> {
    let mut ends_m = Vec::new();
    for gap in gaps
        .iter()
        .filter(|gap| wall.distance_to(gap.centre) < IN_WALL_M)
    {
        let middle_m = wall.direction().dot(gap.centre - wall.from);
        ends_m.extend([middle_m - gap.width_m / 2.0, middle_m + gap.width_m / 2.0]);
    }
    ends_m.sort_by(f32::total_cmp);
    ends_m.insert(0, 0.0);
    ends_m.push(wall.length());
    let stretches = ends_m.as_chunks::<2>().0.iter().copied();
    stretches
        .filter(|[start_m, end_m]| end_m - start_m > MIN_STRETCH_M)
        .collect()
}

fn inner_gaps(layout: &Layout) -> Vec<Gap> {
    let doors = layout.doorways.iter();
    doors
        .map(|door| Gap {
            centre: door.centre,
            width_m: DOOR_SIZE_M.x,
        })
        .collect()
}

pub fn doorways(layout: &Layout) -> Vec<Stretch> {
    let doors = layout.doorways.iter();
    doors
        .map(|door| Stretch {
            place: OrientedRect {
                centre: door.centre,
                facing: door.facing,
                size: DOOR_SIZE_M.with_y(PARTITION_M),
            },
            bottom_m: 0.0,
            height_m: DOOR_SIZE_M.y,
        })
        .collect()
}

/// Returns the inner walls beside their doors, and then over them.
pub fn partitions(layout: &Layout, floor: &Floor) -> Vec<Stretch> {
    // Their tops are hidden in the floor above, or behind the roof's lining.
    let top_m = floor.height_m - MIN_STRETCH_M;
    let gaps = inner_gaps(layout);
    let mut stretches = Vec::new();
    for &[from, to] in &layout.partitions {
        let lap = (to - from).normalize_or_zero() * LAP_M;
        let wall = edge(from - lap, to + lap);
        stretches.extend(between_gaps(&wall, &gaps).into_iter().map(|span| Stretch {
            place: along(&wall, span, PARTITION_M),
            bottom_m: 0.0,
            height_m: top_m,
        }));
    }
    let lintels = doorways(layout)
        .into_iter()
        .filter(|door| door.height_m < top_m);
    stretches.extend(lintels.map(|door| Stretch {
        bottom_m: door.height_m,
        height_m: top_m - door.height_m,
        ..door
    }));
    stretches
}

/// Returns the faces of every room's walls between its doors. Each is as high as its lowest sill.
pub fn skirtings(layout: &Layout, floor: &Floor) -> Vec<Stretch> {
    let mut gaps = inner_gaps(layout);
    gaps.extend(floor.entrances.iter().map(|door| Gap {
        centre: door.inner_foot(),
        width_m: door.size_m.x,
    }));

    let mut stretches = Vec::new();
    for side in layout.rooms.iter().flat_map(|room| room.outline.edges()) {
        let to_face = -side.outward() * side.label.face_m();
        let wall = edge(side.from + to_face, side.to + to_face);
        let windows = floor.windows.iter();
        let own = windows.filter(|window| wall.distance_to(window.inner_foot()) < IN_WALL_M);
        let height_m = own
            .map(|window| window.sill_m - floor.floor_m)
            .fold(floor.height_m, f32::min);
        stretches.extend(between_gaps(&wall, &gaps).into_iter().map(|span| Stretch {
            place: along(&wall, span, 0.0),
            bottom_m: 0.0,
            height_m,
        }));
    }
    stretches
}

/// Returns the railings round the well of the stairs that arrive on a floor.
pub fn railings(floor: &Floor) -> Vec<Stretch> {
    let Some(Stairs { place, .. }) = floor.arrival else {
        return Vec::new();
    };
    let [head_corner, foot_corner, foot_back, head_back] = place.corners();
    let mut sides = vec![
        edge(foot_corner, foot_back),
        edge(foot_back, head_back),
        edge(head_back, head_corner),
    ];
    sides.retain(|side| {
        let outward = (side.middle() - place.centre).normalize_or_zero();
        floor
            .outline
            .contains(side.middle() + outward * RAILING_GAP_M)
    });
    if floor.departures.iter().all(|stairs| stairs.place != place) {
        sides.push(edge(place.front(), foot_corner));
    }
    let railing = |side: &Edge<()>| Stretch {
        place: along(side, [0.0, side.length()], 0.0),
        bottom_m: 0.0,
        height_m: RAILING_M,
    };
    sides.iter().map(railing).collect()
}

/// Returns lines across the shorter way of a ceiling, about `spacing_m` apart.
pub fn beams(ceiling: &Polygon<()>, spacing_m: f32) -> Vec<OrientedRect> {
    let lengthwise = main_axis(&ceiling.relabelled(|_, ()| WallKind::Outer));
    let across = lengthwise.perp();
    let [first_m, last_m] = extent(ceiling.points(), lengthwise);
    let gaps = ((last_m - first_m) / spacing_m.max(MIN_BEAM_SPACING_M)).round();

    let mut beams = Vec::new();
    for line in 1..gaps as usize {
        let offset_m = first_m + (last_m - first_m) * line as f32 / gaps;
        let mut crossings_m = Vec::new();
        for side in ceiling.edges() {
            let [from_m, to_m] = [side.from, side.to].map(|end| end.dot(lengthwise) - offset_m);
            if (from_m > 0.0) != (to_m > 0.0) {
                crossings_m.push(
                    side.from
                        .lerp(side.to, from_m / (from_m - to_m))
                        .dot(across),
                );
            }
        }
        crossings_m.sort_by(f32::total_cmp);
        let line = edge(lengthwise * offset_m, lengthwise * offset_m + across);
        let spans = crossings_m.as_chunks::<2>().0.iter();
        let long_enough = spans.filter(|[start_m, end_m]| end_m - start_m > MIN_BEAM_M);
        beams.extend(long_enough.map(|&span| along(&line, span, 0.0)));
    }
    beams
}

/// Returns the section of each outer wall round a floor.
pub fn outer_walls(floor: &Floor, thickness_m: f32) -> Vec<[Vec2; 4]> {
    /// Keeps the mitre of a sharp corner short.
    const MIN_MITRE_DIVISOR: f32 = 0.3;
    let mitre = |first: &Edge<()>, second: &Edge<()>| {
        let (a, b) = (first.outward(), second.outward());
        (a + b) / (1.0 + a.dot(b)).max(MIN_MITRE_DIVISOR) * thickness_m
    };
    let section = |[before, wall, after]: [Edge<()>; 3]| {
        [
            wall.from,
            wall.from + mitre(&before, &wall),
            wall.to + mitre(&wall, &after),
            wall.to,
        ]
    };
    floor.outline.edges_with_neighbours().map(section).collect()
}
