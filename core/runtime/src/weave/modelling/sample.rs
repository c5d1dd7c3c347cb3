//! Finds the mean colour of a stretch of wall, with all that is on it, by drawing it very small. A
//! far level paints its plain walls with that colour.

use crate::geometry::{Mesh, whole_part};
use crate::weave::shapes::LocalFrame;
use glam::{Vec2, Vec3, Vec3A, Vec4};

const SIDE_PX: usize = 32;
const LANES: usize = 4;
const NO_VERTEX: f32 = -1.0;
/// How far what stands out from the wall seems to shift for each metre, from a usual point of view:
/// well to one side, and somewhat above.
const PARALLAX: Vec2 = Vec2::new(0.75, 0.45);

/// What a `Sample` has drawn so far.
#[derive(Debug)]
pub struct Sample {
    frame: LocalFrame,
    pub mesh: Mesh,
}

/// Four pixels of a row, which are drawn at once. They are stored column by column.
#[derive(Clone, Copy)]
struct Pixels {
    depths_m: Vec4,
    /// The first vertex of the nearest triangle, or [`NO_VERTEX`].
    vertices: Vec4,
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
        let mut pixels = [Pixels {
            depths_m: Vec4::MIN,
            vertices: Vec4::splat(NO_VERTEX),
        }; SIDE_PX * SIDE_PX / LANES];
        let points = Vec::from_iter(
            self.mesh
                .positions
                .iter()
                .map(|&position| self.project(position.into())),
        );
        for &[a, b, c] in self.mesh.indices.as_chunks::<3>().0 {
            let corners = [points[a as usize], points[b as usize], points[c as usize]];
            rasterise(corners, a, &mut pixels);
        }

        // Index 0 counts the pixels that show nothing.
        let mut counts = vec![0_u16; points.len() + 1];
        for four in &pixels {
            for vertex in (four.vertices - NO_VERTEX).to_array() {
                counts[whole_part(vertex, f32::MAX) as usize] += 1;
            }
        }
        let (mut sum, mut total) = (Vec3::ZERO, 0.0_f32);
        for (vertex, &count) in counts[1..]
            .iter()
            .enumerate()
            .filter(|(_, count)| **count > 0)
        {
            let [red, green, blue, _] = self.mesh.vertex_colour(vertex).map(f32::from);
            let material = material_colours.get(usize::from(self.mesh.materials[vertex]));
            let colour = material.copied().unwrap_or_default() * Vec3::new(red, green, blue);
            sum += colour * f32::from(count);
            total += f32::from(u8::MAX) * f32::from(count);
        }
        (sum / total.max(1.0)).into()
    }

    /// Returns a point's column and row, and its distance in front of the wall.
    fn project(&self, point: Vec3A) -> Vec3 {
        let local = Vec3::from(self.frame.local(point));
        let share =
            (local.truncate() - PARALLAX * local.z) / self.frame.size.truncate() + Vec2::X * 0.5;
        (share * SIDE_PX as f32).extend(local.z)
    }
}

fn rasterise(corners: [Vec3; 3], vertex: u32, pixels: &mut [Pixels]) {
    let [a, b, c] = [
        corners[0].truncate(),
        corners[1].truncate(),
        corners[2].truncate(),
    ];
    let twice_area = (b - a).perp_dot(c - a);
    let (min, max) = (a.min(b).min(c), a.max(b).max(c));
    if twice_area <= 0.0 || max.min_element() < 0.0 || min.max_element() > SIDE_PX as f32 {
        return;
    }
    let pixel_at = |at: f32| whole_part(at, (SIDE_PX - 1) as f32) as usize;
    let fours = pixel_at(min.x) / LANES..pixel_at(max.x) / LANES + 1;
    let rows = pixel_at(min.y)..pixel_at(max.y) + 1;

    // Each pixel is tested at a different place in it, so that no beam falls between them all. Those
    // places make a sheared grid, on which the weights change by equal steps.
    let shear = 1.0 / SIDE_PX as f32;
    let corner = Vec2::new((fours.start * LANES) as f32, rows.start as f32);
    let at = corner + (Vec2::new(corner.y, corner.x) + 0.5) * shear;
    // Each lane is the edge that lies opposite one corner.
    let (from_x, from_y) = (Vec3A::new(b.x, c.x, a.x), Vec3A::new(b.y, c.y, a.y));
    let run_x = Vec3A::new(c.x, a.x, b.x) - from_x;
    let run_y = Vec3A::new(c.y, a.y, b.y) - from_y;
    let mut weights = run_x * (at.y - from_y) - run_y * (at.x - from_x);
    let per_column = run_x * shear - run_y;
    let per_row = run_x - run_y * shear;
    let depths = Vec3A::new(corners[0].z, corners[1].z, corners[2].z) / twice_area;
    let vertices = Vec4::splat(vertex as f32);

    let lanes = Vec4::new(0.0, 1.0, 2.0, 3.0);
    let [down_a, down_b, down_c] = per_row.to_array().map(Vec4::splat);
    let down_m = Vec4::splat(per_row.dot(depths));
    for four in fours {
        let mut of_a = weights.x + lanes * per_column.x;
        let mut of_b = weights.y + lanes * per_column.y;
        let mut of_c = weights.z + lanes * per_column.z;
        let mut depths_m = of_a * depths.x + of_b * depths.y + of_c * depths.z;
        for pixels in &mut pixels[four * SIDE_PX..][rows.clone()] {
            let shows =
                of_a.min(of_b).min(of_c).cmpge(Vec4::ZERO) & depths_m.cmpgt(pixels.depths_m);
            pixels.depths_m = Vec4::select(shows, depths_m, pixels.depths_m);
            pixels.vertices = Vec4::select(shows, vertices, pixels.vertices);
            (of_a, of_b, of_c) = (of_a + down_a, of_b + down_b, of_c + down_c);
            depths_m += down_m;
        }
        weights += per_column * LANES as f32;
    }
}
