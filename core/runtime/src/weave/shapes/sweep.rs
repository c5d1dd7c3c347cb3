//! Tessellates a sweep: a 2D profile carried along a path, and mitred at the bends. Every
//! cross-section stays upright.

use super::faces::{FaceWriter, Facing, twice_signed_area};
use super::{GroundSampler, LocalFrame, MIN_DIVISOR_M, PlacedPrimitive};
use crate::geometry::Mesh;
use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};

/// The most that a mitre may widen the profile. Without it, a sharp bend would make a long spike.
const MAX_MITRE_SCALE: f32 = 3.0;
/// Keeps the mitre finite where the path doubles back.
const MIN_MITRE_DIVISOR: f32 = 1e-3;

pub fn sweep(primitive: &PlacedPrimitive<'_>, writer: &mut FaceWriter<'_>) {
    let [path_points, profile] = primitive.lists;
    let [has_caps, fits_frame] = primitive.numbers.map(|switch| switch != 0.0);
    if path_points.len() < 2 || profile.len() < 2 {
        return;
    }

    let fit = if fits_frame {
        ProfileFit::to_frame(profile, primitive.frame)
    } else {
        ProfileFit::IDENTITY
    };
    let section = profile.iter().map(|&point| fit.apply(point));
    let is_clockwise = twice_signed_area(section.clone()) <= 0.0;
    let path = SweepPath::new(primitive);

    let mut from = path.joint(0);
    for index in 1..path_points.len() {
        let to = path.joint(index);
        let mut edges = section.clone().map(|point| SegmentEdge {
            start: path.position(from, point),
            end: path.position(to, point),
        });
        let mut previous = edges.next().unwrap_or_default();
        for edge in edges {
            let face = if is_clockwise {
                [edge.start, edge.end, previous.end, previous.start]
            } else {
                [previous.start, previous.end, edge.end, edge.start]
            };
            writer.quad(face);
            previous = edge;
        }
        from = to;
    }

    if has_caps && !path.is_closed {
        for (joint, facing) in [(path.joint(0), Facing::Front), (from, Facing::Back)] {
            let first_vertex = writer.mesh.positions.len();
            writer.polygon(section.clone(), facing, |index| {
                path.position(joint, fit.apply(profile[index]))
            });
            if primitive.shape.coursed {
                lay_courses(writer.mesh, first_vertex, joint.right.normalize_or_zero());
            }
        }
    }
}

/// Gives the vertices from `first_vertex` on the UVs of one upright wall. Each triangle's own would
/// follow its first edge.
fn lay_courses(mesh: &mut Mesh, first_vertex: usize, along: Vec3A) {
    for (uv, &position) in mesh.uvs.iter_mut().zip(&mesh.positions).skip(first_vertex) {
        *uv = [along.dot(position.into()), position[1]];
    }
}

/// Maps the points of a profile to metres right of the path and above it.
#[derive(Clone, Copy)]
struct ProfileFit {
    shift: Vec2,
    scale: Vec2,
}

impl ProfileFit {
    const IDENTITY: Self = Self {
        shift: Vec2::ZERO,
        scale: Vec2::ONE,
    };

    /// Centres the profile over the path, and scales it to the depth and height of `frame`, the box
    /// that the primitive is drawn in.
    fn to_frame(profile: &[Vec3], frame: &LocalFrame) -> Self {
        let mut min = Vec2::MAX;
        let mut max = Vec2::MIN;
        for point in profile {
            min = min.min(point.xy());
            max = max.max(point.xy());
        }

        Self {
            shift: -Vec2::new((min.x + max.x) / 2.0, min.y),
            scale: frame.size.zy() / (max - min).max(Vec2::splat(MIN_DIVISOR_M)),
        }
    }

    #[inline]
    fn apply(self, point: Vec3) -> Vec2 {
        (point.xy() + self.shift) * self.scale
    }
}

/// The line that one point of the profile draws along one segment of the path.
#[derive(Clone, Copy, Default)]
struct SegmentEdge {
    start: Vec3A,
    end: Vec3A,
}

/// The cross-section at one point of the path, in the mesh's coordinates.
#[derive(Clone, Copy)]
struct Joint {
    centre: Vec3A,
    /// The offset for one metre of the profile's X. At a bend, the mitre makes it longer than 1 m.
    right: Vec3A,
}

/// A path of at least two points, in a frame.
struct SweepPath<'a> {
    points: &'a [Vec3],
    /// Whether the path ends where it starts.
    is_closed: bool,
    frame: &'a LocalFrame,
    /// The ground that heights are measured from, if the sweep is draped.
    drape_over: Option<&'a GroundSampler<'a>>,
}

impl<'a> SweepPath<'a> {
    #[inline]
    fn new(primitive: &PlacedPrimitive<'a>) -> Self {
        let [points, _profile] = primitive.lists;
        let last = points.len() - 1;
        Self {
            points,
            is_closed: last > 2 && points[0] == points[last],
            frame: primitive.frame,
            drape_over: if primitive.shape.drape {
                primitive.ground
            } else {
                None
            },
        }
    }

    /// Returns the horizontal unit vector to the right of a segment.
    #[inline]
    fn right_of(&self, segment: usize) -> Vec2 {
        let delta = self.points[segment + 1] - self.points[segment];
        delta.xz().normalize_or_zero().perp()
    }

    fn joint(&self, index: usize) -> Joint {
        // A closed path wraps round. An open path uses its end segment twice, for a square end.
        let last_segment = self.points.len() - 2;
        let segment_before = if index > 0 {
            index - 1
        } else if self.is_closed {
            last_segment
        } else {
            0
        };
        let segment_after = if index <= last_segment {
            index
        } else if self.is_closed {
            0
        } else {
            last_segment
        };

        let before = self.right_of(segment_before);
        let after = self.right_of(segment_after);
        let mitre = (before + after) / (1.0 + before.dot(after)).max(MIN_MITRE_DIVISOR);
        let mitre = mitre.clamp_length_max(MAX_MITRE_SCALE);

        Joint {
            centre: self.frame.point(self.points[index].into()),
            right: self.frame.offset(Vec3A::new(mitre.x, 0.0, mitre.y)),
        }
    }

    /// Returns the position in the mesh of a profile point at a joint.
    #[inline]
    fn position(&self, joint: Joint, point: Vec2) -> Vec3A {
        let mut foot = joint.centre + joint.right * point.x;
        if let Some(ground) = self.drape_over {
            foot = ground.project(foot);
        }
        foot + self.frame.axes[1] * point.y
    }
}
