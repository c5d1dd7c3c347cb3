//! Lays an imported town's lines: its streets, bridges, piers, walls and fences.

use super::Site;
use super::grounds::Obstacles;
use crate::generate::shapes::{runs_where, simplified, within_circle};
use crate::generate::towns::fitting::passable_parts;
use crate::generate::towns::planning::{STREET_CLEARANCE_M, cut_walls};
use crate::generate::ways::{WayIndex, merge_close_points};
use crate::import::maps::{TracedLine, Tracing};
use crate::project::{Fence, Roadway, TownPlan};
use glam::Vec2;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::StreetKind;

/// Streets stop this far inside the rim, where roads take over.
const RIM_INSET_M: f32 = 1.0;
const MIN_SEGMENT_M: f32 = 0.8;
const TOLERANCE_M: f32 = 0.15;
/// A bridge runs on for this far at each end, and a pier at its foot.
const LANDING_M: f32 = 9.0;
const PIER_STEP_M: f32 = 1.0;
/// The greatest distance between two towers.
const MAX_WALL_SIDE_M: f32 = 75.0;
const WALL_WIDTH_M: f32 = 2.0;
const FENCE_STEP_M: f32 = 1.0;
const FENCE_CLEARANCE_M: f32 = 0.2;
const MIN_FENCE_M: f32 = 3.0;

fn inside_rim(line: &[Vec2], plan: &TownPlan) -> Vec<Vec<Vec2>> {
    let mut runs = within_circle(line, plan.centre_m, plan.rim_m() - RIM_INSET_M);
    runs.retain(|run| polyline::length(run) > 2.0 * MIN_SEGMENT_M);
    runs
}

fn roadway(id: String, kind: StreetKind, width_m: f32, points: &[Vec2]) -> Roadway {
    let mut points = simplified(points, TOLERANCE_M);
    merge_close_points(&mut points, MIN_SEGMENT_M);
    Roadway {
        id,
        kind,
        width_m: width_m.clamp(*Tracing::WAY_WIDTH_M.start(), *Tracing::WAY_WIDTH_M.end()),
        points,
        water_m: None,
    }
}

/// Adds the streets, their exits, and the piers and bridges.
pub fn add_streets(plan: &mut TownPlan, site: &Site<'_>) {
    let town_id = &site.brief.plot.id;
    for (index, street) in site.tracing.streets.iter().enumerate() {
        for run in inside_rim(&street.points, plan) {
            let way = roadway(
                format!("{town_id}-s{}", index + 1),
                street.kind,
                street.width_m,
                &run,
            );
            plan.streets.extend(passable_parts(&site.view, &way));
        }
    }
    for (index, pier) in site.tracing.piers.iter().enumerate() {
        add_pier(plan, site, pier_id(town_id, index), pier);
    }

    let is_through = |street: &&Roadway| {
        matches!(street.kind, StreetKind::Main | StreetKind::Secondary) && street.water_m.is_none()
    };
    let ends = plan
        .streets
        .iter()
        .filter(is_through)
        .flat_map(|street| [street.points[0], street.points[street.points.len() - 1]]);
    let exits = ends.filter(|end| end.distance(plan.centre_m) > plan.rim_m() - 2.0 * RIM_INSET_M);
    plan.exits = exits.collect();
}

pub fn pier_id(town_id: &str, index: usize) -> String {
    format!("{town_id}-j{}", index + 1)
}

/// One that ends on land at both ends is a bridge.
fn add_pier(plan: &mut TownPlan, site: &Site<'_>, id: String, pier: &TracedLine) {
    let land = site.view.land();
    let mut ends = [pier.points[0], pier.points[pier.points.len() - 1]];
    ends.sort_by(|a, b| {
        land.field
            .height_at(*b)
            .total_cmp(&land.field.height_at(*a))
    });
    let [foot_m, head_m] = ends;
    let landing = (head_m - foot_m).normalize_or_zero() * LANDING_M;
    if landing == Vec2::ZERO
        || !ends
            .iter()
            .all(|&end| plan.contains(end) && site.view.is_open(end))
    {
        return;
    }

    if land.is_in_still_water(head_m) {
        let water_m = land.water_level_m(head_m);
        let inland = polyline::subdivided(&[foot_m, foot_m - landing], PIER_STEP_M);
        let ashore_m = inland
            .into_iter()
            .find(|&at_m| land.field.height_at(at_m) > water_m + PIER_STEP_M / 2.0);
        let way = roadway(
            id,
            StreetKind::Link,
            pier.width_m,
            &[ashore_m.unwrap_or(foot_m), head_m],
        );
        plan.piers.push(Roadway {
            water_m: Some(water_m),
            ..way
        });
    } else {
        let way = roadway(
            id,
            StreetKind::Secondary,
            pier.width_m,
            &[foot_m - landing, head_m + landing],
        );
        let parts = passable_parts(&site.view, &way);
        if parts.iter().any(|part| part.water_m.is_some()) {
            plan.streets.extend(parts);
        }
    }
}

/// Adds the town walls, with a gap for each street, and none twice where two share a side.
pub fn add_walls(plan: &mut TownPlan, site: &Site<'_>, obstacles: &Obstacles) {
    let mut built = WayIndex::new(2.0 * plan.rim_m());
    for wall in &site.tracing.walls {
        let may_stand = |at_m: Vec2| {
            site.is_free(at_m)
                && !obstacles.has_street_near(at_m, STREET_CLEARANCE_M)
                && !obstacles.has_building_near(at_m, 0.0)
                && built.near(at_m, 0.0).next().is_none()
        };
        let lines = inside_rim(&wall.points, plan);
        let lines = lines
            .iter()
            .map(|line| polyline::subdivided(line, MAX_WALL_SIDE_M));
        plan.walls
            .extend(cut_walls(&Vec::from_iter(lines), may_stand));
        built.add(0, &wall.points, WALL_WIDTH_M);
    }
}

pub fn add_fences(plan: &mut TownPlan, site: &Site<'_>, obstacles: &Obstacles) {
    let may_stand = |at_m: Vec2| {
        site.is_free(at_m)
            && !obstacles.has_street_near(at_m, FENCE_CLEARANCE_M)
            && !obstacles.has_building_near(at_m, FENCE_CLEARANCE_M)
    };
    for fence in &site.tracing.fences {
        for line in inside_rim(&fence.points, plan) {
            let runs = runs_where(&line, FENCE_STEP_M, may_stand).into_iter();
            plan.fences
                .extend(
                    runs.filter(|run| polyline::length(run) > MIN_FENCE_M)
                        .map(|points| Fence {
                            generator: fence.name.clone().unwrap_or_default(),
                            points,
                        }),
                );
        }
    }
}
