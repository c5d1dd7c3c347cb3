//! Generates a resource's natural density from its deposits in the catalogue.
//!
//! A constant named `X_BY_Y` is a smoothstep that gives a factor of X from the value of Y.

use super::Land;
use crate::project::MAP_RESOLUTION;
use glam::{USizeVec2, Vec2};
use std::sync::Arc;
use worldloom_runtime::catalogue::{Catalogue, Deposit};
use worldloom_runtime::geometry::{Changes, Key, Ramp, noise};
use worldloom_runtime::world::{Plane, uniform_plane};

const WOODS_CELL_M: f32 = 20.0;
const MAX_WOODS_SIDE: usize = 2048;
/// The radius over which the slope is measured.
const SLOPE_RADIUS_M: f32 = 20.0;
/// Patches that are counted across the world take its size to be within these limits.
const MIN_NOISE_SPAN_M: f32 = 2000.0;
const MAX_NOISE_SPAN_M: f32 = 12_000.0;
const HILLSIDE_BY_SLOPE: Ramp = Ramp::new(0.08, 0.3);

/// What each unit of woodland adds to the noise of woods, and the woodland that adds nothing.
const WOODLAND_BIAS: f32 = 0.75;
const UNBIASED_WOODLAND: f32 = 1.08;
/// With little woodland, the few woods grow beside water.
const OASIS_BY_WOODLAND: Ramp = Ramp::new(1.0, 0.0);
const OASIS_BY_WATER_DISTANCE_M: Ramp = Ramp::new(130.0, 20.0);

/// All that the catalogue says of where one resource occurs.
#[derive(Clone, PartialEq)]
pub struct Occurrence {
    /// The resource's name, which seeds its noise.
    name: String,
    pub is_woods: bool,
    deposits: Vec<Deposit>,
}

impl Occurrence {
    /// Returns one for each resource.
    pub fn all(catalogue: &Catalogue) -> Vec<Self> {
        let mut all = Vec::new();
        for (index, resource) in catalogue.resources.iter().enumerate() {
            let deposits = catalogue
                .deposits
                .iter()
                .filter(|deposit| deposit.resource == index);
            all.push(Self {
                name: resource.name.clone(),
                is_woods: resource.is_woods,
                deposits: deposits.cloned().collect(),
            });
        }
        all
    }

    /// Maps the density. `woodland_at` scales the woods, at a position from 0 to 1 across the
    /// world. Away from the `changes` of the land and of that scale, it keeps the `earlier` map.
    pub fn density(
        &self,
        land: &Land,
        earlier: Option<&Plane>,
        changes: &Changes,
        woodland_at: impl Fn(Vec2) -> f32 + Sync,
    ) -> Plane {
        if self.deposits.is_empty() {
            return uniform_plane(0);
        }
        let key = land.key.label(&self.name);
        let side = self.map_side(land);
        let spacing_m = land.field.size_m / (side - 1) as f32;

        let changes = changes.grown(SLOPE_RADIUS_M);
        let earlier = earlier.map(Arc::as_ref);
        let densities = changes.refreshed(earlier, USizeVec2::splat(side), |x, z| {
            let at_m = Vec2::new(x as f32, z as f32) * spacing_m;
            if land.is_under_water(at_m) {
                return 0;
            }
            let woodland = self
                .is_woods
                .then(|| land.woodland * woodland_at(at_m / land.field.size_m));
            let site = Site::at(land, at_m, woodland);
            let densities = self
                .deposits
                .iter()
                .map(|deposit| site.density(deposit, key));
            (densities.fold(0.0, f32::max) * 255.0) as u8
        });
        densities.into()
    }

    /// Returns the samples along the map's side. Woods that come in patches of a fixed size get a
    /// finer map in a large world, or their edges would blur and hold fewer trees.
    fn map_side(&self, land: &Land) -> usize {
        let has_fixed_patches = self
            .deposits
            .iter()
            .any(|deposit| deposit.by_noise.is_some() && deposit.patches_across == 0.0);
        if !self.is_woods || !has_fixed_patches {
            return MAP_RESOLUTION;
        }
        let side = land.field.size_m.max_element() / WOODS_CELL_M;
        (side as usize).clamp(MAP_RESOLUTION, MAX_WOODS_SIDE)
    }
}

/// The conditions at one position.
struct Site {
    at_m: Vec2,
    elevation_m: f32,
    /// The height, from 0 at the lowest land to 1 at the highest.
    altitude: f32,
    slope: f32,
    water_distance_m: f32,
    noise_span_m: f32,
    /// How much woodland there is, if the resource is woods.
    woodland: Option<f32>,
}

impl Site {
    fn at(land: &Land, at_m: Vec2, woodland: Option<f32>) -> Self {
        let height_m = land.field.height_at(at_m);
        Self {
            at_m,
            elevation_m: height_m - land.sea_level_m,
            altitude: land.altitude(height_m),
            slope: land.field.gradient(at_m, SLOPE_RADIUS_M).length(),
            water_distance_m: land.waters.distance_m(at_m),
            noise_span_m: land
                .field
                .size_m
                .max_element()
                .clamp(MIN_NOISE_SPAN_M, MAX_NOISE_SPAN_M),
            woodland,
        }
    }

    /// Returns a deposit's density, from 0 to 1.
    fn density(&self, deposit: &Deposit, key: Key) -> f32 {
        let factor = |ramp: Option<Ramp>, value: f32| ramp.map_or(1.0, |ramp| ramp.at(value));
        let patchiness = deposit
            .by_noise
            .map_or(1.0, |ramp| ramp.at(self.noise(deposit, key)));
        patchiness
            * factor(deposit.by_altitude, self.altitude)
            * factor(deposit.by_elevation_m, self.elevation_m)
            * factor(deposit.by_slope, self.slope)
            * factor(deposit.by_water_distance_m, self.water_distance_m)
            * deposit.richness
    }

    fn noise(&self, deposit: &Deposit, key: Key) -> f32 {
        let noise_at = if deposit.patches_across > 0.0 {
            self.at_m / self.noise_span_m * deposit.patches_across
        } else {
            self.at_m / deposit.patch_m
        };
        let mut bias = deposit.hillside_bias * HILLSIDE_BY_SLOPE.at(self.slope);
        if let Some(woodland) = self.woodland {
            bias += WOODLAND_BIAS * (woodland - UNBIASED_WOODLAND);
            bias += OASIS_BY_WOODLAND.at(woodland)
                * OASIS_BY_WATER_DISTANCE_M.at(self.water_distance_m);
        }
        noise::fractal(key, noise_at, deposit.octaves) + bias
    }
}
