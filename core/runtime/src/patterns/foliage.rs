//! The cut-out pictures on leaf cards. Each keeps clear of its edges, except where it is rooted at
//! V = 0. The numbers are tuned by eye.

use super::canvas::{Canvas, Outline, Stamp, Texel};
use crate::geometry::Key;
use glam::Vec2;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

const DEPTH_M: f32 = 0.012;
/// A hole is as bright as a leaf, or else a picture would darken as it shrinks.
const HOLE: Texel = Texel {
    brightness: 0.88,
    height: 0.0,
    cover: 0.0,
};

fn heading(radians: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(radians);
    Vec2::new(cos, sin)
}

/// Returns a leaf at a random level. The higher it lies, the lighter it is.
fn leaf(key: Key, root: Vec2, reach: Vec2, width: f32) -> Stamp {
    let level = key.label("level").unit();
    let brightness = 0.76 + 0.24 * level;
    Stamp {
        root,
        tip: root + reach,
        width,
        outline: Outline::Leaf,
        brightness: [brightness * 0.92, brightness],
        height: 0.1 + 0.5 * level,
        bulge: 0.4,
    }
}

fn stalk(root: Vec2, tip: Vec2, width: f32) -> Stamp {
    Stamp {
        root,
        tip,
        width,
        outline: Outline::Blade,
        brightness: [0.6, 0.75],
        height: 0.05,
        bulge: 0.1,
    }
}

/// Draws bunches of leaves all over a disc. They thin out towards its rim.
fn clump(side_px: usize, bunches: u64, length: f32, width: f32) -> Canvas {
    const LEAVES_PER_BUNCH: u64 = 11;
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let mut canvas = Canvas::from_fn(side_px, DEPTH_M, |_| HOLE);
    for bunch in 0..bunches {
        let key = Key::new(bunches).with(bunch);
        let outwards = bunch as f32 * GOLDEN_ANGLE + key.between(-0.3, 0.3);
        let radius =
            libm::powf((bunch as f32 + 0.5) / bunches as f32, 0.62) * (0.48 - 1.5 * length);
        let centre = 0.5 + heading(outwards) * radius;
        for index in 0..LEAVES_PER_BUNCH {
            let key = key.with(index);
            let way = heading(outwards + key.between(-2.0, 2.0));
            let root = centre + (key.with(1).unit_pair() - 0.5) * 0.7 * length;
            canvas.stamp(leaf(
                key,
                root,
                way * length * key.with(2).between(0.75, 1.1),
                width,
            ));
        }
    }
    canvas
}

pub fn leaves(side_px: usize) -> Canvas {
    clump(side_px, 104, 0.046, 0.028)
}

/// Narrow leaves, as of a willow or an olive.
pub fn sprays(side_px: usize) -> Canvas {
    clump(side_px, 130, 0.052, 0.013)
}

/// A conifer's bough, with twigs to either side that shorten towards its tip.
pub fn needles(side_px: usize) -> Canvas {
    const TWIGS: u64 = 17;
    const TUFTS_PER_TWIG: u64 = 22;
    let mut canvas = Canvas::from_fn(side_px, DEPTH_M, |_| HOLE);
    canvas.stamp(stalk(Vec2::new(0.5, 0.0), Vec2::new(0.5, 0.95), 0.1));
    for twig in 0..2 * TWIGS {
        let key = Key::new(twig);
        let along = (twig / 2) as f32 / TWIGS as f32;
        let side = if twig % 2 == 0 { 1.0 } else { -1.0 };
        let angle = FRAC_PI_2 + side * (0.95 - 0.5 * along);
        let root = Vec2::new(0.5, 0.02 + 0.82 * along);
        let length = (0.1 + 0.42 * (1.0 - along * along)) * key.between(0.72, 1.0);
        canvas.stamp(stalk(root, root + heading(angle) * length, 0.035));
        for tuft in 0..TUFTS_PER_TWIG {
            let key = key.with(tuft);
            let out = tuft as f32 / TUFTS_PER_TWIG as f32;
            let way = heading(angle + key.between(-0.85, 0.85));
            let mut needle = leaf(
                key,
                root + heading(angle) * length * out,
                way * 0.065,
                0.016,
            );
            // The year's new growth is paler.
            needle.brightness = needle
                .brightness
                .map(|brightness| brightness * (0.88 + 0.12 * out));
            canvas.stamp(needle);
        }
    }
    canvas
}

/// A palm's or a fern's leaf, with leaflets along a rib.
pub fn frond(side_px: usize) -> Canvas {
    const PAIRS: u64 = 26;
    let mut canvas = Canvas::from_fn(side_px, DEPTH_M, |_| HOLE);
    canvas.stamp(stalk(Vec2::new(0.5, 0.0), Vec2::new(0.5, 0.97), 0.07));
    for pair in 0..PAIRS {
        let along = pair as f32 / PAIRS as f32;
        let length = 0.49 * libm::sinf(PI * (0.2 + 0.72 * along));
        for side in [-1.0, 1.0] {
            let key = Key::new(pair).with((side + 1.0) as u64);
            let way = heading(FRAC_PI_2 + side * (1.36 - 0.4 * along));
            let root = Vec2::new(0.5, 0.1 + 0.8 * along);
            canvas.stamp(Stamp {
                outline: Outline::Blade,
                ..leaf(key, root, way * length, 0.032)
            });
        }
    }
    canvas
}

/// A tuft of grass, whose outer blades bow outwards.
pub fn blades(side_px: usize) -> Canvas {
    const BLADES: u64 = 46;
    const PIECES: usize = 5;
    let mut canvas = Canvas::from_fn(side_px, DEPTH_M, |_| HOLE);
    for blade in 0..BLADES {
        let key = Key::new(BLADES).with(blade);
        let off_centre = key.between(-1.0, 1.0);
        let lean = 0.1 * off_centre + key.with(1).between(-0.09, 0.09);
        let tall = key.with(2).between(0.45, 0.97) * (1.0 - 0.3 * off_centre * off_centre);
        let point = |share: f32| {
            Vec2::new(
                0.5 + 0.3 * off_centre + lean * share * share,
                0.01 + tall * share,
            )
        };
        let tone = key.with(3).between(0.88, 1.0);
        for piece in 0..PIECES {
            let shares = [piece as f32, piece as f32 + 1.05].map(|end| end / PIECES as f32);
            canvas.stamp(Stamp {
                root: point(shares[0]),
                tip: point(shares[1].min(1.0)),
                width: 0.021 * (1.0 - 0.45 * shares[0]),
                outline: if piece + 1 == PIECES {
                    Outline::Blade
                } else {
                    Outline::Strip
                },
                brightness: shares.map(|share| tone * (0.84 + 0.16 * share)),
                height: 4.0 * (tone - 0.85),
                bulge: 0.2,
            });
        }
    }
    canvas
}

/// Small flowers of five petals, scattered over a disc.
pub fn blossom(side_px: usize) -> Canvas {
    const FLOWERS: u64 = 22;
    const PETALS: u64 = 5;
    let mut canvas = Canvas::from_fn(side_px, DEPTH_M, |_| HOLE);
    for flower in 0..FLOWERS {
        let key = Key::new(FLOWERS).with(flower);
        let centre = 0.5 + heading(TAU * key.unit()) * 0.41 * key.with(1).unit().sqrt();
        let radius = key.with(2).between(0.05, 0.075);
        for petal in 0..PETALS {
            let way = heading(TAU * (petal as f32 / PETALS as f32 + key.with(3).unit()));
            canvas.stamp(Stamp {
                outline: Outline::Oval,
                brightness: [0.78, 1.0],
                ..leaf(key, centre, way * radius, 0.7 * radius)
            });
        }
    }
    canvas
}
