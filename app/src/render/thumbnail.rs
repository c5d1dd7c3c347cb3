//! Draws small models without OpenGL, so that a worker can make a gallery's thumbnails.

use egui::{Color32, ColorImage};
use glam::{Affine3A, Mat3, Quat, USizeVec2, Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::geometry::{Bounds, Colour};

const SHADOW_SIDE: usize = 512;
/// As the viewer sees it: from the upper left, and in front.
const TO_LIGHT: Vec3 = Vec3::new(-0.48, 0.6, 0.64);

#[derive(Clone, Copy)]
pub struct Facet {
    pub corners: [Vec3; 3],
    pub normals: [Vec3; 3],
    pub colour: Colour,
    pub glows: bool,
}

/// A parallel projection.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lens {
    turn: Quat,
    size_px: USizeVec2,
    /// Y runs down, and Z towards the viewer.
    pixels_from_world: Affine3A,
}

impl Lens {
    /// As near as shows all of some points.
    pub fn fitting(points: impl Iterator<Item = Vec3>, turn: Quat, size_px: USizeVec2) -> Self {
        let seen = Bounds::around(points.map(|point| turn * point)).unwrap_or(Bounds {
            min: Vec3::ZERO,
            max: Vec3::ONE,
        });
        let scale = Vec3::new(1.0, -1.0, 1.0)
            * (0.88 * size_px.as_vec2() / seen.size().xy().max(Vec2::splat(1e-4))).min_element();
        let shift = (size_px.as_vec2() / 2.0).extend(0.0) - seen.centre() * scale;
        Self {
            turn,
            size_px,
            pixels_from_world: Affine3A::from_mat3_translation(
                Mat3::from_diagonal(scale) * Mat3::from_quat(turn),
                shift,
            ),
        }
    }

    pub fn project(&self, point: Vec3) -> Vec3 {
        self.pixels_from_world.transform_point3(point)
    }

    /// For each pixel, the nearest depth, and the facet there with the weights of its corners.
    fn scan(&self, facets: &[Facet]) -> Vec<(f32, u32, [f32; 2])> {
        let mut nearest = vec![(f32::MIN, u32::MAX, [0.0; 2]); self.size_px.element_product()];
        for (facet, number) in facets.iter().zip(0..) {
            let [a, b, c] = facet.corners.map(|corner| self.project(corner));
            let (first, second) = ((b - a).xy(), (c - a).xy());
            let (area, low, high) = (
                first.perp_dot(second),
                a.min(b).min(c).xy().ceil().as_usizevec2(),
                (a.max(b).max(c).xy() + 1.0)
                    .as_usizevec2()
                    .min(self.size_px),
            );
            for (x, y) in (low.y..high.y)
                .filter(|_| area < 0.0)
                .flat_map(|y| (low.x..high.x).map(move |x| (x, y)))
            {
                let at = Vec2::new(x as f32, y as f32) - a.xy();
                let (u, v) = (at.perp_dot(second) / area, first.perp_dot(at) / area);
                let (depth, known) = (
                    a.z + u * (b.z - a.z) + v * (c.z - a.z),
                    &mut nearest[y * self.size_px.x + x],
                );
                if u.min(v) >= -1e-5 && u + v <= 1.00001 && depth > known.0 {
                    *known = (depth, number, [u, v]);
                }
            }
        }
        nearest
    }

    /// On a clear ground, with `fineness` squared samples for each pixel.
    pub fn paint(&self, facets: &[Facet], fineness: usize) -> ColorImage {
        let fine = Self {
            size_px: self.size_px * fineness,
            pixels_from_world: Affine3A::from_scale(Vec3::splat(fineness as f32))
                * self.pixels_from_world,
            ..*self
        };
        let sun = Self::fitting(
            facets.iter().flat_map(|it| it.corners),
            Quat::from_rotation_arc(TO_LIGHT, Vec3::Z) * self.turn,
            USizeVec2::splat(SHADOW_SIDE),
        );
        let (seen, lit, halfway) = (
            fine.scan(facets),
            sun.scan(facets),
            (TO_LIGHT + Vec3::Z).normalize(),
        );
        let shade = |&(_, number, [u, v]): &(f32, u32, [f32; 2])| {
            let facet = facets.get(number as usize)?;
            let mix = |[a, b, c]: [Vec3; 3]| a + (b - a) * u + (c - a) * v;
            let (normal, from_sun) = (
                (self.turn * mix(facet.normals)).normalize_or(Vec3::Z),
                sun.project(mix(facet.corners)),
            );
            let (facing, texel) = (
                normal.dot(TO_LIGHT).max(0.0),
                from_sun
                    .xy()
                    .as_usizevec2()
                    .min(USizeVec2::splat(SHADOW_SIDE - 2)),
            );
            let is_lit = |offset: usize| {
                lit[texel.y * SHADOW_SIDE + texel.x + offset].0
                    < from_sun.z + 1.5 + 1.5 / facing.max(0.1)
            };
            let sunlight = [0, 1, SHADOW_SIDE, SHADOW_SIDE + 1]
                .map(|offset| f32::from(is_lit(offset)))
                .iter()
                .sum::<f32>()
                / 4.0;
            let light = Vec3::new(0.24, 0.26, 0.32) * (1.0 + 0.45 * normal.y + 0.3 * normal.z)
                + Vec3::new(0.95, 0.88, 0.76) * facing * sunlight;
            let (own, gleam) = (
                facet.colour.unit(),
                0.22 * sunlight * normal.dot(halfway).max(0.0).powi(24),
            );
            // Squares stand in for the sRGB curve.
            Some(
                if facet.glows {
                    own
                } else {
                    (own * own * light + gleam).min(Vec3::ONE).map(f32::sqrt)
                }
                .extend(1.0),
            )
        };
        let pixel = |index: usize| {
            let corner = index / self.size_px.x * fineness * fine.size_px.x
                + index % self.size_px.x * fineness;
            let samples =
                (0..fineness).flat_map(|row| &seen[corner + row * fine.size_px.x..][..fineness]);
            let [r, g, b, a] = (samples.filter_map(shade).sum::<glam::Vec4>() * 255.0
                / (fineness * fineness) as f32)
                .to_array()
                .map(|it| it as u8);
            Color32::from_rgba_premultiplied(r, g, b, a)
        };
        ColorImage::new(
            self.size_px.into(),
            (0..self.size_px.element_product()).map(pixel).collect(),
        )
    }
}
