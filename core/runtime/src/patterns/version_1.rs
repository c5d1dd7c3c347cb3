//! The flat drawings of the patterns that format 1 had. A game may have shipped with these images,
//! so a world of that format keeps them, pixel for pixel.
//!
//! UV coordinates and brightness both run from 0 to 1. A course is one horizontal row of blocks.

use super::{Pattern, TEXTURE_SPAN_M};
use crate::geometry::{Grid, Key, smoothstep};
use glam::Vec2;

const TEXTURE_SIDE_PX: usize = 256;

/// A joint is darkest within this fraction of its width.
const JOINT_CORE: f32 = 0.3;
/// The largest random shift of a course, in block widths. It adds to the half-block stagger.
const MAX_RANDOM_STAGGER: f32 = 0.25;
const BLOCK_TONE_SEED: u64 = 1;
const NOISE_SEED: u64 = 2;

/// Draws a pattern as an opaque grey image, from the top row down. `None` if format 1 had no
/// drawing of it.
pub fn image(pattern: Pattern) -> Option<Grid<[u8; 4]>> {
    let brightness = drawing(pattern)?;
    Some(Grid::from_fn(TEXTURE_SIDE_PX, TEXTURE_SIDE_PX, |x, y| {
        let texel = Vec2::new(x as f32, (TEXTURE_SIDE_PX - 1 - y) as f32);
        let grey = (brightness((texel + 0.5) / TEXTURE_SIDE_PX as f32) * 255.0) as u8;
        [grey, grey, grey, u8::MAX]
    }))
}

pub fn has(pattern: Pattern) -> bool {
    drawing(pattern).is_some()
}

fn drawing(pattern: Pattern) -> Option<fn(Vec2) -> f32> {
    match pattern {
        Pattern::Plaster => Some(plaster),
        Pattern::Planks => Some(|uv| PLANKS.brightness(uv)),
        Pattern::Masonry => Some(|uv| MASONRY.brightness(uv)),
        Pattern::Tile => Some(roof_tiles),
        Pattern::Thatch => Some(thatch),
        Pattern::Plate => Some(|uv| PLATES.brightness(uv)),
        Pattern::Cobbles => Some(cobbles),
        _ => None,
    }
}

/// Value noise that tiles.
#[derive(Clone, Copy)]
struct TilingNoise {
    /// The number of noise cells along U and V.
    cells: Vec2,
    /// The noise runs from 0 to this.
    amplitude: f32,
}

impl TilingNoise {
    const NONE: Self = Self {
        cells: Vec2::ONE,
        amplitude: 0.0,
    };

    fn at(self, uv: Vec2) -> f32 {
        let cell = (uv * self.cells).floor();
        let blend = (uv * self.cells)
            .fract()
            .map(|fraction| smoothstep(0.0, 1.0, fraction));

        let corner = |dx, dy| {
            let wrapped = (cell + Vec2::new(dx, dy)) % self.cells;
            Key::new(NOISE_SEED)
                .cell(wrapped.x as i32, wrapped.y as i32)
                .unit()
        };
        let row = |dy| corner(0.0, dy) * (1.0 - blend.x) + corner(1.0, dy) * blend.x;
        self.amplitude * (row(0.0) * (1.0 - blend.y) + row(1.0) * blend.y)
    }
}

/// A pattern of blocks (stones, planks or tiles) that are laid in staggered courses.
struct BlockPattern {
    columns: f32,
    courses: f32,
    /// The brightness of the darkest block.
    base_brightness: f32,
    /// The most that a block's random tone adds to `base_brightness`.
    tone_range: f32,
    grain: TilingNoise,
    /// How far the shadow of a joint reaches into a block.
    joint_width_m: f32,
    /// The fraction of the brightness that is lost in the middle of a joint.
    joint_darkness: f32,
}

const PLANKS: BlockPattern = BlockPattern {
    columns: 1.0,
    courses: 10.0,
    base_brightness: 0.8,
    tone_range: 0.13,
    grain: TilingNoise {
        cells: Vec2::new(4.0, 90.0),
        amplitude: 0.07,
    },
    joint_width_m: 0.02,
    joint_darkness: 0.4,
};

const MASONRY: BlockPattern = BlockPattern {
    columns: 4.0,
    courses: 8.0,
    base_brightness: 0.79,
    tone_range: 0.16,
    grain: TilingNoise {
        cells: Vec2::new(26.0, 26.0),
        amplitude: 0.05,
    },
    joint_width_m: 0.025,
    joint_darkness: 0.27,
};

const PLATES: BlockPattern = BlockPattern {
    columns: 3.0,
    courses: 2.0,
    base_brightness: 0.84,
    tone_range: 0.08,
    grain: TilingNoise {
        cells: Vec2::new(14.0, 3.0),
        amplitude: 0.08,
    },
    joint_width_m: 0.03,
    joint_darkness: 0.35,
};

const ROOF_TILES: BlockPattern = BlockPattern {
    columns: 9.0,
    courses: 7.0,
    base_brightness: 0.84,
    tone_range: 0.16,
    grain: TilingNoise::NONE,
    joint_width_m: 0.014,
    joint_darkness: 0.2,
};

const COBBLES: BlockPattern = BlockPattern {
    columns: 8.0,
    courses: 10.0,
    base_brightness: 0.86,
    tone_range: 0.14,
    grain: TilingNoise::NONE,
    joint_width_m: 0.035,
    joint_darkness: 0.2,
};

/// A block pattern, sampled at one point.
struct BlockSample {
    /// The brightness of the block's face.
    face: f32,
    /// The factor by which the nearest joint darkens `face`.
    joint: f32,
    /// How far up its block the point lies, from 0 to 1.
    height_in_block: f32,
}

impl BlockPattern {
    fn brightness(&self, uv: Vec2) -> f32 {
        let sample = self.sample(uv);
        sample.face * sample.joint
    }

    fn sample(&self, uv: Vec2) -> BlockSample {
        let course = (uv.y * self.courses).floor();
        let stagger = course * 0.5 + Key::new(course as u64).between(0.0, MAX_RANDOM_STAGGER);
        let column = (uv.x * self.columns + stagger) % self.columns;
        let tone = Key::new(BLOCK_TONE_SEED)
            .cell(column as i32, course as i32)
            .unit();

        let in_block = Vec2::new(column, uv.y * self.courses).fract();
        let block_counts = Vec2::new(self.columns, self.courses);
        let to_edge_m =
            (in_block.min(1.0 - in_block) * TEXTURE_SPAN_M / block_counts).min_element();
        let in_joint = smoothstep(
            self.joint_width_m,
            self.joint_width_m * JOINT_CORE,
            to_edge_m,
        );

        BlockSample {
            face: self.base_brightness + self.tone_range * tone + self.grain.at(uv),
            joint: 1.0 - self.joint_darkness * in_joint,
            height_in_block: in_block.y,
        }
    }
}

/// The shadow that a course of a roof casts on the one below it.
struct OverlapShadow {
    /// How far up the lower course the shadow starts, from 0 to 1.
    start: f32,
    darkness: f32,
}

impl OverlapShadow {
    fn at(&self, height_in_course: f32) -> f32 {
        1.0 - self.darkness * smoothstep(self.start, 1.0, height_in_course)
    }
}

fn plaster(uv: Vec2) -> f32 {
    const BASE_BRIGHTNESS: f32 = 0.93;
    const BLOTCHES: TilingNoise = TilingNoise {
        cells: Vec2::new(5.0, 5.0),
        amplitude: 0.045,
    };
    const SPECKLES: TilingNoise = TilingNoise {
        cells: Vec2::new(31.0, 31.0),
        amplitude: 0.025,
    };

    BASE_BRIGHTNESS + BLOTCHES.at(uv) + SPECKLES.at(uv)
}

fn roof_tiles(uv: Vec2) -> f32 {
    const SHADOW: OverlapShadow = OverlapShadow {
        start: 0.6,
        darkness: 0.26,
    };

    let sample = ROOF_TILES.sample(uv);
    sample.face * SHADOW.at(sample.height_in_block) * sample.joint
}

fn thatch(uv: Vec2) -> f32 {
    const BASE_BRIGHTNESS: f32 = 0.8;
    const STRAW: TilingNoise = TilingNoise {
        cells: Vec2::new(110.0, 8.0),
        amplitude: 0.2,
    };
    const COURSES: f32 = 4.0;
    const SHADOW: OverlapShadow = OverlapShadow {
        start: 0.5,
        darkness: 0.14,
    };

    (BASE_BRIGHTNESS + STRAW.at(uv)) * SHADOW.at((uv.y * COURSES).fract())
}

/// Warps a block pattern with noise, so that the stones are uneven.
fn cobbles(uv: Vec2) -> f32 {
    const WARP_U: TilingNoise = TilingNoise {
        cells: Vec2::new(13.0, 11.0),
        amplitude: 0.02,
    };
    const WARP_V: TilingNoise = TilingNoise {
        cells: Vec2::new(11.0, 13.0),
        amplitude: 0.02,
    };

    let warp = Vec2::new(WARP_U.at(uv), WARP_V.at(uv));
    COBBLES.brightness((uv + warp).fract_gl())
}
