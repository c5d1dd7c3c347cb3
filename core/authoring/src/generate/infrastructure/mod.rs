//! Brings the towns, the roads and the designer's pieces together on one finished ground, and lays
//! fields in the room that they leave.

mod fields;

pub use fields::CropField;

use super::cache::Same;
use super::land::{BuildableLand, Land};
use super::roads::{self, Routes};
use super::towns::{self, PlannedTown, Towns, frozen};
use super::ways::{Earthworks, RoadNetwork, drawn_line_m, strips};
use crate::project::{Piece, PieceKind, Project, Roadway, TownPlan};
use glam::Vec2;
use std::sync::Arc;
use worldloom_runtime::geometry::{Buckets, HeightField, OrientedRect, smoothstep};

/// Earthworks fade in over this distance from the ground that a town holds.
const TOWN_FADE_M: f32 = 14.0;
/// The width of the verges that a road keeps clear, both together.
const ROAD_VERGES_M: f32 = 1.0;
/// The width of ground that a drawn wall keeps clear.
const DRAWN_WALL_WIDTH_M: f32 = 4.0;
/// The buckets of what is taken are no smaller than this, nor than the world cut into so many.
const MIN_BUCKET_M: f32 = 16.0;
const MAX_BUCKETS: f32 = 2048.0;

/// What lies between the towns, and the ground under everything.
pub struct Infrastructure {
    /// The land, cut and filled for all that is built on it.
    pub ground: Arc<HeightField>,
    pub roads: RoadNetwork,
    pub drawn_roads: RoadNetwork,
    /// The fields of each town, in the towns' order.
    pub fields: Vec<Vec<CropField>>,
    /// The footprints of all that is built or sown.
    pub taken: Buckets<OrientedRect>,
    /// Places where the earth is trodden bare.
    pub trodden_m: Vec<Vec2>,
    /// The footprints of what is draped on the ground outside the towns.
    pub draped: Vec<OrientedRect>,
}

/// All that an [`Infrastructure`] depends on. The routes stand for the land and the zones too.
#[derive(PartialEq)]
pub struct InfrastructureInputs {
    routes: Same<Routes>,
    plans: Vec<Same<TownPlan>>,
    /// The ids of the routes that the designer removed.
    removed_roads: Vec<String>,
    drawn_roads: RoadNetwork,
    drawn_walls: Vec<Vec<Vec2>>,
    pieces: Vec<PieceFootprint>,
}

/// The ground that one of the designer's buildings or props takes up.
#[derive(PartialEq)]
struct PieceFootprint {
    kind: PieceKind,
    rect: OrientedRect,
}

impl InfrastructureInputs {
    pub fn gather(
        project: &Project,
        land: &Land,
        towns: &Towns,
        routes: &Same<Routes>,
        pieces: &[&Piece],
    ) -> Self {
        let walls = project.lines.iter().filter(|line| !line.is_roadway());
        let pieces = pieces
            .iter()
            .filter(|piece| piece.kind != PieceKind::Marker)
            .map(|piece| PieceFootprint {
                kind: piece.kind,
                rect: piece.footprint(land.field.size_m),
            });
        Self {
            routes: routes.clone(),
            plans: towns.planned.iter().map(|town| town.plan.clone()).collect(),
            removed_roads: routes.removed_ids(project),
            drawn_roads: towns.drawn_roads.clone(),
            drawn_walls: walls.map(|line| drawn_line_m(project, line)).collect(),
            pieces: pieces.collect(),
        }
    }
}

impl Infrastructure {
    pub fn new(
        buildable: BuildableLand<'_>,
        towns: &[PlannedTown],
        inputs: &InfrastructureInputs,
    ) -> Self {
        let roads = roads::network(&inputs.routes, buildable.land, &inputs.removed_roads);
        let ways: Vec<&Roadway> = roads.ways.iter().chain(&inputs.drawn_roads.ways).collect();
        let ground = finished_ground(buildable.land, towns, &ways, &inputs.pieces);

        let built: Vec<OrientedRect> = towns
            .iter()
            .flat_map(|town| towns::footprints(&town.plan))
            .chain(inputs.pieces.iter().map(|piece| piece.rect))
            .collect();
        let mut draped = Vec::new();
        for way in ways {
            draped.extend(strips(&way.points, way.width_m + ROAD_VERGES_M));
        }
        for wall in &inputs.drawn_walls {
            draped.extend(strips(wall, DRAWN_WALL_WIDTH_M));
        }

        let world_m = ground.size_m.max_element();
        let mut taken = Buckets::new((world_m / MAX_BUCKETS).max(MIN_BUCKET_M), world_m);
        for &rect in built.iter().chain(&draped) {
            taken.add(rect);
        }

        let mut fields = Vec::new();
        for town in towns {
            let town_fields = fields::around(town, buildable, &ground, &mut taken);
            draped.extend(town_fields.iter().map(|field| field.outline));
            fields.push(town_fields);
        }

        let trodden_m = built
            .iter()
            .flat_map(|rect| rect.corners().into_iter().chain([rect.centre]))
            .collect();
        Self {
            ground: ground.into(),
            roads,
            drawn_roads: inputs.drawn_roads.clone(),
            fields,
            taken,
            trodden_m,
            draped,
        }
    }
}

/// The land with each town's ground laid into it, and cut and filled outside the towns.
fn finished_ground(
    land: &Land,
    towns: &[PlannedTown],
    roads: &[&Roadway],
    pieces: &[PieceFootprint],
) -> HeightField {
    let mut ground = land.field.clone();
    for town in towns {
        if town.site.frozen().is_some() && land.has_grafts {
            frozen::restore_built_ground(&mut ground, &town.plan);
        } else {
            towns::stamp_ground(&mut ground, &town.plan, |_| true);
        }
    }

    let mut earthworks = Earthworks::new(&mut ground, Vec2::ZERO);
    for road in roads {
        earthworks.add_way(road);
    }
    for piece in pieces {
        if piece.kind == PieceKind::Building {
            earthworks.add_building(&piece.rect);
        }
    }
    earthworks.finish(|at_m, height_m| {
        let outside_m = distance_from_towns_m(land, towns, at_m);
        smoothstep(0.0, TOWN_FADE_M, outside_m) * land.workability(at_m, height_m)
    });
    ground
}

/// How far a place is from the nearest ground that a town holds. Negative inside a town.
fn distance_from_towns_m(land: &Land, towns: &[PlannedTown], at_m: Vec2) -> f32 {
    let mut nearest_m = f32::MAX;
    for town in towns {
        let held_m = towns::held_radius_m(town.plan.radius_m, &land.field);
        nearest_m = nearest_m.min(at_m.distance(town.plan.centre_m) - held_m);
    }
    nearest_m
}
