//! The ground under a town: evened out, then cut and filled.

use super::{Planner, Plot};
use crate::generate::earthworks::Earthworks;
use crate::generate::land::{BuildableLand, Land};
use crate::project::{Patch, Plan};
use glam::Vec2;
use worldloom_runtime::geometry::{Grid, HeightField, Key, Region, smoothstep};

const SMOOTHING_M: f32 = 16.0;
/// How far past its rim a town's grading fades out.
const VERGE_M: f32 = 10.0;

/// How far from its centre a town's ground is its own. Nothing else may change a sample that near.
pub fn held_m(radius_m: f32, ground: &HeightField) -> f32 {
    Plan::rim_for(radius_m) + VERGE_M.max(1.5 * ground.cell_m().max_element())
}

/// The samples of a grid over the world that enclose a circle.
pub(super) fn window(
    size: glam::USizeVec2,
    world_m: Vec2,
    centre_m: Vec2,
    radius_m: f32,
) -> Region {
    Region::between(
        [centre_m - radius_m, centre_m + radius_m].map(|corner| corner / world_m),
        size,
    )
}

fn own_samples(field: &HeightField, plot: &Plot) -> Region {
    let size = field.heights_m.size();
    let region = window(
        size,
        field.size_m,
        plot.centre_m,
        held_m(plot.radius_m, field),
    )
    .grown(1, size);
    // An even start keeps the diagonals of the world's cells.
    Region {
        first: region.first / 2 * 2,
        ..region
    }
}

impl Plot {
    /// Equal for as long as the land and the zones that its plan reads are.
    pub fn fingerprint(&self, BuildableLand { land, zones }: BuildableLand<'_>) -> Key {
        let (field, number) = (&land.field, |number: f32| u64::from(number.to_bits()));
        let whole = [
            field.size_m.x,
            field.size_m.y,
            field.cell_m().x,
            land.sea_level_m,
        ]
        .map(number)
        .into_iter()
        .fold(self.key, Key::with);
        let key = own_samples(field, self)
            .samples()
            .fold(whole, |key, (x, z)| {
                let water_m = land
                    .waters
                    .distance_m(field.heights_m.fraction_of(x, z) * field.size_m)
                    .min(20.0 + 2.0 * field.cell_m().x);
                key.with(number(field.heights_m[(x, z)]) << 32 | number(water_m))
            });
        let zone = window(
            zones.size(),
            field.size_m,
            self.centre_m,
            Plan::rim_for(self.radius_m) + 50.0,
        );
        zone.samples()
            .filter(|&(x, z)| zones.get(x, z) != [0])
            .fold(key, |key, (x, z)| key.cell(x as i32, z as i32))
    }
}

fn freedom(land: &Land, plot: &Plot, at_m: Vec2, height_m: f32) -> f32 {
    let rim_m = Plan::rim_for(plot.radius_m);
    smoothstep(
        rim_m + VERGE_M,
        rim_m - VERGE_M,
        at_m.distance(plot.centre_m),
    ) * land.workability(at_m, height_m)
}

/// The land of a plot without its small bumps.
pub(super) fn evened(land: &Land, plot: &Plot) -> Patch {
    let (region, cell_m) = (own_samples(&land.field, plot), land.field.cell_m());
    let (origin_m, size) = (region.first.as_vec2() * cell_m, region.size());
    let natural = Grid::from_fn(size.x, size.y, |x, z| {
        land.field.heights_m[(region.first.x + x, region.first.y + z)]
    });
    let radius = (SMOOTHING_M / cell_m.x).round() as usize;
    let smooth = natural
        .map(|height_m| height_m.max(land.sea_level_m))
        .blurred(radius)
        .blurred(radius);
    let heights_m = Grid::from_fn(size.x, size.y, |x, z| {
        let (at_m, was_m) = (
            origin_m + Vec2::new(x as f32, z as f32) * cell_m,
            natural[(x, z)],
        );
        // Hillsides too rugged to build on stay as they are.
        let weight = smoothstep(
            plot.radius_m + 25.0,
            plot.radius_m * 0.85,
            at_m.distance(plot.centre_m),
        ) * smoothstep(14.0, 5.0, (was_m - smooth[(x, z)]).abs());
        was_m + (smooth[(x, z)] - was_m) * weight * freedom(land, plot, at_m, was_m)
    });
    Patch {
        origin_m,
        field: HeightField {
            size_m: heights_m.steps() * cell_m,
            heights_m,
        },
    }
}

impl Planner<'_> {
    /// For the streets from the first one given, and for some building sites. The squares go with the very first street.
    pub(super) fn cut_and_fill(
        &mut self,
        first_street: usize,
        sites: &[worldloom_runtime::geometry::OrientedRect],
    ) {
        let Plan {
            ground,
            streets,
            squares,
            ..
        } = &mut self.plan;
        let mut works = Earthworks::new(&mut ground.field, ground.origin_m);
        streets[first_street..]
            .iter()
            .for_each(|street| works.way(street));
        squares
            .iter()
            .filter(|_| first_street == 0)
            .for_each(|square| works.square(square));
        sites.iter().for_each(|site| works.site(site));
        works.finish(|at_m, height_m| freedom(self.realm.land, self.plot, at_m, height_m));
    }
}

impl Patch {
    /// Exact for a grid that has the patch's own cells.
    pub(super) fn sample_m(&self, at_m: Vec2, cell_m: Vec2) -> f32 {
        match self.field.cell_m().abs_diff_eq(cell_m, 1e-4 * cell_m.x) {
            true => self
                .field
                .heights_m
                .nearest((at_m - self.origin_m) / self.field.size_m),
            false => self.height_at(at_m),
        }
    }
}

/// Lays a town's ground into the world's, at the places that `is_kept`.
pub fn stamp(ground: &mut HeightField, plan: &Plan, is_kept: impl Fn(Vec2) -> bool) {
    let (held_m, cell_m) = (held_m(plan.radius_m, ground), ground.cell_m());
    for (x, z) in window(
        ground.heights_m.size(),
        ground.size_m,
        plan.centre_m,
        held_m,
    )
    .samples()
    {
        let at_m = Vec2::new(x as f32, z as f32) * cell_m;
        if at_m.distance(plan.centre_m) < held_m && is_kept(at_m) {
            ground.heights_m[(x, z)] = plan.ground.sample_m(at_m, cell_m);
        }
    }
}
