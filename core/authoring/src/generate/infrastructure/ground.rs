//! Makes the final terrain: the land, with each town's ground and the levelling of all else.

use super::dry_corners::keep_dry;
use super::{COARSE_BUCKET_M, InfrastructureInputs};
use crate::generate::land::Land;
use crate::generate::towns::{self, PlannedTown, frozen};
use crate::generate::ways::Earthworks;
use crate::project::{PieceKind, Roadway};
use glam::Vec2;
use worldloom_runtime::geometry::{Buckets, HeightField, OrientedRect, smoothstep};

/// Outside a town's reserved ground, the levelling for roads and buildings fades in over this
/// distance.
const TOWN_FADE_M: f32 = 14.0;

/// Returns the land with each town's ground copied into it, and levelled under the roads and placed
/// buildings outside the towns.
pub fn finished_ground(
    land: &Land,
    towns: &[PlannedTown],
    roads: &[&Roadway],
    inputs: &InfrastructureInputs,
) -> HeightField {
    let mut ground = land.field.clone();
    for town in in_order_of_age(towns) {
        // A frozen town stores its ground in the project. If that is already blended (grafted) into
        // the land, restore only what new rivers cut from under the town.
        if town.site.frozen().is_some() && land.has_frozen_ground {
            frozen::restore_built_ground(&mut ground, &town.plan);
        } else {
            towns::stamp_ground(&mut ground, &town.plan, |_| true);
        }
    }

    if towns.iter().any(|town| town.site.frozen().is_some()) {
        // A frozen town's ground may be older than a river that was drawn through it.
        land.drawn_waters.cut_channels(&mut ground);
    }

    let mut earthworks = Earthworks::new(&mut ground, Vec2::ZERO);
    for road in roads {
        earthworks.add_way(road);
    }
    for site in &inputs.sites {
        earthworks.add_square(&OrientedRect::square(site.centre_m, site.reach_m));
    }
    for piece in &inputs.pieces {
        if piece.kind == PieceKind::Building && !piece.is_stepped {
            earthworks.add_building(&piece.rect);
        }
    }
    let reserved = reserved_ground(land, towns);
    earthworks.finish(|at_m, height_m| {
        let near = reserved.near(at_m, Vec2::ZERO);
        let distances_m = near.map(|town| at_m.distance(town.centre_m) - town.radius_m);
        let outside_m = distances_m.fold(f32::MAX, f32::min);
        smoothstep(0.0, TOWN_FADE_M, outside_m) * land.workability(at_m, height_m)
    });

    for lot in towns.iter().flat_map(|town| &town.plan.lots) {
        for corner_m in lot.corners() {
            if land.field.height_at(corner_m) > land.sea_level_m {
                keep_dry(&mut ground, corner_m, land.sea_level_m);
            }
        }
    }
    ground
}

/// Returns the towns with each suburb after those that it lies against, whose ground its own holds.
fn in_order_of_age(towns: &[PlannedTown]) -> Vec<&PlannedTown> {
    let mut ordered = Vec::new();
    let mut waiting = Vec::from_iter(towns);
    while !waiting.is_empty() {
        let waits = |town: &&PlannedTown| {
            waiting
                .iter()
                .any(|other| town.site.seniors.iter().any(|id| id == other.id()))
        };
        let (later, now): (Vec<_>, Vec<_>) = waiting.iter().copied().partition(waits);
        ordered.extend(now);
        waiting = later;
    }
    ordered
}

#[derive(Clone, Copy)]
struct Circle {
    centre_m: Vec2,
    radius_m: f32,
}

/// Indexes the ground that is reserved for each town, under all the land where levelling fades in.
fn reserved_ground(land: &Land, towns: &[PlannedTown]) -> Buckets<Circle> {
    let mut reserved = Buckets::new(COARSE_BUCKET_M, land.field.size_m.max_element());
    for town in towns {
        let centre_m = town.plan.centre_m;
        let radius_m = towns::reserved_radius_m(town.plan.radius_m, &land.field);
        reserved.insert(
            centre_m,
            Vec2::splat(radius_m + TOWN_FADE_M),
            Circle { centre_m, radius_m },
        );
    }
    reserved
}
