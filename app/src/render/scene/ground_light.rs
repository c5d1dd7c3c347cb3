//! Bakes the ground's normals, shadows and ambient occlusion into one texture.
//!
//! Shading from this, and not from the mesh, keeps the light the same however the mesh is refined.
//! A texel holds the normal's X and Z, then the fraction of sunlight and the fraction of skylight
//! that reach the ground.

use super::terrain_shadows::TerrainShadows;
use crate::render::daylight::Daylight;
use glam::{USizeVec2, Vec2};
use std::sync::Arc;
use worldloom_runtime::geometry::{Grid, Region, smoothstep, unit_to_byte};
use worldloom_runtime::{Heights, World};

/// Ambient occlusion looks for higher ground within a radius: the world's longer side over this.
const WIDTH_PER_OCCLUSION_RADIUS: f32 = 80.0;
/// Occlusion is greatest at this depth below the surroundings, as a fraction of that radius.
const FULL_OCCLUSION_DEPTH_RADII: f32 = 0.25;
const MAX_OCCLUSION: f32 = 0.4;

/// A normal depends on the heights up to this many samples away.
const NORMAL_REACH: usize = 2;
const SUN_CHANNEL: usize = 2;
/// The texture is baked this many rows at a time, to save memory.
const ROWS_AT_ONCE: usize = 1025;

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
            texels[sample][SUN_CHANNEL] = unit_to_byte(sunlight);
        });

        let size = texels.size();
        let occlusion = Occlusion::of(world);
        let reach = occlusion.radius.max(NORMAL_REACH);
        for region in Region::merged(changed.iter().map(|region| region.grown(reach, size))) {
            for top in (region.first.y..region.end.y).step_by(ROWS_AT_ONCE) {
                let band = Region {
                    first: region.first.with_y(top),
                    end: region.end.with_y(region.end.y.min(top + ROWS_AT_ONCE)),
                };
                let baked = occlusion.bake(world, band, texels);
                texels.paste(band, baked.cells());
            }
        }
        texels.track();
    }
}

/// How far a sample looks for higher ground.
struct Occlusion {
    radius_m: f32,
    /// In samples.
    radius: usize,
}

impl Occlusion {
    fn of(world: &World) -> Self {
        let size_m = Vec2::from(world.size_m());
        let radius_m = size_m.max_element() / WIDTH_PER_OCCLUSION_RADIUS;
        let cell_m = size_m.x / (world.heights().width - 1) as f32;
        Self {
            radius_m,
            radius: (radius_m / cell_m) as usize + 1,
        }
    }

    /// Returns a region's texels, with the sunlight that they have in `lit`.
    fn bake(&self, world: &World, region: Region, lit: &Grid<[u8; 4]>) -> Grid<[u8; 4]> {
        let heights = world.heights();
        let source = region.grown(self.radius, lit.size());
        let height_m = |at: USizeVec2| heights.samples[at.y * heights.width + at.x];
        let surroundings_m = Grid::from_fn(source.size().x, source.size().y, |x, z| {
            height_m(source.first + USizeVec2::new(x, z))
        })
        .blurred(self.radius);

        let normals = Normals::of(world);
        let full_depth_m = self.radius_m * FULL_OCCLUSION_DEPTH_RADII;
        Grid::from_fn_parallel(region.size().x, region.size().y, |x, z| {
            let at = region.first + USizeVec2::new(x, z);
            let hollow_m = surroundings_m[(at - source.first).into()] - height_m(at);
            let sky = 1.0 - MAX_OCCLUSION * smoothstep(0.0, full_depth_m, hollow_m);
            normals.texel(at.x, at.y, lit[at.into()][SUN_CHANNEL], unit_to_byte(sky))
        })
    }
}

pub fn grid_of(heights: Heights<'_>) -> Grid<f32> {
    Grid::from_fn(heights.width, heights.depth, |x, z| {
        heights.samples[z * heights.width + x]
    })
}

/// Finds the ground's normals at its samples.
pub struct Normals<'a> {
    heights: Heights<'a>,
    /// Turns the difference between a sample's two neighbours into a slope.
    per_two_cells_m: Vec2,
}

impl<'a> Normals<'a> {
    pub fn of(world: &'a World) -> Self {
        let heights = world.heights();
        let steps = Vec2::new((heights.width - 1) as f32, (heights.depth - 1) as f32);
        Self {
            heights,
            per_two_cells_m: steps / Vec2::from(world.size_m()) / 2.0,
        }
    }

    /// Packs one sample's normal with its fractions of sunlight and skylight.
    #[inline(always)]
    pub fn texel(&self, x: usize, z: usize, sun: u8, sky: u8) -> [u8; 4] {
        let Heights {
            width,
            depth,
            samples,
            ..
        } = self.heights;
        let height_m = |x: usize, z: usize| samples[z * width + x];
        let rise_m = Vec2::new(
            height_m((x + 1).min(width - 1), z) - height_m(x.saturating_sub(1), z),
            height_m(x, (z + 1).min(depth - 1)) - height_m(x, z.saturating_sub(1)),
        );
        let slope = rise_m * self.per_two_cells_m;
        // The normal's X and Z, each moved from -1..1 to 0..1.
        let level = 0.5 - 0.5 * slope / (1.0 + slope.length_squared()).sqrt();
        [unit_to_byte(level.x), unit_to_byte(level.y), sun, sky]
    }
}
