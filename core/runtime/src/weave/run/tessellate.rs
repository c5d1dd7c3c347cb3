//! Primitives to triangles. A face with no area is left out, so no mesh holds a degenerate triangle.

use super::{Form, Primitive, Side};
use crate::geometry::Mesh;
use glam::{Vec2, Vec3A, Vec3Swizzles};
use std::cell::RefCell;
use std::f32::consts::FRAC_PI_2;

/// The square of twice the least area that is drawn.
pub(super) const LEAST_AREA: f32 = 1e-10;

const QUAD: [u32; 6] = [0, 1, 2, 0, 2, 3];

/// Adds faces of one material to a mesh.
pub(super) struct Builder<'a> {
    pub mesh: &'a mut Mesh,
    pub material: u16,
}

pub(super) fn tessellate(primitive: &Primitive<'_>, mesh: &mut Mesh) {
    let (frame, omit) = (primitive.frame, primitive.shape.omit);
    let mut builder = Builder {
        mesh,
        material: frame.material,
    };
    if matches!(primitive.shape.form, Form::Box | Form::Rectangle) && builder.upright(primitive) {
        return;
    }
    let [x, y, z] = [
        frame.axes[0] * (frame.size.x / 2.0),
        frame.axes[1] * frame.size.y,
        frame.axes[2] * (frame.size.z / 2.0),
    ];
    let o = frame.origin;
    // The base, anticlockwise from above, starting at the front left.
    let base = [o - x + z, o + x + z, o + x - z, o - x - z];
    match primitive.shape.form {
        Form::Rectangle => {
            builder.quad([o - x, o + x, o + x + y, o - x + y]);
            if primitive.numbers[0] != 0.0 {
                builder.quad([o + x, o - x, o - x + y, o + x + y]);
            }
        }
        Form::Box => builder.block(base, base.map(|corner| corner + y), primitive),
        Form::HipRoof => {
            let hip_m = if primitive.numbers[0] < 0.0 {
                frame.size.z / 2.0
            } else {
                primitive.numbers[0]
            };
            let ridge = frame.axes[0] * (frame.size.x / 2.0 - hip_m).max(0.0);
            builder.block(
                base,
                [o + y - ridge, o + y + ridge, o + y + ridge, o + y - ridge],
                primitive,
            );
        }
        Form::GableRoof if primitive.numbers[0] <= 0.0 => {
            builder.block(
                base,
                [o + y - x, o + y + x, o + y + x, o + y - x],
                primitive,
            );
        }
        Form::GableRoof => {
            // The slabs lie on the wedge, so a gable wall in the same frame meets their undersides.
            let up = frame.axes[1] * primitive.numbers[0];
            for (x, z) in [(x, z), (-x, -z)] {
                let [a, b, c, d] = [o - x + z, o + x + z, o + x + y, o - x + y];
                builder.quad([a + up, b + up, c + up, d + up]);
                builder.quad([a, b, b + up, a + up]);
                builder.quad([b, c, c + up, b + up]);
                builder.quad([d, a, a + up, d + up]);
                if !omit.has(Side::Bottom) {
                    builder.quad([b, a, d, c]);
                }
            }
        }
        Form::Cylinder => {
            let taper = primitive.numbers[1].max(0.0);
            builder.lathe(primitive, 1, |ring| {
                (
                    Vec2::new([1.0, taper][ring], ring as f32),
                    Vec2::new(1.0, 1.0 - taper),
                )
            });
        }
        Form::Cone => builder.lathe(primitive, 1, |ring| {
            (Vec2::new(1.0 - ring as f32, ring as f32), Vec2::ONE)
        }),
        Form::Dome => builder.lathe(primitive, primitive.rings(), |ring| {
            let point = Vec2::from_angle(FRAC_PI_2 * ring as f32 / primitive.rings() as f32);
            (
                if ring == primitive.rings() {
                    Vec2::Y
                } else {
                    point
                },
                point,
            )
        }),
        Form::Mesh => builder.surface(primitive),
        Form::Prism => builder.prism(primitive, y),
        Form::Sweep => super::sweep::sweep(primitive, &mut builder),
    }
}

/// Twice the area of an outline: positive if it runs from +X towards +Y.
pub(super) fn signed_area(points: impl Iterator<Item = Vec2> + Clone) -> f32 {
    points
        .clone()
        .zip(points.cycle().skip(1))
        .map(|(from, to)| from.perp_dot(to))
        .sum()
}

/// For so few items, `extend` costs a call and `push` a check each: either is slower than making them.
#[inline(always)]
fn push_all<T, const N: usize>(list: &mut Vec<T>, item: impl Fn(usize) -> T) {
    list.reserve(N);
    let (length, spare) = (list.len(), &mut list.spare_capacity_mut()[..N]);
    for (index, place) in spare.iter_mut().enumerate() {
        place.write(item(index));
    }
    // SAFETY: the `N` places past the old length have just been written.
    unsafe { list.set_len(length + N) };
}

impl Builder<'_> {
    /// A flat face, anticlockwise from outside. U runs along its first edge, and continues across its neighbours.
    #[inline]
    fn face<const N: usize, const I: usize>(
        &mut self,
        corners: [Vec3A; N],
        normal: Vec3A,
        indices: [u32; I],
    ) {
        self.flat(
            corners,
            normal * normal.length_recip(),
            (corners[1] - corners[0]).normalize_or_zero(),
            indices,
        );
    }

    /// Most of a building is boxes and rectangles, whose faces share their directions. Returns false for one so small
    /// or so far out that rounding could flatten a face.
    #[inline(always)]
    fn upright(
        &mut self,
        Primitive {
            frame,
            shape,
            numbers,
            ..
        }: &Primitive<'_>,
    ) -> bool {
        let (o, [right, top, front], size) = (frame.origin, frame.axes, frame.size);
        let least_m = if shape.form == Form::Box {
            size.min_element()
        } else {
            size.x.min(size.y)
        };
        let normals = [right.cross(top), top.cross(front), front.cross(right)];
        if least_m < 4e-3 + 4e-6 * o.abs().max_element()
            || normals.iter().any(|normal| normal.length_squared() < 0.25)
        {
            return false;
        }
        let unit = |way: Vec3A| way / way.length();
        let (x, y, z, east, south) = (
            right * (size.x / 2.0),
            top * size.y,
            front * (size.z / 2.0),
            unit(right),
            unit(normals[0]),
        );
        if shape.form == Form::Rectangle {
            self.flat([o - x, o + x, o + x + y, o - x + y], south, east, QUAD);
            if numbers[0] != 0.0 {
                self.flat([o + x, o - x, o - x + y, o + x + y], -south, -east, QUAD);
            }
            return true;
        }
        let (base, onward, outward, up) = (
            [o - x + z, o + x + z, o + x - z, o - x - z],
            unit(front),
            unit(normals[1]),
            unit(normals[2]),
        );
        let ([a, b, c, d], [e, f, g, h]) = (base, base.map(|corner| corner + y));
        let faces = [
            (Side::Front, [a, b, f, e], south, east),
            (Side::Right, [b, c, g, f], outward, -onward),
            (Side::Back, [c, d, h, g], -south, -east),
            (Side::Left, [d, a, e, h], -outward, onward),
            (Side::Top, [e, f, g, h], up, east),
            (Side::Bottom, [d, c, b, a], -up, east),
        ];
        for &(_, corners, normal, across) in
            faces.iter().filter(|(side, ..)| !shape.omit.has(*side))
        {
            self.flat(corners, normal, across, QUAD);
        }
        true
    }

    #[inline(always)]
    fn flat<const N: usize, const I: usize>(
        &mut self,
        corners: [Vec3A; N],
        normal: Vec3A,
        across: Vec3A,
        indices: [u32; I],
    ) {
        let (up, first) = (normal.cross(across), self.mesh.positions.len() as u32);
        let rows = glam::Mat3A::from_cols(across, up, up).transpose();
        push_all::<_, N>(&mut self.mesh.positions, |corner| {
            corners[corner].to_array()
        });
        push_all::<_, N>(&mut self.mesh.normals, |_| normal.to_array());
        push_all::<_, N>(&mut self.mesh.uvs, |corner| {
            (rows * corners[corner]).xy().to_array()
        });
        push_all::<_, N>(&mut self.mesh.materials, |_| self.material);
        push_all::<_, I>(&mut self.mesh.indices, |place| first + indices[place]);
    }

    pub fn triangle(&mut self, [a, b, c]: [Vec3A; 3]) {
        let normal = (b - a).cross(c - a);
        if normal.length_squared() > LEAST_AREA {
            self.face([a, b, c], normal, [0, 1, 2]);
        }
    }

    #[inline]
    pub fn quad(&mut self, [a, b, c, d]: [Vec3A; 4]) {
        let (first, second) = ((b - a).cross(c - a), (c - a).cross(d - a));
        if first.dot(second) > LEAST_AREA
            && first.length_squared().min(second.length_squared()) > LEAST_AREA
        {
            self.face([a, b, c, d], first + second, QUAD);
        } else {
            self.triangle([a, b, c]);
            self.triangle([a, c, d]);
        }
    }

    /// Six faces between two rings of four corners.
    fn block(&mut self, base: [Vec3A; 4], top: [Vec3A; 4], primitive: &Primitive<'_>) {
        let omit = primitive.shape.omit;
        for (this, side) in [Side::Front, Side::Right, Side::Back, Side::Left]
            .into_iter()
            .enumerate()
        {
            if !omit.has(side) {
                let next = (this + 1) % 4;
                self.quad([base[this], base[next], top[next], top[this]]);
            }
        }
        if !omit.has(Side::Top) {
            self.quad(top);
        }
        if !omit.has(Side::Bottom) {
            self.quad([base[3], base[2], base[1], base[0]]);
        }
    }

    fn surface(
        &mut self,
        Primitive {
            frame,
            lists: [vertices, triangles],
            ..
        }: &Primitive<'_>,
    ) {
        let [x, y, z] = [0, 1, 2].map(|axis| frame.axes[axis] * frame.size[axis].max(1e-4));
        let (first, normal_from_unit) = (
            self.mesh.positions.len(),
            glam::Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)),
        );
        for &[position, normal, uv] in vertices.as_chunks().0 {
            self.mesh.push_vertex(
                frame.point(Vec3A::from(position) * frame.size).into(),
                (normal_from_unit * normal).normalize_or(glam::Vec3::Y),
                uv.xy(),
                self.material,
            );
        }
        for corners in triangles
            .iter()
            .map(|corners| corners.to_array().map(|corner| first + corner as usize))
        {
            let [a, b, c] = corners.map(|corner| Vec3A::from(self.mesh.positions[corner]));
            if (b - a).cross(c - a).length_squared() > LEAST_AREA {
                self.mesh
                    .indices
                    .extend(corners.map(|corner| corner as u32));
            }
        }
    }

    fn prism(&mut self, primitive: &Primitive<'_>, up: Vec3A) {
        let outline = primitive.lists[0];
        // With Z turned round, anticlockwise from above is positive.
        let plan = outline
            .iter()
            .map(|point| point.xz() * Vec2::new(1.0, -1.0));
        let at = |index: usize| {
            primitive
                .frame
                .point(outline[index % outline.len()].with_y(0.0).into())
        };
        let anticlockwise = signed_area(plan.clone()) > 0.0;
        for index in 0..outline.len() {
            let (from, to) = if anticlockwise {
                (at(index), at(index + 1))
            } else {
                (at(index + 1), at(index))
            };
            self.quad([from, to, to + up, from + up]);
        }
        if !primitive.shape.omit.has(Side::Top) {
            self.cap(plan.clone(), false, |index| at(index) + up);
        }
        if !primitive.shape.omit.has(Side::Bottom) {
            self.cap(plan, true, at);
        }
    }

    /// Fills an outline, which may be concave. The face looks at whoever sees `flat` with +X right and +Y up.
    pub fn cap(
        &mut self,
        flat: impl Iterator<Item = Vec2>,
        reversed: bool,
        place: impl Fn(usize) -> Vec3A,
    ) {
        type Scratch = (earcut::Earcut<f32>, Vec<[f32; 2]>, Vec<u32>);
        thread_local!(static SCRATCH: RefCell<Scratch> = RefCell::default());
        SCRATCH.with_borrow_mut(|(earcut, points, indices)| {
            points.clear();
            points.extend(flat.map(|point| point.to_array()));
            earcut.earcut_slice(points, &[], indices);
            for triangle in indices.chunks_exact(3) {
                let [a, b, c] = [0, 1, 2].map(|corner| triangle[corner] as usize);
                let is_anticlockwise =
                    signed_area([a, b, c].into_iter().map(|index| points[index].into())) > 0.0;
                self.triangle(
                    if is_anticlockwise == reversed {
                        [a, c, b]
                    } else {
                        [a, b, c]
                    }
                    .map(&place),
                );
            }
        });
    }
}
