//! Draws small models on the CPU, so that a worker thread can make a gallery's thumbnails.

mod raster;
mod shading;

use egui::{Color32, ColorImage};
use glam::{Affine3A, Mat3, Quat, USizeVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use raster::VisibilityBuffer;
use shading::Shader;
use worldloom_runtime::geometry::{Bounds, Colour};
use worldloom_runtime::patterns::Pattern;
use worldloom_runtime::{Material, Mesh};

/// The fraction of the picture that a model fills.
const FILL: f32 = 0.88;
/// Keeps the scale finite for a model that is a point or a line.
const MIN_EXTENT_M: f32 = 1e-4;

/// A triangle of a model, counter-clockwise from outside.
#[derive(Clone, Copy)]
pub struct ColouredTriangle {
    pub corners: [Vec3; 3],
    pub normals: [Vec3; 3],
    pub colour: Colour,
    /// Whether it shows its own colour, whatever the light.
    pub glows: bool,
    pub cut_out: Option<CutOut>,
}

/// The part of a picture of foliage that a triangle shows.
#[derive(Clone, Copy)]
pub struct CutOut {
    pattern: Pattern,
    /// From 0 to 1 across the picture.
    uvs: [Vec2; 3],
}

impl CutOut {
    /// Returns whether there is a leaf at these weights of the second and third corners.
    fn covers(&self, weights: Vec2) -> bool {
        let [a, b, c] = self.uvs;
        let uv = a + (b - a) * weights.x + (c - a) * weights.y;
        let image = &self.pattern.images().colour;
        let last = image.width() - 1;
        let texel = (uv * image.width() as f32)
            .as_usizevec2()
            .min(USizeVec2::splat(last));
        let [.., alpha] = image[(texel.x, texel.y)];
        alpha > u8::MAX / 2
    }
}

impl ColouredTriangle {
    /// Returns a mesh's triangles, in the colours of their materials and their first vertices.
    pub fn all(mesh: &Mesh, materials: &[Material]) -> Vec<Self> {
        let (indices, _) = mesh.indices.as_chunks::<3>();
        let coloured = indices.iter().map(|triangle| {
            let vertices = triangle.map(|index| index as usize);
            let material = &materials[usize::from(mesh.materials[vertices[0]])];
            let [red, green, blue, _] = mesh.vertex_colour(vertices[0]);
            Self {
                corners: vertices.map(|vertex| mesh.positions[vertex].into()),
                normals: vertices.map(|vertex| mesh.normals[vertex].into()),
                colour: Colour::from_unit(
                    material.colour.unit() * Colour([red, green, blue]).unit(),
                ),
                glows: material.glows,
                cut_out: material.pattern.is_foliage().then(|| CutOut {
                    pattern: material.pattern,
                    uvs: vertices.map(|vertex| Vec2::from(mesh.uvs[vertex]) / material.span_m),
                }),
            }
        });
        coloured.collect()
    }
}

/// A camera with a parallel projection onto a picture of a fixed size.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct OrthographicCamera {
    view_from_world: Quat,
    size_px: USizeVec2,
    pixels_from_world: Affine3A,
}

impl OrthographicCamera {
    /// Creates a camera that shows all of `points`, as large as they fit.
    pub fn fitting(
        points: impl Iterator<Item = Vec3>,
        view_from_world: Quat,
        size_px: USizeVec2,
    ) -> Self {
        let unit_cube = Bounds {
            min: Vec3::ZERO,
            max: Vec3::ONE,
        };
        let bounds =
            Bounds::around(points.map(|point| view_from_world * point)).unwrap_or(unit_cube);
        let extent_m = bounds.size().xy().max(Vec2::splat(MIN_EXTENT_M));
        let pixels_per_metre = (FILL * size_px.as_vec2() / extent_m).min_element();

        Self::centred_on(bounds.centre(), pixels_per_metre, view_from_world, size_px)
    }

    /// Creates a camera whose picture spans `span_m` round a point.
    pub fn spanning(centre: Vec3, span_m: f32, view_from_world: Quat, size_px: USizeVec2) -> Self {
        let pixels_per_metre = size_px.min_element() as f32 / span_m.max(MIN_EXTENT_M);
        Self::centred_on(
            view_from_world * centre,
            pixels_per_metre,
            view_from_world,
            size_px,
        )
    }

    fn centred_on(
        centre_in_view: Vec3,
        pixels_per_metre: f32,
        view_from_world: Quat,
        size_px: USizeVec2,
    ) -> Self {
        let scale = Vec3::new(1.0, -1.0, 1.0) * pixels_per_metre;
        let linear = Mat3::from_diagonal(scale) * Mat3::from_quat(view_from_world);
        let translation = (size_px.as_vec2() / 2.0).extend(0.0) - centre_in_view * scale;
        Self {
            view_from_world,
            size_px,
            pixels_from_world: Affine3A::from_mat3_translation(linear, translation),
        }
    }

    /// Returns where a point lies in pixels: X to the right, Y down, and Z towards the viewer.
    pub fn project(&self, point: Vec3) -> Vec3 {
        self.pixels_from_world.transform_point3(point)
    }

    /// Renders a lit picture on a transparent background. Each pixel is the mean of a square of
    /// samples, `supersampling` on a side.
    pub fn render(&self, triangles: &[ColouredTriangle], supersampling: usize) -> ColorImage {
        let samples = VisibilityBuffer::new(&self.magnified(supersampling), triangles);
        let shader = Shader::new(self, triangles);

        let mut pixels = Vec::with_capacity(self.size_px.element_product());
        for y in 0..self.size_px.y {
            for x in 0..self.size_px.x {
                let first_sample = USizeVec2::new(x, y) * supersampling;
                pixels.push(mean_colour(&samples, &shader, first_sample, supersampling));
            }
        }
        ColorImage::new(self.size_px.into(), pixels)
    }

    /// Returns the same view with `factor` times as many pixels each way.
    fn magnified(&self, factor: usize) -> Self {
        let magnify = Affine3A::from_scale(Vec3::splat(factor as f32));
        Self {
            size_px: self.size_px * factor,
            pixels_from_world: magnify * self.pixels_from_world,
            ..*self
        }
    }
}

/// Shades a square of samples and takes their mean. A sample that sees nothing is transparent.
fn mean_colour(
    samples: &VisibilityBuffer,
    shader: &Shader<'_>,
    first: USizeVec2,
    side: usize,
) -> Color32 {
    let mut sum = Vec4::ZERO;
    for y in first.y..first.y + side {
        for sample in &samples.row(y)[first.x..first.x + side] {
            if let Some(colour) = shader.shade(sample) {
                sum += colour.extend(1.0);
            }
        }
    }

    let mean = sum * 255.0 / (side * side) as f32;
    let [r, g, b, a] = mean.to_array().map(|channel| channel as u8);
    Color32::from_rgba_premultiplied(r, g, b, a)
}
