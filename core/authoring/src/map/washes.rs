//! The map's translucent overlays, called washes. They show territories, resources, biomes, the
//! climate, no-build zones, and where trees were planted or cleared.
//!
//! A wash covers the whole world, and its colours are premultiplied by their alpha.

use super::drawing::Rgba;
use glam::{USizeVec2, Vec2, Vec4};
use worldloom_runtime::geometry::{Colour, Grid, Region, smoothstep};
use worldloom_runtime::world::{Community, Plane, PlaneScale, World};

/// The colours of the temperature's and the rain's washes, and the values that they stand for.
pub const TEMPERATURE_KEY: ColourKey = ColourKey {
    unit: "°C",
    scale: PlaneScale::TEMPERATURE_C,
    stops: [
        (-15.0, Colour::hex(0x3b3f9e)),
        (0.0, Colour::hex(0x9fd3f0)),
        (10.0, Colour::hex(0xf4f0b0)),
        (20.0, Colour::hex(0xf09a3e)),
        (30.0, Colour::hex(0xb8232b)),
    ],
};
pub const RAIN_KEY: ColourKey = ColourKey {
    unit: "mm",
    scale: PlaneScale::RAIN_MM,
    stops: [
        (0.0, Colour::hex(0xb5672b)),
        (400.0, Colour::hex(0xefd98a)),
        (800.0, Colour::hex(0x8fd0a0)),
        (1200.0, Colour::hex(0x2f96c0)),
        (2000.0, Colour::hex(0x27348b)),
    ],
};
/// The opacity of the biomes' and the climate's washes.
const CLIMATE_OPACITY: f32 = 0.62;

/// The opacity of a resource at its densest.
const RESOURCE_OPACITY: f32 = 0.62;
/// Avoids dividing by zero where there are no resources.
const MIN_TOTAL_WEIGHT: f32 = 1e-6;

/// A wash fades in up to this height above the water.
const SHORE_FADE_M: f32 = 1.5;

const ZONE_RIM: Rgba = [128, 26, 22, 200];
const ZONE_FILL: Rgba = [34, 18, 18, 110];

const PLANTED_DOT: Rgba = [6, 48, 16, 230];
const CLEARED_DOT: Rgba = [220, 214, 170, 230];
/// Tree paint of a smaller magnitude gets no dots.
const MIN_SHOWN_PLANTING: i16 = 32;

/// A scale of colours for a quantity.
pub struct ColourKey {
    pub unit: &'static str,
    scale: PlaneScale,
    /// Values in rising order, each with its colour.
    pub stops: [(f32, Colour); 5],
}

impl ColourKey {
    /// Tints the land by a plane of the quantity.
    pub fn wash(&self, world: &World, plane: &Plane, size: USizeVec2) -> Grid<Rgba> {
        wash(world, size, |fraction| {
            let value = self.scale.at(plane, fraction);
            let mut colour = self.stops[0].1.unit();
            for &[(from, _), (to, next)] in self.stops.array_windows() {
                colour = colour.lerp(next.unit(), ((value - from) / (to - from)).clamp(0.0, 1.0));
            }
            colour.extend(1.0) * CLIMATE_OPACITY
        })
    }
}

/// Tints the land in its owners' colours. `owners` holds a community id for each sample.
pub fn territory_wash(
    world: &World,
    owners: &Grid<u16>,
    communities: &[Community],
    opacity: f32,
) -> Grid<Rgba> {
    let index_of = |community: &Community| usize::from(community.id.cell());
    let count = communities
        .iter()
        .map(index_of)
        .max()
        .map_or(0, |last| last + 1);

    // A lookup table from a community's id to its tint. Any other id is transparent.
    let mut tints = vec![Vec4::ZERO; count];
    for community in communities {
        tints[index_of(community)] = community.colour.unit().extend(1.0) * opacity;
    }

    wash(world, owners.size(), |fraction| {
        tints
            .get(usize::from(owners.nearest(fraction)))
            .copied()
            .unwrap_or_default()
    })
}

/// Tints the land by its resources, of which the densest dominates the colour. `density` takes a
/// resource's index and a position from 0 to 1 across the world.
pub fn resource_wash(
    world: &World,
    size: USizeVec2,
    density: impl Fn(usize, Vec2) -> u8,
) -> Grid<Rgba> {
    let resources = &world.config.catalogue.resources;
    wash(world, size, |fraction| {
        let mut sum = Vec4::ZERO;
        let mut densest: f32 = 0.0;
        for (index, resource) in resources.iter().enumerate() {
            let density = f32::from(density(index, fraction)) / 255.0;
            sum += resource.colour.unit().extend(1.0) * density * density;
            densest = densest.max(density);
        }
        sum / sum.w.max(MIN_TOTAL_WEIGHT) * densest * RESOURCE_OPACITY
    })
}

/// Tints the land by its biomes. `natural` and `paint` give a biome's weight from 0 to 255, by its
/// index and a position from 0 to 1 across the world.
pub fn biome_wash(
    world: &World,
    size: USizeVec2,
    natural: impl Fn(usize, Vec2) -> u8,
    paint: impl Fn(usize, Vec2) -> u8,
) -> Grid<Rgba> {
    let biomes = &world.config.catalogue.biomes;
    wash(world, size, |fraction| {
        let mut natural_sum = Vec4::ZERO;
        let mut painted_sum = Vec4::ZERO;
        for (index, biome) in biomes.iter().enumerate() {
            let colour = biome.colour.unit().extend(1.0) / 255.0;
            natural_sum += colour * f32::from(natural(index, fraction));
            painted_sum += colour * f32::from(paint(index, fraction));
        }
        (natural_sum * (1.0 - painted_sum.w).max(0.0) + painted_sum) * CLIMATE_OPACITY
    })
}

/// Darkens and outlines the zones where nothing may be built, over another wash.
pub fn shade_zones(wash: &mut Grid<Rgba>, is_forbidden: impl Fn(usize, usize) -> bool) {
    let last = wash.size() - 1;
    for (x, z) in Region::whole(wash.size()).samples() {
        if !is_forbidden(x, z) {
            continue;
        }

        let neighbours = [
            (x.saturating_sub(1), z),
            ((x + 1).min(last.x), z),
            (x, z.saturating_sub(1)),
            (x, (z + 1).min(last.y)),
        ];
        let is_rim = neighbours.into_iter().any(|(x, z)| !is_forbidden(x, z));
        wash[(x, z)] = if is_rim { ZONE_RIM } else { ZONE_FILL };
    }
}

/// Draws dark dots on planted ground and pale dots on cleared ground, over another wash. `planting`
/// is positive where trees were planted, and negative where they were cleared.
pub fn stipple_planting(wash: &mut Grid<Rgba>, planting: impl Fn(usize, usize) -> i16) {
    for (x, z) in Region::whole(wash.size()).samples() {
        // The dots lie on every second row, staggered.
        let is_dot = z % 2 == 0 && (x + z) % 4 == 0;
        if !is_dot {
            continue;
        }

        let amount = planting(x, z);
        if amount >= MIN_SHOWN_PLANTING {
            wash[(x, z)] = PLANTED_DOT;
        } else if amount < -MIN_SHOWN_PLANTING {
            wash[(x, z)] = CLEARED_DOT;
        }
    }
}

/// Colours each sample by `tint`, which takes its position from 0 to 1, and leaves the water clear.
fn wash(world: &World, size: USizeVec2, tint: impl Fn(Vec2) -> Vec4) -> Grid<Rgba> {
    let ground = &world.parts.ground;

    // Not in parallel: this runs during a brush stroke, and must not wait behind world generation.
    Grid::from_fn(size.x, size.y, |x, z| {
        let fraction = Vec2::new(x as f32, z as f32) / (size - 1).as_vec2();
        let at_m = fraction * ground.size_m;
        let above_water_m = ground.height_at(at_m) - world.water_level_m(at_m);
        let dryness = smoothstep(0.0, SHORE_FADE_M, above_water_m);

        let colour = tint(fraction) * dryness * 255.0;
        colour.to_array().map(|channel| channel as u8)
    })
}
