//! Rounds a world's heights and maps to what the eye can tell apart, which halves them in a packed
//! world. It is done here, and not when packing, so that a game gets what the editor shows.

use super::cache::{ByAddress, Cached};
use crate::project::Project;
use glam::Vec2;
use std::sync::Arc;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::{Parts, Plane};

/// The step of the heights is the largest power of two that tilts a cell by no more than this, up
/// to the greatest step.
const MAX_TILT: f32 = 1.0 / 512.0;
const MAX_HEIGHT_STEP_M: f32 = 1.0 / 64.0;

// The steps that each map has from 0 to 255.
const BIOME_STEPS: u32 = 15;
const DENSITY_STEPS: u32 = 31;
const RAIN_STEPS: u32 = 85;

/// Keeps each rounded map until its source changes, since later steps compare parts by address.
#[derive(Default)]
pub struct Rounding {
    cover: Cached<ByAddress<Grid<[u8; 2]>>, Grid<[u8; 2]>>,
    wetness: Cached<ByAddress<Grid<[u8; 1]>>, Grid<[u8; 1]>>,
    planes: Vec<RoundedPlane>,
}

#[derive(Default)]
struct RoundedPlane(Cached<(ByAddress<Grid<u8>>, u32), Grid<u8>>);

impl Rounding {
    /// Rounds the maps. A project from format 1 keeps all its values.
    pub fn apply(&mut self, project: &Project, parts: &mut Parts) {
        if project.has_format_1_plans {
            return;
        }

        let density = table(DENSITY_STEPS);
        let round = |value: u8| density[usize::from(value)];
        // Any trodden earth at all marks ground as built on.
        let round_cover =
            |[trodden, forest]: [u8; 2]| [round(trodden).max(trodden.min(1)), round(forest)];
        parts.cover = rounded(&mut self.cover, &parts.cover, round_cover);
        parts.wetness = rounded(&mut self.wetness, &parts.wetness, |[wet]| [round(wet)]);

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

fn rounded<T: Copy>(
    cache: &mut Cached<ByAddress<Grid<T>>, Grid<T>>,
    source: &Arc<Grid<T>>,
    round: impl Fn(T) -> T,
) -> Arc<Grid<T>> {
    let result = cache.update(ByAddress(source.clone()), |_, earlier| {
        source.map_since(
            earlier.map(|earlier| (&*earlier.inputs, &*earlier.result)),
            round,
        )
    });
    result.0
}

impl RoundedPlane {
    fn get(&mut self, source: &Plane, steps: u32) -> Plane {
        let inputs = (ByAddress(Arc::clone(source)), steps);
        let rounded = self.0.update(inputs, |_, earlier| {
            let table = table(steps);
            let known = earlier.filter(|earlier| earlier.inputs.1 == steps);
            let known = known.map(|earlier| (&*earlier.inputs.0, &*earlier.result));
            source.map_since(known, |value| table[usize::from(value)])
        });
        rounded.0
    }
}

/// Returns, for each byte, the nearest of those that divide 0 to 255 into equal steps.
fn table(steps: u32) -> [u8; 256] {
    let step = 255.0 / steps as f32;
    std::array::from_fn(|value| ((value as f32 / step).round() * step).round() as u8)
}

/// A project from format 1 keeps its heights, and so does an imported height map.
pub fn rounds_heights(project: &Project) -> bool {
    !project.has_format_1_plans && project.height_map.is_none()
}

pub fn round_heights(heights_m: &mut [f32], cell_m: Vec2) {
    let mut step_m = MAX_HEIGHT_STEP_M;
    while step_m > MAX_TILT * cell_m.min_element() {
        step_m /= 2.0;
    }
    for height_m in heights_m {
        *height_m = nearest_whole(*height_m / step_m) * step_m;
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
