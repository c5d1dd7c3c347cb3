//! A depth-buffer rasteriser, which finds the triangle that each pixel sees.

use super::{ColouredTriangle, CutOut, OrthographicCamera};
use glam::{USizeVec2, Vec2, Vec3, Vec3Swizzles};

/// Barycentric weights may lie slightly outside 0 to 1, so that shared edges leave no gaps.
const MIN_WEIGHT: f32 = -1e-5;
const MAX_WEIGHT: f32 = 1.00001;

/// What one pixel sees.
#[derive(Clone, Copy)]
pub struct Fragment {
    /// In pixels towards the viewer, so that the greater depth is the nearer.
    pub depth: f32,
    /// The index of the triangle that the pixel sees, or `None` for the background.
    pub triangle: Option<u32>,
    /// The barycentric weights of the triangle's second and third corners.
    weights: Vec2,
}

impl Fragment {
    const EMPTY: Self = Self {
        depth: f32::MIN,
        triangle: None,
        weights: Vec2::ZERO,
    };

    /// Interpolates values that are given at the triangle's corners.
    pub fn interpolate(&self, [a, b, c]: [Vec3; 3]) -> Vec3 {
        a + (b - a) * self.weights.x + (c - a) * self.weights.y
    }
}

/// The nearest fragment at each pixel of a camera's picture.
pub struct VisibilityBuffer {
    size_px: USizeVec2,
    fragments: Vec<Fragment>,
}

impl VisibilityBuffer {
    pub fn new(camera: &OrthographicCamera, triangles: &[ColouredTriangle]) -> Self {
        let mut buffer = Self {
            size_px: camera.size_px,
            fragments: vec![Fragment::EMPTY; camera.size_px.element_product()],
        };
        for (triangle, index) in triangles.iter().zip(0..) {
            let corners = triangle.corners.map(|corner| camera.project(corner));
            buffer.add(index, corners, triangle.cut_out);
        }
        buffer
    }

    pub fn row(&self, y: usize) -> &[Fragment] {
        &self.fragments[y * self.size_px.x..][..self.size_px.x]
    }

    /// Rasterises one triangle, whose corners are in pixels.
    fn add(&mut self, triangle: u32, [a, b, c]: [Vec3; 3], cut_out: Option<CutOut>) {
        let to_b = (b - a).xy();
        let to_c = (c - a).xy();
        let double_area = to_b.perp_dot(to_c);

        // Y runs down, so a counter-clockwise triangle has a negative area.
        let faces_viewer = double_area < 0.0;
        if !faces_viewer {
            return;
        }

        let first = a.min(b).min(c).xy().ceil().as_usizevec2();
        let end = (a.max(b).max(c).xy() + 1.0)
            .as_usizevec2()
            .min(self.size_px);
        for y in first.y..end.y {
            for x in first.x..end.x {
                let offset = Vec2::new(x as f32, y as f32) - a.xy();
                let u = offset.perp_dot(to_c) / double_area;
                let v = to_b.perp_dot(offset) / double_area;
                let is_inside = u.min(v) >= MIN_WEIGHT && u + v <= MAX_WEIGHT;

                let depth = a.z + u * (b.z - a.z) + v * (c.z - a.z);
                let nearest = &mut self.fragments[y * self.size_px.x + x];
                let weights = Vec2::new(u, v);
                if is_inside
                    && depth > nearest.depth
                    && cut_out.is_none_or(|card| card.covers(weights))
                {
                    *nearest = Fragment {
                        depth,
                        triangle: Some(triangle),
                        weights,
                    };
                }
            }
        }
    }
}
