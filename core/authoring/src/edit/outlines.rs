//! Checks a footprint that an edit draws, and fits a building round it.

use super::{checks, fields};
use crate::project::{EdgeKind, Outline, Piece, Project};
use glam::Vec2;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::polygon::{Corner, Edge, Polygon, ring_encloses, signed_area};
use worldloom_runtime::geometry::{OrientedRect, polyline};
use worldloom_runtime::weave::FaceKind;

/// The word for an edge whose kind follows from its neighbours.
pub const AUTOMATIC_EDGE: &str = "auto";
const MIN_AREA_M2: f32 = 2.0;
/// A wall that is shorter than this gets the door only if none is longer.
const DOOR_WALL_M: f32 = 2.5;

type Ring = Vec<Corner<EdgeKind>>;

/// Checks the points of a footprint and of its courtyards, and returns them as rings.
pub(super) fn rings(
    outline: &[Vec2],
    courtyards: &[Vec<Vec2>],
    project: &Project,
) -> Result<Vec<Ring>> {
    let mut rings = vec![ring("outline", outline, project)?];
    for points in courtyards {
        let court = ring("courtyards", points, project)?;
        let is_clear_of = |other: &Ring| !rings_meet(&court, other);
        let is_in_a_court = rings[1..]
            .iter()
            .any(|other| ring_encloses(other, court[0].at) || ring_encloses(&court, other[0].at));
        if !ring_encloses(&rings[0], court[0].at) || is_in_a_court || !rings.iter().all(is_clear_of)
        {
            return Err(Error::invalid(
                "courtyards",
                "each must lie inside the outline, and clear of the others",
            ));
        }
        rings.push(court);
    }

    let count: usize = rings.iter().map(Vec::len).sum();
    if count > Outline::MAX_CORNERS {
        return Err(Error::invalid(
            "outline",
            format!(
                "has {count} corners in all, and a building has at most {}",
                Outline::MAX_CORNERS
            ),
        ));
    }
    Ok(rings)
}

fn ring(field: &str, points: &[Vec2], project: &Project) -> Result<Ring> {
    let mut points = points.to_vec();
    for &point in &points {
        checks::normalised_position(field, point, project)?;
    }
    if points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    if points.len() < 3 {
        return Err(Error::invalid(field, "needs at least three corners"));
    }
    let ring = Vec::from_iter(points.iter().map(|&at| Corner { at, label: None }));

    points.dedup();
    points.push(points[0]);
    if points.len() <= Outline::MAX_CORNERS + 1
        && let Some(at_m) = polyline::self_crossing(&points)
    {
        return Err(Error::invalid(
            field,
            format!("crosses itself at {:.1}, {:.1}", at_m.x, at_m.y),
        ));
    }
    if signed_area(&ring).abs() < MIN_AREA_M2 {
        return Err(Error::invalid(
            field,
            format!("encloses less than {MIN_AREA_M2} m²"),
        ));
    }
    Ok(ring)
}

fn rings_meet(first: &Ring, second: &Ring) -> bool {
    let [first, second] = [first, second].map(|ring| Polygon {
        rings: vec![ring.clone()],
    });
    let straddles = |edge: &Edge<EdgeKind>, other: &Edge<EdgeKind>| {
        edge.outward().dot(other.from - edge.from) * edge.outward().dot(other.to - edge.from) < 0.0
    };
    first.edges().any(|ours| {
        second
            .edges()
            .any(|theirs| straddles(&ours, &theirs) && straddles(&theirs, &ours))
    })
}

/// Gives the edges of the outer ring their kinds. Each edge starts at the corner of its index.
pub(super) fn set_kinds(outer: &mut Ring, words: &[String]) -> Result<()> {
    if words.len() != outer.len() {
        return Err(Error::invalid(
            "edges",
            format!(
                "has {} kinds, but the outline has {} edges",
                words.len(),
                outer.len()
            ),
        ));
    }
    let mut options = vec![(AUTOMATIC_EDGE, None)];
    options.extend(
        FaceKind::EDGES
            .iter()
            .map(|&(word, kind)| (word, Some(kind))),
    );
    for (corner, word) in outer.iter_mut().zip(words) {
        corner.label =
            fields::named(word, &options).map_err(|cause| Error::invalid("edges", cause))?;
    }
    Ok(())
}

/// Gives a building this footprint, and turns it to face out of its longest wall on a street. If it
/// has none, the wall that looks most towards `street_m` becomes one, or else towards the south.
pub(super) fn fit(
    piece: &mut Piece,
    mut rings: Vec<Ring>,
    street_m: Option<Vec2>,
    project: &Project,
) -> Result<()> {
    let front = front_wall(&mut rings[0], street_m)
        .ok_or_else(|| Error::invalid("edges", "one wall must be free for the door"))?;
    *piece = piece.clone().turned_towards(front);

    let world_m = project.size_m();
    let corners = rings[0].iter().map(|corner| corner.at);
    let Some(around) = OrientedRect::around(corners, piece.footprint(world_m).facing) else {
        return Ok(());
    };
    let longest_m = *Piece::WIDTH.range.end();
    if around.size.max_element() > longest_m {
        let (width_m, depth_m) = around.size.into();
        return Err(Error::invalid(
            "outline",
            format!(
                "is {width_m:.0} by {depth_m:.0} m, and a building's side is at most {longest_m} m"
            ),
        ));
    }
    piece.place = project
        .fraction_of(around.centre)
        .clamp(Vec2::ZERO, Vec2::ONE);
    // The stored place is rounded, so the size makes up for how far it moved.
    let moved_m = piece.place * world_m - around.centre;
    let slack_m = Vec2::new(moved_m.dot(around.right()), moved_m.dot(around.facing)).abs();
    Piece::WIDTH.set(piece, around.size.x + 2.0 * slack_m.x);
    Piece::DEPTH.set(piece, around.size.y + 2.0 * slack_m.y);
    piece.outline = Some(Outline::within(&piece.footprint(world_m), rings));
    Ok(())
}

/// Returns the direction out of the wall that gets the door, and makes that a street wall.
fn front_wall(outer: &mut Ring, street_m: Option<Vec2>) -> Option<Vec2> {
    let hand = signed_area(outer).signum();
    let edges = Vec::from_iter(
        (Polygon {
            rings: vec![outer.clone()],
        })
        .edges(),
    );
    let outward = |index: usize| edges[index].outward() * hand;
    let score = |index: usize| {
        let edge = &edges[index];
        if edge.label == Some(FaceKind::Street) {
            return (2, edge.length());
        }
        let to_street = street_m.map_or(Vec2::Y, |street_m| {
            (street_m - edge.middle()).normalize_or_zero()
        });
        (
            u8::from(edge.length() >= DOOR_WALL_M),
            outward(index).dot(to_street) * edge.length().sqrt(),
        )
    };

    let free = (0..edges.len()).filter(|&index| edges[index].label != Some(FaceKind::Party));
    let front = free.max_by(|&a, &b| {
        score(a)
            .0
            .cmp(&score(b).0)
            .then(score(a).1.total_cmp(&score(b).1))
    })?;
    outer[front].label = Some(FaceKind::Street);
    Some(outward(front))
}
