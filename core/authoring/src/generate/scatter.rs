//! What the resources look like: trees where there is wood, boulders where there is stone or iron, and the ground's
//! cover. Each candidate is keyed by its place on a lattice, so painting here moves nothing over there.

use super::land::{FREEBOARD_M, Land};
use super::settlement::Infrastructure;
use crate::project::{Layer, NATURAL, richness};
use glam::Vec2;
use rayon::prelude::*;
use std::sync::Arc;
use worldloom_runtime::geometry::{Grid, HeightField, Key, OrientedRect, Region, smoothstep};
use worldloom_runtime::weave::Value;
use worldloom_runtime::world::{Batch, BatchHeader, Category, Placement};

/// They follow the two kinds of tree.
const MINERALS: [&str; 4] = ["Boulder", "OreBoulder", "Outcrop", "Mine"];
const LEAST_SPACING_M: f32 = 10.5;
/// On a large world the lattice widens, to keep to this many candidates a side, or to one for so many samples.
const MOST_CANDIDATES: f32 = 400.0;
const SAMPLES_A_CANDIDATE: f32 = 4.5;
/// Of each generator. They are few, so that an engine can instance them.
const VARIANTS: usize = 8;
/// The side of a batch, in candidates.
const TILE: i32 = 50;

/// What the designer decided about trees.
#[derive(Clone, PartialEq)]
pub struct Planting {
    pub paint: Layer<[u8; 1]>,
    pub trees: [String; 2],
}

pub struct Nature {
    pub batches: Vec<Arc<Batch>>,
    pub cover: Arc<Grid<[u8; 4]>>,
}

pub fn scatter(
    land: &Land,
    country: &Infrastructure,
    resources: &Grid<[u8; 3]>,
    planting: &Planting,
) -> Nature {
    let resources = &Grid::from_fn(resources.width(), resources.depth(), |x, z| {
        richness(
            resources[(x, z)],
            [planting.paint.get(x, z)[0], NATURAL, NATURAL],
        )
    });
    let (ground, cover) = (&*country.ground, cover(country, resources));
    let generators = Vec::from_iter(planting.trees.iter().map(String::as_str).chain(MINERALS));
    let spacing_m = (ground.size_m.max_element()
        / MOST_CANDIDATES.max(ground.heights_m.steps().max_element() / SAMPLES_A_CANDIDATE))
    .max(LEAST_SPACING_M);
    let (tiles, key) = (
        (ground.size_m / spacing_m / TILE as f32).ceil().as_ivec2(),
        land.key.label("scatter"),
    );
    let tile = |tile: i32| {
        let mut placements = vec![Vec::new(); generators.len()];
        for index in 0..TILE * TILE {
            let (x, z) = (
                tile % tiles.x * TILE + index % TILE,
                tile / tiles.x * TILE + index / TILE,
            );
            let key = key.cell(x, z);
            let at_m = (Vec2::new(x as f32, z as f32) + key.unit_pair()) * spacing_m;
            let fraction = at_m / ground.size_m;
            if let Some((kind, size)) = choose(
                land,
                ground,
                key,
                at_m,
                resources.channels(fraction),
                cover.channels(fraction)[0],
            ) && !country.taken.overlaps(&OrientedRect::square(
                at_m,
                if kind < 4 { 6.0 } else { 3.2 * size },
            )) && (kind >= 2
                || key.with(6).unit()
                    < f32::from(planting.paint.nearest(fraction)[0]) / f32::from(NATURAL))
            {
                // A mine opens downhill.
                let downhill =
                    Some(-ground.gradient(at_m, 6.0)).filter(|_| generators[kind] == "Mine");
                let heading = downhill
                    .map_or(key.with(3).between(0.0, std::f32::consts::TAU), |way| {
                        libm::atan2f(way.x, way.y)
                    });
                let seed = key.with(4).below(VARIANTS) as u16;
                placements[kind].push(Placement {
                    position: ground.point_at(at_m),
                    heading,
                    seed,
                    values: vec![Value::Number(size)],
                });
            }
        }
        generators
            .clone()
            .into_iter()
            .zip(placements)
            .filter_map(|(generator, placements)| {
                let header = BatchHeader {
                    generator: generator.into(),
                    category: Category::Nature,
                    ..BatchHeader::default()
                };
                Batch::pack(header, &["Height"], &placements).map(Arc::new)
            })
    };
    Nature {
        batches: (0..tiles.x * tiles.y)
            .into_par_iter()
            .flat_map_iter(tile)
            .collect(),
        cover: cover.into(),
    }
}

/// An index into the trees and then the minerals, and a height.
fn choose(
    land: &Land,
    ground: &HeightField,
    key: Key,
    at_m: Vec2,
    [wood, iron, stone]: [f32; 3],
    trodden: f32,
) -> Option<(usize, f32)> {
    let (height_m, roll, size) = (
        ground.height_at(at_m),
        key.with(1).unit(),
        key.with(2).unit(),
    );
    let altitude = land.altitude(height_m);
    let lone_tree = 0.008 * land.wooded * smoothstep(0.4, 0.2, altitude);
    let tree = if trodden > 0.05 {
        0.12 * land.wooded + 0.15 * wood
    } else {
        lone_tree + 0.85 * smoothstep(0.25, 0.9, wood)
    };
    let boulder = if trodden > 0.05 {
        0.0
    } else {
        0.05 * smoothstep(0.5, 1.0, stone.max(iron * 1.3))
    };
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
        let (is_ore, rarity, slope) = (
            iron * 1.3 > stone,
            key.with(7).unit(),
            ground.gradient(at_m, 8.0).length(),
        );
        return Some(match is_ore {
            true if rarity < 0.09 && iron > 0.6 && slope < 0.45 => (5, 7.0),
            false if rarity < 0.25 && slope < 0.75 => (4, 4.5 + 4.0 * size),
            _ => (2 + usize::from(is_ore), 1.2 + 3.0 * size * size),
        });
    }
    let is_conifer = key.with(5).unit() < smoothstep(0.05, 0.25, altitude) * (1.0 - trodden);
    Some((
        usize::from(is_conifer),
        (7.5 + 5.0 * size + 3.5 * wood) * if trodden > 0.05 { 0.72 } else { 1.0 },
    ))
}

fn cover(country: &Infrastructure, resources: &Grid<[u8; 3]>) -> Grid<[u8; 4]> {
    let (size_m, mut trodden) = (country.ground.size_m, resources.map(|_| 0.0));
    let mut is_draped = resources.map(|_| false);
    for rect in &country.draped {
        let (corners, margin_m) = (
            [-1.0, 1.0].map(|way| (rect.centre + way * rect.half_extent()) / size_m),
            (size_m / resources.steps()).max_element(),
        );
        for (x, z) in Region::between(corners, resources.size()).samples() {
            is_draped[(x, z)] |= rect
                .grown(margin_m)
                .contains(resources.fraction_of(x, z) * size_m);
        }
    }
    for place in &country.trodden_m {
        let cell = trodden.nearest_cell(place / size_m);
        trodden[cell] = 1.0;
    }
    let [close, wide, district] = [1, 2, 4].map(|radius| trodden.blurred(radius));
    Grid::from_fn_parallel(resources.width(), resources.depth(), |x, z| {
        let [wood, iron, stone] = resources[(x, z)].map(|density| f32::from(density) / 255.0);
        let (trodden, wild) = (
            0.8 * close[(x, z)] + 0.3 * wide[(x, z)],
            1.0 - (3.0 * wide[(x, z)]).min(1.0),
        );
        // No grass is left where houses stand wall to wall.
        let trodden = trodden
            .max(1.3 * smoothstep(0.35, 0.7, district[(x, z)]))
            .min(1.0);
        let natural = [
            smoothstep(0.3, 0.85, wood),
            smoothstep(0.5, 1.0, stone),
            smoothstep(0.35, 1.0, iron),
        ];
        // A trace of trodden earth, too faint to see, keeps the ground's mesh exact under what is draped on it.
        let trodden = trodden.max(f32::from(is_draped[(x, z)]) / 250.0);
        [
            trodden,
            natural[0] * wild,
            natural[1] * wild,
            natural[2] * wild,
        ]
        .map(|weight| (weight * 255.0) as u8)
    })
}
