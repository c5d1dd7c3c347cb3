//! Hollows that are wide and deep enough hold lakes, up to the level at which they overflow.

use super::drainage::{Drainage, NEIGHBOURS};
use glam::IVec2;
use worldloom_runtime::geometry::{Grid, HeightField};
use worldloom_runtime::world::layout::Lake;

/// How far a lake lies below its lowest pass, since its river has cut through that.
const DRAWDOWN_M: f32 = 0.4;

/// None covers a sample that `is_dry`. Also returns each sample's lake, as its index plus 1, or 0.
pub fn find(
    field: &HeightField,
    drainage: &Drainage,
    percent: f32,
    is_dry: &[bool],
) -> (Vec<Lake>, Grid<u32>) {
    let (heights_m, width) = (field.heights_m.cells(), field.heights_m.width());
    let depth_m = |sample: usize| {
        if is_dry[sample] {
            0.0
        } else {
            drainage.spill_m(sample) - DRAWDOWN_M - heights_m[sample]
        }
    };
    let rarity = (50.0 / percent).powi(2);
    let (least_samples, least_depth_m) = (
        (heights_m.len() as f32 * 2e-4 * rarity).max(4.0),
        1.2 * rarity.sqrt(),
    );
    let (mut lakes, mut numbers, mut is_seen) = (
        Vec::new(),
        field.heights_m.map(|_| 0),
        vec![false; heights_m.len()],
    );
    for first in 0..heights_m.len() {
        if is_seen[first] || depth_m(first) <= 0.0 {
            continue;
        }
        let (mut samples, mut next) = (vec![first], 0);
        is_seen[first] = true;
        // No hollow touches the edge, so its samples have all their neighbours.
        while let Some(&sample) = samples.get(next) {
            let around = NEIGHBOURS
                .iter()
                .map(|(x, z)| sample.wrapping_add_signed(z * width as isize + x));
            samples.extend(around.filter(|&other| {
                depth_m(other) > 0.0 && !std::mem::replace(&mut is_seen[other], true)
            }));
            next += 1;
        }
        // A shallower one would be a rash of puddles.
        let mean_depth_m =
            samples.iter().map(|&sample| depth_m(sample)).sum::<f32>() / samples.len() as f32;
        let shore = samples.iter().flat_map(|sample| {
            NEIGHBOURS
                .iter()
                .map(move |(x, z)| sample.wrapping_add_signed(z * width as isize + x))
        });
        let floods = || {
            shore
                .clone()
                .any(|other| is_dry[other] && heights_m[other] < drainage.spill_m(first))
        };
        if samples.len() as f32 >= least_samples && mean_depth_m >= least_depth_m && !floods() {
            samples
                .iter()
                .for_each(|&sample| numbers.cells_mut()[sample] = lakes.len() as u32 + 1);
            let corners = outline(
                &numbers,
                IVec2::new((first % width) as i32, (first / width) as i32),
            );
            let outline = corners
                .iter()
                .map(|corner| (corner.as_vec2() * field.cell_m()).into())
                .collect();
            lakes.push(Lake {
                level_m: drainage.spill_m(first) - DRAWDOWN_M,
                outline,
            });
        }
    }
    (lakes, numbers)
}

/// Walks round the cells that touch the lake whose first sample that is, so along the dry samples of its shore.
fn outline(numbers: &Grid<u32>, first: IVec2) -> Vec<IVec2> {
    let number = |at: IVec2| numbers.clamped(at.x as isize, at.y as isize);
    let touches = |corner: IVec2, a: IVec2, b: IVec2| {
        [corner, corner + a, corner + b, corner + a + b]
            .iter()
            .any(|&sample| number(sample) == number(first))
    };
    let (start, mut way) = (first - 1, IVec2::X);
    let (mut corners, mut at) = (vec![start], start + way);
    while at != start {
        // The lake is kept on the right hand.
        let right = way.perp();
        let turned = match (touches(at, way, right), touches(at, way, -right)) {
            (false, _) => right,
            (true, false) => way,
            (true, true) => -right,
        };
        corners.extend((turned != way).then_some(at));
        (way, at) = (turned, at + turned);
    }
    corners
}
