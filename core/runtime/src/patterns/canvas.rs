//! A square on which a pattern is drawn. Whatever leaves it at one side comes back at the other.

use super::TEXTURE_SPAN_M;
use crate::geometry::Grid;
use glam::{IVec2, Vec2, Vec3};

/// One point of a pattern. Each value is from 0 to 1.
#[derive(Debug, Clone, Copy, Default)]
pub struct Texel {
    /// In sRGB.
    pub brightness: f32,
    pub height: f32,
    /// 0 in a hole.
    pub cover: f32,
}

impl Texel {
    pub(super) fn solid(brightness: f32, height: f32) -> Self {
        Self {
            brightness,
            height,
            cover: 1.0,
        }
    }
}

/// A leaf, a blade or a pebble. Lengths are in tiles.
#[derive(Clone, Copy)]
pub(super) struct Stamp {
    pub root: Vec2,
    pub tip: Vec2,
    pub width: f32,
    pub outline: Outline,
    /// At the root, and at the tip.
    pub brightness: [f32; 2],
    /// The height of its edge, and how much higher its middle is.
    pub height: f32,
    pub bulge: f32,
}

#[derive(Clone, Copy)]
pub(super) enum Outline {
    /// Pointed at both ends.
    Leaf,
    /// Widest at its root.
    Blade,
    Oval,
    Strip,
}

impl Outline {
    /// Returns the share of the full width that it has, at a share of its length.
    fn width_at(self, along: f32) -> f32 {
        match self {
            Self::Leaf => 4.0 * along * (1.0 - along),
            Self::Blade => 1.0 - along * along,
            Self::Oval => 2.0 * (along * (1.0 - along)).sqrt(),
            Self::Strip => 1.0,
        }
    }
}

pub struct Canvas {
    /// Rows follow V.
    texels: Grid<Texel>,
    /// How far a height of 1 stands above a height of 0.
    depth_m: f32,
}

impl Canvas {
    pub(super) fn from_fn(side_px: usize, depth_m: f32, texel: impl Fn(Vec2) -> Texel) -> Self {
        let texels = Grid::from_fn(side_px, side_px, |x, y| {
            texel((Vec2::new(x as f32, y as f32) + 0.5) / side_px as f32)
        });
        Self { texels, depth_m }
    }

    fn index(&self, at: IVec2) -> (usize, usize) {
        let wrapped = at.rem_euclid(IVec2::splat(self.texels.width() as i32));
        (wrapped.x as usize, wrapped.y as usize)
    }

    /// Draws a shape wherever it is higher than what is there.
    pub(super) fn stamp(&mut self, stamp: Stamp) {
        let side_px = self.texels.width() as f32;
        let root = stamp.root * side_px;
        let tip = stamp.tip * side_px;
        let (direction, length) = (tip - root).normalize_and_length();
        let half_width = stamp.width * side_px / 2.0;
        let first = (root.min(tip) - half_width).floor().as_ivec2();
        let last = (root.max(tip) + half_width).ceil().as_ivec2();

        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let offset = IVec2::new(x, y).as_vec2() + 0.5 - root;
                let along = offset.dot(direction) / length;
                if !(0.0..=1.0).contains(&along) {
                    continue;
                }
                let across = offset.perp_dot(direction).abs();
                let reach = half_width * stamp.outline.width_at(along);
                let cover = (reach - across + 0.5).clamp(0.0, 1.0);
                let roundness = (reach * reach - across * across).max(0.0).sqrt() / half_width;
                let height = stamp.height + stamp.bulge * roundness;

                let index = self.index(IVec2::new(x, y));
                let texel = &mut self.texels[index];
                if cover > 0.0 && (height >= texel.height || texel.cover < cover) {
                    let [at_root, at_tip] = stamp.brightness;
                    let brightness = at_root + (at_tip - at_root) * along;
                    texel.brightness += (brightness - texel.brightness) * cover;
                    texel.height += (height - texel.height) * cover;
                    texel.cover = texel.cover.max(cover);
                }
            }
        }
    }

    /// Returns the unit normal at a texel, with X along U, Y along V, and Z outwards.
    fn normal_at(&self, at: IVec2) -> Vec3 {
        let rise = |step: IVec2| {
            self.texels[self.index(at + step)].height - self.texels[self.index(at - step)].height
        };
        let run_m = 2.0 * TEXTURE_SPAN_M / self.texels.width() as f32;
        let slope = Vec2::new(rise(IVec2::X), rise(IVec2::Y)) * self.depth_m / run_m;
        (-slope).extend(1.0).normalize()
    }

    /// Makes an image, from the top row down. `channels` is given each texel and its normal, and
    /// returns values from 0 to 1.
    pub fn image(&self, channels: impl Fn(Texel, Vec3) -> [f32; 4]) -> Grid<[u8; 4]> {
        let side_px = self.texels.width();
        Grid::from_fn(side_px, side_px, |x, row| {
            let y = side_px - 1 - row;
            let normal = self.normal_at(IVec2::new(x as i32, y as i32));
            channels(self.texels[(x, y)], normal).map(|channel| (channel * 255.0 + 0.5) as u8)
        })
    }

    /// Returns the mean brightness of what is not a hole.
    pub fn mean_brightness(&self) -> f32 {
        let mut sum = 0.0;
        let mut total = 0.0;
        for texel in self.texels.cells() {
            sum += texel.brightness.min(1.0) * texel.cover;
            total += texel.cover;
        }
        sum / total
    }
}
