//! Fits a town's streets and blocks to the land as it is now. What the land has made impossible is
//! left out, rivers are bridged, and the ground is levelled. Nothing else moves.

pub(super) mod furniture;
mod harbour;
pub(super) mod wall;

use super::blocks::TownBlocks;
use super::brief::TownBrief;
use super::ground;
use super::planning::{Clearing, TownDraft, drop_unfit};
use super::streets::traced;
use super::terrain_view::TerrainView;
use crate::generate::land::BuildableLand;
use crate::generate::shapes::{Area, closed, runs_where};
use crate::generate::ways::bridged;
use crate::project::{Roadway, StreetPlan, TownPlan};
use glam::Vec2;
use worldloom_runtime::geometry::{OrientedRect, polyline};

/// The spacing of the tests of the ground along a street, and round a house.
const STREET_STEP_M: f32 = 2.0;
const WALL_STEP_M: f32 = 4.0;
/// No street crosses steeper ground than this, and no house or yard stands on steeper than that.
const MAX_STREET_SLOPE: f32 = 1.1;
const MAX_BUILDING_SLOPE: f32 = 0.8;
const MAX_YARD_SLOPE: f32 = 0.6;
/// A street that would need a longer bridge stops at the water.
const MAX_BRIDGE_M: f32 = 110.0;
const MIN_STREET_M: f32 = 3.0;
const SQUARE_CELL_M: f32 = 3.0;
const MIN_SQUARE_M2: f32 = 20.0;

pub fn fit(
    buildable: BuildableLand<'_>,
    brief: &TownBrief,
    streets: &StreetPlan,
    blocks: &TownBlocks,
) -> TownPlan {
    let view = TerrainView::new(buildable, brief);
    let plot = &brief.plot;
    let plan = TownPlan {
        outline: streets.outline.clone(),
        districts: brief.districts(streets),
        has_fields: brief.rules.has_fields,
        plazas: streets
            .squares
            .iter()
            .flat_map(|square| dry_parts(&view, square))
            .collect(),
        streets: blocks
            .streets
            .iter()
            .flat_map(|street| passable_parts(&view, street))
            .collect(),
        ..TownPlan::empty(
            &streets.pattern,
            plot.centre_m,
            plot.radius_m,
            view.ground.clone(),
        )
    };
    let mut draft = TownDraft::new(buildable, plot, plan);
    draft.cut_and_fill(0, &[]);

    let can_stand = |outline: &[Vec2], max_slope: f32| {
        let mut probes = polyline::subdivided(&closed(outline), WALL_STEP_M).into_iter();
        probes.all(|at_m| is_free(&view, at_m))
            && outline.iter().all(|&at_m| view.slope(at_m) < max_slope)
    };
    let approaches = Clearing::new(&[], &bridged_streets(&draft.plan.streets));
    draft.plan.lots = blocks
        .lots
        .iter()
        .filter(|lot| can_stand(&lot.corners(), MAX_BUILDING_SLOPE) && !approaches.takes(lot))
        .cloned()
        .collect();
    draft.plan.yards = blocks
        .yards
        .iter()
        .filter(|yard| can_stand(&yard.outline, MAX_YARD_SLOPE))
        .cloned()
        .collect();
    for pavement in &blocks.pavements {
        let runs = runs_where(&pavement.points, STREET_STEP_M, |at_m| is_free(&view, at_m));
        draft
            .plan
            .pavements
            .extend(runs.into_iter().map(|points| Roadway {
                points,
                ..pavement.clone()
            }));
    }
    let footprints = Vec::from_iter(draft.plan.lots.iter().map(|lot| lot.footprint));
    draft.cut_and_fill(0, &footprints);

    let is_served = |exit: &&Vec2| {
        draft
            .plan
            .streets
            .iter()
            .any(|street| street.points.contains(exit))
    };
    draft.plan.exits = streets.exits.iter().filter(is_served).copied().collect();
    draft.reindex();
    harbour::add(&mut draft, brief, streets, &view);
    for neighbour in &brief.neighbours {
        ground::copy_ground(&mut draft.plan.ground, neighbour, |at_m| {
            view.is_claimed(at_m)
        });
    }
    drop_unfit(&mut draft);
    wall::add(&mut draft, brief, &view);
    furniture::add(&mut draft.plan, brief, plot.centre_m, streets.axis);
    draft.plan
}

/// Returns the streets that have a bridge. A bridge is straight, so they may stray from their plan.
fn bridged_streets(streets: &[Roadway]) -> Vec<Roadway> {
    let bridges = Vec::from_iter(streets.iter().filter(|street| street.water_m.is_some()));
    let has_a_bridge = |street: &&Roadway| bridges.iter().any(|bridge| bridge.id == street.id);
    streets.iter().filter(has_a_bridge).cloned().collect()
}

/// Returns whether a position is dry, open to building, and no other town's.
fn is_free(view: &TerrainView<'_>, at_m: Vec2) -> bool {
    view.is_open(at_m) && view.land().is_dry(at_m) && !view.is_claimed(at_m)
}

/// Returns what is left of a street outside zones and off cliffs, with bridges where it meets
/// water.
pub(super) fn passable_parts(view: &TerrainView<'_>, street: &Roadway) -> Vec<Roadway> {
    let is_passable = |at_m| {
        view.is_open(at_m) && (view.slope(at_m) < MAX_STREET_SLOPE || !view.land().is_dry(at_m))
    };
    let mut parts = Vec::new();
    for points in runs_where(&street.points, STREET_STEP_M, is_passable) {
        if points.len() == street.points.len() || polyline::length(&points) > MIN_STREET_M {
            parts.extend(bridged(
                view.land(),
                &Roadway {
                    points,
                    ..street.clone()
                },
            ));
        }
    }
    let is_a_span = |bridge: &Roadway| {
        polyline::length(&bridge.points) < MAX_BRIDGE_M
            && bridge
                .points
                .iter()
                .all(|&end| !view.land().is_under_water(end))
    };
    parts.retain(|part| part.water_m.is_none() || is_a_span(part));
    parts
}

/// Returns what is left of a square outside water and zones.
pub(super) fn dry_parts(view: &TerrainView<'_>, square: &[Vec2]) -> Vec<Vec<Vec2>> {
    let Some(bounds) = OrientedRect::around(square.iter().copied(), Vec2::X) else {
        return Vec::new();
    };
    let is_lost = |at_m| !view.is_open(at_m) || view.land().is_under_water(at_m);
    let lost = traced(
        bounds.centre,
        bounds.size.length() / 2.0 + SQUARE_CELL_M,
        SQUARE_CELL_M,
        is_lost,
    );
    let parts = Area::of(square)
        .without(&lost.grown(SQUARE_CELL_M))
        .into_parts();
    parts
        .filter(|part| part.area_m2() > MIN_SQUARE_M2)
        .flat_map(Area::into_plain_outlines)
        .collect()
}
