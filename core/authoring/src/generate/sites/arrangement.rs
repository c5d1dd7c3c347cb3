//! Arranges a site's buildings and props in a ring round its yard, with a gap for its gate.

use super::{Countryside, PlannedSite, SiteBuilding};
use crate::generate::shapes::{Area, Caps, stroke};
use crate::project::PlannedProp;
use glam::Vec2;
use std::f32::consts::{PI, TAU};
use worldloom_runtime::catalogue::SiteKind;
use worldloom_runtime::geometry::{Key, OrientedRect};

const MIN_YARD_RADIUS_M: f32 = 7.0;
/// The gap between two neighbours in the ring, the room that a prop takes, and the gate's.
const GAP_M: f32 = 2.5;
const PROP_SIDE_M: f32 = 4.0;
const GATE_M: f32 = 9.0;
/// The yard is widened by this factor until the ring fits round it.
const WIDENING: f32 = 1.08;
/// A building stands up to this far back from the yard.
const SETBACK_M: [f32; 2] = [0.6, 1.8];
const FENCE_MARGIN_M: f32 = 3.0;
const FENCE_CORNERS: usize = 12;
const GATE_MARGIN_M: f32 = 4.0;
const DRIVE_HALF_WIDTH_M: f32 = 1.6;
/// The gate is tried at these turns from the wanted direction.
const GATE_TURNS_RAD: [f32; 7] = [0.0, 0.7, -0.7, 1.4, -1.4, 2.2, PI];
const MAX_DRIVE_GRADE: f32 = 0.15;

/// What stands at one place in the ring.
struct Member<'a> {
    /// Its place in its kind's list, which is part of its id.
    number: usize,
    generator: &'a str,
    size_m: Vec2,
    /// A prop has none.
    storeys: Option<f32>,
}

fn members<'a>(country: &Countryside<'_>, kind: &'a SiteKind) -> Vec<Member<'a>> {
    let mut members = Vec::new();
    for (number, blueprint) in kind.buildings.iter().enumerate() {
        let natural = country.sources.natural_size(blueprint);
        let member = Member {
            number,
            generator: blueprint,
            size_m: natural.size_m,
            storeys: Some(natural.storeys),
        };
        // The chief building ends up in the middle, facing the gate.
        members.insert(if number % 2 == 0 { members.len() } else { 0 }, member);
    }
    for (number, generator) in kind.props.iter().enumerate() {
        let member = Member {
            number,
            generator,
            size_m: Vec2::splat(PROP_SIDE_M),
            storeys: None,
        };
        members.insert(if number % 2 == 0 { members.len() } else { 0 }, member);
    }
    members
}

/// Returns the angle that something of this width takes up, on a circle.
fn angle_of(width_m: f32, radius_m: f32) -> f32 {
    2.0 * libm::atanf((width_m + GAP_M) / 2.0 / radius_m)
}

pub fn arrange(
    country: &Countryside<'_>,
    id: &str,
    kind: &SiteKind,
    centre_m: Vec2,
    wanted_gate: Vec2,
) -> PlannedSite {
    let land = country.buildable.land;
    let key = land.key.label("site").label(id);
    let members = members(country, kind);
    let spare_angle = |radius_m: f32| {
        TAU - angle_of(GATE_M, radius_m)
            - members
                .iter()
                .map(|member| angle_of(member.size_m.x, radius_m))
                .sum::<f32>()
    };
    let widest_m = members
        .iter()
        .map(|member| member.size_m.x)
        .fold(0.0, f32::max);
    let mut radius_m = MIN_YARD_RADIUS_M.max(widest_m / 3.0);
    while spare_angle(radius_m) < 0.0 {
        radius_m *= WIDENING;
    }
    let corner_m = |member: &Member<'_>| {
        Vec2::new(
            member.size_m.x / 2.0,
            radius_m + SETBACK_M[1] + member.size_m.y,
        )
        .length()
    };
    let fence_m = members.iter().map(corner_m).fold(radius_m, f32::max) + FENCE_MARGIN_M;
    let reach_m = fence_m + GATE_MARGIN_M;

    let is_easy = |gate: &Vec2| {
        let out_m = centre_m + *gate * (reach_m + GATE_M);
        land.is_dry(out_m)
            && (land.field.height_at(out_m) - land.field.height_at(centre_m)).abs()
                < MAX_DRIVE_GRADE * (reach_m + GATE_M)
    };
    let gate = GATE_TURNS_RAD
        .into_iter()
        .map(|turn| Vec2::from_angle(turn).rotate(wanted_gate))
        .find(is_easy)
        .unwrap_or(wanted_gate);
    let gate_m = centre_m + gate * reach_m;
    let mut site = PlannedSite {
        id: id.into(),
        kind: kind.name.clone(),
        name: String::new(),
        is_placed: false,
        has_fields: false,
        centre_m,
        reach_m,
        gate_m,
        yard: Vec::new(),
        buildings: Vec::new(),
        props: Vec::new(),
        fence: kind
            .fence
            .clone()
            .map(|generator| (generator, fence_line(centre_m, gate, fence_m))),
    };

    let slack = spare_angle(radius_m) / (members.len() + 1) as f32;
    let mut angle = angle_of(GATE_M, radius_m) / 2.0;
    let mut yard = vec![
        centre_m + Vec2::from_angle(-angle).rotate(gate) * radius_m,
        centre_m + Vec2::from_angle(angle).rotate(gate) * radius_m,
    ];
    for member in &members {
        let own_angle = angle_of(member.size_m.x, radius_m);
        let outward = Vec2::from_angle(angle + slack + own_angle / 2.0).rotate(gate);
        angle += slack + own_angle;
        yard.extend(
            [-0.5, 0.5].map(|side| {
                centre_m + outward * radius_m + outward.perp() * side * member.size_m.x
            }),
        );
        add_member(&mut site, member, outward, radius_m, key);
    }
    site.buildings.retain(|building| {
        building
            .footprint
            .corners()
            .into_iter()
            .all(|corner| land.is_dry(corner) && !country.buildable.is_forbidden(corner))
    });
    if let Some(generator) = &kind.middle {
        site.props.push(PlannedProp {
            id: format!("{id}-f0"),
            generator: generator.clone(),
            at_m: centre_m - gate * radius_m / 4.0,
            facing: gate,
            height_m: None,
        });
    }
    let drive = stroke(&[centre_m, gate_m], DRIVE_HALF_WIDTH_M, Caps::SQUARE);
    site.yard = Area::of_all(drive.into_iter().chain([yard])).outline();
    site
}

fn add_member(site: &mut PlannedSite, member: &Member<'_>, outward: Vec2, radius_m: f32, key: Key) {
    let setback_m = key
        .with(member.number as u64)
        .between(SETBACK_M[0], SETBACK_M[1]);
    let centre = site.centre_m + outward * (radius_m + setback_m + member.size_m.y / 2.0);
    let (id, number, generator) = (&site.id, member.number + 1, member.generator.to_owned());
    match member.storeys {
        Some(storeys) => {
            let footprint = OrientedRect {
                centre,
                facing: -outward,
                size: member.size_m,
            };
            site.buildings.push(SiteBuilding {
                id: format!("{id}-b{number}"),
                blueprint: generator,
                footprint,
                storeys,
            });
        }
        None => site.props.push(PlannedProp {
            id: format!("{id}-f{number}"),
            generator,
            at_m: centre,
            facing: -outward,
            height_m: None,
        }),
    }
}

/// Returns the line round a site, from one side of its gate to the other.
fn fence_line(centre_m: Vec2, gate: Vec2, radius_m: f32) -> Vec<Vec2> {
    let opening = angle_of(2.0 * DRIVE_HALF_WIDTH_M, radius_m);
    let angle =
        |corner: usize| opening / 2.0 + (TAU - opening) * corner as f32 / FENCE_CORNERS as f32;
    (0..=FENCE_CORNERS)
        .map(|corner| centre_m + Vec2::from_angle(angle(corner)).rotate(gate) * radius_m)
        .collect()
}
