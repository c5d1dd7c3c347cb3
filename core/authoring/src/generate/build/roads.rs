//! Paves the roads and tracks between the towns, and builds their bridges and ferries.

use super::area::AreaBuilder;
use super::local_memo::{LocalMemo, hash_of};
use super::pieces::build_prop;
use super::placement::rounded_line;
use super::streets::{LEVEL_LIFT_M, build_patch, draped, lift_m, pave};
use super::waterside::{build_bridge, build_jetty};
use crate::generate::shapes::closed;
use crate::generate::ways::{Ferry, NetworkRoad, RoadNetwork};
use crate::project::Roadway;
use glam::{Vec2, Vec3};
use std::sync::Arc;
use worldloom_runtime::catalogue::Place;
use worldloom_runtime::geometry::{Key, bounds_of, meet, polyline};
use worldloom_runtime::world::layout::{self, StreetKind};

/// How far a road lies above the ground where roads are laid whole.
const ROAD_LIFT_M: f32 = 0.16;
/// A ferry's boat lies this far along its course.
const BOAT_FRACTION: f32 = 0.4;
/// A junction is paved as a street is if a paved road ends this near it.
const TOUCH_M: f32 = 0.1;

/// The lines of roads, draped over the ground.
pub type Surfaces = LocalMemo<Arc<[Vec3]>>;

pub fn build_roads(area: &mut AreaBuilder, known: &mut Surfaces) {
    let infrastructure = area.inputs.infrastructure;
    for network in [&infrastructure.roads, &infrastructure.drawn_roads] {
        build_network(area, known, network, infrastructure.paving.is_some());
        for landing in &network.landings {
            build_jetty(area, landing, LEVEL_LIFT_M);
        }
        for ferry in &network.ferries {
            build_ferry(area, ferry);
        }
    }

    let Some(paving) = &infrastructure.paving else {
        for site in area.inputs.sites {
            build_patch(area, Place::Crossroads, &site.yard);
        }
        return;
    };
    let mut paved_ends = Vec::new();
    for ribbon in &paving.ribbons {
        let surface = surface_of(area, known, ribbon, LEVEL_LIFT_M);
        pave(
            area,
            place_of(ribbon),
            &surface,
            ribbon.width_m,
            LEVEL_LIFT_M,
        );
        if place_of(ribbon) == Place::Street {
            paved_ends.extend([ribbon.points[0], ribbon.points[ribbon.points.len() - 1]]);
        }
    }
    for patch in &paving.patches {
        let sides = closed(patch);
        let bounds_m = bounds_of(patch.iter().copied(), TOUCH_M);
        let mut near = paved_ends.iter().filter(|&&end| meet([end; 2], bounds_m));
        let is_paved = near.any(|&end| polyline::distance_to(&sides, end) < TOUCH_M);
        build_patch(
            area,
            if is_paved {
                Place::Paving
            } else {
                Place::Crossroads
            },
            patch,
        );
    }
}

fn surface_of(area: &AreaBuilder, known: &mut Surfaces, way: &Roadway, lift_m: f32) -> Arc<[Vec3]> {
    let key = hash_of(Key::default(), &[Vec2::new(way.width_m, lift_m)]);
    let bounds_m = bounds_of(way.points.iter().copied(), way.width_m);
    known.get(hash_of(key, &way.points), bounds_m, || {
        draped(area.ground, way, lift_m).into()
    })
}

fn place_of(way: &Roadway) -> Place {
    match way.kind {
        StreetKind::Main => Place::Road,
        _ => Place::Street,
    }
}

/// Builds each way of a network once, although several roads may share it, and lists each road in
/// the layout from end to end. With junctions, only the bridges are built here.
fn build_network(
    area: &mut AreaBuilder,
    known: &mut Surfaces,
    network: &RoadNetwork,
    has_junctions: bool,
) {
    let mut surfaces = Vec::new();
    for way in &network.ways {
        surfaces.push(match way.water_m {
            Some(water_m) => build_bridge(area, way, water_m, lift_m(way.kind)).into(),
            None if has_junctions => surface_of(area, known, way, LEVEL_LIFT_M),
            None => {
                let surface = surface_of(area, known, way, ROAD_LIFT_M);
                pave(area, place_of(way), &surface, way.width_m, ROAD_LIFT_M);
                surface
            }
        });
    }
    for road in network.roads.iter().filter(|road| !road.parts.is_empty()) {
        area.layout.roads.push(layout::Road {
            id: road.id.clone(),
            from: road.from.clone(),
            to: road.to.clone(),
            class: road.class.clone(),
            width_m: road.width_m,
            points: rounded_line(&joined_surface(road, &surfaces)),
        });
    }
}

/// Returns the line of a whole road, from the surfaces of its network's ways.
fn joined_surface(road: &NetworkRoad, surfaces: &[Arc<[Vec3]>]) -> Vec<Vec3> {
    let mut points = Vec::new();
    for part in &road.parts {
        // Each part starts where the one before it ends.
        points.pop();
        let surface = surfaces[part.way].iter();
        if part.is_backwards {
            points.extend(surface.rev());
        } else {
            points.extend(surface);
        }
    }
    points
}

fn build_ferry(area: &mut AreaBuilder, ferry: &Ferry) {
    let afloat = |at_m: Vec2| Vec3::new(at_m.x, ferry.water_m, at_m.y);
    let id = format!("ferry-{}-{}", ferry.from, ferry.to);
    let overrides = &area.inputs.project.overrides;
    if let Some(boat) = polyline::at_distance(
        &ferry.points,
        BOAT_FRACTION * polyline::length(&ferry.points),
    ) && let Some(role) = area.role_in(Place::Mooring, Key::default().label(&id))
        && !overrides.removed.contains(&id)
        && overrides.piece(&id).is_none()
    {
        build_prop(area, &id, &role.name, afloat(boat.position), boat.direction);
    }
    area.layout.ferries.push(layout::Ferry {
        from: ferry.from.clone(),
        to: ferry.to.clone(),
        points: rounded_line(&Vec::from_iter(ferry.points.iter().copied().map(afloat))),
    });
}
