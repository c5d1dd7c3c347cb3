//! The patterns of walls, roofs and paving. A course is one horizontal row of blocks. The numbers
//! are tuned by eye.

use super::canvas::{Canvas, Texel};
use super::{TEXTURE_SPAN_M, noise};
use crate::geometry::{Key, smoothstep};
use glam::Vec2;

/// A joint is darkest within this fraction of its width.
const JOINT_CORE: f32 = 0.3;
/// The largest random shift of a course, in block widths. It adds to the half-block stagger.
const MAX_RANDOM_STAGGER: f32 = 0.25;
const BLOCK_TONE_SEED: u64 = 1;

/// Blocks (stones, planks or tiles) that are laid in staggered courses.
struct Blocks {
    columns: f32,
    courses: f32,
    /// The brightness of the darkest block.
    base_brightness: f32,
    /// The most that a block's random tone adds to `base_brightness`.
    tone_range: f32,
    /// The cells of the grain's noise along U and V, and the most brightness that it adds.
    grain_cells: [u32; 2],
    grain_range: f32,
    /// How far a joint reaches into a block.
    joint_width_m: f32,
    /// The fraction of the brightness that is lost in the middle of a joint.
    joint_darkness: f32,
}

impl Blocks {
    fn texel(&self, uv: Vec2) -> Texel {
        let uv = uv.fract_gl();
        let course = (uv.y * self.courses).floor();
        let stagger = course * 0.5 + Key::new(course as u64).between(0.0, MAX_RANDOM_STAGGER);
        let column = (uv.x * self.columns + stagger) % self.columns;
        let key = Key::new(BLOCK_TONE_SEED).cell(column as i32, course as i32);

        let in_block = Vec2::new(column, uv.y * self.courses).fract();
        let counts = Vec2::new(self.columns, self.courses);
        let to_edge_m = (in_block.min(1.0 - in_block) * TEXTURE_SPAN_M / counts).min_element();
        let in_joint = smoothstep(
            self.joint_width_m,
            self.joint_width_m * JOINT_CORE,
            to_edge_m,
        );

        let grain = noise::fractal(uv, self.grain_cells, 3);
        let face = self.base_brightness + self.tone_range * key.unit() + self.grain_range * grain;
        // No block is laid quite true.
        let tilt = (key.with(1).unit_pair() - 0.5).dot(in_block - 0.5);
        Texel::solid(
            face * (1.0 - self.joint_darkness * in_joint),
            (0.55 + 0.3 * grain + 0.4 * tilt) * (1.0 - in_joint),
        )
    }
}

pub fn planks(side_px: usize) -> Canvas {
    const PLANKS: Blocks = Blocks {
        columns: 1.0,
        courses: 10.0,
        base_brightness: 0.76,
        tone_range: 0.12,
        grain_cells: [3, 70],
        grain_range: 0.16,
        joint_width_m: 0.013,
        joint_darkness: 0.4,
    };
    Canvas::from_fn(side_px, 0.008, |uv| PLANKS.texel(uv))
}

pub fn masonry(side_px: usize) -> Canvas {
    const MASONRY: Blocks = Blocks {
        columns: 5.0,
        courses: 10.0,
        base_brightness: 0.75,
        tone_range: 0.15,
        grain_cells: [18, 22],
        grain_range: 0.14,
        joint_width_m: 0.018,
        joint_darkness: 0.22,
    };
    Canvas::from_fn(side_px, 0.024, |uv| {
        MASONRY.texel(noise::warped(uv, 23, 0.003))
    })
}

pub fn plate(side_px: usize) -> Canvas {
    const PLATES: Blocks = Blocks {
        columns: 3.0,
        courses: 2.0,
        base_brightness: 0.83,
        tone_range: 0.08,
        grain_cells: [14, 3],
        grain_range: 0.1,
        joint_width_m: 0.025,
        joint_darkness: 0.33,
    };
    Canvas::from_fn(side_px, 0.012, |uv| PLATES.texel(uv))
}

pub fn tile(side_px: usize) -> Canvas {
    const TILES: Blocks = Blocks {
        columns: 9.0,
        courses: 7.0,
        base_brightness: 0.8,
        tone_range: 0.17,
        grain_cells: [12, 9],
        grain_range: 0.06,
        joint_width_m: 0.014,
        joint_darkness: 0.2,
    };
    Canvas::from_fn(side_px, 0.035, |uv| {
        overlapped(TILES.texel(uv), (uv.y * TILES.courses).fract(), 0.24)
    })
}

pub fn thatch(side_px: usize) -> Canvas {
    const COURSES: f32 = 4.0;
    Canvas::from_fn(side_px, 0.04, |uv| {
        let straw = noise::value(uv, [110, 8]);
        let ragged_v = uv.y + 0.03 * noise::value(uv, [41, 4]);
        overlapped(
            Texel::solid(0.8 + 0.2 * straw, straw),
            (ragged_v * COURSES).fract(),
            0.14,
        )
    })
}

/// Tucks a roof's course under the next one, which shades it. `up_course` is from 0 to 1.
fn overlapped(texel: Texel, up_course: f32, darkness: f32) -> Texel {
    Texel::solid(
        texel.brightness * (1.0 - darkness * smoothstep(0.55, 1.0, up_course)),
        0.45 * texel.height + 0.55 * (1.0 - up_course),
    )
}

pub fn plaster(side_px: usize) -> Canvas {
    Canvas::from_fn(side_px, 0.012, |uv| {
        let blotches = noise::fractal(uv, [4, 4], 3);
        let trowelling = noise::fractal(uv, [17, 23], 3);
        Texel::solid(
            0.91 + 0.07 * blotches + 0.03 * trowelling,
            0.5 * (blotches + trowelling),
        )
    })
}

pub fn cobbles(side_px: usize) -> Canvas {
    Canvas::from_fn(side_px, 0.022, |uv| {
        let stone = noise::Cell::at(noise::warped(uv, 19, 0.004), [11, 14], 0.5);
        let above_joint = smoothstep(0.01, 0.08, stone.to_edge);
        let crown = smoothstep(0.0, 0.2, stone.to_edge) - 0.5 * stone.from_centre.length_squared();
        let grain = noise::fractal(uv, [40, 40], 2);
        let face = 0.8 + 0.17 * stone.key.unit() + 0.07 * grain;
        Texel::solid(
            0.68 + (face - 0.68) * above_joint,
            (0.88 * crown + 0.12 * grain).max(0.0),
        )
    })
}
