//! Computes the ground's procedural colour from its height, slope, wetness and cover map (which
//! marks trodden earth, forest floor, rock and rust). The designer sets five bands of colour by
//! height.
//!
//! Layers are blended from the bottom up: sand, grass, mountain rock, outcrops, rust, cliffs,
//! trodden earth and snow. Two noises, a broad one and a fine one, break up every edge. The
//! constants are tuned by eye, and have no unit unless their name gives one.

use super::surface::GroundSurface;
use crate::geometry::{Colour, Key, noise, smoothstep};
use crate::world::GroundMaterial::{Earth, Grass, Rock, Sand, Snow};
use crate::world::colouring::{LOWLAND, MOUNTAIN, SHORE, SNOW, UPLAND};
use crate::world::{BandScale, World};
use glam::{Vec2, Vec3};

const BROAD_NOISE_M: f32 = 260.0;
const FINE_NOISE_M: f32 = 47.0;
const FINE_NOISE_OCTAVES: u32 = 2;
/// How much the fine noise varies the ground's brightness.
pub(super) const MOTTLING: f32 = 0.07;

/// The value of the wetness map that counts as neither wet nor dry.
const NEUTRAL_WETNESS: f32 = 0.4;
/// The designer's wetness setting at which the map is used unscaled.
const NORMAL_WETNESS_PERCENT: f32 = 50.0;

// How much each noise moves the edges of the bands, and the top of the beach.
const BAND_BROAD_NOISE: f32 = 0.22;
const BAND_FINE_NOISE: f32 = 0.16;
const BEACH_BROAD_NOISE: f32 = 0.9;
const BEACH_FINE_NOISE: f32 = 0.6;

// How far each band fades in to either side of its start, as a fraction of that start.
const LOWLAND_BLUR: f32 = 0.35;
const UPLAND_BLUR: f32 = 0.6;
const MOUNTAIN_BLUR: f32 = 0.22;
const SNOW_BLUR: f32 = 0.05;
/// Keeps the fade of a band that starts at 0 from having no width.
const MIN_BLUR: f32 = 1e-4;

/// Ground that is wetter than this is a river bank, and the beach narrows there.
const RIVER_BANK_WETNESS: f32 = 0.3;
const RIVER_BANK_BEACH_NARROWING: f32 = 6.0;
// Gullies are wet. In them grass climbs higher, and snow lies lower and on steeper slopes.
const GULLY_GRASS_CLIMB: f32 = 0.35;
const GULLY_SNOW_DESCENT: f32 = 0.25;
const GULLY_SNOW_GRIP: f32 = 0.5;

const DRY_GRASS_COLOUR: Colour = Colour::hex(0xb0ab62);
// The fraction of dry grass: on average, at most, and how the noises and wetness change it.
const MEAN_DRYNESS: f32 = 0.1;
const MAX_DRYNESS: f32 = 0.7;
const DRYNESS_BROAD_NOISE: f32 = 0.4;
const DRYNESS_FINE_NOISE: f32 = 0.2;
const DRYNESS_LOST_TO_WETNESS: f32 = 0.6;
const LUSH_TINT: Vec3 = Vec3::new(0.72, 0.9, 0.74);
const FOREST_FLOOR_TINT: Vec3 = Vec3::new(0.7, 0.76, 0.68);
const FOREST_FLOOR_OPACITY: f32 = 0.85;

const OUTCROP_COLOUR: Colour = Colour::hex(0x9a968c);
const OUTCROP_OPACITY: f32 = 0.6;
const RUST_COLOUR: Colour = Colour::hex(0x96573a);
const RUST_OPACITY: f32 = 0.7;
const TRODDEN_COLOUR: Colour = Colour::hex(0x9c8f68);
const TRODDEN_OPACITY: f32 = 0.85;
/// From this weight up, trodden earth turns from patchy to solid.
const SOLID_TRODDEN_WEIGHT: f32 = 0.7;
// The weights in the cover map between which patches fade in, and how much noise varies them.
const PATCH_START: f32 = 0.25;
const PATCH_FULL: f32 = 0.85;
const PATCH_NOISE: f32 = 0.9;

const CLIFF_COLOUR: Colour = Colour::hex(0x77787a);
/// How much of their colour cliffs and outcrops take from the mountain band.
const MOUNTAIN_TINT_FRACTION: f32 = 0.6;
const CLIFF_BRIGHTNESS: f32 = 0.85;
// How much the fine noise, the strata and wetness vary a cliff's brightness.
const CLIFF_FINE_NOISE: f32 = 0.25;
const CLIFF_STRATA: f32 = 0.25;
const CLIFF_WET_DARKENING: f32 = 0.3;
/// The number of strata from the lowest land to the highest.
const STRATA_COUNT: f32 = 22.0;
/// How quickly the strata change along a cliff.
const STRATA_DRIFT: f32 = 3.0;

/// How much the fine noise varies the slope.
const SLOPE_NOISE: f32 = 0.15;
// Values of `Conditions::steepness` between which cliffs fade in, and snow fades out.
const CLIFF_START: f32 = 0.75;
const CLIFF_FULL: f32 = 1.25;
const SNOW_STARTS_SLIDING: f32 = 1.3;
const SNOW_ALL_SLID: f32 = 2.2;

/// The inputs of the ground's procedural colour that are the same at every point.
pub(super) struct NaturalGround<'a> {
    world: &'a World,
    key: Key,
    scale: BandScale,
    /// The slope (rise over run) at the designer's cliff angle.
    cliff_slope: f32,
    band_colours: [Vec3; 5],
    cliff_colour: Vec3,
    outcrop_colour: Vec3,
}

/// The conditions at one point of land, with noise already added.
#[derive(Clone, Copy)]
struct Conditions {
    height_m: f32,
    broad_noise: f32,
    fine_noise: f32,
    /// Above 0 for wet ground, and below it for dry.
    wetness: f32,
    /// The normalised height: 0 at the lowest land, and 1 at the highest.
    altitude: f32,
    /// 0 on the flat, and 1 at the designer's cliff angle.
    steepness: f32,
}

impl<'a> NaturalGround<'a> {
    pub fn new(world: &'a World) -> Self {
        let config = &world.config;
        let band_colours = config.colouring.bands.map(|band| band.colour.unit());
        let mountain = band_colours[MOUNTAIN];
        Self {
            world,
            key: Key::new(config.seed.into()).label("ground colour"),
            scale: BandScale::new(world.height_range_m, config.sea_level_m),
            cliff_slope: libm::tanf(config.colouring.cliff_degrees.to_radians()),
            band_colours,
            cliff_colour: CLIFF_COLOUR
                .unit()
                .lerp(mountain * CLIFF_BRIGHTNESS, MOUNTAIN_TINT_FRACTION),
            outcrop_colour: OUTCROP_COLOUR.unit().lerp(mountain, MOUNTAIN_TINT_FRACTION),
        }
    }

    #[inline(always)]
    pub fn fine_noise(&self, at_m: Vec2) -> f32 {
        noise::fractal(self.key, at_m / FINE_NOISE_M, FINE_NOISE_OCTAVES)
    }

    /// Returns the surface at a point, given its height, its slope and [`Self::fine_noise`] there.
    #[inline(always)]
    pub fn surface(&self, at_m: Vec2, height_m: f32, slope: f32, fine_noise: f32) -> GroundSurface {
        let config = &self.world.config;
        let mut surface = GroundSurface::new(Sand, self.band_colours[SHORE]);
        if height_m < config.sea_level_m {
            return surface;
        }

        let here = self.conditions(at_m, height_m, slope, fine_noise);
        let [trodden, forest, rock, rust] = self.world.parts.cover.channels(at_m / config.size_m);
        let patches = |weight: f32| {
            smoothstep(
                PATCH_START,
                PATCH_FULL,
                weight * (1.0 + PATCH_NOISE * fine_noise),
            )
        };
        let cliff_opacity = smoothstep(CLIFF_START, CLIFF_FULL, here.steepness);
        let solid_trodden = smoothstep(SOLID_TRODDEN_WEIGHT, 1.0, trodden);
        let trodden_opacity = (patches(trodden) * TRODDEN_OPACITY).max(solid_trodden);

        surface.cover(
            Grass,
            self.grass_colour(here, forest),
            self.grass_opacity(here),
        );
        surface.cover(
            Rock,
            self.band_colours[MOUNTAIN],
            self.mountain_opacity(here),
        );
        surface.cover(Rock, self.outcrop_colour, patches(rock) * OUTCROP_OPACITY);
        surface.cover(Earth, RUST_COLOUR.unit(), patches(rust) * RUST_OPACITY);
        surface.cover(Rock, self.shaded_cliff_colour(here), cliff_opacity);
        surface.cover(Earth, TRODDEN_COLOUR.unit(), trodden_opacity);
        surface.colour *= 1.0 + MOTTLING * fine_noise;
        surface.cover(Snow, self.band_colours[SNOW], self.snow_opacity(here));
        surface
    }

    #[inline(always)]
    fn conditions(&self, at_m: Vec2, height_m: f32, slope: f32, fine_noise: f32) -> Conditions {
        let config = &self.world.config;
        let broad_noise = noise::gradient(self.key, at_m / BROAD_NOISE_M);
        let [mapped_wetness] = self.world.parts.wetness.channels(at_m / config.size_m);
        let band_noise = 1.0 + BAND_BROAD_NOISE * broad_noise + BAND_FINE_NOISE * fine_noise;
        Conditions {
            height_m,
            broad_noise,
            fine_noise,
            wetness: (mapped_wetness - NEUTRAL_WETNESS) * config.colouring.wetness
                / NORMAL_WETNESS_PERCENT,
            altitude: self.scale.altitude(height_m) * band_noise,
            steepness: (slope + SLOPE_NOISE * fine_noise) / self.cliff_slope,
        }
    }

    /// Returns a band's opacity: 0 below its start and 1 above, with a fade between.
    #[inline(always)]
    fn band_opacity(&self, band: usize, blur: f32, altitude: f32) -> f32 {
        let start = self.world.config.colouring.bands[band].from;
        smoothstep(
            start * (1.0 - blur) - MIN_BLUR,
            start * (1.0 + blur),
            altitude,
        )
    }

    #[inline(always)]
    fn grass_colour(&self, here: Conditions, forest: f32) -> Vec3 {
        let upland = self.band_colours[UPLAND];
        let upland_opacity = self.band_opacity(UPLAND, UPLAND_BLUR, here.altitude);
        let dryness = MEAN_DRYNESS
            + DRYNESS_BROAD_NOISE * here.broad_noise
            + DRYNESS_FINE_NOISE * here.fine_noise
            - DRYNESS_LOST_TO_WETNESS * here.wetness;

        let mut colour = self.band_colours[LOWLAND].lerp(upland, upland_opacity);
        colour = colour.lerp(DRY_GRASS_COLOUR.unit(), dryness.clamp(0.0, MAX_DRYNESS));
        colour = colour.lerp(colour * LUSH_TINT, here.wetness.clamp(0.0, 1.0));
        colour.lerp(upland * FOREST_FLOOR_TINT, forest * FOREST_FLOOR_OPACITY)
    }

    /// Returns the grass's opacity. Grass starts above the beach, which is measured from the sea
    /// and not from the lowest land.
    #[inline(always)]
    fn grass_opacity(&self, here: Conditions) -> f32 {
        let above_sea_m = here.height_m - self.world.config.sea_level_m;
        let beach_noise =
            1.0 + BEACH_BROAD_NOISE * here.broad_noise + BEACH_FINE_NOISE * here.fine_noise;
        let above_sea = above_sea_m / self.scale.relief_m * beach_noise;

        let river_bank = (here.wetness - RIVER_BANK_WETNESS).max(0.0);
        let altitude = above_sea * (1.0 + RIVER_BANK_BEACH_NARROWING * river_bank);
        self.band_opacity(LOWLAND, LOWLAND_BLUR, altitude)
    }

    #[inline(always)]
    fn mountain_opacity(&self, here: Conditions) -> f32 {
        let altitude = here.altitude * (1.0 - GULLY_GRASS_CLIMB * here.wetness);
        self.band_opacity(MOUNTAIN, MOUNTAIN_BLUR, altitude)
    }

    #[inline(always)]
    fn shaded_cliff_colour(&self, here: Conditions) -> Vec3 {
        // The noise is costly, so it is skipped where no cliff shows.
        let strata = if here.steepness > CLIFF_START {
            let across = here.height_m / self.scale.relief_m * STRATA_COUNT + here.fine_noise;
            noise::gradient(self.key, Vec2::new(across, here.broad_noise * STRATA_DRIFT))
        } else {
            0.0
        };
        let brightness = 1.0 + CLIFF_FINE_NOISE * here.fine_noise + CLIFF_STRATA * strata
            - CLIFF_WET_DARKENING * here.wetness;
        self.cliff_colour * brightness
    }

    #[inline(always)]
    fn snow_opacity(&self, here: Conditions) -> f32 {
        let altitude = here.altitude * (1.0 + GULLY_SNOW_DESCENT * here.wetness);
        let steepness = here.steepness - GULLY_SNOW_GRIP * here.wetness;
        self.band_opacity(SNOW, SNOW_BLUR, altitude)
            * smoothstep(SNOW_ALL_SLID, SNOW_STARTS_SLIDING, steepness)
    }
}
