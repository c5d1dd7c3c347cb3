//! The designer's sculpting: how far each sample is lifted above the base, whatever that base becomes.

use super::Layer;
use super::terrarium::{self, STEPS_PER_METRE};
use crate::error::Result;
use crate::geometry::{Grid, Region, lerp};
use glam::{USizeVec2, Vec2};

/// It grows to the land's resolution when it is next worked on, and never shrinks, so no detail is lost.
#[derive(Debug, Clone, PartialEq)]
pub struct Sculpt(Layer<i32>);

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
        self.0.difference(&Layer::sized(self.0.size(), 0)).is_none()
    }

    #[inline]
    pub fn lift_m(&self, x: usize, z: usize) -> f32 {
        self.0.get(x, z) as f32 / STEPS_PER_METRE
    }

    /// Between samples, at a share of the world.
    pub fn lift_at_m(&self, fraction: Vec2) -> f32 {
        let at = fraction.clamp(Vec2::ZERO, Vec2::ONE) * self.0.steps();
        let cell = at.as_usizevec2().min(self.0.size() - 2);
        let t = at - cell.as_vec2();
        let row = |z| lerp(self.lift_m(cell.x, z), self.lift_m(cell.x + 1, z), t.x);
        lerp(row(cell.y), row(cell.y + 1), t.y)
    }

    pub fn edit(&mut self, region: Region, mut lift_m: impl FnMut(usize, usize, f32) -> f32) {
        self.0.edit(region, |x, z, old| terrarium::steps(lift_m(x, z, old as f32 / STEPS_PER_METRE)));
    }

    pub fn lifts_m(&self, size: USizeVec2) -> Grid<f32> {
        let own = self.0.size();
        Grid::from_fn_parallel(own.x, own.y, |x, z| self.lift_m(x, z)).resampled(size)
    }

    /// With at least so many samples each way.
    #[must_use]
    pub fn enlarged(&self, least: USizeVec2) -> Self {
        match self.0.size().max(least) {
            size if size == self.0.size() => self.clone(),
            size if self.is_blank() => Self(Layer::sized(size, 0)),
            size => Self::of(&self.lifts_m(size)),
        }
    }

    fn of(lifts_m: &Grid<f32>) -> Self {
        let mut sculpt = Self(Layer::sized(lifts_m.size(), 0));
        sculpt.edit(Region::whole(lifts_m.size()), |x, z, _| lifts_m[(x, z)]);
        sculpt
    }

    pub(super) fn encode(&self) -> Result<Vec<u8>> {
        terrarium::encode(&self.lifts_m(self.0.size()), None)
    }

    pub(super) fn decode(file: &super::SourceFile) -> Result<Self> {
        terrarium::decode(file).map(|lifts_m| Self::of(&lifts_m))
    }
}
