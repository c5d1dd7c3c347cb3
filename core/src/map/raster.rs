use super::{Rgba, View};
use crate::geometry::{Colour, Grid, smoothstep};
use crate::world::{GroundPainter, Nation, World};
use glam::{Vec2, Vec3};

pub const SEA_COLOUR: Colour = Colour::hex(0x5b8ca6);
/// Wood, iron, stone.
pub const RESOURCE_COLOURS: [Colour; 3] = [Colour::hex(0x1f7a3a), Colour::hex(0xd2491e), Colour::hex(0x5d6ba8)];
const SHALLOWS: Colour = Colour::hex(0xa9d2d4);
const COASTLINE: Colour = Colour::hex(0x4a6670);
const PAPER: Colour = Colour::hex(0xf0e9d2);

/// The land, muted and lit from the north-west, and the water. Beyond the world it is transparent.
pub fn relief(world: &World, view: &View) -> Grid<Rgba> {
    let (field, painter, sea_level_m) = (&world.parts.ground, GroundPainter::new(world), world.sea_level_m());
    let (reach_m, sun) = (field.cell_m().min_element().max(view.metres_per_pixel), Vec3::new(-0.55, 0.63, -0.55));
    Grid::from_fn_parallel(view.size_px.x as usize, view.size_px.y as usize, |x, y| {
        let at_m = view.to_metres(Vec2::new(x as f32, y as f32) + 0.5);
        if !field.contains(at_m) {
            return [0; 4];
        }
        let (height_m, gradient) = (field.height_at(at_m), field.gradient(at_m, reach_m));
        let from_coast_px = (height_m - sea_level_m) / (gradient.length() * view.metres_per_pixel).max(1e-5);
        let colour = if height_m < sea_level_m {
            SHALLOWS.unit().lerp(SEA_COLOUR.unit(), smoothstep(-8.0, 30.0, sea_level_m - height_m))
        } else {
            let light = Vec3::new(-gradient.x * 1.5, 1.0, -gradient.y * 1.5).normalize().dot(sun) - sun.y;
            let tint = painter.colour(at_m, height_m, gradient.length()).lerp(PAPER.unit(), 0.36);
            tint * (1.0 + light * if light > 0.0 { Vec3::new(0.5, 0.46, 0.36) } else { Vec3::new(0.66, 0.6, 0.46) })
        };
        let [r, g, b] =
            Colour::from_unit(colour.lerp(COASTLINE.unit(), 0.75 * smoothstep(1.3, 0.2, from_coast_px.abs()))).0;
        [r, g, b, u8::MAX]
    })
}

/// Washes cover the whole world, leave the water clear, and have their colours multiplied by their alpha.
fn wash<T: Copy + Sync>(world: &World, map: &Grid<T>, tint: impl Fn(T) -> glam::Vec4 + Sync) -> Grid<Rgba> {
    let field = &world.parts.ground;
    // Not in parallel: this runs under the brush, and must not queue behind a generation.
    Grid::from_fn(map.width(), map.depth(), |x, z| {
        let dryness = smoothstep(0.0, 1.5, field.height_at(map.fraction_of(x, z) * field.size_m) - world.sea_level_m());
        (tint(map[(x, z)]) * dryness * 255.0).to_array().map(|channel| channel as u8)
    })
}

pub fn territory_wash(world: &World, owners: &Grid<u16>, nations: &[Nation], strength: f32) -> Grid<Rgba> {
    wash(world, owners, |owner| {
        let nation = nations.iter().find(|nation| nation.number == owner);
        nation.map_or(glam::Vec4::ZERO, |nation| nation.colour.unit().extend(1.0) * strength)
    })
}

pub fn resource_wash(world: &World, resources: &Grid<[u8; 3]>) -> Grid<Rgba> {
    let colours = RESOURCE_COLOURS.map(|colour| colour.unit().extend(1.0));
    wash(world, resources, |densities| {
        let densities = Vec3::from(densities.map(f32::from)) / 255.0;
        let weights = densities * densities / densities.length_squared().max(1e-6);
        (colours[0] * weights.x + colours[1] * weights.y + colours[2] * weights.z) * densities.max_element() * 0.62
    })
}
