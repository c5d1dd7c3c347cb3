//! The light on the ground: the normal's X and Z, the share of sunlight, and the share of skylight. Shading from this,
//! and not from the mesh, keeps the light the same however the mesh changes.

use glam::{Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::geometry::{Grid, HeightField, smoothstep};

pub fn texel(field: &HeightField, x: usize, z: usize, sun: u8, sky: u8) -> [u8; 4] {
    let normal = field.sample_normal(x, z) * 127.5 + 128.0;
    [normal.x as u8, normal.z as u8, sun, sky]
}

pub fn bake(field: &HeightField, sun: Vec3) -> Grid<[u8; 4]> {
    let (heights_m, cell_m) = (&field.heights_m, field.cell_m());
    // Going away from the sun, each line of samples inherits the top of the shadow from the one before it.
    let towards = sun.xz() / cell_m;
    let (along, cells) = (
        towards.abs().max_position(),
        towards.abs().max_element().max(1e-6),
    );
    let (sunward, drop_m, size) = (towards / cells, sun.y / cells, heights_m.size());
    let mut shadow_top_m = heights_m.clone();
    let mut depth_in_shadow_m = heights_m.map(|_| -drop_m);
    for (line, across) in
        (1..size[along]).flat_map(|line| (0..size[1 - along]).map(move |across| (line, across)))
    {
        let line = if towards[along] < 0.0 {
            line
        } else {
            size[along] - 1 - line
        };
        let (x, z) = if along == 0 {
            (line, across)
        } else {
            (across, line)
        };
        let cast_m = shadow_top_m.bilinear(
            (Vec2::new(x as f32, z as f32) + sunward) / heights_m.steps(),
            |height_m| height_m,
        ) - drop_m;
        shadow_top_m[(x, z)] = cast_m.max(heights_m[(x, z)]);
        depth_in_shadow_m[(x, z)] = cast_m - heights_m[(x, z)];
    }
    let reach_m = field.size_m.max_element() / 80.0;
    let surroundings_m = heights_m.blurred((reach_m / cell_m.x) as usize + 1);
    Grid::from_fn_parallel(heights_m.width(), heights_m.depth(), |x, z| {
        let sun = smoothstep(drop_m * 1.5, -drop_m * 0.3, depth_in_shadow_m[(x, z)]);
        let sky = 1.0
            - 0.4
                * smoothstep(
                    0.0,
                    reach_m * 0.25,
                    surroundings_m[(x, z)] - heights_m[(x, z)],
                );
        texel(
            field,
            x,
            z,
            (sun * 255.0 + 0.5) as u8,
            (sky * 255.0 + 0.5) as u8,
        )
    })
}
