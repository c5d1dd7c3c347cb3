//! Tessellates cylinders, cones, domes and lathes, by revolving a profile about the Y axis of the
//! frame, the oriented box that the primitive fills.

use super::faces::{FaceWriter, MIN_CROSS_SQUARED};
use super::primitive::MAX_SIDES;
use super::{LocalFrame, PlacedPrimitive, Side};
use glam::{Vec2, Vec3A};
use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::OnceLock;

/// The minimum squared cross product of a smooth face's edges. Smooth faces are not tested
/// individually for zero area, so their estimated size must exceed the usual limit by far.
const MIN_SMOOTH_CROSS_SQUARED: f32 = 100.0 * MIN_CROSS_SQUARED;

/// One point of a profile, which revolves into a ring. X is the radius and Y the height, both as
/// fractions of the frame.
#[derive(Clone, Copy)]
struct Ring {
    point: Vec2,
    /// The outward normal in the profile's plane. It need not be of unit length.
    normal: Vec2,
}

pub fn cylinder(primitive: &PlacedPrimitive<'_>, writer: &mut FaceWriter<'_>) {
    let top_radius = primitive.taper();
    let bands = 1;
    revolve(primitive, writer, bands, |index| {
        let radius = if index == 0 { 1.0 } else { top_radius };
        Ring {
            point: Vec2::new(radius, index as f32),
            normal: Vec2::new(1.0, 1.0 - top_radius),
        }
    });
}

pub fn cone(primitive: &PlacedPrimitive<'_>, writer: &mut FaceWriter<'_>) {
    let bands = 1;
    revolve(primitive, writer, bands, |index| Ring {
        point: Vec2::new(1.0 - index as f32, index as f32),
        normal: Vec2::ONE,
    });
}

pub fn dome(primitive: &PlacedPrimitive<'_>, writer: &mut FaceWriter<'_>) {
    let bands = primitive.rings();
    revolve(primitive, writer, bands, |index| {
        let normal = Vec2::from_angle(FRAC_PI_2 * index as f32 / bands as f32);
        // The top is set exactly, since the cosine of a right angle does not round to zero.
        let point = if index == bands { Vec2::Y } else { normal };
        Ring { point, normal }
    });
}

/// Revolves the primitive's own profile, which runs from the bottom up.
pub fn revolved_profile(primitive: &PlacedPrimitive<'_>, writer: &mut FaceWriter<'_>) {
    let [profile, _] = primitive.lists;
    if profile.len() < 2 {
        return;
    }
    let bands = profile.len() - 1;
    let point = |index: usize| Vec2::new(profile[index].x.max(0.0), profile[index].y);
    revolve(primitive, writer, bands, |index| {
        let from_below = (point(index) - point(index.saturating_sub(1))).normalize_or_zero();
        let to_above = (point(bands.min(index + 1)) - point(index)).normalize_or_zero();
        Ring {
            point: point(index),
            normal: -(from_below + to_above).perp(),
        }
    });
}

/// Draws `bands` bands between the rings `ring(0)` to `ring(bands)`, and closes both ends.
fn revolve(
    primitive: &PlacedPrimitive<'_>,
    writer: &mut FaceWriter<'_>,
    bands: usize,
    ring: impl Fn(usize) -> Ring,
) {
    let sides = primitive.sides();
    let lathe = Lathe {
        frame: primitive.frame,
        directions: corner_directions(sides),
        scale: primitive.frame.size * Vec3A::new(0.5, 1.0, 0.5),
        bands,
        ring,
    };

    if primitive.shape.smooth && lathe.can_be_smooth() {
        lathe.smooth_bands(writer);
    } else {
        lathe.faceted_bands(writer);
    }

    if !primitive.shape.omit.contains(Side::Bottom) {
        let bottom = lathe.profile(0);
        writer.regular_polygon(sides, |corner| {
            lathe.position(lathe.directions[sides - corner], bottom)
        });
    }
    if !primitive.shape.omit.contains(Side::Top) {
        let top = lathe.profile(bands);
        writer.regular_polygon(sides, |corner| {
            lathe.position(lathe.directions[corner], top)
        });
    }
}

/// Returns the cached directions of a regular polygon's corners, with the first repeated last.
fn corner_directions(sides: usize) -> &'static [Vec2] {
    static TABLES: [OnceLock<Vec<Vec2>>; MAX_SIDES + 1] =
        [const { OnceLock::new() }; MAX_SIDES + 1];

    TABLES[sides].get_or_init(|| {
        (0..=sides)
            .map(|corner| Vec2::from_angle(TAU * (corner % sides) as f32 / sides as f32))
            .collect()
    })
}

/// Rotates a vector of the profile's plane about the Y axis, to point in `direction`.
#[inline]
fn rotate_about_y(direction: Vec2, profile: Vec2) -> Vec3A {
    Vec3A::new(direction.x * profile.x, profile.y, -direction.y * profile.x)
}

/// A profile that is being revolved in a frame.
struct Lathe<'a, F> {
    frame: &'a LocalFrame,
    directions: &'static [Vec2],
    /// The frame's two radii and its height, in metres.
    scale: Vec3A,
    bands: usize,
    /// Returns the ring with an index from 0 at the bottom to `bands` at the top.
    ring: F,
}

impl<F: Fn(usize) -> Ring> Lathe<'_, F> {
    #[inline]
    fn profile(&self, index: usize) -> Vec2 {
        (self.ring)(index).point
    }

    #[inline]
    fn position(&self, direction: Vec2, profile: Vec2) -> Vec3A {
        self.frame
            .point(rotate_about_y(direction, profile) * self.scale)
    }

    /// Returns whether every face is large enough to draw. Smooth faces share vertices, so they
    /// cannot be dropped individually.
    #[inline]
    fn can_be_smooth(&self) -> bool {
        let min_radius_m = self.scale.x.min(self.scale.z);
        let side_m = min_radius_m * (self.directions[1] - self.directions[0]).length();

        let is_large_enough = |band: usize| {
            let low = self.profile(band);
            let high = self.profile(band + 1);
            let narrowest = if high.x > 0.0 {
                low.x.min(high.x)
            } else {
                low.x
            };
            let slant_m = ((high - low) * Vec2::new(min_radius_m, self.scale.y)).length();
            (side_m * narrowest * slant_m).powi(2) > MIN_SMOOTH_CROSS_SQUARED
        };
        self.scale.y > 0.0 && (0..self.bands).all(is_large_enough)
    }

    /// Adds a ring of vertices for each point of the profile, and the triangles between them.
    #[inline]
    fn smooth_bands(&self, writer: &mut FaceWriter<'_>) {
        let mesh = &mut *writer.mesh;
        let first = mesh.positions.len() as u32;
        let sides = self.directions.len() - 1;
        let u_per_side_m = TAU * self.scale.x.max(self.scale.z) / sides as f32;
        let normal_scale = self.scale.recip();

        for ring in (0..=self.bands).map(&self.ring) {
            let position = |&direction: &Vec2| self.position(direction, ring.point).to_array();
            let normal = |&direction: &Vec2| {
                let normal = self
                    .frame
                    .offset(rotate_about_y(direction, ring.normal) * normal_scale);
                normal.normalize_or(Vec3A::Y).to_array()
            };
            let uv = |corner: usize| [corner as f32 * u_per_side_m, ring.point.y * self.scale.y];

            mesh.positions.extend(self.directions.iter().map(position));
            mesh.normals.extend(self.directions.iter().map(normal));
            mesh.uvs.extend((0..=sides).map(uv));
        }
        mesh.materials.resize(mesh.positions.len(), writer.material);

        let vertices_per_ring = sides as u32 + 1;
        for band in 0..self.bands {
            let start = first + band as u32 * vertices_per_ring;
            let ends_in_a_point = self.profile(band + 1).x == 0.0;
            for low in start..start + sides as u32 {
                let high = low + vertices_per_ring;
                if ends_in_a_point {
                    mesh.indices.extend_from_slice(&[low, low + 1, high + 1]);
                } else {
                    mesh.indices
                        .extend_from_slice(&[low, low + 1, high + 1, low, high + 1, high]);
                }
            }
        }
    }

    /// Adds a flat quad for each side of each band.
    #[inline]
    fn faceted_bands(&self, writer: &mut FaceWriter<'_>) {
        for band in 0..self.bands {
            let low = self.profile(band);
            let high = self.profile(band + 1);
            for pair in self.directions.windows(2) {
                writer.quad([
                    self.position(pair[0], low),
                    self.position(pair[1], low),
                    self.position(pair[1], high),
                    self.position(pair[0], high),
                ]);
            }
        }
    }
}
