//! Adds what lies outside a town's outline: a quarter at one of its gates, and houses that trail
//! out along its roads.

use super::districts::districts_of;
use super::draft::StreetDraft;
use super::{faces, lanes};
use crate::generate::shapes::{Area, Caps, circle, closed, runs_where, simplified, stroke};
use crate::project::StreetRole;
use glam::Vec2;
use std::f32::consts::PI;
use worldloom_runtime::catalogue::{DistrictKind, DistrictWish};
use worldloom_runtime::geometry::{noise, polyline};
use worldloom_runtime::world::layout::StreetKind;

/// Nothing is built this near the outline, where the wall stands, or this near the rim.
pub const GLACIS_M: f32 = 7.0;
const RIM_MARGIN_M: f32 = 5.0;
const RIM_CORNERS: usize = 48;
/// Roadside lots reach this fraction of a block's depth from the street.
const ROADSIDE_FRACTION: f32 = 0.8;
const STEP_M: f32 = 3.0;

const QUARTER_CORNERS: usize = 12;
/// How far noise moves the corners of a quarter, against its radius.
const QUARTER_ROUGHNESS: f32 = 0.5;
/// A quarter's middle lies this fraction of its radius outside its gate.
const QUARTER_OFFSET_FRACTION: f32 = 0.65;
/// Its outermost lane lies this far inside it.
const QUARTER_LANE_INSET_M: f32 = 10.0;
const MIN_QUARTER_M2: f32 = 1500.0;

pub fn add(draft: &mut StreetDraft<'_>) {
    let brief = draft.brief;
    if let Some(kind) = brief
        .kind_that_wants(DistrictWish::Gates)
        .filter(|_| !brief.is_village())
    {
        add_quarter(draft, kind);
    }
    add_roadsides(draft);
}

/// Returns the firm ground between the town's outline and its rim that no district has.
fn open_ground(draft: &StreetDraft<'_>) -> Area {
    let plot = &draft.brief.plot;
    let districts = Area::of_all(
        draft
            .plan
            .districts
            .iter()
            .map(|district| &district.outline),
    );
    Area::of(&circle(
        plot.centre_m,
        plot.rim_m() - RIM_MARGIN_M,
        RIM_CORNERS,
    ))
    .without(&Area::of(&draft.plan.outline).grown(GLACIS_M))
    .without(&districts)
    .within(&draft.survey.firm)
}

/// Returns the stretches of the through streets outside the outline, each from its gate outwards.
fn roads_out(draft: &StreetDraft<'_>) -> Vec<Vec<Vec2>> {
    let plan = &draft.plan;
    let mut roads = Vec::new();
    for street in plan
        .streets
        .iter()
        .filter(|street| street.role == StreetRole::Through)
    {
        for mut road in runs_where(&street.points, STEP_M, |at_m| {
            !polyline::encloses(&plan.outline, at_m)
        }) {
            if road[0].distance(plan.centre_m) > road[road.len() - 1].distance(plan.centre_m) {
                road.reverse();
            }
            roads.push(road);
        }
    }
    roads
}

pub fn add_roadsides(draft: &mut StreetDraft<'_>) {
    let brief = draft.brief;
    let village = brief.kind_that_wants(DistrictWish::Village);
    let Some(kind) = village.or(brief.kind_that_wants(DistrictWish::Roadside)) else {
        return;
    };
    let reach_m = ROADSIDE_FRACTION * brief.rules.block_depth_m;
    let strips = roads_out(draft)
        .into_iter()
        .flat_map(|road| stroke(&road, reach_m, Caps::SQUARE));
    let roadsides = Area::of_all(strips).within(&open_ground(draft));
    draft.plan.districts.extend(districts_of(kind, roadsides));
}

/// Adds a quarter with lanes of its own, outside the gate that has the most room.
fn add_quarter(draft: &mut StreetDraft<'_>, kind: &DistrictKind) {
    let radius_m = (kind.share * Area::of(&draft.plan.outline).area_m2() / PI).sqrt();
    let open = open_ground(draft);
    let key = draft.plan.key.label("quarter");
    let quarter_on = |road: Vec<Vec2>| {
        let middle_m = polyline::at_distance(&road, QUARTER_OFFSET_FRACTION * radius_m)?.position;
        let corners = circle(Vec2::ZERO, 1.0, QUARTER_CORNERS).into_iter();
        let outline = Vec::from_iter(corners.map(|corner| {
            middle_m + corner * radius_m * (1.0 + QUARTER_ROUGHNESS * noise::gradient(key, corner))
        }));
        Area::of(&outline).within(&open).into_largest_part()
    };
    let quarters = roads_out(draft).into_iter().filter_map(quarter_on);
    let largest = quarters.max_by(|a, b| a.area_m2().total_cmp(&b.area_m2()));
    let Some(quarter) = largest.filter(|quarter| quarter.area_m2() > MIN_QUARTER_M2) else {
        return;
    };

    for ring in quarter
        .grown(-QUARTER_LANE_INSET_M)
        .without_slivers(2.0 * QUARTER_LANE_INSET_M)
        .outlines()
    {
        draft.add_street(
            StreetRole::Lane,
            StreetKind::Link,
            &simplified(&closed(&ring), 1.0),
        );
    }
    draft
        .plan
        .districts
        .extend(districts_of(kind, quarter.clone()));
    let faces = faces::within(draft, &quarter);
    lanes::split(draft, faces, |_| kind.block_scale);
}
