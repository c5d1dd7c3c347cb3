//! Water cuts valleys by the stream power law, solved implicitly (Braun and Willett, 2013), and drops its silt where
//! it slows. Slopes above the scree angle crumble. Amounts are in cells, so each finer grid adds finer gullies to the
//! valleys of the one before.

use super::Progress;
use super::base::roughened;
use super::drainage::{Drainage, NEIGHBOURS};
use crate::project::Terrain;
use glam::{USizeVec2, Vec2};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::{Grid, HeightField, Key, lerp, noise, smoothstep};

/// Samples along the longer side, the number of steps, and their share of the full strength.
const LADDER: [(usize, u64, f32); 7] = [
    (65, 40, 1.6),
    (129, 30, 0.9),
    (257, 16, 0.8),
    (513, 8, 0.7),
    (1025, 6, 0.5),
    (2049, 4, 0.4),
    (4097, 2, 0.3),
];
/// How fast water cuts, and the most cells of catchment that count, so that great rivers dig no slots.
const ERODIBILITY: f32 = 2.4;
const MOST_CATCHMENT: f32 = 1500.0;
/// Water cuts nothing on a gentler slope than this.
const LEAST_SLOPE: f32 = 0.01;
/// The share of its surplus load that a stream drops in each cell.
const SETTLING: f32 = 0.1;
/// How fast scree slides, and how fast all soil creeps, with the most that one step can take and stay stable.
const CRUMBLING: (f32, f32) = (12.0, 0.09);
const CREEP: (f32, f32) = (0.25, 0.02);
/// Rivers cut down to here, wherever the sea is later put, so that moving the sea does not move the land.
const BASE_LEVEL_M: f32 = 0.0;

#[derive(Clone, Copy)]
pub struct ErosionParams {
    pub key: Key,
    /// From 0 to 1.
    pub strength: f32,
    /// Rise over run.
    pub scree_slope: f32,
}

impl ErosionParams {
    pub fn new(terrain: &Terrain, key: Key, strength: f32) -> Self {
        Self {
            key,
            strength,
            scree_slope: libm::tanf(terrain.scree_degrees.to_radians()),
        }
    }
}

/// For a grid of so many samples along its longer side: each rung's samples, steps, and share of the full strength.
/// A grid that is only a little finer than the last rung gets no rung of its own.
pub fn rungs(samples: usize) -> impl Iterator<Item = (usize, u64, f32)> {
    LADDER
        .into_iter()
        .filter(move |&(side, ..)| side * 3 / 4 <= samples)
}

/// `base_at` gives the uneroded land on a grid of any size. Each rung sees only its own, so a world keeps its valleys
/// when it is given more samples.
pub fn coarse_to_fine(
    base_at: impl Fn(USizeVec2) -> Grid<f32>,
    finest: USizeVec2,
    size_m: Vec2,
    weather: ErosionParams,
    progress: Progress<'_>,
) -> Result<Grid<f32>> {
    let (samples, mut change_m) = (finest.max_element(), Grid::filled(2, 2, 0.0));
    let combine = |mut to: Grid<f32>, other: &Grid<f32>, sign: f32| {
        to.cells_mut()
            .iter_mut()
            .zip(other.cells())
            .for_each(|(height_m, other_m)| *height_m += sign * other_m);
        to
    };
    for (side, steps, share) in rungs(samples).filter(|_| progress()) {
        let size = if side >= samples {
            finest
        } else {
            HeightField::grid_size(size_m, side)
        };
        let before_m = base_at(size);
        let (key, cell_m) = (weather.key.with(side as u64), size_m / before_m.steps());
        let heights_m = combine(bent(&change_m, size, key), &before_m, 1.0);
        // On a smooth slope all streams would run side by side, and none would capture another.
        let mut heights_m = roughened(
            &heights_m,
            size_m,
            key,
            5.0 * cell_m.x,
            60.0 * weather.strength,
        );
        for number in (0..steps).take_while(|_| progress()) {
            let strength = weather.strength * share / steps as f32;
            step(
                &mut heights_m,
                cell_m,
                ErosionParams {
                    key: key.with(number),
                    strength,
                    ..weather
                },
            );
        }
        change_m = combine(heights_m, &before_m, -1.0);
    }
    if !progress() {
        return Err(Error::Cancelled);
    }
    let heights_m = combine(change_m.resampled(finest), &base_at(finest), 1.0);
    Ok(flooded(
        &HeightField { heights_m, size_m },
        weather.strength,
    ))
}

/// Floods spread silt evenly over level ground. Without them plains are lumpy, and a lake's shore is frayed.
fn flooded(land: &HeightField, strength: f32) -> Grid<f32> {
    let (size, radius) = (
        land.heights_m.size(),
        land.heights_m.size().max_element() / 170,
    );
    let even = HeightField {
        heights_m: land.heights_m.blurred(radius).blurred(radius),
        size_m: land.size_m,
    };
    let lumpiness_m = Grid::from_fn(size.x, size.y, |x, z| {
        (land.heights_m[(x, z)] - even.heights_m[(x, z)]).abs()
    });
    let (lumpiness_m, reach_m) = (
        lumpiness_m.blurred(radius),
        land.cell_m().x * (radius + 1) as f32,
    );
    Grid::from_fn_parallel(size.x, size.y, |x, z| {
        let slope = even.sample_gradient(x, z).length() + 2.0 * lumpiness_m[(x, z)] / reach_m;
        lerp(
            land.heights_m[(x, z)],
            even.heights_m[(x, z)],
            smoothstep(0.2, 0.06, slope) * (2.0 * strength).min(1.0),
        )
    })
}

/// Enlarges what a coarse grid wore away, pushing it about a little so that no valley keeps that grid's directions.
fn bent(change_m: &Grid<f32>, size: USizeVec2, key: Key) -> Grid<f32> {
    let steps = (size - 1).as_vec2();
    Grid::from_fn_parallel(size.x, size.y, |x, z| {
        let at = Vec2::new(x as f32, z as f32);
        let push = [1, 2].map(|axis| noise::gradient(key.with(axis), at / 7.0));
        change_m.bicubic((at + Vec2::from(push) * 3.0) / steps)
    })
}

pub fn step(heights_m: &mut Grid<f32>, cell_m: Vec2, weather: ErosionParams) {
    let (before_m, drainage) = (
        heights_m.clone(),
        Drainage::new(heights_m, cell_m, BASE_LEVEL_M, weather.key),
    );
    let mut areas = vec![1.0; drainage.order.len()];
    drainage.accumulate(&mut areas);
    let silt_m = cut_and_carry(heights_m, &drainage, &areas, cell_m, weather.strength);
    *heights_m = settled(heights_m, &silt_m, cell_m, weather);
    follow_at_edge(heights_m, &before_m);
}

/// Cuts the valleys, and returns the depth of silt that is left at each sample.
fn cut_and_carry(
    heights_m: &mut Grid<f32>,
    drainage: &Drainage,
    areas: &[f32],
    cell_m: Vec2,
    strength: f32,
) -> Grid<f32> {
    let (mut silt_m, width) = (heights_m.map(|_| 0.0), heights_m.width());
    let (heights_m, loads_m) = (heights_m.cells_mut(), silt_m.cells_mut());
    let closeness = |from: usize, to: usize| {
        if from.abs_diff(to) == 1 || from.abs_diff(to) == width {
            1.0
        } else {
            0.707
        }
    };
    let links = || {
        drainage.order.iter().map(|&sample| {
            (
                sample as usize,
                drainage.receivers[sample as usize] as usize,
            )
        })
    };
    let (least_fall_m, rate) = (LEAST_SLOPE * cell_m.x, ERODIBILITY * strength);
    for (sample, receiver) in links().rev() {
        let fall_m = heights_m[sample] - heights_m[receiver].max(BASE_LEVEL_M) - least_fall_m;
        // A crest, which drains only itself, is hardly cut, and so stays sharp.
        let power =
            rate * (areas[sample].min(MOST_CATCHMENT).sqrt() - 0.9) * closeness(sample, receiver);
        loads_m[sample] = fall_m.max(0.0) * power / (1.0 + power);
        heights_m[sample] -= loads_m[sample];
    }
    for (sample, receiver) in links() {
        let fall_m =
            (heights_m[sample] - heights_m[receiver]).max(0.0) * closeness(sample, receiver);
        let surplus_m = loads_m[sample] - fall_m * areas[sample] * rate;
        let room_m =
            strength * (cell_m.x + 6.0 * (drainage.spill_m(sample) - heights_m[sample]).max(0.0));
        let dropped_m = if receiver == sample {
            0.0
        } else {
            (surplus_m * SETTLING).min(room_m).max(0.0)
        };
        loads_m[receiver] += loads_m[sample] - dropped_m;
        loads_m[sample] = dropped_m;
    }
    silt_m
}

/// Spreads the silt, and lets steep slopes shed scree to their neighbours.
fn settled(
    heights_m: &Grid<f32>,
    silt_m: &Grid<f32>,
    cell_m: Vec2,
    weather: ErosionParams,
) -> Grid<f32> {
    let (width, cells, silt_m) = (heights_m.width(), heights_m.cells(), silt_m.cells());
    let ways = NEIGHBOURS.map(|(x, z)| {
        (
            z * width as isize + x,
            (Vec2::new(x as f32, z as f32) * cell_m).length() * weather.scree_slope,
        )
    });
    let [crumbling, creep] =
        [CRUMBLING, CREEP].map(|(rate, most)| (weather.strength * rate).min(most));
    Grid::from_fn_parallel(width, heights_m.depth(), |x, z| {
        let sample = z * width + x;
        if heights_m.is_on_edge(x, z) {
            return cells[sample];
        }
        let gain_m = ways.iter().map(|&(step, most_rise_m)| {
            let neighbour = sample.wrapping_add_signed(step);
            let rise_m = cells[neighbour] - cells[sample];
            (rise_m - rise_m.min(most_rise_m).max(-most_rise_m)) * crumbling
                + rise_m * creep
                + silt_m[neighbour] / 9.0
        });
        cells[sample] + silt_m[sample] / 9.0 + gain_m.sum::<f32>()
    })
}

/// The land goes on beyond the map, so its edge wears down with what lies just inside it.
fn follow_at_edge(heights_m: &mut Grid<f32>, before_m: &Grid<f32>) {
    let last = heights_m.size() - 1;
    let rows = (0..=last.x).flat_map(|x| [(x, 0), (x, last.y)]);
    for (x, z) in rows.chain((1..last.y).flat_map(|z| [(0, z), (last.x, z)])) {
        let inside = (x.min(last.x - 1).max(1), z.min(last.y - 1).max(1));
        let (was_m, change_m) = (heights_m[(x, z)], heights_m[inside] - before_m[inside]);
        // A valley's mouth follows by half, or it and the valley would drag each other down without end.
        let share = if was_m < before_m[inside] { 0.5 } else { 1.0 };
        heights_m[(x, z)] = (was_m + change_m * share).max(was_m.min(BASE_LEVEL_M));
    }
}
