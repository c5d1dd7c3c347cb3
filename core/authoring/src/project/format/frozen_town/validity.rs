//! Validates a town plan that was read from a file. Its sizes and positions must be in the ranges
//! that the town planner produces, so that building it takes bounded time and memory.

use crate::import::maps::Particulars;
use crate::project::{GroundPatch, Lot, Outline, PlacedTracing, Roadway, TownOverride, TownPlan};
use glam::Vec2;
use std::ops::RangeInclusive;
use worldloom_runtime::geometry::OrientedRect;

const MAX_COORDINATE_M: f32 = 1e7;
const MAX_HEIGHT_M: f32 = 1e6;
/// How far outside the town's rim (its enclosing circle) a part of it, such as a jetty, may lie.
const MAX_BEYOND_RIM_M: f32 = 200.0;
const ROADWAY_WIDTH_M: RangeInclusive<f32> = 0.5..=60.0;
/// The limits on a side of a town square or a building's lot. The minimum also applies to the
/// town's patch of ground.
const MIN_SIDE_M: f32 = 1.0;
const MAX_SIDE_M: f32 = 200.0;

pub(super) fn is_valid_ground(ground: &GroundPatch) -> bool {
    let heights_m = ground.field.heights_m.cells();
    ground.field.size_m.min_element() >= MIN_SIDE_M
        && heights_m
            .iter()
            .all(|height_m| height_m.abs() < MAX_HEIGHT_M)
}

pub(super) fn is_valid_plan(plan: &TownPlan) -> bool {
    let mut roadways = plan
        .streets
        .iter()
        .chain(plan.landings())
        .chain(&plan.pavements);
    let mut footprints = plan.lots.iter().map(|lot| &lot.footprint);

    (*TownOverride::RADIUS.range.start()..=PlacedTracing::MAX_RADIUS_M).contains(&plan.radius_m)
        && plan.centre_m.abs().max_element() < MAX_COORDINATE_M
        && (!plan.squares.is_empty() || !plan.is_of_rings())
        && has_valid_outlines(plan)
        && plan
            .squares
            .iter()
            .all(|square| is_valid_rect(plan, square))
        && footprints.all(|footprint| is_valid_rect(plan, footprint))
        && roadways.all(|roadway| is_valid_roadway(plan, roadway))
        && plan.walls.iter().all(|wall| is_valid_line(plan, wall))
        && plan.exits.iter().all(|&exit| is_near_town(plan, exit))
        && plan.props.iter().all(|prop| is_near_town(plan, prop.at_m))
}

/// Checks the parts that only a town of blocks has.
fn has_valid_outlines(plan: &TownPlan) -> bool {
    let is_area = |outline: &Vec<Vec2>| outline.len() >= 3 && is_valid_line(plan, outline);
    let mut areas = (plan.plazas.iter())
        .chain(&plan.fields)
        .chain(plan.districts.iter().map(|district| &district.outline))
        .chain(plan.yards.iter().map(|yard| &yard.outline));
    let is_building = |lot: &Lot| {
        let rings = lot.outline.iter().flat_map(|outline| &outline.rings);
        let mut rings = rings.map(|ring| Vec::from_iter(ring.iter().map(|corner| corner.at)));
        lot.outline
            .as_ref()
            .is_none_or(|outline| outline.corner_count() <= Outline::MAX_CORNERS)
            && rings.all(|ring| is_area(&ring))
            && lot.traced.as_ref().is_none_or(Particulars::is_valid)
    };

    (plan.outline.is_empty() || is_area(&plan.outline))
        && areas.all(is_area)
        && plan.lots.iter().all(is_building)
        && plan
            .fences
            .iter()
            .all(|fence| is_valid_line(plan, &fence.points))
        && plan
            .yards
            .iter()
            .all(|yard| is_valid_rect(plan, &yard.room))
        && plan.quays.iter().all(|quay| {
            ROADWAY_WIDTH_M.contains(&quay.width_m) && is_valid_line(plan, &quay.points)
        })
}

fn is_valid_rect(plan: &TownPlan, rect: &OrientedRect) -> bool {
    is_near_town(plan, rect.centre)
        && rect.facing.is_normalized()
        && rect.size.min_element() >= MIN_SIDE_M
        && rect.size.max_element() < MAX_SIDE_M
}

fn is_valid_roadway(plan: &TownPlan, roadway: &Roadway) -> bool {
    ROADWAY_WIDTH_M.contains(&roadway.width_m) && is_valid_line(plan, &roadway.points)
}

fn is_valid_line(plan: &TownPlan, points: &[Vec2]) -> bool {
    points.len() > 1 && points.iter().all(|&point| is_near_town(plan, point))
}

fn is_near_town(plan: &TownPlan, at_m: Vec2) -> bool {
    at_m.distance(plan.centre_m) < plan.rim_m() + MAX_BEYOND_RIM_M
}
