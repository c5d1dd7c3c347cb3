//! The patterns of what lies on the land, and of bark. Each is a ground of noise, with small things
//! strewn over it. The numbers are tuned by eye.

use super::canvas::{Canvas, Outline, Stamp, Texel};
use super::noise::{self, Cell};
use crate::geometry::{Key, smoothstep};
use glam::Vec2;
use std::f32::consts::TAU;

/// Small things of one kind, which lie every way.
struct Strewn {
    count: u64,
    outline: Outline,
    /// The least and the greatest, in tiles. Most are short.
    lengths: [f32; 2],
    /// As a share of the length.
    width: f32,
    /// Of the lowest, and of the highest.
    brightness: [f32; 2],
    heights: [f32; 2],
    bulge: f32,
}

impl Strewn {
    fn over(&self, mut canvas: Canvas) -> Canvas {
        let mix = |[low, high]: [f32; 2], share: f32| low + (high - low) * share;
        for index in 0..self.count {
            let key = Key::new(self.count).with(index);
            let root = key.unit_pair();
            let (sin, cos) = libm::sincosf(TAU * key.with(1).unit());
            let length = mix(self.lengths, key.with(2).unit().powi(3));
            let level = key.with(3).unit();
            let brightness = mix(self.brightness, level);
            canvas.stamp(Stamp {
                root,
                tip: root + Vec2::new(cos, sin) * length,
                width: self.width * length,
                outline: self.outline,
                brightness: [brightness * 0.93, brightness],
                height: mix(self.heights, level),
                bulge: self.bulge * length / self.lengths[1],
            });
        }
        canvas
    }
}

/// Returns a ground of noise, whose brightness and height run from the first texel to the second.
fn mottled(side_px: usize, depth_m: f32, cells: u32, [low, high]: [Texel; 2]) -> Canvas {
    Canvas::from_fn(side_px, depth_m, |uv| {
        let share = noise::fractal(uv, [cells, cells], 4);
        Texel::solid(
            low.brightness + (high.brightness - low.brightness) * share,
            low.height + (high.height - low.height) * share,
        )
    })
}

pub fn grass(side_px: usize) -> Canvas {
    const BLADES: Strewn = Strewn {
        count: 9000,
        outline: Outline::Blade,
        lengths: [0.025, 0.06],
        width: 0.17,
        brightness: [0.74, 1.0],
        heights: [0.15, 0.9],
        bulge: 0.1,
    };
    BLADES.over(mottled(
        side_px,
        0.008,
        7,
        [Texel::solid(0.62, 0.0), Texel::solid(0.86, 0.8)],
    ))
}

pub fn moss(side_px: usize) -> Canvas {
    const SHOOTS: Strewn = Strewn {
        count: 7000,
        outline: Outline::Oval,
        lengths: [0.006, 0.022],
        width: 0.7,
        brightness: [0.76, 1.0],
        heights: [0.3, 0.8],
        bulge: 0.2,
    };
    SHOOTS.over(mottled(
        side_px,
        0.02,
        6,
        [Texel::solid(0.62, 0.0), Texel::solid(1.0, 1.0)],
    ))
}

pub fn litter(side_px: usize) -> Canvas {
    const LEAVES: Strewn = Strewn {
        count: 3200,
        outline: Outline::Leaf,
        lengths: [0.028, 0.055],
        width: 0.55,
        brightness: [0.62, 1.0],
        heights: [0.15, 0.8],
        bulge: 0.15,
    };
    const TWIGS: Strewn = Strewn {
        count: 50,
        outline: Outline::Strip,
        lengths: [0.07, 0.2],
        width: 0.035,
        brightness: [0.5, 0.66],
        heights: [0.55, 0.85],
        bulge: 0.15,
    };
    let soil = mottled(
        side_px,
        0.012,
        6,
        [Texel::solid(0.55, 0.0), Texel::solid(0.75, 0.7)],
    );
    TWIGS.over(LEAVES.over(soil))
}

pub fn earth(side_px: usize) -> Canvas {
    const GRIT: Strewn = Strewn {
        count: 1100,
        outline: Outline::Oval,
        lengths: [0.005, 0.03],
        width: 0.72,
        brightness: [0.76, 1.0],
        heights: [0.25, 0.45],
        bulge: 0.5,
    };
    GRIT.over(mottled(
        side_px,
        0.04,
        8,
        [Texel::solid(0.74, 0.0), Texel::solid(0.98, 0.7)],
    ))
}

pub fn gravel(side_px: usize) -> Canvas {
    const STONES: Strewn = Strewn {
        count: 3600,
        outline: Outline::Oval,
        lengths: [0.014, 0.075],
        width: 0.7,
        brightness: [0.72, 1.0],
        heights: [0.1, 0.35],
        bulge: 0.65,
    };
    STONES.over(mottled(
        side_px,
        0.05,
        9,
        [Texel::solid(0.58, 0.0), Texel::solid(0.74, 0.25)],
    ))
}

pub fn mud(side_px: usize) -> Canvas {
    mottled(
        side_px,
        0.07,
        6,
        [Texel::solid(0.72, 0.0), Texel::solid(1.0, 0.8)],
    )
}

pub fn snow(side_px: usize) -> Canvas {
    mottled(
        side_px,
        0.07,
        4,
        [Texel::solid(0.96, 0.1), Texel::solid(1.0, 1.0)],
    )
}

/// Ripples, with a gentle side and a steep one.
pub fn sand(side_px: usize) -> Canvas {
    const RIPPLES: f32 = 13.0;
    Canvas::from_fn(side_px, 0.022, |uv| {
        let phase = (noise::warped(uv, 4, 0.07).y * RIPPLES).rem_euclid(1.0);
        let ripple = smoothstep(0.0, 0.68, phase) * smoothstep(1.0, 0.68, phase);
        let height = ripple * noise::value(uv, [5, 6]);
        let grain = noise::value(uv, [190, 190]);
        Texel::solid(
            0.89 + 0.04 * height + 0.07 * grain,
            0.2 + 0.6 * height + 0.06 * grain,
        )
    })
}

/// Tilted facets at two sizes, wider than they are high, with cracks between some of them.
pub fn rock(side_px: usize) -> Canvas {
    // Creases come and go, or the rock would look like crazy paving.
    let facet = |cell: &Cell, crease: f32| {
        let tilt = (cell.key.with(1).unit_pair() - 0.5).dot(cell.from_centre);
        (0.4 + 0.3 * cell.key.unit() + 0.8 * tilt)
            * (1.0 - crease * smoothstep(0.2, 0.0, cell.to_edge))
    };
    Canvas::from_fn(side_px, 0.16, |uv| {
        let bent = noise::warped(noise::warped(uv, 5, 0.03), 29, 0.004);
        let slab = Cell::at(bent, [4, 8], 0.9);
        let chip = Cell::at(bent, [13, 22], 0.9);
        let grain = noise::fractal(uv, [22, 30], 3);
        let crack =
            smoothstep(0.05, 0.0, slab.to_edge) * smoothstep(0.3, 0.7, noise::value(uv, [7, 7]));
        let crease = 0.45 * smoothstep(0.4, 0.75, noise::value(uv, [5, 9]));
        let tone = 0.72 + 0.12 * slab.key.unit() + 0.06 * chip.key.unit() + 0.12 * grain;
        Texel::solid(
            tone * (1.0 - 0.3 * crack),
            (0.8 * facet(&slab, crease) + 0.12 * facet(&chip, crease) + 0.14 * grain)
                .clamp(0.0, 1.0),
        )
    })
}

pub fn bark(side_px: usize) -> Canvas {
    Canvas::from_fn(side_px, 0.03, |uv| {
        let ridge = Cell::at(noise::warped(uv, 17, 0.007), [26, 4], 0.9);
        let height = smoothstep(0.0, 0.25, ridge.to_edge);
        let grain = noise::fractal(uv, [50, 16], 2);
        let brightness = 0.62 + 0.22 * height + 0.06 * ridge.key.unit() + 0.12 * grain;
        Texel::solid(brightness, 0.75 * height + 0.25 * grain)
    })
}
