//! Makes a lot of each imported building: finds its door, its district and how central it is.

use super::Site;
use super::footprint::{MAX_SIDE_M, building_id, walls_of};
use crate::generate::shapes::{Area, closed};
use crate::generate::ways::WayIndex;
use crate::project::{Lot, TownPlan};
use glam::Vec2;
use rayon::prelude::*;
use std::f32::consts::PI;
use worldloom_runtime::geometry::polygon::{Edge, Polygon};
use worldloom_runtime::geometry::{Buckets, OrientedRect, Ramp, polyline};
use worldloom_runtime::weave::FaceKind;

const BUCKET_M: f32 = 32.0;
/// Nobody passes between two buildings that are closer than twice this.
const SQUEEZE_M: f32 = 0.6;
/// A door needs open ground at these distances before it.
const DOORWAY_PROBES_M: [f32; 2] = [1.0, 2.2];
const STREET_REACH_M: f32 = 40.0;
/// A wall is on a street that is this near.
const ON_STREET_M: f32 = 8.0;

// A wall's cost as a door's is its distance from a street, and these.
const BLOCKED_COST_M: f32 = 300.0;
const MIN_DOOR_WALL_M: f32 = 2.6;
const SHORT_WALL_COST_M: f32 = 100.0;
const TURNED_AWAY_COST_M: f32 = 8.0;
const LONG_WALL_M: f32 = 12.0;
const LENGTH_BONUS: f32 = 0.3;

/// A building is as central as the ground is built over, within this distance. The most stops
/// short of a style's towers, which a map would have tagged.
const NEIGHBOURHOOD_M: f32 = 70.0;
const CENTRALITY_BY_COVER: Ramp = Ramp::new(0.03, 0.45);
const MAX_CENTRALITY: f32 = 0.75;

/// What decides where a door goes.
struct Access<'a> {
    /// The streets, and then the edges of the squares.
    ways: WayIndex,
    /// The outlines of the clumps of buildings, with the courts that they shut in.
    blocks: Buckets<&'a [Vec2]>,
}

/// How a wall would do for a door.
struct Front {
    cost_m: f32,
    is_on_street: bool,
    way: Option<usize>,
}

impl Access<'_> {
    fn front(&self, wall: &Edge<()>) -> Front {
        let before = |out_m: f32| wall.middle() + wall.outward() * out_m;
        let is_blocked = |&out_m: &f32| {
            let mut near = self.blocks.near(before(out_m), Vec2::ZERO);
            near.any(|block| polyline::encloses(block, before(out_m)))
        };
        let blocked = DOORWAY_PROBES_M.into_iter().filter(is_blocked).count();

        let step_m = before(DOORWAY_PROBES_M[0]);
        let street = self.ways.nearest(step_m, STREET_REACH_M);
        let distance_m = street.map_or(STREET_REACH_M, |street| {
            street.kerb_distance_m(step_m).max(0.0)
        });
        let is_turned_away = street.is_some_and(|street| {
            wall.outward()
                .dot(street.nearest_point(step_m) - wall.middle())
                < 0.0
        });
        Front {
            cost_m: distance_m
                + BLOCKED_COST_M * blocked as f32
                + SHORT_WALL_COST_M * (MIN_DOOR_WALL_M - wall.length()).max(0.0)
                + TURNED_AWAY_COST_M * f32::from(is_turned_away)
                - LENGTH_BONUS * wall.length().min(LONG_WALL_M),
            is_on_street: blocked == 0 && distance_m < ON_STREET_M && !is_turned_away,
            way: street
                .filter(|_| distance_m < ON_STREET_M)
                .map(|street| street.way),
        }
    }
}

pub fn all(plan: &TownPlan, site: &Site<'_>) -> Vec<Lot> {
    let span_m = 2.0 * plan.rim_m();
    let buildings = site.tracing.buildings.par_iter().enumerate();
    let standing: Vec<(usize, Polygon<()>)> = buildings
        .filter_map(|(index, building)| {
            Some((index, walls_of(building, site.view.buildable).ok()?))
        })
        .filter(|(_, walls)| !site.view.is_claimed(walls.rings[0][0].at))
        .collect();

    let mut areas_m2 = Buckets::new(NEIGHBOURHOOD_M, span_m);
    let mut outlines = Vec::new();
    for (_, walls) in &standing {
        let [min_m, max_m] = walls.bounds();
        areas_m2.insert(
            min_m.midpoint(max_m),
            Vec2::ZERO,
            (min_m.midpoint(max_m), walls.area()),
        );
        outlines.push(Vec::from_iter(
            walls.rings[0].iter().map(|corner| corner.at),
        ));
    }
    let blocks = Vec::from_iter(Area::of_all(outlines).grown(SQUEEZE_M).outlines());
    let mut access = Access {
        ways: WayIndex::of(&plan.streets, span_m),
        blocks: Buckets::new(BUCKET_M, span_m),
    };
    for square in &plan.plazas {
        access.ways.add(plan.streets.len(), &closed(square), 0.0);
    }
    for block in &blocks {
        if let Some(bounds) = OrientedRect::around(block.iter().copied(), Vec2::X) {
            access
                .blocks
                .insert(bounds.centre, bounds.half_extent(), block);
        }
    }

    let lots = standing.par_iter().filter_map(|(index, walls)| {
        let (outline, way) = with_door_first(walls, &access);
        let footprint = OrientedRect::around(outline.points(), outline.edges().next()?.outward())?;
        Some(Lot {
            id: building_id(&site.brief.plot.id, *index),
            street: way
                .and_then(|way| plan.streets.get(way))
                .map(|street| street.id.clone())
                .unwrap_or_default(),
            district: Some(
                site.brief
                    .kind_at(&plan.districts, footprint.centre)
                    .name
                    .clone(),
            ),
            centrality: centrality_at(footprint.centre, &areas_m2),
            traced: Some(site.tracing.buildings[*index].particulars.clone()),
            footprint,
            outline: Some(outline),
            function: None,
            landmark: None,
            kept: None,
        })
    });
    lots.collect()
}

/// Returns a building's walls, starting with the one that has its door, and the way that it faces.
fn with_door_first(walls: &Polygon<()>, access: &Access<'_>) -> (Polygon<FaceKind>, Option<usize>) {
    let outer = Vec::from_iter(walls.edges().take(walls.rings[0].len()));
    let fronts = Vec::from_iter(outer.iter().map(|wall| access.front(wall)));
    // The building is measured square to its door, and must then keep within the limit.
    let is_oversized = |index: usize| {
        let bounds = OrientedRect::around(walls.points(), outer[index].outward());
        bounds.is_none_or(|bounds| bounds.size.max_element() > MAX_SIDE_M)
    };
    let by_cost = |&a: &usize, &b: &usize| {
        is_oversized(a)
            .cmp(&is_oversized(b))
            .then(fronts[a].cost_m.total_cmp(&fronts[b].cost_m))
    };
    let door = (0..fronts.len()).min_by(by_cost).unwrap_or(0);

    let mut outline = walls.relabelled(|_, ()| FaceKind::Yard);
    for (index, corner) in outline.rings[0].iter_mut().enumerate() {
        if index == door || fronts[index].is_on_street {
            corner.label = FaceKind::Street;
        }
    }
    outline.rings[0].rotate_left(door);
    (outline, fronts[door].way)
}

fn centrality_at(at_m: Vec2, areas_m2: &Buckets<(Vec2, f32)>) -> f32 {
    let near = areas_m2.near(at_m, Vec2::splat(NEIGHBOURHOOD_M));
    let near = near.filter(|(centre_m, _)| centre_m.distance(at_m) < NEIGHBOURHOOD_M);
    let built_m2: f32 = near.map(|&(_, area_m2)| area_m2).sum();
    MAX_CENTRALITY * CENTRALITY_BY_COVER.at(built_m2 / (PI * NEIGHBOURHOOD_M * NEIGHBOURHOOD_M))
}
