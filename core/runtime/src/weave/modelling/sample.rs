//! Finds the mean colour of a stretch of wall, with all that is on it, by drawing it very small. A
//! far level paints its plain walls with that colour.

use crate::geometry::Mesh;
use crate::weave::shapes::LocalFrame;
use glam::{Vec2, Vec3, Vec3A};

const SIDE_PX: usize = 32;
/// How far what stands out from the wall seems to shift for each metre, from a usual point of view:
/// well to one side, and somewhat above.
const PARALLAX: Vec2 = Vec2::new(0.75, 0.45);

/// What a `Sample` has drawn so far.
#[derive(Debug)]
pub struct Sample {
    frame: LocalFrame,
    pub mesh: Mesh,
}

#[derive(Clone, Copy)]
struct Pixel {
    depth_m: f32,
    /// The first vertex of the nearest triangle.
    vertex: Option<u32>,
}

impl Sample {
    pub fn of(frame: &LocalFrame) -> Self {
        Self {
            frame: *frame,
            mesh: Mesh::default(),
        }
    }

    /// Returns the mean sRGB over the frame's rectangle, given each material's. It is black if
    /// nothing was drawn there.
    pub fn mean_colour(&self, material_colours: &[Vec3]) -> Vec3A {
        let mut pixels = [Pixel {
            depth_m: f32::MIN,
            vertex: None,
        }; SIDE_PX * SIDE_PX];
        let points = Vec::from_iter(
            self.mesh
                .positions
                .iter()
                .map(|&position| self.project(position.into())),
        );
        for vertices in self.mesh.indices.as_chunks::<3>().0 {
            rasterise(
                vertices.map(|vertex| points[vertex as usize]),
                vertices[0],
                &mut pixels,
            );
        }

        let (mut sum, mut count) = (Vec3::ZERO, 0.0_f32);
        for vertex in pixels.iter().filter_map(|pixel| pixel.vertex) {
            let [red, green, blue, _] = self.mesh.vertex_colour(vertex as usize).map(f32::from);
            let material = material_colours.get(usize::from(self.mesh.materials[vertex as usize]));
            sum += material.copied().unwrap_or_default() * Vec3::new(red, green, blue);
            count += f32::from(u8::MAX);
        }
        (sum / count.max(1.0)).into()
    }

    /// Returns a point's column and row, and its distance in front of the wall.
    fn project(&self, point: Vec3A) -> Vec3 {
        let local = Vec3::from(self.frame.local(point));
        let share =
            (local.truncate() - PARALLAX * local.z) / self.frame.size.truncate() + Vec2::X * 0.5;
        (share * SIDE_PX as f32).extend(local.z)
    }
}

fn rasterise(corners: [Vec3; 3], vertex: u32, pixels: &mut [Pixel]) {
    let [a, b, c] = corners.map(Vec3::truncate);
    let twice_area = (b - a).perp_dot(c - a);
    if twice_area <= 0.0 {
        return;
    }
    let first = a.min(b).min(c).as_usizevec2();
    let last = a
        .max(b)
        .max(c)
        .min(Vec2::splat((SIDE_PX - 1) as f32))
        .as_usizevec2();

    // Each pixel is tested at a different place in it, so that no beam falls between them all. Those
    // places make a sheared grid, on which the weights change by equal steps.
    let weights_at = |column: f32, row: f32| {
        let at = Vec2::new(column, row) + (Vec2::new(row, column) + 0.5) / SIDE_PX as f32;
        Vec3A::from([(b, c), (c, a), (a, b)].map(|(from, to)| (to - from).perp_dot(at - from)))
    };
    let corner = first.as_vec2();
    let mut row_weights = weights_at(corner.x, corner.y);
    let per_column = weights_at(corner.x + 1.0, corner.y) - row_weights;
    let per_row = weights_at(corner.x, corner.y + 1.0) - row_weights;
    let depths = Vec3A::from(corners.map(|corner| corner.z)) / twice_area;

    for row in first.y..last.y + 1 {
        let mut weights = row_weights;
        for column in first.x..last.x + 1 {
            if weights.cmpge(Vec3A::ZERO).all() {
                let depth_m = weights.dot(depths);
                let pixel = &mut pixels[row * SIDE_PX + column];
                if depth_m > pixel.depth_m {
                    *pixel = Pixel {
                        depth_m,
                        vertex: Some(vertex),
                    };
                }
            }
            weights += per_column;
        }
        row_weights += per_row;
    }
}
