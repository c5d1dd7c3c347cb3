//! What the resources look like: trees where there is wood, boulders where there is stone or iron, and the ground's
//! cover. Each candidate is keyed by its place on a lattice, so painting here moves nothing over there.

use super::cache::Same;
use super::land::{FREEBOARD_M, Land};
use super::towns::Plan;
use crate::geometry::{Grid, HeightField, Key, polyline, smoothstep};
use crate::weave::Value;
use crate::world::{Batch, BatchHeader, Category, Placement};
use glam::Vec2;
use rayon::prelude::*;
use std::sync::Arc;

const GENERATORS: [&str; 4] = ["Broadleaf", "Conifer", "Boulder", "OreBoulder"];
const LEAST_SPACING_M: f32 = 10.5;
/// On a large world the lattice widens, to keep to this many candidates a side.
const MOST_CANDIDATES: f32 = 400.0;
/// The side of a batch, in candidates.
const TILE: i32 = 50;

pub struct Nature {
    pub batches: Vec<Arc<Batch>>,
    pub cover: Arc<Grid<[u8; 4]>>,
}

pub fn scatter(
    land: &Land,
    ground: &HeightField,
    resources: &Grid<[u8; 3]>,
    plans: &[Same<Plan>],
    lines: &[Vec<Vec2>],
) -> Nature {
    let mut cover = cover(ground.size_m, resources, plans);
    mark_lines(&mut cover, ground.size_m, lines);
    let spacing_m = (ground.size_m.max_element() / MOST_CANDIDATES).max(LEAST_SPACING_M);
    let (tiles, key) = ((ground.size_m / spacing_m / TILE as f32).ceil().as_ivec2(), land.key.label("scatter"));
    let tile = |tile: i32| {
        let mut placements = [const { Vec::new() }; GENERATORS.len()];
        for index in 0..TILE * TILE {
            let (x, z) = (tile % tiles.x * TILE + index % TILE, tile / tiles.x * TILE + index / TILE);
            let key = key.cell(x, z);
            let at_m = (Vec2::new(x as f32, z as f32) + key.unit_pair()) * spacing_m;
            let fraction = at_m / ground.size_m;
            if let Some((kind, size)) =
                choose(land, ground, key, at_m, resources.channels(fraction), cover.channels(fraction)[0])
                && plans.iter().all(|plan| plan.is_clear(at_m, 3.0))
                && (cover.nearest(fraction)[0] == 0 || lines.iter().all(|line| polyline::distance_to(line, at_m) > 5.0))
            {
                let (heading, seed) = (key.with(3).between(0.0, std::f32::consts::TAU), key.with(4).0 as u16);
                placements[kind].push(Placement {
                    position: ground.point_at(at_m),
                    heading,
                    seed,
                    values: vec![Value::Number(size)],
                });
            }
        }
        GENERATORS.into_iter().zip(placements).filter_map(|(generator, placements)| {
            let header =
                BatchHeader { generator: generator.into(), category: Category::Nature, ..BatchHeader::default() };
            Batch::pack(header, &["Height"], &placements).map(Arc::new)
        })
    };
    Nature { batches: (0..tiles.x * tiles.y).into_par_iter().flat_map_iter(tile).collect(), cover: cover.into() }
}

/// An index into `GENERATORS`, and a height.
fn choose(
    land: &Land,
    ground: &HeightField,
    key: Key,
    at_m: Vec2,
    [wood, iron, stone]: [f32; 3],
    trodden: f32,
) -> Option<(usize, f32)> {
    let (height_m, roll, size) = (ground.height_at(at_m), key.with(1).unit(), key.with(2).unit());
    let altitude = land.altitude(height_m);
    let lone_tree = 0.008 * smoothstep(0.4, 0.2, altitude);
    let tree = if trodden > 0.05 { 0.12 + 0.15 * wood } else { lone_tree + 0.85 * smoothstep(0.25, 0.9, wood) };
    let boulder = if trodden > 0.05 { 0.0 } else { 0.05 * smoothstep(0.5, 1.0, stone.max(iron * 1.3)) };
    let on_map = at_m.min(ground.size_m - at_m).min_element() > 5.0;
    if roll >= tree + boulder
        || !on_map
        || height_m < land.sea_level_m + 2.0 * FREEBOARD_M
        || !land.waters.is_clear_of(at_m)
        || ground.gradient(at_m, 4.0).length() > 0.9
    {
        return None;
    }
    if roll >= tree {
        return Some((if iron * 1.3 > stone { 3 } else { 2 }, 1.2 + 3.5 * size * size));
    }
    let is_conifer = key.with(5).unit() < smoothstep(0.05, 0.25, altitude) * (1.0 - trodden);
    Some((usize::from(is_conifer), (7.5 + 5.0 * size + 3.5 * wood) * if trodden > 0.05 { 0.72 } else { 1.0 }))
}

fn cover(size_m: Vec2, resources: &Grid<[u8; 3]>, plans: &[Same<Plan>]) -> Grid<[u8; 4]> {
    let mut trodden = resources.map(|_| 0.0);
    for place in plans.iter().flat_map(|plan| plan.trodden_places()) {
        let cell = trodden.nearest_cell(place / size_m);
        trodden[cell] = 1.0;
    }
    let (close, wide) = (trodden.blurred(1), trodden.blurred(2));
    Grid::from_fn_parallel(resources.width(), resources.depth(), |x, z| {
        let [wood, iron, stone] = resources[(x, z)].map(|density| f32::from(density) / 255.0);
        let (trodden, wild) = (0.8 * close[(x, z)] + 0.3 * wide[(x, z)], 1.0 - (3.0 * wide[(x, z)]).min(1.0));
        let natural = [smoothstep(0.3, 0.85, wood), smoothstep(0.5, 1.0, stone), smoothstep(0.35, 1.0, iron)];
        [trodden, natural[0] * wild, natural[1] * wild, natural[2] * wild].map(|weight| (weight * 255.0) as u8)
    })
}

/// A trace of trodden earth, too faint to see, keeps the ground's mesh exact under a drawn line.
fn mark_lines(cover: &mut Grid<[u8; 4]>, size_m: Vec2, lines: &[Vec<Vec2>]) {
    for pair in lines.iter().flat_map(|line| line.windows(2)) {
        let steps = ((pair[1] - pair[0]) / size_m * cover.steps()).length().ceil().max(1.0);
        for (step, neighbour) in (0..=steps as usize).flat_map(|step| (0..9).map(move |neighbour| (step, neighbour))) {
            let beside = Vec2::new((neighbour % 3 - 1) as f32, (neighbour / 3 - 1) as f32) / cover.steps();
            let cell = cover.nearest_cell(pair[0].lerp(pair[1], step as f32 / steps) / size_m + beside);
            cover[cell][0] = cover[cell][0].max(1);
        }
    }
}
