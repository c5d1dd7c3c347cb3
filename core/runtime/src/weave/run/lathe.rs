//! Cylinders, cones and domes: a profile turned about the frame's Y axis.

use super::tessellate::{Builder, LEAST_AREA};
use super::{Primitive, Side};
use glam::{Vec2, Vec3A};
use std::f32::consts::TAU;
use std::sync::OnceLock;

pub(super) const MOST_SIDES: usize = 256;

/// The directions of a polygon's corners, with the first one again at the end.
fn directions(sides: usize) -> &'static [Vec2] {
    static TABLES: [OnceLock<Vec<Vec2>>; MOST_SIDES + 1] =
        [const { OnceLock::new() }; MOST_SIDES + 1];
    TABLES[sides].get_or_init(|| {
        (0..=sides)
            .map(|corner| Vec2::from_angle(TAU * (corner % sides) as f32 / sides as f32))
            .collect()
    })
}

impl Builder<'_> {
    /// `ring` gives a radius and a height as fractions of the frame, and the normal there in the same terms.
    pub fn lathe(
        &mut self,
        primitive: &Primitive<'_>,
        bands: usize,
        ring: impl Fn(usize) -> (Vec2, Vec2),
    ) {
        let (frame, sides) = (primitive.frame, primitive.sides());
        let (ways, scale) = (directions(sides), frame.size * Vec3A::new(0.5, 1.0, 0.5));
        let around =
            |way: Vec2, profile: Vec2| Vec3A::new(way.x * profile.x, profile.y, -way.y * profile.x);
        let point = |way, profile| frame.point(around(way, profile) * scale);
        // Smooth faces share their vertices, which is safe only if none of them is too small to draw.
        let side_m = scale.x.min(scale.z) * (ways[1] - ways[0]).length();
        let is_drawable = |band: usize| {
            let (low, high) = (ring(band).0, ring(band + 1).0);
            let narrowest = if high.x > 0.0 {
                low.x.min(high.x)
            } else {
                low.x
            };
            (side_m
                * narrowest
                * ((high - low) * Vec2::new(scale.x.min(scale.z), scale.y)).length())
            .powi(2)
                > 100.0 * LEAST_AREA
        };
        if primitive.shape.smooth && scale.y > 0.0 && (0..bands).all(is_drawable) {
            let (first, stride) = (self.mesh.positions.len() as u32, sides as u32 + 1);
            let (girth_m, unscale) = (TAU * scale.x.max(scale.z) / sides as f32, scale.recip());
            for (profile, normal) in (0..=bands).map(&ring) {
                self.mesh
                    .positions
                    .extend(ways.iter().map(|&way| point(way, profile).to_array()));
                self.mesh.normals.extend(ways.iter().map(|&way| {
                    frame
                        .offset(around(way, normal) * unscale)
                        .normalize_or(Vec3A::Y)
                        .to_array()
                }));
                self.mesh.uvs.extend(
                    (0..=sides).map(|corner| [corner as f32 * girth_m, profile.y * scale.y]),
                );
            }
            self.mesh
                .materials
                .resize(self.mesh.positions.len(), self.material);
            for band in 0..bands {
                let (start, is_pointed) = (first + band as u32 * stride, ring(band + 1).0.x == 0.0);
                for low in start..start + sides as u32 {
                    let corners = [
                        low,
                        low + 1,
                        low + 1 + stride,
                        low,
                        low + 1 + stride,
                        low + stride,
                    ];
                    if is_pointed {
                        self.mesh.indices.extend_from_slice(&corners[..3])
                    } else {
                        self.mesh.indices.extend_from_slice(&corners)
                    }
                }
            }
        } else {
            for (band, pair) in
                (0..bands).flat_map(|band| ways.windows(2).map(move |pair| (band, pair)))
            {
                let (low, high) = (ring(band).0, ring(band + 1).0);
                self.quad([
                    point(pair[0], low),
                    point(pair[1], low),
                    point(pair[1], high),
                    point(pair[0], high),
                ]);
            }
        }
        for (side, (profile, _)) in [(Side::Bottom, ring(0)), (Side::Top, ring(bands))] {
            if !primitive.shape.omit.has(side) {
                let way = |corner: usize| {
                    ways[if side == Side::Top {
                        corner
                    } else {
                        sides - corner
                    }]
                };
                self.fan(sides, |corner| point(way(corner), profile));
            }
        }
    }

    /// A flat, regular polygon, anticlockwise from outside.
    fn fan(&mut self, count: usize, corner: impl Fn(usize) -> Vec3A) {
        let (across, first) = (corner(1) - corner(0), self.mesh.positions.len());
        let normal = across.cross(corner(2) - corner(0));
        if normal.length_squared() <= LEAST_AREA {
            return;
        }
        // `normalize` would round differently from one kind of processor to another.
        let (normal, across) = (normal.normalize_or_zero(), across.normalize_or_zero());
        let up = normal.cross(across);
        self.mesh
            .positions
            .extend((0..count).map(|index| corner(index).to_array()));
        self.mesh.uvs.extend(
            self.mesh.positions[first..]
                .iter()
                .map(|&point| [across.dot(point.into()), up.dot(point.into())]),
        );
        self.mesh.normals.resize(first + count, normal.into());
        self.mesh.materials.resize(first + count, self.material);
        let first = first as u32;
        (1..count as u32 - 1).for_each(|index| {
            self.mesh
                .indices
                .extend_from_slice(&[first, first + index, first + index + 1])
        });
    }
}
