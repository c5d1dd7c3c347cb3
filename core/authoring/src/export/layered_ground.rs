//! Gives the ground its tiling layers in plain glTF, which has no shader to blend them.
//!
//! Each triangle takes the layer that weighs most on it. The colours are in the vertices and cross
//! those edges smoothly, so large triangles are split until they can hold them.

use super::palette::Palette;
use super::region::ExportRegion;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::collections::HashMap;
use worldloom_runtime::geometry::{Colour, Mesh};
use worldloom_runtime::world::GroundPainter;

/// At level 0, edges are split down to this length, or until a tile that is all land would have
/// about this many triangles. Each further level halves them.
const MIN_EDGE_M: f32 = 5.0;
const MAX_TRIANGLES: f32 = 600_000.0;
/// Ground deeper than this under the sea is left as it is.
const SEEN_DEPTH_M: f32 = 4.0;

pub fn with_layers(ground: &Mesh, region: &ExportRegion<'_>, palette: &Palette, level: u8) -> Mesh {
    let world = region.world;
    let [min, max] = region.bounds_m();
    // A right triangle whose longest edge is 2 has an area of 1.
    let finest_m = 2.0 * ((max - min).element_product() / MAX_TRIANGLES).sqrt();
    let splitter = Splitter {
        max_edge_m: finest_m.max(MIN_EDGE_M) * libm::exp2f(f32::from(level) / 2.0),
        lowest_seen_m: world.sea_level_m() - SEEN_DEPTH_M,
    };
    let mut triangles = Vec::new();
    for triangle in ground.triangles() {
        splitter.split(triangle, &mut triangles);
    }

    let painter = GroundPainter::new(world);
    let mut mesh = Mesh::default();
    let mut vertices = HashMap::new();
    for corners in triangles {
        let shares = painter
            .surface_at((corners.iter().sum::<Vec3>() / 3.0).xz())
            .shares;
        let layers = 0..world.ground_materials().len();
        let layer = layers.max_by(|&a, &b| shares[a].total_cmp(&shares[b]));
        let material = palette.ground_layer(layer.unwrap_or(0));

        for corner in corners {
            let key = (corner.to_array().map(f32::to_bits), material);
            let vertex = *vertices.entry(key).or_insert_with(|| {
                let at_m = corner.xz();
                let normal = world.parts.ground.normal_at(at_m);
                let vertex = mesh.push_vertex(corner, normal, Vec2::new(at_m.x, -at_m.y), material);
                // The layer's picture darkens the colour, so that is lightened to keep its mean.
                let picture = Colour(palette.materials[usize::from(material)].mean_srgb()).unit();
                let colour = painter.colour_at(at_m) / picture.max(Vec3::splat(f32::EPSILON));
                let [red, green, blue] = Colour::from_unit(colour.min(Vec3::ONE)).0;
                mesh.set_vertex_colour(vertex as usize, [red, green, blue, u8::MAX]);
                vertex
            });
            mesh.indices.push(vertex);
        }
    }
    mesh
}

struct Splitter {
    max_edge_m: f32,
    lowest_seen_m: f32,
}

impl Splitter {
    /// Whether an edge is split depends on that edge alone, so no crack opens.
    fn split(&self, corners: [Vec3; 3], pieces: &mut Vec<[Vec3; 3]>) {
        let excess_m = |edge: usize| {
            let [from, to] = [corners[edge], corners[(edge + 1) % 3]];
            let is_seen = from.y.max(to.y) > self.lowest_seen_m;
            from.xz().distance(to.xz()) * f32::from(is_seen) - self.max_edge_m
        };
        let longest = (0..3).max_by(|&a, &b| excess_m(a).total_cmp(&excess_m(b)));
        let Some(edge) = longest.filter(|&edge| excess_m(edge) > 0.0) else {
            pieces.push(corners);
            return;
        };
        let [from, to, apex] = [0, 1, 2].map(|step| corners[(edge + step) % 3]);
        let middle = from.midpoint(to);
        self.split([from, middle, apex], pieces);
        self.split([middle, to, apex], pieces);
    }
}
