//! Whose land is whose. Each community spends its influence travelling out from its centres, and a place belongs to
//! the one that reaches it with the greatest share left. Rivers and ridges cost much, so borders come to rest on them.
//!
//! Land that is rich in resources is cheaper, but only in the marches: near a border, or beyond all borders. So what
//! is painted deep inside one community cannot move another's towns.

use super::land::Land;
use crate::project::{Growth, MAP_SIDE};
use glam::Vec2;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use worldloom_runtime::geometry::{Grid, Region, noise, smoothstep};
use worldloom_runtime::world::Community;
use worldloom_runtime::world::CommunityId;

const SIDE: usize = MAP_SIDE / 2;
/// How far an influence of 100 carries over barren, level land, as a share of the world.
const REACH: f32 = 1.15;
const SEA_COST: f32 = 3.0;
const RIVER_COST: f32 = 9.0;
const RIDGE_COST: f32 = 3.0;
/// The metres of level travel that one metre of climb is worth.
const CLIMB_COST: f32 = 2.5;
/// How far the marches reach into a territory, as a share of the world.
const MARCH: f32 = 0.06;
const WEALTH_DISCOUNT: f32 = 0.6;

/// All that the spread depends on, so that renaming or restyling a community does not redo it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Source {
    number: u16,
    centre: Vec2,
    influence: f32,
}

impl Source {
    pub fn all(communities: &[Community<Growth>]) -> Vec<Self> {
        let of = |community: &Community<Growth>| {
            let (number, influence) = (community.id.cell(), community.growth.influence);
            community
                .growth
                .centres
                .iter()
                .map(|&centre| Self {
                    number,
                    centre,
                    influence,
                })
                .collect::<Vec<_>>()
        };
        communities.iter().flat_map(of).collect()
    }
}

/// What is known before resources come into it.
pub struct Frontier {
    size_m: Vec2,
    sources: Vec<Source>,
    /// Each cell's height, and the cost of a metre across it.
    going: Grid<(f32, f32)>,
    is_march: Grid<bool>,
}

impl Frontier {
    pub fn survey(land: &Land, sources: Vec<Source>) -> Self {
        let (size_m, key) = (land.field.size_m, land.key.label("borders"));
        let place = |x, z| Vec2::new(x as f32, z as f32) / (SIDE - 1) as f32;
        let heights_m = Grid::from_fn_parallel(SIDE, SIDE, |x, z| {
            land.field
                .height_at(place(x, z) * size_m)
                .max(land.sea_level_m)
        });
        let (around_m, cell_m) = (heights_m.blurred(3), size_m / heights_m.steps());
        let going = Grid::from_fn_parallel(SIDE, SIDE, |x, z| {
            let at_m = place(x, z) * size_m;
            let cost = match land.is_in_still_water(at_m) {
                true => SEA_COST,
                false if land.waters.distance_m(at_m) < 0.7 * cell_m.max_element() => RIVER_COST,
                false => {
                    1.0 + RIDGE_COST
                        * smoothstep(0.0, 0.25, (heights_m[(x, z)] - around_m[(x, z)]) / cell_m.x)
                }
            };
            (
                heights_m[(x, z)],
                cost * (1.0 + 1.2 * noise::fractal(key, place(x, z) * 14.0, 3)).max(0.25),
            )
        });
        let owners = spread(size_m, &sources, &going);
        let is_wild = |x: usize, z: usize| {
            let differs = |east, south| {
                owners.clamped(x as isize + east, z as isize + south) != owners[(x, z)]
            };
            heights_m[(x, z)] > land.sea_level_m
                && (owners[(x, z)] == 0 || differs(1, 0) || differs(0, 1))
        };
        let mut depths_m = Grid::from_fn(
            SIDE,
            SIDE,
            |x, z| if is_wild(x, z) { 0.0 } else { f32::MAX },
        );
        depths_m.spread_distances(cell_m);
        Self {
            size_m,
            sources,
            going,
            is_march: depths_m.map(|depth_m| depth_m < MARCH * size_m.max_element()),
        }
    }

    /// Community numbers, or 0 where none reaches.
    pub fn claims(&self, resources: &Grid<[u8; 3]>) -> Grid<u16> {
        let mut going = self.going.clone();
        for (x, z) in Region::whole(going.size())
            .samples()
            .filter(|&cell| self.is_march[cell])
        {
            let wealth = resources
                .nearest(going.fraction_of(x, z))
                .into_iter()
                .max()
                .unwrap_or(0);
            going[(x, z)].1 *= 1.0 - WEALTH_DISCOUNT * f32::from(wealth) / 255.0;
        }
        let owners = spread(self.size_m, &self.sources, &going);
        Grid::from_fn(MAP_SIDE, MAP_SIDE, |x, z| owners[(x / 2, z / 2)])
    }
}

fn spread(size_m: Vec2, sources: &[Source], going: &Grid<(f32, f32)>) -> Grid<u16> {
    let moves = super::routing::MOVES
        .map(|step| (step, (step.as_vec2() * size_m / going.steps()).length()));
    let (mut spent, mut owners) = (going.map(|_| 1.0_f32), going.map(|_| 0));
    // The bits of floats that are not negative sort as the floats do.
    let start = |(index, source): (usize, &Source)| {
        let (x, z) = going.nearest_cell(source.centre);
        Reverse(((x << 24 | z << 16) | index & 0xffff) as u64)
    };
    let mut frontier: BinaryHeap<_> = sources.iter().enumerate().map(start).collect();
    while let Some(Reverse(entry)) = frontier.pop() {
        let (here, index) = (
            (
                usize::from((entry >> 24) as u8),
                usize::from((entry >> 16) as u8),
            ),
            entry as u16,
        );
        if owners[here] != 0 {
            continue;
        }
        let source = &sources[usize::from(index)];
        owners[here] = source.number;
        let share_per_m = 100.0 / (source.influence * REACH * size_m.max_element());
        let shifted = |step: glam::IVec2| {
            (
                here.0.wrapping_add_signed(step.x as isize),
                here.1.wrapping_add_signed(step.y as isize),
            )
        };
        for &(step, length_m) in &moves {
            let next = shifted(step);
            if next.0 < SIDE && next.1 < SIDE && owners[next] == 0 {
                let ((from_m, from_cost), (to_m, to_cost)) = (going[here], going[next]);
                // A knight's move must not leap a river.
                let cost = going[shifted(step / 2)].1.max((from_cost + to_cost) / 2.0);
                let effort_m = length_m * cost + (to_m - from_m).abs() * CLIMB_COST;
                let total = f32::from_bits((entry >> 32) as u32) + effort_m * share_per_m;
                if total < spent[next] {
                    spent[next] = total;
                    frontier.push(Reverse(
                        u64::from(total.to_bits()) << 32
                            | (next.0 << 24 | next.1 << 16) as u64
                            | u64::from(index),
                    ));
                }
            }
        }
    }
    owners
}

/// What a community's dry land amounts to.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Holdings {
    pub area_km2: f32,
    /// Wood, iron and stone, each as the area that it would cover at its richest.
    pub resources_km2: [f32; 3],
}

pub fn holdings(
    land: &Land,
    owners: &Grid<u16>,
    resources: &Grid<[u8; 3]>,
) -> std::collections::BTreeMap<CommunityId, Holdings> {
    let (mut all, size_m) = (
        std::collections::BTreeMap::<CommunityId, Holdings>::new(),
        land.field.size_m,
    );
    let cell_km2 = size_m.element_product() / 1e6 / (SIDE * SIDE) as f32;
    for (x, z) in Region::whole(owners.size() / 2)
        .samples()
        .map(|(x, z)| (2 * x, 2 * z))
    {
        if let Some(owner) = CommunityId::from_cell(owners[(x, z)])
            && !land.is_in_still_water(owners.fraction_of(x, z) * size_m)
        {
            let held = all.entry(owner).or_default();
            held.area_km2 += cell_km2;
            held.resources_km2
                .iter_mut()
                .zip(resources[(x, z)])
                .for_each(|(sum, density)| *sum += cell_km2 * f32::from(density) / 255.0);
        }
    }
    all
}
