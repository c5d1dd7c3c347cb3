//! Finds the places of a town's furniture: the well and the stalls on its square, lamps on its main
//! streets, and each district's clutter.

use crate::generate::shapes::closed;
use crate::generate::towns::brief::TownBrief;
use crate::generate::ways::WayIndex;
use crate::project::{PlannedProp, Roadway, TownPlan};
use glam::Vec2;
use std::collections::HashSet;
use worldloom_runtime::catalogue::{DistrictKind, DistrictWish, Place};
use worldloom_runtime::geometry::{Buckets, OrientedRect, polyline};
use worldloom_runtime::world::layout::StreetKind;

/// Stalls stand on a grid of this spacing, along the main street and across it, out to this many
/// steps.
const PITCH_M: Vec2 = Vec2::new(5.0, 5.5);
const PITCH_STEPS: i32 = 7;
/// A stall keeps this far from the street through its square, from the houses, and from the well.
const STALL_CLEARANCE_M: f32 = 2.2;
const DOOR_ROOM_M: f32 = 4.5;
const WELL_ROOM_M: f32 = 5.0;
/// The well keeps this far from any street, and is moved along the square in these steps to do so.
const WELL_CLEARANCE_M: f32 = 1.0;
const WELL_STEP_M: f32 = 1.5;
const WELL_STEPS: i32 = 8;
const STALL_SHARE: f32 = 0.6;
/// Only a town of this radius has a market and lamps.
const MIN_FURNISHED_RADIUS_M: f32 = 95.0;

/// Places along a kerb are this far apart, with no pavement and on one, where cars park.
const KERB_STEP_M: f32 = 4.8;
const PAVEMENT_STEP_M: f32 = 8.0;
const LAMP_SPACING_M: f32 = 48.0;
/// A thing moves this far along the kerb to stand between two doors.
const SIDESTEPS_M: [f32; 5] = [0.0, 0.7, -0.7, 1.4, -1.4];
/// How far out from the kerb a thing stands, with no pavement and on one.
const KERB_OFFSET_M: f32 = 0.1;
const PAVEMENT_OFFSET_M: f32 = 0.7;
/// The share of the places along a kerb that have clutter.
const CLUTTER_SHARE: f32 = 0.8;
/// A narrower street has no room for any.
const MIN_CLUTTERED_WIDTH_M: f32 = 3.6;
const JUNCTION_CLEARANCE_M: f32 = 2.0;
const DOOR_CLEARANCE_M: f32 = 2.0;
/// A street's junctions are looked for in steps of this length. Nothing else stands this near to
/// what marks one, along the street.
const CORNER_STEP_M: f32 = 1.0;
const CORNER_ROOM_M: f32 = 4.5;
/// A shorter stretch of street has nothing at its ends.
const MIN_BETWEEN_JUNCTIONS_M: f32 = 18.0;
/// A place's district is the one that lies this far behind the kerb.
const DISTRICT_PROBE_M: f32 = 5.0;

/// Returns a prop, whose id is derived from its position.
pub fn prop(town_id: &str, generator: &str, at_m: Vec2, facing: Vec2) -> PlannedProp {
    let Vec2 { x, y } = at_m.abs();
    PlannedProp {
        id: format!("{town_id}-f{x:.0}-{y:.0}"),
        generator: generator.into(),
        at_m,
        facing,
        height_m: None,
    }
}

/// The well and the market go on the square that holds `square_m`.
pub fn add(plan: &mut TownPlan, brief: &TownBrief, square_m: Vec2, axis: Vec2) {
    let paving = WayIndex::of(&plan.streets, 2.0 * plan.rim_m());
    let mut props = on_square(plan, brief, square_m, axis, &paving);

    let mut doors = Buckets::new(4.0 * DOOR_CLEARANCE_M, 2.0 * plan.rim_m());
    for lot in &plan.lots {
        doors.add(OrientedRect::square(lot.door_m(), DOOR_CLEARANCE_M));
    }
    for (number, street) in plan
        .streets
        .iter()
        .enumerate()
        .filter(|(_, street)| street.water_m.is_none())
    {
        let is_in_junction = |at_m: Vec2| {
            paving
                .near(at_m, JUNCTION_CLEARANCE_M)
                .any(|segment| segment.way != number)
        };
        let is_in_the_way = |at_m: Vec2| {
            is_in_junction(at_m)
                || doors.overlaps(&OrientedRect::square(at_m, DOOR_CLEARANCE_M))
                || plan
                    .quays
                    .iter()
                    .any(|quay| polyline::distance_to(&quay.points, at_m) < JUNCTION_CLEARANCE_M)
        };
        let is_on_paving = |at_m: Vec2| paving.near(at_m, 0.0).next().is_some();
        let corners = at_corners(plan, brief, street, is_in_junction, is_on_paving);
        let is_at_a_corner = |prop: &PlannedProp| {
            let room_m = street.width_m.hypot(CORNER_ROOM_M) + 2.0 * PAVEMENT_OFFSET_M;
            corners.iter().any(|corner| {
                let apart_m = prop.at_m - corner.at_m;
                apart_m.perp_dot(corner.facing).abs() < CORNER_ROOM_M && apart_m.length() < room_m
            })
        };
        let mut clutter = along_kerbs(plan, brief, street, is_in_the_way);
        clutter.retain(|prop| !is_at_a_corner(prop));
        props.extend(clutter.into_iter().chain(corners));
    }
    plan.props.extend(props);
    drop_repeats(&mut plan.props);
}

/// Where two streets meet, both may furnish the same square metre, which has only one id.
pub fn drop_repeats(props: &mut Vec<PlannedProp>) {
    let mut ids = HashSet::new();
    props.retain(|prop| ids.insert(prop.id.clone()));
}

/// Returns the town's centre, or if a street runs over that, the nearest free place on its square.
fn well_place(square: &[Vec2], centre_m: Vec2, axis: Vec2, paving: &WayIndex) -> Option<Vec2> {
    let steps = (0..=WELL_STEPS).flat_map(|step| [step, -step]);
    let mut places_m = steps.map(|step| centre_m + axis * step as f32 * WELL_STEP_M);
    places_m.find(|&at_m| {
        polyline::encloses(square, at_m) && paving.near(at_m, WELL_CLEARANCE_M).next().is_none()
    })
}

fn on_square(
    plan: &TownPlan,
    brief: &TownBrief,
    square_m: Vec2,
    axis: Vec2,
    paving: &WayIndex,
) -> Vec<PlannedProp> {
    let id = &brief.plot.id;
    let Some(square) = plan
        .plazas
        .iter()
        .find(|square| polyline::encloses(square, square_m))
    else {
        return Vec::new();
    };
    let mut props = Vec::new();
    let well_m = well_place(square, square_m, axis, paving);
    props.extend(well_m.map(|at_m| prop(id, Place::Square.name(), at_m, -axis.perp())));
    if plan.radius_m < MIN_FURNISHED_RADIUS_M {
        return props;
    }
    for row in -PITCH_STEPS..=PITCH_STEPS {
        for column in -PITCH_STEPS..=PITCH_STEPS {
            let at_m = square_m + axis.rotate(Vec2::new(column as f32, row as f32) * PITCH_M);
            let has_room = polyline::encloses(square, at_m)
                && polyline::distance_to(&closed(square), at_m) > DOOR_ROOM_M
                && well_m.is_none_or(|well_m| at_m.distance(well_m) > WELL_ROOM_M)
                && paving.near(at_m, STALL_CLEARANCE_M).next().is_none();
            if has_room && brief.plot.key.label("stall").cell(column, row).unit() < STALL_SHARE {
                let facing = if row.rem_euclid(2) == 0 {
                    -axis.perp()
                } else {
                    axis.perp()
                };
                props.push(prop(id, Place::Market.name(), at_m, facing));
            }
        }
    }
    props
}

/// Returns what stands along both kerbs of a street, facing across it.
fn along_kerbs(
    plan: &TownPlan,
    brief: &TownBrief,
    street: &Roadway,
    is_in_the_way: impl Fn(Vec2) -> bool,
) -> Vec<PlannedProp> {
    let has_pavement = !plan.pavements.is_empty();
    let (offset_m, step_m) = if has_pavement {
        (PAVEMENT_OFFSET_M, PAVEMENT_STEP_M)
    } else {
        (KERB_OFFSET_M, KERB_STEP_M)
    };
    let is_lit = plan.radius_m >= MIN_FURNISHED_RADIUS_M
        && (street.kind == StreetKind::Main || has_pavement);
    let steps_per_lamp = (LAMP_SPACING_M / step_m).round() as usize;

    let mut props = Vec::new();
    for (side, turn) in [1.0, -1.0].into_iter().enumerate() {
        // The two sides take turns, so that nothing faces another thing across a narrow street.
        let first_m = (side + 1) as f32 * step_m / 2.0;
        let places = (0..).map_while(|step| {
            polyline::at_distance(&street.points, first_m + step as f32 * step_m)
        });
        for (step, place) in places.enumerate() {
            let facing = place.direction.perp() * turn;
            let on_kerb_m = place.position - facing * (street.width_m / 2.0 + offset_m);
            let key = brief
                .plot
                .key
                .label("kerb")
                .cell(on_kerb_m.x as i32, on_kerb_m.y as i32);
            let generator =
                if is_lit && (step + side * steps_per_lamp / 2).is_multiple_of(steps_per_lamp) {
                    Some(Place::Kerb.name())
                } else if street.width_m >= MIN_CLUTTERED_WIDTH_M && key.unit() < CLUTTER_SHARE {
                    let clutter = &district_behind(plan, brief, on_kerb_m, facing).clutter;
                    clutter
                        .get(key.label("which").below(clutter.len()))
                        .map(String::as_str)
                } else {
                    None
                };
            let mut nearby_m = SIDESTEPS_M
                .iter()
                .map(|&along_m| on_kerb_m + place.direction * along_m);
            if let Some(generator) = generator
                && is_in_town(plan, on_kerb_m)
                && let Some(at_m) = nearby_m.find(|&at_m| !is_in_the_way(at_m))
            {
                props.push(prop(&brief.plot.id, generator, at_m, facing));
            }
        }
    }
    props
}

/// Returns what stands on the right-hand kerb, wherever a street leaves a junction.
fn at_corners(
    plan: &TownPlan,
    brief: &TownBrief,
    street: &Roadway,
    is_in_junction: impl Fn(Vec2) -> bool,
    is_on_paving: impl Fn(Vec2) -> bool,
) -> Vec<PlannedProp> {
    let mut props = Vec::new();
    if brief.own_kinds().all(|kind| kind.corner.is_none()) {
        return props;
    }
    let places =
        (0..).map_while(|step| polyline::at_distance(&street.points, step as f32 * CORNER_STEP_M));
    let places = Vec::from_iter(places);
    for stretch in places.split(|place| is_in_junction(place.position)) {
        if (stretch.len() as f32) < MIN_BETWEEN_JUNCTIONS_M / CORNER_STEP_M {
            continue;
        }
        for (place, turn) in [(&stretch[0], 1.0), (&stretch[stretch.len() - 1], -1.0)] {
            let facing = place.direction.perp() * turn;
            let at_m = place.position - facing * (street.width_m / 2.0 + PAVEMENT_OFFSET_M);
            if let Some(generator) = &district_behind(plan, brief, at_m, facing).corner
                && is_in_town(plan, at_m)
                && !is_on_paving(at_m)
                && !plan
                    .plazas
                    .iter()
                    .any(|square| polyline::encloses(square, at_m))
                && is_in_junction(place.position - place.direction * turn * 2.0 * CORNER_STEP_M)
            {
                props.push(prop(&brief.plot.id, generator, at_m, facing));
            }
        }
    }
    props
}

/// Returns the district that furnishes a place on a kerb. On a square it is the market.
fn district_behind<'a>(
    plan: &TownPlan,
    brief: &'a TownBrief,
    kerb_m: Vec2,
    facing: Vec2,
) -> &'a DistrictKind {
    let behind_m = kerb_m - facing * DISTRICT_PROBE_M;
    let is_on_a_square = plan
        .plazas
        .iter()
        .any(|square| polyline::encloses(square, kerb_m));
    let mut markets = brief
        .own_kinds()
        .filter(|kind| kind.wish == DistrictWish::Square);
    match markets.next() {
        Some(market) if is_on_a_square && !brief.is_village() => market,
        _ => brief.kind_at(&plan.districts, behind_m),
    }
}

fn is_in_town(plan: &TownPlan, at_m: Vec2) -> bool {
    let mut districts = plan.districts.iter();
    polyline::encloses(&plan.outline, at_m)
        || districts.any(|district| polyline::encloses(&district.outline, at_m))
}
