//! Whose land is whose. Each community spends its influence travelling out from its centre, and a place belongs to the
//! one that reaches it with the greatest share left. Climbs and water cost more, and land rich in resources less.

use super::land::Land;
use crate::geometry::{Grid, noise};
use crate::project::{AUTOMATIC, Community, MAP_SIDE, Project};
use glam::Vec2;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const SIDE: usize = MAP_SIDE / 2;
/// How far an influence of 100 carries over barren, level land, as a share of the world.
const REACH: f32 = 0.9;
const WATER_COST: f32 = 2.5;
/// The metres of level travel that one metre of climb is worth.
const CLIMB_COST: f32 = 2.5;

/// All that the spread depends on, so that renaming or restyling a community does not redo it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Source {
    number: u16,
    centre: Vec2,
    influence: f32,
}

impl Source {
    pub fn of(community: &Community) -> Self {
        Self { number: community.nation.number, centre: community.centre, influence: community.influence }
    }
}

/// Community numbers, or 0 where none reaches.
pub fn spread(land: &Land, resources: &Grid<[u8; 3]>, sources: &[Source]) -> Grid<u16> {
    let (size_m, key) = (land.field.size_m, land.key.label("borders"));
    let going = Grid::from_fn_parallel(SIDE, SIDE, |x, z| {
        let fraction = Vec2::new(x as f32, z as f32) / (SIDE - 1) as f32;
        let height_m = land.field.height_at(fraction * size_m);
        let wealth = resources.channels(fraction).into_iter().fold(0.0, f32::max);
        let cost = if land.is_under_water(fraction * size_m) { WATER_COST } else { 1.0 - 0.3 * wealth };
        (height_m.max(land.sea_level_m), cost * (1.0 + 0.6 * noise::fractal(key, fraction * 12.0, 2)).max(0.2))
    });
    // With the knight's moves, what a centre reaches is round and not an octagon.
    let moves = (0..25_isize).map(|index| (index % 5 - 2, index / 5 - 2)).filter(|(x, z)| x % 2 != 0 || z % 2 != 0);
    let moves: Vec<_> =
        moves.map(|(x, z)| (x, z, (Vec2::new(x as f32, z as f32) * size_m / going.steps()).length())).collect();

    let (mut spent, mut owners) = (going.map(|_| 1.0_f32), going.map(|_| 0));
    // The bits of floats that are not negative sort as the floats do.
    let start = |(index, source): (usize, &Source)| {
        let (x, z) = going.nearest_cell(source.centre);
        Reverse((0_u32, x as u8, z as u8, index as u16))
    };
    let mut frontier: BinaryHeap<_> = sources.iter().enumerate().map(start).collect();
    while let Some(Reverse((bits, x, z, index))) = frontier.pop() {
        let (here, source) = ((usize::from(x), usize::from(z)), &sources[usize::from(index)]);
        if owners[here] != 0 {
            continue;
        }
        owners[here] = source.number;
        let share_per_m = 100.0 / (source.influence * REACH * size_m.max_element());
        for &(dx, dz, length_m) in &moves {
            let next = (here.0.wrapping_add_signed(dx), here.1.wrapping_add_signed(dz));
            if next.0 < SIDE && next.1 < SIDE && owners[next] == 0 {
                let ((from_m, from_cost), (to_m, to_cost)) = (going[here], going[next]);
                let effort_m = length_m * (from_cost + to_cost) / 2.0 + (to_m - from_m).abs() * CLIMB_COST;
                let total = f32::from_bits(bits) + effort_m * share_per_m;
                if total < spent[next] {
                    spent[next] = total;
                    frontier.push(Reverse((total.to_bits(), next.0 as u8, next.1 as u8, index)));
                }
            }
        }
    }
    Grid::from_fn(MAP_SIDE, MAP_SIDE, |x, z| owners[(x / 2, z / 2)])
}

/// Paint overrides influence. Paint for a community that the project lacks is ignored.
pub fn painted(automatic: &Grid<u16>, project: &Project) -> Grid<u16> {
    Grid::from_fn(MAP_SIDE, MAP_SIDE, |x, z| match project.territory.get(x, z) {
        owner if owner != AUTOMATIC && project.community(owner).is_some() => owner,
        _ => automatic[(x, z)],
    })
}
