//! Bakes the ground's normals, shadows and ambient occlusion into one texture.
//!
//! Shading from this, and not from the mesh, keeps the light the same however the mesh is refined.
//! A texel holds the normal's X and Z, then the fraction of sunlight and the fraction of skylight
//! that reach the ground.

use glam::{Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::geometry::{Grid, HeightField, smoothstep};
use worldloom_runtime::{Heights, World};

// The top of a shadow is the height below which the terrain hides the sun. The next two are in
// units of the height that a sunbeam drops over one cell, and give shadows a soft edge.
/// Ground this far below the top of a shadow is fully shaded.
const FULL_SHADOW_DEPTH: f32 = 1.5;
/// Ground this far above the top of a shadow is fully lit.
const FULL_SUN_HEIGHT: f32 = 0.3;
/// Keeps the sweep finite under a sun that is straight overhead.
const MIN_CELLS_PER_RAY_METRE: f32 = 1e-6;

/// Ambient occlusion looks for higher ground within a radius: the world's longer side over this.
const WIDTH_PER_OCCLUSION_RADIUS: f32 = 80.0;
/// Occlusion is greatest at this depth below the surroundings, as a fraction of that radius.
const FULL_OCCLUSION_DEPTH_RADII: f32 = 0.25;
const MAX_OCCLUSION: f32 = 0.4;

/// Bakes the texture, with a texel for each of the world's heights. `to_sun` is a unit vector.
pub fn bake(world: &World, to_sun: Vec3) -> Grid<[u8; 4]> {
    let field = &HeightField {
        heights_m: grid_of(world.heights()),
        size_m: world.size_m().into(),
    };
    let heights_m = &field.heights_m;
    let shadows = TerrainShadows::sweep(field, to_sun);

    let radius_m = field.size_m.max_element() / WIDTH_PER_OCCLUSION_RADIUS;
    let surroundings_m = heights_m.blurred((radius_m / field.cell_m().x) as usize + 1);

    Grid::from_fn_parallel(heights_m.width(), heights_m.depth(), |x, z| {
        let hollow_m = surroundings_m[(x, z)] - heights_m[(x, z)];
        let occlusion = smoothstep(0.0, radius_m * FULL_OCCLUSION_DEPTH_RADII, hollow_m);
        let sky = 1.0 - MAX_OCCLUSION * occlusion;
        texel(
            world,
            x,
            z,
            to_byte(shadows.sunlight_at(x, z)),
            to_byte(sky),
        )
    })
}

pub fn grid_of(heights: Heights<'_>) -> Grid<f32> {
    Grid::from_fn(heights.width, heights.depth, |x, z| {
        heights.samples[z * heights.width + x]
    })
}

/// Packs one sample's normal with its fractions of sunlight and skylight.
pub fn texel(world: &World, x: usize, z: usize, sun: u8, sky: u8) -> [u8; 4] {
    let Heights { width, depth, .. } = world.heights();
    let fraction = Vec2::new(x as f32 / (width - 1) as f32, z as f32 / (depth - 1) as f32);
    let normal = world.ground_normal((fraction * Vec2::from(world.size_m())).into());
    // Maps each component from -1..1 to 0..255, rounding to the nearest.
    let normal = Vec3::from(normal) * 127.5 + 128.0;
    [normal.x as u8, normal.z as u8, sun, sky]
}

fn to_byte(fraction: f32) -> u8 {
    (fraction * 255.0 + 0.5) as u8
}

/// The shadows that the ground casts on itself.
struct TerrainShadows {
    /// How far each sample lies below the top of the shadow over it. It is negative in the sun.
    depths_m: Grid<f32>,
    /// How far a sunbeam drops from one line of samples to the next.
    drop_m: f32,
}

impl TerrainShadows {
    /// Sweeps across the grid away from the sun. Each line of samples inherits the top of the
    /// shadow from the line before it, so every sample is visited once.
    fn sweep(field: &HeightField, to_sun: Vec3) -> Self {
        let heights_m = &field.heights_m;
        let to_sun_cells = to_sun.xz() / field.cell_m();
        let cells_per_ray_metre = to_sun_cells
            .abs()
            .max_element()
            .max(MIN_CELLS_PER_RAY_METRE);
        let sunward_step = to_sun_cells / cells_per_ray_metre;
        let drop_m = to_sun.y / cells_per_ray_metre;

        // The sweep follows the grid's axis that is nearest to the sun's direction: 0 is X, 1 is Z.
        let axis = to_sun_cells.abs().max_position();
        let line_count = heights_m.size()[axis];
        let line_length = heights_m.size()[1 - axis];
        let starts_at_first_line = to_sun_cells[axis] < 0.0;

        let mut shadow_tops_m = heights_m.clone();
        let mut depths_m = heights_m.map(|_| -drop_m);
        for step in 1..line_count {
            let line = if starts_at_first_line {
                step
            } else {
                line_count - 1 - step
            };
            for across in 0..line_length {
                let (x, z) = if axis == 0 {
                    (line, across)
                } else {
                    (across, line)
                };
                let sunward = (Vec2::new(x as f32, z as f32) + sunward_step) / heights_m.steps();
                let cast_m = shadow_tops_m.bilinear(sunward, |top_m| top_m) - drop_m;

                shadow_tops_m[(x, z)] = cast_m.max(heights_m[(x, z)]);
                depths_m[(x, z)] = cast_m - heights_m[(x, z)];
            }
        }
        Self { depths_m, drop_m }
    }

    /// Returns the sunlight at a sample, from 0 in full shadow to 1 in full sun.
    fn sunlight_at(&self, x: usize, z: usize) -> f32 {
        let shaded_m = self.drop_m * FULL_SHADOW_DEPTH;
        let sunlit_m = -self.drop_m * FULL_SUN_HEIGHT;
        smoothstep(shaded_m, sunlit_m, self.depths_m[(x, z)])
    }
}
