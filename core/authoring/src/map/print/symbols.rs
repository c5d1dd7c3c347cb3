//! Draws what grows as symbols: little trees over woods and tufts over marshes. A close map has
//! room for every tree, and draws each from above.

use crate::map::drawing::{Drawing, Mark, Rgba, with_alpha};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::World;
use worldloom_runtime::catalogue::{SpeciesKind, TreeSymbol};
use worldloom_runtime::geometry::{Colour, Key};
use worldloom_runtime::world::GroundPainter;
use worldloom_runtime::world::plants::{Grower, Patch, Plant, SLOT_M};

/// Trees are thinned until their slots are at least this far apart.
const MIN_SPACING_PX: f32 = 8.5;
/// From afar, a tree is drawn only where there is this much wood.
const MIN_FOREST: f32 = 0.35;
const CROWN_RADIUS_PER_HEIGHT: f32 = 0.36;
const EVENNESS: f32 = 0.72;
const TUFT_SPACING_PX: f32 = 15.0;

const FOLIAGE: Colour = Colour::hex(0xa3c47f);
/// A tree has its species' colour at no less than this brightness, and then this much foliage.
const MIN_BRIGHTNESS: f32 = 0.68;
const FOLIAGE_SHARE: f32 = 0.25;
const TREE_INK: Rgba = [58, 84, 50, 255];
const TREE_SHADOW: Rgba = [40, 56, 44, 50];
const TUFT_INK: Rgba = [62, 112, 112, 255];
const LINE_PX: f32 = 0.7;

/// What was drawn, for the legend.
#[derive(Default)]
pub struct Found {
    pub trees: Vec<TreeSymbol>,
    pub has_marsh: bool,
}

pub fn draw_growth(drawing: &mut Drawing, world: &World) -> Found {
    let view = drawing.view;
    let stride = ((MIN_SPACING_PX * view.metres_per_pixel / SLOT_M)
        .ceil()
        .clamp(1.0, 65_536.0) as u32)
        .next_power_of_two() as i32;
    let mut found = Found {
        trees: Vec::new(),
        has_marsh: draw_marshes(drawing, world),
    };

    // The southern ones stand in front.
    let mut trees = trees_in_view(drawing, world, stride);
    if stride > 1 {
        for tree in &mut trees {
            tree.position = evenly_spaced(tree.position, stride as f32 * SLOT_M);
        }
        trees.retain(|tree| {
            world.parts.ground.height_at(tree.position.xz())
                > world.water_level_m(tree.position.xz())
        });
    }
    trees.sort_by(|a, b| a.position.z.total_cmp(&b.position.z));
    for tree in trees {
        let species = &world.config.catalogue.species[tree.species];
        let at_m = tree.position.xz();
        let own = species.colour.unit();
        let brightened = Colour::from_unit(own * (MIN_BRIGHTNESS / own.max_element()).max(1.0));
        let fill = with_alpha(brightened.mix(FOLIAGE, FOLIAGE_SHARE), u8::MAX);
        if stride == 1 {
            let radius_px = CROWN_RADIUS_PER_HEIGHT * tree.height_m / view.metres_per_pixel;
            draw_crown(drawing, view.to_pixels(at_m), radius_px, fill);
        } else if world.parts.cover.channels(at_m / world.config.size_m)[1] > MIN_FOREST {
            draw_tree(drawing, view.to_pixels(at_m), species.symbol, fill);
            if !found.trees.contains(&species.symbol) {
                found.trees.push(species.symbol);
            }
        }
    }
    found
}

fn trees_in_view(drawing: &Drawing, world: &World, stride: i32) -> Vec<Plant> {
    let view = drawing.view;
    let [first, last] = [Vec2::ZERO, view.size_px].map(|corner_px| {
        (view
            .to_metres(corner_px)
            .clamp(Vec2::ZERO, world.config.size_m)
            / SLOT_M)
            .as_ivec2()
            / stride
    });
    let mut plants = Grower::new(world).grow(Patch {
        first: first * stride,
        side: (last - first + IVec2::ONE).max_element() * stride,
        stride,
        has_undergrowth: false,
    });
    let species = &world.config.catalogue.species;
    plants.retain(|plant| {
        species[plant.species].kind == SpeciesKind::Tree && view.shows(plant.position.xz(), 0.0)
    });
    plants
}

/// Draws a tree towards its place in staggered rows, so that symbols make a pattern and not clots.
fn evenly_spaced(position: Vec3, spacing_m: f32) -> Vec3 {
    let cell = (position / spacing_m).floor();
    let in_row = cell + Vec3::new(0.25 + 0.5 * cell.z.rem_euclid(2.0), 0.0, 0.5);
    position.lerp(in_row * spacing_m, EVENNESS)
}

fn draw_crown(drawing: &mut Drawing, centre: Vec2, radius: f32, fill: Rgba) {
    drawing.marks.extend([
        Mark::Disc {
            centre: centre + radius / 4.0,
            radius,
            colour: TREE_SHADOW,
        },
        Mark::Disc {
            centre,
            radius,
            colour: TREE_INK,
        },
        Mark::Disc {
            centre,
            radius: (radius - LINE_PX).max(0.0),
            colour: fill,
        },
    ]);
}

/// Draws a tree from the side, about ten pixels high.
pub fn draw_tree(drawing: &mut Drawing, centre: Vec2, symbol: TreeSymbol, fill: Rgba) {
    let at = |x: f32, y: f32| centre + Vec2::new(x, y);
    drawing.line_px(vec![at(0.0, 5.0), at(0.0, -2.0)], 1.0, TREE_INK);
    match symbol {
        TreeSymbol::Round => draw_crown(drawing, at(0.0, -1.0), 4.0, fill),
        TreeSymbol::Spire => drawing.outlined_px(
            vec![at(0.0, -6.0), at(3.3, 3.0), at(-3.3, 3.0)],
            fill,
            LINE_PX,
            TREE_INK,
        ),
        TreeSymbol::Palm => {
            for side in [-1.0, 1.0] {
                drawing.line_px(
                    vec![at(0.0, -2.0), at(2.2 * side, -2.8), at(4.0 * side, -0.5)],
                    1.0,
                    TREE_INK,
                );
                drawing.line_px(
                    vec![at(0.0, -2.0), at(1.2 * side, -4.6), at(3.2 * side, -5.0)],
                    1.0,
                    TREE_INK,
                );
            }
        }
    }
}

/// Draws tufts wherever the main biome has pools. Returns whether there were any.
fn draw_marshes(drawing: &mut Drawing, world: &World) -> bool {
    let painter = GroundPainter::new(world);
    let ground = &world.parts.ground;
    let counts = (drawing.view.size_px / TUFT_SPACING_PX).as_ivec2();
    let mut has_marsh = false;
    for row in 0..counts.y {
        for column in 0..counts.x {
            let jitter = Key::default().cell(column, row).unit_pair() / 2.0;
            let at_px = (IVec2::new(column, row).as_vec2() + jitter) * TUFT_SPACING_PX;
            let at_m = drawing.view.to_metres(at_px);
            let is_land =
                ground.contains(at_m) && ground.height_at(at_m) > world.water_level_m(at_m);
            if is_land
                && world.config.catalogue.biomes[painter.biomes_at(at_m).main()]
                    .wet
                    .is_some()
            {
                draw_tuft(drawing, at_px);
                has_marsh = true;
            }
        }
    }
    has_marsh
}

pub fn draw_tuft(drawing: &mut Drawing, centre: Vec2) {
    let at = |x: f32, y: f32| centre + Vec2::new(x, y);
    drawing.line_px(vec![at(-4.5, 2.0), at(4.5, 2.0)], LINE_PX, TUFT_INK);
    for lean in [-1.0_f32, 0.0, 1.0] {
        drawing.line_px(
            vec![at(1.2 * lean, 1.2), at(2.8 * lean, lean.abs() - 3.0)],
            LINE_PX,
            TUFT_INK,
        );
    }
}

/// Returns the colour of a tree of no particular species.
pub fn foliage() -> Rgba {
    with_alpha(FOLIAGE, u8::MAX)
}
