//! The designer's sculpting. Each sample hides a share of the base and adds a lift, so a raised hill rides on whatever
//! the base becomes, and flattened ground stays where it was put.

use super::{Layer, SourceFile, terrarium};
use glam::{USizeVec2, Vec2};
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::{Grid, Region, lerp};
use worldloom_runtime::world::picture;

/// The sculpting at one place.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct SculptSample {
    /// From 0 to 1.
    pub hidden: f32,
    pub lift_m: f32,
}

impl SculptSample {
    /// Ground at that height, whatever the base.
    pub fn fixed(height_m: f32) -> Self {
        Self {
            hidden: 1.0,
            lift_m: height_m,
        }
    }

    #[inline]
    pub fn over(self, base_m: f32) -> f32 {
        base_m * (1.0 - self.hidden) + self.lift_m
    }

    #[must_use]
    #[inline]
    pub fn lifted(self, by_m: f32) -> Self {
        Self {
            lift_m: self.lift_m + by_m,
            ..self
        }
    }

    /// The share that can be stored is coarse, so the lift makes up the difference over this base.
    #[must_use]
    #[inline]
    pub fn towards(self, goal: Self, share: f32, base_m: f32) -> Self {
        let blend = self.lerp(goal, share);
        let hidden = Self::unpack(blend.pack()).hidden;
        Self {
            hidden,
            lift_m: blend.lift_m + base_m * (hidden - blend.hidden),
        }
    }

    fn lerp(self, other: Self, t: f32) -> Self {
        Self {
            hidden: lerp(self.hidden, other.hidden, t),
            lift_m: lerp(self.lift_m, other.lift_m, t),
        }
    }

    #[inline]
    fn pack(self) -> i32 {
        terrarium::steps(self.lift_m) << 8 | i32::from((self.hidden * 255.0 + 0.5) as u8)
    }

    #[inline]
    fn unpack(packed: i32) -> Self {
        Self {
            hidden: f32::from(packed as u8) / 255.0,
            lift_m: (packed >> 8) as f32 / terrarium::STEPS_PER_METRE,
        }
    }
}

/// It grows to the land's resolution when it is next worked on, and never shrinks, so no detail is lost.
#[derive(Debug, Clone)]
pub struct Sculpt(Layer<i32>);

/// A blank one is not saved, so its size is no part of its value.
impl PartialEq for Sculpt {
    fn eq(&self, other: &Self) -> bool {
        if self.0.size() == other.0.size() {
            self.0 == other.0
        } else {
            self.is_blank() && other.is_blank()
        }
    }
}

impl Default for Sculpt {
    fn default() -> Self {
        Self(Layer::sized(USizeVec2::splat(2), 0))
    }
}

impl Sculpt {
    pub fn layer(&self) -> &Layer<i32> {
        &self.0
    }

    pub fn is_blank(&self) -> bool {
        self.0.is_all(0)
    }

    #[inline]
    pub fn get(&self, x: usize, z: usize) -> SculptSample {
        SculptSample::unpack(self.0.get(x, z))
    }

    /// Between samples, at a share of the world.
    pub fn at(&self, fraction: Vec2) -> SculptSample {
        let at = fraction.clamp(Vec2::ZERO, Vec2::ONE) * self.0.steps();
        let cell = at.as_usizevec2().min(self.0.size() - 2);
        let t = at - cell.as_vec2();
        let row = |z| self.get(cell.x, z).lerp(self.get(cell.x + 1, z), t.x);
        row(cell.y).lerp(row(cell.y + 1), t.y)
    }

    pub fn edit(
        &mut self,
        region: Region,
        mut change: impl FnMut(usize, usize, SculptSample) -> SculptSample,
    ) {
        self.0.edit(region, |x, z, old| {
            change(x, z, SculptSample::unpack(old)).pack()
        });
    }

    /// The shares that are hidden and the lifts, on a grid of any size.
    fn resampled(&self, size: USizeVec2) -> [Grid<f32>; 2] {
        let own = self.0.size();
        let parts: [fn(SculptSample) -> f32; 2] = [|mould| mould.hidden, |mould| mould.lift_m];
        parts.map(|part| {
            Grid::from_fn_parallel(own.x, own.y, |x, z| part(self.get(x, z))).resampled(size)
        })
    }

    pub fn over(&self, base_m: &Grid<f32>) -> Grid<f32> {
        let (width, depth) = base_m.size().into();
        if self.is_blank() {
            return base_m.clone();
        }
        if self.0.size() == base_m.size() {
            return Grid::from_fn_parallel(width, depth, |x, z| {
                self.get(x, z).over(base_m[(x, z)])
            });
        }
        let [hidden, lifts_m] = self.resampled(base_m.size());
        Grid::from_fn_parallel(width, depth, |x, z| {
            SculptSample {
                hidden: hidden[(x, z)],
                lift_m: lifts_m[(x, z)],
            }
            .over(base_m[(x, z)])
        })
    }

    /// With at least so many samples each way. The heights over `base_m` stay as they were.
    #[must_use]
    pub fn enlarged(&self, least: USizeVec2, base_m: &Grid<f32>) -> Self {
        let size = self.0.size().max(least);
        if size == self.0.size() {
            return self.clone();
        }
        let mut enlarged = Self(Layer::sized(size, 0));
        if !self.is_blank() {
            let [hidden, lifts_m] = self.resampled(size);
            enlarged.edit(Region::whole(size), |x, z, _| {
                let mould = SculptSample {
                    hidden: hidden[(x, z)],
                    lift_m: lifts_m[(x, z)],
                };
                mould.towards(mould, 0.0, base_m.nearest(hidden.fraction_of(x, z)))
            });
        }
        enlarged
    }

    pub(super) fn encode(&self) -> Result<Vec<u8>> {
        picture::encode(
            &self
                .0
                .to_grid()
                .map(|packed| (packed ^ FILE_FLIPS).to_be_bytes()),
        )
    }

    pub(super) fn decode(file: &SourceFile) -> Result<Self> {
        let packed =
            terrarium::decode_pixels(file)?.map(|bytes| i32::from_be_bytes(bytes) ^ FILE_FLIPS);
        Ok(Self(Layer::sized(packed.size(), 0).with_grid(&packed)))
    }
}

/// Turns the lift into Terrarium's packing, and the share that is hidden into the share that shows.
const FILE_FLIPS: i32 = i32::MIN | 0xff;
