//! The light on the ground: the normal's X and Z, the share of sunlight, and the share of skylight. Shading from this,
//! and not from the mesh, keeps the light the same however the mesh changes.

use super::SUN;
use glam::Vec2;
use worldloom_core::geometry::{Grid, HeightField, smoothstep};

pub fn texel(field: &HeightField, x: usize, z: usize, sun: u8, sky: u8) -> [u8; 4] {
    let normal = field.sample_normal(x, z) * 127.5 + 128.0;
    [normal.x as u8, normal.z as u8, sun, sky]
}

pub fn bake(field: &HeightField) -> Grid<[u8; 4]> {
    let (heights_m, cell_m) = (&field.heights_m, field.cell_m());
    // The sun is in the west, so each column inherits the top of the shadow from the one before it.
    let (drift, drop_m) = (SUN.z / -SUN.x * cell_m.x / cell_m.y, SUN.y / -SUN.x * cell_m.x);
    let mut shadow_top_m = heights_m.clone();
    let mut depth_in_shadow_m = heights_m.map(|_| 0.0);
    for x in 1..heights_m.width() {
        for z in 0..heights_m.depth() {
            let sunward = Vec2::new((x - 1) as f32, z as f32 + drift) / heights_m.steps();
            let cast_m = shadow_top_m.bilinear(sunward, |height_m| height_m) - drop_m;
            shadow_top_m[(x, z)] = cast_m.max(heights_m[(x, z)]);
            depth_in_shadow_m[(x, z)] = cast_m - heights_m[(x, z)];
        }
    }
    let reach_m = field.size_m.max_element() / 80.0;
    let surroundings_m = heights_m.blurred((reach_m / cell_m.x) as usize + 1);
    Grid::from_fn_parallel(heights_m.width(), heights_m.depth(), |x, z| {
        let sun = smoothstep(drop_m * 1.5, -drop_m * 0.3, depth_in_shadow_m[(x, z)]);
        let sky = 1.0 - 0.4 * smoothstep(0.0, reach_m * 0.25, surroundings_m[(x, z)] - heights_m[(x, z)]);
        texel(field, x, z, (sun * 255.0 + 0.5) as u8, (sky * 255.0 + 0.5) as u8)
    })
}
