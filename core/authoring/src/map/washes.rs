//! Washes of colour over the land.

use super::Rgba;
use glam::Vec3;
use worldloom_runtime::geometry::{Colour, Grid, smoothstep};
use worldloom_runtime::world::{Community, World};

/// Wood, iron, stone.
pub const RESOURCE_COLOURS: [Colour; 3] = [
    Colour::hex(0x1f7a3a),
    Colour::hex(0xd2491e),
    Colour::hex(0x5d6ba8),
];

/// Washes cover the whole world, leave the water clear, and have their colours multiplied by their alpha.
fn wash<T: Copy + Sync>(
    world: &World,
    map: &Grid<T>,
    tint: impl Fn(T) -> glam::Vec4 + Sync,
) -> Grid<Rgba> {
    let field = &world.parts.ground;
    // Not in parallel: this runs under the brush, and must not queue behind a generation.
    Grid::from_fn(map.width(), map.depth(), |x, z| {
        let at_m = map.fraction_of(x, z) * field.size_m;
        let dryness = smoothstep(0.0, 1.5, field.height_at(at_m) - world.water_level_m(at_m));
        (tint(map[(x, z)]) * dryness * 255.0)
            .to_array()
            .map(|channel| channel as u8)
    })
}

pub fn territory_wash(
    world: &World,
    owners: &Grid<u16>,
    nations: &[Community],
    strength: f32,
) -> Grid<Rgba> {
    let mut tints = vec![
        glam::Vec4::ZERO;
        nations
            .iter()
            .map(|nation| usize::from(nation.id.cell()) + 1)
            .max()
            .unwrap_or(0)
    ];
    nations.iter().for_each(|nation| {
        tints[usize::from(nation.id.cell())] = nation.colour.unit().extend(1.0) * strength
    });
    wash(world, owners, |owner| {
        tints.get(usize::from(owner)).copied().unwrap_or_default()
    })
}

/// Darkens the zones where nothing is built, over another wash of the same size.
pub fn shade_zones(wash: &mut Grid<Rgba>, is_forbidden: impl Fn(usize, usize) -> bool) {
    for (x, z) in worldloom_runtime::geometry::Region::whole(wash.size())
        .samples()
        .filter(|&(x, z)| is_forbidden(x, z))
    {
        let [last_x, last_z] = (wash.size() - 1).to_array();
        let around = [
            (x.saturating_sub(1), z),
            ((x + 1).min(last_x), z),
            (x, z.saturating_sub(1)),
            (x, (z + 1).min(last_z)),
        ];
        let is_rim = around.into_iter().any(|(x, z)| !is_forbidden(x, z));
        wash[(x, z)] = if is_rim {
            [128, 26, 22, 200]
        } else {
            [34, 18, 18, 110]
        };
    }
}

pub fn resource_wash(world: &World, resources: &Grid<[u8; 3]>) -> Grid<Rgba> {
    let colours = RESOURCE_COLOURS.map(|colour| colour.unit().extend(1.0));
    wash(world, resources, |densities| {
        let densities = Vec3::from(densities.map(f32::from)) / 255.0;
        let weights = densities * densities / densities.length_squared().max(1e-6);
        (colours[0] * weights.x + colours[1] * weights.y + colours[2] * weights.z)
            * densities.max_element()
            * 0.62
    })
}

/// Dots planted ground dark and cleared ground pale, over another wash of the same size.
pub fn stipple_planting(wash: &mut Grid<Rgba>, planting: impl Fn(usize, usize) -> i16) {
    for (x, z) in worldloom_runtime::geometry::Region::whole(wash.size())
        .samples()
        .filter(|(x, z)| z % 2 == 0 && (x + z) % 4 == 0)
    {
        match planting(x, z) {
            32.. => wash[(x, z)] = [6, 48, 16, 230],
            ..-32 => wash[(x, z)] = [220, 214, 170, 230],
            _ => {}
        }
    }
}
