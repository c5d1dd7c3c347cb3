//! Lays out crop fields around each town as format 1 did, on gentle ground that is free of streets
//! and roads. The ground is divided into blocks aligned with the town's central square, and each
//! block into strips.

use crate::generate::land::BuildableLand;
use crate::generate::shapes::smallest_rect;
use crate::generate::towns::{CENTRAL_SQUARE, PlannedTown};
use crate::project::TownPlan;
use glam::Vec2;
use worldloom_runtime::geometry::{Buckets, HeightField, Key, OrientedRect, noise, smoothstep};

const BLOCK_M: Vec2 = Vec2::new(62.0, 50.0);
const MAX_STRIPS: usize = 3;
/// The unsown ground between two fields.
const HEADLAND_M: f32 = 2.5;
/// The minimum gap between a field and any other footprint.
const CLEARANCE_M: f32 = 1.0;
/// Fields extend from the centre to this multiple of the town's radius, plus `REACH_M`.
const REACH_RADII: f32 = 1.25;
const REACH_M: f32 = 115.0;
/// Fields thin out from this far inside their reach to this far outside it.
const FADE_INSIDE_M: f32 = 90.0;
const FADE_OUTSIDE_M: f32 = 30.0;
/// A town with no wall has no fields within this fraction of its radius.
const UNWALLED_CORE_FRACTION: f32 = 0.45;
/// Noise varies the fertility of the land around this mean, so that fields come in patches.
const MEAN_FERTILITY: f32 = 0.9;
const FERTILITY_NOISE: f32 = 1.6;
const FERTILITY_WAVELENGTH_M: f32 = 170.0;
/// A block is farmed if its fertility times its nearness to the town is at least this.
const MIN_SUITABILITY: f32 = 0.45;

const MAX_SLOPE: f32 = 0.3;
pub const SLOPE_RADIUS_M: f32 = 5.0;
const MIN_HEIGHT_ABOVE_SEA_M: f32 = 2.5;
/// A field's ground is tested at a grid of this many positions a side.
const PROBES: usize = 5;

/// The part of a strip that is sown, in fractions of the strip's length.
struct StripPart {
    length: f32,
    /// From the middle of the strip to the middle of the part.
    shift: f32,
}

/// Tried in order: the whole strip, then shortened from one end, then from the other.
const STRIP_PARTS: [StripPart; 3] = [
    StripPart {
        length: 1.0,
        shift: 0.0,
    },
    StripPart {
        length: 0.6,
        shift: 0.2,
    },
    StripPart {
        length: 0.6,
        shift: -0.2,
    },
];

/// A piece of farmland. Its crop is chosen later, by the biome and the snow.
#[derive(Debug, Clone, PartialEq)]
pub struct CropField {
    /// The field, or the rectangle round its corners. It faces along the furrows.
    pub outline: OrientedRect,
    /// Empty for a field that is that rectangle.
    pub corners: Vec<Vec2>,
    /// The field's random seed.
    pub key: Key,
}

impl CropField {
    /// Returns the field that an imported town has on an outline.
    pub fn within(corners: &[Vec2]) -> Option<Self> {
        let outline = smallest_rect(corners)?;
        Some(Self {
            key: Key::default().cell(outline.centre.x as i32, outline.centre.y as i32),
            outline,
            corners: corners.to_vec(),
        })
    }
}

/// A rectangle of farmland, which is divided into strips.
struct FarmBlock {
    rect: OrientedRect,
    key: Key,
}

/// Lays out a town's fields. They avoid the footprints in `occupied`, and are added to it.
pub fn around(
    town: &PlannedTown,
    buildable: BuildableLand<'_>,
    ground: &HeightField,
    occupied: &mut Buckets<OrientedRect>,
) -> Vec<CropField> {
    let mut fields = Vec::new();
    for block in farmed_blocks(town, buildable.land.key) {
        let strips = 1 + block.key.label("strips").below(MAX_STRIPS);
        for strip in 0..strips {
            let mut outlines = STRIP_PARTS
                .iter()
                .map(|part| strip_outline(&block.rect, strip, strips, part));
            let fitting = outlines.find(|outline| {
                !occupied.overlaps(&outline.grown(CLEARANCE_M))
                    && probes(outline).all(|at_m| is_arable(buildable, ground, at_m))
            });

            if let Some(outline) = fitting {
                let key = block.key.with(strip as u64);

                occupied.add(outline);
                fields.push(CropField {
                    outline,
                    corners: Vec::new(),
                    key,
                });
            }
        }
    }
    fields
}

/// Returns how far from its centre a town's fields reach.
pub fn reach_m(plan: &TownPlan) -> f32 {
    REACH_RADII * plan.radius_m + REACH_M
}

/// Returns the blocks that are fertile, near enough to the town, and outside its wall.
fn farmed_blocks(town: &PlannedTown, land_key: Key) -> Vec<FarmBlock> {
    let plan = &town.plan;
    let town_key = town.site.plot.key;
    let square = plan
        .squares
        .get(CENTRAL_SQUARE)
        .copied()
        .unwrap_or(OrientedRect::square(plan.centre_m, 1.0));
    let reach_m = reach_m(plan);
    let core_m = core_radius_m(plan);
    let count = (reach_m / BLOCK_M).ceil().as_ivec2();

    let mut blocks = Vec::new();
    for row in -count.y..=count.y {
        // The rows are staggered, as bricks are.
        let stagger = town_key.with(row as u64).unit() - 0.5;
        for column in -count.x..=count.x {
            let centre = square.point(Vec2::new(column as f32 + stagger, row as f32) * BLOCK_M);
            let distance_m = centre.distance(plan.centre_m);
            let nearness = smoothstep(
                reach_m + FADE_OUTSIDE_M,
                reach_m - FADE_INSIDE_M,
                distance_m,
            );
            let noise = noise::gradient(land_key, centre / FERTILITY_WAVELENGTH_M);
            let fertility = MEAN_FERTILITY + FERTILITY_NOISE * noise;
            if nearness * fertility < MIN_SUITABILITY || distance_m < core_m {
                continue;
            }

            let key = town_key.label("fields").cell(column, row);
            let mut rect = OrientedRect {
                centre,
                facing: square.facing,
                size: BLOCK_M,
            };
            // Half of the blocks have their strips run the other way.
            if key.label("turned").unit() < 0.5 {
                rect.facing = square.right();
                rect.size = Vec2::new(BLOCK_M.y, BLOCK_M.x);
            }
            blocks.push(FarmBlock { rect, key });
        }
    }
    blocks
}

/// Returns the radius within which a town has no fields. In a walled town, that is the distance to
/// the nearest wall tower.
fn core_radius_m(plan: &TownPlan) -> f32 {
    let towers = plan.walls.iter().flatten();
    towers
        .map(|tower| tower.distance(plan.centre_m))
        .reduce(f32::min)
        .unwrap_or(UNWALLED_CORE_FRACTION * plan.radius_m)
}

/// Returns the outline of a part of one of a block's strips.
fn strip_outline(
    block: &OrientedRect,
    strip: usize,
    strips: usize,
    part: &StripPart,
) -> OrientedRect {
    let across_m = ((strip as f32 + 0.5) / strips as f32 - 0.5) * block.size.x;
    OrientedRect {
        centre: block.point(Vec2::new(across_m, part.shift * block.size.y)),
        facing: block.facing,
        size: block.size * Vec2::new(1.0 / strips as f32, part.length) - HEADLAND_M,
    }
}

/// Returns an even grid of positions over a rectangle, out to its edges.
fn probes(outline: &OrientedRect) -> impl Iterator<Item = Vec2> {
    (0..PROBES * PROBES).map(|index| {
        let probe = Vec2::new((index % PROBES) as f32, (index / PROBES) as f32);
        outline.point((probe / (PROBES - 1) as f32 - 0.5) * outline.size)
    })
}

pub fn is_arable(buildable: BuildableLand<'_>, ground: &HeightField, at_m: Vec2) -> bool {
    buildable.land.is_dry(at_m)
        && !buildable.is_forbidden(at_m)
        && ground.gradient(at_m, SLOPE_RADIUS_M).length() < MAX_SLOPE
        && ground.height_at(at_m) > buildable.land.sea_level_m + MIN_HEIGHT_ABOVE_SEA_M
}
