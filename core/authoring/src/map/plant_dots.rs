//! Dots the map's image with the world's plants and rocks, each in its species' colour. From afar,
//! only a sample of them is drawn.

use super::drawing::Rgba;
use super::view::MapView;
use glam::{IVec2, Vec2, Vec3Swizzles};
use worldloom_runtime::World;
use worldloom_runtime::catalogue::SpeciesKind;
use worldloom_runtime::geometry::{Colour, Grid, Region, smoothstep};
use worldloom_runtime::world::plants::{Grower, Patch, Plant, SLOT_M};

/// The plants are thinned until their slots are at least this far apart.
const MIN_SPACING_PX: f32 = 3.5;
/// Bushes and rocks are drawn only if slots are this far apart.
const UNDERGROWTH_SPACING_PX: f32 = 5.0;
/// The side of the squares that are grown, in slots that are kept.
const PATCH_SIDE: i32 = 4;
/// A dot's radius for each metre of a plant's height, and its limits.
const TREE_RADIUS: f32 = 0.3;
const UNDERGROWTH_RADIUS: f32 = 0.7;
const MIN_RADIUS_PX: f32 = 1.1;
const MAX_RADIUS_M: f32 = 15.0;
const OPACITY: f32 = 0.72;
/// How much darker a dot's south-east side is than its north-west.
const SHADING: f32 = 0.22;

/// Returns the plants whose dots may lie on one region of a view.
pub fn grow(world: &World, view: &MapView, region: Region) -> Vec<Plant> {
    let spacing_px = SLOT_M / view.metres_per_pixel;
    let stride = ((MIN_SPACING_PX / spacing_px).ceil().clamp(1.0, 65_536.0) as u32)
        .next_power_of_two() as i32;
    let side = PATCH_SIDE * stride;

    let margin_m = MAX_RADIUS_M.max(2.0 * MIN_RADIUS_PX * view.metres_per_pixel);
    let patch_at =
        |at_m: Vec2| (at_m.clamp(Vec2::ZERO, world.config.size_m) / SLOT_M).as_ivec2() / side;
    let first = patch_at(view.to_metres(region.first.as_vec2()) - margin_m);
    let last = patch_at(view.to_metres(region.end.as_vec2()) + margin_m);

    let grower = Grower::new(world);
    let mut plants = Vec::new();
    for z in first.y..=last.y {
        for x in first.x..=last.x {
            plants.extend(grower.grow(Patch {
                first: IVec2::new(x, z) * side,
                side,
                stride,
                has_undergrowth: spacing_px >= UNDERGROWTH_SPACING_PX,
            }));
        }
    }
    plants
}

/// Draws plants on the pixels of one region of a view.
pub fn draw(
    plants: &[Plant],
    world: &World,
    view: &MapView,
    region: Region,
    pixels: &mut Grid<Rgba>,
) {
    for plant in plants {
        let species = &world.config.catalogue.species[plant.species];
        let per_metre = if species.kind == SpeciesKind::Tree {
            TREE_RADIUS
        } else {
            UNDERGROWTH_RADIUS
        };
        let radius_m = (per_metre * plant.height_m).min(MAX_RADIUS_M);
        let centre_px = view.to_pixels(plant.position.xz()) - region.first.as_vec2();
        draw_dot(
            pixels,
            centre_px,
            (radius_m / view.metres_per_pixel).max(MIN_RADIUS_PX),
            species.colour,
        );
    }
}

fn draw_dot(pixels: &mut Grid<Rgba>, centre_px: Vec2, radius_px: f32, colour: Colour) {
    let covered = Region {
        first: (centre_px - radius_px - 0.5).as_usizevec2(),
        end: (centre_px + radius_px + 1.5)
            .as_usizevec2()
            .min(pixels.size()),
    };
    for (x, y) in covered.samples() {
        let offset_px = Vec2::new(x as f32, y as f32) + 0.5 - centre_px;
        let opacity = OPACITY * smoothstep(radius_px + 0.5, radius_px - 0.5, offset_px.length());
        let lit = colour.unit() * (1.0 - SHADING * offset_px.element_sum() / (2.0 * radius_px));

        let [r, g, b, alpha] = pixels[(x, y)];
        let Colour([r, g, b]) = Colour::from_unit(Colour([r, g, b]).unit().lerp(lit, opacity));
        pixels[(x, y)] = [r, g, b, alpha];
    }
}
