//! Tessellates a drape: a polygon that is cut into cells, each of which is laid on the ground. Its
//! cross-section repeats along X, as a field's furrows do.

use super::PlacedPrimitive;
use super::faces::{FaceWriter, MIN_CROSS_SQUARED};
use crate::geometry::lerp;
use crate::geometry::polygon::{Polygon, signed_area};
use earcut::Earcut;
use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};

/// Neither a period of the section nor a step along Z is shorter than this.
const MIN_STEP_M: f32 = 0.2;
/// How far below the ground the skirt ends.
const SKIRT_DEPTH_M: f32 = 0.25;
/// The slivers that cutting leaves are not drawn.
const MIN_CELL_M2: f32 = 1e-3;
const MIN_EDGE_M: f32 = 1e-3;
const MIN_SKIRT_M: f32 = 0.05;
const MIN_UPWARDNESS: f32 = 0.2;

/// Whether an edge is part of the outline, and so has a skirt, or was made by a cut.
#[derive(Clone, Copy, PartialEq)]
enum EdgeOrigin {
    Outline,
    Cut,
}

/// A band along Z, across which the height over the ground changes evenly.
#[derive(Clone, Copy)]
struct Band {
    left: Vec2,
    right: Vec2,
}

impl Band {
    fn height_at(self, x: f32) -> f32 {
        let across = (x - self.left.x) / (self.right.x - self.left.x);
        lerp(self.left.y, self.right.y, across)
    }
}

fn period_m(section: &[Vec3]) -> f32 {
    match section {
        [first, .., last] => (last.x - first.x).max(MIN_STEP_M),
        _ => f32::INFINITY,
    }
}

/// Returns an upper bound on the number of triangles.
pub fn max_triangles(primitive: &PlacedPrimitive<'_>) -> usize {
    let [outline, section] = primitive.lists;
    let step_m = primitive.numbers[0].max(MIN_STEP_M);
    let cuts_per_m = Vec2::new(section.len() as f32 / period_m(section), 1.0 / step_m);
    let spare_cuts = Vec2::new(2.0 * section.len() as f32, 2.0);

    let (mut min, mut max) = (Vec2::MAX, Vec2::MIN);
    let mut border_cells = 0.0;
    for (corner, next) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        min = min.min(corner.xz());
        max = max.max(corner.xz());
        border_cells += ((next.xz() - corner.xz()).abs() * cuts_per_m + spare_cuts).element_sum();
    }
    let cells = ((max - min).max(Vec2::ZERO) * cuts_per_m + spare_cuts).element_product();
    (2.0 * cells + 4.0 * border_cells).min(u32::MAX as f32) as usize
}

pub fn drape(primitive: &PlacedPrimitive<'_>, writer: &mut FaceWriter<'_>) {
    let [outline, section] = primitive.lists;
    if outline.len() < 3 || section.len() < 2 {
        return;
    }
    let corners = outline.iter().map(|corner| corner.xz());
    let polygon = Polygon::oriented(Polygon::through(corners, EdgeOrigin::Outline).rings);
    let [min, max] = polygon.bounds();
    let period_m = period_m(section);
    let rows = ((max.y - min.y) / primitive.numbers[0].max(MIN_STEP_M)).ceil();
    let row_edge = |row: usize| lerp(min.y, max.y, row as f32 / rows);

    let mut earcut = Earcut::new();
    for period in 0..((max.x - min.x) / period_m).ceil() as usize {
        let shift = Vec2::X * (min.x + period as f32 * period_m - section[0].x);
        for &[left, right] in section.array_windows() {
            let band = Band {
                left: left.xy() + shift,
                right: right.xy() + shift,
            };
            if band.right.x - band.left.x < MIN_EDGE_M {
                continue;
            }
            let strip = between(&polygon, Vec2::X, band.left.x, band.right.x);
            for row in 0..rows as usize {
                let mut cell = between(&strip, Vec2::Y, row_edge(row), row_edge(row + 1));
                cell.simplify(MIN_EDGE_M);
                if cell
                    .rings
                    .first()
                    .is_some_and(|ring| signed_area(ring) > MIN_CELL_M2)
                {
                    draw_cell(primitive, &cell, band, &mut earcut, writer);
                }
            }
        }
    }
}

fn between(polygon: &Polygon<EdgeOrigin>, axis: Vec2, from: f32, to: f32) -> Polygon<EdgeOrigin> {
    polygon
        .clipped(axis, to, EdgeOrigin::Cut)
        .clipped(-axis, -from, EdgeOrigin::Cut)
}

/// Returns the position in the mesh of a point of the outline's plane, at a height over the ground.
fn over_ground(primitive: &PlacedPrimitive<'_>, at: Vec2, height_m: f32) -> Vec3A {
    let foot = primitive.frame.point(Vec3A::new(at.x, 0.0, at.y));
    primitive.ground.map_or(foot, |ground| ground.project(foot)) + Vec3A::Y * height_m
}

fn draw_cell(
    primitive: &PlacedPrimitive<'_>,
    cell: &Polygon<EdgeOrigin>,
    band: Band,
    earcut: &mut Earcut<f32>,
    writer: &mut FaceWriter<'_>,
) {
    let flat = Vec::from_iter(cell.points().map(|point| point.to_array()));
    let corners = Vec::from_iter(
        cell.points()
            .map(|at| over_ground(primitive, at, band.height_at(at.x))),
    );
    let mut triangles: Vec<u32> = Vec::new();
    earcut.earcut_slice(&flat, &[], &mut triangles);

    let mesh = &mut *writer.mesh;
    let first = mesh.positions.len() as u32;
    let mut normal = Vec3A::ZERO;
    for &[a, b, c] in triangles.as_chunks::<3>().0 {
        let [from, left, right] = [a, b, c].map(|index| corners[index as usize]);
        let cross = (left - from).cross(right - from);
        // On uneven ground a sliver may stand on its edge, and then it has no upper side.
        if cross.length_squared() > MIN_CROSS_SQUARED
            && cross.y.abs() > MIN_UPWARDNESS * cross.length()
            && cross.y.abs() > MIN_CELL_M2
        {
            let order = if cross.y > 0.0 { [a, b, c] } else { [a, c, b] };
            mesh.indices.extend(order.map(|index| first + index));
            normal += cross * cross.y.signum();
        }
    }
    if normal == Vec3A::ZERO {
        return;
    }
    for corner in &corners {
        mesh.positions.push(corner.to_array());
        mesh.normals.push(normal.normalize_or_zero().to_array());
        // One projection for all the cells, so that a pattern runs on across them.
        mesh.uvs.push([corner.x, -corner.z]);
        mesh.materials.push(writer.material);
    }

    for (index, edge) in cell.edges().enumerate() {
        if edge.label == EdgeOrigin::Outline && edge.from.distance(edge.to) > MIN_SKIRT_M {
            let out = edge.outward() * primitive.numbers[1];
            let [from_foot, to_foot] =
                [edge.from, edge.to].map(|end| over_ground(primitive, end + out, -SKIRT_DEPTH_M));
            writer.quad([
                to_foot,
                from_foot,
                corners[index],
                corners[(index + 1) % corners.len()],
            ]);
        }
    }
}
