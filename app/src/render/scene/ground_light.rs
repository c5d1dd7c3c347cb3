//! Bakes the ground's normals, shadows and ambient occlusion into one texture.
//!
//! Shading from this, and not from the mesh, keeps the light the same however the mesh is refined.
//! A texel holds the normal's X and Z, then the fraction of sunlight and the fraction of skylight
//! that reach the ground.

use super::terrain_shadows::TerrainShadows;
use crate::render::daylight::Daylight;
use glam::{USizeVec2, Vec2, Vec3};
use std::sync::Arc;
use worldloom_runtime::geometry::{Grid, Region, smoothstep};
use worldloom_runtime::{Heights, World};

/// Ambient occlusion looks for higher ground within a radius: the world's longer side over this.
const WIDTH_PER_OCCLUSION_RADIUS: f32 = 80.0;
/// Occlusion is greatest at this depth below the surroundings, as a fraction of that radius.
const FULL_OCCLUSION_DEPTH_RADII: f32 = 0.25;
const MAX_OCCLUSION: f32 = 0.4;

/// A normal depends on the heights up to this many samples away.
const NORMAL_REACH: usize = 2;
const SUN_CHANNEL: usize = 2;

/// The baked texture of one world, with a texel for each of its heights.
pub struct GroundLight {
    world: Arc<World>,
    shadows: TerrainShadows,
    pub texels: Arc<Grid<[u8; 4]>>,
}

impl GroundLight {
    /// Bakes a world's texture. Under the same sun, only what differs from `earlier` is baked.
    pub fn bake(world: &Arc<World>, earlier: Option<Self>) -> Self {
        let heights = world.heights();
        let size = USizeVec2::new(heights.width, heights.depth);
        let size_m = Vec2::from(world.size_m());
        let fits = |earlier: &Self| {
            earlier.texels.size() == size
                && earlier.world.size_m() == world.size_m()
                && earlier.world.hour() == world.hour()
        };

        let Some(mut light) = earlier.filter(fits) else {
            let to_sun = Daylight::at(world.hour()).to_sun;
            let mut light = Self {
                world: world.clone(),
                shadows: TerrainShadows::new(heights, size_m / (size - 1).as_vec2(), to_sun),
                texels: Grid::filled(size.x, size.y, [0; 4]).into(),
            };
            light.rebake(&[Region::whole(size)]);
            return light;
        };
        let changed = world.changed_heights(&light.world).into_iter();
        let changed = Vec::from_iter(changed.map(|corners_m| {
            Region::between(corners_m.map(|at_m| Vec2::from(at_m) / size_m), size)
        }));
        light.world = world.clone();
        if !changed.is_empty() {
            light.rebake(&changed);
        }
        light
    }

    fn rebake(&mut self, changed: &[Region]) {
        let world = &*self.world;
        let heights = world.heights();
        let texels = Arc::make_mut(&mut self.texels);
        self.shadows.sweep(heights, changed, |sample, sunlight| {
            texels.cells_mut()[sample][SUN_CHANNEL] = to_byte(sunlight);
        });

        let size = texels.size();
        let size_m = Vec2::from(world.size_m());
        let radius_m = size_m.max_element() / WIDTH_PER_OCCLUSION_RADIUS;
        let radius = (radius_m / (size_m.x / texels.steps().x)) as usize + 1;
        let affected = changed
            .iter()
            .map(|region| region.grown(radius.max(NORMAL_REACH), size));
        for region in Region::merged(affected) {
            let source = region.grown(radius, size);
            let height_m = |at: USizeVec2| heights.samples[at.y * size.x + at.x];
            let surroundings_m =
                Grid::from_fn_parallel(source.size().x, source.size().y, |x, z| {
                    height_m(source.first + USizeVec2::new(x, z))
                })
                .blurred(radius);

            let baked = Grid::from_fn_parallel(region.size().x, region.size().y, |x, z| {
                let at = region.first + USizeVec2::new(x, z);
                let hollow_m = surroundings_m[(at - source.first).into()] - height_m(at);
                let occlusion = smoothstep(0.0, radius_m * FULL_OCCLUSION_DEPTH_RADII, hollow_m);
                let sky = to_byte(1.0 - MAX_OCCLUSION * occlusion);
                texel(world, at.x, at.y, texels[at.into()][SUN_CHANNEL], sky)
            });
            texels.paste(region, baked.cells());
        }
    }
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
