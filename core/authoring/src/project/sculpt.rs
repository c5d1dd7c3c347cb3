//! The designer's sculpting, stored as a layer over the base land (the generated or imported
//! terrain).
//!
//! At each sample, `height = base * (1 - hidden) + lift`. So when the base changes, a raised hill
//! moves with it, and flattened ground keeps its height.

use super::{Layer, height_steps};
use glam::{USizeVec2, Vec2};
use worldloom_runtime::geometry::{Grid, Region, lerp};

/// A packed sample has the hidden fraction in this many low bits, and the lift above them.
const HIDDEN_BITS: u32 = 8;
const FULLY_HIDDEN: f32 = u8::MAX as f32;

/// The sculpting at one place.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct SculptSample {
    /// The fraction of the base's height that is removed, from 0 to 1.
    pub hidden: f32,
    /// The height that is added to what is left.
    pub lift_m: f32,
}

impl SculptSample {
    /// Creates a sample that puts the ground at this height, whatever the base.
    pub fn fixed(height_m: f32) -> Self {
        Self {
            hidden: 1.0,
            lift_m: height_m,
        }
    }

    /// Returns the sculpted height, over a base of the given height.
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

    /// Interpolates towards `goal` by an amount from 0 to 1, and quantises the result for storage.
    #[must_use]
    #[inline]
    pub fn towards(self, goal: Self, amount: f32, base_m: f32) -> Self {
        self.lerp(goal, amount).quantised_over(base_m)
    }

    /// Rounds the hidden fraction as packing will. That is coarse, so the lift is adjusted to keep
    /// the same height over this base.
    #[inline]
    fn quantised_over(self, base_m: f32) -> Self {
        let hidden = Self::unpack(self.pack()).hidden;
        Self {
            hidden,
            lift_m: self.lift_m + base_m * (hidden - self.hidden),
        }
    }

    fn lerp(self, other: Self, amount: f32) -> Self {
        Self {
            hidden: lerp(self.hidden, other.hidden, amount),
            lift_m: lerp(self.lift_m, other.lift_m, amount),
        }
    }

    #[inline]
    fn pack(self) -> i32 {
        let lift = height_steps::from_metres(self.lift_m);
        let hidden = (self.hidden * FULLY_HIDDEN + 0.5) as u8;
        (lift << HIDDEN_BITS) | i32::from(hidden)
    }

    #[inline]
    fn unpack(packed: i32) -> Self {
        Self {
            hidden: f32::from(packed as u8) / FULLY_HIDDEN,
            lift_m: height_steps::to_metres(packed >> HIDDEN_BITS),
        }
    }
}

/// The sculpting of the whole world.
///
/// Its resolution is independent of the terrain's. It grows to match the terrain at the next brush
/// stroke, and never shrinks, so that no detail is lost.
#[derive(Debug, Clone)]
pub struct Sculpt {
    packed: Layer<i32>,
}

/// Blank sculpting is not saved, so two blank layers are equal whatever their sizes.
impl PartialEq for Sculpt {
    fn eq(&self, other: &Self) -> bool {
        if self.packed.size() == other.packed.size() {
            self.packed == other.packed
        } else {
            self.is_blank() && other.is_blank()
        }
    }
}

impl Default for Sculpt {
    /// Returns the smallest blank sculpting that has samples to interpolate between.
    fn default() -> Self {
        Self::blank(USizeVec2::splat(2))
    }
}

impl Sculpt {
    fn blank(size: USizeVec2) -> Self {
        Self {
            packed: Layer::sized(size, 0),
        }
    }

    pub(super) fn from_packed(samples: &Grid<i32>) -> Self {
        Self {
            packed: Layer::sized(samples.size(), 0).with_grid(samples),
        }
    }

    /// Returns the packed samples.
    pub fn layer(&self) -> &Layer<i32> {
        &self.packed
    }

    pub fn is_blank(&self) -> bool {
        self.packed.is_all(0)
    }

    #[inline]
    pub fn get(&self, x: usize, z: usize) -> SculptSample {
        SculptSample::unpack(self.packed.get(x, z))
    }

    /// Samples bilinearly. `fraction` runs from 0 to 1, from the world's north-west corner.
    pub fn at(&self, fraction: Vec2) -> SculptSample {
        let position = fraction.clamp(Vec2::ZERO, Vec2::ONE) * self.packed.steps();
        let cell = position.as_usizevec2().min(self.packed.size() - 2);
        let within_cell = position - cell.as_vec2();

        let along_row = |z| {
            self.get(cell.x, z)
                .lerp(self.get(cell.x + 1, z), within_cell.x)
        };
        along_row(cell.y).lerp(along_row(cell.y + 1), within_cell.y)
    }

    /// Sets each sample of the region to `change(x, z, old_sample)`.
    pub fn edit(
        &mut self,
        region: Region,
        mut change: impl FnMut(usize, usize, SculptSample) -> SculptSample,
    ) {
        self.packed.edit(region, |x, z, old| {
            change(x, z, SculptSample::unpack(old)).pack()
        });
    }

    /// Returns the sculpted heights over a base of any size.
    pub fn over(&self, base_m: &Grid<f32>) -> Grid<f32> {
        if self.is_blank() {
            return base_m.clone();
        }

        let size = base_m.size();
        if self.packed.size() == size {
            return self.over_since(base_m, &Self::blank(size), base_m);
        }
        let resampled = self.resampled(size);
        Grid::from_fn_parallel(size.x, size.y, |x, z| {
            resampled.get(x, z).over(base_m[(x, z)])
        })
    }

    /// Does the same, given the heights that `earlier` gave over the same base.
    pub fn over_since(&self, base_m: &Grid<f32>, earlier: &Self, known_m: &Grid<f32>) -> Grid<f32> {
        if self.packed.size() != base_m.size() || earlier.packed.size() != base_m.size() {
            return self.over(base_m);
        }
        let mut heights_m = known_m.clone();
        for tile in self.packed.differing_tiles(&earlier.packed) {
            let sculpted = tile
                .samples()
                .map(|(x, z)| self.get(x, z).over(base_m[(x, z)]));
            heights_m.paste(tile, &Vec::from_iter(sculpted));
        }
        heights_m
    }

    /// Returns a copy with at least `min_size` samples, which gives the same heights over `base_m`.
    #[must_use]
    pub fn enlarged(&self, min_size: USizeVec2, base_m: &Grid<f32>) -> Self {
        let size = self.packed.size().max(min_size);
        if size == self.packed.size() {
            return self.clone();
        }

        let mut enlarged = Self::blank(size);
        if !self.is_blank() {
            let resampled = self.resampled(size);
            enlarged.edit(Region::whole(size), |x, z, _| {
                let fraction = resampled.hidden.fraction_of(x, z);
                resampled.get(x, z).quantised_over(base_m.nearest(fraction))
            });
        }
        enlarged
    }

    fn resampled(&self, size: USizeVec2) -> ResampledSculpt {
        ResampledSculpt {
            hidden: self.channel(|sample| sample.hidden).resampled(size),
            lifts_m: self.channel(|sample| sample.lift_m).resampled(size),
        }
    }

    /// Extracts one field of every sample into a grid.
    fn channel(&self, field: fn(SculptSample) -> f32) -> Grid<f32> {
        let size = self.packed.size();
        Grid::from_fn_parallel(size.x, size.y, |x, z| field(self.get(x, z)))
    }
}

/// Sculpting on a grid of another size, unpacked so that nothing is rounded.
struct ResampledSculpt {
    hidden: Grid<f32>,
    lifts_m: Grid<f32>,
}

impl ResampledSculpt {
    #[inline]
    fn get(&self, x: usize, z: usize) -> SculptSample {
        SculptSample {
            hidden: self.hidden[(x, z)],
            lift_m: self.lifts_m[(x, z)],
        }
    }
}
