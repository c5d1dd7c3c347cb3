//! Computes one biome's ground from the height, the slope, the wetness, the temperature and the
//! cover maps. The designer's five height bands say where each of its layers starts.
//!
//! Layers are blended from the bottom up: shore, lowland and upland, mountain, the resources'
//! stains, scree, cliffs, trodden earth and snow. Two noises, a broad one and a fine one, break up
//! every edge. The constants are tuned by eye, and have no unit unless their name gives one.

use super::Ground;
use super::surface::{GroundSurface, Tone};
use crate::catalogue::Biome;
use crate::geometry::{Key, MapReader, Ramp, noise, smoothstep};
use crate::world::colouring::{LOWLAND, MOUNTAIN, SNOW, UPLAND};
use crate::world::{BandScale, PlaneScale};
use glam::{Vec2, Vec3A};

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

// The fraction of dry patches: at most, and how the noises and wetness change it.
const MAX_DRYNESS: f32 = 0.7;
const DRYNESS_BROAD_NOISE: f32 = 0.4;
const DRYNESS_FINE_NOISE: f32 = 0.2;
const DRYNESS_LOST_TO_WETNESS: f32 = 0.6;
const LUSH_TINT: Vec3A = Vec3A::new(0.72, 0.9, 0.74);
const LUSH_BY_WETNESS: Ramp = Ramp::new(0.38, 0.75);
const LUSH_FINE_NOISE: f32 = 0.35;
const FOREST_FLOOR_TINT: Vec3A = Vec3A::new(0.7, 0.76, 0.68);
const FOREST_FLOOR_OPACITY: f32 = 0.85;

/// A stream keeps its green banks through a town.
const TRODDEN_BY_WETNESS: Ramp = Ramp::new(0.42, 0.12);
const TRODDEN_OPACITY: f32 = 0.85;
/// From this weight up, trodden earth turns from patchy to solid.
const SOLID_TRODDEN_WEIGHT: f32 = 0.7;
// The weights in the cover map between which patches fade in, and how much noise varies them.
const PATCH_START: f32 = 0.25;
const PATCH_FULL: f32 = 0.85;
const PATCH_NOISE: f32 = 0.9;

/// How much of their colour cliffs take from their biome's mountain layer.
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

/// Scree lies in and a little under the mountains, on slopes short of cliffs, and mostly in
/// gullies.
const SCREE_BLUR: f32 = 0.6;
const SCREE_BY_STEEPNESS: Ramp = Ramp::new(0.4, 0.7);
const SCREE_BY_GATHERING: Ramp = Ramp::new(-0.2, 0.15);
const SCREE_FINE_NOISE: f32 = 0.5;

/// Flats are shore that is lower and more level than this.
const FLATS_BY_ELEVATION_M: Ramp = Ramp::new(1.1, 0.6);
const FLATS_BY_SLOPE: Ramp = Ramp::new(0.05, 0.025);
/// Wet patches fill the dips of the fine noise, and more of them where the ground is wetter.
const POOLS_BY_DEPTH: Ramp = Ramp::new(0.16, 0.22);
const POOLS_WETNESS: f32 = 0.1;
const POOLS_BY_SLOPE: Ramp = Ramp::new(0.12, 0.05);

/// Snow fades in between these degrees of frost. The noises and the gullies add to the frost.
const SNOW_BY_FROST_C: Ramp = Ramp::new(-0.35, 0.35);
const FROST_FINE_NOISE_C: f32 = 2.4;
const FROST_BROAD_NOISE_C: f32 = 1.4;
const FROST_IN_GULLIES_C: f32 = 1.2;
/// The wind scours ridges and the crests of the noise, until the frost is deeper than this.
const SCOURING_BY_FROST_C: Ramp = Ramp::new(14.0, 9.0);
const SCOURED_BY_EXPOSURE: Ramp = Ramp::new(0.42, 0.54);
const EXPOSURE_LOST_TO_WETNESS: f32 = 0.3;

/// The inputs of the ground's procedural colour that are the same at every point.
pub(super) struct NaturalGround<'a> {
    ground: Ground<'a>,
    key: Key,
    scale: BandScale,
    /// The slope (rise over run) at the designer's cliff angle.
    cliff_slope: f32,
    /// For each of the catalogue's layers.
    pub tones: Vec<Tone>,
}

/// The conditions at one point of land, with noise already added.
#[derive(Clone, Copy)]
pub(super) struct Conditions {
    /// The position from 0 to 1 across the world.
    fraction: Vec2,
    height_m: f32,
    slope: f32,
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
    pub fn new(ground: Ground<'a>) -> Self {
        let config = ground.config;
        let layers = config.catalogue.layers.iter();
        Self {
            ground,
            key: Key::new(config.seed.into()).label("ground colour"),
            scale: BandScale::new(ground.height_range_m, config.sea_level_m),
            cliff_slope: libm::tanf(config.colouring.cliff_degrees.to_radians()),
            tones: layers
                .map(|layer| Tone::of(layer, &config.colouring))
                .collect(),
        }
    }

    #[inline(always)]
    pub fn fine_noise(&self, at_m: Vec2) -> f32 {
        noise::fractal(self.key, at_m / FINE_NOISE_M, FINE_NOISE_OCTAVES)
    }

    /// Returns a biome's surface at a point.
    #[inline(always)]
    pub fn surface<const SHARES: usize>(
        &self,
        biome: &Biome,
        here: Conditions,
    ) -> GroundSurface<SHARES> {
        let mut surface = self.shore(biome, here);
        if here.height_m < self.ground.config.sea_level_m {
            return surface;
        }

        let [trodden, forest] = self.ground.cover.channels(here.fraction);
        surface.blend(
            self.open_ground(biome, here, forest),
            self.lowland_opacity(here),
        );
        if let Some(mountain) = biome.mountain {
            surface.cover(self.tones[mountain], self.mountain_opacity(here));
        }
        self.stain(&mut surface, here);
        if let Some(scree) = biome.scree {
            surface.cover(self.tones[scree], self.scree_opacity(here));
        }
        if let Some(cliff) = biome.cliff {
            let opacity = smoothstep(CLIFF_START, CLIFF_FULL, here.steepness);
            surface.cover(self.shaded_cliff(biome, self.tones[cliff], here), opacity);
        }
        if let Some(layer) = biome.trodden {
            let trodden = if biome.has_green_banks {
                trodden * TRODDEN_BY_WETNESS.at(here.wetness)
            } else {
                trodden
            };
            let solid = smoothstep(SOLID_TRODDEN_WEIGHT, 1.0, trodden);
            surface.cover(
                self.tones[layer],
                (patches(trodden, here) * TRODDEN_OPACITY).max(solid),
            );
        }
        surface.colour *= 1.0 + MOTTLING * here.fine_noise;

        if let Some(summit) = biome.summit {
            surface.cover(self.tones[summit], self.summit_opacity(here));
        }
        if let Some(snow) = biome.snow {
            let frost_c = self.frost_c(biome, here);
            let fallen = SNOW_BY_FROST_C.at(frost_c) * snow_grip(here);
            surface.cover(self.tones[snow], fallen * unscoured(biome, frost_c, here));
            // What stands on a bare patch among the drifts is snowed on all the same.
            surface.snow = surface
                .snow
                .max(fallen * f32::from(self.tones[snow].is_snow));
        }
        surface
    }

    #[inline(always)]
    fn shore<const SHARES: usize>(&self, biome: &Biome, here: Conditions) -> GroundSurface<SHARES> {
        let mut surface = GroundSurface::of(self.tones[biome.shore.unwrap_or(biome.lowland)]);
        if let Some(flats) = biome.flats {
            let from_sea_m = (here.height_m - self.ground.config.sea_level_m).abs();
            surface.cover(
                self.tones[flats],
                FLATS_BY_ELEVATION_M.at(from_sea_m) * FLATS_BY_SLOPE.at(here.slope),
            );
        }
        surface
    }

    /// Lays each resource's patches on the ground. Those that are listed first lie on top.
    #[inline(always)]
    fn stain<const SHARES: usize>(&self, surface: &mut GroundSurface<SHARES>, here: Conditions) {
        let mut reader = MapReader::at(here.fraction);
        let resources = self.ground.config.catalogue.resources.iter();
        for (resource, plane) in resources.zip(&self.ground.maps.stains).rev() {
            if resource.stain_opacity == 0.0 {
                continue;
            }
            let weight = reader.unit(plane);
            if weight == 0.0 {
                continue;
            }
            let opacity = patches(weight, here) * resource.stain_opacity;
            match resource.stain {
                Some(layer) => surface.cover(self.tones[layer], opacity),
                None => {
                    surface.colour = surface.colour.lerp(resource.colour.unit().into(), opacity)
                }
            }
        }
    }

    /// Gathers the conditions at a point, given its height, its slope and [`Self::fine_noise`].
    #[inline(always)]
    pub fn conditions(&self, at_m: Vec2, height_m: f32, slope: f32, fine_noise: f32) -> Conditions {
        let config = self.ground.config;
        let fraction = at_m / config.size_m;
        let broad_noise = noise::gradient(self.key, at_m / BROAD_NOISE_M);
        let [mapped_wetness] = self.ground.wetness.channels(fraction);
        let band_noise = 1.0 + BAND_BROAD_NOISE * broad_noise + BAND_FINE_NOISE * fine_noise;
        Conditions {
            fraction,
            height_m,
            slope,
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
        let start = self.ground.config.colouring.bands[band].from;
        smoothstep(
            start * (1.0 - blur) - MIN_BLUR,
            start * (1.0 + blur),
            altitude,
        )
    }

    /// Returns the lowland and the upland, with their patches and the floor of their woods.
    #[inline(always)]
    fn open_ground<const SHARES: usize>(
        &self,
        biome: &Biome,
        here: Conditions,
        forest: f32,
    ) -> GroundSurface<SHARES> {
        let upland = self.tones[biome.upland.unwrap_or(biome.lowland)];
        let mut surface = GroundSurface::of(self.tones[biome.lowland]);
        surface.cover(
            upland,
            self.band_opacity(UPLAND, UPLAND_BLUR, here.altitude),
        );

        if let Some(dry) = biome.dry {
            let dryness = biome.dryness
                + DRYNESS_BROAD_NOISE * here.broad_noise
                + DRYNESS_FINE_NOISE * here.fine_noise
                - DRYNESS_LOST_TO_WETNESS * here.wetness;
            surface.cover(self.tones[dry], dryness.clamp(0.0, MAX_DRYNESS));
        }
        if let Some(lush) = biome.lush {
            let water = here.wetness + LUSH_FINE_NOISE * here.fine_noise;
            surface.cover(self.tones[lush], LUSH_BY_WETNESS.at(water));
        } else {
            surface.colour = surface
                .colour
                .lerp(surface.colour * LUSH_TINT, here.wetness.clamp(0.0, 1.0));
        }

        let floor = match biome.floor {
            Some(floor) => self.tones[floor],
            None => upland.coloured(upland.colour * FOREST_FLOOR_TINT),
        };
        surface.cover(floor, forest * FOREST_FLOOR_OPACITY);

        if let Some(wet) = biome.wet {
            let depth = POOLS_WETNESS * here.wetness - here.fine_noise;
            surface.cover(
                self.tones[wet],
                POOLS_BY_DEPTH.at(depth) * POOLS_BY_SLOPE.at(here.slope),
            );
        }
        surface
    }

    /// Returns the lowland's opacity. It starts above the beach, which is measured from the sea
    /// and not from the lowest land.
    #[inline(always)]
    fn lowland_opacity(&self, here: Conditions) -> f32 {
        let above_sea_m = here.height_m - self.ground.config.sea_level_m;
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
    fn scree_opacity(&self, here: Conditions) -> f32 {
        let gathering = here.wetness + SCREE_FINE_NOISE * here.fine_noise;
        self.band_opacity(MOUNTAIN, SCREE_BLUR, here.altitude)
            * SCREE_BY_STEEPNESS.at(here.steepness)
            * SCREE_BY_GATHERING.at(gathering)
    }

    #[inline(always)]
    fn shaded_cliff(&self, biome: &Biome, cliff: Tone, here: Conditions) -> Tone {
        let mountain = biome
            .mountain
            .map_or(cliff, |mountain| self.tones[mountain]);
        let colour = cliff
            .colour
            .lerp(mountain.colour * CLIFF_BRIGHTNESS, MOUNTAIN_TINT_FRACTION);

        // The noise is costly, so it is skipped where no cliff shows.
        let strata = if here.steepness > CLIFF_START {
            let across = here.height_m / self.scale.relief_m * STRATA_COUNT + here.fine_noise;
            noise::gradient(self.key, Vec2::new(across, here.broad_noise * STRATA_DRIFT))
        } else {
            0.0
        };
        let brightness = 1.0 + CLIFF_FINE_NOISE * here.fine_noise + CLIFF_STRATA * strata
            - CLIFF_WET_DARKENING * here.wetness;
        cliff.coloured(colour * brightness)
    }

    #[inline(always)]
    fn summit_opacity(&self, here: Conditions) -> f32 {
        let altitude = here.altitude * (1.0 + GULLY_SNOW_DESCENT * here.wetness);
        self.band_opacity(SNOW, SNOW_BLUR, altitude) * snow_grip(here)
    }

    #[inline(always)]
    fn frost_c(&self, biome: &Biome, here: Conditions) -> f32 {
        let temperature_c =
            PlaneScale::TEMPERATURE_C.at(&self.ground.maps.temperature, here.fraction);
        biome.snow_below_c - temperature_c
            + FROST_FINE_NOISE_C * here.fine_noise
            + FROST_BROAD_NOISE_C * here.broad_noise
            + FROST_IN_GULLIES_C * here.wetness
    }
}

/// Returns how much snow the wind leaves lying.
#[inline(always)]
fn unscoured(biome: &Biome, frost_c: f32, here: Conditions) -> f32 {
    if biome.scoured == 0.0 {
        return 1.0;
    }
    let exposure = biome.scoured - here.fine_noise - EXPOSURE_LOST_TO_WETNESS * here.wetness;
    1.0 - SCOURED_BY_EXPOSURE.at(exposure) * SCOURING_BY_FROST_C.at(frost_c)
}

/// Returns how much snow stays on a slope.
#[inline(always)]
fn snow_grip(here: Conditions) -> f32 {
    smoothstep(
        SNOW_ALL_SLID,
        SNOW_STARTS_SLIDING,
        here.steepness - GULLY_SNOW_GRIP * here.wetness,
    )
}

/// Turns a weight from a cover map into the opacity of ragged patches.
#[inline(always)]
fn patches(weight: f32, here: Conditions) -> f32 {
    smoothstep(
        PATCH_START,
        PATCH_FULL,
        weight * (1.0 + PATCH_NOISE * here.fine_noise),
    )
}
