//! The map's translucent overlays, called washes. They show territories, resources, no-build zones,
//! and where trees were planted or cleared.
//!
//! A wash covers the whole world, and its colours are premultiplied by their alpha.

use super::drawing::Rgba;
use glam::{Vec3, Vec4};
use worldloom_runtime::geometry::{Colour, Grid, Region, smoothstep};
use worldloom_runtime::world::{Community, World};

/// The colours of wood, iron and stone.
pub const RESOURCE_COLOURS: [Colour; 3] = [
    Colour::hex(0x1f7a3a),
    Colour::hex(0xd2491e),
    Colour::hex(0x5d6ba8),
];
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

    wash(world, owners, |owner| {
        tints.get(usize::from(owner)).copied().unwrap_or_default()
    })
}

/// Tints the land by its densities of wood, iron and stone. The densest dominates the colour.
pub fn resource_wash(world: &World, resources: &Grid<[u8; 3]>) -> Grid<Rgba> {
    let [wood, iron, stone] = RESOURCE_COLOURS.map(|colour| colour.unit().extend(1.0));

    wash(world, resources, |densities| {
        let densities = Vec3::from(densities.map(f32::from)) / 255.0;
        let weights = densities * densities / densities.length_squared().max(MIN_TOTAL_WEIGHT);
        let colour = wood * weights.x + iron * weights.y + stone * weights.z;
        colour * densities.max_element() * RESOURCE_OPACITY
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

/// Colours each sample of a map by `tint`, and leaves the water clear.
fn wash<T: Copy>(world: &World, map: &Grid<T>, tint: impl Fn(T) -> Vec4) -> Grid<Rgba> {
    let ground = &world.parts.ground;

    // Not in parallel: this runs during a brush stroke, and must not wait behind world generation.
    Grid::from_fn(map.width(), map.depth(), |x, z| {
        let at_m = map.fraction_of(x, z) * ground.size_m;
        let above_water_m = ground.height_at(at_m) - world.water_level_m(at_m);
        let dryness = smoothstep(0.0, SHORE_FADE_M, above_water_m);

        let colour = tint(map[(x, z)]) * dryness * 255.0;
        colour.to_array().map(|channel| channel as u8)
    })
}
