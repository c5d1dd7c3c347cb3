//! The frame: the oriented box that a generator's statements move and its primitives fill, as in
//! CityEngine's CGA.
//!
//! A point of a frame is given either in metres from its origin, or in fractions of its size, where
//! (0, 0, 0) is the bottom left back corner and (1, 1, 1) the top right front one.

use super::{Axis, GroundSampler, Side};
use glam::{Vec3, Vec3A, Vec3Swizzles};

/// A frame's origin, in fractions of its size.
pub const BOTTOM_CENTRE: Vec3A = Vec3A::new(0.5, 0.0, 0.5);
const CENTRE: Vec3A = Vec3A::splat(0.5);

/// Lengths below this are too short to divide by.
pub const MIN_DIVISOR_M: f32 = 1e-6;

/// An oriented box, with the material to draw in. +X is its right, +Y its top and +Z its front.
///
/// Along a slope the X axis leans while Y stays upright, so that walls rise and fall without
/// tilting. The axes are therefore not always orthonormal.
// Assign whole vectors, not components: reading a SIMD vector just after writing one of its
// components stalls the processor.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LocalFrame {
    /// The centre of the bottom face.
    pub origin: Vec3A,
    /// The X, Y and Z axes, in the coordinates of the mesh.
    pub axes: [Vec3A; 3],
    /// Its width, height and depth, in metres.
    pub size: Vec3A,
    /// An index into the library's materials.
    pub material: u16,
    /// Multiplies the material's red, green and blue in sRGB. 255 leaves one as it is.
    pub tint: [u8; 3],
    pub figure: Figure,
    /// Whether it is inside a building, where the sky does not light it.
    pub is_indoors: bool,
}

/// The tint that changes nothing.
pub const NO_TINT: [u8; 3] = [u8::MAX; 3];

/// What a frame holds. The numbers are indices into the lists that a run's `Modeller` keeps.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Figure {
    /// Nothing but the frame's own box.
    Box,
    /// A level polygon, as high as the frame.
    Plan(u32),
    /// One flat face.
    Face(u32),
    /// The faces of a roof.
    Roof(u32),
}

/// The ways in which a statement can change the frame. Each takes up to three arguments, which its
/// comment lists in order. A scalar argument is passed as a vector with three equal components.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FrameChangeKind {
    /// Flattens the frame onto one of its sides. No arguments.
    Side(Side),
    /// Lays the X axis between two points: from, to.
    Span,
    /// Shrinks about the centre: the margin on each axis.
    Inset,
    /// Moves along the frame's own axes: the offset.
    Move,
    /// Resizes: the new size, a point of the old frame, and the point of the new frame to put
    /// there.
    Size,
    /// Rotates about an axis: degrees, and the point to turn about.
    Turn(Axis),
    /// Narrows the frame to an interval of one axis: start, length.
    Slice(Axis),
    /// Makes the X and Z axes horizontal, and puts the origin on the ground.
    Stand,
    /// Puts both ends of the X axis on the ground.
    Follow,
    /// Extends the frame downwards: the depth.
    Footing,
    /// Sets the material: its index.
    Material,
    /// Multiplies the tint: red, green and blue, from 0 to 1.
    Tint,
    /// Makes Y point up and Z level, as for a dormer on a slope. No arguments.
    Upright,
}

impl LocalFrame {
    /// Creates a cube of one metre whose bottom centre is at `origin`, turned `heading` radians
    /// anticlockwise as seen from above.
    pub fn standing_at(origin: Vec3, heading: f32) -> Self {
        let (sin, cos) = libm::sincosf(heading);
        let axes = [
            Vec3A::new(cos, 0.0, -sin),
            Vec3A::Y,
            Vec3A::new(sin, 0.0, cos),
        ];
        Self {
            origin: origin.into(),
            axes,
            size: Vec3A::ONE,
            material: 0,
            tint: NO_TINT,
            figure: Figure::Box,
            is_indoors: false,
        }
    }

    /// Converts a vector from the frame's axes to the mesh's.
    #[inline]
    pub fn offset(&self, local_m: Vec3A) -> Vec3A {
        self.axes[0] * local_m.x + self.axes[1] * local_m.y + self.axes[2] * local_m.z
    }

    /// Converts a point, given in metres from the frame's origin, to the mesh's coordinates.
    #[inline]
    pub fn point(&self, local_m: Vec3A) -> Vec3A {
        self.origin + self.offset(local_m)
    }

    /// Returns the vector from the origin to a point given in fractions.
    #[inline]
    fn offset_to_fraction(&self, fraction: Vec3A) -> Vec3A {
        self.offset((fraction - BOTTOM_CENTRE) * self.size)
    }

    /// Applies one change. Without a `ground`, `Stand` only levels and `Follow` does nothing.
    #[inline(always)]
    pub fn change(
        &mut self,
        kind: FrameChangeKind,
        arguments: [Vec3A; 3],
        ground: Option<&GroundSampler<'_>>,
    ) {
        let [first, second, third] = arguments;
        match kind {
            FrameChangeKind::Side(side) => self.take_side(side),
            FrameChangeKind::Span => self.span(first, second),
            FrameChangeKind::Move => self.origin = self.point(first),
            FrameChangeKind::Inset => self.resize(self.size - 2.0 * first, CENTRE, CENTRE),
            FrameChangeKind::Size => self.resize(first, second, third),
            FrameChangeKind::Turn(axis) => self.turn(axis, first.x, second),
            FrameChangeKind::Slice(axis) => self.slice(axis, first, second),
            FrameChangeKind::Footing => self.slice(Axis::Y, -first, self.size + first),
            FrameChangeKind::Material => self.material = first.x as u16,
            FrameChangeKind::Tint => self.multiply_tint(first),
            FrameChangeKind::Upright => self.stand_upright(),
            FrameChangeKind::Stand => self.stand(ground),
            FrameChangeKind::Follow => {
                if let Some(ground) = ground {
                    self.follow(ground);
                }
            }
        }
    }

    /// Converts a point of the mesh to metres from the frame's origin. The axes must be square.
    #[inline]
    pub fn local(&self, point: Vec3A) -> Vec3A {
        Vec3A::from(self.axes.map(|axis| axis.dot(point - self.origin)))
    }

    /// Darkens the tint. A factor above 1 counts as 1, since a vertex's colour cannot brighten.
    pub fn multiply_tint(&mut self, factors: Vec3A) {
        for (channel, factor) in self.tint.iter_mut().zip(factors.to_array()) {
            *channel = (f32::from(*channel) * factor.clamp(0.0, 1.0)).round() as u8;
        }
    }

    fn stand_upright(&mut self) {
        let right = self.axes[0].with_y(0.0).normalize_or(Vec3A::X);
        self.axes = [right, Vec3A::Y, right.cross(Vec3A::Y)];
    }

    /// Resizes the frame, and moves it so that the new frame's point `anchor` lies at the old
    /// frame's point `at`. Both points are in fractions of the size.
    #[inline]
    fn resize(&mut self, size: Vec3A, at: Vec3A, anchor: Vec3A) {
        let size = size.max(Vec3A::ZERO);
        let shift = (at - BOTTOM_CENTRE) * self.size - (anchor - BOTTOM_CENTRE) * size;
        self.origin = self.point(shift);
        self.size = size;
    }

    /// Narrows the frame to an interval of `axis`. Only that component of `start` and `length` is
    /// used.
    #[inline]
    pub fn slice(&mut self, axis: Axis, start: Vec3A, length: Vec3A) {
        let shift = start + (length - self.size) * BOTTOM_CENTRE;
        let on_axis = Vec3A::AXES[axis.index()].cmpgt(Vec3A::ZERO);
        self.origin = self.point(Vec3A::select(on_axis, shift, Vec3A::ZERO));
        self.size = Vec3A::select(on_axis, length.max(Vec3A::ZERO), self.size);
    }

    /// Flattens the frame onto one of its sides, with zero depth and its front facing outwards.
    pub fn take_side(&mut self, side: Side) {
        let [x, y, z] = self.axes;
        let size = self.size;
        let (new_origin, axes, width, height) = match side {
            Side::Front => (Vec3A::new(0.5, 0.0, 1.0), [x, y, z], size.x, size.y),
            Side::Right => (Vec3A::new(1.0, 0.0, 0.5), [-z, y, x], size.z, size.y),
            Side::Back => (Vec3A::new(0.5, 0.0, 0.0), [-x, y, -z], size.x, size.y),
            Side::Left => (Vec3A::new(0.0, 0.0, 0.5), [z, y, -x], size.z, size.y),
            Side::Top => (Vec3A::new(0.5, 1.0, 1.0), [x, -z, y], size.x, size.z),
            Side::Bottom => (Vec3A::new(0.5, 0.0, 0.0), [x, z, -y], size.x, size.z),
        };

        self.origin += self.offset_to_fraction(new_origin);
        self.axes = axes;
        self.size = Vec3A::new(width, height, 0.0);
    }

    /// Lays the X axis from one local point to another. The width becomes their distance as seen
    /// from above.
    pub fn span(&mut self, from: Vec3A, to: Vec3A) {
        let delta = to - from;
        self.origin = self.point((from + to) / 2.0);
        self.size = self.size.with_x(delta.xz().length());

        if self.size.x > MIN_DIVISOR_M {
            let direction = delta / self.size.x;
            let front = Vec3A::new(-direction.z, 0.0, direction.x);
            self.axes = [self.offset(direction), self.axes[1], self.offset(front)];
        }
    }

    /// Rotates about one of its own axes, through a point given in fractions.
    fn turn(&mut self, axis: Axis, degrees: f32, about: Vec3A) {
        let pivot = self.origin + self.offset_to_fraction(about);
        let (sin, cos) = libm::sincosf(degrees.to_radians());

        let u_axis = (axis.index() + 1) % 3;
        let v_axis = (axis.index() + 2) % 3;
        let u = self.axes[u_axis];
        let v = self.axes[v_axis];
        self.axes[u_axis] = u * cos + v * sin;
        self.axes[v_axis] = v * cos - u * sin;

        self.origin = pivot - self.offset_to_fraction(about);
    }

    /// Makes the X and Z axes horizontal, and moves the origin onto the ground if there is any.
    #[inline(always)]
    fn stand(&mut self, ground: Option<&GroundSampler<'_>>) {
        self.axes[0] = self.axes[0].with_y(0.0);
        self.axes[2] = self.axes[2].with_y(0.0);
        if let Some(ground) = ground {
            self.origin = ground.project(self.origin);
        }
    }

    /// Shears the X axis so that both of its ends lie on the ground.
    fn follow(&mut self, ground: &GroundSampler<'_>) {
        let half_width = self.axes[0] * (self.size.x / 2.0);
        let left_m = ground.height_under(self.origin - half_width);
        let right_m = ground.height_under(self.origin + half_width);

        self.origin = self.origin.with_y((left_m + right_m) / 2.0);
        if self.size.x > MIN_DIVISOR_M {
            self.axes[0] = self.axes[0].with_y((right_m - left_m) / self.size.x);
        }
    }
}

/// A frame as the vectors that lead to its corners, from which boxes and roofs are built.
#[derive(Clone, Copy)]
pub(super) struct Extents {
    pub origin: Vec3A,
    /// From the origin to the right side: half the width.
    pub right: Vec3A,
    /// From the origin to the top: the whole height.
    pub up: Vec3A,
    /// From the origin to the front: half the depth.
    pub front: Vec3A,
}

impl Extents {
    #[inline(always)]
    pub fn of(frame: &LocalFrame) -> Self {
        Self {
            origin: frame.origin,
            right: frame.axes[0] * (frame.size.x / 2.0),
            up: frame.axes[1] * frame.size.y,
            front: frame.axes[2] * (frame.size.z / 2.0),
        }
    }

    /// Returns the bottom corners, anticlockwise as seen from above, starting at the front left.
    #[inline(always)]
    pub fn base(&self) -> [Vec3A; 4] {
        let left = self.origin - self.right;
        let right = self.origin + self.right;
        [
            left + self.front,
            right + self.front,
            right - self.front,
            left - self.front,
        ]
    }
}
