use crate::geometry::HeightField;
use glam::{Vec3, Vec3A, Vec3Swizzles};

/// The oriented box that statements move and primitives fill. +X is its right, +Y its top and +Z its front.
///
/// Along a slope the X axis leans while Y stays upright, so that walls rise and fall without tilting.
/// Its vectors are only ever written whole: reading one back just after writing a part stalls the processor.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Frame {
    /// The centre of its bottom.
    pub origin: Vec3A,
    pub axes: [Vec3A; 3],
    pub size: Vec3A,
    pub material: u16,
}

/// The land, as seen from the origin of the mesh being built.
#[derive(Debug, Clone, Copy)]
pub struct Ground<'a> {
    pub field: &'a HeightField,
    pub origin: Vec3,
}

impl Ground<'_> {
    pub fn height_under(&self, point: Vec3A) -> f32 {
        self.field.height_at(self.origin.xz() + point.xz()) - self.origin.y
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Front,
    Right,
    Back,
    Left,
    Top,
    Bottom,
}

impl Side {
    pub const NAMES: &[(&str, Self)] = &[
        ("front", Self::Front),
        ("right", Self::Right),
        ("back", Self::Back),
        ("left", Self::Left),
        ("top", Self::Top),
        ("bottom", Self::Bottom),
    ];
}

/// An axis is 0, 1 or 2.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FrameChange {
    Side(Side),
    /// From, to.
    Span,
    Inset,
    Move,
    /// The size, the point of the old frame to go to, and the point of the new frame that goes there.
    Size,
    /// Degrees, and the point to turn about.
    Turn(u8),
    /// Start, length.
    Slice(u8),
    Stand,
    Follow,
    Footing,
    Material,
}

const BOTTOM_CENTRE: Vec3A = Vec3A::new(0.5, 0.0, 0.5);

impl Frame {
    /// A cube of one metre, standing at `origin` and turned `heading` radians anticlockwise as seen from above.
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
        }
    }

    #[inline]
    pub fn offset(&self, local_m: Vec3A) -> Vec3A {
        self.axes[0] * local_m.x + self.axes[1] * local_m.y + self.axes[2] * local_m.z
    }

    /// A point given in metres from the origin, along the axes.
    #[inline]
    pub fn point(&self, local_m: Vec3A) -> Vec3A {
        self.origin + self.offset(local_m)
    }

    /// From the origin to a point given in fractions: (0, 0, 0) is the bottom left back corner.
    #[inline]
    fn offset_of(&self, fraction: Vec3A) -> Vec3A {
        self.offset((fraction - BOTTOM_CENTRE) * self.size)
    }

    #[inline(always)]
    pub fn change(
        &mut self,
        kind: FrameChange,
        [a, b, c]: [Vec3A; 3],
        ground: Option<&Ground<'_>>,
    ) {
        match kind {
            FrameChange::Side(side) => self.take_side(side),
            FrameChange::Span => self.span(a, b),
            FrameChange::Move => self.origin = self.point(a),
            FrameChange::Inset => {
                self.resize(self.size - 2.0 * a, Vec3A::splat(0.5), Vec3A::splat(0.5))
            }
            FrameChange::Size => self.resize(a, b, c),
            FrameChange::Turn(axis) => self.turn(axis.into(), a.x, b),
            FrameChange::Slice(axis) => self.slice(axis.into(), a, b),
            FrameChange::Footing => self.slice(1, -a, self.size + a),
            FrameChange::Material => self.material = a.x as u16,
            FrameChange::Stand => {
                (self.axes[0], self.axes[2]) = (self.axes[0].with_y(0.0), self.axes[2].with_y(0.0));
                self.origin = ground.map_or(self.origin, |ground| {
                    self.origin.with_y(ground.height_under(self.origin))
                });
            }
            FrameChange::Follow => ground.into_iter().for_each(|ground| self.follow(ground)),
        }
    }

    #[inline]
    fn resize(&mut self, size: Vec3A, at: Vec3A, anchor: Vec3A) {
        let size = size.max(Vec3A::ZERO);
        self.origin =
            self.point((at - BOTTOM_CENTRE) * self.size - (anchor - BOTTOM_CENTRE) * size);
        self.size = size;
    }

    /// Only that axis of `start` and `length` counts.
    #[inline]
    pub fn slice(&mut self, axis: usize, start: Vec3A, length: Vec3A) {
        let (shift, only) = (
            start + (length - self.size) * BOTTOM_CENTRE,
            Vec3A::AXES[axis].cmpgt(Vec3A::ZERO),
        );
        self.origin = self.point(Vec3A::select(only, shift, Vec3A::ZERO));
        self.size = Vec3A::select(only, length.max(Vec3A::ZERO), self.size);
    }

    /// A frame of no depth on that side, with its front facing out.
    pub fn take_side(&mut self, side: Side) {
        let ([x, y, z], size) = (self.axes, self.size);
        let (fraction, axes, width, height) = match side {
            Side::Front => (Vec3A::new(0.5, 0.0, 1.0), [x, y, z], size.x, size.y),
            Side::Right => (Vec3A::new(1.0, 0.0, 0.5), [-z, y, x], size.z, size.y),
            Side::Back => (Vec3A::new(0.5, 0.0, 0.0), [-x, y, -z], size.x, size.y),
            Side::Left => (Vec3A::new(0.0, 0.0, 0.5), [z, y, -x], size.z, size.y),
            Side::Top => (Vec3A::new(0.5, 1.0, 1.0), [x, -z, y], size.x, size.z),
            Side::Bottom => (Vec3A::new(0.5, 0.0, 0.0), [x, z, -y], size.x, size.z),
        };
        self.origin += self.offset_of(fraction);
        (self.axes, self.size) = (axes, Vec3A::new(width, height, 0.0));
    }

    /// Lays the X axis from one local point to another. The width becomes their distance as seen from above.
    pub fn span(&mut self, from: Vec3A, to: Vec3A) {
        let run = to - from;
        self.origin = self.point((from + to) / 2.0);
        self.size = self.size.with_x(run.xz().length());
        if self.size.x > 1e-6 {
            let way = run / self.size.x;
            self.axes = [
                self.offset(way),
                self.axes[1],
                self.offset(Vec3A::new(-way.z, 0.0, way.x)),
            ];
        }
    }

    fn turn(&mut self, axis: usize, degrees: f32, about: Vec3A) {
        let pivot = self.origin + self.offset_of(about);
        let (sin, cos) = libm::sincosf(degrees.to_radians());
        let (first, second) = ((axis + 1) % 3, (axis + 2) % 3);
        let (u, v) = (self.axes[first], self.axes[second]);
        (self.axes[first], self.axes[second]) = (u * cos + v * sin, v * cos - u * sin);
        self.origin = pivot - self.offset_of(about);
    }

    /// Sets both ends of the X axis on the ground.
    fn follow(&mut self, ground: &Ground<'_>) {
        let half = self.axes[0] * (self.size.x / 2.0);
        let (left, right) = (
            ground.height_under(self.origin - half),
            ground.height_under(self.origin + half),
        );
        self.origin = self.origin.with_y((left + right) / 2.0);
        if self.size.x > 1e-6 {
            self.axes[0] = self.axes[0].with_y((right - left) / self.size.x);
        }
    }
}
