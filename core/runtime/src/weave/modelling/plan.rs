//! A plan: a level polygon, such as a footprint, with a kind on each edge. Its height is always
//! that of the frame that holds it.
//!
//! A plan's coordinates are seen from above: X to the right, and Y towards the back.

use super::face::{Face, Plane};
use super::filter::FaceFilter;
use crate::geometry::polygon::{Corner, Edge, Polygon, reverse};
use crate::weave::language::FaceKind;
use crate::weave::shapes::LocalFrame;
use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// A corner that is nearer than this to a straight wall is left out.
const STRAIGHT_ENOUGH_M: f32 = 0.04;
/// A window's corners are rounded to this, so that a cut is the same wherever the instance stands.
const SNAP_M: f32 = 1.0 / 1024.0;
/// The most that a mitre lengthens or shortens a moulding, for each metre that it stands out.
const MAX_MITRE: f32 = 1.5;

/// Places a plan's coordinates in the mesh.
#[derive(Debug, Clone, Copy)]
pub struct Site {
    origin: Vec2,
    right: Vec2,
}

impl Site {
    pub fn of(frame: &LocalFrame) -> Self {
        Self {
            origin: frame.origin.xz(),
            right: frame.axes[0].xz().normalize_or(Vec2::X),
        }
    }

    /// Converts a direction of the plan to the mesh.
    pub fn direction(&self, direction: Vec2) -> Vec3A {
        let level = self.right * direction.x - self.right.perp() * direction.y;
        Vec3A::new(level.x, 0.0, level.y)
    }

    pub fn point(&self, at: Vec2, height: f32) -> Vec3A {
        Vec3A::new(self.origin.x, height, self.origin.y) + self.direction(at)
    }

    /// Converts a direction of the mesh to the plan.
    pub fn heading(&self, direction: Vec3A) -> Vec2 {
        Vec2::new(
            direction.xz().dot(self.right),
            -direction.xz().dot(self.right.perp()),
        )
    }

    pub fn coordinates(&self, point: Vec3A) -> Vec2 {
        self.heading(point - self.point(Vec2::ZERO, 0.0))
    }

    /// Returns the upright plane through an edge, with its origin at the edge's middle.
    pub fn wall_plane<Label>(&self, edge: &Edge<Label>, height: f32) -> Plane {
        Plane {
            origin: self.point(edge.middle(), height),
            right: self.direction(edge.direction()),
            up: Vec3A::Y,
        }
    }

    /// Returns a polygon as a face that looks up.
    pub fn level_face<Label: Copy + PartialEq>(
        &self,
        kind: FaceKind,
        polygon: &Polygon<Label>,
        height: f32,
    ) -> Face {
        let plane = Plane {
            origin: self.point(Vec2::ZERO, height),
            right: self.direction(Vec2::X),
            up: self.direction(Vec2::Y),
        };
        Face::shaped(kind, plane, polygon.relabelled(|_, _| false))
    }
}

#[derive(Debug, Clone)]
pub struct Plan {
    pub site: Site,
    pub polygon: Polygon<FaceKind>,
}

/// Splits a list of points into rings, each of which ends where it comes back to its first point. A
/// point's Y is the kind of the edge that starts there.
pub fn rings_of(points: &[Vec3]) -> Vec<Vec<Corner<FaceKind>>> {
    let mut rings = Vec::new();
    let mut ring: Vec<Corner<FaceKind>> = Vec::new();
    for point in points {
        let at = Vec2::new(point.x, -point.z);
        if ring.len() >= 3 && ring[0].at == at {
            rings.push(std::mem::take(&mut ring));
        } else {
            ring.push(Corner {
                at,
                label: FaceKind::of_edge(point.y),
            });
        }
    }
    if !ring.is_empty() {
        rings.push(ring);
    }
    rings
}

impl Plan {
    /// Returns a frame's own rectangle, whose front is on the street.
    pub fn of_frame(frame: &LocalFrame) -> Self {
        let half = frame.size.xz() / 2.0;
        let mut polygon = Polygon::rectangle(-half, half, FaceKind::Yard);
        polygon.rings[0][0].label = FaceKind::Street;
        Self {
            site: Site::of(frame),
            polygon,
        }
    }

    /// Returns the polygon of a list of points, in metres from a frame's origin.
    pub fn of_points(frame: &LocalFrame, points: &[Vec3]) -> Self {
        let mut polygon = Polygon::untangled(rings_of(points));
        polygon.simplify(STRAIGHT_ENOUGH_M);
        Self {
            site: Site::of(frame),
            polygon,
        }
    }

    /// Returns a regular polygon whose sides touch the frame's ellipse. Its front is on the street.
    pub fn regular(frame: &LocalFrame, sides: usize) -> Self {
        let half_step = PI / sides as f32;
        let radii = frame.size.xz() / 2.0 / libm::cosf(half_step);
        let corner = |index| {
            Vec2::from_angle(TAU * index as f32 / sides as f32 - half_step - FRAC_PI_2) * radii
        };
        let mut polygon = Polygon::through((0..sides).map(corner), FaceKind::Yard);
        polygon.rings[0][0].label = FaceKind::Street;
        Self {
            site: Site::of(frame),
            polygon,
        }
    }

    /// Keeps the part that lies in any ring of `window`, whose coordinates are those of `frame`.
    pub fn cropped(&self, frame: &LocalFrame, mut window: Polygon<()>, cut: FaceKind) -> Self {
        let window_site = Site::of(frame);
        window.move_corners(|at| {
            (self.site.coordinates(window_site.point(at, 0.0)) / SNAP_M).round() * SNAP_M
        });
        // A window that ends on a wall must not shave it, which would make it a cut.
        for corner in window.rings.iter_mut().flatten() {
            for own in self.polygon.points() {
                corner.at = Vec2::select(
                    (own - corner.at).abs().cmplt(Vec2::splat(2.0 * SNAP_M)),
                    own,
                    corner.at,
                );
            }
        }
        Self {
            site: self.site,
            polygon: self.polygon.intersection(&window, cut),
        }
    }

    /// Makes a frame the plan's bounding box, and keeps its bottom and its height.
    pub fn fit(&self, frame: &mut LocalFrame) {
        let [min, max] = self.polygon.bounds();
        frame.origin = self.site.point(min.midpoint(max), frame.origin.y);
        frame.axes = [
            self.site.direction(Vec2::X),
            Vec3A::Y,
            self.site.direction(Vec2::NEG_Y),
        ];
        frame.size = Vec3A::new(max.x - min.x, frame.size.y, max.y - min.y);
    }

    /// Adds the walls, the top and the bottom that a filter accepts.
    pub fn add_faces(&self, frame: &LocalFrame, filter: FaceFilter, faces: &mut Vec<Face>) {
        let accepts =
            |kind, normal| filter.accepts_kind(kind) && filter.accepts_normal(normal, frame);
        for [before, edge, after] in self.polygon.edges_with_neighbours() {
            if accepts(edge.label, self.site.direction(edge.outward())) {
                let plane = self.site.wall_plane(&edge, frame.origin.y);
                faces.push(Face {
                    mitres: [mitre(&before, &edge), mitre(&edge, &after)],
                    ..Face::rectangle(edge.label, plane, Vec2::new(edge.length(), frame.size.y))
                });
            }
        }
        if accepts(FaceKind::Top, Vec3A::Y) {
            faces.push(self.site.level_face(
                FaceKind::Top,
                &self.polygon,
                frame.origin.y + frame.size.y,
            ));
        }
        if accepts(FaceKind::Bottom, Vec3A::NEG_Y) {
            let floor = self
                .site
                .level_face(FaceKind::Top, &self.polygon, frame.origin.y);
            faces.push(floor.reversed(FaceKind::Bottom));
        }
    }
}

/// Returns the tangent of half the turn between two walls. Nothing is carried round a party wall.
fn mitre(first: &Edge<FaceKind>, second: &Edge<FaceKind>) -> Option<f32> {
    if first.label == FaceKind::Party || second.label == FaceKind::Party {
        return None;
    }
    let (from, to) = (first.direction(), second.direction());
    let tangent = from.perp_dot(to) / (1.0 + from.dot(to));
    (tangent.abs() <= MAX_MITRE).then_some(tangent)
}

/// Returns what lies between two outlines, of which one is inside the other. The inner one's edges
/// face a yard.
pub fn between(first: &Polygon<FaceKind>, second: &Polygon<FaceKind>) -> Polygon<FaceKind> {
    let (outer, inner) = if first.area() > second.area() {
        (first, second)
    } else {
        (second, first)
    };
    let mut courts = inner.relabelled(|_, _| FaceKind::Yard);
    courts.rings.iter_mut().for_each(|ring| reverse(ring));
    Polygon {
        rings: [outer.rings.clone(), courts.rings].concat(),
    }
}
