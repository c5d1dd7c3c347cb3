//! Turns a roof's slopes into faces: the top and the underside of a slab, its edges and ridges, and
//! the walls that rise to meet it.

use super::slopes::{Border, Slope};
use crate::geometry::polygon::{Edge, Polygon};
use crate::weave::language::FaceKind;
use crate::weave::modelling::face::{Face, Plane};
use crate::weave::modelling::plan::{Plan, Site};
use glam::{Vec2, Vec3A};

/// A shorter ridge is left out.
const MIN_RIDGE_M: f32 = 0.3;
/// A wall under an overhang needs no gable if the roof is no higher than this above it.
const MIN_GABLE_M: f32 = 0.03;
/// How far to either side of a wall to look for the slope above it.
const PROBE_M: f32 = 0.01;
/// Ridges within this height of the highest are as high.
const SUMMIT_TOLERANCE_M: f32 = 0.05;

pub fn faces(plan: &Plan, slopes: &[Slope], eaves_y: f32, thickness_m: f32) -> Vec<Face> {
    let site = &plan.site;
    let mut faces = Vec::new();
    for slope in slopes {
        faces.push(sloping_face(site, slope, eaves_y + thickness_m));
        faces.push(sloping_face(site, slope, eaves_y).reversed(FaceKind::Soffit));

        for edge in slope.outline.edges() {
            let heights = [edge.from, edge.to].map(|at| slope.height_at(at));
            if edge.label == Border::Overhanging {
                faces.push(fascia(
                    site,
                    &edge,
                    heights.map(|height| eaves_y + height),
                    thickness_m,
                ));
            } else if edge.label == Border::Flush {
                faces.extend(end_of_eave(site, slope, &edge, eaves_y, thickness_m));
            } else if edge.label == Border::Ridge && edge.length() > MIN_RIDGE_M {
                faces.push(line(
                    FaceKind::Ridge,
                    site,
                    &edge,
                    heights.map(|height| eaves_y + thickness_m + height),
                ));
            }
        }
    }
    faces.extend(
        plan.polygon
            .edges()
            .filter_map(|wall| gable(site, &wall, slopes, eaves_y, thickness_m)),
    );
    faces.extend(summit(site, slopes, eaves_y + thickness_m));
    faces
}

/// Returns a slope as a face, lifted by `lift_y`. Its Y runs up the slope.
fn sloping_face(site: &Site, slope: &Slope, lift_y: f32) -> Face {
    let along = -slope.uphill.perp();
    let stretch = Vec2::new(1.0, slope.grade).length();
    let plane = Plane {
        origin: site.point(Vec2::ZERO, lift_y + slope.height_at(Vec2::ZERO)),
        right: site.direction(along),
        up: (site.direction(slope.uphill) + Vec3A::Y * slope.grade) / stretch,
    };
    let mut outline = slope.outline.relabelled(|_, _| false);
    outline.move_corners(|at| Vec2::new(along.dot(at), slope.uphill.dot(at) * stretch));
    Face::shaped(FaceKind::Slope, plane, outline)
}

fn fascia(site: &Site, edge: &Edge<Border>, [from_y, to_y]: [f32; 2], thickness_m: f32) -> Face {
    let half_m = edge.length() / 2.0;
    let [left, right] = [Vec2::new(-half_m, 0.0), Vec2::new(half_m, to_y - from_y)];
    let up = Vec2::Y * thickness_m;
    let outline = Polygon::through([left, right, right + up, left + up], false);
    Face::shaped(FaceKind::Eave, site.wall_plane(edge, from_y), outline)
}

/// Closes the slab where an edge that lies on a party wall runs on past that wall, to the eave.
fn end_of_eave(
    site: &Site,
    slope: &Slope,
    edge: &Edge<Border>,
    eaves_y: f32,
    thickness_m: f32,
) -> Option<Face> {
    let [from_m, to_m] = [edge.from, edge.to].map(|at| slope.height_at(at));
    if from_m.min(to_m) > -MIN_GABLE_M {
        return None;
    }
    let at_wall = || edge.from.lerp(edge.to, from_m / (from_m - to_m));
    // Set in a little, or it would fight with a neighbour's wall in the same plane.
    let inset = -edge.outward() * PROBE_M;
    let end = Edge {
        from: inset + if from_m > 0.0 { at_wall() } else { edge.from },
        to: inset + if to_m > 0.0 { at_wall() } else { edge.to },
        label: edge.label,
    };
    let heights_y = [from_m, to_m].map(|height_m| eaves_y + height_m.min(0.0));
    Some(fascia(site, &end, heights_y, thickness_m))
}

/// Returns a face of no height, whose X runs along an edge that may slope.
fn line(kind: FaceKind, site: &Site, edge: &Edge<Border>, [from_y, to_y]: [f32; 2]) -> Face {
    let (from, to) = (site.point(edge.from, from_y), site.point(edge.to, to_y));
    let right = (to - from).normalize_or(site.direction(Vec2::X));
    let up = Vec3A::Y
        .reject_from_normalized(right)
        .normalize_or(Vec3A::Y);
    let plane = Plane {
        origin: from.midpoint(to),
        right,
        up,
    };
    Face::rectangle(kind, plane, Vec2::X * from.distance(to))
}

/// Returns the longest of the highest edges, or else the highest point.
fn summit(site: &Site, slopes: &[Slope], lift_y: f32) -> Option<Face> {
    let points = slopes
        .iter()
        .flat_map(|slope| slope.outline.points().map(|at| (at, slope.height_at(at))));
    let (peak, peak_m) = points.max_by(|a, b| a.1.total_cmp(&b.1))?;

    let mut longest = Edge {
        from: peak,
        to: peak,
        label: Border::Ridge,
    };
    for slope in slopes {
        for edge in slope.outline.edges() {
            let is_highest = slope.height_at(edge.from).min(slope.height_at(edge.to))
                > peak_m - SUMMIT_TOLERANCE_M;
            if is_highest && edge.length() > longest.length() + SUMMIT_TOLERANCE_M {
                longest = edge;
            }
        }
    }
    Some(line(FaceKind::Summit, site, &longest, [lift_y + peak_m; 2]))
}

/// Returns the part of a wall between its top and the roof, if there is any.
fn gable(
    site: &Site,
    wall: &Edge<FaceKind>,
    slopes: &[Slope],
    eaves_y: f32,
    thickness_m: f32,
) -> Option<Face> {
    let profile = roof_profile(wall, slopes);
    let outside = wall.middle() + wall.outward() * PROBE_M;
    let is_overhung = slopes.iter().any(|slope| slope.outline.contains(outside));
    if is_overhung && profile.iter().all(|point| point.y < MIN_GABLE_M) {
        return None;
    }

    // Under an overhang it ends inside the slab. Otherwise it closes the slab's edge.
    let into_slab_m = if is_overhung {
        thickness_m / 2.0
    } else {
        thickness_m
    };
    let half_m = wall.length() / 2.0;
    let foot = [Vec2::X * -half_m, Vec2::X * half_m];
    let crest = profile
        .iter()
        .rev()
        .map(|point| Vec2::new(point.x - half_m, (point.y + into_slab_m).max(0.0)));
    let mut outline = Polygon::through(foot.into_iter().chain(crest), false);
    outline.simplify(PROBE_M);

    let kind = if wall.label == FaceKind::Party {
        FaceKind::Party
    } else {
        FaceKind::Gable
    };
    (!outline.is_empty()).then(|| Face::shaped(kind, site.wall_plane(wall, eaves_y), outline))
}

/// Returns the roof's underside along a wall: metres from the wall's start, and heights.
fn roof_profile(wall: &Edge<FaceKind>, slopes: &[Slope]) -> Vec<Vec2> {
    let (direction, length_m) = (wall.direction(), wall.length());
    let start = wall.from - wall.outward() * PROBE_M;

    let mut stops = vec![0.0, length_m];
    for edge in slopes.iter().flat_map(|slope| slope.outline.edges()) {
        let [from_side, to_side] = [edge.from, edge.to].map(|at| direction.perp_dot(at - start));
        if (from_side > 0.0) != (to_side > 0.0) {
            let crossing = edge.from.lerp(edge.to, from_side / (from_side - to_side));
            stops.push(direction.dot(crossing - start).clamp(0.0, length_m));
        }
    }
    stops.sort_by(f32::total_cmp);

    let mut profile = Vec::new();
    for pair in stops
        .windows(2)
        .filter(|pair| pair[1] - pair[0] > PROBE_M / 10.0)
    {
        let middle = start + direction * pair[0].midpoint(pair[1]);
        if let Some(slope) = slopes.iter().find(|slope| slope.outline.contains(middle)) {
            profile.extend(
                pair.iter()
                    .map(|&stop| Vec2::new(stop, slope.height_at(wall.from + direction * stop))),
            );
        }
    }
    profile
}
