//! Unwraps a mesh for a lightmap, in which every triangle needs a place of its own.
//!
//! Neighbouring triangles that face about the same way form a chart, which is projected flat. The
//! charts are packed on shelves, the tallest first.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::geometry::Mesh;

const TEXELS_PER_M: f32 = 4.0;
/// A larger mesh gets fewer texels to the metre, down to the least.
const MAX_SIDE_PX: u32 = 4096;
const MIN_TEXELS_PER_M: f32 = 1.0 / 16.0;
/// Each chart keeps this clear on every side, so that its light does not bleed into the next.
const MARGIN_PX: u32 = 1;
/// A triangle joins a chart if the cosine between their normals is at least this.
const MIN_FACING: f32 = 0.8;
/// A chart takes no triangle farther than this from its start, or a winding road's would be mostly
/// empty.
const MAX_CHART_REACH_M: f32 = 16.0;

pub struct LightmapUvs {
    /// From 0 to 1, for each entry of the mesh's indices.
    pub corners: Vec<[f32; 2]>,
    /// The smallest square lightmap in which the charts keep their margins.
    pub side_px: usize,
}

struct Chart {
    origin: Vec3,
    normal: Vec3,
    /// The direction of its U.
    right: Vec3,
    min_m: Vec2,
    max_m: Vec2,
}

impl Chart {
    fn flattened(&self, point: Vec3) -> Vec2 {
        let offset = point - self.origin;
        Vec2::new(
            offset.dot(self.right),
            offset.dot(self.normal.cross(self.right)),
        )
    }

    fn size_px(&self, texels_per_m: f32) -> UVec2 {
        let inside = ((self.max_m - self.min_m) * texels_per_m).ceil().as_uvec2();
        inside.max(UVec2::ONE) + 2 * MARGIN_PX
    }
}

impl LightmapUvs {
    /// Unwraps ground or water, of which no part lies over another.
    pub fn from_above(mesh: &Mesh) -> Self {
        let [min, size] = mesh.bounds().map_or([Vec2::ZERO; 2], |bounds| {
            [bounds.min.xz(), bounds.size().xz()]
        });
        let side_m = size.max_element().max(f32::MIN_POSITIVE);
        let corners = mesh.triangles().flatten();
        Self {
            corners: corners
                .map(|at| ((at.xz() - min) / side_m).into())
                .collect(),
            side_px: ((side_m * TEXELS_PER_M).ceil() as u32).clamp(1, MAX_SIDE_PX) as usize,
        }
    }

    pub fn by_charts(mesh: &Mesh) -> Self {
        let (charts, chart_of_triangle) = find_charts(mesh);
        let mut texels_per_m = TEXELS_PER_M;
        let (places_px, side_px) = loop {
            let sizes_px = Vec::from_iter(charts.iter().map(|chart| chart.size_px(texels_per_m)));
            let (places_px, side_px) = pack(&sizes_px);
            if side_px <= MAX_SIDE_PX || texels_per_m <= MIN_TEXELS_PER_M {
                break (places_px, side_px);
            }
            texels_per_m /= 2.0;
        };

        let mut corners = Vec::with_capacity(mesh.indices.len());
        for (triangle, index) in mesh.triangles().zip(chart_of_triangle) {
            let chart = &charts[index];
            let corner_px = (places_px[index] + MARGIN_PX).as_vec2();
            // A chart is stretched to fill its texels, so that even a sliver gets one.
            let inside_px = (chart.size_px(texels_per_m) - 2 * MARGIN_PX).as_vec2();
            let size_m = (chart.max_m - chart.min_m).max(Vec2::splat(f32::EPSILON));
            for point in triangle {
                let fraction = (chart.flattened(point) - chart.min_m) / size_m;
                corners.push(((corner_px + fraction * inside_px) / side_px as f32).into());
            }
        }
        Self {
            corners,
            side_px: side_px as usize,
        }
    }
}

/// Returns the charts, and the index of each triangle's. A generator draws neighbours one after
/// another, so a triangle needs to look only at the latest chart of each of its vertices.
fn find_charts(mesh: &Mesh) -> (Vec<Chart>, Vec<usize>) {
    let mut charts: Vec<Chart> = Vec::new();
    let mut chart_of_triangle = Vec::new();
    let mut chart_of_vertex = vec![None; mesh.positions.len()];

    for (vertices, points) in mesh.indices.as_chunks::<3>().0.iter().zip(mesh.triangles()) {
        let [a, b, c] = points;
        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
        let suits = |&index: &usize| {
            let chart: &Chart = &charts[index];
            chart.normal.dot(normal) >= MIN_FACING && chart.origin.distance(a) < MAX_CHART_REACH_M
        };
        let latest = vertices.map(|vertex| chart_of_vertex[vertex as usize]);
        let across_edges = (0..3).filter(|&at| latest[at] == latest[(at + 1) % 3]);
        let joined = across_edges.filter_map(|at| latest[at]).find(suits);

        let index = joined.unwrap_or_else(|| {
            let along = (b - a).reject_from_normalized(normal);
            charts.push(Chart {
                origin: a,
                normal,
                right: along.normalize_or(normal.any_orthonormal_vector()),
                min_m: Vec2::ZERO,
                max_m: Vec2::ZERO,
            });
            charts.len() - 1
        });
        let chart = &mut charts[index];
        for (&vertex, point) in vertices.iter().zip(points) {
            chart.min_m = chart.min_m.min(chart.flattened(point));
            chart.max_m = chart.max_m.max(chart.flattened(point));
            chart_of_vertex[vertex as usize] = Some(index);
        }
        chart_of_triangle.push(index);
    }
    (charts, chart_of_triangle)
}

/// Returns the corner of each rectangle, and the side of a square that holds them all.
fn pack(sizes: &[UVec2]) -> (Vec<UVec2>, u32) {
    let area: f64 = sizes
        .iter()
        .map(|size| size.as_dvec2().element_product())
        .sum();
    let widths = sizes.iter().map(|size| size.x);
    let width = widths.fold(area.sqrt().ceil() as u32, u32::max);
    let mut order = Vec::from_iter(0..sizes.len());
    order.sort_by_key(|&index| std::cmp::Reverse(sizes[index].y));

    let mut places = vec![UVec2::ZERO; sizes.len()];
    let mut next = UVec2::ZERO;
    let mut shelf_top = 0;
    for index in order {
        if next.x + sizes[index].x > width {
            next = UVec2::new(0, shelf_top);
        }
        places[index] = next;
        shelf_top = shelf_top.max(next.y + sizes[index].y);
        next.x += sizes[index].x;
    }
    (places, width.max(shelf_top))
}
