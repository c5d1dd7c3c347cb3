//! The fresh water on sculpted land: lakes, rivers, the beds that they cut, and how wet the ground is.

use super::drainage::Drainage;
use super::{lakes, rivers::Basin};
use crate::project::Project;
use glam::Vec2;
use std::sync::Arc;
use worldloom_runtime::geometry::{
    Buckets, Grid, HeightField, Key, Region, lerp, noise, polyline, smoothstep,
};
use worldloom_runtime::world::layout::{Lake, River, flat};

/// Water is routed on a grid with no more samples a side than this.
const MOST_SAMPLES: usize = 1025;
/// How steeply a bank rises from the water.
const BANK_SLOPE: f32 = 0.3;

/// How much higher water takes ground to be that must stay dry.
const DYKE_M: f32 = 200.0;

pub struct Waters {
    pub rivers: Vec<River>,
    pub lakes: Vec<Lake>,
    pub wetness: Arc<Grid<[u8; 1]>>,
    /// To the nearest bank or lake shore. Under water it is 0 or less.
    distances_m: Grid<f32>,
    lake_levels_m: Grid<f32>,
    /// Each segment of river, with its width and its surface.
    reaches: Buckets<([Vec2; 2], f32, f32)>,
    size_m: Vec2,
}

impl Waters {
    /// Cuts the rivers' beds into the land. Water keeps off the places in `dry_m`, unless it has no other way.
    pub fn on(land: &mut HeightField, project: &Project, dry_m: &[Vec2]) -> Self {
        let (size_m, terrain, key) = (
            land.size_m,
            &project.terrain,
            Key::new(project.seed.into()).label("water"),
        );
        let size = HeightField::grid_size(size_m, MOST_SAMPLES).min(land.heights_m.size());
        let field = HeightField {
            heights_m: land.heights_m.resampled(size),
            size_m,
        };
        let (mut routed_m, mut is_dry) = (
            with_slight_fall(&field, terrain.sea_level_m, key),
            field.heights_m.map(|_| false),
        );
        for cell in dry_m
            .iter()
            .map(|&at_m| field.heights_m.nearest_cell(at_m / size_m))
        {
            (routed_m[cell], is_dry[cell]) = (field.heights_m[cell] + DYKE_M, true);
        }
        let drainage = Drainage::new(&routed_m, field.cell_m(), terrain.sea_level_m, key);
        let (lakes, lake_numbers) = lakes::find(&field, &drainage, terrain.lakes, is_dry.cells());
        // Rain on dead level ground soaks in, so that a blank plain has no rivers.
        let rain = |x, z| {
            f32::from(!is_dry[(x, z)])
                * smoothstep(0.0, 0.002, field.sample_gradient(x, z).length())
                / size.element_product() as f32
        };
        let mut flows = Grid::from_fn_parallel(size.x, size.y, rain).into_cells();
        drainage.accumulate(&mut flows);
        let (sea_level_m, lake_numbers) = (terrain.sea_level_m, &lake_numbers);
        let mut basin = Basin {
            field: &field,
            drainage: &drainage,
            sea_level_m,
            lakes: &lakes,
            lake_numbers,
            flows,
            key,
        };
        let rivers = basin.rivers(terrain.rivers, &project.springs);
        let lake_levels_m = worldloom_runtime::world::lake_levels(&lakes, size_m, size);
        let distances_m = distances_m(&field, &rivers, &lake_levels_m);
        let wetness = wetness(&field, &basin.flows, &distances_m).into();
        cut_beds(land, &rivers);
        let mut reaches = Buckets::new(
            (size_m.max_element() / 256.0).max(32.0),
            size_m.max_element(),
        );
        for (ends, width_m) in rivers
            .iter()
            .flat_map(|river| river.points.windows(2).zip(&river.widths_m[1..]))
        {
            let (from, to) = (flat(ends[0]), flat(ends[1]));
            reaches.insert(
                from.midpoint(to),
                (to - from).abs() / 2.0 + width_m / 2.0,
                ([from, to], *width_m, ends[0][1]),
            );
        }
        Self {
            rivers,
            lakes,
            wetness,
            distances_m,
            lake_levels_m,
            reaches,
            size_m,
        }
    }

    /// How far the nearest river's bank is, and the height of its surface, if it comes within `reach_m`.
    pub fn river_near(&self, at_m: Vec2, reach_m: f32) -> Option<(f32, f32)> {
        let near = self.reaches.near(at_m, Vec2::splat(reach_m));
        let banks = near.map(|(ends, width_m, surface_m)| {
            (
                polyline::distance_to(ends, at_m) - width_m / 2.0,
                *surface_m,
            )
        });
        banks
            .filter(|(bank_m, _)| *bank_m < reach_m)
            .min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Far below all ground where there is no lake.
    pub fn lake_level_m(&self, at_m: Vec2) -> f32 {
        let (x, z, _) = self
            .lake_levels_m
            .locate(at_m / self.size_m * self.lake_levels_m.steps());
        self.lake_levels_m[(x, z)]
    }

    /// How far from the water the bank is level enough to build on. A coarse grid has wider beds.
    pub fn bank_m(&self) -> f32 {
        3.0 + 0.6 * self.size_m.x / self.distances_m.steps().x
    }

    pub fn distance_m(&self, at_m: Vec2) -> f32 {
        self.distances_m
            .bilinear(at_m / self.size_m, |distance_m| distance_m)
    }

    pub fn is_clear_of(&self, at_m: Vec2) -> bool {
        self.distance_m(at_m) > self.bank_m()
    }
}

/// A few centimetres of dome and of noise, so that over level ground water winds towards the edge.
fn with_slight_fall(field: &HeightField, sea_level_m: f32, key: Key) -> Grid<f32> {
    Grid::from_fn_parallel(field.heights_m.width(), field.heights_m.depth(), |x, z| {
        let (height_m, fraction) = (field.heights_m[(x, z)], field.heights_m.fraction_of(x, z));
        let dome = 0.71 - fraction.distance(Vec2::splat(0.5))
            + 0.05 * (1.0 + noise::gradient(key, fraction * 14.0));
        if height_m < sea_level_m {
            height_m
        } else {
            height_m + 0.3 * dome
        }
    })
}

/// Visits the samples within `reach_m(width)` of each stretch of river, with the distance from its centre line, its
/// width and its surface there.
fn along_rivers(
    field: &mut HeightField,
    rivers: &[River],
    reach_m: impl Fn(f32) -> f32,
    change: impl Fn(f32, [f32; 3]) -> f32,
) {
    let cell_m = field.cell_m();
    for (ends, widths_m) in rivers
        .iter()
        .flat_map(|river| river.points.windows(2).zip(river.widths_m.windows(2)))
    {
        let (from, to, reach_m) = (flat(ends[0]), flat(ends[1]), reach_m(widths_m[1]));
        let corners =
            [from.min(to) - reach_m, from.max(to) + reach_m].map(|corner| corner / field.size_m);
        for (x, z) in Region::between(corners, field.heights_m.size()).samples() {
            let at_m = Vec2::new(x as f32, z as f32) * cell_m;
            let along = (at_m - from).dot(to - from) / from.distance_squared(to).max(1e-12);
            let t = along.clamp(0.0, 1.0);
            // Upstream of a steep stretch the water is higher, and its bed must not be dug to this one's level.
            let uphill_m = (-along).max(0.0) * (ends[0][1] - ends[1][1]);
            let surface_m = lerp(ends[0][1], ends[1][1], t) + uphill_m;
            let river = [
                at_m.distance(from.lerp(to, t)),
                lerp(widths_m[0], widths_m[1], t),
                surface_m,
            ];
            field.heights_m[(x, z)] = change(field.heights_m[(x, z)], river);
        }
    }
}

fn cut_beds(land: &mut HeightField, rivers: &[River]) {
    let cell_m = land.cell_m().max_element();
    // The samples on both sides must be under water, or the ground between them would not be.
    let half_bed_m = |width_m: f32| width_m / 2.0 + 0.5 * cell_m;
    let reach_m = |width_m| half_bed_m(width_m) * 2.0 + 3.0 * cell_m;
    along_rivers(
        land,
        rivers,
        reach_m,
        |height_m, [distance_m, width_m, surface_m]| {
            let (across, from_bank_m) = (
                distance_m / half_bed_m(width_m),
                distance_m - half_bed_m(width_m),
            );
            if across < 1.0 {
                return height_m.min(surface_m - (0.5 + 0.08 * width_m) * (1.0 - across * across));
            }
            // Ever steeper, so that the cut has ended by the limit of its reach.
            let room = 1.0 - from_bank_m / (reach_m(width_m) - half_bed_m(width_m));
            if room > 0.0 {
                height_m.min(surface_m + from_bank_m * BANK_SLOPE / (room * room))
            } else {
                height_m
            }
        },
    );
}

fn distances_m(field: &HeightField, rivers: &[River], levels_m: &Grid<f32>) -> Grid<f32> {
    let (size, cell_m, far_m) = (
        field.heights_m.size(),
        field.cell_m(),
        field.size_m.length(),
    );
    let in_lake = |x, z| {
        if field.heights_m[(x, z)] < levels_m[(x, z)] + 0.5 {
            0.0
        } else {
            far_m
        }
    };
    let mut near = HeightField {
        heights_m: Grid::from_fn(size.x, size.y, in_lake),
        size_m: field.size_m,
    };
    along_rivers(
        &mut near,
        rivers,
        |width_m| width_m / 2.0 + cell_m.x,
        |known_m, [distance_m, width_m, _]| known_m.min(distance_m - width_m / 2.0),
    );
    near.heights_m.spread_distances(cell_m);
    near.heights_m
}

/// Ground is wet where much drains through it slowly (Beven and Kirkby's index), and beside open water.
fn wetness(field: &HeightField, flows: &[f32], distances_m: &Grid<f32>) -> Grid<[u8; 1]> {
    let (size, bank_m) = (field.heights_m.size(), field.size_m.max_element() / 70.0);
    let index = Grid::from_fn_parallel(size.x, size.y, |x, z| {
        let (flow, slope) = (
            flows[z * size.x + x] * size.x as f32,
            field.sample_gradient(x, z).length(),
        );
        if slope == 0.0 {
            0.4
        } else {
            smoothstep(-7.0, 2.5, libm::logf(flow / (slope + 0.1) + 1e-9))
        }
    });
    let index = index.blurred(size.max_element() / 400);
    Grid::from_fn_parallel(size.x, size.y, |x, z| {
        [(255.0
            * lerp(
                index[(x, z)],
                1.0,
                0.8 * smoothstep(bank_m, 0.0, distances_m[(x, z)]),
            )) as u8]
    })
}
