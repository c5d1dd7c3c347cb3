//! The ground's mesh and its colours.

use super::World;
use crate::geometry::{Colour, Key, Mesh, noise, smoothstep};
use crate::roam::{Bintree, Tolerance};
use glam::{Vec2, Vec3};

const CLIFF: Colour = Colour::hex(0x857c72);
const OUTCROP: Colour = Colour::hex(0x9a968c);
const RUST: Colour = Colour::hex(0x96573a);
const TRODDEN: Colour = Colour::hex(0x9c8f68);
const DRY_GRASS: Colour = Colour::hex(0xb0ab62);

impl World {
    /// Whether the sea lies all along the world's edge, and so can be drawn out to the horizon.
    #[doc(hidden)]
    pub fn is_island(&self) -> bool {
        let heights_m = &self.parts.ground.heights_m;
        let (east, south) = (heights_m.width() - 1, heights_m.depth() - 1);
        let edge = (0..=east).flat_map(|x| [(x, 0), (x, south)]).chain((0..=south).flat_map(|z| [(0, z), (east, z)]));
        edge.map(|sample| heights_m[sample]).all(|height_m| height_m < self.sea_level_m())
    }

    /// The ground as one mesh with no cracks, in world metres. Where nothing is built, each level may stray twice as
    /// far from the true heights as the one before.
    pub fn ground_mesh(&self, level: u8) -> Mesh {
        self.ground_meshes([level]).next().unwrap_or_default()
    }

    /// Measures the ground once for several levels.
    #[doc(hidden)]
    pub fn ground_meshes(&self, levels: impl IntoIterator<Item = u8>) -> impl Iterator<Item = Mesh> {
        let field = &self.parts.ground;
        let tree = Bintree::new(field, |at_m| self.parts.cover.channels(at_m / field.size_m)[0] > 0.0);
        let finest_m = (field.size_m.max_element() / 8000.0).clamp(0.05, 2.0);
        levels.into_iter().map(move |level| {
            tree.mesh(Tolerance { open_m: finest_m * f32::from(1_u16 << level.min(8)), built_m: 0.06 })
        })
    }
}

/// Colours the ground by height band, slope and cover, with broken edges.
pub struct GroundPainter<'a> {
    world: &'a World,
    lowest_land_m: f32,
    relief_m: f32,
    key: Key,
}

impl<'a> GroundPainter<'a> {
    /// Land with less relief than this is all lowland, however its heights compare with each other.
    const LEAST_RELIEF_M: f32 = 250.0;

    pub fn new(world: &'a World) -> Self {
        let (lowest_land_m, relief_m) =
            Self::band_scale(world.parts.ground.heights_m.range(), world.config.sea_level_m);
        Self { world, lowest_land_m, relief_m, key: Key::new(world.config.seed.into()).label("ground colour") }
    }

    /// The height at which the bands start, and the height that they span.
    pub fn band_scale((low, high): (f32, f32), sea_level_m: f32) -> (f32, f32) {
        let lowest_land_m = low.max(sea_level_m);
        (lowest_land_m, (high - lowest_land_m).max(Self::LEAST_RELIEF_M))
    }

    /// In sRGB from 0 to 1, given the height and the slope (rise over run) there.
    pub fn colour(&self, at_m: Vec2, height_m: f32, slope: f32) -> Vec3 {
        let config = &self.world.config;
        let bands = &config.bands;
        if height_m < config.sea_level_m {
            return bands[0].colour.unit();
        }
        let (broad, fine) = (noise::gradient(self.key, at_m / 260.0), noise::fractal(self.key, at_m / 47.0, 2));
        let altitude = (height_m - self.lowest_land_m) / self.relief_m * (1.0 + 0.22 * broad + 0.16 * fine);
        let above_sea = (height_m - config.sea_level_m) / self.relief_m * (1.0 + 0.9 * broad + 0.6 * fine);
        let share = |band: usize, level: f32, blur: f32| {
            smoothstep(bands[band].from * (1.0 - blur) - 1e-4, bands[band].from * (1.0 + blur), level)
        };
        let [trodden, forest, rock, rust] = self.world.parts.cover.channels(at_m / config.size_m);
        let patchy = |weight: f32| smoothstep(0.25, 0.85, weight * (1.0 + 0.9 * fine));

        let meadow = bands[1].colour.unit().lerp(DRY_GRASS.unit(), (0.12 + 0.55 * broad + 0.2 * fine).max(0.0));
        let mut colour = meadow.lerp(bands[2].colour.unit(), share(2, altitude, 0.6));
        colour = colour.lerp(bands[2].colour.unit() * Vec3::new(0.7, 0.76, 0.68), forest * 0.85);
        colour = bands[0].colour.unit().lerp(colour, share(1, above_sea, 0.35));
        colour = colour.lerp(bands[3].colour.unit(), share(3, altitude, 0.22));
        colour = colour.lerp(OUTCROP.unit(), patchy(rock) * 0.6).lerp(RUST.unit(), patchy(rust) * 0.7);
        colour = colour.lerp(CLIFF.unit() * (1.0 + 0.2 * fine), smoothstep(0.55, 0.95, slope + 0.15 * fine));
        colour = colour.lerp(TRODDEN.unit(), patchy(trodden) * 0.85) * (1.0 + 0.07 * fine);
        colour.lerp(bands[4].colour.unit(), share(4, altitude, 0.05) * smoothstep(1.5, 0.9, slope))
    }

    /// A texture over the whole world, with pixel centres where a GPU expects them.
    #[cfg(feature = "authoring")]
    pub fn texture(&self) -> crate::geometry::Grid<[u8; 3]> {
        let field = &self.world.parts.ground;
        let side = field.heights_m.width().max(field.heights_m.depth()).clamp(1024, 2048);
        let reach_m = field.cell_m().min_element();
        crate::geometry::Grid::from_fn_parallel(side, side, |x, z| {
            let at_m = (Vec2::new(x as f32, z as f32) + 0.5) / side as f32 * field.size_m;
            Colour::from_unit(self.colour(at_m, field.height_at(at_m), field.gradient(at_m, reach_m).length())).0
        })
    }
}
