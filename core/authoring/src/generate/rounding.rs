//! Rounds a world's heights and maps to what the eye can tell apart, which halves them in a packed
//! world. It is done here, and not when packing, so that a game gets what the editor shows.

use super::cache::{ByAddress, Cached};
use crate::project::Project;
use rayon::prelude::*;
use std::sync::Arc;
use worldloom_runtime::geometry::{Grid, HeightField};
use worldloom_runtime::world::{Parts, Plane};

/// The step of the heights is the largest power of two that tilts a cell by no more than this, up
/// to the greatest step.
const MAX_TILT: f32 = 1.0 / 512.0;
const MAX_HEIGHT_STEP_M: f32 = 1.0 / 64.0;

// The steps that each map has from 0 to 255.
const BIOME_STEPS: u32 = 15;
const DENSITY_STEPS: u32 = 31;
const RAIN_STEPS: u32 = 85;

/// Keeps each rounded part until its source changes, since later steps compare parts by address.
#[derive(Default)]
pub struct Rounding {
    ground: Cached<ByAddress<HeightField>, HeightField>,
    cover: Cached<ByAddress<Grid<[u8; 2]>>, Grid<[u8; 2]>>,
    wetness: Cached<ByAddress<Grid<[u8; 1]>>, Grid<[u8; 1]>>,
    planes: Vec<RoundedPlane>,
}

#[derive(Default)]
struct RoundedPlane(Cached<(ByAddress<Grid<u8>>, u32), Grid<u8>>);

impl Rounding {
    /// A project from format 1 keeps all its values, and an imported height map its heights.
    pub fn apply(&mut self, project: &Project, parts: &mut Parts) {
        if project.has_format_1_plans {
            return;
        }
        if project.height_map.is_none() {
            let source = ByAddress(parts.ground.clone());
            parts.ground = self.ground.get(source, |ground| rounded_ground(ground)).0;
        }

        let density = table(DENSITY_STEPS);
        let round = |value: u8| density[usize::from(value)];
        // Any trodden earth at all marks ground as built on.
        let round_cover =
            |[trodden, forest]: [u8; 2]| [round(trodden).max(trodden.min(1)), round(forest)];
        let source = ByAddress(parts.cover.clone());
        parts.cover = self.cover.get(source, |cover| cover.map(round_cover)).0;
        let source = ByAddress(parts.wetness.clone());
        let round_wetness =
            |wetness: &ByAddress<Grid<[u8; 1]>>| wetness.map(|cell| cell.map(round));
        parts.wetness = self.wetness.get(source, round_wetness).0;

        let maps = &mut parts.maps;
        // The resources are left alone, since their map is exported and imported again as paint.
        let stains = maps.stains.iter_mut();
        let mut planes = Vec::from_iter(stains.map(|plane| (plane, DENSITY_STEPS)));
        planes.extend(maps.biomes.iter_mut().map(|plane| (plane, BIOME_STEPS)));
        planes.push((&mut maps.rain, RAIN_STEPS));
        self.planes.resize_with(planes.len(), Default::default);
        for ((plane, steps), cache) in planes.into_iter().zip(&mut self.planes) {
            *plane = cache.get(plane, steps);
        }
    }
}

impl RoundedPlane {
    fn get(&mut self, source: &Plane, steps: u32) -> Plane {
        let rounded = self.0.get((ByAddress(Arc::clone(source)), steps), |_| {
            let table = table(steps);
            source.map(|value| table[usize::from(value)])
        });
        rounded.0
    }
}

/// Returns, for each byte, the nearest of those that divide 0 to 255 into equal steps.
fn table(steps: u32) -> [u8; 256] {
    let step = 255.0 / steps as f32;
    std::array::from_fn(|value| ((value as f32 / step).round() * step).round() as u8)
}

fn rounded_ground(ground: &HeightField) -> HeightField {
    let mut step_m = MAX_HEIGHT_STEP_M;
    while step_m > MAX_TILT * ground.cell_m().min_element() {
        step_m /= 2.0;
    }
    let mut heights_m = ground.heights_m.clone();
    let rows = heights_m
        .cells_mut()
        .par_chunks_mut(ground.heights_m.width());
    rows.for_each(|row| {
        for height_m in row {
            *height_m = nearest_whole(*height_m / step_m) * step_m;
        }
    });
    HeightField {
        heights_m,
        size_m: ground.size_m,
    }
}

/// Equals `round`, which is a slow call on most targets, except that it never gives -0.
fn nearest_whole(number: f32) -> f32 {
    /// Adding this rounds away the fraction of any lesser number, with halves going to the even.
    const ALL_WHOLE_FROM: f32 = (1 << 23) as f32;
    let size = number.abs();
    if size >= ALL_WHOLE_FROM {
        return number;
    }
    let to_even = size + ALL_WHOLE_FROM - ALL_WHOLE_FROM;
    let rounded = to_even + f32::from(size - to_even == 0.5);
    rounded.copysign(number) + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_rounding_is_the_standard_one() {
        let eighths = (-100..100).map(|eighths| eighths as f32 / 8.0);
        for number in eighths.chain([0.499_999_97, 4_194_304.5, -8_388_607.5, 3e9]) {
            assert_eq!(
                nearest_whole(number).to_bits(),
                (number.round() + 0.0).to_bits(),
                "{number}"
            );
        }
    }
}
